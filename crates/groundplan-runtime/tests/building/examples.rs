//! Single rules, by example.

use groundplan_runtime::{
    Casualty, Loss, MapSize, ObjectId, Obstacle, OwnedPack, RestoreError,
    hex::HexGrid,
    pack::{Cell, Direction, Hex, Rating, Resource, Rotation, Type},
    square::{Mover, Occupancy, Piece},
    zones::ZoneMap,
};

use crate::support::{bake, bake_with};

pub const SHORE: &str = "ratings = ['grass', 'water']
    movement_zones = [{ name = 'Foot', accepts = ['grass'] }, { name = 'Ship', accepts = ['water'] }]";

pub fn ty<'p>(pack: &'p OwnedPack, id: &str) -> Type<'p> {
    pack.pack().all_by_id(id).next().unwrap()
}

pub fn place(
    map: &mut Occupancy,
    pack: &OwnedPack,
    id: &str,
    at: [i32; 2],
) -> Result<ObjectId, (Cell, Obstacle)> {
    let piece = Piece::new(ty(pack, id), Rotation::ZERO).unwrap();
    map.place(&piece, at.into(), 7).map_err(|blocker| (blocker.cell, blocker.obstacle))
}

fn empty() -> Occupancy {
    Occupancy::new(MapSize::new(12, 12).unwrap())
}

#[test]
fn a_road_and_a_doorstep_meet_in_either_order_and_a_wall_does_not() {
    let pack = bake("building.house.shape = '@<'\nbuilding.road.walkable = true\n[building.wall]");
    let mut map = empty();
    let house = place(&mut map, &pack, "house", [0, 0]).unwrap();
    assert_eq!(
        place(&mut map, &pack, "wall", [1, 0]),
        Err((Cell::new(1, 0), Obstacle::Doorstep(house)))
    );
    for (id, at) in [("road", [1, 0]), ("road", [1, 1]), ("house", [0, 1])] {
        place(&mut map, &pack, id, at).unwrap();
    }
    assert!(map.can_enter(Cell::new(1, 1), Mover::Vehicle { destroys_terrain: false }));
}

#[test]
fn a_refusal_names_the_cell_and_the_rule() {
    let pack = bake_with(
        SHORE,
        "building.fishery = { foundation = '2x1', ground = ['grass'], beside = ['water'] }
        building.mine.stands_on = ['hill']
        terrain.hill.foundation = '2x2'",
    );
    let (mut map, water) = (empty(), Rating(1));
    map.set_rating(pack.pack(), Cell::new(5, 0), water);
    assert_eq!(
        place(&mut map, &pack, "fishery", [4, 0]),
        Err((Cell::new(5, 0), Obstacle::Ground(water)))
    );
    assert_eq!(
        place(&mut map, &pack, "fishery", [2, 0]),
        Err((Cell::new(2, 0), Obstacle::NotBeside))
    );
    assert_eq!(place(&mut map, &pack, "mine", [9, 9]), Err((Cell::new(9, 9), Obstacle::NoBase)));
    let [_, hill, mine] = [("fishery", [3, 0]), ("hill", [8, 8]), ("mine", [9, 9])]
        .map(|(id, at)| place(&mut map, &pack, id, at).unwrap());
    assert_eq!(
        place(&mut map, &pack, "mine", [9, 9]),
        Err((Cell::new(9, 9), Obstacle::Object(mine)))
    );
    assert_eq!(Vec::from_iter(map.occupants(Cell::new(9, 9))), [hill, mine]);

    let grown = bake_with(
        SHORE,
        "building = { fishery = {}, mine.stands_on = ['hill'] }\nterrain.hill.foundation = '3x3'",
    );
    assert_eq!(map.reload(grown.pack()), [], "the mine is not in the way of its own hill");
}

#[test]
fn terrain_blocks_all_its_cells_on_any_ground_except_in_the_games() {
    for (engine, n_open, is_water_open) in [("generic", 0, false), ("ts", 8, true)] {
        let pack = bake_with(&format!("engine = '{engine}'"), "terrain.wood.foundation = '3x3'");
        let (mut map, middle) = (empty(), Cell::new(1, 1));
        map.set_rating(pack.pack(), middle, pack.pack().rating("water").unwrap());
        let id = place(&mut map, &pack, "wood", [0, 0]).unwrap();
        let cells = map.object(id).unwrap().cells.iter();
        assert_eq!(
            cells.filter(|&&cell| map.can_enter(cell, Mover::Infantry { arctic: false })).count(),
            n_open
        );
        let mut is_open =
            |class| map.zones(pack.pack().movement_zone(class).unwrap()).zone(middle).is_some();
        assert_eq!(
            [is_open("Amphibious"), is_open("Destroyer"), is_open("Fly")],
            [is_water_open, false, true]
        );
    }
}

