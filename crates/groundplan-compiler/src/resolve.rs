//! Turns the parsed files into the model: first the INI passes, and then the definitions.

mod art_names;
mod art_sections;
mod budget;
mod carried_keys;
mod conform;
mod context;
mod custom_foundation;
mod database;
mod definition_index;
mod definitions;
mod derived;
mod every_key;
mod fields;
mod file_sets;
mod foundation;
mod hex_shape;
mod key_reader;
mod keys;
mod lists;
mod log;
mod own_section;
mod pack_order;
mod passes;
mod references;
mod registry;
mod reuse;
mod rules;
mod schema;
mod section_warnings;
mod settings;
mod supply;
mod unresolved;
mod unset;

use rayon::prelude::*;

pub use self::settings::theaters_of;
use self::{
    conform::Conformer, context::Context, definition_index::DefinitionIndex,
    definitions::Definitions, keys::Keys, log::Log, reuse::Reusable,
};
pub(crate) use self::{
    database::Database,
    key_reader::{conflict, key_near_miss, stray_text},
};
use crate::{
    base::Diagnostic,
    model::{Carried, Model},
    syntax::Input,
};

/// The model, and the problems found on the way. It fails at once past a limit, since whatever else
/// it has found is then incomplete.
pub(crate) fn resolve(
    input: &Input,
    previous: Option<(&Input, &Model)>,
) -> Result<(Model, Vec<Diagnostic>), Box<Diagnostic>> {
    let mut diagnostics = Vec::new();
    let schema = schema::resolve(input, &mut diagnostics)?;
    let settings = settings::resolve(input, schema, &mut diagnostics);
    let keys = Keys::new(&settings);
    let (types, templates, references, id_fingerprint, ini_types) = {
        let mut log = Log::default();
        let context = &Context::new(input, &settings, &keys, &mut log);
        let index = &DefinitionIndex::new(input, &settings.schema, &mut log.diagnostics)?;
        let (mut registry, mut references) =
            passes::run(context, index, input.keeps_references, &mut log)?;
        if settings.carried != Carried::Named {
            every_key::carry(context, index, &mut registry);
        }
        registry.types_mut().for_each(|ty| derived::derive(context, ty, None));

        let id_fingerprint = if settings.schema.is_empty() { 0 } else { index.fingerprint() };
        let reusable = previous.and_then(|previous| Reusable::new(input, id_fingerprint, previous));
        let definitions = Definitions { context, index, registry: &registry, reusable };
        Conformer::new(context, index, &registry, &mut log).check_defaults();
        let defined = definitions.resolve(&mut log);
        let (mut types, templates) = pack_order::arrange(&definitions, defined, &mut log);
        context.budget.check()?;
        budget::check_type_count(types.len())?;

        unresolved::report(context, index, &registry, &mut log);
        let ini_types = registry.summary();
        drop(registry);
        derived::share_models(context, &mut types, &mut references);
        section_warnings::report(context, &mut log);
        diagnostics.append(&mut log.diagnostics);
        (types, templates, references, id_fingerprint, ini_types)
    };
    let mut model = Model::new(settings, types, references);
    (model.templates, model.id_fingerprint, model.ini_types) =
        (templates, id_fingerprint, ini_types);
    Ok((model, diagnostics))
}
