//! The game's own values.

use std::{cmp::Ordering, sync::Arc};

use compact_str::CompactString;
use groundplan_pack::TypeKey;
use serde_json::Value as Json;

use crate::base::{Span, Spanned, limits::BYTES_PER_VALUE};

#[derive(Clone, Debug)]
pub(crate) enum Property {
    Boolean(bool),
    Integer(i64),
    Float(f64),
    String(CompactString),
    Array(Arc<[Spanned<Property>]>),
    Table(Properties),
    // Only a schema makes the kinds below.
    Reference(TypeKey),
    File(Arc<FileName>),
    TypeMap(Arc<TypeMap>),
}

/// The value of a `file` field, with the frames that were found for it.
#[derive(Debug)]
pub(crate) struct FileName {
    pub pattern: CompactString,
    pub n_frames: u16,
    pub first_frame: u8,
    pub frame_digits: u8,
}

/// A map whose keys are types.
#[derive(Debug)]
pub(crate) struct TypeMap {
    /// The values, under the IDs of the types.
    pub table: Properties,
    /// The key of the type for each member of the table.
    pub keys: Box<[TypeKey]>,
}

/// One key of a table, and its value.
#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub key: CompactString,
    pub key_span: Span,
    pub value: Spanned<Property>,
    /// Whether it stands among a definition's built-in keys, and not under `properties`.
    pub is_bare: bool,
}

impl Member {
    pub fn new(key: CompactString, key_span: Span, value: Spanned<Property>) -> Self {
        Self { key, key_span, value, is_bare: false }
    }
}

/// A table, in order of key. Clones share their members.
#[derive(Clone, Debug, Default)]
pub(crate) struct Properties(Option<Arc<[Member]>>);

impl Property {
    /// What kind of value it is, for a message.
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Boolean(_) => "a boolean",
            Self::Integer(_) => "a whole number",
            Self::Float(_) => "a float",
            Self::String(_) | Self::Reference(_) | Self::File(_) => "a string",
            Self::Array(_) => "a list",
            Self::Table(_) | Self::TypeMap(_) => "a table",
        }
    }

    /// Whether both are numbers, and this is the lesser.
    pub fn is_less_than(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => a < b,
            (Self::Integer(a), Self::Float(b)) => (*a as f64) < *b,
            (Self::Float(a), Self::Integer(b)) => *a < *b as f64,
            (Self::Float(a), Self::Float(b)) => a < b,
            _ => false,
        }
    }

    /// A value as it is written, in JSON.
    pub fn to_json(&self) -> Json {
        match self {
            Self::Boolean(boolean) => (*boolean).into(),
            Self::Integer(integer) => (*integer).into(),
            Self::Float(float) => (*float).into(),
            Self::String(text) => text.as_str().into(),
            Self::Array(items) => items.iter().map(|item| item.value.to_json()).collect(),
            Self::Table(table) => table
                .members()
                .iter()
                .map(|it| (it.key.as_str(), it.value.value.to_json()))
                .collect(),
            Self::Reference(_) | Self::File(_) | Self::TypeMap(_) => Json::Null,
        }
    }

    fn weight(&self) -> usize {
        1 + match self {
            Self::String(text) => text.len() / BYTES_PER_VALUE,
            Self::Array(items) => items.iter().map(|item| item.value.weight()).sum(),
            Self::Table(table) => table.weight(),
            _ => 0,
        }
    }
}

impl Properties {
    /// `members` must not repeat a key.
    pub fn new(mut members: Vec<Member>) -> Self {
        members.sort_unstable_by(|a, b| a.key.cmp(&b.key));
        Self((!members.is_empty()).then(|| members.into()))
    }

    #[inline]
    pub fn members(&self) -> &[Member] {
        self.0.as_deref().unwrap_or_default()
    }

    pub fn get(&self, key: &str) -> Option<&Member> {
        let position =
            self.members().binary_search_by(|member| member.key.as_str().cmp(key)).ok()?;
        Some(&self.members()[position])
    }

    /// These without the member at `path`, which is a key or keys with dots between, if there is one.
    pub fn without(&self, path: &str) -> Option<Self> {
        let mut members = self.members().to_vec();
        if let Some(position) = members.iter().position(|member| member.key == path) {
            members.remove(position);
        } else {
            let (key, rest) = path.split_once('.')?;
            let Property::Table(inner) =
                &mut members.iter_mut().find(|it| it.key == key)?.value.value
            else {
                return None;
            };
            *inner = inner.without(rest)?;
        }
        Some(Self::new(members))
    }

    /// Visits each type that is named at any depth, and the place where it is.
    pub fn for_each_reference(&self, visit: &mut impl FnMut(TypeKey, Span)) {
        fn search(value: &Spanned<Property>, visit: &mut impl FnMut(TypeKey, Span)) {
            match &value.value {
                Property::Reference(target) => visit(*target, value.span),
                Property::Array(items) => items.iter().for_each(|item| search(item, visit)),
                Property::Table(table) => table.for_each_reference(visit),
                Property::TypeMap(map) => {
                    map.keys
                        .iter()
                        .zip(map.table.members())
                        .for_each(|(&key, member)| visit(key, member.key_span));
                    map.table.for_each_reference(visit);
                }
                _ => {}
            }
        }
        self.members().iter().for_each(|member| search(&member.value, visit));
    }

    /// These with `over` on top. Tables merge by key; any other value is replaced.
    pub fn merged(&self, over: &Self) -> Self {
        let (mut ours, mut theirs) = (self.members(), over.members());
        if ours.is_empty() || theirs.is_empty() {
            return if ours.is_empty() { over } else { self }.clone();
        }
        let mut merged = Vec::with_capacity(ours.len() + theirs.len());
        while let ([old, ..], [new, ..]) = (ours, theirs) {
            let order = old.key.cmp(&new.key);
            let mut member = if order.is_lt() { old } else { new }.clone();
            if let (Ordering::Equal, Property::Table(base), Property::Table(top)) =
                (order, &old.value.value, &mut member.value.value)
            {
                *top = base.merged(top);
            }
            merged.push(member);
            ours = &ours[usize::from(order.is_le())..];
            theirs = &theirs[usize::from(order.is_ge())..];
        }
        merged.extend(ours.iter().chain(theirs).cloned());
        Self(Some(merged.into()))
    }

    /// How many values the table holds, with long text counting as several.
    pub fn weight(&self) -> usize {
        let weight =
            |member: &Member| member.key.len() / BYTES_PER_VALUE + member.value.value.weight();
        self.members().iter().map(weight).sum()
    }
}
