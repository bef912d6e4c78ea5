//! Finds the types of an earlier bake that a change has not touched.
//!
//! Only TOML types are reused. The INI passes are quick, and any line may change what they make.

use std::sync::Arc;

use foldhash::HashSet;

use super::budget::Budget;
use crate::{
    base::FileId,
    model::{Model, Type},
    syntax::{Definition, Input},
};

pub(super) struct Reusable<'p> {
    model: &'p Model,
    unchanged_files: HashSet<FileId>,
}

impl<'p> Reusable<'p> {
    /// `None` unless the two inputs differ in nothing but their definitions. With a schema,
    /// they must also have the same one and the same IDs.
    ///
    /// A file counts as unchanged if the caller has kept the very same parsed file.
    pub fn new(
        input: &Input,
        id_fingerprint: u64,
        (old, model): (&Input, &'p Model),
    ) -> Option<Self> {
        let ini_files = |input: &Input| -> Vec<_> {
            input.rules_files().chain(input.art_ini_files()).map(Arc::as_ptr).collect()
        };
        let schema_files = |input: &Input| -> HashSet<_> {
            input
                .toml_files()
                .filter(|file| !file.declarations.is_empty())
                .map(Arc::as_ptr)
                .collect()
        };
        let is_same = id_fingerprint == model.id_fingerprint
            && schema_files(input) == schema_files(old)
            && !input.toml_files().any(|file| file.may_hide_schema())
            && input.engine == old.engine
            && input.carried() == old.carried()
            && input.theaters_file.as_ref().map(Arc::as_ptr)
                == old.theaters_file.as_ref().map(Arc::as_ptr)
            && input.manifest.source().map(Arc::as_ptr) == old.manifest.source().map(Arc::as_ptr)
            && input.art_files == old.art_files
            && input.rules.len() == old.rules.len()
            && ini_files(input) == ini_files(old);
        let old_files: HashSet<_> = old.definitions.iter().map(Arc::as_ptr).collect();
        let unchanged =
            input.definitions.iter().filter(|file| old_files.contains(&Arc::as_ptr(file)));
        is_same.then(|| Self {
            model,
            unchanged_files: unchanged.map(|file| file.source.id()).collect(),
        })
    }

    /// The earlier type for a definition whose parent is now `parent`, if it still holds.
    #[inline]
    pub fn take(
        &self,
        definition: &Definition,
        parent: Option<&Arc<Type>>,
        budget: &Budget,
    ) -> Option<Arc<Type>> {
        if !self.unchanged_files.contains(&definition.id.span.file) {
            return None;
        }
        let old =
            self.model.get(definition.key).or_else(|| self.model.templates.get(&definition.key))?;
        if old.id.span != definition.id.span
            || old.parent.as_ref().map(Arc::as_ptr) != parent.map(Arc::as_ptr)
        {
            return None;
        }
        budget.spend(old.budget_if_reused?);
        Some(Arc::clone(old))
    }
}
