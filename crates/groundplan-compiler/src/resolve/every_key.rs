//! Turns every key of the INI types into a property, for `properties = ["*"]`.

use std::sync::Arc;

use compact_str::{CompactString, format_compact};
use foldhash::HashSet;
use groundplan_pack::{Class, TypeKey};
use groundplan_westwood::ini::{Entry, trim, value};
use rayon::prelude::*;

use super::{
    carried_keys::Inferred,
    context::{BATCH, Context},
    database::Database,
    definition_index::DefinitionIndex,
    registry::{Registered, Registry},
};
use crate::{
    base::{Name, Spanned, limits::BYTES_PER_VALUE, text_of},
    engine::Kind,
    model::{Carried, Line, Topic, Type, Verdict},
    schema::{
        FieldId, Home, IniKeys, ItemType, KeyType, Member, Owners, Properties, Property, Shape,
        Switches,
    },
};

/// Gives each type its keys as properties, and makes a type of each weapon, warhead and so on.
pub(super) fn carry<'a>(
    context: &Context<'a>,
    index: &DefinitionIndex<'_>,
    registry: &mut Registry<'a>,
) {
    let schema = &context.settings.schema;
    for of_kind in &mut registry.kinds[Class::ALL.len()..] {
        // A class that the project declares has only the types that it defines.
        let class = schema.custom_class(of_kind.kind.name());
        let Some(class) = class.filter(|&class| !schema.shapes[class].is_declared) else {
            continue;
        };
        for entry in of_kind.entries.iter_mut().filter(|it| index.position(it.key).is_none()) {
            let id = Spanned { value: Name::new(entry.id), span: entry.span };
            let mut ty = Type::new(Class::Custom, entry.key, id);
            ty.class_number = class as u16;
            ty.values.switches.set(Switches::LISTED, entry.is_listed);
            ty.values.switches.set(Switches::DEFINED, !entry.sections.is_empty());
            entry.ty = Some(Arc::new(ty));
        }
    }
    let defined = (0..index.definitions.len()).filter(|&position| !index.is_template(position));
    let baked = (registry.types().map(|ty| ty.key))
        .chain(defined.map(|position| index.definitions[position].key));
    let reader = KeyReader { context, keys: IniKeys::of(context.engine), baked: baked.collect() };
    for of_kind in &mut registry.kinds {
        let entries = of_kind.entries.par_iter_mut().with_min_len(BATCH);
        entries.for_each(|entry| reader.read_type(of_kind.kind, entry));
    }
}

struct KeyReader<'r, 'a> {
    context: &'r Context<'a>,
    keys: IniKeys,
    /// The types that a reference can lead to.
    baked: HashSet<TypeKey>,
}

impl<'a> KeyReader<'_, 'a> {
    fn read_type(&self, kind: Kind, entry: &mut Registered<'a>) {
        let Some(ty) = entry.ty.as_mut().map(Arc::make_mut) else { return };
        let (settings, budget) = (self.context.settings, &self.context.budget);
        let class = &settings.schema.shapes[usize::from(ty.class_number)];
        let owners = self.keys.owner(kind, entry.id);
        for &(number, section) in entry.sections.iter().filter(|_| !budget.is_spent()) {
            let (database, mut members) = (&self.context.databases[number], Vec::new());
            let entries = database.document.entries(section);
            budget.spend(entries.kept.len() + entries.n_bytes / BYTES_PER_VALUE);
            for line in &entries.kept {
                let Some(member) = self.member(database, line, kind, owners, class) else {
                    continue;
                };
                let mut origin = Line::new(
                    Topic::Field(FieldId::PROPERTIES),
                    database.line(line),
                    Verdict::Used,
                );
                origin.parent_section = database.parent_section(section, line);
                ty.key_lines.push((member.key.clone(), origin));
                members.push(member);
            }
            // A key that the art spells `art.Image` may clash with one that has that name.
            members.sort_by(|a, b| a.key.cmp(&b.key));
            members.dedup_by(|a, b| a.key == b.key);
            ty.values.properties = ty.values.properties.merged(&Properties::new(members));
        }
    }

    fn member(
        &self,
        database: &Database<'a>,
        line: &Entry<'a>,
        kind: Kind,
        owners: Owners,
        class: &Shape,
    ) -> Option<Member> {
        let (home, carried) = (database.home(), self.context.settings.carried);
        let type_in = |home| self.keys.find(line.key, owners, home).filter(|it| it.is_read());
        let mut name = CompactString::from(text_of(line.key));
        // A line in the wrong file must not seem to replace the one that the game reads.
        if type_in(home).is_none() && type_in(home.other()).is_some() {
            return None;
        }
        if home != Home::of(kind) && type_in(home.other()).is_some() {
            name = format_compact!("art.{name}");
        }
        if class.is_declared && (carried == Carried::Written || class.field(&name).is_none()) {
            return None;
        }
        let span = database.span_of(line, line.value);
        let value = match type_in(home) {
            // A class's own schema resolves its references.
            Some(key) => self.value(database, line, key.key_type, !class.is_declared)?,
            None if carried == Carried::Written && !is_inheritance(line.key) => {
                Inferred::of(line.value).into_property(line.value)
            }
            None => return None,
        };
        Some(Member::new(name, database.span_of(line, line.key), Spanned { value, span }))
    }

    /// `None` where the game keeps the value that it had.
    fn value(
        &self,
        database: &Database<'a>,
        line: &Entry<'a>,
        KeyType { item, is_list }: KeyType,
        resolves: bool,
    ) -> Option<Property> {
        let (engine, dialect) = (self.context.engine, &database.dialect);
        let list = |limit, read: &dyn Fn(&'a [u8]) -> Option<Property>| {
            let spanned =
                |text| Some(Spanned { value: read(text)?, span: database.span_of(line, text) });
            Property::Array(value::list(line.value, limit).filter_map(spanned).collect())
        };
        let text = |text| Property::String(text_of(text).into());
        let integer = |text| Some(Property::Integer(value::integer(trim(text), dialect)?.into()));
        let reference = |targets: Owners, name| {
            let mut keys = targets.kinds().map(|kind| kind.key(&text_of(name)));
            let target = keys.find(|key| resolves && self.baked.contains(key));
            target.map_or_else(|| text(name), Property::Reference)
        };
        let read = |written| match item {
            ItemType::Boolean => value::boolean(trim(written)).map(Property::Boolean),
            ItemType::Integer => integer(written),
            ItemType::Float => value::float(trim(written), dialect).map(Property::Float),
            ItemType::Integers(_) => Some(list(usize::MAX, &integer)),
            ItemType::Frames => {
                Some(list(usize::MAX, &|part| Some(Inferred::of(part).into_property(part))))
            }
            ItemType::Text(capacity) => {
                Some(text(value::string(written, engine.name_limit(capacity))))
            }
            ItemType::Reference { .. } | ItemType::Prerequisite
                if is_list && value::is_none(written) =>
            {
                None
            }
            ItemType::Reference { targets, .. } => Some(reference(targets, written)),
            ItemType::Prerequisite => {
                Some(reference(Owners::of(Kind::Baked(Class::Building)), written))
            }
            ItemType::Enum(_) | ItemType::Picture | ItemType::Unused => Some(text(written)),
        };
        let limit = if item.names_types() { dialect.list_limit } else { usize::MAX };
        if is_list { Some(list(limit, &read)) } else { read(line.value) }
    }
}

fn is_inheritance(key: &[u8]) -> bool {
    matches!(key, b"$Inherits" | b"BaseSection")
}
