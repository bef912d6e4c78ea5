//! `dump` and `diff`, which read packs and no sources.

use std::{
    fs::File,
    io::{Read, Write},
    path::Path,
};

use groundplan_build::{Error, PACK_FILE_NAME, diff::Diff, render::write_json_line};
use groundplan_pack::{Pack, layout::MAGIC};

use crate::{
    args::{DiffArgs, DumpArgs, MessageFormat},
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
    let (old_bytes, new_bytes) = (read(&args.old)?, read(&args.new)?);
    let (Some(old), Some(new)) = (open(&old_bytes, &args.old), open(&new_bytes, &args.new)) else {
        return Ok(Status::Problems);
    };
    let is_identical = old_bytes == new_bytes;
    let diff = if is_identical {
        Diff::default()
    } else {
        terminal::with_progress("comparing", || Diff::new(&old, &new, usize::MAX))
    };
    if args.json || args.message_format == MessageFormat::Json {
        #[derive(serde::Serialize)]
        struct Json {
            identical: bool,
            #[serde(flatten)]
            diff: Diff,
        }
        write_json_line(out, &Json { identical: is_identical, diff })?;
    } else if is_identical {
        writeln!(out, "the packs are identical")?;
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
