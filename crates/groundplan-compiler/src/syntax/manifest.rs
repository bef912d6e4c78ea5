//! `groundplan.toml`.

use std::sync::Arc;

use compact_str::CompactString;
use groundplan_pack::{Neighbours, Resource};
use serde_json::{Value as Json, json};
use toml::de::DeTable;

use super::{
    declared_layers::{self, LayerEntry},
    declared_zones::{DeclaredZones, ZoneKeys},
    named_list::{self, is_within},
    toml_reader::{FromToml, Reader, Value},
};
use crate::{
    base::{
        Code, Diagnostic, SourceFile, Span, Spanned,
        limits::{MAX_CARRIED_KEYS, MAX_NETWORKS, MAX_PASSES, MAX_PATTERNS, MAX_THEATERS},
        suggest,
    },
    engine::{Engine, Theater, ZoneTable},
    model::GridRules,
};

/// A project's settings. The default is a project without a manifest.
#[derive(Clone, Debug, Default)]
pub struct Manifest {
    /// The engine, if it is named.
    pub engine: Option<&'static Engine>,
    /// The rules files, if they are named.
    pub rules: Option<Vec<Spanned<String>>>,
    /// The art files, if they are named.
    pub art: Option<Vec<Spanned<String>>>,
    /// The patterns that find definitions, if they are given.
    pub definitions: Option<Vec<Spanned<String>>>,
    /// The patterns that find patches, in the order in which they apply.
    pub patches: Vec<Spanned<String>>,
    /// The patterns of files that are not sources, though they may look so.
    pub ignore: Vec<Spanned<String>>,
    /// The folders of art files and archives.
    pub art_search: Vec<Spanned<String>>,
    /// More archives to mount, before the engine's own.
    pub archives: Vec<String>,
    /// The warnings to silence.
    pub allow: Vec<Code>,
    /// Whether to report what is often harmless, and what is Westwood's own.
    pub is_pedantic: bool,
    /// What is wrong with the manifest.
    pub diagnostics: Vec<Diagnostic>,
    pub(crate) properties: Vec<Spanned<String>>,
    /// Where `properties` has `"*"`.
    pub(crate) every_property: Option<Span>,
    pub(crate) grids: GridRules,
    theaters: Option<Vec<TheaterEntry>>,
    zones: DeclaredZones,
    source: Option<Arc<SourceFile>>,
}

toml_table! {
    pub(super) struct Keys {
        /// Whose rules apply. Default: inferred from the files.
        engine: &'static Engine,
        /// The rules files: one pass each, in order. Default: the engine's standard names.
        rules: Spanned<Vec<Spanned<String>>>,
        /// The art files: merged, in order. Default: the engine's standard names.
        art: Vec<Spanned<String>>,
        /// Patterns that find TOML definitions. Default: `["**/*.toml"]`.
        definitions: Spanned<Vec<Spanned<String>>>,
        /// Files, folders or patterns that are applied in order after the definitions. A table
        /// there changes the type of that ID, or adds one.
        patches: Spanned<Vec<Spanned<String>>>,
        /// Files, folders or patterns that are not sources. They are not taken as definitions, and
        /// draw no `unread-source` warning.
        ignore: Spanned<Vec<Spanned<String>>>,
        /// Folders of art files and archives in which to look for each type's art.
        art_search: Vec<Spanned<String>>,
        /// More archives to mount, before the engine's own. `##` counts down from 99 to 00, and a
        /// final `*` matches anything.
        archives: Spanned<Vec<Spanned<String>>>,
        /// Rules keys to carry into the pack as properties. `"*"` carries every key that the engine
        /// reads, and weapons, warheads and the like too.
        properties: Spanned<Vec<Spanned<String>>>,
        /// Warnings to silence.
        allow: Vec<Code>,
        /// Also report what is often harmless, and what is Westwood's own.
        pedantic: bool,
        /// The theaters, in place of the engine's.
        theaters: Spanned<Vec<Spanned<TheaterEntry>>>,
        /// The cell ratings that `movement_zones` accept, in place of the engine's.
        ratings: Spanned<Vec<Spanned<String>>>,
        /// The movement zones, in place of the engine's. The first is the default.
        movement_zones: Spanned<Vec<Spanned<ZoneKeys>>>,
        /// The cells to which a mover can step on a square grid. Default: `eight`.
        neighbours: Neighbours,
        /// The layers of objects, and which of them may share a cell. The first is the default.
        layers: Spanned<Vec<Spanned<LayerEntry>>>,
        /// More supply networks on hexes, beside electricity and water.
        networks: Spanned<Vec<Spanned<String>>>,
    }
}

