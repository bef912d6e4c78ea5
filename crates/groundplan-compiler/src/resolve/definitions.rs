//! Turns TOML definitions into types: the parent first, then their own keys, then the art.

use std::sync::Arc;

use groundplan_pack::Class;
use rayon::prelude::*;

use super::{
    art_sections,
    conform::Conformer,
    context::{BATCH, Context},
    definition_index::DefinitionIndex,
    derived, foundation, hex_shape,
    key_reader::Reader,
    log::{Candidates, Log},
    registry::Registry,
    reuse::Reusable,
    rules, unset,
};
use crate::{
    base::{Code, limits::BYTES_PER_VALUE, suggest},
    model::{FieldValue, Line, Type, Verdict, duplicate_id},
    schema::{Properties, Switches},
    syntax::{Assignment, Definition, Setting, undeclared_key},
};

/// What the definitions are resolved against.
pub(super) struct Definitions<'d, 'a> {
    pub context: &'d Context<'a>,
    pub index: &'d DefinitionIndex<'d>,
    pub registry: &'d Registry<'a>,
    pub reusable: Option<Reusable<'d>>,
}

impl<'a> Definitions<'_, 'a> {
    /// Returns a type for each definition of the index, in its order.
    pub fn resolve(&self, log: &mut Log<'a>) -> Vec<Arc<Type>> {
        let mut types: Vec<Option<Arc<Type>>> = vec![None; self.index.definitions.len()];
        for generation in &self.index.generations {
            let batches = generation.par_chunks(BATCH).map(|positions| {
                let mut log = Log::default();
                let built: Vec<_> = positions
                    .iter()
                    .map(|&position| self.resolve_one(position, &types, &mut log))
                    .collect();
                (built, log)
            });
            let (built, logs): (Vec<_>, Vec<_>) = batches.unzip();
            logs.into_iter().for_each(|batch_log| log.append(batch_log));
            for (&position, ty) in generation.iter().zip(built.into_iter().flatten()) {
                types[position] = Some(ty);
            }
        }
        types.into_iter().flatten().collect()
    }

    /// `types` has those of the earlier generations.
    #[inline]
    fn resolve_one(
        &self,
        position: usize,
        types: &[Option<Arc<Type>>],
        log: &mut Log<'a>,
    ) -> Arc<Type> {
        let definition = self.index.definitions[position];
        let listed = self.registry.get(definition.class, definition.key, &definition.id.value);
        let parent = match (listed, self.index.parents[position]) {
            (Some(listed), _) if self.index.is_only_patched(position) => {
                self.patched_ini_type(position, listed, log)
            }
            (Some(listed), _) => {
                log.diagnostics
                    .push(duplicate_id(listed.class, &listed.id, &definition.id).about(listed.key));
                None
            }
            (None, Some(parent)) => types[parent].as_ref(),
            (None, None) => self.ini_parent(position, log),
        };
        let reusable = self.reusable.as_ref().filter(|_| !self.index.is_patched(position));
        let reused =
            reusable.and_then(|reusable| reusable.take(definition, parent, &self.context.budget));
        reused.unwrap_or_else(|| self.build(position, parent, log))
    }

    fn patched_ini_type<'t>(
        &self,
        position: usize,
        listed: &'t Arc<Type>,
        log: &mut Log<'a>,
    ) -> Option<&'t Arc<Type>> {
        for layer in self
            .index
            .layers(position)
            .filter(|layer| layer.parent_key.is_some() || layer.is_abstract == Some(true))
        {
            let message = format!(
                "`{}` comes from an INI file, so a patch cannot give it `extends` or `abstract`",
                layer.id
            );
            log.diagnostics
                .push(Code::InvalidValue.error(message, "remove that key").at(layer.id.span));
        }
        Some(listed)
    }

    fn ini_parent(&self, position: usize, log: &mut Log<'a>) -> Option<&Arc<Type>> {
        let heir = self.index.extending_layer(position)?;
        let (key, name) = heir.parent_key.zip(heir.parent())?;
        let parent = self.registry.get(heir.class, key, name.value.as_bytes());
        if parent.is_none() && self.index.position(key).is_none() && !self.index.is_incomplete {
            let class = usize::from(self.index.class_numbers[position]);
            let message = format!(
                "there is no {} `{name}` to extend",
                self.context.settings.schema.shapes[class].name
            );
            let error = Code::UnknownParent
                .error(message, "a type extends a TOML or INI type of its own class");
            log.unresolved.push((
                error.at(name.span).about(heir.key),
                name.value.into(),
                Candidates::Class(class),
            ));
        }
        parent
    }

    fn build(&self, position: usize, parent: Option<&Arc<Type>>, log: &mut Log<'a>) -> Arc<Type> {
        let Self { context, index, registry, .. } = *self;
        let definition = index.definitions[position];
        // Once the budget is spent the bake is going to be refused, and nothing more is copied.
        let parent = parent.filter(|_| !context.budget.is_spent());
        let mut ty = match parent {
            Some(patched) if patched.key == definition.key => {
                Type::extending(patched, patched.key, patched.id.clone())
            }
            Some(parent) => Type::extending(parent, definition.key, definition.id.clone()),
            None => Type::new(definition.class, definition.key, definition.id.clone()),
        };
        ty.class_number = index.class_numbers[position];
        ty.values.switches.insert(Switches::DEFINED | Switches::LISTED);
        // A template's own ID names no art, so its heirs go by theirs.
        if index.parents[position].is_some_and(|it| index.is_template(it))
            && parent.is_some_and(|it| it.values.image == it.id)
        {
            ty.values.image = ty.id.clone();
        }
        // With its parent unknown, a type would seem to lack every field, and to unset what it never had.
        let lacks_parent = parent.is_none() && index.extending_layer(position).is_some();
        let mut own_log = Log::default();
        let reader = &mut Reader { context, ty: &mut ty, log: &mut own_log };
        for layer in index.layers(position) {
            if !lacks_parent {
                layer.unset_names().for_each(|name| unset::apply(reader, name));
            }
            apply(reader, layer, index, position);
        }
        if let Some(parent) = parent {
            let names =
                parent.values.names().iter().map(|(_, name)| name).chain([&parent.values.image]);
            reader.spend(names.map(|name| name.value.len()).sum::<usize>() / BYTES_PER_VALUE);
            reader.spend(reader.ty.values.properties.weight());
        }
        if definition.class != Class::Custom {
            read_art(reader, parent.map(Arc::as_ref));
        }
        derived::derive(context, &mut ty, None);
        let conformer = Conformer::new(context, index, registry, &mut own_log);
        ty.checked_properties =
            conformer.check_type(&ty, index.is_template(position) || lacks_parent);

        let is_reusable = own_log.diagnostics.is_empty()
            && own_log.unresolved.is_empty()
            && own_log.sections_read.is_empty()
            && !(index.is_patched(position) || index.is_incomplete || lacks_parent);
        ty.budget_if_reused = is_reusable.then_some(own_log.n_values_spent);
        log.append(own_log);
        Arc::new(ty)
    }
}

