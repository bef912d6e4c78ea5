//! Decides whether a path may be written. Every generated file goes through here.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read, Write},
    path::{Component, Path, PathBuf},
    time::SystemTime,
};

use groundplan_compiler::Baseline;
use groundplan_pack::layout::MAGIC;
use groundplan_project::{Error, Inputs, Stamp};

use crate::{codegen, depfile, replace};

/// How many links in a row are followed, as on Linux.
const MAX_LINKS: usize = 40;
/// How much of a file is read to tell whether groundplan wrote it. A depfile is read whole.
const HEAD_BYTES: u64 = 1 << 10;
const MAX_DEPFILE_BYTES: u64 = 256 << 20;

/// A kind of generated file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A pack.
    Pack,
    /// Rust or C.
    Code,
    /// A list of dependencies.
    Depfile,
    /// An empty file whose time matters.
    Stamp,
    /// The HTML report.
    Report,
    /// A list of accepted warnings.
    Baseline,
}

impl Format {
    fn noun(self) -> &'static str {
        match self {
            Self::Pack => "a pack",
            Self::Code => "code",
            Self::Depfile => "a depfile",
            Self::Stamp => "a stamp",
            Self::Report => "a report",
            Self::Baseline => "a baseline",
        }
    }

    /// Whether a file is empty or looks like this format. Only a depfile is checked to its end.
    fn recognizes(self, path: &Path) -> io::Result<bool> {
        let mut head = Vec::new();
        let limit = if self == Self::Depfile { MAX_DEPFILE_BYTES } else { HEAD_BYTES };
        File::open(path)?.take(limit).read_to_end(&mut head)?;
        let text = String::from_utf8_lossy(&head);
        Ok(match self {
            _ if head.is_empty() => true,
            // A power cut can leave a pack cut short, or filled with zeros.
            Self::Pack => {
                head.iter().zip(MAGIC).all(|(&a, b)| a == b) || head.iter().all(|&byte| byte == 0)
            }
            Self::Code => text.lines().next().is_some_and(|line| line.contains(codegen::NOTICE)),
            Self::Depfile => depfile::is_generated(&text),
            Self::Baseline => Baseline::is_header(text.trim_start_matches('\u{FEFF}').as_bytes()),
            Self::Stamp => false,
            Self::Report => text.contains("<title>groundplan report"),
        })
    }
}

/// A path at which a generated file destroys nothing.
#[derive(Debug)]
pub struct Destination {
    /// As the user named it.
    path: PathBuf,
    /// With every link followed, so that a link is written through and never replaced.
    real_path: PathBuf,
}

impl Destination {
    /// Refuses a path that holds one of `inputs`, a special file, or a file that groundplan did not write.
    pub fn claim(path: &Path, format: Format, inputs: &Inputs) -> Result<Self, Error> {
        let claim = || {
            let real_path = follow_links(path)?;
            check_not_source_name(&real_path, inputs)?;
            // The links to pipes under `/dev` have no real path, so both are asked.
            match fs::metadata(path).or_else(|_| fs::metadata(&real_path)) {
                Ok(metadata) => check_existing(&real_path, metadata, format, inputs)?,
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                Err(error) => return Err(error),
            }
            Ok(Self { path: path.to_owned(), real_path })
        };
        claim().map_err(Error::of("write", path))
    }

    /// Refuses two destinations that are one file, or of which one would be the folder of the other.
    pub(crate) fn check_distinct(destinations: &[&Self]) -> Result<(), Error> {
        // Most file systems of Windows and macOS ignore letter case.
        let folded = |destination: &Self| {
            PathBuf::from(destination.real_path.to_string_lossy().to_lowercase())
        };
        for (position, one) in destinations.iter().enumerate() {
            let clashes = |other: &&&Self| {
                folded(one).starts_with(folded(other)) || folded(other).starts_with(folded(one))
            };
            if let Some(other) = destinations[..position].iter().find(clashes) {
                let cause = io::Error::other(format!(
                    "it clashes with another output, {}",
                    other.path.display()
                ));
                return Err(Error::of("write", &one.path)(cause));
            }
        }
        Ok(())
    }

