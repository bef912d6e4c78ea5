//! The index of a MIX archive. It holds hashes, so it can be asked for a name but not listed.

use std::{
    io::{self, Read},
    ops::Range,
};

use blowfish::{
    Blowfish,
    cipher::{BlockCipherDecrypt, KeyInit},
};
use num_bigint::BigUint;

use crate::checksum::checksum;

const ENCRYPTED: u16 = 2;
const HEADER_LEN: usize = 6;
const MEMBER_LEN: usize = 12;
const BLOCK_LEN: usize = 8;

/// The games' public key, with which the Blowfish key of an encrypted index is recovered.
const MODULUS: &[u8] =
    b"51bcda086d39fce4565160d651713fa2e8aa54fa6682b04aabdd0e6af8b0c1e6d1fb4f3daa437f15";
const EXPONENT: u32 = 65537;

/// Why an archive cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It ends before its index does.
    #[error("the archive ends inside its index")]
    TruncatedIndex,
    /// Reading failed.
    #[error(transparent)]
    Io(io::Error),
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::TruncatedIndex,
            _ => Self::Io(error),
        }
    }
}

/// One file in an archive.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Member {
    /// The [`hash`] of its name.
    pub hash: u32,
    /// Its bytes, counted from the start of the archive.
    pub range: Range<u64>,
    /// Whether some of those bytes lie beyond the archive's end. The games check nothing when they
    /// mount an archive, so such a row does no harm until its name is asked for.
    pub is_cut_off: bool,
}

/// The members of an archive.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Index {
    /// In order of hash.
    members: Vec<Member>,
}

impl Index {
    /// Reads the index at the start of an archive of `len` bytes, and none of its members.
    pub fn read(mut reader: impl Read, len: u64) -> Result<Self, Error> {
        let mut take = |count: usize| {
            let mut bytes = vec![0; count];
            reader.read_exact(&mut bytes).map(|()| bytes)
        };
        let mut table = take(4)?;
        // Only an archive that starts with two zero bytes has flags. The games ignore unknown ones.
        let flags = (word(&table) & 0xFFFF == 0).then(|| (word(&table) >> 16) as u16);
        let mut body_start = 0;
        if flags.is_some() {
            body_start += std::mem::take(&mut table).len();
        }
        let cipher = match flags {
            Some(flags) if flags & ENCRYPTED != 0 => {
                body_start += 80;
                Some(unlock(&take(80)?))
            }
            _ => None,
        };
        let mut fill = |table: &mut Vec<u8>, len: usize| {
            let len = if cipher.is_some() { len.next_multiple_of(BLOCK_LEN) } else { len };
            let mut more = take(len - table.len())?;
            if let Some(cipher) = &cipher {
                more.as_chunks_mut::<BLOCK_LEN>()
                    .0
                    .iter_mut()
                    .for_each(|block| cipher.decrypt_block(block.into()));
            }
            table.extend(more);
            Ok::<_, Error>(())
        };
        fill(&mut table, HEADER_LEN)?;
        let n_members = (word(&table) & 0xFFFF) as usize;
        fill(&mut table, HEADER_LEN + n_members * MEMBER_LEN)?;
        let body_start = (body_start + table.len()) as u64;

        let rows = table[HEADER_LEN..].chunks_exact(MEMBER_LEN).map(|row| {
            let start = body_start + u64::from(word(&row[4..]));
            let end = start + u64::from(word(&row[8..]));
            Member { hash: word(row), range: start..end, is_cut_off: end > len }
        });
        let mut members: Vec<Member> = rows.collect();
        members.sort_by_key(|member| member.hash);
        Ok(Self { members })
    }

    /// Every member.
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    /// The member with this name, in any case.
    pub fn find(&self, name: &str) -> Option<&Member> {
        let hash = hash(name);
        let first = self.members.partition_point(|member| member.hash < hash);
        self.members.get(first).filter(|member| member.hash == hash)
    }
}

/// The checksum by which Tiberian Sun and later games know a file name.
///
/// ```
/// assert_eq!(groundplan_westwood::mix::hash("mouse.shp"), 0x8332_234B);
/// ```
pub fn hash(name: &str) -> u32 {
    let mut upper: smallvec::SmallVec<[u8; 64]> = name.as_bytes().into();
    upper.make_ascii_uppercase();
    checksum(&upper)
}

fn word(bytes: &[u8]) -> u32 {
    u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])
}

/// Recovers the cipher from the 80 bytes that precede an encrypted index.
fn unlock(sealed: &[u8]) -> Blowfish {
    let modulus = BigUint::parse_bytes(MODULUS, 16).expect("the modulus is hexadecimal");
    let halves = sealed.chunks(40).flat_map(|half| {
        let mut plain =
            BigUint::from_bytes_le(half).modpow(&EXPONENT.into(), &modulus).to_bytes_le();
        plain.resize(39, 0);
        plain
    });
    let key: Vec<u8> = halves.take(56).collect();
    Blowfish::new_from_slice(&key).expect("Blowfish takes a key of 56 bytes")
}
