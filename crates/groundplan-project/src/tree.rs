//! The project's folders, seen alike on every system: any letter case, either slash, a fixed order.
//!
//! Paths here count from the project's folder and have forward slashes. That folder is `""`.

use std::{
    collections::{BTreeSet, VecDeque},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    rc::Rc,
};

use foldhash::{HashMap, HashSet};

use crate::{
    error::Error,
    files::{Files, Kind},
    listing::{Entry, Listing},
};

pub(crate) struct Tree<'a> {
    pub files: &'a dyn Files,
    src: &'a Path,
    listings: HashMap<String, Rc<Listing>>,
    /// The paths on disk of the entries whose names are not Unicode.
    raw_paths: HashMap<String, PathBuf>,
    /// The folders in which a new, renamed or deleted file could change the result.
    pub dependencies: BTreeSet<String>,
}

/// What a walk found. Each list is in order.
#[derive(Default)]
pub(crate) struct Walk {
    pub files: Vec<String>,
    pub folders: Vec<String>,
    /// The folders that could not be listed.
    pub unreadable: Vec<(String, Error)>,
    /// The output folders that were passed over.
    pub outputs: Vec<String>,
}

/// How far a walk goes.
pub(crate) struct Reach<'a> {
    /// How many levels of folders it lists.
    pub depth: usize,
    pub outputs: &'a [PathBuf],
    /// Whether to pass over the file or folder at a path.
    pub skips: &'a dyn Fn(&str, &Entry) -> bool,
}

/// A folder that a walk has yet to enter.
struct Visit {
    path: String,
    real_path: PathBuf,
    depth: usize,
}

pub(crate) fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() || folder.ends_with('/') {
        [folder, name].concat()
    } else {
        [folder, "/", name].concat()
    }
}

/// The folder of a path, and its last name.
pub(crate) fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

pub(crate) fn has_suffix(name: &str, suffix: &str) -> bool {
    let start = name.len().checked_sub(suffix.len());
    start.is_some_and(|start| name.as_bytes()[start..].eq_ignore_ascii_case(suffix.as_bytes()))
}

pub(crate) fn is_absence(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::NotFound | ErrorKind::NotADirectory | ErrorKind::InvalidFilename
    )
}

impl<'a> Tree<'a> {
    pub fn new(files: &'a dyn Files, src: &'a Path) -> Self {
        let (listings, raw_paths, dependencies) = Default::default();
        Self { files, src, listings, raw_paths, dependencies }
    }

    /// The path by which to open something.
    pub fn path(&self, path: &str) -> PathBuf {
        if path.is_empty() {
            return self.src.to_owned();
        }
        match self.raw_paths.get(path) {
            Some(raw_path) => raw_path.clone(),
            None if self.raw_paths.is_empty() || Path::new(path).has_root() => self.src.join(path),
            None => {
                let (folder, name) = split(path);
                self.path(folder).join(name)
            }
        }
    }

    pub fn real_path(&self, path: &str) -> io::Result<PathBuf> {
        self.files.real_path(&self.path(path))
    }

    pub fn list(&mut self, folder: &str) -> Result<Rc<Listing>, Error> {
        if let Some(known) = self.listings.get(folder) {
            return Ok(Rc::clone(known));
        }
        let path = self.path(folder);
        let listing =
            Rc::new(Listing::new(self.files.list(&path).map_err(Error::of("list", &path))?));
        let raw_path =
            |entry: &Entry| Some((path.join(entry.raw_name.as_ref()?), join(folder, &entry.name)));
        self.raw_paths
            .extend(listing.entries.iter().filter_map(raw_path).map(|(raw, spelt)| (spelt, raw)));
        self.listings.insert(folder.to_owned(), Rc::clone(&listing));
        Ok(listing)
    }

    /// Whether a path that has been looked up is a link, or lies below one.
    pub fn has_link(&self, path: &str) -> bool {
        let (folder, name) = split(path);
        let is_link = |listing: &Rc<Listing>| listing.find(name).any(|entry| entry.is_link);
        !path.is_empty() && (self.listings.get(folder).is_none_or(is_link) || self.has_link(folder))
    }

