//! 2,000 reloads, with an eye on the memory and the file handles of the watcher and of the reader.

use std::{
    fs,
    process::{Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use groundplan_pack::Class;
use groundplan_runtime::LivePack;
use xshell::Shell;

use crate::workspace::{self, Running, copy_folder, root};

const N_RELOADS: i32 = 2000;
/// Allocators have settled by this reload.
const WARMED_UP: i32 = 200;
/// Far less than the 45 MB that keeping every pack would take.
const MAX_GROWTH_KIB: u64 = 3 << 10;

pub fn run(sh: &Shell) -> Result<()> {
    let scratch = sh.create_temp_dir()?;
    let [src, out] = ["src", "out"].map(|name| scratch.path().join(name));
    copy_folder(&root().join("assets_src"), &src)?;
    let mut command = Command::new(workspace::groundplan(sh)?);
    let watcher = Running(
        command.arg("watch").arg(&src).arg("--out").arg(&out).stdout(Stdio::null()).spawn()?,
    );
    let mut live = wait_for(|| LivePack::open(out.join("groundplan.pack")).ok())?;

    let mut samples = Vec::new();
    for reload in 1..=N_RELOADS {
        fs::write(src.join("probe.toml"), format!("[building.probe]\nadjacent = {}", -reload))?;
        wait_for(|| {
            live.poll();
            live.pack()
                .by_id(Class::Building, "probe")
                .filter(|probe| probe.adjacent() == -reload)
                .map(drop)
        })?;
        if [WARMED_UP, N_RELOADS].contains(&reload) {
            sleep(Duration::from_millis(300));
            samples.push([usage(watcher.0.id())?, usage(std::process::id())?]);
        }
    }
    for (name, ((kib, handles), (final_kib, final_handles))) in
        ["watcher", "reader"].into_iter().zip(samples[0].into_iter().zip(samples[1]))
    {
        println!(
            "{name}: {kib} KiB and {handles} handles after {WARMED_UP} reloads; {final_kib} KiB and {final_handles} after {N_RELOADS}"
        );
        ensure!(final_kib <= kib + MAX_GROWTH_KIB && final_handles <= handles, "the {name} grows");
    }
    Ok(())
}

fn wait_for<T>(mut attempt: impl FnMut() -> Option<T>) -> Result<T> {
    let started = Instant::now();
    let attempts = std::iter::repeat_with(|| {
        sleep(Duration::from_micros(200));
        attempt()
    });
    attempts
        .take_while(|_| started.elapsed() < Duration::from_secs(30))
        .flatten()
        .next()
        .context("nothing happened")
}

/// A process's resident KiB and open files.
fn usage(process: u32) -> Result<(u64, usize)> {
    let status = fs::read_to_string(format!("/proc/{process}/status"))?;
    let resident = status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse().ok());
    Ok((
        resident.context("there is no VmRSS")?,
        fs::read_dir(format!("/proc/{process}/fd"))?.count(),
    ))
}
