//! Indexes loose art and MIX archives.

use std::sync::Arc;

use foldhash::HashMap;
use groundplan_compiler::{Engine, FilePlace, GameFiles, Input, LooseFile, Theater, theaters_of};
use groundplan_westwood::mix;

use crate::{
    error::Error,
    files::Kind,
    loader::Loader,
    tree::{has_suffix, join},
};

/// Indexes the folders of `art_search`, if there are any.
pub(crate) fn art_files(
    loader: &mut Loader<'_>,
    input: &Input,
) -> Result<Option<Arc<GameFiles>>, Error> {
    let folders = art_folders(loader)?;
    if folders.is_empty() {
        return Ok(None);
    }
    let loose = loose_files(loader, &folders, usize::MAX, "")?;
    loose.iter().for_each(|file| loader.depend_on_name(&file.path));
    Ok(Some(mount(loader, input.engine, &theaters_of(input), loose, true)?.into()))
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
        name: &str,
        engine: &'static Engine,
    ) -> Result<Option<FilePlace>, Error> {
        if !self.mounted.contains_key(engine.name) {
            let mut folders = vec![String::new()];
            folders.extend(
                loader.find("MIX", Kind::Folder).filter(|folder| loader.tree.list(folder).is_ok()),
            );
            folders.append(&mut art_folders(loader)?);
            let loose = loose_files(loader, &folders, 1, ".mix")?;
            if loose.is_empty() {
                return Ok(None);
            }
            self.mounted.insert(engine.name, mount(loader, engine, &[], loose, false)?);
        }
        Ok(self.mounted[engine.name].locate(name))
    }
}

fn art_folders(loader: &mut Loader<'_>) -> Result<Vec<String>, Error> {
    let mut folders = Vec::new();
    for path in &Arc::clone(&loader.manifest).art_search {
        folders.extend(loader.require(path, Kind::Folder)?);
    }
    for path in &loader.options.art_search {
        match loader.try_find(path, Kind::Folder)? {
            Some(folder) => folders.push(folder),
            None => loader.diagnostics.push(loader.missing(path, Kind::Folder)),
        }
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
        loose.extend(paths.into_iter().map(|path| LooseFile { path, name_start }));
    }
    Ok(loose)
}

/// With `indexes_all`, the archives that the engine never opens are indexed too, for hints.
fn mount(
    loader: &mut Loader<'_>,
    engine: &'static Engine,
    theaters: &[Theater],
    loose: Vec<LooseFile>,
    indexes_all: bool,
) -> Result<GameFiles, Error> {
    let mut failure = None;
    let files = GameFiles::mount(engine, theaters, loose, |place, is_mounted| {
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
    });
    failure.map_or(Ok(files), Err)
}
