//! The files that an engine can reach: loose ones, and the members of the archives that it mounts.

use std::{ops::Range, sync::Arc};

use foldhash::{HashMap, HashSet};
use groundplan_pack::layout::hash_name;
use groundplan_westwood::mix;
use smallvec::SmallVec;

use super::{archives::Mount, catalog::Engine, theaters::Theater};
use crate::base::{Code, Diagnostic};

/// A file in or below a searched folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LooseFile {
    /// Its path from the project's folder, with forward slashes.
    pub path: String,
    /// Where in that the path from the searched folder begins.
    pub name_start: usize,
    /// Whether it is known to have no bytes.
    pub is_empty: bool,
}

impl LooseFile {
    /// Whether it is named as a MIX archive is.
    pub fn is_archive(&self) -> bool {
        self.path.as_bytes().last_chunk::<4>().is_some_and(|end| end.eq_ignore_ascii_case(b".mix"))
    }

    fn name(&self) -> &str {
        &self.path[self.name_start..]
    }

    fn file_name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }
}

/// The same for every letter case.
fn name_hash(name: &str) -> u64 {
    hash_name(0, name.as_bytes())
}

/// A file on disk, or a member of an archive on disk.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct FilePlace {
    /// The path of the file on disk, from the project's folder.
    pub path: String,
    /// The member's bytes in that file.
    pub member: Option<Range<u64>>,
    /// What to call it in messages, such as `TIBSUN.MIX/CACHE.MIX`.
    pub label: String,
    /// Whether the member reaches beyond the end of its archive.
    pub is_cut_off: bool,
}

impl FilePlace {
    /// A whole file on disk.
    pub fn loose(path: &str) -> Self {
        Self { path: path.to_owned(), member: None, label: path.to_owned(), is_cut_off: false }
    }
}

#[derive(Debug, PartialEq)]
struct Archive {
    place: FilePlace,
    index: Arc<mix::Index>,
    cached: bool,
    /// The theaters in which it is mounted: none, if the engine never asks for its name.
    theaters: u32,
}

/// An index of the searched folders, as one engine sees them. It holds no file's contents.
#[derive(Debug)]
pub struct GameFiles {
    engine: &'static Engine,
    loose: Vec<LooseFile>,
    /// The positions in `loose` of the files that the engine can reach, by the hash of the name.
    reachable: HashMap<u64, SmallVec<[u32; 2]>>,
    /// The files in subfolders, where a game does not look, by the hash of the file name alone.
    in_subfolders: HashMap<u64, u32>,
    /// In the order of search.
    archives: Vec<Archive>,
    /// Positions in `archives`, by the hash of each member.
    holders: HashMap<u32, SmallVec<[u32; 2]>>,
}

impl PartialEq for GameFiles {
    fn eq(&self, other: &Self) -> bool {
        // The other fields follow from these.
        (self.engine, &self.loose, &self.archives) == (other.engine, &other.loose, &other.archives)
    }
}

/// Where a name is.
#[derive(Clone, Debug, Default)]
pub(crate) struct Presence {
    /// The theaters in which the engine finds it.
    pub theaters: u32,
    /// What keeps the engine from using a copy that exists.
    pub obstacle: Option<Obstacle>,
}

/// A copy of a file that the engine cannot use.
#[derive(Clone, Debug)]
pub(crate) enum Obstacle {
    /// The engine does not look for the file in that place, for this reason.
    Misplaced { name: String, place: String, reason: &'static str },
    /// The archive ends before the member does.
    CutOff { name: String, archive: String },
    /// The engine finds the file in that place, and it has no bytes.
    Empty { name: String, place: String },
}

impl Obstacle {
    pub fn describe(&self) -> Diagnostic {
        match self {
            Self::Misplaced { name, place, reason } if name == place => Code::MisplacedArt.warning(
                format!("{name} is a loose file, which the engine will not load"),
                *reason,
            ),
            Self::Misplaced { name, place, reason } => Code::MisplacedArt.warning(
                format!("{name} is in {place}, where the engine will not load it"),
                *reason,
            ),
            Self::CutOff { name, archive } => Code::DamagedArchive.error(
                format!("{archive} ends before its member {name} does"),
                "copy or build it again, or move it out of the searched folders",
            ),
            Self::Empty { name, place } => Code::EmptyArt.warning(
                format!("the game loads {name} from {place}, where it has no bytes"),
                "copy or export it again",
            ),
        }
    }
}

impl GameFiles {
    /// Mounts archives as `engine` does. `open` reads the index of one, and reports it if it cannot.
    /// It is told whether the engine mounts that archive; the others only serve for hints.
    ///
    /// Of several loose files with one name, the first counts. `own_archives` are searched before
    /// the engine's, and are spelt as in its tables.
    pub fn mount(
        engine: &'static Engine,
        theaters: &[Theater],
        own_archives: &[String],
        loose: Vec<LooseFile>,
        open: impl FnMut(&FilePlace, bool) -> Option<Arc<mix::Index>>,
    ) -> Self {
        let mut reachable =
            HashMap::<_, SmallVec<_>>::with_capacity_and_hasher(loose.len(), Default::default());
        let mut in_subfolders = HashMap::default();
        for (position, file) in (0..).zip(&loose) {
            if engine.is_game() && file.name().contains('/') {
                in_subfolders.insert(name_hash(file.file_name()), position);
            } else {
                reachable.entry(name_hash(file.name())).or_default().push(position);
            }
        }
        let (archives, holders) = Default::default();
        let files = Self { engine, loose, reachable, in_subfolders, archives, holders };
        let mut mounter = Mounter { files, open, tried: HashSet::default() };
        if engine.is_game() {
            mounter.mount_all(theaters, own_archives);
        }
        mounter.files
    }

