//! Divides broken TOML into statements, so that each can be judged on its own.
//!
//! The parser's own recovery gives up at a key with no value, and takes the rest of the file for
//! part of an array that is not closed.

use std::{iter, ops::Range};

use toml_parser::{Source, lexer::TokenKind};

/// The range of each header, each key with its value, and each line that has neither.
pub(super) fn statements(text: &str) -> impl Iterator<Item = Range<usize>> {
    let (mut tokens, mut start) = (Source::new(text).lex(), 0);
    iter::from_fn(move || {
        let mut open_brackets = Vec::new();
        let last = tokens.find(|token| {
            match token.kind() {
                TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => {
                    open_brackets.push(token.kind())
                }
                TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                    _ = open_brackets.pop()
                }
                TokenKind::Newline => {
                    let next_line = text[token.span().end()..].trim_start_matches([' ', '\t']);
                    return open_brackets.last().is_none_or(|&bracket| {
                        is_header(&text[start..token.span().start()])
                            || is_named_header(next_line)
                            || bracket == TokenKind::LeftSquareBracket && is_assignment(next_line)
                    });
                }
                _ => {}
            }
            token.kind() == TokenKind::Eof
        })?;
        let statement = start..last.span().start();
        start = last.span().end();
        Some(statement)
    })
}

/// Whether a statement is meant as the header of a table.
pub(super) fn is_header(statement: &str) -> bool {
    statement.trim_start_matches(['\u{FEFF}', ' ', '\t']).starts_with('[')
}

/// Whether a line starts with a bracket and a word that is no value, so that it cannot be an array.
fn is_named_header(line: &str) -> bool {
    let (word, _) = split_word(line.trim_start_matches('['));
    line.starts_with('[')
        && word.starts_with(char::is_alphabetic)
        && !matches!(word, "true" | "false" | "inf" | "nan")
}

fn is_assignment(line: &str) -> bool {
    let (word, rest) = split_word(line);
    !word.is_empty() && rest.trim_start_matches([' ', '\t']).starts_with('=')
}

fn split_word(text: &str) -> (&str, &str) {
    let is_in_word = |character: char| character.is_alphanumeric() || "_-.".contains(character);
    text.split_at(text.find(|character| !is_in_word(character)).unwrap_or(text.len()))
}
