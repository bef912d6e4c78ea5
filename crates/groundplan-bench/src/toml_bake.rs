//! 10,000 definitions, against `toml` alone and against `flatc`.

use std::{collections::BTreeMap, fs, process::Command};

use anyhow::{Context, Result};
use groundplan_build::dump::{FootprintJson, TypeJson};
use groundplan_compiler::{DefinitionFile, Engine, Input, SourceFile, compile};
use groundplan_pack::{Pack, Table, Value};
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::{
    Bench, generate,
    measure::{expect, race},
};

/// What a game that read the definitions itself would deserialize.
pub type Document = BTreeMap<String, BTreeMap<String, Definition>>;

#[derive(Deserialize)]
#[expect(dead_code, reason = "only the time to fill it matters")]
pub struct Definition {
    shape: Option<String>,
    foundation: Option<String>,
    adjacent: Option<i32>,
    extends: Option<String>,
    image: Option<String>,
    movement_zone: Option<String>,
    hex: Option<Hex>,
    pub properties: toml::Table,
}

#[derive(Deserialize)]
#[expect(dead_code, reason = "only the time to fill it matters")]
struct Hex {
    outline: Vec<[i32; 2]>,
    electricity: bool,
    pipes: Vec<Pipe>,
}

#[derive(Deserialize)]
#[expect(dead_code, reason = "only the time to fill it matters")]
struct Pipe {
    hex: [i32; 2],
    direction: u8,
}

/// Offsets are flat arrays and footprints are shared, which is the form that `flatc` reads fastest.
const SCHEMA: &str = "
table Rotation {
  cells:[short]; exits:[short]; doorstep:[short]; entrance:[short]; bounds:[short]; row_masks:[uint];
  outline:[short]; combined:[short]; peripheral:[short]; electricity:[int]; water:[int];
}
table Footprint { foundation:string; width:ushort; height:ushort; rotations:[Rotation]; }
table Type {
  class:string; id:string; key:string; image:string; art:[string]; movement_zone:string;
  adjacent:int; flags:ushort; footprint:uint; cost:long; health:long; label:string;
  upgrades_to:uint; needs:[long];
}
table Pack { types:[Type]; footprints:[Footprint]; }
root_type Pack;
";

pub fn run(bench: &mut Bench) -> Result<()> {
    bench.table.heading("10,000 TOML definitions");
    let projects = [
        ("100 files", generate::definitions(10_000, 100), true),
        ("100 files with a schema", generate::definitions_with_schema(10_000, 100), true),
        ("one file", generate::definitions(10_000, 1), false),
        ("10,000 files", generate::definitions(10_000, 10_000), false),
    ];
    for (arrangement, files, is_target) in projects {
        let bake = || {
            let parse = |(path, text): &(String, String)| {
                DefinitionFile::parse(SourceFile::new(path, text.as_str())).into()
            };
            let mut input = Input::new(Engine::GENERIC);
            input.definitions = files.par_iter().map(parse).collect();
            compile(input, None)
        };
        let deserialize = || {
            files
                .iter()
                .map(|(_, text)| toml::from_str::<Document>(text).expect("it parses"))
                .collect::<Vec<_>>()
        };
        if files.iter().all(|(path, _)| path != "schema.toml") {
            let (work, target) =
                (format!("{arrangement}, in memory"), is_target.then_some(1.0 / 1.1));
            bench.table.row(&work, race(bake, deserialize), "`toml::from_str`, one thread", target);
        }

        let [src, out] = ["toml", "out"].map(|name| bench.scratch.path().join(name));
        generate::write(&src, &files)?;
        let records = records(&Pack::open(&bake().pack.context("they do not bake")?)?);
        generate::write(
            &out,
            &vec![("pack.fbs".into(), SCHEMA.into()), ("pack.json".into(), records.to_string())],
        )?;
        let (mut ours, mut flatc) = (bench.command("groundplan"), Command::new("flatc"));
        ours.arg("bake").arg(&src).arg("--out").arg(&out);
        flatc
            .args(["-b", "pack.fbs", "pack.json"])
            .current_dir(&out)
            .output()
            .context("cannot run flatc")?;
        let fresh = |command: &mut Command, output: &str| {
            _ = fs::remove_file(out.join(output));
            expect(command, 0);
        };
        let times = race(
            || fresh(&mut ours, groundplan_build::PACK_FILE_NAME),
            || fresh(&mut flatc, "pack.bin"),
        );
        bench.table.row(
            &format!("{arrangement}, whole process"),
            times,
            "`flatc -b`",
            is_target.then_some(4.0),
        );
    }
    Ok(())
}

/// The pack's resolved records in the form of [`SCHEMA`].
fn records(pack: &Pack<'_>) -> Json {
    fn numbers(value: &Json) -> Vec<Json> {
        value.as_array().map_or_else(
            || value.as_number().map(|_| value.clone()).into_iter().collect(),
            |items| items.iter().flat_map(numbers).collect(),
        )
    }
    let without_nulls = |mut object: Json| {
        object
            .as_object_mut()
            .into_iter()
            .for_each(|fields| fields.retain(|_, value| !value.is_null()));
        object
    };
    let needs = |table: Table<'_>| -> Vec<_> {
        let pairs = table.iter().enumerate().map(|(position, (_, amount))| {
            [table.key_type(position).map(|it| it.number().into()), amount.as_i64()]
        });
        pairs.flatten().collect()
    };
    let mut footprints = BTreeMap::new();
    let types = pack.types().map(|ty| {
        footprints.extend(ty.footprint().map(|footprint| (footprint.number(), footprint)));
        let dump = json!(TypeJson(ty));
        without_nulls(json!({
            "class": dump["class"], "id": dump["id"], "key": dump["key"], "image": dump["image"], "art": dump["art"]["default"],
            "movement_zone": dump["movement_zone"], "adjacent": dump["adjacent"], "flags": ty.flags(),
            "footprint": ty.footprint().map(|footprint| footprint.number()),
            "cost": dump["properties"]["cost"], "health": dump["properties"]["health"], "label": dump["properties"]["label"],
            "upgrades_to": ty.properties().get("upgrades_to").and_then(|next| Some(next.as_type()?.number())),
            "needs": ty.properties().get("needs").and_then(Value::as_table).map(needs),
        }))
    });
    let types: Json = types.collect();
    let footprints = footprints.into_values().map(|footprint| {
        let dump = json!(FootprintJson(footprint));
        let rotations = dump["rotations"].as_array().into_iter().flatten().map(|rotation| {
            let lists = rotation.as_object().into_iter().flatten().map(|(name, list)| (name.clone(), numbers(list)));
            Json::from_iter(lists.filter(|(_, list)| !list.is_empty()))
        });
        without_nulls(json!({ "foundation": dump["foundation"], "width": dump["width"], "height": dump["height"], "rotations": Json::from_iter(rotations) }))
    });
    json!({ "types": types, "footprints": Json::from_iter(footprints) })
}
