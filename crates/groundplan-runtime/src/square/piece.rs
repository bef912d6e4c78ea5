use super::bits::Stamp;
use crate::MapSize;
use groundplan_pack::{Cell, Rect, Rotation, SquareShape, Type};

/// A type at one rotation, ready to be tried at many places.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'p> {
    pub(super) ty: Type<'p>,
    pub(super) rotation: Rotation,
    pub(super) shape: SquareShape<'p>,
    /// The extent's contents, if it is small.
    pub(super) stamp: Option<Stamp>,
    /// The block that must be on the map: the cells, the anchor and the doorstep.
    pub(super) extent: Rect,
    pub(super) doorstep: Option<Cell>,
}

impl<'p> Piece<'p> {
    /// `None` if the type has no square footprint.
    #[inline]
    pub fn new(ty: Type<'p>, rotation: Rotation) -> Option<Self> {
        let shape = ty.square()?.rotated(rotation);
        let (bounds, doorstep) = (shape.bounds(), shape.door().map(|door| door.doorstep));
        let far_corner = bounds.origin
            + Cell::new(bounds.width.max(1) as i32 - 1, bounds.height.max(1) as i32 - 1);
        let extent =
            Rect::around([bounds.origin, far_corner, Cell::ZERO, doorstep.unwrap_or_default()]);
        Some(Self { ty, rotation, shape, stamp: Stamp::new(&shape, extent), extent, doorstep })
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
