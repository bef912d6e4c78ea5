//! Tells quickly whether a line holds a wanted key. Most lines are rejected by their first four bytes.

use memchr::memchr2;

use super::{
    entry::{BlockId, Entry, KeyId, Status},
    line::{self, first_line, is_blank, trim, without_decoration},
};

const BUCKET_BITS: u32 = 11;
/// How many edits away from a key a typing slip may be.
const MAX_EDITS: usize = 2;

/// The keys that a reader wants.
#[derive(Debug)]
pub struct Vocabulary {
    keys: Vec<Key>,
    /// For each [`start_hash`], whether some key has it.
    starts: Box<[bool; 1 << BUCKET_BITS]>,
    /// For each [`word_hash`], the first key to try.
    buckets: Box<[Option<KeyId>; 1 << BUCKET_BITS]>,
    /// The keys whose misspellings are wanted too, each with its [`letter_set`].
    spell_checked: Vec<(KeyId, u32)>,
    /// For each byte, whether one of those keys starts with it in either case.
    spell_checked_initials: [bool; 256],
}

#[derive(Debug)]
struct Key {
    name: Box<[u8]>,
    /// The next key with the same [`word_hash`].
    next: Option<KeyId>,
}

impl Vocabulary {
    /// Numbers `keys` from 0. There must be fewer than 65,535, and none may be empty.
    pub fn new<'k>(keys: impl IntoIterator<Item = &'k str>) -> Self {
        let mut keys: Vec<Key> =
            keys.into_iter().map(|name| Key { name: name.as_bytes().into(), next: None }).collect();
        // The first four bytes of a line with a very short key include some of its value. With
        // such a key, no line can be rejected by them.
        let has_short_key = keys.iter().any(|key| key.name.len() < 3);
        let mut starts = Box::new([has_short_key; 1 << BUCKET_BITS]);
        let mut buckets = Box::new([None; 1 << BUCKET_BITS]);
        for (id, key) in (0..).map(KeyId).zip(&mut keys) {
            starts[start_hash(&key.name)] = true;
            key.next = buckets[word_hash(&key.name)].replace(id);
        }
        Self {
            keys,
            starts,
            buckets,
            spell_checked: Vec::new(),
            spell_checked_initials: [false; 256],
        }
    }

    /// Also matches typing slips for a key that keep its first letter. The key must be a long word.
    pub fn check_spelling_of(&mut self, key: KeyId) {
        let name = &self.keys[usize::from(key.0)].name;
        for initial in [name[0].to_ascii_uppercase(), name[0].to_ascii_lowercase()] {
            self.spell_checked_initials[usize::from(initial)] = true;
        }
        self.spell_checked.push((key, letter_set(name)));
    }

    /// A key as the engine spells it.
    pub fn name(&self, key: KeyId) -> &[u8] {
        &self.keys[usize::from(key.0)].name
    }

    /// Visits an entry for each key that the first line of `text` holds, or nearly holds.
    #[inline]
    pub(super) fn match_line<'a>(
        &self,
        text: &'a [u8],
        line_limit: usize,
        block: BlockId,
        mut visit: impl FnMut(Entry<'a>),
    ) {
        let Some(&first) = text.first() else { return };
        let mut found = |id, pair: (&'a [u8], &'a [u8]), status| {
            let status = if pair.1.is_empty() { Status::EmptyValue } else { status };
            visit(Entry { id, status, ..Entry::stored(pair, block) });
        };
        if self.spell_checked_initials[usize::from(first)]
            && let Some((id, pair)) = self.match_slip(text, line_limit)
        {
            found(id, pair, Status::Misspelt);
        }
        // As signed bytes, blanks, quotes and everything beyond ASCII are all at or below `'`.
        let is_decorated = first.cast_signed() <= b'\''.cast_signed();
        let bare = if is_decorated { without_decoration(first_line(text)) } else { text };
        if !self.starts[start_hash(bare)] {
            return;
        }
        let mut candidate = self.buckets[word_hash(bare)];
        while let Some(id) = candidate {
            let Key { name, next } = &self.keys[usize::from(id.0)];
            candidate = *next;
            let Some((head, [after, rest @ ..])) = bare.split_at_checked(name.len()) else {
                continue;
            };
            if *after == b'=' && !is_decorated && head == &**name {
                let end = memchr2(b';', b'\n', rest).unwrap_or(rest.len());
                let value = trim(&rest[..end.min(line_limit.saturating_sub(name.len() + 1))]);
                found(id, (head, value), Status::Stored);
            } else if !after.is_ascii_alphanumeric()
                && head.eq_ignore_ascii_case(name)
                && let Some((pair, status)) =
                    match_unusual_line(name, first_line(text), first_line(bare), line_limit)
            {
                found(id, pair, status);
            }
        }
    }

    /// The key for which the first line of `text` has a typing slip, and that line's key and value.
    #[inline]
    fn match_slip<'a>(&self, text: &'a [u8], line_limit: usize) -> Option<(KeyId, Pair<'a>)> {
        let word = &text[..line::word_len(text)];
        let &(id, _) = self.spell_checked.iter().find(|&&(id, letters)| {
            let name = self.name(id);
            // The first three tests are cheap, and leave few words for the edit distance.
            word.len().abs_diff(name.len()) <= MAX_EDITS
                && word[0].eq_ignore_ascii_case(&name[0])
                && (letter_set(word) ^ letters).count_ones() as usize <= 2 * MAX_EDITS
                && is_slip(word, name)
        })?;
        Some((id, line::entry(text, line_limit).filter(|&(key, _)| key == word)?))
    }
}

