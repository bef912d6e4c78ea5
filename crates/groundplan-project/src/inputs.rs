//! What a load depended on. Comparing two of these is how any change is noticed.

use std::path::{Path, PathBuf};

use crate::files::Stamp;

/// The files and folders that one load depended on, and the state in which it found them.
#[derive(Clone, Debug, Default)]
pub struct Inputs {
    /// In order of path, without repeats.
    pub(crate) files: Vec<InputFile>,
    pub(crate) folders: Vec<PathBuf>,
    pub(crate) named: Vec<PathBuf>,
    /// A hash of everything that the compiler would be given.
    pub(crate) fingerprint: u64,
}

/// A file that was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct InputFile {
    /// Its path, as it was opened.
    pub path: PathBuf,
    /// Its state just before that.
    pub stamp: Stamp,
}

impl Inputs {
    /// The files that were read, includes and archives among them.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> + Clone {
        self.files.iter().map(|file| &file.path)
    }

    /// The folders in which a new, renamed or deleted file could change the result.
    pub fn folders(&self) -> &[PathBuf] {
        &self.folders
    }

    /// The files that mattered only by being there, as art does.
    pub fn named(&self) -> &[PathBuf] {
        &self.named
    }

    /// The file that was read by this path, if any.
    pub fn get(&self, path: &Path) -> Option<&InputFile> {
        let position =
            self.files.binary_search_by_key(&path.as_os_str(), |file| file.path.as_os_str());
        position.ok().map(|position| &self.files[position])
    }

    /// Whether both loads compile to the same pack and diagnostics.
    pub fn has_same_contents(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }

    /// The files that are new or have been touched since an earlier load.
    pub fn touched_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = &'a InputFile> {
        self.files
            .iter()
            .filter(|file| earlier.get(&file.path).is_none_or(|before| before.stamp != file.stamp))
    }

    /// The files that an earlier load used, and this one did not.
    pub fn gone_since<'a>(&'a self, earlier: &'a Self) -> impl Iterator<Item = &'a PathBuf> {
        let is_named = |path: &PathBuf| {
            self.named.binary_search_by_key(&path.as_os_str(), |named| named.as_os_str()).is_ok()
        };
        let read = earlier.files().filter(|path| self.get(path).is_none());
        read.chain(earlier.named.iter().filter(move |path| !is_named(path)))
    }

    /// Something that was touched between an earlier load and this one, even if it was put back.
    pub fn difference_from<'a>(&'a self, earlier: &'a Self) -> Option<&'a PathBuf> {
        let touched = self.touched_since(earlier).map(|file| &file.path);
        let mut files = touched.chain(self.gone_since(earlier)).chain(earlier.gone_since(self));
        files.next().or_else(|| self.folders.first().filter(|_| !self.has_same_contents(earlier)))
    }
}
