//! The standard streams. A reader that goes away, as `head` does, never changes the exit status.

use std::{
    fmt::Display,
    io::{self, BufWriter, IsTerminal, Write},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use anstream::{AutoStream, ColorChoice};
use clap::builder::styling::{AnsiColor, Style};
use groundplan_build::{
    Diagnostic,
    render::{Printer, printable, write_json_line},
};

use crate::args::MessageFormat;

const PROGRESS_AFTER: Duration = Duration::from_secs(1);

/// Standard output, which drops what it is given once its reader has gone.
#[derive(Default)]
pub struct Stdout {
    is_closed: bool,
}

impl Stdout {
    fn attempt(
        &mut self,
        operation: impl FnOnce(&mut io::Stdout) -> io::Result<()>,
    ) -> io::Result<()> {
        if self.is_closed {
            return Ok(());
        }
        let result = operation(&mut io::stdout());
        self.is_closed =
            result.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe);
        if self.is_closed { Ok(()) } else { result }
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|stream| stream.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(Write::flush)
    }
}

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

pub fn diagnostics(diagnostics: &[Diagnostic], printer: Printer<'_>, format: MessageFormat) {
    let has_colour = AutoStream::choice(&io::stderr()) != ColorChoice::Never;
    let mut stream = BufWriter::with_capacity(64 << 10, io::stderr());
    let mut each = diagnostics.iter();
    _ = match format {
        MessageFormat::Human if has_colour => {
            anstream::stderr().write_all(printer.human(diagnostics, true).as_bytes())
        }
        MessageFormat::Human => stream.write_all(printer.human(diagnostics, false).as_bytes()),
        MessageFormat::Short => {
            each.try_for_each(|diagnostic| writeln!(stream, "{}", printer.short(diagnostic)))
        }
        MessageFormat::Github => {
            each.try_for_each(|diagnostic| writeln!(stream, "{}", printer.github(diagnostic)))
        }
        MessageFormat::Json => {
            each.try_for_each(|diagnostic| write_json_line(&mut stream, &printer.json(diagnostic)))
        }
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
