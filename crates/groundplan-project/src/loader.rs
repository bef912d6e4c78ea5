//! Finds and reads files for one load, and records what the result depends on.

use std::{hash::Hash, sync::Arc};

use groundplan_compiler::{Code, Diagnostic, FilePlace, Manifest, Span};
use rayon::prelude::*;
use xxhash_rust::xxh3::Xxh3Default;

use crate::{
    cache::{Cache, Cached},
    error::Error,
    files::{Files, Kind},
    inputs::{InputFile, Inputs},
    listing::Entry,
    options::Options,
    parse::Parse,
    patterns::Ignored,
    tree::{Reach, Tree, split},
};

pub(crate) struct Loader<'a> {
    pub options: &'a Options,
    pub tree: Tree<'a>,
    pub manifest: Arc<Manifest>,
    pub ignored: Arc<Ignored>,
    /// The problems so far. After an error nothing is compiled.
    pub diagnostics: Vec<Diagnostic>,
    /// The paths of the files that have been read as sources.
    pub paths_read: Vec<String>,
    cache: &'a mut Cache,
    inputs: Inputs,
    fingerprint: Xxh3Default,
}

impl<'a> Loader<'a> {
    pub fn new(files: &'a dyn Files, options: &'a Options, cache: &'a mut Cache) -> Self {
        Self {
            options,
            tree: Tree::new(files, &options.src),
            manifest: Arc::default(),
            ignored: Arc::default(),
            diagnostics: Vec::new(),
            paths_read: Vec::new(),
            cache,
            inputs: Inputs::default(),
            fingerprint: Xxh3Default::new(),
        }
    }

    pub fn has_error(&self) -> bool {
        Diagnostic::any_error(&self.diagnostics)
    }

    /// The real spelling of a path that need not exist.
    pub fn find(&mut self, path: &str, kind: Kind) -> Option<String> {
        self.try_find(path, kind).unwrap_or_else(|error| {
            self.report_unreadable(split(path).0, &error);
            None
        })
    }

    /// As [`Self::find`], for a path that the user has named, so that a failure to look is an error.
    pub fn try_find(&mut self, path: &str, kind: Kind) -> Result<Option<String>, Error> {
        let matches = self.tree.look_up(path, kind)?;
        if let [one, other, ..] = &matches[..] {
            self.report_ambiguity(one, other);
        }
        Ok(matches.into_iter().next())
    }

    /// The real spelling of a path that the user names, perhaps at `span`. It is an error if there is none.
    pub fn require(
        &mut self,
        path: &str,
        span: Option<Span>,
        kind: Kind,
    ) -> Result<Option<String>, Error> {
        let found = self.try_find(path, kind)?;
        if found.is_none() {
            self.report_missing(path, span, kind);
        }
        Ok(found)
    }

    /// The files up to `depth` levels below `root` that the result depends on.
    pub fn walk(
        &mut self,
        root: &str,
        depth: usize,
        skips: impl Fn(&str, &Entry) -> bool,
    ) -> Result<Vec<String>, Error> {
        let walk = self
            .tree
            .walk(root, &Reach { depth, outputs: &self.options.outputs, skips: &skips })?;
        for (folder, error) in &walk.unreadable {
            self.report_unreadable(folder, error);
        }
        self.tree.dependencies.extend(walk.folders);
        Ok(walk.files)
    }

    /// Reads sources in parallel. One that is refused is reported, and gives `None`.
    pub fn read<T: Parse>(&mut self, places: Vec<FilePlace>) -> Result<Vec<Option<Arc<T>>>, Error> {
        let results = self.read_through_cache::<T>(&places);
        let mut parsed = Vec::with_capacity(places.len());
        for (place, result) in places.into_iter().zip(results) {
            let (file, cached) = result?;
            (&place.label, cached.hash).hash(&mut self.fingerprint);
            self.inputs.files.push(file);
            self.paths_read.push(place.path);
            parsed.push(cached.parsed().map_err(|refusal| self.diagnostics.push(*refusal)).ok());
        }
        Ok(parsed)
    }

    /// Reads files that the pack does not depend on. One that is refused gives `None`.
    pub fn peek<T: Parse>(&mut self, places: &[FilePlace]) -> Vec<Result<Option<Arc<T>>, Error>> {
        let results = self.read_through_cache::<T>(places);
        results.into_iter().map(|result| Ok(result?.1.parsed().ok())).collect()
    }

    fn read_through_cache<T: Parse>(
        &mut self,
        places: &[FilePlace],
    ) -> Vec<Result<(InputFile, Cached), Error>> {
        let (cache, files) = (&*self.cache, self.tree.files);
        let paths: Vec<_> = places.iter().map(|place| self.tree.path(&place.path)).collect();
        let results = paths.into_par_iter().zip(places).map(|(path, place)| {
            let cached = cache.read::<T>(files, &path, place).map_err(Error::of("read", &path))?;
            Ok((InputFile { path, stamp: cached.stamp }, cached))
        });
        let results: Vec<_> = results.collect();
        for (place, result) in places.iter().zip(&results) {
            if let Ok((_, cached)) = result {
                self.cache.insert::<T>(place.clone(), cached.clone());
            }
        }
        results
    }

    /// Records that the result depends on a file's being there.
    pub fn depend_on_name(&mut self, path: &str) {
        path.hash(&mut self.fingerprint);
        self.inputs.named.push(self.tree.path(path));
    }

    /// Records that the result depends on something else about the files.
    pub fn depend_on(&mut self, fact: impl Hash) {
        fact.hash(&mut self.fingerprint);
    }

    pub fn report_missing(&mut self, path: &str, span: Option<Span>, kind: Kind) {
        let noun = if kind == Kind::Folder { "folder" } else { "file" };
        let hint = format!("paths count from the project's folder, {}", self.options.src.display());
        let mut error = Code::MissingSource.error(format!("there is no {noun} `{path}`"), hint);
        error.span = span;
        self.diagnostics.push(error);
    }

    pub fn report_ambiguity(&mut self, one: &str, other: &str) {
        let message = format!("{one} and {other} differ only in letter case");
        self.diagnostics
            .push(Code::AmbiguousFile.error(message, "keep one; Windows cannot hold both"));
    }

    pub fn report_unreadable(&mut self, path: &str, error: &Error) {
        if !self.ignored.contains(path) {
            let message = format!("{path} is left out, since it cannot be read: {}", error.cause());
            let hint = "make it readable, or add it to the manifest's `ignore`";
            self.diagnostics.push(Code::UnreadSource.warning(message, hint));
        }
    }

    /// What the load has depended on. `outcome` is anything else that tells one result from another.
    pub fn finish(mut self, outcome: impl Hash) -> Inputs {
        outcome.hash(&mut self.fingerprint);
        let Inputs { mut files, mut named, .. } = self.inputs;
        files.sort_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
        // An archive can be read more than once. Its first stamp is kept, so that a write between
        // the reads is noticed.
        files.dedup_by(|a, b| a.path.as_os_str() == b.path.as_os_str());
        named.sort_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
        let folders = self.tree.dependencies.iter().map(|folder| self.tree.path(folder)).collect();
        Inputs { files, folders, named, fingerprint: self.fingerprint.digest() }
    }
}
