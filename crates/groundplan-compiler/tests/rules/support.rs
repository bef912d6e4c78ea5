//! Bakes a project that exists only in memory.

use std::{io::Read, path::Path, sync::Arc};

use groundplan_build::{dump, render::Printer};
use groundplan_compiler::{Diagnostic, SourceMap, compile};
use groundplan_pack::Pack;
use groundplan_project::{Discovery, Files, Memory, Options, Workspace};

pub use crate::fixtures::*;

const SRC: &str = "assets_src";

pub struct Project(Arc<Memory>);

impl Project {
    pub fn new() -> Self {
        Self(Arc::default()).with(".keep", "")
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        self.0.write(Path::new(SRC).join(path), bytes);
    }

    pub fn remove(&self, path: &str) {
        self.0.remove(Path::new(SRC).join(path));
    }

    pub fn read(&self, path: &str) -> String {
        let mut text = String::new();
        if let Ok(mut file) = self.0.open(&Path::new(SRC).join(path), 0) {
            file.read_to_string(&mut text).unwrap();
        }
        text
    }

    pub fn workspace(&self) -> Workspace {
        Workspace::new(self.0.clone(), Options::new(SRC))
    }

    fn compile(&self) -> (Option<Vec<u8>>, Vec<Diagnostic>, SourceMap) {
        match self.workspace().load().discovery.unwrap() {
            Discovery::Ready { input, .. } => {
                let compiled = compile(input, None);
                (compiled.pack, compiled.diagnostics, compiled.sources)
            }
            Discovery::Broken { diagnostics, sources } => (None, diagnostics, sources),
        }
    }

    pub fn bake(&self) -> Baked {
        let (pack, diagnostics, sources) = self.compile();
        let printer = Printer { sources: &sources, src: Path::new(".") };
        let dump = pack.as_ref().map(|bytes| {
            let mut text = Vec::new();
            dump::write(&Pack::open(bytes).unwrap(), &mut text).unwrap();
            serde_json::from_slice(&text).unwrap()
        });
        Baked {
            status: pack.is_none().into(),
            dump: dump.unwrap_or_default(),
            diagnostics: diagnostics.iter().map(|it| json!(printer.json(it))).collect(),
            bytes: pack.unwrap_or_default(),
        }
    }

    /// The diagnostics as a person sees them.
    pub fn messages(&self) -> String {
        let (_, diagnostics, sources) = self.compile();
        Printer { sources: &sources, src: Path::new(".") }.human(&diagnostics, false)
    }
}
