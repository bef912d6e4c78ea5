//! Cells and hexes written as pairs.

use std::fmt::Display;

use serde_json::Value as Json;

use super::toml_reader::{FromToml, Reader, Value};
use crate::base::{Code, Diagnostic, Span, Spanned, limits::MAX_OFFSET, over_limit};

/// A pair that lies within reach of the anchor.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Offset<T>(pub T);

/// Offsets in order, without repeats, each with the place where it is written.
#[derive(Clone, Debug)]
pub(crate) struct Set<T>(pub Vec<Spanned<T>>);

/// The error for a part of a footprint that is too far from its anchor.
pub(super) fn too_far() -> Diagnostic {
    over_limit(
        "this is too far from the anchor",
        MAX_OFFSET,
        "offsets count from the object, not from the map",
    )
}

impl<T: From<[i32; 2]>> FromToml for Offset<T> {
    fn read(value: &Value<'_>, reader: &mut Reader<'_>) -> Option<Self> {
        let pair = <[i32; 2]>::read(value, reader)?;
        let is_near = pair.iter().all(|part| (-MAX_OFFSET..=MAX_OFFSET).contains(part));
        if is_near { Some(Self(pair.into())) } else { reader.fail(too_far(), value.span()) }
    }

    fn schema() -> Json {
        let mut schema = <[i32; 2]>::schema();
        schema["items"]["minimum"] = (-MAX_OFFSET).into();
        schema["items"]["maximum"] = MAX_OFFSET.into();
        schema
    }
}

impl<T: Copy> Set<T> {
    /// Sorted items that all stand at one place, as those of a drawing do.
    pub fn all_at(items: impl IntoIterator<Item = T>, span: Span) -> Self {
        Self(items.into_iter().map(|value| Spanned { value, span }).collect())
    }

    pub fn items(&self) -> Vec<T> {
        self.0.iter().map(|item| item.value).collect()
    }
}

impl<T: From<[i32; 2]> + Copy + Ord + Display> FromToml for Set<T> {
    fn read(value: &Value<'_>, reader: &mut Reader<'_>) -> Option<Self> {
        let written = Vec::<Spanned<Offset<T>>>::read(value, reader)?.into_iter();
        let mut items: Vec<_> =
            written.map(|Spanned { value, span }| Spanned { value: value.0, span }).collect();
        items.sort_by_key(|item| item.value);
        items.dedup_by(|repeat, first| {
            let same = repeat.value == first.value;
            if same {
                let message = format!("{} is listed twice", repeat.value);
                let warning = Code::RepeatedCell.warning(message, "was another one meant?");
                reader.diagnostics.push(warning.at(repeat.span));
            }
            same
        });
        Some(Self(items))
    }

    fn schema() -> Json {
        Vec::<Offset<T>>::schema()
    }
}
