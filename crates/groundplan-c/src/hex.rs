//! Objects and supply networks on a hex grid.

use std::mem::MaybeUninit;

use groundplan_runtime::{
    Casualty, MapSize, ObjectId, ObjectState,
    hex::{HexGrid, NetworkId, Object},
    pack::Direction,
};

use crate::{
    boundary::{GpStatus, allowed, answer, fail, found, given, guard, invalid, list},
    casualties::{Casualties, GpCasualties},
    pack::{GpPack, reader, type_of, utility},
    square::GpBlocker,
    types::hex_shape,
    values::{GpHex, GpKey, GpObject},
};

/// A map of hexes, on which (q, r) is column q + floor(r / 2) of row r. It holds no pointer into
/// any pack.
pub struct GpHexGrid {
    pub(crate) map: HexGrid,
    pub(crate) casualties: Casualties,
}

impl From<HexGrid> for Box<GpHexGrid> {
    fn from(map: HexGrid) -> Self {
        GpHexGrid { map, casualties: Casualties::default() }.into()
    }
}

/// A type, a place for its anchor, and a number of clockwise sixths of a turn.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct GpHexPlacement {
    pub key: GpKey,
    pub at: GpHex,
    pub direction: i32,
}

#[repr(C)]
pub struct GpHexObjectInfo {
    pub placement: GpHexPlacement,
    pub is_under_construction: bool,
    pub is_switched_off: bool,
    /// The other end of a tunnel, or 0.
    pub partner: GpObject,
}

/// Makes an empty grid of hexes. Free it with `gp_hex_free`.
#[unsafe(no_mangle)]
pub extern "C" fn gp_hex_new(
    width: u32,
    height: u32,
    out: Option<&mut MaybeUninit<Box<GpHexGrid>>>,
) -> GpStatus {
    answer(out, || Ok(HexGrid::new(MapSize::new(width, height).map_err(invalid)?).into()))
}

/// `grid` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn gp_hex_free(grid: Option<Box<GpHexGrid>>) {
    drop(grid);
}

/// Applies an object by its outline, and joins it to the networks that it touches.
#[unsafe(no_mangle)]
pub extern "C" fn gp_hex_add(
    grid: Option<&mut GpHexGrid>,
    pack: Option<&GpPack>,
    placement: GpHexPlacement,
    is_under_construction: bool,
    out: Option<&mut MaybeUninit<GpObject>>,
) -> GpStatus {
    answer(out, || {
        let add = if is_under_construction { HexGrid::add_site } else { HexGrid::add };
        let added = add(
            &mut given(grid)?.map,
            type_of(pack, placement.key)?,
            placement.at.into(),
            Direction::new(placement.direction),
        );
        Ok(added.map_err(|refusal| fail(GpStatus::Refused, refusal))?.0)
    })
}

/// Takes an object off the grid.
#[unsafe(no_mangle)]
pub extern "C" fn gp_hex_remove(grid: Option<&mut GpHexGrid>, id: GpObject) -> GpStatus {
    guard(|| found(given(grid)?.map.remove(ObjectId(id)), "such object").map(drop))
}

/// Where an object stands, and what state it is in.
#[unsafe(no_mangle)]
pub extern "C" fn gp_hex_object(
    grid: Option<&GpHexGrid>,
    id: GpObject,
    out: Option<&mut MaybeUninit<GpHexObjectInfo>>,
) -> GpStatus {
    answer(out, || {
        let &Object { key, at, direction, is_under_construction, is_switched_off, partner, .. } =
            found(given(grid)?.map.object(ObjectId(id)), "such object")?;
        let placement =
            GpHexPlacement { key: key.0, at: at.into(), direction: direction.index() as i32 };
        Ok(GpHexObjectInfo {
            placement,
            is_under_construction,
            is_switched_off,
            partner: partner.map_or(0, |id| id.0),
        })
    })
}

