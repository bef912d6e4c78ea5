//! Reads each file on its own. One error hides neither the next nor the rest of the file.

#[macro_use]
mod toml_reader;

mod assignment;
mod baseline;
mod declared_layers;
mod declared_zones;
mod definition;
mod drawing;
mod hex_drawing;
mod hex_keys;
mod include_queue;
mod include_tree;
mod includes;
mod inference;
mod ini_chain;
mod ini_file;
mod input;
pub mod json_schema;
mod manifest;
mod named_list;
mod offsets;
mod placeholders;
mod properties;
mod rule_keys;
mod schema_tables;
mod square_drawing;
mod toml_statements;
mod toml_syntax;

pub(crate) use assignment::{Assignment, Setting, undeclared_key};
pub use baseline::Baseline;
pub(crate) use baseline::Fingerprint;
pub(crate) use definition::Definition;
pub use definition::DefinitionFile;
pub use hex_drawing::draw_hexes;
pub(crate) use hex_keys::{HexKeys, Joining, Pipe, Wiring};
pub(crate) use includes::dropped_row;
pub use includes::{IncludeError, IncludeOpener};
pub use inference::{Evidence, Inference};
pub use ini_chain::IniChain;
pub use ini_file::IniFile;
pub use input::Input;
pub use manifest::Manifest;
pub(crate) use offsets::Set;
pub(crate) use placeholders::unknown_placeholder;
pub(crate) use rule_keys::WrittenRule;
pub(crate) use schema_tables::{Declaration, FieldKeys, TypeName};
