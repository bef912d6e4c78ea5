//! The INI types that exist so far, in the order of their creation.

use std::sync::Arc;

use groundplan_pack::{Class, TypeKey};
use hashbrown::HashTable;
use rayon::prelude::*;

use smallvec::SmallVec;

use super::{context::BATCH, log::SectionAddress, references::WeaponSlots};
use crate::{
    base::{Code, Diagnostic, Name, Span, Spanned, limits::MAX_TYPES, text_of},
    engine::{Engine, Kind},
    model::{IniType, Type},
    schema::{ID_CAPACITY, Switches},
};

pub(super) struct Registry<'a> {
    /// By [`Kind::index`].
    pub kinds: Vec<KindRegistry<'a>>,
}

/// The types of one kind.
pub(super) struct KindRegistry<'a> {
    pub kind: Kind,
    /// How many characters of an ID the engine keeps.
    id_limit: usize,
    pub entries: Vec<Registered<'a>>,
    /// Positions in `entries`, hashed by key.
    positions: HashTable<u32>,
}

/// One type.
pub(super) struct Registered<'a> {
    /// As first spelt.
    pub id: &'a [u8],
    pub key: TypeKey,
    /// `None` if the type is not baked. Nothing shares the type until the passes are over.
    pub ty: Option<Arc<Type>>,
    pub weapon_slots: WeaponSlots,
    /// The list row that registers it, or else the value that made it.
    pub span: Span,
    pub is_listed: bool,
    /// Its own sections and its art sections, in the order read.
    pub sections: SmallVec<[SectionAddress; 2]>,
}

/// Why a type is registered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    List,
    Reference,
}

impl<'a> Registry<'a> {
    pub fn new(engine: &Engine) -> Self {
        let id_limit = engine.name_limit(ID_CAPACITY);
        let of_kind = |kind| KindRegistry {
            kind,
            id_limit,
            entries: Vec::new(),
            positions: HashTable::new(),
        };
        Self { kinds: Kind::all().map(of_kind).collect() }
    }

    pub fn of(&self, class: Class) -> &KindRegistry<'a> {
        &self.kinds[Kind::Baked(class).index()]
    }

    /// The number of baked types.
    pub fn n_types(&self) -> usize {
        Class::ALL.iter().map(|&class| self.of(class).entries.len()).sum()
    }

    pub fn get(&self, class: Class, key: TypeKey, id: &[u8]) -> Option<&Arc<Type>> {
        let registry = (class != Class::Custom).then(|| self.of(class))?;
        registry.entries[registry.position(key, id)?].ty.as_ref()
    }

    pub fn types_mut(&mut self) -> impl ParallelIterator<Item = &mut Type> {
        let entries = self
            .kinds
            .par_iter_mut()
            .flat_map(|kind| kind.entries.par_iter_mut().with_min_len(BATCH));
        entries.filter_map(|entry| entry.ty.as_mut().map(Arc::make_mut))
    }

    /// What the checks need to know of every type, baked or not.
    pub fn summary(&self) -> Vec<IniType> {
        let mut all = Vec::with_capacity(self.kinds.iter().map(|kind| kind.entries.len()).sum());
        for KindRegistry { kind, entries, .. } in &self.kinds {
            all.extend(entries.iter().map(|entry| IniType {
                kind: *kind,
                key: entry.key,
                id: Spanned { value: Name::new(entry.id), span: entry.span },
                is_listed: entry.is_listed,
                is_read: !entry.sections.is_empty(),
            }));
        }
        all
    }

    /// The baked types, by kind.
    pub fn types(&self) -> impl Iterator<Item = &Arc<Type>> {
        self.kinds.iter().flat_map(|kind| &kind.entries).filter_map(|entry| entry.ty.as_ref())
    }
}

impl<'a> KindRegistry<'a> {
    /// The key of the type that `name` makes, once the engine has cut it to the length of an ID.
    pub fn key_of(&self, name: &[u8]) -> TypeKey {
        self.kind.key(&text_of(name.get(..self.id_limit).unwrap_or(name)))
    }

    /// Whether the type that `name` makes exists.
    pub fn contains(&self, name: &[u8]) -> bool {
        self.position(self.key_of(name), name.get(..self.id_limit).unwrap_or(name)).is_some()
    }

    #[inline]
    pub fn position(&self, key: TypeKey, id: &[u8]) -> Option<usize> {
        let is_match = |&position: &u32| {
            let known = self.entries[position as usize].id;
            known == id || known.eq_ignore_ascii_case(id)
        };
        self.positions.find(key.0, is_match).map(|&position| position as usize)
    }

    /// Makes the type that `name` names unless it exists, and returns it if it is new and baked.
    ///
    /// `key` is [`Self::key_of`] the name.
    #[inline]
    pub fn register(
        &mut self,
        name: &'a [u8],
        key: TypeKey,
        span: Span,
        origin: Origin,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<&mut Type> {
        let id = name.get(..self.id_limit).unwrap_or(name);
        let (is_cut, is_listed) = (id.len() < name.len(), origin == Origin::List);
        match self.position(key, id) {
            _ if self.entries.len() > MAX_TYPES => return None,
            // The engine compares the uncut name, so a long one in a list always takes an index.
            Some(_) if is_cut && is_listed => {}
            Some(known) => {
                let known = &mut self.entries[known];
                if is_listed && !known.is_listed {
                    (known.is_listed, known.span) = (true, span);
                    if let Some(ty) = &mut known.ty {
                        Arc::make_mut(ty).values.switches.insert(Switches::LISTED);
                    }
                }
                return None;
            }
            None => {
                let rehash = |&position: &u32| self.entries[position as usize].key.0;
                self.positions.insert_unique(key.0, self.entries.len() as u32, rehash);
            }
        }
        let (weapon_slots, sections) = Default::default();
        self.entries.push(Registered {
            id,
            key,
            ty: None,
            weapon_slots,
            span,
            is_listed,
            sections,
        });
        let Kind::Baked(class) = self.kind else { return None };
        let mut ty = Type::new(class, key, Spanned { value: Name::new(id), span });
        ty.values.switches.set(Switches::LISTED, is_listed);
        if is_cut {
            let warning = Code::NameTooLong.warning(
                format!(
                    "the game cuts this ID to `{}`, and looks for a section of that name",
                    ty.id
                ),
                format!("use at most {ID_CAPACITY} characters"),
            );
            diagnostics.push(warning.at(span).about(key));
            ty.notes.is_absence_reported = true;
        }
        Arc::get_mut(self.entries.last_mut()?.ty.insert(Arc::new(ty)))
    }
}
