//! What a hex object takes from its type.

use groundplan_pack::{Direction, Hex, HexShapes, SupplyWord, Type, Utility, layout::hash_name};
use smallvec::SmallVec;

use crate::{
    board::{Plan, hash_offsets},
    objects::Fit,
};

/// What an object took from its type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Body {
    pub outline: SmallVec<[Hex; 2]>,
    pub doorsteps: Vec<Hex>,
    pub words: SmallVec<[(Utility, Words); 1]>,
    pub is_switch: bool,
}

type Words = SmallVec<[(Hex, SupplyWord); 1]>;

/// A type that faces one way.
pub(super) struct Facing<'p> {
    pub plan: Plan<'p, Hex>,
    pub shapes: HexShapes<'p>,
    pub is_switch: bool,
}

impl<'p> Facing<'p> {
    pub fn new(ty: Type<'p>, direction: Direction) -> Option<Self> {
        let footprint = ty.hex()?;
        let shapes = footprint.rotated(direction);
        let plan =
            Plan { ty, turn: direction.index(), cells: shapes.outline(), doors: shapes.doors() };
        Some(Self { plan, shapes, is_switch: footprint.is_switch() })
    }

    pub fn body(&self, at: Hex) -> Body {
        let words =
            |utility| self.shapes.supply(utility).map(|(hex, word)| (at + hex, word)).collect();
        Body {
            outline: self.shapes.outline().map(|hex| at + hex).collect(),
            doorsteps: self.plan.doorsteps().map(|hex| at + hex).collect(),
            words: self.shapes.utilities().map(|(utility, _)| (utility, words(utility))).collect(),
            is_switch: self.is_switch,
        }
    }

    /// It covers the hexes that carry its supply too, by the name of each utility.
    pub fn fit(&self) -> Fit {
        let mut fit = self.plan.fit();
        for (utility, name) in self.shapes.utilities() {
            let hexes = self.shapes.supply(utility).map(|(hex, _)| hex);
            fit.n_cells += hexes.len() as u32;
            fit.shape = fit.shape.wrapping_add(hash_offsets(hash_name(0, name.as_bytes()), hexes));
        }
        fit
    }
}

impl Body {
    pub fn is_tunnel(&self) -> bool {
        self.words.iter().flat_map(|(_, words)| words).any(|(_, word)| word.has(SupplyWord::TUNNEL))
    }
}
