//! Standard error: diagnostics, messages and progress. A closed stream there is never a failure.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use anstream::{AutoStream, ColorChoice};
use clap::builder::styling::{AnsiColor, Style};
use groundplan_build::{
    Diagnostic,
    render::{self, printable},
};

use crate::args::{CheckArgs, MessageFormat};

const PROGRESS_AFTER: Duration = Duration::from_secs(1);

pub fn error(message: impl Display) {
    labelled("error", AnsiColor::BrightRed.on_default().bold(), message);
}

pub fn note(message: impl Display) {
    labelled("note", Style::new().bold(), message);
}

fn labelled(label: &str, style: Style, message: impl Display) {
    _ = writeln!(
        anstream::stderr(),
        "{style}{label}{style:#}: {}",
        printable(&message.to_string())
    );
}

pub fn diagnostics(diagnostics: &[Diagnostic], args: &CheckArgs) {
    let src = &args.src;
    let lines = |line: &dyn Fn(&Diagnostic) -> String| {
        diagnostics.iter().map(|it| line(it) + "\n").collect()
    };
    let has_colour = args.message_format == MessageFormat::Human
        && AutoStream::choice(&io::stderr()) != ColorChoice::Never;
    let text: String = match args.message_format {
        MessageFormat::Human => render::human(diagnostics, src, has_colour),
        MessageFormat::Short => lines(&|it| render::short(it, src)),
        MessageFormat::Json => {
            lines(&|it| serde_json::to_string(&render::Json::new(it, src)).unwrap_or_default())
        }
    };
    _ = if has_colour {
        anstream::stderr().write_all(text.as_bytes())
    } else {
        io::stderr().write_all(text.as_bytes())
    };
}

/// Does `work`, and on a terminal counts the seconds once it has taken more than one.
pub fn with_progress<T>(activity: &str, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let started = Instant::now();
    thread::scope(|scope| {
        let (_running, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            let (mut wait, mut line) = (PROGRESS_AFTER, String::new());
            while finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                line = format!("{activity}... {:.1} s", started.elapsed().as_secs_f32());
                _ = write!(io::stderr(), "\r{line}");
                wait = PROGRESS_AFTER / 10;
            }
            if !line.is_empty() {
                _ = write!(io::stderr(), "\r{:width$}\r", "", width = line.len());
            }
        });
        work()
    })
}

/// `1 type` or `2 types`.
pub fn count(n: usize, noun: &str) -> String {
    format!("{n} {noun}{}", if n == 1 { "" } else { "s" })
}
