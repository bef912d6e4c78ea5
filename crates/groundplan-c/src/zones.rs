//! Movement zones.

use std::mem::MaybeUninit;

use groundplan_runtime::{
    MapSize,
    pack::Rating,
    zones::{Buildings, ZoneMap, Zones},
};

use crate::{
    boundary::{GpStatus, Outcome, answer, fail, found, given, guard, invalid, items},
    pack::{GpPack, reader, theater_of, zone_of},
    square::GpOccupancy,
    values::GpCell,
};

/// A map's ground, and its zones for each class. It holds no pointer into any pack.
pub struct GpZones(pub(crate) ZoneMap);

pub(crate) unsafe fn ground_rows<'a>(
    size: MapSize,
    ratings: *const u8,
    heights: *const u8,
) -> Outcome<(&'a [Rating], Option<&'a [u8]>)> {
    let heights = (!heights.is_null()).then(|| unsafe { items(heights, size.n_cells()) });
    Ok((unsafe { items(ratings.cast(), size.n_cells()) }?, heights.transpose()?))
}

fn labelled<'z>(
    zones: Option<&'z GpZones>,
    pack: Option<&GpPack>,
    value: u32,
) -> Outcome<&'z Zones> {
    let labelled = given(zones)?.0.labelled(zone_of(reader(pack)?, value)?);
    labelled
        .ok_or_else(|| fail(GpStatus::Refused, "the zones are out of date; call gp_zones_update"))
}

/// Copies one rating, and one height unless `heights` is null, for each cell by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_zones_new(
    width: u32,
    height: u32,
    ratings: *const u8,
    heights: *const u8,
    out: Option<&mut MaybeUninit<Box<GpZones>>>,
) -> GpStatus {
    answer(out, || {
        let size = MapSize::new(width, height).map_err(invalid)?;
        let (ratings, heights) = unsafe { ground_rows(size, ratings, heights) }?;
        Ok(GpZones(ZoneMap::new(size, ratings, heights).map_err(invalid)?).into())
    })
}

/// `zones` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn gp_zones_free(zones: Option<Box<GpZones>>) {
    drop(zones);
}

/// Gives a cell one of the pack's ratings.
#[unsafe(no_mangle)]
pub extern "C" fn gp_zones_set_rating(
    zones: Option<&mut GpZones>,
    cell: GpCell,
    rating: u8,
) -> GpStatus {
    guard(|| given(zones).map(|zones| zones.0.set_rating(cell.into(), Rating(rating))))
}

/// Gives a cell a height.
#[unsafe(no_mangle)]
pub extern "C" fn gp_zones_set_height(
    zones: Option<&mut GpZones>,
    cell: GpCell,
    height: u8,
) -> GpStatus {
    guard(|| given(zones).map(|zones| zones.0.set_height(cell.into(), height)))
}

/// Joins the ends of a bridge or a tunnel.
#[unsafe(no_mangle)]
pub extern "C" fn gp_zones_link(zones: Option<&mut GpZones>, a: GpCell, b: GpCell) -> GpStatus {
    guard(|| given(zones).map(|zones| zones.0.link(a.into(), b.into())))
}

/// Removes a link that `gp_zones_link` made.
#[unsafe(no_mangle)]
pub extern "C" fn gp_zones_unlink(zones: Option<&mut GpZones>, a: GpCell, b: GpCell) -> GpStatus {
    guard(|| found(given(zones)?.0.unlink(a.into(), b.into()).then_some(()), "such link"))
}

/// Rates the cells under the terrain objects of `grid`, and under its buildings if they are to block.
#[unsafe(no_mangle)]
pub extern "C" fn gp_zones_set_objects(
    zones: Option<&mut GpZones>,
    grid: Option<&GpOccupancy>,
    pack: Option<&GpPack>,
    theater: u32,
    buildings_block: bool,
) -> GpStatus {
    guard(|| {
        let (pack, buildings) =
            (reader(pack)?, if buildings_block { Buildings::Block } else { Buildings::Ignored });
        given(zones)?.0.set_objects(&given(grid)?.map, pack, theater_of(pack, theater)?, buildings);
        Ok(())
    })
}

/// Labels one movement zone's cells, if anything that matters to it has changed.
#[unsafe(no_mangle)]
pub extern "C" fn gp_zones_update(
    zones: Option<&mut GpZones>,
    pack: Option<&GpPack>,
    movement_zone: u32,
) -> GpStatus {
    guard(|| {
        given(zones)?.0.label(zone_of(reader(pack)?, movement_zone)?);
        Ok(())
    })
}

/// The number of a cell's zone. `GP_STATUS_REFUSED` means that `gp_zones_update` is due.
#[unsafe(no_mangle)]
pub extern "C" fn gp_zones_zone(
    zones: Option<&GpZones>,
    pack: Option<&GpPack>,
    movement_zone: u32,
    cell: GpCell,
    out: Option<&mut MaybeUninit<u32>>,
) -> GpStatus {
    answer(out, || {
        found(
            labelled(zones, pack, movement_zone)?.zone(cell.into()),
            "zone for this class on that cell",
        )
    })
}

/// Whether the class can get from one cell to the other, with the same proviso.
#[unsafe(no_mangle)]
pub extern "C" fn gp_zones_same(
    zones: Option<&GpZones>,
    pack: Option<&GpPack>,
    movement_zone: u32,
    a: GpCell,
    b: GpCell,
    out: Option<&mut MaybeUninit<bool>>,
) -> GpStatus {
    answer(out, || Ok(labelled(zones, pack, movement_zone)?.same_zone(a.into(), b.into())))
}

/// Gives each cell the rating of the same name in a new pack.
#[unsafe(no_mangle)]
pub extern "C" fn gp_zones_reload(zones: Option<&mut GpZones>, pack: Option<&GpPack>) -> GpStatus {
    guard(|| {
        given(zones)?.0.reload(reader(pack)?);
        Ok(())
    })
}
