//! Named footprint sizes.

use compact_str::format_compact;
use groundplan_pack::{Cell, Rect};

use crate::base::{limits::MAX_OFFSET, suggest};

/// Which sizes an engine knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FoundationTable {
    /// Any `WxH`, with a complete ring of exits.
    AnySize,
    TiberianSun,
    /// The same 22, except that `6x4` is a full rectangle.
    RedAlert2,
}

/// A size that an engine knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Foundation {
    pub width: u16,
    pub height: u16,
    /// The value that the games store.
    stock: Option<u8>,
}

impl Foundation {
    pub fn is_one_cell(self) -> bool {
        (self.width, self.height) == (1, 1)
    }

    /// Whether the games' shorter table for terrain gets this size wrong.
    pub fn breaks_terrain(self) -> bool {
        self.stock.is_some_and(|value| value >= 7)
    }

    /// The entry of a stock size's list of exits.
    pub fn exit(self, slot: usize) -> Option<Cell> {
        self.row()?.exits.get(slot).map(|&exit| exit.into())
    }

    pub fn name(self) -> compact_str::CompactString {
        self.row().map_or_else(
            || format_compact!("{}x{}", self.width, self.height),
            |row| row.name.into(),
        )
    }

    fn row(self) -> Option<&'static StockSize> {
        Some(&STOCK[usize::from(self.stock?)])
    }
}

impl FoundationTable {
    pub fn one_cell(self) -> Foundation {
        Foundation { width: 1, height: 1, stock: (self != Self::AnySize).then_some(0) }
    }

    /// The size with this name, in any case.
    pub fn find(self, name: &[u8]) -> Option<Foundation> {
        if self == Self::AnySize {
            let (width, height) = size(str::from_utf8(name).ok()?)?;
            let fits =
                i32::from(width.max(height)) <= MAX_OFFSET + 1 && (width == 0) == (height == 0);
            return fits.then_some(Foundation { width, height, stock: None });
        }
        let (value, row) =
            (0..).zip(&STOCK).find(|(_, row)| name.eq_ignore_ascii_case(row.name.as_bytes()))?;
        Some(Foundation { width: row.width, height: row.height, stock: Some(value) })
    }

    /// What to write in place of an unknown name.
    pub fn hint(self, name: &str) -> String {
        if self == Self::AnySize {
            return format!(
                "write the width and height, as in `3x2`; the limit is {}",
                MAX_OFFSET + 1
            );
        }
        let nearest = match size(name) {
            Some((width, height)) => {
                let gap = |row: &&StockSize| {
                    u32::from(row.width.abs_diff(width)) + u32::from(row.height.abs_diff(height))
                };
                STOCK.iter().min_by_key(gap).map(|row| row.name)
            }
            None => suggest::nearest(name, STOCK.iter().map(|row| row.name)),
        };
        format!("the engine has 22 fixed sizes; the nearest is `{}`", nearest.unwrap_or_default())
    }

    /// The cells of a size, and its exits.
    pub fn cells_and_exits(self, foundation: Foundation) -> [Vec<Cell>; 2] {
        let Foundation { width, height, .. } = foundation;
        let block = Rect { origin: Cell::ZERO, width: width.into(), height: height.into() };
        let holes: &[[i32; 2]] = match foundation.row().map(|row| row.name) {
            Some("3x3Refinery") => &[[2, 1]],
            Some("6x4") if self == Self::TiberianSun => &[[0, 3], [4, 3], [5, 3]],
            _ => &[],
        };
        let exits = match foundation.row() {
            _ if width == 0 => Vec::new(),
            Some(row) => row.exits.iter().map(|&exit| exit.into()).collect(),
            None => block.grown(1).cells().filter(|&cell| !block.contains(cell)).collect(),
        };
        let cells = block.cells().filter(|&cell| !holes.contains(&cell.into())).collect();
        [cells, exits]
    }
}

fn size(name: &str) -> Option<(u16, u16)> {
    let (width, height) = name.split_once(['x', 'X'])?;
    Some((width.parse().ok()?, height.parse().ok()?))
}

struct StockSize {
    name: &'static str,
    width: u16,
    height: u16,
    exits: &'static [[i32; 2]],
}

const fn stock(
    name: &'static str,
    width: u16,
    height: u16,
    exits: &'static [[i32; 2]],
) -> StockSize {
    StockSize { name, width, height, exits }
}

