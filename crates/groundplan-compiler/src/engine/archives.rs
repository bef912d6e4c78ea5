//! The order in which each engine mounts its MIX archives, which is also the order of search.

/// Archives to mount, with blanks between their stems.
///
/// In a stem, `##` counts down from 99 to 00, and a final `*` matches any loose archive's name.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mount {
    pub stems: &'static str,
    /// Whether the engine holds them in memory.
    pub cached: bool,
    /// Whether they may lie inside an archive mounted before.
    pub may_nest: bool,
}

/// What an engine mounts before and after the archives of the theater, and where it finds a shape.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ArchiveOrder {
    pub before_theater: &'static [Mount],
    pub after_theater: &'static [Mount],
    /// Whether a loose shape counts.
    pub sees_loose_shapes: bool,
    /// Whether a shape counts in an archive that is not held in memory.
    pub sees_uncached_shapes: bool,
}

const fn plain(stems: &'static str) -> Mount {
    Mount { stems, cached: false, may_nest: true }
}

const fn cached(stems: &'static str) -> Mount {
    Mount { cached: true, ..plain(stems) }
}

const fn loose(mount: Mount) -> Mount {
    Mount { may_nest: false, ..mount }
}

pub(super) const NONE: ArchiveOrder = ArchiveOrder {
    before_theater: &[],
    after_theater: &[],
    sees_loose_shapes: true,
    sees_uncached_shapes: true,
};

/// A game mounts one side's archives at a time; a bake counts a file that either side has.
pub(super) const TS: ArchiveOrder = ArchiveOrder {
    before_theater: &[
        loose(plain("PATCH")),
        cached("PCACHE"),
        loose(plain("EXPAND##")),
        cached("ECACHE##"),
        plain("TIBSUN"),
        cached("CACHE"),
        plain("LOCAL"),
        cached("CONQUER"),
        plain("MAPS* MULTI SOUNDS01 SOUNDS SCORES SCORES01 MOVIES*"),
    ],
    after_theater: &[
        cached("E##SC01 SIDEC01 E##SC02 SIDEC02"),
        plain("E##SNC01 SIDENC01 SIDECD01 E01SCD01 E##SNC02 SIDENC02 SIDECD02 E01SCD02"),
    ],
    sees_loose_shapes: false,
    sees_uncached_shapes: false,
};

pub(super) const VINIFERA: ArchiveOrder = ArchiveOrder {
    before_theater: &[
        loose(plain("PATCH")),
        cached("PCACHE"),
        loose(plain("EXPAND##")),
        cached("ECACHE##"),
        plain("ELOCAL## TIBSUN"),
        cached("CACHE"),
        plain("LOCAL"),
        cached("GENERIC ISOGEN CONQUER"),
        plain("MAPS* MULTI SOUNDS01 SOUNDS SCORES01 SCORES MOVIES*"),
    ],
    // A mod may add sides, whose archives have the next numbers.
    after_theater: &[
        cached("SIDECT## E##SC01 E##SC02 SIDEC##"),
        TS.after_theater[1],
        plain("SIDENC## SIDECD##"),
    ],
    ..TS
};

pub(super) const RA2: ArchiveOrder = ArchiveOrder {
    before_theater: &[
        plain("LANGUAGE"),
        loose(plain("EXPAND##")),
        plain("RA2"),
        cached("CACHE"),
        plain("LOCAL"),
        loose(cached("ECACHE*")),
        loose(plain("ELOCAL*")),
        cached("CONQUER CAMEO"),
        plain("MAPS* MULTI THEME MOVIES*"),
    ],
    after_theater: &[cached("SIDEC01 SIDEC02")],
    sees_loose_shapes: false,
    sees_uncached_shapes: false,
};

const YR_LANGUAGE: Mount = plain("LANGMD LANGUAGE");
const YR_EXPANSIONS: Mount = loose(plain("EXPANDMD##"));
const YR_CORE: Mount = plain("RA2MD RA2 CACHEMD CACHE LOCALMD LOCAL");
const YR_EXTRAS: Mount = loose(plain("ECACHE* ELOCAL*"));
const YR_REST: Mount = plain(
    "CONQMD GENERMD GENERIC ISOGENMD ISOGEN CONQUER CAMEOMD CAMEO MAPSMD03 MULTIMD THEMEMD MOVIES*",
);

pub(super) const YR: ArchiveOrder = ArchiveOrder {
    before_theater: &[YR_LANGUAGE, YR_EXPANSIONS, YR_CORE, YR_EXTRAS, YR_REST],
    after_theater: &[plain("SIDEC01MD SIDEC01 SIDEC02MD SIDEC02")],
    ..NONE
};

pub(super) const ARES: ArchiveOrder = ArchiveOrder {
    before_theater: &[YR_EXPANSIONS, plain("ARES"), YR_CORE, YR_LANGUAGE, YR_EXTRAS, YR_REST],
    ..YR
};
