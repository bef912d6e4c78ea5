//! The thread that reads, checks and compares each new pack.
//!
//! It reads the file's header once a second, and that alone keeps it right. Events from the system
//! only make it look sooner.

use std::{
    fs::{self, File},
    io::{self, Read},
    mem,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        mpsc::{Receiver, Sender},
    },
    time::Duration,
};

use groundplan_pack::{Pack, layout::Header};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher, event::AccessKind};

use super::changes::Changes;
use crate::owned::{OpenError, OwnedPack};

/// How often the file is looked at when no event comes.
const RESCAN_INTERVAL: Duration = Duration::from_secs(1);
/// The same while its folder cannot be watched, as when it has been deleted.
const UNWATCHED_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Debug)]
pub(super) struct Snapshot {
    pub pack: OwnedPack,
    pub changes: Changes,
}

/// The game swaps what it has for what is new, so that the follower frees the old.
#[derive(Debug, Default)]
pub(super) struct Mailbox {
    pub snapshot: Option<Snapshot>,
    pub has_new_snapshot: bool,
    pub error: Option<OpenError>,
    pub has_new_error: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Signal {
    FileChanged,
    FolderChanged,
    Stop,
}

pub(super) struct Follower {
    path: PathBuf,
    schema: String,
    mailbox: Arc<Mutex<Mailbox>>,
    /// The pack that the game was last known to have.
    in_use: OwnedPack,
    offered: Option<OwnedPack>,
    /// Why the file could not be used when it was last read.
    failure: Option<String>,
}

impl Follower {
    pub fn new(
        path: PathBuf,
        schema: String,
        in_use: OwnedPack,
        mailbox: Arc<Mutex<Mailbox>>,
    ) -> Self {
        Self { path, schema, mailbox, in_use, offered: None, failure: None }
    }

    pub fn run(mut self, receiver: &Receiver<Signal>, sender: &Sender<Signal>) {
        let (mut watcher, mut signals) = (None, Vec::new());
        while !signals.contains(&Signal::Stop) {
            // A change that caused no event shows that the watch is on the wrong folder.
            let missed_change = signals.is_empty() && !self.is_current();
            if watcher.is_none() || missed_change || signals.contains(&Signal::FolderChanged) {
                watcher = self.watch(sender);
            }
            if !signals.is_empty() || !self.is_current() {
                self.reload();
            }
            let first = receiver.recv_timeout(if watcher.is_some() {
                RESCAN_INTERVAL
            } else {
                UNWATCHED_INTERVAL
            });
            signals = first.into_iter().chain(receiver.try_iter()).collect();
        }
    }

    /// Watches the folder, because a bake replaces the file and a watch would stay with the old one.
    fn watch(&self, sender: &Sender<Signal>) -> Option<RecommendedWatcher> {
        let folder = self.path.parent()?;
        let names = (
            self.path.file_name().map(ToOwned::to_owned),
            folder.file_name().map(ToOwned::to_owned),
        );
        let sender = sender.clone();
        let handler = move |event: notify::Result<notify::Event>| {
            let Some(event) = event.ok().filter(|event| !event.need_rescan()) else {
                _ = sender.send(Signal::FolderChanged);
                return;
            };
            if matches!(event.kind, EventKind::Access(kind) if !matches!(kind, AccessKind::Close(_)))
            {
                return;
            }
            for name in event.paths.iter().map(|path| path.file_name()) {
                if name == names.0.as_deref() {
                    _ = sender.send(Signal::FileChanged);
                } else if name == names.1.as_deref() {
                    _ = sender.send(Signal::FolderChanged);
                }
            }
        };
        let mut watcher = notify::recommended_watcher(handler).ok()?;
        watcher.watch(folder, RecursiveMode::NonRecursive).ok()?;
        Some(watcher)
    }

    /// Whether the file's header is that of the newest pack. Its size and time could mislead.
    fn is_current(&self) -> bool {
        let mut header = [0; size_of::<Header>()];
        self.failure.is_none()
            && require_file(&self.path)
                .and_then(|()| File::open(&self.path)?.read_exact(&mut header))
                .is_ok()
            && Pack::stated_hash(&header) == Some(self.newest().pack().hash())
    }

    fn newest(&self) -> &OwnedPack {
        self.offered.as_ref().unwrap_or(&self.in_use)
    }

    fn lock(mailbox: &Mutex<Mailbox>) -> MutexGuard<'_, Mailbox> {
        mailbox.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn reload(&mut self) {
        let checked =
            require_file(&self.path).map_err(|error| OpenError::Io(self.path.clone(), error));
        let result = checked.and_then(|()| OwnedPack::read_for(&self.path, &self.schema));
        let last_failure =
            mem::replace(&mut self.failure, result.as_ref().err().map(OpenError::to_string));
        match result {
            Ok(pack) => self.offer(pack),
            Err(_) if last_failure == self.failure => {}
            Err(error) => {
                let mut mailbox = Self::lock(&self.mailbox);
                (mailbox.error, mailbox.has_new_error) = (Some(error), true);
            }
        }
    }

    fn offer(&mut self, pack: OwnedPack) {
        let mut mailbox = Self::lock(&self.mailbox);
        mailbox.has_new_error = false;
        if pack.pack().hash() == self.newest().pack().hash() {
            return;
        }
        // Withdraw an offer that the game has not taken, so that the changes count from what it has.
        let was_taken = !mem::take(&mut mailbox.has_new_snapshot);
        let spent = mailbox.snapshot.take();
        drop(mailbox);
        if let Some(offered) = self.offered.take().filter(|_| was_taken) {
            self.in_use = offered;
        }
        if pack.pack().hash() != self.in_use.pack().hash() {
            let changes = Changes::between(self.in_use.pack(), pack.pack());
            self.offered = Some(pack.clone());
            let mut mailbox = Self::lock(&self.mailbox);
            (mailbox.snapshot, mailbox.has_new_snapshot) = (Some(Snapshot { pack, changes }), true);
        }
        drop(spent);
    }
}

/// Opening a pipe would wait for ever.
fn require_file(path: &Path) -> io::Result<()> {
    if fs::metadata(path)?.is_file() {
        Ok(())
    } else {
        Err(io::Error::other("it is not a regular file"))
    }
}
