//! The arguments. Their doc comments are the text of `--help`.

use std::path::{Path, PathBuf};

use anyhow::anyhow;
use clap::{
    Args, Parser, Subcommand, ValueEnum,
    builder::{PossibleValuesParser, TypedValueParser},
};
use groundplan_build::{BaselineChoice, Engine, Outputs, Project};

pub const DEFAULT_OUT: &str = "build_out";
pub const DEFAULT_SRC: &str = "assets_src";

/// Bakes rules.ini, art.ini and TOML definitions into a pack that a game reads in place.
#[derive(Debug, Parser)]
#[command(name = "groundplan", bin_name = "groundplan", version, max_term_width = 100)]
#[command(after_help = "\
Examples:
  groundplan check path/to/mod        What will the game make of these files?
  groundplan show GAWEAP path/to/mod  Why is this building 1x1?
  groundplan init my_game             Start a project
  groundplan watch my_game            Bake on every save

Exit status: 0 success, warnings included; 1 errors in the sources or in a pack, or a difference
found; 2 bad usage, or a failure to read or write.")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Write DIR/groundplan.pack
    #[command(after_help = "\
Examples:
  groundplan bake
  groundplan bake data --out build --depfile build/pack.d --stamp build/pack.stamp")]
    Bake(BakeArgs),
    /// Report problems, and write nothing
    #[command(after_help = "\
Examples:
  groundplan check path/to/mod
  groundplan check path/to/mod --art-search . --message-format short
  groundplan check --update-baseline
  groundplan check --deny-warnings --message-format github")]
    Check(CheckArgs),
    /// Bake on every change, until Ctrl-C
    #[command(after_help = "\
Examples:
  groundplan watch --rust src/game.rs
  groundplan watch //server/share/mod --poll")]
    Watch(WatchArgs),
    /// Prove that the bake is reproducible and that DIR is current
    #[command(after_help = "\
Examples:
  groundplan verify
  groundplan verify --with other/groundplan")]
    Verify(VerifyArgs),
    /// Print a pack as JSON
    #[command(after_help = "Example:\n  groundplan dump build_out/groundplan.pack")]
    Dump(DumpArgs),
    /// Say what differs between two packs or two folders of sources, by type and field
    #[command(after_help = "\
Examples:
  groundplan diff old.pack build_out/groundplan.pack --json
  groundplan diff stock_rules path/to/mod")]
    Diff(DiffArgs),
    /// Draw one type, and say where each of its values came from
    #[command(after_help = "\
Examples:
  groundplan show bakery --rotation 1
  groundplan show GAWEAP path/to/mod --art-search MIX")]
    Show(ShowArgs),
    /// Write DIR/report.html, a page with every type
    #[command(after_help = "Example:\n  groundplan report path/to/mod --out .")]
    Report(OutputArgs),
    /// Write a manifest, and a starter project or a draft of a schema
    #[command(after_help = "\
