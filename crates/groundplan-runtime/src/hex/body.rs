//! What a hex object takes from its type.

use std::collections::BTreeSet;

use groundplan_pack::{Direction, Hex, HexShapes, SupplyWord, Type, Utility};
use smallvec::SmallVec;

use crate::board::{Plan, hash_offsets};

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
    pub fn fingerprint(&self) -> u64 {
        let of_supply = self.shapes.utilities().map(|(utility, name)| {
            let seed = groundplan_pack::layout::hash_name(0, name.as_bytes());
            hash_offsets(seed, self.shapes.supply(utility).map(|(hex, _)| hex))
        });
        of_supply.fold(self.plan.fingerprint(), u64::wrapping_add)
    }
}

impl Body {
    /// Whether each of its hexes, on the ground and in each supply grid, is one of `other`'s too.
    pub fn lies_within(&self, other: &Self) -> bool {
        let hexes = |body: &Self| -> BTreeSet<(Option<Utility>, Hex)> {
            let supply = body
                .words
                .iter()
                .flat_map(|(utility, words)| words.iter().map(|&(hex, _)| (Some(*utility), hex)));
            body.outline
                .iter()
                .chain(&body.doorsteps)
                .map(|&hex| (None, hex))
                .chain(supply)
                .collect()
        };
        hexes(self).is_subset(&hexes(other))
    }

    pub fn is_tunnel(&self) -> bool {
        self.words.iter().flat_map(|(_, words)| words).any(|(_, word)| word.has(SupplyWord::TUNNEL))
    }
}
