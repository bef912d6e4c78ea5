//! Finds the TOML definitions and patches.

use std::sync::Arc;

use foldhash::HashSet;
use groundplan_compiler::{Code, DefinitionFile, FilePlace, Manifest, Spanned};

use crate::{error::Error, files::Kind, loader::Loader, patterns::glob, tree::has_suffix};

/// The manifests of groundplan and of common tools, which are never definitions.
const MANIFESTS: [&str; 9] = [
    Manifest::FILE_NAME,
    "Cargo.toml",
    "book.toml",
    "clippy.toml",
    "pyproject.toml",
    "ruff.toml",
    "rust-toolchain.toml",
    "rustfmt.toml",
    "taplo.toml",
];

/// Returns the definitions, and then the patches.
pub(crate) fn definitions(loader: &mut Loader<'_>) -> Result<[Vec<Arc<DefinitionFile>>; 2], Error> {
    let manifest = Arc::clone(&loader.manifest);
    let (mut patches, mut is_patch) = (expand_all(loader, &manifest.patches)?, HashSet::default());
    patches.retain(|path| is_patch.insert(path.clone()));
    let mut paths = match &manifest.definitions {
        None => files_below(loader, "", usize::MAX, is_toml)?,
        Some(entries) => expand_all(loader, entries)?,
    };
    paths.sort();
    paths.dedup();
    paths.retain(|path| !is_patch.contains(path));
    if let Some(seed) = loader.options.shuffle {
        fastrand::Rng::with_seed(seed).shuffle(&mut paths);
    }
    let mut read = |paths: Vec<String>| {
        let files = loader.read(paths.iter().map(|path| FilePlace::loose(path)).collect())?;
        Ok(files.into_iter().flatten().collect())
    };
    Ok([read(paths)?, read(patches)?])
}

fn expand_all(loader: &mut Loader<'_>, entries: &[Spanned<String>]) -> Result<Vec<String>, Error> {
    let lists: Result<Vec<_>, _> = entries.iter().map(|entry| expand(loader, entry)).collect();
    Ok(lists?.concat())
}

fn is_toml(path: &str) -> bool {
    has_suffix(path, ".toml")
}

/// The wanted files below a folder, without manifests and without what is ignored.
fn files_below(
    loader: &mut Loader<'_>,
    folder: &str,
    depth: usize,
    is_wanted: impl Fn(&str) -> bool,
) -> Result<Vec<String>, Error> {
    let ignored = Arc::clone(&loader.ignored);
    loader.walk(folder, depth, |path, entry| {
        let is_manifest = MANIFESTS.iter().any(|name| name.eq_ignore_ascii_case(&entry.name));
        entry.kind != Kind::Folder && (is_manifest || !is_wanted(path)) || ignored.contains(path)
    })
}

/// The files that one entry of a list means: a file, a folder or a pattern.
fn expand(loader: &mut Loader<'_>, entry: &Spanned<String>) -> Result<Vec<String>, Error> {
    let text = entry.value.replace('\\', "/");
    if let Some(file) = loader.try_find(&text, Kind::File)? {
        return Ok(vec![file]);
    }
    // A folder such as `units [old]` is meant as it stands.
    let is_folder = loader.try_find(&text, Kind::Folder)?.is_some();
    let pattern_start = match text.find(Manifest::WILDCARDS).filter(|_| !is_folder) {
        Some(wildcard) => text[..wildcard].rfind('/').map_or(0, |slash| slash + 1),
        None => text.len(),
    };
    let (folder, pattern) = text.split_at(pattern_start);
    let paths = match loader.try_find(folder, Kind::Folder)? {
        None => Vec::new(),
        Some(folder) if pattern.is_empty() => files_below(loader, &folder, usize::MAX, is_toml)?,
        Some(folder) => {
            let matcher = match glob(pattern, entry.span) {
                Ok(glob) => glob.compile_matcher(),
                Err(error) => {
                    loader.diagnostics.push(*error);
                    return Ok(Vec::new());
                }
            };
            let depth =
                if pattern.contains("**") { usize::MAX } else { pattern.split('/').count() };
            files_below(loader, &folder, depth, |path| {
                matcher.is_match(path[folder.len()..].trim_start_matches('/'))
            })?
        }
    };
    if paths.is_empty() {
        let message = format!("`{}` matches no file", entry.value);
        let error = Code::MissingSource.error(message, "patterns count from the project's folder");
        loader.diagnostics.push(error.at(entry.span));
    }
    Ok(paths)
}
