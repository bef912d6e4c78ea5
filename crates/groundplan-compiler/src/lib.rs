//! Sources in; a model, a pack and diagnostics out.
//!
//! [`compile`] is a pure function. It touches no file and reads no clock, and its result does not
//! depend on the number of threads. The caller parses each file on its own ([`IniFile`],
//! [`DefinitionFile`], [`Manifest`]), so it can keep those that have not changed, and gathers them
//! into an [`Input`].
//!
//! ```
//! use groundplan_compiler::{DefinitionFile, Engine, Input, SourceFile, compile};
//!
//! let source = SourceFile::new("shed.toml", "[building.shed]\nfoundation = '2x1'");
//! let mut input = Input::new(Engine::GENERIC);
//! input.definitions.push(DefinitionFile::parse(source).into());
//! assert!(compile(input, None).pack.is_some());
//! ```

// Each module imports only those above it.
mod base;

mod engine;

mod schema;

mod model;

mod syntax;

mod resolve;

mod check;

mod emit;

mod compile;

pub use base::{
    Code, Diagnostic, FileId, Location, Severity, SourceFile, SourceMap, Span, Spanned, Urgency,
    limits, suggest,
};
pub use compile::{Compiled, Offer, compile, compile_and_offer};
pub use engine::{Engine, FilePlace, GameFiles, LooseFile, Theater};
pub use model::{Explanation, Fact, Model, Reference, Verdict};
pub use resolve::theaters_of;
pub use schema::{Entry, Schema, SchemaField, Shape, ShapeKind, ValueType};
pub use syntax::{
    Baseline, DefinitionFile, Evidence, IncludeError, IncludeOpener, Inference, IniChain, IniFile,
    Input, Manifest, draw_hexes, json_schema,
};
