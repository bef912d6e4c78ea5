//! One key of a definition.

use compact_str::CompactString;
use groundplan_pack::{Cell, Class, THEATER_PLACEHOLDER};
use serde_json::{Value as Json, json};
use toml::de::DeTable;

use super::{
    hex_keys::HexKeys,
    offsets::{Offset, Set},
    placeholders::unknown_placeholder,
    properties,
    rule_keys::WrittenRule,
    square_drawing,
    toml_reader::{FromToml, Reader, Value},
};
use crate::{
    base::{Code, Diagnostic, Name, Span, Spanned, suggest},
    model::{FieldValue, Square},
    schema::{FieldId, FieldKind, Member, Properties},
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
    Rule(WrittenRule),
    Parent(CompactString),
    Abstract(bool),
    Unset(Vec<Spanned<CompactString>>),
}

impl Assignment {
    /// Reads the sound keys of a definition and reports the rest.
    pub(super) fn read_all(
        class: Class,
        table: &DeTable<'_>,
        reader: &mut Reader<'_>,
    ) -> Vec<Self> {
        let mut assignments = Vec::with_capacity(table.len());
        let (mut footprint_key, mut bare) = (None, Vec::new());
        for (key, value) in table {
            let name = &**key.get_ref();
            // Whether any other key is a field is not known until the schema is.
            let Some(field) = FieldId::named(name).filter(|field| field.classes.contains(class))
            else {
                bare.extend(
                    properties::member(key, value, 1, reader)
                        .map(|it| Member { is_bare: true, ..it }),
                );
                continue;
            };
            if field.is_footprint()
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
        if !bare.is_empty() {
            Self::add_bare_keys(&mut assignments, bare, reader);
        }
        assignments
    }

    /// Puts the keys that are not built in together with those under `properties`.
    fn add_bare_keys(
        assignments: &mut Vec<Self>,
        mut members: Vec<Member>,
        reader: &mut Reader<'_>,
    ) {
        let (key_span, value_span) = (members[0].key_span, members[0].value.span);
        let position = assignments.iter().position(|it| it.field == FieldId::PROPERTIES);
        if let Some(Setting::Value(FieldValue::Properties(table))) =
            position.map(|it| assignments.remove(it).setting)
        {
            for (bare, other) in
                members.iter().filter_map(|bare| Some((bare, table.get(&bare.key)?)))
            {
                let error = Code::InvalidValue
                    .error(format!("`{}` is also given under `properties`", bare.key), "keep one");
                reader
                    .diagnostics
                    .push(error.at(bare.key_span).also(other.key_span, "the other one"));
            }
            members.retain(|bare| table.get(&bare.key).is_none());
            members.extend_from_slice(table.members());
        }
        let setting = Setting::Value(FieldValue::Properties(Properties::new(members)));
        assignments.push(Self { field: FieldId::PROPERTIES, key_span, value_span, setting });
    }
}

/// The error for a key that is not built in, in a class that has no schema.
pub(crate) fn undeclared_key(name: &str, class: Class) -> Diagnostic {
    if let Some(field) = FieldId::named(name) {
        let classes = Class::ALL.into_iter().filter(|&class| field.classes.contains(class));
        return Code::UnknownKey.error(
            format!("`{name}` does not apply to the class `{class}`"),
            format!("it is a key of {}", suggest::listing(classes, Class::ALL.len())),
        );
    }
    let hint = suggest::guess(name, FieldId::of_class(class).map(|field| field.name)).unwrap_or_else(|| {
        format!("declare it in `[schema.classes.{class}]`, or put it in `properties = {{ {name} = ... }}`")
    });
    Code::UnknownKey.error(format!("unknown key `{name}`"), hint)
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
            FieldKind::Abstract => return FromToml::read(value, reader).map(Self::Abstract),
            FieldKind::Unset => return FromToml::read(value, reader).map(Self::Unset),
            FieldKind::Hex => return Some(Self::Hex(Box::new(FromToml::read(value, reader)?))),
            FieldKind::Rule(kind) => return WrittenRule::read(kind, value, reader).map(Self::Rule),
            FieldKind::Switch(_) => FieldValue::Switch(FromToml::read(value, reader)?),
            FieldKind::Integer(_) => FieldValue::Integer(FromToml::read(value, reader)?),
            FieldKind::Point(_) => FieldValue::Pair(FromToml::read(value, reader)?),
            FieldKind::FactoryExit => FieldValue::Pair(Offset::read(value, reader)?.0),
            FieldKind::Name(..) | FieldKind::Image => {
                let name = CompactString::read(value, reader)?;
                if let Some(error) = unknown_placeholder(&name, &[THEATER_PLACEHOLDER]) {
                    return reader.fail(error, value.span());
                }
                FieldValue::Name(Name::Text(name))
            }
            FieldKind::Properties => FieldValue::Properties(FromToml::read(value, reader)?),
            FieldKind::Shape => {
                let n_doors = match siblings.get("doors").filter(|_| is_building) {
                    Some(count) => Some(square_drawing::read_door_count(count, reader)?),
                    None => is_building.then_some(1),
                };
                FieldValue::Footprint(square_drawing::read(value, n_doors, reader)?.into())
            }
            FieldKind::Cells => {
                let exits = siblings.get("exits").filter(|_| is_building);
                let exits = exits.and_then(|exits| Vec::<Offset<Cell>>::read(exits, reader));
                let exits = exits.iter().flatten().map(|exit| exit.0).collect();
                let square = Square::of_cells(Set::read(value, reader)?.items(), Vec::new());
                FieldValue::Footprint(Square { exits, ..square }.into())
            }
            // The exits are read together with `cells`, and the doors with `shape`.
            FieldKind::Doors if siblings.contains_key("shape") => return None,
            FieldKind::Doors => {
                let hint = "doors are the arrows of a drawing; on hexes, write `hex.doors`";
                return reader.fail(
                    Code::InvalidValue.error("`doors` needs `shape` beside it", hint),
                    value.span(),
                );
            }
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
            FieldKind::Switch(_) | FieldKind::Abstract => bool::schema(),
            FieldKind::Unset => Vec::<CompactString>::schema(),
            FieldKind::Integer(_) | FieldKind::Doors => i32::schema(),
            FieldKind::Rule(kind) => WrittenRule::schema(kind),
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
