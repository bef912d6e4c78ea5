//! Finds the TOML definitions.

use std::sync::Arc;

use globset::GlobBuilder;
use groundplan_compiler::{Code, DefinitionFile, Manifest, Written};

use super::{Discovery, tree::Kind};
use crate::Error;

impl Discovery<'_> {
    pub(super) fn read_definitions(&mut self) -> Result<Vec<Arc<DefinitionFile>>, Error> {
        let manifest = Arc::clone(&self.manifest);
        let mut paths = match &manifest.definitions {
            None => self.all_toml_below("")?,
            Some(patterns) => {
                let mut paths = Vec::new();
                for pattern in patterns {
                    paths.append(&mut self.expand(pattern)?);
                }
                paths.sort_unstable();
                paths.dedup();
                paths
            }
        };
        if let Some(seed) = self.project.shuffle {
            fastrand::Rng::with_seed(seed).shuffle(&mut paths);
        }
        self.cache.definitions(&self.tree, &paths)
    }

    fn all_toml_below(&mut self, folder: &str) -> Result<Vec<String>, Error> {
        let is_toml = |path: &str| {
            path.rsplit_once('.').is_some_and(|(_, it)| it.eq_ignore_ascii_case("toml"))
        };
        self.matching(folder, usize::MAX, is_toml)
    }

    fn matching(
        &mut self,
        folder: &str,
        depth: usize,
        matches: impl Fn(&str) -> bool,
    ) -> Result<Vec<String>, Error> {
        let files = self.tree.walk(folder, depth)?.into_iter().map(|(path, _)| path);
        let wanted = files.filter(|path| {
            let name = path.rsplit('/').next().unwrap_or_default();
            let is_reserved =
                [Manifest::FILE_NAME, "Cargo.toml"].iter().any(|it| it.eq_ignore_ascii_case(name));
            !is_reserved && matches(path[folder.len()..].trim_start_matches('/'))
        });
        Ok(wanted.collect())
    }

    /// The files that one entry of `definitions` means: a file, a folder or a pattern.
    fn expand(&mut self, written: &Written) -> Result<Vec<String>, Error> {
        let text = written.text.replace('\\', "/");
        if let Some(file) = self.find(&text, Kind::File)? {
            return Ok(vec![file]);
        }
        let fixed = text
            .find(['*', '?', '[', '{'])
            .map_or(text.len(), |wild| text[..wild].rfind('/').map_or(0, |slash| slash + 1));
        let (folder, pattern) = text.split_at(fixed);
        let paths = match (self.find(folder, Kind::Folder)?, pattern) {
            (None, _) => Vec::new(),
            (Some(folder), "") => self.all_toml_below(&folder)?,
            (Some(folder), _) => match GlobBuilder::new(pattern)
                .case_insensitive(true)
                .literal_separator(true)
                .build()
            {
                Ok(glob) => {
                    let depth = if pattern.contains("**") {
                        usize::MAX
                    } else {
                        pattern.split('/').count()
                    };
                    let matcher = glob.compile_matcher();
                    self.matching(&folder, depth, |path| matcher.is_match(path))?
                }
                Err(error) => {
                    let error = Code::InvalidValue.error(
                        format!("this is not a pattern: {}", error.kind()),
                        "write one such as `units/**/*.toml`",
                    );
                    self.diagnostics.push(error.at(written.location.clone()));
                    return Ok(Vec::new());
                }
            },
        };
        if paths.is_empty() {
            let error = Code::MissingSource.error(
                format!("`{}` matches no file", written.text),
                "patterns count from the project's folder",
            );
            self.diagnostics.push(error.at(written.location.clone()));
        }
        Ok(paths)
    }
}
