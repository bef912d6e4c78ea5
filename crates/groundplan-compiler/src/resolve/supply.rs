//! What the edges of a hex shape have: supply words and doors.

use std::collections::BTreeSet;

use groundplan_pack::{Direction, Door, Hex, SupplyWord};

use crate::{
    base::{Code, Diagnostic, Span, Spanned, suggest},
    model::HexShape,
    syntax::{Joining, Pipe, Wiring},
};

/// The supply keys that are in force for a type. Each span is where a key is set to `true`.
#[derive(Clone, Copy)]
pub(super) struct Ports<'d> {
    pub electricity: Option<&'d Wiring>,
    pub pipes: &'d [Spanned<Pipe>],
    /// One for each network of the manifest.
    pub networks: &'d [Option<&'d Joining>],
    pub cable: Option<Span>,
    pub pipe: Option<Span>,
    pub suspended: Option<Span>,
    pub switch: Option<Span>,
    pub tunnel: Option<Span>,
}

type Words = Vec<(Hex, SupplyWord)>;

/// Each hex's word in the grid of each utility.
pub(super) fn words(
    ports: Ports<'_>,
    shape: &HexShape,
    problems: &mut Vec<Diagnostic>,
) -> Vec<Words> {
    check_conduit(ports, shape, problems);
    let outline = shape.outline_or_fallback();
    let joins = |edge: Direction| ports.suspended.is_none() || edge.index().is_multiple_of(3);
    let grids = [
        (
            ports.cable,
            ports
                .electricity
                .map(|wiring| electricity(wiring, shape, problems))
                .unwrap_or_default(),
        ),
        (ports.pipe, piped(ports.pipes, shape, problems)),
    ];
    let built_in = grids.map(|(conduit, mut words)| {
        if conduit.is_some() {
            words = shape_words(outline, SupplyWord::CONNECTOR, |_, edge| joins(edge));
        }
        if ports.tunnel.is_some() && words.is_empty() {
            words = shape_words(outline, SupplyWord::default(), |_, _| false);
        }
        words
    });
    let named = ports.networks.iter().map(|joining| match joining {
        Some(Joining::Everywhere(true)) => {
            shape_words(outline, SupplyWord::CONNECTOR, |_, edge| joins(edge))
        }
        Some(Joining::At(pipes)) => piped(pipes, shape, problems),
        _ => Words::new(),
    });
    let mut all: Vec<_> = built_in.into_iter().chain(named).collect();
    for words in all.iter_mut().filter(|words| ports.tunnel.is_some() && !words.is_empty()) {
        let mouth = words.iter().position(|&(hex, _)| hex == outline[0]).unwrap_or(0);
        words[mouth].1 = words[mouth].1.with(SupplyWord::TUNNEL, true);
    }
    all
}

/// `flags`, with links on the edges inside `hexes` and potentials on the outer edges that are ports.
fn shape_words(
    hexes: &[Hex],
    flags: SupplyWord,
    is_port: impl Fn(Hex, Direction) -> bool,
) -> Words {
    let word = |hex: Hex| {
        Direction::ALL.into_iter().fold(flags, |word, edge| {
            if holds(hexes, hex.neighbour(edge)) {
                word.with(SupplyWord::link(edge), true)
            } else {
                word.with(SupplyWord::potential(edge), is_port(hex, edge))
            }
        })
    };
    hexes.iter().map(|&hex| (hex, word(hex))).collect()
}

fn holds(sorted_hexes: &[Hex], hex: Hex) -> bool {
    sorted_hexes.binary_search(&hex).is_ok()
}

fn invalid(span: Span, message: impl Into<String>, hint: impl Into<String>) -> Diagnostic {
    Code::InvalidSupply.error(message, hint).at(span)
}

