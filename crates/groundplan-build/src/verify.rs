//! Proves that a bake is reproducible, and that the published pack is current.

use std::{
    fs, io,
    path::{Component, Path, PathBuf},
    process::{Command, Stdio},
};

use groundplan_pack::Pack;
use groundplan_project::{Error, Inputs};

use crate::{
    bake::Bake,
    diff::Diff,
    project::{PACK_FILE_NAME, Project},
    replace,
};

/// How many types an account of a mismatch names.
const MAX_TYPES_NAMED: usize = 10;

/// One way of baking that must make no difference.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    /// What is different about it.
    pub name: &'static str,
    jobs: usize,
    shuffle: Option<u64>,
    is_moved: bool,
    has_other_environment: bool,
}

const PLAIN: Trial = Trial {
    name: "one thread",
    jobs: 1,
    shuffle: None,
    is_moved: false,
    has_other_environment: false,
};

/// Every trial. Each runs in a process of its own.
pub const TRIALS: [Trial; 5] = [
    PLAIN,
    Trial { name: "seven threads", jobs: 7, ..PLAIN },
    Trial { name: "files found in another order", jobs: 2, shuffle: Some(0x5EED), ..PLAIN },
    Trial { name: "a copy in another folder", jobs: 3, is_moved: true, ..PLAIN },
    Trial { name: "another environment", jobs: 2, has_other_environment: true, ..PLAIN },
];

/// What [`verify`] found.
#[derive(Debug)]
pub enum Verdict {
    /// Every bake agrees with the published pack.
    Current,
    /// A trial gave other bytes than the first bake, which differ in this way, or failed.
    Unstable(Trial, Result<Diff, String>),
    /// This source changed while the trials ran, so they prove nothing.
    Disturbed(PathBuf),
    /// The bakes agree, and nothing is published.
    Missing,
    /// The bakes agree, and what is published is no pack.
    Damaged(groundplan_pack::Error),
    /// The bakes agree, and differ from the published pack in this way.
    Stale(Diff),
}

/// Compares `bake` with [`TRIALS`] run by `program`, a `groundplan` binary, and with the published
/// pack. It writes only to a temporary folder.
///
/// # Panics
///
/// If `bake` made no pack.
pub fn verify(project: &Project, bake: &Bake, program: &Path) -> Result<Verdict, Error> {
    let verdict = compare(project, bake, program);
    // A change to the sources explains any outcome, even a failure to copy them.
    bake.changed_input().map_or(verdict, |changed| Ok(Verdict::Disturbed(changed)))
}

fn compare(project: &Project, bake: &Bake, program: &Path) -> Result<Verdict, Error> {
    let (bytes, expected) =
        bake.pack.as_ref().zip(bake.open()).expect("only a bake that made a pack is verified");
    for trial in TRIALS {
        let scratch =
            tempfile::tempdir().map_err(Error::of("create a folder in", std::env::temp_dir()))?;
        let outcome = match trial.run(project, &bake.inputs, program, scratch.path())? {
            Ok(path) => match differing(&path, bytes).map_err(Error::of("read", path))? {
                None => continue,
                Some(other) => Ok(other),
            },
            Err(failure) => Err(failure),
        };
        let account = outcome.and_then(|other| {
            let other = Pack::open(&other).map_err(|error| error.to_string())?;
            Ok(Diff::new(&expected, &other, MAX_TYPES_NAMED))
        });
        return Ok(Verdict::Unstable(trial, account));
    }
    Ok(match differing(&project.pack_path(), bytes) {
        Ok(None) => Verdict::Current,
        Ok(Some(published)) => match Pack::open(&published) {
            Ok(published) => Verdict::Stale(Diff::new(&published, &expected, MAX_TYPES_NAMED)),
            Err(error) => Verdict::Damaged(error),
        },
        Err(error) if error.kind() == io::ErrorKind::NotFound => Verdict::Missing,
        Err(error) => return Err(Error::of("read", project.pack_path())(error)),
    })
}

