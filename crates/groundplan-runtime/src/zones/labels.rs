//! Connected components, by union-find over horizontal runs of cells.
//!
//! No label is stored for a cell. Its run is found by counting the runs that start before it,
//! which a running total for each word makes a constant amount of work.

use std::marker::PhantomData;

use groundplan_pack::Cell;

use super::ground::Passage;
use crate::{MapSize, Point, word::ones};

/// The zones of one class.
#[derive(Clone, Debug)]
pub struct Zones<P = Cell> {
    size: MapSize,
    pub(super) passage: Passage,
    pub(super) is_stale: bool,
    /// By row, with an empty word after each and an empty row before the first.
    words: Vec<Word>,
    /// Each run's zone. While labelling, its parent among the runs.
    labels: Vec<u32>,
    /// The first run of each zone.
    first_runs: Vec<u32>,
    point: PhantomData<P>,
}

/// 64 cells of a row.
#[derive(Clone, Copy, Debug, Default)]
struct Word {
    passable: u64,
    /// The cells that begin a run.
    starts: u64,
    n_runs_before: u32,
}

impl Word {
    /// The run of the passable cell at `bit`.
    #[inline]
    fn run(&self, bit: u32) -> u32 {
        self.n_runs_before + (self.starts << (63 - bit)).count_ones() - 1
    }
}

/// For each cell, whether its height is close to that of a neighbour.
#[derive(Clone, Debug)]
pub(super) struct Slopes(Vec<Steps>);

#[derive(Clone, Copy, Debug)]
struct Steps {
    west: u64,
    north: u64,
    north_west: u64,
    north_east: u64,
}

const FLAT: Steps =
    Steps { west: u64::MAX, north: u64::MAX, north_west: u64::MAX, north_east: u64::MAX };

/// Gathers 64 bytes that are each 0 or 1 into a word.
#[inline]
fn gather(flags: &[u8; 64]) -> u64 {
    let bytes = flags
        .as_chunks::<8>()
        .0
        .iter()
        .map(|eight| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56);
    bytes.rev().fold(0, |word, byte| word << 8 | byte)
}

/// The 64 bytes of `row` from `start`, with `filler` for those beyond either end.
#[inline]
fn window(row: &[u8], start: isize, filler: u8) -> [u8; 64] {
    if let Some(whole) = row.get(start as usize..).and_then(<[u8]>::first_chunk) {
        return *whole;
    }
    let (skipped, rest) =
        ((-start).max(0) as usize, row.get(start.max(0) as usize..).unwrap_or_default());
    let len = rest.len().min(64 - skipped);
    let mut window = [filler; 64];
    window[skipped..][..len].copy_from_slice(&rest[..len]);
    window
}

impl Slopes {
    pub fn new(size: MapSize, heights: &[u8]) -> Self {
        let rows = heights.chunks(size.width() as usize);
        let mut steps = Vec::with_capacity(size.words_per_row() * size.height() as usize);
        for (row, above) in rows.clone().zip([&[][..]].into_iter().chain(rows)) {
            steps.extend((0..row.len() as isize).step_by(64).map(|x| {
                let ours = window(row, x, 0);
                let close = |other: &[u8], x| {
                    let theirs = window(other, x, 0);
                    gather(&std::array::from_fn(|at| u8::from(ours[at].abs_diff(theirs[at]) <= 1)))
                };
                Steps {
                    west: close(row, x - 1),
                    north: close(above, x),
                    north_west: close(above, x - 1),
                    north_east: close(above, x + 1),
                }
            }));
        }
        Self(steps)
    }
}

impl<P: Point> Zones<P> {
    pub(super) fn new(size: MapSize, passage: Passage) -> Self {
        let (words, labels, first_runs, point) = Default::default();
        Self { size, passage, is_stale: true, words, labels, first_runs, point }
    }

    /// The zone of `cell`, unless the class refuses it. Zones count from 0 in the order of their
    /// first cells by row, so the numbers depend on the map and not on its history.
    #[inline]
    pub fn zone(&self, cell: P) -> Option<u32> {
        self.zone_of_cell(cell.to_cell())
    }

    /// Whether the class can get from one cell to the other.
    #[inline]
    pub fn same_zone(&self, a: P, b: P) -> bool {
        self.zone(a).is_some_and(|zone| self.zone(b) == Some(zone))
    }

    /// The number of zones.
    pub fn count(&self) -> u32 {
        self.first_runs.len() as u32
    }

    #[inline]
    pub(super) fn zone_of_cell(&self, cell: Cell) -> Option<u32> {
        Some(self.labels[self.run(cell)? as usize])
    }

    /// `cell` must be on the map.
    pub(super) fn is_first_of_zone(&self, cell: Cell) -> bool {
        let (index, bit) = self.place(cell);
        let is_first_run = |run: u32| self.first_runs[self.labels[run as usize] as usize] == run;
        self.words[index].starts >> bit & 1 != 0 && self.run(cell).is_some_and(is_first_run)
    }

    /// Takes a cell out of its zone. Its run keeps its number, so the other cells keep their zones.
    pub(super) fn close(&mut self, cell: Cell) {
        let (index, bit) = self.place(cell);
        self.words[index].passable &= !(1 << bit);
    }

    #[inline]
    fn place(&self, cell: Cell) -> (usize, u32) {
        (1 + (cell.y as usize + 1) * self.stride() + cell.x as usize / 64, cell.x as u32 % 64)
    }

    #[inline]
    fn stride(&self) -> usize {
        self.size.words_per_row() + 1
    }

