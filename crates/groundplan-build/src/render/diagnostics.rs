//! Diagnostics as text and as JSON.

use std::{
    collections::BTreeMap,
    path::{MAIN_SEPARATOR, Path},
};

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use groundplan_compiler::{Code, Diagnostic, Location, Severity, SourceMap, Span, Urgency};
use serde::Serialize;

use super::escape::printable;

/// How many diagnostics of one kind are shown in full before the rest are counted.
const FULL_PER_KIND: usize = 5;
/// How many of the rest have their marked text quoted.
const MAX_MARKS: usize = 12;
/// How many further places one diagnostic shows.
const MAX_RELATED: usize = 2;
/// How many bytes of a long line are shown on each side of the mark.
const CONTEXT_BYTES: usize = 100;

/// Prints the diagnostics and places of one bake.
#[derive(Clone, Copy, Debug)]
pub struct Printer<'a> {
    /// The files that spans point into.
    pub sources: &'a SourceMap,
    /// The project's folder, as the user named it.
    pub src: &'a Path,
}

/// A position in a source.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// The path by which the user can open the file.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// The number of characters marked on that line.
    pub length: usize,
}

impl Place {
    /// `file:line`, safe to print.
    pub fn file_and_line(&self) -> String {
        format!("{}:{}", printable(&self.file), self.line)
    }
}

impl Printer<'_> {
    /// Where a span is.
    pub fn place(&self, span: Span) -> Place {
        let location = self.sources.locate(span);
        let path = if self.src == Path::new(".") {
            location.path().into()
        } else {
            self.src.join(location.path())
        };
        Place {
            file: path.to_string_lossy().into_owned(),
            line: location.line(),
            column: location.column(),
            length: String::from_utf8_lossy(location.line_parts(0)[1]).chars().count(),
        }
    }

    /// One line: `path:line:column: severity[code]: message (hint)`.
    pub fn short(&self, diagnostic: &Diagnostic) -> String {
        let Diagnostic { severity, code, message, hint, span, .. } = diagnostic;
        let place = span.map(|span| self.place(span));
        let place =
            place.map(|Place { file, line, column, .. }| format!("{file}:{line}:{column}: "));
        let line = format!(
            "{}{}[{}]: {message} ({hint})",
            place.unwrap_or_default(),
            severity.name(),
            code.name()
        );
        printable(&line).into_owned()
    }

    /// A command of GitHub Actions, which shows the problem beside its line.
    pub fn github(&self, diagnostic: &Diagnostic) -> String {
        let escape = |text: &str| printable(text).replace('%', "%25");
        let property = |text: &str| escape(text).replace(':', "%3A").replace(',', "%2C");
        let place = diagnostic.span.map(|span| self.place(span)).map(
            |Place { file, line, column, length }| {
                let file = file.replace(MAIN_SEPARATOR, "/");
                let file = property(file.trim_start_matches("./"));
                format!("file={file},line={line},col={column},endColumn={},", column + length)
            },
        );
        let Diagnostic { severity, code, message, hint, .. } = diagnostic;
        let (place, message, hint) = (place.unwrap_or_default(), escape(message), escape(hint));
        format!("::{} {place}title={}::{message}%0A{hint}", severity.name(), code.name())
    }

    /// All of `diagnostics` in the style of rustc, with long runs of one kind cut short.
    pub fn human(&self, diagnostics: &[Diagnostic], has_colour: bool) -> String {
        let renderer = if has_colour { Renderer::styled() } else { Renderer::plain() };
        let mut runs = BTreeMap::<(Severity, Code), Vec<&Diagnostic>>::new();
        let mut groups = Vec::new();
        for diagnostic in diagnostics {
            let run = runs.entry((diagnostic.severity, diagnostic.code)).or_default();
            run.push(diagnostic);
            if run.len() <= FULL_PER_KIND {
                groups.push(self.in_full(diagnostic));
            }
        }
        let long_runs = runs.values().filter(|run| run.len() > FULL_PER_KIND);
        groups.extend(long_runs.map(|run| self.in_brief(&run[FULL_PER_KIND..])));
        groups.into_iter().map(|group| renderer.render(&[group]) + "\n\n").collect()
    }

    fn in_full<'d>(&self, diagnostic: &'d Diagnostic) -> Group<'d> {
        let title = level(diagnostic.severity)
            .primary_title(printable(&diagnostic.message))
            .id(diagnostic.code.name());
        let related =
            related(diagnostic).take(if diagnostic.repeats.is_empty() { MAX_RELATED } else { 1 });
        Group::with_title(title)
            .elements(diagnostic.span.map(|span| self.snippet(span, AnnotationKind::Primary, None)))
            .elements(
                related
                    .map(|(span, label)| self.snippet(span, AnnotationKind::Context, Some(label))),
            )
            .element(Level::HELP.message(printable(&diagnostic.hint)))
    }

    /// One summary of several diagnostics of the same kind.
    fn in_brief(&self, rest: &[&Diagnostic]) -> Group<'static> {
        let spans = rest.iter().filter_map(|diagnostic| diagnostic.span).take(MAX_MARKS);
        let mut marks: Vec<_> =
            spans.map(|span| excerpt(self.sources.locate(span))[1].clone()).collect();
        marks.dedup();
        let mut title = format!("and {} more of this kind", rest.len());
        if !marks.is_empty() {
            title += &format!(
                ", at {}{}",
                marks.join(", "),
                if rest.len() > MAX_MARKS { ", ..." } else { "" }
            );
        }
        Group::with_title(level(rest[0].severity).primary_title(title).id(rest[0].code.name()))
            .element(Level::HELP.message("`--message-format short` lists them all"))
    }

    fn snippet<'d>(
        &self,
        span: Span,
        kind: AnnotationKind,
        label: Option<&'d str>,
    ) -> Snippet<'d, Annotation<'d>> {
        let (place, [before, marked, after]) =
            (self.place(span), excerpt(self.sources.locate(span)));
        let mark = kind.span(before.len()..before.len() + marked.len()).label(label.map(printable));
        Snippet::source(before + &marked + &after)
            .path(printable(&place.file).into_owned())
            .line_start(place.line)
            .fold(false)
            .annotation(mark)
    }

    /// A diagnostic for other programs.
    pub fn json(&self, diagnostic: &Diagnostic) -> impl Serialize {
        let related =
            related(diagnostic).map(|(span, label)| RelatedJson { label, place: self.place(span) });
        DiagnosticJson {
            severity: diagnostic.severity.name(),
            code: diagnostic.code.name(),
            message: &diagnostic.message,
            hint: &diagnostic.hint,
            may_crash: diagnostic.urgency == Urgency::Crash,
            fix: diagnostic.fix.as_deref(),
            place: diagnostic.span.map(|span| self.place(span)),
            related: related.collect(),
            types: diagnostic.subjects.iter().map(ToString::to_string).collect(),
        }
    }
}

