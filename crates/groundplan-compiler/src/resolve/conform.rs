//! Checks a type's properties against its class, fills in the defaults, and resolves the references.

use std::{cmp::Ordering, sync::Arc};

use compact_str::CompactString;
use groundplan_pack::{Class, Direction, Rotation, TypeKey};

use super::{
    context::Context,
    definition_index::DefinitionIndex,
    file_sets::FileSet,
    log::{Candidates, Log},
    registry::Registry,
};
use crate::{
    base::{
        Code, Diagnostic, Name, Span, Spanned,
        limits::{BYTES_PER_VALUE, MAX_PROPERTY_DEPTH, MAX_VALUES_PER_TYPE},
        over_limit, suggest,
    },
    model::{Footprint, Type},
    schema::{
        FieldId, Member, Properties, Property, SchemaField, Shape, ShapeKind, TypeMap, ValueType,
    },
};

/// Checks the values of one type, or the defaults of the schema.
pub(super) struct Conformer<'c, 'a> {
    context: &'c Context<'a>,
    index: &'c DefinitionIndex<'c>,
    registry: &'c Registry<'a>,
    log: &'c mut Log<'a>,
    /// The type, unless the defaults are being checked on their own.
    ty: Option<&'c Type>,
    /// Whether fields may be missing, as in a template.
    may_be_incomplete: bool,
    /// How many values have been made. Defaults within defaults can multiply them.
    n_values: usize,
}

impl<'c, 'a> Conformer<'c, 'a> {
    pub fn new(
        context: &'c Context<'a>,
        index: &'c DefinitionIndex<'c>,
        registry: &'c Registry<'a>,
        log: &'c mut Log<'a>,
    ) -> Self {
        Self {
            context,
            index,
            registry,
            log,
            ty: None,
            may_be_incomplete: index.is_incomplete,
            n_values: 0,
        }
    }

    /// A default is checked even if no type uses it.
    pub fn check_defaults(&mut self) {
        let schema = &self.context.settings.schema;
        for field in
            schema.shapes.iter().flat_map(|shape| &shape.fields).filter(|_| !schema.is_incomplete)
        {
            if let Some(default) =
                field.default.as_ref().filter(|_| !self.context.budget.is_spent())
            {
                self.n_values = 0;
                self.value(field, &field.value_type, default, 1);
                self.context.budget.spend(self.n_values);
            }
        }
    }

    /// The properties that the pack stores for `ty`, if its class has a schema.
    #[inline]
    pub fn check_type(mut self, ty: &'c Type, is_template: bool) -> Option<Properties> {
        let schema = &self.context.settings.schema;
        let class = &schema.shapes[usize::from(ty.class_number)];
        if !class.is_declared || schema.is_incomplete || self.context.budget.is_spent() {
            return None;
        }
        (self.ty, self.may_be_incomplete) = (Some(ty), self.may_be_incomplete || is_template);
        let properties = self.fields(class, &ty.values.properties, ty.id.span, 1);
        self.log.n_values_spent += self.context.budget.spend(self.n_values + class.fields.len());
        Some(properties)
    }

    #[cold]
    fn fail<T>(&mut self, error: Diagnostic, span: Span) -> Option<T> {
        self.log.diagnostics.push(self.placed(error, span));
        None
    }

    fn placed(&self, mut error: Diagnostic, span: Span) -> Diagnostic {
        error.subjects.extend(self.ty.map(|ty| ty.key));
        error.at(span)
    }

