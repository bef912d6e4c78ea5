//! `shape = "..."`: a footprint drawn with `@`, `x`, `.` and an arrow.

use groundplan_pack::{Cell, Door, Rect};

use super::{
    drawing::{Drawing, Row},
    offsets::too_far,
    toml_reader::{FromToml, Reader, Value},
};
use crate::{
    base::{Code, limits::MAX_OFFSET},
    model::Square,
};

const LEGEND: &str = "use `@` for the anchor, `x` for a cell, `.` for a gap, and one of `< > ^ v`";

/// An anchor or an arrow, with the drawing from there on.
#[derive(Clone, Copy)]
struct Mark<'v> {
    cell: Cell,
    at: &'v str,
}

pub(super) fn read_door_count(value: &Value<'_>, reader: &mut Reader<'_>) -> Option<usize> {
    i32::read(value, reader)?.try_into().ok().or_else(|| {
        reader.fail(
            Code::InvalidValue.error("this number is negative", "count the arrows"),
            value.span(),
        )
    })
}

/// Reads a drawing, or reports exactly one error. `n_doors` is `None` for terrain.
pub(super) fn read(
    value: &Value<'_>,
    n_doors: Option<usize>,
    reader: &mut Reader<'_>,
) -> Option<Square> {
    let drawing = Drawing::new(value, reader)?;
    if let Some(row) = unevenly_indented(&drawing) {
        let message =
            "this row is indented differently from the others, which would skew the shape";
        return drawing.invalid(
            reader,
            row.marks,
            message,
            "indent all rows alike, and write `.` for a gap",
        );
    }
    let mut cells = Vec::with_capacity(drawing.start().len().min(64));
    let (mut anchor, mut arrows) = (None::<Mark<'_>>, Vec::<(Mark<'_>, Cell)>::new());
    for (y, row) in (0..).zip(drawing.rows().skip_while(|row| row.marks.is_empty())) {
        for (x, character) in row.marks.char_indices() {
            let mark = Mark { cell: Cell::new(x as i32, y), at: &row.marks[x..] };
            if mark.cell.x.max(y) > 2 * MAX_OFFSET {
                return drawing.fail(reader, mark.at, too_far());
            }
            let step = match character {
                '.' => continue,
                'x' | 'X' | '@' => {
                    if character == '@'
                        && let Some(first) = anchor.replace(mark)
                    {
                        return drawing.repeated(
                            reader,
                            [first.at, mark.at],
                            "anchor",
                            "a shape has exactly one",
                        );
                    }
                    cells.push(mark.cell);
                    continue;
                }
                '<' => Cell::new(-1, 0),
                '>' => Cell::new(1, 0),
                '^' => Cell::new(0, -1),
                'v' | 'V' => Cell::new(0, 1),
                _ => return drawing.stray(reader, mark.at, LEGEND),
            };
            if n_doors.is_none() {
                return drawing.invalid(
                    reader,
                    mark.at,
                    "terrain has no entrance",
                    "replace the arrow with `.`",
                );
            }
            if let (Some(1), [(first, _)]) = (n_doors, &arrows[..]) {
                let hint = "a shape has exactly one, unless `doors` beside it gives their number";
                return drawing.repeated(reader, [first.at, mark.at], "entrance arrow", hint);
            }
            arrows.push((mark, step));
        }
    }
    let Some(anchor) = anchor else {
        return drawing.invalid(
            reader,
            drawing.start(),
            "the shape has no anchor",
            "write one of its cells as `@`",
        );
    };
    let n_doors = n_doors.unwrap_or(0);
    if arrows.is_empty() && n_doors == 1 {
        let hint = "add one of `< > ^ v` pointing at a cell; for no door, write `doors = 0`";
        return drawing.invalid(reader, anchor.at, "the shape has no entrance arrow", hint);
    }
    if arrows.len() != n_doors {
        let at = arrows.get(n_doors).map_or(anchor.at, |(arrow, _)| arrow.at);
        let message = format!("`doors` is {n_doors}, but the number of arrows is {}", arrows.len());
        return drawing.invalid(reader, at, &message, "draw one arrow for each door");
    }
    if let Some(&(arrow, step)) =
        arrows.iter().find(|&&(arrow, step)| cells.binary_search(&(arrow.cell + step)).is_err())
    {
        let message = if extent(&drawing).contains(arrow.cell + step) {
            "the arrow points at an empty tile"
        } else {
            "the arrow points off the grid"
        };
        return drawing.invalid(
            reader,
            arrow.at,
            message,
            "it stands on the doorstep and points into the building",
        );
    }
    cells.iter_mut().for_each(|cell| *cell = *cell - anchor.cell);
    if cells.iter().any(|cell| cell.x.abs().max(cell.y.abs()) > MAX_OFFSET) {
        return drawing.fail(reader, drawing.start(), too_far());
    }
    let doors = arrows
        .into_iter()
        .map(|(arrow, entrance)| Door { doorstep: arrow.cell - anchor.cell, entrance });
    Some(Square::of_cells(cells, doors.collect()))
}

/// The row that stands out: the first, if the next two agree against it, or else one unlike it.
fn unevenly_indented<'v>(drawing: &Drawing<'v>) -> Option<Row<'v>> {
    let mut rows = drawing.rows().filter(|row| !row.marks.is_empty());
    let first = rows.next()?;
    let (position, odd) =
        rows.by_ref().enumerate().find(|(_, row)| row.indentation != first.indentation)?;
    let is_first_the_odd_one =
        position == 0 && rows.next().is_some_and(|next| next.indentation == odd.indentation);
    Some(if is_first_the_odd_one { first } else { odd })
}

/// The grid, with short rows padded at the end.
fn extent(drawing: &Drawing<'_>) -> Rect {
    let rows = (0..).zip(drawing.rows().skip_while(|row| row.marks.is_empty()));
    let ends = rows
        .filter(|(_, row)| !row.marks.is_empty())
        .map(|(y, row)| Cell::new(row.marks.len() as i32 - 1, y));
    Rect::around(ends.chain([Cell::ZERO]))
}
