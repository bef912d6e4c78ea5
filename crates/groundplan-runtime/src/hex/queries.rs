//! Finding objects by place. Each query gives an object once, however many of its hexes match.

use groundplan_pack::{Direction, Hex, HexShapes, Offsets, Pack, Type};

use super::HexGrid;
use crate::ObjectId;

impl HexGrid {
    /// The objects in one hex, in the order that they came.
    pub fn at(&self, hex: Hex) -> impl Iterator<Item = ObjectId> {
        self.board.standing_on(hex).map(|claim| self.objects.id(claim.slot))
    }

    /// The objects with a hex at most `radius` steps from `centre`.
    pub fn within(&self, centre: Hex, radius: u32) -> impl Iterator<Item = ObjectId> {
        let (q, r, reach, size) =
            (i64::from(centre.q), i64::from(centre.r), i64::from(radius), self.size());
        let rows = (r - reach).max(0)..(r + reach + 1).min(size.height().into());
        let hexes = rows.flat_map(move |row| {
            let first = (q - reach + (r - row).max(0)).max(-(row >> 1));
            let end = (q + reach + (r - row).min(0) + 1).min(i64::from(size.width()) - (row >> 1));
            (first..end).map(move |column| Hex::new(column as i32, row as i32))
        });
        self.in_region(hexes, move |hex| hex.distance(centre) <= radius.into())
    }

    /// The objects with a hex under a shape of the pack, whose anchor is put on `at`.
    pub fn in_shape(&self, shape: Offsets<'_, Hex>, at: Hex) -> impl Iterator<Item = ObjectId> {
        self.in_region(shape.clone().map(move |hex| at + hex), move |hex| shape.contains(hex - at))
    }

    /// The other objects in an object's peripheral shape.
    pub fn neighbours<'q>(
        &'q self,
        pack: &'q Pack<'_>,
        id: ObjectId,
    ) -> impl Iterator<Item = ObjectId> {
        let around =
            self.shapes(pack, id).map(|(shapes, at)| self.in_shape(shapes.peripheral(), at));
        around.into_iter().flatten().filter(move |&other| other != id)
    }

    /// Whether the outline of `ty` would lie wholly in the build shape of `dome`.
    ///
    /// A dome without a build shape has no roads, so all of its interior counts.
    pub fn fits_in_dome(
        &self,
        dome: ObjectId,
        ty: Type<'_>,
        at: Hex,
        direction: Direction,
    ) -> bool {
        self.shapes(ty.pack(), dome).zip(ty.hex()).is_some_and(|((dome, centre), footprint)| {
            let ground = if dome.build().len() > 0 { dome.build() } else { dome.interior() };
            footprint.rotated(direction).outline().all(|hex| ground.contains(at + hex - centre))
        })
    }

    fn shapes<'p>(&self, pack: &'p Pack<'_>, id: ObjectId) -> Option<(HexShapes<'p>, Hex)> {
        let object = self.objects.get(id)?;
        Some((pack.by_key(object.key)?.hex()?.rotated(object.direction), object.at))
    }

    /// Gives each object at the first of its own hexes that `holds`, which needs no record of those seen.
    fn in_region(
        &self,
        hexes: impl Iterator<Item = Hex>,
        holds: impl Fn(Hex) -> bool,
    ) -> impl Iterator<Item = ObjectId> {
        hexes.flat_map(|hex| self.at(hex).map(move |id| (hex, id))).filter_map(move |(hex, id)| {
            let first = self.objects.get(id)?.outline().iter().find(|&&own| holds(own))?;
            (*first == hex).then_some(id)
        })
    }
}
