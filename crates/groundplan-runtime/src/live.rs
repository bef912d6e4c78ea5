//! Following a pack on disk. A thread reads, checks and compares; the game only swaps.

use std::{
    fs, mem,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread::{self, JoinHandle},
    time::{Duration, SystemTime},
};

use groundplan_pack::{Change, Pack, TypeKey};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher, event::AccessKind};

use crate::{OpenError, OwnedPack};

/// How often the file is looked at anyway, for drives and moves that cause no event.
const FALLBACK: Duration = Duration::from_secs(1);
/// The same while its folder cannot be watched, as when it has been deleted.
const UNWATCHED_FALLBACK: Duration = Duration::from_millis(100);

/// A pack that follows its file.
///
/// ```no_run
/// let mut live = groundplan_runtime::LivePack::open("build_out/groundplan.pack")?;
/// loop {
///     if let Some(Ok(changes)) = live.poll() {
///         println!("{} types changed", changes.changed.len());
///     }
///     let pack = live.pack(); // The same until the next `poll`.
/// }
/// # Ok::<(), groundplan_runtime::OpenError>(())
/// ```
#[derive(Debug)]
pub struct LivePack {
    current: Snapshot,
    error: Option<OpenError>,
    mailbox: Arc<Mutex<Mailbox>>,
    signals: Sender<Signal>,
    follower: Option<JoinHandle<()>>,
}

/// The types that differ from those of the pack that the game had before. Each list is sorted.
///
/// A type whose index alone has shifted is in none of them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    /// New types.
    pub added: Vec<TypeKey>,
    /// Types that are gone.
    pub removed: Vec<TypeKey>,
    /// Types with other values.
    pub changed: Vec<TypeKey>,
}

#[derive(Debug)]
struct Snapshot {
    pack: OwnedPack,
    changes: Changes,
}

/// The game swaps what it has for what is new, so that the follower frees the old.
#[derive(Debug, Default)]
struct Mailbox {
    snapshot: Option<Snapshot>,
    has_new_snapshot: bool,
    error: Option<OpenError>,
    has_new_error: bool,
}

enum Signal {
    FileChanged,
    FolderChanged,
    Stop,
}

impl LivePack {
    /// Reads the pack at `path`, and follows it from now on.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, OpenError> {
        let failure = |error| OpenError::Io(path.as_ref().to_owned(), error);
        let path = std::path::absolute(&path).map_err(failure)?;
        let pack = OwnedPack::read(&path)?;
        let (signals, receiver) = mpsc::channel();
        let mailbox = Arc::default();
        let follower = Follower {
            path,
            mailbox: Arc::clone(&mailbox),
            in_use: pack.clone(),
            offered: None,
            seen: None,
        };
        let sender = signals.clone();
        let thread = thread::Builder::new().name("groundplan-live".to_owned());
        let follower = thread.spawn(move || follower.run(&receiver, sender)).map_err(failure)?;
        let current = Snapshot { pack, changes: Changes::default() };
        Ok(Self { current, error: None, mailbox, signals, follower: Some(follower) })
    }

    /// Switches to a newer pack, if one is ready. Call it once a frame.
    ///
    /// It never blocks, allocates or frees. `Some(Err(_))` means that the file has become unusable,
    /// and that the pack stays as it was.
    pub fn poll(&mut self) -> Option<Result<&Changes, &OpenError>> {
        let mut mailbox = self.mailbox.try_lock().ok()?;
        if mem::take(&mut mailbox.has_new_snapshot) {
            mem::swap(&mut self.current, mailbox.snapshot.as_mut()?);
            Some(Ok(&self.current.changes))
        } else if mem::take(&mut mailbox.has_new_error) {
            mem::swap(&mut self.error, &mut mailbox.error);
            self.error.as_ref().map(Err)
        } else {
            None
        }
    }

    /// The pack in use.
    pub fn pack(&self) -> &Pack<'_> {
        self.current.pack.pack()
    }

    /// The pack in use, which can be cloned to keep it past a reload or to give it to a thread.
    pub fn snapshot(&self) -> &OwnedPack {
        &self.current.pack
    }

    /// How the pack in use differs from the one before it.
    pub fn changes(&self) -> &Changes {
        &self.current.changes
    }
}

impl Drop for LivePack {
    fn drop(&mut self) {
        _ = self.signals.send(Signal::Stop);
        _ = self.follower.take().map(JoinHandle::join);
    }
}

impl Changes {
    fn between(old: &Pack<'_>, new: &Pack<'_>) -> Self {
        let mut changes = Self::default();
        for change in Change::between(old, new) {
            match change {
                Change::Added(ty) => changes.added.push(ty.key()),
                Change::Removed(ty) => changes.removed.push(ty.key()),
                Change::Changed { new, .. } => changes.changed.push(new.key()),
                Change::Renumbered { .. } => {}
            }
        }
        [&mut changes.added, &mut changes.removed, &mut changes.changed]
            .into_iter()
            .for_each(|keys| keys.sort_unstable());
        changes
    }
}

struct Follower {
    path: PathBuf,
    mailbox: Arc<Mutex<Mailbox>>,
    /// The pack that the game was last known to have.
    in_use: OwnedPack,
    offered: Option<OwnedPack>,
    /// The file's length and time when it was last read.
    seen: Option<(u64, SystemTime)>,
}

impl Follower {
    fn run(mut self, signals: &Receiver<Signal>, sender: Sender<Signal>) {
        let mut watcher = self.watch(&sender);
        // Once at the start, in case the file was replaced before the watch began.
        let mut has_changed = true;
        loop {
            if has_changed {
                self.reload();
            }
            let first =
                signals.recv_timeout(if watcher.is_some() { FALLBACK } else { UNWATCHED_FALLBACK });
            let went_unreported =
                matches!(first, Err(RecvTimeoutError::Timeout)) && self.stamp() != self.seen;
            let mut must_rewatch = went_unreported;
            has_changed = went_unreported || first.is_ok();
            for signal in first.into_iter().chain(signals.try_iter()) {
                match signal {
                    Signal::Stop => return,
                    Signal::FolderChanged => must_rewatch = true,
                    Signal::FileChanged => {}
                }
            }
            if must_rewatch {
                watcher = self.watch(&sender);
            }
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

    fn stamp(&self) -> Option<(u64, SystemTime)> {
        let metadata = fs::metadata(&self.path).ok()?;
        Some((metadata.len(), metadata.modified().ok()?))
    }

    fn lock(mailbox: &Mutex<Mailbox>) -> MutexGuard<'_, Mailbox> {
        mailbox.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn reload(&mut self) {
        self.seen = self.stamp();
        let pack = match OwnedPack::read(&self.path) {
            Ok(pack) => pack,
            Err(error) => {
                let mut mailbox = Self::lock(&self.mailbox);
                (mailbox.error, mailbox.has_new_error) = (Some(error), true);
                return;
            }
        };
        let mut mailbox = Self::lock(&self.mailbox);
        mailbox.has_new_error = false;
        if pack.pack().hash() == self.offered.as_ref().unwrap_or(&self.in_use).pack().hash() {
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
