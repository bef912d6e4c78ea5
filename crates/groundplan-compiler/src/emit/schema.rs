//! The schema, and the slots through which generated code reads the fields of a class.

use groundplan_pack::layout::{NONE, PropertyRow, Run, SchemaRow};
use zerocopy::little_endian::{U32, U64};

use super::{column::append, strings::Strings};
use crate::schema::{Schema, ShapeKind, ValueType};

#[derive(Default)]
pub(super) struct SchemaColumns {
    pub schema: Vec<SchemaRow>,
    pub slots: Vec<U64>,
}

impl SchemaColumns {
    /// `roots` has the row of each type's table in `properties`, and `text` is their text.
    pub fn new(
        schema: &Schema,
        classes: &[Run],
        roots: &[U32],
        properties: &[PropertyRow],
        text: &mut Strings,
    ) -> Self {
        let mut columns = Self::default();
        for entry in schema.entries() {
            let shape = &schema.shapes[entry.shape];
            let (owner, name) = (text.intern(&shape.name), text.intern(entry.name));
            let type_name = text.intern(
                &entry.field.map(|field| schema.field_type_name(field)).unwrap_or_default(),
            );
            let mut slots = Run::default();
            if let Some(field) = entry.field.filter(|_| shape.kind == ShapeKind::Class) {
                let slot = |root: &U32| {
                    let members = properties.get(root.get() as usize)?.children();
                    let position = members.of(properties).iter().position(|row| row.key == name)?;
                    let number = members.start.get() as usize + position;
                    let payload = properties[number].payload.get();
                    Some(match field.value_type {
                        ValueType::Reference(class) => {
                            payload - u64::from(classes[class].start.get())
                        }
                        ValueType::Boolean | ValueType::Integer | ValueType::Float
                            if !field.is_optional =>
                        {
                            payload
                        }
                        _ => number as u64,
                    })
                };
                let values = classes[entry.shape]
                    .of(roots)
                    .iter()
                    .map(|root| slot(root).unwrap_or(NONE.into()));
                slots = append(&mut columns.slots, values.map(U64::new));
            }
            columns.schema.push(SchemaRow { owner, name, type_name, slots });
        }
        columns
    }
}
