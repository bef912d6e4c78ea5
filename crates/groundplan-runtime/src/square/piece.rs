//! A type that is ready to be placed.

use groundplan_pack::{Cell, Rect, Rotation, Scope, SquareShape, Type};

use super::{
    bits::Stamp,
    planes::{PlaneId, Probe},
};
use crate::{MapSize, board::Plan};

/// A type at one rotation, ready to be tried at many places.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'p> {
    /// The block that must be on the map: the cells that it needs, the anchor and the doorsteps.
    pub(super) extent: Rect,
    pub(super) probe: Probe,
    pub(super) ty: Type<'p>,
    pub(super) shape: SquareShape<'p>,
    pub(super) rotation: Rotation,
}

impl<'p> Piece<'p> {
    /// `None` if the type has no square footprint.
    #[inline]
    pub fn new(ty: Type<'p>, rotation: Rotation) -> Option<Self> {
        let shape = ty.square()?.rotated(rotation);
        let mut piece = Self { extent: shape.bounds(), probe: Probe::NONE, ty, shape, rotation };
        let (plan, Rect { origin, width, height }) = (piece.plan(), piece.extent);
        let far_corner = origin + Cell::new(width.max(1) as i32 - 1, height.max(1) as i32 - 1);
        let mut extent =
            Rect::around([origin, far_corner, Cell::ZERO].into_iter().chain(plan.doorsteps()));
        let (mut first, mut n_requirements) = (None, 0);
        plan.requirements().for_each(|requirement| {
            if requirement.scope == Scope::Every {
                let far_corner =
                    extent.origin + Cell::new(extent.width as i32 - 1, extent.height as i32 - 1);
                extent = Rect::around(requirement.cells.clone().chain([extent.origin, far_corner]));
            }
            first.get_or_insert(requirement);
            n_requirements += 1;
        });
        piece.extent = extent;
        if let Some(first) = first.filter(|it| it.scope != Scope::Any && Stamp::can_hold(extent)) {
            piece.probe = Probe {
                plane: PlaneId::of(ty.pack(), &first),
                cells: if first.scope == Scope::Footprint {
                    Stamp::of_shape(&shape, extent)
                } else {
                    Stamp::new(first.cells, extent)
                },
                doorsteps: Stamp::new(plan.doorsteps(), extent),
                // Testing no doorsteps is quicker than guessing wrongly whether there are any.
                has_doorsteps: shape.door().is_some() || ty.rules().is_some(),
                is_whole: n_requirements == 1,
            };
        }
        Some(piece)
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
