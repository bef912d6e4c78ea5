//! What reading some types turned up besides their own values.

use compact_str::CompactString;
use groundplan_westwood::ini::SectionId;

use crate::{base::Diagnostic, engine::Kind, model::Reference};

/// A section of the database with this number.
pub(super) type SectionAddress = (usize, SectionId);

/// Each batch of types writes a log of its own, and the logs are then joined in order.
#[derive(Default)]
pub(super) struct Log<'a> {
    pub diagnostics: Vec<Diagnostic>,
    /// Warnings that stand only if nothing reads the section.
    pub if_unread: Vec<(SectionAddress, Diagnostic)>,
    /// Errors for names that lead nowhere, each with the name and what it might have meant.
    pub unresolved: Vec<(Diagnostic, CompactString, Candidates)>,
    pub sections_read: Vec<SectionAddress>,
    /// In reading order.
    pub mentions: Vec<Mention<'a>>,
    /// How much of the budget was used.
    pub n_values_spent: usize,
}

/// Where to look for what a name might have meant.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Candidates {
    /// The IDs of the class with this number.
    Class(usize),
    Files,
}

/// A type's name in an INI value. The engine creates that type if it does not exist.
pub(super) struct Mention<'a> {
    pub kind: Kind,
    /// As written, and so perhaps longer than an ID may be.
    pub name: &'a [u8],
    pub reference: Reference,
}

impl Log<'_> {
    pub fn append(&mut self, mut other: Self) {
        self.diagnostics.append(&mut other.diagnostics);
        self.if_unread.append(&mut other.if_unread);
        self.unresolved.append(&mut other.unresolved);
        self.sections_read.append(&mut other.sections_read);
        self.mentions.append(&mut other.mentions);
        self.n_values_spent += other.n_values_spent;
    }
}
