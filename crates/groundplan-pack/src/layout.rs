//! The bytes of a pack, row by row. `docs/pack-format.md` is the full description.
//!
//! Every integer is little-endian and every row has alignment 1. This module is shared with the
//! compiler, and is no part of the stable interface.

use zerocopy::{
    FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned,
    little_endian::{I16, I32, U16, U32, U64},
};

pub use crate::key::hash_name;

pub const MAGIC: [u8; 8] = *b"GRNDPLAN";
/// The newest format. A reader opens this and every earlier one.
pub const FORMAT_VERSION: u32 = 2;

/// A row number that refers to no row.
pub const NONE: u32 = u32::MAX;
/// The stored movement zone of a type that has none.
pub const NO_ZONE: u8 = u8::MAX;
/// Sets of theaters, and of ratings, are stored as 32-bit masks.
pub const MAX_MASK_BITS: usize = 32;
/// Sets of layers are stored as 8-bit masks.
pub const MAX_LAYERS: usize = 8;
/// The most utilities that a manifest may name.
pub const MAX_NAMED_UTILITIES: usize = 14;
/// The most art rows that one type may have.
pub const MAX_ART_FILES: u32 = 256;
/// How deep property tables and arrays may nest, the type's own table included.
pub const MAX_PROPERTY_DEPTH: u32 = 32;
/// Row masks cover this many columns each.
pub const MASK_COLUMNS: u32 = 32;
/// Row masks come in groups of this many rows, so that a reader can test a group without branching.
pub const MASK_ROWS: u32 = 4;
/// The seed of [`hash_name`] for the Image ID index.
pub const IMAGE_SEED: u64 = 0;

/// The checksum of a pack's body.
pub fn checksum(body: &[u8]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(body)
}

/// Where the search for `hash` starts in an index of `len` slots.
#[inline]
pub fn first_slot(hash: u64, len: usize) -> usize {
    (((hash >> 32) * len as u64) >> 32) as usize
}

/// The number of slots at which the search for a key can start.
#[inline]
pub fn n_key_homes(n_types: usize) -> usize {
    3 * n_types
}

/// The number of row masks for a block of this size.
#[inline]
pub fn mask_count(width: u32, height: u32) -> u32 {
    width.div_ceil(MASK_COLUMNS) * height.next_multiple_of(MASK_ROWS)
}

/// The position of `row`, which must be one of the rows of `column`.
#[inline]
pub(crate) fn position<T>(column: &[T], row: &T) -> usize {
    ((&raw const *row).addr() - column.as_ptr().addr()) / size_of::<T>()
}

/// The rows that belong to one shape or type, in a column that is in order of those.
#[inline]
pub(crate) fn rows_of<T>(column: &[T], owner: usize, owner_of: fn(&T) -> U32) -> &[T] {
    let rest = &column[column.partition_point(|row| (owner_of(row).get() as usize) < owner)..];
    &rest[..rest.partition_point(|row| owner_of(row).get() as usize == owner)]
}

