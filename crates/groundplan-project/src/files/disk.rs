//! The real file system.

use std::{
    fs::{self, DirEntry, File},
    io::{self, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
};

use super::{
    interface::{Entry, Files},
    stamp::{Kind, Stamp},
};

/// The real file system.
#[derive(Clone, Copy, Debug)]
pub struct Disk;

impl Files for Disk {
    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        fs::read_dir(folder)?.map(|entry| Ok(describe(&entry?))).collect()
    }

    fn stamp(&self, path: &Path) -> io::Result<Stamp> {
        fs::metadata(path).map(Stamp::from)
    }

    fn open(&self, path: &Path, offset: u64) -> io::Result<Box<dyn Read + '_>> {
        let mut file = File::open(path)?;
        if offset > 0 {
            file.seek(SeekFrom::Start(offset))?;
        }
        Ok(Box::new(file))
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        fs::canonicalize(path)
    }
}

fn describe(entry: &DirEntry) -> Entry {
    let own_type = entry.file_type();
    let is_link = own_type.as_ref().is_ok_and(|own| own.is_symlink());
    let target_type = if is_link {
        fs::metadata(entry.path()).map(|target| target.file_type())
    } else {
        own_type
    };
    Entry { name: entry.file_name(), kind: target_type.map_or(Kind::Other, Kind::from), is_link }
}
