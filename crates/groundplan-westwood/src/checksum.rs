//! The checksum by which the games know section names, keys and file names.

use smallvec::SmallVec;

/// The CRC-32 of `name`, which is first padded to a multiple of four bytes in Westwood's way.
pub(crate) fn checksum(name: &[u8]) -> u32 {
    let mut padded: SmallVec<[u8; 64]> = name.into();
    let remainder = name.len() % 4;
    if remainder != 0 {
        padded.push(remainder as u8);
        padded.resize(name.len().next_multiple_of(4), name[name.len() - remainder]);
    }
    crc32fast::hash(&padded)
}
