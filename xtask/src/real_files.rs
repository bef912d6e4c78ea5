//! The checks on real files that have no `expected.jsonl`.

use std::{fs::File, path::Path};

use anyhow::{Context, Result, ensure};
use groundplan_build::{Code, Project, dump::TypeJson};
use groundplan_pack::Class;
use groundplan_westwood::mix;
use serde_json::json;

use crate::{conformance::bake, planted, workspace::entries};

pub fn run(shared: &Path) -> Result<()> {
    let archives = entries(&shared.join("archives"))?;
    ensure!(!archives.is_empty(), "there are no archives");
    for path in archives {
        let index = mix::Index::read(File::open(&path)?, path.metadata()?.len())
            .with_context(|| path.display().to_string())?;
        ensure!(!index.members().is_empty(), "{} seems empty", path.display());
        println!("{}: {} members", path.display(), index.members().len());
    }

    let mut project = Project::new(shared.join("mods/ti-globotech"), "build_out");
    project.art_search.push("MIX".to_owned());
    let searched = project.bake()?;
    let pack = searched.open().context("ti-globotech does not bake")?;
    let pad = pack.by_id(Class::Building, "CAHPAD").context("there is no CAHPAD")?;
    ensure!(
        json!(TypeJson(pad))["found"] == json!({ "TEMPERATE": "CTHPAD.SHP", "SNOW": null }),
        "CAHPAD's art is not found as it should be"
    );
    ensure!(
        searched
            .diagnostics
            .iter()
            .any(|it| it.code == Code::MissingTheaterArt && it.subjects == [pad.key()]),
        "CAHPAD's snow art is not missed"
    );

    // The authors of `ghg-ra2` have made mistakes of their own, and those must go on being shown.
    for (name, most) in [("ts-203", 5), ("yehuoshun", 5), ("ghg-ra2", 15)] {
        let n_warnings = bake(&shared.join("mods").join(name))?.diagnostics.len();
        ensure!(n_warnings <= most, "{name}, which is nearly stock, has {n_warnings} warnings");
    }
    let rubicon = Project::new(shared.join("as-found/rubicon"), "build_out").bake()?;
    let pack = rubicon.open().context("rubicon does not bake")?;
    ensure!((pack.engine(), pack.theaters().len()) == ("vinifera", 3), "rubicon is misread");
    let damaged = Project::new(shared.join("damaged/truncated-rules"), "build_out").bake()?;
    ensure!(
        damaged.diagnostics.iter().any(|it| it.code == Code::NoTypes),
        "the truncated rules are not refused"
    );
    println!("art search, the stock game's warnings and the truncated rules are as expected");
    planted::run(shared)
}
