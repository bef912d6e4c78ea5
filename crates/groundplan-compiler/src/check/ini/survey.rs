//! Which types exist, and which of them read each section.

use foldhash::HashMap;
use groundplan_pack::{Class, TypeKey};
use groundplan_westwood::ini::{Entry, SectionId, Vocabulary};

use crate::{
    base::{Name, Span, Spanned},
    engine::{Engine, GameFiles, Kind},
    model::Model,
    resolve::Database,
    schema::{EnumValue, Home, IniKeys, Owners, enum_values},
    syntax::Input,
};

pub(super) struct Survey<'a> {
    pub engine: &'static Engine,
    pub model: &'a Model,
    pub keys: IniKeys,
    pub is_pedantic: bool,
    pub keeps_references: bool,
    pub art_files: Option<&'a GameFiles>,
    /// The art, and then the rules of each pass.
    pub databases: Vec<Database<'a>>,
    /// The INI types in order of creation, and then the TOML types.
    pub types: Vec<Known<'a>>,
    positions: HashMap<TypeKey, u32>,
    /// By database and then section.
    claims: Vec<Vec<Claim>>,
    enums: HashMap<&'static str, Enum<'a>>,
}

/// A section of one of the databases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Address {
    pub database: usize,
    pub section: SectionId,
}

/// A type that exists.
pub(super) struct Known<'a> {
    pub kind: Kind,
    pub key: TypeKey,
    pub id: &'a Spanned<Name>,
    pub is_listed: bool,
    /// Whether some pass read its section, or a definition gives it.
    pub is_read: bool,
    /// Its first own section, whether or not that is read.
    pub section: Option<Address>,
    /// The art section of its Image ID.
    pub art: Option<Address>,
}

/// Who reads a section.
#[derive(Clone, Copy, Default)]
pub(super) struct Claim {
    pub owners: Owners,
    /// The first type whose own section, or image's, it is.
    pub ty: Option<TypeKey>,
}

/// The values of an enum under this engine and these rules.
#[derive(Default)]
pub(super) struct Enum<'a> {
    pub words: Vec<&'a [u8]>,
    takes_numbers: bool,
    is_open: bool,
}

impl Enum<'_> {
    pub fn accepts(&self, word: &[u8]) -> bool {
        self.is_open
            || self.words.iter().any(|known| known.eq_ignore_ascii_case(word))
            || self.takes_numbers && str::from_utf8(word).is_ok_and(|it| it.parse::<i32>().is_ok())
    }
}

impl Known<'_> {
    /// Whether a name that leads to it means something. A side is no more than its name.
    #[inline]
    pub fn is_real(&self) -> bool {
        self.is_listed || self.section.is_some() || self.kind == Kind::SIDE
    }
}

impl<'a> Survey<'a> {
    pub fn new(model: &'a Model, input: &'a Input, vocabulary: &'a Vocabulary) -> Self {
        let databases = Database::all_of(input, vocabulary);
        let unclaimed = |it: &Database<'_>| vec![Claim::default(); it.document.n_sections()];
        let mut survey = Self {
            engine: input.engine,
            model,
            keys: IniKeys::of(input.engine),
            is_pedantic: input.is_pedantic(),
            keeps_references: input.keeps_references,
            art_files: input.art_files.as_deref(),
            claims: databases.iter().map(unclaimed).collect(),
            enums: enums(input.engine, &databases[1..]),
            databases,
            types: Vec::with_capacity(model.ini_types.len()),
            positions: HashMap::with_capacity_and_hasher(model.ini_types.len(), Default::default()),
        };
        for ty in &model.ini_types {
            let owners = survey.keys.owner(ty.kind, &ty.id.value);
            let section = survey.claim(Home::of(ty.kind), &ty.id.value, owners, ty.key);
            let (is_listed, is_read) = (ty.is_listed, ty.is_read);
            survey.add(Known {
                kind: ty.kind,
                key: ty.key,
                id: &ty.id,
                is_listed,
                is_read,
                section,
                art: None,
            });
        }
        survey.add_baked_types();
        survey.claim_parents();
        survey
    }

    fn add(&mut self, known: Known<'a>) {
        self.positions.entry(known.key).or_insert(self.types.len() as u32);
        self.types.push(known);
    }

    /// Adds the TOML types, and claims the art section of each object.
    fn add_baked_types(&mut self) {
        for ty in &self.model.types {
            let class = &self.model.schema().shapes[usize::from(ty.class_number)].name;
            let kind = match ty.class {
                Class::Custom => Kind::all().find(|kind| kind.name() == class),
                class => Some(Kind::Baked(class)),
            };
            let Some(kind) = kind else { continue };
            if self.get(ty.key).is_none() {
                let (section, art) = (None, None);
                self.add(Known {
                    kind,
                    key: ty.key,
                    id: &ty.id,
                    is_listed: true,
                    is_read: true,
                    section,
                    art,
                });
            }
            let position = self.positions[&ty.key] as usize;
            if ty.class != Class::Custom && kind != Kind::ANIMATION && self.types[position].is_read
            {
                let image = &ty.values.image.value;
                self.types[position].art = self.claim(Home::Art, image, Owners::of(kind), ty.key);
            }
        }
    }

