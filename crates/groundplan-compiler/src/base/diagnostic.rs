//! Problems in the sources.

use groundplan_pack::TypeKey;

use super::{
    code::Code,
    source::{SourceMap, Span},
};

/// Whether a problem stops the bake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// No pack is made.
    Error,
    /// The pack holds what the game would make of it, which is probably not what was meant.
    Warning,
}

impl Severity {
    /// `error` or `warning`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

/// One problem.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it stops the bake.
    pub severity: Severity,
    /// Its kind.
    pub code: Code,
    /// What is wrong, and what follows from it.
    pub message: String,
    /// What to do.
    pub hint: String,
    /// Where it is, unless it concerns the whole project.
    pub span: Option<Span>,
    /// Other places that matter, each with a label.
    pub related: Vec<(Span, String)>,
    /// The types that it affects.
    pub subjects: Vec<TypeKey>,
}

impl Code {
    /// An error of this kind.
    pub fn error(self, message: impl Into<String>, hint: impl Into<String>) -> Diagnostic {
        Diagnostic { severity: Severity::Error, ..self.warning(message, hint) }
    }

    /// A warning of this kind.
    pub fn warning(self, message: impl Into<String>, hint: impl Into<String>) -> Diagnostic {
        Diagnostic {
            severity: Severity::Warning,
            code: self,
            message: message.into(),
            hint: hint.into(),
            span: None,
            related: Vec::new(),
            subjects: Vec::new(),
        }
    }
}

impl Diagnostic {
    /// Says where the problem is.
    #[must_use]
    pub fn at(mut self, span: Span) -> Self {
        self.span = Some(span);
        self
    }

    /// Points at another place as well.
    #[must_use]
    pub fn also(mut self, span: Span, label: impl Into<String>) -> Self {
        self.related.push((span, label.into()));
        self
    }

    /// Says which type it affects.
    pub(crate) fn about(mut self, subject: TypeKey) -> Self {
        self.subjects.push(subject);
        self
    }

    /// Whether any of `diagnostics` stops the bake.
    pub fn any_error(diagnostics: &[Self]) -> bool {
        diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }

    /// Drops allowed warnings, sorts the rest by file and position, and merges repeats.
    pub fn sort_and_filter(diagnostics: &mut Vec<Self>, sources: &SourceMap, allowed: &[Code]) {
        diagnostics
            .retain(|found| found.severity == Severity::Error || !allowed.contains(&found.code));
        let compare = |a: &Self, b: &Self| {
            let place =
                |found: &Self| found.span.map(|span| (sources.locate(span).path(), span.start));
            let by_place = match (a.span, b.span) {
                (Some(ours), Some(theirs)) if ours.file == theirs.file => {
                    ours.start.cmp(&theirs.start)
                }
                // A problem of the whole project comes last.
                _ => (a.span.is_none(), place(a)).cmp(&(b.span.is_none(), place(b))),
            };
            by_place.then_with(|| (a.code, &a.message).cmp(&(b.code, &b.message)))
        };
        // The sort is stable, because of several repeats the first is kept.
        diagnostics.sort_by(compare);
        diagnostics.dedup_by(|repeat, kept| {
            let is_repeat = compare(repeat, kept).is_eq();
            if is_repeat {
                kept.subjects.append(&mut repeat.subjects);
            }
            is_repeat
        });
        for diagnostic in diagnostics {
            diagnostic.subjects.sort_unstable();
            diagnostic.subjects.dedup();
        }
    }
}

/// The error for a crossed limit.
pub(crate) fn over_limit(what: &str, limit: impl std::fmt::Display, hint: &str) -> Diagnostic {
    Code::LimitExceeded.error(format!("{what}; the limit is {limit}"), hint)
}
