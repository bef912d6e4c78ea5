//! Replacing a file so that a reader sees the old contents or the new, and never a mixture.
//!
//! Nothing is flushed to the disk. After a power cut a pack may fail its checksum, and the next
//! bake writes it again.

use std::{
    fs::{self, File, Metadata},
    io::{self, BufRead, BufReader, ErrorKind, Read, Seek},
    path::Path,
    thread,
    time::Duration,
};

const DRAFT_PREFIX: &str = ".groundplan-";
const DRAFT_SUFFIX: &str = ".tmp";

/// The waits, in milliseconds, between attempts at a rename.
const RETRY_WAITS: [u64; 9] = [1, 2, 5, 10, 25, 50, 150, 500, 1500];

/// Gives `path` what `fill` writes, unless it has that already. Returns whether it changed.
/// `fill` may be called more than once.
pub(crate) fn replace(path: &Path, fill: impl Fn(&mut File) -> io::Result<()>) -> io::Result<bool> {
    // Another bake's sweep can take a draft in the instant that it is unlocked, and the folder can
    // be deleted at any time. Either way, start again.
    retry(|error| error.kind() == ErrorKind::NotFound, || write_and_rename(path, &fill))
}

/// Whether the file has exactly these contents.
pub(crate) fn holds(path: &Path, contents: &[u8]) -> io::Result<bool> {
    Ok(fs::metadata(path)?.len() == contents.len() as u64 && starts_alike(path, contents)?)
}

/// Whether `expected` starts with the whole file. Both are read only up to the first difference.
fn starts_alike(path: &Path, mut expected: impl Read) -> io::Result<bool> {
    let mut file = BufReader::with_capacity(64 << 10, File::open(path)?);
    let mut buffer = vec![0; file.capacity()];
    while let actual @ [_, ..] = file.fill_buf()? {
        let n_bytes = actual.len();
        expected.read_exact(&mut buffer[..n_bytes])?;
        if actual != &buffer[..n_bytes] {
            return Ok(false);
        }
        file.consume(n_bytes);
    }
    Ok(true)
}

fn write_and_rename(path: &Path, fill: impl Fn(&mut File) -> io::Result<()>) -> io::Result<bool> {
    create_parent(path)?;
    // `make_in` gives the draft ordinary permissions, where `tempfile_in` would make it private.
    let mut draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .suffix(DRAFT_SUFFIX)
        .make_in(folder_of(path), |path| File::create_new(path))?;
    // The lock tells a sweep that the writer is alive. Without locks, nothing is swept.
    _ = draft.as_file().lock();
    let old = fs::metadata(path).ok();
    old.iter().for_each(|old| copy_access(old, draft.as_file()));
    fill(draft.as_file_mut())?;
    let len = draft.stream_position()?;
    if old.is_some_and(|old| old.len() == len)
        && draft.rewind().and_then(|()| starts_alike(path, &mut draft)).unwrap_or(false)
    {
        return Ok(false);
    }
    // Closed first, because on Windows a lock would keep readers out of the published file.
    let mut draft = draft.into_temp_path();
    retry(is_held_open, || fs::rename(&draft, path))?;
    draft.disable_cleanup(true);
    Ok(true)
}

/// Keeps who may use a file, as far as the file system and this user's rights allow.
fn copy_access(old: &Metadata, draft: &File) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        _ = fchown(draft, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(draft, None, Some(old.gid())));
    }
    _ = draft.set_permissions(old.permissions());
}

/// Windows refuses to replace a file that a reader or a virus scanner holds without delete sharing.
fn is_held_open(error: &io::Error) -> bool {
    cfg!(windows) && error.kind() == ErrorKind::PermissionDenied || is_sharing_violation(error)
}

pub(crate) fn is_sharing_violation(error: &io::Error) -> bool {
    const ERROR_SHARING_VIOLATION: i32 = 32;
    cfg!(windows) && error.raw_os_error() == Some(ERROR_SHARING_VIOLATION)
}

fn retry<T>(
    is_passing: impl Fn(&io::Error) -> bool,
    mut attempt: impl FnMut() -> io::Result<T>,
) -> io::Result<T> {
    for wait in RETRY_WAITS {
        match attempt() {
            Err(error) if is_passing(&error) => thread::sleep(Duration::from_millis(wait)),
            result => return result,
        }
    }
    attempt()
}

/// Removes the drafts of writers that were killed.
pub(crate) fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_draft = entry
            .file_name()
            .to_str()
            .is_some_and(|name| name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX));
        let is_file = || entry.file_type().is_ok_and(|file_type| file_type.is_file());
        if is_draft
            && is_file()
            && File::open(entry.path()).is_ok_and(|draft| draft.try_lock_shared().is_ok())
        {
            _ = fs::remove_file(entry.path());
        }
    }
}

pub(crate) fn create_parent(path: &Path) -> io::Result<()> {
    fs::create_dir_all(folder_of(path))
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusing(times: usize) -> impl FnMut() -> io::Result<()> {
        let mut refusals = (0..times).map(|_| Err(ErrorKind::PermissionDenied.into()));
        move || refusals.next().unwrap_or(Ok(()))
    }

    #[test]
    fn a_rename_refused_for_a_moment_is_tried_again() {
        assert!(retry(|error| error.kind() == ErrorKind::PermissionDenied, refusing(3)).is_ok());
    }

    #[test]
    fn a_lasting_failure_is_not_tried_again() {
        assert!(retry(|_| false, refusing(1)).is_err());
    }
}
