//! Asks Linux which files are open for writing. Other systems cannot tell.

use std::{
    fs,
    path::{Path, PathBuf},
};

use foldhash::HashSet;

use crate::Inputs;

/// Whether the system says when a writer closes a file, and who has one open.
pub(super) const SEES_WRITERS: bool = cfg!(target_os = "linux");

#[derive(Default)]
pub(super) struct Survey {
    open: HashSet<PathBuf>,
    /// Whether every process could be looked at. Those of other users cannot.
    pub is_complete: bool,
}

/// Looks through every process, which is too slow to do on every save.
pub(super) fn survey() -> Survey {
    let Some(processes) = SEES_WRITERS.then(|| fs::read_dir("/proc").ok()).flatten() else {
        return Survey::default();
    };
    let mut survey = Survey { is_complete: true, ..Survey::default() };
    for process in
        processes.flatten().filter(|it| it.file_name().as_encoded_bytes()[0].is_ascii_digit())
    {
        match fs::read_dir(process.path().join("fd")) {
            Ok(descriptors) => {
                // The link for each descriptor has the permissions that the file was opened with.
                let writable = descriptors
                    .flatten()
                    .filter(|link| link.metadata().is_ok_and(|it| !it.permissions().readonly()));
                survey.open.extend(writable.filter_map(|link| fs::read_link(link.path()).ok()));
            }
            Err(error) => survey.is_complete &= error.kind() == std::io::ErrorKind::NotFound,
        }
    }
    survey
}

impl Survey {
    pub fn holds(&self, real_path: &Path) -> bool {
        self.open.contains(real_path)
    }

    pub fn holds_any<'i>(&self, inputs: &'i Inputs) -> Option<&'i PathBuf> {
        inputs.files().find(|path| self.holds(&super::activity::real_path(path)))
    }
}
