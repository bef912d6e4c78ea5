//! Finds the words that are a slip or two away from another, among thousands.

/// Edit distance is quadratic, so longer words are never compared.
const MAX_LEN: usize = 64;

/// Some words, each with an item, arranged so that few need to be compared with any other.
pub(crate) struct Speller<'w, T> {
    /// In order of length, each with its [`character_set`].
    words: Vec<(&'w str, u64, T)>,
}

impl<'w, T> FromIterator<(&'w str, T)> for Speller<'w, T> {
    fn from_iter<I: IntoIterator<Item = (&'w str, T)>>(words: I) -> Self {
        let mut words: Vec<_> =
            words.into_iter().map(|(word, item)| (word, character_set(word), item)).collect();
        words.sort_by_key(|(word, ..)| word.len());
        Self { words }
    }
}

impl<'w, T> Speller<'w, T> {
    /// The nearest word that `is_wanted`, if it is at most `max_edits` away in any letter case.
    pub fn nearest(
        &self,
        word: &str,
        max_edits: usize,
        is_wanted: impl Fn(&str, &T) -> bool,
    ) -> Option<(&'w str, &T)> {
        if word.len() > MAX_LEN {
            return None;
        }
        let (characters, lower) = (character_set(word), word.to_ascii_lowercase());
        let first = self.words.partition_point(|(other, ..)| other.len() + max_edits < word.len());
        let end = self.words.partition_point(|(other, ..)| other.len() <= word.len() + max_edits);
        let close = self.words[first..end].iter().filter(|(other, theirs, item)| {
            // One edit takes one character out of the set and puts one in, at most.
            (characters ^ theirs).count_ones() as usize <= 2 * max_edits && is_wanted(other, item)
        });
        let ranked = close.map(|(other, _, item)| {
            (strsim::osa_distance(&lower, &other.to_ascii_lowercase()), *other, item)
        });
        let best = ranked.min_by_key(|&(edits, other, _)| (edits, other));
        best.filter(|&(edits, ..)| edits <= max_edits).map(|(_, other, item)| (other, item))
    }
}

/// A bit for each letter and digit that `word` has, in either case.
fn character_set(word: &str) -> u64 {
    word.bytes().fold(0, |set, byte| set | 1 << (byte.to_ascii_uppercase() % 64))
}
