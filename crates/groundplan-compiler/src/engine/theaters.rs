//! Theaters, and each game's own.

/// A theater, and the archives that the engine mounts for it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Theater {
    pub(crate) name: String,
    pub(crate) extension: String,
    pub(crate) letter: Option<u8>,
    pub(crate) arctic: bool,
    /// The stem of each archive's name, and whether the engine holds it in memory.
    pub(crate) archives: Vec<(String, bool)>,
}

impl Theater {
    /// The set of all of `theaters`, with a bit for each.
    #[inline]
    pub(crate) fn set_of(theaters: &[Self]) -> u32 {
        u32::MAX >> (u32::BITS - theaters.len() as u32)
    }

    /// The theater as a pack's reader has it.
    pub(crate) fn in_pack(&self, index: usize) -> groundplan_pack::Theater<'_> {
        let Self { name, extension, letter, arctic, .. } = self;
        groundplan_pack::Theater {
            index: index as u8,
            name,
            extension,
            letter: *letter,
            arctic: *arctic,
        }
    }

    /// The engine's theater of this name, or a new one whose archive is named after it.
    pub(crate) fn starting_from(stock: &[StockTheater], name: &str) -> Self {
        let known = stock.iter().find(|stock| stock.name.eq_ignore_ascii_case(name));
        let new = || Self { archives: vec![(name.to_owned(), true)], ..Self::default() };
        Self { name: name.to_owned(), ..known.map_or_else(new, StockTheater::theater) }
    }
}

/// A theater that a game has built in.
#[derive(Debug)]
pub(crate) struct StockTheater {
    name: &'static str,
    extension: &'static str,
    letter: Option<u8>,
    /// In mount order. Tile archives, whose names start with `ISO`, are not held in memory.
    archives: &'static str,
}

impl StockTheater {
    const fn new(
        name: &'static str,
        extension: &'static str,
        letter: u8,
        archives: &'static str,
    ) -> Self {
        Self { name, extension, letter: Some(letter), archives }
    }

    pub fn theater(&self) -> Theater {
        let archives = self.archives.split_whitespace();
        Theater {
            name: self.name.to_owned(),
            extension: self.extension.to_owned(),
            letter: self.letter,
            arctic: self.name == "SNOW",
            archives: archives.map(|stem| (stem.to_owned(), !stem.starts_with("ISO"))).collect(),
        }
    }
}

pub(super) const GENERIC: &[StockTheater] =
    &[StockTheater { name: "default", extension: "", letter: None, archives: "" }];

pub(super) const TS: &[StockTheater] = &[
    StockTheater::new("TEMPERATE", "TEM", b'T', "TEMPERAT TEM ISOTEMP"),
    StockTheater::new("SNOW", "SNO", b'A', "SNOW SNO ISOSNOW"),
];

pub(super) const RA2: &[StockTheater] = &[
    StockTheater::new("TEMPERATE", "TEM", b'T', "GENERIC TEMPERAT TEM ISOTEMP ISOGEN"),
    StockTheater::new("SNOW", "SNO", b'A', "SNOW SNO ISOSNOW ISOGEN"),
    StockTheater::new("URBAN", "URB", b'U', "GENERIC URBAN URB ISOURB ISOGEN"),
];

pub(super) const YR: &[StockTheater] = &[
    StockTheater::new("TEMPERATE", "TEM", b'T', "TEMPERAT TEM ISOTEMMD ISOTEMP"),
    StockTheater::new("SNOW", "SNO", b'A', "SNOWMD SNOW SNO ISOSNOMD ISOSNOW"),
    StockTheater::new("URBAN", "URB", b'U', "URBAN URB ISOURBMD ISOURB"),
    StockTheater::new("DESERT", "DES", b'D', "DESERT DES ISODESMD ISODES"),
    StockTheater::new("NEWURBAN", "UBN", b'N', "URBANN UBN ISOUBNMD ISOUBN"),
    StockTheater::new("LUNAR", "LUN", b'L', "LUNAR LUN ISOLUNMD ISOLUN"),
];
