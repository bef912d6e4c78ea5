//! Turns users' names into identifiers.

use std::fmt::Write;

use foldhash::{HashMap, HashSet};
use groundplan_pack::{Pack, Type};

/// `text` with `_` for whatever an identifier cannot hold.
pub(super) fn plain(text: &str) -> String {
    text.chars().map(|it| if it.is_ascii_alphanumeric() { it } else { '_' }).collect()
}

/// `big_mill` as `BigMill`.
pub(super) fn camel_case(text: &str) -> String {
    let capitalised = |word: &str| word[..1].to_ascii_uppercase() + &word[1..];
    plain(text).split('_').filter(|word| !word.is_empty()).map(capitalised).collect()
}

/// Hands out identifiers, each only once.
pub(super) struct Scope(HashSet<String>);

impl Scope {
    pub fn without(reserved: &[&str]) -> Self {
        Self(reserved.iter().map(|&word| word.to_owned()).collect())
    }

    /// `wanted`, with underscores added until it is an identifier that is still free.
    pub fn claim(&mut self, mut wanted: String) -> String {
        if !wanted.starts_with(|first: char| first.is_ascii_alphabetic()) {
            wanted.insert(0, '_');
        }
        while wanted == "_" || !self.0.insert(wanted.clone()) {
            wanted.push('_');
        }
        wanted
    }
}

/// Each type's ID in upper case, with `_` for whatever an identifier cannot hold, in order.
///
/// Where that would give two types one name, those that had to be changed get their key appended.
pub(super) fn constants<'p>(pack: &'p Pack<'_>, class: &str) -> Vec<(String, Type<'p>)> {
    let mut names: Vec<_> =
        pack.types_in(class).map(|ty| (plain(ty.id()).to_ascii_uppercase(), ty)).collect();
    let mut uses = HashMap::<String, usize>::default();
    for (name, _) in &names {
        *uses.entry(name.trim_start_matches('_').to_owned()).or_default() += 1;
    }
    for (name, ty) in &mut names {
        let bare = name.trim_start_matches('_');
        let is_verbatim = name.eq_ignore_ascii_case(ty.id()) && bare == name;
        if bare.is_empty() || uses[bare] > 1 && !is_verbatim {
            _ = write!(name, "_{:016X}", ty.key().0);
        }
    }
    names.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
    names
}

/// The lines of the text by which generated code checks a pack, each with its line end.
pub(super) fn schema_lines(pack: &Pack<'_>) -> impl Iterator<Item = String> {
    pack.schema().map(|entry| format!("{}\t{}\t{}\n", entry.owner, entry.name, entry.type_name))
}
