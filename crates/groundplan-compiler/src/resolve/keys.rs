//! The INI keys that one bake reads, numbered for the section scanner.

use std::borrow::Cow;

use foldhash::HashMap;
use groundplan_pack::Class;
use groundplan_westwood::ini::{KeyId, Vocabulary};

use crate::{
    engine::{Capabilities, Engine, Form, Kind, Place, ReferenceKeys},
    model::Settings,
    schema::{FieldId, Home, IniKeys, ItemType, KeyType, Owners},
};

/// The fields that are read at a set moment or under a condition, and not with the rest.
const SPECIAL_FIELDS: [FieldId; 5] = [
    FieldId::IMAGE,
    FieldId::ART_IMAGE,
    FieldId::FOUNDATION,
    FieldId::THEATER,
    FieldId::NEW_THEATER,
];

pub(super) struct Keys {
    pub vocabulary: Vocabulary,
    /// By field.
    of_field: Vec<Option<KeyId>>,
    /// By class and then place.
    of_class: [[ClassKeys; 2]; Class::ALL.len()],
    /// By kind, the keys that name other types, in reading order.
    references: Vec<Vec<(KeyId, ReferenceKeys)>>,
    /// `TurretCount`, `WeaponCount` and `ClearAllWeapons`.
    pub weapon_slots: [KeyId; 3],
    /// The rules keys to carry into the pack, each with its type in each class.
    pub carried: Vec<(KeyId, [Option<KeyType>; Class::ALL.len()])>,
}

/// The fields whose keys may stand in one of a type's sections.
#[derive(Default)]
pub(super) struct ClassKeys {
    /// Those that are read from this section in the usual way.
    pub ordinary: Vec<(FieldId, KeyId)>,
    /// Those that are read only from the type's other section.
    pub misplaced: Vec<(FieldId, KeyId)>,
}

impl Keys {
    pub fn new(settings: &Settings) -> Self {
        let engine = settings.engine;
        let (mut names, mut ids) = (Vec::new(), HashMap::default());
        let mut id = |name: Cow<'static, str>| {
            *ids.entry(name).or_insert_with_key(|name: &Cow<'_, str>| {
                names.push(name.clone());
                KeyId(names.len() as u16 - 1)
            })
        };
        let of_field: Vec<_> = FieldId::all().map(|field| Some(id(field.ini?.1.into()))).collect();
        let of_class = Class::ALL.map(|class| {
            [Place::Own, Place::Art]
                .map(|place| ClassKeys::new(class, place, engine.capabilities, &of_field))
        });
        let weapon_slots =
            ["TurretCount", "WeaponCount", "ClearAllWeapons"].map(|name| id(name.into()));

        let mut references: Vec<_> = Kind::all().map(|_| Vec::new()).collect();
        for (owners, rows) in engine.references.of_types {
            for &row in rows.iter().filter(|row| engine.has(row.needs)) {
                // Numbered keys are too many for the vocabulary, and are looked up on their own.
                let keys: Vec<_> = match row.form {
                    Form::NumberedWeapons => vec![(weapon_slots[1], row)],
                    _ => row.names().map(|name| (id(name.into()), row)).collect(),
                };
                owners.iter().for_each(|owner| references[owner.index()].extend(&keys));
            }
        }
        for (kind, row) in further_references(engine) {
            let keys = &mut references[kind.index()];
            let key = id(row.names().next().unwrap_or_default().into());
            if !keys.iter().any(|&(known, other)| (known, other.place) == (key, row.place)) {
                keys.push((key, row));
            }
        }
        let carried = settings.carried_keys.iter().map(|key| {
            let type_in = |class| {
                let (kind, key) = (Kind::Baked(class), key.value.as_bytes());
                let found = IniKeys::of(engine).find(key, Owners::of(kind), Home::of(kind));
                found.filter(|it| it.is_read()).map(|it| it.key_type)
            };
            (id(key.value.clone().into()), Class::ALL.map(type_in))
        });
        let carried = carried.collect();
        let mut vocabulary = Vocabulary::new(names.iter().map(|name| &**name));
        for field in [FieldId::FOUNDATION, FieldId::MOVEMENT_ZONE] {
            of_field[field.index()].into_iter().for_each(|key| vocabulary.check_spelling_of(key));
        }
        Self { vocabulary, of_field, of_class, references, weapon_slots, carried }
    }

    /// The key of a field that has one.
    #[inline]
    pub fn of(&self, field: FieldId) -> KeyId {
        self.of_field[field.index()].expect("the field has an INI key")
    }

    #[inline]
    pub fn of_class(&self, class: Class, place: Place) -> &ClassKeys {
        &self.of_class[class as usize][place as usize]
    }

    #[inline]
    pub fn references(&self, kind: Kind) -> &[(KeyId, ReferenceKeys)] {
        &self.references[kind.index()]
    }
}

/// The keys that make a type and are not in the game's own tables: those of its extensions, and those
/// that name a kind which only the checks need.
fn further_references(engine: &Engine) -> Vec<(Kind, ReferenceKeys)> {
    let mut rows = Vec::new();
    for (name, key) in IniKeys::of(engine).all() {
        let ItemType::Reference { targets, creates: true } = key.key_type.item else { continue };
        let is_wanted = |&target: &Kind| !key.is_stock() || !engine.references.reads(target);
        let Some(target) = targets.kinds().find(is_wanted) else { continue };
        let form = if key.key_type.is_list { Form::List } else { Form::One };
        for home in [Home::Rules, Home::Art] {
            rows.extend(key.owners(home).kinds().map(|kind| {
                let place = if home == Home::of(kind) { Place::Own } else { Place::Art };
                (kind, ReferenceKeys::single(name, target, form, place))
            }));
        }
    }
    rows
}

impl ClassKeys {
    fn new(
        class: Class,
        place: Place,
        capabilities: Capabilities,
        of_field: &[Option<KeyId>],
    ) -> Self {
        // An extension's keys are read under any engine, to warn that they have no effect.
        let readable = capabilities | Capabilities::EXTENSIONS;
        let mut keys = Self::default();
        for field in FieldId::of_class(class) {
            let Some(((home, name), key)) = field.ini.zip(of_field[field.index()]) else {
                continue;
            };
            if home == place && !SPECIAL_FIELDS.contains(&field) && readable.contains(field.needs) {
                keys.ordinary.push((field, key));
            }
            let is_read_here =
                || FieldId::of_class(class).any(|other| other.ini == Some((place, name)));
            if home != place && !field.is_footprint() && !is_read_here() {
                keys.misplaced.push((field, key));
            }
        }
        keys
    }
}
