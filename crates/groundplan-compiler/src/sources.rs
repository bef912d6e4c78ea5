use std::sync::Arc;

use crate::{
    DefinitionFile, Diagnostic, Engine, GameFiles, IniChain, Manifest, TheaterSpec, engine,
};

/// Everything that a bake depends on, already parsed.
#[derive(Clone, Debug)]
pub struct Sources {
    /// Whose rules apply.
    pub engine: &'static Engine,
    /// The manifest, or an empty one. Its lists of files are for the caller, who reads them.
    pub manifest: Arc<Manifest>,
    /// One pass each, in order.
    pub rules: Vec<IniChain>,
    /// Merged, in order.
    pub art: Vec<IniChain>,
    /// In any order.
    pub definitions: Vec<Arc<DefinitionFile>>,
    /// The art on disk, if it is to be searched.
    pub art_files: Option<Arc<GameFiles>>,
    /// An ID whose types are to be [explained](crate::Explanation).
    pub explain: Option<String>,
}

impl Sources {
    /// No files yet.
    pub fn new(engine: &'static Engine) -> Self {
        Self {
            engine,
            manifest: Arc::default(),
            rules: Vec::new(),
            art: Vec::new(),
            definitions: Vec::new(),
            art_files: None,
            explain: None,
        }
    }

    /// The theaters: the manifest's, or else those of the rules, or else the engine's.
    pub fn theaters(&self) -> Vec<TheaterSpec> {
        engine::theaters(self, &mut Vec::new())
    }

    pub(crate) fn ini_chains(&self) -> impl Iterator<Item = &IniChain> {
        self.rules.iter().chain(&self.art)
    }

    pub(crate) fn n_bytes(&self) -> usize {
        let ini = self.ini_chains().flat_map(IniChain::files).map(|file| file.source());
        let toml = self.definitions.iter().map(|file| &file.source);
        ini.chain(toml).map(|source| source.text().len()).sum()
    }

    /// The problems that each file has on its own.
    pub(crate) fn parse_diagnostics(&self) -> Vec<Diagnostic> {
        let mut diagnostics = self.manifest.diagnostics.clone();
        diagnostics.extend(self.ini_chains().flat_map(|chain| chain.diagnostics(self.engine)));
        diagnostics.extend(self.definitions.iter().flat_map(|file| &file.diagnostics).cloned());
        diagnostics
    }
}