toml_table! {
    struct TheaterKeys {
        /// The name, which also fills `{theater}` in art names.
        name: CompactString,
        /// The extension of files with `theater = true`.
        extension: CompactString,
        /// The letter that becomes the second of a rewritten name.
        letter: Letter,
        /// Whether terrain uses its snow occupation bits here.
        arctic: bool,
    }
}

/// A theater's keys, or just its name.
#[derive(Clone, Debug)]
pub(super) struct TheaterEntry(TheaterKeys);

#[derive(Clone, Copy, Debug)]
struct Letter(u8);

impl Manifest {
    /// The manifest's name in the project's folder.
    pub const FILE_NAME: &str = "groundplan.toml";

    /// The characters that make an entry of `definitions` a pattern.
    pub const WILDCARDS: [char; 4] = ['*', '?', '[', '{'];

    /// Reads a manifest. What is wrong with it ends up in [`Self::diagnostics`].
    pub fn parse(source: Arc<SourceFile>) -> Self {
        let (manifest, diagnostics) = Reader::read_file(&source, Self::read);
        Self { source: Some(source), diagnostics, ..manifest }
    }

    fn read(table: &DeTable<'_>, reader: &mut Reader<'_>) -> Self {
        let keys = Keys::read_keys(table, reader);
        let mut limited = |list: Option<Spanned<Vec<_>>>, limit, counts: fn(&str) -> bool| {
            let Spanned { value: entries, span } = list?;
            let count =
                entries.iter().filter(|entry: &&Spanned<String>| counts(&entry.value)).count();
            is_within(count, limit, span, reader).then_some(entries)
        };
        let is_pattern = |entry: &str| entry.contains(Self::WILDCARDS);
        let mut properties =
            limited(keys.properties, MAX_CARRIED_KEYS, |_| true).unwrap_or_default();
        properties.sort_by(|a, b| a.value.cmp(&b.value));
        properties.dedup_by(|a, b| a.value == b.value);
        let every_property =
            properties.extract_if(.., |key| key.value == "*").last().map(|it| it.span);
        let archives = limited(keys.archives, MAX_PATTERNS, |_| true).unwrap_or_default();
        Self {
            every_property,
            archives: archives.into_iter().map(|name| name.value).collect(),
            is_pedantic: keys.pedantic.unwrap_or_default(),
            engine: keys.engine,
            rules: limited(keys.rules, MAX_PASSES, |_| true),
            art: keys.art,
            definitions: limited(keys.definitions, MAX_PATTERNS, is_pattern),
            patches: limited(keys.patches, MAX_PATTERNS, is_pattern).unwrap_or_default(),
            ignore: limited(keys.ignore, MAX_PATTERNS, |_| true).unwrap_or_default(),
            art_search: keys.art_search.unwrap_or_default(),
            allow: keys.allow.unwrap_or_default(),
            properties,
            theaters: keys.theaters.and_then(|list| {
                named_list::checked(list, MAX_THEATERS, |entry| entry.0.name.as_deref(), reader)
            }),
            zones: DeclaredZones::new(keys.ratings, keys.movement_zones, reader),
            grids: GridRules {
                layers: keys
                    .layers
                    .map(|list| declared_layers::read(list, reader))
                    .unwrap_or_default(),
                neighbours: keys.neighbours.filter(|&it| it != Neighbours::Eight),
                networks: keys.networks.and_then(|list| networks(list, reader)).unwrap_or_default(),
            },
            source: None,
            diagnostics: Vec::new(),
        }
    }

    /// The file as it was read, if there is one.
    pub fn source(&self) -> Option<&Arc<SourceFile>> {
        self.source.as_ref()
    }

