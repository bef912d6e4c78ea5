//! Reading one type.

use std::{ffi::c_char, mem::MaybeUninit};

use groundplan_runtime::pack::{
    Direction, Flag, Footprint, Hex, HexShapes, Offsets, Role, Rotation, SquareShape,
};

use crate::{
    boundary::{
        GpStatus, Outcome, TextBuffer, answer, found, guard, list, report_length, room, text,
        variant,
    },
    pack::{GpPack, theater_of, type_of, utility},
    values::{GpCell, GpHex, GpKey, GpText},
};

#[repr(C)]
pub enum GpGrid {
    None,
    Square,
    Hex,
}

#[repr(C)]
pub struct GpTypeInfo {
    pub id: GpText,
    pub image: GpText,
    /// The name of a square footprint's size; empty if it is drawn or listed.
    pub foundation: GpText,
    /// A `GpClass`, or one more than the last for a class of the game's own.
    pub type_class: u32,
    pub index: u32,
    /// `GpFlag` bits.
    pub flags: u32,
    pub grid: GpGrid,
    /// Of a square footprint before rotation, or of a smudge.
    pub width: i32,
    pub height: i32,
    /// The stored value, or -1 for none.
    pub movement_zone: i32,
    pub adjacent: i32,
    pub z_shape_point_move: GpCell,
    pub temperate_occupation_bits: i32,
    pub snow_occupation_bits: i32,
    pub has_factory_exit: bool,
    pub factory_exit: GpCell,
}

#[repr(C)]
pub struct GpDoor {
    pub doorstep: GpCell,
    pub entrance: GpCell,
}

#[repr(C)]
pub enum GpShape {
    Outline,
    Interior,
    Combined,
    Peripheral,
    Build,
    InverseBuild,
}

#[repr(C)]
pub struct GpSupplyHex {
    pub hex: GpHex,
    pub word: u16,
}

fn square(pack: Option<&GpPack>, key: GpKey, rotation: i32) -> Outcome<SquareShape<'_>> {
    Ok(found(type_of(pack, key)?.square(), "square footprint for this type")?
        .rotated(Rotation::new(rotation)))
}

fn hex(pack: Option<&GpPack>, key: GpKey, direction: i32) -> Outcome<HexShapes<'_>> {
    Ok(found(type_of(pack, key)?.hex(), "hex footprint for this type")?
        .rotated(Direction::new(direction)))
}

pub(crate) fn hex_shape(
    pack: Option<&GpPack>,
    key: GpKey,
    direction: i32,
    shape: u32,
) -> Outcome<Offsets<'_, Hex>> {
    let getters = [
        HexShapes::outline,
        HexShapes::interior,
        HexShapes::combined,
        HexShapes::peripheral,
        HexShapes::build,
        HexShapes::inverse_build,
    ];
    Ok(variant(&getters, shape, "GpShape")?(&hex(pack, key, direction)?))
}

/// A type's class, names, flags and size.
#[unsafe(no_mangle)]
pub extern "C" fn gp_type_info(
    pack: Option<&GpPack>,
    key: GpKey,
    out: Option<&mut MaybeUninit<GpTypeInfo>>,
) -> GpStatus {
    answer(out, || {
        let ty = type_of(pack, key)?;
        let (grid, [width, height]) = match ty.footprint() {
            None => (GpGrid::None, ty.size()),
            Some(Footprint::Square(square)) => {
                (GpGrid::Square, [square.width() as i32, square.height() as i32])
            }
            Some(Footprint::Hex(_)) => (GpGrid::Hex, [0, 0]),
        };
        let [x, y] = ty.z_shape_point_move();
        Ok(GpTypeInfo {
            id: ty.id().into(),
            image: ty.image().into(),
            foundation: ty
                .square()
                .and_then(|square| square.foundation())
                .unwrap_or_default()
                .into(),
            type_class: ty.class() as u32,
            index: ty.index(),
            flags: ty.flags().into(),
            grid,
            width,
            height,
            movement_zone: ty.movement_zone().map_or(-1, |zone| zone.value.into()),
            adjacent: ty.adjacent(),
            z_shape_point_move: GpCell { x, y },
            temperate_occupation_bits: ty.occupation_bits(false),
            snow_occupation_bits: ty.occupation_bits(true),
            has_factory_exit: ty.factory_exit().is_some(),
            factory_exit: ty.factory_exit().unwrap_or_default().into(),
        })
    })
}

/// The cells of a square footprint after `rotation` clockwise quarter turns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_type_cells(
    pack: Option<&GpPack>,
    key: GpKey,
    rotation: i32,
    out: *mut GpCell,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> GpStatus {
    guard(|| unsafe { list(square(pack, key, rotation)?.cells(), out, capacity, count) })
}

