//! The engine's readers of values. `None` means that the field keeps the value it had.

use super::{Dialect, line::trim};

/// Only the first character counts.
#[inline]
pub fn boolean(text: &[u8]) -> Option<bool> {
    match text.first()?.to_ascii_uppercase() {
        b'Y' | b'T' | b'1' => Some(true),
        b'N' | b'F' | b'0' => Some(false),
        _ => None,
    }
}

/// Hexadecimal after `$` or before `h`; otherwise the leading decimal digits, or 0 without any.
///
/// Phobos reads decimal after `$`, and keeps the old value for text that is no number.
pub fn integer(text: &[u8], dialect: &Dialect) -> Option<i32> {
    match text {
        [b'$', digits @ ..] => leading_number(digits, if dialect.phobos { 10 } else { 16 }),
        [digits @ .., b'h' | b'H'] => leading_number(digits, 16),
        _ => leading_number(text, 10).or((!dialect.phobos).then_some(0)),
    }
}

/// Two decimal numbers with a comma between. A part that is missing or no number is `None`.
pub fn point(text: &[u8]) -> [Option<i32>; 2] {
    let mut parts = text.split(|&byte| byte == b',');
    [(); 2].map(|()| leading_number(parts.next()?, 10))
}

/// The text that fits a field of `capacity` characters.
#[inline]
pub fn string(text: &[u8], capacity: usize) -> &[u8] {
    text.get(..capacity).map_or(text, trim)
}

/// The items of a comma list. They are not trimmed, and empty ones vanish.
#[inline]
pub fn list(text: &[u8], capacity: usize) -> impl Iterator<Item = &[u8]> {
    string(text, capacity).split(|&byte| byte == b',').filter(|item| !item.is_empty())
}

/// As C's `atoi` and `sscanf`, which wrap on overflow.
fn leading_number(text: &[u8], radix: u32) -> Option<i32> {
    let (sign, text) = match trim(text) {
        [b'-', rest @ ..] => (-1, rest),
        [b'+', rest @ ..] | rest => (1, rest),
    };
    let text = match text {
        [b'0', b'x' | b'X', rest @ ..] if radix == 16 => rest,
        _ => text,
    };
    let digits = text.iter().map_while(|&byte| char::from(byte).to_digit(radix));
    let number = digits.reduce(|number, digit| number.wrapping_mul(radix).wrapping_add(digit))?;
    Some(number.cast_signed().wrapping_mul(sign))
}
