//! Stores each type's properties as a tree, breadth first.

use std::collections::VecDeque;

use groundplan_pack::{
    TypeKey,
    layout::{FilePayload, NONE, PropertyRow, Run, kind},
};
use zerocopy::little_endian::{U32, U64};

use super::strings::Strings;
use crate::{
    model::Model,
    schema::{Properties, Property},
};

pub(super) struct PropertyColumns<'m> {
    /// For each type, the row of its table.
    pub roots: Vec<U32>,
    pub rows: Vec<PropertyRow>,
    pub text: Strings,
    /// For each row in a map whose keys are types, the number of that type. It ends with the last such row.
    pub key_types: Vec<U32>,
    model: &'m Model,
    /// Arrays and tables whose members have yet to be written, each with its own row.
    pending: VecDeque<(usize, &'m Property)>,
    /// The key that each position of a table had last, and its number. Most types have the same keys.
    recent_keys: Vec<(&'m str, U32)>,
}

impl<'m> PropertyColumns<'m> {
    pub fn new(model: &'m Model) -> Self {
        let types = &model.types;
        let text = Strings::with_capacity(types.len());
        let mut columns = Self {
            roots: Vec::new(),
            rows: Vec::new(),
            text,
            pending: VecDeque::new(),
            key_types: Vec::new(),
            model,
            recent_keys: Vec::new(),
        };
        let empty_key = columns.text.intern("");
        columns.roots =
            types.iter().map(|ty| columns.add_tree(ty.properties(), empty_key)).collect();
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
                Property::TypeMap(map) => {
                    self.key_types.resize(self.rows.len(), NONE.into());
                    let numbers = map.keys.iter().map(|&key| U32::new(number_of(self.model, key)));
                    self.key_types.extend(numbers);
                    self.add_members(row, members(&map.table));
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
                Property::Table(_) | Property::TypeMap(_) => (kind::TABLE, 0),
                Property::Reference(key) => (kind::REFERENCE, number_of(self.model, *key).into()),
                Property::File(file) => {
                    let payload: U64 = zerocopy::transmute!(FilePayload {
                        pattern: self.text.intern(&file.pattern),
                        n_frames: file.n_frames.into(),
                        first_frame: file.first_frame,
                        frame_digits: file.frame_digits,
                    });
                    (kind::FILE, payload.get())
                }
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

fn number_of(model: &Model, key: TypeKey) -> u32 {
    model.position(key).expect("a reference that leads nowhere is an error") as u32
}

fn members(table: &Properties) -> impl Iterator<Item = (&str, &Property)> {
    table.members().iter().map(|member| (member.key.as_str(), &member.value.value))
}
