//! Finding a section by its name, and the one that was probably meant when there is none.

use foldhash::HashMap;
use groundplan_pack::layout::hash_name;
use hashbrown::{HashTable, hash_table::Entry};

use super::line::without_decoration;

/// A section of a [`Document`](super::Document). Sections are numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SectionId(pub(super) u32);

impl SectionId {
    /// Its number, for tables that have a row for each section.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The outcome of looking for a section.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SectionLookup {
    /// This section has exactly the name.
    Found(SectionId),
    /// None has the name, and this one misses it only by letter case, blanks or quotes.
    Lookalike(SectionId),
    /// None has the name or one like it.
    Missing,
}

impl SectionLookup {
    /// The section that has exactly the name.
    #[inline]
    pub fn found(self) -> Option<SectionId> {
        if let Self::Found(section) = self { Some(section) } else { None }
    }
}

pub(super) struct SectionNames<'a> {
    names: Vec<&'a [u8]>,
    /// The first section of each group of lookalikes, by its [`loose_hash`].
    first_spellings: HashTable<SectionId>,
    /// The other sections of those groups, by their exact names.
    other_spellings: HashMap<&'a [u8], SectionId>,
    /// Each of the other sections, after the first of its group.
    pub lookalikes: Vec<(SectionId, SectionId)>,
}

/// A hash that all lookalikes share.
pub(super) fn loose_hash(name: &[u8]) -> u64 {
    hash_name(0, without_decoration(name))
}

fn look_alike(a: &[u8], b: &[u8]) -> bool {
    a == b || without_decoration(a).eq_ignore_ascii_case(without_decoration(b))
}

impl<'a> SectionNames<'a> {
    pub fn with_capacity(capacity: usize) -> Self {
        Self {
            names: Vec::with_capacity(capacity),
            first_spellings: HashTable::with_capacity(capacity),
            other_spellings: HashMap::default(),
            lookalikes: Vec::new(),
        }
    }

    #[inline]
    pub fn name(&self, section: SectionId) -> &'a [u8] {
        self.names[section.index()]
    }

    /// A new name gets the next number. `hash` is the name's [`loose_hash`].
    pub fn get_or_insert(&mut self, name: &'a [u8], hash: u64) -> SectionId {
        let new = SectionId(self.names.len() as u32);
        let name_of = |section: &SectionId| self.names[section.index()];
        let is_alike = |section: &SectionId| look_alike(name_of(section), name);
        let rehash = |section: &SectionId| loose_hash(name_of(section));
        let section = match self.first_spellings.entry(hash, is_alike, rehash) {
            Entry::Vacant(slot) => *slot.insert(new).get(),
            Entry::Occupied(first) if name_of(first.get()) == name => *first.get(),
            Entry::Occupied(first) => *self.other_spellings.entry(name).or_insert_with(|| {
                self.lookalikes.push((*first.get(), new));
                new
            }),
        };
        if section == new {
            self.names.push(name);
        }
        section
    }

    #[inline]
    pub fn find(&self, name: &[u8]) -> SectionLookup {
        let is_alike = |&section: &SectionId| look_alike(self.name(section), name);
        match self.first_spellings.find(loose_hash(name), is_alike) {
            None => SectionLookup::Missing,
            Some(&first) if self.name(first) == name => SectionLookup::Found(first),
            Some(&first) => match self.other_spellings.get(name) {
                Some(&section) => SectionLookup::Found(section),
                None => SectionLookup::Lookalike(first),
            },
        }
    }
}
