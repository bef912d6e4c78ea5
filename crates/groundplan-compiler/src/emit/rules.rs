//! Reduces each type's rules of placement to requirements, and writes those at every rotation.

use std::collections::BTreeMap;

use foldhash::HashMap;
use groundplan_pack::{
    Cell, CellTest, Direction, Hex, Part, Rotation, Scope,
    layout::{self, AliasRow, CellTestRow, NONE, OffsetRow, RequirementRow, RulesRow, Run},
};
use zerocopy::little_endian::{U32, U64};

use super::{column::append, footprints::order};
use crate::{
    base::{Diagnostic, limits::MAX_FOOTPRINT_BYTES, over_limit},
    model::{Footprint, Model, Offset, Placement, Settings},
    schema::RuleKind,
};

#[derive(Default)]
pub(super) struct RuleColumns {
    /// Empty if no type has rules.
    pub type_rules: Vec<U32>,
    pub rules: Vec<RulesRow>,
    pub requirements: Vec<RequirementRow>,
    pub cells: Vec<OffsetRow>,
    pub tests: Vec<CellTestRow>,
    pub bases: Vec<U64>,
    pub aliases: Vec<AliasRow>,
    known_tests: HashMap<Test, U32>,
}

/// A [`CellTest`] that owns its keys.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Test {
    part: Part,
    excludes: u8,
    ground: u32,
    bases: Vec<u64>,
}

/// One type's rules before any rotation.
#[derive(PartialEq, Eq, Hash)]
struct Reduced {
    is_hex: bool,
    layer: u8,
    requirements: Vec<(Scope, Test, Vec<Offset>)>,
}

impl RuleColumns {
    pub fn new(model: &Model) -> Result<Self, Box<Diagnostic>> {
        let (mut columns, mut known) = (Self::default(), HashMap::default());
        let (has_layers, mut n_cells) = (!model.settings.grids.layers.is_empty(), 0);
        for (number, ty) in model.types.iter().enumerate() {
            let placement = &ty.values.placement;
            columns.aliases.extend(placement.ids(RuleKind::Aliases).iter().map(|alias| AliasRow {
                key: model.key_under(ty, &alias.value).0.into(),
                ty: U32::new(number as u32),
            }));
            let has_rules = has_layers || placement.has_rules();
            let Some(footprint) = ty.values.footprint.as_ref().filter(|_| has_rules) else {
                continue;
            };
            let reduced = reduce(model, footprint, placement);
            n_cells += reduced.requirements.iter().map(|(_, _, cells)| cells.len()).sum::<usize>();
            if (n_cells * Direction::ALL.len() * size_of::<OffsetRow>()) as u64
                > MAX_FOOTPRINT_BYTES
            {
                let what = "the rules of placement up to here take too many bytes";
                return Err(over_limit(
                    what,
                    MAX_FOOTPRINT_BYTES,
                    "make the largest footprints smaller",
                )
                .at(ty.id.span)
                .into());
            }
            columns.type_rules.resize(model.types.len(), NONE.into());
            columns.type_rules[number] =
                *known.entry(reduced).or_insert_with_key(|it| columns.add(it, &model.settings));
        }
        Ok(columns)
    }

    fn add(&mut self, rules: &Reduced, settings: &Settings) -> U32 {
        let first = self.requirements.len();
        for turn in 0..if rules.is_hex { Direction::ALL.len() } else { Rotation::ALL.len() } {
            let turned = |&offset: &Offset| match rules.is_hex {
                true => OffsetRow::new(Hex::from(offset).rotated(Direction::ALL[turn])),
                false => OffsetRow::new(Cell::from(offset).rotated(Rotation::ALL[turn])),
            };
            for (scope, test, offsets) in &rules.requirements {
                let cells = append(&mut self.cells, offsets.iter().map(turned));
                self.cells[cells.start.get() as usize..].sort_unstable_by_key(|&row| order(row));
                let test = self.number_of(test);
                self.requirements.push(RequirementRow { test, cells, scope: *scope as u8 });
            }
        }
        self.rules.push(RulesRow {
            fingerprint: fingerprint(rules, settings).into(),
            requirements: Run::between(first, self.requirements.len()),
            layer: rules.layer,
        });
        U32::new(self.rules.len() as u32 - 1)
    }

