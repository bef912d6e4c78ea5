//! Writes the pack, and the files that a build system needs beside it.

use std::{
    fs,
    path::PathBuf,
    time::{Duration, SystemTime},
};

use groundplan_compiler::Schema;
use groundplan_pack::Pack;
use groundplan_project::{Error, Inputs};

use crate::{
    bake::Bake,
    codegen,
    depfile::{Depfile, misread_by_cmake},
    destination::{Destination, Format},
    project::Project,
};

/// What to write besides the pack.
#[derive(Clone, Debug, Default)]
pub struct Outputs {
    /// A list of dependencies in Make syntax.
    pub depfile: Option<PathBuf>,
    /// A file to touch after every successful bake, even one that leaves the pack as it was.
    pub stamp: Option<PathBuf>,
    /// Rust code: the types' keys, and the types of the schema.
    pub rust: Option<PathBuf>,
    /// The same as a C header.
    pub c_header: Option<PathBuf>,
}

/// What [`Bake::publish`] did.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Published {
    /// Whether the pack was written. One that has not changed is left alone.
    pub pack_changed: bool,
    /// Inputs whose paths Make syntax cannot spell. The depfile makes the step always run instead.
    pub unspellable: Vec<PathBuf>,
    /// An input whose path CMake would misread, so that it would always run the step.
    pub misread_by_cmake: Option<PathBuf>,
}

impl Bake {
    /// Writes the pack and `outputs`, each whole or not at all. Nothing is written if the bake
    /// failed, or if any of the paths holds something that would be lost.
    pub fn publish(
        &self,
        project: &Project,
        outputs: &Outputs,
    ) -> Result<Option<Published>, Error> {
        let Some(bytes) = self.pack.as_ref().filter(|_| self.succeeded) else { return Ok(None) };
        let claim = |path: &Option<PathBuf>, format| {
            path.as_ref().map(|path| Destination::claim(path, format, &self.inputs)).transpose()
        };
        let pack_path = project.pack_path();
        let pack = Destination::claim(&pack_path, Format::Pack, &self.inputs)?;
        let rust = claim(&outputs.rust, Format::Code)?;
        let c_header = claim(&outputs.c_header, Format::Code)?;
        let depfile = claim(&outputs.depfile, Format::Depfile)?;
        let stamp = claim(&outputs.stamp, Format::Stamp)?;
        let others = [&rust, &c_header, &depfile, &stamp].into_iter().flatten();
        Destination::check_distinct(&[&pack].into_iter().chain(others).collect::<Vec<_>>())?;
        let target = outputs.stamp.as_ref().unwrap_or(&pack_path);
        let rule = outputs
            .depfile
            .as_ref()
            .map(|path| Depfile::new(target, &self.inputs).map_err(Error::of("write", path)));
        let depfile = depfile.zip(rule.transpose()?);

        for (destination, (_, code)) in
            [rust, c_header].into_iter().flatten().zip(self.generate_code(outputs))
        {
            destination.write(code.as_bytes())?;
        }
        let mut published = Published::default();
        if let Some((destination, rule)) = &depfile {
            destination.write(rule.text().as_bytes())?;
            published.unspellable.clone_from(&rule.unspellable);
            published.misread_by_cmake = misread_by_cmake(&self.inputs).cloned();
        }
        published.pack_changed = pack.write(bytes)?;
        self.mark_done(stamp.as_ref(), depfile)?;
        Ok(Some(published))
    }

    /// The path and the text of the Rust and then the C that `outputs` asks for.
    pub(crate) fn generate_code(&self, outputs: &Outputs) -> Vec<(PathBuf, String)> {
        let generate = |path: &Option<PathBuf>, language: fn(&Pack<'_>, &Schema) -> String| {
            Some((path.clone()?, language(&self.open()?, self.model()?.schema())))
        };
        [generate(&outputs.rust, codegen::rust), generate(&outputs.c_header, codegen::c_header)]
            .into_iter()
            .flatten()
            .collect()
    }

    /// Touches the stamp, and sees to it that a change made during the bake leads to another.
    ///
    /// The sources are looked at after the touch. A change from before that look is found by it,
    /// and one from after it is newer than the stamp.
    fn mark_done(
        &self,
        stamp: Option<&Destination>,
        depfile: Option<(Destination, Depfile)>,
    ) -> Result<(), Error> {
        if let Some(stamp) = stamp {
            stamp.touch(|now| just_before(now, &self.inputs))?;
        }
        if stamp.is_none() && depfile.is_none() || self.changed_input().is_none() {
            return Ok(());
        }
        // Ninja goes by the time in its own log, so an old stamp is not enough.
        if let Some((destination, mut rule)) = depfile {
            rule.force_next_build();
            destination.write(rule.text().as_bytes())?;
        }
        stamp.map_or(Ok(()), |stamp| stamp.touch(|_| SystemTime::UNIX_EPOCH))
    }
}

/// A file system's clock moves in steps, so a later change could get the same time as the stamp.
/// This sets the stamp a little back, but not behind any input.
fn just_before(now: SystemTime, inputs: &Inputs) -> SystemTime {
    let times = inputs
        .files()
        .chain(inputs.folders())
        .filter_map(|path| fs::metadata(path).ok()?.modified().ok());
    times.fold(now - Duration::from_micros(1), SystemTime::max).min(now)
}
