//! The time from a save to the new value in a running reader.

use std::{
    fs, io,
    path::Path,
    process::{Child, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use assets_manager::{AssetCache, asset::Toml};
use groundplan_pack::{Class, Pack};
use groundplan_runtime::LivePack;

use crate::{
    Bench, generate,
    measure::{Time, percentile},
    toml_bake::Document,
};

const N_SAVES: usize = 100;
const TIMEOUT: Duration = Duration::from_secs(60);

/// How an editor saves a file.
#[derive(Clone, Copy)]
pub enum Style {
    InPlace,
    /// It writes another file, and renames that over the old one.
    ByRename,
    /// It renames the old file, writes the new one, and deletes the old.
    BackupFirst,
}

impl Style {
    const ALL: [(Self, &str); 3] = [
        (Self::InPlace, "in place"),
        (Self::ByRename, "by rename"),
        (Self::BackupFirst, "with a backup first"),
    ];

    fn save(self, file: &Path, text: &[u8]) -> io::Result<()> {
        let other = file.with_extension("tmp");
        match self {
            Self::InPlace => fs::write(file, text),
            Self::ByRename => fs::write(&other, text).and_then(|()| fs::rename(&other, file)),
            Self::BackupFirst => {
                fs::rename(file, &other)?;
                fs::write(file, text)?;
                fs::remove_file(other)
            }
        }
    }
}

/// A `groundplan watch` process, and a reader of its pack in this one.
pub struct Session {
    watcher: Child,
    live: LivePack,
    _out: tempfile::TempDir,
}

impl Session {
    pub fn start(bench: &Bench, src: &Path) -> Result<Self> {
        let out = tempfile::tempdir_in(&bench.scratch)?;
        let mut command = bench.command("groundplan");
        let watcher = command
            .arg("watch")
            .arg(src)
            .arg("--out")
            .arg(out.path())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        let path = out.path().join(groundplan_build::PACK_FILE_NAME);
        wait_until(|| path.exists())?;
        Ok(Self { watcher, live: LivePack::open(path)?, _out: out })
    }

    /// The time from a save until the reader's pack `has_changed`.
    pub fn time_save(
        &mut self,
        style: Style,
        file: &Path,
        text: &[u8],
        has_changed: impl Fn(&Pack<'_>) -> bool,
    ) -> Result<Time> {
        time_save(style, file, text, || {
            self.live.poll();
            has_changed(self.live.pack())
        })
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        _ = self.watcher.kill().and_then(|()| self.watcher.wait());
    }
}

fn wait_until(mut is_done: impl FnMut() -> bool) -> Result<()> {
    let started = Instant::now();
    while !is_done() {
        ensure!(started.elapsed() < TIMEOUT, "nothing happened for {TIMEOUT:?}");
        sleep(Duration::from_micros(50));
    }
    Ok(())
}

/// The clock starts before the file is opened.
fn time_save(
    style: Style,
    file: &Path,
    text: &[u8],
    has_changed: impl FnMut() -> bool,
) -> Result<Time> {
    sleep(Duration::from_millis(40));
    let started = Instant::now();
    style.save(file, text)?;
    wait_until(has_changed)?;
    Ok(started.elapsed().as_secs_f64())
}

/// The 95th percentile of saves, each with a value of its own.
fn nearly_worst(style: Style, save: impl FnMut(i64) -> Result<Time>) -> Result<Time> {
    let first = 1_000_000 * (style as i64 + 1);
    let mut times = (first..).take(N_SAVES).map(save).collect::<Result<Vec<_>>>()?;
    Ok(percentile(&mut times, 95))
}

pub fn run(bench: &mut Bench) -> Result<()> {
    bench.table.heading("From a save to the new value, 95th percentile");
    let src = bench.scratch.path().join("reload");
    let id = generate::first_id(0);
    let with_cost = |text: &str, value: i64| {
        let (head, rest) = text.split_once("cost = ").expect("the first definition has a cost");
        format!("{head}cost = {value}{}", rest.trim_start_matches(|it: char| it.is_ascii_digit()))
            .into_bytes()
    };

    let files = generate::definitions(100, 1);
    generate::write(&src, &files)?;
    let cache = AssetCache::new(&src)?;
    let asset = cache.load::<Toml<Document>>("set0.types0")?;
    let read = || asset.read().0["building"][&id].properties["cost"].as_integer();
    let mut peers = Vec::new();
    for (style, _) in Style::ALL {
        peers.push(nearly_worst(style, |value| {
            time_save(style, &src.join(&files[0].0), &with_cost(&files[0].1, value), || {
                read() == Some(value)
            })
        })?);
    }
    drop(cache);
    let beside = "`assets_manager`, 100 definitions";

    for (work, count, target) in
        [("One file of 100 definitions", 100, 5.0), ("One of 100 files of 10,000", 10_000, 2.0)]
    {
        let files = generate::definitions(count, count / 100);
        generate::write(&src, &files)?;
        let read =
            |pack: &Pack<'_>| pack.by_id(Class::Building, &id)?.properties().get("cost")?.as_i64();
        let mut session = Session::start(bench, &src)?;
        for ((style, how), &peer) in Style::ALL.into_iter().zip(&peers) {
            let ours = nearly_worst(style, |value| {
                let text = with_cost(&files[0].1, value);
                session.time_save(style, &src.join(&files[0].0), &text, |pack| {
                    read(pack) == Some(value)
                })
            })?;
            bench.table.row(&format!("{work}, {how}"), (ours, peer), beside, Some(target));
        }
    }

    generate::write(&src, &vec![("groundplan.toml".into(), "engine = 'phobos'".into())])?;
    let [rules, art] = ["rulesmd.ini", "artmd.ini"].map(|name| {
        fs::read(bench.mods.join("emergency").join(name)).context("cannot read emergency")
    });
    let rules = rules?;
    fs::write(src.join("rulesmd.ini"), &rules)?;
    fs::write(src.join("artmd.ini"), art?)?;
    let text =
        |value| [&rules[..], format!("\r\n[GAPOWR]\r\nAdjacent={value}\r\n").as_bytes()].concat();
    let read = |pack: &Pack<'_>| Some(pack.by_id(Class::Building, "GAPOWR")?.adjacent().into());
    let mut session = Session::start(bench, &src)?;
    let ours = nearly_worst(Style::InPlace, |value| {
        session.time_save(Style::InPlace, &src.join("rulesmd.ini"), &text(value), |pack| {
            read(pack) == Some(value)
        })
    })?;
    bench.table.row("`rulesmd.ini` of `emergency`, in place", (ours, peers[0]), beside, Some(2.0));
    Ok(())
}
