//! Footprints as the resolver holds them: unrotated, and comparable so that they can be shared.

use std::{
    hash::{BuildHasher, Hash, Hasher},
    ops::Deref,
    sync::Arc,
};

use compact_str::CompactString;
use groundplan_pack::{Cell, Door, Hex, Rect, SupplyWord};

use crate::engine::Foundation;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Footprint {
    #[default]
    None,
    /// A named size. Terrain has no exits.
    Block {
        foundation: Foundation,
        has_exits: bool,
    },
    Square(Shared<Square>),
    Hex(Shared<HexShape>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Square {
    pub name: Option<CompactString>,
    pub width: u16,
    pub height: u16,
    /// Sorted, without repeats.
    pub cells: Vec<Cell>,
    pub exits: Vec<Cell>,
    pub door: Option<Door>,
}

impl Square {
    /// A nameless footprint of sorted cells. A door is its only exit.
    pub fn of_cells(cells: Vec<Cell>, door: Option<Door>) -> Self {
        let Rect { width, height, .. } = Rect::around(cells.iter().copied());
        let exits = door.iter().map(|door| door.doorstep).collect();
        Self { name: None, width: width as u16, height: height as u16, cells, exits, door }
    }
}

/// The authored hex shapes, each sorted, and the supply words that follow from them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct HexShape {
    /// Empty for the fallback shape.
    pub outline: Vec<Hex>,
    pub interior: Vec<Hex>,
    pub build: Vec<Hex>,
    pub named: Vec<(CompactString, Vec<Hex>)>,
    /// By [`Resource`](groundplan_pack::Resource).
    pub supply: [Vec<(Hex, SupplyWord)>; 2],
    pub is_switch: bool,
}

impl HexShape {
    pub fn outline_or_fallback(&self) -> &[Hex] {
        if self.outline.is_empty() { &[Hex::ZERO] } else { &self.outline }
    }
}

/// A value that is cheap to clone, and that was hashed once, by the thread that made it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Shared<T>(Arc<(u64, T)>);

impl<T: Hash> From<T> for Shared<T> {
    fn from(value: T) -> Self {
        Self(Arc::new((foldhash::fast::FixedState::default().hash_one(&value), value)))
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Hash for Shared<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.0);
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.1
    }
}
