//! The keys that say where a type may stand.

use compact_str::CompactString;
use groundplan_pack::Cell;
use serde_json::{Value as Json, json};

use super::{
    named_list::is_within,
    offsets::Set,
    toml_reader::{FromToml, Reader, Value},
};
use crate::{
    base::{Code, Spanned, limits::MAX_RULES},
    model::{Offset, Rule},
    schema::RuleKind,
};

type Names = Vec<Spanned<CompactString>>;

/// A rule whose names the manifest has yet to explain.
#[derive(Debug)]
pub(crate) enum WrittenRule {
    Complete(Rule),
    Layer(CompactString),
    Ratings(Names),
    RatingsAt(Vec<(Vec<Spanned<Offset>>, Names)>),
}

toml_table! {
    struct GroundAt {
        /// Offsets from the anchor, in the footprint or outside it.
        cells: Set<Cell>,
        /// The ratings that each of them may have.
        ground: Vec<Spanned<CompactString>>,
    }
}

fn offsets(set: Set<Cell>) -> Vec<Spanned<Offset>> {
    set.0.into_iter().map(|cell| cell.map(Into::into)).collect()
}

impl WrittenRule {
    pub(super) fn read(kind: RuleKind, value: &Value<'_>, reader: &mut Reader<'_>) -> Option<Self> {
        let n_entries = value.get_ref().as_array().map(|entries| entries.len());
        if kind != RuleKind::Walkable
            && !is_within(n_entries.unwrap_or(0), MAX_RULES, reader.span(value.span()), reader)
        {
            return None;
        }
        let fail = |reader: &mut Reader<'_>, message: &str, hint: &str| {
            reader.fail(Code::InvalidValue.error(message, hint), value.span())
        };
        Some(match kind {
            RuleKind::Layer => Self::Layer(FromToml::read(value, reader)?),
            RuleKind::Walkable if n_entries.is_some() => {
                Self::Complete(Rule::Cells(offsets(Set::read(value, reader)?)))
            }
            RuleKind::Walkable => Self::Complete(Rule::Everywhere(bool::read(value, reader)?)),
            RuleKind::StandsOn | RuleKind::Aliases => {
                Self::Complete(Rule::Ids(FromToml::read(value, reader)?))
            }
            RuleKind::Ground | RuleKind::Beside if n_entries == Some(0) => {
                return fail(
                    reader,
                    "with no rating, it could stand nowhere",
                    "name a rating, or `unset` the key",
                );
            }
            RuleKind::Ground | RuleKind::Beside => Self::Ratings(FromToml::read(value, reader)?),
            RuleKind::GroundAt => {
                let groups = Vec::<GroundAt>::read(value, reader)?.into_iter();
                let groups = groups
                    .map(|it| Some((offsets(it.cells?), it.ground.filter(|it| !it.is_empty())?)));
                let Some(groups) = groups.collect() else {
                    let hint = "write each as `{ cells = [[0, 1]], ground = [\"water\"] }`";
                    return fail(reader, "each entry needs `cells` and a rating in `ground`", hint);
                };
                Self::RatingsAt(groups)
            }
        })
    }

    pub(super) fn schema(kind: RuleKind) -> Json {
        match kind {
            RuleKind::Layer => CompactString::schema(),
            RuleKind::Walkable => json!({ "anyOf": [bool::schema(), Set::<Cell>::schema()] }),
            RuleKind::GroundAt => Vec::<GroundAt>::schema(),
            RuleKind::Ground | RuleKind::Beside | RuleKind::StandsOn | RuleKind::Aliases => {
                Names::schema()
            }
        }
    }
}
