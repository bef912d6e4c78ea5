//! The classes, records and enums that a game declares for itself.

use std::fmt;

use compact_str::CompactString;
use foldhash::HashSet;
use groundplan_pack::{Class, TypeKey};

use super::property::Property;
use crate::base::Spanned;

/// Every class, record and enum of a project. No arrangement of the files changes their order.
#[derive(Debug)]
pub struct Schema {
    /// The built-in classes, then the game's own by name, and then its records and enums. The
    /// position of a class is its number in the pack.
    pub(crate) shapes: Vec<Shape>,
    /// Whether a syntax error may have hidden a part of it, so that nothing is checked against it.
    pub(crate) is_incomplete: bool,
}

/// A class, a record or an enum.
#[derive(Debug)]
#[non_exhaustive]
pub struct Shape {
    /// Its name.
    pub name: CompactString,
    /// Which of the three it is.
    pub kind: ShapeKind,
    /// Whether the project declares it. A built-in class that is not declared takes any properties.
    pub is_declared: bool,
    /// The fields of a class or a record, in order of name.
    pub fields: Vec<SchemaField>,
    /// The values of an enum, in the order written.
    pub values: Vec<CompactString>,
    /// Whether a field or a value was left out for an error, so that an unknown one proves nothing.
    pub(crate) has_errors: bool,
}

/// What a [`Shape`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ShapeKind {
    /// Its members have IDs, and a field of its type refers to one.
    Class,
    /// A field of its type holds its fields in place.
    Record,
    /// A field of its type is one of a list of words.
    Enum,
}

/// One field of a class or a record.
#[derive(Debug)]
#[non_exhaustive]
pub struct SchemaField {
    /// Its name, and where it is declared.
    pub name: Spanned<CompactString>,
    /// The type of its value.
    pub value_type: ValueType,
    /// Whether its type is written with a `?`.
    pub is_optional: bool,
    /// What it means.
    pub doc: Option<String>,
    pub(crate) default: Option<Spanned<Property>>,
    /// The bounds of each number in it.
    pub(crate) min: Option<Spanned<Property>>,
    pub(crate) max: Option<Spanned<Property>>,
    /// What fills `{rotation}` in each file in it, if not the numbers from 0.
    pub(crate) rotations: Option<Vec<CompactString>>,
}

/// The type of a value. A number in it is a position in [`Schema::shapes`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ValueType {
    /// `bool`.
    Boolean,
    /// `int`.
    Integer,
    /// `float`.
    Float,
    /// `string`.
    String,
    /// `file`.
    File,
    /// A type of this class.
    Reference(usize),
    /// This record.
    Record(usize),
    /// A value of this enum.
    Enum(usize),
    /// `list<T>`.
    List(Box<Self>),
    /// `map<K, V>`.
    Map(Box<Self>, Box<Self>),
}

/// One line of the schema as packs and generated code hold it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Entry<'s> {
    /// The position of its class, record or enum.
    pub shape: usize,
    /// The name of the field or the value. It is empty in the entry for a class itself.
    pub name: &'s str,
    /// The field, if it is one.
    pub field: Option<&'s SchemaField>,
}

impl ValueType {
    /// The types that need no declaration, by name.
    pub(crate) const PLAIN: [(&str, Self); 5] = [
        ("bool", Self::Boolean),
        ("int", Self::Integer),
        ("float", Self::Float),
        ("string", Self::String),
        ("file", Self::File),
    ];

    /// The type itself, or that of the items at the bottom of its lists and maps.
    pub fn innermost(&self) -> &Self {
        match self {
            Self::List(inner) | Self::Map(_, inner) => inner.innermost(),
            _ => self,
        }
    }

    /// The type and every type within it, the innermost first.
    pub fn parts(&self) -> Vec<&Self> {
        let mut parts = match self {
            Self::List(item) => item.parts(),
            Self::Map(key, value) => [key.parts(), value.parts()].concat(),
            _ => Vec::new(),
        };
        parts.push(self);
        parts
    }
}

