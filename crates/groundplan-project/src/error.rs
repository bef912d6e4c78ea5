//! Failures to read or write.

use std::{
    io,
    path::{Path, PathBuf},
};

/// A failure to read or write. Problems in the sources are diagnostics instead.
#[derive(Debug, thiserror::Error)]
#[error("cannot {action} {}: {cause}", path.display())]
pub struct Error {
    action: &'static str,
    path: PathBuf,
    #[source]
    cause: io::Error,
}

impl Error {
    /// For `map_err`: says what was being done to which path.
    pub fn of(action: &'static str, path: impl AsRef<Path>) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self { action, path: path.as_ref().to_owned(), cause }
    }

    /// What the operating system said.
    pub fn cause(&self) -> &io::Error {
        &self.cause
    }
}
