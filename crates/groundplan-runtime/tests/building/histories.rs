//! Random games on both grids, against the naive model and against a copy that saves and reloads.

use std::collections::BTreeSet;

use fastrand::Rng;
use groundplan_runtime::{
    MapSize, ObjectId, Save,
    hex::HexGrid,
    pack::{Cell, Class, Direction, Hex, Pack, Rotation, Type},
    square::{Occupancy, Piece, Positions},
};

use crate::{
    naive::{RATINGS, Spot, World},
    support::bake_with,
};

fn ty<'p>(pack: &'p Pack<'_>, kind: usize) -> Type<'p> {
    pack.by_id(Class::Building, &format!("k{kind}")).unwrap()
}

/// The calls whose names differ between the grids.
trait Placing {
    fn put(&mut self, ty: Type<'_>, at: Spot, turn: usize) -> Option<ObjectId>;
    fn positions(&self, ty: Type<'_>, turn: usize, world: &World) -> BTreeSet<Spot>;
}

impl Placing for Occupancy {
    fn put(&mut self, ty: Type<'_>, at: Spot, turn: usize) -> Option<ObjectId> {
        self.place(&Piece::new(ty, Rotation::ALL[turn]).unwrap(), at.into(), 0).ok()
    }

    fn positions(&self, ty: Type<'_>, turn: usize, world: &World) -> BTreeSet<Spot> {
        let (piece, mut positions) =
            (Piece::new(ty, Rotation::ALL[turn]).unwrap(), Positions::new(self));
        self.find_positions(&piece, &mut positions);
        for at in world.spots().map(Cell::from) {
            let answers = [self.fits(&piece, at), self.blockers(&piece, at).next().is_none()];
            assert_eq!(answers, [positions.contains(at); 2], "{ty:?} at {at}");
        }
        positions.iter().map(Into::into).collect()
    }
}

impl Placing for HexGrid {
    fn put(&mut self, ty: Type<'_>, at: Spot, turn: usize) -> Option<ObjectId> {
        self.add(ty, at.into(), Direction::ALL[turn]).ok()
    }

    fn positions(&self, ty: Type<'_>, turn: usize, world: &World) -> BTreeSet<Spot> {
        world
            .spots()
            .filter(|&at| self.can_add(ty, at.into(), Direction::ALL[turn]).is_ok())
            .collect()
    }
}

macro_rules! histories {
    ($name:ident, $grid:ty, $point:ty, $n_turns:literal) => {
        #[test]
        fn $name() {
            let mut n_placed = 0;
            for seed in 0..24 {
                let mut rng = Rng::with_seed(seed);
                let mut world = World::random(&mut rng, $n_turns == 6);
                let packs =
                    [false, true].map(|it| bake_with(&world.manifest(it), &world.definitions()));
                let size = MapSize::new(world.size[0] as u32, world.size[1] as u32).unwrap();
                // The first plays straight on. The second is saved, loaded and reloaded on the way.
                let mut grids = [0, 1].map(|_| (<$grid>::new(size), packs[0].pack()));
                grids.iter_mut().for_each(|(grid, pack)| _ = grid.reload(pack));
                let spots: Vec<_> = world.spots().collect();
                for step in 0..70 {
                    let [a, b] = [(); 2].map(|()| spots[rng.usize(..spots.len())]);
                    let (kind, turn) = (rng.usize(..world.kinds.len()), rng.usize(..$n_turns));
                    match rng.u8(..16) {
                        0..3 => {
                            let rating = rng.usize(..3);
                            for &spot in
                                spots.iter().skip_while(|&&it| it != a).take(rng.usize(1..5))
                            {
                                world.ratings.insert(spot, rating);
                                grids.iter_mut().for_each(|(it, pack)| {
                                    it.set_rating(
                                        pack,
                                        spot.into(),
                                        pack.rating(RATINGS[rating]).unwrap(),
                                    )
                                });
                            }
                        }
                        3 => {
                            world.heights.insert(a, turn as u8);
                            world.unbuildable.insert(b);
                            for (grid, _) in &mut grids {
                                grid.set_height(a.into(), turn as u8);
                                grid.set_unbuildable(b.into(), true);
                            }
                        }
                        4 if a != b => {
                            world.links.push([a, b]);
                            grids.iter_mut().for_each(|(it, _)| it.link(a.into(), b.into()));
                        }
                        5 | 6 if let Some(&id) = rng.choice(world.objects.keys()) => {
                            world.objects.remove(&id);
                            assert!(grids.iter_mut().all(|(it, _)| it.remove(id).is_some()));
                        }
                        7 | 8 => {
                            let ((grid, pack), next) =
                                (&mut grids[1], packs[rng.usize(..2)].pack());
                            let casualties = if rng.bool() {
                                grid.reload(next)
                            } else {
                                let json = serde_json::to_string(
                                    &Save::from_bytes(&grid.save(pack).to_bytes()).unwrap(),
                                )
                                .unwrap();
                                let (loaded, casualties) =
                                    <$grid>::load(&serde_json::from_str(&json).unwrap(), next)
                                        .unwrap();
                                *grid = loaded;
                                casualties
                            };
                            *pack = next;
                            assert_eq!(casualties, [], "seed {seed}, step {step}");
                        }
                        _ => {
                            let allowed = world.positions(kind, turn);
                            let at = rng
                                .choice(&allowed)
                                .copied()
                                .filter(|_| rng.u8(..5) > 0)
                                .unwrap_or(a);
                            let ids = grids.each_mut().map(|(grid, pack)| {
                                assert_eq!(
                                    grid.positions(ty(pack, kind), turn, &world),
                                    allowed,
                                    "seed {seed}, step {step}"
                                );
                                grid.put(ty(pack, kind), at, turn)
                            });
                            assert!(ids[0] == ids[1] && ids[0].is_some() == allowed.contains(&at));
                            world.objects.extend(ids[0].map(|id| (id, (kind, at, turn))));
                            n_placed += usize::from(ids[0].is_some());
                        }
                    }
                    let steps = world.steps();
                    let expected = world.zones(&steps);
                    for (grid, pack) in &mut grids {
                        let foot = pack.movement_zone("Foot").unwrap();
                        let zones = grid.zones(foot);
                        assert!(
                            spots
                                .iter()
                                .all(|it| zones.zone(<$point>::from(*it))
                                    == expected.get(it).copied()),
                            "seed {seed}, step {step}"
                        );
                        let successors: BTreeSet<Spot> =
                            grid.ground().successors(foot, a.into()).map(Into::into).collect();
                        assert_eq!(
                            successors,
                            steps.get(&a).cloned().unwrap_or_default(),
                            "seed {seed}, step {step}"
                        );
                    }
                }
                let [straight, interrupted] = grids.map(|(mut grid, _)| {
                    grid.reload(packs[0].pack());
                    grid.save(packs[0].pack())
                });
                assert_eq!(straight, interrupted, "seed {seed}");
            }
            assert!(n_placed > 300, "{n_placed}");
        }
    };
}

histories!(squares_agree_with_the_naive_model_through_saves_and_reloads, Occupancy, Cell, 4);
histories!(hexes_agree_with_the_naive_model_through_saves_and_reloads, HexGrid, Hex, 6);
