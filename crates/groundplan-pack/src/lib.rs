//! Reads a groundplan pack in place.
//!
//! [`Pack::open`] checks a byte slice once. It allocates nothing and needs no alignment, and no
//! query on the result can panic.
//!
//! - [`Pack`] finds a [`Type`] by class and index, by [`TypeKey`], by ID or by Image ID.
//! - A [`Type`] has a [`Footprint`], artwork for each [`Theater`], a [`MovementZone`] and
//!   [properties](Table).
//! - With a schema, generated code reads properties as [`typed`] values. With the feature `serde`,
//!   a [`Table`] or a [`Value`] deserializes into any type.
//! - [`Cell`], [`Hex`] and their rotations are the geometry that every other crate shares.
#![no_std]

#[macro_use]
mod named_enum;

mod art;
mod change;
mod class;
mod comparison;
#[cfg(feature = "serde")]
mod deserialize;
mod error;
mod file;
mod footprint;
mod geometry;
mod key;
#[doc(hidden)]
pub mod layout;
mod pack;
mod properties;
mod rules;
mod schema;
mod supply;
mod text;
mod ty;
pub mod typed;
mod validate;
mod zone;

pub use art::{ArtFile, Extension, FileName, Letter, Role, THEATER_PLACEHOLDER, Theater};
pub use change::Change;
pub use class::Class;
pub use error::Error;
pub use file::File;
pub use footprint::{
    Door, Doors, Footprint, HexFootprint, HexShapes, Offsets, SquareFootprint, SquareShape,
};
pub use geometry::{Cell, Direction, Hex, Rect, Rotation};
pub use key::TypeKey;
pub use pack::Pack;
pub use properties::{Array, ArrayIter, Table, TableIter, Value};
pub use rules::{CellTest, Layer, Part, Requirement, Rules, Scope};
pub use schema::{Mismatch, SchemaEntry};
pub use supply::{Resource, SupplyWord, Utility};
pub use ty::{Flag, Type};
pub use zone::{MovementZone, Neighbours, Rating, RatingNames};
