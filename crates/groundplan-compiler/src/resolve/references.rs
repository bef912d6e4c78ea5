//! Finds the types that a section names.

use groundplan_pack::TypeKey;
use groundplan_westwood::ini::{Entry, value};

use super::{
    context::Context,
    database::{Database, Section},
    log::{Log, Mention},
};
use crate::{
    base::{Code, Span, limits::BYTES_PER_VALUE, text_of},
    engine::{Form, Kind, Place, ReferenceKeys},
    model::Reference,
    schema::ID_CAPACITY,
};

/// The values that decide which of a type's weapon keys are read. They last from pass to pass.
#[derive(Clone, Copy, Default)]
pub(super) struct WeaponSlots {
    turret_count: i32,
    weapon_count: i32,
    clears_all: bool,
}

impl WeaponSlots {
    fn update(&mut self, context: &Context<'_>, own: &Section<'_, '_>) {
        let [turrets, weapons, clears] =
            context.keys.weapon_slots.map(|key| Some(own.fields.get(key)?.value));
        let integer = |text: Option<&[u8]>| value::integer(text?, &context.engine.dialect);
        self.turret_count = integer(turrets).unwrap_or(self.turret_count);
        self.weapon_count = integer(weapons).unwrap_or(self.weapon_count);
        self.clears_all = clears.and_then(value::boolean).unwrap_or(self.clears_all);
    }
}

/// Logs the names in one section, or in one type's sections.
pub(super) struct Collector<'c, 'a> {
    pub context: &'c Context<'a>,
    /// The type whose sections they are.
    pub owner: Option<TypeKey>,
    pub log: &'c mut Log<'a>,
}

impl<'a> Collector<'_, 'a> {
    /// Collects from a section of settings, such as `[General]`.
    pub fn collect_settings(
        &mut self,
        rules: &Database<'a>,
        section: &str,
        groups: &[&[ReferenceKeys]],
    ) {
        let entries = rules.settings(section, self.log);
        let engine = self.context.engine;
        for row in groups.iter().copied().flatten().filter(|row| engine.has(row.needs)) {
            for entry in row.names().filter_map(|key| entries.get(key)) {
                self.collect_line(rules, entry, row);
            }
        }
    }

    /// Collects from the sections of a type of this kind.
    pub fn collect_type(
        &mut self,
        kind: Kind,
        own: &Section<'_, 'a>,
        art: Option<&Section<'_, 'a>>,
        slots: &mut WeaponSlots,
    ) {
        slots.update(self.context, own);
        let has_numbered_weapons = slots.turret_count > 0;
        for &(key, ref row) in self.context.keys.references(kind) {
            let Some(section) = (if row.place == Place::Own { Some(own) } else { art }) else {
                continue;
            };
            match (row.form, section.fields.get(key)) {
                (Form::NumberedWeapons, _) if has_numbered_weapons => {
                    self.collect_numbered(section, row, slots.weapon_count);
                }
                (Form::NumberedWeapons, _) => {}
                (Form::PlainWeapon, _) if has_numbered_weapons || slots.clears_all => {}
                (_, Some(entry)) => self.collect_line(section.database, entry, row),
                (Form::LiteralOrEmpty(_), None) => {
                    self.mention(row.target, b"", section.database.header(section.id))
                }
                (_, None) => {}
            }
        }
    }

    fn collect_numbered(&mut self, section: &Section<'_, 'a>, row: &ReferenceKeys, count: i32) {
        let entries = section.database.document.entries(section.id);
        self.log.n_values_spent += self.context.budget.spend(entries.n_bytes / BYTES_PER_VALUE);
        let slot = |entry: &Entry<'_>| {
            row.names().enumerate().find_map(|(position, prefix)| {
                let number = value::key_number(entry.key.strip_prefix(prefix.as_bytes())?)?;
                (1..=i64::from(count)).contains(&number).then_some((number, position))
            })
        };
        let mut numbered: Vec<_> =
            entries.kept.iter().filter_map(|entry| Some((slot(entry)?, entry))).collect();
        numbered.sort_unstable_by_key(|&(slot, _)| slot);
        for (_, entry) in numbered {
            self.collect_line(section.database, entry, row);
        }
    }

    #[inline]
    fn collect_line(&mut self, database: &Database<'a>, entry: &Entry<'a>, row: &ReferenceKeys) {
        let engine = self.context.engine;
        let is_literal = matches!(row.form, Form::Literal(_) | Form::LiteralOrEmpty(_));
        let mut add = |name: &'a [u8]| {
            let means_nothing = if is_literal {
                name.eq_ignore_ascii_case(b"<none>")
            } else {
                value::is_none(name)
            };
            if !means_nothing {
                self.mention(row.target, name, database.span_of(entry, name));
            }
        };
        let is_list_by_mistake = row.form != Form::List && entry.value.contains(&b',');
        match row.form {
            Form::List => value::list(entry.value, engine.dialect.list_limit).for_each(add),
            Form::Literal(capacity) | Form::LiteralOrEmpty(capacity) => {
                add(value::string(entry.value, engine.name_limit(capacity)));
            }
            Form::One | Form::PlainWeapon | Form::NumberedWeapons => add(entry.value),
        }
        if is_list_by_mistake {
            let (key, value) = (text_of(entry.key), text_of(entry.value));
            let message =
                format!("`{key}` takes one name, so the game makes a type called `{value}`");
            let warning = Code::StrayText.warning(message, "keep one of the names");
            self.log.diagnostics.push(warning.at(database.span_of(entry, entry.value)));
        }
    }

    #[inline]
    fn mention(&mut self, kind: Kind, name: &'a [u8], span: Span) {
        let id = name.get(..self.context.engine.name_limit(ID_CAPACITY)).unwrap_or(name);
        let reference = Reference { from: self.owner, to: kind.key(&text_of(id)), span };
        self.log.mentions.push(Mention { kind, name, reference });
    }
}