    #[inline]
    fn run(&self, cell: Cell) -> Option<u32> {
        self.size.index(cell)?;
        let (index, bit) = self.place(cell);
        let word = &self.words[index];
        (word.passable >> bit & 1 != 0).then(|| word.run(bit))
    }

    pub(super) fn relabel(&mut self, codes: &[u8], slopes: Option<&Slopes>, links: &[[Cell; 2]]) {
        let steps = |index: usize| slopes.map_or(FLAT, |slopes| slopes.0[index]);
        let n_runs = self.find_runs(codes, steps);
        self.labels.clear();
        self.labels.extend(0..n_runs);
        self.join_rows(steps);
        for &[a, b] in links {
            if let Some((a, b)) = self.run(a).zip(self.run(b)) {
                unite(&mut self.labels, a, b);
            }
        }
        // A parent always comes first, so by now it holds its zone.
        self.first_runs.clear();
        for run in 0..self.labels.len() {
            let parent = self.labels[run] as usize;
            self.labels[run] = if parent == run { self.count() } else { self.labels[parent] };
            if parent == run {
                self.first_runs.push(run as u32);
            }
        }
        self.is_stale = false;
    }

    fn find_runs(&mut self, codes: &[u8], steps: impl Fn(usize) -> Steps) -> u32 {
        // Codes are tested by range, which the compiler turns into vector instructions.
        let ranges =
            (0..).step_by(64).zip(self.passage.accepted).flat_map(|(start, accepted): (u32, _)| {
                let (firsts, lasts) =
                    (ones(accepted & !(accepted << 1)), ones(accepted & !(accepted >> 1)));
                firsts
                    .zip(lasts)
                    .map(move |(first, last)| ((start + first) as u8, (last - first) as u8))
            });
        let ranges: smallvec::SmallVec<[(u8, u8); 16]> = ranges.collect();

        let stride = self.stride();
        self.words.clear();
        self.words.reserve(1 + stride * (self.size.height() as usize + 1));
        self.words.resize(1 + stride, Word::default());
        let (mut n_runs, mut index) = (0, 0);
        for row in codes.chunks(self.size.width() as usize) {
            let mut carry = 0;
            for x in (0..row.len() as isize).step_by(64) {
                let (cells, mut flags) = (window(row, x, u8::MAX), [0; 64]);
                for &(first, extra) in &ranges {
                    flags.iter_mut().zip(cells).for_each(|(flag, cell)| {
                        *flag |= u8::from(cell.wrapping_sub(first) <= extra)
                    });
                }
                let passable = gather(&flags);
                let starts = passable & !((passable << 1 | carry) & steps(index).west);
                self.words.push(Word { passable, starts, n_runs_before: n_runs });
                (n_runs, index, carry) = (n_runs + starts.count_ones(), index + 1, passable >> 63);
            }
            self.words.push(Word::default());
        }
        n_runs
    }

    /// Unites each run with those that it touches in the row above, each pair about once.
    fn join_rows(&mut self, steps: impl Fn(usize) -> Steps) {
        let (stride, n_words) = (self.stride(), self.size.words_per_row());
        for y in 1..self.size.height() as usize {
            let (above, row) = (
                &self.words[y * stride..][..=stride],
                &self.words[1 + (y + 1) * stride..][..n_words],
            );
            let [west, east] =
                self.passage.joins_corners(y).map(|joins| if joins { u64::MAX } else { 0 });
            let mut carry = 0;
            for (index, (ours, [left, up, right])) in
                row.iter().zip(above.array_windows()).enumerate()
            {
                let steps = steps(y * n_words + index);
                let north = ours.passable & up.passable & steps.north;
                // The same, for the cell to the west and to the east, if that is in our run.
                let via_west = (north << 1 | carry) & !ours.starts;
                let via_east = (north & !ours.starts) >> 1;
                carry = north >> 63;

                for bit in ones(north & !(via_west & !up.starts)) {
                    unite(&mut self.labels, ours.run(bit), up.run(bit));
                }
                let north_west =
                    ours.passable & (up.passable << 1 | left.passable >> 63) & steps.north_west;
                let north_east =
                    ours.passable & (up.passable >> 1 | right.passable << 63) & steps.north_east;
                let north_west = north_west & west & !via_west & !(north & !up.starts);
                let north_east = north_east
                    & east
                    & !via_east
                    & !(north & !(up.starts >> 1 | right.starts << 63));
                if north_west | north_east == 0 {
                    continue;
                }
                for bit in ones(north_west) {
                    let other = if bit == 0 { left.run(63) } else { up.run(bit - 1) };
                    unite(&mut self.labels, ours.run(bit), other);
                }
                for bit in ones(north_east) {
                    let other = if bit == 63 { right.run(0) } else { up.run(bit + 1) };
                    unite(&mut self.labels, ours.run(bit), other);
                }
            }
        }
    }
}

/// Rem's algorithm: climbs from both runs at once, splicing as it goes. The lower root wins.
#[inline]
fn unite(parents: &mut [u32], mut a: u32, mut b: u32) {
    loop {
        let (mut parent_a, mut parent_b) = (parents[a as usize], parents[b as usize]);
        if parent_a == parent_b {
            return;
        }
        if parent_a < parent_b {
            (a, b, parent_a, parent_b) = (b, a, parent_b, parent_a);
        }
        parents[a as usize] = parent_b;
        if a == parent_a {
            return;
        }
        a = parent_a;
    }
}
