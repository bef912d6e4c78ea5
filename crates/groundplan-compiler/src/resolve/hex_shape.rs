//! The shape that a definition's `hex` keys make together with those that it inherits.

use std::collections::BTreeMap;

use groundplan_pack::Hex;

use super::{
    key_reader::Reader,
    supply::{self, Ports},
};
use crate::{
    base::{Code, Diagnostic, Span, Spanned, limits::BYTES_PER_VALUE, suggest},
    model::HexShape,
    syntax::{Definition, HexKeys, Joining, Set, Setting},
};

/// What a named shape counts for in the budget, besides its hexes.
const NAMED_SHAPE_WEIGHT: usize = 8;
/// A problem with an inherited shape is found again for each heir, and counts as this many values.
const PROBLEM_WEIGHT: usize = 32;

/// `lineage` is the definition and then its ancestors, and `span` is its `hex` key.
pub(super) fn resolve<'d>(
    reader: &mut Reader<'_, '_>,
    lineage: impl Iterator<Item = &'d Definition>,
    span: Span,
) -> Option<HexShape> {
    if reader.context.budget.is_spent() {
        return None;
    }
    // An ancestor with another kind of footprint ends the inheritance, and so does `unset`.
    let mut layers = Vec::new();
    for member in lineage {
        match member.assignments.iter().find(|key| key.field.is_footprint()).map(|key| &key.setting)
        {
            Some(Setting::Hex(keys)) => layers.push(&**keys),
            Some(_) => break,
            None => {}
        }
        if member.unset_fields().any(|field| field.is_footprint()) {
            break;
        }
    }
    let layers = Layers(layers);
    let mut problems = Vec::new();
    let own = layers.0.first()?;
    if own.drawing.is_some()
        && (own.outline.is_some() || own.interior.is_some() || own.build.is_some())
    {
        let message = "`drawing` already gives the outline, the interior and the build shape";
        problems
            .push(Code::InvalidValue.error(message, "draw them or list them, not both").at(span));
    }
    let networks = &reader.context.settings.grids.networks;
    for (name, _) in own.networks.iter().flat_map(|it| &it.0) {
        if !networks.iter().any(|known| known.eq_ignore_ascii_case(&name.value)) {
            let hint = suggest::guess(&name.value, networks.iter().map(String::as_str))
                .unwrap_or_else(|| "add it to the manifest's `networks`".to_owned());
            problems.push(
                Code::InvalidSupply.error(format!("unknown network `{name}`"), hint).at(name.span),
            );
        }
    }
    let shape = layers.shape(networks, &mut problems);
    reader.spend(
        layers.0[1..].iter().map(|keys| weight(keys)).sum::<usize>()
            + PROBLEM_WEIGHT * problems.len(),
    );
    problems.into_iter().for_each(|problem| reader.report(problem));
    Some(shape)
}

/// The `hex` tables of a definition and of its ancestors, the nearest first.
struct Layers<'d>(Vec<&'d HexKeys>);

impl<'d> Layers<'d> {
    /// The value in the nearest table that has one.
    fn get<T>(&self, key: impl Fn(&'d HexKeys) -> Option<&'d T>) -> Option<&'d T> {
        self.0.iter().find_map(|keys| key(keys))
    }

