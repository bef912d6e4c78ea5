//! Where a file's sections and engine extensions are, found without reading its other lines.

use std::ops::Range;

use memchr::{memchr, memchr3};

use super::{
    IncludeKind,
    line::{self, range_in, slice, trim, without_decoration},
    sections::loose_hash,
};

/// The section headers of one [normalized](super::normalize) file of less than 4 GiB.
#[derive(Debug, Default)]
pub struct Outline {
    pub(super) headers: Vec<Header>,
    /// The parents of `[Child]:[Parent]` headers, by header number.
    pub(super) copies: Vec<(u32, Range<u32>)>,
    /// The values of `$Inherits` lines, by header number.
    pub(super) inherits: Vec<(u32, Range<u32>)>,
    first_append: Option<Range<u32>>,
    broken_headers: Vec<Range<u32>>,
}

#[derive(Debug)]
pub(super) struct Header {
    pub name: Range<u32>,
    /// From the line feed that ends the header to the next header's line.
    pub body: Range<u32>,
    pub loose_hash: u64,
}

/// Syntax that only an engine extension reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Construct {
    /// A section that lists more files.
    Include(IncludeKind),
    /// `+=NAME`.
    Append,
    /// `[Child]:[Parent]`.
    Copy,
    /// `$Inherits=`.
    Inherits,
}

impl Construct {
    /// Every construct.
    pub const ALL: [Self; 5] = [
        Self::Include(IncludeKind::Phobos),
        Self::Inherits,
        Self::Include(IncludeKind::Ares),
        Self::Append,
        Self::Copy,
    ];

    /// How it is written.
    pub fn syntax(self) -> &'static str {
        match self {
            Self::Include(IncludeKind::Ares) => "[#include]",
            Self::Include(IncludeKind::Phobos) => "[$Include]",
            Self::Append => "+=",
            Self::Copy => "[Child]:[Parent]",
            Self::Inherits => "$Inherits",
        }
    }

    /// Whether it is Phobos's. The others are Ares's.
    pub fn needs_phobos(self) -> bool {
        matches!(self, Self::Include(IncludeKind::Phobos) | Self::Inherits)
    }
}

impl Outline {
    /// Indexes `text`.
    pub fn new(text: &[u8]) -> Self {
        let mut outline = Self::default();
        let mut next = 0;
        while let Some(at) = memchr3(b'[', b'$', b'+', &text[next..]).map(|at| next + at) {
            let start =
                text[..at].iter().rposition(|&byte| byte == b'\n').map_or(0, |feed| feed + 1);
            next = memchr(b'\n', &text[at..]).map_or(text.len(), |feed| at + feed);
            let (before, rest) = (&text[start..at], &text[at..next]);
            match (rest[0], trim(before).is_empty()) {
                (b'[', true) => outline.add_header(text, start, rest),
                (b'[', false) if without_decoration(before).is_empty() => {
                    outline.broken_headers.push(range_in(text, trim(&text[start..next])));
                }
                (_, true) => outline.add_extension(text, rest),
                (_, false) => {}
            }
        }
        outline
    }

    fn add_header(&mut self, text: &[u8], line_start: usize, line: &[u8]) {
        let Some((name, rest)) = bracketed(line) else {
            return self.broken_headers.push(range_in(text, trim(line)));
        };
        if let Some(previous) = self.headers.last_mut() {
            previous.body.end = line_start as u32;
        }
        if let Some((parent, _)) = trim(rest).strip_prefix(b":").map(trim).and_then(bracketed) {
            self.copies.push((self.headers.len() as u32, range_in(text, parent)));
        }
        self.headers.push(Header {
            name: range_in(text, name),
            body: range_in(text, line).end..text.len() as u32,
            loose_hash: loose_hash(name),
        });
    }

    fn add_extension(&mut self, text: &[u8], line: &[u8]) {
        let Some(header) = (self.headers.len() as u32).checked_sub(1) else { return };
        match line::entry(line, usize::MAX) {
            Some((b"$Inherits", parents)) => self.inherits.push((header, range_in(text, parents))),
            Some((key @ b"+", _)) => _ = self.first_append.get_or_insert(range_in(text, key)),
            _ => {}
        }
    }

    /// Lines that look like headers and are not, so that their keys fall into the section before.
    pub fn broken_headers(&self) -> &[Range<u32>] {
        &self.broken_headers
    }

    /// The number of section headers.
    pub fn n_headers(&self) -> usize {
        self.headers.len()
    }

    /// The name of the first section.
    pub fn first_section(&self) -> Option<Range<u32>> {
        self.headers.first().map(|header| header.name.clone())
    }

    /// The name in the first header of `section`.
    pub fn find_section(&self, text: &[u8], section: &str) -> Option<Range<u32>> {
        self.headers_named(text, section).next().map(|header| header.name.clone())
    }

    /// The keys and values of `section` in this file, in order, with any repeats.
    pub fn entries<'a>(&self, text: &'a [u8], section: &str) -> Vec<(&'a [u8], &'a [u8])> {
        let mut entries = Vec::new();
        for header in self.headers_named(text, section).rev() {
            line::backwards(text, &header.body, |line| {
                entries.extend(line::entry(line, usize::MAX))
            });
        }
        entries.reverse();
        entries
    }

    /// Where the file first makes use of `construct`.
    pub fn first_use(&self, text: &[u8], construct: Construct) -> Option<Range<u32>> {
        match construct {
            Construct::Include(kind) => {
                self.entries(text, kind.section()).first().map(|(_, file)| range_in(text, file))
            }
            Construct::Append => self.first_append.clone(),
            Construct::Copy => self.copies.first().map(|(_, parent)| parent.clone()),
            Construct::Inherits => self.inherits.first().map(|(_, parents)| parents.clone()),
        }
    }

    fn headers_named(&self, text: &[u8], name: &str) -> impl DoubleEndedIterator<Item = &Header> {
        let hash = loose_hash(name.as_bytes());
        self.headers.iter().filter(move |header| {
            header.loose_hash == hash && slice(text, &header.name) == name.as_bytes()
        })
    }
}

/// The name in `[name]`, and what follows it.
fn bracketed(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let text = text.strip_prefix(b"[")?;
    let close = memchr(b']', text)?;
    Some((&text[..close], &text[close + 1..]))
}
