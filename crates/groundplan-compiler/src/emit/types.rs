//! The rows of the types, with their traits and their art.

use foldhash::HashMap;
use groundplan_pack::layout::{ArtRow, NO_ZONE, NONE, OffsetRow, Run, TraitsRow, TypeRow};
use zerocopy::{IntoBytes, little_endian::U32};

use super::{column::append, strings::Strings};
use crate::{
    model::{Model, Type},
    schema::{Number, Switches},
};

/// The cell that each kind of barracks tries first.
const BARRACKS_EXITS: [(Switches, [i32; 2]); 3] = [
    (Switches::GDI_BARRACKS, [1, 2]),
    (Switches::NOD_BARRACKS, [2, 2]),
    (Switches::YURI_BARRACKS, [2, 1]),
];

#[derive(Default)]
pub(super) struct TypeColumns {
    /// Their `properties` are left for the caller to fill in.
    pub types: Vec<TypeRow>,
    pub traits: Vec<TraitsRow>,
    pub preferred_exits: Vec<OffsetRow>,
    pub art: Vec<ArtRow>,
    pub art_exists: Vec<U32>,
    /// The row of `traits` for the bytes of a row and the kinds of barracks.
    known_traits: HashMap<([u8; size_of::<TraitsRow>()], [bool; 3]), U32>,
}

impl TypeColumns {
    /// `footprints` has the number of each type's footprint.
    pub fn new(model: &Model, footprints: &[u32], text: &mut Strings) -> Self {
        let mut columns = Self::default();
        columns.types.reserve(model.types.len());
        columns.art.reserve(model.types.len());
        for (ty, &footprint) in model.types.iter().zip(footprints) {
            columns.add(ty, footprint, text);
            if model.settings.is_art_searched {
                columns
                    .art_exists
                    .extend(ty.derived.art.iter().map(|file| U32::new(file.found_in)));
            }
        }
        columns
    }

    fn add(&mut self, ty: &Type, footprint: u32, text: &mut Strings) {
        let id = text.push(&ty.id.value.text());
        let image = if ty.is_own_image() { id } else { text.intern(&ty.values.image.value.text()) };
        let art = ty.derived.art.iter().map(|file| ArtRow {
            // Most files are named after the Image ID or the ID, which saves a look-up.
            stem: match file.stem.as_bytes() {
                stem if stem == &*ty.values.image.value => image,
                stem if stem == &*ty.id.value => id,
                _ => text.intern(&file.stem),
            },
            theaters: file.theaters.into(),
            role: file.role as u8,
            letter: file.letter as u8,
            extension: file.extension as u8,
        });
        let art = append(&mut self.art, art);
        let (key, traits) = (ty.key.0.into(), self.traits_of(ty));
        self.types.push(TypeRow {
            key,
            id,
            image,
            traits,
            footprint: footprint.into(),
            properties: NONE.into(),
            art,
        });
    }

    /// The number of the row with the type's small values, which types that agree in them share.
    fn traits_of(&mut self, ty: &Type) -> U32 {
        let number = |number| ty.values.number(number).into();
        let row = TraitsRow {
            flags: ty.derived.flags.into(),
            zone: ty.values.zone.unwrap_or(NO_ZONE),
            has_factory_exit: ty.derived.factory_exit.is_some().into(),
            factory_exit: OffsetRow::new(ty.derived.factory_exit.unwrap_or_default()),
            preferred_exits: Run::default(),
            adjacent: number(Number::Adjacent),
            z_shape_point_move: [Number::ZShapeX, Number::ZShapeY].map(number),
            occupation_bits: [Number::TemperateBits, Number::SnowBits].map(number),
            size: [Number::Width, Number::Height].map(number),
        };
        let barracks = BARRACKS_EXITS.map(|(kind, _)| ty.values.has(kind));
        let bytes = row.as_bytes().try_into().expect("the array has the row's size");
        *self.known_traits.entry((bytes, barracks)).or_insert_with(|| {
            let exits = BARRACKS_EXITS.iter().filter(|(kind, _)| ty.values.has(*kind));
            let preferred_exits =
                append(&mut self.preferred_exits, exits.map(|&(_, cell)| OffsetRow::new(cell)));
            self.traits.push(TraitsRow { preferred_exits, ..row });
            U32::new(self.traits.len() as u32 - 1)
        })
    }
}
