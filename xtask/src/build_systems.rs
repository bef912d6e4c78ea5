//! Runs the examples for Make, Ninja, CMake and Cargo with the real programs.

use std::{path::Path, thread::sleep, time::Duration};

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::workspace::{self, copy_folder, root};

/// The names of folders that each tool must follow exactly.
const AWKWARD: &str = "my $HOME #1 (old)";
const AWKWARD_FOR_CMAKE: &str = "my (old) one, é";

/// A way of building the example in `examples/make-and-ninja`.
struct Tool {
    /// The generator, if CMake is to run first.
    generator: Option<&'static str>,
    command: &'static [&'static str],
    recipe: &'static str,
    pack: &'static str,
}

const CMAKE: Tool = Tool {
    generator: None,
    command: &["cmake", "--build", "build", "--verbose"],
    recipe: "CMakeLists.txt",
    pack: "build/baked/groundplan.pack",
};

const TOOLS: [Tool; 4] = [
    Tool { generator: None, command: &["make"], recipe: "Makefile", pack: "build/groundplan.pack" },
    Tool {
        generator: None,
        command: &["ninja", "-v"],
        recipe: "build.ninja",
        pack: "build/groundplan.pack",
    },
    Tool { generator: Some("Ninja"), ..CMAKE },
    Tool { generator: Some("Unix Makefiles"), ..CMAKE },
];

pub fn run(sh: &Shell) -> Result<()> {
    let groundplan = workspace::groundplan(sh)?;
    let paths = std::env::var_os("PATH").unwrap_or_default();
    let _path = sh.push_env(
        "PATH",
        std::env::join_paths(
            [groundplan.with_file_name("")].into_iter().chain(std::env::split_paths(&paths)),
        )?,
    );
    TOOLS.iter().try_for_each(|tool| tool.try_out(sh))?;
    try_cargo(sh)
}

fn try_cargo(sh: &Shell) -> Result<()> {
    let scratch = sh.create_temp_dir()?;
    stage(scratch.path(), AWKWARD)?;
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
    let manifest = "../../assets_src/groundplan.toml";
    sh.write_file("../../more art/raft", "")?;
    sh.write_file(
        manifest,
        sh.read_file(manifest)?.replacen("art_search = [", "art_search = ['../more art', ", 1),
    )?;
    ensure!(runs_script()?, "a change to the manifest does not run the script");
    sh.write_file("../../unrelated", "")?;
    ensure!(!runs_script()?, "a file beside the art runs the script");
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

/// Copies the examples and the sample game, and adds a folder with this name.
fn stage(scratch: &Path, awkward: &str) -> Result<()> {
    ["examples", "assets_src"]
        .iter()
        .try_for_each(|name| copy_folder(&root().join(name), &scratch.join(name)))?;
    let awkward = scratch.join("assets_src").join(awkward);
    std::fs::create_dir(&awkward)?;
    Ok(std::fs::write(awkward.join("a b.toml"), "[vehicle.raft]")?)
}

/// Lets the clock of the file system move on.
fn pause() {
    sleep(Duration::from_millis(50));
}

impl Tool {
    fn try_out(&self, sh: &Shell) -> Result<()> {
        let scratch = sh.create_temp_dir()?;
        let awkward = if self.generator.is_some() { AWKWARD_FOR_CMAKE } else { AWKWARD };
        stage(scratch.path(), awkward)?;
        let _folder = sh.push_dir(scratch.path().join("examples/make-and-ninja"));
        if let Some(generator) = self.generator {
            cmd!(sh, "cmake -S . -B build -G {generator}").quiet().ignore_stdout().run()?;
        }
        let src = Path::new("../../assets_src");
        let edits: [(&str, Option<&str>, [bool; 2]); 6] = [
            ("first.toml", Some(""), [true, true]),
            ("AWKWARD/a b.toml", Some("# Only a comment.\n[vehicle.raft]"), [true, false]),
            ("AWKWARD/new.toml", Some("[vehicle.barge]"), [true, true]),
            ("ini/art.ini", Some("[NETSHED]\nFoundation=3x3\n[SLIPWAY]\nx=1"), [true, false]),
            ("art/inn", Some(""), [true, false]),
            ("AWKWARD", None, [true, true]),
        ];
        for (path, text, expected) in edits {
            let path = &path.replace("AWKWARD", awkward);
            pause();
            text.map_or_else(
                || sh.remove_path(src.join(path)),
                |text| sh.write_file(src.join(path), text),
            )?;
            self.expect(sh, &format!("a change to {path}"), expected)?;
        }
        sh.remove_path(self.pack)?;
        self.expect(sh, "deleting the pack", [true, false])?;
        pause();
        sh.write_file(
            self.recipe,
            sh.read_file(self.recipe)?.replace("--c-header", "--jobs 1 --c-header"),
        )?;
        self.expect(sh, "a change to a flag", [true, false])?;
        ensure!(cmd!(sh, "./build/game").read()?.starts_with("bakery has the key"));

        // No depfile can name these, so each build must bake.
        for name in ["a[1]", "it's", "this&that", "a^b", "a<b", "a:b"] {
            let path = src.join(format!("{name}.toml"));
            pause();
            sh.write_file(&path, "")?;
            ensure!(
                self.build(sh)?[0] && self.build(sh)?[0],
                "{}: {name}.toml is not followed",
                self.name()
            );
            sh.remove_path(path)?;
        }
        println!("{} bakes and compiles exactly when it should", self.name());
        Ok(())
    }

    /// Builds twice. The first build must do what is `expected`, and the second nothing.
    fn expect(&self, sh: &Shell, after: &str, expected: [bool; 2]) -> Result<()> {
        let ([first, second], name) = ([self.build(sh)?, self.build(sh)?], self.name());
        ensure!(first == expected, "{name}: after {after}, baking and compiling were {first:?}");
        ensure!(second == [false; 2], "{name}: after {after}, a second build did something");
        Ok(())
    }

    /// Builds, and says whether that baked and whether it compiled.
    fn build(&self, sh: &Shell) -> Result<[bool; 2]> {
        let output = sh.cmd(self.command[0]).args(&self.command[1..]).ignore_status().output()?;
        let log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        ensure!(output.status.success(), "{} failed:\n{log}", self.name());
        Ok([
            log.contains("groundplan bake"),
            log.lines().any(|line| line.contains("cc ") && line.contains("game.c")),
        ])
    }

    fn name(&self) -> String {
        self.generator
            .map_or(self.command[0].to_owned(), |generator| format!("CMake with {generator}"))
    }
}
