//! The two readings of `Foundation`, and the places from which it is never read.

use groundplan_pack::Class;

use super::{
    custom_foundation,
    database::Section,
    fields,
    key_reader::{Found, Reader},
};
use crate::{
    base::{Code, text_of},
    engine::{Capabilities, Engine, Foundation},
    model::{FieldValue, Footprint, Verdict},
    schema::{FieldId, Switches},
};

const FIELD: FieldId = FieldId::FOUNDATION;

/// The footprint that a named size gives a type of this class.
pub(super) fn footprint(size: Foundation, class: Class) -> Footprint {
    Footprint::Foundation { size, has_exits: class == Class::Building }
}

/// Makes a building or terrain type that has no footprint yet one cell large.
pub(super) fn give_default(reader: &mut Reader<'_, '_>) {
    if reader.ty.has_footprint_class() && reader.ty.values.footprint.is_none() {
        let size = reader.context.engine.foundations.one_cell();
        reader.ty.values.footprint = Some(footprint(size, reader.ty.class));
    }
}

/// Reads the section of the Image ID.
pub(super) fn read_first<'a>(reader: &mut Reader<'_, 'a>, art: &Section<'_, 'a>) {
    let may_be_custom = reader.context.engine.has(Capabilities::CUSTOM_FOUNDATIONS)
        && reader.ty.class == Class::Building;
    let written = art.fields.get(reader.context.keys.of(FIELD));
    let is_custom = may_be_custom && written.is_some_and(|entry| is_custom(entry.value));
    let Some(found) = find(reader, art, is_custom) else { return };
    apply(reader, art, &found);
    if is_custom {
        custom_foundation::read(reader, art, found.span);
    } else if found.value.is_none() {
        // The line still replaces those before it.
        if let Some(line) = reader.ty.lines.last_mut() {
            line.verdict =
                Verdict::Ignored("the engine knows no such size, so it gives 1x1".into());
        }
        report_unknown(reader, &found, "the footprint is 1x1");
    }
}

/// Reads the section that is named after the type itself, when its Image ID is another.
pub(super) fn read_second(reader: &mut Reader<'_, '_>) {
    if !reader.ty.has_footprint_class() {
        return;
    }
    let id = reader.ty.id.clone();
    let Some(own) = reader.open(reader.context.art(), &id.value) else { return };
    if reader.ty.class == Class::Terrain {
        return note_ignored(reader, &own, "terrain reads only its Image ID's section");
    }
    let Some(found) = find(reader, &own, false) else { return };
    if found.value.is_some_and(|size| !size.is_one_cell()) {
        return apply(reader, &own, &found);
    }
    let reason = "under the building's own ID, only a known size other than 1x1 counts";
    reader.ignore(&own, &found.entry, FIELD.into(), reason);
    if found.value.is_none() {
        report_unknown(reader, &found, "it is passed over");
    } else if let Some(Footprint::Foundation { size, .. }) = reader.ty.values.footprint
        && !size.is_one_cell()
    {
        let mut warning = Code::IgnoredSecondReading.warning(
            format!(
                "`1x1` here cannot override `[{}]`, so `{id}` is {}",
                reader.ty.values.image,
                size.name()
            ),
            format!("give `{id}` an Image ID whose own section says `1x1`"),
        );
        if let Some(span) = reader.ty.notes.footprint_span {
            warning = warning.also(span, "the size that is used");
        }
        reader.report(warning.at(found.span));
    }
}

pub(super) fn reject_in_rules<'a>(reader: &mut Reader<'_, 'a>, own: &Section<'_, 'a>) {
    let Some(entry) = own.fields.get(reader.context.keys.of(FIELD)) else { return };
    let reason = "`Foundation` is never read from the rules";
    reader.ignore(own, entry, FIELD.into(), reason);
    let hint = format!("move it to `[{}]` in the art file", reader.ty.values.image);
    reader.report(Code::FoundationInRules.warning(reason, hint).at(own.database.line(entry)));
}

/// Records a `Foundation` in the section that the art's `Image=` names, where people often look for it.
pub(super) fn note_in_art_image(reader: &mut Reader<'_, '_>, art_image: &[u8]) {
    let art = reader.context.art();
    let is_read_anyway =
        art_image == &*reader.ty.values.image.value || art_image == &*reader.ty.id.value;
    if !is_read_anyway && let Some(section) = art.document.section(art_image).found() {
        note_ignored(
            reader,
            &art.peek(section),
            "`Image=` in the art names a file; no key comes from its section",
        );
    }
}

fn is_custom(name: &[u8]) -> bool {
    name.eq_ignore_ascii_case(b"Custom")
}

/// The line for `Foundation`, with the size that it names if the engine knows that.
fn find<'a>(
    reader: &mut Reader<'_, 'a>,
    section: &Section<'_, 'a>,
    is_custom: bool,
) -> Option<Found<'a, Option<Foundation>>> {
    if reader.ty.values.has(Switches::CUSTOM_FOUNDATION)
        || fields::is_overridden(reader, section, FIELD)
    {
        return None;
    }
    // Ares makes its own test for `Custom`, with no default, so that searches every parent.
    let mut query = reader.query(FIELD);
    query.first_parents_only &= !is_custom;
    let table = reader.context.engine.foundations;
    reader.find(section, query, |text| table.find(text))
}

fn apply<'a>(
    reader: &mut Reader<'_, 'a>,
    section: &Section<'_, 'a>,
    found: &Found<'a, Option<Foundation>>,
) {
    reader.record(section, &found.entry, FIELD.into(), Verdict::Used);
    let size = found.value.unwrap_or(reader.context.engine.foundations.one_cell());
    reader.ty.set(FIELD, FieldValue::Footprint(footprint(size, reader.ty.class)), found.span);
}

fn report_unknown<'a>(
    reader: &mut Reader<'_, 'a>,
    found: &Found<'a, Option<Foundation>>,
    outcome: &str,
) {
    let (engine, name) = (reader.context.engine, text_of(found.entry.value));
    let message = format!("unknown foundation `{name}`; {outcome}");
    let reads_custom = |engine: &Engine| engine.has(Capabilities::CUSTOM_FOUNDATIONS);
    let warning = if found.has_stray_text {
        return;
    } else if !is_custom(found.entry.value) {
        Code::UnknownFoundation.warning(message, engine.foundations.hint(&name))
    } else if reads_custom(engine) {
        Code::UnknownFoundation
            .warning(message, "Ares reads `Custom` only in a building's Image ID section")
    } else {
        engine.ignores("Foundation=Custom", reads_custom)
    };
    reader.report(warning.at(found.span));
}

fn note_ignored<'a>(reader: &mut Reader<'_, 'a>, section: &Section<'_, 'a>, reason: &str) {
    if let Some(entry) = section.fields.get(reader.context.keys.of(FIELD)) {
        reader.ignore(section, entry, FIELD.into(), reason);
    }
}
