//! What cells and hexes have in common.

use std::{
    fmt::{Debug, Display},
    ops::Add,
};

use groundplan_pack::{Cell, Direction, Hex, Rotation};

/// A [`Cell`] or a [`Hex`].
pub trait Point:
    Copy + Ord + Debug + Display + Add<Output = Self> + From<[i32; 2]> + Into<[i32; 2]>
{
    /// Whether it is a hex.
    const IS_HEX: bool;
    /// The steps of a full turn.
    const N_TURNS: usize;

    /// Its column and row on a map.
    fn to_cell(self) -> Cell;

    /// The point in a column and a row of a map.
    fn from_cell(cell: Cell) -> Self;
}

impl Point for Cell {
    const IS_HEX: bool = false;
    const N_TURNS: usize = Rotation::ALL.len();

    #[inline]
    fn to_cell(self) -> Cell {
        self
    }

    #[inline]
    fn from_cell(cell: Cell) -> Self {
        cell
    }
}

impl Point for Hex {
    const IS_HEX: bool = true;
    const N_TURNS: usize = Direction::ALL.len();

    #[inline]
    fn to_cell(self) -> Cell {
        Cell::new(self.q.wrapping_add(self.r >> 1), self.r)
    }

    #[inline]
    fn from_cell(Cell { x, y }: Cell) -> Self {
        Self::new(x.wrapping_sub(y >> 1), y)
    }
}
