//! Saving and loading the grids.

use std::mem::MaybeUninit;

use groundplan_runtime::{LoadError, Save, hex::HexGrid, square::Occupancy, zones::ZoneMap};

use crate::{
    boundary::{GpStatus, Outcome, answer, fail, given, guard, items, list},
    casualties::GpCasualties,
    hex::GpHexGrid,
    pack::{GpPack, reader},
    square::GpOccupancy,
    zones::GpZones,
};

unsafe fn load<T>(
    bytes: *const u8,
    len: usize,
    build: impl FnOnce(&Save) -> Result<T, LoadError>,
) -> Outcome<T> {
    let save = Save::from_bytes(unsafe { items(bytes, len) }?);
    save.and_then(|save| build(&save)).map_err(|error| fail(GpStatus::BadSave, error))
}

/// The whole grid as bytes. `pack` is the one in use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_occupancy_save(
    grid: Option<&GpOccupancy>,
    pack: Option<&GpPack>,
    out: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> GpStatus {
    guard(|| unsafe { list(given(grid)?.map.save(reader(pack)?).to_bytes(), out, capacity, count) })
}

/// A saved grid under this or a later pack, and the objects that no longer fit. Objects keep their IDs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_occupancy_load(
    bytes: *const u8,
    len: usize,
    pack: Option<&GpPack>,
    casualties: Option<&mut MaybeUninit<GpCasualties>>,
    out: Option<&mut MaybeUninit<Box<GpOccupancy>>>,
) -> GpStatus {
    answer(out, || {
        let (pack, casualties) = (reader(pack)?, given(casualties)?);
        let (map, lost) = unsafe { load(bytes, len, |save| Occupancy::load(save, pack)) }?;
        let mut grid = Box::<GpOccupancy>::from(map);
        casualties.write(grid.casualties.keep(lost));
        Ok(grid)
    })
}

/// The whole grid as bytes. `pack` is the one in use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_hex_save(
    grid: Option<&GpHexGrid>,
    pack: Option<&GpPack>,
    out: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> GpStatus {
    guard(|| unsafe { list(given(grid)?.map.save(reader(pack)?).to_bytes(), out, capacity, count) })
}

/// A saved grid under this or a later pack, and the objects that no longer fit. Objects keep their IDs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_hex_load(
    bytes: *const u8,
    len: usize,
    pack: Option<&GpPack>,
    casualties: Option<&mut MaybeUninit<GpCasualties>>,
    out: Option<&mut MaybeUninit<Box<GpHexGrid>>>,
) -> GpStatus {
    answer(out, || {
        let (pack, casualties) = (reader(pack)?, given(casualties)?);
        let (map, lost) = unsafe { load(bytes, len, |save| HexGrid::load(save, pack)) }?;
        let mut grid = Box::<GpHexGrid>::from(map);
        casualties.write(grid.casualties.keep(lost));
        Ok(grid)
    })
}

/// The whole grid as bytes. `pack` is the one in use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_zones_save(
    grid: Option<&GpZones>,
    pack: Option<&GpPack>,
    out: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> GpStatus {
    guard(|| unsafe { list(given(grid)?.0.save(reader(pack)?).to_bytes(), out, capacity, count) })
}

/// Saved ground, with the ratings of the same names in this or a later pack.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_zones_load(
    bytes: *const u8,
    len: usize,
    pack: Option<&GpPack>,
    out: Option<&mut MaybeUninit<Box<GpZones>>>,
) -> GpStatus {
    answer(out, || {
        let pack = reader(pack)?;
        Ok(GpZones(unsafe { load(bytes, len, |save| ZoneMap::load(save, pack)) }?).into())
    })
}
