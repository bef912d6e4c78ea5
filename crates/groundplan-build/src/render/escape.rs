//! Keeps users' text from steering a terminal.

use std::{
    borrow::Cow,
    io::{self, Write},
};

use serde::Serialize;

/// Control characters, and those that reorder or break the line around them.
fn is_unsafe(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// `text` with control characters escaped, so that it cannot steer a terminal or start a line.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unsafe(character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped.into()
}

/// Passes JSON on, with the unsafe characters escaped that JSON itself allows in a string.
/// Each write must hold whole characters, as those of `serde_json` do.
#[derive(Debug)]
pub struct JsonWriter<W>(pub W);

impl<W: Write> Write for JsonWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        const DELETE: u8 = 0x7F;
        if bytes.iter().all(|&byte| byte < DELETE) {
            return self.0.write_all(bytes);
        }
        String::from_utf8_lossy(bytes).chars().try_for_each(|character| {
            if character >= char::from(DELETE) && is_unsafe(character) {
                write!(self.0, "\\u{:04x}", u32::from(character))
            } else {
                write!(self.0, "{character}")
            }
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Writes `value` as one line of JSON that is safe on a terminal.
pub fn write_json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(JsonWriter(&mut *out), value)?;
    writeln!(out)
}
