//! Runs the engine's pass over each rules file.

use std::sync::Arc;

use rayon::prelude::*;

use super::{
    budget::check_type_count,
    context::{BATCH, Context},
    database::Database,
    definition_index::DefinitionIndex,
    key_reader::Reader,
    lists,
    log::{Log, Mention},
    own_section,
    references::Collector,
    registry::{Origin, Registered, Registry},
};
use crate::{
    base::Diagnostic,
    engine::{Kind, List, PassStep},
    model::Reference,
    schema::IniKeys,
};

/// Returns the INI types, and if asked the references between them.
pub(super) fn run<'a>(
    context: &Context<'a>,
    definitions: &DefinitionIndex<'_>,
    keeps_references: bool,
    log: &mut Log<'a>,
) -> Result<(Registry<'a>, Vec<Reference>), Box<Diagnostic>> {
    let registry = Registry::new(context.engine);
    let n_read = vec![0; registry.kinds.len()];
    let references = keeps_references.then(Vec::new);
    let mut passes = Passes { context, definitions, log, registry, references, n_read };
    for rules in context.rules() {
        passes.run_pass(rules)?;
    }
    // A scenario ends with a pass over its map, which reads the animations that were named late.
    passes.read_types(Kind::ANIMATION, context.art());
    Ok((passes.registry, passes.references.unwrap_or_default()))
}

struct Passes<'p, 'a> {
    context: &'p Context<'a>,
    definitions: &'p DefinitionIndex<'p>,
    log: &'p mut Log<'a>,
    registry: Registry<'a>,
    references: Option<Vec<Reference>>,
    /// For each kind, how many of its types this pass has read.
    n_read: Vec<usize>,
}

impl<'a> Passes<'_, 'a> {
    fn run_pass(&mut self, rules: &Database<'a>) -> Result<(), Box<Diagnostic>> {
        // The art is the same in every pass, so what comes from it is read only once.
        for kind in Kind::all().filter(|kind| !kind.is_in_art()) {
            self.n_read[kind.index()] = 0;
        }
        let mut are_rosters_read = false;
        for step in self.context.engine.references.pass {
            match *step {
                PassStep::Lists(lists) => {
                    self.read_lists(lists, rules);
                    check_type_count(self.registry.n_types())?;
                }
                PassStep::Settings(section, keys) => {
                    let mut log = Log::default();
                    Collector { context: self.context, owner: None, log: &mut log }
                        .collect_settings(rules, section, keys);
                    self.make_mentioned_types(log);
                }
                PassStep::OtherKinds => {
                    if !std::mem::replace(&mut are_rosters_read, true) {
                        self.read_rosters(rules);
                    }
                    let tables = self.context.engine.references;
                    let others = self.kinds().filter(|&kind| !tables.reads(kind));
                    others.for_each(|kind| self.read_types(kind, rules));
                }
                PassStep::Types(kinds) => {
                    kinds.iter().for_each(|&kind| self.read_types(kind, rules))
                }
                // Reading a type twice changes nothing, so only those that were made since are read.
                PassStep::TypesAgainIf(section, kind) => {
                    if !rules.settings(section, self.log).kept.is_empty() {
                        self.read_types(kind, rules);
                    }
                }
            }
        }
        Ok(())
    }

    fn read_lists(&mut self, lists: &[List], rules: &Database<'a>) {
        let engine = self.context.engine;
        let logs = self.registry.kinds.par_iter_mut().filter_map(|registry| {
            let list =
                lists.iter().find(|list| list.kind == registry.kind && engine.has(list.needs))?;
            let mut log = Log::default();
            lists::read(list.section, rules, registry, &mut log);
            log.diagnostics.retain(|_| engine.is_game() || matches!(list.kind, Kind::Baked(_)));
            Some(log)
        });
        logs.collect::<Vec<_>>().into_iter().for_each(|log| self.log.append(log));
    }

    /// The kinds of which the engine reads some key.
    fn kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        IniKeys::of(self.context.engine).owners().kinds()
    }

    fn read_rosters(&mut self, rules: &Database<'a>) {
        let (engine, art) = (self.context.engine, self.context.art());
        for kind in self.kinds().filter(|&kind| engine.references.lists().all(|it| it.kind != kind))
        {
            let database = if kind.is_in_art() { art } else { rules };
            lists::read_roster(engine, database, &mut self.registry.kinds[kind.index()], self.log);
        }
    }

    /// Reads every type of a kind, including those that reading them makes.
    ///
    /// The engine goes one type at a time. But no type's values depend on another's, so all that
    /// exist can be read at once, if the types that they name are then made in the engine's order.
    fn read_types(&mut self, kind: Kind, rules: &Database<'a>) {
        let context = self.context;
        let database = if kind.is_in_art() { context.art() } else { rules };
        loop {
            let entries = &mut self.registry.kinds[kind.index()].entries;
            let first = std::mem::replace(&mut self.n_read[kind.index()], entries.len());
            if first == entries.len() {
                return;
            }
            let logs = entries[first..].par_chunks_mut(BATCH).map(|batch| {
                let mut log = Log::default();
                batch
                    .iter_mut()
                    .for_each(|entry| read_type(context, database, kind, entry, &mut log));
                log
            });
            logs.collect::<Vec<_>>().into_iter().for_each(|log| self.make_mentioned_types(log));
        }
    }

    /// Takes in a log, and makes each type that it mentions unless that exists, here or as a definition.
    fn make_mentioned_types(&mut self, mut log: Log<'a>) {
        for Mention { kind, name, reference } in std::mem::take(&mut log.mentions) {
            if !self.definitions.declares(reference.to) {
                let registry = &mut self.registry.kinds[kind.index()];
                registry.register(
                    name,
                    reference.to,
                    reference.span,
                    Origin::Reference,
                    &mut log.diagnostics,
                );
            }
            self.references.iter_mut().for_each(|kept| kept.push(reference));
        }
        self.log.append(log);
    }
}

fn read_type<'a>(
    context: &Context<'a>,
    database: &Database<'a>,
    kind: Kind,
    entry: &mut Registered<'a>,
    log: &mut Log<'a>,
) {
    let own = database.open(entry.id, &context.budget, log);
    let mut art = None;
    if let Some(ty) = &mut entry.ty {
        let reader = &mut Reader { context, ty: Arc::make_mut(ty), log };
        match &own {
            Some(own) => art = own_section::read(reader, own, context.art()),
            None => own_section::report_lookalike(reader, database),
        }
    }
    if let Some(own) = &own {
        entry.sections.extend(art.iter().chain([own]).map(|it| (it.database.number, it.id)));
        let mut collector = Collector { context, owner: Some(entry.key), log };
        collector.collect_type(kind, own, art.as_ref(), &mut entry.weapon_slots);
    }
}
