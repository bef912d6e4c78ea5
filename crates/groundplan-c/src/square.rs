//! Placement on a square grid.

use std::{ffi::c_void, mem::MaybeUninit};

use groundplan_runtime::{
    Casualty, MapSize, ObjectId, ObjectState, Point,
    pack::Rotation,
    square::{Blocker, Mover, Object, Obstacle, Occupancy, Piece, Positions},
};

use crate::{
    boundary::{
        GpStatus, Outcome, allowed, answer, fail, found, given, guard, invalid, list, variant,
    },
    casualties::{Casualties, GpCasualties},
    pack::{GpPack, reader, type_of},
    values::{GpCell, GpKey, GpObject},
};

/// Who stands where on a square map. It holds no pointer into any pack.
pub struct GpOccupancy {
    pub(crate) map: Occupancy,
    positions: Positions,
    pub(crate) casualties: Casualties,
}

impl From<Occupancy> for Box<GpOccupancy> {
    fn from(map: Occupancy) -> Self {
        GpOccupancy { positions: Positions::new(&map), map, casualties: Casualties::default() }
            .into()
    }
}

/// A type, a place for its anchor, and a number of clockwise quarter turns.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct GpPlacement {
    pub key: GpKey,
    pub at: GpCell,
    pub rotation: i32,
}

#[repr(C)]
pub enum GpObstacle {
    OffMap,
    Unbuildable,
    Object,
    /// Another building's doorstep.
    Doorstep,
    /// A rating that the type's `ground` or `ground_at` does not list.
    Ground,
    /// Nothing that its `stands_on` lists.
    NoBase,
    /// No rating that its `beside` lists. The cell is the anchor.
    NotBeside,
}

#[repr(C)]
pub struct GpBlocker {
    /// On hexes, x is q and y is r.
    pub cell: GpCell,
    /// Whether the cell would be the new building's doorstep.
    pub is_doorstep: bool,
    pub obstacle: GpObstacle,
    /// The object in the way, or 0.
    pub object: GpObject,
}

#[repr(C)]
pub struct GpObjectInfo {
    pub placement: GpPlacement,
    pub player: u32,
    pub is_open: bool,
}

#[repr(C)]
pub enum GpMover {
    Infantry,
    /// Infantry in an arctic theater.
    ArcticInfantry,
    Vehicle,
    /// A vehicle that can destroy terrain.
    Destroyer,
}

#[repr(C)]
pub struct GpCellInfo {
    /// The object that stands here, or 0.
    pub occupant: GpObject,
    pub is_bib: bool,
    /// The infantry spots that are free: 1 north-east, 2 south-west, 4 south-east.
    pub free_spots: u8,
}

impl<P: Point> From<Blocker<P>> for GpBlocker {
    fn from(Blocker { cell, is_doorstep, obstacle }: Blocker<P>) -> Self {
        let (obstacle, object) = match obstacle {
            Obstacle::OffMap => (GpObstacle::OffMap, 0),
            Obstacle::Object(id) => (GpObstacle::Object, id.0),
            Obstacle::Doorstep(id) => (GpObstacle::Doorstep, id.0),
            Obstacle::Ground(_) => (GpObstacle::Ground, 0),
            Obstacle::NoBase => (GpObstacle::NoBase, 0),
            Obstacle::NotBeside => (GpObstacle::NotBeside, 0),
            _ => (GpObstacle::Unbuildable, 0),
        };
        let [x, y] = cell.into();
        Self { cell: GpCell { x, y }, is_doorstep, obstacle, object }
    }
}

fn piece(pack: Option<&GpPack>, key: GpKey, rotation: i32) -> Outcome<Piece<'_>> {
    found(
        Piece::new(type_of(pack, key)?, Rotation::new(rotation)),
        "square footprint for this type",
    )
}

fn object(grid: Option<&GpOccupancy>, id: GpObject) -> Outcome<&Object> {
    found(given(grid)?.map.object(ObjectId(id)), "such object")
}

fn mover(number: u32) -> Outcome<Mover> {
    let [infantry, arctic_infantry] = [false, true].map(|arctic| Mover::Infantry { arctic });
    let [vehicle, destroyer] =
        [false, true].map(|destroys_terrain| Mover::Vehicle { destroys_terrain });
    variant(&[infantry, arctic_infantry, vehicle, destroyer], number, "GpMover")
}

/// Makes an empty grid of square cells. Free it with `gp_occupancy_free`.
#[unsafe(no_mangle)]
pub extern "C" fn gp_occupancy_new(
    width: u32,
    height: u32,
    out: Option<&mut MaybeUninit<Box<GpOccupancy>>>,
) -> GpStatus {
    answer(out, || Ok(Occupancy::new(MapSize::new(width, height).map_err(invalid)?).into()))
}

