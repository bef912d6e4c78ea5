//! The ground under a grid's objects, and the zones that follow both.

use std::mem::MaybeUninit;

use groundplan_runtime::{MapSize, hex::HexGrid, pack::Rating, square::Occupancy, zones::ZoneMap};

use crate::{
    boundary::{GpStatus, answer, found, given, guard, invalid, list},
    hex::GpHexGrid,
    pack::{GpPack, reader, theater_of, zone_of},
    square::GpOccupancy,
    values::{GpCell, GpHex},
    zones::ground_rows,
};

/// As `gp_occupancy_new`, with one of the pack's ratings for each cell by row, and one height unless
/// `heights` is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_occupancy_with_ground(
    pack: Option<&GpPack>,
    width: u32,
    height: u32,
    ratings: *const u8,
    heights: *const u8,
    out: Option<&mut MaybeUninit<Box<GpOccupancy>>>,
) -> GpStatus {
    answer(out, || {
        let size = MapSize::new(width, height).map_err(invalid)?;
        let (ratings, heights) = unsafe { ground_rows(size, ratings, heights) }?;
        Ok(Occupancy::with_ground(
            reader(pack)?,
            ZoneMap::new(size, ratings, heights).map_err(invalid)?,
        )
        .into())
    })
}

/// Gives the ground one of the pack's ratings.
#[unsafe(no_mangle)]
pub extern "C" fn gp_occupancy_set_rating(
    grid: Option<&mut GpOccupancy>,
    pack: Option<&GpPack>,
    at: GpCell,
    rating: u8,
) -> GpStatus {
    guard(|| {
        given(grid)?.map.set_rating(reader(pack)?, at.into(), Rating(rating));
        Ok(())
    })
}

/// Gives the ground a height.
#[unsafe(no_mangle)]
pub extern "C" fn gp_occupancy_set_height(
    grid: Option<&mut GpOccupancy>,
    at: GpCell,
    height: u8,
) -> GpStatus {
    guard(|| given(grid).map(|grid| grid.map.set_height(at.into(), height)))
}

/// Joins the ends of a bridge or a tunnel.
#[unsafe(no_mangle)]
pub extern "C" fn gp_occupancy_link(
    grid: Option<&mut GpOccupancy>,
    a: GpCell,
    b: GpCell,
) -> GpStatus {
    guard(|| given(grid).map(|grid| grid.map.link(a.into(), b.into())))
}

/// Removes a link that `gp_occupancy_link` made.
#[unsafe(no_mangle)]
pub extern "C" fn gp_occupancy_unlink(
    grid: Option<&mut GpOccupancy>,
    a: GpCell,
    b: GpCell,
) -> GpStatus {
    guard(|| found(given(grid)?.map.unlink(a.into(), b.into()).then_some(()), "such link"))
}

/// Chooses which of terrain's occupation bits part the zones.
#[unsafe(no_mangle)]
pub extern "C" fn gp_occupancy_set_theater(
    grid: Option<&mut GpOccupancy>,
    pack: Option<&GpPack>,
    theater: u32,
) -> GpStatus {
    guard(|| {
        given(grid)?.map.set_theater(theater_of(reader(pack)?, theater)?);
        Ok(())
    })
}

/// The number of a zone, with every object taken into account. A class can get between two places
/// if their numbers are the same.
#[unsafe(no_mangle)]
pub extern "C" fn gp_occupancy_zone(
    grid: Option<&mut GpOccupancy>,
    pack: Option<&GpPack>,
    movement_zone: u32,
    at: GpCell,
    out: Option<&mut MaybeUninit<u32>>,
) -> GpStatus {
    answer(out, || {
        let zones = given(grid)?.map.zones(zone_of(reader(pack)?, movement_zone)?);
        found(zones.zone(at.into()), "zone for this class there")
    })
}

/// Where a class can get in one step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_occupancy_successors(
    grid: Option<&GpOccupancy>,
    pack: Option<&GpPack>,
    movement_zone: u32,
    at: GpCell,
    out: *mut GpCell,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> GpStatus {
    guard(|| {
        let class = zone_of(reader(pack)?, movement_zone)?;
        unsafe {
            list(given(grid)?.map.ground().successors(class, at.into()), out, capacity, count)
        }
    })
}

