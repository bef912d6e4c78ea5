//! The games' built-in schemas: every key of the rules and the art. The data is in `ini_keys.txt`.

use std::sync::LazyLock;

use foldhash::HashMap;
use smallvec::SmallVec;

use super::{
    ini_types::{ItemType, KeyType},
    owners::Owners,
};
use crate::engine::{Engine, Kind};

/// The layers of `ini_keys.txt`. Each comes after those that it adds to.
const LAYERS: [&str; 7] = ["ts", "ra2", "yr", "opents", "vinifera", "ares", "phobos"];
/// The layers of the games as they were sold.
const STOCK_LAYERS: u8 = 0b111;

/// Which of a game's two files a section is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Home {
    Rules,
    Art,
}

impl Home {
    pub fn of(kind: Kind) -> Self {
        if kind.is_in_art() { Self::Art } else { Self::Rules }
    }

    pub fn other(self) -> Self {
        if self == Self::Art { Self::Rules } else { Self::Art }
    }

    pub fn name(self) -> &'static str {
        if self == Self::Art { "art" } else { "rules" }
    }
}

/// What some keys have in common: their type, their owners and the engines that read them.
#[derive(Debug)]
pub(crate) struct KeyUse {
    pub key_type: KeyType,
    /// By [`Home`].
    owners: [Owners; 2],
    /// A bit for each of [`LAYERS`].
    layers: u8,
}

impl KeyUse {
    #[inline]
    pub fn owners(&self, home: Home) -> Owners {
        self.owners[home as usize]
    }

    /// Whether a game as it was sold has the key.
    pub fn is_stock(&self) -> bool {
        self.layers & STOCK_LAYERS != 0
    }

    pub fn is_read(&self) -> bool {
        self.key_type.item != ItemType::Unused
    }
}

#[derive(Default)]
struct Table {
    uses: Vec<KeyUse>,
    /// Each key with a position in `uses`, in the order of the file.
    keys: Vec<(&'static str, u16)>,
    /// The same by key, for those without a `*`.
    by_name: HashMap<&'static [u8], SmallVec<[u16; 4]>>,
    /// The others, as the text before and after the `*`. The longest come first.
    wildcards: Vec<([&'static [u8]; 2], u16)>,
    settings: Vec<&'static str>,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut table = Table::default();
    table.by_name.reserve(5000);
    let (mut owners, mut layers) = ([Owners::NONE; 2], 0);
    for line in include_str!("ini_keys.txt").lines().filter(|line| !line.starts_with(';')) {
        if let Some(header) = line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
            (owners, layers) = table.read_header(header);
        } else if let Some((type_name, keys)) = line.split_once(':') {
            let position = table.uses.len() as u16;
            table.uses.push(KeyUse { key_type: KeyType::parse(type_name), owners, layers });
            keys.split_ascii_whitespace().for_each(|key| table.add(key, position));
        }
    }
    table.wildcards.sort_by_key(|([head, tail], _)| std::cmp::Reverse(head.len() + tail.len()));
    table
});

impl Table {
    fn read_header(&mut self, header: &'static str) -> ([Owners; 2], u8) {
        let mut words = header.split(' ');
        let [file, owner, layers] =
            [(); 3].map(|()| words.next().expect("a header has three words"));
        let owners = match owner.strip_prefix('[').and_then(|name| name.strip_suffix(']')) {
            None => Owners::named(owner),
            Some(section) => {
                if !self.settings.contains(&section) {
                    self.settings.push(section);
                }
                self.owner_of_settings(section.as_bytes())
            }
        };
        // An animation takes from the art even the keys that other objects take from the rules.
        let in_art = if file == "art" { owners } else { owners & Owners::of(Kind::ANIMATION) };
        ([owners - in_art, in_art], mask_of(layers.split(',')))
    }

    fn add(&mut self, key: &'static str, position: u16) {
        self.keys.push((key, position));
        match key.split_once('*') {
            Some((head, tail)) => self.wildcards.push(([head, tail].map(str::as_bytes), position)),
            None => self.by_name.entry(key.as_bytes()).or_default().push(position),
        }
    }

    fn owner_of_settings(&self, section: &[u8]) -> Owners {
        let number = self.settings.iter().position(|name| name.as_bytes() == section);
        number.map_or(Owners::NONE, Owners::settings)
    }
}

fn mask_of<'l>(layers: impl IntoIterator<Item = &'l str>) -> u8 {
    let bit = |name| 1 << LAYERS.iter().position(|&it| it == name).expect("the layer is known");
    layers.into_iter().map(bit).sum()
}

