//! Stores each type's properties as a tree, breadth first.

use std::{collections::VecDeque, sync::Arc};

use groundplan_pack::layout::{NONE, PropertyRow, Run, kind};
use zerocopy::little_endian::{U32, U64};

use super::strings::Strings;
use crate::model::{Properties, Property, Type};

pub(super) struct PropertyColumns<'m> {
    /// For each type, the row of its table.
    pub roots: Vec<U32>,
    pub rows: Vec<PropertyRow>,
    pub text: Strings,
    /// Arrays and tables whose members have yet to be written, each with its own row.
    pending: VecDeque<(usize, &'m Property)>,
    /// The key that each position of a table had last, and its number. Most types have the same keys.
    recent_keys: Vec<(&'m str, U32)>,
}

impl<'m> PropertyColumns<'m> {
    pub fn new(types: &'m [Arc<Type>]) -> Self {
        let text = Strings::with_capacity(types.len());
        let mut columns = Self {
            roots: Vec::new(),
            rows: Vec::new(),
            text,
            pending: VecDeque::new(),
            recent_keys: Vec::new(),
        };
        let empty_key = columns.text.intern("");
        columns.roots =
            types.iter().map(|ty| columns.add_tree(&ty.values.properties, empty_key)).collect();
        columns
    }

    fn add_tree(&mut self, table: &'m Properties, empty_key: U32) -> U32 {
        if table.members().is_empty() {
            return NONE.into();
        }
        let root = self.rows.len();
        self.rows.push(PropertyRow { key: empty_key, kind: kind::TABLE, payload: U64::ZERO });
        self.add_members(root, members(table));
        while let Some((row, container)) = self.pending.pop_front() {
            match container {
                Property::Table(table) => self.add_members(row, members(table)),
                Property::Array(items) => {
                    self.add_members(row, items.iter().map(|item| ("", &item.value)))
                }
                _ => unreachable!("only arrays and tables are pending"),
            }
        }
        U32::new(root as u32)
    }

    fn add_members(
        &mut self,
        container: usize,
        members: impl Iterator<Item = (&'m str, &'m Property)>,
    ) {
        let start = self.rows.len();
        for (position, (key, value)) in members.enumerate() {
            let (kind, payload) = match value {
                Property::Boolean(boolean) => (kind::BOOLEAN, u64::from(*boolean)),
                Property::Integer(integer) => (kind::INTEGER, integer.cast_unsigned()),
                Property::Float(float) => (kind::FLOAT, float.to_bits()),
                Property::String(text) => (kind::STRING, self.text.intern(text).get().into()),
                Property::Array(_) => (kind::ARRAY, 0),
                Property::Table(_) => (kind::TABLE, 0),
            };
            if matches!(kind, kind::ARRAY | kind::TABLE) {
                self.pending.push_back((self.rows.len(), value));
            }
            let key = self.intern_key(key, position);
            self.rows.push(PropertyRow { key, kind, payload: payload.into() });
        }
        self.rows[container].payload = zerocopy::transmute!(Run::between(start, self.rows.len()));
    }

    fn intern_key(&mut self, key: &'m str, position: usize) -> U32 {
        match self.recent_keys.get_mut(position) {
            Some(recent) if recent.0 == key => {}
            Some(recent) => *recent = (key, self.text.intern(key)),
            None => self.recent_keys.push((key, self.text.intern(key))),
        }
        self.recent_keys[position].1
    }
}

fn members(table: &Properties) -> impl Iterator<Item = (&str, &Property)> {
    table.members().iter().map(|member| (member.key.as_str(), &member.value.value))
}
