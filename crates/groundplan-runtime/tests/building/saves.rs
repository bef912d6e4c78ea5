//! Stored saves, and damaged ones.

use fastrand::Rng;
use groundplan_runtime::{
    LoadError, MapSize, OwnedPack, Save,
    hex::HexGrid,
    pack::{Cell, Direction, Hex, Rating, Resource},
    square::Occupancy,
};
use serde_json::{Value as Json, json};

use crate::{
    examples::{SHORE, place, ty},
    support::bake_with,
};

/// Written by the first release with saves, from [`town`] and [`colony`]. They are never written again.
const STORED_TOWN: &[u8] = include_bytes!("town-1.save");
const STORED_COLONY: &str = include_str!("colony-1.json");

fn pack() -> OwnedPack {
    let definitions =
        "building.gate = { shape = '>@<', doors = 2, gate = true, ground = ['grass'] }
        building.road.walkable = true
        building.portal.hex = { electricity = true, tunnel = true }";
    bake_with(SHORE, definitions)
}

fn town(pack: &OwnedPack) -> Occupancy {
    let mut map = Occupancy::new(MapSize::new(6, 4).unwrap());
    let [first, gate, _] = [("road", [0, 0]), ("gate", [2, 1]), ("road", [3, 1])]
        .map(|(id, at)| place(&mut map, pack, id, at).unwrap());
    map.remove(first);
    map.set_gate_open(gate, true);
    map.set_rating(pack.pack(), Cell::new(2, 1), Rating(1));
    map.set_height(Cell::new(5, 3), 4);
    map.set_unbuildable(Cell::new(4, 0), true);
    map.link(Cell::ZERO, Cell::new(5, 3));
    map
}

fn colony(pack: &OwnedPack) -> HexGrid {
    let mut grid = HexGrid::new(MapSize::new(6, 4).unwrap());
    let [a, b] =
        [0, 4].map(|q| grid.add(ty(pack, "portal"), Hex::new(q, 1), Direction::new(q)).unwrap());
    grid.add_site(ty(pack, "portal"), Hex::new(2, 2), Direction::ZERO).unwrap();
    grid.pair(a, b);
    grid.set_unbuildable(Hex::new(0, 1), true);
    grid
}

#[test]
fn the_stored_saves_load_whole() {
    let owned = pack();
    let pack = owned.pack();
    let (map, casualties) = Occupancy::load(&Save::from_bytes(STORED_TOWN).unwrap(), pack).unwrap();
    assert_eq!((map.save(pack), casualties), (town(&owned).save(pack), vec![]));
    let (grid, casualties) =
        HexGrid::load(&serde_json::from_str(STORED_COLONY).unwrap(), pack).unwrap();
    assert_eq!((grid.save(pack), casualties), (colony(&owned).save(pack), vec![]));
    let ids: Vec<_> = grid.objects().map(|(id, _)| id).collect();
    assert!(grid.supplies(Resource::Electricity, ids[0], ids[1]));
}

#[test]
fn bytes_that_are_cut_or_changed_are_refused() {
    for at in 0..STORED_TOWN.len() {
        let mut changed = STORED_TOWN.to_vec();
        changed[at] ^= 4;
        assert!(
            Save::from_bytes(&changed).is_err() && Save::from_bytes(&STORED_TOWN[..at]).is_err()
        );
    }
}

#[test]
fn a_later_version_and_another_grid_are_refused_by_name() {
    let pack = pack();
    let load =
        |text: &str| Occupancy::load(&serde_json::from_str(text).unwrap(), pack.pack()).err();
    assert_eq!(load(STORED_COLONY), Some(LoadError::OtherGrid));
    assert_eq!(
        load(&STORED_COLONY.replace("\"version\":1", "\"version\":2")),
        Some(LoadError::Version(2))
    );
}

fn damage(json: &mut Json, rng: &mut Rng) {
    match json {
        Json::Object(fields) => {
            damage(rng.choice(fields.values_mut().collect::<Vec<_>>()).unwrap(), rng)
        }
        Json::Array(items) if !items.is_empty() => match (rng.u8(..6), rng.usize(..items.len())) {
            (0, at) => items.push(items[at].clone()),
            (1, at) => _ = items.remove(at),
            (_, at) => damage(&mut items[at], rng),
        },
        _ => {
            *json = json!(
                [0, 1, 2, 5, 63, 200, -1, i32::MAX.into(), 1i64 << 32, (1 << 32) + 1]
                    [rng.usize(..10)]
            )
        }
    }
}

#[test]
fn a_save_with_any_value_changed_is_an_error_or_a_sound_map() {
    let (owned, mut rng) = (pack(), Rng::with_seed(1));
    let (pack, mut n_loaded) = (owned.pack(), 0);
    let foot = pack.movement_zone("Foot").unwrap();
    macro_rules! exercise {
        ($loaded:expr) => {
            if let Ok((mut grid, _)) = $loaded {
                grid.zones(foot);
                grid.reload(pack);
                Vec::from_iter(grid.objects().map(|(id, _)| id))
                    .into_iter()
                    .for_each(|id| assert!(grid.remove(id).is_some()));
                n_loaded += 1;
            }
        };
    }
    for original in [town(&owned).save(pack), colony(&owned).save(pack)].iter().cycle().take(6000) {
        let mut json = json!(original);
        (0..rng.u8(1..3)).for_each(|_| damage(&mut json, &mut rng));
        let Ok(save) = serde_json::from_value(json) else { continue };
        exercise!(Occupancy::load(&save, pack));
        exercise!(HexGrid::load(&save, pack));
    }
    assert!(n_loaded > 300, "{n_loaded}");
}