    /// Gives every section of this name in `home` to `owners`, and returns the first.
    fn claim(&mut self, home: Home, name: &[u8], owners: Owners, ty: TypeKey) -> Option<Address> {
        let mut first = None;
        for database in self.databases.iter().filter(|it| it.home() == home) {
            let Some(section) = database.document.section(name).found() else { continue };
            let claim = &mut self.claims[database.number][section.index()];
            claim.owners |= owners;
            claim.ty.get_or_insert(ty);
            first.get_or_insert(Address { database: database.number, section });
        }
        first
    }

    /// Whatever reads a section also reads those that it inherits from.
    fn claim_parents(&mut self) {
        for (database, claims) in self.databases.iter().zip(&mut self.claims) {
            let mut links: Vec<_> = database.document.heirs_and_parents().collect();
            links.sort_unstable();
            let mut pending: Vec<_> = links.iter().map(|&[heir, _]| heir).collect();
            pending.dedup();
            while let Some(heir) = pending.pop() {
                let own = links[links.partition_point(|link| link[0] < heir)..].iter();
                for &[_, parent] in own.take_while(|link| link[0] == heir) {
                    let added = claims[heir.index()].owners - claims[parent.index()].owners;
                    claims[parent.index()].owners |= added;
                    pending.extend((!added.is_empty()).then_some(parent));
                }
            }
        }
    }

    #[inline]
    pub fn get(&self, key: TypeKey) -> Option<&Known<'a>> {
        Some(&self.types[*self.positions.get(&key)? as usize])
    }

    /// The type that `name` leads to among some kinds. One that is only a name comes last.
    #[inline]
    pub fn find(&self, kinds: Owners, name: &str) -> Option<&Known<'a>> {
        let mut found = kinds.kinds().filter_map(|kind| self.get(kind.key(name)));
        let first = found.next()?;
        Some(if first.is_real() { first } else { found.find(|it| it.is_real()).unwrap_or(first) })
    }

    #[inline]
    pub fn database(&self, address: Address) -> &Database<'a> {
        &self.databases[address.database]
    }

    #[inline]
    pub fn claim_on(&self, address: Address) -> Claim {
        self.claims[address.database][address.section.index()]
    }

    pub fn header(&self, address: Address) -> Span {
        self.database(address).header(address.section)
    }

    /// Every section of every database.
    fn sections(&self) -> impl Iterator<Item = Address> {
        self.databases.iter().flat_map(|it| {
            it.document.sections().map(|section| Address { database: it.number, section })
        })
    }

    /// The sections that something reads.
    pub fn owned_sections(&self) -> Vec<Address> {
        self.sections().filter(|&it| !self.claim_on(it).owners.is_empty()).collect()
    }

    /// The sections of `home` that no type reads.
    pub fn unowned_sections(&self, home: Home) -> impl Iterator<Item = Address> {
        self.sections().filter(move |&it| {
            self.database(it).home() == home && self.claim_on(it).owners.is_empty()
        })
    }

    /// The sections of `home` that have exactly this name.
    pub fn sections_named(&self, home: Home, name: &[u8]) -> impl Iterator<Item = Address> {
        self.databases.iter().filter(move |it| it.home() == home).filter_map(move |it| {
            Some(Address { database: it.number, section: it.document.section(name).found()? })
        })
    }

    /// The line that counts for `key` in the sections of this name, inherited or not.
    pub fn line(&self, home: Home, section: &[u8], key: &str) -> Option<(Address, Entry<'a>)> {
        let lines = self
            .sections_named(home, section)
            .filter_map(|it| Some((it, *self.database(it).document.entries(it.section).get(key)?)));
        lines.last()
    }

    /// An enum, unless the engine has no values for it.
    #[inline]
    pub fn enum_named(&self, name: &str) -> Option<&Enum<'a>> {
        self.enums.get(name)
    }
}

fn enums<'a>(engine: &Engine, rules: &[Database<'a>]) -> HashMap<&'static str, Enum<'a>> {
    let rows = |name: &'static str| {
        rules.iter().flat_map(move |it| {
            let section = it.document.section(name.as_bytes()).found();
            section.map(|section| it.document.own_entries(section).kept).unwrap_or_default()
        })
    };
    let mut enums = HashMap::<_, Enum<'a>>::default();
    for (name, value) in enum_values(engine) {
        let known = enums.entry(name).or_default();
        match value {
            EnumValue::Word(word) => known.words.push(word.as_bytes()),
            EnumValue::AnyNumber => known.takes_numbers = true,
            EnumValue::Anything => known.is_open = true,
            EnumValue::KeysOf(section) => known.words.extend(rows(section).map(|row| row.key)),
            EnumValue::ValuesOf(section) => known.words.extend(rows(section).map(|row| row.value)),
        }
    }
    enums.retain(|_, known| known.is_open || !known.words.is_empty());
    enums
}
