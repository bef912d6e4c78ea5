//! Where a file's sections and engine extensions are, found without reading its other lines.

use std::ops::Range;

use memchr::{memchr, memchr3, memrchr};

use super::{
    dialect::Syntax,
    entry::{BlockId, Entries, Entry},
    line::{self, HiddenText, range_in, slice, trim, without_decoration},
    section_names::loose_hash,
};

const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// The section headers of one file of less than 4 GiB.
#[derive(Debug, Default)]
pub struct Outline {
    pub(super) headers: Vec<Header>,
    /// The key of the first `+=` line.
    first_append: Option<Range<u32>>,
    broken_headers: Vec<Range<u32>>,
    /// The text as the engine sees it, in the rare case that this differs. See [`line::clean`].
    cleaned: Option<Vec<u8>>,
    hidden: HiddenText,
}

#[derive(Debug)]
pub(super) struct Header {
    pub name: Range<u32>,
    /// From the line feed that ends the header to the next header's line.
    pub body: Range<u32>,
    /// The parent's name in a `[Child]:[Parent]` header.
    pub parent: Option<Range<u32>>,
    /// The value of the last `$Inherits` line under the header.
    pub inherits: Option<Range<u32>>,
    pub loose_hash: u64,
}

impl Outline {
    /// Indexes `text`, which may start with a UTF-8 byte order mark.
    pub fn new(text: &[u8]) -> Self {
        if line::needs_cleaning(text) {
            let (cleaned, hidden) = line::clean(text);
            let outline = Self::of_clean_text(&cleaned);
            return Self { cleaned: Some(cleaned), hidden, ..outline };
        }
        Self::of_clean_text(text)
    }

    /// Joins the outline to `text`, from which it was made.
    pub fn with_text<'a>(&'a self, text: &'a [u8]) -> File<'a> {
        File { text: self.cleaned.as_deref().unwrap_or(text), outline: self }
    }

    fn of_clean_text(text: &[u8]) -> Self {
        let mut outline = Self::default();
        let first_line = if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
        let mut end = first_line;
        while let Some(at) = memchr3(b'[', b'$', b'+', &text[end..]).map(|at| end + at) {
            let start = text[..at]
                .iter()
                .rposition(|&byte| byte == b'\n')
                .map_or(first_line, |feed| feed + 1);
            end = memchr(b'\n', &text[at..]).map_or(text.len(), |feed| at + feed);
            let (before, rest) = (&text[start..at], &text[at..end]);
            let starts_line = trim(before).is_empty();
            if let Some((name, tail)) = bracketed(rest).filter(|_| starts_line) {
                if let Some(above) = outline.headers.last_mut() {
                    above.body.end = start as u32;
                }
                outline.add_header(text, name, tail);
            } else if rest[0] == b'[' && without_decoration(before).is_empty() {
                outline.broken_headers.push(range_in(text, trim(&text[start..end])));
            } else if starts_line {
                outline.add_extension(text, rest);
            }
        }
        outline
    }

    /// `tail` is the rest of the line.
    fn add_header(&mut self, text: &[u8], name: &[u8], tail: &[u8]) {
        let parent = trim(tail).strip_prefix(b":").map(trim).and_then(bracketed);
        self.headers.push(Header {
            name: range_in(text, name),
            body: range_in(text, tail).end..text.len() as u32,
            parent: parent.map(|(parent, _)| range_in(text, parent)),
            inherits: None,
            loose_hash: loose_hash(name),
        });
    }

    fn add_extension(&mut self, text: &[u8], line: &[u8]) {
        let Some(header) = self.headers.last_mut() else { return };
        match line::entry(line, usize::MAX) {
            Some((b"$Inherits", parents)) => header.inherits = Some(range_in(text, parents)),
            Some((key @ b"+", _)) => _ = self.first_append.get_or_insert(range_in(text, key)),
            _ => {}
        }
    }
}

/// One file's text and its [`Outline`], for questions that need no other file.
#[derive(Clone, Copy, Debug)]
pub struct File<'a> {
    pub(super) text: &'a [u8],
    pub(super) outline: &'a Outline,
}

impl<'a> File<'a> {
    /// The text as the engine sees it. It is as long as the saved text, and has the same lines.
    pub fn text(self) -> &'a [u8] {
        self.text
    }

    /// Where `part`, a slice of [`Self::text`], is.
    pub fn range_of(self, part: &[u8]) -> Range<u32> {
        range_in(self.text, part)
    }

    /// What the engine never sees.
    pub fn hidden_text(self) -> HiddenText {
        self.outline.hidden
    }

    /// Lines that look like headers and are not, so that their keys fall into the section before.
    pub fn broken_headers(self) -> &'a [Range<u32>] {
        &self.outline.broken_headers
    }

    /// The name in each header, in order.
    pub fn section_names(self) -> impl DoubleEndedIterator<Item = &'a [u8]> + ExactSizeIterator {
        self.outline.headers.iter().map(move |header| slice(self.text, &header.name))
    }

    /// The name of the section whose header is the first line, if that is a header.
    pub fn header_on_first_line(self) -> Option<&'a [u8]> {
        let name = self.section_names().next()?;
        memchr(b'\n', &self.text[..self.range_of(name).start as usize]).is_none().then_some(name)
    }

    /// The section, key and value of the last line, if that is an entry and has no line end.
    pub fn unterminated_entry(self) -> Option<[&'a [u8]; 3]> {
        let header = self.outline.headers.last()?;
        let body = slice(self.text, &header.body);
        let (key, value) = line::entry(&body[memrchr(b'\n', body)? + 1..], usize::MAX)?;
        Some([slice(self.text, &header.name), key, value])
    }

    /// The name in the first header of `section`.
    pub fn find_section(self, section: &str) -> Option<&'a [u8]> {
        self.headers_named(section).next().map(|header| slice(self.text, &header.name))
    }

    /// The lines of `section` in this file. The last with a key wins, and each `+=` counts.
    pub fn entries(self, section: &str) -> Entries<'a> {
        let mut lines = Vec::new();
        for header in self.headers_named(section).rev() {
            line::for_each_backwards(self.text, &header.body, |line| {
                let pair = line::entry(line, usize::MAX);
                lines.extend(pair.map(|pair| Entry::stored(pair, BlockId(0))));
            });
        }
        lines.reverse();
        Entries::where_last_wins(lines, true)
    }

    /// Where the file first makes use of `syntax`.
    pub fn first_use(self, syntax: Syntax) -> Option<Range<u32>> {
        let mut headers = self.outline.headers.iter();
        match syntax {
            Syntax::Include(kind) => {
                self.entries(kind.section()).kept.first().map(|row| self.range_of(row.value))
            }
            Syntax::Append => self.outline.first_append.clone(),
            Syntax::Copy => headers.find_map(|header| header.parent.clone()),
            Syntax::Inherits => headers.find_map(|header| header.inherits.clone()),
        }
    }

    fn headers_named(self, name: &str) -> impl DoubleEndedIterator<Item = &'a Header> {
        let hash = loose_hash(name.as_bytes());
        self.outline.headers.iter().filter(move |header| {
            header.loose_hash == hash && slice(self.text, &header.name) == name.as_bytes()
        })
    }
}

/// The name in `[name]`, and what follows it.
fn bracketed(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let text = text.strip_prefix(b"[")?;
    let close = memchr(b']', text)?;
    Some((&text[..close], &text[close + 1..]))
}