    /// `table` is written at `span`, and lies `depth` tables deep.
    fn fields(&mut self, shape: &Shape, table: &Properties, span: Span, depth: u32) -> Properties {
        let (mut members, mut unknown) = (Vec::with_capacity(shape.fields.len()), Vec::new());
        let (mut missing, mut given) = (Vec::new(), table.members().iter().peekable());
        // Both lists are in order of name.
        for field in &shape.fields {
            let mut own = None;
            while let Some(&member) = given.peek().filter(|_| own.is_none()) {
                match member.key.cmp(&field.name.value) {
                    Ordering::Less => unknown.push(member),
                    Ordering::Equal => own = Some(member),
                    Ordering::Greater => break,
                }
                given.next();
            }
            let (key_span, written) = match (own, &field.default) {
                (Some(member), _) => (member.key_span, &member.value),
                (None, Some(default)) => (field.name.span, default),
                (None, None) => {
                    missing.extend((!field.is_optional).then_some(field));
                    continue;
                }
            };
            let value = self.value(field, &field.value_type, written, depth);
            members
                .extend(value.map(|value| Member::new(field.name.value.clone(), key_span, value)));
        }
        unknown.extend(given);
        if !unknown.is_empty() || !missing.is_empty() {
            self.report_fields(shape, &unknown, missing, span);
        }
        Properties::new(members)
    }

    #[cold]
    fn report_fields(
        &mut self,
        shape: &Shape,
        unknown: &[&Member],
        mut missing: Vec<&SchemaField>,
        span: Span,
    ) {
        let class = self.ty.map(|ty| ty.class).filter(|_| shape.kind == ShapeKind::Class);
        let built_in = class.into_iter().flat_map(FieldId::of_class).map(|field| field.name);
        let fields = shape.fields.iter().map(|field| field.name.value.as_str());
        // An inherited mistake is found again for each heir.
        self.n_values += unknown.len() * (1 + shape.fields.len());
        for member in unknown
            .iter()
            .filter(|_| !shape.has_errors)
            .take(MAX_VALUES_PER_TYPE / (1 + shape.fields.len()))
        {
            let candidates = fields.clone().chain(built_in.clone().filter(|_| member.is_bare));
            let guess = suggest::similar(&member.key, candidates).first().copied();
            // One slip makes one error.
            missing.retain(|field| Some(field.name.value.as_str()) != guess);
            let hint = match guess {
                Some(guess) => format!("did you mean `{guess}`?"),
                None => format!(
                    "declare it in the schema; the fields are {}",
                    suggest::listing(fields.clone(), 20)
                ),
            };
            let error = Code::UnknownKey
                .error(format!("`{}` has no field `{}`", shape.name, member.key), hint);
            self.fail::<()>(error, member.key_span);
        }
        for field in missing.into_iter().filter(|_| !self.may_be_incomplete).collect::<Vec<_>>() {
            let name = &field.name;
            let owner = self
                .ty
                .filter(|_| class.is_some())
                .map_or_else(|| format!("this {}", shape.name), |ty| format!("`{}`", ty.id));
            let hint = if built_in.clone().any(|key| key == name.value) {
                format!("`{name}` is also a built-in key, so write it as `properties.{name}`")
            } else {
                "add it; or in the schema, give it a default or a `?`".to_owned()
            };
            let error = Code::MissingField.error(format!("{owner} lacks the field `{name}`"), hint);
            self.fail::<()>(error.also(name.span, "declared here"), span);
        }
    }

