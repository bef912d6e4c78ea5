//! The engines. Each is a row of data that the one resolver follows.

mod archives;
mod foundations;
mod infer;
mod naming;
mod theaters;
mod zones;

pub(crate) use archives::Mount;
pub(crate) use foundations::Foundation;
use groundplan_westwood::ini::Dialect;
pub use infer::{Evidence, Inference};
pub(crate) use naming::{Naming, Rewrite, Search, Stem, Step};
pub use theaters::TheaterSpec;
pub(crate) use theaters::theaters;
pub(crate) use zones::{ZoneSpec, ZoneTable};

use crate::{Code, Diagnostic};

/// Each engine reads the keys of those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Generation {
    Ts,
    Ra2,
    Yr,
    Ares,
    Phobos,
}

/// How one game, or no game, reads the sources.
#[derive(Debug)]
pub struct Engine {
    /// The name in the manifest and after `--engine`.
    pub name: &'static str,
    /// The rules files that it looks for, in order. Only the first is required.
    pub rules_files: &'static [&'static str],
    /// The art files that it looks for, in order. Only the first is required.
    pub art_files: &'static [&'static str],
    pub(crate) generation: Generation,
    pub(crate) dialect: Dialect,
    /// Whether names are cut to the sizes of the engine's fields.
    pub(crate) cuts_names: bool,
    pub(crate) theaters: &'static [theaters::Stock],
    pub(crate) reads_theater_list: bool,
    pub(crate) rewrite: Rewrite,
    pub(crate) naming: &'static Naming,
    pub(crate) foundations: foundations::Table,
    /// The entry of its exit list that a weapons factory uses.
    pub(crate) factory_slot: Option<usize>,
    /// Buildings that never extend a base, whatever their rules say.
    pub(crate) never_base_normal: &'static [&'static str],
    pub(crate) zones: zones::Stock,
    pub(crate) archives: archives::Order,
}

impl Engine {
    /// No game's quirks.
    pub const GENERIC: &Self = &Self {
        name: "generic",
        cuts_names: false,
        theaters: theaters::GENERIC,
        reads_theater_list: false,
        rewrite: Rewrite::Never,
        naming: &naming::GENERIC,
        foundations: foundations::Table::AnySize,
        factory_slot: None,
        archives: archives::NONE,
        ..*Self::OPENTS
    };

    /// Tiberian Sun as it was sold.
    pub const TS: &Self = &Self {
        name: "ts",
        rules_files: &["rules.ini", "langrule.ini", "firestrm.ini", "langfs.ini"],
        art_files: &["art.ini", "artfs.ini"],
        generation: Generation::Ts,
        dialect: Dialect::RETAIL,
        cuts_names: true,
        theaters: theaters::TS,
        reads_theater_list: false,
        rewrite: Rewrite::Prefixes("GNC"),
        naming: &naming::TS,
        foundations: foundations::Table::TiberianSun,
        factory_slot: Some(8),
        never_base_normal: &["NAFNCE", "NAPOST"],
        zones: zones::TS,
        archives: archives::TS,
    };

    /// The open-source Tiberian Sun.
    pub const OPENTS: &Self = &Self {
        name: "opents",
        dialect: Dialect::MODERN,
        reads_theater_list: true,
        rewrite: Rewrite::TheaterLetters,
        naming: &naming::OPENTS,
        never_base_normal: &[],
        ..*Self::TS
    };

    /// Red Alert 2.
    pub const RA2: &Self = &Self {
        name: "ra2",
        rules_files: &["rules.ini", "langrule.ini"],
        art_files: &["art.ini"],
        generation: Generation::Ra2,
        theaters: theaters::RA2,
        naming: &naming::RA2,
        foundations: foundations::Table::RedAlert2,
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
        generation: Generation::Yr,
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
        generation: Generation::Ares,
        dialect: Dialect { ares: true, ..Dialect::RETAIL },
        rewrite: Rewrite::Prefixes("ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
        archives: archives::ARES,
        ..*Self::YR
    };

    /// Yuri's Revenge with Ares and Phobos.
    pub const PHOBOS: &Self = &Self {
        name: "phobos",
        generation: Generation::Phobos,
        dialect: Dialect { phobos: true, ..Self::ARES.dialect },
        ..*Self::ARES
    };

    /// Every engine.
    pub const ALL: [&Self; 7] =
        [Self::GENERIC, Self::TS, Self::OPENTS, Self::RA2, Self::YR, Self::ARES, Self::PHOBOS];

    /// The engine with this name, in any case.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL.into_iter().find(|engine| engine.name.eq_ignore_ascii_case(name))
    }

    /// Whether it models a Command & Conquer game.
    pub fn is_game(&self) -> bool {
        self.name != Self::GENERIC.name
    }

    /// Whether it is Yuri's Revenge, with or without extensions.
    pub fn is_yuris_revenge(&self) -> bool {
        self.generation >= Generation::Yr
    }

    /// The first engine that reads the keys of `generation`.
    pub(crate) fn first_of(generation: Generation) -> &'static Self {
        [Self::TS, Self::RA2, Self::YR, Self::ARES, Self::PHOBOS][generation as usize]
    }

    /// The warning for something that only `reader` understands.
    pub(crate) fn ignores(&self, construct: &str, reader: &Self) -> Diagnostic {
        Code::IgnoredConstruct.warning(
            format!("the `{}` engine ignores `{construct}`", self.name),
            format!("`{0}` reads it; if the mod runs on that, set `engine = \"{0}\"`", reader.name),
        )
    }
}
