//! Telling, from a line's first four bytes, that it holds no key of interest.

use memchr::memchr2;

use super::line::{self, first_line, is_blank, trim, without_decoration};

/// The position of a key in its [`Vocabulary`].
pub type KeyId = u16;

const END: KeyId = KeyId::MAX;
const BUCKET_BITS: u32 = 11;

/// The keys that a reader wants.
#[derive(Debug)]
pub struct Vocabulary {
    keys: Vec<Key>,
    /// For each hash of four bytes, whether a key starts so.
    starts: Box<[bool; 1 << BUCKET_BITS]>,
    /// For each hash of a whole word, the first key to try.
    buckets: Box<[KeyId; 1 << BUCKET_BITS]>,
}

#[derive(Debug)]
struct Key {
    name: Box<[u8]>,
    /// The next key to try.
    next: KeyId,
}

/// A line that holds a wanted key, or nearly does.
pub(super) struct Match<'a> {
    pub id: KeyId,
    pub key: &'a [u8],
    pub value: &'a [u8],
    /// Whether the engine would find it.
    pub exact: bool,
}

impl Vocabulary {
    /// Numbers `keys` from 0. There must be fewer than 65,535, and none may be empty.
    pub fn new<'k>(keys: impl IntoIterator<Item = &'k str>) -> Self {
        let mut keys: Vec<Key> =
            keys.into_iter().map(|name| Key { name: name.as_bytes().into(), next: END }).collect();
        // The hash of a key this short would take in its value, so then every line is tried.
        let mut starts = Box::new([keys.iter().any(|key| key.name.len() < 3); 1 << BUCKET_BITS]);
        let mut buckets = Box::new([END; 1 << BUCKET_BITS]);
        for (id, key) in (0..).zip(&mut keys) {
            starts[start_hash(&key.name)] = true;
            key.next = std::mem::replace(&mut buckets[word_hash(&key.name)], id);
        }
        Self { keys, starts, buckets }
    }

    /// The key that `entry` holds or nearly holds, as the engine spells it.
    pub fn key(&self, entry: &super::Entry<'_>) -> &[u8] {
        &self.keys[usize::from(entry.id)].name
    }

    /// Passes each key that the first line of `text` holds, or nearly holds, to `visit`.
    #[inline]
    pub(super) fn match_line<'a>(
        &self,
        text: &'a [u8],
        limit: usize,
        mut visit: impl FnMut(Match<'a>),
    ) {
        // Blanks, quotes and everything beyond ASCII.
        let is_decorated =
            text.first().is_some_and(|first| first.cast_signed() <= b'\''.cast_signed());
        let bare = if is_decorated { without_decoration(first_line(text)) } else { text };
        if !self.starts[start_hash(bare)] {
            return;
        }
        let mut id = self.buckets[word_hash(bare)];
        while let Some(Key { name, next }) = self.keys.get(usize::from(id)) {
            if let Some((head, [after, rest @ ..])) = bare.split_at_checked(name.len())
                && !after.is_ascii_alphanumeric()
            {
                if *after == b'=' && !is_decorated && head == &**name {
                    let end = memchr2(b';', b'\n', rest).unwrap_or(rest.len());
                    let value = trim(&rest[..end.min(limit.saturating_sub(name.len() + 1))]);
                    visit(Match { id, key: head, value, exact: true });
                } else if head.eq_ignore_ascii_case(name) {
                    unusual_match(id, name, first_line(text), first_line(bare), limit)
                        .into_iter()
                        .for_each(&mut visit);
                }
            }
            id = *next;
        }
    }
}

/// Hashes the first four bytes without their case, and with all but letters taken as alike.
#[inline]
fn start_hash(text: &[u8]) -> usize {
    let start = text
        .first_chunk()
        .copied()
        .unwrap_or_else(|| std::array::from_fn(|at| text.get(at).copied().unwrap_or(0)));
    let word = u32::from_le_bytes(start);
    let letters = (word & !(word >> 1) & 0x4040_4040) >> 6;
    bucket(word & (letters * 0x1F))
}

/// Hashes the leading letters and digits by their number and by those at their ends.
#[inline]
fn word_hash(text: &[u8]) -> usize {
    let word = &text[..line::word_len(text)];
    let [first, last] = [word.first(), word.last()].map(|byte| byte.map_or(0, |byte| byte | 0x20));
    bucket(u32::from_le_bytes([first, last, word.len() as u8, 0]))
}

#[inline]
fn bucket(value: u32) -> usize {
    (value.wrapping_mul(0x9E37_79B1) >> (32 - BUCKET_BITS)) as usize
}

/// Reads a line that, without its decoration, starts with `wanted` in some case.
#[cold]
fn unusual_match<'a>(
    id: KeyId,
    wanted: &[u8],
    line: &'a [u8],
    bare: &'a [u8],
    limit: usize,
) -> Option<Match<'a>> {
    if let Some((key, value)) = line::split(line, limit) {
        let exact = key == wanted;
        return (exact || without_decoration(key).len() == wanted.len()).then_some(Match {
            id,
            key,
            value,
            exact,
        });
    }
    // `Key: value` or `Key value`.
    let (key, rest) = bare.split_at_checked(wanted.len())?;
    let rest = rest.split(|&byte| byte == b';').next()?;
    let separators = [":", "\u{FF1D}", "\u{FF1A}"].map(str::as_bytes);
    let value = separators.iter().find_map(|separator| trim(rest).strip_prefix(*separator));
    let value = trim(value.or(is_blank(*rest.first()?).then_some(rest))?);
    (!value.is_empty() && !value.iter().copied().any(is_blank)).then_some(Match {
        id,
        key,
        value,
        exact: false,
    })
}
