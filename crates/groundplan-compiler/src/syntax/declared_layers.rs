//! The layers that a manifest declares.

use compact_str::CompactString;
use serde_json::{Value as Json, json};

use super::{
    named_list,
    toml_reader::{FromToml, Reader, Value},
};
use crate::{
    base::{Code, Spanned, limits::MAX_LAYERS, suggest},
    model::Layer,
};

toml_table! {
    struct LayerKeys {
        /// The name that `layer` takes.
        name: CompactString,
        /// The other layers whose objects may be in the same cell. Saying so on one of the two is enough.
        shares: Vec<Spanned<String>>,
    }
}

/// A layer's keys, or just its name.
#[derive(Clone, Debug)]
pub(super) struct LayerEntry(LayerKeys);

impl FromToml for LayerEntry {
    fn read(value: &Value<'_>, reader: &mut Reader<'_>) -> Option<Self> {
        if value.get_ref().is_table() {
            return LayerKeys::read(value, reader).map(Self);
        }
        Some(Self(LayerKeys { name: Some(CompactString::read(value, reader)?), shares: None }))
    }

    fn schema() -> Json {
        json!({ "anyOf": [CompactString::schema(), LayerKeys::schema()] })
    }
}

pub(super) fn read(list: Spanned<Vec<Spanned<LayerEntry>>>, reader: &mut Reader<'_>) -> Vec<Layer> {
    let entries = named_list::checked(list, MAX_LAYERS, |it| it.0.name.as_deref(), reader)
        .unwrap_or_default();
    let names = entries.iter().filter_map(|it| it.0.name.as_deref());
    let mut layers: Vec<_> =
        names.clone().map(|name| Layer { name: name.into(), excludes: u8::MAX }).collect();
    for (ours, LayerEntry(keys)) in entries.iter().enumerate() {
        for Spanned { value: name, span } in keys.shares.iter().flatten() {
            let error = match names.clone().position(|it| it.eq_ignore_ascii_case(name)) {
                Some(theirs) if theirs != ours => {
                    layers[ours].excludes &= !(1 << theirs);
                    layers[theirs].excludes &= !(1 << ours);
                    continue;
                }
                Some(_) => Code::InvalidValue.error(
                    "a layer cannot share a cell with itself",
                    "put the types in two layers",
                ),
                None => Code::InvalidValue
                    .error(format!("unknown layer `{name}`"), suggest::hint(name, names.clone())),
            };
            reader.diagnostics.push(error.at(*span));
        }
    }
    layers
}
