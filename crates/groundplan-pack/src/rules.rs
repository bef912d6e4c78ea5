//! Rules of placement. A bake reduces them all to one form: some cells, and a test that they must pass.

use zerocopy::little_endian::U64;

use crate::{
    Offsets, Pack, Rating, TypeKey,
    layout::{CellTestRow, RulesRow},
};

/// A kind of object, such as roads or wires, of which a cell holds one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layer<'a> {
    /// The name that definitions use.
    pub name: &'a str,
    /// Bit n is set if it cannot share a cell with layer n.
    pub excludes: u8,
}

named_enum! {
    /// What a cell is to the object that is placed.
    pub enum Part {
        /// One of its cells, which nobody can walk on.
        Solid = "solid",
        /// One of its cells, which can be walked on and so may be a doorstep.
        Walkable = "walkable",
        /// The cell before one of its doors.
        Doorstep = "doorstep",
        /// A cell that it does not take, of which only the ground matters.
        Beside = "beside",
    }
}

named_enum! {
    /// Which cells must pass a test.
    pub enum Scope {
        /// Every cell of the footprint.
        Footprint = "footprint",
        /// Every cell that is listed.
        Every = "every",
        /// At least one of the cells that are listed.
        Any = "any",
    }
}

/// What one cell must be like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellTest<'a> {
    /// What the cell is to be.
    pub part: Part,
    /// Bit n is set if an object of layer n is in the way.
    pub excludes: u8,
    /// Bit n is set if the ground may have rating n.
    pub ground: u32,
    /// The keys of the types of which one must stand there, if any must. Those are never in the way.
    pub bases: &'a [U64],
}

impl<'a> CellTest<'a> {
    /// The `ground` of a test that asks nothing of it.
    pub const ANY_GROUND: u32 = u32::MAX;

    /// The test of a cell on any ground.
    pub const fn plain(part: Part, excludes: u8) -> Self {
        Self { part, excludes, ground: Self::ANY_GROUND, bases: &[] }
    }

    pub(crate) fn new(pack: &Pack<'a>, row: &CellTestRow) -> Self {
        Self {
            part: Part::from_number(row.part).unwrap_or(Part::Solid),
            excludes: row.excludes,
            ground: row.ground.get(),
            bases: row.bases.of(pack.columns.bases),
        }
    }

    /// Whether the ground may have this rating.
    #[inline]
    pub fn accepts(&self, rating: Rating) -> bool {
        self.ground == Self::ANY_GROUND || self.ground.unbounded_shr(rating.0.into()) & 1 != 0
    }

    /// Whether the type is one to stand on.
    #[inline]
    pub fn is_base(&self, key: TypeKey) -> bool {
        self.bases.contains(&U64::new(key.0))
    }
}

/// Some cells or hexes, and what they must be like.
#[derive(Clone)]
#[non_exhaustive]
pub struct Requirement<'a, P> {
    /// Relative to the anchor, by row and then column.
    pub cells: Offsets<'a, P>,
    /// How many of them must pass.
    pub scope: Scope,
    /// What they must pass.
    pub test: CellTest<'a>,
    /// The position of the test in [`Pack::cell_tests`]. It is `None` for a type with no rules.
    pub test_number: Option<u32>,
}

impl<'a, P> Requirement<'a, P> {
    /// The one requirement of a type with no rules.
    pub fn of_room(footprint: Offsets<'a, P>, excludes: u8) -> Self {
        let test = CellTest::plain(Part::Solid, excludes);
        Self { cells: footprint, scope: Scope::Footprint, test, test_number: None }
    }
}

/// A type's rules of placement, apart from those of its doors.
#[derive(Clone, Copy, Debug)]
pub struct Rules<'a> {
    pub(crate) pack: &'a Pack<'a>,
    pub(crate) row: &'a RulesRow,
}

impl<'a> Rules<'a> {
    /// The position of its layer in [`Pack::layers`], or 0 if there are none.
    pub fn layer(self) -> u8 {
        self.row.layer
    }

    /// A hash of the rules by their names, which stays the same when ratings or layers are numbered anew.
    pub fn fingerprint(self) -> u64 {
        self.row.fingerprint.get()
    }

    /// Whether the type must stand on another.
    pub fn has_bases(self) -> bool {
        let columns = &self.pack.columns;
        let rows = self.row.requirements.of(columns.requirements).iter();
        rows.filter_map(|row| columns.cell_tests.get(row.test.get() as usize))
            .any(|test| test.bases.len.get() > 0)
    }

    /// The requirements after `turn` of the `n_turns` steps of a full turn. `footprint` is the
    /// type's cells or outline, turned likewise. Each of those is in exactly one requirement.
    #[inline]
    pub fn requirements<P: Clone>(
        self,
        footprint: Offsets<'a, P>,
        turn: usize,
        n_turns: usize,
    ) -> impl Iterator<Item = Requirement<'a, P>> + Clone {
        let columns = &self.pack.columns;
        let rows = self.row.requirements.of(columns.requirements);
        let per_turn = rows.len() / n_turns.max(1);
        rows.iter().skip(turn.saturating_mul(per_turn)).take(per_turn).filter_map(move |row| {
            let scope = Scope::from_number(row.scope)?;
            let cells = match scope {
                Scope::Footprint => footprint.clone(),
                Scope::Every | Scope::Any => Offsets::new(row.cells, columns.required_cells),
            };
            let test = CellTest::new(self.pack, columns.cell_tests.get(row.test.get() as usize)?);
            Some(Requirement { cells, scope, test, test_number: Some(row.test.get()) })
        })
    }
}
