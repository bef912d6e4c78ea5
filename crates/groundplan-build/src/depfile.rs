//! A list of dependencies that both Make and Ninja read.

use std::{
    io,
    path::{MAIN_SEPARATOR, Path, PathBuf},
};

use crate::Inputs;

/// A dependency that never exists, so that the step always runs.
const ALWAYS: &str = "groundplan-always-bake";

/// Inputs that cannot be spelt go into `unspellable`.
pub(crate) fn render(
    target: &Path,
    inputs: &Inputs,
    unspellable: &mut Vec<PathBuf>,
) -> io::Result<String> {
    let target = spell(target, false).ok_or_else(|| {
        io::Error::other(format!("Make syntax cannot spell {}", target.display()))
    })?;
    let files = inputs.files().map(|path| (path, false));
    let spelt =
        files.chain(inputs.folders().iter().map(|path| (path, true))).map(|(path, is_folder)| {
            spell(path, is_folder).unwrap_or_else(|| {
                unspellable.push(path.clone());
                ALWAYS.to_owned()
            })
        });
    let mut dependencies: Vec<String> = spelt.collect();
    dependencies.sort_unstable();
    dependencies.dedup();
    let mut text = format!("{target}:");
    text.extend(dependencies.iter().flat_map(|path| [" \\\n  ", path]));
    text.push_str("\n\n");
    // An empty rule for each, so that Make bakes again when one is deleted instead of stopping.
    text.extend(dependencies.iter().flat_map(|path| [path, ":\n"]));
    Ok(text)
}

fn spell(path: &Path, is_folder: bool) -> Option<String> {
    let mut path = path.to_str()?.replace(MAIN_SEPARATOR, "/");
    if path.starts_with('~') {
        path.insert_str(0, "./");
    }
    // Make reads `a(b)` as a member of an archive and `a&:` as a group, and drops a final blank.
    if path.ends_with([')', '&', ' ']) {
        path.push_str(is_folder.then_some("/.")?);
    }
    let mut spelt = String::new();
    for (at, character) in path.char_indices() {
        match character {
            ':' if cfg!(windows) && at == 1 => {}
            ' ' | '#' | ':' => spelt.push('\\'),
            '$' => spelt.push('$'),
            ';' | '=' | '%' | '|' | '\\' | '*' | '?' => return None,
            _ if character.is_control() => return None,
            _ => {}
        }
        spelt.push(character);
    }
    Some(spelt)
}
