//! The places in a type where a field's value is kept.

use groundplan_pack::{Flag, Role};

bitflags::bitflags! {
    /// A type's yes-or-no values. The low 16 bits are the [`Flag`]s that a pack stores.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Switches: u64 {
        const DEFINED = Flag::Defined.bit() as u64;
        const LISTED = Flag::Listed.bit() as u64;
        const VOXEL = Flag::Voxel.bit() as u64;
        const THEATER = Flag::Theater.bit() as u64;
        const NEW_THEATER = Flag::NewTheater.bit() as u64;
        const GATE = Flag::Gate.bit() as u64;
        const BIB = Flag::Bib.bit() as u64;
        const BASE_NORMAL = Flag::BaseNormal.bit() as u64;
        const WEAPONS_FACTORY = Flag::WeaponsFactory.bit() as u64;
        const CRUSHER = Flag::Crusher.bit() as u64;
        /// An animation has `Theater=yes` in its own section, and not in its image's.
        const OWN_THEATER = 1 << 16;
        /// The same for `NewTheater=yes`.
        const OWN_NEW_THEATER = 1 << 17;
        const TURRET = 1 << 18;
        const TURRET_IS_VOXEL = 1 << 19;
        const BARREL_IS_VOXEL = 1 << 20;
        const DEMAND_LOAD = 1 << 21;
        const DEMAND_LOAD_BUILDUP = 1 << 22;
        const ARCTIC_ART = 1 << 23;
        const THEATER_ART = 1 << 24;
        const INVISIBLE = 1 << 25;
        const GDI_BARRACKS = 1 << 26;
        const NOD_BARRACKS = 1 << 27;
        const YURI_BARRACKS = 1 << 28;
        const SHARES_BODY = 1 << 29;
        const SHARES_TURRET = 1 << 30;
        const SHARES_BARREL = 1 << 31;
        /// A projectile's section has no `Image=`, so the game forgets its voxel model.
        const IMAGE_FORGOTTEN = 1 << 32;
        /// `Foundation=Custom` has been read, and no later pass undoes it.
        const CUSTOM_FOUNDATION = 1 << 33;
        const WATER_ALT = 1 << 34;
    }
}

/// A whole number that a type has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Number {
    Adjacent,
    ZShapeX,
    ZShapeY,
    TemperateBits,
    SnowBits,
    Width,
    Height,
}

impl Number {
    pub const COUNT: usize = Self::Height as usize + 1;
}

/// A name that some types have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Slot {
    /// The stem of a dependent file.
    Part(Role),
    /// The stem of the main image, where that is not the Image ID.
    ArtImage,
    /// The same for the theater with this index, where a letter is appended to the Image ID.
    VariantImage(u8),
    ShareSource,
    TurretAnim,
    BarrelFile,
}
