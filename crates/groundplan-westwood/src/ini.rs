//! INI files.
//!
//! Most of a rules file is of no interest to any one reader, so work is put off:
//!
//! 1. [`normalize`] removes the bytes that the engine never sees.
//! 2. An [`Outline`] records where one file's sections start, and nothing of their contents.
//! 3. A [`Document`] joins a file and its includes under a [`Dialect`].
//! 4. [`Document::fields`] reads one section, and only the keys of a [`Vocabulary`].
//! 5. [`value`] turns text into booleans, numbers and lists.

mod dialect;
mod document;
mod fields;
mod inheritance;
mod line;
mod outline;
mod sections;
pub mod value;
mod vocabulary;

pub use dialect::{Dialect, IncludeKind};
pub use document::{Document, Entries, File, Position, Problem, ProblemKind};
pub use fields::{Entry, Fields};
pub use inheritance::MAX_INHERITANCE_DEPTH;
pub use line::{Hidden, normalize, without_decoration};
pub use outline::{Construct, Outline};
pub use sections::SectionId;
pub use vocabulary::{KeyId, Vocabulary};
