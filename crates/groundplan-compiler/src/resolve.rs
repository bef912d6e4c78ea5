//! The one resolver: INI passes first, then definitions, then the checks that need a whole type.

mod custom_foundation;
mod database;
mod definitions;
mod finish;
mod foundation;
mod keys;
mod lineage;
mod lookup;
mod passes;
mod references;
mod registry;
mod strays;
mod type_reader;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use groundplan_pack::Class;
pub(crate) use lineage::duplicate_id;
pub(crate) use passes::replaced_entry;

use self::{database::Database, keys::Keys, lineage::Lineage, registry::Registry};
use crate::{
    Diagnostic, Engine, Sources, TheaterSpec, Workers,
    draft::Draft,
    engine::{self, ZoneTable},
    limits::MAX_PROPERTY_VALUES,
    property::Properties,
};

/// How many types one worker takes at a time.
const BATCH: usize = 64;

/// What holds for a whole bake.
pub(crate) struct Context<'a> {
    pub sources: &'a Sources,
    pub engine: &'static Engine,
    pub theaters: Vec<TheaterSpec>,
    pub zones: ZoneTable,
    pub workers: Workers,
    keys: Keys<'a>,
    n_property_values: AtomicU64,
}

impl<'a> Context<'a> {
    pub fn new(sources: &'a Sources, workers: Workers, diagnostics: &mut Vec<Diagnostic>) -> Self {
        Self {
            sources,
            engine: sources.engine,
            theaters: engine::theaters(sources, diagnostics),
            zones: sources.manifest.zone_table(sources.engine, diagnostics),
            workers,
            keys: Keys::new(sources),
            n_property_values: AtomicU64::new(0),
        }
    }

    /// The set of every theater.
    pub fn all_theaters(&self) -> u32 {
        u32::MAX >> (u32::BITS - self.theaters.len() as u32)
    }

    /// The longest name that a field of `capacity` characters keeps.
    fn capacity(&self, capacity: usize) -> usize {
        if self.engine.cuts_names { capacity } else { usize::MAX }
    }

    /// Merges properties, unless so many exist already that the bake is going to be refused.
    fn merge_properties(&self, base: &Properties, over: &Properties) -> Properties {
        if self.has_too_many_properties() {
            return Properties::default();
        }
        let merged = base.merged(over);
        self.n_property_values.fetch_add(merged.weight(), Relaxed);
        merged
    }

    fn has_too_many_properties(&self) -> bool {
        self.n_property_values.load(Relaxed) > MAX_PROPERTY_VALUES
    }
}

/// Every type.
pub(crate) struct Resolved<'a> {
    /// By class.
    from_ini: Vec<Vec<Draft<'a>>>,
    /// By class and then ID.
    from_toml: Vec<Draft<'a>>,
}

impl<'a> Resolved<'a> {
    /// By class, with each class's INI types before its TOML types.
    pub fn in_pack_order(&self) -> Vec<&Draft<'a>> {
        let mut ordered = Vec::with_capacity(self.len());
        let mut rest = self.from_toml.as_slice();
        for (class, from_ini) in Class::ALL.into_iter().zip(&self.from_ini) {
            let (from_toml, later) =
                rest.split_at(rest.partition_point(|draft| draft.class == class));
            ordered.extend(from_ini.iter().chain(from_toml));
            rest = later;
        }
        ordered
    }

    fn len(&self) -> usize {
        self.from_ini.iter().map(Vec::len).sum::<usize>() + self.from_toml.len()
    }
}

pub(crate) fn resolve<'a>(
    context: &'a Context<'a>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Resolved<'a> {
    let Sources { rules, art, .. } = context.sources;
    let workers = context.workers;
    let (art, rules) = workers.join(
        || Database::new(art, context),
        || workers.map(rules.chunks(1), |chain| Database::new(chain, context)),
    );
    let lineage = Lineage::new(context, diagnostics);
    let mut registry = Registry::new(context, &lineage);
    let inputs = passes::Inputs::new(context, &art, rules.first(), diagnostics);
    passes::run(&inputs, &rules, &mut registry, diagnostics);
    let from_toml = definitions::resolve(&inputs, &lineage, &registry, diagnostics);
    let mut resolved = Resolved { from_ini: registry.into_drafts(), from_toml };
    finish::finish(context, &mut resolved, diagnostics);
    for database in rules.iter().chain([&art]) {
        database.report(diagnostics);
    }
    resolved
}
