//! Lines and columns, found without reading the text from its start each time.

use std::sync::{Mutex, PoisonError};

use memchr::{memchr_iter, memrchr};

/// A position is kept for about every this many bytes.
const STRIDE: usize = 1024;

/// The position at the end of each stride of a text. It is filled in only as far as it is needed.
#[derive(Default)]
pub(super) struct LineIndex(Mutex<Vec<Position>>);

/// Counted from 0. A column is a character, or a byte sequence that is not UTF-8.
#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    offset: u32,
    pub line: u32,
    pub column: u32,
}

impl LineIndex {
    pub fn position(&self, text: &[u8], offset: usize) -> Position {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // The stride's end may move forward by three bytes, to the end of a character.
        let n_strides = offset.saturating_sub(3) / STRIDE;
        while known.len() < n_strides {
            let end = (known.len() + 1) * STRIDE;
            let tail = text[end..].iter().take(3).take_while(|&&byte| byte & 0xC0 == 0x80);
            let next = known.last().copied().unwrap_or_default().advanced(text, end + tail.count());
            known.push(next);
        }
        let nearest = known[..n_strides].last().copied().unwrap_or_default();
        drop(known);
        nearest.advanced(text, offset)
    }
}

impl Position {
    fn advanced(self, text: &[u8], offset: usize) -> Self {
        let passed = &text[self.offset as usize..offset];
        let (column, rest) =
            memrchr(b'\n', passed).map_or((self.column, passed), |feed| (0, &passed[feed + 1..]));
        Self {
            offset: offset as u32,
            line: self.line + memchr_iter(b'\n', passed).count() as u32,
            column: column + String::from_utf8_lossy(rest).chars().count() as u32,
        }
    }
}
