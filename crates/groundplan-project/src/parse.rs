//! How each kind of file is read.

use std::{
    hash::{Hash, Hasher},
    io::{self, BufReader, Read},
    sync::Arc,
};

use groundplan_compiler::{
    Baseline, Code, DefinitionFile, Diagnostic, FilePlace, IniFile, Manifest, SourceFile,
    limits::{MAX_INI_BYTES, MAX_TOML_BYTES},
};
use groundplan_westwood::mix;
use xxhash_rust::xxh3::Xxh3Default;

/// Something that is made from one file. Reading comes apart from parsing, so that a file whose
/// contents are known already is not parsed again.
pub(crate) trait Parse: Sized + Send + Sync + 'static {
    /// The part of the file that matters.
    type Contents: Hash;

    fn read(place: &FilePlace, file: impl Read, size: u64) -> Result<Self::Contents, ReadError>;

    fn parse(place: &FilePlace, contents: Self::Contents) -> Self;
}

pub(crate) enum ReadError {
    Io(io::Error),
    /// The file can be read, but is of no use.
    Refused(Box<Diagnostic>),
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// Something that is made from the whole text of a file.
pub(crate) trait ParseText: Send + Sync + 'static {
    const MAX_BYTES: u64;

    fn parse_text(source: Arc<SourceFile>) -> Self;
}

impl<T: ParseText> Parse for T {
    type Contents = Vec<u8>;

    fn read(place: &FilePlace, file: impl Read, size: u64) -> Result<Vec<u8>, ReadError> {
        if size > T::MAX_BYTES {
            let message =
                format!("{} has {size} bytes; the limit is {}", place.label, T::MAX_BYTES);
            return Err(ReadError::Refused(Code::LimitExceeded.error(message, "split it").into()));
        }
        let mut bytes = Vec::with_capacity(size as usize);
        file.take(size).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn parse(place: &FilePlace, contents: Vec<u8>) -> Self {
        Self::parse_text(SourceFile::new(&place.label, contents))
    }
}

impl ParseText for Manifest {
    const MAX_BYTES: u64 = MAX_TOML_BYTES;

    fn parse_text(source: Arc<SourceFile>) -> Self {
        Self::parse(source)
    }
}

impl ParseText for DefinitionFile {
    const MAX_BYTES: u64 = MAX_TOML_BYTES;

    fn parse_text(source: Arc<SourceFile>) -> Self {
        Self::parse(source)
    }
}

impl ParseText for Baseline {
    const MAX_BYTES: u64 = MAX_INI_BYTES;

    fn parse_text(source: Arc<SourceFile>) -> Self {
        Self::parse(source)
    }
}

impl ParseText for IniFile {
    const MAX_BYTES: u64 = MAX_INI_BYTES;

    fn parse_text(source: Arc<SourceFile>) -> Self {
        Self::parse(source)
    }
}

impl Parse for mix::Index {
    type Contents = Self;

    fn read(place: &FilePlace, file: impl Read, size: u64) -> Result<Self, ReadError> {
        Self::read(BufReader::new(file), size).map_err(|error| match error {
            mix::Error::Io(error) => ReadError::Io(error),
            error => ReadError::Refused(damaged_archive(place, error)),
        })
    }

    fn parse(_: &FilePlace, index: Self) -> Self {
        index
    }
}

pub(crate) fn damaged_archive(place: &FilePlace, cause: impl std::fmt::Display) -> Box<Diagnostic> {
    let hint = "copy or build it again, or move it out of the searched folders";
    Code::DamagedArchive.error(format!("{}: {cause}", place.label), hint).into()
}

pub(crate) fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = Xxh3Default::new();
    value.hash(&mut hasher);
    hasher.finish()
}
