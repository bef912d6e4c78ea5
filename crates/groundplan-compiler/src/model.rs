//! Every type as it was resolved, with the place that each value and reference came from.
//!
//! The model owns all that it holds. The checks, the pack writer and the views only read it.

mod art;
mod explain;
mod footprint;
mod project;
mod provenance;
mod ty;
mod values;

pub(crate) use art::{ArtFile, IdleReason};
pub use explain::{Explanation, Fact};
pub(crate) use footprint::{Footprint, HexShape, Square};
pub(crate) use project::Settings;
pub use project::{Model, Reference};
pub use provenance::Verdict;
pub(crate) use provenance::{Line, Topic};
pub(crate) use ty::{ArtSection, Derived, Type, duplicate_id};
pub(crate) use values::{FieldValue, Values};
