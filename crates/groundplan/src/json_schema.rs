//! `schema`: a JSON Schema for editors.

use std::io::{self, Write};

use groundplan_build::{Severity, render::JsonWriter};
use groundplan_compiler::json_schema;

use crate::{
    args::{Schema, SchemaArgs},
    bake,
    status::Status,
};

pub fn print(args: &SchemaArgs, out: &mut impl Write) -> anyhow::Result<Status> {
    let mut status = Status::Success;
    let schema = match (args.file, &args.src) {
        (Schema::Manifest, _) => Some(json_schema::manifest()),
        (Schema::Definitions, None) => Some(json_schema::definitions()),
        (Schema::Definitions, Some(src)) => {
            args.options.start_threads()?;
            let project = args.options.project(src);
            let bake = bake::compile_quietly(&project)?;
            // An editor is most useful while there are errors, so whatever is known is still printed.
            for error in bake.diagnostics.iter().filter(|it| it.severity == Severity::Error) {
                _ = writeln!(io::stderr(), "{}", bake.printer(&project).short(error));
                status = Status::Problems;
            }
            bake.model().map(json_schema::definitions_of)
        }
    };
    if let Some(schema) = schema {
        serde_json::to_writer_pretty(JsonWriter(&mut *out), &schema).map_err(io::Error::from)?;
        writeln!(out)?;
    }
    Ok(status)
}
