//! What differs between two packs, by type and field.

mod renames;

use std::{fmt, sync::Arc};

use foldhash::HashMap;
use groundplan_compiler::Engine;
use groundplan_pack::{Change, Footprint, Pack, Type};
use serde::Serialize;
use serde_json::{
    Value as Json, json,
    value::{RawValue, to_raw_value},
};

use self::renames::Renames;
use crate::{
    dump::{FootprintJson, ProjectJson, RulesJson, TypeJson},
    render::printable,
};

/// How many characters of a value a line of text shows.
const MAX_VALUE_CHARS: usize = 80;

/// The differences between two packs.
#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Diff {
    /// Changes to the engine, the theaters or the movement zones.
    pub project: Vec<FieldChange>,
    /// Types that were added, removed or changed. If a limit was set, only the first of them.
    pub types: Vec<TypeChange>,
    /// How many there are in all.
    pub n_types: usize,
    /// Types that differ in nothing but their index, likewise up to the limit.
    pub renumbered: Vec<TypeChange>,
    /// How many of those there are in all.
    pub n_renumbered: usize,
}

/// What happened to one type.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct TypeChange {
    /// `added`, `removed` or `changed`; or between sources, `renamed`.
    pub change: &'static str,
    /// The name of its class.
    pub class: String,
    /// Its ID.
    pub id: String,
    /// The ID that it had, if it was renamed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub old_id: Option<String>,
    /// The fields that differ, if it is in both packs.
    pub fields: Vec<FieldChange>,
}

/// One field of the dump that differs.
#[derive(Clone, Debug, Serialize)]
pub struct FieldChange {
    /// Its path in the dump, such as `properties.cost`.
    pub field: String,
    /// Its value before as JSON, or null if it had none.
    pub old: Arc<RawValue>,
    /// Its value after.
    pub new: Arc<RawValue>,
    /// A short account in place of the two values.
    #[serde(skip)]
    summary: Option<String>,
}

impl Diff {
    /// Compares two packs, and works out the fields of at most `limit` types.
    pub fn new(old: &Pack<'_>, new: &Pack<'_>, limit: usize) -> Self {
        let mut diff = Self::default();
        compare("", json!(ProjectJson(old)), json!(ProjectJson(new)), &mut diff.project);
        let (renumbered, others): (Vec<_>, Vec<_>) = Change::between(old, new)
            .partition(|change| matches!(change, Change::Renumbered { .. }));
        (diff.renumbered, diff.n_renumbered) = describe(&renumbered, limit);
        (diff.types, diff.n_types) = describe(&others, limit);
        diff
    }

    /// Compares the packs of two folders of sources. A type that has only changed its ID is one change,
    /// and under a game, a changed key stands for whatever follows from it.
    pub fn of_sources(old: &Pack<'_>, new: &Pack<'_>) -> Self {
        let mut diff = Self::new(old, new, usize::MAX);
        let (renames, mut footprints) = (Renames::between(old, new), Footprints::default());
        diff.types.retain(|ty| !renames.involves(&ty.class, &ty.id));
        let renamed = renames.pairs.iter().filter_map(|&[old, new]| {
            let mut ty = TypeChange::new(Change::Changed { old, new }, &mut footprints)?;
            // Unless it says otherwise, a type's art is named after it.
            let is_own_image = |ty: Type<'_>| ty.id() == ty.image();
            let is_renaming = |field: &str| {
                let head = field.split('.').next().unwrap_or_default();
                ["id", "key", "index"].contains(&head)
                    || ["image", "art", "files"].contains(&head)
                        && (is_own_image(old) || is_own_image(new))
            };
            ty.fields.retain(|it| !is_renaming(&it.field));
            Some(TypeChange { change: "renamed", old_id: Some(old.id().to_owned()), ..ty })
        });
        diff.types.splice(..0, renamed.collect::<Vec<_>>());
        let is_game = Engine::named(new.engine()).is_some_and(Engine::is_game);
        diff.types.retain_mut(|ty| {
            if is_game {
                keep_keys(&mut ty.fields);
            }
            let had_fields = !ty.fields.is_empty();
            ty.fields.retain(|field| !renames.explains(&field.old, &field.new));
            ty.old_id.is_some() || !had_fields || !ty.fields.is_empty()
        });
        diff.n_types = diff.types.len();
        diff
    }

