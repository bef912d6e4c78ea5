//! The file of warnings that a project has accepted.

use std::{fmt::Write, sync::Arc};

use foldhash::HashMap;
use groundplan_westwood::ini::trim;
use memchr::{memchr2, memrchr, memrchr_iter};

use crate::base::{Code, Diagnostic, Location, Severity, SourceFile, SourceMap, text_of};

/// The first line, which gives the format's version.
const HEADER: &str = "# groundplan baseline, format 1";
/// How many bytes of a line tell it from others.
const MAX_TEXT: usize = 200;

/// Warnings that are known and accepted. It names no file and no line, so it survives moved text.
#[derive(Debug)]
pub struct Baseline {
    pub(crate) source: Arc<SourceFile>,
    /// How many warnings of each fingerprint are accepted.
    pub(crate) counts: HashMap<Fingerprint, usize>,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

/// What tells a warning from others, wherever its line has moved to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Fingerprint {
    /// The name of the section or the table that it is in.
    pub section: String,
    /// The key, and the marked part of the value. Without a place, it is the message.
    pub text: String,
    pub code: String,
}

impl Baseline {
    /// Its name in the project's folder, unless another is chosen.
    pub const FILE_NAME: &str = "groundplan.baseline";

    /// Reads a baseline. Its problems are reported when it is compiled.
    pub fn parse(source: Arc<SourceFile>) -> Self {
        let (mut counts, mut diagnostics, mut start) = (HashMap::default(), Vec::new(), 0);
        for bytes in source.text().split(|byte| b"\r\n".contains(byte)) {
            let span = source.span(start..start + bytes.len() as u32);
            start = span.end + 1;
            let line = String::from_utf8_lossy(bytes);
            let line = line.trim_start_matches('\u{FEFF}').trim();
            let problem = if Self::is_header(line.as_bytes()) && line != HEADER {
                "this baseline has another format than this groundplan reads"
            } else if line.is_empty() || line.starts_with('#') {
                continue;
            } else if let Some(fingerprint) = Fingerprint::parse(line) {
                *counts.entry(fingerprint).or_default() += 1;
                continue;
            } else {
                "this is not a line of a baseline, which looks like `[GAHUT] cost: key-near-miss`"
            };
            let hint =
                "correct it, or write the file again with `groundplan check --update-baseline`";
            diagnostics.push(Code::InvalidBaseline.error(problem, hint).at(span));
            break;
        }
        Self { source, counts, diagnostics }
    }

    /// Whether `text` starts as a baseline of any format does.
    pub fn is_header(text: &[u8]) -> bool {
        text.starts_with(HEADER.trim_end_matches('1').as_bytes())
    }

    /// The text of a baseline that accepts every warning among `diagnostics`.
    pub fn record(diagnostics: &[Diagnostic], sources: &SourceMap) -> String {
        let mut fingerprints = Vec::new();
        for warning in diagnostics.iter().filter(|it| it.severity == Severity::Warning) {
            let (code, message) = (warning.code, &warning.message);
            fingerprints
                .extend(warning.span.is_none().then(|| Fingerprint::of_message(code, message)));
            fingerprints
                .extend(warning.places().map(|span| Fingerprint::at(code, sources.locate(span))));
        }
        fingerprints.sort_unstable();
        let mut text = format!("{HEADER}\n");
        for Fingerprint { section, text: line, code } in fingerprints {
            _ = writeln!(text, "[{section}] {line}: {code}");
        }
        text
    }
}

impl Fingerprint {
    /// That of a warning that has no place.
    pub fn of_message(code: Code, message: &str) -> Self {
        Self { section: String::new(), text: one_line(message), code: code.name().to_owned() }
    }

    pub fn at(code: Code, location: Location<'_>) -> Self {
        let ([before, rest], marked) = (location.halves(), location.line_parts(0)[1]);
        let (above, line) = before.split_at(memrchr(b'\n', before).map_or(0, |feed| feed + 1));
        let (section, text) = if trim(line).starts_with(b"[") {
            let after = &rest[..memchr2(b']', b'\n', rest).unwrap_or(rest.len())];
            (header_name(&[line, after].concat()), String::new())
        } else {
            let headers = memrchr_iter(b'[', above).filter(|&at| {
                above[..at]
                    .iter()
                    .rfind(|byte| !b" \t\r\xEF\xBB\xBF".contains(byte))
                    .is_none_or(|&it| it == b'\n')
            });
            let section = headers.map(|at| header_name(&above[at..])).next().unwrap_or_default();
            // The key of a list's row changes whenever the list is numbered again.
            let key = line.split(|&byte| byte == b'=').next().filter(|key| key.len() < line.len());
            let key = key
                .map(trim)
                .filter(|key| !key.iter().all(|it| it.is_ascii_digit() || *it == b'+'));
            let marked = text_of(&marked[..marked.len().min(MAX_TEXT)]);
            (
                section,
                key.map_or_else(|| marked.to_string(), |key| format!("{}={marked}", text_of(key))),
            )
        };
        Self { section, text: one_line(&text), code: code.name().to_owned() }
    }

    fn parse(line: &str) -> Option<Self> {
        let (section, rest) = line.strip_prefix('[')?.split_once(']')?;
        let (text, code) = rest.rsplit_once(':')?;
        let [section, text, code] = [section, text, code].map(one_line);
        Some(Self { section, text, code })
    }
}

fn header_name(header: &[u8]) -> String {
    let name = &header[..memchr2(b']', b'\n', header).unwrap_or(header.len()).min(MAX_TEXT)];
    one_line(text_of(name).trim_start().trim_start_matches('['))
}

/// `text` with one blank for each run of blanks and control characters, and none beside an `=`.
fn one_line(text: &str) -> String {
    if text.bytes().all(|byte| byte.is_ascii_graphic()) {
        return text.to_owned();
    }
    let words =
        text.split(|it: char| it.is_whitespace() || it.is_control()).filter(|it| !it.is_empty());
    words.collect::<Vec<_>>().join(" ").replace(" =", "=").replace("= ", "=")
}
