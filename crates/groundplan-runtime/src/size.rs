use groundplan_pack::{Cell, Rect};

use crate::Point;

/// The most cells or hexes along one side of a map.
pub const MAX_MAP_SIDE: u32 = 8192;

/// The columns and rows of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapSize {
    width: u32,
    height: u32,
}

/// Why a map cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// A side is 0, or longer than [`MAX_MAP_SIDE`].
    #[error("a map cannot be {0}x{1}; each side must be from 1 up to the limit of {MAX_MAP_SIDE}")]
    Side(u32, u32),
    /// A slice does not have one item for each cell.
    #[error("the map has {expected} cells, but {actual} values were given")]
    Length {
        /// The number of cells.
        expected: usize,
        /// The length of the slice.
        actual: usize,
    },
}

impl MapSize {
    /// Checks a size against the limit.
    pub fn new(width: u32, height: u32) -> Result<Self, SizeError> {
        let is_sound = [width, height].iter().all(|side| (1..=MAX_MAP_SIDE).contains(side));
        if is_sound { Ok(Self { width, height }) } else { Err(SizeError::Side(width, height)) }
    }

    /// The number of columns.
    pub fn width(self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(self) -> u32 {
        self.height
    }

    /// The number of cells.
    pub fn n_cells(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// The position of a cell in a list of all cells by row, if it is on the map.
    #[inline]
    pub fn index(self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x.cast_unsigned(), cell.y.cast_unsigned());
        (x < self.width && y < self.height).then(|| (y * self.width + x) as usize)
    }

    /// As [`Self::index`], for a hex too.
    #[inline]
    pub(crate) fn locate(self, point: impl Point) -> Option<usize> {
        self.index(point.to_cell())
    }

    /// Every cell, by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        Rect { origin: Cell::ZERO, width: self.width, height: self.height }.cells()
    }

    /// The number of 64-bit words that hold one row of bits.
    #[inline]
    pub(crate) fn words_per_row(self) -> usize {
        self.width.div_ceil(u64::BITS) as usize
    }
}
