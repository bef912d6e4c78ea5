//! IDs and file stems. INI files have no encoding, so these are bytes.

use std::{borrow::Cow, fmt, ops::Deref};

use compact_str::CompactString;

/// An ID or a file stem. One that fits the games' fields needs no allocation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Name {
    Text(CompactString),
    /// It is not UTF-8.
    Bytes(Box<[u8]>),
}

/// Bytes from an INI file as text. What is not UTF-8 becomes `%XX`, so different names stay different.
#[inline]
pub(crate) fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| escape(bytes).into(), Cow::Borrowed)
}

#[cold]
fn escape(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    text
}

impl Name {
    #[inline]
    pub fn new(bytes: impl AsRef<[u8]>) -> Self {
        let bytes = bytes.as_ref();
        CompactString::from_utf8(bytes).map_or_else(|_| Self::Bytes(bytes.into()), Self::Text)
    }

    #[inline]
    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) => text.as_str().into(),
            Self::Bytes(bytes) => text_of(bytes),
        }
    }

    /// Whether it is `word` in some letter case.
    #[inline]
    pub fn is(&self, word: &str) -> bool {
        self.eq_ignore_ascii_case(word.as_bytes())
    }
}

impl Deref for Name {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Text(text) => text.as_bytes(),
            Self::Bytes(bytes) => bytes,
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text())
    }
}
