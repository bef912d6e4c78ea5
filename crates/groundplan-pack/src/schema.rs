//! The schema that a pack was baked with, and whether it fits the one that a game was compiled with.
//!
//! Generated code holds its schema as text, with a line for each [`SchemaEntry`] and a tab between
//! the entry's three parts.

use core::fmt;

use crate::{Pack, layout::SchemaRow};

/// A class, one field of a class or a record, or one value of an enum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SchemaEntry<'a> {
    /// The class, record or enum.
    pub owner: &'a str,
    /// The field or the value. It is empty in the entry for a class itself.
    pub name: &'a str,
    /// The field's type, such as `list<recipe>?`. It is empty for a class and for a value.
    pub type_name: &'a str,
}

impl<'a> SchemaEntry<'a> {
    pub(crate) fn parse_all(schema: &'a str) -> impl Iterator<Item = Self> + Clone {
        schema.lines().map(|line| {
            let mut parts = line.split('\t');
            let [owner, name, type_name] = [(); 3].map(|()| parts.next().unwrap_or_default());
            Self { owner, name, type_name }
        })
    }

    /// Whether it is a value of an enum.
    pub fn is_enum_value(&self) -> bool {
        self.type_name.is_empty() && !self.name.is_empty()
    }
}

/// Why a pack does not fit the schema that a game was compiled with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mismatch<'s> {
    /// The pack lacks this class or field.
    Missing(SchemaEntry<'s>),
    /// In the pack, this field has another type.
    Changed(SchemaEntry<'s>),
    /// The enum of this field has a value that the game does not know.
    NewValue(SchemaEntry<'s>),
}

impl fmt::Display for Mismatch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Missing(SchemaEntry { owner, name: "", .. }) => {
                write!(f, "the class `{owner}` is gone")
            }
            Self::Missing(SchemaEntry { owner, name, .. }) => {
                write!(f, "the field `{owner}.{name}` is gone")
            }
            Self::Changed(SchemaEntry { owner, name, type_name }) => {
                write!(f, "the field `{owner}.{name}` no longer has the type `{type_name}`")
            }
            Self::NewValue(SchemaEntry { owner, name, type_name }) => {
                write!(
                    f,
                    "the field `{owner}.{name}`, of the type `{type_name}`, can now have a new value"
                )
            }
        }?;
        f.write_str("; compile the game again")
    }
}

impl core::error::Error for Mismatch<'_> {}

impl<'a> Pack<'a> {
    /// The schema that it was baked with, in order of owner and then name. It may be empty.
    pub fn schema(&self) -> impl ExactSizeIterator<Item = SchemaEntry<'a>> + Clone {
        self.columns.schema.iter().map(|row| self.schema_entry(row))
    }

    /// Checks that a game can read it. `schema` is the `SCHEMA` of the game's generated code.
    ///
    /// New classes and fields fit. A field that is gone or has another type does not, nor does a
    /// new value of an enum.
    pub fn check_schema<'s>(&self, schema: &'s str) -> Result<(), Mismatch<'s>> {
        let expected = SchemaEntry::parse_all(schema);
        for entry in expected.clone().filter(|entry| !entry.is_enum_value()) {
            let row = self.schema_row(entry.owner, entry.name).ok_or(Mismatch::Missing(entry))?;
            if self.schema_entry(row).type_name != entry.type_name {
                return Err(Mismatch::Changed(entry));
            }
        }
        // Both lists are in the same order, so one pass over them finds any new value.
        let mut known = expected.clone().filter(SchemaEntry::is_enum_value).peekable();
        for value in self.schema().filter(SchemaEntry::is_enum_value) {
            while known
                .next_if(|entry| (entry.owner, entry.name) < (value.owner, value.name))
                .is_some()
            {}
            let has_enum = |field: &SchemaEntry<'_>| {
                field.type_name.split(['<', '>', ',', ' ', '?']).any(|word| word == value.owner)
            };
            if known.peek() != Some(&value)
                && let Some(field) = expected.clone().find(has_enum)
            {
                return Err(Mismatch::NewValue(field));
            }
        }
        Ok(())
    }

    pub(crate) fn schema_row(&self, owner: &str, name: &str) -> Option<&'a SchemaRow> {
        let text = |number| self.property_strings.bytes(number);
        let wanted = (owner.as_bytes(), name.as_bytes());
        let position = self
            .columns
            .schema
            .binary_search_by(|row| (text(row.owner), text(row.name)).cmp(&wanted));
        position.ok().map(|position| &self.columns.schema[position])
    }

    fn schema_entry(&self, row: &SchemaRow) -> SchemaEntry<'a> {
        let [owner, name, type_name] =
            [row.owner, row.name, row.type_name].map(|it| self.property_strings.get(it));
        SchemaEntry { owner, name, type_name }
    }
}
