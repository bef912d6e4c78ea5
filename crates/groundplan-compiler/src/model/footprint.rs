//! Footprints before any rotation. They can be compared, so that a pack stores equal ones once.

use std::{
    collections::BTreeSet,
    hash::{BuildHasher, Hash, Hasher},
    ops::Deref,
    sync::Arc,
};

use compact_str::CompactString;
use groundplan_pack::{Cell, Door, Hex, Rect, SupplyWord};

use super::placement::Offset;
use crate::engine::{Engine, Foundation};

/// Clones are cheap, and so is a hash.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Footprint {
    /// A named size. Terrain has no exits.
    Foundation {
        size: Foundation,
        has_exits: bool,
    },
    Square(Arc<Hashed<Square>>),
    Hex(Arc<Hashed<HexShape>>),
}

impl Footprint {
    pub fn is_hex(&self) -> bool {
        matches!(self, Self::Hex(_))
    }

    /// Its cells, or the hexes of its outline.
    pub fn offsets(&self, engine: &Engine) -> BTreeSet<Offset> {
        match self {
            Self::Foundation { size, .. } => {
                engine.foundations.cells_and_exits(*size)[0].iter().map(|&it| it.into()).collect()
            }
            Self::Square(square) => square.cells.iter().map(|&it| it.into()).collect(),
            Self::Hex(shape) => shape.outline_or_fallback().iter().map(|&it| it.into()).collect(),
        }
    }

    /// What lies across each edge of a cell or a hex of its grid.
    pub fn across_edges(&self, [x, y]: Offset) -> impl Iterator<Item = Offset> + use<> {
        let steps = [[1, 0], [0, 1], [-1, 0], [0, -1], [-1, 1], [1, -1]];
        steps
            .into_iter()
            .take(if self.is_hex() { 6 } else { 4 })
            .map(move |[dx, dy]| [x + dx, y + dy])
    }
}

impl From<Square> for Footprint {
    fn from(square: Square) -> Self {
        Self::Square(Hashed::new(square))
    }
}

impl From<HexShape> for Footprint {
    fn from(shape: HexShape) -> Self {
        Self::Hex(Hashed::new(shape))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Square {
    pub name: Option<CompactString>,
    pub width: u16,
    pub height: u16,
    /// Sorted, without repeats.
    pub cells: Vec<Cell>,
    pub exits: Vec<Cell>,
    pub doors: Vec<Door>,
}

impl Square {
    /// A nameless footprint of sorted cells. Its doorsteps are its exits.
    pub fn of_cells(cells: Vec<Cell>, doors: Vec<Door>) -> Self {
        let Rect { width, height, .. } = Rect::around(cells.iter().copied());
        let exits = doors.iter().map(|door| door.doorstep).collect();
        Self { name: None, width: width as u16, height: height as u16, cells, exits, doors }
    }
}

/// The authored hex shapes, each sorted, and the supply words that follow from them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct HexShape {
    /// Empty if none is given. The outline then falls back to the single hex at the anchor.
    pub outline: Vec<Hex>,
    pub interior: Vec<Hex>,
    pub build: Vec<Hex>,
    pub named: Vec<(CompactString, Vec<Hex>)>,
    pub doors: Vec<Door<Hex>>,
    /// By [`Utility`](groundplan_pack::Utility).
    pub supply: Vec<Vec<(Hex, SupplyWord)>>,
    pub is_switch: bool,
}

impl HexShape {
    pub fn outline_or_fallback(&self) -> &[Hex] {
        if self.outline.is_empty() { &[Hex::ZERO] } else { &self.outline }
    }
}

/// A value with its hash, which is worked out once and on the thread that makes the value.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Hashed<T> {
    hash: u64,
    value: T,
}

impl<T: Hash> Hashed<T> {
    fn new(value: T) -> Arc<Self> {
        Arc::new(Self { hash: foldhash::fast::FixedState::default().hash_one(&value), value })
    }
}

impl<T> Hash for Hashed<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

impl<T> Deref for Hashed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}
