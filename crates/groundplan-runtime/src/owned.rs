use std::{
    fmt, fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};

use groundplan_pack::Pack;

self_cell::self_cell! {
    struct Checked {
        owner: Vec<u8>,
        #[covariant]
        dependent: Pack,
    }
}

/// A pack that owns its bytes. Clones share them, and any thread may read them.
#[derive(Clone)]
pub struct OwnedPack(Arc<Checked>);

/// Why a pack's file cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OpenError {
    /// It cannot be read.
    #[error("cannot read {}: {}", .0.display(), .1)]
    Io(PathBuf, #[source] io::Error),
    /// It is not a sound pack.
    #[error("{}: {}", .0.display(), .1)]
    Invalid(PathBuf, #[source] groundplan_pack::Error),
    /// It does not fit the schema that the game was compiled with, for this reason.
    #[error("{}: {}", .0.display(), .1)]
    Mismatch(PathBuf, String),
}

impl OwnedPack {
    /// Checks `bytes`, and keeps them.
    pub fn new(bytes: Vec<u8>) -> Result<Self, groundplan_pack::Error> {
        Checked::try_new(bytes, |bytes| Pack::open(bytes)).map(|checked| Self(checked.into()))
    }

    /// Reads and checks a file, which is closed again at once so that a bake can replace it.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, OpenError> {
        let path = path.as_ref();
        let bytes = fs::read(path).map_err(|error| OpenError::Io(path.to_owned(), error))?;
        Self::new(bytes).map_err(|error| OpenError::Invalid(path.to_owned(), error))
    }

    /// As [`Self::read`], for a game that was compiled with `schema`, the `SCHEMA` of its generated code.
    pub fn read_for(path: impl AsRef<Path>, schema: &str) -> Result<Self, OpenError> {
        let pack = Self::read(&path)?;
        let mismatch = pack.pack().check_schema(schema).err();
        mismatch.map_or(Ok(pack), |why| {
            Err(OpenError::Mismatch(path.as_ref().to_owned(), why.to_string()))
        })
    }

    /// The bytes, such as to send to another player.
    pub fn bytes(&self) -> &[u8] {
        self.0.borrow_owner()
    }

    /// The reader.
    #[inline]
    pub fn pack(&self) -> &Pack<'_> {
        self.0.borrow_dependent()
    }
}

impl fmt::Debug for OwnedPack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pack().fmt(f)
    }
}
