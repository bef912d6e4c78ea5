//! Turns TOML definitions into types: the parent first, then their own keys, then the art.

use std::sync::Arc;

use groundplan_pack::Class;
use rayon::prelude::*;

use super::{
    art_sections,
    context::{BATCH, Context},
    definition_index::DefinitionIndex,
    derived, foundation, hex_shape,
    key_reader::Reader,
    log::Log,
    registry::Registry,
    reuse::Reusable,
};
use crate::{
    base::{Code, Diagnostic, limits::BYTES_PER_VALUE, suggest},
    model::{FieldValue, Line, Type, Verdict, duplicate_id},
    schema::Switches,
    syntax::{Assignment, Definition, Setting},
};

/// Searching every ID for a similar one is slow, so after this many IDs errors get no suggestion.
const MAX_IDS_SEARCHED: usize = 100_000;

/// Returns a type for each definition of the index, in its order.
pub(super) fn resolve<'a>(
    context: &Context<'a>,
    index: &DefinitionIndex<'_>,
    registry: &Registry<'a>,
    reusable: Option<&Reusable<'_>>,
    log: &mut Log<'a>,
) -> Vec<Arc<Type>> {
    let mut types: Vec<Option<Arc<Type>>> = vec![None; index.definitions.len()];
    for generation in &index.generations {
        let batches = generation.par_chunks(BATCH).map(|positions| {
            let (mut built, mut log) = (Vec::with_capacity(positions.len()), Log::default());
            for &position in positions {
                let definition = index.definitions[position];
                let parent = match index.parents[position] {
                    Some(parent) => types[parent].as_ref(),
                    None => ini_parent(definition, registry),
                };
                let reused = reusable
                    .and_then(|reusable| reusable.take(definition, parent, &context.budget));
                built.push(
                    reused.unwrap_or_else(|| build(context, index, position, parent, &mut log)),
                );
                if let Some(listed) =
                    registry.get(definition.class, definition.key, &definition.id.value)
                {
                    log.diagnostics.push(
                        duplicate_id(listed.class, &listed.id, &definition.id).about(listed.key),
                    );
                }
            }
            (built, log)
        });
        let (built, logs): (Vec<_>, Vec<_>) = batches.unzip();
        logs.into_iter().for_each(|batch_log| log.append(batch_log));
        for (&position, ty) in generation.iter().zip(built.into_iter().flatten()) {
            types[position] = Some(ty);
        }
    }
    if !index.is_incomplete {
        report_unknown_parents(index, registry, &mut log.diagnostics);
    }
    types.into_iter().flatten().collect()
}

fn ini_parent<'r>(definition: &Definition, registry: &'r Registry<'_>) -> Option<&'r Arc<Type>> {
    registry.get(definition.class, definition.parent_key?, definition.parent()?.value.as_bytes())
}

fn build<'a>(
    context: &Context<'a>,
    index: &DefinitionIndex<'_>,
    position: usize,
    parent: Option<&Arc<Type>>,
    log: &mut Log<'a>,
) -> Arc<Type> {
    let Definition { class, key, id, assignments, .. } = index.definitions[position];
    // Once the budget is spent the bake is going to be refused, and nothing more is copied.
    let parent = parent.filter(|_| !context.budget.is_spent());
    let mut ty = match parent {
        Some(parent) => Type::extending(parent, *key, id.clone()),
        None => Type::new(*class, *key, id.clone()),
    };
    ty.values.switches.insert(Switches::DEFINED | Switches::LISTED);
    ty.lines.reserve_exact(assignments.len());
    let mut own_log = Log::default();
    let reader = &mut Reader { context, ty: &mut ty, log: &mut own_log };
    for assignment in assignments {
        let Assignment { field, key_span, value_span, .. } = *assignment;
        if let Some(value) = value_of(reader, assignment, index, position) {
            reader.ty.set(field, value, value_span);
        }
        reader.ty.values.set_by_definitions |= field.bit();
        reader.ty.lines.push(Line::new(field.into(), key_span.through(value_span), Verdict::Used));
    }
    if let Some(parent) = parent {
        let names =
            parent.values.names().iter().map(|(_, name)| name).chain([&parent.values.image]);
        reader.spend(names.map(|name| name.value.len()).sum::<usize>() / BYTES_PER_VALUE);
        reader.spend(reader.ty.values.properties.weight());
    }
    read_art(reader, parent.map(Arc::as_ref));
    derived::derive(context, &mut ty, None);

    let depends_on_log = !own_log.diagnostics.is_empty() || !own_log.sections_read.is_empty();
    ty.budget_if_reused = (!depends_on_log).then_some(own_log.n_values_spent);
    log.append(own_log);
    Arc::new(ty)
}