/// `grid` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn gp_occupancy_free(grid: Option<Box<GpOccupancy>>) {
    drop(grid);
}

/// Forbids or allows building on a cell.
#[unsafe(no_mangle)]
pub extern "C" fn gp_occupancy_set_unbuildable(
    grid: Option<&mut GpOccupancy>,
    cell: GpCell,
    is_unbuildable: bool,
) -> GpStatus {
    guard(|| given(grid).map(|grid| grid.map.set_unbuildable(cell.into(), is_unbuildable)))
}

/// Whether `gp_occupancy_place` would succeed.
#[unsafe(no_mangle)]
pub extern "C" fn gp_occupancy_fits(
    grid: Option<&GpOccupancy>,
    pack: Option<&GpPack>,
    placement: GpPlacement,
    out: Option<&mut MaybeUninit<bool>>,
) -> GpStatus {
    answer(out, || {
        Ok(given(grid)?
            .map
            .fits(&piece(pack, placement.key, placement.rotation)?, placement.at.into()))
    })
}

/// Every cell that is in the way, and why.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_occupancy_blockers(
    grid: Option<&GpOccupancy>,
    pack: Option<&GpPack>,
    placement: GpPlacement,
    out: *mut GpBlocker,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> GpStatus {
    guard(|| {
        let piece = piece(pack, placement.key, placement.rotation)?;
        unsafe {
            list(given(grid)?.map.blockers(&piece, placement.at.into()), out, capacity, count)
        }
    })
}

/// Every anchor at which a type fits. Each row has (width + 63) / 64 words, with column x in bit
/// x % 64 of word x / 64.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_occupancy_positions(
    grid: Option<&mut GpOccupancy>,
    pack: Option<&GpPack>,
    key: GpKey,
    rotation: i32,
    out: *mut u64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> GpStatus {
    guard(|| {
        let GpOccupancy { map, positions, .. } = given(grid)?;
        map.find_positions(&piece(pack, key, rotation)?, positions);
        unsafe { list(positions.rows().flatten().copied(), out, capacity, count) }
    })
}

/// Whether one of `player`'s buildings that extend a base is within reach.
#[unsafe(no_mangle)]
pub extern "C" fn gp_occupancy_is_near_base(
    grid: Option<&GpOccupancy>,
    pack: Option<&GpPack>,
    placement: GpPlacement,
    player: u32,
    out: Option<&mut MaybeUninit<bool>>,
) -> GpStatus {
    answer(out, || {
        Ok(given(grid)?.map.is_near_base(
            &piece(pack, placement.key, placement.rotation)?,
            placement.at.into(),
            player,
        ))
    })
}

/// Places an object for a player, and gives its ID.
#[unsafe(no_mangle)]
pub extern "C" fn gp_occupancy_place(
    grid: Option<&mut GpOccupancy>,
    pack: Option<&GpPack>,
    placement: GpPlacement,
    player: u32,
    out: Option<&mut MaybeUninit<GpObject>>,
) -> GpStatus {
    answer(out, || {
        let placed = given(grid)?.map.place(
            &piece(pack, placement.key, placement.rotation)?,
            placement.at.into(),
            player,
        );
        Ok(placed.map_err(|blocker| fail(GpStatus::Refused, blocker))?.0)
    })
}

/// Takes an object off the grid.
#[unsafe(no_mangle)]
pub extern "C" fn gp_occupancy_remove(grid: Option<&mut GpOccupancy>, id: GpObject) -> GpStatus {
    guard(|| found(given(grid)?.map.remove(ObjectId(id)), "such object").map(drop))
}

/// What is on a cell. `arctic` says which occupation bits count.
#[unsafe(no_mangle)]
pub extern "C" fn gp_occupancy_cell(
    grid: Option<&GpOccupancy>,
    cell: GpCell,
    arctic: bool,
    out: Option<&mut MaybeUninit<GpCellInfo>>,
) -> GpStatus {
    answer(out, || {
        let (map, cell) = (&given(grid)?.map, cell.into());
        Ok(GpCellInfo {
            occupant: map.occupant(cell).map_or(0, |id| id.0),
            is_bib: map.is_bib(cell),
            free_spots: map.free_spots(cell, arctic),
        })
    })
}

/// Where an object stands, whose it is, and whether it is open.
#[unsafe(no_mangle)]
pub extern "C" fn gp_occupancy_object(
    grid: Option<&GpOccupancy>,
    id: GpObject,
    out: Option<&mut MaybeUninit<GpObjectInfo>>,
) -> GpStatus {
    answer(out, || {
        let &Object { key, at, rotation, player, is_open, .. } = object(grid, id)?;
        Ok(GpObjectInfo {
            placement: GpPlacement { key: key.0, at: at.into(), rotation: rotation.index() as i32 },
            player,
            is_open,
        })
    })
}

