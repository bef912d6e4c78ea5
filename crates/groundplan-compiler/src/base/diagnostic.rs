//! Problems in the sources.

use compact_str::CompactString;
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

/// How soon a problem should be looked at. Diagnostics are listed in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Urgency {
    /// It can crash or hang the game.
    Crash,
    /// The game does something else than was meant.
    Normal,
    /// Only looks suffer, or the game copes by luck.
    Minor,
    /// It is often harmless or deliberate, so it is reported only on request.
    Pedantic,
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
    /// The word that was probably meant in the place of the marked one.
    pub fix: Option<String>,
    /// How soon it should be looked at.
    pub urgency: Urgency,
    /// The places of the other warnings that it stands for.
    pub repeats: Vec<Span>,
    pub(crate) series: Option<Box<Series>>,
}

/// Marks warnings of one code that have a common cause, so that many of them can become one.
#[derive(Clone, Debug)]
pub(crate) struct Series {
    pub cause: CompactString,
    /// What this warning is about. Warnings about the same thing always become one.
    pub label: CompactString,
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
            fix: None,
            urgency: Urgency::Normal,
            repeats: Vec::new(),
            series: None,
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

    /// Every place that it stands for.
    pub fn places(&self) -> impl Iterator<Item = Span> {
        self.span.iter().chain(&self.repeats).copied()
    }

    /// Keeps the places that `is_kept`. Returns `false` if it had some, and none is left.
    pub(crate) fn retain_places(&mut self, mut is_kept: impl FnMut(Span) -> bool) -> bool {
        let Some(first) = self.span else { return true };
        let is_first_kept = is_kept(first);
        self.repeats.retain(|&span| is_kept(span));
        if !is_first_kept {
            self.span = (!self.repeats.is_empty()).then(|| self.repeats.remove(0));
        }
        self.span.is_some()
    }

    pub(crate) fn with_fix(self, word: &str) -> Self {
        Self { fix: Some(word.to_owned()), ..self }
    }

    /// Offers the word that was probably meant, if there is one, in place of the hint.
    pub(crate) fn suggesting(self, word: Option<&str>) -> Self {
        match word {
            Some(word) => Self { hint: format!("did you mean `{word}`?"), ..self.with_fix(word) },
            None => self,
        }
    }

    pub(crate) fn with_urgency(self, urgency: Urgency) -> Self {
        Self { urgency, ..self }
    }

    pub(crate) fn in_series(self, cause: &str, label: &str) -> Self {
        Self { series: Some(Box::new(Series { cause: cause.into(), label: label.into() })), ..self }
    }

    /// Whether any of `diagnostics` stops the bake.
    pub fn any_error(diagnostics: &[Self]) -> bool {
        diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }

    /// Drops allowed warnings, sorts the rest by severity, urgency, file and position, and merges
    /// those that are the same.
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
            ((a.severity, a.urgency).cmp(&(b.severity, b.urgency)))
                .then(by_place)
                .then_with(|| (a.code, &a.message).cmp(&(b.code, &b.message)))
        };
        // The sort is stable, because of several repeats the first is kept.
        diagnostics.sort_by(compare);
        diagnostics.dedup_by(|repeat, kept| {
            let is_repeat = compare(repeat, kept).is_eq();
            if is_repeat {
                kept.subjects.append(&mut repeat.subjects);
                kept.repeats.append(&mut repeat.repeats);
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
