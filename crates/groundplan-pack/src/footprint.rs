//! Footprints, with every rotation ready to use.

use core::{fmt, marker::PhantomData};

use zerocopy::little_endian::U32;

use crate::{
    Cell, Direction, Hex, Pack, Rect, Rotation, SupplyWord, Utility,
    layout::{
        self, DoorRow, FootprintRow, HexRow, MASK_COLUMNS, MASK_ROWS, NONE, OffsetRow, Run,
        SquareRow,
    },
};

/// The ground that a type stands on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Footprint<'a> {
    /// Cells of a square grid.
    Square(SquareFootprint<'a>),
    /// Hexes.
    Hex(HexFootprint<'a>),
}

impl Footprint<'_> {
    /// Its number in the pack, which types with equal footprints share.
    pub fn number(&self) -> u32 {
        match self {
            Self::Square(square) => square.number,
            Self::Hex(hex) => hex.number,
        }
    }
}

/// A footprint on a square grid.
#[derive(Clone, Copy, Debug)]
pub struct SquareFootprint<'a> {
    pub(crate) pack: &'a Pack<'a>,
    pub(crate) row: &'a FootprintRow,
    pub(crate) number: u32,
}

impl<'a> SquareFootprint<'a> {
    /// The size's name, such as `4x3`, or `Custom`. Drawn and listed footprints have none.
    pub fn foundation(&self) -> Option<&'a str> {
        (self.row.name.get() != NONE).then(|| self.pack.strings.get(self.row.name))
    }

    /// The width before any rotation.
    pub fn width(&self) -> u32 {
        self.row.width.get().into()
    }

    /// The height before any rotation.
    pub fn height(&self) -> u32 {
        self.row.height.get().into()
    }

    /// The footprint turned about its anchor.
    #[inline]
    pub fn rotated(&self, rotation: Rotation) -> SquareShape<'a> {
        let number = self.row.first_rotation.get() as usize + rotation.index();
        SquareShape { pack: self.pack, row: &self.pack.columns.squares[number] }
    }
}

impl PartialEq for SquareFootprint<'_> {
    fn eq(&self, other: &Self) -> bool {
        let essence = |footprint: &Self| {
            let shape = footprint.rotated(Rotation::ZERO);
            let size = (footprint.width(), footprint.height());
            (footprint.foundation(), size, shape.cells(), shape.exits())
        };
        let doors = |footprint: &Self| footprint.rotated(Rotation::ZERO).doors();
        essence(self) == essence(other) && doors(self).eq(doors(other))
    }
}

/// A square footprint at one rotation. Everything is relative to the anchor.
#[derive(Clone, Copy, Debug)]
pub struct SquareShape<'a> {
    pack: &'a Pack<'a>,
    row: &'a SquareRow,
}

/// The way into a building.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Door<P = Cell> {
    /// Where one stands to enter. It is never one of the building's cells.
    pub doorstep: P,
    /// The step from the doorstep into the building.
    pub entrance: P,
}

/// An iterator over the doors of a shape.
#[derive(Clone, Debug)]
pub struct Doors<'a, P> {
    /// A square shape keeps its first door in its own row.
    first: Option<Door<P>>,
    rest: &'a [DoorRow],
}

impl<P: From<[i32; 2]>> Iterator for Doors<'_, P> {
    type Item = Door<P>;

    #[inline]
    fn next(&mut self) -> Option<Door<P>> {
        self.first.take().or_else(|| {
            let row = self.rest.split_off_first()?;
            Some(Door { doorstep: row.doorstep.get(), entrance: row.entrance.get() })
        })
    }
}