/// In the order of their stored values. The gaps and repeats among the exits are the games' own.
#[rustfmt::skip]
static STOCK: [StockSize; 22] = [
    stock("1x1", 1, 1, &[[0,1], [-1,1], [1,1], [-1,0], [1,0], [0,-1], [-1,-1], [1,-1]]),
    stock("2x1", 2, 1, &[[0,1], [1,1], [-1,1], [2,1], [-1,0], [2,0], [0,-1], [1,-1], [-1,-1], [2,-1]]),
    stock("1x2", 1, 2, &[[0,2], [1,2], [-1,2], [-1,1], [1,1], [-1,0], [1,0], [0,-1], [-1,-1], [1,-1]]),
    stock("2x2", 2, 2, &[[0,2], [1,2], [-1,2], [2,2], [-1,1], [2,1], [-1,0], [2,0], [0,-1], [1,-1], [-1,-1], [2,-1]]),
    stock("2x3", 2, 3, &[[0,3], [1,3], [-1,3], [2,3], [-1,2], [2,2], [-1,1], [2,1], [-1,0], [2,0], [0,-1], [1,-1], [-1,-1], [2,-1]]),
    stock("3x2", 3, 2, &[[0,2], [1,2], [2,2], [-1,2], [3,2], [-1,1], [3,1], [-1,0], [3,0], [0,-1], [1,-1], [2,-1], [-1,-1], [3,-1]]),
    stock("3x3", 3, 3, &[[0,3], [1,3], [2,3], [-1,3], [3,3], [-1,2], [3,2], [-1,1], [3,1], [-1,0], [3,0], [0,-1], [1,-1], [2,-1], [-1,-1], [3,-1]]),
    stock("3x5", 3, 5, &[[-1,-1], [0,-1], [1,-1], [2,-1], [3,-1], [-1,0], [3,0], [-1,1], [3,1], [-1,2], [3,2], [-1,3], [3,3], [-1,4], [3,4], [-1,5], [0,5], [1,5], [2,5], [3,5]]),
    stock("4x2", 4, 2, &[[0,2], [1,2], [2,2], [3,2], [-1,2], [4,2], [-1,1], [4,1], [-1,0], [4,0], [0,-1], [1,-1], [2,-1], [3,-1], [-1,-1], [4,-1]]),
    stock("3x3Refinery", 3, 3, &[[0,0]]),
    stock("1x3", 1, 3, &[[-1,-1], [0,-1], [1,-1], [-1,0], [1,0], [-1,1], [1,1], [-1,2], [1,2], [-1,3], [0,3], [1,3]]),
    stock("3x1", 3, 1, &[[-1,-1], [0,-1], [1,-1], [2,-1], [3,-1], [-1,0], [3,0], [-1,1], [0,1], [1,1], [2,1], [3,1]]),
    stock("4x3", 4, 3, &[[0,3], [1,3], [2,3], [-1,3], [3,3], [-1,2], [3,2], [-1,1], [3,1], [-1,0], [3,0], [0,-1], [1,-1], [2,-1], [-1,-1], [3,-1]]),
    stock("1x4", 1, 4, &[[-1,-1], [0,-1], [1,-1], [-1,0], [1,0], [-1,1], [1,1], [-1,2], [1,2], [-1,3], [1,3], [-1,4], [0,4], [1,4]]),
    stock("1x5", 1, 5, &[[-1,-1], [0,-1], [1,-1], [-1,0], [1,0], [-1,1], [1,1], [-1,2], [1,2], [-1,3], [1,3], [-1,4], [1,4], [-1,5], [0,5], [1,5]]),
    stock("2x6", 2, 6, &[[-1,-1], [0,-1], [1,-1], [2,-1], [-1,0], [2,0], [-1,1], [2,1], [-1,2], [2,2], [-1,3], [2,3], [-1,5], [2,5], [-1,6], [0,6], [1,6], [2,6]]),
    stock("2x5", 2, 5, &[[-1,-1], [0,-1], [1,-1], [2,-1], [-1,0], [2,0], [-1,1], [2,1], [-1,2], [2,2], [-1,3], [2,3], [-1,5], [0,5], [1,5], [2,5]]),
    stock("5x3", 5, 3, &[[-1,-1], [0,-1], [1,-1], [2,-1], [3,-1], [4,-1], [5,-1], [-1,0], [5,0], [-1,1], [5,1], [-1,2], [5,2], [-1,3], [0,3], [1,3], [2,3], [3,3], [4,3], [5,3]]),
    stock("4x4", 4, 4, &[[-1,-1], [0,-1], [1,-1], [2,-1], [3,-1], [4,-1], [-1,4], [0,4], [1,4], [2,4], [3,4], [4,4], [-1,0], [-1,1], [-1,2], [-1,3], [-1,4], [4,0], [4,1], [4,2], [4,3], [4,4]]),
    stock("3x4", 3, 4, &[[0,4], [1,4], [2,4], [-1,4], [3,4], [-1,2], [3,2], [-1,1], [3,1], [-1,0], [3,0], [0,-1], [1,-1], [2,-1], [-1,-1], [3,-1]]),
    stock("6x4", 6, 4, &[[2,-1]]),
    stock("0x0", 0, 0, &[]),
];
