use zerocopy::little_endian::U32;

/// A table of strings: one run of UTF-8, and the offsets that divide it.
#[derive(Clone, Copy)]
pub(crate) struct Strings<'a> {
    text: &'a str,
    offsets: &'a [U32],
}

impl<'a> Strings<'a> {
    pub fn open(text: &'a [u8], offsets: &'a [U32]) -> Option<Self> {
        let text = str::from_utf8(text).ok()?;
        let ascending =
            crate::validate::every(offsets.iter().zip(offsets.iter().skip(1)), |(a, b)| {
                a.get() <= b.get()
            });
        let complete = offsets.last().map_or(0, |end| end.get() as usize) == text.len();
        let on_boundaries =
            text.is_ascii() || offsets.iter().all(|at| text.is_char_boundary(at.get() as usize));
        (ascending && complete && on_boundaries).then_some(Self { text, offsets })
    }

    pub fn len(&self) -> u32 {
        self.offsets.len().saturating_sub(1) as u32
    }

    #[inline]
    pub fn get(&self, number: U32) -> &'a str {
        &self.text[self.range(number)]
    }

    /// As [`Self::get`], without the cost of looking at the characters at both ends.
    #[inline]
    pub fn bytes(&self, number: U32) -> &'a [u8] {
        &self.text.as_bytes()[self.range(number)]
    }

    #[inline]
    fn range(&self, number: U32) -> core::ops::Range<usize> {
        let number = number.get() as usize;
        self.offsets[number].get() as usize..self.offsets[number + 1].get() as usize
    }
}
