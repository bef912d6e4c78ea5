//! A project that lasts from one change to the next.

use std::{ffi::OsStr, mem, sync::Arc};

use groundplan_compiler::{Baseline, Code, Diagnostic, FilePlace, Input, Manifest, SourceMap};

use crate::{
    cache::Cache,
    error::Error,
    files::{Files, Kind},
    find::{self, Layout},
    inputs::Inputs,
    loader::Loader,
    options::{BaselineChoice, Options},
    patterns::Ignored,
    tree::{is_absence, split},
};

/// A project's folder, and what has been parsed of it so far.
#[derive(Clone, Debug)]
pub struct Workspace {
    files: Arc<dyn Files>,
    options: Options,
    cache: Cache,
}

/// The outcome of [`Workspace::load`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// What was found, unless something could not be read.
    pub discovery: Result<Discovery, Error>,
    /// What that depends on. After a failure, it is what had been looked at by then.
    pub inputs: Inputs,
}

/// The files of a project, or why they are not known.
#[derive(Debug)]
pub enum Discovery {
    /// Every file was found.
    Ready {
        /// The parsed files.
        input: Input,
        /// Which engine and INI files were chosen.
        layout: Layout,
    },
    /// There is an error, after which compiling the rest would only mislead.
    Broken {
        /// The problems.
        diagnostics: Vec<Diagnostic>,
        /// The files that they point into.
        sources: SourceMap,
    },
}

impl Workspace {
    /// A workspace that has read nothing yet.
    pub fn new(files: Arc<dyn Files>, options: Options) -> Self {
        Self { files, options, cache: Cache::default() }
    }

    /// Finds the files afresh, and parses those whose contents are new. It uses the current rayon pool.
    pub fn load(&mut self) -> Loaded {
        self.cache.begin_load();
        let mut loader = Loader::new(&*self.files, &self.options, &mut self.cache);
        let found = find_sources(&mut loader);
        let mut diagnostics = mem::take(&mut loader.diagnostics);
        let mut sources = SourceMap::default();
        loader.manifest.source().into_iter().for_each(|manifest| sources.insert(manifest));
        Diagnostic::sort_and_filter(&mut diagnostics, &sources, &loader.manifest.allow);

        let messages: Vec<_> = diagnostics.iter().map(|diagnostic| &diagnostic.message).collect();
        let inputs = loader.finish((messages, found.as_ref().err().map(Error::to_string)));
        if !matches!(found, Ok(Some(_))) {
            self.cache.keep_unused();
        }
        let discovery = found.map(|found| match found {
            Some((mut input, layout)) => {
                input.warnings = diagnostics;
                Discovery::Ready { input, layout }
            }
            None => Discovery::Broken { diagnostics, sources },
        });
        Loaded { discovery, inputs }
    }

    /// Has the next load read every file of this name again, since some ways of writing a file
    /// leave its size and time as they were. Returns whether the last load read any such file.
    pub fn distrust(&mut self, file_name: &OsStr) -> bool {
        self.cache.distrust(|place| file_name.eq_ignore_ascii_case(split(&place.path).1))
    }
}

/// Returns `None` if the loader has met an error.
fn find_sources(loader: &mut Loader<'_>) -> Result<Option<(Input, Layout)>, Error> {
    read_manifest(loader)?;
    if loader.has_error() {
        return Ok(None);
    }
    let mut definitions = find::definitions(loader)?;
    let has_definitions = definitions.iter().flatten().any(|file| file.is_meant_as_such());
    let mut game = find::GameFolder::new(loader, has_definitions);
    let Some((mut input, layout)) = find::ini_files(loader, &mut game)? else { return Ok(None) };
    // The TOML files of a mod that has no definitions belong to its tools.
    if !has_definitions && !input.rules.is_empty() && loader.manifest.definitions.is_none() {
        definitions[0].clear();
    }
    input.baseline = read_baseline(loader)?;
    input.keeps_references = loader.options.keeps_references;
    input.is_pedantic = loader.options.is_pedantic;
    input.carries_every_line = loader.options.carries_every_line;
    input.manifest = Arc::clone(&loader.manifest);
    [input.definitions, input.patches] = definitions;
    input.art_files = find::art_files(loader, &input, &game)?;
    if loader.has_error() {
        return Ok(None);
    }
    find::unread_sources(loader, input.engine)?;
    Ok(Some((input, layout)))
}

fn read_baseline(loader: &mut Loader<'_>) -> Result<Option<Arc<Baseline>>, Error> {
    let path = match &loader.options.baseline {
        BaselineChoice::Standard => loader.find(Baseline::FILE_NAME, Kind::File),
        BaselineChoice::Named(path) => loader.require(path, None, Kind::File)?,
        BaselineChoice::None => None,
    };
    Ok(loader.read(Vec::from_iter(path.as_deref().map(FilePlace::loose)))?.pop().flatten())
}

fn read_manifest(loader: &mut Loader<'_>) -> Result<(), Error> {
    let src = &loader.options.src;
    loader.tree.dependencies.insert(String::new());
    if let Err(error) = loader.tree.list("") {
        let message = match loader.tree.files.stamp(src) {
            Ok(stamp) if stamp.kind() == Kind::File => {
                format!("{} is a file, not a folder", src.display())
            }
            _ if is_absence(error.cause()) => format!("there is no folder {}", src.display()),
            _ => return Err(error),
        };
        let hint = "name the folder that holds the sources, or start one with `groundplan init`";
        loader.diagnostics.push(Code::MissingSource.error(message, hint));
        return Ok(());
    }
    let Some(path) = loader.find(Manifest::FILE_NAME, Kind::File) else { return Ok(()) };
    loader.manifest = loader.read(vec![FilePlace::loose(&path)])?.remove(0).unwrap_or_default();
    if Diagnostic::any_error(&loader.manifest.diagnostics) {
        loader.diagnostics.extend(loader.manifest.diagnostics.iter().cloned());
    }
    match Ignored::new(&loader.manifest.ignore) {
        Ok(ignored) => loader.ignored = ignored.into(),
        Err(error) => loader.diagnostics.push(*error),
    }
    Ok(())
}