    fn number_of(&mut self, test: &Test) -> U32 {
        *self.known_tests.entry(test.clone()).or_insert_with(|| {
            let bases = append(&mut self.bases, test.bases.iter().copied().map(U64::new));
            let Test { part, excludes, ground, .. } = *test;
            self.tests.push(CellTestRow {
                ground: ground.into(),
                bases,
                part: part as u8,
                excludes,
            });
            U32::new(self.tests.len() as u32 - 1)
        })
    }
}

fn reduce(model: &Model, footprint: &Footprint, placement: &Placement) -> Reduced {
    let (layer, is_hex) = (placement.layer(), footprint.is_hex());
    let excludes = match model.settings.grids.layers.get(usize::from(layer)) {
        Some(layer) => layer.excludes,
        // Without layers a square holds one object, and a hex any number.
        None if is_hex => 0,
        None => u8::MAX,
    };
    let keys =
        placement.ids(RuleKind::StandsOn).iter().flat_map(|id| Placement::keys_of_base(&id.value));
    let mut bases: Vec<_> = keys.filter(|&key| model.get(key).is_some()).map(|key| key.0).collect();
    bases.sort_unstable();
    let part = if placement.is_all_walkable() { Part::Walkable } else { Part::Solid };
    let ground = placement.ratings(RuleKind::Ground).unwrap_or(CellTest::ANY_GROUND);
    let usual = Test { part, excludes, ground, bases };
    let outside = |ground| Test { part: Part::Beside, excludes: 0, ground, bases: Vec::new() };

    let mut exceptions = BTreeMap::new();
    for cell in placement.walkable_cells() {
        exceptions.insert(cell.value, Test { part: Part::Walkable, ..usual.clone() });
    }
    let beside = placement.ratings(RuleKind::Beside);
    let needs_cells =
        !exceptions.is_empty() || beside.is_some() || placement.ground_at().next().is_some();
    let cells =
        if needs_cells { footprint.offsets(model.settings.engine) } else { Default::default() };
    for (cell, ground) in placement.ground_at() {
        let start = || if cells.contains(&cell.value) { usual.clone() } else { outside(ground) };
        exceptions.entry(cell.value).or_insert_with(start).ground = ground;
    }

    let (mut requirements, mut groups) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    if exceptions.keys().any(|cell| cells.contains(cell)) {
        let rest: Vec<_> =
            cells.iter().copied().filter(|cell| !exceptions.contains_key(cell)).collect();
        requirements.extend((!rest.is_empty()).then_some((Scope::Every, usual, rest)));
    } else {
        requirements.push((Scope::Footprint, usual, Vec::new()));
    }
    exceptions.into_iter().for_each(|(cell, test)| groups.entry(test).or_default().push(cell));
    requirements.extend(groups.into_iter().map(|(test, cells)| (Scope::Every, test, cells)));
    if let Some(ground) = beside {
        let mut ring: Vec<_> = cells
            .iter()
            .flat_map(|&cell| footprint.across_edges(cell))
            .filter(|it| !cells.contains(it))
            .collect();
        ring.sort_unstable();
        ring.dedup();
        requirements.push((Scope::Any, outside(ground), ring));
    }
    Reduced { is_hex, layer, requirements }
}

/// Names are summed, so that the order in which the manifest lists them does not count.
fn fingerprint(rules: &Reduced, settings: &Settings) -> u64 {
    fn sum<'n>(names: impl Iterator<Item = &'n str>, mask: u32) -> u64 {
        let chosen = names.enumerate().filter(|(bit, _)| mask >> bit & 1 != 0);
        chosen.fold(0, |sum, (_, name)| sum.wrapping_add(layout::hash_name(0, name.as_bytes())))
    }
    let layers = settings.grids.layers.iter().map(|layer| layer.name.as_str());
    let of_requirement = |(scope, test, cells): &(Scope, Test, Vec<Offset>)| {
        let ratings = settings.zones.ratings.iter().map(|name| &**name);
        let ground =
            if test.ground == CellTest::ANY_GROUND { 0 } else { sum(ratings, test.ground) };
        // A new layer is excluded unless it is shared, so only those that are shared tell.
        let head =
            [*scope as u64, test.part as u64, sum(layers.clone(), (!test.excludes).into()), ground];
        let words = head.into_iter().chain(test.bases.iter().copied());
        let cells = cells.iter().flatten().flat_map(|part| part.to_le_bytes());
        layout::checksum(&words.flat_map(u64::to_le_bytes).chain(cells).collect::<Vec<_>>())
    };
    rules
        .requirements
        .iter()
        .map(of_requirement)
        .fold(sum(layers.clone(), 1 << rules.layer), u64::wrapping_add)
}
