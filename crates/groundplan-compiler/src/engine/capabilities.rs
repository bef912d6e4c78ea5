//! What an engine may be able to do, apart from its INI dialect and its tables.

bitflags::bitflags! {
    /// Each capability stands alone: none implies another.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Capabilities: u32 {
        /// Art is shapes and voxels with upper-case names, which may lie in MIX archives. Without
        /// this, a name is a path that is used as written.
        const WESTWOOD_ART = 1 << 0;
        /// IDs and other names are cut to the sizes of the engine's fields.
        const FIXED_NAME_FIELDS = 1 << 1;
        /// The rules may list the theaters in `[Theaters]`.
        const THEATER_LIST = 1 << 2;
        /// The rules may list weapons in `[Weapons]`.
        const WEAPONS_LIST = 1 << 3;
        /// The rules may list weapons in `[WeaponTypes]`.
        const WEAPON_TYPES_LIST = 1 << 4;
        /// It reads the keys that Red Alert 2 introduced.
        const RED_ALERT_2_KEYS = 1 << 5;
        /// It reads the keys that Yuri's Revenge introduced.
        const YURIS_REVENGE_KEYS = 1 << 6;
        /// It reads `Foundation=Custom`.
        const CUSTOM_FOUNDATIONS = 1 << 7;
        /// It reads `AlternateTheaterArt`.
        const ALTERNATE_THEATER_ART = 1 << 8;
        /// It reads `ArtImageSwap`.
        const ART_IMAGE_SWAP = 1 << 9;
        /// Terrain of size `0x0` does not crash it.
        const EMPTY_TERRAIN = 1 << 10;
        /// `THEATERS.INI` may add theaters, and `VINIFERA.INI` folders to search.
        const SETTINGS_FILES = 1 << 11;
        /// It reads `WaterAlt`.
        const WATER_ALT = 1 << 12;
        /// Each listed file is resolved with its own lists before it is merged.
        const NESTED_INCLUDES = 1 << 13;
        /// A warhead's `Verses` may be shorter than the list of armours.
        const SHORT_VERSES = 1 << 14;
    }
}

impl Capabilities {
    /// Those that a mod gets by installing something. If a file uses one that its engine lacks, the
    /// wrong engine has probably been chosen, which is worth a warning.
    pub const EXTENSIONS: Self =
        Self::CUSTOM_FOUNDATIONS.union(Self::ALTERNATE_THEATER_ART).union(Self::ART_IMAGE_SWAP);
}
