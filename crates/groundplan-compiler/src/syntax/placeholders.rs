//! Words such as `{theater}` in the names of files.

use crate::base::{Code, Diagnostic, suggest};

/// The error for a word in braces that is not one of `known`.
#[inline]
pub(crate) fn unknown_placeholder(name: &str, known: &[&str]) -> Option<Diagnostic> {
    let mut words = name
        .match_indices('{')
        .filter_map(|(start, _)| Some(&name[start..=start + name[start..].find('}')?]));
    // Braces around anything but a word, such as a GUID, are part of the name.
    let is_word = |word: &str| word[1..word.len() - 1].trim().chars().all(char::is_alphabetic);
    let word = words.find(|word| !known.contains(word) && is_word(word))?;
    Some(Code::InvalidValue.error(
        format!("`{word}` stands for nothing here"),
        suggest::hint(word, known.iter().copied()),
    ))
}
