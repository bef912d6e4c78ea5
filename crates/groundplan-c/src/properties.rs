//! A type's own values.

use std::{ffi::c_char, mem::MaybeUninit};

use groundplan_runtime::pack::Value;

use crate::{
    boundary::{GpStatus, Outcome, answer, found, items, text},
    pack::{GpPack, type_of},
    values::{GpKey, GpText},
};

#[repr(C)]
pub enum GpKind {
    Boolean,
    Integer,
    Float,
    /// Also a reference, as the ID of its target, and the name of a file.
    String,
    Array,
    Table,
    /// A kind from a later version of the format.
    Unknown,
}

#[repr(C)]
pub struct GpValue {
    pub kind: GpKind,
    /// Its key, if it came from `gp_type_property_member` on a table.
    pub key: GpText,
    /// An integer; 0 or 1 for a boolean; the number of members of an array or a table.
    pub integer: i64,
    /// A float, or an integer as one.
    pub number: f64,
    pub string: GpText,
}

impl GpValue {
    fn new(key: &str, value: Value<'_>) -> Self {
        let (kind, integer) = match value {
            Value::Boolean(boolean) => (GpKind::Boolean, boolean.into()),
            Value::Integer(integer) => (GpKind::Integer, integer),
            Value::Float(_) => (GpKind::Float, 0),
            Value::String(_) | Value::Reference(_) | Value::File(_) => (GpKind::String, 0),
            Value::Array(array) => (GpKind::Array, array.len() as i64),
            Value::Table(table) => (GpKind::Table, table.len() as i64),
            _ => (GpKind::Unknown, 0),
        };
        Self {
            kind,
            key: key.into(),
            integer,
            number: value.as_f64().unwrap_or(0.0),
            string: value.as_str().unwrap_or_default().into(),
        }
    }
}

unsafe fn follow(
    pack: Option<&GpPack>,
    key: GpKey,
    path: *const *const c_char,
    depth: usize,
) -> Outcome<Value<'_>> {
    unsafe { items(path, depth) }?.iter().try_fold(
        Value::Table(type_of(pack, key)?.properties()),
        |value, &step| {
            let step = unsafe { text(step) }?;
            let member = match value {
                Value::Table(table) => table.get(step),
                Value::Array(array) => step.parse().ok().and_then(|index| array.get(index)),
                _ => None,
            };
            found(member, format_args!("property `{step}`"))
        },
    )
}

/// The property at the end of `depth` keys, such as {"recipe", "flour"}. In an array, the keys are
/// "0", "1" and so on. With no keys it is the type's whole table.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_type_property(
    pack: Option<&GpPack>,
    key: GpKey,
    path: *const *const c_char,
    depth: usize,
    out: Option<&mut MaybeUninit<GpValue>>,
) -> GpStatus {
    answer(out, || Ok(GpValue::new("", unsafe { follow(pack, key, path, depth) }?)))
}

/// The member at `index` of the array or table at that path. Tables are in order of key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_type_property_member(
    pack: Option<&GpPack>,
    key: GpKey,
    path: *const *const c_char,
    depth: usize,
    index: usize,
    out: Option<&mut MaybeUninit<GpValue>>,
) -> GpStatus {
    answer(out, || {
        let member = match unsafe { follow(pack, key, path, depth) }? {
            Value::Table(table) => table.iter().nth(index),
            Value::Array(array) => array.get(index).map(|value| ("", value)),
            _ => None,
        };
        found(member, format_args!("member {index}")).map(|(key, value)| GpValue::new(key, value))
    })
}
