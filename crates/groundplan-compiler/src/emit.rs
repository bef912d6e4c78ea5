//! Writes the model as a pack.
//!
//! Each column is written once, from its first row to its last. Groups of columns that do not refer
//! to each other are written side by side.

mod column;
mod footprints;
mod indexes;
mod project;
mod properties;
mod rules;
mod schema;
mod shared_footprints;
mod strings;
mod types;

use groundplan_pack::layout::{self, Columns, Header, MAGIC};
use zerocopy::IntoBytes;

use self::{
    footprints::FootprintColumns, indexes::IndexColumns, project::ProjectColumns,
    properties::PropertyColumns, rules::RuleColumns, schema::SchemaColumns,
    shared_footprints::SharedFootprints, strings::Strings, types::TypeColumns,
};
use crate::{
    base::{Diagnostic, limits::MAX_PACK_BYTES, over_limit},
    model::Model,
};

pub(crate) fn emit(model: &Model) -> Result<Vec<u8>, Box<Diagnostic>> {
    let mut text = Strings::with_capacity(model.types.len());
    let project = ProjectColumns::new(model, &mut text);
    let (rest, ((schema, properties), (indexes, rules))) = rayon::join(
        || {
            let shared = SharedFootprints::new(&model.types)?;
            Ok::<_, Box<Diagnostic>>(rayon::join(
                || FootprintColumns::new(model.settings.engine, &shared),
                || TypeColumns::new(model, &shared.numbers, &mut text),
            ))
        },
        || {
            let properties = || {
                let mut properties = PropertyColumns::new(model);
                let PropertyColumns { roots, rows, text, .. } = &mut properties;
                (
                    SchemaColumns::new(model.schema(), &project.classes, roots, rows, text),
                    properties,
                )
            };
            rayon::join(properties, || (IndexColumns::new(&model.types), RuleColumns::new(model)))
        },
    );
    let (indexes, (mut footprints, mut types), rules) = (indexes?, rest?, rules?);
    footprints.store_names(&mut text);
    for (row, &root) in types.types.iter_mut().zip(&properties.roots) {
        row.properties = root;
    }
    encode(&Columns {
        project: &[project.project],
        text: &text.bytes,
        text_offsets: &text.offsets,
        theaters: &project.theaters,
        ratings: &project.ratings,
        zones: &project.zones,
        classes: &project.classes,
        class_names: &project.class_names,
        types: &types.types,
        traits: &types.traits,
        preferred_exits: &types.preferred_exits,
        art: &types.art,
        art_exists: &types.art_exists,
        footprints: &footprints.footprints,
        squares: &footprints.squares,
        hexes: &footprints.hexes,
        named_shapes: &footprints.named_shapes,
        offsets: &footprints.offsets,
        masks: &footprints.masks,
        supply: &footprints.supply,
        square_doors: &footprints.square_doors,
        hex_doors: &footprints.hex_doors,
        utility_names: &project.utility_names,
        utilities: &footprints.utilities,
        neighbours: &project.neighbours,
        layers: &project.layers,
        type_rules: &rules.type_rules,
        rules: &rules.rules,
        requirements: &rules.requirements,
        required_cells: &rules.cells,
        cell_tests: &rules.tests,
        bases: &rules.bases,
        aliases: &rules.aliases,
        properties: &properties.rows,
        property_text: &properties.text.bytes,
        property_text_offsets: &properties.text.offsets,
        property_key_types: &properties.key_types,
        schema: &schema.schema,
        slots: &schema.slots,
        key_slots: &indexes.key_slots,
        image_buckets: &indexes.image_buckets,
        image_links: &indexes.image_links,
    })
}

/// A header, and then the list of tagged columns as bincode writes it.
fn encode(columns: &Columns<'_>) -> Result<Vec<u8>, Box<Diagnostic>> {
    let list: Vec<([u8; 4], &[u8])> =
        columns.tagged().filter(|(_, bytes)| !bytes.is_empty()).collect();
    let column_bytes =
        list.iter().map(|(_, bytes)| size_of::<layout::ColumnHeader>() + bytes.len());
    let length = size_of::<Header>() + size_of::<u64>() + column_bytes.sum::<usize>();
    if length as u64 > MAX_PACK_BYTES {
        return Err(over_limit(
            "the pack would have too many bytes",
            MAX_PACK_BYTES,
            "split the project",
        )
        .into());
    }
    let mut pack = Vec::with_capacity(length);
    pack.resize(size_of::<Header>(), 0);
    let format = bincode::config::standard().with_little_endian().with_fixed_int_encoding();
    bincode::encode_into_std_write(list, &mut pack, format).expect("writing to memory cannot fail");

    let (head, body) = pack.split_at_mut(size_of::<Header>());
    let header = Header {
        magic: MAGIC,
        version: columns.format_version().into(),
        length: (length as u32).into(),
        checksum: layout::checksum(body).into(),
    };
    head.copy_from_slice(header.as_bytes());
    Ok(pack)
}