/// Its exits, in the engine's order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_type_exits(
    pack: Option<&GpPack>,
    key: GpKey,
    rotation: i32,
    out: *mut GpCell,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> GpStatus {
    guard(|| unsafe { list(square(pack, key, rotation)?.exits(), out, capacity, count) })
}

/// The first door of a square footprint, turned by `rotation`. One that has no door
/// gives GP_STATUS_NOT_FOUND.
#[unsafe(no_mangle)]
pub extern "C" fn gp_type_door(
    pack: Option<&GpPack>,
    key: GpKey,
    rotation: i32,
    out: Option<&mut MaybeUninit<GpDoor>>,
) -> GpStatus {
    answer(out, || {
        let door = found(square(pack, key, rotation)?.door(), "door in this footprint")?;
        Ok(GpDoor { doorstep: door.doorstep.into(), entrance: door.entrance.into() })
    })
}

/// Every door of a footprint after so many clockwise steps. On hexes, x is q and y is r.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_type_doors(
    pack: Option<&GpPack>,
    key: GpKey,
    steps: i32,
    out: *mut GpDoor,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> GpStatus {
    guard(|| {
        let ty = type_of(pack, key)?;
        let on_squares =
            ty.square().into_iter().flat_map(|it| it.rotated(Rotation::new(steps)).doors());
        let on_hexes =
            ty.hex().into_iter().flat_map(|it| it.rotated(Direction::new(steps)).doors());
        let doors = (on_squares.map(|it| [it.doorstep, it.entrance].map(<[i32; 2]>::from)))
            .chain(on_hexes.map(|it| [it.doorstep, it.entrance].map(<[i32; 2]>::from)));
        let doors = doors.map(|door| door.map(|[x, y]| GpCell { x, y }));
        unsafe {
            list(
                doors.map(|[doorstep, entrance]| GpDoor { doorstep, entrance }),
                out,
                capacity,
                count,
            )
        }
    })
}

/// One `GpShape` of a hex footprint after `direction` clockwise sixths of a turn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_type_hexes(
    pack: Option<&GpPack>,
    key: GpKey,
    direction: i32,
    shape: u32,
    out: *mut GpHex,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> GpStatus {
    guard(|| unsafe { list(hex_shape(pack, key, direction, shape)?, out, capacity, count) })
}

/// An extra shape, by name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_type_named_hexes(
    pack: Option<&GpPack>,
    key: GpKey,
    direction: i32,
    name: *const c_char,
    out: *mut GpHex,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> GpStatus {
    guard(|| {
        let name = unsafe { text(name) }?;
        let (_, hexes) = found(
            hex(pack, key, direction)?.named().find(|&(known, _)| known == name),
            format_args!("shape `{name}`"),
        )?;
        unsafe { list(hexes, out, capacity, count) }
    })
}

/// Each hex's word in the grid of a `GpResource`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_type_supply(
    pack: Option<&GpPack>,
    key: GpKey,
    direction: i32,
    resource: u32,
    out: *mut GpSupplyHex,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> GpStatus {
    guard(|| {
        let words = hex(pack, key, direction)?.supply(utility(resource)?);
        unsafe {
            list(
                words.map(|(hex, word)| GpSupplyHex { hex: hex.into(), word: word.0 }),
                out,
                capacity,
                count,
            )
        }
    })
}

/// As a `candidate`: the first file that the bake found to exist.
pub const GP_ART_FOUND: u32 = 0xFFFF_FFFF;

/// Writes the name of the file that the engine tries `candidate`-th for a `GpRole`, with a NUL,
/// which `count` includes.
///
/// `loaded_in` is the theater in which the object was loaded, and `theater` the current one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_type_art(
    pack: Option<&GpPack>,
    key: GpKey,
    loaded_in: u32,
    theater: u32,
    role: u32,
    candidate: u32,
    out: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> GpStatus {
    guard(|| {
        let (ty, role) = (type_of(pack, key)?, variant(&Role::ALL, role, "GpRole")?);
        let (loaded_in, theater) =
            (theater_of(ty.pack(), loaded_in)?, theater_of(ty.pack(), theater)?);
        let mut files = ty
            .files(if ty.is(Flag::FollowsTheater) { theater } else { loaded_in })
            .filter(|file| file.role == role);
        let file = if candidate == GP_ART_FOUND {
            files.find(|file| file.exists == Some(true))
        } else {
            files.nth(candidate as usize)
        };
        let buffer = TextBuffer::fill(
            unsafe { room(out.cast(), capacity) }?,
            found(file, "such art file")?.name,
        );
        report_length(buffer.needed, capacity, count)
    })
}