Examples:
  groundplan init my_game
  groundplan init path/to/mod --engine ares")]
    Init(SourceArgs),
    /// Print a JSON Schema for editors
    #[command(
        after_help = "Example:\n  groundplan schema definitions assets_src > definitions.schema.json"
    )]
    Schema(SchemaArgs),
    /// Print a script of shell completions
    #[command(
        after_help = "Example:\n  groundplan completions bash > ~/.local/share/bash-completion/completions/groundplan"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Schema {
    Manifest,
    Definitions,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum MessageFormat {
    /// With the source line and a hint
    #[default]
    Human,
    /// One line each
    Short,
    /// One JSON object a line
    Json,
    /// Annotations for GitHub Actions
    Github,
}

#[derive(Debug, Args)]
pub struct SourceArgs {
    /// The folder of sources [default: assets_src if it exists, or else the current folder]
    #[arg(value_name = "SRC")]
    pub src: Option<PathBuf>,
    #[command(flatten)]
    pub options: SourceOptions,
}

#[derive(Debug, Args)]
pub struct SourceOptions {
    /// Whose rules apply [default: the manifest's, or inferred]
    #[arg(long, ignore_case = true, value_parser = engine_parser())]
    pub engine: Option<&'static Engine>,
    /// A rules file in place of the usual ones, counted from SRC; one pass for each
    #[arg(long, value_name = "FILE")]
    pub rules: Vec<String>,
    /// An art file in place of the usual ones, counted from SRC
    #[arg(long, value_name = "FILE")]
    pub art: Vec<String>,
    /// Also look for art in this folder, counted from SRC
    #[arg(long, value_name = "FOLDER")]
    pub art_search: Vec<String>,
    /// The number of threads [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Fail if there is a warning
    #[arg(long)]
    pub deny_warnings: bool,
    /// The file of accepted warnings, counted from SRC [default: groundplan.baseline]
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<String>,
    /// Also warn of what is often harmless, and of what is Westwood's own
    #[arg(long)]
    pub pedantic: bool,
    /// How to print diagnostics
    #[arg(long, value_enum, value_name = "FORMAT", default_value_t)]
    pub message_format: MessageFormat,
}

#[derive(Debug, Args)]
pub struct CheckArgs {
    #[command(flatten)]
    pub sources: SourceArgs,
    /// Write the baseline, so that it accepts exactly the present warnings
    #[arg(long)]
    pub update_baseline: bool,
}

#[derive(Debug, Args)]
pub struct OutputArgs {
    #[command(flatten)]
    pub sources: SourceArgs,
    /// The output folder. It is never read as source
    #[arg(long, value_name = "DIR", default_value = DEFAULT_OUT)]
    pub out: PathBuf,
}

#[derive(Debug, Args)]
pub struct BakeArgs {
    #[command(flatten)]
    pub common: OutputArgs,
    /// Write what the bake depends on, in Make syntax
    #[arg(long, value_name = "FILE")]
    pub depfile: Option<PathBuf>,
    /// Touch this file after every successful bake; it becomes the depfile's target
    #[arg(long, value_name = "FILE")]
    pub stamp: Option<PathBuf>,
    #[command(flatten)]
    pub code: CodeArgs,
    /// For `verify`: the real output folder, which is not source either
    #[arg(long, hide = true)]
    pub exclude: Option<PathBuf>,
    /// For `verify`: a seed by which to shuffle the files found
    #[arg(long, hide = true)]
    pub shuffle: Option<u64>,
}

#[derive(Debug, Args)]
pub struct CodeArgs {
    /// Write Rust: the types' keys, and a type for each class, record and enum of the schema
    #[arg(long, value_name = "FILE")]
    pub rust: Option<PathBuf>,
    /// Write the same as a C header
    #[arg(long, value_name = "FILE")]
    pub c_header: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct SchemaArgs {
    /// Which kind of file it describes
    pub file: Schema,
    /// A project whose own classes, fields and IDs it is to have
    #[arg(value_name = "SRC")]
    pub src: Option<PathBuf>,
    #[command(flatten)]
    pub options: SourceOptions,
}

#[derive(Debug, Args)]
pub struct WatchArgs {
    #[command(flatten)]
    pub common: OutputArgs,
    #[command(flatten)]
    pub code: CodeArgs,
    /// Look at the files twice a second, for network drives that report no changes
    #[arg(long)]
    pub poll: bool,
}

#[derive(Debug, Args)]
pub struct VerifyArgs {
    #[command(flatten)]
    pub common: OutputArgs,
    /// Run the trials with another groundplan, such as another version or build
    #[arg(long, value_name = "PROGRAM")]
    pub with: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct DumpArgs {
    /// The pack, or its folder
    pub pack: PathBuf,
}

#[derive(Debug, Args)]
pub struct DiffArgs {
    /// The earlier pack, or folder of sources
    pub old: PathBuf,
    /// The later one
    pub new: PathBuf,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub options: SourceOptions,
}

#[derive(Debug, Args)]
pub struct ShowArgs {
    /// The type's ID, in any case
    pub id: String,
    #[command(flatten)]
    pub sources: SourceArgs,
    /// Clockwise steps: quarter turns on squares, sixths on hexes
    #[arg(long, short, value_name = "STEPS", default_value_t = 0, allow_negative_numbers = true)]
    pub rotation: i32,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

fn engine_parser() -> impl TypedValueParser<Value = &'static Engine> {
    PossibleValuesParser::new(Engine::ALL.iter().map(|engine| engine.name))
        .try_map(|name| Engine::named(&name).ok_or("unknown engine"))
}

impl SourceArgs {
    /// Sets the number of threads, and describes a project whose output folder is the default.
    pub fn project(&self) -> anyhow::Result<Project> {
        self.options.start_threads()?;
        let default =
            if Path::new(DEFAULT_SRC).symlink_metadata().is_ok() { DEFAULT_SRC } else { "." };
        Ok(self.options.project(self.src.as_deref().unwrap_or(default.as_ref())))
    }
}

impl SourceOptions {
    pub fn start_threads(&self) -> anyhow::Result<()> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.jobs.map_or(0, usize::from));
        pool.use_current_thread()
            .build_global()
            .map_err(|error| anyhow!("cannot start threads: {error}; try `--jobs 1`"))
    }

    /// The project in `src`, whose output folder is the default.
    pub fn project(&self, src: &Path) -> Project {
        let mut project = Project::new(src, DEFAULT_OUT);
        project.engine = self.engine;
        project.rules.clone_from(&self.rules);
        project.art.clone_from(&self.art);
        project.art_search.clone_from(&self.art_search);
        project.baseline =
            self.baseline.clone().map_or(BaselineChoice::Standard, BaselineChoice::Named);
        project.is_pedantic = self.pedantic;
        project.deny_warnings = self.deny_warnings;
        project
    }
}

impl CodeArgs {
    pub fn outputs(&self) -> Outputs {
        Outputs { rust: self.rust.clone(), c_header: self.c_header.clone(), ..Outputs::default() }
    }
}

impl OutputArgs {
    /// Sets the number of threads, and describes the project.
    pub fn project(&self) -> anyhow::Result<Project> {
        let mut project = self.sources.project()?;
        project.out.clone_from(&self.out);
        Ok(project)
    }
}
