//! One INI file.

use std::sync::Arc;

use groundplan_westwood::ini::{self, Outline, Syntax};
use memchr::memmem;

use crate::{
    base::{Code, Diagnostic, Severity, SourceFile, Span, Urgency, text_of},
    engine::{Engine, Kind},
};

/// A rules or art file with its sections indexed.
#[derive(Debug)]
pub struct IniFile {
    source: Arc<SourceFile>,
    outline: Outline,
}

impl IniFile {
    /// Indexes a file. Any bytes are a valid INI file.
    pub fn parse(source: Arc<SourceFile>) -> Self {
        Self { outline: Outline::new(source.text()), source }
    }

    /// The file as it was read.
    pub fn source(&self) -> &Arc<SourceFile> {
        &self.source
    }

    /// Whether it has a list of types and is no map.
    pub fn resembles_rules(&self) -> bool {
        let mut lists = Engine::ALL.iter().flat_map(|engine| engine.references.lists());
        lists.any(|list| matches!(list.kind, Kind::Baked(_)) && self.has_section(list.section))
            && !self.has_section("Map")
    }

    /// The value of a key, as text.
    pub fn value(&self, section: &str, key: &str) -> Option<String> {
        Some(text_of(self.view().entries(section).get(key)?.value).into_owned())
    }

    pub(crate) fn view(&self) -> ini::File<'_> {
        self.outline.with_text(self.source.text())
    }

    pub(crate) fn has_section(&self, name: &str) -> bool {
        !self.view().entries(name).kept.is_empty()
    }

    /// The span of `part`, a slice that came from [`Self::view`].
    pub(crate) fn span_of(&self, part: &[u8]) -> Span {
        self.source.span(self.view().range_of(part))
    }

    pub(crate) fn first_use(&self, syntax: Syntax) -> Option<Span> {
        Some(self.source.span(self.view().first_use(syntax)?))
    }

    /// The problems that the file has on its own.
    pub(crate) fn diagnostics(&self, engine: &Engine) -> Vec<Diagnostic> {
        let mut found = self.hidden_text();
        if self.source.is_utf_16() && engine.is_game() {
            let message =
                "this file is UTF-16, which the game cannot read; it is baked as it was meant";
            found.push(
                Code::Encoding
                    .warning(message, "save it as UTF-8 or ANSI")
                    .at(self.source.span(0..0)),
            );
        }
        found.extend(self.merge_conflicts());
        for line in self.view().broken_headers() {
            let message =
                "this is not a section header, so the keys below it join the section above";
            let hint = "a header has only plain blanks before its `[`, and ends with `]`";
            found
                .push(Code::BrokenHeader.warning(message, hint).at(self.source.span(line.clone())));
        }
        for &syntax in Syntax::ALL.iter().filter(|&&syntax| !engine.dialect.reads(syntax)) {
            if let Some(span) = self.first_use(syntax) {
                found.push(
                    engine.ignores(syntax.spelling(), |other| other.dialect.reads(syntax)).at(span),
                );
            }
        }
        found
    }

    /// One warning for each conflict, at the first of its markers that is left.
    fn merge_conflicts(&self) -> Vec<Diagnostic> {
        let text = self.view().text();
        // A longer row of signs is a rule that someone has drawn.
        let is_marker = |&at: &usize| {
            (at == 0 || text[at - 1] == b'\n')
                && text.get(at + 7).is_none_or(u8::is_ascii_whitespace)
        };
        let markers = ["<<<<<<<", "=======", ">>>>>>>"]
            .into_iter()
            .flat_map(|it| memmem::find_iter(text, it));
        let mut starts: Vec<_> = markers.filter(is_marker).collect();
        starts.sort_unstable();
        // Within one conflict the three signs come in the order of their codes.
        let conflicts = starts.chunk_by(|&a, &b| text[a] < text[b]).map(|markers| {
            let warning = Code::MergeConflict.warning(
                "a merge conflict is marked here, and the game reads the lines of both sides",
                "keep one side, and remove the markers",
            );
            warning.at(self.span_of(&text[markers[0]..][..7])).with_urgency(Urgency::Crash)
        });
        conflicts.collect()
    }

    fn hidden_text(&self) -> Vec<Diagnostic> {
        let hidden = self.view().hidden_text();
        let causes = [
            (
                hidden.nul,
                "a NUL byte hides the rest of this line",
                "remove it; if the file is UTF-16, save it as UTF-8 or ANSI",
            ),
            (
                hidden.lone_return,
                "a carriage return alone ends no line, so the game joins these lines",
                "save the file with Windows (CRLF) or Unix (LF) line endings",
            ),
        ];
        let problems = causes.into_iter().filter_map(|(offset, message, hint)| {
            let offset = offset? as u32;
            let mut names = self.view().section_names();
            let is_nothing_left =
                names.len() <= 1 && !names.any(|name| self.has_section(&text_of(name)));
            let severity = if is_nothing_left { Severity::Error } else { Severity::Warning };
            let problem = Diagnostic { severity, ..Code::HiddenText.warning(message, hint) };
            Some(problem.at(self.source.span(offset..offset)))
        });
        problems.collect()
    }
}