/// The source line in three printable parts: before the mark, under it, and after it.
pub fn excerpt(location: Location<'_>) -> [String; 3] {
    let [before, marked, after] = location.line_parts(CONTEXT_BYTES);
    let after = if marked.len() > 2 * CONTEXT_BYTES { &[] } else { after };
    let marked = &marked[..marked.len().min(2 * CONTEXT_BYTES)];
    [before, marked, after]
        .map(|part| printable(&String::from_utf8_lossy(part).replace('\t', " ")).into_owned())
}

/// Every place of a diagnostic but its first, each with a label.
pub fn related(diagnostic: &Diagnostic) -> impl Iterator<Item = (Span, &str)> {
    let labelled = diagnostic.related.iter().map(|(span, label)| (*span, label.as_str()));
    labelled.chain(diagnostic.repeats.iter().map(|&span| (span, "likewise")))
}

fn level(severity: Severity) -> Level<'static> {
    if severity == Severity::Error { Level::ERROR } else { Level::WARNING }
}

#[derive(Serialize)]
struct DiagnosticJson<'d> {
    severity: &'static str,
    code: &'static str,
    message: &'d str,
    hint: &'d str,
    may_crash: bool,
    fix: Option<&'d str>,
    #[serde(flatten)]
    place: Option<Place>,
    related: Vec<RelatedJson<'d>>,
    /// The keys of the types that it affects.
    types: Vec<String>,
}

#[derive(Serialize)]
struct RelatedJson<'d> {
    label: &'d str,
    #[serde(flatten)]
    place: Place,
}