    /// Gives the file these contents, whole or not at all. Returns `false` if it had them already.
    pub fn write(&self, contents: &[u8]) -> Result<bool, Error> {
        if replace::holds(&self.real_path, contents).unwrap_or(false) {
            replace::sweep(replace::folder_of(&self.real_path));
            return Ok(false);
        }
        self.write_with(|file| file.write_all(contents))
    }

    /// The same for contents that are too long to hold in memory. `fill` may be called more than once.
    pub fn write_with(&self, fill: impl Fn(&mut File) -> io::Result<()>) -> Result<bool, Error> {
        replace::sweep(replace::folder_of(&self.real_path));
        replace::replace(&self.real_path, fill).map_err(Error::of("write", &self.path))
    }

    /// Creates the empty file if need be. `adjust` turns the file system's present time into the
    /// file's.
    pub(crate) fn touch(&self, adjust: impl FnOnce(SystemTime) -> SystemTime) -> Result<(), Error> {
        let touch = || {
            replace::create_parent(&self.real_path)?;
            // Emptying it sets the time by the file system's clock, which a server's may be.
            let file = File::create(&self.real_path)?;
            // This fails on another user's file, and the time from emptying it is then good enough.
            _ = file.set_modified(adjust(file.metadata()?.modified()?));
            Ok(())
        };
        touch().map_err(Error::of("write", &self.path))
    }
}

fn check_not_source_name(real_path: &Path, inputs: &Inputs) -> io::Result<()> {
    let extension = real_path.extension().unwrap_or_default();
    let is_beside =
        |folder: &PathBuf| fs::canonicalize(folder).is_ok_and(|real| real_path.starts_with(real));
    if ["toml", "ini"].iter().any(|known| extension.eq_ignore_ascii_case(known))
        && inputs.folders().iter().any(is_beside)
    {
        return Err(io::Error::other("it is, or would become, one of the project's sources"));
    }
    Ok(())
}

fn check_existing(
    real_path: &Path,
    metadata: fs::Metadata,
    format: Format,
    inputs: &Inputs,
) -> io::Result<()> {
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let is_same_file =
        |input: &PathBuf| fs::canonicalize(input).is_ok_and(|real| real == real_path);
    let stamp = Stamp::from(metadata);
    let read = inputs
        .files()
        .filter(|path| inputs.get(path).is_some_and(|file| file.stamp.is_of_same_file(&stamp)));
    let named = inputs.named().iter().filter(|path| path.file_name() == real_path.file_name());
    if read.chain(named).any(is_same_file) {
        return Err(io::Error::other("it is one of the project's sources"));
    }
    if !format.recognizes(real_path)? {
        let noun = format.noun();
        return Err(io::Error::other(format!(
            "it is not {noun} that groundplan wrote; delete it, or choose another path"
        )));
    }
    Ok(())
}

/// Where a write to `path` would land. Neither it nor the target of a link need exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        // The longest part that exists, if only as a link to nowhere.
        let head = path
            .ancestors()
            .find(|head| head.symlink_metadata().is_ok())
            .ok_or(ErrorKind::NotFound)?;
        let tail = path.components().skip(head.components().count());
        let (mut next, mut is_final) = match (fs::canonicalize(head), fs::read_link(head)) {
            (Ok(real), _) => (real, true),
            (Err(_), Ok(target)) => (replace::folder_of(head).join(target), false),
            // Windows cannot give the real path on some drives.
            (Err(_), Err(_)) => (head.to_owned(), true),
        };
        for component in tail {
            // `missing/..` can lead back to a path that exists and has links, so that is resolved
            // again.
            if component == Component::ParentDir && is_final {
                next.pop();
                is_final = false;
            } else {
                next.push(component);
            }
        }
        if is_final {
            return Ok(next);
        }
        path = next;
    }
    Err(io::Error::other("its links form a loop"))
}
