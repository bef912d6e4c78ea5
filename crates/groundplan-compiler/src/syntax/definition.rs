//! A file of TOML definitions, read and checked on its own.

use std::sync::Arc;

use compact_str::CompactString;
use groundplan_pack::{Class, TypeKey};
use toml::de::DeTable;

use super::{
    assignment::{Assignment, Setting},
    schema_tables::{self, Declaration},
    toml_reader::{self, Reader, Value},
};
use crate::{
    base::{Code, Diagnostic, Name, SourceFile, Spanned, suggest},
    schema::FieldId,
};

/// The reserved table.
const SCHEMA_KEY: &str = "schema";
/// How many IDs of one class in one file are compared with all the others.
const MAX_NEAR_MISSES: usize = 100;

/// The definitions in one TOML file.
#[derive(Debug)]
pub struct DefinitionFile {
    pub(crate) source: Arc<SourceFile>,
    /// The types of the built-in classes.
    pub(crate) definitions: Vec<Definition>,
    pub(crate) custom_classes: Vec<CustomClass>,
    pub(crate) declarations: Vec<Declaration>,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

/// A table whose name is no built-in class. It counts only if the schema declares that class.
#[derive(Debug)]
pub(crate) struct CustomClass {
    pub name: Spanned<CompactString>,
    pub definitions: Vec<Definition>,
    pub diagnostics: Vec<Diagnostic>,
}

/// One `[class.id]` table.
#[derive(Debug)]
pub(crate) struct Definition {
    pub class: Class,
    pub key: TypeKey,
    pub id: Spanned<Name>,
    /// The start of the ID in lower case. It settles nearly every comparison of order.
    pub rank: u128,
    pub assignments: Vec<Assignment>,
    /// The key of the type that `extends` names.
    pub parent_key: Option<TypeKey>,
    /// The value of `abstract`.
    pub is_abstract: Option<bool>,
}

impl DefinitionFile {
    /// Reads a file. Its problems are reported when it is compiled.
    pub fn parse(source: Arc<SourceFile>) -> Self {
        let (file, diagnostics) =
            Reader::read_file(&source, |table, reader| Self::read(&source, table, reader));
        Self { diagnostics, ..file }
    }

    fn read(source: &Arc<SourceFile>, table: &DeTable<'_>, reader: &mut Reader<'_>) -> Self {
        let (definitions, declarations, custom_classes, diagnostics) = Default::default();
        let mut file = Self {
            source: Arc::clone(source),
            definitions,
            declarations,
            custom_classes,
            diagnostics,
        };
        for (name, body) in table {
            if name.get_ref() == SCHEMA_KEY {
                file.declarations.extend(
                    reader.table(body).into_iter().flat_map(|it| schema_tables::read(it, reader)),
                );
            } else if let Some(class) = Class::from_name(name.get_ref()) {
                file.definitions.append(&mut read_class(class, class.name(), body, reader));
            } else {
                let n_problems = reader.diagnostics.len();
                let definitions = read_class(Class::Custom, name.get_ref(), body, reader);
                let name = Spanned {
                    value: name.get_ref().as_ref().into(),
                    span: reader.span(name.span()),
                };
                file.custom_classes.push(CustomClass {
                    name,
                    definitions,
                    diagnostics: reader.diagnostics.split_off(n_problems),
                });
            }
        }
        file
    }

    /// Whether some text seems meant as definitions: a line starts a table of a class, or a key of one.
    pub fn resembles(text: &[u8]) -> bool {
        String::from_utf8_lossy(text).lines().any(|line| {
            let is_padding = |character: char| "\u{FEFF} \t[\"'".contains(character);
            let first_key =
                line.split_once(['.', ']', '=']).map(|(key, _)| key.trim_matches(is_padding));
            let is_class = |key| {
                Class::ALL
                    .iter()
                    .any(|it| key == it.name() || suggest::is_slip(key, it.name(), || true))
            };
            first_key.is_some_and(|key| key == SCHEMA_KEY || is_class(key))
        })
    }

    /// Whether it may hold definitions. If not, it is valid TOML for some other program.
    pub fn is_meant_as_such(&self) -> bool {
        let is_unreadable =
            self.diagnostics.iter().any(|it| it.code == Code::Encoding) || self.is_incomplete();
        !self.definitions.is_empty() || is_unreadable || Self::resembles(self.source.text())
    }

