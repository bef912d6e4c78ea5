//! Runs the Rust programs that the manual quotes.

use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    sync::mpsc,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::workspace::{self, Running};

pub fn run(sh: &Shell) -> Result<()> {
    let groundplan = workspace::groundplan(sh)?;
    cmd!(sh, "cargo build --quiet --package groundplan-runtime --features live,serde --examples")
        .run()?;
    let examples = workspace::target()?.join("debug/examples");
    ensure!(
        cmd!(sh, "{examples}/reader").read()?.ends_with("Some(Integer(120))"),
        "the README's reader prints something else"
    );
    cmd!(sh, "{examples}/grids").run()?;

    let scratch = sh.create_temp_dir()?;
    let _folder = sh.push_dir(scratch.path());
    ["init", "bake"].iter().try_for_each(|command| cmd!(sh, "{groundplan} {command}").run())?;
    let _watcher =
        Running(Command::new(groundplan).arg("watch").current_dir(scratch.path()).spawn()?);
    let mut game = Running(
        Command::new(examples.join("follow"))
            .current_dir(scratch.path())
            .stdout(Stdio::piped())
            .spawn()?,
    );
    let (output, (sender, lines)) =
        (game.0.stdout.take().context("there is no pipe")?, mpsc::channel());
    std::thread::spawn(move || {
        BufReader::new(output).lines().try_for_each(|line| sender.send(line))
    });
    for cost in [120, 95] {
        sh.write_file(
            "assets_src/types.toml",
            sh.read_file("assets_src/types.toml")?.replace("120", &cost.to_string()),
        )?;
        ensure!(
            lines.recv_timeout(Duration::from_secs(30))?? == format!("a bakery costs {cost}"),
            "the tutorial's game prints something else"
        );
    }
    Ok(())
}
