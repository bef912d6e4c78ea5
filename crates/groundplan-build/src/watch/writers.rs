//! Asks the system whether some program has a file open for writing.

use std::{path::Path, time::Duration};

/// How long a file must have been left alone before it is asked about. On Windows a program that
/// opens it at the very moment of the question is refused, so a run of writes has to end first.
pub(super) const QUESTION_DELAY: Duration =
    Duration::from_millis(if cfg!(windows) { 10 } else { 0 });

/// Whether a file has a writer, or `None` if the system cannot tell.
///
/// Linux grants a read lease only on a file that nobody has open for writing (`fcntl(2)`).
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "the standard library has no interface to leases")]
pub(super) fn has_writer(path: &Path) -> Option<bool> {
    use std::{
        fs::File,
        io::{self, ErrorKind},
        os::{fd::AsRawFd, unix::fs::OpenOptionsExt},
    };

    const F_SETSIG: libc::c_int = 10;
    let file = File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path).ok()?;
    // A writer that arrives before the file is closed again causes a signal. The default one would
    // end this process, so one that is ignored by default is chosen.
    // SAFETY: The descriptor is open, and neither command takes a pointer.
    let is_granted = unsafe {
        libc::fcntl(file.as_raw_fd(), F_SETSIG, libc::SIGURG) == 0
            && libc::fcntl(file.as_raw_fd(), libc::F_SETLEASE, libc::F_RDLCK) == 0
    };
    if is_granted {
        return Some(false);
    }
    (io::Error::last_os_error().kind() == ErrorKind::WouldBlock).then_some(true)
}

/// Whether a file has a writer, or `None` if the system cannot tell.
///
/// Without `FILE_SHARE_WRITE`, opening fails if the file is open for writing (`CreateFileW`).
#[cfg(windows)]
pub(super) fn has_writer(path: &Path) -> Option<bool> {
    use std::{fs::File, os::windows::fs::OpenOptionsExt};

    const FILE_SHARE_READ: u32 = 1;
    const FILE_SHARE_DELETE: u32 = 4;
    match File::options().read(true).share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE).open(path) {
        Ok(_) => Some(false),
        Err(error) => crate::replace::is_sharing_violation(&error).then_some(true),
    }
}

/// Other systems cannot tell.
#[cfg(not(any(target_os = "linux", windows)))]
pub(super) fn has_writer(_: &Path) -> Option<bool> {
    None
}
