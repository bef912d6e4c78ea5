//! Which copy of a repeated section or key a stock engine finds.
//!
//! The engine keeps names in a table, sorts it by checksum with the C library's unstable `qsort`,
//! and bisects it. The winner depends on every other name, so this module repeats those steps.

use foldhash::{HashMap, HashSet};

use super::{
    blocks::Blocks,
    entry::{BlockId, Entries, Entry},
    section_names::SectionId,
};
use crate::checksum::checksum;

/// Each name that a merged file adds causes another sort. Once a table's sorts have covered this
/// many rows, which no real mod comes near, the simulation gives up and the last copy wins.
const MAX_ROWS_SORTED: usize = 20_000_000;
/// Visual C++ 6 sorts this many rows or fewer by selection.
const SHORT_RANGE: usize = 8;

/// The simulation was given up.
struct TooMuchWork;

/// The engine's table of names, each with an item.
struct NameTable<T> {
    rows: Vec<(i32, T)>,
    is_sorted: bool,
    n_rows_sorted: usize,
}

impl<T: Copy> NameTable<T> {
    fn new() -> Self {
        Self { rows: Vec::new(), is_sorted: false, n_rows_sorted: 0 }
    }

    fn add(&mut self, name: &[u8], item: T) {
        self.rows.push((checksum(name).cast_signed(), item));
        self.is_sorted = false;
    }

    /// The row that a look-up finds. The first look-up after an addition sorts the table.
    fn position(&mut self, name: &[u8]) -> Result<Option<usize>, TooMuchWork> {
        if !self.is_sorted {
            if self.n_rows_sorted > MAX_ROWS_SORTED {
                return Err(TooMuchWork);
            }
            self.n_rows_sorted += self.rows.len();
            qsort(&mut self.rows);
            self.is_sorted = true;
        }
        let (wanted, mut range) = (checksum(name).cast_signed(), 0..self.rows.len());
        while !range.is_empty() {
            let middle = range.start + range.len() / 2;
            match self.rows[middle].0.cmp(&wanted) {
                std::cmp::Ordering::Equal => return Ok(Some(middle)),
                std::cmp::Ordering::Greater => range.end = middle,
                std::cmp::Ordering::Less => range.start = middle + 1,
            }
        }
        Ok(None)
    }

    fn find(&mut self, name: &[u8]) -> Result<Option<T>, TooMuchWork> {
        Ok(self.position(name)?.map(|position| self.rows[position].1))
    }
}

/// Sorts as the `qsort` of Visual C++ 6 does, and so leaves equal rows in the same order.
fn qsort<T>(rows: &mut [(i32, T)]) {
    let mut pending = vec![rows];
    while let Some(rows) = pending.pop() {
        if rows.len() <= SHORT_RANGE {
            for end in (1..rows.len()).rev() {
                // `max_by_key` takes the last of several, so going backwards gives the earliest.
                let greatest = (0..=end).rev().max_by_key(|&row| rows[row].0).unwrap_or(end);
                rows.swap(greatest, end);
            }
            continue;
        }
        rows.swap(0, rows.len() / 2);
        let (pivot, mut up, mut down) = (rows[0].0, 0, rows.len());
        loop {
            up = (up + 1..rows.len()).find(|&row| rows[row].0 > pivot).unwrap_or(rows.len());
            down = (1..down).rfind(|&row| rows[row].0 < pivot).unwrap_or(0);
            if up >= down {
                break;
            }
            rows.swap(up, down);
        }
        rows.swap(0, down);
        let (front, high) = rows.split_at_mut(up);
        pending.extend([&mut front[..down], high]);
    }
}

/// For each section that the first file repeats, the blocks that the engine sees, last first.
pub(super) fn visible_blocks(blocks: &Blocks<'_>) -> HashMap<SectionId, Vec<BlockId>> {
    let mut table = NameTable::new();
    // The engine merges each later file into the copy that it finds at that moment.
    let mut merged_into = HashMap::<BlockId, Vec<BlockId>>::default();
    let (mut seen, mut repeated) = (HashSet::default(), Vec::new());
    let mut is_given_up = false;
    for block in blocks.ids().filter(|&block| blocks.has_entries(block)) {
        let section = blocks.section_of(block);
        let name = blocks.name(section);
        if blocks.is_in_first_file(block) {
            table.add(name, block);
            if !seen.insert(section) {
                repeated.push(section);
            }
            continue;
        }
        match table.find(name) {
            Ok(Some(copy)) => merged_into.entry(copy).or_default().push(block),
            Ok(None) => table.add(name, block),
            Err(TooMuchWork) => is_given_up = true,
        }
    }
    let mut visible = HashMap::default();
    for section in repeated.into_iter().filter(|_| !is_given_up) {
        if let Ok(Some(copy)) = table.find(blocks.name(section))
            && blocks.section_of(copy) == section
        {
            let later = merged_into.get(&copy).into_iter().flatten().rev().copied();
            visible.entry(section).or_insert_with(|| later.chain([copy]).collect());
        }
    }
    visible
}

/// Applies the stock rule to the stored lines of one section, in the order in which they are loaded.
///
/// A list's rows are fetched by key, so the winner stands at the key's first position.
pub(super) fn pick_keys<'a>(blocks: &Blocks<'a>, lines: Vec<Entry<'a>>) -> Entries<'a> {
    let simulate = || {
        let mut table = NameTable::new();
        for &line in &lines {
            if !blocks.is_in_first_file(line.block)
                && let Some(position) = table.position(line.key)?
            {
                table.rows.remove(position);
            }
            table.add(line.key, line);
        }
        let (mut entries, mut seen) = (Entries::default(), HashSet::default());
        for &line in &lines {
            // Two different keys may share a checksum. Each then keeps its own value here.
            let winner =
                table.find(line.key)?.filter(|found| found.key == line.key).unwrap_or(line);
            if seen.insert(line.key) {
                entries.kept.push(winner);
            }
            if !winner.is_same_line(&line) {
                entries.replaced.push((line, winner));
            }
        }
        Ok(entries)
    };
    simulate().unwrap_or_else(|TooMuchWork| Entries::where_last_wins(lines, false))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_has_the_checksum_that_the_game_gives_it() {
        assert_eq!(checksum(b"$Inherits").cast_signed(), -1_871_638_965);
    }

    #[test]
    fn the_sort_sorts_rows_with_many_ties() {
        for len in 0..200 {
            let mut rows: Vec<_> = (0..len).map(|row| (row * row * 7 % 31 - 15, row)).collect();
            qsort(&mut rows);
            assert!(rows.is_sorted_by_key(|row| row.0), "{len}");
            assert_eq!(rows.iter().map(|row| row.1).sum::<i32>(), len * (len - 1) / 2);
        }
    }
}