    /// Whether the packs hold the same values.
    pub fn is_empty(&self) -> bool {
        self.project.is_empty() && self.n_types == 0 && self.n_renumbered == 0
    }
}

/// Leaves only the changed INI keys, under their own names, if there are any.
fn keep_keys(fields: &mut Vec<FieldChange>) {
    const PREFIX: &str = "properties.";
    if fields.iter().any(|it| it.field.starts_with(PREFIX)) {
        fields.retain(|it| it.field.starts_with(PREFIX));
    }
    for change in fields.iter_mut().filter(|it| it.field.starts_with(PREFIX)) {
        change.field.drain(..PREFIX.len());
        let (old, new) = (as_in_ini(&change.old), as_in_ini(&change.new));
        change.summary = Some(format!("{} {old} → {new}", change.field));
    }
}

/// A value as an INI file spells it.
fn as_in_ini(value: &RawValue) -> String {
    fn spell(value: &Json) -> String {
        match value {
            Json::Null => "(not set)".to_owned(),
            Json::Bool(is_on) => if *is_on { "yes" } else { "no" }.to_owned(),
            Json::String(text) => text.clone(),
            Json::Array(items) => items.iter().map(spell).collect::<Vec<_>>().join(","),
            Json::Number(number) => {
                number.as_f64().map_or_else(|| number.to_string(), |it| it.to_string())
            }
            Json::Object(_) => value.to_string(),
        }
    }
    spell(&serde_json::from_str(value.get()).unwrap_or_default())
}

