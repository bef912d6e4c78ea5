//! What the tasks share: paths, copies and processes.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

/// A process that is ended when this is dropped.
pub struct Running(pub std::process::Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the workspace")
}

/// Cargo's target folder.
pub fn target() -> Result<PathBuf> {
    Ok(std::env::current_exe()?
        .ancestors()
        .nth(2)
        .context("xtask is not in a target folder")?
        .to_owned())
}

/// Something that a release build has made.
pub fn built(name: &str) -> Result<PathBuf> {
    Ok(target()?.join("release").join(name))
}

/// Builds the binary that users install.
pub fn groundplan(sh: &Shell) -> Result<PathBuf> {
    cmd!(sh, "cargo build --quiet --release --package groundplan").run()?;
    built("groundplan")
}

/// The paths in a folder, in order.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// Copies a folder's contents, but for build output. The copies are writable even if the originals are not.
pub fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for path in entries(from)?
        .into_iter()
        .filter(|path| !path.ends_with("target") && !path.ends_with("build"))
    {
        let copy = to.join(path.file_name().unwrap_or_default());
        if path.is_dir() { copy_folder(&path, &copy)? } else { fs::write(copy, fs::read(&path)?)? }
    }
    Ok(())
}