    /// A value in `field`, which has the type `wanted` and lies in a table or list `depth` deep.
    fn value(
        &mut self,
        field: &SchemaField,
        wanted: &ValueType,
        written: &Spanned<Property>,
        depth: u32,
    ) -> Option<Spanned<Property>> {
        let (schema, span) = (&self.context.settings.schema, written.span);
        if self.n_values > MAX_VALUES_PER_TYPE {
            return None;
        }
        self.n_values += 1;
        let is_container = matches!(written.value, Property::Array(_) | Property::Table(_));
        if self.n_values > MAX_VALUES_PER_TYPE || is_container && depth >= MAX_PROPERTY_DEPTH {
            self.n_values = MAX_VALUES_PER_TYPE + 1;
            let limit = format!("{MAX_VALUES_PER_TYPE} values, {MAX_PROPERTY_DEPTH} deep");
            let hint = "check whether a default contains itself";
            return self.fail(
                over_limit("with its defaults filled in, this value is too large", limit, hint),
                span,
            );
        }
        let value = match (wanted, &written.value) {
            (ValueType::Boolean, Property::Boolean(_)) => written.value.clone(),
            (ValueType::String, Property::String(text)) => {
                self.n_values +=
                    (text.len() / BYTES_PER_VALUE).min(MAX_VALUES_PER_TYPE - self.n_values);
                written.value.clone()
            }
            (ValueType::Integer, Property::Integer(_)) | (ValueType::Float, Property::Float(_)) => {
                self.within_bounds(field, written)?
            }
            (ValueType::Float, &Property::Integer(whole)) => {
                self.within_bounds(field, written)?;
                Property::Float(whole as f64)
            }
            (ValueType::File, Property::String(name)) => self.file(field, name, span)?,
            (&ValueType::Reference(class), Property::String(id)) => {
                Property::Reference(self.target(class, id, span)?.0)
            }
            (&ValueType::Enum(shape), Property::String(word)) => {
                Property::String(self.enum_value(&schema.shapes[shape], word, span)?)
            }
            (&ValueType::Record(shape), Property::Table(table)) => {
                Property::Table(self.fields(&schema.shapes[shape], table, span, depth + 1))
            }
            (ValueType::List(item), Property::Array(items)) => Property::Array(
                items
                    .iter()
                    .filter_map(|written| self.value(field, item, written, depth + 1))
                    .collect(),
            ),
            (ValueType::Map(key, value), Property::Table(table)) => {
                self.map(field, [key, value], table, depth + 1)
            }
            (_, found) => {
                let message =
                    format!("expected `{}`, found {}", schema.type_name(wanted), found.noun());
                let error = Code::InvalidValue.error(message, how_to_write(wanted, found));
                return self.fail(error.also(field.name.span, "declared here"), span);
            }
        };
        Some(Spanned { value, span })
    }

    fn within_bounds(
        &mut self,
        field: &SchemaField,
        number: &Spanned<Property>,
    ) -> Option<Property> {
        let below = field
            .min
            .as_ref()
            .filter(|min| number.value.is_less_than(&min.value))
            .map(|min| ("least", min));
        let above = field
            .max
            .as_ref()
            .filter(|max| max.value.is_less_than(&number.value))
            .map(|max| ("most", max));
        let Some((side, bound)) = below.or(above) else { return Some(number.value.clone()) };
        let hint = format!("`{}` is at {side} {}", field.name, bound.value.to_json());
        self.fail(
            Code::InvalidValue
                .error("this number is out of range", hint)
                .also(bound.span, "the bound"),
            number.span,
        )
    }

    fn enum_value(&mut self, shape: &Shape, word: &str, span: Span) -> Option<CompactString> {
        if shape.has_errors || shape.values.iter().any(|value| value == word) {
            return Some(word.into());
        }
        let hint = suggest::hint(word, shape.values.iter().map(CompactString::as_str));
        self.fail(
            Code::InvalidValue.error(format!("`{word}` is not a `{}`", shape.name), hint),
            span,
        )
    }

    /// The key and the ID of the type that a reference names.
    fn target(&mut self, class: usize, id: &str, span: Span) -> Option<(TypeKey, &'c Name)> {
        let schema = &self.context.settings.schema;
        let (key, class_name) = (schema.key(class, id), &schema.shapes[class].name);
        if let Some(position) = self.index.position(key) {
            let target = &self.index.definitions[position].id;
            if self.index.is_template(position) {
                let message = format!("the {class_name} `{id}` is abstract, so it is not baked");
                let error =
                    Code::UnknownReference.error(message, "refer to a type that extends it");
                return self.fail(error.also(target.span, "the template"), span);
            }
            return Some((key, &target.value));
        }
        if let Some(listed) =
            Class::ALL.get(class).and_then(|&class| self.registry.get(class, key, id.as_bytes()))
        {
            return Some((key, &listed.id.value));
        }
        if !self.index.is_incomplete {
            let mut classes = schema.classes().iter().enumerate();
            let other =
                classes.find(|&(other, _)| self.index.position(schema.key(other, id)).is_some());
            let hint = other.map_or("declare it, or name another".to_owned(), |(_, other)| {
                format!("`{id}` is of the class `{}`", other.name)
            });
            let error =
                Code::UnknownReference.error(format!("there is no {class_name} `{id}`"), hint);
            self.log.unresolved.push((
                self.placed(error, span),
                id.into(),
                Candidates::Class(class),
            ));
        }
        None
    }

