//! Decides whether a change is complete. A half-written INI file parses without error.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use groundplan_project::{Disk, Files, InputFile, Inputs};

use super::writers::{QUESTION_DELAY, has_writer};

/// How long the sources must stay the same when nothing else shows that a save is over.
const QUIET_PERIOD: Duration = Duration::from_millis(200);
/// The longest that a change waits for quiet, and the longest that a writer may pause.
const MAX_WAIT: Duration = Duration::from_secs(2);
/// The longest that a change waits for a writer that goes on writing.
const MAX_WAIT_FOR_WRITER: Duration = Duration::from_secs(10);

/// A change that has been seen and not yet published.
pub(super) struct Pending {
    first_seen: Instant,
    last_changed: Instant,
    latest: Inputs,
}

/// Why a change is not baked yet.
pub(super) enum Hold {
    /// This file is open for writing.
    Writer(PathBuf),
    /// The save may not be over.
    Unsure,
}

impl Pending {
    pub fn new() -> Self {
        Self { first_seen: Instant::now(), last_changed: Instant::now(), latest: Inputs::default() }
    }

    /// Takes in a fresh look at the sources, and says whether to wait for another. `trusts_system`
    /// is false on drives where a writer may be on another machine.
    pub fn hold(&mut self, now: &Inputs, baked: &Inputs, trusts_system: bool) -> Option<Hold> {
        if now.difference_from(&self.latest).is_some() {
            (self.last_changed, self.latest) = (Instant::now(), now.clone());
        }
        if self.last_changed.elapsed() >= MAX_WAIT
            || self.first_seen.elapsed() >= MAX_WAIT_FOR_WRITER
        {
            return None;
        }
        let is_quiet = self.is_quiet() || self.is_overdue();
        // Many editors begin a save by emptying the file, or by moving it away.
        let was_emptied = |file: &InputFile| {
            file.stamp.size() == 0 && baked.get(&file.path).is_some_and(|old| old.stamp.size() > 0)
        };
        let is_incomplete =
            now.gone_since(baked).next().is_some() || now.touched_since(baked).any(was_emptied);
        let is_too_soon = self.last_changed.elapsed() < QUESTION_DELAY;
        if !is_quiet && (is_incomplete || is_too_soon || !trusts_system) {
            return Some(Hold::Unsure);
        }
        now.touched_since(baked).find_map(|file| match has_writer(&file.path) {
            Some(true) => Some(Hold::Writer(file.path.clone())),
            None if !is_quiet => Some(Hold::Unsure),
            // A writer may have closed the file after it was read, so the stamp is checked again.
            _ => has_changed(file).then_some(Hold::Unsure),
        })
    }

    /// Whether an input has changed since the last look, and `MAX_WAIT` has not yet passed.
    pub fn is_superseded(&self) -> bool {
        !self.is_overdue()
            && self.latest.files().filter_map(|path| self.latest.get(path)).any(has_changed)
    }

    pub fn is_quiet(&self) -> bool {
        self.last_changed.elapsed() >= QUIET_PERIOD
    }

    fn is_overdue(&self) -> bool {
        self.first_seen.elapsed() >= MAX_WAIT
    }

    /// When to look again if no event comes. Most saves end at once, so the first looks come quickly.
    pub fn next_look(&self) -> Duration {
        (self.last_changed.elapsed() / 4).clamp(Duration::from_millis(1), Duration::from_millis(25))
    }
}

fn has_changed(file: &InputFile) -> bool {
    Disk.stamp(&file.path).ok() != Some(file.stamp)
}
