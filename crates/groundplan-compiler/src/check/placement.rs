//! Checks that each type can be placed, reached and found again as its definition says.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use groundplan_pack::{Cell, Class, Door, Rect};

use crate::{
    base::{Code, Diagnostic, Span, suggest},
    model::{Footprint, Model, Offset, Placement, Square, Type},
    schema::RuleKind,
};

/// After this many unknown names, the rest get no suggestion.
const MAX_SUGGESTIONS: usize = 100;

/// The checks of one type on its own.
pub(super) fn check_type(model: &Model, ty: &Type, diagnostics: &mut Vec<Diagnostic>) {
    let Some(footprint) = &ty.values.footprint else { return };
    let n_before = diagnostics.len();
    if ty.values.placement.has_rules() {
        check_cells(&ty.values.placement, &footprint.offsets(model.settings.engine), diagnostics);
        check_bases(model, &ty.values.placement, diagnostics);
    }
    // The games' own lists of exits are not the author's to mend.
    if let (Footprint::Square(square), Some(span)) = (footprint, ty.notes.footprint_span)
        && square.name.is_none()
    {
        diagnostics.extend(unreachable_exit(square, &ty.values.placement, span));
    }
    diagnostics[n_before..].iter_mut().for_each(|it| it.subjects.push(ty.key));
}

fn check_cells(placement: &Placement, cells: &BTreeSet<Offset>, diagnostics: &mut Vec<Diagnostic>) {
    if let Some(stray) = placement.walkable_cells().iter().find(|it| !cells.contains(&it.value)) {
        let message = format!("{} is not in the footprint", Cell::from(stray.value));
        diagnostics.push(
            Code::InvalidValue.error(message, "offsets count from the anchor").at(stray.span),
        );
    }
    let mut seen = HashSet::default();
    if let Some((repeat, _)) = placement.ground_at().find(|(cell, _)| !seen.insert(cell.value)) {
        let message = format!("{} is in two entries of `ground_at`", Cell::from(repeat.value));
        diagnostics
            .push(Code::InvalidValue.error(message, "list all its ratings in one").at(repeat.span));
    }
}

fn check_bases(model: &Model, placement: &Placement, diagnostics: &mut Vec<Diagnostic>) {
    for id in placement.ids(RuleKind::StandsOn) {
        if Placement::keys_of_base(&id.value).into_iter().all(|key| model.get(key).is_none()) {
            let standing = model
                .types
                .iter()
                .take_while(|_| diagnostics.len() < MAX_SUGGESTIONS)
                .filter(|ty| ty.has_footprint_class());
            let hint = suggest::guess(
                &id.value,
                standing.filter_map(|ty| str::from_utf8(&ty.id.value).ok()),
            );
            let hint = hint.unwrap_or_else(|| "define it, or correct the name".to_owned());
            let error = Code::UnknownReference
                .error(format!("there is no terrain or building `{id}`"), hint);
            diagnostics.push(error.at(id.span));
        }
    }
}

fn unreachable_exit(square: &Square, placement: &Placement, span: Span) -> Option<Diagnostic> {
    let is_own = |cell: &Cell| square.cells.binary_search(cell).is_ok();
    let is_beside = |&exit: &Cell| Rect::around([exit]).grown(1).cells().any(|cell| is_own(&cell));
    let (message, hint) = if square.doors.is_empty() {
        let is_inside = |exit: &&Cell| is_own(exit) && !is_walkable(placement, **exit);
        let far = square.exits.iter().find(|exit| !square.cells.is_empty() && !is_beside(exit));
        let message = match far {
            Some(exit) => format!("the exit {exit} does not touch the footprint"),
            None => {
                format!("the exit {} is inside the footprint", square.exits.iter().find(is_inside)?)
            }
        };
        (message, "an exit is a cell beside the building")
    } else {
        let doorstep = walled_in(square, placement)?;
        (
            format!("the doorstep {doorstep} is walled in by its own building"),
            "leave a gap to the outside, or make the way `walkable`",
        )
    };
    Some(Code::UnreachableExit.warning(message, hint).at(span))
}

