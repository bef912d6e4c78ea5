//! The game's own values, such as cost or health.

use core::{fmt, ops::Range, slice};

use zerocopy::little_endian::U32;

use crate::{
    File, Pack, Type, TypeKey,
    layout::{PropertyRow, kind},
};

/// One property.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Value<'a> {
    /// True or false.
    Boolean(bool),
    /// A whole number.
    Integer(i64),
    /// A number with a fraction.
    Float(f64),
    /// Text.
    String(&'a str),
    /// A list of values.
    Array(Array<'a>),
    /// Named values.
    Table(Table<'a>),
    /// Another type, named by a field of a schema.
    Reference(Type<'a>),
    /// A file or a set of files, named by a field of a schema.
    File(File<'a>),
    /// A kind of value that a later groundplan added, as its stored kind and payload.
    Unknown(u8, u64),
}

impl<'a> Value<'a> {
    #[inline]
    pub(crate) fn new(pack: &'a Pack<'a>, row: &PropertyRow) -> Self {
        let payload = row.payload.get();
        let children = || row.children().of(pack.columns.properties);
        match row.kind {
            kind::BOOLEAN => Self::Boolean(payload != 0),
            kind::INTEGER => Self::Integer(payload.cast_signed()),
            kind::FLOAT => Self::Float(f64::from_bits(payload)),
            kind::STRING => Self::String(pack.property_strings.get(U32::new(payload as u32))),
            kind::ARRAY => Self::Array(Array { pack, rows: children() }),
            kind::TABLE => Self::Table(Table { pack, rows: children() }),
            kind::REFERENCE => {
                Self::Reference(Type { pack, row: &pack.columns.types[payload as usize] })
            }
            kind::FILE => Self::File(File::new(pack, row.file())),
            other => Self::Unknown(other, payload),
        }
    }

    /// The rows of an array's or a table's members, for [`Pack::property_at`].
    #[doc(hidden)]
    pub fn member_rows(self) -> Range<u32> {
        let (Self::Array(Array { pack, rows }) | Self::Table(Table { pack, rows })) = self else {
            return 0..0;
        };
        let start = rows.first().map_or(0, |row| pack.property_number(row)) as u32;
        start..start + rows.len() as u32
    }

    /// The boolean, if this is one.
    pub fn as_bool(self) -> Option<bool> {
        if let Self::Boolean(value) = self { Some(value) } else { None }
    }

    /// The whole number, if this is one.
    pub fn as_i64(self) -> Option<i64> {
        if let Self::Integer(value) = self { Some(value) } else { None }
    }

    /// The number, whole or not, if this is one.
    pub fn as_f64(self) -> Option<f64> {
        if let Self::Float(value) = self { Some(value) } else { Some(self.as_i64()? as f64) }
    }

    /// The text, the ID of a reference's target, or a file's name as it is written.
    pub fn as_str(self) -> Option<&'a str> {
        match self {
            Self::String(text) => Some(text),
            Self::Reference(target) => Some(target.id()),
            Self::File(file) => Some(file.pattern),
            _ => None,
        }
    }

    /// The target, if this is a reference.
    pub fn as_type(self) -> Option<Type<'a>> {
        if let Self::Reference(target) = self { Some(target) } else { None }
    }

    /// The file, if this is one.
    pub fn as_file(self) -> Option<File<'a>> {
        if let Self::File(file) = self { Some(file) } else { None }
    }

    /// The array, if this is one.
    pub fn as_array(self) -> Option<Array<'a>> {
        if let Self::Array(value) = self { Some(value) } else { None }
    }

    /// The table, if this is one.
    pub fn as_table(self) -> Option<Table<'a>> {
        if let Self::Table(value) = self { Some(value) } else { None }
    }
}

/// Floats compare by their bits, so a value always equals itself.
impl PartialEq for Value<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Boolean(a), Self::Boolean(b)) => a == b,
            (Self::Integer(a), Self::Integer(b)) => a == b,
            (Self::Float(a), Self::Float(b)) => a.to_bits() == b.to_bits(),
            (Self::String(a), Self::String(b)) => a == b,
            (Self::Array(a), Self::Array(b)) => a.iter().eq(b.iter()),
            (Self::Table(a), Self::Table(b)) => a.iter().eq(b.iter()),
            (Self::Reference(a), Self::Reference(b)) => (a.key(), a.id()) == (b.key(), b.id()),
            (Self::File(a), Self::File(b)) => a == b,
            (Self::Unknown(kind_a, a), Self::Unknown(kind_b, b)) => (kind_a, a) == (kind_b, b),
            _ => false,
        }
    }
}