/// Marks an object as being built, or as finished.
#[unsafe(no_mangle)]
pub extern "C" fn gp_hex_set_under_construction(
    grid: Option<&mut GpHexGrid>,
    id: GpObject,
    is_under_construction: bool,
) -> GpStatus {
    guard(|| {
        found(
            given(grid)?
                .map
                .set_under_construction(ObjectId(id), is_under_construction)
                .then_some(()),
            "such object",
        )
    })
}

/// Turns a switch on or off. Any other object gives GP_STATUS_REFUSED.
#[unsafe(no_mangle)]
pub extern "C" fn gp_hex_set_switch(
    grid: Option<&mut GpHexGrid>,
    id: GpObject,
    is_on: bool,
) -> GpStatus {
    guard(|| {
        allowed(given(grid)?.map.set_switch(ObjectId(id), is_on), "the object is not a switch")
    })
}

/// Makes two tunnels the ends of one. If `b` is 0, parts `a` from its other end.
#[unsafe(no_mangle)]
pub extern "C" fn gp_hex_pair(grid: Option<&mut GpHexGrid>, a: GpObject, b: GpObject) -> GpStatus {
    guard(|| match b {
        0 => given(grid).map(|grid| grid.map.unpair(ObjectId(a))),
        _ => allowed(
            given(grid)?.map.pair(ObjectId(a), ObjectId(b)),
            "the objects are not two tunnels",
        ),
    })
}

/// The objects at most `radius` steps from `centre`, each once. A radius of 0 is that hex alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_hex_within(
    grid: Option<&GpHexGrid>,
    centre: GpHex,
    radius: u32,
    out: *mut GpObject,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> GpStatus {
    guard(|| unsafe {
        list(given(grid)?.map.within(centre.into(), radius).map(|id| id.0), out, capacity, count)
    })
}

/// The objects under one `GpShape` of a type, were it so placed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_hex_in_shape(
    grid: Option<&GpHexGrid>,
    pack: Option<&GpPack>,
    placement: GpHexPlacement,
    shape: u32,
    out: *mut GpObject,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> GpStatus {
    guard(|| {
        let shape = hex_shape(pack, placement.key, placement.direction, shape)?;
        unsafe {
            list(
                given(grid)?.map.in_shape(shape, placement.at.into()).map(|id| id.0),
                out,
                capacity,
                count,
            )
        }
    })
}

/// The other objects in an object's peripheral shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_hex_neighbours(
    grid: Option<&GpHexGrid>,
    pack: Option<&GpPack>,
    id: GpObject,
    out: *mut GpObject,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> GpStatus {
    guard(|| unsafe {
        list(
            given(grid)?.map.neighbours(reader(pack)?, ObjectId(id)).map(|id| id.0),
            out,
            capacity,
            count,
        )
    })
}

/// Whether a type so placed would lie wholly in a dome's build shape.
#[unsafe(no_mangle)]
pub extern "C" fn gp_hex_fits_in_dome(
    grid: Option<&GpHexGrid>,
    pack: Option<&GpPack>,
    dome: GpObject,
    placement: GpHexPlacement,
    out: Option<&mut MaybeUninit<bool>>,
) -> GpStatus {
    answer(out, || {
        Ok(given(grid)?.map.fits_in_dome(
            ObjectId(dome),
            type_of(pack, placement.key)?,
            placement.at.into(),
            Direction::new(placement.direction),
        ))
    })
}

/// A hex's word in the grid of a `GpResource`, with its present links.
#[unsafe(no_mangle)]
pub extern "C" fn gp_hex_word(
    grid: Option<&GpHexGrid>,
    which: u32,
    hex: GpHex,
    out: Option<&mut MaybeUninit<u16>>,
) -> GpStatus {
    answer(out, || Ok(given(grid)?.map.word(utility(which)?, hex.into()).0))
}

/// The number of an object's network. An edit may renumber the networks that it touches.
#[unsafe(no_mangle)]
pub extern "C" fn gp_hex_network(
    grid: Option<&GpHexGrid>,
    which: u32,
    id: GpObject,
    out: Option<&mut MaybeUninit<u32>>,
) -> GpStatus {
    answer(out, || {
        Ok(found(
            given(grid)?.map.network(utility(which)?, ObjectId(id)),
            "such object in that supply grid",
        )?
        .0)
    })
}

