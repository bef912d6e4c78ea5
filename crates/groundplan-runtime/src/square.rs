//! Buildings and terrain on a square grid.
//!
//! ```
//! # use groundplan_compiler::*;
//! # let mut input = Input::new(Engine::GENERIC);
//! # input.definitions.push(DefinitionFile::parse(SourceFile::new("a", "building.hut.foundation = '2x2'")).into());
//! # let bytes = compile(input, None).pack.unwrap();
//! use groundplan_runtime::pack::{Cell, Class, Pack, Rotation};
//! use groundplan_runtime::{MapSize, square::{Occupancy, Piece}};
//!
//! let pack = Pack::open(&bytes)?;
//! let hut = Piece::new(pack.by_id(Class::Building, "hut").unwrap(), Rotation::ZERO).unwrap();
//! let mut map = Occupancy::new(MapSize::new(64, 64)?);
//! let id = map.place(&hut, Cell::new(3, 3), 0)?;
//! assert_eq!(map.occupant(Cell::new(4, 4)), Some(id));
//! assert!(!map.fits(&hut, Cell::new(4, 4)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bits;
mod movement;
mod object;
mod piece;
mod positions;
mod reload;

use groundplan_pack::{Cell, Flag};
pub use movement::Mover;
pub use object::Object;
pub use piece::Piece;
pub use positions::Positions;

use self::bits::{Rows, Strips};
use crate::{
    MapSize, ObjectId,
    objects::{Slots, VACANT},
};

/// Who stands where, and where more can be built.
#[derive(Clone, Debug)]
pub struct Occupancy {
    size: MapSize,
    /// Cells that no footprint may cover: all of `solid`, and doorsteps.
    reserved: Rows,
    /// The same cells again.
    reserved_strips: Strips,
    /// Cells that cannot be a doorstep: those of objects, and unbuildable ground.
    solid: Rows,
    tiles: Vec<Tile>,
    objects: Slots<Object>,
}

#[derive(Clone, Copy, Debug)]
struct Tile {
    /// The slot of the object that stands here.
    occupant: u32,
    /// Buildings that face each other can share a doorstep.
    n_doorsteps: u16,
    is_unbuildable: bool,
}

/// One cell that keeps a piece from being placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} {cell} {obstacle}", if self.is_doorstep { "the doorstep at" } else { "the cell" })]
pub struct Blocker {
    /// The cell on the map.
    pub cell: Cell,
    /// Whether it would be the piece's doorstep, and not one of its cells.
    pub is_doorstep: bool,
    /// What is wrong with it.
    pub obstacle: Obstacle,
}

/// What is wrong with a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Obstacle {
    /// It is not on the map.
    #[error("is off the map")]
    OffMap,
    /// The game has marked it as unbuildable.
    #[error("is unbuildable")]
    Unbuildable,
    /// This object stands on it.
    #[error("is occupied")]
    Object(ObjectId),
    /// It is this building's doorstep.
    #[error("is another building's doorstep")]
    Doorstep(ObjectId),
}

impl Occupancy {
    /// An empty map.
    pub fn new(size: MapSize) -> Self {
        let tiles =
            vec![Tile { occupant: VACANT, n_doorsteps: 0, is_unbuildable: false }; size.n_cells()];
        Self {
            size,
            reserved: Rows::new(size),
            reserved_strips: Strips::new(size),
            solid: Rows::new(size),
            tiles,
            objects: Slots::default(),
        }
    }

    /// The size of the map.
    pub fn size(&self) -> MapSize {
        self.size
    }

    /// Marks ground, such as water, that takes no footprint and no doorstep from now on.
    pub fn set_unbuildable(&mut self, cell: Cell, is_unbuildable: bool) {
        self.edit(cell, |tile| tile.is_unbuildable = is_unbuildable);
    }

    /// Whether `piece` can stand with its anchor on `at`. This is the fastest way to ask.
    #[inline]
    pub fn fits(&self, piece: &Piece<'_>, at: Cell) -> bool {
        piece.stays_on(self.size, at)
            && match piece
                .stamp
                .as_ref()
                .map(|stamp| (stamp, self.reserved_strips.under(at + piece.extent.origin, stamp)))
            {
                // A doorstep may be another's too, which the stamp cannot tell.
                Some((stamp, covered)) if covered != stamp.doorstep_alone => covered == 0,
                _ => self.fits_by_rows(piece, at),
            }
    }

    #[inline(never)]
    fn fits_by_rows(&self, piece: &Piece<'_>, at: Cell) -> bool {
        !self.reserved.meets(at, &piece.shape)
            && piece.doorstep.is_none_or(|doorstep| !self.solid.get(at + doorstep))
    }

    /// As [`Self::fits`], with the first reason why not.
    pub fn can_place(&self, piece: &Piece<'_>, at: Cell) -> Result<(), Blocker> {
        if self.fits(piece, at) {
            Ok(())
        } else {
            self.blockers(piece, at).next().map_or(Ok(()), Err)
        }
    }