macro_rules! rows {
    ($($(#[$doc:meta])* $name:ident { $($field:ident: $type:ty),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[derive(FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
        #[repr(C)]
        pub struct $name { $(pub $field: $type,)* }
    )*};
}

rows! {
    Header { magic: [u8; 8], version: U32, length: U32, checksum: U64 }
    /// What precedes each column in the body.
    ColumnHeader { tag: [u8; 4], length: U64 }
    /// A run of rows in another column.
    Run { start: U32, len: U32 }
    /// A cell or a hex, relative to the anchor.
    OffsetRow { x: I16, y: I16 }
    ProjectRow { engine: U32, art_searched: u8 }
    TheaterRow { name: U32, extension: U32, letter: u8, arctic: u8 }
    ZoneRow { name: U32, accepts: U32 }
    TypeRow {
        key: U64, id: U32, image: U32, traits: U32, footprint: U32, properties: U32, art: Run,
    }
    /// The small values of a type. Types that agree in all of them share a row.
    TraitsRow {
        flags: U16, zone: u8, has_factory_exit: u8, factory_exit: OffsetRow,
        preferred_exits: Run, adjacent: I32, z_shape_point_move: [I32; 2],
        occupation_bits: [I32; 2], size: [I32; 2],
    }
    ArtRow { stem: U32, theaters: U32, role: u8, letter: u8, extension: u8 }
    FootprintRow { name: U32, first_rotation: U32, width: U16, height: U16, grid: u8, switch: u8 }
    SquareRow {
        cells: Run, exits: Run, masks: Run, origin: OffsetRow, width: U16, height: U16,
        doorstep: OffsetRow, entrance: OffsetRow,
    }
    HexRow {
        outline: Run, interior: Run, combined: Run, peripheral: Run, build: Run,
        inverse_build: Run, shapes: Run, supply: [Run; 2],
    }
    NamedShapeRow { name: U32, hexes: Run }
    SupplyRow { hex: OffsetRow, word: U16 }
    PropertyRow { key: U32, kind: u8, payload: U64 }
    /// The payload of a [`kind::FILE`].
    FilePayload { pattern: U32, n_frames: U16, first_frame: u8, frame_digits: u8 }
    /// One field of a class or a record, or one value of an enum. The rows are in order of
    /// `owner` and then `name`. A class also has a row with an empty name, which stands for itself.
    SchemaRow { owner: U32, name: U32, type_name: U32, slots: Run }
    /// A door of the square or hex shape with this number. The rows are in order of `shape`.
    DoorRow { shape: U32, doorstep: OffsetRow, entrance: OffsetRow }
    /// A hex shape's words in a utility that the manifest names. The rows are in order of `shape`.
    UtilityRow { shape: U32, utility: u8, words: Run }
    LayerRow { name: U32, excludes: u8 }
    /// `requirements` has the same number of rows for each rotation.
    RulesRow { fingerprint: U64, requirements: Run, layer: u8 }
    RequirementRow { test: U32, cells: Run, scope: u8 }
    CellTestRow { ground: U32, bases: Run, part: u8, excludes: u8 }
    /// The rows are in order of `ty`.
    AliasRow { key: U64, ty: U32 }
}

/// Values of [`FootprintRow::grid`].
pub mod grid {
    pub const SQUARE: u8 = 0;
    pub const HEX: u8 = 1;
}

/// Values of [`PropertyRow::kind`]. A reader takes any other as a value that it does not know.
pub mod kind {
    pub const BOOLEAN: u8 = 0;
    pub const INTEGER: u8 = 1;
    pub const FLOAT: u8 = 2;
    pub const STRING: u8 = 3;
    pub const ARRAY: u8 = 4;
    pub const TABLE: u8 = 5;
    pub const REFERENCE: u8 = 6;
    pub const FILE: u8 = 7;
}

impl Run {
    /// The rows from `start` up to `end`.
    pub fn between(start: usize, end: usize) -> Self {
        Self { start: U32::new(start as u32), len: U32::new((end - start) as u32) }
    }

    /// The row after the last.
    #[inline]
    pub fn end(self) -> u64 {
        u64::from(self.start.get()) + u64::from(self.len.get())
    }

    /// The rows of `column` that the run covers, or none if it does not fit.
    #[inline]
    pub fn of<T>(self, column: &[T]) -> &[T] {
        let rest = column.get(self.start.get() as usize..).unwrap_or_default();
        rest.get(..self.len.get() as usize).unwrap_or_default()
    }
}

impl OffsetRow {
    /// Stores an offset, which must fit in 16 bits.
    #[inline]
    pub fn new(offset: impl Into<[i32; 2]>) -> Self {
        let [x, y] = offset.into().map(|part| I16::new(part as i16));
        Self { x, y }
    }

    #[inline]
    pub fn get<T: From<[i32; 2]>>(self) -> T {
        [self.x, self.y].map(|part| i32::from(part.get())).into()
    }
}

impl PropertyRow {
    /// The members of an array or a table.
    #[inline]
    pub fn children(self) -> Run {
        zerocopy::transmute!(self.payload)
    }

    #[inline]
    pub fn file(self) -> FilePayload {
        zerocopy::transmute!(self.payload)
    }
}

macro_rules! columns {
    ($($field:ident: $row:ty = $tag:literal,)*) => {
        /// Every column that this version knows. An absent one is empty.
        #[derive(Clone, Copy, Debug, Default)]
        pub struct Columns<'a> { $(pub $field: &'a [$row],)* }

        impl<'a> Columns<'a> {
            /// Each column's tag and bytes, in the order that a writer stores them.
            pub fn tagged(&self) -> impl Iterator<Item = ([u8; 4], &'a [u8])> {
                [$((*$tag, self.$field.as_bytes())),*].into_iter()
            }

            /// Takes in one column and passes over an unknown one. Fails on a partial row.
            pub(crate) fn insert(&mut self, tag: [u8; 4], bytes: &'a [u8]) -> Option<()> {
                match &tag {
                    $($tag => self.$field = <[$row]>::ref_from_bytes(bytes).ok()?,)*
                    _ => {}
                }
                Some(())
            }
        }
    };
}

