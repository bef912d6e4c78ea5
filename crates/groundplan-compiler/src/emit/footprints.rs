//! The rows of the footprints, at every rotation.

use compact_str::CompactString;
use groundplan_pack::{
    Cell, Direction, Door, Hex, Rect, Rotation,
    layout::{
        self, DoorRow, FootprintRow, HexRow, MASK_COLUMNS, MASK_ROWS, NONE, NamedShapeRow,
        OffsetRow, Run, SquareRow, SupplyRow, UtilityRow, grid,
    },
};
use zerocopy::little_endian::U32;

use super::{column::append, shared_footprints::SharedFootprints, strings::Strings};
use crate::{
    engine::Engine,
    model::{Footprint, HexShape, Square},
};

#[derive(Default)]
pub(super) struct FootprintColumns {
    pub footprints: Vec<FootprintRow>,
    pub squares: Vec<SquareRow>,
    pub hexes: Vec<HexRow>,
    pub named_shapes: Vec<NamedShapeRow>,
    pub offsets: Vec<OffsetRow>,
    pub masks: Vec<U32>,
    pub supply: Vec<SupplyRow>,
    pub utilities: Vec<UtilityRow>,
    /// All but the first of each shape.
    pub square_doors: Vec<DoorRow>,
    pub hex_doors: Vec<DoorRow>,
    /// The rows give positions in this list until [`Self::store_names`] has run.
    names: Vec<CompactString>,
}

impl FootprintColumns {
    pub fn new(engine: &Engine, shared: &SharedFootprints<'_>) -> Self {
        let mut columns = Self::default();
        columns.offsets.reserve(shared.n_offsets);
        for footprint in &shared.distinct {
            match footprint {
                Footprint::Foundation { size, has_exits } => {
                    let [cells, exits] = engine.foundations.cells_and_exits(*size);
                    let exits = if *has_exits { exits } else { Vec::new() };
                    let (name, width, height) = (Some(size.name()), size.width, size.height);
                    columns.add_square(&Square {
                        name,
                        width,
                        height,
                        cells,
                        exits,
                        doors: Vec::new(),
                    });
                }
                Footprint::Square(square) => columns.add_square(square),
                Footprint::Hex(shape) => columns.add_hex(shape),
            }
        }
        columns
    }

    /// Interns the names and patches the rows. It runs last, because `TypeColumns` borrows the
    /// strings while the rows are written.
    pub fn store_names(&mut self, text: &mut Strings) {
        let numbers: Vec<_> = self.names.iter().map(|name| text.intern(name)).collect();
        let sizes = self.footprints.iter_mut().map(|row| &mut row.name);
        for name in sizes.chain(self.named_shapes.iter_mut().map(|row| &mut row.name)) {
            *name = numbers.get(name.get() as usize).copied().unwrap_or(NONE.into());
        }
    }

    fn add_square(&mut self, square: &Square) {
        self.footprints.push(FootprintRow {
            name: square
                .name
                .as_ref()
                .map_or(NONE.into(), |name| append(&mut self.names, [name.clone()]).start),
            first_rotation: U32::new(self.squares.len() as u32),
            width: square.width.into(),
            height: square.height.into(),
            grid: grid::SQUARE,
            switch: 0,
        });
        let Rect { origin, width, height } = Rect::around(square.cells.iter().copied());
        let corners =
            (width > 0).then(|| [origin, origin + Cell::new(width as i32 - 1, height as i32 - 1)]);
        for rotation in Rotation::ALL {
            let turned = |cell: &Cell| cell.rotated(rotation);
            let bounds = Rect::around(corners.iter().flatten().map(turned));
            let strip_len = bounds.height.next_multiple_of(MASK_ROWS);
            let masks = append(
                &mut self.masks,
                (0..layout::mask_count(bounds.width, bounds.height)).map(|_| U32::ZERO),
            );
            let bits = &mut self.masks[masks.start.get() as usize..];
            for cell in square.cells.iter().map(turned) {
                let (x, y) = (cell.x.abs_diff(bounds.origin.x), cell.y.abs_diff(bounds.origin.y));
                bits[(x / MASK_COLUMNS * strip_len + y) as usize] |=
                    U32::new(1 << (x % MASK_COLUMNS));
            }
            // Reading the masks back gives the cells by row and column without a sort.
            let first_cell = self.offsets.len();
            for y in 0..bounds.height {
                for strip in 0..bounds.width.div_ceil(MASK_COLUMNS) {
                    let mut mask = bits[(strip * strip_len + y) as usize].get();
                    while mask != 0 {
                        let x = strip * MASK_COLUMNS + mask.trailing_zeros();
                        self.offsets
                            .push(OffsetRow::new(bounds.origin + Cell::new(x as i32, y as i32)));
                        mask &= mask - 1;
                    }
                }
            }
            let mut doors = door_rows(&square.doors, self.squares.len(), turned);
            let DoorRow { doorstep, entrance, .. } = doors.next().unwrap_or_default();
            self.square_doors.extend(doors);
            self.squares.push(SquareRow {
                cells: Run::between(first_cell, self.offsets.len()),
                exits: append(
                    &mut self.offsets,
                    square.exits.iter().map(turned).map(OffsetRow::new),
                ),
                masks,
                origin: OffsetRow::new(bounds.origin),
                width: (bounds.width as u16).into(),
                height: (bounds.height as u16).into(),
                doorstep,
                entrance,
            });
        }
    }

