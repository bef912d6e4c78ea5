//! Compares bakes of real mods with values that were worked out independently.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, bail, ensure};
use groundplan_build::{Bake, PACK_FILE_NAME, Project, dump::TypeJson};
use groundplan_compiler::Manifest;
use groundplan_pack::{Class, Pack};
use serde_json::{Value as Json, json};

use crate::workspace::{copy_folder, entries};

const EXPECTED: &str = "expected.jsonl";
const MAX_SHOWN: usize = 10;

pub fn run(mods: &Path) -> Result<()> {
    let mut folders: Vec<PathBuf> = entries(mods)?.into_iter().chain([mods.to_owned()]).collect();
    folders.retain(|folder| folder.join(EXPECTED).is_file());
    ensure!(!folders.is_empty(), "there is no {EXPECTED} in or just below {}", mods.display());
    let mut n_differences = 0;
    for folder in &folders {
        let named = bake(folder)?;
        let pack = named.open().context("no pack")?;
        let expected = fs::read_to_string(folder.join(EXPECTED))?;
        let mut differences = Vec::new();
        for line in expected.lines() {
            differences.extend(compare(&serde_json::from_str(line)?, &pack));
        }
        if differs_by_threads(folder, named.pack.as_deref().unwrap_or_default())? {
            differences.push("the pack depends on the number of threads".to_owned());
        }
        let inferred = bake_without_manifest(folder)?;
        let inferred = inferred.open().context("no pack")?;
        if !pack
            .types()
            .map(|ty| json!(TypeJson(ty)))
            .eq(inferred.types().map(|ty| json!(TypeJson(ty))))
        {
            differences.push(format!(
                "without a manifest, the engine `{}` gives other types",
                inferred.engine()
            ));
        }
        println!(
            "{}: {} types compared, {} differences, {} warnings; engine {}, inferred as {}",
            folder.display(),
            expected.lines().count(),
            differences.len(),
            named.diagnostics.len(),
            pack.engine(),
            inferred.engine(),
        );
        differences.iter().take(MAX_SHOWN).for_each(|difference| println!("  {difference}"));
        n_differences += differences.len();
    }
    ensure!(n_differences == 0, "{n_differences} differences");
    Ok(())
}

/// The pack must not depend on the number of threads.
fn differs_by_threads(src: &Path, expected: &[u8]) -> Result<bool> {
    let out = tempfile::tempdir()?;
    for jobs in ["1", "2", "5"] {
        let mut command = Command::new(std::env::current_exe()?);
        let status = command
            .arg("bake")
            .arg(src)
            .args(["--jobs", jobs, "--out"])
            .arg(out.path())
            .output()?
            .status;
        if !status.success() || fs::read(out.path().join(PACK_FILE_NAME))? != expected {
            return Ok(true);
        }
    }
    Ok(false)
}

pub fn bake(src: &Path) -> Result<Bake> {
    let project = Project::new(src, "build_out");
    let bake = project.bake()?;
    if bake.pack.is_none() {
        bail!(
            "{} does not bake:\n{}",
            src.display(),
            bake.printer(&project).human(&bake.diagnostics, false)
        );
    }
    Ok(bake)
}

fn bake_without_manifest(src: &Path) -> Result<Bake> {
    let copy = tempfile::tempdir()?;
    copy_folder(src, copy.path())?;
    _ = fs::remove_file(copy.path().join(Manifest::FILE_NAME));
    bake(copy.path())
}

fn compare(expected: &Json, pack: &Pack<'_>) -> Vec<String> {
    let (class, id) = (
        expected["class"].as_str().unwrap_or_default(),
        expected["id"].as_str().unwrap_or_default(),
    );
    let Some(ty) = Class::from_name(class).and_then(|class| pack.by_id(class, id)) else {
        return vec![format!("{class} {id}: not in the pack")];
    };
    let dump = json!(TypeJson(ty));
    let as_set = |cells: &Json| -> BTreeSet<String> {
        cells.as_array().into_iter().flatten().map(Json::to_string).collect()
    };
    let differences = expected.as_object().into_iter().flatten().filter_map(|(field, wanted)| {
        let actual = match field.as_str() {
            "foundation" => &dump["footprint"][field],
            "cells" | "exits" => &dump["footprint"]["rotations"][0][field],
            _ => &dump[field],
        };
        let agrees =
            if field == "cells" { as_set(actual) == as_set(wanted) } else { actual == wanted };
        (!agrees).then(|| format!("{class} {id}: {field} is {actual}, expected {wanted}"))
    });
    differences.collect()
}
