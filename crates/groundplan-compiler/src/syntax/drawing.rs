//! What square and hex drawings share: rows of characters, and errors that point at one of them.

use std::ops::Range;

use super::toml_reader::{Reader, Value};
use crate::base::{Code, Diagnostic};

pub(super) struct Drawing<'v> {
    text: &'v str,
    /// Where the string stands in the file, quotes and all.
    literal: Range<usize>,
}

/// A line of a drawing without its trailing blanks.
#[derive(Clone, Copy)]
pub(super) struct Row<'v> {
    pub indentation: &'v str,
    pub marks: &'v str,
}

impl<'v> Drawing<'v> {
    pub fn new(value: &'v Value<'_>, reader: &mut Reader<'_>) -> Option<Self> {
        let text =
            value.get_ref().as_str().or_else(|| reader.mismatch(value, "a drawing in a string"))?;
        Some(Self { text, literal: value.span() })
    }

    /// Every line. Blank ones have no marks.
    pub fn rows(&self) -> impl Iterator<Item = Row<'v>> + Clone + use<'v> {
        self.text.split('\n').map(|line| {
            let line = line.trim_end_matches([' ', '\t', '\r']);
            let marks = line.trim_start_matches([' ', '\t']);
            Row { indentation: &line[..line.len() - marks.len()], marks }
        })
    }

    /// The drawing from its first mark on, for errors about the whole of it.
    pub fn start(&self) -> &'v str {
        self.text.trim_start()
    }

    /// Reports a problem at the first character of `at`, which is a slice of the drawing.
    pub fn fail<T>(&self, reader: &mut Reader<'_>, at: &str, problem: Diagnostic) -> Option<T> {
        let range = self.locate(reader, at);
        reader.fail(problem, range)
    }

    pub fn invalid<T>(
        &self,
        reader: &mut Reader<'_>,
        at: &str,
        message: &str,
        hint: &str,
    ) -> Option<T> {
        self.fail(reader, at, Code::InvalidDrawing.error(message, hint))
    }

    /// Reports a second anchor or arrow.
    pub fn repeated<T>(
        &self,
        reader: &mut Reader<'_>,
        [first, second]: [&str; 2],
        what: &str,
        hint: &str,
    ) -> Option<T> {
        let problem = Code::InvalidDrawing.error(format!("this is a second {what}"), hint);
        let problem = problem.also(reader.span(self.locate(reader, first)), "the first");
        self.fail(reader, second, problem)
    }

    pub fn stray<T>(&self, reader: &mut Reader<'_>, at: &str, legend: &str) -> Option<T> {
        let name = match at.chars().next().unwrap_or_default() {
            ' ' | '\t' => "a blank".to_owned(),
            '\u{A0}' => "a no-break space".to_owned(),
            mark if mark.is_ascii_graphic() => format!("`{mark}`"),
            mark => format!("the character U+{:04X}", u32::from(mark)),
        };
        self.invalid(reader, at, &format!("{name} has no meaning here"), legend)
    }

    /// Finds a character of the string in its literal, which may spell others with escapes.
    fn locate(&self, reader: &Reader<'_>, at: &str) -> Range<usize> {
        if at.is_empty() {
            return self.literal.clone();
        }
        let literal = reader.literal(self.literal.clone());
        let has_escapes = literal.starts_with('"');
        let mut rest = match literal.strip_prefix("\"\"\"").or(literal.strip_prefix("'''")) {
            // A line end just after the opening quotes is no part of the string.
            Some(body) => body.strip_prefix("\r\n").or(body.strip_prefix('\n')).unwrap_or(body),
            None => &literal[1..],
        };
        let mut width = 0;
        let before = &self.text[..at.as_ptr().addr() - self.text.as_ptr().addr()];
        for _ in 0..=before.chars().count() {
            rest = &rest[width..];
            // A backslash at the end of a line stands for nothing, and nor do the blanks after it.
            while let Some(after) = rest.strip_prefix('\\')
                && has_escapes
                && after.starts_with([' ', '\t', '\r', '\n'])
            {
                rest = after.trim_start_matches([' ', '\t', '\r', '\n']);
            }
            width = match rest.as_bytes() {
                [b'\\', b'x', ..] if has_escapes => 4,
                [b'\\', b'u', ..] if has_escapes => 6,
                [b'\\', b'U', ..] if has_escapes => 10,
                [b'\\', ..] if has_escapes => 2,
                _ => rest.chars().next().map_or(0, char::len_utf8),
            };
        }
        let start = self.literal.end - rest.len();
        start..start + width
    }
}
