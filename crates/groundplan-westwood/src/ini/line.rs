//! The syntax of one line.

use std::ops::Range;

use memchr::{memchr, memchr2, memrchr_iter};

/// Text that [`normalize`] removed or joined, by its offset in the result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hidden {
    /// The first carriage return with text on both sides, which the engine joins into one line.
    pub lone_return: Option<usize>,
    /// The first NUL that hides the rest of its line.
    pub nul: Option<usize>,
}

/// Removes what the engine never sees: carriage returns inside a line, and all that follows a NUL.
///
/// A carriage return just before a line feed stays, as a blank, so most files are not rewritten.
pub fn normalize(text: &mut Vec<u8>) -> Hidden {
    let mut hidden = Hidden::default();
    let pairs = text.iter().zip(text.get(1..).unwrap_or_default());
    let odd = |(&byte, &next): (&u8, &u8)| (byte == 0) | ((byte == b'\r') & (next != b'\n'));
    if pairs.fold(0, |any, pair| any | u8::from(odd(pair))) == 0 {
        return hidden;
    }
    let mut kept = Vec::with_capacity(text.len());
    for line in text.split(|&byte| byte == b'\n') {
        let (seen, unseen) = line.split_at(memchr(0, line).unwrap_or(line.len()));
        let start = kept.len();
        for piece in seen.split(|&byte| byte == b'\r') {
            if !trim(piece).is_empty() && !trim(&kept[start..]).is_empty() {
                hidden.lone_return.get_or_insert(kept.len());
            }
            kept.extend_from_slice(piece);
        }
        if !trim(unseen).is_empty() && !seen.contains(&b';') {
            hidden.nul.get_or_insert(kept.len());
        }
        kept.push(b'\n');
    }
    *text = kept;
    hidden
}

#[inline]
pub(super) fn is_blank(byte: u8) -> bool {
    byte <= b' '
}

#[inline]
pub(super) fn trim(mut text: &[u8]) -> &[u8] {
    while let [first, rest @ ..] = text
        && is_blank(*first)
    {
        text = rest;
    }
    while let [rest @ .., last] = text
        && is_blank(*last)
    {
        text = rest;
    }
    text
}

/// What word processors, web pages and other formats put around a name, and the engine keeps.
const DECORATIONS: [&[u8]; 10] = [
    b"\"",
    b"'",
    "\u{A0}".as_bytes(),
    b"\xA0",
    "\u{3000}".as_bytes(),
    "\u{200B}".as_bytes(),
    "\u{FEFF}".as_bytes(),
    "\u{201C}".as_bytes(),
    "\u{201D}".as_bytes(),
    "\u{202F}".as_bytes(),
];

/// `text` without the blanks, no-break spaces and quotes around it.
#[inline]
pub fn without_decoration(mut text: &[u8]) -> &[u8] {
    let plain = |byte: Option<&u8>| byte.is_none_or(u8::is_ascii_alphanumeric);
    while !(plain(text.first()) && plain(text.last())) {
        text = trim(text);
        let shorter = DECORATIONS
            .iter()
            .find_map(|mark| text.strip_prefix(*mark).or(text.strip_suffix(*mark)));
        match shorter {
            Some(shorter) => text = shorter,
            None => break,
        }
    }
    text
}

/// The trimmed key and value of a line. The value may be empty, and then the engine drops the line.
#[inline]
pub(super) fn split(line: &[u8], limit: usize) -> Option<(&[u8], &[u8])> {
    let line = &line[..line.len().min(limit)];
    let equals = memchr2(b'=', b';', line).filter(|&at| line[at] == b'=')?;
    let value = &line[equals + 1..];
    let value = &value[..memchr(b';', value).unwrap_or(value.len())];
    Some((trim(&line[..equals]), trim(value)))
}

/// The key and value of a line that the engine keeps.
#[inline]
pub(super) fn entry(line: &[u8], limit: usize) -> Option<(&[u8], &[u8])> {
    split(line, limit).filter(|(key, value)| !key.is_empty() && !value.is_empty())
}

/// The lines of a section's body, last first. The body starts with its header's line feed.
#[inline]
pub(super) fn backwards(body: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut end = body.len();
    memrchr_iter(b'\n', body).map(move |at| &body[at + 1..std::mem::replace(&mut end, at)])
}

/// Where `part`, a slice of `text`, lies in it.
#[inline]
pub(super) fn range_in(text: &[u8], part: &[u8]) -> Range<u32> {
    let start = (part.as_ptr().addr() - text.as_ptr().addr()) as u32;
    start..start + part.len() as u32
}

#[inline]
pub(super) fn slice<'a>(text: &'a [u8], range: &Range<u32>) -> &'a [u8] {
    &text[range.start as usize..range.end as usize]
}
