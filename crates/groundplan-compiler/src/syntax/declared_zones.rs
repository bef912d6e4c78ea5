//! Movement zones and cell ratings that a manifest declares.

use compact_str::CompactString;

use super::{named_list, toml_reader::Reader};
use crate::{
    base::{
        Code, Diagnostic, Spanned,
        limits::{MAX_THEATERS, MAX_ZONES},
        suggest,
    },
    engine::{Zone, ZoneTable},
};

toml_table! {
    pub(super) struct ZoneKeys {
        /// The name that `movement_zone` takes.
        name: CompactString,
        /// The ratings of the cells that it may cross.
        accepts: Vec<Spanned<String>>,
        /// Whether its types travel underground.
        burrows: bool,
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct DeclaredZones {
    ratings: Option<Vec<String>>,
    zones: Option<Vec<ZoneKeys>>,
}

impl DeclaredZones {
    pub fn new(
        ratings: Option<Spanned<Vec<Spanned<String>>>>,
        zones: Option<Spanned<Vec<Spanned<ZoneKeys>>>>,
        reader: &mut Reader<'_>,
    ) -> Self {
        if let (Some(ratings), None) = (&ratings, &zones) {
            let message = "`ratings` needs `movement_zones` that accept them";
            let error = Code::InvalidValue.error(message, "declare both, or neither");
            reader.diagnostics.push(error.at(ratings.span));
        }
        Self {
            ratings: ratings.and_then(|list| {
                named_list::checked(list, MAX_THEATERS, |name| Some(name), reader)
            }),
            zones: zones.and_then(|list| {
                named_list::checked(list, MAX_ZONES, |zone| zone.name.as_deref(), reader)
            }),
        }
    }

    /// The engine's table with whatever is declared in its place.
    pub fn over(&self, mut table: ZoneTable, diagnostics: &mut Vec<Diagnostic>) -> ZoneTable {
        let Some(zones) = &self.zones else { return table };
        if let Some(ratings) = &self.ratings {
            table.ratings = ratings.iter().map(|rating| rating.clone().into()).collect();
        }
        let names = table.ratings.iter().map(|name| &**name);
        let mut bit = |rating: &Spanned<String>| {
            let Spanned { value: text, span } = rating;
            let position = names.clone().position(|name| name.eq_ignore_ascii_case(text));
            if position.is_none() {
                let hint = suggest::hint(text, names.clone());
                let error = Code::InvalidValue.error(format!("unknown rating `{text}`"), hint);
                diagnostics.push(error.at(*span));
            }
            position.map_or(0, |position| 1 << position)
        };
        let zones = zones.iter().map(|zone| Zone {
            name: zone.name.as_deref().unwrap_or_default().to_owned().into(),
            accepted: zone.accepts.iter().flatten().fold(0, |mask, rating| mask | bit(rating)),
            burrows: zone.burrows.unwrap_or(false),
        });
        table.zones = zones.collect();
        table
    }
}
