//! The fields that types have, and the types of the games' own keys.

mod field;
mod ini_keys;
mod storage;

pub(crate) use field::{FieldId, FieldKind, ID_CAPACITY};
pub(crate) use ini_keys::{IniKeys, KeyType};
pub(crate) use storage::{Number, Slot, Switches};
