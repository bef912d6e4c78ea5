//! Footprints as text. Drawn ones come out in the notation that definitions take.

use std::collections::BTreeMap;

use groundplan_build::dump::RulesJson;
use groundplan_compiler::{draw_hexes, suggest::listing};
use groundplan_pack::{
    Cell, Direction, Footprint, HexFootprint, Rect, Rotation, SquareFootprint, SupplyWord, Type,
};

const COMPASS: [&str; 6] = ["E", "SE", "SW", "W", "NW", "NE"];
/// How many exits, hexes or ports a line lists.
const MAX_LISTED: usize = 30;

pub struct Picture {
    pub drawing: String,
    /// The rotation, in words.
    pub turn: String,
    pub notes: Vec<String>,
}

pub fn draw(ty: Type<'_>, steps: i32) -> Option<Picture> {
    let mut picture = match ty.footprint()? {
        Footprint::Square(square) => draw_square(ty, square, Rotation::new(steps)),
        Footprint::Hex(hex) => draw_hex(hex, Direction::new(steps)),
    };
    let rules = RulesJson::new(ty).into_iter().flat_map(|rules| rules.in_words());
    picture.notes.extend(
        rules.map(|rule| if steps == 0 { rule } else { format!("before turning, {rule}") }),
    );
    Some(picture)
}

fn draw_square(ty: Type<'_>, footprint: SquareFootprint<'_>, rotation: Rotation) -> Picture {
    let shape = footprint.rotated(rotation);
    let mut marks: BTreeMap<Cell, char> = shape.cells().map(|cell| (cell, 'x')).collect();
    marks.extend(shape.exits().map(|exit| (exit, if shape.contains(exit) { '*' } else { 'o' })));
    let factory_exit = ty.factory_exit().map(|exit| exit.rotated(rotation));
    marks.extend(factory_exit.map(|exit| (exit, 'F')));
    let mut notes = Vec::new();
    for door in shape.doors() {
        let arrow = match <[i32; 2]>::from(door.entrance) {
            [1, _] => '>',
            [-1, _] => '<',
            [_, 1] => 'v',
            _ => '^',
        };
        marks.insert(door.doorstep, arrow);
        notes.push(format!("doorstep {}, entered towards {}", door.doorstep, door.entrance));
    }
    if shape.door().is_none() && shape.exits().len() > 0 {
        notes.push(format!("exits, in order: {}", listing(shape.exits(), MAX_LISTED)));
    }
    notes.extend(factory_exit.map(|exit| format!("vehicles leave by {exit}")));
    marks.insert(Cell::ZERO, if shape.contains(Cell::ZERO) { '@' } else { '+' });

    let meanings = [
        ('@', "anchor"),
        ('+', "anchor, not occupied"),
        ('x', "cell"),
        ('o', "exit"),
        ('*', "exit inside"),
        ('F', "factory exit"),
    ];
    let legend = meanings.into_iter().filter(|(mark, _)| marks.values().any(|it| it == mark));
    notes.insert(
        0,
        legend.map(|(mark, meaning)| format!("{mark} {meaning}")).collect::<Vec<_>>().join("   "),
    );
    let bounds = Rect::around(marks.keys().copied());
    let tiles: Vec<char> =
        bounds.cells().map(|cell| marks.get(&cell).copied().unwrap_or('.')).collect();
    let drawing =
        tiles.chunks(bounds.width as usize).flat_map(|row| row.iter().chain(&['\n'])).collect();
    Picture { drawing, turn: format!("turned {}°", 90 * rotation.index()), notes }
}

fn draw_hex(footprint: HexFootprint<'_>, direction: Direction) -> Picture {
    let shapes = footprint.rotated(direction);
    let layers = [(shapes.outline(), 'x'), (shapes.interior(), 'o'), (shapes.build(), 'b')];
    let drawing =
        draw_hexes(layers.into_iter().flat_map(|(hexes, mark)| hexes.map(move |hex| (hex, mark))));
    let mut notes = vec!["( ) anchor   x outline   o interior   b buildable".to_owned()];
    notes.extend(
        shapes.named().map(|(name, hexes)| format!("{name}: {}", listing(hexes, MAX_LISTED))),
    );
    notes.extend(
        shapes
            .doors()
            .map(|door| format!("doorstep {}, entered towards {}", door.doorstep, door.entrance)),
    );
    for (utility, name) in shapes.utilities() {
        let ports = shapes.supply(utility).filter_map(|(hex, word)| {
            let edges =
                Direction::ALL.into_iter().filter(|&edge| word.has(SupplyWord::potential(edge)));
            let mut words: Vec<_> = edges.map(|edge| COMPASS[edge.index()]).collect();
            words.extend(word.has(SupplyWord::TUNNEL).then_some("tunnel"));
            (!words.is_empty()).then(|| format!("{hex} {}", words.join(" ")))
        });
        notes.push(format!("{name} ports: {}", listing(ports, MAX_LISTED)));
    }
    notes.extend(footprint.is_switch().then(|| "it is a switch".to_owned()));
    Picture { drawing, turn: format!("turned {}°", 60 * direction.index()), notes }
}
