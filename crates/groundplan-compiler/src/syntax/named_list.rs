//! Checks of the manifest's lists.

use super::toml_reader::Reader;
use crate::base::{Code, Span, Spanned, over_limit};

/// Whether `count`, the size of the list at `span`, is within `limit`. It is reported if not.
pub(super) fn is_within(count: usize, limit: usize, span: Span, reader: &mut Reader<'_>) -> bool {
    if count > limit {
        reader
            .diagnostics
            .push(over_limit("this list has too many entries", limit, "remove some").at(span));
    }
    count <= limit
}

/// The entries of a list, if it has at least one, not too many, and a different name in each.
pub(super) fn checked<T>(
    list: Spanned<Vec<Spanned<T>>>,
    limit: usize,
    name_of: impl Fn(&T) -> Option<&str>,
    reader: &mut Reader<'_>,
) -> Option<Vec<T>> {
    if !is_within(list.value.len(), limit, list.span, reader) {
        return None;
    }
    let n_before = reader.diagnostics.len();
    let mut reject = |message: &str, hint: &str, span| {
        reader.diagnostics.push(Code::InvalidValue.error(message, hint).at(span));
    };
    if list.value.is_empty() {
        reject("this list is empty", "add an entry, or leave the key out", list.span);
    }
    let mut seen = Vec::new();
    for entry in &list.value {
        match name_of(&entry.value) {
            None => reject("this entry has no name", "add `name = \"...\"`", entry.span),
            Some(name) if seen.iter().any(|&other| name.eq_ignore_ascii_case(other)) => {
                reject(
                    &format!("`{name}` is listed twice"),
                    "names are compared in any case",
                    entry.span,
                );
            }
            Some(name) => seen.push(name),
        }
    }
    let is_sound = reader.diagnostics.len() == n_before;
    is_sound.then(|| list.value.into_iter().map(|entry| entry.value).collect())
}