/// The keys that one engine reads.
#[derive(Clone, Copy)]
pub(crate) struct IniKeys {
    table: &'static Table,
    layers: u8,
}

impl IniKeys {
    pub fn of(engine: &Engine) -> Self {
        static EMPTY: LazyLock<Table> = LazyLock::new(Table::default);
        let table = if engine.key_layers.is_empty() { &EMPTY } else { &TABLE };
        Self { table, layers: mask_of(engine.key_layers.iter().copied()) }
    }

    /// Whether one layer comes before another.
    pub fn is_earlier(layer: &str, other: &str) -> bool {
        mask_of([layer]) < mask_of([other])
    }

    /// How the engine reads `key` in a section that any of `owners` has in `home`.
    #[inline]
    pub fn find(self, key: &[u8], owners: Owners, home: Home) -> Option<&'static KeyUse> {
        let best = |uses: &[u16]| {
            let uses = uses.iter().map(|&position| &self.table.uses[usize::from(position)]);
            uses.filter(|it| it.layers & self.layers != 0 && it.owners(home).meets(owners))
                .max_by_key(|it| (it.is_read(), it.layers & self.layers))
        };
        let exact = self.table.by_name.get(key).and_then(|uses| best(uses));
        exact.or_else(|| self.patterns_of(key).into_iter().find_map(|position| best(&[position])))
    }

    /// Every use of `key` by this engine, but for those that take any key at all.
    pub fn uses_of(self, key: &[u8]) -> impl Iterator<Item = &'static KeyUse> + Clone + use<> {
        let mut positions = self.table.by_name.get(key).cloned().unwrap_or_default();
        let takes_any = |position: &u16| {
            self.table
                .wildcards
                .iter()
                .rev()
                .any(|(ends, it)| it == position && ends.concat().len() < 2)
        };
        positions.extend(self.patterns_of(key).into_iter().filter(|position| !takes_any(position)));
        let uses =
            positions.into_iter().map(move |position| &self.table.uses[usize::from(position)]);
        uses.filter(move |it| it.layers & self.layers != 0 && it.is_read())
    }

    /// The uses of the patterns that `key` matches, the most literal first.
    fn patterns_of(self, key: &[u8]) -> SmallVec<[u16; 4]> {
        let pattern = numbers_as_signs(key);
        let numbered = self.table.by_name.get(&*pattern).filter(|_| *pattern != *key);
        let mut positions = numbered.cloned().unwrap_or_default();
        let wild = self.table.wildcards.iter().filter(|([head, tail], _)| {
            // Nearly all differ in their first byte, so a loop is quicker than a call to `memcmp`.
            pattern.len() > head.len() + tail.len()
                && head.iter().zip(&pattern).all(|(a, b)| a == b)
                && tail.iter().rev().zip(pattern.iter().rev()).all(|(a, b)| a == b)
        });
        positions.extend(wild.map(|&(_, position)| position));
        positions
    }

    /// Every key that the engine reads, with its use. One may come several times.
    pub fn all(self) -> impl Iterator<Item = (&'static str, &'static KeyUse)> + Clone {
        let keys = self.table.keys.iter();
        keys.map(move |&(key, position)| (key, &self.table.uses[usize::from(position)]))
            .filter(move |(_, it)| it.layers & self.layers != 0 && it.is_read())
    }

    /// Every key's name.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        self.all().map(|(key, _)| key)
    }

    /// Everything that has some key.
    pub fn owners(self) -> Owners {
        let uses = self.table.uses.iter().filter(|it| it.layers & self.layers != 0);
        let owners = uses.fold(Owners::NONE, |all, it| all | it.owners[0] | it.owners[1]);
        if owners.is_empty() { owners } else { owners | Owners::of(Kind::SETTINGS) }
    }

    /// The names of the sections of settings, such as `General`.
    pub fn settings(self) -> impl Iterator<Item = &'static str> {
        let (owners, names) = (self.owners(), self.table.settings.iter().enumerate());
        names.filter(move |&(number, _)| owners.meets(Owners::settings(number))).map(|(_, &it)| it)
    }

    /// The owner of the keys in the section of a type.
    #[inline]
    pub fn owner(self, kind: Kind, id: &[u8]) -> Owners {
        if kind == Kind::SETTINGS { self.table.owner_of_settings(id) } else { Owners::of(kind) }
    }
}

/// `key` with a `#` in the place of each run of digits.
pub(crate) fn numbers_as_signs(key: &[u8]) -> SmallVec<[u8; 64]> {
    let runs = key.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    runs.map(|run| if run[0].is_ascii_digit() { b'#' } else { run[0] }).collect()
}
