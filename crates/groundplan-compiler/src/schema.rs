//! The fields that types have: the built-in ones, those that a game declares, and the games' INI keys.

mod declared;
mod field;
mod ini_keys;
mod ini_types;
mod owners;
mod property;
mod storage;

pub use declared::{Entry, Schema, SchemaField, Shape, ShapeKind, ValueType};
pub(crate) use field::{FieldId, FieldKind, ID_CAPACITY, RuleKind};
pub(crate) use ini_keys::{Home, IniKeys, KeyUse, numbers_as_signs};
pub(crate) use ini_types::{EnumValue, ItemType, KeyType, enum_values};
pub(crate) use owners::Owners;
pub(crate) use property::{FileName, Member, Properties, Property, TypeMap};
pub(crate) use storage::{Number, Slot, Switches};
