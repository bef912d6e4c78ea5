//! Indexes loose art and MIX archives.

use std::sync::Arc;

use foldhash::HashMap;
use groundplan_compiler::{Engine, FilePlace, GameFiles, Input, LooseFile, Theater, theaters_of};
use groundplan_westwood::mix;
use rayon::prelude::*;

use super::game_folder::GameFolder;
use crate::{
    error::Error,
    files::Kind,
    loader::Loader,
    tree::{has_suffix, join, split},
};

/// Indexes the folders of `art_search`, if there are any.
pub(crate) fn art_files(
    loader: &mut Loader<'_>,
    input: &Input,
    game: &GameFolder,
) -> Result<Option<Arc<GameFiles>>, Error> {
    let folders = art_folders(loader)?;
    if folders.is_empty() {
        return Ok(None);
    }
    let mut loose = loose_files(loader, &folders, usize::MAX, "")?;
    if input.engine.is_game() {
        loose.iter_mut().for_each(|file| follow_search_paths(file, game));
        mark_empty(loader, &mut loose);
    }
    loose.iter().for_each(|file| loader.depend_on_name(&file.path));
    Ok(Some(mount(loader, game, input.engine, &theaters_of(input), loose, true)?.into()))
}

/// Looks for INI files in the archives that lie in the project's folder, in `MIX` or in `art_search`.
/// It opens none until it is asked.
#[derive(Default)]
pub(super) struct Archives {
    /// By the name of the engine that mounted them.
    mounted: HashMap<&'static str, GameFiles>,
}

impl Archives {
    pub fn find(
        &mut self,
        loader: &mut Loader<'_>,
        game: &GameFolder,
        name: &str,
        engine: &'static Engine,
    ) -> Result<Option<FilePlace>, Error> {
        if !self.mounted.contains_key(engine.name) {
            let mut folders = vec![game.home.clone()];
            folders.extend(
                loader
                    .find(&join(&game.home, "MIX"), Kind::Folder)
                    .filter(|folder| loader.tree.list(folder).is_ok()),
            );
            folders.append(&mut art_folders(loader)?);
            let loose = loose_files(loader, &folders, 1, ".mix")?;
            if loose.is_empty() {
                return Ok(None);
            }
            self.mounted.insert(engine.name, mount(loader, game, engine, &[], loose, false)?);
        }
        Ok(self.mounted[engine.name].locate(name))
    }
}

fn art_folders(loader: &mut Loader<'_>) -> Result<Vec<String>, Error> {
    let mut folders = Vec::new();
    for path in &Arc::clone(&loader.manifest).art_search {
        folders.extend(loader.require(&path.value, Some(path.span), Kind::Folder)?);
    }
    for path in &loader.options.art_search {
        folders.extend(loader.require(path, None, Kind::Folder)?);
    }
    Ok(folders)
}

/// The files in `folders` whose names end with `suffix`.
fn loose_files(
    loader: &mut Loader<'_>,
    folders: &[String],
    depth: usize,
    suffix: &str,
) -> Result<Vec<LooseFile>, Error> {
    let (mut loose, ignored) = (Vec::new(), Arc::clone(&loader.ignored));
    for folder in folders {
        let paths = loader.walk(folder, depth, |path, entry| match entry.kind {
            _ if ignored.contains(path) => true,
            Kind::Folder => false,
            Kind::File => !has_suffix(&entry.name, suffix),
            Kind::Other => true,
        })?;
        let name_start = join(folder, "").len();
        loose.extend(paths.into_iter().map(|path| LooseFile { path, name_start, is_empty: false }));
    }
    Ok(loose)
}

/// A file in the mod's own folder, or in one of its search paths, is as good as in the searched folder.
fn follow_search_paths(file: &mut LooseFile, game: &GameFolder) {
    let (folder, name) = split(&file.path);
    let inner = folder.get(file.name_start..).unwrap_or_default();
    let is_searched = |path: &String| {
        inner.eq_ignore_ascii_case(path) || folder.eq_ignore_ascii_case(&join(&game.home, path))
    };
    if folder == game.home || game.search_paths.iter().any(is_searched) {
        file.name_start = file.path.len() - name.len();
    }
}

/// Finds the files that the game can reach and that have no bytes.
fn mark_empty(loader: &mut Loader<'_>, loose: &mut [LooseFile]) {
    let reachable = loose.iter_mut().filter(|file| !file.path[file.name_start..].contains('/'));
    let mut reachable: Vec<_> =
        reachable.map(|file| (loader.tree.path(&file.path), file)).collect();
    let files = loader.tree.files;
    reachable.par_iter_mut().with_min_len(64).for_each(|(path, file)| {
        file.is_empty = files.stamp(path).is_ok_and(|stamp| stamp.size() == 0);
    });
    // Other files, such as a log or a build's stamp, must not cause a bake when they fill up.
    let is_art = |path: &str| {
        path.rsplit_once('.')
            .is_some_and(|(_, it)| it.len() == 3 && !["log", "txt", "tmp"].contains(&it))
    };
    loose
        .iter()
        .filter(|file| file.is_empty && is_art(&file.path))
        .for_each(|file| loader.depend_on(&file.path));
}

/// With `indexes_all`, the archives that the engine never opens are indexed too, for hints.
fn mount(
    loader: &mut Loader<'_>,
    game: &GameFolder,
    engine: &'static Engine,
    theaters: &[Theater],
    loose: Vec<LooseFile>,
    indexes_all: bool,
) -> Result<GameFiles, Error> {
    let mut failure = None;
    let files = GameFiles::mount(
        engine,
        theaters,
        &game.own_archives(loader),
        loose,
        |place, is_mounted| {
            if !is_mounted && !indexes_all {
                return None;
            }
            // This reports a second archive whose name differs only in letter case.
            loader.find(&place.path, Kind::File);
            match loader.read::<mix::Index>(vec![place.clone()]) {
                Ok(mut indexes) => indexes.remove(0),
                Err(error) => {
                    failure.get_or_insert(error);
                    None
                }
            }
        },
    );
    failure.map_or(Ok(files), Err)
}