impl<'a> SquareShape<'a> {
    /// The occupied cells, by row and then column.
    #[inline]
    pub fn cells(&self) -> Offsets<'a, Cell> {
        Offsets::new(self.row.cells, self.pack.columns.offsets)
    }

    /// The cells by which a finished object leaves, in the order that the engine tries them.
    #[inline]
    pub fn exits(&self) -> Offsets<'a, Cell> {
        Offsets::new(self.row.exits, self.pack.columns.offsets)
    }

    /// The first door of a drawn building.
    #[inline]
    pub fn door(&self) -> Option<Door> {
        let door = Door { doorstep: self.row.doorstep.get(), entrance: self.row.entrance.get() };
        (door.entrance != Cell::ZERO).then_some(door)
    }

    /// Every door, in the order in which they are drawn.
    #[inline]
    pub fn doors(&self) -> Doors<'a, Cell> {
        let columns = &self.pack.columns;
        let number = layout::position(columns.squares, self.row);
        Doors {
            first: self.door(),
            rest: layout::rows_of(columns.square_doors, number, |row| row.shape),
        }
    }

    /// The smallest block that holds the cells.
    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect {
            origin: self.row.origin.get(),
            width: self.row.width.get().into(),
            height: self.row.height.get().into(),
        }
    }

    /// The cells as one bitmask for each row of [`Self::bounds`], with its left edge in bit 0.
    ///
    /// Empty rows follow, up to a multiple of four. A shape more than 32 cells wide goes on with
    /// the same rows of the next 32 columns.
    #[inline]
    pub fn row_masks(&self) -> &'a [U32] {
        self.row.masks.of(self.pack.columns.masks)
    }

    /// Whether the shape occupies `cell`.
    pub fn contains(&self, cell: Cell) -> bool {
        let bounds = self.bounds();
        bounds.contains(cell) && {
            let (x, y) = (cell.x.abs_diff(bounds.origin.x), cell.y.abs_diff(bounds.origin.y));
            let mask = x / MASK_COLUMNS * bounds.height.next_multiple_of(MASK_ROWS) + y;
            self.row_masks()[mask as usize].get() >> (x % MASK_COLUMNS) & 1 != 0
        }
    }
}

/// A footprint on a hex grid.
#[derive(Clone, Copy, Debug)]
pub struct HexFootprint<'a> {
    pub(crate) pack: &'a Pack<'a>,
    pub(crate) row: &'a FootprintRow,
    pub(crate) number: u32,
}

impl<'a> HexFootprint<'a> {
    /// Whether the object is a switch, which parts its supply network while it is off.
    pub fn is_switch(&self) -> bool {
        self.row.switch != 0
    }

    /// The shapes turned about the anchor to face `direction`.
    #[inline]
    pub fn rotated(&self, direction: Direction) -> HexShapes<'a> {
        let number = self.row.first_rotation.get() as usize + direction.index();
        HexShapes { pack: self.pack, row: &self.pack.columns.hexes[number] }
    }
}

impl PartialEq for HexFootprint<'_> {
    fn eq(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.rotated(Direction::ZERO), other.rotated(Direction::ZERO));
        let essence = |shapes: HexShapes<'_>| {
            [shapes.row.outline, shapes.row.interior, shapes.row.peripheral, shapes.row.build]
        };
        self.is_switch() == other.is_switch()
            && essence(ours).map(|run| ours.hexes(run))
                == essence(theirs).map(|run| theirs.hexes(run))
            && ours.named().eq(theirs.named())
            && ours.doors().eq(theirs.doors())
            && ours.utilities().eq(theirs.utilities())
            && ours.utilities().all(|(utility, _)| ours.supply(utility).eq(theirs.supply(utility)))
    }
}

/// The shapes of a hex footprint in one direction, each by row and then column.
#[derive(Clone, Copy, Debug)]
pub struct HexShapes<'a> {
    pack: &'a Pack<'a>,
    row: &'a HexRow,
}

