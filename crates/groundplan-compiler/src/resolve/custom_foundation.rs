//! Ares's `Foundation=Custom`.

use std::collections::BTreeMap;

use groundplan_pack::{Cell, Rect};
use groundplan_westwood::ini::{Entries, Entry, value};

use super::{database::Section, key_reader::Reader};
use crate::{
    base::{
        Code, Span,
        limits::{BYTES_PER_VALUE, MAX_OFFSET},
        over_limit,
    },
    model::{FieldValue, Square},
    schema::{FieldId, Switches},
};

/// Ares raises `FoundationOutline.Length` to this.
const MIN_OUTLINE: i64 = 10;

/// Reads the cells and exits from `art`. `span` is the word `Custom`.
pub(super) fn read<'a>(reader: &mut Reader<'_, 'a>, art: &Section<'_, 'a>, span: Span) {
    let entries = art.database.document.entries(art.id);
    reader.spend(entries.n_bytes / BYTES_PER_VALUE);
    let number = |key| value::integer(entries.get(key)?.value, &art.database.dialect);
    let [width, height] =
        ["Foundation.X", "Foundation.Y"].map(|key| number(key).unwrap_or(0).max(0));
    let length = i64::from(number("FoundationOutline.Length").unwrap_or(0)).max(MIN_OUTLINE);
    let factory_slot =
        reader.context.engine.factory_slot.map(|slot| slot as i64).filter(|&slot| slot < length);

    let body = NumberedKeys::new("Foundation.", &entries);
    let outline = NumberedKeys::new("FoundationOutline.", &entries);
    let area = i64::from(width) * i64::from(height);
    let listed = body.read_run(reader, art, (area, "`Foundation.X` times `Foundation.Y`"), None);
    let exits = outline.read_run(reader, art, (length, "`FoundationOutline.Length`"), factory_slot);
    let factory_exit = factory_slot.and_then(|slot| outline.entries.get(&slot)).map(cell);
    let [mut cells, exits] = [&listed, &exits].map(|run| run.iter().map(cell).collect::<Vec<_>>());
    let corner = Cell::new(width - 1, height - 1);
    let is_too_far = |cell: &Cell| cell.x.abs().max(cell.y.abs()) > MAX_OFFSET;
    if cells.iter().chain(&exits).chain(&factory_exit).chain([&corner]).any(is_too_far) {
        let what = "this foundation reaches too far from its top-left cell";
        return reader
            .report(over_limit(what, MAX_OFFSET, "check its size and its cells").at(span));
    }

    let block =
        Rect { origin: Cell::ZERO, width: width.cast_unsigned(), height: height.cast_unsigned() };
    if let Some(stray) = listed.iter().find(|&entry| !block.contains(cell(entry))) {
        let message =
            format!("{} lies outside the foundation's size, {width}x{height}", cell(stray));
        let hint = "cells count from 0; correct it, or raise `Foundation.X` or `Foundation.Y`";
        reader.report(Code::CustomFoundation.warning(message, hint).at(art.database.line(stray)));
    }
    if body.entries.is_empty() {
        let hint = "list them as `Foundation.0=0,0` and so on, with exactly that letter case";
        reader.report(
            Code::CustomFoundation.warning("this custom foundation has no cells", hint).at(span),
        );
    }
    cells.sort_unstable();
    cells.dedup();
    let (name, width, height) = (Some("Custom".into()), width as u16, height as u16);
    let square = Square { name, width, height, cells, exits, doors: Vec::new() };
    reader.ty.set(FieldId::FOUNDATION, FieldValue::Footprint(square.into()), span);
    reader.ty.values.custom_factory_exit = factory_exit;
    reader.ty.values.switches.insert(Switches::CUSTOM_FOUNDATION);
}

/// The lines whose keys are a prefix and a number, such as `Foundation.0`.
struct NumberedKeys<'a> {
    prefix: &'static str,
    entries: BTreeMap<i64, Entry<'a>>,
}

impl<'a> NumberedKeys<'a> {
    fn new(prefix: &'static str, section: &Entries<'a>) -> Self {
        let numbered = |entry: &Entry<'a>| {
            Some((value::key_number(entry.key.strip_prefix(prefix.as_bytes())?)?, *entry))
        };
        Self { prefix, entries: section.kept.iter().filter_map(numbered).collect() }
    }

    /// The lines numbered from 0 up to the first gap or the limit. It warns of the first line after
    /// those, and for that prefers one other than `also_used`.
    fn read_run(
        &self,
        reader: &mut Reader<'_, 'a>,
        art: &Section<'_, 'a>,
        (limit, limit_name): (i64, &str),
        also_used: Option<i64>,
    ) -> Vec<Entry<'a>> {
        let run: Vec<_> =
            (0..limit).map_while(|number| self.entries.get(&number).copied()).collect();
        let (prefix, end) = (self.prefix, run.len() as i64);
        let mut unread = self.entries.range(end..);
        if let Some((number, entry)) =
            unread.clone().find(|&(&number, _)| Some(number) != also_used).or(unread.next())
        {
            let (cause, hint) = if end < limit {
                (
                    format!("`{prefix}{end}` is missing"),
                    "number them from 0 without a gap".to_owned(),
                )
            } else {
                (format!("only {limit} are read"), format!("raise {limit_name}"))
            };
            let message = format!("the list ends before `{prefix}{number}`, because {cause}");
            reader
                .report(Code::CustomFoundation.warning(message, hint).at(art.database.line(entry)));
        }
        run
    }
}

/// Ares keeps 16 bits of each part, and 0 for one that it cannot read.
fn cell(entry: &Entry<'_>) -> Cell {
    value::point(entry.value).map(|part| i32::from(part.unwrap_or(0) as i16)).into()
}
