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
mod planes;
mod positions;
mod reload;

use groundplan_pack::{Cell, Flag, Pack, Part, Scope};
pub use movement::Mover;
pub use object::Object;
pub use piece::Piece;
pub use positions::Positions;

use self::planes::Planes;
pub use crate::{Blocker, Obstacle};
use crate::{
    MapSize, ObjectId,
    board::Board,
    objects::{Fit, Slots},
    reinstate::Grid,
    zones::ZoneMap,
};

/// Who stands where, where more can be built, and who can get where.
#[derive(Clone, Debug)]
pub struct Occupancy {
    board: Board<Cell>,
    planes: Planes,
    objects: Slots<Object>,
}

ground_access!(Occupancy, Cell);

impl Occupancy {
    /// An empty, flat map on which every cell has the first rating.
    pub fn new(size: MapSize) -> Self {
        Self {
            board: Board::new(ZoneMap::open(size)),
            planes: Planes::new(size),
            objects: Slots::default(),
        }
    }

    /// An empty map on `ground`, whose ratings are those of `pack`.
    pub fn with_ground(pack: &Pack<'_>, ground: ZoneMap) -> Self {
        let mut map = Self::on(Board::with_ground(pack, ground), Slots::default());
        map.adopt(pack);
        map
    }

    pub(crate) fn on(board: Board<Cell>, objects: Slots<Object>) -> Self {
        let mut planes = Planes::new(board.size());
        let cells = board.size().cells().zip(&board.unbuildable);
        cells
            .filter(|(_, is_unbuildable)| **is_unbuildable)
            .for_each(|(cell, _)| planes.refresh(&board, cell));
        Self { board, planes, objects }
    }

    /// Whether `piece` can stand with its anchor on `at`. This is the fastest way to ask.
    #[inline(always)]
    pub fn fits(&self, piece: &Piece<'_>, at: Cell) -> bool {
        piece.stays_on(self.size(), at)
            && match self.planes.passes(&piece.probe, at + piece.extent.origin) {
                Some(passes) if piece.probe.is_whole => passes,
                passes => self.meets_requirements(piece, at, passes),
            }
    }

    /// The piece must stay on the map. The probe's answer is looked at only here, since a branch
    /// on it in `fits` would often be guessed wrongly.
    #[inline(never)]
    fn meets_requirements(&self, piece: &Piece<'_>, at: Cell, probe_passes: Option<bool>) -> bool {
        if probe_passes == Some(false) {
            return false;
        }
        let plan = piece.plan();
        for mut requirement in plan.requirements() {
            let Some(plane) = self.planes.of(piece.ty.pack(), &requirement) else {
                return self.blockers(piece, at).next().is_none();
            };
            let passes =
                |offset| self.size().index(at + offset).is_some() && !plane.rows.get(at + offset);
            let is_met = match requirement.scope {
                Scope::Footprint => !plane.rows.meets(at, &piece.shape),
                Scope::Every => requirement.cells.all(passes),
                Scope::Any => requirement.cells.any(passes),
            };
            if !is_met {
                return false;
            }
        }
        plan.doorsteps().all(|offset| !self.planes.doorsteps.rows.get(at + offset))
    }

    /// As [`Self::fits`], with the first reason why not.
    pub fn can_place(&self, piece: &Piece<'_>, at: Cell) -> Result<(), Blocker> {
        if self.fits(piece, at) {
            Ok(())
        } else {
            self.blockers(piece, at).next().map_or(Ok(()), Err)
        }
    }

    /// Every cell that keeps `piece` from standing at `at`: its own, those beside it, and its doorsteps.
    pub fn blockers(&self, piece: &Piece<'_>, at: Cell) -> impl Iterator<Item = Blocker> {
        // The anchor need not be one of the cells, but it must be on the map.
        let is_stray = self.size().index(at).is_none() && !piece.shape.contains(Cell::ZERO);
        let of_anchor = is_stray.then_some(Blocker {
            cell: at,
            is_doorstep: false,
            obstacle: Obstacle::OffMap,
        });
        self.board.blockers(&piece.plan(), at, |_| false).chain(of_anchor)
    }

    /// Puts `piece` on the map for `player`, which is any number that the game likes.
    pub fn place(&mut self, piece: &Piece<'_>, at: Cell, player: u32) -> Result<ObjectId, Blocker> {
        self.adopt(piece.ty.pack());
        self.can_place(piece, at)?;
        let id = self.objects.insert(Object::new(piece, at, player));
        let fit = self.board.arriving(piece.plan().fit());
        self.put(id, piece, at, fit);
        Ok(id)
    }

    /// Takes an object off the map.
    pub fn remove(&mut self, id: ObjectId) -> Option<Object> {
        let object = self.objects.remove(id)?;
        self.lift(id);
        self.board.note_removed(id);
        Some(object)
    }

    /// The object that stands on `cell`. Of several, it is the last to come that cannot be walked on,
    /// or else the last to come.
    pub fn occupant(&self, cell: Cell) -> Option<ObjectId> {
        let claim = self.board.standing_on(cell).max_by_key(|claim| claim.part == Part::Solid)?;
        Some(self.objects.id(claim.slot))
    }

    /// Every object that stands on `cell`, in the order that they came.
    pub fn occupants(&self, cell: Cell) -> impl Iterator<Item = ObjectId> {
        self.board.standing_on(cell).map(|claim| self.objects.id(claim.slot))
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
        let columns = span(at.x, block.origin.x, block.width, self.size().width());
        let rows = span(at.y, block.origin.y, block.height, self.size().height());
        let mut cells =
            rows.flat_map(|y| columns.clone().map(move |x| Cell::new(x as i32, y as i32)));
        cells.any(|cell| {
            let mut objects = self.occupants(cell).filter_map(|id| self.objects.get(id));
            objects.any(|object| object.player == player && object.is(Flag::BaseNormal))
                && !piece.shape.contains(cell - at)
        })
    }

    fn put(&mut self, id: ObjectId, piece: &Piece<'_>, at: Cell, fit: Fit) {
        self.board.put(id, &piece.plan(), at, fit);
        self.refresh_under(id);
    }

    fn lift(&mut self, id: ObjectId) {
        self.board.lift(id);
        self.refresh_under(id);
    }

    fn refresh_under(&mut self, id: ObjectId) {
        self.board
            .tenant(id.slot())
            .cells
            .iter()
            .for_each(|&cell| self.planes.refresh(&self.board, cell));
    }

    fn ground_changed(&mut self, cell: Cell) {
        self.planes.refresh(&self.board, cell);
    }
}
