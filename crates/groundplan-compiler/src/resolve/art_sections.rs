//! Reads a type's sections in the art.

use groundplan_pack::Class;
use groundplan_westwood::ini::SectionId;

use super::{
    art_names,
    database::{Database, Section},
    fields, foundation,
    key_reader::Reader,
};
use crate::{
    engine::Place,
    model::ArtSection,
    schema::{FieldId, ID_CAPACITY, Slot, Switches},
};

/// How many characters of the art's `Image=` a building keeps.
const BUILDING_IMAGE_CAPACITY: usize = 63;

/// Reads the section of the Image ID, which is returned, and then that of the type's own ID.
pub(super) fn read<'d, 'a>(
    reader: &mut Reader<'_, 'a>,
    art: &'d Database<'a>,
) -> Option<Section<'d, 'a>> {
    let art = open_image_section(reader, art);
    foundation::give_default(reader);
    // Unlike other art keys, `Image=` does not outlast a change of the Image ID.
    if reader.ty.values.set_by_definitions & FieldId::ART_IMAGE.bit() == 0 {
        reader.ty.values.set_name(Slot::ArtImage, None);
    }
    if let Some(art) = &art {
        read_image_section(reader, art);
        fields::note_misplaced(reader, art, Place::Art);
    }
    if !reader.ty.is_own_image() {
        foundation::read_second(reader);
    }
    find_theater_variants(reader);
    art
}

/// Reads an animation's flags from its image's section, and then from its own.
pub(super) fn read_for_animation<'a>(reader: &mut Reader<'_, 'a>, own: Option<&Section<'_, 'a>>) {
    if let Some(own) = own.filter(|_| reader.ty.is_own_image()) {
        return read_image_section(reader, own);
    }
    if let Some(art) = open_image_section(reader, reader.context.art()) {
        read_image_section(reader, &art);
    }
    let Some(own) = own else { return };
    let flags = [
        (FieldId::THEATER, Switches::THEATER, Switches::OWN_THEATER),
        (FieldId::NEW_THEATER, Switches::NEW_THEATER, Switches::OWN_NEW_THEATER),
    ];
    for ((field, flag, only_own), can_clear) in
        flags.into_iter().zip(reader.context.engine.naming.own_flag_clears)
    {
        let is_on_in_image = reader.ty.values.has(flag);
        fields::read(reader, own, field);
        let switches = &mut reader.ty.values.switches;
        let is_on = switches.contains(flag);
        switches.set(only_own, is_on && !is_on_in_image);
        switches.set(flag, is_on || is_on_in_image && !can_clear);
    }
    fields::read_ordinary(reader, own, Place::Art);
}

/// Opens the section of the Image ID, and notes for the checks how that went.
fn open_image_section<'d, 'a>(
    reader: &mut Reader<'_, 'a>,
    art: &'d Database<'a>,
) -> Option<Section<'d, 'a>> {
    let (context, image) = (reader.context, reader.ty.values.image.clone());
    if let Some(section) = reader.open(art, &image.value) {
        reader.ty.notes.art_section = ArtSection::Found;
        return Some(section);
    }
    if let Some(near) =
        art.lookalike(&image.value).filter(|&near| has_values_for_type(reader, near))
    {
        reader.ty.notes.is_absence_reported = true;
        reader.report(art.near_miss(near, &image.value).also(image.span, "the Image ID"));
    }
    let ty = &*reader.ty;
    let passes_over_own = !ty.is_own_image()
        && ty.class.is_ownable()
        && context.engine.is_game()
        && art
            .document
            .section(&ty.id.value)
            .found()
            .is_some_and(|own| has_values_for_type(reader, own));
    let had_one = matches!(ty.notes.art_section, ArtSection::Found | ArtSection::Lost);
    reader.ty.notes.art_section = if passes_over_own {
        ArtSection::OwnPassedOver
    } else if had_one && (ty.class.is_ownable() || ty.has_footprint_class()) {
        ArtSection::Lost
    } else {
        ArtSection::Missing
    };
    None
}

/// Whether an art section holds anything that the type would have taken from it.
#[cold]
fn has_values_for_type(reader: &Reader<'_, '_>, section: SectionId) -> bool {
    let fields = reader.context.art().peek(section).fields;
    let mut art_fields = FieldId::of_class(reader.ty.class)
        .filter(|field| matches!(field.ini, Some((Place::Art, _))));
    art_fields.any(|field| fields.get(reader.context.keys.of(field)).is_some())
}

fn read_image_section<'a>(reader: &mut Reader<'_, 'a>, art: &Section<'_, 'a>) {
    fields::read(reader, art, FieldId::THEATER);
    fields::read(reader, art, FieldId::NEW_THEATER);
    fields::read_ordinary(reader, art, Place::Art);
    if reader.ty.class.is_ownable() {
        read_art_image(reader, art);
    }
    if reader.ty.has_footprint_class() {
        foundation::read_first(reader, art);
    }
}

/// Only a building follows the art's `Image=`, unless `ArtImageSwap` is on.
fn read_art_image<'a>(reader: &mut Reader<'_, 'a>, art: &Section<'_, 'a>) {
    let (query, is_voxel) =
        (reader.query(FieldId::ART_IMAGE), reader.ty.values.has(Switches::VOXEL));
    let capacity = match reader.ty.class {
        Class::Building => Some(BUILDING_IMAGE_CAPACITY),
        Class::Infantry if is_voxel => None,
        Class::Aircraft if !is_voxel => None,
        _ => reader.context.swaps_images.then_some(ID_CAPACITY),
    };
    let Some(capacity) = capacity else {
        if let Some(entry) = art.fields.get(query.key) {
            let reason =
                "only a building follows `Image=` in the art, unless Phobos has `ArtImageSwap` on";
            reader.ignore(art, entry, query.topic, reason);
        }
        return;
    };
    if !fields::is_overridden(reader, art, FieldId::ART_IMAGE)
        && let Some(name) = fields::name(reader, art, query, capacity)
    {
        foundation::note_in_art_image(reader, &name.value);
        reader.ty.values.set_name(Slot::ArtImage, Some(name));
    }
}

/// Finds the theaters in which a letter is appended to the Image ID.
pub(super) fn find_theater_variants(reader: &mut Reader<'_, '_>) {
    let (context, values) = (reader.context, &mut reader.ty.values);
    values.variant_theaters = 0;
    if !values.has_any(Switches::THEATER_ART | Switches::ARCTIC_ART)
        || values.has(Switches::VOXEL)
        || !context.engine.is_game()
    {
        return;
    }
    let needs_section = values.has(Switches::THEATER_ART);
    for (index, theater) in (0..).zip(&context.settings.theaters) {
        let suffix = art_names::variant_suffix(&reader.ty.values, theater);
        let section = reader.open(context.art(), &[&reader.ty.values.image.value, suffix].concat());
        if suffix.is_empty() || needs_section && section.is_none() {
            continue;
        }
        let stem = section.filter(|_| reader.ty.class == Class::Building).and_then(|section| {
            Some(section.database.value(section.fields.get(context.keys.of(FieldId::ART_IMAGE))?))
        });
        reader.ty.values.variant_theaters |= 1 << index;
        reader.ty.values.set_name(Slot::VariantImage(index), stem);
    }
}