/// The value that an assignment gives its field, unless it gives none or is wrong.
fn value_of(
    reader: &mut Reader<'_, '_>,
    assignment: &Assignment,
    index: &DefinitionIndex<'_>,
    position: usize,
) -> Option<FieldValue> {
    let (sizes, zones) = (reader.context.engine.foundations, &reader.context.settings.zones);
    let error = match &assignment.setting {
        Setting::Value(value) => return Some(value.clone()),
        Setting::Parent(_) => return None,
        Setting::Hex(_) => {
            let shape = hex_shape::resolve(reader, index.lineage(position), assignment.key_span)?;
            return Some(FieldValue::Footprint(shape.into()));
        }
        Setting::Zone(name) => match zones.find(name.as_bytes()) {
            Some(zone) => return Some(FieldValue::Zone(Some(zone))),
            None => Code::UnknownMovementZone.error(
                format!("unknown movement zone `{name}`"),
                suggest::hint(name, zones.names()),
            ),
        },
        Setting::Foundation(name) => match sizes.find(name.as_bytes()) {
            Some(size) => {
                return Some(FieldValue::Footprint(foundation::footprint(size, reader.ty.class)));
            }
            None => Code::UnknownFoundation.error(
                format!("unknown foundation `{name}`"),
                sizes.hint(name) + "; `shape` and `cells` take any form",
            ),
        },
    };
    reader.report(error.at(assignment.value_span));
    // The footprint counts as given, so that no check also warns that the building is 1x1.
    if assignment.field.is_footprint() {
        reader.ty.notes.footprint_span = Some(assignment.value_span);
    }
    None
}

/// Fills in from the art what the definition and its ancestors leave out.
fn read_art(reader: &mut Reader<'_, '_>, parent: Option<&Type>) {
    foundation::give_default(reader);
    if parent.is_some_and(|parent| parent.values.image.value == reader.ty.values.image.value) {
        foundation::read_second(reader);
        art_sections::find_theater_variants(reader);
        return;
    }
    // What held for the parent's image does not hold for this one.
    reader.ty.values.switches.remove(Switches::CUSTOM_FOUNDATION);
    reader.ty.notes.is_absence_reported = false;
    if reader.ty.class == Class::Animation {
        let id = reader.ty.id.value.clone();
        let own = reader.open(reader.context.art(), &id);
        art_sections::read_for_animation(reader, own.as_ref());
    } else {
        art_sections::read(reader, reader.context.art());
    }
}

fn report_unknown_parents(
    index: &DefinitionIndex<'_>,
    registry: &Registry<'_>,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let is_orphan = |definition: &&&Definition| {
        definition.parent_key.is_some_and(|key| !index.declares(key))
            && ini_parent(definition, registry).is_none()
    };
    let n_ids = index.definitions.len() + registry.n_types();
    for (count, orphan) in index.definitions.iter().filter(is_orphan).enumerate() {
        let (class, Some(parent)) = (orphan.class, orphan.parent()) else { continue };
        let defined = index
            .definitions
            .iter()
            .filter(|other| other.class == class && other.key != orphan.key);
        let ids = (defined.map(|other| &*other.id.value))
            .chain(registry.of(class).entries.iter().map(|entry| entry.id))
            .filter_map(|id| str::from_utf8(id).ok());
        let guess =
            (count * n_ids < MAX_IDS_SEARCHED).then(|| suggest::guess(parent.value, ids)).flatten();
        let hint = guess
            .unwrap_or_else(|| "a type extends a TOML or INI type of its own class".to_owned());
        let error =
            Code::UnknownParent.error(format!("there is no {class} `{parent}` to extend"), hint);
        diagnostics.push(error.at(parent.span).about(orphan.key));
    }
}
