//! Keeps a class's zones current when cells close, without labelling the map again.
//!
//! If the cells around the closed ones still reach each other nearby, then every route that crossed
//! those can go around them, and no zone has split.

use groundplan_pack::{Cell, Rect};
use smallvec::SmallVec;

use super::{Zones, ground::Ground};
use crate::Point;

/// How far from the closed cells a way around is sought: first just beside them, which is enough
/// in the open, and then around a block of buildings.
const MARGINS: [u16; 2] = [1, 20];
/// A row of the searched window is one word.
const MAX_SIDE: u32 = u64::BITS;

/// `ground` already has the new codes. Returns `false` if the zones need labelling again.
pub(super) fn close<P: Point>(zones: &mut Zones<P>, ground: &Ground, closed: &[Cell]) -> bool {
    let mut rim = SmallVec::<[(u32, Cell); 64]>::new();
    for &cell in closed {
        // Zones are numbered by their first cells, and a link has no way around.
        if zones.is_first_of_zone(cell) || ground.linked_to(cell).next().is_some() {
            return false;
        }
        let zone = zones.zone_of_cell(cell);
        let open = zones.passage.around(cell).filter(|&it| ground.can_step(&zones.passage, it, it));
        rim.extend(
            open.filter_map(|it| {
                Some((zones.zone_of_cell(it).filter(|&it| Some(it) == zone)?, it))
            }),
        );
    }
    rim.sort_unstable();
    rim.dedup();
    let block = Rect::around(closed.iter().copied());
    let is_whole = rim.chunk_by(|a, b| a.0 == b.0).all(|of_zone| {
        let windows = MARGINS.into_iter().map(|margin| block.grown(margin));
        windows
            .take_while(|it| it.width.max(it.height) <= MAX_SIDE)
            .any(|it| meet_within(it, of_zone, zones, ground))
    });
    closed.iter().for_each(|&cell| zones.close(cell));
    is_whole
}

/// Whether a flood from the first of `cells` reaches all of them without leaving `window`.
fn meet_within<P: Point>(
    window: Rect,
    cells: &[(u32, Cell)],
    zones: &Zones<P>,
    ground: &Ground,
) -> bool {
    let place = |cell: Cell| ((cell.y - window.origin.y) as usize, 1 << (cell.x - window.origin.x));
    let [mut wanted, mut reached] = [[0u64; MAX_SIDE as usize]; 2];
    for (row, bit) in cells.iter().map(|&(_, cell)| place(cell)) {
        wanted[row] |= bit;
    }
    let mut queue = SmallVec::<[Cell; 128]>::from_slice(&[cells[0].1]);
    let (row, bit) = place(queue[0]);
    reached[row] = bit;
    let (mut n_wanted, mut n_expanded) = (cells.len() - 1, 0);
    while let Some(&from) = queue.get(n_expanded).filter(|_| n_wanted > 0) {
        n_expanded += 1;
        for to in zones.passage.around(from).filter(|&to| window.contains(to)) {
            let (row, bit) = place(to);
            if reached[row] & bit == 0 && ground.can_step(&zones.passage, from, to) {
                reached[row] |= bit;
                n_wanted -= usize::from(wanted[row] & bit != 0);
                queue.push(to);
            }
        }
    }
    n_wanted == 0
}
