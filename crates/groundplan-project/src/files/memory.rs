//! Files that exist only in memory.

use std::{
    collections::BTreeMap,
    io::{self, Cursor, ErrorKind, Read},
    path::{Component, Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use super::{
    interface::{Entry, Files},
    stamp::{Kind, Stamp},
};

/// Files that exist only in memory. A folder exists while a file is in or below it.
#[derive(Debug, Default)]
pub struct Memory(Mutex<Contents>);

#[derive(Debug, Default)]
struct Contents {
    files: BTreeMap<PathBuf, (Stamp, Arc<[u8]>)>,
    n_writes: u64,
}

impl Memory {
    /// Makes or replaces a file.
    pub fn write(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let (mut contents, bytes) = (self.lock(), bytes.as_ref());
        contents.n_writes += 1;
        let stamp = Stamp::versioned(Kind::File, bytes.len() as u64, contents.n_writes);
        contents.files.insert(normalize(path.as_ref()), (stamp, bytes.into()));
    }

    /// Removes a file, if it exists.
    pub fn remove(&self, path: impl AsRef<Path>) {
        self.lock().files.remove(&normalize(path.as_ref()));
    }

    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for Memory {
    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        let (contents, folder) = (self.lock(), normalize(folder));
        let below = contents
            .files
            .range(folder.clone()..)
            .map_while(|(path, _)| path.strip_prefix(&folder).ok());
        let entries = below.filter_map(|inner| {
            let mut names = inner.iter();
            let name = names.next()?.to_owned();
            let kind = if names.next().is_some() { Kind::Folder } else { Kind::File };
            Some(Entry { name, kind, is_link: false })
        });
        let mut entries: Vec<_> = entries.collect();
        entries.dedup_by(|a, b| a.name == b.name);
        if entries.is_empty() { Err(ErrorKind::NotFound.into()) } else { Ok(entries) }
    }

    fn stamp(&self, path: &Path) -> io::Result<Stamp> {
        let of_file = self.lock().files.get(&normalize(path)).map(|&(stamp, _)| stamp);
        of_file.map_or_else(|| self.list(path).map(|_| Stamp::versioned(Kind::Folder, 0, 0)), Ok)
    }

    fn open(&self, path: &Path, offset: u64) -> io::Result<Box<dyn Read + '_>> {
        let (_, bytes) =
            self.lock().files.get(&normalize(path)).cloned().ok_or(ErrorKind::NotFound)?;
        let mut cursor = Cursor::new(bytes);
        cursor.set_position(offset);
        Ok(Box::new(cursor))
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.stamp(path).map(|_| normalize(path))
    }
}

fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => _ = normal.pop(),
            name => normal.push(name),
        }
    }
    normal
}
