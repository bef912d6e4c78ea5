//! Who may enter which cell, and by which cell a finished unit leaves.

use groundplan_pack::{Cell, Class, Flag};

use super::Occupancy;
use crate::ObjectId;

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
        gate.map(|gate| gate.is_open = is_open).is_some()
    }

    /// Whether the objects on the map let `mover` onto `cell`. The ground is for the zones to judge.
    pub fn can_enter(&self, cell: Cell, mover: Mover) -> bool {
        match (mover, self.standing_on(cell)) {
            (Mover::Infantry { arctic }, _) => self.free_spots(cell, arctic) != 0,
            (_, None) => self.size.index(cell).is_some(),
            (Mover::Vehicle { destroys_terrain }, Some((_, object)))
                if object.class == Class::Terrain =>
            {
                destroys_terrain
            }
            (_, Some((_, object))) => object.is_open || self.is_bib(cell),
        }
    }

    /// Whether `cell` is on the apron of a building with a bib: its edge to the east, before rotation.
    pub fn is_bib(&self, cell: Cell) -> bool {
        self.standing_on(cell).is_some_and(|(id, object)| {
            object.is(Flag::Bib)
                && self.occupant(cell + Cell::new(1, 0).rotated(object.rotation)) != Some(id)
        })
    }

    /// The infantry spots of `cell` that no object fills: 1 north-east, 2 south-west, 4 south-east.
    ///
    /// A terrain object fills spots only in its anchor cell, which is the top-left one of a named size.
    pub fn free_spots(&self, cell: Cell, arctic: bool) -> u8 {
        match self.standing_on(cell).map(|(_, object)| object) {
            None if self.size.index(cell).is_none() => 0,
            Some(terrain) if terrain.class == Class::Terrain && terrain.at == cell => {
                ALL_SPOTS & !terrain.occupation_bits(arctic) as u8
            }
            Some(building) if building.class != Class::Terrain && !building.is_open => 0,
            _ => ALL_SPOTS,
        }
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
            Some(fixed) => self.size.index(fixed).map(|_| fixed),
            None => object
                .exits
                .iter()
                .copied()
                .find(|&exit| self.can_enter(exit, mover) && is_free(exit)),
        }
    }
}
