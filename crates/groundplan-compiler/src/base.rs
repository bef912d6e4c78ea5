//! What every other module needs: files and spans, names, diagnostics and limits.

mod code;
mod diagnostic;
pub mod limits;
mod lines;
mod name;
mod source;
mod speller;
pub mod suggest;

pub use code::Code;
pub(crate) use diagnostic::over_limit;
pub use diagnostic::{Diagnostic, Severity, Urgency};
pub(crate) use name::{Name, text_of};
pub use source::{FileId, Location, SourceFile, SourceMap, Span, Spanned};
pub(crate) use speller::Speller;