/// Checks the keys that make a type one hex of cable or pipe.
fn check_conduit(ports: Ports<'_>, shape: &HexShape, problems: &mut Vec<Diagnostic>) {
    let Ports { cable, pipe, suspended, switch, .. } = ports;
    let is_named_conduit = shape.outline.len() <= 1
        && ports.networks.iter().any(|it| matches!(it, Some(Joining::Everywhere(true))));
    match (cable.or(pipe), switch.or(suspended)) {
        (None, Some(span)) if !is_named_conduit => {
            problems.push(invalid(
                span,
                "this needs a cable or a pipe",
                "add `cable = true` or `pipe = true`",
            ));
        }
        (Some(span), _) if shape.outline.len() > 1 => {
            problems.push(invalid(
                span,
                "a cable or a pipe is one hex",
                "for a building, use `electricity` or `pipes`",
            ));
        }
        _ => {}
    }
    if let (Some(span), Some(_)) = (switch, suspended) {
        problems.push(invalid(
            span,
            "a suspended cable or pipe cannot be a switch",
            "remove one of the two keys",
        ));
    }
    for (conduit, has_ports, key) in [
        (cable, ports.electricity.is_some(), "electricity"),
        (pipe, !ports.pipes.is_empty(), "pipes"),
    ] {
        if let Some(span) = conduit.filter(|_| has_ports) {
            let hint = "a cable or a pipe has its own edges; keep one key";
            problems.push(invalid(span, format!("this contradicts `{key}`"), hint));
        }
    }
}

fn electricity(wiring: &Wiring, shape: &HexShape, problems: &mut Vec<Diagnostic>) -> Words {
    let mut hexes = shape.outline_or_fallback();
    if let Some(name) = &wiring.shape {
        if let Some((_, named)) = shape.named.iter().find(|(known, _)| *known == name.value) {
            hexes = named;
        } else {
            let known = shape.named.iter().map(|(known, _)| known.as_str());
            let hint = if shape.named.is_empty() {
                "add it to `shapes`".to_owned()
            } else {
                suggest::hint(&name.value, known)
            };
            problems.push(invalid(name.span, format!("there is no shape `{name}`"), hint));
        }
    }
    let spots = wiring.spots.as_ref().map_or(&[][..], |spots| &spots.0);
    for &Spanned { value: spot, span } in spots {
        let hint = "a spot is the hex outside the shape where a cable may lie";
        if holds(hexes, spot) || holds(&shape.interior, spot) {
            problems.push(invalid(span, format!("the spot {spot} is inside the shape"), hint));
        } else if !Direction::ALL.iter().any(|&edge| holds(hexes, spot.neighbour(edge))) {
            problems.push(invalid(span, format!("the spot {spot} does not touch the shape"), hint));
        }
    }
    shape_words(hexes, SupplyWord::CONNECTOR, |hex, edge| {
        spots.is_empty()
            || spots.binary_search_by_key(&hex.neighbour(edge), |spot| spot.value).is_ok()
    })
}

fn piped(pipes: &[Spanned<Pipe>], shape: &HexShape, problems: &mut Vec<Diagnostic>) -> Words {
    if pipes.is_empty() {
        return Words::new();
    }
    let ports = outer_edges("pipe", pipes, shape, &shape.interior, problems);
    shape_words(shape.outline_or_fallback(), SupplyWord::default(), |hex, edge| {
        ports.contains(&Pipe(hex, edge))
    })
}

/// A door may open into a dome, as a pipe may not.
pub(super) fn doors(
    edges: &[Spanned<Pipe>],
    shape: &HexShape,
    problems: &mut Vec<Diagnostic>,
) -> Vec<Door<Hex>> {
    let door = |Pipe(hex, edge)| Door {
        doorstep: hex.neighbour(edge),
        entrance: Hex::ZERO.neighbour(edge.opposite()),
    };
    outer_edges("door", edges, shape, &[], problems).into_iter().map(door).collect()
}

/// Those of `pipes` that lead from the outline to a hex that is neither in that nor `inside`.
fn outer_edges(
    what: &str,
    pipes: &[Spanned<Pipe>],
    shape: &HexShape,
    inside: &[Hex],
    problems: &mut Vec<Diagnostic>,
) -> BTreeSet<Pipe> {
    let outline = shape.outline_or_fallback();
    let mut ports = BTreeSet::new();
    for &Spanned { value: pipe @ Pipe(hex, edge), span } in pipes {
        let beyond = hex.neighbour(edge);
        if !holds(outline, hex) {
            problems.push(invalid(
                span,
                format!("the {what}'s hex {hex} is not on the shape"),
                "name a hex of the outline",
            ));
        } else if holds(outline, beyond) || holds(inside, beyond) {
            let hint =
                "0 is east, 1 south-east, 2 south-west, 3 west, 4 north-west and 5 north-east";
            problems.push(invalid(
                span,
                format!("the {what} points into the shape, at {beyond}"),
                hint,
            ));
        } else if !ports.insert(pipe) {
            problems.push(
                Code::RepeatedCell
                    .warning(format!("this {what} is listed twice"), "was another one meant?")
                    .at(span),
            );
        }
    }
    ports
}