    /// The path of each loose file from its searched folder.
    pub(crate) fn loose_names(&self) -> impl Iterator<Item = &str> {
        self.loose.iter().map(LooseFile::name)
    }

    /// Whether the archives with the stock game's own art are among those searched.
    pub(crate) fn has_stock_art(&self) -> bool {
        let is_stock = |label: &str| {
            label.rsplit('/').next().is_some_and(|it| it.eq_ignore_ascii_case("CONQUER.MIX"))
        };
        self.archives.iter().any(|archive| archive.theaters != 0 && is_stock(&archive.place.label))
    }

    /// The file that the engine opens when it asks for `name` outside any theater.
    pub fn locate(&self, name: &str) -> Option<FilePlace> {
        self.locate_in(&name.to_ascii_uppercase(), true, u32::MAX)
    }

    fn locate_in(&self, name: &str, may_nest: bool, theaters: u32) -> Option<FilePlace> {
        if let Some(file) = self.loose_files_named(name).next() {
            return Some(FilePlace::loose(&file.path));
        }
        let outer = self
            .holders_of(name)
            .find(|archive| may_nest && archive.theaters & theaters == theaters)?;
        let &mix::Member { range: Range { start, end }, is_cut_off, .. } =
            outer.index.find(name)?;
        let FilePlace { path, member, label, .. } = &outer.place;
        let base = member.as_ref().map_or(0, |range| range.start);
        Some(FilePlace {
            path: path.clone(),
            member: Some(base + start..base + end),
            label: format!("{label}/{name}"),
            is_cut_off,
        })
    }

    /// Where the engine finds `name`. Some engines take a plain shape, which is one that is not
    /// loaded on demand, only from a cached archive.
    pub(crate) fn presence(&self, name: &str, is_plain_shape: bool) -> Presence {
        const EVERYWHERE: Presence = Presence { theaters: u32::MAX, obstacle: None };
        let misplaced = |place: &str, reason| {
            Some(Obstacle::Misplaced { name: name.to_owned(), place: place.to_owned(), reason })
        };
        if !self.engine.is_game() {
            // A name that differs in case would load on Windows and fail elsewhere.
            let path = name.replace('\\', "/");
            if self.loose_files_named(&path).any(|file| file.name() == path) {
                return EVERYWHERE;
            }
            let reason = "its letter case differs, which matters on some systems";
            let near = self.loose_files_named(&path).next();
            return Presence {
                theaters: 0,
                obstacle: near.and_then(|file| misplaced(&file.path, reason)),
            };
        }

        let empty =
            |place: &str| Some(Obstacle::Empty { name: name.to_owned(), place: place.to_owned() });
        let order = &self.engine.archives;
        let mut presence = Presence::default();
        if let Some(file) = self.loose_files_named(name).next_back() {
            if !is_plain_shape || order.sees_loose_shapes {
                return Presence {
                    obstacle: empty(&file.path).filter(|_| file.is_empty),
                    ..EVERYWHERE
                };
            }
            let reason = "the game loads shapes only from archives such as ECACHE01.MIX";
            presence.obstacle = misplaced(&file.path, reason);
        } else if let Some(file) = self.find_in_subfolders(name) {
            presence.obstacle = misplaced(&file.path, "the game does not look in subfolders");
        }
        // In each theater, the first archive that has the name decides.
        let mut undecided = u32::MAX;
        for archive in self.holders_of(name) {
            let (decided, label) = (archive.theaters & undecided, &archive.place.label);
            undecided &= !decided;
            let reason = if archive.theaters == 0 {
                "the game never opens an archive of that name or in that place"
            } else if decided == 0 {
                continue;
            } else if is_plain_shape && !archive.cached && !order.sees_uncached_shapes {
                "that archive is not cached, so it hides other copies and supplies none; use ECACHEnn.MIX"
            } else if archive.index.find(name).is_some_and(|member| member.is_cut_off) {
                presence.obstacle =
                    Some(Obstacle::CutOff { name: name.to_owned(), archive: label.clone() });
                continue;
            } else {
                presence.theaters |= decided;
                if archive.index.find(name).is_some_and(|member| member.range.is_empty()) {
                    presence.obstacle = empty(label);
                }
                continue;
            };
            presence.obstacle = presence.obstacle.or_else(|| misplaced(label, reason));
        }
        presence
    }

