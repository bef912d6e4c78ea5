//! The game's own values.

use std::{cmp::Ordering, sync::Arc};

use compact_str::CompactString;

use crate::base::{Span, Spanned, limits::BYTES_PER_VALUE};

#[derive(Clone, Debug)]
pub(crate) enum Property {
    Boolean(bool),
    Integer(i64),
    Float(f64),
    String(CompactString),
    Array(Arc<[Spanned<Property>]>),
    Table(Properties),
}

/// One key of a table, and its value.
#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub key: CompactString,
    pub key_span: Span,
    pub value: Spanned<Property>,
}

/// A table, in order of key. Clones share their members.
#[derive(Clone, Debug, Default)]
pub(crate) struct Properties(Option<Arc<[Member]>>);

impl Property {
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
