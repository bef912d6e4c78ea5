//! Finds the types that have the same footprint, so that a pack stores it once.

use std::sync::Arc;

use foldhash::HashMap;
use groundplan_pack::{
    Direction, Rect, Rotation,
    layout::{self, NONE, OffsetRow},
};

use crate::{
    base::{Diagnostic, limits::MAX_FOOTPRINT_BYTES, over_limit},
    model::{Footprint, Type},
};

pub(super) struct SharedFootprints<'m> {
    /// The different footprints, in order of first use.
    pub distinct: Vec<&'m Footprint>,
    /// For each type, the position of its footprint among those.
    pub numbers: Vec<u32>,
    /// About how many cells and hexes they have, at all rotations together.
    pub n_offsets: usize,
}

impl<'m> SharedFootprints<'m> {
    /// Fails if they would take too many bytes.
    pub fn new(types: &'m [Arc<Type>]) -> Result<Self, Box<Diagnostic>> {
        let mut shared =
            Self { distinct: Vec::new(), numbers: Vec::with_capacity(types.len()), n_offsets: 0 };
        let mut known = HashMap::with_capacity_and_hasher(types.len() / 2, Default::default());
        for ty in types {
            let number = ty.values.footprint.as_ref().map_or(NONE, |footprint| {
                *known.entry(footprint).or_insert_with(|| {
                    shared.distinct.push(footprint);
                    shared.n_offsets += estimate_offsets(footprint);
                    shared.distinct.len() as u32 - 1
                })
            });
            shared.numbers.push(number);
            if (shared.n_offsets * size_of::<OffsetRow>()) as u64 > MAX_FOOTPRINT_BYTES {
                let what = "the footprints up to here take too many bytes";
                let error = over_limit(what, MAX_FOOTPRINT_BYTES, "make the largest smaller");
                return Err(error.at(ty.notes.footprint_span.unwrap_or(ty.id.span)).into());
            }
        }
        Ok(shared)
    }
}

/// About how many rows of four bytes a footprint takes, found without writing it.
fn estimate_offsets(footprint: &Footprint) -> usize {
    match footprint {
        Footprint::Foundation { size, .. } => {
            Rotation::ALL.len() * usize::from(size.width + 2) * usize::from(size.height + 2)
        }
        Footprint::Square(square) => {
            let Rect { width, height, .. } = Rect::around(square.cells.iter().copied());
            let n_masks = layout::mask_count(width, height).max(layout::mask_count(height, width));
            Rotation::ALL.len()
                * (square.cells.len()
                    + square.exits.len()
                    + 3 * square.doors.len()
                    + n_masks as usize)
        }
        Footprint::Hex(shape) => {
            // Each hex is stored again in the derived shapes and the supply grids.
            let named: usize = shape.named.iter().map(|(_, hexes)| hexes.len() + 3).sum();
            let extras = 3 * shape.doors.len()
                + 2 * shape.supply.iter().skip(2).map(Vec::len).sum::<usize>();
            Direction::ALL.len()
                * (6 * shape.outline.len() + 3 * shape.interior.len() + named + extras)
        }
    }
}
