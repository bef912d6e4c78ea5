//! `dump` and `diff`.

use std::{
    fs::File,
    io::{Read, Write},
    path::Path,
};

use groundplan_build::{Error, PACK_FILE_NAME, diff::Diff, render::write_json_line};
use groundplan_pack::{Pack, layout::MAGIC};

use crate::{
    args::{DiffArgs, DumpArgs, MessageFormat},
    bake,
    status::Status,
    terminal,
};

pub const ONLY_BYTES_DIFFER: &str = "the packs hold the same values in different bytes";

pub fn dump(args: &DumpArgs, out: &mut impl Write) -> anyhow::Result<Status> {
    let bytes = read(&args.pack)?;
    let Some(pack) = open(&bytes, &args.pack) else { return Ok(Status::Problems) };
    groundplan_build::dump::write(&pack, out)?;
    Ok(Status::Success)
}

pub fn diff(args: &DiffArgs, out: &mut impl Write) -> anyhow::Result<Status> {
    let format = args.options.message_format;
    let [old_is_source, new_is_source] =
        [&args.old, &args.new].map(|path| path.is_dir() && !path.join(PACK_FILE_NAME).exists());
    let are_sources = old_is_source && new_is_source;
    if old_is_source || new_is_source {
        args.options.start_threads()?;
    }
    let pack_of = |path: &Path, is_source: bool| -> anyhow::Result<Option<Vec<u8>>> {
        let mut project = args.options.project(path);
        Ok(match is_source {
            false => Some(read(path)?),
            // Beside a pack, sources must be baked just as that was.
            true if !are_sources => bake::compile(&project, format)?.pack.take(),
            true => bake::compile_to_read(&mut project, format)?.pack.take(),
        })
    };
    let packs = (pack_of(&args.old, old_is_source)?, pack_of(&args.new, new_is_source)?);
    let (Some(old_bytes), Some(new_bytes)) = packs else { return Ok(Status::Problems) };
    let (Some(old), Some(new)) = (open(&old_bytes, &args.old), open(&new_bytes, &args.new)) else {
        return Ok(Status::Problems);
    };
    let is_identical = old_bytes == new_bytes;
    let diff = if is_identical {
        Diff::default()
    } else {
        terminal::with_progress("comparing", || {
            if are_sources {
                Diff::of_sources(&old, &new)
            } else {
                Diff::new(&old, &new, usize::MAX)
            }
        })
    };
    if args.json || format == MessageFormat::Json {
        #[derive(serde::Serialize)]
        struct Json {
            identical: bool,
            #[serde(flatten)]
            diff: Diff,
        }
        write_json_line(out, &Json { identical: is_identical, diff })?;
    } else if is_identical {
        writeln!(
            out,
            "{}",
            if are_sources { "the types are identical" } else { "the packs are identical" }
        )?;
    } else if diff.is_empty() {
        writeln!(out, "{ONLY_BYTES_DIFFER}")?;
    } else {
        write!(out, "{diff}")?;
    }
    Ok(if is_identical { Status::Success } else { Status::Problems })
}

/// The file's bytes; only the first few if they show that it is something else, perhaps huge.
///
/// A folder stands for the pack in it.
fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let path = &if path.is_dir() { path.join(PACK_FILE_NAME) } else { path.to_owned() };
    let read = || {
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        (&mut file).take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
        if bytes == MAGIC {
            file.read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    };
    read().map_err(Error::of("read", path))
}

fn open<'b>(bytes: &'b [u8], path: &Path) -> Option<Pack<'b>> {
    Pack::open(bytes)
        .map_err(|error| terminal::error(format_args!("{}: {error}", path.display())))
        .ok()
}
