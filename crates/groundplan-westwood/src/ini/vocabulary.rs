//! Telling, from a line's first three bytes, that it holds no key of interest.

use super::line::{self, is_blank, trim, without_decoration};

/// The position of a key in its [`Vocabulary`].
pub type KeyId = u16;

const END: KeyId = KeyId::MAX;
const BUCKET_BITS: u32 = 12;

/// The keys that a reader wants.
#[derive(Debug)]
pub struct Vocabulary {
    keys: Vec<Box<[u8]>>,
    /// For each hash of three letters, the first key to try.
    buckets: Box<[KeyId; 1 << BUCKET_BITS]>,
    /// For each key, the next one to try.
    links: Vec<KeyId>,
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
        let keys: Vec<Box<[u8]>> = keys.into_iter().map(|key| key.as_bytes().into()).collect();
        let mut links = vec![END; keys.len()];
        // Keys too short to hash are tried on every line: they end every chain.
        let mut short = END;
        for (id, _) in (0..).zip(&keys).filter(|(_, key)| key.len() < 3) {
            links[usize::from(id)] = std::mem::replace(&mut short, id);
        }
        let mut buckets = Box::new([short; 1 << BUCKET_BITS]);
        for (id, key) in (0..).zip(&keys) {
            if let Some(start) = key.first_chunk() {
                links[usize::from(id)] = std::mem::replace(&mut buckets[bucket(start)], id);
            }
        }
        Self { keys, buckets, links }
    }

    /// The key that `entry` holds or nearly holds, as the engine spells it.
    pub fn key(&self, entry: &super::Entry<'_>) -> &[u8] {
        &self.keys[usize::from(entry.id)]
    }

    /// Passes each key that `line` holds, or nearly holds, to `visit`.
    #[inline]
    pub(super) fn match_line<'a>(
        &self,
        line: &'a [u8],
        limit: usize,
        mut visit: impl FnMut(Match<'a>),
    ) {
        let Some(start) = line.first_chunk::<3>() else { return };
        let (mut id, mut text) = (self.buckets[bucket(start)], line);
        if start[0].cast_signed() <= b'\''.cast_signed() {
            text = without_decoration(line);
            id = text.first_chunk().map_or(END, |start| self.buckets[bucket(start)]);
        }
        while id != END {
            let wanted = &*self.keys[usize::from(id)];
            if let Some((head, [after, ..])) = text.split_at_checked(wanted.len())
                && !after.is_ascii_alphanumeric()
                && (head == wanted || head.eq_ignore_ascii_case(wanted))
            {
                match line::split(line, limit) {
                    Some((key, value)) if key == wanted => {
                        visit(Match { id, key, value, exact: true })
                    }
                    Some((key, value)) if without_decoration(key).len() == wanted.len() => {
                        visit(Match { id, key, value, exact: false });
                    }
                    Some(_) => {}
                    None => {
                        if let Some(value) = value_without_equals(&text[wanted.len()..]) {
                            visit(Match { id, key: head, value, exact: false });
                        }
                    }
                }
            }
            id = self.links[usize::from(id)];
        }
    }
}

#[inline]
fn bucket(&[a, b, c]: &[u8; 3]) -> usize {
    let folded = u32::from_le_bytes([a, b, c, 0]) | 0x0020_2020;
    (folded.wrapping_mul(0x9E37_79B1) >> (32 - BUCKET_BITS)) as usize
}

/// The value in `Key: value` or `Key value`, given what follows the key.
#[cold]
fn value_without_equals(rest: &[u8]) -> Option<&[u8]> {
    let rest = rest.split(|&byte| byte == b';').next()?;
    let separators = [":", "\u{FF1D}", "\u{FF1A}"].map(str::as_bytes);
    let value = separators.iter().find_map(|separator| trim(rest).strip_prefix(*separator));
    let value = trim(value.or(is_blank(*rest.first()?).then_some(rest))?);
    (!value.is_empty() && !value.iter().copied().any(is_blank)).then_some(value)
}
