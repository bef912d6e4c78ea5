//! A type that is ready to be placed.

use groundplan_pack::{Cell, Rect, Rotation, Scope, SquareShape, Type};

use super::{
    bits::Stamp,
    planes::{self, Probe},
};
use crate::{MapSize, board::Plan};

/// A type at one rotation, ready to be tried at many places.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'p> {
    pub(super) ty: Type<'p>,
    pub(super) rotation: Rotation,
    pub(super) shape: SquareShape<'p>,
    /// The block that must be on the map: the cells that it needs, the anchor and the doorsteps.
    pub(super) extent: Rect,
    /// `None` unless the extent is small.
    pub(super) probe: Option<Probe>,
    /// Whether it has no requirement but that of the probe.
    pub(super) is_probed_whole: bool,
}

impl<'p> Piece<'p> {
    /// `None` if the type has no square footprint.
    #[inline]
    pub fn new(ty: Type<'p>, rotation: Rotation) -> Option<Self> {
        let shape = ty.square()?.rotated(rotation);
        let mut piece = Self {
            ty,
            rotation,
            shape,
            extent: shape.bounds(),
            probe: None,
            is_probed_whole: true,
        };
        let (plan, Rect { origin, width, height }) = (piece.plan(), piece.extent);
        let far_corner = origin + Cell::new(width.max(1) as i32 - 1, height.max(1) as i32 - 1);
        let listed =
            plan.requirements().filter(|it| it.scope == Scope::Every).flat_map(|it| it.cells);
        let extent = Rect::around(
            [origin, far_corner, Cell::ZERO].into_iter().chain(plan.doorsteps()).chain(listed),
        );
        let mut requirements = plan.requirements();
        let first =
            requirements.next().filter(|it| it.scope != Scope::Any && Stamp::can_hold(extent));
        piece.probe = first.map(|first| Probe {
            plane: planes::number_of(&first),
            pack_hash: ty.pack().hash(),
            cells: Stamp::new(first.cells, extent),
            doorsteps: shape.door().map(|_| Stamp::new(plan.doorsteps(), extent)),
        });
        Some(Self { extent, is_probed_whole: requirements.next().is_none(), ..piece })
    }

    #[inline]
    pub(super) fn plan(&self) -> Plan<'p, Cell> {
        Plan {
            ty: self.ty,
            turn: self.rotation.index(),
            cells: self.shape.cells(),
            doors: self.shape.doors(),
        }
    }

    /// The type.
    pub fn ty(&self) -> Type<'p> {
        self.ty
    }

    /// Its footprint at this rotation.
    pub fn shape(&self) -> SquareShape<'p> {
        self.shape
    }

    #[inline]
    pub(super) fn stays_on(&self, size: MapSize, at: Cell) -> bool {
        let corner = at + self.extent.origin;
        let ends_by = |start: i32, len: u32, side: u32| {
            u64::from(start.cast_unsigned()) + u64::from(len) <= side.into()
        };
        ends_by(corner.x, self.extent.width, size.width())
            & ends_by(corner.y, self.extent.height, size.height())
    }

    /// The block from which the reach of a base is measured. A named size has its own.
    pub(super) fn block(&self) -> Rect {
        match self
            .ty
            .square()
            .filter(|it| it.foundation().is_some() && it.width().min(it.height()) > 0)
        {
            Some(size) => {
                let far_corner = Cell::new(size.width() as i32 - 1, size.height() as i32 - 1);
                Rect::around([Cell::ZERO, far_corner.rotated(self.rotation)])
            }
            None => self.shape.bounds(),
        }
    }
}
