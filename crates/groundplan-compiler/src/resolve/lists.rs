//! Reads a list of types, such as `[BuildingTypes]`.

use groundplan_westwood::ini::{Entries, Entry, value};

use super::{
    database::Database,
    key_reader::stray_text,
    log::Log,
    registry::{KindRegistry, Origin},
};
use crate::{
    base::{Code, Diagnostic, text_of},
    engine::{Engine, Roster},
    schema::{EnumValue, IniKeys, enum_values},
    syntax::dropped_row,
};

/// Makes the types of a kind for which the engine's pass has no list.
pub(super) fn read_roster<'a>(
    engine: &Engine,
    database: &Database<'a>,
    registry: &mut KindRegistry<'a>,
    log: &mut Log<'a>,
) {
    let with_section = |name: &'static str| {
        let section = database.document.section(name.as_bytes()).found()?;
        Some((name.as_bytes(), database.header(section)))
    };
    let members: Vec<_> = match registry.kind.roster() {
        Roster::None => return,
        Roster::Values(list) => return read(list, database, registry, log),
        Roster::Keys(list) => {
            let rows = database.settings(list, log).kept;
            rows.iter().map(|row| (row.key, database.span_of(row, row.key))).collect()
        }
        Roster::Settings => IniKeys::of(engine).settings().filter_map(with_section).collect(),
        Roster::Enum(wanted) => enum_values(engine)
            .filter_map(|value| match value {
                (name, EnumValue::Word(word)) if name == wanted => with_section(word),
                _ => None,
            })
            .collect(),
    };
    for (id, span) in members {
        registry.register(id, registry.key_of(id), span, Origin::List, &mut log.diagnostics);
    }
}

pub(super) fn read<'a>(
    name: &str,
    rules: &Database<'a>,
    registry: &mut KindRegistry<'a>,
    log: &mut Log<'a>,
) {
    let Some(section) = rules.find(name.as_bytes(), log) else {
        let near = rules.lookalike(name.as_bytes());
        return log
            .diagnostics
            .extend(near.map(|section| rules.near_miss(section, name.as_bytes())));
    };
    let diagnostics = &mut log.diagnostics;
    let Entries { kept: rows, replaced, .. } = rules.document.own_entries(section);
    diagnostics.extend(rules.repeats_of(section, rows.first()));
    diagnostics.extend(rows.windows(2).find_map(|pair| rules.uncertain_order(&pair[0], &pair[1])));

    for row in rows.iter().filter(|row| !value::is_none(row.value)) {
        let (key, span) = (registry.key_of(row.value), rules.span_of(row, row.value));
        let made = registry.register(row.value, key, span, Origin::List, diagnostics);
        if let Some(mut warning) = stray_text(row.value, |_| true) {
            if let Some(ty) = made {
                ty.notes.is_absence_reported = true;
                warning = warning.about(key);
            }
            diagnostics.push(warning.at(span));
        }
    }
    for (lost, winner) in &replaced {
        let is_listed_anyway = registry.contains(lost.value);
        // Where `+=` is not read, all such rows have the same key, and one warning for the file says so.
        if !is_listed_anyway && lost.key != b"+" {
            diagnostics.push(lost_row(rules, lost, winner));
        }
    }
}

fn lost_row<'a>(rules: &Database<'a>, lost: &Entry<'a>, winner: &Entry<'a>) -> Diagnostic {
    let [span, winner_span] = [lost, winner].map(|row| rules.span_of(row, row.value));
    if !rules.dialect.picks_repeats_by_checksum {
        return dropped_row(lost.key, lost.value, span, winner_span);
    }
    let [key, lost, found] = [lost.key, lost.value, winner.value].map(text_of);
    let message = format!(
        "`{lost}` drops out of the list, because two rows have the key `{key}` and the game finds `{found}`"
    );
    let warning = Code::DuplicateKey.warning(message, "give each row its own key");
    warning.at(span).also(winner_span, "the row that the game finds")
}
