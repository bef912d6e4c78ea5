//! Generated code reading the project in `examples/typed`.

use std::{collections::BTreeMap, fs, path::Path};

use groundplan_build::Project;
use groundplan_runtime::{LivePack, OwnedPack, pack::TypeKey};

mod game {
    use groundplan_runtime::pack::{self as groundplan_pack, TypeKey};
    include!("game.rs");
}

use game::{Building, Resource, Tier, building, resource};

fn assets() -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/typed/assets")
}

fn town() -> OwnedPack {
    OwnedPack::new(Project::new(assets(), "out").bake().unwrap().pack.unwrap()).unwrap()
}

/// The same project with some of its text replaced, and without its art.
fn edited(edits: &[(&str, &str)]) -> Vec<u8> {
    let (folder, text) =
        (tempfile::tempdir().unwrap(), fs::read_to_string(assets().join("town.toml")).unwrap());
    fs::write(
        folder.path().join("a.toml"),
        edits.iter().fold(text, |text, (from, to)| text.replace(from, to)),
    )
    .unwrap();
    let bake = Project::new(folder.path(), "out").bake().unwrap();
    bake.pack.unwrap_or_else(|| panic!("{:#?}", bake.diagnostics))
}

#[test]
fn fields_are_read_and_references_are_followed() -> Result<(), Box<dyn std::error::Error>> {
    let pack = town();
    let data = game::data(pack.pack())?;
    let mill: Building = data.get(building::MILL).ok_or("no mill")?;
    assert_eq!(mill.cost().get(resource::WOOD), Some(4));
    assert_eq!(mill.upgrades_to().map(|next| next.workers()), Some(5));
    for recipe in mill.recipes() {
        assert_eq!((recipe.makes().id(), recipe.seconds()), ("Flour", 3.0));
    }
    Ok(())
}

#[test]
fn every_kind_of_field_has_its_value() {
    let pack = town();
    let data = game::data(pack.pack()).unwrap();
    let [big, mill] = <[Building; 2]>::try_from(Vec::from_iter(data.all())).unwrap();
    assert_eq!(
        (mill.workers(), mill.noise(), mill.is_lit(), mill.tier()),
        (2, None, false, Tier::Hut)
    );
    assert_eq!(
        (big.workers(), big.noise(), big.is_lit(), big.tier()),
        (5, Some(7), true, Tier::TownHouse)
    );
    assert_eq!((mill.upgrades_to(), big.upgrades_to(), mill.type_()), (Some(big), None, "plain"));
    assert_eq!(
        (mill.fuel().value(), mill.key(), mill.ty().square().unwrap().width()),
        (1.5, building::MILL, 1)
    );
    assert_eq!(
        Vec::from_iter(mill.cost().map(|(good, amount)| (good.id(), amount))),
        [("Flour", 1), ("wood", 4)]
    );
    assert_eq!(big.cost().get(resource::FLOUR), None);
    assert_eq!(Vec::from_iter(mill.rent()), [(Tier::TownHouse, 2.5)]);
    assert_eq!(mill.rent().get(Tier::Hut), None);
    assert_eq!(Vec::from_iter(mill.bonus().get(10).unwrap()), ["fast", "loud"]);
    let second_step = mill.recipes().get(0).unwrap().then().unwrap();
    assert_eq!((second_step.makes().key(), second_step.then().is_none()), (resource::WOOD, true));
    let idle = mill.sprites().get("idle").unwrap();
    assert_eq!((idle.n_frames, idle.name("", 3, 1).to_string()), (2, "mill/3/02.svg".to_owned()));
    assert!(
        data.get::<Resource>(building::MILL).is_none()
            && data.get::<Building>(resource::WOOD).is_none()
    );
}

