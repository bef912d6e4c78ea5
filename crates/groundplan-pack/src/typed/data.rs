//! A pack that is known to fit a schema, and its types and records.

use core::fmt;

use zerocopy::little_endian::{U32, U64};

use crate::{
    Mismatch, Pack, SchemaEntry, Table, Type, TypeKey,
    layout::{NONE, TypeRow},
};

/// A pack that fits the schema of the generated code.
pub struct Data<'a, const N: usize> {
    pack: &'a Pack<'a>,
    entries: [Located<'a>; N],
}

/// Where the values of one entry of the schema are.
#[derive(Clone, Copy, Default)]
struct Located<'a> {
    /// For a class, its types.
    types: &'a [TypeRow],
    /// For a field of a class, one slot for each type.
    slots: &'a [U64],
    /// For a field of a record, the number of its name.
    name: U32,
}

/// The generated type of a class.
pub trait Class<'a, const N: usize>: Sized {
    /// The entry that stands for the class.
    const ENTRY: usize;

    /// Wraps one of its types.
    fn wrap(object: Object<'a, N>) -> Self;
}

impl<'a, const N: usize> Data<'a, N> {
    /// Checks that the pack fits `schema`, and finds each field. It allocates nothing.
    pub fn new<'s>(pack: &'a Pack<'a>, schema: &'s str) -> Result<Self, Mismatch<'s>> {
        pack.check_schema(schema)?;
        let mut entries = [Located::default(); N];
        for (located, entry) in entries.iter_mut().zip(SchemaEntry::parse_all(schema)) {
            let Some(row) = pack.schema_row(entry.owner, entry.name) else { continue };
            *located =
                Located { slots: row.slots.of(pack.columns.slots), name: row.name, types: &[] };
            if entry.name.is_empty() {
                let number = pack.class_names().position(|name| name == entry.owner);
                let number =
                    number.filter(|_| pack.types().len() > 0).ok_or(Mismatch::Missing(entry))?;
                located.types = pack.columns.classes[number].of(pack.columns.types);
            }
        }
        Ok(Self { pack, entries })
    }

    /// The pack.
    pub fn pack(&self) -> &'a Pack<'a> {
        self.pack
    }

    /// The type with this key, if it exists and is of the class `C`.
    #[inline]
    pub fn get<C: Class<'a, N>>(&'a self, key: TypeKey) -> Option<C> {
        self.cast(self.pack.by_key(key)?)
    }

    /// A type of this pack as one of the class `C`, if it is one.
    #[inline]
    pub fn cast<C: Class<'a, N>>(&'a self, ty: Type<'a>) -> Option<C> {
        let types = self.entries[C::ENTRY].types;
        let index =
            (&raw const *ty.row).addr().wrapping_sub(types.as_ptr().addr()) / size_of::<TypeRow>();
        (index < types.len()).then(|| self.at(index))
    }

    /// Every type of the class `C`, by index.
    #[inline]
    pub fn all<C: Class<'a, N>>(&'a self) -> impl ExactSizeIterator<Item = C> + Clone {
        (0..self.entries[C::ENTRY].types.len()).map(|index| self.at(index))
    }

    /// The number of the string that names a record's field.
    #[inline]
    pub(super) fn name_of(&self, entry: usize) -> U32 {
        self.entries[entry].name
    }

    #[inline]
    pub(super) fn at<C: Class<'a, N>>(&'a self, index: usize) -> C {
        C::wrap(Object { data: self, class: C::ENTRY as u32, index: index as u32 })
    }
}

impl<const N: usize> fmt::Debug for Data<'_, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pack.fmt(f)
    }
}

/// One type of a class. The generated type of every class dereferences to this.
#[derive(Clone, Copy)]
pub struct Object<'a, const N: usize> {
    pub(super) data: &'a Data<'a, N>,
    /// The entry of its class.
    class: u32,
    index: u32,
}

impl<'a, const N: usize> Object<'a, N> {
    /// The type, with its footprint, its art and its properties by name.
    #[inline]
    pub fn ty(self) -> Type<'a> {
        let Data { pack, entries } = self.data;
        // Only a forged pack has an index that is out of range, and even that must cause no panic.
        let row = entries[self.class as usize].types.get(self.index as usize);
        Type { pack, row: row.unwrap_or_else(|| &pack.columns.types[0]) }
    }

    /// Its ID, as first spelt.
    pub fn id(self) -> &'a str {
        self.ty().id()
    }

    /// Its key, which stays the same from bake to bake.
    #[inline]
    pub fn key(self) -> TypeKey {
        self.ty().key()
    }

    /// The bits of a field that is a number or a boolean and cannot be absent.
    #[doc(hidden)]
    #[inline]
    pub fn slot(self, entry: usize) -> u64 {
        self.data.entries[entry].slots.get(self.index as usize).map_or(0, |slot| slot.get())
    }

    /// A field that is a reference and cannot be absent.
    #[doc(hidden)]
    #[inline]
    pub fn reference<C: Class<'a, N>>(self, entry: usize) -> C {
        self.data.at(self.slot(entry) as usize)
    }

    /// A field that is an optional reference.
    #[doc(hidden)]
    #[inline]
    pub fn optional_reference<C: Class<'a, N>>(self, entry: usize) -> Option<C> {
        (self.slot(entry) != u64::from(NONE)).then(|| self.reference(entry))
    }
}

/// Types are equal if they have the same key.
impl<const N: usize> PartialEq for Object<'_, N> {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl<const N: usize> Eq for Object<'_, N> {}

impl<const N: usize> fmt::Debug for Object<'_, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.ty().fmt(f)
    }
}

/// One record. The generated type of every record wraps this.
#[derive(Clone, Copy)]
pub struct Record<'a, const N: usize> {
    pub(super) data: &'a Data<'a, N>,
    pub(super) table: Table<'a>,
}

impl<const N: usize> fmt::Debug for Record<'_, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.table.fmt(f)
    }
}
