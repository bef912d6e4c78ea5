//! Parses TOML, and reports each statement that has a syntax error.

use std::{borrow::Cow, ops::Range};

use memchr::{memchr, memchr3_iter, memrchr};
use toml::de::DeTable;
use toml_parser::lexer::TokenKind;

use super::toml_statements::{is_header, statements};
use crate::base::{
    Code, Diagnostic, SourceFile,
    limits::{MAX_PROPERTY_DEPTH, MAX_SYNTAX_ERRORS, MAX_TOML_WEIGHT, TABLE_WEIGHT, TOKEN_WEIGHT},
    over_limit,
};

/// Parses a file, and gives `read` the table and the text that its spans point into.
///
/// The table lacks the statements that have errors, and whatever stands under a broken header.
pub(super) fn parse<T>(
    source: &SourceFile,
    read: impl FnOnce(&DeTable<'_>, &str) -> T,
) -> (T, Vec<Diagnostic>) {
    let mut problems = Vec::new();
    let text = decode(source.text(), &mut problems);
    let result = if let Some(refusal) = refusal(&text) {
        problems = vec![refusal];
        read(&DeTable::new(), &text)
    } else if let Ok(table) = DeTable::parse(&text) {
        read(table.get_ref(), &text)
    } else {
        let sound_text = without_broken_statements(&text, &mut problems);
        // What remains can still give a key or a table twice.
        let (table, errors) = DeTable::parse_recoverable(&sound_text);
        problems
            .extend(errors.iter().take(MAX_SYNTAX_ERRORS).map(|error| describe(error, &text, 0)));
        read(table.get_ref(), &sound_text)
    };
    let place =
        |(range, problem): Problem| problem.at(source.span(range.start as u32..range.end as u32));
    (result, problems.into_iter().map(place).collect())
}

/// An error, and its place in the text.
type Problem = (Range<usize>, Diagnostic);

/// The file as text, with `_` for each byte that is not UTF-8 so that positions stay as they are.
fn decode<'t>(bytes: &'t [u8], problems: &mut Vec<Problem>) -> Cow<'t, str> {
    str::from_utf8(bytes).map(Cow::Borrowed).unwrap_or_else(|error| {
        let (at, hint) =
            (error.valid_up_to(), "save the file as UTF-8, or as UTF-16 with a byte order mark");
        problems.push((at..at + 1, Code::TomlSyntax.error("this byte is not UTF-8", hint)));
        bytes
            .utf8_chunks()
            .map(|chunk| chunk.valid().to_owned() + &"_".repeat(chunk.invalid().len()))
            .collect()
    })
}

/// Why a file is not to be parsed at all.
fn refusal(text: &str) -> Option<Problem> {
    // Every line of such a file would be an error.
    if let Some(at) = memchr(0, text.as_bytes()) {
        let hint = "if the file is UTF-16, save it as UTF-8";
        return Some((at..at + 1, Code::TomlSyntax.error("the file holds NUL bytes", hint)));
    }
    let (at, what) = (first_token_over_limit(text)?, "the file has too many values and tables");
    Some((at..at, over_limit(what, format!("a weight of {MAX_TOML_WEIGHT}"), "split it")))
}

/// Reports the first error of each statement, and puts blanks in the place of what cannot be used.
fn without_broken_statements(text: &str, problems: &mut Vec<Problem>) -> String {
    let (mut sound_text, mut is_header_broken) = (text.to_owned(), false);
    for range in statements(text) {
        let statement = &text[range.clone()];
        let error = DeTable::parse(statement).err();
        if is_header(statement) {
            is_header_broken = error.is_some();
        }
        if error.is_some() || is_header_broken {
            sound_text.replace_range(range.clone(), &" ".repeat(range.len()));
        }
        problems.extend(error.map(|error| describe(&error, text, range.start)));
        if problems.len() >= MAX_SYNTAX_ERRORS {
            let what = "the file has too many syntax errors to read on";
            problems.push((
                range.end..range.end,
                over_limit(what, MAX_SYNTAX_ERRORS, "check that it is TOML"),
            ));
            sound_text.truncate(range.end);
            break;
        }
    }
    sound_text
}

fn line_around(text: &str, at: usize) -> Range<usize> {
    let (before, rest) = text.as_bytes().split_at(at.min(text.len()));
    memrchr(b'\n', before).map_or(0, |feed| feed + 1)
        ..before.len() + memchr(b'\n', rest).unwrap_or(rest.len())
}

/// Where the file passes the limit that keeps the parser's memory within bounds.
fn first_token_over_limit(text: &str) -> Option<usize> {
    // Taking each byte for a token gives an upper bound, which nearly every file is far below.
    let n_openers = memchr3_iter(b'.', b'[', b'{', text.as_bytes()).count();
    if TOKEN_WEIGHT * text.len() + TABLE_WEIGHT * n_openers <= MAX_TOML_WEIGHT {
        return None;
    }
    let mut weight = 0;
    let excess = toml_parser::Source::new(text).lex().find(|token| {
        weight += match token.kind() {
            TokenKind::Dot | TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => {
                TABLE_WEIGHT
            }
            TokenKind::Whitespace => 1,
            _ => TOKEN_WEIGHT,
        };
        weight > MAX_TOML_WEIGHT
    });
    excess.map(|token| token.span().start())
}

pub(super) fn nested_too_deeply() -> Diagnostic {
    over_limit("values are nested too deeply", MAX_PROPERTY_DEPTH, "flatten them")
}

/// The parser's message, with a hint that names the habits of INI files and word processors.
/// The parser was given `text` from `offset` on.
fn describe(error: &toml::de::Error, text: &str, offset: usize) -> Problem {
    let (message, range) = (error.message(), error.span().unwrap_or_default());
    let range = offset + range.start..offset + range.end;
    // The parser has a limit on nesting of its own, somewhat beyond ours.
    if message.contains("recurs") {
        return (range, nested_too_deeply());
    }
    let line =
        text[line_around(text, range.start)].trim_start_matches('\u{FEFF}').trim_end_matches('\r');
    let hint = if line.contains('\r') {
        "a carriage return alone ends no line; save the file with CRLF or LF line endings"
    } else if line.contains(['\u{A0}', '\u{202F}', '\u{3000}', '\u{200B}', '\u{FEFF}']) {
        "this line holds a no-break or invisible space; use plain spaces"
    } else if line.contains(['\u{201C}', '\u{201D}', '\u{2018}', '\u{2019}']) {
        "this line holds curly quotes; use straight ones"
    } else if line.trim_start().starts_with(';') {
        "in TOML, comments start with `#`"
    } else {
        "in TOML, text goes in quotes, each key is given once, and comments start with `#`"
    };
    (range, Code::TomlSyntax.error(message, hint))
}
