//! The columns that belong to no one type.

use groundplan_pack::{
    Class,
    layout::{LayerRow, ProjectRow, Run, TheaterRow, ZoneRow},
};
use zerocopy::little_endian::U32;

use super::strings::Strings;
use crate::model::{Model, Settings};

pub(super) struct ProjectColumns {
    pub project: ProjectRow,
    pub theaters: Vec<TheaterRow>,
    pub ratings: Vec<U32>,
    pub zones: Vec<ZoneRow>,
    pub layers: Vec<LayerRow>,
    pub neighbours: Vec<u8>,
    pub utility_names: Vec<U32>,
    pub classes: Vec<Run>,
    pub class_names: Vec<U32>,
}

impl ProjectColumns {
    pub fn new(model: &Model, text: &mut Strings) -> Self {
        let Settings { engine, theaters, zones, grids, is_art_searched, schema, .. } =
            &model.settings;
        let project = ProjectRow {
            engine: text.intern(engine.name),
            art_searched: (*is_art_searched).into(),
        };
        let theaters = theaters.iter().map(|theater| TheaterRow {
            name: text.intern(&theater.name),
            extension: text.intern(&theater.extension),
            letter: theater.letter.unwrap_or(0),
            arctic: theater.arctic.into(),
        });
        let types_of = |class| {
            Run::between(
                model.types.partition_point(|ty| ty.class_number < class),
                model.types.partition_point(|ty| ty.class_number <= class),
            )
        };
        Self {
            project,
            theaters: theaters.collect(),
            ratings: zones.ratings.iter().map(|name| text.intern(name)).collect(),
            zones: (zones.zones.iter())
                .map(|zone| ZoneRow {
                    name: text.intern(&zone.name),
                    accepts: zone.accepted.into(),
                })
                .collect(),
            layers: (grids.layers.iter())
                .map(|it| LayerRow { name: text.intern(&it.name), excludes: it.excludes })
                .collect(),
            neighbours: grids.neighbours.iter().map(|&it| it as u8).collect(),
            utility_names: grids.networks.iter().map(|name| text.intern(name)).collect(),
            classes: (0..schema.classes().len() as u16).map(types_of).collect(),
            class_names: schema.classes()[Class::ALL.len()..]
                .iter()
                .map(|class| text.intern(&class.name))
                .collect(),
        }
    }
}
