//! The type of each key that the games read from a type's own section. The data is in `ini_keys.txt`.

use std::sync::LazyLock;

use groundplan_pack::Class;

use crate::engine::Engine;

/// How the game reads a key's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum KeyType {
    Boolean,
    Integer,
    Float,
    /// Text, a name or a list, cut to so many characters.
    Text(usize),
}

struct Row {
    owner: &'static str,
    /// `#` stands for a number, and `*` for any text.
    pattern: &'static str,
    key_type: KeyType,
    /// The layers that read the key, with commas between.
    layers: &'static str,
}

static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| {
    let mut rows = Vec::new();
    let (mut owner, mut layers) = ("", "");
    for line in include_str!("ini_keys.txt").lines().filter(|line| !line.starts_with(';')) {
        if let Some(header) = line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
            (owner, layers) = header.split_once(' ').expect("a header names an owner and layers");
        } else if let Some((type_name, patterns)) = line.split_once(": ") {
            let key_type = match type_name {
                "bool" => KeyType::Boolean,
                "int" => KeyType::Integer,
                "float" => KeyType::Float,
                text => {
                    KeyType::Text(text.trim_start_matches("text").parse().unwrap_or(usize::MAX))
                }
            };
            rows.extend(patterns.split(' ').map(|pattern| Row {
                owner,
                pattern,
                key_type,
                layers,
            }));
        }
    }
    rows
});

/// The keys that one engine reads.
#[derive(Clone, Copy)]
pub(crate) struct IniKeys(pub &'static Engine);

impl IniKeys {
    /// The type of `key` in each class, by the class's number. It is `None` where the engine does
    /// not read the key.
    pub fn types_of(self, key: &str) -> [Option<KeyType>; Class::ALL.len()] {
        let matching: Vec<_> = self.rows().filter(|(row, _)| matches(row.pattern, key)).collect();
        Class::ALL.map(|class| {
            let owned = matching.iter().filter(|(row, _)| is_owner(row.owner, class));
            owned
                .max_by_key(|(row, layer)| (*layer, row.pattern.len()))
                .map(|(row, _)| row.key_type)
        })
    }

    /// Every key's name.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        self.rows().map(|(row, _)| row.pattern)
    }

    /// The engine's rows, each with the position of the last of its layers that has it.
    fn rows(self) -> impl Iterator<Item = (&'static Row, usize)> {
        ROWS.iter().filter_map(move |row| {
            let has_row = |layer: &&str| row.layers.split(',').any(|name| name == *layer);
            Some((row, self.0.key_layers.iter().rposition(has_row)?))
        })
    }
}

fn is_owner(owner: &str, class: Class) -> bool {
    owner == class.name() || owner == "all" || owner == "ownable" && class.is_ownable()
}

fn matches(pattern: &str, key: &str) -> bool {
    let Some((head, tail)) = pattern.split_once(['#', '*']) else { return pattern == key };
    let middle = key.strip_prefix(head).and_then(|rest| rest.strip_suffix(tail));
    middle.is_some_and(|middle| {
        !middle.is_empty()
            && (pattern.contains('*') || middle.bytes().all(|byte| byte.is_ascii_digit()))
    })
}