/// A list of properties.
#[derive(Clone, Copy)]
pub struct Array<'a> {
    pub(crate) pack: &'a Pack<'a>,
    pub(crate) rows: &'a [PropertyRow],
}

impl<'a> Array<'a> {
    /// The value at `index`.
    pub fn get(self, index: usize) -> Option<Value<'a>> {
        Some(Value::new(self.pack, self.rows.get(index)?))
    }

    /// The number of values.
    pub fn len(self) -> usize {
        self.rows.len()
    }

    /// Whether there are no values.
    pub fn is_empty(self) -> bool {
        self.rows.is_empty()
    }

    /// Every value, in order.
    pub fn iter(self) -> ArrayIter<'a> {
        ArrayIter { pack: self.pack, rows: self.rows.iter() }
    }
}

impl fmt::Debug for Array<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// Named properties.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub(crate) pack: &'a Pack<'a>,
    pub(crate) rows: &'a [PropertyRow],
}

impl<'a> Table<'a> {
    /// The value with exactly this key.
    pub fn get(self, key: &str) -> Option<Value<'a>> {
        Some(Value::new(self.pack, &self.rows[self.position(key)?]))
    }

    /// The position of exactly this key.
    pub fn position(self, key: &str) -> Option<usize> {
        let strings = &self.pack.property_strings;
        self.rows.binary_search_by(|row| strings.bytes(row.key).cmp(key.as_bytes())).ok()
    }

    /// In a map whose keys are types, the value for the type with this key.
    #[inline]
    pub fn get_by_type(self, key: TypeKey) -> Option<Value<'a>> {
        Some(Value::new(self.pack, &self.rows[self.position_of_type(key)?]))
    }

    /// In a map whose keys are types, the position of the type with this key.
    #[inline]
    pub fn position_of_type(self, key: TypeKey) -> Option<usize> {
        (0..self.len())
            .position(|position| self.key_type(position).is_some_and(|ty| ty.key() == key))
    }

    /// In a map whose keys are types, the type that is the key at `position`.
    #[inline]
    pub fn key_type(self, position: usize) -> Option<Type<'a>> {
        let row = self.pack.property_number(self.rows.get(position)?);
        self.pack.by_number(self.pack.columns.property_key_types.get(row)?.get())
    }

    /// The number of keys.
    pub fn len(self) -> usize {
        self.rows.len()
    }

    /// Whether there are no keys.
    pub fn is_empty(self) -> bool {
        self.rows.is_empty()
    }

    /// Every key and value, in order of key.
    pub fn iter(self) -> TableIter<'a> {
        TableIter { pack: self.pack, rows: self.rows.iter() }
    }
}

impl fmt::Debug for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

/// Declares the iterator over a container's rows, given what it makes of each row.
macro_rules! container_iter {
    ($(#[$doc:meta])* $iter:ident over $container:ident -> $item:ty, |$pack:ident, $row:ident| $make:expr) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub struct $iter<'a> {
            pack: &'a Pack<'a>,
            rows: slice::Iter<'a, PropertyRow>,
        }

        impl<'a> Iterator for $iter<'a> {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<Self::Item> {
                self.nth(0)
            }

            #[inline]
            fn nth(&mut self, n: usize) -> Option<Self::Item> {
                let ($pack, $row) = (self.pack, self.rows.nth(n)?);
                Some($make)
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                self.rows.size_hint()
            }
        }

        impl ExactSizeIterator for $iter<'_> {}

        impl<'a> IntoIterator for $container<'a> {
            type Item = $item;
            type IntoIter = $iter<'a>;

            fn into_iter(self) -> Self::IntoIter {
                self.iter()
            }
        }
    };
}

container_iter! {
    /// An iterator over the values of an [`Array`].
    ArrayIter over Array -> Value<'a>, |pack, row| Value::new(pack, row)
}

container_iter! {
    /// An iterator over the keys and values of a [`Table`].
    TableIter over Table -> (&'a str, Value<'a>),
    |pack, row| (pack.property_strings.get(row.key), Value::new(pack, row))
}
