//! Hexes drawn as text, pointy side up: one blank between hexes, and each row half a hex along.
//!
//! ```text
//!   x x x
//!  x b b x
//! x o(o)o x
//! ```

use std::collections::BTreeMap;

use groundplan_pack::Hex;
use serde_json::{Value as Json, json};

use super::{
    drawing::Drawing,
    offsets::{Set, too_far},
    toml_reader::{FromToml, Reader, Value},
};
use crate::base::limits::MAX_OFFSET;

const LEGEND: &str = "use `x` outline, `o` interior, `b` buildable interior, `.` nothing, and `( )` around the anchor";

#[derive(Clone, Debug)]
pub(crate) struct HexDrawing {
    pub outline: Set<Hex>,
    pub interior: Set<Hex>,
    pub build: Set<Hex>,
}

/// A mark, with the drawing from there on.
#[derive(Clone, Copy)]
struct Mark<'v> {
    column: i32,
    row: i32,
    at: &'v str,
}

impl FromToml for HexDrawing {
    fn read(value: &Value<'_>, reader: &mut Reader<'_>) -> Option<Self> {
        let drawing = Drawing::new(value, reader)?;
        let (marks, anchor) = marks(&drawing, reader)?;
        let [mut outline, mut interior, mut build] = [const { Vec::new() }; 3];
        for mark in marks {
            let (right, down) = (mark.column - anchor.column, mark.row - anchor.row);
            let hex = Hex::new((right - down) / 2, down);
            if (right - down) % 2 != 0 {
                let hint = "put one blank between hexes, and shift each row by one column";
                return drawing.invalid(reader, mark.at, "this falls between two hexes", hint);
            }
            if hex.q.abs().max(hex.r.abs()) > MAX_OFFSET {
                return drawing.fail(reader, mark.at, too_far());
            }
            match mark.at.as_bytes()[0].to_ascii_lowercase() {
                b'x' | b'@' => outline.push(hex),
                b'o' => interior.push(hex),
                b'b' => [&mut interior, &mut build].into_iter().for_each(|shape| shape.push(hex)),
                _ => {}
            }
        }
        let span = reader.span(value.span());
        let [outline, interior, build] =
            [outline, interior, build].map(|hexes| Set::all_at(hexes, span));
        Some(Self { outline, interior, build })
    }

    fn schema() -> Json {
        json!({ "type": "string" })
    }
}

/// Every mark by row and column, and the one that is the anchor.
fn marks<'v>(drawing: &Drawing<'v>, reader: &mut Reader<'_>) -> Option<(Vec<Mark<'v>>, Mark<'v>)> {
    let (mut marks, mut anchor, mut tabs) = (Vec::new(), None::<Mark<'v>>, None);
    for (y, row) in (0..).zip(drawing.rows()).filter(|(_, row)| !row.marks.is_empty()) {
        // How wide a tab looks depends on the editor, so rows line up only if all have the same.
        let through_last_tab = row.indentation.trim_end_matches(' ');
        if *tabs.get_or_insert(through_last_tab) != through_last_tab {
            let message = "this row is indented with different tabs, which would skew the shape";
            return drawing.invalid(reader, row.marks, message, "indent with spaces");
        }
        let bytes = row.marks.as_bytes();
        let is_bracketed =
            |x: usize| x > 0 && bytes[x - 1] == b'(' && bytes.get(x + 1) == Some(&b')');
        for (x, character) in row.marks.char_indices() {
            let mark =
                Mark { column: (row.indentation.len() + x) as i32, row: y, at: &row.marks[x..] };
            match character.to_ascii_lowercase() {
                ' ' => {}
                '(' if is_bracketed(x + 1) => {}
                ')' if x > 0 && is_bracketed(x - 1) => {}
                'x' | 'o' | 'b' | '.' | '@' => {
                    if marks.len() > (2 * MAX_OFFSET as usize + 1).pow(2) {
                        return drawing.fail(reader, mark.at, too_far());
                    }
                    marks.push(mark);
                    if (character == '@' || is_bracketed(x))
                        && let Some(first) = anchor.replace(mark)
                    {
                        return drawing.repeated(
                            reader,
                            [first.at, mark.at],
                            "anchor",
                            "a shape has exactly one",
                        );
                    }
                }
                _ => return drawing.stray(reader, mark.at, LEGEND),
            }
        }
    }
    let hint = "put brackets around one hex, as in `x(x)x`; `@` is short for `(x)`";
    let anchor = anchor
        .or_else(|| drawing.invalid(reader, drawing.start(), "the shape has no anchor", hint))?;
    Some((marks, anchor))
}

/// Draws marks in the notation that definitions take. A later mark on a hex replaces an earlier one.
pub fn draw_hexes(marks: impl IntoIterator<Item = (Hex, char)>) -> String {
    let marks: BTreeMap<Hex, char> = [(Hex::ZERO, '.')].into_iter().chain(marks).collect();
    let column = |hex: &Hex| 2 * hex.q + hex.r;
    let left = marks.keys().map(column).min().unwrap_or(0).min(-1);
    let top = marks.keys().next().map_or(0, |hex| hex.r);
    let mut rows = Vec::<Vec<char>>::new();
    let mut put = |row: i32, column: i32, mark: char| {
        let (row, column) = ((row - top) as usize, (column - left) as usize);
        rows.resize(rows.len().max(row + 1), Vec::new());
        let row = &mut rows[row];
        row.resize(row.len().max(column + 1), ' ');
        row[column] = mark;
    };
    marks.iter().for_each(|(hex, &mark)| put(hex.r, column(hex), mark));
    put(0, -1, '(');
    put(0, 1, ')');
    rows.into_iter().flat_map(|row| row.into_iter().chain(['\n'])).collect()
}
