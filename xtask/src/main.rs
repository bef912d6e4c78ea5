//! `cargo xtask COMMAND`: any `groundplan` command, or one of the project's own tasks.

mod browser;
mod build_systems;
mod c_interface;
mod codegen;
mod conformance;
mod editors;
mod examples;
mod fuzz;
mod imports;
mod install;
mod limits;
mod planted;
mod platforms;
mod real_files;
mod soak;
mod workspace;

use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::{Parser, Subcommand};
use xshell::{Shell, cmd};

/// The project's own tasks. Any other command, such as `bake`, goes to groundplan.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
struct Cli {
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Run every check that needs other programs or the real mods
    Ci,
    /// Measure each speed target beside its peer (needs flatc and GNU time)
    #[command(disable_help_flag = true)]
    Bench {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<String>,
    },
    /// Compare bakes of real mods with their expected.jsonl
    Conformance {
        /// A mod's folder, or a folder of them
        #[arg(default_value = "../shared/mods")]
        mods: PathBuf,
    },
    /// Open real archives, find a real mod's art, and refuse damaged rules
    RealFiles {
        /// The folder that holds `archives`, `damaged` and `mods`
        #[arg(default_value = "../shared")]
        shared: PathBuf,
    },
    /// Write the C header, the schemas and the generated pages of the manual
    Codegen {
        /// Fail if any is stale, and write nothing
        #[arg(long)]
        check: bool,
    },
    /// Run the examples for Cargo, Make, Ninja and CMake (needs those and a C compiler)
    BuildSystems,
    /// Run the Rust programs that the manual quotes
    Examples,
    /// Run the C and C++ programs under a memory checker (needs cmake and valgrind)
    C,
    /// Try the report in a browser (needs chromium and npm)
    Browser {
        /// Also save pictures of it here
        #[arg(long)]
        screenshots: Option<PathBuf>,
    },
    /// Package the crates, and install from git and from the packages
    Install,
    /// Run the tests on Windows, and compare its bakes and Arm's with ours (needs Wine, mingw, QEMU,
    /// an Arm linker, Rust's source and actionlint)
    Platforms {
        /// The folder of real mods
        #[arg(default_value = "../shared/mods")]
        mods: PathBuf,
    },
    /// Run `bench` as a Windows program (needs Wine, mingw and Rust's source)
    #[command(disable_help_flag = true)]
    BenchWine {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<String>,
    },
    /// Check the JSON Schemas with Taplo and Tombi (needs both)
    Editors,
    /// Check that modules import one way
    Imports,
    /// Watch memory and file handles through 2,000 reloads (Linux)
    Soak,
    /// Cross the limits that are too far out for a test (needs bash and 8 GB of memory)
    Limits,
    /// Fuzz (needs cargo-fuzz)
    Fuzz {
        /// ini, drawings, mix, compiler or pack [default: all]
        targets: Vec<String>,
        /// For each target
        #[arg(long, default_value_t = 600)]
        seconds: u32,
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
    match run(Cli::parse().task) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(task: Task) -> Result<()> {
    let sh = Shell::new()?;
    sh.change_dir(workspace::root());
    match task {
        Task::Ci => {
            for profile in ["dev", "release"] {
                cmd!(sh, "cargo run --quiet --profile {profile} --package groundplan -- verify --deny-warnings").run()?;
            }
            let tasks = [
                "codegen --check",
                "imports",
                "conformance",
                "real-files",
                "examples",
                "editors",
                "build-systems",
                "c",
                "browser",
                "soak",
                "limits",
                "install",
                "platforms",
                "bench --lenient",
            ];
            tasks.into_iter().try_for_each(|task| {
                eprintln!("\n== cargo xtask {task}");
                run(Cli::parse_from(["xtask"].into_iter().chain(task.split(' '))).task)
            })
        }
        Task::Bench { args } => {
            cmd!(
                sh,
                "cargo build --quiet --release --package groundplan --package groundplan-bench"
            )
            .run()?;
            let bench = workspace::built("groundplan-bench")?;
            Ok(cmd!(sh, "{bench} {args...}").run()?)
        }
        Task::Conformance { mods } => conformance::run(&mods),
        Task::RealFiles { shared } => real_files::run(&shared),
        Task::Codegen { check } => codegen::run(&sh, check),
        Task::BuildSystems => build_systems::run(&sh),
        Task::Examples => examples::run(&sh),
        Task::C => c_interface::run(&sh),
        Task::Browser { screenshots } => browser::run(&sh, screenshots),
        Task::Install => install::run(&sh),
        Task::Platforms { mods } => platforms::run(&sh, &mods),
        Task::BenchWine { args } => platforms::bench(&sh, &args),
        Task::Editors => editors::run(&sh),
        Task::Imports => imports::run(),
        Task::Soak => soak::run(&sh),
        Task::Limits => limits::run(&sh),
        Task::Fuzz { targets, seconds } => fuzz::run(&sh, &targets, seconds),
    }
}
