//! INI files.
//!
//! Most of a rules file is of no interest to any one reader, so work is put off:
//!
//! 1. An [`Outline`] records where one file's sections start, and nothing of their contents.
//! 2. A [`Document`] joins a file and its includes under a [`Dialect`].
//! 3. [`Document::fields`] reads one section, and only the keys of a [`Vocabulary`].
//! 4. [`value`] turns text into booleans, numbers and lists.

mod blocks;
mod dialect;
mod document;
mod entry;
mod fields;
mod inheritance;
mod line;
mod outline;
mod preprocessor;
mod repeats;
mod section_names;
pub mod value;
mod vocabulary;

pub use blocks::{ParentProblem, ParentProblemKind, Part, Position};
pub use dialect::{Dialect, IncludeKind, Syntax};
pub use document::Document;
pub use entry::{Entries, Entry, KeyId, Status};
pub use fields::Fields;
pub use line::{HiddenText, trim, without_decoration};
pub use outline::{File, Outline};
pub use section_names::{SectionId, SectionLookup};
pub use vocabulary::Vocabulary;
