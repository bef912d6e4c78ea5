//! One row for each engine.

use groundplan_westwood::ini::{Dialect, IncludeKind, Syntax};

use super::{
    archives::{self, ArchiveOrder},
    capabilities::Capabilities,
    foundations::FoundationTable,
    naming::{self, Naming, Rewrite},
    references::{self, ReferenceTables},
    theaters::{self, StockTheater},
    zones::{self, StockZones},
};
use crate::base::{Code, Diagnostic};

/// How one game, or no game, reads the sources.
#[derive(Debug)]
pub struct Engine {
    /// The name in the manifest and after `--engine`.
    pub name: &'static str,
    /// The rules files that it looks for, in order. Only the first is required.
    pub rules_files: &'static [&'static str],
    /// The art files that it looks for, in order. Only the first is required.
    pub art_files: &'static [&'static str],
    pub(crate) capabilities: Capabilities,
    pub(crate) dialect: Dialect,
    /// The layers of `schema/ini_keys.txt` that give its keys' types. A later one wins.
    pub(crate) key_layers: &'static [&'static str],
    pub(crate) references: &'static ReferenceTables,
    pub(crate) theaters: &'static [StockTheater],
    pub(crate) rewrite: Rewrite,
    pub(crate) naming: &'static Naming,
    pub(crate) foundations: FoundationTable,
    /// The entry of its exit list that a weapons factory uses.
    pub(crate) factory_slot: Option<usize>,
    /// Buildings that never extend a base, whatever their rules say.
    pub(crate) never_base_normal: &'static [&'static str],
    /// Buildings that have `NewTheater=yes` unless their art says otherwise.
    pub(crate) always_new_theater: &'static [&'static str],
    pub(crate) zones: StockZones,
    pub(crate) archives: ArchiveOrder,
}

impl Engine {
    /// No game's quirks.
    pub const GENERIC: &Self = &Self {
        name: "generic",
        capabilities: Capabilities::WEAPONS_LIST,
        key_layers: &[],
        theaters: theaters::GENERIC,
        rewrite: Rewrite::Never,
        naming: &naming::GENERIC,
        foundations: FoundationTable::AnySize,
        factory_slot: None,
        archives: archives::NONE,
        ..*Self::OPENTS
    };

    /// Tiberian Sun as it was sold.
    pub const TS: &Self = &Self {
        name: "ts",
        rules_files: &["rules.ini", "langrule.ini", "firestrm.ini", "langfs.ini"],
        art_files: &["art.ini", "artfs.ini"],
        capabilities: Capabilities::WESTWOOD_ART.union(Capabilities::FIXED_NAME_FIELDS),
        dialect: Dialect::RETAIL,
        key_layers: &["ts"],
        references: &references::TS,
        theaters: theaters::TS,
        rewrite: Rewrite::Prefixes("GNC"),
        naming: &naming::TS,
        foundations: FoundationTable::TiberianSun,
        factory_slot: Some(8),
        never_base_normal: &["NAFNCE", "NAPOST"],
        always_new_theater: &[],
        zones: zones::TS,
        archives: archives::TS,
    };

    /// The open-source Tiberian Sun.
    pub const OPENTS: &Self = &Self {
        name: "opents",
        capabilities: (Self::TS.capabilities)
            .union(Capabilities::THEATER_LIST)
            .union(Capabilities::WEAPONS_LIST),
        dialect: Dialect::MODERN,
        key_layers: &["ts", "opents"],
        rewrite: Rewrite::TheaterLetters,
        naming: &naming::OPENTS,
        never_base_normal: &[],
        ..*Self::TS
    };

    /// Tiberian Sun with Vinifera.
    pub const VINIFERA: &Self = &Self {
        name: "vinifera",
        capabilities: (Self::TS.capabilities)
            .union(Capabilities::WEAPONS_LIST)
            .union(Capabilities::SETTINGS_FILES)
            .union(Capabilities::WATER_ALT)
            .union(Capabilities::NESTED_INCLUDES)
            .union(Capabilities::SHORT_VERSES),
        dialect: Dialect {
            syntax: &[
                Syntax::Include(IncludeKind::Defaults),
                Syntax::Include(IncludeKind::Phobos),
                Syntax::Inherits,
            ],
            skips_byte_order_mark: false,
            trims_names: true,
            ..Dialect::MODERN
        },
        key_layers: &["ts", "vinifera"],
        rewrite: Rewrite::OnlyWithFlag,
        always_new_theater: &["NARADR"],
        archives: archives::VINIFERA,
        ..*Self::TS
    };

    /// Red Alert 2.
    pub const RA2: &Self = &Self {
        name: "ra2",
        rules_files: &["rules.ini", "langrule.ini"],
        art_files: &["art.ini"],
        capabilities: Self::TS.capabilities.union(Capabilities::RED_ALERT_2_KEYS),
        dialect: Dialect { loses_unterminated_line: true, ..Dialect::RETAIL },
        key_layers: &["ra2"],
        references: &references::RA2,
        theaters: theaters::RA2,
        naming: &naming::RA2,
        foundations: FoundationTable::RedAlert2,
        factory_slot: Some(10),
        never_base_normal: &[],
        zones: zones::RA2,
        archives: archives::RA2,
        ..*Self::TS
    };

