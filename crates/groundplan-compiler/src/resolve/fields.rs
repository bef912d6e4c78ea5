//! Reads a field's value from an INI section, as the field's kind requires.

use groundplan_westwood::ini::value;

use super::{
    database::Section,
    key_reader::{Query, Reader},
};
use crate::{
    base::{Code, Name, Spanned, Urgency, suggest, text_of},
    engine::{Engine, Place},
    model::{FieldValue, Verdict},
    schema::{FieldId, FieldKind},
};

/// Reads every ordinary field that the type takes from a section at `place`.
pub(super) fn read_ordinary<'a>(
    reader: &mut Reader<'_, 'a>,
    section: &Section<'_, 'a>,
    place: Place,
) {
    for &(field, key) in &reader.context.keys.of_class(reader.ty.class, place).ordinary {
        if section.fields.may_hold(key) {
            read(reader, section, field);
        }
    }
}

/// Records the keys of a section at `place` that the engine reads only from the type's other section.
///
/// They draw no warning, since the stock games are full of them.
pub(super) fn note_misplaced<'a>(
    reader: &mut Reader<'_, 'a>,
    section: &Section<'_, 'a>,
    place: Place,
) {
    let other_file = if place == Place::Own { "art" } else { "rules" };
    for &(field, key) in &reader.context.keys.of_class(reader.ty.class, place).misplaced {
        if let Some(entry) = section.fields.get(key) {
            let reason = format!("`{}` is read only from the {other_file}", text_of(entry.key));
            reader.ignore(section, entry, field.into(), reason);
        }
    }
}

/// Whether a definition has set the field, so that the art's line for it does not count.
#[inline]
pub(super) fn is_overridden<'a>(
    reader: &mut Reader<'_, 'a>,
    section: &Section<'_, 'a>,
    field: FieldId,
) -> bool {
    let is_set = reader.ty.values.set_by_definitions & field.bit() != 0;
    if is_set && let Some(entry) = section.fields.get(reader.context.keys.of(field)) {
        reader.record(section, entry, field.into(), Verdict::Overridden);
    }
    is_set
}

pub(super) fn read<'a>(reader: &mut Reader<'_, 'a>, section: &Section<'_, 'a>, field: FieldId) {
    let (query, engine) = (reader.query(field), reader.context.engine);
    if !section.fields.may_hold(query.key) || is_overridden(reader, section, field) {
        return;
    }
    if !engine.has(field.needs) {
        if let Some(entry) = section.fields.get(query.key) {
            let warning = engine.ignores(&text_of(entry.key), |other| other.has(field.needs));
            reader.ignore(section, entry, query.topic, warning.message.as_str());
            reader.report(warning.at(section.database.line(entry)));
        }
        return;
    }
    let read = match field.kind {
        FieldKind::Switch(_) => {
            boolean(reader, section, query).map(|read| read.map(FieldValue::Switch))
        }
        FieldKind::Integer(_) => {
            integer(reader, section, query).map(|read| read.map(FieldValue::Integer))
        }
        FieldKind::Point(_) => point(reader, section, query).map(|read| read.map(FieldValue::Pair)),
        FieldKind::Name(_, capacity) => {
            name(reader, section, query, capacity).map(|read| read.map(FieldValue::Name))
        }
        FieldKind::Zone => zone(reader, section, query).map(|read| read.map(FieldValue::Zone)),
        _ => unreachable!("`{}` has a reader of its own", field.name),
    };
    if let Some(Spanned { value, span }) = read {
        reader.ty.set(field, value, span);
    }
}

/// The span is the whole line, since `yes` alone would tell a reader of a message little.
pub(super) fn boolean<'a>(
    reader: &mut Reader<'_, 'a>,
    section: &Section<'_, 'a>,
    query: Query,
) -> Option<Spanned<bool>> {
    let found = reader.take_if_readable(section, query, "yes or no", value::boolean)?;
    Some(Spanned { value: found.value, span: section.database.line(&found.entry) })
}

