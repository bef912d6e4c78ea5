//! What is known of a file without reading it.

use std::{
    fs::{FileType, Metadata},
    time::{Duration, SystemTime},
};

/// The step of a file system's clock that records fractions of a second, with room to spare.
const FINE_CLOCK_STEP: Duration = Duration::from_millis(50);
/// The step of the coarsest common clock, which is FAT's.
const COARSE_CLOCK_STEP: Duration = Duration::from_secs(2);

/// What a path leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A regular file.
    File,
    /// A folder.
    Folder,
    /// A broken link, a pipe or a device.
    Other,
}

impl From<FileType> for Kind {
    fn from(file_type: FileType) -> Self {
        match file_type {
            _ if file_type.is_dir() => Self::Folder,
            _ if file_type.is_file() => Self::File,
            _ => Self::Other,
        }
    }
}

/// A file's metadata, for detecting changes. Two writes within one step of the file system's clock
/// can leave it the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    kind: Kind,
    size: u64,
    modified: Option<SystemTime>,
    /// When the inode last changed, which no program can set back.
    changed: Option<SystemTime>,
    /// The inode and the time of creation, which tell a file from another in its place.
    identity: (u64, Option<SystemTime>),
}

impl Stamp {
    /// The stamp of something that is not on a disk. Each change needs a new `version`.
    pub fn versioned(kind: Kind, size: u64, version: u64) -> Self {
        Self {
            kind,
            size,
            modified: Some(SystemTime::UNIX_EPOCH),
            changed: None,
            identity: (version, None),
        }
    }

    /// What the path leads to.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The number of bytes.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// Whether both are of one file or folder, though it may have changed in between.
    pub fn is_of_same_file(&self, other: &Self) -> bool {
        self.identity == other.identity
    }

    /// Whether the file system's clock has moved on, so that any further write gives another stamp.
    pub(crate) fn is_settled(&self) -> bool {
        let Some(last_change) = self.changed.or(self.modified) else { return false };
        let has_fraction = last_change
            .duration_since(SystemTime::UNIX_EPOCH)
            .is_ok_and(|time| time.subsec_nanos() > 0);
        let step = if has_fraction { FINE_CLOCK_STEP } else { COARSE_CLOCK_STEP };
        last_change.elapsed().is_ok_and(|age| age > step)
    }
}

impl From<Metadata> for Stamp {
    fn from(metadata: Metadata) -> Self {
        #[cfg(unix)]
        let (inode, changed) = {
            use std::os::unix::fs::MetadataExt;
            let changed =
                Duration::new(metadata.ctime().max(0) as u64, metadata.ctime_nsec() as u32);
            (metadata.ino(), Some(SystemTime::UNIX_EPOCH + changed))
        };
        #[cfg(not(unix))]
        let (inode, changed) = (0, None);
        Self {
            kind: metadata.file_type().into(),
            size: metadata.len(),
            modified: metadata.modified().ok(),
            changed,
            identity: (inode, metadata.created().ok()),
        }
    }
}
