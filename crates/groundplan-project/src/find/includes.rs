//! Finds and reads the files that an INI file includes, none of which may lie outside the project.

use std::{path::Path, sync::Arc};

use foldhash::HashMap;
use groundplan_compiler::{Engine, FilePlace, IncludeError, IniChain, IniFile};

use super::{
    archives::Archives,
    game_folder::{GameFolder, is_preprocessed},
};
use crate::{
    error::Error,
    files::Kind,
    loader::Loader,
    tree::{Tree, join, split},
};

/// One chain for each of `roots`.
pub(super) fn follow(
    loader: &mut Loader<'_>,
    game: &GameFolder,
    archives: &mut Archives,
    roots: &[Arc<IniFile>],
    engine: &'static Engine,
) -> Result<Vec<IniChain>, Error> {
    let mut failure = None;
    let preprocessed: Vec<_> = roots
        .iter()
        .map(|root| root.source().path())
        .filter(|path| is_preprocessed(loader, path))
        .collect();
    let is_preprocessed = |root: &IniFile| preprocessed.contains(&root.source().path());
    let chains = IniChain::follow_all(roots, engine, is_preprocessed, &mut |root, names| {
        let places = names
            .iter()
            .map(|name| find(loader, game, archives, root.source().path(), name, engine));
        let opened = places.collect::<Result<_, _>>().and_then(|places| read(loader, places));
        opened.unwrap_or_else(|error| {
            failure.get_or_insert(error);
            names.iter().map(|_| Err(IncludeError::Reported)).collect()
        })
    });
    failure.map_or(Ok(chains), Err)
}

/// Reads the files that were found, each only once.
fn read(
    loader: &mut Loader<'_>,
    places: Vec<Result<FilePlace, IncludeError>>,
) -> Result<Vec<Result<Arc<IniFile>, IncludeError>>, Error> {
    let (mut distinct, mut positions) = (Vec::new(), HashMap::default());
    for place in places.iter().flatten() {
        positions.entry(place.clone()).or_insert_with(|| {
            distinct.push(place.clone());
            distinct.len() - 1
        });
    }
    let files = loader.read(distinct)?;
    Ok(places
        .into_iter()
        .map(|place| files[positions[&place?]].clone().ok_or(IncludeError::Reported))
        .collect())
}

/// Names count from the game's folder, or else from that of the root file. For a file that the client
/// rewrites, its own folder comes first, and then the one that it is written to.
fn find(
    loader: &mut Loader<'_>,
    game: &GameFolder,
    archives: &mut Archives,
    root: &str,
    name: &str,
    engine: &'static Engine,
) -> Result<Result<FilePlace, IncludeError>, Error> {
    let beside = split(root).0;
    let folders = if is_preprocessed(loader, root) {
        [beside, split(beside).0, &game.home]
    } else {
        [&game.home, "", beside]
    };
    let folders: Vec<_> = folders.into_iter().filter(|folder| stays_inside(folder, name)).collect();
    if folders.is_empty() {
        return Ok(Err(IncludeError::Outside));
    }
    for folder in folders {
        match loader.try_find(&join(folder, name), Kind::File)? {
            Some(path) if is_linked_to_elsewhere(&loader.tree, &path, root) => {
                return Ok(Err(IncludeError::Outside));
            }
            Some(path) => return Ok(Ok(FilePlace::loose(&path))),
            None => {}
        }
    }
    Ok(archives.find(loader, game, name, engine)?.ok_or(IncludeError::Missing))
}

/// Whether `name`, counted from `folder`, never leaves the project's folder.
fn stays_inside(folder: &str, name: &str) -> bool {
    let is_rooted = |path: &str| path.starts_with(['/', '\\']) || path.contains(':');
    let mut steps = folder.split('/').chain(name.split(['/', '\\']));
    let depth = steps.try_fold(0usize, |depth, step| match step {
        "" | "." => Some(depth),
        ".." => depth.checked_sub(1),
        _ => Some(depth + 1),
    });
    !is_rooted(folder) && !is_rooted(name) && depth.is_some()
}

fn is_linked_to_elsewhere(tree: &Tree<'_>, path: &str, root: &str) -> bool {
    if !tree.has_link(path) {
        return false;
    }
    let [file, project, root] = [path, "", root].map(|path| tree.real_path(path).ok());
    // A build sandbox links every source to elsewhere, so the root file's real folder counts too.
    let homes = [project.as_deref(), root.as_deref().and_then(Path::parent)];
    file.is_some_and(|file| !homes.iter().flatten().any(|home| file.starts_with(home)))
}