    /// The declared theaters. One that has a stock theater's name starts from its values.
    pub(crate) fn theaters(&self, engine: &Engine) -> Option<Vec<Theater>> {
        let theaters = self.theaters.as_ref()?.iter().map(|TheaterEntry(keys)| {
            let stock =
                Theater::starting_from(engine.theaters, keys.name.as_deref().unwrap_or_default());
            Theater {
                extension: keys
                    .extension
                    .as_ref()
                    .map_or(stock.extension, |extension| extension.to_ascii_uppercase().into()),
                letter: keys.letter.map(|Letter(letter)| letter).or(stock.letter),
                arctic: keys.arctic.unwrap_or(stock.arctic),
                ..stock
            }
        });
        Some(theaters.collect())
    }

    pub(crate) fn zone_table(
        &self,
        engine: &Engine,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> ZoneTable {
        self.zones.over(engine.zones.table(), diagnostics)
    }
}

fn networks(list: Spanned<Vec<Spanned<String>>>, reader: &mut Reader<'_>) -> Option<Vec<String>> {
    for name in
        list.value.iter().filter(|it| Resource::from_name(&it.value.to_ascii_lowercase()).is_some())
    {
        let error = Code::InvalidValue
            .error(format!("the network `{name}` is built in"), "remove it from this list");
        reader.diagnostics.push(error.at(name.span));
    }
    named_list::checked(list, MAX_NETWORKS, |name| Some(name), reader)
}

/// Reads one of a fixed set of words.
fn token<'n, T>(
    value: &Value<'_>,
    reader: &mut Reader<'_>,
    what: &str,
    names: impl IntoIterator<Item = &'n str> + Clone,
    find: impl Fn(&str) -> Option<T>,
) -> Option<T> {
    let name = CompactString::read(value, reader)?;
    find(&name).or_else(|| {
        let problem = Code::InvalidValue
            .error(format!("unknown {what} `{name}`"), suggest::hint(&name, names));
        reader.fail(problem, value.span())
    })
}

impl FromToml for &'static Engine {
    fn read(value: &Value<'_>, reader: &mut Reader<'_>) -> Option<Self> {
        token(value, reader, "engine", Engine::ALL.iter().map(|engine| engine.name), Engine::named)
    }

    fn schema() -> Json {
        json!({ "enum": Engine::ALL.iter().map(|engine| engine.name).collect::<Vec<_>>() })
    }
}

impl FromToml for Code {
    fn read(value: &Value<'_>, reader: &mut Reader<'_>) -> Option<Self> {
        token(value, reader, "warning", Self::ALL.iter().map(|code| code.name()), Self::from_name)
    }

    fn schema() -> Json {
        json!({ "enum": Self::ALL.iter().map(|code| code.name()).collect::<Vec<_>>() })
    }
}

impl FromToml for Neighbours {
    fn read(value: &Value<'_>, reader: &mut Reader<'_>) -> Option<Self> {
        let find = |name: &str| Self::from_name(&name.to_ascii_lowercase());
        token(value, reader, "choice of neighbours", Self::ALL.map(Self::name), find)
    }

    fn schema() -> Json {
        json!({ "enum": Self::ALL.map(Self::name) })
    }
}

impl FromToml for TheaterEntry {
    fn read(value: &Value<'_>, reader: &mut Reader<'_>) -> Option<Self> {
        if value.get_ref().is_table() {
            return TheaterKeys::read(value, reader).map(Self);
        }
        Some(Self(TheaterKeys {
            name: Some(CompactString::read(value, reader)?),
            ..TheaterKeys::default()
        }))
    }

    fn schema() -> Json {
        json!({ "anyOf": [CompactString::schema(), TheaterKeys::schema()] })
    }
}

impl FromToml for Letter {
    fn read(value: &Value<'_>, reader: &mut Reader<'_>) -> Option<Self> {
        match CompactString::read(value, reader)?.as_bytes() {
            [letter] => Some(Self(letter.to_ascii_uppercase())),
            _ => reader.fail(
                Code::InvalidValue.error("expected one ASCII character", "write it as `\"T\"`"),
                value.span(),
            ),
        }
    }

    fn schema() -> Json {
        json!({ "type": "string", "minLength": 1, "maxLength": 1 })
    }
}
