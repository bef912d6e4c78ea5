//! `cargo xtask COMMAND`: any `groundplan` command, or one of the project's own tasks.

mod conformance;

use std::{path::PathBuf, process::ExitCode};

use clap::{Parser, Subcommand};

/// The project's own tasks. Any other command, such as `bake`, goes to groundplan.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
struct Cli {
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Compare bakes of real mods with their expected.jsonl
    Conformance {
        /// A mod's folder, or a folder of them
        #[arg(default_value = "../shared/mods")]
        mods: PathBuf,
    },
}

fn main() -> ExitCode {
    let command = std::env::args_os().nth(1).unwrap_or_else(|| "help".into());
    if !command
        .to_str()
        .is_some_and(|name| Task::has_subcommand(name) || matches!(name, "help" | "--help" | "-h"))
    {
        return groundplan::run();
    }
    let result = match Cli::parse().task {
        Task::Conformance { mods } => conformance::run(&mods),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Copies a folder's contents. The copies are writable even if the originals are not.
fn copy_folder(from: &std::path::Path, to: &std::path::Path) -> anyhow::Result<()> {
    std::fs::create_dir_all(to)?;
    for path in conformance::entries(from)? {
        let copy = to.join(path.file_name().unwrap_or_default());
        if path.is_dir() {
            copy_folder(&path, &copy)?
        } else {
            std::fs::write(copy, std::fs::read(&path)?)?
        }
    }
    Ok(())
}
