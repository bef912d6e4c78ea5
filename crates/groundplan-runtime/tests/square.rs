//! Square occupancy, by example and against a naive model.

mod support;

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use groundplan_runtime::{
    Loss, MapSize, ObjectId, OwnedPack,
    pack::{Cell, Rect, Rotation},
    square::{Mover, Obstacle, Occupancy, Piece, Positions},
};
use support::bake;

const TYPES: &str = r#"
    building.hut = { shape = "@x\nx<", adjacent = 1 }
    building.hall = { shape = "xxxxx\nx.@.x\nxx^xx\nx...x\nx...x\nx...x" }
    building.block = { foundation = "3x2", bib = true, nod_barracks = true }
    building.wall = { foundation = "40x1", base_normal = false }
    building.sprawl = { cells = [[-35, -3], [2, 2], [36, 6]] }
    building.ghost = { foundation = "0x0" }
    building.gate = { foundation = "3x1", gate = true }
    building.works = { foundation = "2x2", weapons_factory = true, factory_exit = [1, 1] }
    terrain.oak = { foundation = "2x1", snow_occupation_bits = 4 }
"#;
const FOOT: Mover = Mover::Infantry { arctic: false };
const CAR: Mover = Mover::Vehicle { destroys_terrain: false };

fn piece<'p>(pack: &'p OwnedPack, id: &str, steps: i32) -> Piece<'p> {
    Piece::new(pack.pack().all_by_id(id).next().unwrap(), Rotation::new(steps)).unwrap()
}

fn map_with(pack: &OwnedPack, id: &str, steps: i32) -> (Occupancy, ObjectId) {
    let mut map = Occupancy::new(MapSize::new(60, 20).unwrap());
    let object = map.place(&piece(pack, id, steps), Cell::new(5, 5), 1).unwrap();
    (map, object)
}

#[derive(Default)]
struct Model {
    objects: BTreeMap<ObjectId, (Vec<Cell>, Option<Cell>)>,
    unbuildable: BTreeSet<Cell>,
}

impl Model {
    /// The test for the model as it is now.
    fn fits(&self, area: Rect) -> impl Fn(&Piece<'_>, Cell) -> bool + use<> {
        let solid: BTreeSet<_> = self
            .objects
            .values()
            .flat_map(|(cells, _)| cells)
            .chain(&self.unbuildable)
            .copied()
            .collect();
        let doorsteps: BTreeSet<_> =
            self.objects.values().filter_map(|&(_, doorstep)| doorstep).collect();
        move |piece, at| {
            let is_clear = |cell| area.contains(cell) && !solid.contains(&cell);
            area.contains(at)
                && piece
                    .shape()
                    .cells()
                    .all(|cell| is_clear(at + cell) && !doorsteps.contains(&(at + cell)))
                && piece.shape().door().is_none_or(|door| is_clear(at + door.doorstep))
        }
    }
}

#[test]
fn long_random_histories_agree_with_a_naive_model() {
    let pack = bake(TYPES);
    let pieces: Vec<_> = pack
        .pack()
        .types()
        .flat_map(|ty| Rotation::ALL.map(|rotation| Piece::new(ty, rotation).unwrap()))
        .collect();
    for (seed, (width, height)) in
        (0..).zip([(1, 1), (7, 9), (64, 12), (65, 45), (128, 5), (200, 30), (20, 600)])
    {
        let (mut rng, area) = (Rng::with_seed(seed), Rect { origin: Cell::ZERO, width, height });
        let (mut map, mut model) =
            (Occupancy::new(MapSize::new(width, height).unwrap()), Model::default());
        let mut positions = Positions::default();
        for step in 0..600 {
            let (piece, at) = (
                &pieces[rng.usize(..pieces.len())],
                Cell::new(rng.i32(-2..width as i32 + 2), rng.i32(-2..height as i32 + 2)),
            );
            let fits = model.fits(area);
            assert_eq!(
                [map.fits(piece, at), map.can_place(piece, at).is_ok()],
                [fits(piece, at); 2],
                "{piece:?} at {at}"
            );
            if step % 15 == 0 {
                map.find_positions(piece, &mut positions);
                assert!(
                    positions.iter().eq(area.cells().filter(|&at| fits(piece, at))),
                    "{:?} on {area:?}",
                    piece.ty()
                );
                assert_eq!(positions.contains(at), fits(piece, at));
            }
            let occupant =
                model.objects.iter().find(|(_, (cells, _))| cells.contains(&at)).map(|(&id, _)| id);
            assert_eq!(map.occupant(at), occupant);
            if let Some(id) = occupant {
                assert_eq!(
                    map.remove(id).map(|object| (object.cells, object.doorstep)),
                    model.objects.remove(&id)
                );
                assert!(map.remove(id).is_none());
            } else if rng.u8(..10) == 0 {
                map.set_unbuildable(
                    at,
                    model.unbuildable.insert(at) || !model.unbuildable.remove(&at),
                );
            } else if let Ok(id) = map.place(piece, at, 0) {
                let shape = piece.shape();
                model.objects.insert(
                    id,
                    (
                        shape.cells().map(|cell| at + cell).collect(),
                        shape.door().map(|door| at + door.doorstep),
                    ),
                );
            }
        }
    }
}

