//! Reads the rules keys that the manifest carries into the pack as properties.

use groundplan_westwood::ini::{Entry, value, without_decoration};

use super::{
    database::Section,
    fields,
    key_reader::{Query, Reader},
};
use crate::{
    base::{Spanned, text_of},
    model::{FieldValue, Topic},
    schema::{FieldId, IniKeys, ItemType, KeyType, Member, Properties, Property},
};

pub(super) fn read<'a>(reader: &mut Reader<'_, 'a>, own: &Section<'_, 'a>) {
    let context = reader.context;
    let mut members = Vec::new();
    for ((index, (key, types)), name) in
        (0..).zip(&context.keys.carried).zip(&context.settings.carried_keys)
    {
        let query = Query { key: *key, topic: Topic::CarriedKey(index), first_parents_only: false };
        // If the section has the engine's own spelling, the manifest has the slip, and a check says so.
        let is_engines = |line: &Entry<'_>| {
            line.key != name.value.as_bytes()
                && IniKeys::of(context.engine).names().any(|known| known.as_bytes() == line.key)
        };
        if own.fields.may_hold(*key)
            && (own.fields.get(*key).is_some() || !own.fields.lines(*key).any(is_engines))
            && let Some(value) = read_value(reader, own, query, types[reader.ty.class as usize])
            && let Some(entry) = own.fields.get(*key)
        {
            let key_span = own.database.span_of(entry, entry.key);
            members.push(Member::new(name.value.as_str().into(), key_span, value));
        }
    }
    if let Some(span) = members.first().map(|member| member.key_span) {
        reader.ty.set(FieldId::PROPERTIES, FieldValue::Properties(Properties::new(members)), span);
        reader.spend(reader.ty.values.properties.weight());
    }
}

fn read_value<'a>(
    reader: &mut Reader<'_, 'a>,
    own: &Section<'_, 'a>,
    query: Query,
    key_type: Option<KeyType>,
) -> Option<Spanned<Property>> {
    let as_text = |it: KeyType| if it.is_list { ItemType::Text(usize::MAX) } else { it.item };
    Some(match key_type.map(as_text) {
        Some(ItemType::Boolean) => fields::boolean(reader, own, query)?.map(Property::Boolean),
        Some(ItemType::Integer) => {
            fields::integer(reader, own, query)?.map(|number| Property::Integer(number.into()))
        }
        Some(ItemType::Float) => fields::float(reader, own, query)?.map(Property::Float),
        Some(other) => {
            let capacity = if let ItemType::Text(capacity) = other { capacity } else { usize::MAX };
            let limit = reader.context.engine.name_limit(capacity);
            // Quotes and slashes are valid in free text. They do not count when values are compared, so
            // they draw no warning.
            let words = |text: &[u8]| {
                let before_slashes =
                    memchr::memmem::find(text, b"//").map_or(text, |at| &text[..at]);
                without_decoration(before_slashes).to_vec()
            };
            let found = reader.take(own, query, words)?;
            let text = text_of(value::string(found.entry.value, limit));
            Spanned { value: Property::String(text.into()), span: found.span }
        }
        None => {
            let found = reader.take(own, query, Inferred::of)?;
            let value = found.value.into_property(found.entry.value);
            Spanned { value, span: found.span }
        }
    })
}

/// The type that a value's text suggests, for a key that `ini_keys.txt` does not list.
#[derive(PartialEq)]
pub(super) enum Inferred {
    Boolean(bool),
    Integer(i64),
    Float(f64),
    Text,
}

impl Inferred {
    /// `text` is what it was inferred from.
    pub fn into_property(self, text: &[u8]) -> Property {
        match self {
            Self::Boolean(boolean) => Property::Boolean(boolean),
            Self::Integer(integer) => Property::Integer(integer),
            Self::Float(float) => Property::Float(float),
            Self::Text => Property::String(text_of(text).into()),
        }
    }

    pub fn of(text: &[u8]) -> Self {
        let text = text_of(text);
        let (number, scale) =
            text.strip_suffix('%').map_or((&*text, 1.0), |number| (number, 100.0));
        let is_decimal = number.bytes().all(|byte| byte.is_ascii_digit() || b".+-".contains(&byte));
        if ["yes", "no", "true", "false"].iter().any(|word| word.eq_ignore_ascii_case(&text)) {
            Self::Boolean(value::boolean(text.as_bytes()) == Some(true))
        } else if let Ok(integer) = text.parse() {
            Self::Integer(integer)
        } else if let Some(float) =
            number.parse::<f64>().ok().filter(|float| is_decimal && float.is_finite())
        {
            Self::Float(float / scale)
        } else {
            Self::Text
        }
    }
}
