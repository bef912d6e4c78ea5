//! Every place where a piece fits, found 64 anchors at a time.

use groundplan_pack::{Cell, Offsets, Scope};

use super::{
    Occupancy, Piece,
    bits::{Rows, funnel},
};

/// How many words are worked on at once: few enough to stay in the fastest cache.
const BLOCK: usize = 512;

/// A set of anchor cells, as one bit for each cell of a map.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Positions {
    words: Vec<u64>,
    words_per_row: usize,
}

impl Positions {
    /// An empty set with room for `map`, so that filling it allocates nothing.
    pub fn new(map: &Occupancy) -> Self {
        let words_per_row = map.size().words_per_row();
        Self { words: vec![0; words_per_row * map.size().height() as usize], words_per_row }
    }

    /// Whether `cell` is in the set.
    pub fn contains(&self, cell: Cell) -> bool {
        let word = usize::try_from(cell.y)
            .ok()
            .zip(usize::try_from(cell.x).ok())
            .and_then(|(y, x)| self.rows().nth(y)?.get(x / 64));
        word.is_some_and(|word| word >> (cell.x % 64) & 1 != 0)
    }

    /// How many cells are in the set.
    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The cells, by row and then column.
    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        self.words.iter().enumerate().flat_map(|(index, &word)| {
            let start = Cell::new(
                (index % self.words_per_row * 64) as i32,
                (index / self.words_per_row) as i32,
            );
            crate::word::ones(word).map(move |bit| start + Cell::new(bit as i32, 0))
        })
    }

    /// Each row as words, with column x in bit x % 64 of word x / 64.
    pub fn rows(&self) -> impl Iterator<Item = &[u64]> {
        self.words.chunks(self.words_per_row.max(1))
    }
}

impl Occupancy {
    /// Fills `positions` with every cell at which [`Self::fits`] would be true.
    pub fn find_positions(&self, piece: &Piece<'_>, positions: &mut Positions) {
        let stride = self.size().words_per_row();
        positions.words_per_row = stride;
        positions.words.resize(stride * self.size().height() as usize, 0);
        let extent = piece.extent;
        let [columns, rows] = [
            (extent.origin.x, extent.width, self.size().width()),
            (extent.origin.y, extent.height, self.size().height()),
        ]
        .map(|(start, len, side)| {
            start.unsigned_abs() as usize
                ..(start.unsigned_abs() + side + 1).saturating_sub(len) as usize
        });
        if columns.is_empty() || rows.is_empty() {
            return positions.words.fill(0);
        }
        if piece.plan().requirements().any(|it| self.planes.of(piece.ty.pack(), &it).is_none()) {
            positions.words.fill(0);
            for Cell { x, y } in self.size().cells().filter(|&at| self.fits(piece, at)) {
                positions.words[y as usize * stride + x as usize / 64] |= 1 << (x % 64);
            }
            return;
        }
        positions.words[..rows.start * stride].fill(0);
        positions.words[rows.end * stride..].fill(0);

        // Rows lie end to end, so a whole block of them is one string of bits to shift.
        let rows_per_block = BLOCK / stride;
        let mut scratch = [0; BLOCK + 1];
        let blocks = positions.words[rows.start * stride..rows.end * stride]
            .chunks_mut(rows_per_block * stride);
        for (block, y) in blocks.zip(rows.step_by(rows_per_block)) {
            let column_bits = &mut scratch[..=block.len()];
            self.fill_block(piece, Cell::new(0, y as i32), block, column_bits);
            // Near the sides, that brought in bits from the neighbouring rows.
            for index in (0..columns.start.div_ceil(64)).chain(columns.end / 64..stride) {
                let below =
                    |end: usize| !u64::MAX.unbounded_shl(end.saturating_sub(index * 64) as u32);
                let on_map = below(columns.end) & !below(columns.start);
                block[index..].iter_mut().step_by(stride).for_each(|word| *word &= on_map);
            }
        }
    }

