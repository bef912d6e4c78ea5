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
    /// A seed by which to shuffle the files found. It must not change the pack.
    pub shuffle: Option<u64>,
}

impl Options {
    /// No overrides.
    pub fn new(src: impl Into<PathBuf>) -> Self {
        Self {
            src: src.into(),
            outputs: Vec::new(),
            engine: None,
            art_search: Vec::new(),
            shuffle: None,
        }
    }
}
