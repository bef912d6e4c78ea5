//! Installs and uses the crates as someone outside the checkout would.

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::workspace::{self, copy_folder, root};

const PUBLISHED: [&str; 8] = [
    "groundplan",
    "groundplan-build",
    "groundplan-c",
    "groundplan-compiler",
    "groundplan-pack",
    "groundplan-project",
    "groundplan-runtime",
    "groundplan-westwood",
];

pub fn run(sh: &Shell) -> Result<()> {
    let scratch = sh.create_temp_dir()?;
    let (scratch, target) = (scratch.path(), workspace::target()?.join("install"));
    let _target = sh.push_env("CARGO_TARGET_DIR", &target);

    // The packages are compiled below. Cargo's own check would keep copies of them by version, and
    // use those stale copies the next time.
    let packages = PUBLISHED.iter().flat_map(|name| ["--package", name]);
    cmd!(sh, "cargo package --quiet --allow-dirty --no-verify {packages...}").run()?;
    let mut patches = "[patch.crates-io]\n".to_owned();
    for name in PUBLISHED {
        let folder = format!("{name}-{}", env!("CARGO_PKG_VERSION"));
        cmd!(sh, "tar -xzmf {target}/package/{folder}.crate -C {scratch}").quiet().run()?;
        for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
            ensure!(
                sh.read_file(scratch.join(&folder).join(licence))? == sh.read_file(licence)?,
                "{name} lacks {licence}"
            );
        }
        patches += &format!("{name} = {{ path = \"{folder}\" }}\n");
    }
    // Stands in for the registry, on which the packages name each other.
    sh.write_file(
        scratch.join("patched/.cargo/config.toml"),
        patches.replace("path = \"", "path = \"../"),
    )?;
    let _folder = sh.push_dir(sh.create_dir(scratch.join("patched"))?);
    let (version, config) =
        (env!("CARGO_PKG_VERSION"), sh.current_dir().join(".cargo/config.toml"));
    cmd!(sh, "cargo install --quiet --debug --config {config} --path ../groundplan-{version} --root from-package").run()?;
    cmd!(sh, "cargo check --quiet --manifest-path ../groundplan-c-{version}/Cargo.toml").run()?;
    let repository = format!("file://{}", root().display());
    cmd!(
        sh,
        "cargo install --quiet --debug --locked --git {repository} --root from-git groundplan"
    )
    .run()?;
    for home in ["from-package", "from-git"] {
        cmd!(sh, "./{home}/bin/groundplan init {home}/game").run()?;
        cmd!(sh, "./{home}/bin/groundplan bake {home}/game --out {home}/out --deny-warnings")
            .run()?;
    }
    use_from_another_crate(sh, &scratch.join("patched"))
}

/// The Cargo example, with its paths taken out so that it gets the packages.
fn use_from_another_crate(sh: &Shell, home: &Path) -> Result<()> {
    ["examples/cargo", "assets_src"]
        .iter()
        .try_for_each(|name| copy_folder(&root().join(name), &home.join(name)))?;
    let _folder = sh.push_dir(home.join("examples/cargo"));
    let manifest = sh.read_file("Cargo.toml")?;
    let lines = manifest.lines().map(|line| {
        line.split_once(", path = ").map_or(line.to_owned(), |(head, _)| format!("{head} }}"))
    });
    sh.write_file("Cargo.toml", lines.collect::<Vec<_>>().join("\n"))?;
    ensure!(cmd!(sh, "cargo run --quiet").read()? == "a bakery costs 120");
    println!(
        "both installations bake, and another crate can use the runtime and the build script interface"
    );
    Ok(())
}
