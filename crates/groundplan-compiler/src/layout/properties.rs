//! Stores each type's properties as a tree, breadth first.

use std::collections::VecDeque;

use groundplan_pack::layout::{NONE, PropertyRow, Run, kind};
use zerocopy::little_endian::{U32, U64};

use super::part::Part;
use crate::property::{Properties, Property};

#[derive(Default)]
pub(super) struct Writer<'p> {
    /// Arrays and tables whose members have yet to be written, with their own rows.
    pending: VecDeque<(usize, &'p Property)>,
}

impl<'p> Writer<'p> {
    /// Returns the number of the table's own row.
    pub fn write(&mut self, table: &'p Properties, part: &mut Part) -> U32 {
        if table.entries().is_empty() {
            return NONE.into();
        }
        let root = part.properties.len();
        part.properties.push(PropertyRow {
            key: part.property_text.intern(""),
            kind: kind::TABLE,
            payload: U64::ZERO,
        });
        self.write_members(root, members(table), part);
        while let Some((row, container)) = self.pending.pop_front() {
            match container {
                Property::Table(table) => self.write_members(row, members(table), part),
                Property::Array(items) => {
                    self.write_members(row, items.iter().map(|item| ("", item)), part)
                }
                _ => unreachable!("only containers wait"),
            }
        }
        U32::new(root as u32)
    }

    fn write_members(
        &mut self,
        container: usize,
        members: impl Iterator<Item = (&'p str, &'p Property)>,
        part: &mut Part,
    ) {
        let start = part.properties.len();
        for (key, value) in members {
            let (kind, payload) = match value {
                Property::Boolean(boolean) => (kind::BOOLEAN, u64::from(*boolean)),
                Property::Integer(integer) => (kind::INTEGER, integer.cast_unsigned()),
                Property::Float(float) => (kind::FLOAT, float.to_bits()),
                Property::String(text) => {
                    (kind::STRING, part.property_text.intern(text).get().into())
                }
                Property::Array(_) => (kind::ARRAY, 0),
                Property::Table(_) => (kind::TABLE, 0),
            };
            if matches!(kind, kind::ARRAY | kind::TABLE) {
                self.pending.push_back((part.properties.len(), value));
            }
            part.properties.push(PropertyRow {
                key: part.property_text.intern(key),
                kind,
                payload: payload.into(),
            });
        }
        part.properties[container].payload =
            zerocopy::transmute!(Run::between(start, part.properties.len()));
    }
}

fn members(table: &Properties) -> impl Iterator<Item = (&str, &Property)> {
    table.entries().iter().map(|(key, value)| (key.as_str(), value))
}
