//! Source files, and places in them.

use std::{fmt, ops::Range, sync::Arc};

use encoding_rs::{Encoding, UTF_8};
use foldhash::HashMap;
use memchr::{memchr, memrchr};

use super::lines::{LineIndex, Position};

const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// Names a file. It is a hash of the path, so it is the same in every bake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileId(u64);

/// A range of bytes in the [text](SourceFile::text) of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    /// The file.
    pub file: FileId,
    /// The offset of the first byte.
    pub start: u32,
    /// The offset after the last byte.
    pub end: u32,
}

impl Span {
    /// From the start of this span to the end of a later one in the same file.
    #[must_use]
    pub fn through(self, other: Self) -> Self {
        Self { end: other.end.max(self.end), ..self }
    }
}

/// A value and the place where it is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spanned<T> {
    /// The value.
    pub value: T,
    /// Its place.
    pub span: Span,
}

impl<T> Spanned<T> {
    /// Another value at the same place.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Spanned<U> {
        Spanned { value: convert(self.value), span: self.span }
    }
}

impl<T: fmt::Display> fmt::Display for Spanned<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}

/// One file's path and text.
pub struct SourceFile {
    id: FileId,
    path: String,
    text: Vec<u8>,
    /// The encoding that a byte order mark announces.
    marked_encoding: Option<&'static Encoding>,
    lines: LineIndex,
}

impl SourceFile {
    /// `path` counts from the project's folder, and has forward slashes.
    pub fn new(path: &str, saved: impl Into<Vec<u8>>) -> Arc<Self> {
        let mut text = saved.into();
        let marked_encoding = Encoding::for_bom(&text).map(|(encoding, _)| encoding);
        if let Some(utf_16) = marked_encoding.filter(|&encoding| encoding != UTF_8) {
            text = utf_16.decode_without_bom_handling(&text).0.into_owned().into();
        }
        let id = FileId(xxhash_rust::xxh3::xxh3_64(path.as_bytes()));
        Arc::new(Self {
            id,
            path: path.to_owned(),
            text,
            marked_encoding,
            lines: LineIndex::default(),
        })
    }

    /// The name by which spans know it.
    pub fn id(&self) -> FileId {
        self.id
    }

    /// The path from the project's folder, with forward slashes.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The text as it was saved, with its line ends and any byte order mark. UTF-16 has become UTF-8.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    pub(crate) fn is_utf_16(&self) -> bool {
        self.marked_encoding.is_some_and(|encoding| encoding != UTF_8)
    }

    pub(crate) fn has_utf_8_mark(&self) -> bool {
        self.marked_encoding == Some(UTF_8)
    }

    #[inline]
    pub(crate) fn span(&self, range: Range<u32>) -> Span {
        Span { file: self.id, start: range.start, end: range.end }
    }

    /// Where the text begins, after any byte order mark.
    fn first_character(&self) -> usize {
        if self.marked_encoding.is_some() { BYTE_ORDER_MARK.len() } else { 0 }
    }
}

impl fmt::Debug for SourceFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.path)
    }
}

/// The files that some spans point into.
#[derive(Clone, Debug, Default)]
pub struct SourceMap(HashMap<FileId, Arc<SourceFile>>);

impl SourceMap {
    /// Adds a file.
    pub fn insert(&mut self, file: &Arc<SourceFile>) {
        self.0.insert(file.id, Arc::clone(file));
    }

    /// The file with this ID.
    ///
    /// # Panics
    ///
    /// If it is not here.
    pub fn file(&self, id: FileId) -> &SourceFile {
        &self.0[&id]
    }

    /// The file, line and text of a span.
    ///
    /// # Panics
    ///
    /// If the span comes from another bake, and its file is not here.
    pub fn locate(&self, span: Span) -> Location<'_> {
        let file = self.file(span.file);
        // A byte order mark belongs to no line.
        let offset = |at: u32| (at as usize).clamp(file.first_character(), file.text.len());
        Location { file, start: offset(span.start), end: offset(span.end) }
    }
}

/// A [`Span`] together with its file.
#[derive(Clone, Copy, Debug)]
pub struct Location<'a> {
    file: &'a SourceFile,
    start: usize,
    end: usize,
}

impl<'a> Location<'a> {
    /// The file's path from the project's folder.
    pub fn path(&self) -> &'a str {
        &self.file.path
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        1 + self.position().line as usize
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> usize {
        1 + self.position().column as usize
    }

    fn position(&self) -> Position {
        let first = self.file.first_character();
        self.file.lines.position(&self.file.text[first..], self.start - first)
    }

    /// All of the file before the mark, and all from the mark on.
    pub(crate) fn halves(&self) -> [&'a [u8]; 2] {
        [&self.file.text[self.file.first_character()..self.start], &self.file.text[self.start..]]
    }

    /// The marked bytes.
    pub fn marked(&self) -> &'a [u8] {
        &self.file.text[self.start..self.end]
    }

    /// The first line, as the bytes before the mark, under it and after it. Each side has at most
    /// `context` bytes.
    pub fn line_parts(&self, context: usize) -> [&'a [u8]; 3] {
        let (text, len) = (&self.file.text, self.end - self.start);
        let earliest = self.start.saturating_sub(context).max(self.file.first_character());
        let before = &text[earliest..self.start];
        let before = &before[memrchr(b'\n', before).map_or(0, |feed| feed + 1)..];
        let rest = &text[self.start..text.len().min(self.end + context)];
        let rest = &rest[..memchr(b'\n', rest).unwrap_or(rest.len())];
        let rest = rest.strip_suffix(b"\r").unwrap_or(rest);
        let (marked, after) = rest.split_at(len.min(rest.len()));
        [before, marked, after]
    }
}
