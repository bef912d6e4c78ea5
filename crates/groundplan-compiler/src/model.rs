//! Every type as it was resolved, with the place that each value and reference came from.
//!
//! The model owns all that it holds. The checks, the pack writer and the views only read it.

mod art;
mod explain;
mod footprint;
mod ini_types;
mod placement;
mod project;
mod provenance;
mod ty;
mod values;

pub(crate) use art::{ArtFile, IdleReason};
pub use explain::{Explanation, Fact};
pub(crate) use footprint::{Footprint, HexShape, Square};
pub(crate) use ini_types::IniType;
pub use ini_types::Reference;
pub(crate) use placement::{GridRules, Layer, Offset, Placement, Rule};
pub use project::Model;
pub(crate) use project::{Carried, Settings};
pub use provenance::Verdict;
pub(crate) use provenance::{Line, Topic};
pub(crate) use ty::{ArtSection, Derived, Type, duplicate_id};
pub(crate) use values::{FieldValue, Values};
