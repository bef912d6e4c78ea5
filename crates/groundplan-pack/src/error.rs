use core::fmt;

use crate::layout::FORMAT_VERSION;

/// Why a byte slice is not a usable pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The bytes do not start as a pack does.
    NotAPack,
    /// The pack has a format version that this reader does not know.
    UnsupportedVersion(u32),
    /// The bytes are shorter or longer than the header says.
    WrongLength {
        /// The length in the header, or the size of a header if even that is cut off.
        expected: u64,
        /// The length of the slice.
        actual: u64,
    },
    /// The body does not match its checksum.
    Checksum,
    /// The checksum matches, but the named part contradicts itself.
    Malformed(&'static str),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NotAPack => f.write_str("not a groundplan pack"),
            Self::UnsupportedVersion(version) => write!(
                f,
                "the pack has format version {version} and this reader knows versions up to \
                 {FORMAT_VERSION}; a newer pack needs a newer groundplan"
            ),
            Self::WrongLength { expected, actual } if actual < expected => {
                write!(f, "the pack is truncated: {actual} of {expected} bytes")
            }
            Self::WrongLength { expected, actual } => {
                write!(f, "the pack is damaged: it has {actual} bytes and should have {expected}")
            }
            Self::Checksum => f.write_str("the pack is damaged: its checksum does not match"),
            Self::Malformed(part) => write!(f, "the pack is damaged: malformed {part}"),
        }
    }
}

impl core::error::Error for Error {}
