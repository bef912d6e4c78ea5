//! For each test that a type makes of a cell, one bit for each cell that fails it.
//!
//! The board decides. The planes only remember its answers, so that many cells are tested at once.

use groundplan_pack::{Cell, CellTest, Pack, Part, Requirement};
use zerocopy::little_endian::U64;

use super::bits::{Rows, Stamp, Strips};
use crate::{
    MapSize,
    board::{Board, DOORSTEP},
};

/// Each plane takes three bits for each cell, and time in every edit. The board answers further tests itself.
const MAX_PLANES: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct Plane {
    pub rows: Rows,
    strips: Strips,
    /// Its bases are kept apart, since a grid borrows no pack.
    test: CellTest<'static>,
    bases: Vec<U64>,
    /// As in a [`PlaneId`].
    pack: u32,
}

impl Plane {
    /// One in which every cell passes.
    fn new(size: MapSize, CellTest { part, excludes, ground, bases }: CellTest<'_>) -> Self {
        let test = CellTest { part, excludes, ground, bases: &[] };
        Self {
            rows: Rows::new(size),
            strips: Strips::new(size),
            test,
            bases: bases.to_vec(),
            pack: 0,
        }
    }

    fn test(&self) -> CellTest<'_> {
        CellTest { bases: &self.bases, ..self.test }
    }

    #[inline]
    fn refresh(&mut self, board: &Board<Cell>, cell: Cell, index: usize) {
        let fails = board.obstacle(&self.test(), index, |_| false).is_some();
        if fails != self.rows.get(cell) {
            self.rows.set(cell, fails);
            self.strips.set(cell, fails);
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Planes {
    pub doorsteps: Plane,
    /// That of the types with no rules, and then one for each test of the pack.
    numbered: Vec<Plane>,
    pack_hash: Option<u64>,
}

/// A piece's first requirement and its doorsteps, in the form that is quickest to test.
#[derive(Clone, Copy, Debug)]
pub(super) struct Probe {
    pub cells: Stamp,
    pub doorsteps: Stamp,
    pub plane: PlaneId,
    pub has_doorsteps: bool,
    /// Whether the piece has no other requirement.
    pub is_whole: bool,
}

impl Probe {
    /// That of a piece that is too large for one.
    pub const NONE: Self = Self {
        cells: Stamp::EMPTY,
        doorsteps: Stamp::EMPTY,
        plane: PlaneId::NONE,
        has_doorsteps: false,
        is_whole: false,
    };
}

/// Which plane a requirement has.
#[derive(Clone, Copy, Debug)]
pub(super) struct PlaneId {
    number: u32,
    /// Part of the hash of the pack that gives the number its meaning.
    pack: u32,
}

impl PlaneId {
    /// That of no plane.
    const NONE: Self = Self { number: u32::MAX, pack: 0 };

    #[inline]
    pub fn of(pack: &Pack<'_>, requirement: &Requirement<'_, Cell>) -> Self {
        let of_rules =
            |number: u32| Self { number: number.saturating_add(1), pack: pack.hash() as u32 };
        requirement.test_number.map_or(Self { number: 0, pack: 0 }, of_rules)
    }
}

impl Planes {
    /// Those of an empty map.
    pub fn new(size: MapSize) -> Self {
        let room = Plane::new(size, CellTest::plain(Part::Solid, u8::MAX));
        Self { doorsteps: Plane::new(size, DOORSTEP), numbered: vec![room], pack_hash: None }
    }

    /// Makes the planes of the tests of `pack`, and keeps those that are still right.
    pub fn adopt(&mut self, pack: &Pack<'_>, board: &Board<Cell>, has_new_ratings: bool) {
        if self.pack_hash.replace(pack.hash()) == Some(pack.hash()) {
            return;
        }
        let mut old = self.numbered.split_off(1);
        self.numbered.extend(pack.cell_tests().take(MAX_PLANES).map(|test| {
            let kept = old.iter().position(|plane| !has_new_ratings && plane.test() == test);
            let plane = kept.map(|position| old.swap_remove(position)).unwrap_or_else(|| {
                let mut plane = Plane::new(board.size(), test);
                board
                    .size()
                    .cells()
                    .enumerate()
                    .for_each(|(index, cell)| plane.refresh(board, cell, index));
                plane
            });
            Plane { pack: pack.hash() as u32, ..plane }
        }));
    }

    pub fn refresh(&mut self, board: &Board<Cell>, cell: Cell) {
        let Some(index) = board.size().index(cell) else { return };
        self.numbered
            .iter_mut()
            .chain([&mut self.doorsteps])
            .for_each(|plane| plane.refresh(board, cell, index));
    }

    /// `None` if the requirement is from another pack, or the pack has too many tests.
    pub fn of(&self, pack: &Pack<'_>, requirement: &Requirement<'_, Cell>) -> Option<&Plane> {
        self.get(PlaneId::of(pack, requirement))
    }

    #[inline]
    fn get(&self, id: PlaneId) -> Option<&Plane> {
        self.numbered.get(id.number as usize).filter(|plane| plane.pack == id.pack)
    }

    /// Whether all cells of a probe pass, with the top-left cell of its piece's extent on `corner`.
    #[inline]
    pub fn passes(&self, probe: &Probe, corner: Cell) -> Option<bool> {
        let strips = &self.get(probe.plane)?.strips;
        let spot = self.doorsteps.strips.locate(corner);
        let mut failing = strips.under(spot, &probe.cells);
        if probe.has_doorsteps {
            failing |= self.doorsteps.strips.under(spot, &probe.doorsteps);
        }
        Some(failing == 0)
    }
}
