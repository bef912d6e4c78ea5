//! The frozen hash that identifies a type across bakes.

use core::fmt;

use crate::Class;

/// A type's identity: a 64-bit hash of its class and its ID in ASCII upper case.
///
/// Indexes shift when a type is added; a key never does, so saves and reloads use keys.
///
/// ```
/// use groundplan_pack::{Class, TypeKey};
///
/// const BAKERY: TypeKey = TypeKey::new(Class::Building, "bakery");
/// assert_eq!(BAKERY, TypeKey::new(Class::Building, "BAKERY"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct TypeKey(pub u64);

impl TypeKey {
    /// The key of the type with this class and ID.
    #[inline(always)]
    pub const fn new(class: Class, id: &str) -> Self {
        Self(hash_name((class as u64 + 1).wrapping_mul(0x0001_B3C5_D7E9_FB0D), id.as_bytes()))
    }

    /// The key of a type of a [custom class](Class::Custom).
    #[inline]
    pub const fn custom(class_name: &str, id: &str) -> Self {
        Self(hash_name(hash_name(1, class_name.as_bytes()), id.as_bytes()))
    }
}

impl fmt::Display for TypeKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// Hashes `name` without regard to ASCII case. Packs store the result, so it can never change.
#[inline(always)]
pub const fn hash_name(seed: u64, name: &[u8]) -> u64 {
    let mut state = seed;
    let mut rest = name;
    while rest.len() > BLOCK {
        let (block, tail) = rest.split_at(BLOCK);
        (state, rest) = (absorb(state, block, name.len()), tail);
    }
    absorb(state, rest, name.len())
}

/// Whether two names are equal without regard to ASCII case.
#[inline(always)]
pub(crate) fn is_same_name(a: &[u8], b: &[u8]) -> bool {
    if a.len() != b.len() || a.len() > BLOCK {
        return a.eq_ignore_ascii_case(b);
    }
    let ([a_first, a_second], [b_first, b_second]) = (padded_words(a), padded_words(b));
    (upper_case(a_first) == upper_case(b_first)) & (upper_case(a_second) == upper_case(b_second))
}

const BLOCK: usize = 16;

/// Multiplies the block's two words, and folds the product's halves together.
#[inline(always)]
const fn absorb(state: u64, block: &[u8], len: usize) -> u64 {
    let [first, second] = padded_words(block);
    let left = upper_case(first) ^ 0xFF3F_6A88_85A3_08D3 ^ state;
    let right = (upper_case(second) ^ 0x9E37_79B9_FF4A_7C15).wrapping_add((len as u64) << 40);
    let product = left as u128 * right as u128;
    product as u64 ^ (product >> 64) as u64
}

/// Up to 16 bytes as two little-endian words. Overlapping loads take the place of a branch on the
/// length, which no predictor could guess.
#[inline(always)]
const fn padded_words(bytes: &[u8]) -> [u64; 2] {
    let len = bytes.len();
    match *bytes {
        [] => [0, 0],
        [a] => [a as u64, 0],
        [a, b] => [u16::from_le_bytes([a, b]) as u64, 0],
        [a, b, c] => [u32::from_le_bytes([a, b, c, 0]) as u64, 0],
        _ => {
            let head = if len < 8 { len } else { 8 };
            let first = half_word(bytes, 0) | half_word(bytes, head - 4) << (8 * (head - 4));
            let last_eight = half_word(bytes, len - head) | half_word(bytes, len - 4) << 32;
            let surplus = 4 * (8 + head - len);
            [first, last_eight >> surplus >> surplus]
        }
    }
}

#[inline(always)]
const fn half_word(bytes: &[u8], at: usize) -> u64 {
    match bytes.split_at(at).1.first_chunk() {
        Some(four) => u32::from_le_bytes(*four) as u64,
        None => 0,
    }
}

/// `to_ascii_uppercase` on eight bytes at once.
#[inline]
const fn upper_case(word: u64) -> u64 {
    const EACH: u64 = u64::MAX / 0xFF;
    let low_bits = word & (0x7F * EACH);
    let from_a = low_bits + (0x80 - b'a' as u64) * EACH;
    let past_z = low_bits + (0x7F - b'z' as u64) * EACH;
    word ^ (from_a & !past_z & !word & (0x80 * EACH)) >> 2
}
