//! Guessing which word was meant.

use std::fmt::Write;

/// The candidate that is fewest edits from `word`, without regard to case.
pub(crate) fn nearest<'c>(
    word: &str,
    candidates: impl IntoIterator<Item = &'c str>,
) -> Option<&'c str> {
    ranked(word, candidates).min().map(|(_, candidate)| candidate)
}

/// The candidates that `word` could be a slip for, best first.
pub fn similar<'c>(word: &str, candidates: impl IntoIterator<Item = &'c str>) -> Vec<&'c str> {
    let tolerance = word.len().div_ceil(3);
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
    // Edit distance is quadratic, and the start of a long word decides well enough.
    let folded = |text: &str| text.chars().take(48).collect::<String>().to_ascii_lowercase();
    let word = folded(word);
    candidates.into_iter().map(move |other| (strsim::osa_distance(&word, &folded(other)), other))
}
