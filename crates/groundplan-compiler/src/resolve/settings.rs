//! The theaters, movement zones and layers of a bake.

use std::sync::Arc;

use groundplan_westwood::ini::value;

use super::key_reader::key_near_miss;
use crate::{
    base::{Code, Diagnostic, limits::MAX_THEATERS, over_limit, text_of},
    engine::{Capabilities, Engine, Theater},
    model::Settings,
    schema::Schema,
    syntax::{IniFile, Input},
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
        grids: input.manifest.grids.clone(),
        carried_keys: input.manifest.properties.clone(),
        carried: input.carried(),
        schema,
        is_art_searched: input.art_files.is_some(),
    }
}

/// The theaters of a project, which a caller needs in order to mount its archives.
pub fn theaters_of(input: &Input) -> Vec<Theater> {
    theaters(input, &mut Vec::new())
}

/// The manifest's theaters, or else those that the INI files list, or else the engine's.
fn theaters(input: &Input, diagnostics: &mut Vec<Diagnostic>) -> Vec<Theater> {
    let engine = input.engine;
    if let Some(declared) = input.manifest.theaters(engine) {
        return declared;
    }
    let stock = || engine.theaters.iter().map(|stock| stock.theater()).collect::<Vec<_>>();
    if let Some(file) = &input.theaters_file {
        let mut theaters = stock();
        add_listed(&mut theaters, "TheaterTypes", &[file], engine, diagnostics);
        return theaters;
    }
    let reads_list = |engine: &Engine| engine.has(Capabilities::THEATER_LIST);
    let (files, mut listed) = (Vec::from_iter(input.rules_files()), Vec::new());
    if reads_list(engine) {
        add_listed(&mut listed, "Theaters", &files, engine, diagnostics);
    } else {
        let headers =
            files.iter().filter_map(|it| Some(it.span_of(it.view().find_section("Theaters")?)));
        diagnostics.extend(headers.map(|span| engine.ignores("[Theaters]", reads_list).at(span)));
    }
    if listed.is_empty() { stock() } else { listed }
}

/// Adds or updates each theater that `list` names in any of `files`.
fn add_listed(
    theaters: &mut Vec<Theater>,
    list: &str,
    files: &[&Arc<IniFile>],
    engine: &Engine,
    diagnostics: &mut Vec<Diagnostic>,
) {
    for file in files {
        for row in file.view().entries(list).kept {
            let name = text_of(row.value);
            diagnostics.extend(odd_word(file, row.value));
            let known = theaters.iter().position(|known| known.name.eq_ignore_ascii_case(&name));
            if known.is_none() && theaters.len() == MAX_THEATERS {
                let error = over_limit("there are too many theaters", MAX_THEATERS, "remove some");
                return diagnostics.push(error.at(file.span_of(row.value)));
            }
            let position = known.unwrap_or_else(|| {
                theaters.push(Theater::starting_from(engine.theaters, &name));
                theaters.len() - 1
            });
            apply_own_section(&mut theaters[position], &name, files, diagnostics);
        }
    }
}

/// A theater's values become parts of file names, so anything but a plain word is a slip.
fn odd_word(file: &IniFile, value: &[u8]) -> Option<Diagnostic> {
    let is_plain = value.iter().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(byte));
    (!is_plain).then(|| {
        let message = format!("the game takes all of `{}` as the value", text_of(value));
        Code::StrayText
            .warning(message, "write one plain word; only `;` starts a comment")
            .at(file.span_of(value))
    })
}

/// Applies the theater's own section in each file.
fn apply_own_section(
    theater: &mut Theater,
    section: &str,
    files: &[&Arc<IniFile>],
    diagnostics: &mut Vec<Diagnostic>,
) {
    const KEYS: [&str; 5] = ["Root", "IsoRoot", "Suffix", "ImageLetter", "IsArctic"];
    let mut root = theater.archives[0].0.clone();
    let mut tiles = theater.archives[theater.archives.len() - 1].0.clone();
    let entries = files
        .iter()
        .flat_map(|file| file.view().entries(section).kept.into_iter().map(move |it| (file, it)));
    for (file, entry) in entries {
        let key = text_of(entry.key);
        if KEYS.contains(&&*key) {
            diagnostics.extend(odd_word(file, entry.value));
        } else if let Some(wanted) =
            KEYS.into_iter().find(|wanted| wanted.eq_ignore_ascii_case(&key))
        {
            diagnostics.push(
                key_near_miss(&key, wanted, &text_of(entry.value)).at(file.span_of(entry.key)),
            );
        }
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
}
