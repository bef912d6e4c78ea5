//! The `groundplan` command line. It is a library so that `cargo xtask` runs the very same code.
//!
//! To bake from a program, use `groundplan-build`; to read a pack, `groundplan-pack`.

mod args;
mod art;
mod bake;
mod init;
mod inspect;
mod json_schema;
mod report;
mod show;
mod status;
mod terminal;
mod verify;
mod watch;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use args::{Cli, Command};
use clap::{CommandFactory, Parser};
use status::Status;

/// Runs the command in this process's arguments.
pub fn run() -> ExitCode {
    let mut out = io::BufWriter::with_capacity(64 << 10, terminal::Stdout::default());
    let result = dispatch(Cli::parse().command, &mut out);
    match result.and_then(|status| Ok(out.flush().map(|()| status)?)) {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) => {
            terminal::error(error);
            ExitCode::from(2)
        }
    }
}

fn dispatch(command: Command, out: &mut impl Write) -> anyhow::Result<Status> {
    match command {
        Command::Bake(args) => bake::bake(&args, out),
        Command::Check(args) => bake::check(&args, out),
        // A watcher that nobody reads any more has to stop, so it must see a closed pipe.
        Command::Watch(args) => watch::watch(&args, &mut io::stdout()),
        Command::Verify(args) => verify::verify(&args, out),
        Command::Dump(args) => inspect::dump(&args, out),
        Command::Diff(args) => inspect::diff(&args, out),
        Command::Show(args) => show::show(&args, out),
        Command::Report(args) => report::report(&args, out),
        Command::Init(args) => init::init(&args, out),
        Command::Schema(args) => json_schema::print(&args, out),
        Command::Completions { shell } => {
            // Generated in memory, because the generator panics if it cannot write.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "groundplan", &mut script);
            out.write_all(&script)?;
            Ok(Status::Success)
        }
    }
}
