//! Following a pack on disk. A thread reads, checks and compares; the game only swaps.

mod changes;
mod follower;

use std::{
    mem,
    path::Path,
    sync::{
        Arc, Mutex,
        mpsc::{self, Sender},
    },
    thread::{self, JoinHandle},
};

use groundplan_pack::Pack;

pub use self::changes::Changes;
use self::follower::{Follower, Mailbox, Signal, Snapshot};
use crate::owned::{OpenError, OwnedPack};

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

impl LivePack {
    /// Reads the pack at `path`, and follows it from now on.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, OpenError> {
        Self::open_for(path, "")
    }

    /// As [`Self::open`], for a game that was compiled with `schema`, the `SCHEMA` of its generated
    /// code. A pack that does not fit it is refused, now and at each reload.
    pub fn open_for(path: impl AsRef<Path>, schema: &str) -> Result<Self, OpenError> {
        let failure = |error| OpenError::Io(path.as_ref().to_owned(), error);
        let path = std::path::absolute(&path).map_err(failure)?;
        let pack = OwnedPack::read_for(&path, schema)?;
        let (signals, receiver) = mpsc::channel();
        let mailbox = Arc::default();
        let follower = Follower::new(path, schema.to_owned(), pack.clone(), Arc::clone(&mailbox));
        let sender = signals.clone();
        let thread = thread::Builder::new().name("groundplan-live".to_owned());
        let follower = thread.spawn(move || follower.run(&receiver, &sender)).map_err(failure)?;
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
