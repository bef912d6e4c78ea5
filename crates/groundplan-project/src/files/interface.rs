//! The trait through which every file is read.

use std::{
    ffi::OsString,
    fmt::Debug,
    io::{self, Read},
    path::{Path, PathBuf},
};

use super::stamp::{Kind, Stamp};

/// A tree of files, such as the disk or an editor's buffers. Every method follows links.
pub trait Files: Debug + Send + Sync {
    /// The entries of a folder, in any order.
    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>>;

    /// What is at a path.
    fn stamp(&self, path: &Path) -> io::Result<Stamp>;

    /// The bytes of a file from `offset` on.
    fn open(&self, path: &Path, offset: u64) -> io::Result<Box<dyn Read + '_>>;

    /// The one name of an existing path that has no link and no `..` in it.
    fn real_path(&self, path: &Path) -> io::Result<PathBuf>;
}

/// One entry of a folder.
#[derive(Debug)]
pub struct Entry {
    /// Its name in the folder.
    pub name: OsString,
    /// What it leads to.
    pub kind: Kind,
    /// Whether it is a symbolic link or a junction.
    pub is_link: bool,
}
