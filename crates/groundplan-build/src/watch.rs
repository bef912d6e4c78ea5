//! Bakes on every change.
//!
//! Events are only hints. Each one leads to a fresh discovery, in which unchanged files are not
//! parsed again, and to a bake if the contents differ. The result is published only if no input
//! changed meanwhile and none is half written.

mod activity;
mod subscription;
mod writers;

use std::{
    fs,
    path::PathBuf,
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    time::{Duration, Instant},
};

use self::{activity::Activity, subscription::Subscription};
use crate::{
    Bake, Error, Inputs, Project,
    discover::{self, Cache},
    publish,
};

/// How long files must stay untouched when nothing tells that their writer has finished.
pub const QUIET_PERIOD: Duration = Duration::from_millis(200);

/// What a [`Watcher`] has to tell.
#[derive(Debug)]
pub enum Report<'r> {
    /// The sources were baked, and the pack was published unless they have errors.
    Baked {
        /// The outcome.
        bake: &'r Bake,
        /// The pack that was published before, if there was one.
        previous: Option<&'r [u8]>,
        /// The time from starting to read to having published.
        elapsed: Duration,
    },
    /// The published pack had been deleted, and was written again.
    Restored,
    /// Nothing is published while this input is open for writing.
    Waiting(&'r PathBuf),
    /// Something could not be read or written. The watcher goes on.
    Failed(&'r Error),
}

enum Signal {
    Event(notify::Result<notify::Event>),
    Stop,
}

/// Tells a running [`Watcher`] things from another thread.
#[derive(Clone, Debug)]
pub struct Remote(Sender<Signal>);

impl Remote {
    /// Makes the watcher return, once it has finished any bake.
    pub fn stop(&self) {
        _ = self.0.send(Signal::Stop);
    }
}

/// Keeps a project's pack current.
pub struct Watcher {
    project: Project,
    cache: Cache,
    sender: Sender<Signal>,
    signals: Receiver<Signal>,
    is_stopped: bool,
    activity: Activity,
    /// The fingerprint of the sources that were last reported on.
    reported: Option<u64>,
    last_failure: Option<String>,
    announced_wait: Option<PathBuf>,
    /// The last good pack.
    published: Option<Vec<u8>>,
}

impl Watcher {
    /// A watcher that has not started yet.
    pub fn new(project: &Project) -> Result<Self, Error> {
        let mut project = project.clone();
        for path in [&mut project.src, &mut project.out] {
            *path =
                activity::real_path(&std::path::absolute(&path).map_err(Error::of("find", &path))?);
        }
        let (sender, signals) = mpsc::channel();
        Ok(Self {
            cache: Cache::retentive(),
            sender,
            signals,
            is_stopped: false,
            activity: Activity::new(project.pack_path()),
            reported: None,
            last_failure: None,
            announced_wait: None,
            published: fs::read(project.pack_path())
                .ok()
                .filter(|pack| groundplan_pack::Pack::open(pack).is_ok()),
            project,
        })
    }

    /// A handle for stopping it.
    pub fn remote(&self) -> Remote {
        Remote(self.sender.clone())
    }

    /// Bakes now and after every change that the system reports, until it is stopped.
    pub fn run(mut self, mut report: impl FnMut(Report<'_>)) -> Result<(), Error> {
        let mut subscription = Subscription::new(self.sender.clone())?;
        while self.wait_for_work(&mut report) {
            let started = Instant::now();
            let touched = self.activity.begin();
            self.cache.distrust(|path| {
                touched.as_ref().is_none_or(|it| it.contains(&self.project.src.join(path)))
            });
            let (outcome, inputs) = self.bake_if_changed();
            self.activity.track(&inputs);
            if subscription.cover(&mut self.activity)? {
                // Whatever happened in a folder before it was watched went unseen.
                self.activity.lose_track();
                continue;
            }
            self.catch_up(&subscription);
            if self.activity.is_calm(&inputs) {
                self.conclude(outcome, started, &mut report);
                subscription.cover(&mut self.activity)?;
            }
        }
        Ok(())
    }

    /// As [`Self::run`], but looks at the files every `interval`, for drives that report nothing.
    ///
    /// A change is published once two looks in a row have agreed on it.
    pub fn poll(mut self, interval: Duration, mut report: impl FnMut(Report<'_>)) {
        let mut last_seen = None;
        loop {
            let started = Instant::now();
            let (discovered, inputs) = discover::discover(&self.project, &mut self.cache);
            let seen = self.cache.fingerprint();
            let mut wait = interval;
            if std::mem::replace(&mut last_seen, seen) != seen {
                wait = QUIET_PERIOD;
            } else if seen != self.reported
                && let Some(open) = writers::survey().holds_any(&inputs)
            {
                self.announce_wait(open.clone(), &mut report);
            } else {
                let outcome = discovered.map(|found| {
                    (seen != self.reported).then(|| self.project.compile(found, inputs.clone()))
                });
                if !matches!(outcome, Ok(Some(_))) || inputs.changed_file().is_none() {
                    self.conclude(outcome, started, &mut report);
                }
            }
            if self.signals.recv_timeout(wait).is_ok() {
                return;
            }
        }
    }

    fn bake_if_changed(&mut self) -> (Result<Option<Bake>, Error>, Inputs) {
        let (discovered, inputs) = discover::discover(&self.project, &mut self.cache);
        let has_changed = self.cache.fingerprint() != self.reported;
        (
            discovered
                .map(|found| has_changed.then(|| self.project.compile(found, inputs.clone()))),
            inputs,
        )
    }

    /// Publishes and reports.
    fn conclude(
        &mut self,
        outcome: Result<Option<Bake>, Error>,
        started: Instant,
        report: &mut impl FnMut(Report<'_>),
    ) {
        self.announced_wait = None;
        let pack_path = self.project.pack_path();
        let result = outcome.and_then(|bake| {
            let good =
                bake.as_ref().filter(|bake| bake.succeeded).and_then(|bake| bake.pack.as_ref());
            if let Some(pack) = good {
                publish::replace(&pack_path, pack)?;
            } else if let Some(pack) = self.published.as_ref().filter(|_| !pack_path.exists()) {
                publish::replace(&pack_path, pack)?;
                report(Report::Restored);
            }
            if let Some(mut bake) = bake {
                report(Report::Baked {
                    bake: &bake,
                    previous: self.published.as_deref(),
                    elapsed: started.elapsed(),
                });
                self.reported = self.cache.fingerprint();
                if bake.succeeded {
                    self.published = bake.pack.take();
                }
            }
            Ok(())
        });
        let failure = result.as_ref().err().map(ToString::to_string);
        if let Err(error) = &result {
            self.reported = None;
            self.activity.retry_later();
            if failure != self.last_failure {
                report(Report::Failed(error));
            }
        }
        self.last_failure = failure;
    }

    fn announce_wait(&mut self, path: PathBuf, report: &mut impl FnMut(Report<'_>)) {
        if self.announced_wait.as_ref() != Some(&path) {
            report(Report::Waiting(self.announced_wait.insert(path)));
        }
    }

    /// Sleeps until a bake is due. Returns `false` when it is time to stop.
    fn wait_for_work(&mut self, report: &mut impl FnMut(Report<'_>)) -> bool {
        loop {
            while let Ok(signal) = self.signals.try_recv() {
                self.receive(signal);
            }
            if self.is_stopped {
                return false;
            }
            let timeout = match self.activity.next_step() {
                activity::Step::Bake => return true,
                activity::Step::Sleep(timeout) => timeout,
                activity::Step::AwaitClose(path) => {
                    self.announce_wait(path, report);
                    None
                }
            };
            match timeout.map_or_else(
                || self.signals.recv().map_err(RecvTimeoutError::from),
                |it| self.signals.recv_timeout(it),
            ) {
                Ok(signal) => self.receive(signal),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return false,
            }
        }
    }

    /// Takes in every event that has happened so far, even those still on their way.
    fn catch_up(&mut self, subscription: &Subscription) {
        let Some(marker) = subscription.send_marker() else { return };
        while let Ok(signal) = self.signals.recv_timeout(QUIET_PERIOD) {
            match signal {
                Signal::Event(Ok(event)) if event.paths.iter().any(|path| path == marker) => return,
                signal => self.receive(signal),
            }
        }
        // The marker was lost, and so perhaps were other events.
        self.activity.lose_track();
    }

    fn receive(&mut self, signal: Signal) {
        match signal {
            Signal::Stop => self.is_stopped = true,
            Signal::Event(Ok(event)) if !event.need_rescan() => self.activity.observe(&event),
            Signal::Event(_) => self.activity.lose_everything(),
        }
    }
}