/// The first changes that show in the dump, and how many there are in all.
fn describe(changes: &[Change<'_>], limit: usize) -> (Vec<TypeChange>, usize) {
    let (mut rest, mut footprints) = (changes.iter(), Footprints::default());
    let described = rest.by_ref().filter_map(|&change| TypeChange::new(change, &mut footprints));
    let described: Vec<_> = described.take(limit).collect();
    let n_changes = described.len() + rest.len();
    (described, n_changes)
}

impl TypeChange {
    fn new(change: Change<'_>, footprints: &mut Footprints) -> Option<Self> {
        let mut fields = Vec::new();
        let (change, ty) = match change {
            Change::Added(ty) => ("added", ty),
            Change::Removed(ty) => ("removed", ty),
            Change::Changed { old, new } => {
                fields.extend(footprints.change([old, new]));
                let [before, after] = [old, new].map(|ty| TypeJson(ty).without_footprint());
                compare("", before, after, &mut fields);
                for change in fields
                    .iter_mut()
                    .filter(|it| ["placement", "placement.requirements"].contains(&&*it.field))
                {
                    change.summary = summarise_rules([old, new]);
                }
                ("changed", (!fields.is_empty()).then_some(new)?)
            }
            Change::Renumbered { old, new } => {
                compare("index", old.index().into(), new.index().into(), &mut fields);
                ("changed", new)
            }
            _ => return None,
        };
        Some(Self {
            change,
            class: ty.class_name().to_owned(),
            id: ty.id().to_owned(),
            old_id: None,
            fields,
        })
    }
}

/// Many types share a footprint, so each is written out once, and each pair compared once.
#[derive(Default)]
struct Footprints {
    /// By their numbers in the old pack, and in the new.
    texts: [HashMap<Option<u32>, Arc<RawValue>>; 2],
    changes: HashMap<[Option<u32>; 2], Option<FieldChange>>,
}

impl Footprints {
    fn change(&mut self, types: [Type<'_>; 2]) -> Option<FieldChange> {
        let footprints = types.map(Type::footprint);
        let numbers = footprints.map(|footprint| footprint.map(|it| it.number()));
        let mut text = |side: usize| {
            let text = self.texts[side].entry(numbers[side]);
            Arc::clone(text.or_insert_with(|| raw(footprints[side].map(FootprintJson))))
        };
        let change = self.changes.entry(numbers).or_insert_with(|| {
            (footprints[0] != footprints[1]).then(|| FieldChange {
                field: "footprint".to_owned(),
                old: text(0),
                new: text(1),
                summary: Some(summarise(footprints)),
            })
        });
        change.clone()
    }
}

/// `None` if the words would not show the difference.
fn summarise_rules(types: [Type<'_>; 2]) -> Option<String> {
    let [before, after] = types.map(|ty| {
        let words = RulesJson::new(ty).map(|rules| rules.in_words()).filter(|it| !it.is_empty());
        words.map_or("no rules".to_owned(), |words| words.join("; "))
    });
    (before != after).then(|| format!("{before} → {after}"))
}

fn summarise(footprints: [Option<Footprint<'_>>; 2]) -> String {
    let [before, after] = footprints.map(describe_footprint);
    if before != after {
        return format!("{before} → {after}");
    }
    let [old, new] =
        footprints.map(|it| it.map(|it| FootprintJson(it).unturned()).unwrap_or_default());
    let mut parts = Vec::new();
    compare("", old, new, &mut parts);
    format!("{after}, with different {}", parts.first().map_or("kind", |part| &part.field))
}

fn raw(value: impl Serialize) -> Arc<RawValue> {
    to_raw_value(&value).expect("every key is a string").into()
}

/// A footprint in a few words, such as `4x3`.
pub fn describe_footprint(footprint: Option<Footprint<'_>>) -> String {
    let count =
        |n: usize, one: &str, many: &str| format!("{n} {}", if n == 1 { one } else { many });
    match footprint {
        None => "no footprint".to_owned(),
        Some(Footprint::Square(square)) => match square.foundation() {
            Some(name) if name != "Custom" => name.to_owned(),
            _ => {
                let cells = square.rotated(Default::default()).cells().len();
                format!(
                    "{} in {}x{}",
                    count(cells, "cell", "cells"),
                    square.width(),
                    square.height()
                )
            }
        },
        Some(Footprint::Hex(hex)) => {
            count(hex.rotated(Default::default()).combined().len(), "hex", "hexes")
        }
    }
}

/// Goes down into objects, and takes any other value whole.
fn compare(path: &str, old: Json, new: Json, changes: &mut Vec<FieldChange>) {
    match (old, new) {
        (Json::Object(old), Json::Object(mut new)) => {
            let inner =
                |key: &str| if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") };
            for (key, before) in old {
                compare(
                    &inner(&key),
                    before,
                    new.get_mut(&key).map(Json::take).unwrap_or_default(),
                    changes,
                );
            }
            for (key, after) in new {
                compare(&inner(&key), Json::Null, after, changes);
            }
        }
        // As text, since `0.0` and `-0.0` are equal as numbers.
        (old, new) if raw(&old).get() != raw(&new).get() => changes.push(FieldChange {
            field: path.to_owned(),
            old: raw(old),
            new: raw(new),
            summary: None,
        }),
        _ => {}
    }
}

impl fmt::Display for FieldChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let short = |value: &RawValue| {
            let text = if value.get() == "null" { "none" } else { value.get() };
            let end = text.char_indices().nth(MAX_VALUE_CHARS);
            end.map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
        };
        let line = self.summary.clone().unwrap_or_else(|| {
            format!("{} {} → {}", self.field, short(&self.old), short(&self.new))
        });
        f.write_str(&printable(&line))
    }
}

/// One line for each difference, such as `building GAWEAP: 4x3 → 3x3`.
impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.project.iter().try_for_each(|field| writeln!(f, "project: {field}"))?;
        for TypeChange { change, class, id, old_id, fields } in &self.types {
            let id = printable(id);
            if let Some(old_id) = old_id {
                writeln!(f, "{class} {}: renamed to {id}", printable(old_id))?;
            } else if fields.is_empty() {
                writeln!(f, "{class} {id}: {change}")?;
            }
            fields.iter().try_for_each(|field| writeln!(f, "{class} {id}: {field}"))?;
        }
        if self.n_types > self.types.len() {
            writeln!(f, "and {} more types", self.n_types - self.types.len())?;
        }
        if let Some(TypeChange { class, id, fields, .. }) = self.renumbered.first() {
            let others = match self.n_renumbered - 1 {
                0 => String::new(),
                count => format!(", and {count} more renumbered"),
            };
            writeln!(f, "{class} {}: {}{others}", printable(id), fields[0])?;
        }
        Ok(())
    }
}
