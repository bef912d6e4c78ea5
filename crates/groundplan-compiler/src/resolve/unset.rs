//! `unset = [...]`, which takes back what a type has inherited.

use compact_str::CompactString;

use super::key_reader::Reader;
use crate::{
    base::{Code, Spanned, suggest},
    model::{Line, Verdict},
    schema::FieldId,
};

/// A name is a property, a path into one such as `cost.wood`, or a built-in key.
pub(super) fn apply(reader: &mut Reader<'_, '_>, name: &Spanned<CompactString>) {
    let (ty, schema) = (&mut *reader.ty, &reader.context.settings.schema);
    let class = &schema.shapes[usize::from(ty.class_number)];
    let built_in = FieldId::of_class(ty.class).filter(|field| field.can_be_unset());
    let path = name.value.strip_prefix("properties.").unwrap_or(&name.value);
    if let Some(field) = built_in.clone().find(|field| field.name == name.value) {
        ty.unset(field);
        ty.lines.push(Line::new(field.into(), name.span, Verdict::Used));
    } else if let Some(rest) = ty.values.properties.without(path) {
        ty.values.properties = rest;
    } else if class.field(path).is_none() && !class.has_errors && !schema.is_incomplete {
        let inherited = ty.values.properties.members().iter().map(|member| member.key.as_str());
        let hint = suggest::guess(path, inherited.chain(built_in.map(|field| field.name)))
            .unwrap_or_else(|| {
                "name a property, a path such as `cost.wood`, or a built-in key".to_owned()
            });
        reader.report(
            Code::UnknownKey.error(format!("there is no `{name}` to unset"), hint).at(name.span),
        );
    }
}
