//! `properties = { ... }`.

use serde_json::{Value as Json, json};
use toml::de::{DeString, DeTable, DeValue};

use super::{
    toml_reader::{FromToml, Reader, Value},
    toml_syntax::nested_too_deeply,
};
use crate::{
    base::{Code, Spanned, limits::MAX_PROPERTY_DEPTH},
    schema::{Member, Properties, Property},
};

impl FromToml for Properties {
    fn read(value: &Value<'_>, reader: &mut Reader<'_>) -> Option<Self> {
        Some(table(reader.table(value)?, 1, reader))
    }

    fn schema() -> Json {
        json!({ "type": "object", "additionalProperties": true })
    }
}

impl FromToml for Property {
    fn read(value: &Value<'_>, reader: &mut Reader<'_>) -> Option<Self> {
        Some(property(value, 1, reader)?.value)
    }

    fn schema() -> Json {
        json!({ "type": ["boolean", "number", "string", "array", "object"], "additionalProperties": true })
    }
}

fn table(table: &DeTable<'_>, depth: u32, reader: &mut Reader<'_>) -> Properties {
    let mut members = Vec::with_capacity(table.len());
    members.extend(table.iter().filter_map(|(key, value)| member(key, value, depth, reader)));
    Properties::new(members)
}

/// One key of a table that lies `depth` deep. A type's own table lies 1 deep.
pub(super) fn member(
    key: &toml::Spanned<DeString<'_>>,
    value: &Value<'_>,
    depth: u32,
    reader: &mut Reader<'_>,
) -> Option<Member> {
    let value = property(value, depth, reader)?;
    Some(Member::new(key.get_ref().as_ref().into(), reader.span(key.span()), value))
}

/// `depth` is that of the table or array that holds the value.
fn property(value: &Value<'_>, depth: u32, reader: &mut Reader<'_>) -> Option<Spanned<Property>> {
    let mut invalid =
        |message, hint| reader.fail(Code::InvalidValue.error(message, hint), value.span());
    let property = match value.get_ref() {
        DeValue::Boolean(boolean) => Property::Boolean(*boolean),
        DeValue::Float(float) => match float.as_str().parse::<f64>() {
            Ok(float) if float.is_finite() => Property::Float(float),
            _ => {
                return invalid(
                    "this number is not finite",
                    "use a very large number, or a string",
                );
            }
        },
        DeValue::Datetime(_) => {
            return invalid("a property cannot be a date or a time", "put it in quotes");
        }
        DeValue::Integer(_) => Property::Integer(i64::read(value, reader)?),
        DeValue::String(text) => {
            Property::String(reader.with_unix_line_ends(text, value.span()).into())
        }
        _ if depth == MAX_PROPERTY_DEPTH => return reader.fail(nested_too_deeply(), value.span()),
        DeValue::Array(items) => Property::Array(
            items.iter().filter_map(|item| property(item, depth + 1, reader)).collect(),
        ),
        DeValue::Table(inner) => Property::Table(table(inner, depth + 1, reader)),
    };
    Some(Spanned { value: property, span: reader.span(value.span()) })
}
