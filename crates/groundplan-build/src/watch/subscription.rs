//! Keeps the system's watches in line with the folders that matter.

use std::{
    collections::{BTreeMap, BTreeSet},
    io,
    path::{Path, PathBuf},
};

use groundplan_project::{Disk, Error, Files, Inputs, Stamp};
use notify::{Config, EventHandler, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use crate::replace::folder_of;

/// inotify watches one folder at a time, so leaving out `.git` and the like saves watches. On
/// Windows a watch on a subfolder would stop its parent from being renamed.
const MODE: RecursiveMode =
    if cfg!(target_os = "linux") { RecursiveMode::NonRecursive } else { RecursiveMode::Recursive };

pub(super) struct Subscription {
    watcher: RecommendedWatcher,
    /// By real path. A watch stays with its folder, so the stamp tells when one has been replaced.
    watched: BTreeMap<PathBuf, Stamp>,
}

fn failure(path: &Path) -> impl FnOnce(notify::Error) -> Error {
    move |error| Error::of("watch", path)(io::Error::other(error))
}

impl Subscription {
    pub fn new(src: &Path, handler: impl EventHandler) -> Result<Self, Error> {
        let config =
            Config::default().with_event_kinds(EventKindMask::CORE | EventKindMask::ACCESS_CLOSE);
        let watcher = RecommendedWatcher::new(handler, config).map_err(failure(src))?;
        Ok(Self { watcher, watched: BTreeMap::new() })
    }

    /// Watches the folders of `inputs`, and no others. Returns whether any of them is new.
    pub fn cover(&mut self, inputs: &Inputs) -> Result<bool, Error> {
        let wanted = folders_to_watch(inputs);
        self.watched.retain(|folder, stamp| {
            let is_wanted = wanted.get(folder).is_some_and(|now| now.is_of_same_file(stamp));
            if !is_wanted {
                _ = self.watcher.unwatch(folder);
            }
            is_wanted
        });
        let n_kept = self.watched.len();
        for (folder, stamp) in wanted {
            if self.watched.contains_key(&folder) {
                continue;
            }
            match self.watcher.watch(&folder, MODE) {
                Ok(()) => _ = self.watched.insert(folder, stamp),
                // It went away just now, and the next look will show that.
                Err(_) if !folder.exists() => {}
                Err(error) => return Err(failure(&folder)(error)),
            }
        }
        Ok(self.watched.len() > n_kept)
    }
}

fn folders_to_watch(inputs: &Inputs) -> BTreeMap<PathBuf, Stamp> {
    let parents = inputs.files().map(|file| folder_of(file));
    let folders: BTreeSet<_> =
        parents.chain(inputs.folders().iter().map(PathBuf::as_path)).collect();
    let real: BTreeSet<_> = folders.into_iter().flat_map(|folder| Disk.real_path(folder)).collect();
    let is_covered = |folder: &Path| {
        MODE == RecursiveMode::Recursive
            && folder.ancestors().skip(1).any(|outer| real.contains(outer))
    };
    let outermost = real.iter().filter(|folder| !is_covered(folder));
    outermost.filter_map(|folder| Some((folder.clone(), Disk.stamp(folder).ok()?))).collect()
}