    /// Where a yes-or-no key is set, if it is `true`.
    fn is_on(&self, key: impl Fn(&'d HexKeys) -> &'d Option<Spanned<bool>>) -> Option<Span> {
        self.get(|keys| key(keys).as_ref()).filter(|switch| switch.value).map(|switch| switch.span)
    }

    fn shape(&self, networks: &[String], problems: &mut Vec<Diagnostic>) -> HexShape {
        let [written_outline, written_interior, written_build] =
            [0, 1, 2].map(|part| self.get(|keys| parts(keys)[part]));
        let [outline, interior, build] = [written_outline, written_interior, written_build]
            .map(|set| set.map(Set::items).unwrap_or_default());
        let mut forbid = |set: Option<&Set<Hex>>,
                          is_wrong: &dyn Fn(&Hex) -> bool,
                          fault: &str,
                          hint: &str| {
            if let Some(hex) = set.and_then(|set| set.0.iter().find(|hex| is_wrong(&hex.value))) {
                problems
                    .push(Code::InvalidHexShape.error(format!("{hex} {fault}"), hint).at(hex.span));
            }
        };
        forbid(
            written_interior,
            &|hex| outline.binary_search(hex).is_ok(),
            "is in both the outline and the interior",
            "the outline is the wall, and the interior is what it encloses",
        );
        forbid(
            written_interior,
            &|_| outline.is_empty(),
            "is an interior without an outline",
            "add the wall around it",
        );
        forbid(
            written_build,
            &|hex| interior.binary_search(hex).is_err(),
            "is in the build shape but not in the interior",
            "only the interior can be built on",
        );

        // Named shapes merge by name. Going from the furthest ancestor on, the nearest is put in last.
        let named = self.0.iter().rev().flat_map(|keys| &keys.shapes).flat_map(|shapes| &shapes.0);
        let named: BTreeMap<_, _> = named.map(|(name, hexes)| (name, hexes)).collect();
        let named = named.into_iter().map(|(name, hexes)| (name.clone(), hexes.clone())).collect();
        let joinings = networks.iter().map(|name| {
            self.get(|keys| {
                let mut written = keys.networks.as_ref()?.0.iter();
                written
                    .find(|(it, _)| it.value.eq_ignore_ascii_case(name))
                    .map(|(_, joining)| joining)
            })
        });
        let ports = Ports {
            networks: &joinings.collect::<Vec<_>>(),
            electricity: self
                .get(|keys| keys.electricity.as_ref())
                .and_then(|electricity| electricity.0.as_ref()),
            pipes: self.get(|keys| keys.pipes.as_ref()).map_or(&[], Vec::as_slice),
            cable: self.is_on(|keys| &keys.cable),
            pipe: self.is_on(|keys| &keys.pipe),
            suspended: self.is_on(|keys| &keys.suspended),
            switch: self.is_on(|keys| &keys.switch),
            tunnel: self.is_on(|keys| &keys.tunnel),
        };
        let is_switch = ports.switch.is_some();
        let mut shape =
            HexShape { outline, interior, build, named, is_switch, ..HexShape::default() };
        shape.doors = supply::doors(
            self.get(|keys| keys.doors.as_ref()).map_or(&[], Vec::as_slice),
            &shape,
            problems,
        );
        shape.supply = supply::words(ports, &shape, problems);
        shape
    }
}

/// The outline, the interior and the build shape that one table gives, drawn or listed.
fn parts(keys: &HexKeys) -> [Option<&Set<Hex>>; 3] {
    match &keys.drawing {
        Some(drawing) => [&drawing.outline, &drawing.interior, &drawing.build].map(Some),
        None => [&keys.outline, &keys.interior, &keys.build].map(Option::as_ref),
    }
}

/// How many hexes and ports a table lists.
fn weight(keys: &HexKeys) -> usize {
    let wiring = keys.electricity.as_ref().and_then(|electricity| electricity.0.as_ref());
    let sets = parts(keys).into_iter().chain(wiring.map(|wiring| wiring.spots.as_ref())).flatten();
    let named = keys.shapes.iter().flat_map(|shapes| &shapes.0);
    sets.map(|set| set.0.len())
        .chain(
            named.map(|(name, hexes)| {
                NAMED_SHAPE_WEIGHT + name.len() / BYTES_PER_VALUE + hexes.len()
            }),
        )
        .chain([&keys.pipes, &keys.doors].into_iter().flatten().map(Vec::len))
        .chain(keys.networks.iter().flat_map(|it| &it.0).map(|(_, joining)| match joining {
            Joining::At(pipes) => pipes.len(),
            Joining::Everywhere(_) => 1,
        }))
        .sum()
}
