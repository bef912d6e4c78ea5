//! `key=value` lines, and which of several with one key an engine keeps.

use foldhash::{HashMap, HashSet};

/// The position of a key in its [`Vocabulary`](super::Vocabulary).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct KeyId(pub u16);

/// One header and the lines under it. A repeated section has several blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct BlockId(pub u32);

/// One `key=value` line.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    /// The key as written.
    pub key: &'a [u8],
    /// The value, trimmed and without its comment.
    pub value: &'a [u8],
    /// Whether the engine can find the line.
    pub status: Status,
    /// Whether `$Inherits` reaches the line only through a parent that is not the first in its list.
    pub is_from_later_parent: bool,
    pub(super) id: KeyId,
    pub(super) block: BlockId,
}

/// Whether the engine can find a line, or why not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The engine stores it.
    Stored,
    /// The value is empty, so the engine drops the line.
    EmptyValue,
    /// The key differs from the wanted one in letter case or decoration, or no `=` follows it.
    NearMiss,
    /// The key is a typing slip for the wanted one.
    Misspelt,
    /// The line stands in a copy of a repeated section, and the engine finds another copy.
    InHiddenCopy,
}

impl<'a> Entry<'a> {
    /// A stored line whose key need not be in any vocabulary.
    #[inline]
    pub(super) fn stored((key, value): (&'a [u8], &'a [u8]), block: BlockId) -> Self {
        let (status, id) = (Status::Stored, KeyId(u16::MAX));
        Self { key, value, status, is_from_later_parent: false, id, block }
    }

    /// Whether both stand under the same header.
    pub fn shares_header_with(&self, other: &Self) -> bool {
        self.block == other.block
    }

    /// Whether both are the very same line.
    pub fn is_same_line(&self, other: &Self) -> bool {
        std::ptr::eq(self.key, other.key)
    }
}

/// Every line of a section.
#[derive(Debug, Default)]
pub struct Entries<'a> {
    /// The lines that count, in the order in which the engine walks a list.
    pub kept: Vec<Entry<'a>>,
    /// Each line that does not count, with the line of the same key that does.
    pub replaced: Vec<(Entry<'a>, Entry<'a>)>,
    /// How much text was read to find them.
    pub n_bytes: usize,
}

impl<'a> Entries<'a> {
    /// Applies the rule that the last line with a key wins, and stands where it is written.
    ///
    /// With `appends`, each line whose key is `+` counts.
    pub(super) fn where_last_wins(mut lines: Vec<Entry<'a>>, appends: bool) -> Self {
        let mut replaced = Vec::new();
        if repeats_a_key(&lines) {
            let winners: HashMap<_, _> = lines.iter().map(|line| (line.key, *line)).collect();
            lines.retain(|line| {
                let winner = winners[line.key];
                let is_kept = winner.is_same_line(line) || appends && line.key == b"+";
                if !is_kept {
                    replaced.push((*line, winner));
                }
                is_kept
            });
        }
        Self { kept: lines, replaced, n_bytes: 0 }
    }

    /// The line that counts for `key`.
    pub fn get(&self, key: &str) -> Option<&Entry<'a>> {
        self.kept.iter().find(|entry| entry.key == key.as_bytes())
    }
}

pub(super) fn repeats_a_key(lines: &[Entry<'_>]) -> bool {
    // Most lists are numbered in rising order, which needs no table to check.
    let rises = |a: &Entry<'_>, b: &Entry<'_>| (a.key.len(), a.key) < (b.key.len(), b.key);
    !lines.is_sorted_by(rises)
        && lines.iter().map(|line| line.key).collect::<HashSet<_>>().len() < lines.len()
}