    /// Whether part of the file could not be read, so that any type might have been in it.
    pub(crate) fn is_incomplete(&self) -> bool {
        let hides_text = |code| matches!(code, Code::TomlSyntax | Code::LimitExceeded);
        self.diagnostics.iter().any(|diagnostic| hides_text(diagnostic.code))
    }

    /// Whether the part that could not be read might have held some of the schema.
    pub(crate) fn may_hide_schema(&self) -> bool {
        self.is_incomplete()
            && memchr::memmem::find(self.source.text(), SCHEMA_KEY.as_bytes()).is_some()
    }
}

impl Definition {
    /// What `unset` names.
    pub fn unset_names(&self) -> impl Iterator<Item = &Spanned<CompactString>> {
        let lists = self.assignments.iter().filter_map(|it| {
            if let Setting::Unset(names) = &it.setting { Some(names) } else { None }
        });
        lists.flatten()
    }

    /// The built-in keys among those.
    pub fn unset_fields(&self) -> impl Iterator<Item = FieldId> {
        self.unset_names().filter_map(|name| FieldId::named(&name.value))
    }

    /// The value of `extends`.
    pub fn parent(&self) -> Option<Spanned<&str>> {
        self.assignments.iter().find_map(|assignment| match &assignment.setting {
            Setting::Parent(name) => {
                Some(Spanned { value: name.as_str(), span: assignment.value_span })
            }
            _ => None,
        })
    }
}

fn read_class(
    class: Class,
    class_name: &str,
    body: &Value<'_>,
    reader: &mut Reader<'_>,
) -> Vec<Definition> {
    let Some(types) = reader.table(body) else { return Vec::new() };
    let key_of = |id: &str| {
        if class == Class::Custom {
            TypeKey::custom(class_name, id)
        } else {
            TypeKey::new(class, id)
        }
    };
    let (mut definitions, mut implied) = (Vec::with_capacity(types.len()), Vec::new());
    for (name, keys) in types {
        let Some(id) = toml_reader::name(name.get_ref(), name.span(), reader) else { continue };
        let Some(keys) = keys.get_ref().as_table() else {
            let hint =
                format!("start each type with a header such as `[{class_name}.my_{class_name}]`");
            reader.report(
                Code::InvalidValue.error(format!("`{id}` stands where an ID should"), hint),
                name.span(),
            );
            continue;
        };
        let assignments = Assignment::read_all(class, keys, reader);
        let mut definition = Definition {
            class,
            key: key_of(&id),
            rank: rank(&id),
            id: Spanned { value: Name::Text(id), span: reader.span(name.span()) },
            is_abstract: assignments.iter().find_map(|it| {
                if let Setting::Abstract(is) = it.setting { Some(is) } else { None }
            }),
            assignments,
            parent_key: None,
        };
        definition.parent_key = definition.parent().map(|parent| key_of(parent.value));
        let has_own_header =
            !reader.text_after(name.span()).trim_start_matches(' ').starts_with('.');
        if !has_own_header && keys.values().all(|value| value.get_ref().is_table()) {
            implied.push(definitions.len());
        }
        definitions.push(definition);
    }
    reader.diagnostics.extend(near_misses(class_name, &definitions, &implied));
    definitions
}

/// In `[building.mill]` followed by `[building.mil.properties]`, the second header makes a type too.
/// `implied` has the positions of the types that are made only in that way.
fn near_misses(class_name: &str, definitions: &[Definition], implied: &[usize]) -> Vec<Diagnostic> {
    let warnings = implied.iter().take(MAX_NEAR_MISSES).filter_map(|&position| {
        let Definition { id, key, .. } = &definitions[position];
        let mut explicit = definitions
            .iter()
            .enumerate()
            .filter(|(other, _)| implied.binary_search(other).is_err());
        let (_, meant) = explicit.find(|(_, other)| {
            !other.id.value.eq_ignore_ascii_case(&id.value)
                && suggest::is_slip(&id.value.text(), &other.id.value.text(), || true)
        })?;
        let message =
            format!("this makes a new {class_name}, `{id}`, which has no header of its own");
        let hint =
            format!("did you mean `{}`? If not, add `[{class_name}.{id}]` above it", meant.id);
        Some(
            Code::IdNearMiss
                .warning(message, hint)
                .at(id.span)
                .also(meant.id.span, "a similar ID")
                .about(*key),
        )
    });
    warnings.collect()
}

fn rank(id: &str) -> u128 {
    let mut bytes = [0; 16];
    bytes.iter_mut().zip(id.bytes()).for_each(|(slot, byte)| *slot = byte.to_ascii_lowercase());
    u128::from_be_bytes(bytes)
}
