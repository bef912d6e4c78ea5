//! What follows from a type's values once they are complete.

use std::sync::Arc;

use foldhash::HashMap;
use groundplan_pack::{Cell, Class, Extension, Flag, Letter, Role, TypeKey};

use super::{art_names, context::Context};
use crate::{
    base::{Name, Spanned},
    engine::{Engine, GameFiles, Obstacle, Theater},
    model::{ArtFile, Derived, Footprint, Reference, Settings, Type, Values},
    schema::{FieldId, FieldKind, Slot, Switches},
};

/// A building this wide is drawn without the shared depth shape.
const OWN_DEPTH_WIDTH: u16 = 6;
/// The classes in which `ShareSource` is sought, in order.
const MODEL_OWNERS: [Class; 4] =
    [Class::Vehicle, Class::Infantry, Class::Aircraft, Class::Building];

/// `shared_model` is the Image ID of the type that `ShareSource` names.
pub(super) fn derive(context: &Context<'_>, ty: &mut Type, shared_model: Option<&Spanned<Name>>) {
    let (engine, settings, values) = (context.engine, context.settings, &ty.values);
    // Only the built-in classes have art and flags.
    if ty.class == Class::Custom {
        ty.derived.flags = (values.switches & (Switches::DEFINED | Switches::LISTED)).bits() as u16;
        return;
    }
    let mut art = art_names::list(settings, ty, shared_model);
    if let Some(index) = context.art_files {
        art.iter_mut().for_each(|file| look_for(file, values, &settings.theaters, index));
    }
    let hiding_flag = context.art_files.and_then(|index| hiding_flag(settings, ty, &art, index));
    let is_building = ty.class == Class::Building && values.has(Switches::DEFINED);
    let width = match &values.footprint {
        Some(Footprint::Foundation { size, .. }) => size.width,
        Some(Footprint::Square(square)) => square.width,
        Some(Footprint::Hex(_)) | None => 0,
    };
    let is_never_base = is_building && engine.never_base_normal.iter().any(|id| ty.id.value.is(id));
    let computed = [
        (
            Flag::Burrows,
            values.zone.is_some_and(|zone| settings.zones.zones[usize::from(zone)].burrows),
        ),
        (Flag::FollowsTheater, art_names::follows_theater(engine, ty, &art)),
        (Flag::SharedDepthShape, is_building && engine.is_game() && width < OWN_DEPTH_WIDTH),
        (Flag::BaseNormal, values.has(Switches::BASE_NORMAL) && !is_never_base),
    ];
    let flags = computed.into_iter().fold(values.switches.bits() as u16, |flags, (flag, is_on)| {
        if is_on { flags | flag.bit() } else { flags & !flag.bit() }
    });
    let factory_exit = factory_exit(engine, values);
    ty.notes.idle_new_theater = if values.has(Switches::NEW_THEATER) {
        art_names::why_new_theater_is_idle(engine, ty, &art)
    } else {
        None
    };
    ty.notes.hiding_flag = hiding_flag;
    ty.derived = Derived { flags, factory_exit, art };
}

/// For a type whose main image is in no theater, the flag whose other value would find it.
fn hiding_flag(
    settings: &Settings,
    ty: &Type,
    art: &[ArtFile],
    index: &GameFiles,
) -> Option<FieldId> {
    let is_found =
        |file: &ArtFile| file.role == Role::Main && (file.found_in != 0 || file.obstacle.is_some());
    if !settings.engine.is_game() || art.is_empty() || art.iter().any(is_found) {
        return None;
    }
    let mut other = Type::new(ty.class, ty.key, ty.id.clone());
    other.values = ty.values.clone();
    [FieldId::VOXEL, FieldId::THEATER, FieldId::NEW_THEATER].into_iter().find(|field| {
        let FieldKind::Switch(flag) = field.kind else { return false };
        other.values.switches = ty.values.switches ^ flag;
        let mut files = art_names::list(settings, &other, None);
        files.iter_mut().filter(|file| file.role == Role::Main).any(|file| {
            look_for(file, &other.values, &settings.theaters, index);
            is_found(file)
        })
    })
}

fn factory_exit(engine: &Engine, values: &Values) -> Option<Cell> {
    if !values.has(Switches::WEAPONS_FACTORY) {
        return None;
    }
    values.factory_exit.or_else(|| match values.footprint.as_ref()? {
        Footprint::Foundation { size, .. } => size.exit(engine.factory_slot?),
        Footprint::Square(square) => {
            square.doors.first().map(|door| door.doorstep).or(values.custom_factory_exit)
        }
        Footprint::Hex(_) => None,
    })
}

/// Finds the theaters in which a file exists.
fn look_for(file: &mut ArtFile, values: &Values, theaters: &[Theater], index: &GameFiles) {
    let uses_ordinary_search = match file.role {
        Role::Main => values.has(Switches::DEMAND_LOAD),
        Role::Buildup => {
            values.has(Switches::DEMAND_LOAD_BUILDUP) || file.letter == Letter::Generic
        }
        _ => false,
    };
    let is_plain_shape =
        matches!(file.extension, Extension::Shape | Extension::Theater) && !uses_ordinary_search;
    let varies = file.letter == Letter::Theater
        || file.extension == Extension::Theater
        || art_names::has_placeholder(file);
    let mut remaining = file.theaters;
    while remaining != 0 {
        // A name that is the same everywhere is looked up once for all theaters.
        let first = remaining.trailing_zeros();
        let asked = if varies { 1 << first } else { remaining };
        remaining &= !asked;
        let presence = index.presence(&file.name(theaters, first as usize), is_plain_shape);
        file.found_in |= presence.theaters & asked;
        let is_empty = matches!(presence.obstacle, Some(Obstacle::Empty { .. }));
        if (presence.theaters & asked != asked || is_empty) && file.obstacle.is_none() {
            file.obstacle = presence.obstacle.map(Box::new);
        }
    }
}

/// Gives each piece of debris that has a `ShareSource` the model of that type. `types` is in order of class.
pub(super) fn share_models(
    context: &Context<'_>,
    types: &mut [Arc<Type>],
    references: &mut Vec<Reference>,
) {
    let (others, debris) =
        types.split_at_mut(types.partition_point(|ty| ty.class < Class::VoxelAnimation));
    let mut borrowers =
        debris.iter_mut().filter(|ty| ty.values.name(Slot::ShareSource).is_some()).peekable();
    if borrowers.peek().is_none() {
        return;
    }
    let owners = others.iter().take_while(|ty| ty.class.is_ownable());
    let images: HashMap<_, _> = owners.map(|ty| (ty.key, &ty.values.image)).collect();
    for ty in borrowers.map(Arc::make_mut) {
        let Some(source) = ty.values.name(Slot::ShareSource) else { continue };
        let keys = MODEL_OWNERS.map(|class| TypeKey::new(class, &source.value.text()));
        let owner = keys.into_iter().find(|key| images.contains_key(key));
        references.extend(owner.map(|to| Reference { from: Some(ty.key), to, span: source.span }));
        derive(context, ty, owner.map(|key| images[&key]));
    }
}