#[test]
fn reading_allocates_nothing() {
    let pack = town();
    let counted = allocation_counter::measure(|| {
        let data = game::data(pack.pack()).unwrap();
        assert_eq!(
            data.all::<Building>().flat_map(Building::cost).map(|(_, amount)| amount).sum::<i64>(),
            9
        );
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn new_classes_fields_and_types_break_nothing() {
    let more = "[schema.classes.aaa]\n[aaa.x]\n[resource.ash]\nvalue = 0\n[schema.records.recipe]\naaa = 'int?'";
    let edits = [
        ("[schema.records.recipe]", more),
        ("noise = \"int?\"", "noise = 'int?'\naaa = { type = 'int', default = 9 }"),
        ("[\"hut\", \"town house\"]", "['town house', 'hut']"),
    ];
    let pack = OwnedPack::new(edited(&edits)).unwrap();
    let data = game::data(pack.pack()).unwrap();
    let mill: Building = data.get(building::MILL).unwrap();
    assert_eq!((mill.workers(), mill.tier(), mill.fuel().id()), (2, Tier::Hut, "wood"));
    assert_eq!(mill.recipes().get(0).unwrap().seconds(), 3.0);
}

#[test]
fn a_pack_that_no_longer_fits_is_refused_by_field_and_the_old_one_stays() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("groundplan.pack");
    fs::write(&path, town().bytes()).unwrap();
    let mut live = LivePack::open_for(&path, game::SCHEMA).unwrap();
    let cases = [
        (
            ("noise = \"int?\"", "noise = 'float?'"),
            "`building.noise` no longer has the type `int?`",
        ),
        (("seconds", "minutes"), "`recipe.seconds` is gone"),
        (
            ("[\"hut\",", "['hut', 'villa',"),
            "`building.rent`, of the type `map<tier, float>`, can now have a new value",
        ),
    ];
    for (edit, reason) in cases {
        fs::write(&path, edited(&[edit])).unwrap();
        let started = std::time::Instant::now();
        while !live.poll().is_some_and(|result| result.unwrap_err().to_string().contains(reason)) {
            assert!(started.elapsed().as_secs() < 20, "{reason}");
        }
        assert!(
            live.pack().hash() == town().pack().hash()
                && LivePack::open_for(&path, game::SCHEMA).is_err()
        );
    }
}

#[test]
fn properties_deserialize_into_the_games_own_types() {
    #[derive(Debug, PartialEq, serde::Deserialize)]
    #[serde(rename_all = "lowercase")]
    enum Level {
        Hut,
    }
    #[derive(Debug, PartialEq, serde::Deserialize)]
    struct Mill<'a> {
        cost: BTreeMap<TypeKey, u8>,
        upgrades_to: Option<&'a str>,
        noise: Option<i32>,
        tier: Level,
        bonus: BTreeMap<u32, Vec<String>>,
    }
    #[derive(Debug, serde::Deserialize)]
    struct Wrong {
        #[expect(dead_code)]
        workers: String,
    }
    let pack = town();
    let properties = pack.pack().by_key(building::MILL).unwrap().properties();
    let expected = Mill {
        cost: [(resource::WOOD, 4), (resource::FLOUR, 1)].into(),
        upgrades_to: Some("big_mill"),
        noise: None,
        tier: Level::Hut,
        bonus: [(10, vec!["fast".into(), "loud".into()])].into(),
    };
    assert_eq!(properties.deserialize(), Ok(expected));
    assert!(
        properties
            .deserialize::<Wrong>()
            .unwrap_err()
            .to_string()
            .starts_with("in `workers`: invalid type")
    );
}

#[test]
fn a_forged_pack_causes_no_panic() {
    use groundplan_runtime::pack::layout;

    let (good, mut rng) = (town().bytes().to_vec(), fastrand::Rng::with_seed(3));
    let mut n_read = 0;
    for _ in 0..20_000 {
        let mut bytes = good.clone();
        let (head, body) = bytes.split_at_mut(size_of::<layout::Header>());
        body[rng.usize(..body.len())] = rng.choice([0, 1, 2, 7, 255]).unwrap();
        head[16..].copy_from_slice(&layout::checksum(body).to_le_bytes());
        let Ok(pack) = OwnedPack::new(bytes) else { continue };
        let Ok(data) = game::data(pack.pack()) else { continue };
        for it in data.all::<Building>() {
            let made = Vec::from_iter(it.recipes().map(|recipe| (recipe.makes(), recipe.then())));
            n_read += format!(
                "{:?}",
                (it.fuel(), it.upgrades_to(), Vec::from_iter(it.cost()), it.sprites(), made)
            )
            .len()
            .min(1);
        }
    }
    assert!(n_read > 1000);
}
