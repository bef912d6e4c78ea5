//! Lists and maps of typed values.

use core::{fmt, marker::PhantomData};

use super::{
    data::{Class, Data, Record},
    read::Read,
};
use crate::{Array, Table, TypeKey, Value};

/// A field of the type `list<T>`. As an iterator, it gives the items in order.
#[derive(Clone)]
pub struct List<'a, const N: usize, T> {
    data: &'a Data<'a, N>,
    items: Array<'a>,
    item_type: PhantomData<T>,
}

impl<'a, const N: usize, T: Read<'a, N>> List<'a, N, T> {
    /// The item at `index`.
    #[inline]
    pub fn get(&self, index: usize) -> Option<T> {
        Read::read(self.data, self.items.get(index))
    }

    /// Whether there are no items.
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }
}

impl<'a, const N: usize, T> Read<'a, N> for List<'a, N, T> {
    #[inline]
    fn read(data: &'a Data<'a, N>, value: Option<Value<'a>>) -> Self {
        let items =
            value.and_then(Value::as_array).unwrap_or(Array { pack: data.pack(), rows: &[] });
        Self { data, items, item_type: PhantomData }
    }
}

impl<'a, const N: usize, T: Read<'a, N>> Iterator for List<'a, N, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        let first = self.get(0)?;
        self.items.rows = &self.items.rows[1..];
        Some(first)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.items.len(), Some(self.items.len()))
    }
}

impl<'a, const N: usize, T: Read<'a, N>> ExactSizeIterator for List<'a, N, T> {}

impl<const N: usize, T> fmt::Debug for List<'_, N, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.items.fmt(f)
    }
}

/// A type that the keys of a map can have.
pub trait Key<'a, const N: usize> {
    /// What one looks a value up by.
    type Query<'q>;

    /// The value for a key.
    fn find(table: Table<'a>, query: Self::Query<'_>) -> Option<Value<'a>>;

    /// The first key of a table, whose text is `text`.
    fn first(data: &'a Data<'a, N>, table: Table<'a>, text: &'a str) -> Self;
}

impl<'a, const N: usize> Key<'a, N> for &'a str {
    type Query<'q> = &'q str;

    fn find(table: Table<'a>, query: &str) -> Option<Value<'a>> {
        table.get(query)
    }

    fn first(_: &'a Data<'a, N>, _: Table<'a>, text: &'a str) -> Self {
        text
    }
}

impl<'a, const N: usize> Key<'a, N> for i64 {
    type Query<'q> = Self;

    fn find(table: Table<'a>, query: Self) -> Option<Value<'a>> {
        table.iter().find_map(|(text, value)| (text.parse() == Ok(query)).then_some(value))
    }

    fn first(_: &'a Data<'a, N>, _: Table<'a>, text: &'a str) -> Self {
        text.parse().unwrap_or_default()
    }
}

impl<'a, const N: usize, C: Class<'a, N>> Key<'a, N> for C {
    type Query<'q> = TypeKey;

    #[inline]
    fn find(table: Table<'a>, query: TypeKey) -> Option<Value<'a>> {
        table.get_by_type(query)
    }

    #[inline]
    fn first(data: &'a Data<'a, N>, table: Table<'a>, _: &'a str) -> Self {
        Self::read(data, table.key_type(0).map(Value::Reference))
    }
}

/// A field of the type `map<K, V>`. As an iterator, it gives the pairs in order of the keys' text.
#[derive(Clone)]
pub struct Map<'a, const N: usize, K, V> {
    data: &'a Data<'a, N>,
    table: Table<'a>,
    pair_type: PhantomData<(K, V)>,
}

impl<'a, const N: usize, K: Key<'a, N>, V: Read<'a, N>> Map<'a, N, K, V> {
    /// The value for a key. If the keys are types, it takes a [`TypeKey`].
    #[inline]
    pub fn get(&self, key: K::Query<'_>) -> Option<V> {
        Read::read(self.data, K::find(self.table, key))
    }

    /// Whether there are no keys.
    pub fn is_empty(&self) -> bool {
        self.table.is_empty()
    }
}

impl<'a, const N: usize, K, V> Read<'a, N> for Map<'a, N, K, V> {
    #[inline]
    fn read(data: &'a Data<'a, N>, value: Option<Value<'a>>) -> Self {
        Self { data, table: Record::read(data, value).table, pair_type: PhantomData }
    }
}

impl<'a, const N: usize, K: Key<'a, N>, V: Read<'a, N>> Iterator for Map<'a, N, K, V> {
    type Item = (K, V);

    #[inline]
    fn next(&mut self) -> Option<(K, V)> {
        let (text, value) = self.table.iter().next()?;
        let key = K::first(self.data, self.table, text);
        self.table.rows = &self.table.rows[1..];
        Some((key, V::read(self.data, Some(value))))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.table.len(), Some(self.table.len()))
    }
}

impl<'a, const N: usize, K: Key<'a, N>, V: Read<'a, N>> ExactSizeIterator for Map<'a, N, K, V> {}

impl<const N: usize, K, V> fmt::Debug for Map<'_, N, K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.table.fmt(f)
    }
}