impl Columns<'_> {
    /// The oldest format that can hold these columns. Stating it lets the most readers open them.
    pub fn format_version(&self) -> u32 {
        let has_new_kinds = self.properties.iter().any(|row| row.kind > kind::TABLE);
        let lengths = [
            self.class_names.len(),
            self.schema.len(),
            self.square_doors.len(),
            self.hex_doors.len(),
            self.utility_names.len(),
            self.neighbours.len(),
            self.layers.len(),
            self.rules.len(),
            self.aliases.len(),
        ];
        if has_new_kinds || lengths.iter().any(|&len| len > 0) { 2 } else { 1 }
    }
}

columns! {
    project: ProjectRow = b"PROJ",
    text: u8 = b"TEXT",
    text_offsets: U32 = b"TOFF",
    theaters: TheaterRow = b"THTR",
    ratings: U32 = b"RATE",
    zones: ZoneRow = b"ZONE",
    classes: Run = b"CLAS",
    class_names: U32 = b"CNAM",
    types: TypeRow = b"TYPE",
    traits: TraitsRow = b"TRAI",
    preferred_exits: OffsetRow = b"PREF",
    art: ArtRow = b"ARTF",
    art_exists: U32 = b"ARTX",
    footprints: FootprintRow = b"FOOT",
    squares: SquareRow = b"SQUA",
    hexes: HexRow = b"HEXS",
    named_shapes: NamedShapeRow = b"SHAP",
    offsets: OffsetRow = b"CELL",
    masks: U32 = b"MASK",
    supply: SupplyRow = b"SUPP",
    square_doors: DoorRow = b"SDOR",
    hex_doors: DoorRow = b"HDOR",
    utility_names: U32 = b"UNAM",
    utilities: UtilityRow = b"UTIL",
    neighbours: u8 = b"NEIG",
    layers: LayerRow = b"LAYR",
    type_rules: U32 = b"TRUL",
    rules: RulesRow = b"RULE",
    requirements: RequirementRow = b"REQU",
    required_cells: OffsetRow = b"RCEL",
    cell_tests: CellTestRow = b"TEST",
    bases: U64 = b"BASE",
    aliases: AliasRow = b"ALIA",
    properties: PropertyRow = b"PROP",
    property_text: u8 = b"PTXT",
    property_text_offsets: U32 = b"POFF",
    property_key_types: U32 = b"PKEY",
    schema: SchemaRow = b"SCHM",
    slots: U64 = b"SLOT",
    key_slots: U32 = b"KEYS",
    image_buckets: U32 = b"IMGB",
    image_links: U32 = b"IMGL",
}
