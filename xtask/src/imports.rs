//! Checks that no two modules of a crate import each other, directly or not.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use anyhow::{Result, bail};

use crate::workspace::{entries, root};

/// The crates on the way from files to a pack. The reader's views of a pack lead to each other by
/// design, as a type leads to its pack and back.
const CRATES: [&str; 5] = [
    "groundplan",
    "groundplan-build",
    "groundplan-compiler",
    "groundplan-project",
    "groundplan-westwood",
];

/// A module or an item, by its names from the crate's root.
type ItemPath = Vec<String>;
/// Each module's text.
type Modules = BTreeMap<ItemPath, String>;

pub fn run() -> Result<()> {
    for name in CRATES {
        let mut modules = Modules::new();
        read_modules(&root().join("crates").join(name).join("src"), &[], &mut modules)?;
        if let Some(cycle) = find_cycle(&modules) {
            bail!("modules of {name} import each other: {}", cycle.join(" → "));
        }
        println!("{name}: {} modules, and no cycle", modules.len());
    }
    Ok(())
}

fn read_modules(folder: &Path, parent: &[String], modules: &mut Modules) -> Result<()> {
    for path in entries(folder)? {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let module = if name == "lib" { Vec::new() } else { [parent, &[name]].concat() };
        if path.is_dir() {
            read_modules(&path, &module, modules)?;
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            modules.insert(module, fs::read_to_string(path)?);
        }
    }
    Ok(())
}

/// Looks among files, and then among folders of files at each depth.
fn find_cycle(modules: &Modules) -> Option<Vec<String>> {
    let imports = modules
        .keys()
        .flat_map(|from| paths_in(from, modules).into_iter().map(move |path| (from, path)));
    let imports: Vec<_> = imports.map(|(from, path)| (from, home_of(&path, modules))).collect();
    [usize::MAX, 2, 1].into_iter().find_map(|depth| {
        let name = |module: &[String]| module[..module.len().min(depth)].join("::");
        let mut graph = BTreeMap::<String, BTreeSet<String>>::new();
        for (from, to) in imports.iter().filter(|(from, to)| name(from) != name(to)) {
            graph.entry(name(from)).or_default().insert(name(to));
        }
        // Whatever imports nothing that is left cannot be part of a cycle.
        while let Some(leaf) =
            graph.iter().find(|(_, used)| !used.iter().any(|it| graph.contains_key(it)))
        {
            graph.remove(&leaf.0.clone());
        }
        let mut cycle = vec![graph.keys().next()?.clone()];
        while !cycle[..cycle.len() - 1].contains(cycle.last()?) {
            cycle.push(graph[cycle.last()?].iter().find(|it| graph.contains_key(*it))?.clone());
        }
        let start = cycle.iter().position(|module| Some(module) == cycle.last())?;
        Some(cycle.split_off(start))
    })
}

/// The module that defines the item at `path`, which another may only export again.
fn home_of(path: &[String], modules: &Modules) -> ItemPath {
    let depth = (0..=path.len()).rfind(|&depth| modules.contains_key(&path[..depth])).unwrap_or(0);
    let (module, item) = path.split_at(depth);
    let export =
        paths_in(module, modules).into_iter().find(|it| it.last() == item.first() && it != path);
    export.map_or_else(|| module.to_vec(), |export| home_of(&export, modules))
}

/// Every path into the same crate that a module's code names, apart from its tests.
fn paths_in(module: &[String], modules: &Modules) -> Vec<ItemPath> {
    let lines = modules[module].lines().take_while(|line| *line != "#[cfg(test)]");
    let code: Vec<_> = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
    // Strings are left out, since the text of generated code has paths too.
    let code =
        [r"\\", r#"\""#, r#"'"'"#].iter().fold(code.join(" "), |code, it| code.replace(it, ""));
    let code = code.split('"').step_by(2).collect::<String>().replace("::", " :: ");
    let spaced =
        "{}()[]<>,;&$!|".chars().fold(code, |code, mark| code.replace(mark, &format!(" {mark} ")));
    let (mut words, mut paths) = (spaced.split_whitespace().peekable(), Vec::new());
    while let Some(word) = words.next() {
        let child = [module, &[word.to_owned()]].concat();
        let start = match word {
            "crate" => Vec::new(),
            "super" => module[..module.len().saturating_sub(1)].to_vec(),
            "self" => module.to_vec(),
            _ if modules.contains_key(&child) => child,
            _ => continue,
        };
        if words.peek() == Some(&"::") {
            read_tree(start, &mut words, &mut paths);
        }
    }
    paths
}

/// Reads the rest of a path that starts with `prefix`, such as `::{a, b::c}`.
fn read_tree<'w>(
    mut prefix: ItemPath,
    words: &mut std::iter::Peekable<impl Iterator<Item = &'w str>>,
    paths: &mut Vec<ItemPath>,
) {
    while words.next_if_eq(&"::").is_some() {
        if words.next_if_eq(&"{").is_none() {
            prefix.extend(words.next().map(str::to_owned));
            continue;
        }
        while let Some(word) = words.next().filter(|&word| word != "}") {
            if word != "," {
                read_tree([&prefix[..], &[word.to_owned()]].concat(), words, paths);
            }
        }
        return;
    }
    paths.push(prefix);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cycle_in(files: &[(&str, &str)]) -> Option<String> {
        let module = |path: &str| path.split_terminator('/').map(str::to_owned).collect();
        let modules = files.iter().map(|&(path, text)| (module(path), text.to_owned())).collect();
        find_cycle(&modules).map(|cycle| cycle.join(" "))
    }

    #[test]
    fn a_cycle_is_found_through_groups_exports_and_folders() {
        let files = [
            ("", "pub use a::A;"),
            ("a", "use crate::{b::{B, C}};"),
            ("b", "fn f(_: crate::A) {}"),
        ];
        assert_eq!(cycle_in(&files).as_deref(), Some("a b a"));
        assert_eq!(cycle_in(&[files[0], files[1], ("b", "// crate::A")]), None);
        let folders = [
            ("", ""),
            ("a", ""),
            ("a/x", "use crate::b::B;"),
            ("a/y", ""),
            ("b", "use super::a::y::Y;"),
        ];
        assert_eq!(cycle_in(&folders).as_deref(), Some("a b a"));
    }
}
