//! Seeded property tests of baked footprints.

use std::collections::BTreeSet;

use groundplan_compiler::{DefinitionFile, Engine, Input, SourceFile, compile};
use groundplan_pack::{Cell, Class, Direction, Hex, Pack, Resource, Rotation, SupplyWord};
use proptest::{collection::btree_set, prelude::*, test_runner::RngSeed};

fn bake(keys: &str) -> Vec<u8> {
    let mut input = Input::new(Engine::GENERIC);
    input.definitions.push(
        DefinitionFile::parse(SourceFile::new("a.toml", format!("[building.a]\n{keys}").as_str()))
            .into(),
    );
    let compiled = compile(input, None);
    compiled.pack.unwrap_or_else(|| panic!("{keys}: {:?}", compiled.diagnostics))
}

fn offsets(reach: i32, most: usize) -> impl Strategy<Value = BTreeSet<[i32; 2]>> {
    btree_set([-reach..=reach, -reach..=reach], 1..most)
}

fn listed(offsets: &BTreeSet<[i32; 2]>) -> String {
    format!("{:?}", Vec::from_iter(offsets))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn each_rotation_is_one_step_from_the_last_and_a_full_turn_is_the_identity(cells in offsets(70, 60)) {
        let bytes = bake(&format!("cells = {}", listed(&cells)));
        let pack = Pack::open(&bytes).unwrap();
        let footprint = pack.by_id(Class::Building, "a").unwrap().square().unwrap();
        let mut expected: Vec<Cell> = cells.into_iter().map(Cell::from).collect();
        for steps in 0..=4 {
            expected.sort_by_key(|cell| (cell.y, cell.x));
            prop_assert_eq!(&footprint.rotated(Rotation::new(steps)).cells().collect::<Vec<_>>(), &expected);
            expected.iter_mut().for_each(|cell| *cell = Cell::new(-cell.y, cell.x));
        }
    }

    #[test]
    fn bitmasks_equal_cell_lists(cells in offsets(50, 200), steps in 0..4) {
        let bytes = bake(&format!("cells = {}", listed(&cells)));
        let pack = Pack::open(&bytes).unwrap();
        let shape = pack.by_id(Class::Building, "a").unwrap().square().unwrap().rotated(Rotation::new(steps));
        let (origin, n_rows) = (shape.bounds().origin, shape.bounds().height.next_multiple_of(4) as i32);
        let from_masks: BTreeSet<Cell> = (0..).zip(shape.row_masks()).flat_map(|(at, mask): (i32, _)| {
            (0..32).filter(|bit| mask.get() >> bit & 1 != 0).map(move |bit| origin + Cell::new(at / n_rows * 32 + bit, at % n_rows))
        }).collect();
        prop_assert!(shape.bounds().grown(1).cells().all(|cell| shape.contains(cell) == from_masks.contains(&cell)));
        prop_assert_eq!(from_masks, shape.cells().collect());
    }

    #[test]
    fn the_doorstep_is_no_cell_and_leads_to_one(filled: [bool; 25], anchor in 0..25usize, side in 0..4usize) {
        let mut rows = [['.'; 7]; 7];
        (0..25).filter(|&at| filled[at]).for_each(|at| rows[1 + at / 5][1 + at % 5] = 'x');
        let (x, y) = (1 + anchor % 5, 1 + anchor / 5);
        let (door_x, door_y, arrow) = [(x - 1, y, '>'), (x + 1, y, '<'), (x, y - 1, 'v'), (x, y + 1, '^')][side];
        (rows[y][x], rows[door_y][door_x]) = ('@', arrow);
        let bytes = bake(&format!("shape = '''\n{}'''", rows.map(String::from_iter).join("\n")));
        let pack = Pack::open(&bytes).unwrap();
        for rotation in Rotation::ALL {
            let shape = pack.by_id(Class::Building, "a").unwrap().square().unwrap().rotated(rotation);
            let door = shape.door().unwrap();
            prop_assert!(!shape.contains(door.doorstep) && shape.contains(door.doorstep + door.entrance));
            prop_assert!(shape.exits().eq([door.doorstep]));
        }
    }

    #[test]
    fn hex_rotations_neighbours_and_links_agree_with_hexx(outline in offsets(4, 30), steps in 0..=6u32) {
        let bytes = bake(&format!("hex = {{ outline = {}, electricity = true }}", listed(&outline)));
        let pack = Pack::open(&bytes).unwrap();
        let shapes = pack.by_id(Class::Building, "a").unwrap().hex().unwrap().rotated(Direction::new(steps as i32));
        let theirs = |hex: Hex| hexx::hex(hex.q, hex.r);
        let ours = |hex: hexx::Hex| Hex::new(hex.x, hex.y);
        let turned: BTreeSet<Hex> = outline.iter().map(|&hex| ours(theirs(hex.into()).rotate_cw(steps))).collect();
        let around: BTreeSet<Hex> = turned.iter().flat_map(|&hex| theirs(hex).all_neighbors().map(ours)).collect();
        prop_assert!(shapes.outline().eq(turned.iter().copied()));
        prop_assert!(shapes.peripheral().eq(around.difference(&turned).copied()));
        for (hex, word) in shapes.supply(Resource::Electricity) {
            prop_assert_eq!(hex.distance(Hex::ZERO), u64::from(theirs(hex).ulength()));
            for (edge, neighbour) in Direction::ALL.into_iter().zip(theirs(hex).all_neighbors().map(ours)) {
                prop_assert_eq!(hex.neighbour(edge), neighbour);
                let is_inside = turned.contains(&neighbour);
                prop_assert_eq!([word.has(SupplyWord::link(edge)), word.has(SupplyWord::potential(edge))], [is_inside, !is_inside]);
            }
        }
    }
}
