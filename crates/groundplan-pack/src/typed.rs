//! What the code from `groundplan bake --rust` is built on.
//!
//! That code has a type for each class, record and enum of the project's schema. [`Data`] finds
//! their fields in a pack once. After that, no field and no reference is looked up by name.
//!
//! Each `entry` here is the number of a line in the generated `SCHEMA`, and `N` is their count.

mod collections;
mod data;
mod read;

pub use collections::{Key, List, Map};
pub use data::{Class, Data, Object, Record};
pub use read::Read;
