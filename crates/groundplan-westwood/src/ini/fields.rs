//! The wanted keys of one section.

use super::entry::{Entry, KeyId, Status};

/// How many lines of one status are kept for a key: the one that wins, and a few that lose to it.
const MAX_LINES_PER_KEY: usize = 4;

/// Few sections have more wanted lines than this.
const USUAL_LINES: usize = 24;

/// The lines of a section that hold a key of the [`Vocabulary`](super::Vocabulary).
#[derive(Clone, Debug, Default)]
pub struct Fields<'a> {
    /// In order of precedence.
    entries: Vec<Entry<'a>>,
    /// Bit `id % 256` is set for each entry, so most absent keys need no search.
    present: [u64; 4],
    /// Whether the section has any key at all, wanted or not.
    pub(super) exists: bool,
    /// Whether two stored lines give one key different values.
    pub(super) has_conflict: bool,
}

impl<'a> Fields<'a> {
    /// Whether the engine sees the section at all, which takes at least one key with a value.
    pub fn exists(&self) -> bool {
        self.exists
    }

    /// Whether no line holds a wanted key.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The length of all the keys and values.
    #[inline]
    pub fn n_bytes(&self) -> usize {
        self.entries.iter().map(|entry| entry.key.len() + entry.value.len()).sum()
    }

    /// The line that the engine reads for `key`.
    #[inline]
    pub fn get(&self, key: KeyId) -> Option<&Entry<'a>> {
        self.lines(key).find(|entry| entry.status == Status::Stored)
    }

    /// The lines for `key` in order of precedence, near misses included.
    #[inline]
    pub fn lines(&self, key: KeyId) -> impl Iterator<Item = &Entry<'a>> + Clone {
        let candidates = if self.may_hold(key) { &self.entries[..] } else { &[] };
        candidates.iter().filter(move |entry| entry.id == key)
    }

    /// Whether there may be a line for `key`. If not, there is none.
    #[inline]
    pub fn may_hold(&self, key: KeyId) -> bool {
        let (word, bit) = presence_bit(key);
        self.present[word] & bit != 0
    }

    pub(super) fn entries(&self) -> &[Entry<'a>] {
        &self.entries
    }

    /// Adds a line that loses to all those already here.
    #[inline]
    pub(super) fn push(&mut self, entry: Entry<'a>) {
        let is_stored = entry.status == Status::Stored;
        let (mut n_alike, mut is_known, mut differs) = (0, false, false);
        for other in self.lines(entry.id).filter(|other| other.status == entry.status) {
            n_alike += 1;
            is_known |= other.is_same_line(&entry);
            differs |= other.value != entry.value;
        }
        self.has_conflict |= differs && is_stored;
        if n_alike < MAX_LINES_PER_KEY && !is_known {
            let (word, bit) = presence_bit(entry.id);
            self.present[word] |= bit;
            self.exists |= is_stored;
            if self.entries.is_empty() {
                self.entries.reserve(USUAL_LINES);
            }
            self.entries.push(entry);
        }
    }

    /// Adds the lines of `other`, which lose to all those already here.
    pub(super) fn extend(&mut self, other: &Self) {
        self.extend_with(other, |entry| entry);
    }

    /// As [`Self::extend`], with a change to each line.
    pub(super) fn extend_with(&mut self, other: &Self, change: impl Fn(Entry<'a>) -> Entry<'a>) {
        self.exists |= other.exists;
        for &entry in &other.entries {
            self.push(change(entry));
        }
    }

    /// Removes each stored line that comes after an empty value of its key for which `blocks` is true.
    pub(super) fn drop_blocked(&mut self, blocks: impl Fn(&Entry<'a>) -> bool) {
        let mut blocked = Vec::new();
        self.entries.retain(|entry| {
            if entry.status == Status::EmptyValue && blocks(entry) {
                blocked.push(entry.id);
            }
            entry.status != Status::Stored || !blocked.contains(&entry.id)
        });
    }

    /// Whether both give the wanted keys the same values.
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        let value = |fields: &Self, key| fields.get(key).map(|entry| entry.value);
        let mut keys = self.entries.iter().chain(&other.entries).map(|entry| entry.id);
        !(self.has_conflict || other.has_conflict)
            && keys.all(|key| value(self, key) == value(other, key))
    }
}

#[inline]
fn presence_bit(KeyId(id): KeyId) -> (usize, u64) {
    (usize::from(id / 64 % 4), 1 << (id % 64))
}
