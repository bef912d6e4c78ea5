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
    #[inline]
    pub const fn new(class: Class, id: &str) -> Self {
        Self(hash_name(class as u64 + 1, id.as_bytes()))
    }
}

impl fmt::Display for TypeKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// Hashes `name` without regard to ASCII case. Packs store the result, so it can never change.
#[inline]
pub const fn hash_name(seed: u64, name: &[u8]) -> u64 {
    let mut state = mix(seed | (name.len() as u64) << 8);
    let mut rest = name;
    while let Some((word, tail)) = rest.split_first_chunk::<8>()
        && !tail.is_empty()
    {
        state = mix(state ^ upper_case(u64::from_le_bytes(*word)));
        rest = tail;
    }
    mix(state ^ upper_case(padded_word(rest)))
}

/// Whether `stored` is `wanted` in any case, given that their hashes under one seed are equal.
///
/// [`mix`] can be undone, so two names of one length that agree up to their last word agree in
/// that word too.
#[inline]
pub(crate) fn confirms_hash(stored: &[u8], wanted: &[u8]) -> bool {
    let (stored_words, _) = stored[..stored.len().saturating_sub(1)].as_chunks::<8>();
    let (wanted_words, _) = wanted.as_chunks::<8>();
    stored.len() == wanted.len()
        && stored_words.iter().zip(wanted_words).all(|(stored, wanted)| {
            upper_case(u64::from_le_bytes(*stored)) == upper_case(u64::from_le_bytes(*wanted))
        })
}

#[inline]
const fn mix(state: u64) -> u64 {
    let product = state.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    product ^ product >> 32
}

/// Up to eight bytes as a little-endian word, read with overlapping loads instead of a loop.
#[inline]
const fn padded_word(bytes: &[u8]) -> u64 {
    let len = bytes.len();
    if let (Some(head), Some(tail)) = (bytes.first_chunk::<4>(), bytes.last_chunk::<4>()) {
        u32::from_le_bytes(*head) as u64 | (u32::from_le_bytes(*tail) as u64) << (8 * (len - 4))
    } else if len > 0 {
        bytes[0] as u64
            | (bytes[len / 2] as u64) << (8 * (len / 2))
            | (bytes[len - 1] as u64) << (8 * (len - 1))
    } else {
        0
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
