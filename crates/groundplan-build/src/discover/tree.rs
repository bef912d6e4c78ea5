//! The project's folders, seen alike on every system: any letter case, either slash, a fixed order.

use std::{
    cell::OnceCell,
    collections::{BTreeMap, VecDeque},
    fs, io,
    path::{Path, PathBuf},
    rc::Rc,
};

use foldhash::{HashMap, HashSet};

use crate::{Error, Project};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    File,
    Folder,
    /// A broken link, a pipe or a device.
    Other,
}

#[derive(Debug)]
pub(super) struct Entry {
    pub name: String,
    pub kind: Kind,
    is_link: bool,
}

pub(super) struct Listing {
    /// By name.
    pub entries: Vec<Entry>,
    by_folded_name: OnceCell<HashMap<String, Vec<usize>>>,
}

pub(super) enum Lookup {
    Found(String),
    Missing,
    Ambiguous([String; 2]),
}

/// Paths are counted from the project's folder and have forward slashes. That folder is `""`.
pub(super) struct Tree<'t> {
    project: &'t Project,
    listings: BTreeMap<String, Option<Rc<Listing>>>,
    /// Folders that matter, though they were not listed.
    awaited: Vec<PathBuf>,
}

pub(super) fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() || folder.ends_with('/') {
        [folder, name].concat()
    } else {
        [folder, "/", name].concat()
    }
}

impl<'t> Tree<'t> {
    pub fn new(project: &'t Project) -> Self {
        Self { project, listings: BTreeMap::new(), awaited: Vec::new() }
    }

    pub fn root(&self) -> &'t Path {
        &self.project.src
    }

    pub fn path(&self, path: &str) -> PathBuf {
        if path.is_empty() { self.project.src.clone() } else { self.project.src.join(path) }
    }

    pub fn into_folders(self) -> Vec<PathBuf> {
        self.listings.keys().map(|folder| self.path(folder)).chain(self.awaited.clone()).collect()
    }

    /// The entries of a folder, or `None` if there is no such folder.
    pub fn list(&mut self, folder: &str) -> Result<Option<Rc<Listing>>, Error> {
        if let Some(known) = self.listings.get(folder) {
            return Ok(known.clone());
        }
        let path = self.path(folder);
        let listing = match read_entries(&path) {
            Ok(entries) => Some(Rc::new(Listing { entries, by_folded_name: OnceCell::new() })),
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
                ) =>
            {
                None
            }
            Err(error) => return Err(Error::of("list", path)(error)),
        };
        self.listings.insert(folder.to_owned(), listing.clone());
        Ok(listing)
    }

    /// Finds a path in any letter case. An exact match wins.
    pub fn look_up(&mut self, written: &str, kind: Kind) -> Result<Lookup, Error> {
        let written = written.replace('\\', "/");
        if Path::new(&written).has_root() {
            // Listing every folder on the way would make the bake depend on all of them.
            let found =
                fs::metadata(&written).is_ok_and(|it| it.is_dir() == (kind == Kind::Folder));
            self.awaited.extend(
                (!found).then(|| crate::publish::folder_of(Path::new(&written)).to_owned()),
            );
            return Ok(if found { Lookup::Found(written) } else { Lookup::Missing });
        }
        let names: Vec<&str> =
            written.split('/').filter(|name| !matches!(*name, "" | ".")).collect();
        let mut path = String::new();
        for (position, &name) in names.iter().enumerate() {
            let wanted = if position + 1 == names.len() { kind } else { Kind::Folder };
            if name == ".." && wanted == Kind::Folder {
                let (parent, last) = path.rsplit_once('/').unwrap_or(("", &path));
                path =
                    if matches!(last, "" | "..") { join(&path, name) } else { parent.to_owned() };
                continue;
            }
            let Some(listing) = self.list(&path)? else { return Ok(Lookup::Missing) };
            match listing.find(name, wanted)[..] {
                [] => return Ok(Lookup::Missing),
                [only] => path = join(&path, only),
                [one, other, ..] => {
                    return Ok(Lookup::Ambiguous([one, other].map(|name| join(&path, name))));
                }
            }
        }
        Ok(if names.is_empty() && kind != Kind::Folder {
            Lookup::Missing
        } else {
            Lookup::Found(path)
        })
    }

    /// Everything but folders, up to `depth` levels below `root`, without what is hidden or output.
    ///
    /// Links are followed, and each real folder is entered once.
    pub fn walk(&mut self, root: &str, depth: usize) -> Result<Vec<(String, Kind)>, Error> {
        let real = |path: PathBuf| fs::canonicalize(&path).map_err(Error::of("find", path));
        let real_root = real(self.path(root))?;
        let outputs =
            self.project.exclude.iter().chain([&self.project.out]).flat_map(fs::canonicalize);
        let outputs: Vec<_> = outputs.filter(|output| !real_root.starts_with(output)).collect();
        let mut entered = HashSet::default();
        let mut pending = VecDeque::from([(root.to_owned(), real_root.clone(), depth)]);
        let mut found = Vec::new();
        while let Some((folder, real_folder, depth)) = pending.pop_front() {
            if outputs.iter().any(|output| real_folder.starts_with(output))
                || !entered.insert(real_folder.clone())
            {
                continue;
            }
            let Some(listing) = self.list(&folder)? else { continue };
            // `~$name` is the lock file of an office program.
            for entry in listing
                .entries
                .iter()
                .filter(|it| !it.name.starts_with('.') && !it.name.starts_with("~$"))
            {
                let path = join(&folder, &entry.name);
                match entry.kind {
                    Kind::Folder if depth <= 1 => {}
                    Kind::Folder if entry.is_link => {
                        // Last, so that a folder that is here anyway keeps its own name.
                        let target = real(self.path(&path))?;
                        pending.extend((!real_root.starts_with(&target)).then_some((
                            path,
                            target,
                            depth - 1,
                        )));
                    }
                    Kind::Folder => {
                        pending.push_front((path, real_folder.join(&entry.name), depth - 1))
                    }
                    kind => found.push((path, kind)),
                }
            }
        }
        found.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
        Ok(found)
    }
}

