//! Which theaters there are.

use groundplan_pack::Theater;
use groundplan_westwood::ini::value;

use crate::{
    Diagnostic, IniFile, Sources, diagnostic::over_limit, limits::MAX_THEATERS, name::Name,
};

/// A theater, and the archives that the engine mounts for it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TheaterSpec {
    pub(crate) name: String,
    pub(crate) extension: String,
    pub(crate) letter: Option<u8>,
    pub(crate) arctic: bool,
    /// The stem of each archive's name, and whether the engine holds it in memory.
    pub(crate) archives: Vec<(String, bool)>,
}

impl TheaterSpec {
    pub(crate) fn view(&self, index: usize) -> Theater<'_> {
        let Self { name, extension, letter, arctic, .. } = self;
        Theater { index: index as u8, name, extension, letter: *letter, arctic: *arctic }
    }

    /// The engine's theater of this name, or a new one whose archive is named after it.
    pub(crate) fn starting_from(stock: &[Stock], name: &str) -> Self {
        let known = stock.iter().find(|stock| stock.name.eq_ignore_ascii_case(name));
        let new = || Self { archives: vec![(name.to_owned(), true)], ..Self::default() };
        Self { name: name.to_owned(), ..known.map_or_else(new, Stock::spec) }
    }
}

#[derive(Debug)]
pub(crate) struct Stock {
    name: &'static str,
    extension: &'static str,
    letter: Option<u8>,
    /// In mount order. Tile archives, whose names start with `ISO`, are not held in memory.
    archives: &'static str,
}

impl Stock {
    const fn new(
        name: &'static str,
        extension: &'static str,
        letter: u8,
        archives: &'static str,
    ) -> Self {
        Self { name, extension, letter: Some(letter), archives }
    }

    fn spec(&self) -> TheaterSpec {
        let archives = self.archives.split_whitespace();
        TheaterSpec {
            name: self.name.to_owned(),
            extension: self.extension.to_owned(),
            letter: self.letter,
            arctic: self.name == "SNOW",
            archives: archives.map(|stem| (stem.to_owned(), !stem.starts_with("ISO"))).collect(),
        }
    }
}

pub(super) const GENERIC: &[Stock] =
    &[Stock { name: "default", extension: "", letter: None, archives: "" }];

pub(super) const TS: &[Stock] = RA2.split_at(2).0;

pub(super) const RA2: &[Stock] = &[
    Stock::new("TEMPERATE", "TEM", b'T', "TEMPERAT TEM ISOTEMP"),
    Stock::new("SNOW", "SNO", b'A', "SNOW SNO ISOSNOW"),
    Stock::new("URBAN", "URB", b'U', "URBAN URB ISOURB"),
];

pub(super) const YR: &[Stock] = &[
    Stock::new("TEMPERATE", "TEM", b'T', "TEMPERAT TEM ISOTEMMD ISOTEMP"),
    Stock::new("SNOW", "SNO", b'A', "SNOWMD SNOW SNO ISOSNOMD ISOSNOW"),
    Stock::new("URBAN", "URB", b'U', "URBAN URB ISOURBMD ISOURB"),
    Stock::new("DESERT", "DES", b'D', "DESERT DES ISODESMD ISODES"),
    Stock::new("NEWURBAN", "UBN", b'N', "URBANN UBN ISOUBNMD ISOUBN"),
    Stock::new("LUNAR", "LUN", b'L', "LUNAR LUN ISOLUNMD ISOLUN"),
];

/// The manifest's theaters, or else those of a `[Theaters]` list, or else the engine's.
pub(crate) fn theaters(sources: &Sources, diagnostics: &mut Vec<Diagnostic>) -> Vec<TheaterSpec> {
    let engine = sources.engine;
    if let Some(declared) = sources.manifest.theaters(engine) {
        return declared;
    }
    let files: Vec<&IniFile> =
        sources.rules.iter().flat_map(|chain| chain.files()).map(|file| &**file).collect();
    let mut listed = Vec::<TheaterSpec>::new();
    for file in &files {
        if !engine.reads_theater_list {
            let list =
                file.find_section("Theaters").filter(|_| engine.name == super::Engine::TS.name);
            diagnostics.extend(
                list.map(|span| engine.ignores("[Theaters]", super::Engine::OPENTS).at(span)),
            );
            continue;
        }
        for (_, row) in file.entries("Theaters") {
            let name = Name(row).text();
            if listed.iter().any(|known| known.name.eq_ignore_ascii_case(&name)) {
                continue;
            }
            if listed.len() == MAX_THEATERS {
                let error = over_limit("there are too many theaters", MAX_THEATERS, "remove some");
                diagnostics.push(error.at(file.source().span_of(row)));
                return listed;
            }
            listed.push(from_rules(TheaterSpec::starting_from(engine.theaters, &name), &files));
        }
    }
    if listed.is_empty() { engine.theaters.iter().map(Stock::spec).collect() } else { listed }
}

/// Applies the theater's own section in each rules file.
fn from_rules(mut theater: TheaterSpec, files: &[&IniFile]) -> TheaterSpec {
    let mut root = theater.archives[0].0.clone();
    let mut tiles = theater.archives[theater.archives.len() - 1].0.clone();
    for (key, text) in files.iter().flat_map(|file| file.entries(&theater.name)).collect::<Vec<_>>()
    {
        let upper = Name(text).text().to_ascii_uppercase();
        match key {
            b"Root" => root = upper,
            b"IsoRoot" => tiles = upper,
            b"Suffix" => theater.extension = upper,
            b"ImageLetter" => theater.letter = upper.bytes().next().filter(u8::is_ascii),
            b"IsArctic" => theater.arctic = value::boolean(text).unwrap_or(theater.arctic),
            _ => {}
        }
    }
    theater.archives = vec![(root, true), (theater.extension.clone(), true), (tiles, false)];
    theater
}