/// The contents of the file, unless they are `expected`.
fn differing(path: &Path, expected: &[u8]) -> io::Result<Option<Vec<u8>>> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    (!replace::holds(path, expected)?).then(|| fs::read(path)).transpose()
}

impl Trial {
    /// The path of the pack that the trial makes, or what it printed when it failed.
    fn run(
        self,
        project: &Project,
        inputs: &Inputs,
        program: &Path,
        scratch: &Path,
    ) -> Result<Result<PathBuf, String>, Error> {
        let absolute = |path: &Path| std::path::absolute(path).map_err(Error::of("find", path));
        let mut src = absolute(&project.src)?;

        if self.is_moved {
            src = copy_inputs(project, inputs, &scratch.join("another folder é"))
                .map_err(Error::of("copy", &src))?;
        }
        let program =
            if program.components().count() > 1 { absolute(program)? } else { program.to_owned() };
        let out = scratch.join("out");
        let mut command = Command::new(&program);
        command
            .arg("bake")
            .arg(src)
            .arg("--out")
            .arg(&out)
            .arg("--exclude")
            .arg(absolute(&project.out)?);
        command.args(["--message-format", "short", "--jobs", &self.jobs.to_string()]);
        command.args(project.engine.iter().flat_map(|engine| ["--engine", engine.name]));
        command.args(project.art_search.iter().map(|folder| format!("--art-search={folder}")));
        command.args(project.rules.iter().map(|file| format!("--rules={file}")));
        command.args(project.art.iter().map(|file| format!("--art={file}")));
        command.args(self.shuffle.map(|seed| format!("--shuffle={seed}")));
        if self.has_other_environment {
            // A program cannot start without these.
            let needed = ["PATH", "SystemRoot", "LD_LIBRARY_PATH"]
                .map(|name| Some((name, std::env::var_os(name)?)));
            command.env_clear().envs(needed.into_iter().flatten()).current_dir(scratch);
            command.envs([
                ("TZ", "Pacific/Kiritimati"),
                ("LC_ALL", "tr_TR.UTF-8"),
                ("SOURCE_DATE_EPOCH", "1"),
            ]);
            command.env("HOME", scratch).env("USER", "another");
        }
        let output = command.stdin(Stdio::null()).output().map_err(Error::of("run", &program))?;
        if !output.status.success() {
            return Ok(Err(format!(
                "{}: {}",
                output.status,
                String::from_utf8_lossy(&output.stderr).trim()
            )));
        }
        Ok(Ok(out.join(PACK_FILE_NAME)))
    }
}

/// Copies what the bake depended on below `root`, and returns the project's folder there.
///
/// The copy lies as deep as the original, so that paths that start with `..` lead to copies too.
fn copy_inputs(project: &Project, inputs: &Inputs, root: &Path) -> io::Result<PathBuf> {
    let real_src = fs::canonicalize(&project.src)?;
    let names = real_src.components().filter(|part| matches!(part, Component::Normal(_)));
    let src: PathBuf = root.components().chain(names).collect();
    fs::create_dir_all(&src)?;
    let moved = |path: &PathBuf| {
        let inner = path.strip_prefix(&project.src).ok()?;
        let climbs = inner.components().filter(|part| *part == Component::ParentDir).count();
        (inner.is_relative() && climbs < real_src.components().count()).then(|| src.join(inner))
    };
    inputs.folders().iter().filter_map(moved).try_for_each(fs::create_dir_all)?;

    for (path, copy) in inputs.files().filter_map(|path| Some((path, moved(path)?))) {
        replace::create_parent(&copy)?;
        io::copy(&mut fs::File::open(path)?, &mut fs::File::create(copy)?)?;
    }
    create_names(inputs.named().iter().filter_map(moved))?;
    Ok(src)
}

/// Makes an empty file for each path that has none. A link to the last is far cheaper than a file.
fn create_names(paths: impl Iterator<Item = PathBuf>) -> io::Result<()> {
    let mut last = None;
    for path in paths {
        if last.as_ref().is_none_or(|last| fs::hard_link(last, &path).is_err()) && !path.exists() {
            fs::File::create(&path)?;
            last = Some(path);
        }
    }
    Ok(())
}
