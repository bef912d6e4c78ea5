//! Every command on awkward projects of a real size, and of ten times that.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};
use groundplan_build::PACK_FILE_NAME;
use groundplan_pack::{Class, Pack};

use crate::{
    Bench,
    generate::{self, Files},
    measure::{Timer, expect, once, show, take_turns},
    reload::{Session, Style},
    shapes::SHAPES,
};

/// What ten times the input may cost.
pub const MAX_GROWTH: f64 = 12.0;
const COMMANDS: [&str; 9] =
    ["bake", "check", "verify", "dump", "diff", "show", "report", "watch", "build.rs"];

pub fn run(bench: &mut Bench) -> Result<()> {
    println!(
        "\n### Every command at ten times the real size, and its growth\n\n| Project | Input | Peak memory | `{}` |\n|---|---|---|{}",
        COMMANDS.join("` | `"),
        "---|".repeat(COMMANDS.len())
    );
    for (name, make) in SHAPES {
        let (real, large) = (Subject::new(bench, 1, make(1))?, Subject::new(bench, 10, make(10))?);
        let mut pairs = Vec::new();
        for command in COMMANDS {
            let [before, after] =
                take_turns([real.timer(bench, command)?, large.timer(bench, command)?])?;
            pairs.push((show(after), after / before));
        }
        let peak = large.peak_bytes(bench)?;
        pairs.insert(0, (format!("{:.0} MB", peak / 1e6), peak / real.peak_bytes(bench)?));
        let cells = pairs.iter().map(|(value, growth)| {
            format!("{value}, {growth:.1}x{}", bench.table.judge(*growth <= MAX_GROWTH))
        });
        println!(
            "| {name} | {:.1} MB | {} |",
            large.n_bytes as f64 / 1e6,
            cells.collect::<Vec<_>>().join(" | ")
        );
    }
    Ok(())
}

/// One project on disk, with its pack and that of the project before one small change.
struct Subject {
    n_bytes: usize,
    src: PathBuf,
    out: PathBuf,
    old: PathBuf,
}

fn probe(value: i64) -> String {
    format!("[building.probe]\nfoundation = '2x2'\nadjacent = {value}\n")
}

impl Subject {
    fn new(bench: &Bench, size: usize, mut files: Files) -> Result<Self> {
        let [src, out, old] =
            ["src", "out", "old"].map(|name| bench.scratch.path().join(format!("{name}{size}")));
        files.push(("probe.toml".into(), probe(0)));
        generate::write(&src, &files)?;
        let subject =
            Self { n_bytes: files.iter().map(|(_, text)| text.len()).sum(), src, out, old };
        expect(&mut subject.command(bench, &["bake"], Some(&subject.old)), 0);
        fs::write(subject.src.join("probe.toml"), probe(1))?;
        Ok(subject)
    }

    fn command(&self, bench: &Bench, words: &[&str], out: Option<&Path>) -> Command {
        let mut command = bench.command("groundplan");
        command.args(words).arg(&self.src);
        command.args(out.iter().flat_map(|out| ["--out".as_ref(), out.as_os_str()]));
        command
    }

    /// The output is deleted off the clock, so that every run has to write it.
    fn writer(&self, mut command: Command, output: &'static str) -> Timer<'_> {
        Box::new(move || {
            _ = fs::remove_file(self.out.join(output));
            Ok(once(|| expect(&mut command, 0)))
        })
    }

    fn timer(&self, bench: &Bench, name: &str) -> Result<Timer<'_>> {
        let mut command =
            bench.command(if name == "build.rs" { "build-script" } else { "groundplan" });
        match name {
            "bake" => {
                return Ok(
                    self.writer(self.command(bench, &[name], Some(&self.out)), PACK_FILE_NAME)
                );
            }
            "report" => {
                return Ok(
                    self.writer(self.command(bench, &[name], Some(&self.out)), "report.html")
                );
            }
            "watch" => return self.save_timer(bench),
            "check" => command = self.command(bench, &[name], None),
            "show" => command = self.command(bench, &[name, "probe"], None),
            "dump" => _ = command.arg(name).arg(&self.out),
            "diff" => _ = command.arg(name).arg(&self.old).arg(&self.out),
            "build.rs" => _ = command.arg(&self.src).env("OUT_DIR", &self.out),
            _ => command = self.command(bench, &[name], Some(&self.out)),
        }
        let status = i32::from(name == "diff");
        Ok(Box::new(move || Ok(once(|| expect(&mut command, status)))))
    }

    fn save_timer(&self, bench: &Bench) -> Result<Timer<'_>> {
        let (mut session, mut values) = (Session::start(bench, &self.src)?, 2..);
        let read = |pack: &Pack<'_>| Some(pack.by_id(Class::Building, "probe")?.adjacent().into());
        Ok(Box::new(move || {
            let value = values.next().unwrap_or_default();
            session.time_save(
                Style::InPlace,
                &self.src.join("probe.toml"),
                probe(value).as_bytes(),
                |pack| read(pack) == Some(value),
            )
        }))
    }

    fn peak_bytes(&self, bench: &Bench) -> Result<f64> {
        let bake = self.command(bench, &["bake"], Some(&self.out));
        let report = bench.scratch.path().join("peak");
        fs::remove_file(self.out.join(PACK_FILE_NAME))?;
        let mut time = Command::new("time");
        expect(
            time.args(["-f", "%M", "-o"])
                .arg(&report)
                .arg(bake.get_program())
                .args(bake.get_args()),
            0,
        );
        let kilobytes: f64 =
            fs::read_to_string(report)?.trim().parse().context("GNU time gave no number")?;
        Ok(kilobytes * 1024.0)
    }
}
