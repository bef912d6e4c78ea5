//! All the parsed files of one bake.

use std::sync::Arc;

use foldhash::HashSet;

use super::{
    baseline::Baseline, definition::DefinitionFile, ini_chain::IniChain, ini_file::IniFile,
    manifest::Manifest,
};
use crate::{
    base::{Diagnostic, FileId, SourceMap},
    engine::{Engine, GameFiles},
    model::Carried,
};

/// Everything that a bake depends on, already parsed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Input {
    /// Whose rules apply.
    pub engine: &'static Engine,
    /// The manifest, or an empty one. Its lists of files are for the caller, who reads them.
    pub manifest: Arc<Manifest>,
    /// One pass each, in order.
    pub rules: Vec<IniChain>,
    /// Merged, in order.
    pub art: Vec<IniChain>,
    /// Vinifera's `THEATERS.INI`.
    pub theaters_file: Option<Arc<IniFile>>,
    /// In any order.
    pub definitions: Vec<Arc<DefinitionFile>>,
    /// Definitions that change or add types, in the order in which they apply.
    pub patches: Vec<Arc<DefinitionFile>>,
    /// The art on disk, if it is to be searched.
    pub art_files: Option<Arc<GameFiles>>,
    /// Warnings that the caller found while gathering the files. They are reported with the rest.
    pub warnings: Vec<Diagnostic>,
    /// The warnings that the project has accepted.
    pub baseline: Option<Arc<Baseline>>,
    /// Whether to be pedantic even if the manifest does not ask for it.
    pub is_pedantic: bool,
    /// Whether every line of an INI type becomes a property, for a person to read.
    pub carries_every_line: bool,
    /// Whether the model notes the INI values that name a type.
    pub keeps_references: bool,
}

impl Input {
    /// No files yet.
    pub fn new(engine: &'static Engine) -> Self {
        Self {
            engine,
            manifest: Arc::default(),
            rules: Vec::new(),
            art: Vec::new(),
            definitions: Vec::new(),
            patches: Vec::new(),
            art_files: None,
            warnings: Vec::new(),
            theaters_file: None,
            baseline: None,
            is_pedantic: false,
            carries_every_line: false,
            keeps_references: false,
        }
    }

    /// Every rules file, includes too.
    pub fn rules_files(&self) -> impl Iterator<Item = &Arc<IniFile>> + Clone {
        self.rules.iter().flat_map(IniChain::files)
    }

    /// Every art file, includes too.
    pub fn art_ini_files(&self) -> impl Iterator<Item = &Arc<IniFile>> + Clone {
        self.art.iter().flat_map(IniChain::files)
    }

    pub(crate) fn is_pedantic(&self) -> bool {
        self.is_pedantic || self.manifest.is_pedantic
    }

    pub(crate) fn carried(&self) -> Carried {
        match self.manifest.every_property {
            _ if !self.engine.is_game() => Carried::Named,
            _ if self.carries_every_line => Carried::Written,
            Some(_) => Carried::Known,
            None => Carried::Named,
        }
    }

    /// The definitions and then the patches.
    pub(crate) fn toml_files(&self) -> impl Iterator<Item = &Arc<DefinitionFile>> + Clone {
        self.definitions.iter().chain(&self.patches)
    }

    /// The same, with the definitions in order of path.
    pub(crate) fn toml_files_in_order(&self) -> Vec<&DefinitionFile> {
        let mut files: Vec<_> = self.toml_files().map(Arc::as_ref).collect();
        files[..self.definitions.len()].sort_unstable_by_key(|file| file.source.path());
        files
    }

    pub(crate) fn sources(&self) -> SourceMap {
        let ini = self
            .rules_files()
            .chain(self.art_ini_files())
            .chain(&self.theaters_file)
            .map(|file| file.source());
        let toml = self.toml_files().map(|file| &file.source).chain(self.manifest.source());
        let mut sources = SourceMap::default();
        ini.chain(toml)
            .chain(self.baseline.as_ref().map(|it| &it.source))
            .for_each(|source| sources.insert(source));
        sources
    }

    /// The definitions files of which some part could not be read.
    pub(crate) fn incomplete_files(&self) -> HashSet<FileId> {
        self.toml_files().filter(|file| file.is_incomplete()).map(|file| file.source.id()).collect()
    }

    /// The problems that each file has on its own.
    pub(crate) fn diagnostics(&self) -> Vec<Diagnostic> {
        let mut diagnostics = [&self.warnings[..], &self.manifest.diagnostics].concat();
        let chains = self.rules.iter().chain(&self.art);
        diagnostics.extend(chains.flat_map(|chain| chain.diagnostics(self.engine)));
        diagnostics
            .extend(self.theaters_file.iter().flat_map(|file| file.diagnostics(self.engine)));
        diagnostics.extend(self.baseline.iter().flat_map(|it| &it.diagnostics).cloned());
        diagnostics.extend(self.toml_files().flat_map(|file| &file.diagnostics).cloned());
        diagnostics
    }
}
