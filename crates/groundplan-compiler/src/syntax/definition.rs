//! A file of TOML definitions, read and checked on its own.

use std::sync::Arc;

use groundplan_pack::{Class, TypeKey};
use toml::de::DeTable;

use super::{
    assignment::{Assignment, Setting},
    toml_reader::{self, Reader},
};
use crate::base::{Code, Diagnostic, Name, SourceFile, Spanned, suggest};

/// The definitions in one TOML file.
#[derive(Debug)]
pub struct DefinitionFile {
    pub(crate) source: Arc<SourceFile>,
    pub(crate) definitions: Vec<Definition>,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

/// One `[class.id]` table.
#[derive(Debug)]
pub(crate) struct Definition {
    pub class: Class,
    pub key: TypeKey,
    pub id: Spanned<Name>,
    /// The class and the start of the ID in lower case. It settles nearly every comparison of order.
    pub rank: u128,
    pub assignments: Vec<Assignment>,
    /// The key of the type that `extends` names.
    pub parent_key: Option<TypeKey>,
}

impl DefinitionFile {
    /// Reads a file. Its problems are reported when it is compiled.
    pub fn parse(source: Arc<SourceFile>) -> Self {
        let (definitions, diagnostics) = Reader::read_file(&source, read_classes);
        Self { source, definitions, diagnostics }
    }

    /// Whether some text seems meant as definitions: a line starts a table of a class, or a key of one.
    pub fn resembles(text: &[u8]) -> bool {
        String::from_utf8_lossy(text).lines().any(|line| {
            let is_padding = |character: char| "\u{FEFF} \t[\"'".contains(character);
            let first_key =
                line.split_once(['.', ']', '=']).map(|(key, _)| key.trim_matches(is_padding));
            first_key.is_some_and(|key| key == "schema" || Class::from_name(key).is_some())
        })
    }

    /// Whether part of the file could not be read, so that any type might have been in it.
    pub(crate) fn is_incomplete(&self) -> bool {
        let hides_text = |code| matches!(code, Code::TomlSyntax | Code::LimitExceeded);
        self.diagnostics.iter().any(|diagnostic| hides_text(diagnostic.code))
    }
}

impl Definition {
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

fn read_classes(table: &DeTable<'_>, reader: &mut Reader<'_>) -> Vec<Definition> {
    let mut definitions = Vec::new();
    for (name, types) in table {
        let Some(class) = Class::from_name(name.get_ref()) else {
            let classes = Class::ALL.map(Class::name);
            let hint = suggest::guess(name.get_ref(), classes).unwrap_or_else(|| {
                suggest::choices(classes)
                    + "; if this file holds no definitions, narrow `definitions` in the manifest"
            });
            let message = format!("unknown class `{}`", name.get_ref());
            reader.report(Code::UnknownKey.error(message, hint), name.span());
            continue;
        };
        let Some(types) = reader.table(types) else { continue };
        definitions.reserve_exact(types.len());
        for (name, keys) in types {
            let Some(id) = toml_reader::name(name.get_ref(), name.span(), reader) else { continue };
            let Some(keys) = keys.get_ref().as_table() else {
                let hint = format!("start each type with a header such as `[{class}.my_{class}]`");
                let message = format!("`{id}` stands where an ID should");
                reader.report(Code::InvalidValue.error(message, hint), name.span());
                continue;
            };
            let mut definition = Definition {
                class,
                key: TypeKey::new(class, &id),
                id: Spanned { value: Name::new(&id), span: reader.span(name.span()) },
                rank: rank(class, &id),
                assignments: Assignment::read_all(class, keys, reader),
                parent_key: None,
            };
            definition.parent_key =
                definition.parent().map(|parent| TypeKey::new(class, parent.value));
            definitions.push(definition);
        }
    }
    definitions
}

fn rank(class: Class, id: &str) -> u128 {
    let mut bytes = [0; 16];
    bytes[0] = class as u8;
    bytes[1..]
        .iter_mut()
        .zip(id.bytes())
        .for_each(|(slot, byte)| *slot = byte.to_ascii_lowercase());
    u128::from_be_bytes(bytes)
}
