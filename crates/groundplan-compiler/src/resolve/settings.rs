//! The theaters and movement zones of a bake.

use groundplan_westwood::ini::value;

use crate::{
    base::{Diagnostic, limits::MAX_THEATERS, over_limit, text_of},
    engine::{Capabilities, Engine, Theater},
    model::Settings,
    schema::Schema,
    syntax::Input,
};

pub(super) fn resolve(
    input: &Input,
    schema: Schema,
    diagnostics: &mut Vec<Diagnostic>,
) -> Settings {
    Settings {
        engine: input.engine,
        theaters: theaters(input, diagnostics),
        zones: input.manifest.zone_table(input.engine, diagnostics),
        carried_keys: input.manifest.properties.clone(),
        schema,
        is_art_searched: input.art_files.is_some(),
    }
}

/// The theaters of a project, which a caller needs in order to mount its archives.
pub fn theaters_of(input: &Input) -> Vec<Theater> {
    theaters(input, &mut Vec::new())
}

/// The manifest's theaters, or else those of a `[Theaters]` list, or else the engine's.
fn theaters(input: &Input, diagnostics: &mut Vec<Diagnostic>) -> Vec<Theater> {
    let engine = input.engine;
    if let Some(declared) = input.manifest.theaters(engine) {
        return declared;
    }
    let reads_list = |engine: &Engine| engine.has(Capabilities::THEATER_LIST);
    let mut listed = Vec::<Theater>::new();
    for file in input.rules_files() {
        let Some(header) = file.view().find_section("Theaters") else { continue };
        if !reads_list(engine) {
            diagnostics.push(engine.ignores("[Theaters]", reads_list).at(file.span_of(header)));
            continue;
        }
        for row in file.view().entries("Theaters").kept {
            let name = text_of(row.value);
            if listed.iter().any(|known| known.name.eq_ignore_ascii_case(&name)) {
                continue;
            }
            if listed.len() == MAX_THEATERS {
                let error = over_limit("there are too many theaters", MAX_THEATERS, "remove some");
                diagnostics.push(error.at(file.span_of(row.value)));
                return listed;
            }
            listed.push(with_own_section(Theater::starting_from(engine.theaters, &name), input));
        }
    }
    if listed.is_empty() {
        engine.theaters.iter().map(|stock| stock.theater()).collect()
    } else {
        listed
    }
}

/// Applies the theater's own section in each rules file.
fn with_own_section(mut theater: Theater, input: &Input) -> Theater {
    let mut root = theater.archives[0].0.clone();
    let mut tiles = theater.archives[theater.archives.len() - 1].0.clone();
    let name = theater.name.clone();
    for entry in input.rules_files().flat_map(|file| file.view().entries(&name).kept) {
        let upper = text_of(entry.value).to_ascii_uppercase();
        match entry.key {
            b"Root" => root = upper,
            b"IsoRoot" => tiles = upper,
            b"Suffix" => theater.extension = upper,
            b"ImageLetter" => theater.letter = upper.bytes().next().filter(u8::is_ascii),
            b"IsArctic" => theater.arctic = value::boolean(entry.value).unwrap_or(theater.arctic),
            _ => {}
        }
    }
    theater.archives = vec![(root, true), (theater.extension.clone(), true), (tiles, false)];
    theater
}