    fn map(
        &mut self,
        field: &SchemaField,
        [key_type, value_type]: [&ValueType; 2],
        table: &Properties,
        depth: u32,
    ) -> Property {
        let mut pairs = Vec::with_capacity(table.members().len());
        for Member { key, key_span, value, .. } in table.members() {
            let (key, value) = (
                self.map_key(key_type, key, *key_span),
                self.value(field, value_type, value, depth),
            );
            pairs.extend(
                key.zip(value)
                    .map(|((key, target), value)| (Member::new(key, *key_span, value), target)),
            );
        }
        pairs.sort_by(|(a, _), (b, _)| a.key.cmp(&b.key));
        for [(first, _), (second, _)] in
            pairs.array_windows().filter(|[(a, _), (b, _)]| a.key == b.key)
        {
            let error = Code::InvalidValue
                .error(format!("this map has `{}` twice", first.key), "spell it alike everywhere");
            self.fail::<()>(error.also(first.key_span, "the other one"), second.key_span);
        }
        let keys: Box<[_]> = pairs.iter().filter_map(|&(_, target)| target).collect();
        let table = Properties::new(pairs.into_iter().map(|(member, _)| member).collect());
        if keys.is_empty() {
            Property::Table(table)
        } else {
            Property::TypeMap(Arc::new(TypeMap { table, keys }))
        }
    }

    /// A key in its one spelling, with the type that it names, if any.
    fn map_key(
        &mut self,
        wanted: &ValueType,
        key: &str,
        span: Span,
    ) -> Option<(CompactString, Option<TypeKey>)> {
        Some(match *wanted {
            ValueType::Reference(class) => {
                let (target, id) = self.target(class, key, span)?;
                (id.text().into(), Some(target))
            }
            ValueType::Enum(shape) => {
                (self.enum_value(&self.context.settings.schema.shapes[shape], key, span)?, None)
            }
            ValueType::Integer => match key.parse::<i64>() {
                Ok(number) => (number.to_string().into(), None),
                Err(_) => {
                    return self.fail(
                        Code::InvalidValue.error("this key is not a whole number", "write one"),
                        span,
                    );
                }
            },
            _ => (key.into(), None),
        })
    }

    fn file(&mut self, field: &SchemaField, pattern: &str, span: Span) -> Option<Property> {
        let is_hex =
            self.ty.is_some_and(|ty| matches!(ty.values.footprint, Some(Footprint::Hex(_))));
        let n_rotations = if is_hex { Direction::ALL.len() } else { Rotation::ALL.len() };
        let set = FileSet {
            pattern,
            theaters: &self.context.settings.theaters,
            rotations: field.rotations.as_deref(),
            n_rotations,
        };
        // A template may be meant for heirs on either grid, and each of those is checked.
        let is_template = self.ty.is_some() && self.may_be_incomplete;
        match set.check(self.context.art_files.filter(|_| !is_template)) {
            Ok(file) => Some(Property::File(file.into())),
            Err((error, None)) => self.fail(*error, span),
            Err((error, Some(name))) => {
                self.log.unresolved.push((
                    self.placed(*error, span),
                    name.into(),
                    Candidates::Files,
                ));
                None
            }
        }
    }
}

fn how_to_write(wanted: &ValueType, found: &Property) -> &'static str {
    match (wanted, found) {
        (ValueType::Integer | ValueType::Float, Property::String(text))
            if text.parse::<f64>().is_ok() =>
        {
            "remove the quotes"
        }
        (ValueType::Boolean, _) => "write `true` or `false`",
        (ValueType::Integer, _) => "write a whole number, with no decimal point",
        (ValueType::Float, _) => "write a number",
        (ValueType::String | ValueType::File | ValueType::Enum(_), _) => "write it in quotes",
        (ValueType::Reference(_), _) => "write the type's ID in quotes",
        (ValueType::List(_), _) => "write it between `[` and `]`",
        (ValueType::Record(_) | ValueType::Map(..), _) => "write it as `{ key = value }`",
    }
}