#[test]
fn zones_follow_a_gate_and_stay_current_when_a_building_splits_nothing() {
    let pack = bake(
        "building.gate = { foundation = '1x12', gate = true }\nbuilding.hut.foundation = '2x2'",
    );
    let (mut map, class) = (empty(), pack.pack().movement_zone("Normal").unwrap());
    let gate = place(&mut map, &pack, "gate", [8, 0]).unwrap();
    assert_eq!(map.zones(class).count(), 2);
    map.set_gate_open(gate, true);
    assert_eq!(map.zones(class).count(), 1);
    place(&mut map, &pack, "hut", [3, 3]).unwrap();
    assert_eq!(map.ground().labelled(class).unwrap().zone(Cell::new(4, 4)), None);
}

#[test]
fn ships_keep_the_sea_when_ratings_are_inserted_renamed_and_named_back() {
    let packs = [
        SHORE.to_owned(),
        SHORE.replacen("'water'", "'sand', 'water'", 1),
        SHORE.replace("water", "sea"),
    ];
    let [first, inserted, renamed] = packs.map(|manifest| bake_with(&manifest, "[vehicle.ship]"));
    let mut map = ZoneMap::new(MapSize::new(2, 1).unwrap(), &[Rating(1); 2], None).unwrap();
    assert_eq!(map.label(first.pack().movement_zone("Ship").unwrap()).count(), 1);
    for (pack, n_zones, lost) in
        [(&inserted, 1, None), (&renamed, 0, Some("water")), (&first, 1, None)]
    {
        map.reload(pack.pack());
        map = ZoneMap::load(&map.save(pack.pack()), pack.pack()).unwrap();
        assert_eq!(map.lost_ratings().next(), lost);
        assert_eq!(map.label(pack.pack().movement_zone("Ship").unwrap()).count(), n_zones);
    }
}

#[test]
fn a_casualty_comes_back_whole_under_its_old_id() {
    let [old, renamed, aliased] =
        ["door.gate = true", "port.gate = true", "port = { gate = true, aliases = ['Door'] }"]
            .map(|it| bake(&format!("building.{it}")));
    let mut map = empty();
    let id = place(&mut map, &old, "door", [2, 3]).unwrap();
    map.set_gate_open(id, true);
    let before = map.object(id).cloned();
    let [casualty] = map.reload(renamed.pack())[..] else { panic!() };
    assert_eq!(
        map.restore(renamed.pack(), &casualty),
        Err(RestoreError::StillLost(Loss::TypeGone))
    );
    assert_ne!(place(&mut map, &renamed, "port", [0, 0]), Ok(id));
    map.reload(old.pack());
    assert_eq!(
        [(); 2].map(|()| map.restore(old.pack(), &casualty)),
        [Ok(()), Err(RestoreError::NotLost)]
    );
    assert_eq!(map.object(id), before.as_ref());
    assert_eq!(map.reload(aliased.pack()), []);
    assert_eq!(map.object(id).unwrap().key, ty(&aliased, "port").key());
}

#[test]
fn a_new_ground_rule_hands_back_what_breaks_it() {
    let [old, new] = ["{}", "{ ground = ['water'] }"]
        .map(|it| bake_with(SHORE, &format!("building.hut = {it}")));
    let mut map = empty();
    place(&mut map, &old, "hut", [2, 3]).unwrap();
    let (_, casualties) = Occupancy::load(&map.save(old.pack()), new.pack()).unwrap();
    assert_eq!(casualties, map.reload(new.pack()));
    assert_eq!(
        (casualties[0].loss, casualties[0].state.at, casualties[0].state.player),
        (Loss::NoRoom, [2, 3], 7)
    );
}

#[test]
fn a_named_network_has_its_own_members_whatever_its_number() {
    let definitions = "building.boiler.hex = { electricity = true, networks.heat = [{ hex = [0, 0], direction = 0 }] }
        building.duct.hex = { networks.heat = true, switch = true }
        building.home.hex.networks = { heat = true, air = true }";
    let [old, new] = ["'heat', 'air'", "'air', 'Heat'"]
        .map(|it| bake_with(&format!("networks = [{it}]"), definitions));
    let mut grid = HexGrid::new(MapSize::new(4, 1).unwrap());
    let [_, boiler, duct, home] = [("home", 0), ("boiler", 1), ("duct", 2), ("home", 3)]
        .map(|(id, q)| grid.add(ty(&old, id), Hex::new(q, 0), Direction::ZERO).unwrap());
    for pack in [&old, &new] {
        assert_eq!(grid.reload(pack.pack()), []);
        let [heat, air] = ["heat", "air"].map(|name| pack.pack().utility(name).unwrap());
        assert_eq!(
            Vec::from_iter(grid.members(heat, grid.network(heat, home).unwrap())),
            [boiler, duct, home]
        );
        assert!(
            !grid.supplies(air, boiler, home)
                && !grid.supplies(Resource::Electricity, boiler, home)
        );
        assert!(
            grid.set_switch(duct, false)
                && !grid.supplies(heat, boiler, home)
                && grid.set_switch(duct, true)
        );
    }
}

