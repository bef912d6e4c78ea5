//! Runs `cargo fuzz` from each target's seeds.

use anyhow::{Result, ensure};
use groundplan_fuzz::TARGETS;
use xshell::{Shell, cmd};

pub fn run(sh: &Shell, names: &[String], seconds: u32) -> Result<()> {
    ensure!(
        names.iter().all(|name| TARGETS.iter().any(|target| target.name == name)),
        "there is no such target"
    );
    for target in TARGETS
        .iter()
        .filter(|target| names.is_empty() || names.iter().any(|name| name == target.name))
    {
        let corpus = format!("fuzz/corpus/{}", target.name);
        for (number, seed) in (target.seeds)().into_iter().enumerate() {
            sh.write_file(format!("{corpus}/seed-{number}"), seed)?;
        }
        // The code under test has no `unsafe`, so a sanitizer would only slow it and need nightly.
        let limits = [
            format!("-max_total_time={seconds}"),
            "-timeout=10".to_owned(),
            "-max_len=16384".to_owned(),
        ];
        cmd!(
            sh,
            "cargo fuzz run --sanitizer none --features libfuzzer fuzz {corpus} -- {limits...}"
        )
        .env("GROUNDPLAN_FUZZ", target.name)
        .run()?;
    }
    Ok(())
}