impl<'a> HexShapes<'a> {
    /// The whole of an ordinary building, or the wall of a dome.
    pub fn outline(&self) -> Offsets<'a, Hex> {
        self.hexes(self.row.outline)
    }

    /// The inside of a dome.
    pub fn interior(&self) -> Offsets<'a, Hex> {
        self.hexes(self.row.interior)
    }

    /// The outline and the interior together.
    pub fn combined(&self) -> Offsets<'a, Hex> {
        self.hexes(self.row.combined)
    }

    /// The hexes that touch the combined shape.
    pub fn peripheral(&self) -> Offsets<'a, Hex> {
        self.hexes(self.row.peripheral)
    }

    /// The part of the interior that can be built on.
    pub fn build(&self) -> Offsets<'a, Hex> {
        self.hexes(self.row.build)
    }

    /// The rest of an interior that has a build shape.
    pub fn inverse_build(&self) -> Offsets<'a, Hex> {
        self.hexes(self.row.inverse_build)
    }

    /// The extra shapes, in order of name.
    pub fn named(
        &self,
    ) -> impl ExactSizeIterator<Item = (&'a str, Offsets<'a, Hex>)> + Clone + use<'a> {
        let this = *self;
        let rows = self.row.shapes.of(self.pack.columns.named_shapes);
        rows.iter().map(move |row| (this.pack.strings.get(row.name), this.hexes(row.hexes)))
    }

    /// Each hex's word in one supply grid; nothing if the object takes no part in it.
    pub fn supply<U: Into<Utility>>(
        &self,
        utility: U,
    ) -> impl ExactSizeIterator<Item = (Hex, SupplyWord)> + Clone + use<'a, U> {
        let (Utility(number), columns) = (utility.into(), &self.pack.columns);
        let run = self.row.supply.get(usize::from(number)).copied().or_else(|| {
            let rows = layout::rows_of(columns.utilities, self.number(), |row| row.shape);
            Some(rows.iter().find(|row| row.utility == number)?.words)
        });
        let rows = run.unwrap_or_default().of(columns.supply);
        rows.iter().map(|row| (row.hex.get(), SupplyWord(row.word.get())))
    }

    /// The utilities in which the object takes part, with their names.
    pub fn utilities(&self) -> impl Iterator<Item = (Utility, &'a str)> + Clone + use<'a> {
        let this = *self;
        self.pack.utilities().filter(move |&(utility, _)| this.supply(utility).len() > 0)
    }

    /// Every door.
    #[inline]
    pub fn doors(&self) -> Doors<'a, Hex> {
        let rest = layout::rows_of(self.pack.columns.hex_doors, self.number(), |row| row.shape);
        Doors { first: None, rest }
    }

    fn number(&self) -> usize {
        layout::position(self.pack.columns.hexes, self.row)
    }

    fn hexes(&self, run: Run) -> Offsets<'a, Hex> {
        Offsets::new(run, self.pack.columns.offsets)
    }
}

/// An iterator over stored [`Cell`] or [`Hex`] offsets.
#[derive(Clone, PartialEq, Eq)]
pub struct Offsets<'a, T> {
    rows: &'a [OffsetRow],
    item: PhantomData<T>,
}

impl<'a, T> Offsets<'a, T> {
    #[inline]
    pub(crate) fn new(run: Run, column: &'a [OffsetRow]) -> Self {
        Self { rows: run.of(column), item: PhantomData }
    }
}

impl Offsets<'_, Cell> {
    /// Whether `cell` is among the rest. For a footprint's cells, [`SquareShape::contains`] is faster.
    pub fn contains(&self, cell: Cell) -> bool {
        // Exits are not sorted.
        self.clone().any(|other| other == cell)
    }
}

impl Offsets<'_, Hex> {
    /// Whether `hex` is among the rest.
    pub fn contains(&self, hex: Hex) -> bool {
        self.rows.binary_search_by(|row| row.get::<Hex>().cmp(&hex)).is_ok()
    }
}

impl<T: From<[i32; 2]>> Iterator for Offsets<'_, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        self.rows.split_off_first().map(|row| row.get())
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.rows.len(), Some(self.rows.len()))
    }
}

impl<T: From<[i32; 2]>> ExactSizeIterator for Offsets<'_, T> {}

impl<T: From<[i32; 2]> + Clone + fmt::Debug> fmt::Debug for Offsets<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