impl Shape {
    pub(crate) fn new(name: &str, kind: ShapeKind) -> Self {
        Self {
            name: name.into(),
            kind,
            is_declared: false,
            fields: Vec::new(),
            values: Vec::new(),
            has_errors: false,
        }
    }

    pub(crate) fn field(&self, name: &str) -> Option<&SchemaField> {
        let position = self.fields.binary_search_by(|field| field.name.value.as_str().cmp(name));
        position.ok().map(|position| &self.fields[position])
    }
}

impl Schema {
    /// Every class, record and enum, with the built-in classes first whether declared or not.
    pub fn shapes(&self) -> &[Shape] {
        &self.shapes
    }

    /// Whether the project declares nothing.
    pub fn is_empty(&self) -> bool {
        !self.shapes.iter().any(|shape| shape.is_declared)
    }

    /// The classes, by their numbers in the pack.
    pub fn classes(&self) -> &[Shape] {
        &self.shapes[..self.shapes.partition_point(|shape| shape.kind == ShapeKind::Class)]
    }

    /// The number of one of the game's own classes.
    pub(crate) fn custom_class(&self, name: &str) -> Option<usize> {
        let custom = &self.classes()[Class::ALL.len()..];
        custom
            .binary_search_by(|shape| shape.name.as_str().cmp(name))
            .ok()
            .map(|position| Class::ALL.len() + position)
    }

    /// The key of the type with this ID in the class with this number.
    #[inline]
    pub(crate) fn key(&self, class: usize, id: &str) -> TypeKey {
        Class::ALL.get(class).map_or_else(
            || TypeKey::custom(&self.shapes[class].name, id),
            |&class| TypeKey::new(class, id),
        )
    }

    /// A type as a schema spells it, such as `map<resource, int>`.
    pub fn type_name<'s>(&'s self, value_type: &'s ValueType) -> impl fmt::Display {
        fmt::from_fn(move |f| match value_type {
            ValueType::Reference(shape) | ValueType::Record(shape) | ValueType::Enum(shape) => {
                f.write_str(&self.shapes[*shape].name)
            }
            ValueType::List(item) => write!(f, "list<{}>", self.type_name(item)),
            ValueType::Map(key, value) => {
                write!(f, "map<{}, {}>", self.type_name(key), self.type_name(value))
            }
            plain => f.write_str(
                ValueType::PLAIN
                    .iter()
                    .find(|(_, other)| other == plain)
                    .map_or("", |(name, _)| name),
            ),
        })
    }

    /// A field's type with its `?`, if it has one.
    pub fn field_type_name(&self, field: &SchemaField) -> String {
        format!("{}{}", self.type_name(&field.value_type), if field.is_optional { "?" } else { "" })
    }

    /// The shapes that are declared, and the built-in classes that some field refers to.
    pub fn shapes_in_use(&self) -> impl Iterator<Item = (usize, &Shape)> {
        let fields = self.shapes.iter().flat_map(|shape| &shape.fields);
        let mut named = HashSet::default();
        for part in fields.flat_map(|field| field.value_type.parts()) {
            if let ValueType::Reference(class) = *part {
                named.insert(class);
            }
        }
        self.shapes
            .iter()
            .enumerate()
            .filter(move |(number, shape)| shape.is_declared || named.contains(number))
    }

    /// An entry for each class, field and value, in order of the shape's name and then their own.
    pub fn entries(&self) -> Vec<Entry<'_>> {
        let mut entries = Vec::new();
        for (number, shape) in self.shapes_in_use() {
            let entry = |name, field| Entry { shape: number, name, field };
            entries.extend((shape.kind == ShapeKind::Class).then(|| entry("", None)));
            entries.extend(shape.fields.iter().map(|field| entry(&field.name.value, Some(field))));
            entries.extend(shape.values.iter().map(|value| entry(value, None)));
        }
        entries.sort_unstable_by_key(|entry| (&self.shapes[entry.shape].name, entry.name));
        entries
    }
}
