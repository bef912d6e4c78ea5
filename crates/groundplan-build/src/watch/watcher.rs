//! The loop: look, wait until the change is complete, bake, publish.

use std::{
    ffi::OsStr,
    fs,
    path::PathBuf,
    sync::mpsc::{self, Receiver, Sender},
    time::{Duration, Instant},
};

use groundplan_pack::Pack;
use groundplan_project::{Error, Inputs, Loaded, Workspace};
use notify::{Event, EventKind, event::ModifyKind};

use super::{
    pending::{Hold, Pending},
    subscription::Subscription,
};
use crate::{
    bake::Bake,
    destination::{Destination, Format},
    outputs::Outputs,
    project::Project,
};

/// How often the project is looked at when no event comes.
const RESCAN_INTERVAL: Duration = Duration::from_secs(1);

/// What a [`Watcher`] has to tell.
#[derive(Debug)]
#[non_exhaustive]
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
    /// The published pack had been deleted or replaced, and was written again.
    Restored,
    /// The bake waits, since this input is open for writing.
    Waiting(&'r PathBuf),
    /// Something could not be read or written. The watcher goes on.
    Failed(&'r Error),
    /// The system will not report changes. The watcher goes on, and finds them a little later.
    Unwatched(&'r Error),
}

enum Signal {
    Event(notify::Result<Event>),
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
    outputs: Outputs,
    workspace: Workspace,
    sender: Sender<Signal>,
    signals: Receiver<Signal>,
    /// What the latest look found.
    seen: Inputs,
    /// What the latest result was made from.
    baked: Inputs,
    last_bake: Option<Bake>,
    pending: Option<Pending>,
    /// The last good pack.
    published: Option<Vec<u8>>,
    /// The code that was generated from it, with the path of each file.
    generated: Vec<(PathBuf, String)>,
    /// The last failure or wait that was reported, so that it is not repeated.
    last_notice: Option<String>,
}

impl Watcher {
    /// A watcher that has not started yet. It fails if the pack's path holds something else.
    pub fn new(project: &Project) -> Result<Self, Error> {
        Destination::claim(&project.pack_path(), Format::Pack, &Inputs::default())?;
        let (sender, signals) = mpsc::channel();
        Ok(Self {
            project: project.clone(),
            workspace: project.workspace(),
            sender,
            signals,
            seen: Inputs::default(),
            baked: Inputs::default(),
            last_bake: None,
            pending: None,
            published: fs::read(project.pack_path()).ok().filter(|pack| Pack::open(pack).is_ok()),
            outputs: Outputs::default(),
            generated: Vec::new(),
            last_notice: None,
        })
    }

    /// Keeps the `rust` and `c_header` of `outputs` current too. It fails if one holds something else.
    pub fn generating(self, outputs: Outputs) -> Result<Self, Error> {
        let code =
            outputs.rust.iter().chain(&outputs.c_header).map(|path| (path.clone(), Format::Code));
        let paths = code.chain([(self.project.pack_path(), Format::Pack)]);
        let claimed: Result<Vec<_>, _> =
            paths.map(|(path, format)| Destination::claim(&path, format, &self.seen)).collect();
        Destination::check_distinct(&claimed?.iter().collect::<Vec<_>>())?;
        Ok(Self { outputs, ..self })
    }

    /// A handle for stopping it.
    pub fn remote(&self) -> Remote {
        Remote(self.sender.clone())
    }

    /// Bakes now and after every change, until it is stopped.
    pub fn run(mut self, mut report: impl FnMut(Report<'_>)) {
        let sender = self.sender.clone();
        let subscription = Subscription::new(&self.project.src, move |event| {
            _ = sender.send(Signal::Event(event))
        });
        let mut subscription =
            subscription.inspect_err(|error| report(Report::Unwatched(error))).ok();
        let mut wait = Duration::ZERO;
        while self.sleep(wait) {
            if let Some(soon) = self.look(true, &mut report) {
                wait = soon;
                continue;
            }
            wait = match subscription.as_mut().map(|subscription| subscription.cover(&self.seen)) {
                // Whatever happened in a folder before it was watched caused no event.
                Some(Ok(true)) => Duration::ZERO,
                Some(Err(error)) => {
                    report(Report::Unwatched(&error));
                    subscription = None;
                    RESCAN_INTERVAL
                }
                Some(Ok(false)) | None => RESCAN_INTERVAL,
            };
        }
    }

    /// As [`Self::run`], but only looks at the files every `interval`, for drives that report nothing.
    pub fn poll(mut self, interval: Duration, mut report: impl FnMut(Report<'_>)) {
        let mut wait = Duration::ZERO;
        while self.sleep(wait) {
            wait = self.look(false, &mut report).unwrap_or(interval);
        }
    }

    /// Looks at the project once, and bakes it if it has changed. While a change is incomplete, it
    /// returns how soon to look again.
    fn look(
        &mut self,
        trusts_system: bool,
        report: &mut impl FnMut(Report<'_>),
    ) -> Option<Duration> {
        let started = Instant::now();
        let Loaded { discovery, inputs, .. } = self.workspace.load();
        self.seen = inputs.clone();
        if inputs.has_same_contents(&self.baked) {
            self.pending = None;
            let restored = self.restore(report);
            self.report_failure(discovery.map(drop).and(restored), report);
            return None;
        }

        let mut pending = self.pending.take().unwrap_or_else(Pending::new);
        if let Some(hold) = pending.hold(&inputs, &self.baked, trusts_system) {
            if let Hold::Writer(path) = &hold
                && pending.is_quiet()
                && self.is_new_notice(path.display().to_string())
            {
                report(Report::Waiting(path));
            }
            return Some(self.pending.insert(pending).next_look());
        }
        // A failure to write is met again, and reported, when the whole bake is published.
        let mut published_after = None;
        let mut publish_early = |pack: &[u8]| {
            if !self.project.deny_warnings && !pending.is_superseded() && self.write(pack).is_ok() {
                published_after = Some(started.elapsed());
            }
        };
        let bake = discovery.map(|found| {
            let previous = self.last_bake.as_ref();
            Bake::new(&self.project, found, inputs.clone(), previous, Some(&mut publish_early))
        });
        if published_after.is_none() && pending.is_superseded() {
            return Some(self.pending.insert(pending).next_look());
        }
        let outcome = match bake {
            Ok(bake) => {
                self.publish(bake, published_after, started, report).map(|()| self.baked = inputs)
            }
            Err(error) => {
                self.baked = inputs;
                Err(error)
            }
        };
        self.report_failure(outcome, report);
        None
    }

    /// `elapsed` is when the pack itself was written, if it has been.
    fn publish(
        &mut self,
        mut bake: Bake,
        elapsed: Option<Duration>,
        started: Instant,
        report: &mut impl FnMut(Report<'_>),
    ) -> Result<(), Error> {
        if let Some(pack) = bake.pack.as_ref().filter(|_| bake.succeeded) {
            if elapsed.is_none() {
                self.write(pack)?;
            }
            self.generated = bake.generate_code(&self.outputs);
            self.write_code()?;
        }
        report(Report::Baked {
            bake: &bake,
            previous: self.published.as_deref(),
            elapsed: elapsed.unwrap_or_else(|| started.elapsed()),
        });
        if bake.succeeded {
            self.published = bake.pack.take();
        }
        self.last_bake = Some(bake);
        Ok(())
    }

    fn restore(&self, report: &mut impl FnMut(Report<'_>)) -> Result<(), Error> {
        if self.published.as_ref().map_or(Ok(false), |pack| self.write(pack))? {
            report(Report::Restored);
        }
        self.write_code()
    }

    fn write_code(&self) -> Result<(), Error> {
        let write = |(path, code): &(PathBuf, String)| {
            Destination::claim(path, Format::Code, &self.seen)?.write(code.as_bytes())
        };
        self.generated.iter().try_for_each(|file| write(file).map(drop))
    }

    fn write(&self, pack: &[u8]) -> Result<bool, Error> {
        Destination::claim(&self.project.pack_path(), Format::Pack, &self.seen)?.write(pack)
    }

    fn report_failure(&mut self, outcome: Result<(), Error>, report: &mut impl FnMut(Report<'_>)) {
        match outcome {
            Ok(()) => self.last_notice = None,
            Err(error) if self.is_new_notice(error.to_string()) => report(Report::Failed(&error)),
            Err(_) => {}
        }
    }

    fn is_new_notice(&mut self, notice: String) -> bool {
        self.last_notice.replace(notice) != self.last_notice
    }

    /// Sleeps for `duration`, or until an event that may matter. Returns `false` when it is time to stop.
    fn sleep(&mut self, duration: Duration) -> bool {
        let mut deadline = Instant::now() + duration;
        // Events that are already there are taken in too, but an endless stream of them is not.
        let mut cutoff = deadline + RESCAN_INTERVAL / 10;
        while Instant::now() < cutoff {
            match self.signals.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(Signal::Stop) => return false,
                Ok(Signal::Event(event)) => {
                    if event.map_or(true, |event| self.take_in(&event)) {
                        deadline = deadline.min(Instant::now());
                        cutoff = deadline + RESCAN_INTERVAL / 10;
                    }
                }
                Err(_) => break,
            }
        }
        true
    }

    /// Returns whether the event may matter. It goes by file names alone, since the system may
    /// spell a folder in another way than the project does.
    fn take_in(&mut self, event: &Event) -> bool {
        let changes_folder = matches!(
            event.kind,
            EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))
        );
        let is_hidden = |name: &OsStr| name.as_encoded_bytes().starts_with(b".");
        let mut may_matter = event.need_rescan();
        for name in event.paths.iter().filter_map(|path| path.file_name()) {
            may_matter |= self.workspace.distrust(name) || changes_folder && !is_hidden(name);
        }
        may_matter
    }
}
