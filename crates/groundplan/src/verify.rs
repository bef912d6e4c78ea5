//! `verify`.

use std::io::Write;

use groundplan_build::{
    render::{printable, write_json_line},
    verify::{self, TRIALS, Verdict},
};
use serde_json::json;

use crate::{
    args::{MessageFormat, VerifyArgs},
    bake,
    status::Status,
    terminal,
};

pub fn verify(args: &VerifyArgs, out: &mut impl Write) -> anyhow::Result<Status> {
    let (project, format) = (args.common.project()?, args.common.sources.options.message_format);
    let bake = bake::compile(&project, format)?;
    let Some(pack) = bake.open().filter(|_| bake.succeeded) else {
        return Ok(bake::summarise(&bake, "baked", None, format, out)?);
    };
    let program = args.with.clone().map_or_else(std::env::current_exe, Ok)?;
    let verdict =
        terminal::with_progress("verifying", || verify::verify(&project, &bake, &program))?;

    let path = project.pack_path();
    let (path, hash) = (path.display(), format!("{:016x}", pack.hash()));
    let (name, account, diff) = match &verdict {
        Verdict::Current => {
            let trials = TRIALS.map(|trial| trial.name).join("; ");
            ("verified", format!("{path} (hash {hash}) is what every bake gives: {trials}"), None)
        }
        Verdict::Unstable(trial, Ok(diff)) => {
            ("unstable", format!("a bake with {} gave another pack", trial.name), Some(diff))
        }
        Verdict::Unstable(trial, Err(failure)) => {
            ("unstable", format!("a bake with {} failed: {failure}", trial.name), None)
        }
        Verdict::Disturbed(source) => {
            ("disturbed", format!("{} changed meanwhile; verify again", source.display()), None)
        }
        Verdict::Missing => (
            "missing",
            format!("the bake is reproducible, but there is no {path}; run `groundplan bake`"),
            None,
        ),
        Verdict::Damaged(error) => {
            ("damaged", format!("the bake is reproducible, but {path} is unusable: {error}"), None)
        }
        Verdict::Stale(diff) => (
            "stale",
            format!(
                "the bake is reproducible, but {path} is not its result; run `groundplan bake`"
            ),
            Some(diff),
        ),
    };
    if format == MessageFormat::Json {
        write_json_line(
            out,
            &json!({ "verdict": name, "message": account, "hash": hash, "diff": diff }),
        )?;
    } else {
        writeln!(out, "{name}: {}", printable(&account))?;
        match diff {
            Some(diff) if diff.is_empty() => {
                writeln!(out, "{}", crate::inspect::ONLY_BYTES_DIFFER)?
            }
            Some(diff) => write!(out, "{diff}")?,
            None => {}
        }
    }
    Ok(if matches!(verdict, Verdict::Current) { Status::Success } else { Status::Problems })
}
