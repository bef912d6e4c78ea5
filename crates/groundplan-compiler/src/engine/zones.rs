//! Movement zones and the cell ratings that they accept.

use std::borrow::Cow;

/// One pathfinding class. Its stored value is its position in the table.
#[derive(Clone, Debug)]
pub(crate) struct Zone {
    pub name: Cow<'static, str>,
    /// Bit n stands for rating n.
    pub accepted: u32,
    pub burrows: bool,
}

/// The ratings and zones of one bake.
#[derive(Clone, Debug)]
pub(crate) struct ZoneTable {
    pub ratings: Vec<Cow<'static, str>>,
    pub zones: Vec<Zone>,
}

impl ZoneTable {
    pub fn find(&self, name: &[u8]) -> Option<u8> {
        let position =
            self.zones.iter().position(|zone| name.eq_ignore_ascii_case(zone.name.as_bytes()));
        position.map(|value| value as u8)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.zones.iter().map(|zone| &*zone.name)
    }
}

/// An engine's table. Each zone has a `y` under the ratings that it accepts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StockZones {
    ratings: &'static [&'static str],
    zones: &'static [(&'static str, &'static str)],
}

impl StockZones {
    pub fn table(&self) -> ZoneTable {
        let zones = self.zones.iter().map(|&(name, marks)| Zone {
            name: name.into(),
            accepted: marks.bytes().rev().fold(0, |mask, mark| mask << 1 | u32::from(mark == b'y')),
            burrows: name == "Subterannean",
        });
        ZoneTable {
            ratings: self.ratings.iter().map(|&name| name.into()).collect(),
            zones: zones.collect(),
        }
    }
}

#[rustfmt::skip]
pub(super) const TS: StockZones = StockZones {
    ratings: &["open", "crushable", "blocked", "water", "partly_blocked", "impassable", "outside"],
    zones: &[
        ("Normal",              "y-----"),
        ("Crusher",             "yy----"),
        ("Destroyer",           "yyy---"),
        ("AmphibiousDestroyer", "yyyy--"),
        ("AmphibiousCrusher",   "yy-y--"),
        ("Amphibious",          "y--y--"),
        ("Subterannean",        "yyy--y"),
        ("Infantry",            "y---y-"),
        ("InfantryDestroyer",   "yyy-y-"),
        ("Fly",                 "yyyyyy"),
    ],
};

#[rustfmt::skip]
pub(super) const YR: StockZones = StockZones {
    ratings: &[
        "open", "crushable", "blocked", "beach", "water", "partly_blocked", "impassable", "outside",
    ],
    zones: &[
        ("Normal",              "y------"),
        ("Crusher",             "yy-----"),
        ("Destroyer",           "yyy----"),
        ("AmphibiousDestroyer", "yyyyyy-"),
        ("AmphibiousCrusher",   "yy-yy--"),
        ("Amphibious",          "y--yy--"),
        ("Subterannean",        "yyy---y"),
        ("Infantry",            "y----y-"),
        ("InfantryDestroyer",   "yyy--y-"),
        ("Fly",                 "yyyyyyy"),
        ("Water",               "----y--"),
        ("WaterBeach",          "---yy--"),
        ("CrusherAll",          "yyy----"),
    ],
};

pub(super) const RA2: StockZones = StockZones { zones: YR.zones.split_at(12).0, ..YR };
