//! JSON Schemas for editors, generated from the types that read the files.

use groundplan_pack::Class;
use serde_json::{Map, Value as Json, json};

use crate::{definition::Setting, field::FIELDS, manifest, toml_reader::FromToml};

/// The schema of `groundplan.toml`.
pub fn manifest() -> Json {
    document("groundplan manifest", manifest::Keys::schema())
}

/// The schema of a file of definitions.
pub fn definitions() -> Json {
    let reference = |name: &str| json!({ "$ref": format!("#/definitions/{name}") });
    let classes = Class::ALL.map(|class| {
        let fields = FIELDS.iter().filter(|field| field.classes.contains(class));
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
    let fields =
        table(FIELDS.iter().map(|field| (field.name, field.doc, Setting::schema(field.effect))));
    let mut schema = document("groundplan definitions", table(classes));
    schema["definitions"] = fields["properties"].clone();
    schema
}

/// A Markdown table of the keys that a definition takes.
pub fn definition_keys() -> String {
    let rows = FIELDS.iter().map(|field| {
        let classes: Vec<_> = Class::ALL
            .into_iter()
            .filter(|&it| field.classes.contains(it))
            .map(Class::name)
            .collect();
        let classes =
            if classes.len() == Class::ALL.len() { "all".to_owned() } else { classes.join(", ") };
        let ini = field.ini.map(|(place, key)| match place {
            crate::field::Place::Own => format!("`{key}`"),
            crate::field::Place::Art => format!("`{key}` (art)"),
        });
        format!("| `{}` | {} | {classes} | {} |\n", field.name, ini.unwrap_or_default(), field.doc)
    });
    format!(
        "| Key | INI key | Classes | Meaning |\n|---|---|---|---|\n{}",
        rows.collect::<String>()
    )
}

/// A table with exactly these keys, each with a description and a schema.
pub(crate) fn table<'k>(keys: impl IntoIterator<Item = (&'k str, &'k str, Json)>) -> Json {
    let described = keys.into_iter().map(|(key, description, mut schema)| {
        schema["description"] = description.trim().into();
        (key.to_owned(), schema)
    });
    json!({ "type": "object", "properties": described.collect::<Map<_, _>>(), "additionalProperties": false })
}

fn document(title: &str, mut schema: Json) -> Json {
    schema["title"] = title.into();
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema
}