/// The cells that an object occupies, which are also those that it covers on the radar.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_occupancy_object_cells(
    grid: Option<&GpOccupancy>,
    id: GpObject,
    out: *mut GpCell,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> GpStatus {
    guard(|| unsafe { list(object(grid, id)?.cells.iter().copied(), out, capacity, count) })
}

/// Opens or closes a gate. Any other object gives GP_STATUS_REFUSED.
#[unsafe(no_mangle)]
pub extern "C" fn gp_occupancy_set_gate_open(
    grid: Option<&mut GpOccupancy>,
    id: GpObject,
    is_open: bool,
) -> GpStatus {
    guard(|| {
        allowed(given(grid)?.map.set_gate_open(ObjectId(id), is_open), "the object is not a gate")
    })
}

/// Whether the objects let a `GpMover` onto a cell.
#[unsafe(no_mangle)]
pub extern "C" fn gp_occupancy_can_enter(
    grid: Option<&GpOccupancy>,
    cell: GpCell,
    who: u32,
    out: Option<&mut MaybeUninit<bool>>,
) -> GpStatus {
    answer(out, || Ok(given(grid)?.map.can_enter(cell.into(), mover(who)?)))
}

/// The cell by which a `GpMover` leaves a building. `is_free`, which may be null, can rule cells out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_occupancy_first_free_exit(
    grid: Option<&GpOccupancy>,
    id: GpObject,
    who: u32,
    is_free: Option<unsafe extern "C" fn(cell: GpCell, context: *mut c_void) -> bool>,
    context: *mut c_void,
    out: Option<&mut MaybeUninit<GpCell>>,
) -> GpStatus {
    answer(out, || {
        let exit = given(grid)?.map.first_free_exit(ObjectId(id), mover(who)?, |cell| {
            is_free.is_none_or(|ask| unsafe { ask(cell.into(), context) })
        });
        Ok(found(exit, "free exit")?.into())
    })
}

/// Brings the objects, the ground and the zones up to date with a new pack. The list lasts until the grid's next reload, or its end.
#[unsafe(no_mangle)]
pub extern "C" fn gp_occupancy_reload(
    grid: Option<&mut GpOccupancy>,
    pack: Option<&GpPack>,
    out: Option<&mut MaybeUninit<GpCasualties>>,
) -> GpStatus {
    answer(out, || {
        let grid = given(grid)?;
        Ok(grid.casualties.keep(grid.map.reload(reader(pack)?)))
    })
}

/// Every object.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_occupancy_objects(
    grid: Option<&GpOccupancy>,
    out: *mut GpObject,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> GpStatus {
    guard(|| unsafe { list(given(grid)?.map.objects().map(|(id, _)| id.0), out, capacity, count) })
}

/// Every object that stands on a cell, in the order that they came.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_occupancy_occupants(
    grid: Option<&GpOccupancy>,
    cell: GpCell,
    out: *mut GpObject,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> GpStatus {
    guard(|| unsafe {
        list(given(grid)?.map.occupants(cell.into()).map(|id| id.0), out, capacity, count)
    })
}

/// The cells from which an object is entered.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_occupancy_doorsteps(
    grid: Option<&GpOccupancy>,
    id: GpObject,
    out: *mut GpCell,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> GpStatus {
    guard(|| unsafe { list(object(grid, id)?.doorsteps.iter().copied(), out, capacity, count) })
}

/// Where and how a casualty stood.
#[unsafe(no_mangle)]
pub extern "C" fn gp_occupancy_casualty(
    grid: Option<&GpOccupancy>,
    id: GpObject,
    out: Option<&mut MaybeUninit<GpObjectInfo>>,
) -> GpStatus {
    answer(out, || {
        let &Casualty { key, state: ObjectState { at: [x, y], turn, player, is_open, .. }, .. } =
            given(grid)?.casualties.get(id)?;
        Ok(GpObjectInfo {
            placement: GpPlacement { key: key.0, at: GpCell { x, y }, rotation: turn.into() },
            player,
            is_open,
        })
    })
}

/// Puts a casualty of any earlier reload or load back under its old ID, if it fits now.
#[unsafe(no_mangle)]
pub extern "C" fn gp_occupancy_restore(
    grid: Option<&mut GpOccupancy>,
    pack: Option<&GpPack>,
    id: GpObject,
) -> GpStatus {
    guard(|| {
        let (grid, pack) = (given(grid)?, reader(pack)?);
        grid.casualties.restore(id, |casualty| grid.map.restore(pack, casualty))
    })
}