fn is_walkable(placement: &Placement, cell: Cell) -> bool {
    placement.is_all_walkable()
        || placement.walkable_cells().binary_search_by_key(&cell, |it| it.value.into()).is_ok()
}

/// A doorstep from which no steps across edges lead out of the building's block.
fn walled_in(square: &Square, placement: &Placement) -> Option<Cell> {
    let block = Rect::around(square.cells.iter().copied());
    // Most doors lead straight out, which needs no flood.
    let leads_out = |door: &&Door| {
        let way = std::iter::successors(Some(door.doorstep), |&cell| Some(cell - door.entrance));
        way.take_while(|&cell| block.contains(cell))
            .all(|cell| square.cells.binary_search(&cell).is_err())
    };
    let mut inner =
        square.doors.iter().filter(|door| !leads_out(door)).map(|door| door.doorstep).peekable();
    inner.peek()?;
    // The outside is flooded from a corner of the ring around the block.
    let ring = block.grown(1);
    let index = |cell: Cell| {
        ((cell.y - ring.origin.y) * ring.width as i32 + cell.x - ring.origin.x) as usize
    };
    let mut is_closed = vec![false; (ring.width * ring.height) as usize];
    square.cells.iter().for_each(|&cell| is_closed[index(cell)] = !is_walkable(placement, cell));
    let mut pending = vec![ring.origin];
    while let Some(cell) = pending.pop() {
        if ring.contains(cell) && !std::mem::replace(&mut is_closed[index(cell)], true) {
            pending.extend([[1, 0], [0, 1], [-1, 0], [0, -1]].map(|step| cell + step.into()));
        }
    }
    inner.find(|&doorstep| !is_closed[index(doorstep)])
}

/// The checks that compare types.
pub(super) fn check_together(model: &Model) -> Vec<Diagnostic> {
    let mut diagnostics = clashing_aliases(model);
    if model.types.iter().any(|ty| ty.values.footprint.as_ref().is_some_and(Footprint::is_hex)) {
        diagnostics.extend(squares_among_hexes(model));
    }
    diagnostics
}

fn clashing_aliases(model: &Model) -> Vec<Diagnostic> {
    let (mut seen, mut errors) = (HashMap::default(), Vec::new());
    for ty in &model.types {
        for alias in ty.values.placement.ids(RuleKind::Aliases) {
            let key = model.key_under(ty, &alias.value);
            if let Some(other) =
                model.get(key).map(|it| it.id.span).or_else(|| seen.insert(key, alias.span))
            {
                let error = Code::DuplicateId.error(
                    format!("`{alias}` already names a type"),
                    "an alias is an ID that is no longer used",
                );
                errors.push(error.at(alias.span).also(other, "here").about(ty.key));
            }
        }
    }
    errors
}

/// The buildings with no footprint of their own, in files where all that have one stand on hexes.
fn squares_among_hexes(model: &Model) -> impl Iterator<Item = Diagnostic> {
    let buildings = model.types.iter().filter(|ty| ty.class == Class::Building);
    let mut is_all_hexes = HashMap::default();
    for ty in buildings.clone().filter(|ty| ty.notes.footprint_span.is_some()) {
        *is_all_hexes.entry(ty.id.span.file).or_insert(true) &=
            ty.values.footprint.as_ref().is_some_and(Footprint::is_hex);
    }
    let has_no_squares = !model.settings.engine.is_game() && is_all_hexes.values().all(|&it| it);
    let suspects = buildings.filter(move |ty| {
        ty.notes.footprint_span.is_none()
            && *is_all_hexes.get(&ty.id.span.file).unwrap_or(&has_no_squares)
    });
    suspects.map(|ty| {
        let message =
            format!("`{}` has no `hex`, so it cannot be put on a hex grid with the others", ty.id);
        let hint =
            "write `hex = {}` for one hex, or `foundation = \"1x1\"` if it stands on squares";
        Code::NoHexFootprint.warning(message, hint).at(ty.id.span).about(ty.key)
    })
}
