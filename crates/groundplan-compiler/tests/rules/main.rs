//! Tests of the rules by which sources become types. Every project is in memory.

mod art_search;
mod definitions;
mod diagnostics;
mod dialects;
mod drawn_footprints;
mod engines;
mod every_key;
mod fixtures;
mod foundation;
mod hex_grids;
mod ini_syntax;
mod mod_folders;
mod movement_zones;
mod noise;
mod passes;
mod pitfalls;
mod placement;
mod reuse;
mod saved_files;
mod schemas;
mod support;
mod theater_naming;
mod toml_syntax;
mod unread_sources;
mod vinifera;
