//! The engine's readers of values. `None` means that the field keeps the value it had.

use super::{dialect::Dialect, line::trim};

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
/// A dialect with strict numbers reads decimal after `$`, and keeps the old value for text that is no number.
pub fn integer(text: &[u8], dialect: &Dialect) -> Option<i32> {
    match text {
        [b'$', digits @ ..] => {
            leading_number(digits, if dialect.has_strict_numbers { 10 } else { 16 })
        }
        [digits @ .., b'h' | b'H'] => leading_number(digits, 16),
        _ => leading_number(text, 10).or((!dialect.has_strict_numbers).then_some(0)),
    }
}

/// The leading number, or 0 without one, divided by 100 if a `%` stands anywhere.
pub fn float(text: &[u8], dialect: &Dialect) -> Option<f64> {
    const MAX_LEN: usize = 64;
    let is_numeric = |byte: &&u8| byte.is_ascii_digit() || b"+-.eE".contains(byte);
    let len = text.iter().take(MAX_LEN).take_while(is_numeric).count();
    let longest_number = (1..=len).rev().find_map(|len| {
        str::from_utf8(&text[..len]).ok()?.parse::<f64>().ok().filter(|number| number.is_finite())
    });
    let number = longest_number.or((!dialect.has_strict_numbers).then_some(0.0))?;
    Some(if text.contains(&b'%') { number / 100.0 } else { number })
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

/// Whether a name stands for no type.
#[inline]
pub fn is_none(name: &[u8]) -> bool {
    name.eq_ignore_ascii_case(b"none") || name.eq_ignore_ascii_case(b"<none>")
}

/// The number at the end of a key such as `Weapon2`. The engine prints the keys that it asks for, so
/// `02` is not 2.
pub fn key_number(suffix: &[u8]) -> Option<i64> {
    let is_as_printed = matches!(suffix, [b'0'] | [b'1'..=b'9', ..]);
    str::from_utf8(suffix).ok()?.parse().ok().filter(|_| is_as_printed)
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
