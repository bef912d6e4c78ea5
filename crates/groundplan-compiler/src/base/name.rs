//! IDs and file stems. INI files have no encoding, so these are bytes.

use std::{borrow::Cow, fmt, ops::Deref};

use smallvec::SmallVec;

/// An ID or a file stem. One that fits the games' fields needs no allocation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Name(SmallVec<[u8; 24]>);

/// Bytes from an INI file as text. What is not UTF-8 becomes `%XX`, so different names stay different.
#[inline]
pub(crate) fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    text.into()
}

impl Name {
    #[inline]
    pub fn new(bytes: impl AsRef<[u8]>) -> Self {
        Self(SmallVec::from_slice(bytes.as_ref()))
    }

    #[inline]
    pub fn text(&self) -> Cow<'_, str> {
        text_of(self)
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
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text())
    }
}