#[test]
fn a_refusal_gives_the_reason_and_the_blocking_cells() {
    let pack = bake(TYPES);
    let (mut map, hut) = map_with(&pack, "hut", 0);
    map.set_unbuildable(Cell::new(7, 6), true);
    let blockers = |id, at: [i32; 2]| {
        map.blockers(&piece(&pack, id, 0), at.into())
            .map(|it| (it.cell.into(), it.is_doorstep, it.obstacle))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        blockers("gate", [5, 6]),
        [
            ([5, 6], false, Obstacle::Object(hut)),
            ([6, 6], false, Obstacle::Doorstep(hut)),
            ([7, 6], false, Obstacle::Unbuildable)
        ]
    );
    assert_eq!(blockers("hut", [4, 4]), [([5, 5], true, Obstacle::Object(hut))]);
    assert_eq!(blockers("gate", [58, 0]), [([60, 0], false, Obstacle::OffMap)]);
    assert!(
        [i32::MIN, i32::MAX]
            .iter()
            .all(|&far| !map.fits(&piece(&pack, "hall", 1), Cell::new(far, far)))
    );
}

#[test]
fn a_gates_cells_are_passable_while_it_stands_open() {
    let (mut map, gate) = map_with(&bake(TYPES), "gate", 0);
    for is_open in [true, false] {
        assert!(map.set_gate_open(gate, is_open));
        assert_eq!([FOOT, CAR].map(|mover| map.can_enter(Cell::new(6, 5), mover)), [is_open; 2]);
    }
}

#[test]
fn vehicles_but_not_infantry_enter_a_bib_which_turns_with_its_building() {
    for (steps, bib) in [(0, [[7, 5], [7, 6]]), (1, [[4, 7], [5, 7]])] {
        let (map, block) = map_with(&bake(TYPES), "block", steps);
        let cells = || map.object(block).unwrap().cells.iter().copied();
        assert!(cells().filter(|&cell| map.can_enter(cell, CAR)).eq(bib.map(Cell::from)));
        assert!(!cells().any(|cell| map.can_enter(cell, FOOT)));
    }
}

#[test]
fn a_vehicle_is_refused_terrain_unless_it_can_destroy_it() {
    let (map, _) = map_with(&bake(TYPES), "oak", 0);
    assert_eq!(
        [CAR, Mover::Vehicle { destroys_terrain: true }]
            .map(|mover| map.can_enter(Cell::new(6, 5), mover)),
        [false, true]
    );
}

#[test]
fn terrain_fills_infantry_spots_only_in_its_top_left_cell_in_the_games() {
    let (map, _) = map_with(
        &support::bake_with(
            "engine = 'ts'",
            "terrain.oak = { foundation = '2x1', snow_occupation_bits = 4 }",
        ),
        "oak",
        0,
    );
    assert_eq!(
        [([5, 5], false), ([5, 5], true), ([6, 5], false)]
            .map(|(cell, arctic)| map.free_spots(cell.into(), arctic)),
        [0, 3, 7]
    );
}