/// Applies the values in one table of a definition or a patch to the type at `position`.
fn apply(
    reader: &mut Reader<'_, '_>,
    layer: &Definition,
    index: &DefinitionIndex<'_>,
    position: usize,
) {
    reader.ty.lines.reserve_exact(layer.assignments.len());
    for assignment in layer
        .assignments
        .iter()
        .filter(|it| !matches!(it.setting, Setting::Abstract(_) | Setting::Unset(_)))
    {
        let Assignment { field, key_span, value_span, .. } = *assignment;
        if let Some(value) = value_of(reader, assignment, index, position) {
            reader.ty.set(field, value, value_span);
        }
        reader.ty.values.set_by_definitions |= field.bit();
        reader.ty.lines.push(Line::new(field.into(), key_span.through(value_span), Verdict::Used));
    }
}

/// Without a schema, a class has only its built-in keys.
fn reject_bare_keys(reader: &mut Reader<'_, '_>, properties: &Properties) {
    let schema = &reader.context.settings.schema;
    if !schema.shapes[usize::from(reader.ty.class_number)].is_declared && !schema.is_incomplete {
        for member in properties.members().iter().filter(|member| member.is_bare) {
            reader.report(undeclared_key(&member.key, reader.ty.class).at(member.key_span));
        }
    }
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
        Setting::Value(value) => {
            if let FieldValue::Properties(properties) = value {
                reject_bare_keys(reader, properties);
            }
            return Some(value.clone());
        }
        Setting::Parent(_) | Setting::Abstract(_) | Setting::Unset(_) => return None,
        Setting::Rule(rule) => {
            return rules::resolve(reader, rule, assignment.value_span).map(FieldValue::Rule);
        }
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
