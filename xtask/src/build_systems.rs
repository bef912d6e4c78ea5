//! Runs the examples for Make, Ninja and Cargo with the real programs.

use std::{path::Path, thread::sleep, time::Duration};

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::workspace::{self, copy_folder, root};

pub fn run(sh: &Shell) -> Result<()> {
    let groundplan = workspace::groundplan(sh)?;
    let paths = std::env::var_os("PATH").unwrap_or_default();
    let _path = sh.push_env(
        "PATH",
        std::env::join_paths(
            [groundplan.with_file_name("")].into_iter().chain(std::env::split_paths(&paths)),
        )?,
    );
    for program in ["make", "ninja"] {
        let scratch = sh.create_temp_dir()?;
        stage(scratch.path())?;
        let _folder = sh.push_dir(scratch.path().join("examples/make-and-ninja"));
        let steps = |build: Cmd<'_>| -> Result<[bool; 2]> {
            let log = build.read()?;
            Ok([log.contains("groundplan bake"), log.contains("cc ")])
        };
        edit_and_build(sh, || {
            steps(cmd!(sh, "{program}").args((program == "ninja").then_some("-v")))
        })?;
        ensure!(cmd!(sh, "./build/game").read()?.starts_with("bakery has the key"));
        println!("{program} bakes and compiles exactly when it should");
    }

    let scratch = sh.create_temp_dir()?;
    stage(scratch.path())?;
    let _folder = sh.push_dir(scratch.path().join("examples/cargo"));
    let crates = root().join("crates").display().to_string().replace('\\', "/");
    sh.write_file("Cargo.toml", sh.read_file("Cargo.toml")?.replace("../../crates", &crates))?;
    sh.copy_file(root().join("Cargo.lock"), "Cargo.lock")?;
    let _target = sh.push_env("CARGO_TARGET_DIR", workspace::target()?.join("examples"));
    let tree = cmd!(sh, "cargo tree --quiet --prefix none").read()?;
    ensure!(
        !tree.lines().any(|line| line.starts_with("clap") || line.starts_with("notify")),
        "a build script pulls in clap or notify"
    );
    let runs_script = || -> Result<bool> {
        Ok(cmd!(sh, "cargo build --verbose --color never")
            .read_stderr()?
            .contains("build-script-build`"))
    };
    ensure!(runs_script()? && !runs_script()?, "a second build runs the script again");
    pause();
    sh.write_file(
        "../../assets_src/new/costs.toml",
        "[vehicle.barge]\n[vehicle.4TNK]\n[vehicle.MGUN-N]\n[vehicle.MGUN_N]",
    )?;
    ensure!(runs_script()?, "a new file does not run the script");
    ensure!(cmd!(sh, "cargo run --quiet").read()? == "a bakery costs 120");
    sh.write_file("src/main.rs", sh.read_file("src/main.rs")?.replace("BAKERY", "BAKERRY"))?;
    ensure!(
        cmd!(sh, "cargo build")
            .ignore_status()
            .read_stderr()?
            .contains("cannot find value `BAKERRY`"),
        "a misspelt ID compiles"
    );
    println!("cargo bakes exactly when it should, and a misspelt ID does not compile");
    Ok(())
}

/// Copies the examples and the sample game, with an awkward folder added.
fn stage(scratch: &Path) -> Result<()> {
    ["examples", "assets_src"]
        .iter()
        .try_for_each(|name| copy_folder(&root().join(name), &scratch.join(name)))?;
    let awkward = scratch.join("assets_src/my $HOME #1 (old)");
    std::fs::create_dir(&awkward)?;
    Ok(std::fs::write(awkward.join("a b.toml"), "[vehicle.raft]")?)
}

/// Lets the clock of the file system move on.
fn pause() {
    sleep(Duration::from_millis(50));
}

/// `build` says whether it baked, and whether it compiled.
fn edit_and_build(sh: &Shell, build: impl Fn() -> Result<[bool; 2]>) -> Result<()> {
    let src = Path::new("../../assets_src");
    let edits: [(&str, Option<&str>, [bool; 2]); 6] = [
        ("first.toml", Some(""), [true, true]),
        ("my $HOME #1 (old)/a b.toml", Some("# Only a comment.\n[vehicle.raft]"), [true, false]),
        ("my $HOME #1 (old)/new.toml", Some("[vehicle.barge]"), [true, true]),
        ("ini/art.ini", Some("[NETSHED]\nFoundation=3x3\n[SLIPWAY]\nx=1"), [true, false]),
        ("art/inn", Some(""), [true, false]),
        ("my $HOME #1 (old)", None, [true, true]),
    ];
    for (path, text, expected) in edits {
        pause();
        text.map_or_else(
            || sh.remove_path(src.join(path)),
            |text| sh.write_file(src.join(path), text),
        )?;
        let [first, second] = [build()?, build()?];
        ensure!(first == expected, "after a change to {path}, baking and compiling were {first:?}");
        ensure!(second == [false; 2], "after a change to {path}, a second build did something");
    }
    Ok(())
}
