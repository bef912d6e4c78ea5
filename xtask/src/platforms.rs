//! Runs the command line on Windows, under Wine, and on 64-bit Arm, under QEMU.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use groundplan_build::PACK_FILE_NAME;
use xshell::{Cmd, Shell, cmd};

use crate::workspace::{self, root};

const WINDOWS: &str = "x86_64-pc-windows-gnu";
const ARM: &str = "aarch64-unknown-linux-gnu";
/// The real mods that every platform must bake alike, each with its options.
const MODS: [(&str, &[&str]); 2] = [("emergency", &[]), ("ti-globotech", &["--art-search", "MIX"])];

/// Rust programs take random bytes from a library that Wine 8 lacks. This one forwards to another.
const RANDOM_LIBRARY: &str =
    "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n";

pub fn run(sh: &Shell, mods: &Path) -> Result<()> {
    let cross = Cross::new(sh)?;
    cross.cargo("check").args(["--all-targets", "--target", WINDOWS]).run()?;
    let wasm = [
        "--package",
        "groundplan-runtime",
        "--target",
        "wasm32-unknown-unknown",
        "-Zbuild-std=std,panic_abort",
    ];
    cross.cargo("check").args(wasm).run()?;
    cross
        .cargo("test")
        .args(["--package", "groundplan", "--test", "cli", "--target", WINDOWS])
        .run()?;
    let live = [
        "--package",
        "groundplan-runtime",
        "--features",
        "live",
        "--test",
        "live",
        "--target",
        WINDOWS,
    ];
    cross.cargo("test").args(live).run()?;
    compare_bakes(sh, &cross, mods)?;
    Ok(cmd!(sh, "actionlint .github/workflows/release.yml").run()?)
}

/// Runs the benchmarks as Windows programs.
pub fn bench(sh: &Shell, args: &[String]) -> Result<()> {
    let cross = Cross::new(sh)?;
    let packages = ["--package", "groundplan", "--package", "groundplan-bench"];
    cross.cargo("build").args(["--release", "--target", WINDOWS]).args(packages).run()?;
    let program = cross.folder.join(WINDOWS).join("release/groundplan-bench.exe");
    Ok(cross.with_environment(cmd!(sh, "wine {program} {args...}")).run()?)
}

fn compare_bakes(sh: &Shell, cross: &Cross<'_>, mods: &Path) -> Result<()> {
    let native = workspace::groundplan(sh)?;
    let projects = MODS.map(|(name, options)| (mods.join(name), options));
    for (src, options) in [(PathBuf::from("assets_src"), &[][..])].into_iter().chain(projects) {
        let bake = |program: Cmd<'_>| -> Result<Vec<u8>> {
            let out = sh.create_temp_dir()?;
            program.arg("bake").arg(&src).arg("--out").arg(out.path()).args(options).output()?;
            Ok(sh.read_binary_file(out.path().join(PACK_FILE_NAME))?)
        };
        let expected = bake(sh.cmd(&native))?;
        for target in [WINDOWS, ARM] {
            let program =
                cross.cargo("run").args(["--package", "groundplan", "--target", target, "--"]);
            ensure!(bake(program)? == expected, "{target} bakes {} to other bytes", src.display());
        }
        println!(
            "{}: Linux, Windows and Arm bake the same {} bytes",
            src.display(),
            expected.len()
        );
    }
    Ok(())
}

/// Builds for other targets, with a standard library that is compiled from its source.
struct Cross<'s> {
    sh: &'s Shell,
    folder: PathBuf,
}

impl<'s> Cross<'s> {
    fn new(sh: &'s Shell) -> Result<Self> {
        let cross = Self { sh, folder: workspace::target()?.join("platforms") };
        let library = cross.folder.join("wine/drive_c/windows/system32/bcryptprimitives.dll");
        if !library.exists() {
            let exports = cross.folder.join("random.def");
            sh.write_file(&exports, RANDOM_LIBRARY)?;
            cross
                .with_environment(cmd!(sh, "wine wineboot --init"))
                .run()
                .context("Wine does not start")?;
            cmd!(sh, "x86_64-w64-mingw32-gcc -shared {exports} -o {library}").run()?;
        }
        Ok(cross)
    }

    fn cargo(&self, subcommand: &str) -> Cmd<'s> {
        self.with_environment(cmd!(self.sh, "cargo {subcommand} --quiet -Zbuild-std"))
    }

    fn with_environment(&self, command: Cmd<'s>) -> Cmd<'s> {
        // For a Rust that was installed without rustup's `rust-src`.
        let source =
            self.sh.var_os("GROUNDPLAN_RUST_SRC").map(|path| ("__CARGO_TESTS_ONLY_SRC_ROOT", path));
        command
            .envs(source)
            .env("CARGO_TARGET_DIR", &self.folder)
            .env("WINEPREFIX", self.folder.join("wine"))
            .env("INSTA_WORKSPACE_ROOT", root())
            .envs([
                ("RUSTC_BOOTSTRAP", "1"),
                ("WINEDEBUG", "-all"),
                ("WINEDLLOVERRIDES", "mscoree,mshtml="),
                ("LC_ALL", "C.UTF-8"),
                ("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER", "wine"),
                ("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc"),
                (
                    "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER",
                    "qemu-aarch64 -L /usr/aarch64-linux-gnu",
                ),
            ])
    }
}