    /// Sets the bit of each anchor from `first` on at which the piece's requirements are met.
    fn fill_block(&self, piece: &Piece<'_>, first: Cell, block: &mut [u64], scratch: &mut [u64]) {
        block.fill(u64::MAX);
        let exclude_under = |block: &mut [u64], failing: &Rows, offset| {
            let (words, shift) = failing.words_from(first + offset);
            exclude(block, words, shift);
        };
        let plan = piece.plan();
        for requirement in plan.requirements() {
            let Some(plane) = self.planes.of(piece.ty.pack(), &requirement) else { continue };
            match requirement.scope {
                Scope::Footprint => exclude_under_shape(piece, &plane.rows, first, block, scratch),
                Scope::Every => {
                    requirement.cells.for_each(|it| exclude_under(block, &plane.rows, it))
                }
                Scope::Any => self.exclude_where_all_fail(
                    requirement.cells,
                    &plane.rows,
                    first,
                    block,
                    scratch,
                ),
            }
        }
        plan.doorsteps()
            .for_each(|offset| exclude_under(block, &self.planes.doorsteps.rows, offset));
    }

    /// The cells lie at most one step beyond the piece's extent, and so may be just off the map.
    fn exclude_where_all_fail(
        &self,
        cells: Offsets<'_, Cell>,
        failing: &Rows,
        first: Cell,
        block: &mut [u64],
        all_fail: &mut [u64],
    ) {
        let (size, stride) = (self.size(), self.size().words_per_row());
        all_fail.fill(u64::MAX);
        let mut kept = [0; BLOCK];
        for offset in cells {
            let top = first.y + offset.y;
            let rows = usize::from(top < 0)
                ..((size.height() as i32 - top).max(0) as usize).min(block.len() / stride);
            if rows.is_empty() || (top < -1) || offset.x.abs() > size.width() as i32 {
                continue;
            }
            let (words, shift) =
                failing.words_from(first + offset + Cell::new(0, rows.start as i32));
            let all_fail = &mut all_fail[rows.start * stride..rows.end * stride];
            // From the anchors of one column, the cell is beside the map. Their bits must stay as they are.
            let column = (if offset.x < 0 { -1 } else { size.width() as i32 } - offset.x) as usize;
            let column = (column < size.width() as usize).then_some(column);
            if let Some(column) = column {
                kept.iter_mut()
                    .zip(all_fail.chunks(stride))
                    .for_each(|(kept, row)| *kept = row[column / 64] & 1 << (column % 64));
            }
            for ((word, &low), &high) in all_fail.iter_mut().zip(words).zip(&words[1..]) {
                *word &= funnel(low, high, shift);
            }
            if let Some(column) = column {
                kept.iter()
                    .zip(all_fail.chunks_mut(stride))
                    .for_each(|(kept, row)| row[column / 64] |= kept);
            }
        }
        block.iter_mut().zip(all_fail).for_each(|(word, all_fail)| *word &= !*all_fail);
    }
}

fn exclude_under_shape(
    piece: &Piece<'_>,
    failing: &Rows,
    first: Cell,
    block: &mut [u64],
    column_bits: &mut [u64],
) {
    let bounds = piece.shape.bounds();
    let column = |x: i32| {
        (0..bounds.height as i32)
            .map(move |y| piece.shape.contains(bounds.origin + Cell::new(x, y)))
    };
    for x in 0..bounds.width as i32 {
        let top = first + bounds.origin + Cell::new(x, 0);
        let (_, shift) = failing.words_from(top);
        // A rectangle's columns are all alike, so its rows are merged once and only shifted again.
        if x == 0 || shift == 0 || !column(x).eq(column(x - 1)) {
            column_bits.fill(0);
            for (y, _) in (0..).zip(column(x)).filter(|&(_, is_occupied)| is_occupied) {
                let (row, _) = failing.words_from(top + Cell::new(0, y));
                column_bits.iter_mut().zip(row).for_each(|(merged, &word)| *merged |= word);
            }
        }
        exclude(block, column_bits, shift);
    }
}

/// Clears the bits of `block` that are set in `taken`, starting `shift` bits into that.
#[inline]
fn exclude(block: &mut [u64], taken: &[u64], shift: u32) {
    for ((word, &low), &high) in block.iter_mut().zip(taken).zip(&taken[1..]) {
        *word &= !funnel(low, high, shift);
    }
}