#[test]
fn a_mine_stays_on_top_of_its_hill_through_any_reloads() {
    let [first, grown, stricter] = [("3x3", ""), ("4x4", ""), ("3x3", ", ground = ['grass']")].map(|(size, rule)| {
        bake_with(SHORE, &format!("terrain.hill.foundation = '{size}'\nbuilding.mine = {{ stands_on = ['hill']{rule} }}"))
    });
    let mut map = empty();
    let ids = [("hill", [2, 2]), ("mine", [3, 3])]
        .map(|(id, at)| place(&mut map, &first, id, at).unwrap());
    for pack in [&grown, &stricter] {
        assert_eq!(map.reload(pack.pack()), []);
        assert_eq!(Vec::from_iter(map.occupants(Cell::new(3, 3))), ids);
    }
}

#[test]
fn a_pack_is_not_blamed_for_what_the_game_did_or_for_a_renamed_rating() {
    let text =
        "building.hut.ground = ['grass']\nbuilding.mine.stands_on = ['hill']\n[terrain.hill]";
    let first = bake_with(SHORE, text);
    let mut map = empty();
    let [flooded, _, hill, _] = [("hut", 0), ("hut", 4), ("hill", 8), ("mine", 8)]
        .map(|(id, x)| place(&mut map, &first, id, [x, 0]).unwrap());
    map.set_rating(first.pack(), Cell::ZERO, Rating(1));
    map.remove(hill);
    let layered =
        bake_with(&format!("{SHORE}\nlayers = ['a', {{ name = 'b', shares = ['a'] }}]"), text);
    let renamed = bake_with(&SHORE.replace("grass", "meadow"), &text.replace("grass", "meadow"));
    for pack in [&layered, &renamed, &first] {
        assert_eq!(Occupancy::load(&map.save(first.pack()), pack.pack()).unwrap().1, []);
    }

    // A casualty can be kept in the game's own save, beside the grid.
    let without_huts = bake_with(SHORE, &text.replace("hut", "shed"));
    let json = serde_json::to_string(&map.reload(without_huts.pack())).unwrap();
    let (mut map, _) = Occupancy::load(&map.save(without_huts.pack()), first.pack()).unwrap();
    for casualty in serde_json::from_str::<Vec<Casualty>>(&json).unwrap() {
        map.restore(first.pack(), &casualty).unwrap();
    }
    assert_eq!(map.occupant(Cell::ZERO), Some(flooded));
}

#[test]
fn an_object_that_shrinks_keeps_its_place_from_one_that_grows() {
    let [old, new] = [["1x1", "2x1"], ["2x1", "1x1"]].map(|[a, b]| {
        bake(&format!("building.a.foundation = '{a}'\nbuilding.b.foundation = '{b}'"))
    });
    let mut map = empty();
    let [a, b] = [("a", 2), ("b", 3)].map(|(id, x)| place(&mut map, &old, id, [x, 2]).unwrap());
    let (_, casualties) = Occupancy::load(&map.save(old.pack()), new.pack()).unwrap();
    assert_eq!(casualties, map.reload(new.pack()));
    assert_eq!((casualties[0].id, casualties[0].loss), (a, Loss::Collides(b)));
}

#[test]
fn a_casualty_that_is_moved_must_suit_its_new_ground() {
    let [old, new] =
        ["hut", "shed"].map(|id| bake_with(SHORE, &format!("building.{id}.ground = ['grass']")));
    let mut map = empty();
    map.set_rating(old.pack(), Cell::new(9, 9), Rating(1));
    place(&mut map, &old, "hut", [0, 0]).unwrap();
    let [mut casualty] = map.reload(new.pack())[..] else { panic!() };
    let outcomes = [[9, 9], [5, 5]].map(|at| {
        casualty.state.at = at;
        map.restore(old.pack(), &casualty)
    });
    assert_eq!(outcomes, [Err(RestoreError::StillLost(Loss::NoRoom)), Ok(())]);
}
