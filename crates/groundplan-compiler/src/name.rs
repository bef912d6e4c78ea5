use std::{borrow::Cow, fmt};

use crate::source::Span;

/// An ID or a file stem. INI files have no encoding, so it is bytes.
#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct Name<'a>(pub &'a [u8]);

impl PartialEq for Name<'_> {
    /// Most Image IDs are the very bytes of their ID.
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0) || self.0 == other.0
    }
}

impl<'a> Name<'a> {
    /// The name as UTF-8. Other bytes become `%XX`, which keeps different names different.
    #[inline]
    pub fn text(self) -> Cow<'a, str> {
        str::from_utf8(self.0).map_or_else(|_| self.to_string().into(), Cow::from)
    }

    #[inline]
    pub fn is(self, word: &str) -> bool {
        self.0.eq_ignore_ascii_case(word.as_bytes())
    }
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.utf8_chunks().try_for_each(|chunk| {
            f.write_str(chunk.valid())?;
            chunk.invalid().iter().try_for_each(|byte| write!(f, "%{byte:02X}"))
        })
    }
}

/// A name and the place where it is written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Named<'a> {
    pub name: Name<'a>,
    pub span: Span<'a>,
}

impl fmt::Display for Named<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}
