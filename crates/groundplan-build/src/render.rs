//! Diagnostics and users' text, made safe to print.

mod diagnostics;
mod escape;

pub use diagnostics::{Place, Printer, excerpt, related};
pub use escape::{JsonWriter, printable, write_json_line};
