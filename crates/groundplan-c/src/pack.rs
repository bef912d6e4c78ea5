//! Opening a pack and finding its types.

use std::{ffi::c_char, mem::MaybeUninit};

use groundplan_runtime::{
    OpenError, OwnedPack,
    pack::{
        Class, MovementZone, Pack, Resource, Theater, Type, TypeKey, Utility,
        layout::MAX_NAMED_UTILITIES,
    },
};

use crate::{
    boundary::{
        GpStatus, Outcome, answer, fail, found, given, guard, invalid, items, list, text, variant,
    },
    values::{GpKey, GpText},
};

/// A checked pack. It never changes.
pub struct GpPack(pub(crate) OwnedPack);

#[repr(C)]
pub struct GpPackInfo {
    pub engine: GpText,
    pub hash: u64,
    pub n_types: u32,
    pub n_theaters: u32,
    pub n_movement_zones: u32,
    pub n_ratings: u32,
    pub art_searched: bool,
}

#[repr(C)]
pub struct GpTheaterInfo {
    pub name: GpText,
    pub extension: GpText,
    pub arctic: bool,
}

#[repr(C)]
pub struct GpZoneInfo {
    pub name: GpText,
    /// Bit n is set if the class accepts rating n.
    pub accepted: u32,
}

pub(crate) fn reader<'p>(pack: Option<&'p GpPack>) -> Outcome<&'p Pack<'p>> {
    Ok(given(pack)?.0.pack())
}

pub(crate) fn type_of(pack: Option<&GpPack>, key: GpKey) -> Outcome<Type<'_>> {
    found(reader(pack)?.by_key(TypeKey(key)), format_args!("type with the key {}", TypeKey(key)))
}

pub(crate) fn theater_of<'p>(pack: &Pack<'p>, index: u32) -> Outcome<Theater<'p>> {
    found(pack.theaters().nth(index as usize), format_args!("theater {index}"))
}

pub(crate) fn zone_of<'p>(pack: &Pack<'p>, value: u32) -> Outcome<MovementZone<'p>> {
    found(pack.movement_zones().nth(value as usize), format_args!("movement zone {value}"))
}

pub(crate) fn utility(number: u32) -> Outcome<Utility> {
    let is_possible = (number as usize) < Resource::ALL.len() + MAX_NAMED_UTILITIES;
    is_possible
        .then_some(Utility(number as u8))
        .ok_or_else(|| invalid(format_args!("{number} is not a GpResource")))
}

pub(crate) fn open_failure(error: &OpenError) -> GpStatus {
    fail(if matches!(error, OpenError::Io(..)) { GpStatus::Io } else { GpStatus::BadPack }, error)
}

/// Reads and checks a file, and closes it again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_pack_open(
    path: *const c_char,
    out: Option<&mut MaybeUninit<Box<GpPack>>>,
) -> GpStatus {
    answer(out, || {
        Ok(GpPack(OwnedPack::read(unsafe { text(path) }?).map_err(|error| open_failure(&error))?)
            .into())
    })
}

/// Copies and checks `len` bytes, which the caller may then free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_pack_from_memory(
    bytes: *const u8,
    len: usize,
    out: Option<&mut MaybeUninit<Box<GpPack>>>,
) -> GpStatus {
    answer(out, || {
        Ok(GpPack(
            OwnedPack::new(unsafe { items(bytes, len) }?.to_vec())
                .map_err(|error| fail(GpStatus::BadPack, error))?,
        )
        .into())
    })
}

/// Makes another handle on the same bytes, to be freed on its own.
#[unsafe(no_mangle)]
pub extern "C" fn gp_pack_clone(
    pack: Option<&GpPack>,
    out: Option<&mut MaybeUninit<Box<GpPack>>>,
) -> GpStatus {
    answer(out, || Ok(GpPack(given(pack)?.0.clone()).into()))
}

/// `pack` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn gp_pack_free(pack: Option<Box<GpPack>>) {
    drop(pack);
}

