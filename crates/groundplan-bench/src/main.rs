//! `cargo xtask bench`: each target, measured beside its peer in one run.

mod c_calls;
mod corners;
mod generate;
mod grids;
mod ini;
mod measure;
mod reader;
mod reload;
mod scale;
mod shapes;
mod toml_bake;
mod typed;

use std::{
    path::PathBuf,
    process::{Command, ExitCode},
};

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};
use groundplan_build::Project;
use groundplan_runtime::OwnedPack;

use crate::measure::{Table, core_round_trip, show};

#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Args {
    /// What to measure [default: all but scale]
    suites: Vec<Suite>,
    /// The folder of real mods
    #[arg(long, default_value = "../shared/mods")]
    mods: PathBuf,
    /// Report a missed target without failing, as a shared machine needs
    #[arg(long)]
    lenient: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Suite {
    Ini,
    Toml,
    Reload,
    Reader,
    Typed,
    Grids,
    C,
    Corners,
    Scale,
}

/// What every suite needs.
struct Bench {
    mods: PathBuf,
    /// The folder of the binaries that were built with this one.
    binaries: PathBuf,
    scratch: tempfile::TempDir,
    table: Table,
}

impl Bench {
    fn command(&self, name: &str) -> Command {
        Command::new(self.binaries.join(name))
    }

    /// The packs that the runtime is measured on.
    fn packs(&self) -> Result<Vec<(&'static str, OwnedPack)>> {
        let generated = self.scratch.path().join("packs");
        generate::write(&generated, &generate::definitions(10_000, 100))?;
        let sources = [
            ("ts-203", self.mods.join("ts-203")),
            ("emergency", self.mods.join("emergency")),
            ("10,000 definitions", generated),
        ];
        let baked = sources.into_iter().map(|(name, src)| {
            let bytes = Project::new(&src, "build_out")
                .bake()?
                .pack
                .with_context(|| format!("{} does not bake", src.display()))?;
            Ok((name, OwnedPack::new(bytes)?))
        });
        baked.collect()
    }
}

fn main() -> Result<ExitCode> {
    let Args { mut suites, mods, lenient } = Args::parse();
    if suites.is_empty() {
        suites.extend(Suite::value_variants().iter().filter(|&&suite| suite != Suite::Scale));
    }
    // As the command line does, so that the thread that is timed takes its share of the work.
    rayon::ThreadPoolBuilder::new().use_current_thread().build_global()?;
    let binaries = std::env::current_exe()?.with_file_name("");
    let mut bench =
        Bench { mods, binaries, scratch: tempfile::tempdir()?, table: Table::default() };
    for suite in suites {
        let before = core_round_trip();
        match suite {
            Suite::Ini => ini::run(&mut bench)?,
            Suite::Toml => toml_bake::run(&mut bench)?,
            Suite::Reload => reload::run(&mut bench)?,
            Suite::Reader => reader::run(&mut bench)?,
            Suite::Typed => typed::run(&mut bench)?,
            Suite::Grids => grids::run(&mut bench)?,
            Suite::C => c_calls::run(&mut bench)?,
            Suite::Corners => corners::run(&mut bench)?,
            Suite::Scale => scale::run(&mut bench)?,
        }
        let after = core_round_trip();
        println!(
            "\nA round trip between cores took {} before and {} after.",
            show(before),
            show(after)
        );
    }
    println!("\n{} of {} targets missed", bench.table.n_missed, bench.table.n_targets);
    Ok(if bench.table.n_missed == 0 || lenient { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