/// A key and its value.
type Pair<'a> = (&'a [u8], &'a [u8]);

/// A bit for each letter that `word` has, in either case.
#[inline]
fn letter_set(word: &[u8]) -> u32 {
    word.iter().fold(0, |set, byte| set | 1 << (byte % 32))
}

fn is_slip(word: &[u8], name: &[u8]) -> bool {
    let lower = |text| String::from_utf8_lossy(text).to_ascii_lowercase();
    !word.eq_ignore_ascii_case(name)
        && word.iter().all(u8::is_ascii_alphabetic)
        && strsim::osa_distance(&lower(word), &lower(name)) <= MAX_EDITS
}

/// Hashes the first four bytes without their case, and with all but letters taken as alike.
#[inline]
fn start_hash(text: &[u8]) -> usize {
    let padded = || std::array::from_fn(|at| text.get(at).copied().unwrap_or(0));
    let word = u32::from_le_bytes(text.first_chunk().copied().unwrap_or_else(padded));
    // A letter has bit 6 set and bit 7 clear, and its low five bits are the same in both cases.
    let letters = (word & !(word >> 1) & 0x4040_4040) >> 6;
    bucket(word & (letters * 0x1F))
}

/// Hashes the leading letters, digits and dots by their number and by those at their ends.
#[inline]
fn word_hash(text: &[u8]) -> usize {
    let mut len = line::word_len(text);
    // The extensions have hundreds of keys whose first words are the same.
    while text.get(len) == Some(&b'.') {
        len += 1 + line::word_len(&text[len + 1..]);
    }
    let word = &text[..len];
    let [first, last] = [word.first(), word.last()].map(|byte| byte.map_or(0, |byte| byte | 0x20));
    bucket(u32::from_le_bytes([first, last, word.len() as u8, 0]))
}

#[inline]
fn bucket(value: u32) -> usize {
    (value.wrapping_mul(0x9E37_79B1) >> (32 - BUCKET_BITS)) as usize
}

/// Reads a `line` that starts with `wanted` in some case once its decoration is removed, as in `bare`.
#[cold]
fn match_unusual_line<'a>(
    wanted: &[u8],
    line: &'a [u8],
    bare: &'a [u8],
    line_limit: usize,
) -> Option<(Pair<'a>, Status)> {
    if let Some((key, value)) = line::split(line, line_limit) {
        let status = if key == wanted { Status::Stored } else { Status::NearMiss };
        let is_match = key == wanted || without_decoration(key).len() == wanted.len();
        return is_match.then_some(((key, value), status));
    }
    // The line has no `=`, but it may be `Key: value` or `Key value`.
    let (key, rest) = bare.split_at_checked(wanted.len())?;
    let rest = rest.split(|&byte| byte == b';').next()?;
    let separators = [":", "\u{FF1D}", "\u{FF1A}"].map(str::as_bytes);
    let value = separators.iter().find_map(|separator| trim(rest).strip_prefix(*separator));
    let value = trim(value.or(is_blank(*rest.first()?).then_some(rest))?);
    let is_one_word = !value.is_empty() && !value.iter().copied().any(is_blank);
    is_one_word.then_some(((key, value), Status::NearMiss))
}
