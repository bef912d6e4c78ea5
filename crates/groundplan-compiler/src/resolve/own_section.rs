//! Reads one type as a pass does: its own section, and then its art sections.

use groundplan_pack::Class;

use super::{
    art_sections, carried_keys,
    database::{Database, Section},
    fields, foundation,
    key_reader::Reader,
};
use crate::{
    engine::Place,
    model::FieldValue,
    schema::{FieldId, ID_CAPACITY, Switches},
};

/// Returns the art section whose references count.
pub(super) fn read<'d, 'a>(
    reader: &mut Reader<'_, 'a>,
    own: &Section<'_, 'a>,
    art: &'d Database<'a>,
) -> Option<Section<'d, 'a>> {
    let class = reader.ty.class;
    let (engine, ty) = (reader.context.engine, &mut *reader.ty);
    if !ty.values.has(Switches::DEFINED) && ty.id.value.is("APC") {
        ty.values.switches.insert(Switches::WATER_ALT);
    }
    if class == Class::Building && engine.always_new_theater.iter().any(|id| ty.id.value.is(id)) {
        ty.values.switches.insert(Switches::NEW_THEATER);
    }
    ty.values.switches.insert(Switches::DEFINED);
    // A projectile reads `Image=` a second time with an empty default, which searches every parent.
    let mut query = reader.query(FieldId::IMAGE);
    query.first_parents_only &= class != Class::Bullet;
    let image = fields::name(reader, own, query, ID_CAPACITY);
    let has_image = image.is_some();
    if let Some(image) = image {
        reader.ty.set(FieldId::IMAGE, FieldValue::Name(image.value), image.span);
    }
    fields::read_ordinary(reader, own, Place::Own);
    carried_keys::read(reader, own);
    if class == Class::Animation {
        art_sections::read_for_animation(reader, Some(own));
        return None;
    }
    fields::note_misplaced(reader, own, Place::Own);
    if reader.ty.has_footprint_class() {
        foundation::reject_in_rules(reader, own);
    }
    let art = art_sections::read(reader, art);
    if class == Class::Bullet && !has_image {
        reader.ty.values.switches.insert(Switches::IMAGE_FORGOTTEN);
        return None;
    }
    art
}

/// Warns if `database` has a section that was probably meant for a type that has none there.
pub(super) fn report_lookalike<'a>(reader: &mut Reader<'_, 'a>, database: &Database<'a>) {
    let ty = &mut *reader.ty;
    // Under a game, the check of references reports the line that made an unlisted type.
    let is_checked_later = reader.context.engine.is_game() && !ty.values.has(Switches::LISTED);
    let Some(section) = database.lookalike(&ty.id.value).filter(|_| !is_checked_later) else {
        return;
    };
    let warning =
        database.near_miss(section, &ty.id.value).also(ty.id.span, "the ID as first spelt");
    ty.notes.is_absence_reported = true;
    let has_no_other = ty.values.has(Switches::LISTED) && !ty.values.has(Switches::DEFINED);
    if has_no_other || ty.class == Class::Animation {
        reader.report(warning);
    } else {
        // It may be the section of something else, such as a weapon that is named after its unit.
        reader.log.if_unread.push(((database.number, section), warning.about(ty.key)));
    }
}