    fn add_hex(&mut self, shape: &HexShape) {
        self.footprints.push(FootprintRow {
            name: NONE.into(),
            first_rotation: U32::new(self.hexes.len() as u32),
            grid: grid::HEX,
            switch: shape.is_switch.into(),
            ..FootprintRow::default()
        });
        let outline = shape.outline_or_fallback();
        let combined = sorted([outline, &shape.interior].concat());
        let mut peripheral = sorted(
            combined
                .iter()
                .flat_map(|hex| Direction::ALL.map(|edge| hex.neighbour(edge)))
                .collect(),
        );
        if shape.outline.is_empty() {
            // Unlike a computed one, the periphery of the fallback shape holds its own hex too.
            peripheral.push(Hex::ZERO);
        } else {
            peripheral.retain(|hex| combined.binary_search(hex).is_err());
        }
        let is_unbuildable =
            |hex: &&Hex| !shape.build.is_empty() && shape.build.binary_search(hex).is_err();
        let inverse_build: Vec<Hex> =
            shape.interior.iter().filter(is_unbuildable).copied().collect();

        for direction in Direction::ALL {
            let number = self.hexes.len();
            self.hex_doors.extend(door_rows(&shape.doors, number, |hex| hex.rotated(direction)));
            let mut supply = [Run::default(); 2];
            for (utility, words) in (0..).zip(&shape.supply) {
                let rows = words.iter().map(|&(hex, word)| SupplyRow {
                    hex: OffsetRow::new(hex.rotated(direction)),
                    word: word.rotated(direction).0.into(),
                });
                let run = append(&mut self.supply, rows);
                self.supply[run.start.get() as usize..].sort_unstable_by_key(|row| order(row.hex));
                if let Some(built_in) = supply.get_mut(usize::from(utility)) {
                    *built_in = run;
                } else if !words.is_empty() {
                    self.utilities.push(UtilityRow {
                        shape: U32::new(number as u32),
                        utility,
                        words: run,
                    });
                }
            }
            let mut store = |hexes: &[Hex]| {
                let run = append(
                    &mut self.offsets,
                    hexes.iter().map(|hex| OffsetRow::new(hex.rotated(direction))),
                );
                self.offsets[run.start.get() as usize..].sort_unstable_by_key(|&row| order(row));
                run
            };
            let outline = store(outline);
            let row = HexRow {
                outline,
                interior: store(&shape.interior),
                combined: if shape.interior.is_empty() { outline } else { store(&combined) },
                peripheral: store(&peripheral),
                build: store(&shape.build),
                inverse_build: store(&inverse_build),
                shapes: append(
                    &mut self.named_shapes,
                    shape.named.iter().map(|(name, hexes)| NamedShapeRow {
                        name: append(&mut self.names, [name.clone()]).start,
                        hexes: store(hexes),
                    }),
                ),
                supply,
            };
            self.hexes.push(row);
        }
    }
}

fn door_rows<P: Into<[i32; 2]>>(
    doors: &[Door<P>],
    shape: usize,
    turned: impl Fn(&P) -> P,
) -> impl Iterator<Item = DoorRow> {
    doors.iter().map(move |door| DoorRow {
        shape: U32::new(shape as u32),
        doorstep: OffsetRow::new(turned(&door.doorstep)),
        entrance: OffsetRow::new(turned(&door.entrance)),
    })
}

/// By row and then column, as one number.
pub(super) fn order(offset: OffsetRow) -> i32 {
    (i32::from(offset.y.get()) << 16) + i32::from(offset.x.get())
}

fn sorted(mut hexes: Vec<Hex>) -> Vec<Hex> {
    hexes.sort_unstable();
    hexes.dedup();
    hexes
}
