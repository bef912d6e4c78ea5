//! A project's folders and settings.

use std::{path::PathBuf, sync::Arc};

use groundplan_compiler::Engine;
use groundplan_project::{BaselineChoice, Disk, Options, Workspace};

/// The pack's name in the output folder.
pub const PACK_FILE_NAME: &str = "groundplan.pack";

/// A folder of sources, and the choices that override its manifest.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Project {
    /// The folder of sources.
    pub src: PathBuf,
    /// The folder for the pack. It is never read as source.
    pub out: PathBuf,
    /// Another folder that is not to be read as source.
    pub exclude: Option<PathBuf>,
    /// The engine, in place of the manifest's or the inferred one.
    pub engine: Option<&'static Engine>,
    /// More folders to search for art, counted from `src`.
    pub art_search: Vec<String>,
    /// Rules files in place of the manifest's or the standard ones, counted from `src`.
    pub rules: Vec<String>,
    /// The same for the art files.
    pub art: Vec<String>,
    /// Which warnings are accepted.
    pub baseline: BaselineChoice,
    /// Whether to report what is often harmless, and what is Westwood's own.
    pub is_pedantic: bool,
    /// Whether every line of an INI type becomes a property, for a person to read.
    pub carries_every_line: bool,
    /// Whether the model notes the INI values that name a type.
    pub keeps_references: bool,
    /// Whether a warning fails the bake.
    pub deny_warnings: bool,
    /// A seed by which to shuffle the files found. It must not change the pack.
    pub shuffle: Option<u64>,
}

impl Project {
    /// A project with no overrides.
    pub fn new(src: impl Into<PathBuf>, out: impl Into<PathBuf>) -> Self {
        Self {
            src: src.into(),
            out: out.into(),
            exclude: None,
            engine: None,
            art_search: Vec::new(),
            rules: Vec::new(),
            art: Vec::new(),
            baseline: BaselineChoice::default(),
            is_pedantic: false,
            carries_every_line: false,
            keeps_references: false,
            deny_warnings: false,
            shuffle: None,
        }
    }

    /// Where the pack goes.
    pub fn pack_path(&self) -> PathBuf {
        self.out.join(PACK_FILE_NAME)
    }

    pub(crate) fn workspace(&self) -> Workspace {
        let mut options = Options::new(&self.src);
        options.outputs = self.exclude.iter().chain([&self.out]).cloned().collect();
        options.engine = self.engine;
        options.art_search.clone_from(&self.art_search);
        options.rules.clone_from(&self.rules);
        options.art.clone_from(&self.art);
        options.baseline = self.baseline.clone();
        options.is_pedantic = self.is_pedantic;
        options.carries_every_line = self.carries_every_line;
        options.keeps_references = self.keeps_references;
        options.shuffle = self.shuffle;
        Workspace::new(Arc::new(Disk), options)
    }
}
