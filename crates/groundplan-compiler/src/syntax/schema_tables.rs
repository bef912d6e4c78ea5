//! The `schema` table of one file. Its names are resolved later, together with those of other files.

use compact_str::CompactString;
use serde_json::{Value as Json, json};
use toml::de::DeTable;

use super::toml_reader::{self, FromToml, Reader, Value, table_schema};
use crate::{
    base::{Code, Spanned, limits::MAX_PROPERTY_DEPTH, suggest},
    schema::{Property, ShapeKind},
};

/// The tables below `schema`.
const GROUPS: [(&str, ShapeKind, &str); 3] = [
    ("classes", ShapeKind::Class, "The game's own classes, and the properties of built-in ones."),
    ("records", ShapeKind::Record, "Groups of fields that a field can hold."),
    ("enums", ShapeKind::Enum, "Lists of words, of which a field can hold one."),
];

/// One class, record or enum as one file declares it.
#[derive(Debug)]
pub(crate) struct Declaration {
    pub kind: ShapeKind,
    pub name: Spanned<CompactString>,
    pub fields: Vec<(Spanned<CompactString>, FieldKeys)>,
    pub values: Vec<Spanned<CompactString>>,
    /// Whether a field or a value was left out for an error.
    pub has_errors: bool,
}

toml_table! {
    pub(crate) struct FieldKeys {
        /// `bool`, `int`, `float`, `string`, `file`, a class, a record, an enum, `list<T>` or
        /// `map<K, V>`. A final `?` makes the field optional.
        r#type: Spanned<WrittenType>,
        /// The value of a type that gives none.
        default: Spanned<Property>,
        /// The least that each number in the field may be.
        min: Spanned<Property>,
        /// The most that each number in the field may be.
        max: Spanned<Property>,
        /// What fills `{rotation}` in the field's files. Default: 0 to 3, or 0 to 5 on hexes.
        rotations: Spanned<Vec<CompactString>>,
        /// What the field means. It goes into generated code and the JSON Schema.
        doc: Doc,
    }
}

/// Free text.
#[derive(Clone, Debug)]
pub(crate) struct Doc(pub String);

/// The type of a field as it is written.
#[derive(Clone, Debug)]
pub(crate) struct WrittenType {
    pub name: TypeName,
    pub is_optional: bool,
}

/// A word, and the types between the angle brackets after it.
#[derive(Clone, Debug)]
pub(crate) struct TypeName {
    pub word: CompactString,
    pub arguments: Vec<TypeName>,
}

/// Reads the whole `schema` table.
pub(super) fn read(schema: &DeTable<'_>, reader: &mut Reader<'_>) -> Vec<Declaration> {
    let mut declarations = Vec::new();
    for (key, group) in schema {
        let Some(&(_, kind, _)) = GROUPS.iter().find(|(name, ..)| name == key.get_ref()) else {
            reader.unknown_key(key, suggest::hint(key.get_ref(), GROUPS.map(|(name, ..)| name)));
            continue;
        };
        for (name, body) in reader.table(group).into_iter().flatten() {
            let name =
                Spanned { value: name.get_ref().as_ref().into(), span: reader.span(name.span()) };
            let n_problems = reader.diagnostics.len();
            let (mut fields, mut values) = (Vec::new(), Vec::new());
            if kind == ShapeKind::Enum {
                values = FromToml::read(body, reader).unwrap_or_default();
            } else if let Some(table) = reader.table(body) {
                fields = read_fields(table, reader);
            }
            declarations.push(Declaration {
                kind,
                name,
                fields,
                values,
                has_errors: reader.diagnostics.len() > n_problems,
            });
        }
    }
    declarations
}

fn read_fields(
    table: &DeTable<'_>,
    reader: &mut Reader<'_>,
) -> Vec<(Spanned<CompactString>, FieldKeys)> {
    let fields = table.iter().filter_map(|(key, value)| {
        let name = Spanned {
            value: toml_reader::name(key.get_ref(), key.span(), reader)?,
            span: reader.span(key.span()),
        };
        if !value.get_ref().is_table() {
            return Some((
                name,
                FieldKeys { r#type: Some(FromToml::read(value, reader)?), ..FieldKeys::default() },
            ));
        }
        let keys = FieldKeys::read(value, reader)?;
        if keys.r#type.is_none() {
            let error = Code::InvalidSchema.error(
                format!("the field `{name}` has no `type`"),
                "add one, as in `type = \"int\"`",
            );
            return reader.fail(error, key.span());
        }
        Some((name, keys))
    });
    fields.collect()
}

/// The JSON Schema of the `schema` table.
pub(super) fn json_schema() -> Json {
    let by_name = |item: Json| json!({ "type": "object", "additionalProperties": item });
    table_schema(GROUPS.map(|(name, kind, doc)| {
        let field = json!({ "anyOf": [WrittenType::schema(), FieldKeys::schema()] });
        (
            name,
            doc,
            by_name(if kind == ShapeKind::Enum {
                Vec::<CompactString>::schema()
            } else {
                by_name(field)
            }),
        )
    }))
}

impl FromToml for Doc {
    fn read(value: &Value<'_>, reader: &mut Reader<'_>) -> Option<Self> {
        let text = value.get_ref().as_str().or_else(|| reader.mismatch(value, "a string"))?;
        Some(Self(text.trim().replace("\r\n", "\n")))
    }

    fn schema() -> Json {
        json!({ "type": "string" })
    }
}

impl FromToml for WrittenType {
    fn read(value: &Value<'_>, reader: &mut Reader<'_>) -> Option<Self> {
        let text = value
            .get_ref()
            .as_str()
            .or_else(|| reader.mismatch(value, "a type in quotes, such as \"int\""))?;
        let (mut rest, is_optional) =
            text.trim().strip_suffix('?').map_or((text, false), |rest| (rest, true));
        if let Some(name) = TypeName::parse(&mut rest, 1).filter(|_| rest.is_empty()) {
            return Some(Self { name, is_optional });
        }
        let hint = "write one such as `int`, `list<string>` or `map<resource, int>?`; a `?` goes only at the end";
        reader.fail(Code::InvalidSchema.error("this is not a type", hint), value.span())
    }

    fn schema() -> Json {
        CompactString::schema()
    }
}

impl TypeName {
    /// Takes one type from the start of `text`, with the blanks around it.
    fn parse(text: &mut &str, depth: u32) -> Option<Self> {
        let (word, rest) = text.split_at(text.find(['<', '>', ',', '?']).unwrap_or(text.len()));
        let mut name = Self { word: word.trim().into(), arguments: Vec::new() };
        *text = rest;
        if name.word.is_empty() || depth > MAX_PROPERTY_DEPTH {
            return None;
        }
        while let Some(rest) = text.strip_prefix(if name.arguments.is_empty() { '<' } else { ',' })
        {
            *text = rest;
            name.arguments.push(Self::parse(text, depth + 1)?);
        }
        if !name.arguments.is_empty() {
            *text = text.strip_prefix('>')?.trim_start();
        }
        Some(name)
    }
}
