//! Remembers the latest answers about short words. A mod has few keys and names, each on many lines.

use crate::schema::Owners;

const SLOT_BITS: u32 = 10;

/// Each word has one slot, which it takes over from any other.
pub(super) struct Memo<'a, T>(Box<[Option<Slot<'a, T>>]>);

#[derive(Clone, Copy)]
struct Slot<'a, T> {
    word: &'a [u8],
    ends: [u64; 2],
    context: Owners,
    answer: T,
}

impl<'a, T: Copy> Memo<'a, T> {
    pub fn new() -> Self {
        Self(vec![None; 1 << SLOT_BITS].into())
    }

    /// What `find` gives, which must depend on nothing but `word` and `context`.
    #[inline(always)]
    pub fn get(&mut self, word: &'a [u8], context: Owners, find: impl FnOnce() -> T) -> T {
        let ends = ends_of(word);
        let mixed = (ends[0] ^ ends[1].rotate_left(29) ^ context.bits() as u64)
            .wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let slot = &mut self.0[(mixed >> (u64::BITS - SLOT_BITS)) as usize];
        match slot {
            Some(known)
                if (known.ends == ends)
                    & (known.word.len() == word.len())
                    & (known.context == context)
                    && (word.len() <= size_of_val(&ends) || known.word == word) =>
            {
                known.answer
            }
            _ => slot.insert(Slot { word, ends, context, answer: find() }).answer,
        }
    }
}

/// The first and the last bytes of a word. With its length, they tell any word of up to 16 bytes.
#[inline(always)]
fn ends_of(word: &[u8]) -> [u64; 2] {
    if let (Some(&first), Some(&last)) = (word.first_chunk(), word.last_chunk()) {
        [first, last].map(u64::from_le_bytes)
    } else if let (Some(&first), Some(&last)) = (word.first_chunk(), word.last_chunk()) {
        [first, last].map(|four| u32::from_le_bytes(four).into())
    } else {
        [word.iter().fold(0, |bytes, &byte| bytes << 8 | u64::from(byte)), 0]
    }
}