/// The pack's engine and hash, and how many it has of each thing.
#[unsafe(no_mangle)]
pub extern "C" fn gp_pack_info(
    pack: Option<&GpPack>,
    out: Option<&mut MaybeUninit<GpPackInfo>>,
) -> GpStatus {
    answer(out, || {
        let pack = reader(pack)?;
        Ok(GpPackInfo {
            engine: pack.engine().into(),
            hash: pack.hash(),
            n_types: pack.types().len() as u32,
            n_theaters: pack.theaters().len() as u32,
            n_movement_zones: pack.movement_zones().len() as u32,
            n_ratings: pack.ratings().len() as u32,
            art_searched: pack.art_searched(),
        })
    })
}

/// The theater with this index, which is less than `n_theaters`.
#[unsafe(no_mangle)]
pub extern "C" fn gp_pack_theater(
    pack: Option<&GpPack>,
    theater: u32,
    out: Option<&mut MaybeUninit<GpTheaterInfo>>,
) -> GpStatus {
    answer(out, || {
        let Theater { name, extension, arctic, .. } = theater_of(reader(pack)?, theater)?;
        Ok(GpTheaterInfo { name: name.into(), extension: extension.into(), arctic })
    })
}

/// The movement zone with this value, which is less than `n_movement_zones`.
#[unsafe(no_mangle)]
pub extern "C" fn gp_pack_movement_zone(
    pack: Option<&GpPack>,
    value: u32,
    out: Option<&mut MaybeUninit<GpZoneInfo>>,
) -> GpStatus {
    answer(out, || {
        zone_of(reader(pack)?, value)
            .map(|zone| GpZoneInfo { name: zone.name.into(), accepted: zone.accepted })
    })
}

/// The number of the cell rating with this name, such as "water".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_pack_rating(
    pack: Option<&GpPack>,
    name: *const c_char,
    out: Option<&mut MaybeUninit<u8>>,
) -> GpStatus {
    answer(out, || {
        let name = unsafe { text(name) }?;
        Ok(found(reader(pack)?.rating(name), format_args!("rating `{name}`"))?.0)
    })
}

/// The number of a supply network by its name, for wherever a `GpResource` is taken.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_pack_utility(
    pack: Option<&GpPack>,
    name: *const c_char,
    out: Option<&mut MaybeUninit<u32>>,
) -> GpStatus {
    answer(out, || {
        let name = unsafe { text(name) }?;
        Ok(found(reader(pack)?.utility(name), format_args!("network `{name}`"))?.0.into())
    })
}

/// The key of the type of a `GpClass` with this ID, in any case.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_pack_find(
    pack: Option<&GpPack>,
    type_class: u32,
    id: *const c_char,
    out: Option<&mut MaybeUninit<GpKey>>,
) -> GpStatus {
    answer(out, || {
        let (class, id) = (variant(&Class::ALL, type_class, "GpClass")?, unsafe { text(id) }?);
        Ok(found(reader(pack)?.by_id(class, id), format_args!("{class} `{id}`"))?.key().0)
    })
}

/// The key of the type at an engine's index. Indexes have no gaps, so this can list a class.
#[unsafe(no_mangle)]
pub extern "C" fn gp_pack_find_index(
    pack: Option<&GpPack>,
    type_class: u32,
    index: u32,
    out: Option<&mut MaybeUninit<GpKey>>,
) -> GpStatus {
    answer(out, || {
        let class = variant(&Class::ALL, type_class, "GpClass")?;
        Ok(found(
            reader(pack)?.by_index(class, index),
            format_args!("{class} with the index {index}"),
        )?
        .key()
        .0)
    })
}

/// The keys of the types with this Image ID, in any case.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_pack_find_image(
    pack: Option<&GpPack>,
    image: *const c_char,
    out: *mut GpKey,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> GpStatus {
    guard(|| unsafe {
        list(reader(pack)?.by_image(text(image)?).map(|ty| ty.key().0), out, capacity, count)
    })
}
