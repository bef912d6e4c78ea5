//! One bit for each cell, in two arrangements that each make one kind of query fast.

use groundplan_pack::{
    Cell, Rect, SquareShape,
    layout::{MASK_COLUMNS, MASK_ROWS},
};
use zerocopy::{
    FromBytes, IntoBytes,
    little_endian::{U16, U64},
};

use crate::MapSize;

/// Rows of words, end to end. Two empty rows above and three below let reads overshoot.
#[derive(Clone, Debug)]
pub(super) struct Rows {
    words: Vec<u64>,
    /// Words in a row.
    stride: usize,
}

impl Rows {
    pub fn new(size: MapSize) -> Self {
        let stride = size.words_per_row();
        Self { words: vec![0; (size.height() as usize + 5) * stride], stride }
    }

    /// The position of a cell's bit. A column beyond either edge runs on into the next row.
    #[inline]
    fn position(&self, cell: Cell) -> usize {
        ((cell.y + 2) as usize * self.stride * 64).wrapping_add_signed(cell.x as isize)
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> bool {
        let (words, bit) = self.words_from(cell);
        words[0] >> bit & 1 != 0
    }

    pub fn set(&mut self, cell: Cell, value: bool) {
        let position = self.position(cell);
        let word = &mut self.words[position / 64];
        *word = *word & !(1 << (position % 64)) | u64::from(value) << (position % 64);
    }

    /// The words from the one that holds `cell` onwards, and the cell's bit in the first.
    pub fn words_from(&self, cell: Cell) -> (&[u64], u32) {
        let position = self.position(cell);
        (&self.words[position / 64..], (position % 64) as u32)
    }

    /// Whether any bit is set under a shape whose anchor is on `at`.
    pub fn meets(&self, at: Cell, shape: &SquareShape<'_>) -> bool {
        let Rect { origin, height, .. } = shape.bounds();
        let strips = shape.row_masks().chunks(height.next_multiple_of(MASK_ROWS).max(1) as usize);
        (0..).zip(strips).any(|(strip, masks)| {
            (0..height as i32).zip(masks).any(|(y, mask)| {
                let (words, shift) =
                    self.words_from(at + origin + Cell::new(strip * MASK_COLUMNS as i32, y));
                funnel(words[0], words[1], shift) & u64::from(mask.get()) != 0
            })
        })
    }
}

/// The 64 bits that start `shift` bits into `low`.
#[inline]
pub(super) fn funnel(low: u64, high: u64, shift: u32) -> u64 {
    low >> shift | high << 1 << (63 - shift)
}

/// Strips start this many columns apart, and are twice as wide.
const STEP: u32 = 8;
/// The rows of a strip that two words hold.
const STAMP_ROWS: usize = 8;

/// Overlapping vertical strips, end to end. A small shape lies within one strip wherever it is put,
/// and its rows there are adjacent in memory, so two loads test all of its cells.
#[derive(Clone, Debug)]
pub(super) struct Strips {
    rows: Vec<U16>,
    height: u32,
}

/// Some cells of a small block, laid out as a strip's rows are.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stamp([u64; 2]);

impl Stamp {
    pub const EMPTY: Self = Self([0; 2]);

    /// Whether a block is small enough for a stamp.
    #[inline]
    pub fn can_hold(extent: Rect) -> bool {
        extent.width <= STEP + 1 && extent.height as usize <= STAMP_ROWS
    }

    /// The cells must lie in `extent`.
    #[inline]
    pub fn new(cells: impl Iterator<Item = Cell>, extent: Rect) -> Self {
        Self::of_bits(cells.fold(0, |bits, cell| bits | Self::moved(1, cell, extent)))
    }

    /// As [`Self::new`], for all cells of a shape.
    #[inline]
    pub fn of_shape(shape: &SquareShape<'_>, extent: Rect) -> Self {
        let rows = shape
            .row_masks()
            .iter()
            .rev()
            .fold(0, |rows, mask| rows << 16 | u128::from(mask.get()));
        Self::of_bits(Self::moved(rows, shape.bounds().origin, extent))
    }

    #[inline]
    fn moved(bits: u128, to: Cell, extent: Rect) -> u128 {
        bits.unbounded_shl((16 * (to.y - extent.origin.y) + to.x - extent.origin.x) as u32)
    }

    #[inline]
    fn of_bits(bits: u128) -> Self {
        Self([bits as u64, (bits >> 64) as u64])
    }
}

impl Strips {
    pub fn new(size: MapSize) -> Self {
        let n_rows = size.width().div_ceil(STEP) * size.height();
        Self { rows: vec![U16::ZERO; n_rows as usize + STAMP_ROWS], height: size.height() }
    }

    /// The row of the strip in whose left half a cell lies, and the cell's bit in that.
    #[inline]
    pub fn locate(&self, cell: Cell) -> (usize, u32) {
        let (x, y) = (cell.x.cast_unsigned(), cell.y.cast_unsigned());
        ((x / STEP * self.height + y) as usize, x % STEP)
    }

    pub fn set(&mut self, cell: Cell, value: bool) {
        let (row, bit) = self.locate(cell);
        let to_the_left = row.checked_sub(self.height as usize).map(|row| (row, bit + STEP));
        for (row, bit) in to_the_left.into_iter().chain([(row, bit)]) {
            self.rows[row] = U16::new(self.rows[row].get() & !(1 << bit) | u16::from(value) << bit);
        }
    }

    /// The set bits under a stamp whose top-left cell has been located, with its two words merged.
    #[inline]
    pub fn under(&self, (row, bit): (usize, u32), Stamp(words): &Stamp) -> u64 {
        let [upper, lower] =
            <[U64; 2]>::read_from_bytes(self.rows[row..row + STAMP_ROWS].as_bytes())
                .unwrap_or_default();
        (upper.get() >> bit & words[0]) | (lower.get() >> bit & words[1])
    }
}
