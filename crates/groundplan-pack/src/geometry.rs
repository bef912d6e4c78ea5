//! Square and hex coordinates. x is east, y is south, and one step turns clockwise.

use core::{
    cmp::Ordering,
    fmt,
    ops::{Add, Sub},
};

/// Gives a two-field coordinate its constructor, row-major order, sum and text form.
macro_rules! coordinate {
    ($name:ident { $column:ident, $row:ident }) => {
        impl $name {
            /// The origin, where a footprint's anchor is.
            pub const ZERO: Self = Self::new(0, 0);

            /// The coordinate with these two parts.
            pub const fn new($column: i32, $row: i32) -> Self {
                Self { $column, $row }
            }
        }

        /// By row, then column.
        impl Ord for $name {
            #[inline]
            fn cmp(&self, other: &Self) -> Ordering {
                (self.$row, self.$column).cmp(&(other.$row, other.$column))
            }
        }

        impl PartialOrd for $name {
            #[inline]
            fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
                Some(self.cmp(other))
            }
        }

        /// Wraps on overflow, which lands far outside any map.
        impl Add for $name {
            type Output = Self;

            #[inline]
            fn add(self, other: Self) -> Self {
                Self::new(
                    self.$column.wrapping_add(other.$column),
                    self.$row.wrapping_add(other.$row),
                )
            }
        }

        /// Wraps on overflow.
        impl Sub for $name {
            type Output = Self;

            #[inline]
            fn sub(self, other: Self) -> Self {
                Self::new(
                    self.$column.wrapping_sub(other.$column),
                    self.$row.wrapping_sub(other.$row),
                )
            }
        }

        impl From<[i32; 2]> for $name {
            #[inline]
            fn from([$column, $row]: [i32; 2]) -> Self {
                Self { $column, $row }
            }
        }

        impl From<$name> for [i32; 2] {
            #[inline]
            fn from(value: $name) -> Self {
                [value.$column, value.$row]
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "({}, {})", self.$column, self.$row)
            }
        }
    };
}

/// A cell of a square grid, or an offset between two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    /// Cells to the east.
    pub x: i32,
    /// Cells to the south.
    pub y: i32,
}

coordinate!(Cell { x, y });

impl Cell {
    /// This offset turned about the origin.
    #[inline]
    pub fn rotated(self, rotation: Rotation) -> Self {
        (0..rotation.0).fold(self, |cell, _| Self::new(cell.y.wrapping_neg(), cell.x))
    }
}

/// A hex in axial coordinates, or an offset between two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hex {
    /// Steps to the east.
    pub q: i32,
    /// Steps to the south-east.
    pub r: i32,
}

coordinate!(Hex { q, r });

impl Hex {
    /// This offset turned about the origin, so that what faced east faces `direction`.
    #[inline]
    pub fn rotated(self, direction: Direction) -> Self {
        (0..direction.0)
            .fold(self, |hex, _| Self::new(hex.r.wrapping_neg(), hex.q.wrapping_add(hex.r)))
    }

    /// The hex across one edge.
    #[inline]
    pub fn neighbour(self, direction: Direction) -> Self {
        const OFFSETS: [[i32; 2]; 6] = [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]];
        self + OFFSETS[direction.index()].into()
    }

    /// The number of steps to `other`.
    pub fn distance(self, other: Self) -> u64 {
        let dq = i64::from(self.q) - i64::from(other.q);
        let dr = i64::from(self.r) - i64::from(other.r);
        dq.abs().max(dr.abs()).max((dq + dr).abs()).unsigned_abs()
    }
}

/// Declares a count of clockwise steps, of which `$steps` make a full turn.
macro_rules! steps {
    ($(#[$doc:meta])* $name:ident, $steps:literal, [$($step:literal),*]) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u8);

        impl $name {
            /// No turn at all.
            pub const ZERO: Self = Self(0);
            /// Every value, in clockwise order.
            pub const ALL: [Self; $steps] = [$(Self($step)),*];

            /// So many clockwise steps. Negative numbers turn anticlockwise.
            pub const fn new(steps: i32) -> Self {
                Self(steps.rem_euclid($steps) as u8)
            }

            /// The number of clockwise steps, less than a full turn.
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl Add for $name {
            type Output = Self;

            #[inline]
            fn add(self, other: Self) -> Self {
                Self((self.0 + other.0) % $steps)
            }
        }
    };
}

steps! {
    /// A number of quarter turns on a square grid.
    Rotation, 4, [0, 1, 2, 3]
}

steps! {
    /// An edge of a hex, and so also the way a hex shape faces: 0 is east, 1 south-east, and so on.
    Direction, 6, [0, 1, 2, 3, 4, 5]
}

impl Direction {
    /// The edge that faces this one from the neighbouring hex.
    #[inline]
    pub fn opposite(self) -> Self {
        self + Self(3)
    }
}

/// A block of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The top-left cell.
    pub origin: Cell,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl Rect {
    /// The smallest block that holds all of `cells`; an empty one at the origin if there are none.
    pub fn around(cells: impl IntoIterator<Item = Cell>) -> Self {
        let corners =
            cells.into_iter().map(|cell| (cell, cell)).reduce(|(low, high), (cell, _)| {
                (
                    Cell::new(low.x.min(cell.x), low.y.min(cell.y)),
                    Cell::new(high.x.max(cell.x), high.y.max(cell.y)),
                )
            });
        corners.map_or_else(Self::default, |(low, high)| Self {
            origin: low,
            width: high.x.abs_diff(low.x).saturating_add(1),
            height: high.y.abs_diff(low.y).saturating_add(1),
        })
    }

    /// Whether `cell` lies in the block.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        (cell.x.wrapping_sub(self.origin.x) as u32) < self.width
            && (cell.y.wrapping_sub(self.origin.y) as u32) < self.height
    }

    /// The block with `margin` more cells on every side.
    pub fn grown(self, margin: u16) -> Self {
        Self {
            origin: self.origin + Cell::new(-i32::from(margin), -i32::from(margin)),
            width: self.width.saturating_add(2 * u32::from(margin)),
            height: self.height.saturating_add(2 * u32::from(margin)),
        }
    }

    /// Every cell, by row and then column.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.height).flat_map(move |y| {
            (0..self.width).map(move |x| self.origin + Cell::new(x as i32, y as i32))
        })
    }
}
