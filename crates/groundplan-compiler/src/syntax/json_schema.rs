//! JSON Schemas for editors, generated from the types that read the files.

use groundplan_pack::Class;
use serde_json::{Map, Value as Json, json};

use super::{
    assignment::Setting,
    manifest, schema_tables,
    toml_reader::{FromToml, table_schema},
};
use crate::{
    engine::Place,
    model::Model,
    schema::{FieldId, Schema, SchemaField, Shape, ShapeKind, ValueType},
};

/// The schema of `groundplan.toml`.
pub fn manifest() -> Json {
    document("groundplan manifest", manifest::Keys::schema())
}

/// The schema of a file of definitions in a project that declares no schema of its own.
pub fn definitions() -> Json {
    describe_definitions(None)
}

/// The same for one project, with its own classes, fields and IDs.
pub fn definitions_of(model: &Model) -> Json {
    describe_definitions(Some(model))
}

fn reference(name: &str) -> Json {
    json!({ "$ref": format!("#/definitions/{name}") })
}

fn closed_table(keys: Map<String, Json>) -> Json {
    json!({ "type": "object", "properties": keys, "additionalProperties": false })
}

fn describe_definitions(model: Option<&Model>) -> Json {
    let shapes = model.map_or(&[][..], |model| model.schema().classes());
    let names = Class::ALL
        .map(Class::name)
        .into_iter()
        .chain(shapes.iter().skip(Class::ALL.len()).map(|it| it.name.as_str()));
    let classes = names.enumerate().map(|(number, name)| {
        let class = Class::from_name(name).unwrap_or(Class::Custom);
        let mut keys = Map::new();
        if let Some((model, shape)) =
            model.zip(shapes.get(number)).filter(|(_, shape)| shape.is_declared)
        {
            keys = describe_fields(model.schema(), shape);
            keys.insert("properties".to_owned(), closed_table(keys.clone()));
        }
        for field in FieldId::of_class(class)
            .filter(|&it| it != FieldId::PROPERTIES || !keys.contains_key(it.name))
            .collect::<Vec<_>>()
        {
            keys.insert(field.name.to_owned(), reference(field.name));
        }
        (
            name,
            "Types, by ID.",
            json!({ "type": "object", "additionalProperties": closed_table(keys) }),
        )
    });
    let declarations =
        ("schema", "The game's own classes, records and enums.", schema_tables::json_schema());
    let mut schema =
        document("groundplan definitions", table_schema(classes.chain([declarations])));
    let fields = table_schema(
        FieldId::all().map(|field| (field.name, field.doc, Setting::schema(field.kind))),
    );
    schema["definitions"] = fields["properties"].clone();
    for (model, (number, shape)) in model
        .into_iter()
        .flat_map(|model| model.schema().shapes_in_use().map(move |it| (model, it)))
    {
        schema["definitions"][definition_name(shape)] = describe_shape(model, number, shape);
    }
    schema
}

/// The prefix keeps a shape apart from a built-in key of the same name.
fn definition_name(shape: &Shape) -> String {
    format!("type-{}", shape.name)
}

/// A value whose type is a class, a record or an enum.
fn describe_shape(model: &Model, number: usize, shape: &Shape) -> Json {
    match shape.kind {
        ShapeKind::Record => closed_table(describe_fields(model.schema(), shape)),
        ShapeKind::Enum => {
            json!({ "type": "string", "enum": Json::from_iter(shape.values.iter().map(|it| it.as_str())) })
        }
        ShapeKind::Class => {
            let types = model.types.iter().filter(|ty| usize::from(ty.class_number) == number);
            let ids: Vec<_> = types.map(|ty| ty.id.value.text()).collect();
            if ids.is_empty() {
                return json!({ "type": "string" });
            }
            // An editor completes from the list, and the pattern accepts an ID in any case.
            let patterns: Vec<_> = ids.iter().map(|id| pattern_in_any_case(id)).collect();
            let pattern = format!("^({})$", patterns.join("|"));
            json!({ "type": "string", "anyOf": [{ "enum": ids }, { "pattern": pattern }] })
        }
    }
}

/// The regular expressions of JSON Schema have no flag that ignores case.
fn pattern_in_any_case(text: &str) -> String {
    let letter = |it: char| match it {
        'a'..='z' | 'A'..='Z' => {
            format!("[{}{}]", it.to_ascii_uppercase(), it.to_ascii_lowercase())
        }
        _ if r"\^$.*+?()[]{}|".contains(it) => format!(r"\{it}"),
        _ => it.to_string(),
    };
    text.chars().map(letter).collect()
}

/// No field is required, since any may be inherited.
fn describe_fields(schema: &Schema, shape: &Shape) -> Map<String, Json> {
    let fields = shape.fields.iter().map(|field| {
        let mut value = describe_value(schema, field, &field.value_type);
        // Draft 7 ignores whatever stands beside a `$ref`.
        if value.get("$ref").is_some() {
            value = json!({ "allOf": [value] });
        }
        let type_name = format!("`{}`", schema.field_type_name(field));
        value["description"] =
            field.doc.iter().cloned().chain([type_name]).collect::<Vec<_>>().join("\n\n").into();
        if let Some(default) = &field.default {
            value["default"] = default.value.to_json();
        }
        (field.name.value.to_string(), value)
    });
    fields.collect()
}

fn describe_value(schema: &Schema, field: &SchemaField, value_type: &ValueType) -> Json {
    let number = |kind: &str| {
        let bounds = [("minimum", &field.min), ("maximum", &field.max)];
        let bounds = bounds
            .into_iter()
            .filter_map(|(name, bound)| Some((name, bound.as_ref()?.value.to_json())));
        Json::from_iter([("type", kind.into())].into_iter().chain(bounds))
    };
    match value_type {
        ValueType::Boolean => bool::schema(),
        ValueType::Integer => number("integer"),
        ValueType::Float => number("number"),
        ValueType::String | ValueType::File => json!({ "type": "string" }),
        ValueType::Reference(shape) | ValueType::Record(shape) | ValueType::Enum(shape) => {
            reference(&definition_name(&schema.shapes[*shape]))
        }
        ValueType::List(item) => {
            json!({ "type": "array", "items": describe_value(schema, field, item) })
        }
        ValueType::Map(key, value) => {
            let keys = if **key == ValueType::Integer {
                json!({ "pattern": "^-?[0-9]+$" })
            } else {
                describe_value(schema, field, key)
            };
            json!({ "type": "object", "propertyNames": keys, "additionalProperties": describe_value(schema, field, value) })
        }
    }
}

/// A Markdown table of the keys that a definition takes.
pub fn definition_keys() -> String {
    let rows = FieldId::all().map(|field| {
        let classes: Vec<_> = Class::ALL
            .into_iter()
            .filter(|&class| field.classes.contains(class))
            .map(Class::name)
            .collect();
        let classes =
            if classes.len() == Class::ALL.len() { "all".to_owned() } else { classes.join(", ") };
        let ini = field.ini.map(|(place, key)| match place {
            Place::Own => format!("`{key}`"),
            Place::Art => format!("`{key}` (art)"),
        });
        format!("| `{}` | {} | {classes} | {} |\n", field.name, ini.unwrap_or_default(), field.doc)
    });
    format!(
        "| Key | INI key | Classes | Meaning |\n|---|---|---|---|\n{}",
        rows.collect::<String>()
    )
}

fn document(title: &str, mut schema: Json) -> Json {
    schema["title"] = title.into();
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema
}
