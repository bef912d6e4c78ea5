//! One bit for each cell.

use groundplan_pack::{
    Cell,
    layout::{MASK_COLUMNS, MASK_ROWS},
};
use zerocopy::{
    IntoBytes,
    little_endian::{U32, U64},
};

use crate::MapSize;

const GROUP: usize = MASK_ROWS as usize;

/// Rows of little-endian words, end to end. Empty rows above and below let reads overshoot.
#[derive(Clone, Debug)]
pub(super) struct Plane {
    words: Vec<U64>,
    /// Words in a row.
    stride: usize,
}

impl Plane {
    pub fn new(size: MapSize) -> Self {
        let stride = size.words_per_row();
        Self { words: vec![U64::ZERO; (1 + size.height() as usize + GROUP + 1) * stride], stride }
    }

    /// The position of a cell's bit. A column beyond either edge runs on into the next row.
    #[inline]
    fn position(&self, cell: Cell) -> usize {
        ((cell.y + 1) as usize * self.stride * 64).wrapping_add_signed(cell.x as isize)
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> bool {
        let position = self.position(cell);
        self.words[position / 64].get() >> (position % 64) & 1 != 0
    }

    pub fn set(&mut self, cell: Cell, value: bool) {
        let position = self.position(cell);
        let word = &mut self.words[position / 64];
        word.set(word.get() & !(1 << (position % 64)) | u64::from(value) << (position % 64));
    }

    /// The words from the one that holds `cell` onwards, and the cell's bit in the first.
    pub fn words_from(&self, cell: Cell) -> (&[U64], u32) {
        let position = self.position(cell);
        (&self.words[position / 64..], (position % 64) as u32)
    }

    /// Whether any bit is set under a shape's row masks, whose top-left cell is on `corner`.
    #[inline]
    pub fn meets(&self, corner: Cell, masks: &[U32], height: u32) -> bool {
        match masks.as_chunks::<GROUP>() {
            ([only], _) => self.group_meets(corner, only),
            (groups, _) => self.any_group_meets(corner, groups, height),
        }
    }

    #[inline]
    fn any_group_meets(&self, corner: Cell, groups: &[[U32; GROUP]], height: u32) -> bool {
        let (mut at, mut any) = (corner, false);
        for group in groups {
            any |= self.group_meets(at, group);
            at.y += MASK_ROWS as i32;
            if at.y >= corner.y + height as i32 {
                at = Cell::new(at.x + MASK_COLUMNS as i32, corner.y);
            }
        }
        any
    }

    /// One unaligned load covers a mask wherever it starts, so four rows take no branch.
    #[inline]
    fn group_meets(&self, corner: Cell, masks: &[U32; GROUP]) -> bool {
        let (position, row_bytes) = (self.position(corner), self.stride * 8);
        let rows = &self.words.as_bytes()[position / 8..][..(GROUP - 1) * row_bytes + 8];
        let overlap = (0..GROUP).fold(0, |overlap, row| {
            let bits =
                rows[row * row_bytes..].first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes));
            overlap | bits >> (position % 8) & u64::from(masks[row].get())
        });
        overlap != 0
    }
}
