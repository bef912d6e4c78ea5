//! Joins the `schema` tables of all files, and checks the result.

use std::collections::{BTreeMap, BTreeSet};

use compact_str::CompactString;
use foldhash::HashMap;
use groundplan_pack::Class;

use crate::{
    base::{
        Code, Diagnostic, Span, Spanned,
        limits::{MAX_FIELDS, MAX_SHAPES},
        over_limit, suggest,
    },
    engine::Kind,
    model::Carried,
    schema::{IniKeys, Property, Schema, SchemaField, Shape, ShapeKind, ValueType},
    syntax::{Declaration, FieldKeys, Input, TypeName},
};

/// Words that mean something else in a type or at the top of a file.
const RESERVED: [&str; 4] = ["list", "map", "schema", "custom"];

pub(super) fn resolve(
    input: &Input,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Schema, Box<Diagnostic>> {
    let files = input.toml_files_in_order();
    let declarations = sound_names(files.iter().flat_map(|file| &file.declarations), diagnostics);
    if declarations.len() > MAX_SHAPES {
        return Err(over_limit(
            "the schema has too many classes, records and enums",
            MAX_SHAPES,
            "join some",
        )
        .into());
    }
    let mut shapes: Vec<_> =
        Class::ALL.iter().map(|class| Shape::new(class.name(), ShapeKind::Class)).collect();
    let own = declarations.keys().filter(|(_, name)| Class::from_name(name).is_none());
    let mut own: BTreeSet<_> = own.copied().collect();
    if input.carried() != Carried::Named {
        let kinds = IniKeys::of(input.engine).owners().kinds();
        own.extend(
            kinds
                .filter(|kind| matches!(kind, Kind::Other(_)))
                .map(|kind| (ShapeKind::Class, kind.name())),
        );
    }
    shapes.extend(own.into_iter().map(|(kind, name)| Shape::new(name, kind)));
    let types: HashMap<CompactString, ValueType> = (shapes.iter().enumerate())
        .map(|(number, shape)| (shape.name.clone(), value_type(shape.kind, number)))
        .chain(ValueType::PLAIN.map(|(name, plain)| (name.into(), plain)))
        .collect();
    // What a syntax error hides would make sound fields look wrong.
    let is_incomplete = files.iter().any(|file| file.may_hide_schema());
    let diagnostics = if is_incomplete { &mut Vec::new() } else { diagnostics };
    for shape in &mut shapes {
        let name = shape.name.clone();
        if let Some(parts) = declarations.get(&(shape.kind, name.as_str())) {
            fill(shape, parts, &types, diagnostics)?;
        }
    }
    let schema = Schema { shapes, is_incomplete };
    diagnostics.extend(endless_records(&schema));
    Ok(schema)
}

fn value_type(kind: ShapeKind, number: usize) -> ValueType {
    match kind {
        ShapeKind::Class => ValueType::Reference(number),
        ShapeKind::Record => ValueType::Record(number),
        ShapeKind::Enum => ValueType::Enum(number),
    }
}

/// The declarations of each shape whose name generated code can use, by kind and then name.
fn sound_names<'d>(
    declarations: impl Iterator<Item = &'d Declaration>,
    diagnostics: &mut Vec<Diagnostic>,
) -> BTreeMap<(ShapeKind, &'d str), Vec<&'d Declaration>> {
    // Generated code changes letter case and drops underscores, so names must differ in more.
    let folded = |name: &str| name.replace('_', "").to_ascii_lowercase();
    let built_in = Class::ALL
        .map(Class::name)
        .into_iter()
        .chain(ValueType::PLAIN.map(|(name, _)| name))
        .chain(RESERVED);
    let mut taken: HashMap<String, (&str, Option<&Declaration>)> =
        built_in.map(|name| (folded(name), (name, None))).collect();
    let mut sound = BTreeMap::<_, Vec<_>>::new();
    for declaration in declarations {
        let Declaration { kind, name: Spanned { value: name, span }, .. } = declaration;
        let (other_name, other) = *taken.entry(folded(name)).or_insert((name, Some(declaration)));
        let is_same_shape = other_name == name
            && other
                .map_or(*kind == ShapeKind::Class && Class::from_name(name).is_some(), |other| {
                    other.kind == *kind
                });
        let is_word = name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.chars().all(|character| character.is_ascii_alphanumeric() || character == '_');
        if !is_word {
            let hint = "use a letter, and then letters, digits and `_`, so that generated code can have it too";
            diagnostics.push(
                Code::InvalidSchema
                    .error(format!("`{name}` cannot be a name in a schema"), hint)
                    .at(*span),
            );
        } else if is_same_shape {
            sound.entry((*kind, name.as_str())).or_default().push(declaration);
        } else {
            let mut error = Code::InvalidSchema
                .error(format!("the name `{other_name}` is taken"), "choose another")
                .at(*span);
            error.related.extend(other.map(|other| (other.name.span, "the other one".to_owned())));
            diagnostics.push(error);
        }
    }
    sound
}

/// Gives a shape its fields or values, which several files may have declared between them.
fn fill(
    shape: &mut Shape,
    parts: &[&Declaration],
    types: &HashMap<CompactString, ValueType>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<(), Box<Diagnostic>> {
    let (fields, values) =
        (parts.iter().flat_map(|part| &part.fields), parts.iter().flat_map(|part| &part.values));
    let names: Vec<_> = fields.clone().map(|(name, _)| name).chain(values.clone()).collect();
    if names.len() > MAX_FIELDS {
        return Err(over_limit(
            "this has too many fields or values",
            MAX_FIELDS,
            "use records or maps",
        )
        .at(parts[0].name.span)
        .into());
    }
    let (n_problems, mut seen) = (diagnostics.len(), HashMap::default());
    for name in names {
        if let Some(first) = seen.insert(&name.value, name.span) {
            let error = Code::InvalidSchema
                .error(format!("`{}` has `{name}` twice", shape.name), "keep one");
            diagnostics.push(error.at(name.span).also(first, "the first"));
        }
    }
    shape.is_declared = true;
    shape.values = values.map(|value| value.value.clone()).collect();
    let resolved = fields
        .map(|(name, keys)| field(name, keys, types).map_err(|error| diagnostics.push(*error)));
    shape.fields = resolved.flatten().collect();
    shape.fields.sort_by(|a, b| a.name.value.cmp(&b.name.value));
    shape.fields.dedup_by(|a, b| a.name.value == b.name.value);
    shape.has_errors = diagnostics.len() > n_problems || parts.iter().any(|part| part.has_errors);
    if shape.kind == ShapeKind::Enum && shape.values.is_empty() && !shape.has_errors {
        diagnostics.push(
            Code::InvalidSchema
                .error("this enum has no values", "list at least one")
                .at(parts[0].name.span),
        );
    }
    Ok(())
}

fn field(
    name: &Spanned<CompactString>,
    keys: &FieldKeys,
    types: &HashMap<CompactString, ValueType>,
) -> Result<SchemaField, Box<Diagnostic>> {
    let written = keys.r#type.as_ref().expect("a field without a type is dropped as it is read");
    let value_type = look_up(&written.value.name, types).map_err(|error| error.at(written.span))?;
    let invalid = |span: Span, message: &str, hint: &str| {
        Err(Code::InvalidSchema.error(message, hint).at(span).into())
    };
    for bound in keys.min.iter().chain(&keys.max) {
        match (value_type.innermost(), &bound.value) {
            (ValueType::Integer | ValueType::Float, Property::Integer(_))
            | (ValueType::Float, Property::Float(_)) => {}
            (ValueType::Integer, _) => {
                return invalid(bound.span, "this bound is not a whole number", "write one");
            }
            (ValueType::Float, _) => {
                return invalid(bound.span, "this bound is not a number", "write one");
            }
            _ => {
                return invalid(
                    bound.span,
                    "only numbers have bounds",
                    "remove it, or change the type",
                );
            }
        }
    }
    if let Some((min, max)) = keys
        .min
        .as_ref()
        .zip(keys.max.as_ref())
        .filter(|(min, max)| max.value.is_less_than(&min.value))
    {
        return Err(Code::InvalidSchema
            .error("`max` is less than `min`", "swap them")
            .at(max.span)
            .also(min.span, "`min`")
            .into());
    }
    match &keys.rotations {
        Some(list) if *value_type.innermost() != ValueType::File => {
            return invalid(
                list.span,
                "only files have `rotations`",
                "remove it, or change the type",
            );
        }
        Some(list) if list.value.is_empty() => {
            return invalid(list.span, "there are no rotations", "list at least one");
        }
        _ => {}
    }
    Ok(SchemaField {
        name: name.clone(),
        value_type,
        is_optional: written.value.is_optional,
        doc: keys.doc.clone().map(|doc| doc.0),
        default: keys.default.clone(),
        min: keys.min.clone(),
        max: keys.max.clone(),
        rotations: keys.rotations.clone().map(|list| list.value),
    })
}

fn look_up(
    name: &TypeName,
    types: &HashMap<CompactString, ValueType>,
) -> Result<ValueType, Box<Diagnostic>> {
    let invalid = |message: &str, hint: &str| Err(Code::InvalidSchema.error(message, hint).into());
    match (name.word.as_str(), &name.arguments[..]) {
        ("list", [item]) => Ok(ValueType::List(look_up(item, types)?.into())),
        ("map", [key, value]) => match look_up(key, types)? {
            key @ (ValueType::String
            | ValueType::Integer
            | ValueType::Reference(_)
            | ValueType::Enum(_)) => Ok(ValueType::Map(key.into(), look_up(value, types)?.into())),
            _ => invalid(
                &format!("a map's keys cannot be of the type `{}`", key.word),
                "use `string`, `int`, a class or an enum",
            ),
        },
        ("list" | "map", _) | (_, [_, ..]) => {
            invalid("this is not a type", "write `list<T>` or `map<K, V>`")
        }
        (word, []) => types.get(word).cloned().ok_or_else(|| {
            let mut known: Vec<_> = types.keys().map(CompactString::as_str).collect();
            known.sort_unstable();
            Code::InvalidSchema
                .error(format!("unknown type `{word}`"), suggest::hint(word, known))
                .into()
        }),
    }
}

/// An error for each record that cannot be written down, because it must contain itself.
fn endless_records(schema: &Schema) -> Vec<Diagnostic> {
    let needed = |field: &SchemaField| match field.value_type {
        ValueType::Record(record) if !field.is_optional => Some(record),
        _ => None,
    };
    let records =
        || schema.shapes.iter().enumerate().filter(|(_, shape)| shape.kind == ShapeKind::Record);
    // A record is finite once all the records that it needs are.
    let mut is_finite = vec![false; schema.shapes.len()];
    let endless_field = |record: usize, is_finite: &[bool]| {
        schema.shapes[record]
            .fields
            .iter()
            .find_map(|field| Some((field, needed(field).filter(|&inner| !is_finite[inner])?)))
    };
    while let finite @ [_, ..] = &Vec::from_iter(
        records()
            .map(|(record, _)| record)
            .filter(|&record| !is_finite[record] && endless_field(record, &is_finite).is_none()),
    )[..]
    {
        finite.iter().for_each(|&record| is_finite[record] = true);
    }
    let errors = records().filter_map(|(record, shape)| {
        let (field, first) = endless_field(record, &is_finite)?;
        let path =
            std::iter::successors(Some(first), |&inner| Some(endless_field(inner, &is_finite)?.1));
        path.take(schema.shapes.len()).any(|inner| inner == record).then(|| {
            let message = format!("the record `{}` must contain itself", shape.name);
            Code::InvalidSchema
                .error(message, "make this field optional with `?`, or a list")
                .at(field.name.span)
        })
    });
    errors.collect()
}
