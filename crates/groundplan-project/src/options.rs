//! What the caller chooses.

use std::path::PathBuf;

use groundplan_compiler::Engine;

/// A folder of sources, and the choices that override its manifest.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The folder of sources.
    pub src: PathBuf,
    /// Folders of output, which are never read as source.
    pub outputs: Vec<PathBuf>,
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
    /// A seed by which to shuffle the files found. It must not change the pack.
    pub shuffle: Option<u64>,
}

/// Which file of accepted warnings applies.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum BaselineChoice {
    /// `groundplan.baseline` in the project's folder, if it exists.
    #[default]
    Standard,
    /// This file, counted from the project's folder.
    Named(String),
    /// None at all.
    None,
}

impl Options {
    /// No overrides.
    pub fn new(src: impl Into<PathBuf>) -> Self {
        Self {
            src: src.into(),
            outputs: Vec::new(),
            engine: None,
            art_search: Vec::new(),
            rules: Vec::new(),
            art: Vec::new(),
            baseline: BaselineChoice::default(),
            is_pedantic: false,
            carries_every_line: false,
            keeps_references: false,
            shuffle: None,
        }
    }
}
