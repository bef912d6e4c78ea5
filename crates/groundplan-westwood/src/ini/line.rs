//! The syntax of one line.

use std::ops::Range;

use memchr::{memchr, memchr2};
use wide::u8x16;

/// Where a file first has text that the engine never sees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HiddenText {
    /// The first carriage return with text on both sides, which the engine joins into one line.
    pub lone_return: Option<usize>,
    /// The first NUL that hides the rest of its line.
    pub nul: Option<usize>,
}

/// Whether `text` has a NUL, or a carriage return that does not end a line. One that does end a line
/// is a blank like any other.
pub(super) fn needs_cleaning(text: &[u8]) -> bool {
    let pairs = text.iter().zip(text.get(1..).unwrap_or_default());
    let is_odd = |(&byte, &next): (&u8, &u8)| (byte == 0) | ((byte == b'\r') & (next != b'\n'));
    // Unlike `any`, a fold has no early exit, which lets the compiler use vector instructions.
    pairs.fold(0, |any, pair| any | u8::from(is_odd(pair))) != 0
}

/// Removes what the engine never sees: carriage returns, and all that follows a NUL on its line.
///
/// Each line is padded with blanks to its old length, so positions still fit the saved text.
pub(super) fn clean(text: &[u8]) -> (Vec<u8>, HiddenText) {
    let (mut cleaned, mut hidden) = (Vec::with_capacity(text.len() + 1), HiddenText::default());
    for line in text.split(|&byte| byte == b'\n') {
        let (seen, unseen) = line.split_at(memchr(0, line).unwrap_or(line.len()));
        let (start, mut has_text) = (cleaned.len(), false);
        for piece in seen.split(|&byte| byte == b'\r') {
            if !trim(piece).is_empty() && std::mem::replace(&mut has_text, true) {
                hidden.lone_return.get_or_insert(range_in(text, piece).start as usize - 1);
            }
            cleaned.extend_from_slice(piece);
        }
        if !trim(unseen).is_empty() && !seen.contains(&b';') {
            hidden.nul.get_or_insert(start + seen.len());
        }
        cleaned.resize(start + line.len(), b' ');
        cleaned.push(b'\n');
    }
    cleaned.pop();
    (cleaned, hidden)
}

#[inline]
pub(super) fn is_blank(byte: u8) -> bool {
    byte <= b' '
}

/// `text` without the blanks and control characters around it.
#[inline]
pub fn trim(mut text: &[u8]) -> &[u8] {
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

/// The trimmed key and value of the first line of `text`. The engine drops it if either is empty.
#[inline]
pub(super) fn split(text: &[u8], limit: usize) -> Option<(&[u8], &[u8])> {
    let line = &text[..text.len().min(limit)];
    let equals = find_any(line, [b'=', b';', b'\n']).filter(|&at| line[at] == b'=')?;
    let value = &line[equals + 1..];
    let value = &value[..find_any(value, [b';', b'\n']).unwrap_or(value.len())];
    Some((trim(&line[..equals]), trim(value)))
}

/// As `memchr`, for what is usually so near that a call would take longer than the search.
#[inline(always)]
fn find_any<const N: usize>(text: &[u8], wanted: [u8; N]) -> Option<usize> {
    let (chunks, rest) = text.as_chunks::<16>();
    for (number, &chunk) in chunks.iter().enumerate() {
        let matches = wanted.map(|byte| u8x16::from_array(chunk).simd_eq(u8x16::splat(byte)));
        let found = matches.into_iter().fold(u8x16::splat(0), |all, one| all | one).to_bitmask();
        if found != 0 {
            return Some(16 * number + found.trailing_zeros() as usize);
        }
    }
    Some(text.len() - rest.len() + rest.iter().position(|byte| wanted.contains(byte))?)
}

/// The first line of `text`, trimmed and without its comment.
pub(super) fn without_comment(text: &[u8]) -> &[u8] {
    trim(&text[..memchr2(b';', b'\n', text).unwrap_or(text.len())])
}

/// The key and value of a line that the engine keeps.
#[inline]
pub(super) fn entry(line: &[u8], limit: usize) -> Option<(&[u8], &[u8])> {
    split(line, limit).filter(|(key, value)| !key.is_empty() && !value.is_empty())
}

/// Visits the lines of a section's body from last to first, which is their order of precedence.
///
/// `visit` gets the text from the line's start to the body's end, since most lines are rejected
/// before their own end matters. Empty lines and comments are left out. The body starts with its
/// header's line feed.
#[inline]
pub(super) fn for_each_backwards<'a>(
    text: &'a [u8],
    body: &Range<u32>,
    mut visit: impl FnMut(&'a [u8]),
) {
    let (text, first) = (&text[..body.end as usize], body.start as usize);
    let mut end = text.len();
    while end > first + 1 {
        // The window may start before the body. Only at the start of the file is it a padded copy.
        let mut starts = match text[..end].last_chunk() {
            Some(window) => line_starts(window),
            None => line_starts(&std::array::from_fn(|at| {
                (end + at).checked_sub(WINDOW).map_or(0, |at| text[at])
            })),
        };
        // Drop the lines that start before the body.
        starts &= u64::MAX << (first + WINDOW).saturating_sub(end);
        while let Some(last) = starts.checked_ilog2() {
            visit(&text[end + last as usize + 1 - WINDOW..]);
            starts ^= 1 << last;
        }
        end = end.saturating_sub(WINDOW - 1);
    }
}

/// 64 bytes that may be line feeds, and the byte after the last of them.
const WINDOW: usize = 65;

/// A bit for each line feed that is followed by a line worth reading.
#[inline]
fn line_starts(window: &[u8; WINDOW]) -> u64 {
    let (before, after) = (window.as_chunks::<16>().0, window[1..].as_chunks::<16>().0);
    before.iter().zip(after).rev().fold(0, |starts, (&before, &after)| {
        let is = |bytes, wanted| u8x16::from_array(bytes).simd_eq(u8x16::splat(wanted));
        let is_skipped = is(after, b';') | is(after, b'\r') | is(after, b'\n');
        starts << 16 | u64::from((is(before, b'\n') & !is_skipped).to_bitmask())
    })
}

/// How many letters and digits `text` starts with, up to 16.
#[inline]
pub(super) fn word_len(text: &[u8]) -> usize {
    let Some(&start) = text.first_chunk() else {
        return text.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    };
    let start = u8x16::from_array(start);
    let within = |bytes: u8x16, low, high| {
        bytes.max(u8x16::splat(low)).min(u8x16::splat(high)).simd_eq(bytes)
    };
    (within(start | u8x16::splat(0x20), b'a', b'z') | within(start, b'0', b'9'))
        .to_bitmask()
        .trailing_ones() as usize
}

#[inline]
pub(super) fn first_line(text: &[u8]) -> &[u8] {
    &text[..memchr(b'\n', text).unwrap_or(text.len())]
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