    /// Every different file, or folder, that a path means in some letter case.
    pub fn look_up(&mut self, written: &str, kind: Kind) -> Result<Vec<String>, Error> {
        let written = written.replace('\\', "/");
        if Path::new(&written).has_root() {
            return self.look_up_exactly(written, kind);
        }
        let names: Vec<_> = written.split('/').filter(|name| !matches!(*name, "" | ".")).collect();
        let Some((last, leading)) = names.split_last() else {
            return Ok(Vec::from_iter((kind == Kind::Folder).then(String::new)));
        };
        let mut paths = vec![String::new()];
        for (name, kind) in leading.iter().map(|name| (name, Kind::Folder)).chain([(last, kind)]) {
            let mut matches = Vec::new();
            for folder in &paths {
                matches.append(&mut self.look_in(folder, name, kind)?);
            }
            // A link that only supplies another spelling is no second file.
            if matches.len() > 1 {
                let mut seen = HashSet::default();
                matches.retain(|path| {
                    seen.insert(self.real_path(path).unwrap_or_else(|_| path.into()))
                });
            }
            paths = matches;
        }
        Ok(paths)
    }

    fn look_in(&mut self, folder: &str, name: &str, kind: Kind) -> Result<Vec<String>, Error> {
        if name == ".." && kind == Kind::Folder {
            let (parent, last) = split(folder);
            return Ok(vec![if matches!(last, "" | "..") {
                join(folder, name)
            } else {
                parent.to_owned()
            }]);
        }
        // A folder may let a program in and yet not show its entries.
        let Ok(listing) = self.list(folder) else {
            return self.look_up_exactly(join(folder, name), kind);
        };
        let entries = listing.find(name).filter(|entry| is_like(entry.kind, kind));
        let matches: Vec<_> = entries.map(|entry| join(folder, &entry.name)).collect();
        // A folder outside the project is a dependency only while the name is missing from it.
        // Unrelated changes there, such as a build's output, would otherwise cause bakes.
        if matches.is_empty() || folder.split('/').next() != Some("..") {
            self.dependencies.insert(folder.to_owned());
        }
        Ok(matches)
    }

    fn look_up_exactly(&self, path: String, kind: Kind) -> Result<Vec<String>, Error> {
        match self.files.stamp(&self.path(&path)) {
            Ok(stamp) => Ok(Vec::from_iter(is_like(stamp.kind(), kind).then_some(path))),
            Err(error) if is_absence(&error) => Ok(Vec::new()),
            Err(error) => Err(Error::of("read", self.path(&path))(error)),
        }
    }

    /// Everything below `root` that is not hidden. Links are followed, and each real folder is
    /// entered once.
    pub fn walk(&mut self, root: &str, reach: &Reach<'_>) -> Result<Walk, Error> {
        self.list(root)?;
        let real_root = self.real_path(root).map_err(Error::of("find", self.path(root)))?;
        let outputs = reach.outputs.iter().flat_map(|output| self.files.real_path(output));
        let outputs: Vec<_> = outputs.filter(|output| !real_root.starts_with(output)).collect();
        let first = Visit { path: root.to_owned(), real_path: real_root.clone(), depth: 1 };
        // Links come last, so that a folder that is here anyway keeps its own name.
        let (mut folders, mut links) = (VecDeque::from([first]), VecDeque::new());
        let (mut walk, mut entered) = (Walk::default(), HashSet::default());
        while let Some(visit) = folders.pop_front().or_else(|| links.pop_front()) {
            if !entered.insert(visit.real_path.clone()) {
                continue;
            }
            if outputs.iter().any(|output| visit.real_path.starts_with(output)) {
                walk.outputs.push(visit.path);
                continue;
            }
            let listing = match self.list(&visit.path) {
                Ok(listing) => listing,
                Err(error) => {
                    walk.unreadable
                        .extend((!is_absence(error.cause())).then_some((visit.path, error)));
                    continue;
                }
            };
            for entry in listing.entries.iter().filter(|entry| !entry.is_hidden()) {
                let (path, depth) = (join(&visit.path, &entry.name), visit.depth + 1);
                match entry.kind {
                    _ if (reach.skips)(&path, entry) => {}
                    Kind::Folder if depth > reach.depth => {}
                    Kind::Folder if entry.is_link => {
                        let target = self
                            .real_path(&path)
                            .ok()
                            .filter(|target| !real_root.starts_with(target));
                        links.extend(target.map(|real_path| Visit { path, real_path, depth }));
                    }
                    Kind::Folder => {
                        let real_path = visit
                            .real_path
                            .join(entry.raw_name.as_deref().unwrap_or(entry.name.as_ref()));
                        folders.push_back(Visit { path, real_path, depth });
                    }
                    Kind::File | Kind::Other => walk.files.push(path),
                }
            }
            walk.folders.push(visit.path);
        }
        // The files of each folder are in order already, which only the stable sort makes use of.
        walk.files.sort();
        Ok(walk)
    }
}

/// Something unreadable counts as a file, so that reading it says what is wrong.
fn is_like(actual: Kind, wanted: Kind) -> bool {
    (actual == Kind::Folder) == (wanted == Kind::Folder)
}
