//! Finds and reads the files that an INI file includes, none of which may lie outside the project.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use foldhash::HashSet;
use groundplan_compiler::{Engine, FilePlace, IncludeError, IniChain, IniFile, Opened};

use super::{
    Discovery,
    tree::{Kind, join},
};
use crate::Error;

/// The root of a chain, as far as it bears on where its includes are.
struct Home {
    /// The root file's folder.
    folder: String,
    /// Where links may lead. A build sandbox links every source to elsewhere, so the root file's
    /// real folder counts as well as the project's.
    real_folders: Vec<PathBuf>,
    engine: &'static Engine,
}

impl Discovery<'_> {
    pub(super) fn follow_includes(
        &mut self,
        root: Arc<IniFile>,
        engine: &'static Engine,
    ) -> Result<IniChain, Error> {
        let path = root.source().path();
        let beside_root = self.real(path).as_deref().and_then(Path::parent).map(Path::to_owned);
        let home = Home {
            folder: path.rsplit_once('/').map_or("", |(folder, _)| folder).to_owned(),
            real_folders: self.real("").into_iter().chain(beside_root).collect(),
            engine,
        };
        let mut failure = None;
        let chain = IniChain::follow(root, engine, |names| {
            self.open_includes(names, &home).unwrap_or_else(|error| {
                failure.get_or_insert(error);
                names.iter().map(|_| Err(IncludeError::Reported)).collect()
            })
        });
        failure.map_or(Ok(chain), Err)
    }

    fn open_includes(&mut self, names: &[&str], home: &Home) -> Result<Vec<Opened>, Error> {
        let places: Vec<_> =
            names.iter().map(|name| self.find_include(name, home)).collect::<Result<_, _>>()?;
        // Reading all at once is parallel; the cache then hands out each.
        let mut seen = HashSet::default();
        let distinct = places.iter().flatten().filter(|&place| seen.insert(place));
        self.cache.ini_files(&self.tree, distinct.cloned().collect())?;
        let open = |place| {
            Ok(match place {
                Ok(place) => self
                    .cache
                    .ini_files(&self.tree, vec![place])?
                    .pop()
                    .ok_or(IncludeError::Reported),
                Err(reason) => Err(reason),
            })
        };
        places.into_iter().map(open).collect()
    }

    /// Names count from the game's folder: the project's, or else that of the root file.
    fn find_include(
        &mut self,
        name: &str,
        home: &Home,
    ) -> Result<Result<FilePlace, IncludeError>, Error> {
        let mut folders =
            ["", &home.folder].into_iter().filter(|folder| stays_inside(folder, name)).peekable();
        if folders.peek().is_none() {
            return Ok(Err(IncludeError::Outside));
        }
        for folder in folders {
            let Some(path) = self.find(&join(folder, name), Kind::File)? else { continue };
            let is_outside =
                |file: PathBuf| !home.real_folders.iter().any(|it| file.starts_with(it));
            return Ok(match self.real(&path).is_some_and(is_outside) {
                true => Err(IncludeError::Outside),
                false => Ok(FilePlace::loose(&path)),
            });
        }
        Ok(self.find_in_archives(name, home.engine)?.ok_or(IncludeError::Missing))
    }

    fn real(&self, path: &str) -> Option<PathBuf> {
        fs::canonicalize(self.tree.path(path)).ok()
    }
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