#[test]
fn size_0x0_marks_no_cell_covers_no_radar_and_has_no_exit() {
    let (map, ghost) = map_with(&bake(TYPES), "ghost", 0);
    assert!(map.occupant(Cell::new(5, 5)).is_none() && map.object(ghost).unwrap().cells.is_empty());
    assert_eq!(map.first_free_exit(ghost, CAR, |_| true), None);
}

#[test]
fn a_structure_covers_its_footprint_on_the_radar() {
    let (map, hut) = map_with(&bake(TYPES), "hut", 0);
    assert_eq!(map.object(hut).unwrap().cells, [[5, 5], [6, 5], [5, 6]].map(Cell::from));
}

#[test]
fn the_first_free_exit_is_a_barracks_own_cell_and_then_the_list_in_order() {
    let pack = bake(TYPES);
    let (mut map, block) = map_with(&pack, "block", 0);
    assert_eq!(map.first_free_exit(block, FOOT, |_| true), Some(Cell::new(7, 7)));
    map.place(&piece(&pack, "gate", 0), Cell::new(3, 4), 0).unwrap();
    assert_eq!(map.first_free_exit(block, FOOT, |cell| cell.y < 7), Some(Cell::new(6, 4)));
    let (map, works) = map_with(&pack, "works", 2);
    assert_eq!(map.first_free_exit(works, CAR, |_| false), Some(Cell::new(4, 4)));
}

#[test]
fn a_base_reaches_one_cell_beyond_adjacent_from_its_own_normal_buildings() {
    let pack = bake(TYPES);
    let (map, hut) = (map_with(&pack, "block", 0).0, piece(&pack, "hut", 0));
    assert_eq!(
        [([9, 8], 1), ([10, 8], 1), ([2, 2], 1), ([2, 1], 1), ([9, 8], 2)]
            .map(|(at, player)| map.is_near_base(&hut, at.into(), player)),
        [true, false, true, false, false]
    );
    assert!(!map_with(&pack, "wall", 0).0.is_near_base(&hut, Cell::new(5, 6), 1));
}

#[test]
fn a_reload_applies_new_footprints_and_reports_what_is_lost() {
    let old = bake("building = { a = {}, b = {}, c = {}, d = {}, e = {}, f.foundation = '3x1' }");
    let mut map = Occupancy::new(MapSize::new(12, 2).unwrap());
    let [a, b, c, d, e, _] = [("a", 0), ("b", 1), ("c", 3), ("d", 11), ("e", 5), ("f", 6)]
        .map(|(id, x)| map.place(&piece(&old, id, 0), Cell::new(x, 0), 0).unwrap());
    let new = bake(
        "building = { _new = {}, a.foundation = '2x1', b = {}, d.foundation = '2x1', e.foundation = '2x2', f.cells = [[2, 0]] }",
    );
    let losses: Vec<_> =
        map.reload(new.pack()).into_iter().map(|casualty| (casualty.id, casualty.loss)).collect();
    assert_eq!(losses, [(a, Loss::Collides(b)), (c, Loss::TypeGone), (d, Loss::NoRoom)]);
    assert_eq!(
        [[0, 0], [1, 0], [6, 0], [7, 0]].map(|cell| map.occupant(cell.into())),
        [None, Some(b), Some(e), None]
    );
}

#[test]
fn queries_allocate_nothing() {
    let pack = bake(TYPES);
    let (map, id) = map_with(&pack, "hall", 0);
    let (mut positions, at) = (Positions::new(&map), Cell::new(5, 5));
    let counted = allocation_counter::measure(|| {
        let hut = piece(&pack, "hut", 1);
        map.find_positions(&hut, &mut positions);
        assert!(
            map.blockers(&hut, at).count() > 0
                && map.is_near_base(&hut, at, 1)
                && map.first_free_exit(id, CAR, |_| true).is_some()
        );
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn a_map_beyond_the_limit_is_refused() {
    assert!(
        MapSize::new(60_000, 60_000).unwrap_err().to_string().contains("limit of 8192")
            && MapSize::new(0, 1).is_err()
    );
}
