//! The most that the compiler accepts. Each is far above any real project.

use groundplan_pack::layout;
use groundplan_westwood::ancestry;

/// Bytes in one INI file.
pub const MAX_INI_BYTES: u64 = 512 << 20;
/// Bytes in one TOML file.
pub const MAX_TOML_BYTES: u64 = 16 << 20;
/// The weight of one TOML file's tokens. Within this limit, parsing a file takes less than 2 GB.
pub const MAX_TOML_WEIGHT: usize = 13_000_000;
/// The weight of a dot, or of an opening bracket or brace, each of which can make a table.
pub const TABLE_WEIGHT: usize = 10;
/// The weight of any other token, but for a run of blanks, which weighs 1.
pub const TOKEN_WEIGHT: usize = 2;
/// Syntax errors that are reported for one TOML file.
pub const MAX_SYNTAX_ERRORS: usize = 1000;
/// Generations of `extends` or `$Inherits`.
pub const MAX_GENERATIONS: usize = ancestry::MAX_GENERATIONS;
/// Nesting of properties, the type's own table included.
pub const MAX_PROPERTY_DEPTH: u32 = layout::MAX_PROPERTY_DEPTH;
/// Rules files in the manifest. Each is a pass over every type.
pub const MAX_PASSES: usize = 256;
/// Entries with wildcards in the manifest's `definitions`. Each is a pass over the files.
pub const MAX_PATTERNS: usize = 1024;
/// Files that one rules or art file may include, directly or not.
pub const MAX_INCLUDES: usize = 20_000;
/// Includes within includes.
pub const MAX_INCLUDE_DEPTH: usize = 256;
/// Types in one pack.
pub const MAX_TYPES: usize = 2_000_000;
/// Cells or hexes between the anchor and any part of a footprint.
pub const MAX_OFFSET: i32 = 255;
/// Rules keys that the manifest's `properties` may name.
pub const MAX_CARRIED_KEYS: usize = 256;
/// Values that all types together take from parents and from INI sections.
pub const MAX_REPEATED_VALUES: u64 = 20_000_000;
/// This many bytes of text count as one value towards [`MAX_REPEATED_VALUES`].
pub const BYTES_PER_VALUE: usize = 16;
/// Bytes of footprints in one pack, all rotations included.
pub const MAX_FOOTPRINT_BYTES: u64 = 512 << 20;
/// Bytes in one pack.
pub const MAX_PACK_BYTES: u64 = 2 << 30;
/// Theaters, and also cell ratings.
pub const MAX_THEATERS: usize = layout::MAX_MASK_BITS;
/// Layers.
pub const MAX_LAYERS: usize = layout::MAX_LAYERS;
/// Networks that the manifest names.
pub const MAX_NETWORKS: usize = layout::MAX_NAMED_UTILITIES;
/// Entries of one type's `ground_at`, `stands_on` or `aliases`.
pub const MAX_RULES: usize = 64;
/// Movement zones.
pub const MAX_ZONES: usize = layout::NO_ZONE as usize;
/// Classes, records and enums in a schema.
pub const MAX_SHAPES: usize = 1024;
/// Fields of one class or record, and also values of one enum.
pub const MAX_FIELDS: usize = 4096;
/// Values in one type of a class with a schema, once its defaults are filled in.
pub const MAX_VALUES_PER_TYPE: usize = 1_000_000;