/// As `gp_hex_new`, with one of the pack's ratings for each cell by row, and one height unless
/// `heights` is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_hex_with_ground(
    pack: Option<&GpPack>,
    width: u32,
    height: u32,
    ratings: *const u8,
    heights: *const u8,
    out: Option<&mut MaybeUninit<Box<GpHexGrid>>>,
) -> GpStatus {
    answer(out, || {
        let size = MapSize::new(width, height).map_err(invalid)?;
        let (ratings, heights) = unsafe { ground_rows(size, ratings, heights) }?;
        Ok(HexGrid::with_ground(
            reader(pack)?,
            ZoneMap::of_hexes(size, ratings, heights).map_err(invalid)?,
        )
        .into())
    })
}

/// Gives the ground one of the pack's ratings.
#[unsafe(no_mangle)]
pub extern "C" fn gp_hex_set_rating(
    grid: Option<&mut GpHexGrid>,
    pack: Option<&GpPack>,
    at: GpHex,
    rating: u8,
) -> GpStatus {
    guard(|| {
        given(grid)?.map.set_rating(reader(pack)?, at.into(), Rating(rating));
        Ok(())
    })
}

/// Gives the ground a height.
#[unsafe(no_mangle)]
pub extern "C" fn gp_hex_set_height(
    grid: Option<&mut GpHexGrid>,
    at: GpHex,
    height: u8,
) -> GpStatus {
    guard(|| given(grid).map(|grid| grid.map.set_height(at.into(), height)))
}

/// Forbids or allows building on a hex.
#[unsafe(no_mangle)]
pub extern "C" fn gp_hex_set_unbuildable(
    grid: Option<&mut GpHexGrid>,
    at: GpHex,
    is_unbuildable: bool,
) -> GpStatus {
    guard(|| given(grid).map(|grid| grid.map.set_unbuildable(at.into(), is_unbuildable)))
}

/// Joins the ends of a bridge or a tunnel.
#[unsafe(no_mangle)]
pub extern "C" fn gp_hex_link(grid: Option<&mut GpHexGrid>, a: GpHex, b: GpHex) -> GpStatus {
    guard(|| given(grid).map(|grid| grid.map.link(a.into(), b.into())))
}

/// Removes a link that `gp_hex_link` made.
#[unsafe(no_mangle)]
pub extern "C" fn gp_hex_unlink(grid: Option<&mut GpHexGrid>, a: GpHex, b: GpHex) -> GpStatus {
    guard(|| found(given(grid)?.map.unlink(a.into(), b.into()).then_some(()), "such link"))
}

/// Chooses which of terrain's occupation bits part the zones.
#[unsafe(no_mangle)]
pub extern "C" fn gp_hex_set_theater(
    grid: Option<&mut GpHexGrid>,
    pack: Option<&GpPack>,
    theater: u32,
) -> GpStatus {
    guard(|| {
        given(grid)?.map.set_theater(theater_of(reader(pack)?, theater)?);
        Ok(())
    })
}

/// The number of a zone, with every object taken into account. A class can get between two places
/// if their numbers are the same.
#[unsafe(no_mangle)]
pub extern "C" fn gp_hex_zone(
    grid: Option<&mut GpHexGrid>,
    pack: Option<&GpPack>,
    movement_zone: u32,
    at: GpHex,
    out: Option<&mut MaybeUninit<u32>>,
) -> GpStatus {
    answer(out, || {
        let zones = given(grid)?.map.zones(zone_of(reader(pack)?, movement_zone)?);
        found(zones.zone(at.into()), "zone for this class there")
    })
}

/// Where a class can get in one step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_hex_successors(
    grid: Option<&GpHexGrid>,
    pack: Option<&GpPack>,
    movement_zone: u32,
    at: GpHex,
    out: *mut GpHex,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> GpStatus {
    guard(|| {
        let class = zone_of(reader(pack)?, movement_zone)?;
        unsafe {
            list(given(grid)?.map.ground().successors(class, at.into()), out, capacity, count)
        }
    })
}
