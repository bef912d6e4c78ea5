//! A list of dependencies that Make, Ninja and CMake read.

use std::{
    collections::BTreeSet,
    io,
    path::{MAIN_SEPARATOR, Path, PathBuf},
};

use groundplan_project::Inputs;

/// A dependency that never exists, so that the step runs again.
const ALWAYS: &str = "groundplan-always-bake";
/// What stands between the dependencies of the first rule.
const SEPARATOR: &str = " \\\n  ";

/// The rule for one target.
pub(crate) struct Depfile {
    target: String,
    dependencies: BTreeSet<String>,
    /// Inputs whose paths some build tool would misread. They make the step run every time.
    pub unspellable: Vec<PathBuf>,
}

impl Depfile {
    pub fn new(target: &Path, inputs: &Inputs) -> io::Result<Self> {
        let refusal = || io::Error::other(format!("Make syntax cannot spell {}", target.display()));
        let target = spell(target, false).ok_or_else(refusal)?;
        let mut depfile = Self { target, dependencies: BTreeSet::new(), unspellable: Vec::new() };
        let files = inputs.files().map(|path| (path, false));
        for (path, is_folder) in files.chain(inputs.folders().iter().map(|path| (path, true))) {
            if let Some(spelt) = spell(path, is_folder) {
                depfile.dependencies.insert(spelt);
            } else {
                depfile.unspellable.push(path.clone());
                depfile.force_next_build();
            }
        }
        Ok(depfile)
    }

    pub fn force_next_build(&mut self) {
        self.dependencies.insert(ALWAYS.to_owned());
    }

    pub fn text(&self) -> String {
        format_rules(&self.target, self.dependencies.iter().map(String::as_str))
    }
}

/// An input that Make and Ninja follow, and that CMake spoils when it rewrites the depfile for them.
/// It drops the escapes of `$` and `#`, and the `/.` after a folder.
pub(crate) fn misread_by_cmake(inputs: &Inputs) -> Option<&PathBuf> {
    // CMake's recipes give whole paths.
    let mut paths = inputs.files().chain(inputs.folders()).filter(|path| path.is_absolute());
    paths.find(|path| {
        path.to_str().is_some_and(|text| text.contains(['$', '#']) || text.ends_with([')', ' ']))
    })
}

fn format_rules<'a>(target: &str, dependencies: impl Iterator<Item = &'a str> + Clone) -> String {
    let mut text = format!("{target}:");
    text.extend(dependencies.clone().flat_map(|path| [SEPARATOR, path]));
    text.push_str("\n\n");
    // An empty rule for each, so that Make bakes again when one is deleted instead of stopping.
    text.extend(dependencies.flat_map(|path| [path, ":\n"]));
    text
}

/// Whether `text` has exactly the shape of our depfiles. Ninja allows no comment that could say so.
pub(crate) fn is_generated(text: &str) -> bool {
    let mut words = text.split("\n\n").next().unwrap_or_default().split(SEPARATOR);
    let target = words.next().and_then(|word| word.strip_suffix(':'));
    target
        .is_some_and(|target| words.clone().next().is_some() && text == format_rules(target, words))
}

/// The spelling that Make and Ninja both read as this path, if there is one.
fn spell(path: &Path, is_folder: bool) -> Option<String> {
    let mut path = path.to_str()?.replace(MAIN_SEPARATOR, "/");
    if path.starts_with('~') {
        path.insert_str(0, "./");
    }
    // Make reads `a(b)` as a member of an archive, and drops a final blank.
    if path.ends_with([')', ' ']) {
        path.push_str(is_folder.then_some("/.")?);
    }
    let mut spelt = String::new();
    for (at, character) in path.char_indices() {
        match character {
            ':' if cfg!(windows) && at == 1 => {}
            ' ' | '#' => spelt.push('\\'),
            '$' => spelt.push('$'),
            _ if character.is_control() => return None,
            _ if !character.is_ascii_punctuation() || "+,/_.~(){}@!-]".contains(character) => {}
            _ => return None,
        }
        spelt.push(character);
    }
    Some(spelt)
}
