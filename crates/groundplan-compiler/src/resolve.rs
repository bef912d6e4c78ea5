//! Turns the parsed files into the model: first the INI passes, and then the definitions.

mod art_names;
mod art_sections;
mod budget;
mod carried_keys;
mod context;
mod custom_foundation;
mod database;
mod definition_index;
mod definitions;
mod derived;
mod fields;
mod foundation;
mod hex_shape;
mod key_reader;
mod keys;
mod lists;
mod log;
mod own_section;
mod passes;
mod references;
mod registry;
mod reuse;
mod section_warnings;
mod settings;
mod supply;

use std::sync::Arc;

use groundplan_pack::Class;
use rayon::prelude::*;

pub use self::settings::theaters_of;
use self::{
    context::Context, definition_index::DefinitionIndex, keys::Keys, log::Log, reuse::Reusable,
};
use crate::{
    base::Diagnostic,
    model::{Model, Type},
    syntax::Input,
};

/// The model, and the problems found on the way. It fails at once past a limit, since whatever else
/// it has found is then incomplete.
pub(crate) fn resolve(
    input: &Input,
    previous: Option<(&Input, &Model)>,
) -> Result<(Model, Vec<Diagnostic>), Box<Diagnostic>> {
    let mut diagnostics = Vec::new();
    let settings = settings::resolve(input, &mut diagnostics);
    let keys = Keys::new(&settings);
    let (types, references) = {
        let mut log = Log::default();
        let context = Context::new(input, &settings, &keys, &mut log);
        let index = DefinitionIndex::new(input, &mut log.diagnostics)?;
        let (mut registry, mut references) = passes::run(&context, &index, &mut log)?;
        registry.types_mut().for_each(|ty| derived::derive(&context, ty, None));
        let reusable = previous.and_then(|previous| Reusable::new(input, previous));
        let defined =
            definitions::resolve(&context, &index, &registry, reusable.as_ref(), &mut log);
        context.budget.check()?;
        budget::check_type_count(registry.n_types() + defined.len())?;

        let mut types = in_pack_order(registry.into_types(), defined);
        derived::share_models(&context, &mut types, &mut references);
        section_warnings::report(&context, &mut log);
        diagnostics.append(&mut log.diagnostics);
        (types, references)
    };
    Ok((Model::new(settings, types, references), diagnostics))
}

/// Joins two lists that are each in order of class. Within a class, the INI types come first.
fn in_pack_order(from_ini: Vec<Arc<Type>>, from_toml: Vec<Arc<Type>>) -> Vec<Arc<Type>> {
    let mut types = Vec::with_capacity(from_ini.len() + from_toml.len());
    let mut lists = [from_ini, from_toml].map(Vec::into_iter);
    for class in Class::ALL {
        for list in &mut lists {
            let count = list.as_slice().partition_point(|ty| ty.class == class);
            types.extend(list.take(count));
        }
    }
    types
}
