//! Baking from a Cargo build script.
//!
//! ```no_run
//! // In build.rs:
//! groundplan_build::build_script::bake("assets_src");
//! ```
//!
//! The crate can then take the pack and the generated code from `OUT_DIR`:
//!
//! ```text
//! static PACK: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/groundplan.pack"));
//! mod keys {
//!     use groundplan_runtime::pack::{self as groundplan_pack, TypeKey};
//!     include!(concat!(env!("OUT_DIR"), "/groundplan_keys.rs"));
//! }
//! ```

use std::{env, path::PathBuf};

use groundplan_project::{Error, Inputs};

use crate::{outputs::Outputs, project::Project, render::printable};

/// The name of the generated constants in `OUT_DIR`.
pub const KEYS_FILE_NAME: &str = "groundplan_keys.rs";

/// Bakes `src` into `OUT_DIR`. Cargo shows the diagnostics, and an error fails the build.
///
/// # Panics
///
/// Outside a build script, where there is no `OUT_DIR`.
pub fn bake(src: impl Into<PathBuf>) {
    bake_project(&Project::new(
        src,
        env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR for a build script"),
    ));
}

/// As [`bake`], for a project with choices of its own.
pub fn bake_project(project: &Project) {
    if let Err(error) = try_bake(project) {
        println!("cargo::error={}", printable(&error.to_string()));
    }
}

fn try_bake(project: &Project) -> Result<(), Error> {
    let bake = project.bake()?;
    for path in bake.inputs.files().chain(bake.inputs.folders()) {
        // A path that had to be escaped does not exist, which makes Cargo always run the script.
        println!("cargo::rerun-if-changed={}", printable(&path.to_string_lossy()));
    }
    if let Some(folder) = folder_around_output(project, &bake.inputs) {
        let folder = folder.to_string_lossy();
        println!(
            "cargo::warning=Cargo will bake on every build, since {} holds its own output; give the sources a folder of their own",
            printable(&folder)
        );
    }
    let printer = bake.printer(project);
    for diagnostic in &bake.diagnostics {
        let level = if project.deny_warnings { "error" } else { diagnostic.severity.name() };
        println!("cargo::{level}={}", printer.short(diagnostic));
    }
    let outputs = Outputs { rust: Some(project.out.join(KEYS_FILE_NAME)), ..Outputs::default() };
    bake.publish(project, &outputs).map(drop)
}

/// Cargo watches everything below a folder that it is told of.
fn folder_around_output<'i>(project: &Project, inputs: &'i Inputs) -> Option<&'i PathBuf> {
    let out = project.out.canonicalize().ok()?;
    inputs
        .folders()
        .iter()
        .find(|folder| folder.canonicalize().is_ok_and(|real| out.starts_with(real)))
}
