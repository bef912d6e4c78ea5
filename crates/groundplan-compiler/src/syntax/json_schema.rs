//! JSON Schemas for editors, generated from the types that read the files.

use groundplan_pack::Class;
use serde_json::{Map, Value as Json, json};

use super::{
    assignment::Setting,
    manifest,
    toml_reader::{FromToml, table_schema},
};
use crate::{engine::Place, schema::FieldId};

/// The schema of `groundplan.toml`.
pub fn manifest() -> Json {
    document("groundplan manifest", manifest::Keys::schema())
}

/// The schema of a file of definitions.
pub fn definitions() -> Json {
    let reference = |name: &str| json!({ "$ref": format!("#/definitions/{name}") });
    let classes = Class::ALL.map(|class| {
        let fields = FieldId::of_class(class);
        let keys: Map<_, _> =
            fields.map(|field| (field.name.to_owned(), reference(field.name))).collect();
        let definition =
            json!({ "type": "object", "properties": keys, "additionalProperties": false });
        (
            class.name(),
            "Types, by ID.",
            json!({ "type": "object", "additionalProperties": definition }),
        )
    });
    let fields = table_schema(
        FieldId::all().map(|field| (field.name, field.doc, Setting::schema(field.kind))),
    );
    let mut schema = document("groundplan definitions", table_schema(classes));
    schema["definitions"] = fields["properties"].clone();
    schema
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
