//! What differs between two packs, by type and field.

use std::fmt;

use groundplan_pack::{Change, Footprint, Pack, Type};
use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::{
    dump::{ProjectJson, TypeJson},
    render::printable,
};

/// How many characters of a value a line of text shows.
const MAX_VALUE_CHARS: usize = 80;

/// The differences between two packs.
#[derive(Debug, Default, Serialize)]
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
pub struct TypeChange {
    /// `added`, `removed` or `changed`.
    pub change: &'static str,
    /// The name of its class.
    pub class: &'static str,
    /// Its ID.
    pub id: String,
    /// The fields that differ, if it is in both packs.
    pub fields: Vec<FieldChange>,
}

/// One field of the dump that differs.
#[derive(Debug, Serialize)]
pub struct FieldChange {
    /// Its path in the dump, such as `properties.cost`.
    pub field: String,
    /// Its value before, or null if it had none.
    pub old: Json,
    /// Its value after.
    pub new: Json,
    /// A short account in place of the two values.
    #[serde(skip)]
    summary: Option<String>,
}

impl Diff {
    /// Compares two packs, and works out the fields of at most `limit` types.
    pub fn new(old: &Pack<'_>, new: &Pack<'_>, limit: usize) -> Self {
        let mut diff = Self::default();
        compare("", json!(ProjectJson(old)), json!(ProjectJson(new)), &mut diff.project);
        for change in Change::between(old, new) {
            let (list, count) = match change {
                Change::Renumbered { .. } => (&mut diff.renumbered, &mut diff.n_renumbered),
                _ => (&mut diff.types, &mut diff.n_types),
            };
            if list.len() < limit {
                let described = TypeChange::new(change);
                if described.change == "changed" && described.fields.is_empty() {
                    continue;
                }
                list.push(described);
            }
            *count += 1;
        }
        diff
    }

    /// Whether the packs hold the same values.
    pub fn is_empty(&self) -> bool {
        self.project.is_empty() && self.n_types == 0 && self.n_renumbered == 0
    }
}

impl TypeChange {
    fn new(change: Change<'_>) -> Self {
        let (change, ty, fields) = match change {
            Change::Added(ty) => ("added", ty, Vec::new()),
            Change::Removed(ty) => ("removed", ty, Vec::new()),
            Change::Changed { old, new } => ("changed", new, changed_fields(old, new)),
            Change::Renumbered { old, new } => {
                let index = FieldChange {
                    field: "index".to_owned(),
                    old: old.index().into(),
                    new: new.index().into(),
                    summary: None,
                };
                ("changed", new, vec![index])
            }
        };
        Self { change, class: ty.class().name(), id: ty.id().to_owned(), fields }
    }
}

fn changed_fields(old: Type<'_>, new: Type<'_>) -> Vec<FieldChange> {
    let [mut before, mut after] = [old, new].map(|ty| json!(TypeJson(ty)));
    let mut fields = Vec::new();
    let footprints = [&mut before, &mut after].map(|ty| ty["footprint"].take());
    if old.footprint() != new.footprint() {
        let summary = match [old, new].map(|ty| describe_footprint(ty.footprint())) {
            [before, after] if before == after => {
                let mut parts = Vec::new();
                let [old, new] =
                    footprints.each_ref().map(|footprint| footprint["rotations"][0].clone());
                compare("", old, new, &mut parts);
                let part = parts.first().map_or("kind", |part| &part.field);
                format!("{after}, with different {part}")
            }
            [before, after] => format!("{before} → {after}"),
        };
        let [old, new] = footprints;
        fields.push(FieldChange {
            field: "footprint".to_owned(),
            old,
            new,
            summary: Some(summary),
        });
    }
    compare("", before, after, &mut fields);
    fields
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
        (old, new) if old != new => {
            changes.push(FieldChange { field: path.to_owned(), old, new, summary: None })
        }
        _ => {}
    }
}

impl fmt::Display for FieldChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let short = |value: &Json| {
            let text = if value.is_null() { "none".to_owned() } else { value.to_string() };
            text.char_indices()
                .nth(MAX_VALUE_CHARS)
                .map_or(text.clone(), |(end, _)| format!("{}…", &text[..end]))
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
        for TypeChange { change, class, id, fields } in &self.types {
            let id = printable(id);
            if fields.is_empty() {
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
