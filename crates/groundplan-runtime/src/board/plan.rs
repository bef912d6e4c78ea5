//! A type at one rotation, as squares and hexes both see it.

use groundplan_pack::{CellTest, Doors, Offsets, Part, Requirement, Rules, Scope, Type};

use crate::{Point, objects::Fit};

/// A doorstep may be another's too, or be on whatever can be walked on.
pub(crate) const DOORSTEP: CellTest<'static> = CellTest::plain(Part::Doorstep, 0);

#[derive(Clone)]
pub(crate) struct Plan<'p, P> {
    pub ty: Type<'p>,
    pub turn: usize,
    pub cells: Offsets<'p, P>,
    pub doors: Doors<'p, P>,
}

impl<'p, P: Point> Plan<'p, P> {
    #[inline]
    pub fn requirements(&self) -> impl Iterator<Item = Requirement<'p, P>> + use<'p, P> {
        let (rules, cells, turn) = (self.ty.rules(), self.cells.clone(), self.turn);
        // Without rules a square holds one object, and a hex any number.
        let room = rules
            .is_none()
            .then(|| Requirement::of_room(cells.clone(), if P::IS_HEX { 0 } else { u8::MAX }));
        room.into_iter().chain(
            rules.into_iter().flat_map(move |it| it.requirements(cells.clone(), turn, P::N_TURNS)),
        )
    }

    #[inline]
    pub fn doorsteps(&self) -> impl Iterator<Item = P> + use<'p, P> {
        self.doors.clone().map(|door| door.doorstep)
    }

    /// Each offset that the object takes, and as what.
    pub fn claims(&self) -> impl Iterator<Item = (P, Part)> {
        let own =
            self.requirements().filter(|it| it.scope != Scope::Any && it.test.part != Part::Beside);
        own.flat_map(|it| it.cells.map(move |cell| (cell, it.test.part)))
            .chain(self.doorsteps().map(|cell| (cell, Part::Doorstep)))
    }

    /// That of a new object. Saves store it, so its hashes can never change.
    pub fn fit(&self) -> Fit {
        Fit {
            shape: hash_offsets(hash_offsets(0, self.cells.clone()), self.doorsteps()),
            n_cells: (self.cells.len() + self.doorsteps().count()) as u32,
            rules: self.ty.rules().map_or(0, Rules::fingerprint),
            has_changed_ground: false,
            arrival: 0,
        }
    }
}

pub(crate) fn hash_offsets<P: Point>(seed: u64, offsets: impl Iterator<Item = P>) -> u64 {
    let mix = |state: u64, word: u64| {
        (state ^ word).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29)
    };
    let words = offsets.map(|offset| {
        let [x, y] = offset.into().map(|part| u64::from(part.cast_unsigned()));
        x << 32 | y
    });
    mix(words.fold(seed, mix), 0)
}
