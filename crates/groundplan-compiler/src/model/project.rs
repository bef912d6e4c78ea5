//! The whole model.

use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use groundplan_pack::{Class, TypeKey};

use super::{
    explain::{self, Explanation},
    ini_types::{IniType, Reference},
    placement::GridRules,
    ty::Type,
};
use crate::{
    base::{Span, Spanned},
    engine::{Engine, Theater, ZoneTable},
    schema::{FieldId, Schema},
};

/// Every type of a project, and every reference between them.
#[derive(Debug)]
pub struct Model {
    pub(crate) settings: Settings,
    /// By class, with the INI types of a class in order of creation and then its TOML types by ID.
    pub(crate) types: Vec<Arc<Type>>,
    /// The abstract types, which are not baked.
    pub(crate) templates: HashMap<TypeKey, Arc<Type>>,
    /// A hash of the IDs that definitions declare, on which every checked reference depends.
    pub(crate) id_fingerprint: u64,
    /// Every INI type by kind and then in order of creation, weapons and the like included.
    pub(crate) ini_types: Vec<IniType>,
    /// Those in INI files, if the input asks to keep them.
    pub(crate) references: Vec<Reference>,
    positions: OnceLock<HashMap<TypeKey, usize>>,
}

/// What holds for every type.
#[derive(Debug)]
pub(crate) struct Settings {
    pub engine: &'static Engine,
    pub theaters: Vec<Theater>,
    pub zones: ZoneTable,
    pub grids: GridRules,
    /// The rules keys that become properties, in order and without repeats.
    pub carried_keys: Vec<Spanned<String>>,
    pub carried: Carried,
    pub is_art_searched: bool,
    pub schema: Schema,
}

/// Which INI keys become properties.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Carried {
    /// Those that the manifest names.
    Named,
    /// Those too that the engine reads.
    Known,
    /// Whatever a type's sections hold.
    Written,
}

impl Model {
    pub(crate) fn new(
        settings: Settings,
        types: Vec<Arc<Type>>,
        references: Vec<Reference>,
    ) -> Self {
        Self {
            settings,
            types,
            references,
            templates: HashMap::default(),
            id_fingerprint: 0,
            ini_types: Vec::new(),
            positions: OnceLock::new(),
        }
    }

    /// The classes, records and enums that the project declares.
    pub fn schema(&self) -> &Schema {
        &self.settings.schema
    }

    /// The number of types.
    pub fn n_types(&self) -> usize {
        self.types.len()
    }

    /// Every reference, as far as the input [asked](crate::Input::keeps_references). One may come twice.
    pub fn references(&self) -> impl Iterator<Item = Reference> {
        self.references.iter().copied().chain(self.types.iter().flat_map(|ty| references_of(ty)))
    }

    /// The list row, key or table that made a type.
    pub fn declaration(&self, key: TypeKey) -> Option<Span> {
        Some(self.get(key)?.id.span)
    }

    /// Where a type's values came from.
    pub fn explain(&self, key: TypeKey) -> Option<Explanation> {
        Some(explain::explain(self.get(key)?, self.settings.engine, &self.settings.carried_keys))
    }

    pub(crate) fn get(&self, key: TypeKey) -> Option<&Arc<Type>> {
        Some(&self.types[self.position(key)?])
    }

    /// The key that `ty` would have under another ID.
    pub(crate) fn key_under(&self, ty: &Type, id: &str) -> TypeKey {
        match ty.class {
            Class::Custom => {
                TypeKey::custom(&self.schema().shapes()[usize::from(ty.class_number)].name, id)
            }
            class => TypeKey::new(class, id),
        }
    }

    /// The number of a type in the pack.
    #[inline]
    pub(crate) fn position(&self, key: TypeKey) -> Option<usize> {
        let positions =
            self.positions.get_or_init(|| self.types.iter().map(|ty| ty.key).zip(0..).collect());
        positions.get(&key).copied()
    }
}

/// The references that make no type: to a type's parent, to its turret's animation, and in
/// its fields.
fn references_of(ty: &Type) -> impl Iterator<Item = Reference> {
    let parent = ty.parent.as_ref().and_then(|parent| {
        let line = ty.lines.iter().find(|line| line.topic == FieldId::EXTENDS.into())?;
        Some((parent.key, line.span))
    });
    let animations = ty
        .values
        .turret_animation()
        .map(|name| (TypeKey::new(Class::Animation, &name.value.text()), name.span));
    let mut in_fields = Vec::new();
    ty.properties().for_each_reference(&mut |to, span| in_fields.push((to, span)));
    parent.into_iter().chain(animations).chain(in_fields).map(|(to, span)| Reference {
        from: Some(ty.key),
        to,
        span,
    })
}
