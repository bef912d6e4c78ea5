//! Movement zones, by example and against a flood fill.

mod support;

use fastrand::Rng;
use groundplan_runtime::{
    MapSize,
    pack::{Cell, MovementZone, Rating, Rect, Rotation, Theater},
    square::{Occupancy, Piece},
    zones::{Buildings, ZoneMap},
};
use support::bake;

struct Model {
    size: MapSize,
    ratings: Vec<Rating>,
    heights: Vec<u8>,
    links: Vec<[Cell; 2]>,
}

impl Model {
    fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        Rect { origin: Cell::ZERO, width: self.size.width(), height: self.size.height() }.cells()
    }

    fn flood(&self, class: MovementZone<'_>) -> Vec<Option<u32>> {
        let (mut zones, mut count) = (vec![None; self.size.n_cells()], 0);
        for start in self.cells() {
            let (mut pending, mut is_new) = (vec![start], false);
            while let Some(cell) = pending.pop() {
                let index = self.size.index(cell).unwrap();
                if zones[index].is_none() && class.accepts(self.ratings[index]) {
                    (zones[index], is_new) = (Some(count), true);
                    let is_close = |&other: &Cell| {
                        self.size.index(other).is_some_and(|other| {
                            self.heights[other].abs_diff(self.heights[index]) <= 1
                        })
                    };
                    pending.extend(
                        Rect { origin: cell, width: 1, height: 1 }
                            .grown(1)
                            .cells()
                            .filter(is_close),
                    );
                    pending.extend(self.links.iter().filter(|link| link.contains(&cell)).flatten());
                }
            }
            count += u32::from(is_new);
        }
        zones
    }
}

#[test]
fn long_random_histories_agree_with_a_flood_fill() {
    let pack = bake("[vehicle.a]");
    let classes: Vec<_> = pack.pack().movement_zones().collect();
    for seed in 0..36 {
        let mut rng = Rng::with_seed(seed);
        let size =
            MapSize::new([1, 9, 63, 64, 65, 130][seed as usize % 6], rng.u32(1..10)).unwrap();
        let (openness, n_levels) = (rng.u8(..90), [1, 3, 4, 7][rng.usize(..4)]);
        let ratings = (0..size.n_cells())
            .map(|_| Rating(if rng.u8(..100) < openness { 0 } else { rng.u8(..7) }))
            .collect();
        let mut model = Model {
            size,
            ratings,
            heights: (0..size.n_cells()).map(|_| rng.u8(..n_levels)).collect(),
            links: Vec::new(),
        };
        let mut map =
            ZoneMap::new(size, &model.ratings, (n_levels > 1).then_some(&model.heights)).unwrap();
        for _ in 0..60 {
            let [a, b] = [(); 2].map(|()| {
                Cell::new(rng.u32(..size.width()) as i32, rng.u32(..size.height()) as i32)
            });
            let index = size.index(a).unwrap();
            match rng.u8(..12) {
                0 => {
                    model.links.push([a, b]);
                    map.link(a, b);
                }
                1 => assert!(model.links.pop().is_none_or(|[a, b]| map.unlink(b, a))),
                2 => {
                    model.heights[index] = rng.u8(..5);
                    map.set_height(a, model.heights[index]);
                }
                _ => {
                    model.ratings[index] = Rating([0, 0, 1, 2, 3, 4, 5, 6, 200][rng.usize(..9)]);
                    map.set_rating(a, model.ratings[index]);
                }
            }
            let class = classes[rng.usize(..classes.len())];
            let (zones, expected) = (map.label(class), model.flood(class));
            assert!(
                model.cells().map(|cell| zones.zone(cell)).eq(expected.iter().copied()),
                "seed {seed}"
            );
            assert_eq!(
                zones.same_zone(a, b),
                expected[index].is_some() && expected[index] == expected[size.index(b).unwrap()]
            );
        }
    }
}

#[test]
fn terrain_is_rated_by_its_bits_in_the_theater_and_buildings_block_only_on_request() {
    let owned = bake("terrain.oak.snow_occupation_bits = 4\nbuilding.gate.gate = true");
    let (pack, size) = (owned.pack(), MapSize::new(5, 1).unwrap());
    let mut objects = Occupancy::new(size);
    let [oak, gate] = [("oak", 1), ("gate", 3)].map(|(id, x)| {
        objects
            .place(
                &Piece::new(pack.all_by_id(id).next().unwrap(), Rotation::ZERO).unwrap(),
                Cell::new(x, 0),
                0,
            )
            .unwrap()
    });
    let mut map = ZoneMap::new(size, &[Rating(0); 5], None).unwrap();
    let mut counts = |objects: &Occupancy, arctic, buildings| {
        map.set_objects(
            objects,
            pack,
            Theater { arctic, ..pack.theaters().next().unwrap() },
            buildings,
        );
        ["Normal", "Destroyer", "Infantry"]
            .map(|name| map.label(pack.movement_zone(name).unwrap()).count())
    };
    assert_eq!(counts(&objects, false, Buildings::Ignored), [2, 1, 2]);
    assert_eq!(counts(&objects, true, Buildings::Ignored), [2, 2, 1]);
    assert_eq!(counts(&objects, true, Buildings::Block), [3, 3, 2]);
    objects.remove(oak);
    objects.set_gate_open(gate, true);
    assert_eq!(counts(&objects, true, Buildings::Block), [1, 1, 1]);
}

#[test]
fn stale_zones_are_never_given_out_and_a_query_allocates_nothing() {
    let pack = bake("[vehicle.a]");
    let [normal, fly] = ["Normal", "Fly"].map(|name| pack.pack().movement_zone(name).unwrap());
    let mut map = ZoneMap::new(MapSize::new(3, 1).unwrap(), &[Rating(0); 3], None).unwrap();
    [normal, fly].into_iter().for_each(|class| _ = map.label(class));
    map.set_rating(Cell::new(1, 0), pack.pack().rating("water").unwrap());
    assert!(map.labelled(normal).is_none());
    assert_eq!(
        allocation_counter::measure(|| assert!(
            map.labelled(fly).unwrap().same_zone(Cell::ZERO, Cell::new(2, 0))
        ))
        .count_total,
        0
    );
}
