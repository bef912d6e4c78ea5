//! Who may enter which cell, and by which cell a finished unit leaves.

use std::collections::BTreeMap;

use groundplan_pack::{Cell, Class, Flag, Pack, Part, Theater};

use super::{Object, Occupancy};
use crate::{
    ObjectId,
    zones::{Buildings, ZoneMap, ground::Cover},
};

const ALL_SPOTS: u8 = 7;

/// What is trying to enter a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mover {
    /// Someone on foot.
    Infantry {
        /// Whether the theater is arctic, where terrain may fill other spots.
        arctic: bool,
    },
    /// A ground vehicle.
    Vehicle {
        /// Whether it can destroy the terrain object in its way.
        destroys_terrain: bool,
    },
}

impl Occupancy {
    /// Opens or closes a gate. Returns `false` if the object is not one.
    pub fn set_gate_open(&mut self, id: ObjectId, is_open: bool) -> bool {
        let gate = self.objects.get_mut(id).filter(|object| object.is(Flag::Gate));
        gate.map(|gate| gate.is_open = is_open)
            .inspect(|()| self.board.set_open(id, is_open))
            .is_some()
    }

    /// Whether the objects on the map let `mover` onto `cell`. The ground is for the zones to judge.
    pub fn can_enter(&self, cell: Cell, mover: Mover) -> bool {
        match mover {
            Mover::Infantry { arctic } => self.free_spots(cell, arctic) != 0,
            Mover::Vehicle { destroys_terrain } => {
                self.size().index(cell).is_some()
                    && self.solid_on(cell).all(|(id, object)| match object.class {
                        Class::Terrain => destroys_terrain,
                        _ => object.is_open || self.is_bib_of(id, object, cell),
                    })
            }
        }
    }

    /// Whether `cell` is on the apron of a building with a bib: its edge to the east, before rotation.
    pub fn is_bib(&self, cell: Cell) -> bool {
        self.solid_on(cell).any(|(id, object)| self.is_bib_of(id, object, cell))
    }

    fn is_bib_of(&self, id: ObjectId, object: &Object, cell: Cell) -> bool {
        object.is(Flag::Bib)
            && self.occupants(cell + Cell::new(1, 0).rotated(object.rotation)).all(|it| it != id)
    }

    /// The objects whose part on `cell` cannot be walked on.
    fn solid_on(&self, cell: Cell) -> impl Iterator<Item = (ObjectId, &Object)> {
        let solid = self.board.standing_on(cell).filter(|claim| claim.part == Part::Solid);
        solid.filter_map(|claim| self.objects.in_slot(claim.slot))
    }

    /// The infantry spots of `cell` that no object fills: 1 north-east, 2 south-west, 4 south-east.
    ///
    /// In the games, terrain fills spots only in its anchor cell, which is the top-left one of a named size.
    pub fn free_spots(&self, cell: Cell, arctic: bool) -> u8 {
        let filled = self.solid_on(cell).map(|(_, object)| match object.class {
            Class::Terrain if object.follows_a_game && object.at != cell => 0,
            Class::Terrain => object.occupation_bits(arctic) as u8,
            _ if object.is_open => 0,
            _ => ALL_SPOTS,
        });
        filled.fold(self.size().index(cell).map_or(0, |_| ALL_SPOTS), |free, filled| free & !filled)
    }

    /// The cell by which a finished unit leaves a building.
    ///
    /// A weapons factory has one fixed cell. Any other building takes the first exit that `mover`
    /// can enter and that `is_free` accepts, which is where the game accounts for its units.
    pub fn first_free_exit(
        &self,
        id: ObjectId,
        mover: Mover,
        mut is_free: impl FnMut(Cell) -> bool,
    ) -> Option<Cell> {
        let object = self.objects.get(id)?;
        match object.factory_exit {
            Some(fixed) => self.size().index(fixed).map(|_| fixed),
            None => object
                .exits
                .iter()
                .copied()
                .find(|&exit| self.can_enter(exit, mover) && is_free(exit)),
        }
    }
}

impl ZoneMap {
    /// Rates the cells under the objects of `map`, in place of any objects given before. The map's
    /// [own zones](Occupancy::zones) need no such call.
    ///
    /// Ground under terrain becomes `blocked` if its occupation bits in `theater` are exactly 7, and
    /// `partly_blocked` if not.
    pub fn set_objects(
        &mut self,
        map: &Occupancy,
        pack: &Pack<'_>,
        theater: Theater<'_>,
        buildings: Buildings,
    ) {
        self.adopt(pack);
        let mut covers: BTreeMap<_, _> =
            self.covered_cells().into_iter().map(|cell| (cell, Cover::None)).collect();
        for &cell in map.objects().flat_map(|(_, object)| &object.cells) {
            let of_objects = map.solid_on(cell).map(|(_, object)| match object.class {
                Class::Terrain => Cover::of_terrain(object.occupation_bits(theater.arctic)),
                _ if buildings == Buildings::Block && !object.is_open => Cover::Building,
                _ => Cover::None,
            });
            covers.insert(cell, of_objects.max().unwrap_or_default());
        }
        self.set_covers(covers);
    }
}
