//! A table of strings.

use std::hash::BuildHasher;

use hashbrown::{HashTable, hash_table::Entry};
use zerocopy::little_endian::U32;

use crate::base::limits::MAX_PACK_BYTES;

pub(super) struct Strings {
    /// The strings, end to end.
    pub bytes: Vec<u8>,
    /// Where each string starts, and where the last ends.
    pub offsets: Vec<U32>,
    /// The numbers of the strings that may be asked for again.
    interned: HashTable<u32>,
    hasher: foldhash::fast::RandomState,
}

impl Strings {
    pub fn with_capacity(n_strings: usize) -> Self {
        let mut offsets = Vec::with_capacity(n_strings + 1);
        offsets.push(U32::ZERO);
        Self {
            bytes: Vec::new(),
            offsets,
            interned: HashTable::with_capacity(n_strings),
            hasher: Default::default(),
        }
    }

    /// Whether the pack is going to be refused. More text would only overflow the offsets.
    fn is_full(&self) -> bool {
        self.bytes.len() as u64 > MAX_PACK_BYTES
    }

    /// Adds a string that is not expected twice, and returns its number.
    #[inline]
    pub fn push(&mut self, string: &str) -> U32 {
        if !self.is_full() {
            self.bytes.extend_from_slice(string.as_bytes());
            self.offsets.push(U32::new(self.bytes.len() as u32));
        }
        U32::new(self.offsets.len() as u32 - 2)
    }

    /// The number of a string, which is added unless it has been interned before.
    #[inline]
    pub fn intern(&mut self, string: &str) -> U32 {
        if self.is_full() {
            return U32::ZERO;
        }
        let Self { bytes, offsets, interned, hasher } = self;
        let get = |&number: &u32| {
            let [start, end] = [number, number + 1].map(|at| offsets[at as usize].get() as usize);
            &bytes[start..end]
        };
        let is_match = |number: &u32| get(number) == string.as_bytes();
        match interned.entry(hasher.hash_one(string.as_bytes()), is_match, |number| {
            hasher.hash_one(get(number))
        }) {
            Entry::Occupied(known) => U32::new(*known.get()),
            Entry::Vacant(slot) => {
                slot.insert(offsets.len() as u32 - 1);
                self.push(string)
            }
        }
    }
}
