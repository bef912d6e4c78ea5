//! `bake` and `check`, and the summary that every baking command prints.

use std::{
    io::{self, Write},
    mem::ManuallyDrop,
};

use groundplan_build::{
    Bake, Outputs, Project, Severity,
    render::{printable, write_json_line},
};
use groundplan_pack::Pack;
use serde_json::json;

use crate::{
    args::{BakeArgs, CheckArgs, MessageFormat},
    status::Status,
    terminal::{self, count},
};

/// Bakes without printing. The result is never freed, since the process is about to end.
pub fn compile_quietly(project: &Project) -> anyhow::Result<ManuallyDrop<Bake>> {
    Ok(ManuallyDrop::new(terminal::with_progress("baking", || project.bake())?))
}

/// Bakes, and prints the diagnostics.
pub fn compile(project: &Project, args: &CheckArgs) -> anyhow::Result<ManuallyDrop<Bake>> {
    let bake = compile_quietly(project)?;
    terminal::diagnostics(&bake.diagnostics, &bake, args);
    Ok(bake)
}

pub fn check(args: &CheckArgs, out: &mut impl Write) -> anyhow::Result<Status> {
    let bake = compile(&args.project()?, args)?;
    Ok(summarise(&bake, "checked", None, args, out)?)
}

pub fn bake(args: &BakeArgs, out: &mut impl Write) -> anyhow::Result<Status> {
    let mut project = args.common.project()?;
    (project.exclude, project.shuffle) = (args.exclude.clone(), args.shuffle);
    let bake = compile(&project, &args.common.sources)?;
    let outputs =
        Outputs { depfile: args.depfile.clone(), stamp: args.stamp.clone(), ..args.code.outputs() };
    let published = bake.publish(&project, &outputs)?;
    if let Some(path) = published.as_ref().and_then(|it| it.unspellable.first()) {
        terminal::note(format_args!(
            "Make syntax cannot spell {}, so the depfile has the bake run every time",
            path.display()
        ));
    } else if let Some(path) = published.as_ref().and_then(|it| it.misread_by_cmake.as_ref()) {
        terminal::note(format_args!(
            "CMake cannot follow {}, so under CMake the bake runs every time",
            path.display()
        ));
    }
    let outcome = published.map(|it| {
        format!(
            "{} {}",
            if it.pack_changed { "wrote" } else { "unchanged" },
            project.pack_path().display()
        )
    });
    Ok(summarise(&bake, "baked", outcome.as_deref(), &args.common.sources, out)?)
}

/// Prints what was baked, with which engine and why, and then `outcome`.
pub fn summarise(
    bake: &Bake,
    verb: &str,
    outcome: Option<&str>,
    args: &CheckArgs,
    out: &mut impl Write,
) -> io::Result<Status> {
    let [n_errors, n_warnings] =
        [Severity::Error, Severity::Warning].map(|severity| bake.count(severity));
    let layout = bake.layout.as_ref();
    let hash = bake.pack.as_deref().and_then(Pack::stated_hash).map(|hash| format!("{hash:016x}"));
    let reason = layout.and_then(|layout| layout.inferred_because.as_deref());
    if args.message_format == MessageFormat::Json {
        let summary = json!({
            "success": bake.succeeded,
            "engine": layout.map(|layout| layout.engine.name),
            "inferred_because": reason,
            "types": bake.pack.as_ref().map(|_| bake.n_types),
            "bytes": bake.pack.as_ref().map(Vec::len),
            "hash": hash,
            "errors": n_errors,
            "warnings": n_warnings,
            "outcome": outcome,
        });
        write_json_line(out, &summary)?;
    } else {
        let because =
            reason.map(|reason| format!(", because {}", printable(reason))).unwrap_or_default();
        let engine = layout
            .map(|layout| format!(" (engine {}{because})", layout.engine.name))
            .unwrap_or_default();
        let warnings = count(n_warnings, "warning");
        match hash {
            Some(hash) if bake.succeeded => {
                writeln!(out, "{verb} {} with {warnings}{engine}", count(bake.n_types, "type"))?;
                if let Some(outcome) = outcome {
                    let n_bytes = bake.pack.as_ref().map_or(0, Vec::len);
                    writeln!(out, "{} ({n_bytes} bytes, hash {hash})", printable(outcome))?;
                }
            }
            Some(_) => {
                writeln!(out, "failed with {warnings}, which --deny-warnings forbids{engine}")?
            }
            None => {
                writeln!(out, "failed with {} and {warnings}{engine}", count(n_errors, "error"))?
            }
        }
    }
    Ok(if bake.succeeded { Status::Success } else { Status::Problems })
}
