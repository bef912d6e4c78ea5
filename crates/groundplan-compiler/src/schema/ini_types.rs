//! The types that the games' INI keys have. The values of the enums are in `ini_enums.txt`.

use std::fmt;

use super::owners::Owners;
use crate::engine::Engine;

/// How the game reads a key's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct KeyType {
    pub item: ItemType,
    /// Whether it takes several items, with commas between.
    pub is_list: bool,
}

/// How the game reads a value, or one item of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ItemType {
    Boolean,
    Integer,
    Float,
    /// So many whole numbers, with commas between.
    Integers(usize),
    /// Three whole numbers, and perhaps a facing.
    Frames,
    /// Text that is cut to so many characters.
    Text(usize),
    Enum(&'static str),
    /// The ID of a type of one of these kinds. With `creates`, the game makes one that is missing.
    Reference {
        targets: Owners,
        creates: bool,
    },
    /// A building, or a value of the enum `Prerequisite`.
    Prerequisite,
    /// The name of a `.PCX` file.
    Picture,
    /// The stock files have the key, and the game never reads it.
    Unused,
}

impl ItemType {
    pub fn names_types(self) -> bool {
        matches!(self, Self::Reference { .. } | Self::Prerequisite)
    }
}

impl KeyType {
    /// Reads a type as `ini_keys.txt` spells it.
    pub(super) fn parse(text: &'static str) -> Self {
        let (item, is_list) = text.strip_prefix("list ").map_or((text, false), |item| (item, true));
        let item = match item.split_once(' ').unwrap_or((item, "")) {
            ("bool", _) => ItemType::Boolean,
            ("int", _) => ItemType::Integer,
            ("float", _) => ItemType::Float,
            ("ints", count) => ItemType::Integers(count.parse().expect("`ints` has a count")),
            ("frames", _) => ItemType::Frames,
            ("text", capacity) => ItemType::Text(capacity.parse().unwrap_or(usize::MAX)),
            ("enum", name) => ItemType::Enum(name),
            (verb @ ("ref" | "new"), owner) => {
                ItemType::Reference { targets: Owners::named(owner), creates: verb == "new" }
            }
            ("prerequisite", _) => ItemType::Prerequisite,
            ("pcx", _) => ItemType::Picture,
            ("unused", _) => ItemType::Unused,
            _ => panic!("`{text}` is no type"),
        };
        Self { item, is_list }
    }
}

/// The type in the words of a schema, such as `list<weapon>`.
impl fmt::Display for KeyType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let item = match self.item {
            ItemType::Boolean => "bool".to_owned(),
            ItemType::Integer => "int".to_owned(),
            ItemType::Float => "float".to_owned(),
            ItemType::Integers(count) => vec!["int"; count].join(","),
            ItemType::Frames => "start,count,step".to_owned(),
            ItemType::Text(_) => "string".to_owned(),
            ItemType::Enum(name) => name.to_owned(),
            ItemType::Reference { targets, .. } => targets.noun(),
            ItemType::Prerequisite => "prerequisite".to_owned(),
            ItemType::Picture => "file".to_owned(),
            ItemType::Unused => "unused".to_owned(),
        };
        if self.is_list { write!(f, "list<{item}>") } else { f.write_str(&item) }
    }
}

/// What one engine accepts for an enum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EnumValue {
    Word(&'static str),
    AnyNumber,
    Anything,
    /// The keys of this section of the rules.
    KeysOf(&'static str),
    /// The values of this section of the rules.
    ValuesOf(&'static str),
}

/// Each value that `engine` accepts, after the name of its enum.
pub(crate) fn enum_values(engine: &Engine) -> impl Iterator<Item = (&'static str, EnumValue)> {
    let lines = include_str!("ini_enums.txt").lines().filter(|line| !line.starts_with(';'));
    let rows = lines.filter_map(|line| {
        let (head, values) = line.split_once(": ")?;
        let (name, layers) = head.split_once(' ')?;
        layers.split(',').any(|layer| engine.key_layers.contains(&layer)).then_some((name, values))
    });
    rows.flat_map(|(name, values)| {
        values.split(", ").map(move |value| {
            let section = |prefix| value.strip_prefix(prefix)?.strip_suffix(']');
            let value = match value {
                "*" => EnumValue::Anything,
                "#" => EnumValue::AnyNumber,
                _ if let Some(name) = section("keys [") => EnumValue::KeysOf(name),
                _ if let Some(name) = section("values [") => EnumValue::ValuesOf(name),
                word => EnumValue::Word(word),
            };
            (name, value)
        })
    })
}
