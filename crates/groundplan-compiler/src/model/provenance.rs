//! The lines that bore on a type's values.

use crate::{
    base::{Name, Span},
    schema::FieldId,
};

/// One line that gives a value, or was meant to.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub topic: Topic,
    /// The key and its value.
    pub span: Span,
    pub verdict: Verdict,
    /// Whether it replaces the lines that were used for the topic before it.
    pub overrides: bool,
    /// The INI section in which it stands, if that is a parent of the one that was read.
    pub parent_section: Option<Box<Name>>,
}

/// The value that a [`Line`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Topic {
    Field(FieldId),
    /// A rules key that is carried into the pack, by its position in the settings' list of them.
    CarriedKey(u16),
}

/// What became of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It is baked.
    Used,
    /// Another line replaced it.
    Overridden,
    /// It has no effect, for this reason.
    Ignored(Box<str>),
}

impl Line {
    pub fn new(topic: Topic, span: Span, verdict: Verdict) -> Self {
        Self { topic, span, overrides: verdict == Verdict::Used, verdict, parent_section: None }
    }
}

impl From<FieldId> for Topic {
    fn from(field: FieldId) -> Self {
        Self::Field(field.canonical())
    }
}
