//! Tries the report in Chromium.

use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::workspace;

const PLAYWRIGHT: &str = "playwright-core@1.64.1";

pub fn run(sh: &Shell, screenshots: Option<PathBuf>) -> Result<()> {
    let groundplan = workspace::groundplan(sh)?;
    let folder = workspace::target()?.join("browser");
    cmd!(sh, "npm install --silent --no-audit --no-fund --prefix {folder} {PLAYWRIGHT}").run()?;

    let many = (0..10_000)
        .map(|n| format!("[building.t{n}]\nfoundation = '{}x{}'\n", 1 + n % 9, 1 + n % 7));
    sh.write_file(folder.join("many/types.toml"), many.collect::<String>())?;
    sh.write_file(folder.join("hostile/types.toml"), "[building.'</script><img src=x onerror=alert(1)>']\ncells = [[0, 0], [0, 0]]\nproperties.'<b>' = '<!--'")?;
    let projects = [
        ("sample", PathBuf::from("assets_src"), None),
        ("emergency", "../shared/mods/emergency".into(), None),
        ("globotech", "../shared/mods/ti-globotech".into(), Some("--art-search=MIX")),
        ("many", folder.join("many"), None),
        ("hostile", folder.join("hostile"), None),
    ];
    for (name, src, flag) in projects {
        cmd!(sh, "{groundplan} report {src} {flag...} --out {folder}/reports/{name}")
            .ignore_stderr()
            .run()?;
    }
    let script = folder.join("report.mjs");
    sh.copy_file("xtask/report.mjs", &script)?;
    Ok(cmd!(sh, "node {script} {folder}/reports {screenshots...}").run()?)
}