    /// Every cell that keeps `piece` from standing at `at`: its own by row, and then its doorstep.
    pub fn blockers(&self, piece: &Piece<'_>, at: Cell) -> impl Iterator<Item = Blocker> {
        // The anchor need not be one of the cells, but it must be on the map.
        let stray_anchor = (self.size.index(at).is_none() && !piece.shape.contains(Cell::ZERO))
            .then_some(Cell::ZERO);
        let cells = piece.shape.cells().chain(stray_anchor).map(|offset| (offset, false));
        cells.chain(piece.doorstep.zip(Some(true))).filter_map(move |(offset, is_doorstep)| {
            let cell = at + offset;
            Some(Blocker { cell, is_doorstep, obstacle: self.obstacle(cell, is_doorstep)? })
        })
    }

    fn obstacle(&self, cell: Cell, is_doorstep: bool) -> Option<Obstacle> {
        let Some(tile) = self.tile(cell) else { return Some(Obstacle::OffMap) };
        if let Some((id, _)) = self.objects.in_slot(tile.occupant) {
            Some(Obstacle::Object(id))
        } else if tile.is_unbuildable {
            Some(Obstacle::Unbuildable)
        } else if tile.n_doorsteps > 0 && !is_doorstep {
            let beside =
                [[0, -1], [-1, 0], [1, 0], [0, 1]].map(|step| self.standing_on(cell + step.into()));
            let (id, _) =
                beside.into_iter().flatten().find(|(_, object)| object.doorstep == Some(cell))?;
            Some(Obstacle::Doorstep(id))
        } else {
            None
        }
    }

    /// Puts `piece` on the map for `player`, which is any number that the game likes.
    pub fn place(&mut self, piece: &Piece<'_>, at: Cell, player: u32) -> Result<ObjectId, Blocker> {
        self.can_place(piece, at)?;
        let id = self.objects.insert(Object::new(piece, at, player));
        self.mark(id, true);
        Ok(id)
    }

    /// Takes an object off the map.
    pub fn remove(&mut self, id: ObjectId) -> Option<Object> {
        self.mark(id, false);
        self.objects.remove(id)
    }

    /// The object that stands on `cell`.
    pub fn occupant(&self, cell: Cell) -> Option<ObjectId> {
        self.standing_on(cell).map(|(id, _)| id)
    }

    /// An object, unless it has been removed.
    pub fn object(&self, id: ObjectId) -> Option<&Object> {
        self.objects.get(id)
    }

    /// Every object.
    pub fn objects(&self) -> impl Iterator<Item = (ObjectId, &Object)> {
        self.objects.iter()
    }

    /// Whether one of `player`'s buildings that extend a base is within the piece's `adjacent` reach.
    pub fn is_near_base(&self, piece: &Piece<'_>, at: Cell, player: u32) -> bool {
        let (block, reach) = (piece.block(), i64::from(piece.ty.adjacent()) + 1);
        let span = |anchor: i32, start: i32, len: u32, side: u32| {
            let start = i64::from(anchor) + i64::from(start);
            (start - reach).max(0)..(start + i64::from(len) + reach).min(side.into())
        };
        let columns = span(at.x, block.origin.x, block.width, self.size.width());
        let rows = span(at.y, block.origin.y, block.height, self.size.height());
        let mut cells =
            rows.flat_map(|y| columns.clone().map(move |x| Cell::new(x as i32, y as i32)));
        cells.any(|cell| {
            self.standing_on(cell)
                .is_some_and(|(_, object)| object.player == player && object.is(Flag::BaseNormal))
                && !piece.shape.contains(cell - at)
        })
    }

    #[inline]
    fn tile(&self, cell: Cell) -> Option<&Tile> {
        Some(&self.tiles[self.size.index(cell)?])
    }

    fn standing_on(&self, cell: Cell) -> Option<(ObjectId, &Object)> {
        self.objects.in_slot(self.tile(cell)?.occupant)
    }

    /// Writes an object into its tiles, or wipes it from them.
    fn mark(&mut self, id: ObjectId, is_present: bool) {
        let Some(object) = self.objects.get_mut(id) else { return };
        let (cells, doorstep) = (std::mem::take(&mut object.cells), object.doorstep);
        for &cell in &cells {
            self.edit(cell, |tile| tile.occupant = if is_present { id.slot() } else { VACANT });
        }
        if let Some(doorstep) = doorstep {
            self.edit(doorstep, |tile| {
                tile.n_doorsteps =
                    tile.n_doorsteps.wrapping_add_signed(if is_present { 1 } else { -1 })
            });
        }
        if let Some(object) = self.objects.get_mut(id) {
            object.cells = cells;
        }
    }

    /// Changes a tile, and keeps its bits in step.
    fn edit(&mut self, cell: Cell, change: impl FnOnce(&mut Tile)) {
        let Some(index) = self.size.index(cell) else { return };
        let tile = &mut self.tiles[index];
        change(tile);
        let is_solid = tile.occupant != VACANT || tile.is_unbuildable;
        self.solid.set(cell, is_solid);
        let is_reserved = is_solid || tile.n_doorsteps > 0;
        self.reserved.set(cell, is_reserved);
        self.reserved_strips.set(cell, is_reserved);
    }
}
