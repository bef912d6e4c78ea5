//! Guessing which word was meant.

use std::fmt::Write;

/// Edit distance is quadratic, so only this many characters after a shared start are compared.
const MAX_COMPARED: usize = 48;

/// The candidate that is fewest edits from `word`, without regard to case.
pub(crate) fn nearest<'c>(
    word: &str,
    candidates: impl IntoIterator<Item = &'c str>,
) -> Option<&'c str> {
    ranked(word, candidates).min().map(|(_, candidate)| candidate)
}

/// The candidates that `word` could be a slip for, best first.
pub fn similar<'c>(word: &str, candidates: impl IntoIterator<Item = &'c str>) -> Vec<&'c str> {
    let tolerance = word.chars().take(MAX_COMPARED).count().div_ceil(3);
    let mut close: Vec<_> =
        ranked(word, candidates).filter(|&(edits, _)| edits <= tolerance).collect();
    close.sort_unstable();
    close.dedup();
    close.into_iter().map(|(_, candidate)| candidate).collect()
}

/// A hint that offers the most similar candidate, if any is.
pub(crate) fn guess<'c>(
    word: &str,
    candidates: impl IntoIterator<Item = &'c str>,
) -> Option<String> {
    similar(word, candidates).first().map(|similar| format!("did you mean `{similar}`?"))
}

/// Whether two different names are so alike that one is probably a typing slip for the other.
/// `allows_other_letter` says whether one letter in the place of another counts as a slip.
pub(crate) fn is_slip(a: &str, b: &str, allows_other_letter: impl Fn() -> bool) -> bool {
    let initial = |name: &str| name.bytes().next().map(|byte| byte.to_ascii_lowercase());
    if a.len().abs_diff(b.len()) > 1 || initial(a) != initial(b) || a.len().max(b.len()) > 48 {
        return false;
    }
    // A series such as `tier1`, `tier2` or `offset_x`, `offset_y` is no slip.
    let stem = |name: &'_ str| -> Vec<u8> {
        let name = name
            .rsplit_once('_')
            .filter(|(_, last)| last.len() == 1)
            .map_or(name, |(stem, _)| stem);
        name.bytes().filter(|byte| !byte.is_ascii_digit()).collect()
    };
    if a.eq_ignore_ascii_case(b) || a.len().max(b.len()) < 4 || stem(a) == stem(b) {
        return a.eq_ignore_ascii_case(b);
    }
    let has_other_letter =
        a.len() == b.len() && a.bytes().zip(b.bytes()).filter(|(a, b)| a != b).count() == 1;
    strsim::osa_distance(a, b) == 1 && (!has_other_letter || allows_other_letter())
}

/// A hint that lists the candidates.
pub(crate) fn choices<'c>(candidates: impl IntoIterator<Item = &'c str>) -> String {
    format!("expected one of {}", listing(candidates, 40))
}

/// A hint that offers a similar candidate, or else lists them.
pub(crate) fn hint<'c>(
    word: &str,
    candidates: impl IntoIterator<Item = &'c str> + Clone,
) -> String {
    guess(word, candidates.clone()).unwrap_or_else(|| choices(candidates))
}

/// Up to `most` items with commas between, and a count of the rest.
pub fn listing<T: std::fmt::Display>(items: impl IntoIterator<Item = T>, most: usize) -> String {
    let mut items = items.into_iter();
    let mut text = String::new();
    for (position, item) in items.by_ref().take(most).enumerate() {
        _ = write!(text, "{}{item}", if position == 0 { "" } else { ", " });
    }
    if let rest @ 1.. = items.count() {
        _ = write!(text, " and {rest} more");
    }
    text
}

fn ranked<'c>(
    word: &str,
    candidates: impl IntoIterator<Item = &'c str>,
) -> impl Iterator<Item = (usize, &'c str)> {
    let folded = |text: &str, n_skipped| {
        text.chars().skip(n_skipped).take(MAX_COMPARED).collect::<String>().to_ascii_lowercase()
    };
    candidates.into_iter().map(move |other| {
        let n_shared = word.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
        (strsim::osa_distance(&folded(word, n_shared), &folded(other, n_shared)), other)
    })
}