    /// The reachable files that have this name in some letter case.
    fn loose_files_named(&self, name: &str) -> impl DoubleEndedIterator<Item = &LooseFile> {
        let positions = self.reachable.get(&name_hash(name)).into_iter().flatten();
        positions
            .map(|&position| &self.loose[position as usize])
            .filter(move |file| file.name().eq_ignore_ascii_case(name))
    }

    fn find_in_subfolders(&self, file_name: &str) -> Option<&LooseFile> {
        let position = self.in_subfolders.get(&name_hash(file_name))?;
        Some(&self.loose[*position as usize])
            .filter(|file| file.file_name().eq_ignore_ascii_case(file_name))
    }

    fn holders_of(&self, name: &str) -> impl Iterator<Item = &Archive> + use<'_> {
        // The hash of a name is worth skipping when there are no archives.
        let holders =
            if self.holders.is_empty() { None } else { self.holders.get(&mix::hash(name)) };
        holders.into_iter().flatten().map(|&position| &self.archives[position as usize])
    }
}

/// Adds archives to a [`GameFiles`] in the order in which the engine mounts them.
struct Mounter<F> {
    files: GameFiles,
    open: F,
    /// The label of each archive that has been mounted, and the theaters that it was mounted for.
    tried: HashSet<(String, u32)>,
}

impl<F: FnMut(&FilePlace, bool) -> Option<Arc<mix::Index>>> Mounter<F> {
    fn mount_all(&mut self, theaters: &[Theater], own_archives: &[String]) {
        let mut on_disk: Vec<_> = self
            .files
            .loose
            .iter()
            .filter(|file| file.is_archive())
            .map(|file| (file.name().to_ascii_uppercase(), file.path.clone()))
            .collect();
        on_disk.sort();
        let order = self.files.engine.archives;
        for name in own_archives.iter().map(|name| name.to_ascii_uppercase()) {
            self.mount_stem(name.strip_suffix(".MIX").unwrap_or(&name), true, true, &on_disk);
        }
        order.before_theater.iter().for_each(|mount| self.mount_group(mount, &on_disk));
        for (index, theater) in theaters.iter().enumerate() {
            for (stem, cached) in &theater.archives {
                self.mount(
                    &format!("{}.MIX", stem.to_ascii_uppercase()),
                    true,
                    *cached,
                    1 << index,
                );
            }
        }
        order.after_theater.iter().for_each(|mount| self.mount_group(mount, &on_disk));

        // The rest are indexed only to tell the modder that a file is in the wrong one.
        let mounted: HashSet<_> = self.tried.drain().map(|(label, _)| label).collect();
        for (_, path) in on_disk.into_iter().filter(|(_, path)| !mounted.contains(path)) {
            self.add(FilePlace::loose(&path), false, 0);
        }
    }

    fn mount_group(&mut self, group: &Mount, on_disk: &[(String, String)]) {
        let Mount { stems, cached, may_nest } = *group;
        stems.split_whitespace().for_each(|stem| self.mount_stem(stem, may_nest, cached, on_disk));
    }

    fn mount_stem(
        &mut self,
        stem: &str,
        may_nest: bool,
        cached: bool,
        on_disk: &[(String, String)],
    ) {
        let names: Vec<String> = if let Some(prefix) = stem.strip_suffix('*') {
            let names = on_disk.iter().map(|(name, _)| name);
            names.filter(|name| name.starts_with(prefix)).cloned().collect()
        } else if let Some((head, tail)) = stem.split_once("##") {
            (0..100).rev().map(|number| format!("{head}{number:02}{tail}.MIX")).collect()
        } else {
            vec![format!("{stem}.MIX")]
        };
        names.iter().for_each(|name| self.mount(name, may_nest, cached, u32::MAX));
    }

    fn mount(&mut self, name: &str, may_nest: bool, cached: bool, theaters: u32) {
        if let Some(place) = self.files.locate_in(name, may_nest, theaters)
            && self.tried.insert((place.label.clone(), theaters))
        {
            self.add(place, cached, theaters);
        }
    }

    fn add(&mut self, place: FilePlace, cached: bool, theaters: u32) {
        let Some(index) = (self.open)(&place, theaters != 0) else { return };
        let files = &mut self.files;
        for same_hash in index.members().chunk_by(|a, b| a.hash == b.hash) {
            files.holders.entry(same_hash[0].hash).or_default().push(files.archives.len() as u32);
        }
        files.archives.push(Archive { place, index, cached, theaters });
    }
}
