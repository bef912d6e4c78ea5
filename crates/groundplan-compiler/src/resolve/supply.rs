//! The supply words that a hex shape's ports give it.

use std::collections::BTreeSet;

use groundplan_pack::{Direction, Hex, SupplyWord};

use crate::{
    base::{Code, Diagnostic, Span, Spanned, suggest},
    model::HexShape,
    syntax::{Pipe, Wiring},
};

/// The supply keys that are in force for a type. Each span is where a key is set to `true`.
#[derive(Clone, Copy)]
pub(super) struct Ports<'d> {
    pub electricity: Option<&'d Wiring>,
    pub pipes: &'d [Spanned<Pipe>],
    pub cable: Option<Span>,
    pub pipe: Option<Span>,
    pub suspended: Option<Span>,
    pub switch: Option<Span>,
    pub tunnel: Option<Span>,
}

type Words = Vec<(Hex, SupplyWord)>;

/// Each hex's word in the electricity grid and in the water grid.
pub(super) fn words(
    ports: Ports<'_>,
    shape: &HexShape,
    problems: &mut Vec<Diagnostic>,
) -> [Words; 2] {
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
        (ports.pipe, water(ports.pipes, shape, problems)),
    ];
    grids.map(|(conduit, mut words)| {
        if conduit.is_some() {
            words = shape_words(outline, SupplyWord::CONNECTOR, |_, edge| joins(edge));
        }
        if ports.tunnel.is_some() {
            if words.is_empty() {
                words = shape_words(outline, SupplyWord::default(), |_, _| false);
            }
            let mouth = words.iter().position(|&(hex, _)| hex == outline[0]).unwrap_or(0);
            words[mouth].1 = words[mouth].1.with(SupplyWord::TUNNEL, true);
        }
        words
    })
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
    match (cable.or(pipe), switch.or(suspended)) {
        (None, Some(span)) => {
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

fn water(pipes: &[Spanned<Pipe>], shape: &HexShape, problems: &mut Vec<Diagnostic>) -> Words {
    if pipes.is_empty() {
        return Words::new();
    }
    let outline = shape.outline_or_fallback();
    let mut ports = BTreeSet::new();
    for &Spanned { value: pipe @ Pipe(hex, edge), span } in pipes {
        let beyond = hex.neighbour(edge);
        if !holds(outline, hex) {
            problems.push(invalid(
                span,
                format!("the pipe's hex {hex} is not on the shape"),
                "name a hex of the outline",
            ));
        } else if holds(outline, beyond) || holds(&shape.interior, beyond) {
            let hint =
                "0 is east, 1 south-east, 2 south-west, 3 west, 4 north-west and 5 north-east";
            problems.push(invalid(
                span,
                format!("the pipe points into the shape, at {beyond}"),
                hint,
            ));
        } else if !ports.insert(pipe) {
            problems.push(
                Code::RepeatedCell
                    .warning("this pipe is listed twice", "was another one meant?")
                    .at(span),
            );
        }
    }
    shape_words(outline, SupplyWord::default(), |hex, edge| ports.contains(&Pipe(hex, edge)))
}
