//! Movement zones and cell ratings that a manifest declares.

use compact_str::CompactString;

use super::{Written, is_roster};
use crate::{
    Code, Diagnostic,
    engine::{ZoneSpec, ZoneTable},
    limits::{MAX_THEATERS, MAX_ZONES},
    suggest,
    toml_reader::{Reader, Spanned},
};

toml_table! {
    pub(crate) struct ZoneKeys {
        /// The name that `movement_zone` takes.
        name: CompactString,
        /// The ratings of the cells that it may cross.
        accepts: Vec<Written>,
        /// Whether its types travel underground.
        burrows: bool,
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Declared {
    ratings: Option<Vec<Written>>,
    zones: Option<Vec<ZoneKeys>>,
}

impl Declared {
    pub fn new(
        ratings: Option<Spanned<Vec<Written>>>,
        zones: Option<Spanned<Vec<Spanned<ZoneKeys>>>>,
        reader: &mut Reader<'_>,
    ) -> Self {
        if let (Some(ratings), None) = (&ratings, &zones) {
            let message = "`ratings` needs `movement_zones` that accept them";
            let error = Code::InvalidValue.error(message, "declare both, or neither");
            reader.diagnostics.push(error.at(reader.source.span(ratings.range.clone())));
        }
        let ratings = ratings.filter(|list| {
            let names = list.value.iter().map(|name| (Some(&*name.text), list.range.clone()));
            is_roster(list, MAX_THEATERS, names, reader)
        });
        let zones = zones.filter(|list| {
            let names =
                list.value.iter().map(|zone| (zone.value.name.as_deref(), zone.range.clone()));
            is_roster(list, MAX_ZONES, names, reader)
        });
        Self {
            ratings: ratings.map(|list| list.value),
            zones: zones.map(|list| list.value.into_iter().map(|zone| zone.value).collect()),
        }
    }

    /// The engine's table with whatever is declared in its place.
    pub fn over(&self, mut table: ZoneTable, diagnostics: &mut Vec<Diagnostic>) -> ZoneTable {
        let Some(zones) = &self.zones else { return table };
        if let Some(ratings) = &self.ratings {
            table.ratings = ratings.iter().map(|rating| rating.text.clone().into()).collect();
        }
        let names = table.ratings.iter().map(|name| &**name);
        let mut bit = |rating: &Written| {
            let Written { text, location } = rating;
            let position = names.clone().position(|name| name.eq_ignore_ascii_case(text));
            if position.is_none() {
                let hint = suggest::hint(text, names.clone());
                let error = Code::InvalidValue.error(format!("unknown rating `{text}`"), hint);
                diagnostics.push(error.at(location.clone()));
            }
            position.map_or(0, |position| 1 << position)
        };
        let zones = zones.iter().map(|zone| ZoneSpec {
            name: zone.name.as_deref().unwrap_or_default().to_owned().into(),
            accepted: zone.accepts.iter().flatten().fold(0, |mask, rating| mask | bit(rating)),
            burrows: zone.burrows.unwrap_or(false),
        });
        table.zones = zones.collect();
        table
    }
}
