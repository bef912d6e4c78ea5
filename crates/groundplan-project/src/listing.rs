//! The entries of one folder, by name.

use std::{cell::OnceCell, ffi::OsString, fmt::Write};

use foldhash::HashMap;

use crate::files::{self, Kind};

pub(crate) struct Listing {
    /// In order of name.
    pub entries: Vec<Entry>,
    by_folded_name: OnceCell<HashMap<String, Vec<usize>>>,
}

pub(crate) struct Entry {
    /// A byte that is not part of any character is spelt as in `%FF`.
    pub name: String,
    /// The name on disk, if that is not Unicode.
    pub raw_name: Option<OsString>,
    pub kind: Kind,
    pub is_link: bool,
}

impl Listing {
    pub fn new(entries: Vec<files::Entry>) -> Self {
        let mut entries: Vec<_> = entries.into_iter().map(Entry::new).collect();
        entries.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        Self { entries, by_folded_name: OnceCell::new() }
    }

    /// The entries that have this name in some letter case.
    pub fn find(&self, name: &str) -> impl Iterator<Item = &Entry> {
        let by_folded_name = self.by_folded_name.get_or_init(|| {
            let mut positions = HashMap::<_, Vec<_>>::default();
            for (position, entry) in self.entries.iter().enumerate() {
                positions.entry(entry.name.to_lowercase()).or_default().push(position);
            }
            positions
        });
        by_folded_name
            .get(&name.to_lowercase())
            .into_iter()
            .flatten()
            .map(|&position| &self.entries[position])
    }
}

impl Entry {
    fn new(files::Entry { name, kind, is_link }: files::Entry) -> Self {
        let (name, raw_name) = match name.into_string() {
            Ok(name) => (name, None),
            Err(raw_name) => (spell_out(raw_name.as_encoded_bytes()), Some(raw_name)),
        };
        Self { name, raw_name, kind, is_link }
    }

    /// `~$name` is the lock file of an office program.
    pub fn is_hidden(&self) -> bool {
        self.name.starts_with('.') || self.name.starts_with("~$")
    }
}

fn spell_out(bytes: &[u8]) -> String {
    let mut name = String::new();
    for chunk in bytes.utf8_chunks() {
        name += chunk.valid();
        chunk.invalid().iter().for_each(|byte| _ = write!(name, "%{byte:02X}"));
    }
    name
}
