//! One key of a definition.

use compact_str::CompactString;
use groundplan_pack::{Cell, Class};
use serde_json::{Value as Json, json};
use toml::de::DeTable;

use super::{
    hex_keys::HexKeys,
    offsets::{Offset, Set},
    square_drawing,
    toml_reader::{FromToml, Reader, Value},
};
use crate::{
    base::{Code, Diagnostic, Name, Span, suggest},
    model::{FieldValue, Properties, Square},
    schema::{FieldId, FieldKind},
};

/// `key = value`.
#[derive(Debug)]
pub(crate) struct Assignment {
    pub field: FieldId,
    pub key_span: Span,
    pub value_span: Span,
    pub setting: Setting,
}

/// The value of a key. All but the first kind need the engine or other files to be understood.
#[derive(Debug)]
pub(crate) enum Setting {
    Value(FieldValue),
    Zone(CompactString),
    Foundation(CompactString),
    Hex(Box<HexKeys>),
    Parent(CompactString),
}

impl Assignment {
    /// Reads the sound keys of a definition and reports the rest.
    pub(super) fn read_all(
        class: Class,
        table: &DeTable<'_>,
        reader: &mut Reader<'_>,
    ) -> Vec<Self> {
        let mut assignments = Vec::with_capacity(table.len());
        let mut footprint_key = None;
        for (key, value) in table {
            let name = &**key.get_ref();
            let Some(field) = FieldId::named(name) else {
                let known = FieldId::of_class(class).map(|field| field.name);
                let hint = suggest::guess(name, known).unwrap_or_else(|| {
                    format!("put the game's own values in `properties = {{ {name} = ... }}`")
                });
                reader.unknown_key(key, hint);
                continue;
            };
            if !field.classes.contains(class) {
                reader.report(wrong_class(field, class), key.span());
            } else if field.is_footprint()
                && let Some(other) = footprint_key.replace(key)
            {
                let message = format!("`{name}` and `{}` both give the footprint", other.get_ref());
                let problem = Code::InvalidValue.error(message, "keep one of them");
                reader.report(problem.also(reader.span(other.span()), "the other one"), key.span());
            } else if let Some(setting) = Setting::read(field.kind, class, value, table, reader) {
                let (key_span, value_span) = (reader.span(key.span()), reader.span(value.span()));
                assignments.push(Self { field, key_span, value_span, setting });
            }
        }
        assignments
    }
}

fn wrong_class(field: FieldId, class: Class) -> Diagnostic {
    let classes = Class::ALL.into_iter().filter(|&class| field.classes.contains(class));
    Code::UnknownKey.error(
        format!("`{}` does not apply to the class `{class}`", field.name),
        format!("it is a key of {}", suggest::listing(classes, Class::ALL.len())),
    )
}

impl Setting {
    fn read(
        kind: FieldKind,
        class: Class,
        value: &Value<'_>,
        siblings: &DeTable<'_>,
        reader: &mut Reader<'_>,
    ) -> Option<Self> {
        let is_building = class == Class::Building;
        let value = match kind {
            FieldKind::Zone => return FromToml::read(value, reader).map(Self::Zone),
            FieldKind::Foundation => return FromToml::read(value, reader).map(Self::Foundation),
            FieldKind::Extends => return FromToml::read(value, reader).map(Self::Parent),
            FieldKind::Hex => return Some(Self::Hex(Box::new(FromToml::read(value, reader)?))),
            FieldKind::Switch(_) => FieldValue::Switch(FromToml::read(value, reader)?),
            FieldKind::Integer(_) => FieldValue::Integer(FromToml::read(value, reader)?),
            FieldKind::Point(_) => FieldValue::Pair(FromToml::read(value, reader)?),
            FieldKind::FactoryExit => FieldValue::Pair(Offset::read(value, reader)?.0),
            FieldKind::Name(..) | FieldKind::Image => {
                FieldValue::Name(Name::new(CompactString::read(value, reader)?))
            }
            FieldKind::Properties => FieldValue::Properties(FromToml::read(value, reader)?),
            FieldKind::Shape => {
                FieldValue::Footprint(square_drawing::read(value, is_building, reader)?.into())
            }
            FieldKind::Cells => {
                let exits = siblings.get("exits").filter(|_| is_building);
                let exits = exits.and_then(|exits| Vec::<Offset<Cell>>::read(exits, reader));
                let exits = exits.iter().flatten().map(|exit| exit.0).collect();
                let square = Square::of_cells(Set::read(value, reader)?.items(), None);
                FieldValue::Footprint(Square { exits, ..square }.into())
            }
            // The exits are read together with `cells`.
            FieldKind::Exits if siblings.contains_key("cells") => return None,
            FieldKind::Exits => {
                let hint = "a drawing leaves by its doorstep, and a foundation by its own ring";
                let problem = Code::InvalidValue.error("`exits` needs `cells` beside it", hint);
                return reader.fail(problem, value.span());
            }
        };
        Some(Self::Value(value))
    }

    pub(super) fn schema(kind: FieldKind) -> Json {
        match kind {
            FieldKind::Switch(_) => bool::schema(),
            FieldKind::Integer(_) => i32::schema(),
            FieldKind::Point(_) => <[i32; 2]>::schema(),
            FieldKind::FactoryExit => Offset::<Cell>::schema(),
            FieldKind::Name(..)
            | FieldKind::Zone
            | FieldKind::Image
            | FieldKind::Foundation
            | FieldKind::Extends => CompactString::schema(),
            FieldKind::Shape => json!({ "type": "string" }),
            FieldKind::Cells | FieldKind::Exits => Set::<Cell>::schema(),
            FieldKind::Hex => HexKeys::schema(),
            FieldKind::Properties => Properties::schema(),
        }
    }
}
