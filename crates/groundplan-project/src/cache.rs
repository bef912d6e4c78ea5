//! Keeps parsed files from one load to the next.

use std::{
    any::{Any, TypeId},
    io,
    path::Path,
    sync::Arc,
};

use foldhash::HashMap;
use groundplan_compiler::{Diagnostic, FilePlace};

use crate::{
    files::{Files, Kind, Stamp},
    parse::{Parse, ReadError, damaged_archive, hash_of},
};

/// A file, and what it is read as.
type Key = (FilePlace, TypeId);

#[derive(Clone, Debug, Default)]
pub(crate) struct Cache {
    /// What the last load read. Whatever this one does not ask for is dropped.
    previous: HashMap<Key, Cached>,
    current: HashMap<Key, Cached>,
}

#[derive(Clone, Debug)]
pub(crate) struct Cached {
    pub stamp: Stamp,
    /// Whether the same stamp later on will mean the same contents.
    is_trusted: bool,
    /// A hash of the contents.
    pub hash: u64,
    parsed: Result<Arc<dyn Any + Send + Sync>, Box<Diagnostic>>,
}

impl Cached {
    pub fn parsed<T: Parse>(&self) -> Result<Arc<T>, Box<Diagnostic>> {
        Ok(self.parsed.clone()?.downcast().expect("the type is part of the key"))
    }
}

impl Cache {
    pub fn begin_load(&mut self) {
        self.previous = std::mem::take(&mut self.current);
    }

    /// Keeps everything after a load that stopped early, since the next may get further.
    pub fn keep_unused(&mut self) {
        let current = std::mem::take(&mut self.current);
        self.current = std::mem::take(&mut self.previous);
        self.current.extend(current);
    }

    /// Has the chosen files read again, whatever their stamps say. Returns whether there are any.
    pub fn distrust(&mut self, is_chosen: impl Fn(&FilePlace) -> bool) -> bool {
        let chosen = self.current.iter_mut().filter(|((place, _), _)| is_chosen(place));
        chosen.map(|(_, cached)| cached.is_trusted = false).count() > 0
    }

    pub fn insert<T: Parse>(&mut self, place: FilePlace, cached: Cached) {
        self.current.insert((place, TypeId::of::<T>()), cached);
    }

    /// Reads and parses a file. It skips the read if the stamp is trusted and the same, and the
    /// parse if the contents are the same.
    pub fn read<T: Parse>(
        &self,
        files: &dyn Files,
        path: &Path,
        place: &FilePlace,
    ) -> io::Result<Cached> {
        let key = (place.clone(), TypeId::of::<T>());
        if let Some(known) = self.current.get(&key) {
            return Ok(known.clone());
        }
        // The stamp is taken first, so that a write during the reading leaves it out of date.
        let stamp = files.stamp(path)?;
        if stamp.kind() != Kind::File {
            return Err(io::Error::other("it is not a regular file"));
        }
        let old = self.previous.get(&key);
        if let Some(old) = old.filter(|old| old.is_trusted && old.stamp == stamp) {
            return Ok(old.clone());
        }
        let is_trusted = stamp.is_settled();
        let range = place.member.clone().unwrap_or(0..stamp.size());
        let contents = if place.is_cut_off {
            Err(ReadError::Refused(damaged_archive(place, "its archive ends before it does")))
        } else {
            T::read(place, files.open(path, range.start)?, range.end - range.start)
        };
        let (hash, parsed) = match contents {
            Ok(contents) => {
                let hash = hash_of(&contents);
                let unchanged = old.filter(|old| old.hash == hash).map(|old| old.parsed.clone());
                (hash, unchanged.unwrap_or_else(|| Ok(Arc::new(T::parse(place, contents)))))
            }
            Err(ReadError::Refused(refusal)) => (hash_of(&refusal.message), Err(refusal)),
            Err(ReadError::Io(error)) => return Err(error),
        };
        Ok(Cached { stamp, is_trusted, hash, parsed })
    }
}
