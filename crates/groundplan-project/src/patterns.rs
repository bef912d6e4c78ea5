//! The manifest's lists of files, folders and patterns.

use globset::{Glob, GlobBuilder, GlobSet};
use groundplan_compiler::{Code, Diagnostic, Span, Spanned};

/// A pattern that matches in any letter case, and whose `*` stays within one name.
pub(crate) fn glob(pattern: &str, span: Span) -> Result<Glob, Box<Diagnostic>> {
    GlobBuilder::new(pattern).case_insensitive(true).literal_separator(true).build().map_err(
        |error| {
            let message = format!("this is not a pattern: {}", error.kind());
            Code::InvalidValue.error(message, "write one such as `units/**/*.toml`").at(span).into()
        },
    )
}

/// The paths that the manifest's `ignore` names.
#[derive(Default)]
pub(crate) struct Ignored(GlobSet);

impl Ignored {
    pub fn new(entries: &[Spanned<String>]) -> Result<Self, Box<Diagnostic>> {
        let mut set = GlobSet::builder();
        for entry in entries {
            let text = entry.value.replace('\\', "/");
            let text = text.trim_start_matches("./").trim_end_matches('/');
            // A name such as `a[1].toml` may be meant as it stands.
            set.add(glob(&globset::escape(text), entry.span)?).add(glob(text, entry.span)?);
        }
        let set = set.build().map_err(|error| {
            Code::InvalidValue
                .error(format!("`ignore` cannot be used: {}", error.kind()), "give fewer patterns")
        });
        Ok(Self(set?))
    }

    /// Whether the path is named, or any folder above it.
    pub fn covers(&self, path: &str) -> bool {
        self.contains(path) || path.rsplit_once('/').is_some_and(|(folder, _)| self.covers(folder))
    }

    /// Whether the path itself is named. A walk does not enter an ignored folder.
    pub fn contains(&self, path: &str) -> bool {
        !self.0.is_empty() && self.0.is_match(path)
    }
}
