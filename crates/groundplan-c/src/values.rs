//! The small values that cross the boundary.
//!
//! Functions take enums as `uint32_t`, because C lets a caller pass any number.

use std::ffi::c_char;

use groundplan_runtime::{
    Casualty, Loss, ObjectId,
    pack::{Cell, Hex},
};

/// UTF-8 without a NUL. Print it with `printf("%.*s", (int)text.len, text.bytes)`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct GpText {
    pub bytes: *const c_char,
    pub len: usize,
}

/// x is east and y is south.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct GpCell {
    pub x: i32,
    pub y: i32,
}

/// Axial coordinates: q is east and r is south-east.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct GpHex {
    pub q: i32,
    pub r: i32,
}

/// An object on one grid. It is never 0, and never reused.
pub type GpObject = u64;

/// A type's key, which stays the same from bake to bake.
pub type GpKey = u64;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum GpClass {
    Building,
    Vehicle,
    Infantry,
    Aircraft,
    Terrain,
    Overlay,
    Smudge,
    Animation,
    Bullet,
    Particle,
    ParticleSystem,
    VoxelAnimation,
}

/// The bits of `GpTypeInfo.flags`.
#[repr(C)]
pub enum GpFlag {
    Defined = 1 << 0,
    Listed = 1 << 1,
    Voxel = 1 << 2,
    Theater = 1 << 3,
    NewTheater = 1 << 4,
    FollowsTheater = 1 << 5,
    Gate = 1 << 6,
    Bib = 1 << 7,
    BaseNormal = 1 << 8,
    WeaponsFactory = 1 << 9,
    SharedDepthShape = 1 << 10,
    Crusher = 1 << 11,
    Burrows = 1 << 12,
}

/// What an art file is to its type.
#[repr(C)]
pub enum GpRole {
    Main,
    Buildup,
    Deploy,
    Door,
    UnderDoor,
    Bib,
    ZOverlay,
    RoofDeploy,
    UnderRoofDoor,
    Rubble,
    Cameo,
    Alpha,
    Alternate,
    Body,
    BodyMotion,
    Turret,
    TurretMotion,
    Barrel,
    BarrelMotion,
    Afloat,
    AfloatMotion,
}

/// The utilities that every pack has. `gp_pack_utility` gives the numbers of the others.
#[repr(C)]
pub enum GpResource {
    Electricity,
    Water,
}

/// What a reload did to an object. It is off the grid unless this is `GP_LOSS_OVERLAPS`.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum GpLoss {
    TypeGone,
    FootprintGone,
    NoRoom,
    Collides,
    Overlaps,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct GpCasualty {
    pub object: GpObject,
    pub key: GpKey,
    pub loss: GpLoss,
    /// The object that it collides with or overlaps, or 0.
    pub other: GpObject,
}

impl From<&str> for GpText {
    fn from(text: &str) -> Self {
        Self { bytes: text.as_ptr().cast(), len: text.len() }
    }
}

impl From<Cell> for GpCell {
    fn from(Cell { x, y }: Cell) -> Self {
        Self { x, y }
    }
}

impl From<GpCell> for Cell {
    fn from(GpCell { x, y }: GpCell) -> Self {
        Self { x, y }
    }
}

impl From<Hex> for GpHex {
    fn from(Hex { q, r }: Hex) -> Self {
        Self { q, r }
    }
}

impl From<GpHex> for Hex {
    fn from(GpHex { q, r }: GpHex) -> Self {
        Self { q, r }
    }
}

impl From<Casualty> for GpCasualty {
    fn from(Casualty { id, key, loss, .. }: Casualty) -> Self {
        let (loss, ObjectId(other)) = match loss {
            Loss::TypeGone => (GpLoss::TypeGone, ObjectId(0)),
            Loss::FootprintGone => (GpLoss::FootprintGone, ObjectId(0)),
            Loss::NoRoom => (GpLoss::NoRoom, ObjectId(0)),
            Loss::Collides(other) => (GpLoss::Collides, other),
            Loss::Overlaps(other) => (GpLoss::Overlaps, other),
        };
        Self { object: id.0, key: key.0, loss, other }
    }
}

#[cfg(test)]
mod tests {
    use groundplan_runtime::pack::{Class, Flag, Resource, Role};

    fn numbered(header: &str, name: &str) -> Vec<String> {
        let body = header
            .split(&format!("typedef enum {name} {{"))
            .nth(1)
            .unwrap()
            .split('}')
            .next()
            .unwrap();
        let prefix = format!("GP_{}_", name[2..].to_uppercase());
        body.split(',')
            .filter_map(|item| item.trim().strip_prefix(&prefix))
            .map(|item| item.replace('_', ""))
            .collect()
    }

    fn names<T: std::fmt::Debug>(all: &[T]) -> Vec<String> {
        all.iter().map(|variant| format!("{variant:?}").to_uppercase()).collect()
    }

    #[test]
    fn the_header_numbers_its_enums_as_the_pack_does() {
        let header = include_str!("../include/groundplan.h");
        assert_eq!(numbered(header, "GpClass"), names(&Class::ALL));
        assert_eq!(numbered(header, "GpRole"), names(&Role::ALL));
        assert_eq!(numbered(header, "GpResource"), names(&Resource::ALL));
        let flags = names(&Flag::ALL)
            .into_iter()
            .enumerate()
            .map(|(bit, name)| format!("{name} = (1 << {bit})"));
        assert_eq!(numbered(header, "GpFlag"), flags.collect::<Vec<_>>());
    }
}
