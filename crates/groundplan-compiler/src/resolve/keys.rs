//! The INI keys that this bake reads, numbered for the section reader.

use std::borrow::Cow;

use groundplan_pack::Class;
use groundplan_westwood::ini::{KeyId, Vocabulary};

use super::{
    references::{self, Reference},
    registry::Kind,
};
use crate::{
    Sources,
    engine::Generation,
    field::{self, FIELDS, FieldId, Place},
};

/// The keys by which a building names an animation, each also with `Damaged` after it.
const BUILDING_ANIMATIONS: [&str; 14] = [
    "ActiveAnim",
    "ActiveAnimTwo",
    "ActiveAnimThree",
    "ActiveAnimFour",
    "SpecialAnim",
    "SpecialAnimTwo",
    "SpecialAnimThree",
    "ProductionAnim",
    "PreProductionAnim",
    "IdleAnim",
    "SuperAnim",
    "SuperAnimTwo",
    "SuperAnimThree",
    "SuperAnimFour",
];
/// How many of those Tiberian Sun has.
const TS_BUILDING_ANIMATIONS: usize = 9;
const MAX_UPGRADES: usize = 3;

pub(super) struct Keys<'a> {
    pub vocabulary: Vocabulary,
    /// The key of each field that has one.
    of_field: Vec<KeyId>,
    /// For each class, the fields that need no special treatment.
    plain: [Vec<(FieldId, KeyId, Place)>; Class::ALL.len()],
    /// For each kind, the keys that name other types, in reading order.
    references: [Vec<(KeyId, &'static Reference)>; Kind::COUNT],
    /// The rules keys to carry into the pack.
    pub properties: Vec<(KeyId, &'a str)>,
    /// The art keys that name a building's animations, if those are to be checked.
    pub animations: Vec<KeyId>,
}

impl<'a> Keys<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        let generation = sources.engine.generation;
        let mut names = Vec::<Cow<'a, str>>::new();
        let mut id = |name: Cow<'a, str>| {
            names.iter().position(|known| *known == name).unwrap_or_else(|| {
                names.push(name);
                names.len() - 1
            }) as KeyId
        };
        let of_field: Vec<_> = FIELDS
            .iter()
            .map(|field| field.ini.map_or(KeyId::MAX, |(_, key)| id(key.into())))
            .collect();
        let plain = Class::ALL.map(|class| {
            // An extension's keys are read under any engine, to warn that they have no effect.
            let fields =
                FIELDS.iter().enumerate().skip(field::NEW_THEATER + 1).filter(|(_, field)| {
                    field.classes.contains(class)
                        && (field.since <= generation || field.since >= Generation::Ares)
                });
            fields
                .filter_map(|(number, field)| Some((number, of_field[number], field.ini?.0)))
                .collect()
        });
        let mut references = [const { Vec::new() }; Kind::COUNT];
        for (owners, rows) in references::OF_TYPES {
            for row in rows.iter().filter(|row| row.since <= generation) {
                for key in row.keys() {
                    let key = id(key);
                    owners.iter().for_each(|owner| references[owner.index()].push((key, row)));
                }
            }
        }
        let properties = sources
            .manifest
            .properties
            .iter()
            .map(|key| (id(key.as_str().into()), key.as_str()))
            .collect();
        let mut animations = Vec::new();
        if sources.art_files.is_some() && sources.engine.is_game() {
            let count =
                if generation == Generation::Ts { TS_BUILDING_ANIMATIONS } else { usize::MAX };
            let named = BUILDING_ANIMATIONS
                .iter()
                .take(count)
                .flat_map(|key| [key.to_string(), format!("{key}Damaged")]);
            let upgrades = (1..=MAX_UPGRADES)
                .flat_map(|n| [format!("PowerUp{n}Anim"), format!("PowerUp{n}DamagedAnim")]);
            animations.extend(named.chain(upgrades).map(|key| id(key.into())));
        }
        let vocabulary = Vocabulary::new(names.iter().map(|name| &**name));
        Self { vocabulary, of_field, plain, references, properties, animations }
    }

    pub fn of(&self, field: FieldId) -> KeyId {
        self.of_field[field]
    }

    pub fn plain(&self, class: Class) -> &[(FieldId, KeyId, Place)] {
        &self.plain[class as usize]
    }

    pub fn references(&self, kind: Kind) -> &[(KeyId, &'static Reference)] {
        &self.references[kind.index()]
    }
}