/// Whether a `GpResource` flows between two objects.
#[unsafe(no_mangle)]
pub extern "C" fn gp_hex_supplies(
    grid: Option<&GpHexGrid>,
    which: u32,
    a: GpObject,
    b: GpObject,
    out: Option<&mut MaybeUninit<bool>>,
) -> GpStatus {
    answer(out, || Ok(given(grid)?.map.supplies(utility(which)?, ObjectId(a), ObjectId(b))))
}

/// Brings the objects, the ground and the zones up to date with a new pack. The list lasts until the grid's next reload, or its end.
#[unsafe(no_mangle)]
pub extern "C" fn gp_hex_reload(
    grid: Option<&mut GpHexGrid>,
    pack: Option<&GpPack>,
    out: Option<&mut MaybeUninit<GpCasualties>>,
) -> GpStatus {
    answer(out, || {
        let grid = given(grid)?;
        Ok(grid.casualties.keep(grid.map.reload(reader(pack)?)))
    })
}

/// Whether `gp_hex_add` would succeed. If not, it gives GP_STATUS_REFUSED.
#[unsafe(no_mangle)]
pub extern "C" fn gp_hex_can_add(
    grid: Option<&GpHexGrid>,
    pack: Option<&GpPack>,
    placement: GpHexPlacement,
) -> GpStatus {
    guard(|| {
        let verdict = given(grid)?.map.can_add(
            type_of(pack, placement.key)?,
            placement.at.into(),
            Direction::new(placement.direction),
        );
        verdict.map_err(|refusal| fail(GpStatus::Refused, refusal))
    })
}

/// Every hex at which the map's edge, a layer, a doorstep or the ground is in the way, and why.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_hex_blockers(
    grid: Option<&GpHexGrid>,
    pack: Option<&GpPack>,
    placement: GpHexPlacement,
    out: *mut GpBlocker,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> GpStatus {
    guard(|| unsafe {
        list(
            given(grid)?.map.blockers(
                type_of(pack, placement.key)?,
                placement.at.into(),
                Direction::new(placement.direction),
            ),
            out,
            capacity,
            count,
        )
    })
}

/// Every object.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_hex_objects(
    grid: Option<&GpHexGrid>,
    out: *mut GpObject,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> GpStatus {
    guard(|| unsafe { list(given(grid)?.map.objects().map(|(id, _)| id.0), out, capacity, count) })
}

/// The objects in one network of a `GpResource`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_hex_members(
    grid: Option<&GpHexGrid>,
    which: u32,
    network: u32,
    out: *mut GpObject,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> GpStatus {
    guard(|| unsafe {
        list(
            given(grid)?.map.members(utility(which)?, NetworkId(network)).map(|id| id.0),
            out,
            capacity,
            count,
        )
    })
}

/// Where and how a casualty stood.
#[unsafe(no_mangle)]
pub extern "C" fn gp_hex_casualty(
    grid: Option<&GpHexGrid>,
    id: GpObject,
    out: Option<&mut MaybeUninit<GpHexObjectInfo>>,
) -> GpStatus {
    answer(out, || {
        let &Casualty { key, state, .. } = given(grid)?.casualties.get(id)?;
        let ObjectState {
            at: [q, r], turn, is_under_construction, is_switched_off, partner, ..
        } = state;
        let placement = GpHexPlacement { key: key.0, at: GpHex { q, r }, direction: turn.into() };
        Ok(GpHexObjectInfo {
            placement,
            is_under_construction,
            is_switched_off,
            partner: partner.map_or(0, |id| id.0),
        })
    })
}

/// Puts a casualty of any earlier reload or load back under its old ID, if it fits now.
#[unsafe(no_mangle)]
pub extern "C" fn gp_hex_restore(
    grid: Option<&mut GpHexGrid>,
    pack: Option<&GpPack>,
    id: GpObject,
) -> GpStatus {
    guard(|| {
        let (grid, pack) = (given(grid)?, reader(pack)?);
        grid.casualties.restore(id, |casualty| grid.map.restore(pack, casualty))
    })
}
