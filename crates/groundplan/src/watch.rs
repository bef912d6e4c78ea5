//! `watch`.

use std::{
    collections::HashSet,
    io::{self, Write},
    time::Duration,
};

use groundplan_build::{
    Bake, Project,
    diff::Diff,
    render::{printable, write_json_line},
    watch::{Report, Watcher},
};
use groundplan_compiler::{Diagnostic, FileId};
use groundplan_pack::{Pack, TypeKey};
use serde_json::json;

use crate::{
    args::{MessageFormat, WatchArgs},
    bake::summarise,
    status::Status,
    terminal,
};

const POLL_INTERVAL: Duration = Duration::from_millis(500);
/// How many changed types each bake names.
const MAX_TYPES_NAMED: usize = 12;

pub fn watch(args: &WatchArgs, out: &mut impl Write) -> anyhow::Result<Status> {
    let project = args.common.project()?;
    let format = args.common.sources.options.message_format;
    let watcher = Watcher::new(&project)?.generating(args.code.outputs())?;
    let (on_signal, on_closed_output) = (watcher.remote(), watcher.remote());
    ctrlc::set_handler(move || on_signal.stop())?;
    let mut printed = Ok(());
    let mut known = KnownWarnings::default();
    let print = |report: Report<'_>| {
        let pack_path = project.pack_path();
        let result = match report {
            Report::Baked { bake, previous, elapsed } => {
                known.print_news(bake, &project, format);
                describe(bake, previous, elapsed, &project, format, out)
            }
            Report::Restored => {
                return terminal::note(format_args!(
                    "{} was deleted or replaced, and has been written again",
                    pack_path.display()
                ));
            }
            Report::Waiting(path) => {
                return terminal::note(format_args!(
                    "waiting for {} to be closed by its writer",
                    path.display()
                ));
            }
            Report::Failed(error) => return terminal::error(error),
            Report::Unwatched(error) => {
                return terminal::note(format_args!(
                    "{error}; changes will show within a second or two"
                ));
            }
            _ => return,
        };
        if let Err(error) = result.and_then(|()| out.flush()) {
            printed = Err(error);
            on_closed_output.stop();
        }
    };
    if args.poll {
        watcher.poll(POLL_INTERVAL, print);
    } else {
        watcher.run(print);
    }
    Ok(printed.map(|()| Status::Success)?)
}

/// The warnings of the last good bake, without their lines, which edits shift.
#[derive(Default)]
struct KnownWarnings(HashSet<(Option<FileId>, String, Option<TypeKey>)>);

impl KnownWarnings {
    /// Leaves out those that a person has seen, so that the one a save caused stands out.
    fn print_news(&mut self, bake: &Bake, project: &Project, format: MessageFormat) {
        let identity = |it: &Diagnostic| {
            (it.span.map(|span| span.file), it.message.clone(), it.subjects.first().copied())
        };
        let wants_all = format != MessageFormat::Human || project.deny_warnings;
        let is_news = |it: &&Diagnostic| wants_all || !self.0.contains(&identity(it));
        let news: Vec<_> = bake.diagnostics.iter().filter(is_news).cloned().collect();
        terminal::diagnostics(&news, bake.printer(project), format);
        if let n_old @ 1.. = bake.diagnostics.len() - news.len() {
            terminal::note(format_args!("{} as before", terminal::count(n_old, "warning")));
        }
        if bake.succeeded {
            self.0 = bake.diagnostics.iter().map(identity).collect();
        }
    }
}

fn describe(
    bake: &Bake,
    previous: Option<&[u8]>,
    elapsed: Duration,
    project: &Project,
    format: MessageFormat,
    out: &mut impl Write,
) -> io::Result<()> {
    let packs = previous
        .and_then(|bytes| Pack::open(bytes).ok())
        .zip(bake.open())
        .filter(|_| bake.succeeded);
    let changes = packs.map(|(old, new)| Diff::new(&old, &new, MAX_TYPES_NAMED));
    let milliseconds = elapsed.as_secs_f64() * 1e3;
    if format == MessageFormat::Json {
        write_json_line(out, &json!({ "changes": changes, "milliseconds": milliseconds }))?;
    } else if let Some(changes) = &changes {
        write!(out, "{changes}")?;
    }
    let verb = if changes.is_some_and(|changes| changes.is_empty()) {
        "no change to the pack"
    } else {
        "published"
    };
    summarise(bake, "baked", Some(&format!("{verb} in {milliseconds:.1} ms")), format, out)?;
    if !bake.succeeded && format != MessageFormat::Json {
        let kept = if previous.is_some() { "the last good pack stays; " } else { "" };
        writeln!(out, "{kept}watching {} for a fix", printable(&project.src.to_string_lossy()))?;
    }
    Ok(())
}