    /// Yuri's Revenge.
    pub const YR: &Self = &Self {
        name: "yr",
        rules_files: &["rulesmd.ini", "langrule.ini"],
        art_files: &["artmd.ini"],
        capabilities: Self::RA2.capabilities.union(Capabilities::YURIS_REVENGE_KEYS),
        key_layers: &["yr"],
        references: &references::YR,
        theaters: theaters::YR,
        rewrite: Rewrite::Prefixes("GNCY"),
        naming: &naming::YR,
        zones: zones::YR,
        archives: archives::YR,
        ..*Self::RA2
    };

    /// Yuri's Revenge with Ares.
    pub const ARES: &Self = &Self {
        name: "ares",
        capabilities: (Self::YR.capabilities)
            .union(Capabilities::WEAPON_TYPES_LIST)
            .union(Capabilities::CUSTOM_FOUNDATIONS)
            .union(Capabilities::ALTERNATE_THEATER_ART)
            .union(Capabilities::SHORT_VERSES),
        dialect: Dialect {
            syntax: &[Syntax::Include(IncludeKind::Ares), Syntax::Append, Syntax::Copy],
            list_limit: Dialect::RETAIL.line_limit,
            picks_repeats_by_checksum: false,
            ..Self::YR.dialect
        },
        key_layers: &["yr", "ares"],
        rewrite: Rewrite::Prefixes("ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
        archives: archives::ARES,
        ..*Self::YR
    };

    /// Yuri's Revenge with Ares and Phobos.
    pub const PHOBOS: &Self = &Self {
        name: "phobos",
        capabilities: (Self::ARES.capabilities)
            .union(Capabilities::ART_IMAGE_SWAP)
            .union(Capabilities::EMPTY_TERRAIN),
        dialect: Dialect {
            syntax: &[
                Syntax::Include(IncludeKind::Phobos),
                Syntax::Inherits,
                Syntax::Include(IncludeKind::Ares),
                Syntax::Append,
                Syntax::Copy,
            ],
            has_strict_numbers: true,
            seeks_strings_in_first_parents: true,
            ..Self::ARES.dialect
        },
        key_layers: &["yr", "ares", "phobos"],
        ..*Self::ARES
    };

    /// Every engine. A hint that names another engine takes the next here that fits.
    pub const ALL: &[&Self] = &[
        Self::GENERIC,
        Self::TS,
        Self::OPENTS,
        Self::VINIFERA,
        Self::RA2,
        Self::YR,
        Self::ARES,
        Self::PHOBOS,
    ];

    /// The engine with this name, in any case.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::first_that(|engine| engine.name.eq_ignore_ascii_case(name))
    }

    /// Whether it models a Command & Conquer game.
    #[inline]
    pub fn is_game(&self) -> bool {
        self.has(Capabilities::WESTWOOD_ART)
    }

    /// Whether it reads `THEATERS.INI` and `VINIFERA.INI`.
    pub fn has_settings_files(&self) -> bool {
        self.has(Capabilities::SETTINGS_FILES)
    }

    /// Of the engines that look for the same files as this one, that which reads the most syntax.
    pub fn most_extended(&'static self) -> &'static Self {
        let relatives =
            Self::ALL.iter().copied().filter(|other| other.rules_files == self.rules_files);
        let richer =
            relatives.filter(|other| other.dialect.syntax.len() > self.dialect.syntax.len());
        richer.max_by_key(|other| other.dialect.syntax.len()).unwrap_or(self)
    }

    #[inline]
    pub(crate) fn has(&self, capabilities: Capabilities) -> bool {
        self.capabilities.contains(capabilities)
    }

    /// The longest name that a field of `capacity` characters keeps.
    #[inline]
    pub(crate) fn name_limit(&self, capacity: usize) -> usize {
        if self.has(Capabilities::FIXED_NAME_FIELDS) { capacity } else { usize::MAX }
    }

    pub(crate) fn first_that(fits: impl Fn(&Self) -> bool) -> Option<&'static Self> {
        Self::ALL.iter().copied().find(|engine| fits(engine))
    }

    /// The first engine after this one that fits, or else the first before it.
    pub(crate) fn next_that(&self, fits: impl Fn(&Self) -> bool) -> Option<&'static Self> {
        let later = Self::ALL.iter().skip_while(|engine| **engine != self);
        later.chain(Self::ALL).copied().find(|engine| fits(engine))
    }

    /// The warning for a construct that this engine ignores. `reads_it` tells the engines that do not.
    pub(crate) fn ignores(&self, construct: &str, reads_it: impl Fn(&Self) -> bool) -> Diagnostic {
        let reader = self.next_that(reads_it).map_or("", |engine| engine.name);
        Code::IgnoredConstruct.warning(
            format!("the `{}` engine ignores `{construct}`", self.name),
            format!("`{reader}` reads it; if the mod runs on that, set `engine = \"{reader}\"`"),
        )
    }
}

/// Engines are equal if they have the same name.
impl PartialEq for Engine {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}
