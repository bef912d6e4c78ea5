//! Tells whether a type has the same values in two packs.

use zerocopy::{Immutable, IntoBytes};

use crate::{
    Pack, Rules, Type,
    layout::{ArtRow, PropertyRow, Run, TraitsRow, TypeRow, kind},
};

/// Which parts of two packs have the same bytes. A small edit leaves most of them so, and there
/// equal row numbers mean equal values.
#[derive(Clone, Copy)]
pub(crate) struct Comparison {
    theaters: bool,
    /// All that a type's row points to, but for its footprint and its properties.
    names_and_traits: bool,
    footprints: bool,
    property_text: bool,
}

fn same<T: IntoBytes + Immutable>(old: &[T], new: &[T]) -> bool {
    old.as_bytes() == new.as_bytes()
}

impl Comparison {
    pub fn new(old: &Pack<'_>, new: &Pack<'_>) -> Self {
        macro_rules! same_columns {
            ($($column:ident),*) => { $(same(old.columns.$column, new.columns.$column))&&* };
        }
        let text = same_columns!(text, text_offsets);
        Self {
            theaters: old.theaters().eq(new.theaters()),
            names_and_traits: text
                && same_columns!(zones, traits, preferred_exits, art, art_exists),
            footprints: text
                && same_columns!(footprints, squares, hexes, named_shapes, offsets, supply)
                && same_columns!(square_doors, hex_doors, utility_names, utilities),
            property_text: same_columns!(property_text, property_text_offsets),
        }
    }

    /// Whether they differ in nothing but their indexes.
    pub fn are_equal(self, old: Type<'_>, new: Type<'_>) -> bool {
        let (old_row, new_row) = (*old.row, *new.row);
        let points_alike = old_row
            == TypeRow { footprint: old_row.footprint, properties: old_row.properties, ..new_row };
        // Every art name depends on the theaters.
        self.theaters
            && (self.names_and_traits && points_alike || have_same_names_and_traits(old, new))
            && (self.footprints && old_row.footprint == new_row.footprint
                || old.footprint() == new.footprint())
            && old.rules().map(Rules::fingerprint) == new.rules().map(Rules::fingerprint)
            && old.aliases().eq(new.aliases())
            && self.have_same_properties(old, new)
    }

    fn have_same_properties(self, old: Type<'_>, new: Type<'_>) -> bool {
        let (old, new) = (old.properties(), new.properties());
        let points_to_rows =
            |row: &PropertyRow| matches!(row.kind, kind::ARRAY | kind::TABLE | kind::REFERENCE);
        let is_flat = || !old.rows.iter().any(points_to_rows);
        self.property_text && same(old.rows, new.rows) && is_flat() || old.iter().eq(new.iter())
    }
}

fn have_same_names_and_traits(old: Type<'_>, new: Type<'_>) -> bool {
    let plain = |traits: &TraitsRow| TraitsRow { preferred_exits: Run::default(), ..*traits };
    let ((old_art, old_exists), (new_art, new_exists)) = (old.art_rows(), new.art_rows());
    let is_same_file = |(before, after): (&ArtRow, &ArtRow)| {
        *before == ArtRow { stem: before.stem, ..*after }
            && old.pack().strings.bytes(before.stem) == new.pack().strings.bytes(after.stem)
    };
    old.id() == new.id()
        && old.image() == new.image()
        && plain(old.traits()) == plain(new.traits())
        && old.movement_zone() == new.movement_zone()
        && old.preferred_exits() == new.preferred_exits()
        && old_art.len() == new_art.len()
        && old_art.iter().zip(new_art).all(is_same_file)
        && old_exists == new_exists
}
