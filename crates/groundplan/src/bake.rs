//! `bake` and `check`, and the summary that every baking command prints.

use std::{
    io::{self, Write},
    mem::ManuallyDrop,
};

use groundplan_build::{
    Bake, BaselineChoice, Outputs, Project, Severity,
    destination::{Destination, Format},
    render::{printable, write_json_line},
};
use groundplan_compiler::Baseline;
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
pub fn compile(project: &Project, format: MessageFormat) -> anyhow::Result<ManuallyDrop<Bake>> {
    let bake = compile_quietly(project)?;
    terminal::diagnostics(&bake.diagnostics, bake.printer(project), format);
    Ok(bake)
}

/// Bakes with every line of the INI files as a property, and prints only the errors.
pub fn compile_to_read(
    project: &mut Project,
    format: MessageFormat,
) -> anyhow::Result<ManuallyDrop<Bake>> {
    (project.carries_every_line, project.keeps_references) = (true, true);
    let bake = compile_quietly(project)?;
    terminal::diagnostics(
        &bake.diagnostics[..bake.count(Severity::Error)],
        bake.printer(project),
        format,
    );
    Ok(bake)
}

pub fn check(args: &CheckArgs, out: &mut impl Write) -> anyhow::Result<Status> {
    let (mut project, options) = (args.sources.project()?, &args.sources.options);
    let format = options.message_format;
    if args.update_baseline {
        project.baseline = BaselineChoice::None;
        let bake = compile_quietly(&project)?;
        if bake.pack.is_some() {
            let name = options.baseline.as_deref().unwrap_or(Baseline::FILE_NAME);
            let (path, text) =
                (project.src.join(name), Baseline::record(&bake.diagnostics, &bake.sources));
            Destination::claim(&path, Format::Baseline, &bake.inputs)?.write(text.as_bytes())?;
            terminal::note(format_args!("wrote {}", path.display()));
            project.baseline = BaselineChoice::Named(name.to_owned());
        }
    }
    Ok(summarise(&*compile(&project, format)?, "checked", None, format, out)?)
}

pub fn bake(args: &BakeArgs, out: &mut impl Write) -> anyhow::Result<Status> {
    let mut project = args.common.project()?;
    (project.exclude, project.shuffle) = (args.exclude.clone(), args.shuffle);
    let format = args.common.sources.options.message_format;
    let bake = compile(&project, format)?;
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
    Ok(summarise(&bake, "baked", outcome.as_deref(), format, out)?)
}

/// Prints what was baked, with which engine and why, and then `outcome`.
pub fn summarise(
    bake: &Bake,
    verb: &str,
    outcome: Option<&str>,
    format: MessageFormat,
    out: &mut impl Write,
) -> io::Result<Status> {
    let [n_errors, n_warnings] =
        [Severity::Error, Severity::Warning].map(|severity| bake.count(severity));
    let layout = bake.layout.as_ref();
    let hash = bake.pack.as_deref().and_then(Pack::stated_hash).map(|hash| format!("{hash:016x}"));
    let reason = layout.and_then(|layout| layout.inferred_because.as_deref());
    if format == MessageFormat::Json {
        let summary = json!({
            "success": bake.succeeded,
            "engine": layout.map(|layout| layout.engine.name),
            "inferred_because": reason,
            "types": bake.pack.as_ref().map(|_| bake.n_types),
            "bytes": bake.pack.as_ref().map(Vec::len),
            "hash": hash,
            "errors": n_errors,
            "warnings": n_warnings,
            "accepted_warnings": bake.n_accepted,
            "outcome": outcome,
        });
        write_json_line(out, &summary)?;
    } else {
        let because =
            reason.map(|reason| format!(", because {}", printable(reason))).unwrap_or_default();
        let engine = layout
            .map(|layout| format!(" (engine {}{because})", layout.engine.name))
            .unwrap_or_default();
        let mut warnings = count(n_warnings, "warning");
        if bake.n_accepted > 0 {
            warnings += &format!(" and {} more in the baseline", bake.n_accepted);
        }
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
