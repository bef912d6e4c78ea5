//! From a stored value to the type that the schema gives it.

use super::data::{Class, Data, Object, Record};
use crate::{File, Table, Value};

/// A type that a field can have.
pub trait Read<'a, const N: usize> {
    /// Converts a value. The bake has checked it, so one of another kind can only come from a forged
    /// pack. That gives some harmless value, and never a panic.
    fn read(data: &'a Data<'a, N>, value: Option<Value<'a>>) -> Self;
}

impl<'a, const N: usize> Object<'a, N> {
    /// A field whose slot has the number of its row.
    #[doc(hidden)]
    #[inline]
    pub fn field<T: Read<'a, N>>(self, entry: usize) -> T {
        let pack = self.data.pack();
        T::read(
            self.data,
            pack.columns.properties.get(self.slot(entry) as usize).map(|row| Value::new(pack, row)),
        )
    }
}

impl<'a, const N: usize> Record<'a, N> {
    /// A field.
    #[doc(hidden)]
    #[inline]
    pub fn field<T: Read<'a, N>>(self, entry: usize) -> T {
        let row = self.table.rows.iter().find(|row| row.key == self.data.name_of(entry));
        T::read(self.data, row.map(|row| Value::new(self.data.pack(), row)))
    }
}

macro_rules! plain_values {
    ($($type:ty: $convert:ident),*) => {$(
        impl<'a, const N: usize> Read<'a, N> for $type {
            #[inline]
            fn read(_: &'a Data<'a, N>, value: Option<Value<'a>>) -> Self {
                value.and_then(Value::$convert).unwrap_or_default()
            }
        }
    )*};
}

plain_values!(bool: as_bool, i64: as_i64, f64: as_f64, &'a str: as_str, File<'a>: as_file);

impl<'a, const N: usize, T: Read<'a, N>> Read<'a, N> for Option<T> {
    #[inline]
    fn read(data: &'a Data<'a, N>, value: Option<Value<'a>>) -> Self {
        value.map(|value| T::read(data, Some(value)))
    }
}

impl<'a, const N: usize> Read<'a, N> for Record<'a, N> {
    #[inline]
    fn read(data: &'a Data<'a, N>, value: Option<Value<'a>>) -> Self {
        Self {
            data,
            table: value
                .and_then(Value::as_table)
                .unwrap_or(Table { pack: data.pack(), rows: &[] }),
        }
    }
}

impl<'a, const N: usize, C: Class<'a, N>> Read<'a, N> for C {
    #[inline]
    fn read(data: &'a Data<'a, N>, value: Option<Value<'a>>) -> Self {
        value.and_then(|value| data.cast(value.as_type()?)).unwrap_or_else(|| data.at(0))
    }
}