impl Listing {
    fn find(&self, name: &str, kind: Kind) -> Vec<&str> {
        // Something unreadable counts as a file, so that reading it says what is wrong.
        let fits = |&position: &usize| {
            (self.entries[position].kind == Kind::Folder) == (kind == Kind::Folder)
        };
        if let Some(exact) =
            self.entries.binary_search_by(|entry| entry.name.as_str().cmp(name)).ok().filter(fits)
        {
            return vec![&self.entries[exact].name];
        }
        let folded = self.by_folded_name.get_or_init(|| {
            let mut folded = HashMap::<_, Vec<_>>::default();
            for (position, entry) in self.entries.iter().enumerate() {
                folded.entry(entry.name.to_lowercase()).or_default().push(position);
            }
            folded
        });
        let matches = folded.get(&name.to_lowercase()).into_iter().flatten().copied().filter(fits);
        matches.map(|position| self.entries[position].name.as_str()).collect()
    }
}

fn read_entries(folder: &Path) -> io::Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let is_link = entry.file_type().is_ok_and(|it| it.is_symlink());
        let file_type = if is_link {
            fs::metadata(entry.path()).map(|it| it.file_type())
        } else {
            entry.file_type()
        };
        let kind = match file_type {
            Ok(file_type) if file_type.is_dir() => Kind::Folder,
            Ok(file_type) if file_type.is_file() => Kind::File,
            _ => Kind::Other,
        };
        let name =
            entry.file_name().into_string().map_err(|name| name.to_string_lossy().into_owned());
        // A folder whose name is not Unicode could not be entered by its lossy name, and would
        // then be passed over in silence.
        if let (Err(name), Kind::Folder) = (&name, kind) {
            return Err(io::Error::other(format!(
                "the name of its folder `{name}` is not Unicode"
            )));
        }
        let kind = if name.is_ok() { kind } else { Kind::Other };
        entries.push(Entry { name: name.unwrap_or_else(|lossy| lossy), kind, is_link });
    }
    entries.sort_unstable_by(|a, b| a.name.cmp(&b.name));
    Ok(entries)
}
