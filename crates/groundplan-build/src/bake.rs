//! Compiling a project.

use std::{mem, path::PathBuf};

use groundplan_compiler::{
    Compiled, Diagnostic, Model, Offer, Severity, SourceMap, compile_and_offer,
};
use groundplan_pack::Pack;
use groundplan_project::{Discovery, Error, Inputs, Layout, Workspace};

use crate::{project::Project, render::Printer};

/// The outcome of compiling a project. Nothing has been written yet.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Bake {
    /// The pack, unless there was an error. A denied warning leaves it here, and unpublished.
    pub pack: Option<Vec<u8>>,
    /// How many types the pack has.
    pub n_types: usize,
    /// Whether the pack may be published.
    pub succeeded: bool,
    /// Every problem, the worst first and then in order of file and position.
    pub diagnostics: Vec<Diagnostic>,
    /// How many warnings the baseline has silenced.
    pub n_accepted: usize,
    /// The files that the diagnostics and the model point into.
    pub sources: SourceMap,
    /// The engine and the INI files that were used, unless discovery failed.
    pub layout: Option<Layout>,
    /// What it depended on.
    pub inputs: Inputs,
    compiled: Option<Compiled>,
    /// Kept so that a second look at the sources need not parse them again.
    workspace: Option<Workspace>,
}

impl Project {
    /// Finds, reads and compiles the sources.
    pub fn bake(&self) -> Result<Bake, Error> {
        let mut workspace = self.workspace();
        let loaded = workspace.load();
        let bake = Bake::new(self, loaded.discovery?, loaded.inputs, None, None);
        Ok(Bake { workspace: Some(workspace), ..bake })
    }
}

impl Bake {
    /// Compiles what was found, using what still holds of `previous`. `offer` gets the pack as early as can be.
    pub(crate) fn new(
        project: &Project,
        discovery: Discovery,
        inputs: Inputs,
        previous: Option<&Self>,
        offer: Option<Offer<'_>>,
    ) -> Self {
        match discovery {
            Discovery::Broken { diagnostics, sources } => {
                Self { diagnostics, sources, inputs, ..Self::default() }
            }
            Discovery::Ready { input, layout } => {
                let mut compiled = compile_and_offer(
                    input,
                    previous.and_then(|bake| bake.compiled.as_ref()),
                    offer,
                );
                let is_denied = project.deny_warnings && !compiled.diagnostics.is_empty();
                Self {
                    succeeded: compiled.pack.is_some() && !is_denied,
                    n_types: compiled.model.as_ref().map_or(0, Model::n_types),
                    pack: compiled.pack.take(),
                    diagnostics: mem::take(&mut compiled.diagnostics),
                    sources: mem::take(&mut compiled.sources),
                    n_accepted: compiled.n_accepted,
                    layout: Some(layout),
                    inputs,
                    compiled: Some(compiled),
                    workspace: None,
                }
            }
        }
    }

    /// A reader of the pack, if there is one.
    pub fn open(&self) -> Option<Pack<'_>> {
        Some(Pack::open(self.pack.as_ref()?).expect("the compiler writes sound packs"))
    }

    /// Every type with the places that its values came from, if the compiler got that far.
    pub fn model(&self) -> Option<&Model> {
        self.compiled.as_ref()?.model.as_ref()
    }

    /// How many diagnostics have this severity.
    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count()
    }

    /// What prints its diagnostics.
    pub fn printer<'a>(&'a self, project: &'a Project) -> Printer<'a> {
        Printer { sources: &self.sources, src: &project.src }
    }

    /// Looks at the sources again, and names one that was touched, added or removed since they were read.
    pub(crate) fn changed_input(&self) -> Option<PathBuf> {
        self.workspace.clone()?.load().inputs.difference_from(&self.inputs).cloned()
    }
}
