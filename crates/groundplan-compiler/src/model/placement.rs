//! Rules of placement as they are declared, with the names of ratings and layers resolved.

use std::sync::Arc;

use compact_str::CompactString;
use groundplan_pack::{Class, Neighbours, TypeKey};

use crate::{base::Spanned, schema::RuleKind};

/// A cell or a hex. Which it is depends on the type's footprint.
pub(crate) type Offset = [i32; 2];

/// What the manifest says of all grids.
#[derive(Clone, Debug, Default)]
pub(crate) struct GridRules {
    pub layers: Vec<Layer>,
    pub neighbours: Option<Neighbours>,
    /// The utilities after electricity and water.
    pub networks: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub name: CompactString,
    /// Bit n is set if it cannot share a cell with layer n.
    pub excludes: u8,
}

/// The value of one field of a [`RuleKind`].
#[derive(Clone, Debug)]
pub(crate) enum Rule {
    Layer(u8),
    Everywhere(bool),
    Cells(Vec<Spanned<Offset>>),
    /// A bit for each rating.
    Ratings(u32),
    RatingsAt(Vec<(Vec<Spanned<Offset>>, u32)>),
    Ids(Vec<Spanned<CompactString>>),
}

/// The rules that a type has. Most have none, and heirs share their parents'.
#[derive(Clone, Debug, Default)]
pub(crate) struct Placement(Vec<(RuleKind, Arc<Rule>)>);

impl Placement {
    #[inline]
    pub fn set(&mut self, kind: RuleKind, rule: Option<Rule>) {
        self.0.retain(|(held, _)| *held != kind);
        self.0.extend(rule.map(|rule| (kind, rule.into())));
    }

    /// Whether it restricts where the type may stand, or what may share its cells.
    #[inline]
    pub fn has_rules(&self) -> bool {
        self.0.iter().any(|(kind, _)| *kind != RuleKind::Aliases)
    }

    #[inline]
    pub fn get(&self, kind: RuleKind) -> Option<&Rule> {
        self.0.iter().find(|(held, _)| *held == kind).map(|(_, rule)| &**rule)
    }

    pub fn layer(&self) -> u8 {
        if let Some(&Rule::Layer(layer)) = self.get(RuleKind::Layer) { layer } else { 0 }
    }

    pub fn is_all_walkable(&self) -> bool {
        matches!(self.get(RuleKind::Walkable), Some(Rule::Everywhere(true)))
    }

    pub fn walkable_cells(&self) -> &[Spanned<Offset>] {
        if let Some(Rule::Cells(cells)) = self.get(RuleKind::Walkable) { cells } else { &[] }
    }

    pub fn ratings(&self, kind: RuleKind) -> Option<u32> {
        if let Rule::Ratings(ratings) = self.get(kind)? { Some(*ratings) } else { None }
    }

    /// Each cell of `ground_at`, with its ratings.
    pub fn ground_at(&self) -> impl Iterator<Item = (Spanned<Offset>, u32)> {
        let groups = if let Some(Rule::RatingsAt(groups)) = self.get(RuleKind::GroundAt) {
            &groups[..]
        } else {
            &[]
        };
        groups.iter().flat_map(|(cells, ratings)| cells.iter().map(|&cell| (cell, *ratings)))
    }

    #[inline]
    pub fn ids(&self, kind: RuleKind) -> &[Spanned<CompactString>] {
        if let Some(Rule::Ids(ids)) = self.get(kind) { ids } else { &[] }
    }

    /// The keys that an ID of `stands_on` may mean.
    pub fn keys_of_base(id: &str) -> [TypeKey; 2] {
        [Class::Terrain, Class::Building].map(|class| TypeKey::new(class, id))
    }
}