pub(super) fn integer<'a>(
    reader: &mut Reader<'_, 'a>,
    section: &Section<'_, 'a>,
    query: Query,
) -> Option<Spanned<i32>> {
    number(reader, section, query, "a whole number", |text| {
        value::integer(text, &section.database.dialect)
    })
}

pub(super) fn float<'a>(
    reader: &mut Reader<'_, 'a>,
    section: &Section<'_, 'a>,
    query: Query,
) -> Option<Spanned<f64>> {
    number(reader, section, query, "a number", |text| value::float(text, &section.database.dialect))
}

fn number<'a, T: PartialEq + Default>(
    reader: &mut Reader<'_, 'a>,
    section: &Section<'_, 'a>,
    query: Query,
    wanted: &str,
    parse: impl Fn(&'a [u8]) -> Option<T>,
) -> Option<Spanned<T>> {
    let found = reader.take_if_readable(section, query, "a number", parse)?;
    let is_written_as_zero = found.entry.value.iter().all(|byte| b"0+-.$hH%".contains(byte));
    if found.value == T::default() && !is_written_as_zero && !found.has_stray_text {
        let message = format!("the game reads `{}` as 0", text_of(found.entry.value));
        reader.report(
            Code::UnreadableValue.warning(message, format!("write {wanted}")).at(found.span),
        );
    }
    Some(Spanned { value: found.value, span: found.span })
}

fn point<'a>(
    reader: &mut Reader<'_, 'a>,
    section: &Section<'_, 'a>,
    query: Query,
) -> Option<Spanned<[i32; 2]>> {
    let parse = |text| {
        let [x, y] = value::point(text);
        Some([x?, y?])
    };
    let found =
        reader.take_if_readable(section, query, "two numbers with a comma between", parse)?;
    Some(Spanned { value: found.value, span: found.span })
}

/// A name as the engine compares it.
struct AnyCase<'a>(&'a [u8]);

impl PartialEq for AnyCase<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0.eq_ignore_ascii_case(other.0)
    }
}

/// A name, of which the games keep `capacity` characters.
#[inline]
pub(super) fn name<'a>(
    reader: &mut Reader<'_, 'a>,
    section: &Section<'_, 'a>,
    query: Query,
    capacity: usize,
) -> Option<Spanned<Name>> {
    let limit = reader.context.engine.name_limit(capacity);
    let found = reader.take(section, query, |text| AnyCase(value::string(text, limit)))?;
    let name = Spanned { value: Name::new(found.value.0), span: found.span };
    if found.has_stray_text {
        // Stray text in an Image ID is why its art section will not be found.
        reader.ty.notes.is_absence_reported |= query.topic == FieldId::IMAGE.into();
    } else if found.entry.value.len() > limit {
        let hint = format!("`{}` keeps {limit} characters", text_of(found.entry.key));
        reader.report(
            Code::NameTooLong
                .warning(format!("the game cuts this name to `{name}`"), hint)
                .at(name.span),
        );
    }
    Some(name)
}

fn zone<'a>(
    reader: &mut Reader<'_, 'a>,
    section: &Section<'_, 'a>,
    query: Query,
) -> Option<Spanned<Option<u8>>> {
    let (engine, zones) = (reader.context.engine, &reader.context.settings.zones);
    let found = reader.take(section, query, |text| zones.find(text))?;
    if found.value.is_none() && !found.has_stray_text {
        let name = text_of(found.entry.value);
        let knows_it = |engine: &Engine| engine.zones.table().find(found.entry.value).is_some();
        let hint = if let Some(other) = Engine::first_that(knows_it).filter(|_| !knows_it(engine)) {
            format!("it first appears in the `{}` engine", other.name)
        } else if let Some(nearest) = suggest::similar(&name, zones.names()).first() {
            format!("the nearest is `{nearest}`, in the engine's spelling")
        } else {
            format!("the zones are {}", suggest::listing(zones.names(), 20))
        };
        let message =
            format!("unknown movement zone `{name}`; the type gets none, which can crash the game");
        reader.report(
            Code::UnknownMovementZone
                .warning(message, hint)
                .at(found.span)
                .with_urgency(Urgency::Crash),
        );
    }
    Some(Spanned { value: found.value, span: found.span })
}
