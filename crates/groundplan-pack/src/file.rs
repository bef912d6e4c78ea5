//! Files that a schema's fields name.

use core::fmt::{self, Display};

use crate::{Pack, THEATER_PLACEHOLDER, layout::FilePayload};

/// The name of one file, or the pattern of a set of files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct File<'a> {
    /// The name as it is written, perhaps with `{theater}`, `{rotation}` and `{frame}` in it.
    pub pattern: &'a str,
    /// How many frames the bake found. It is 0 if the name has no `{frame}` or art was not searched.
    pub n_frames: u16,
    first_frame: u8,
    frame_digits: u8,
}

impl<'a> File<'a> {
    /// The words that stand for a part of a name.
    pub const PLACEHOLDERS: [&'static str; 3] = [THEATER_PLACEHOLDER, "{rotation}", "{frame}"];

    pub(crate) fn new(pack: &Pack<'a>, payload: FilePayload) -> Self {
        let FilePayload { pattern, n_frames, first_frame, frame_digits } = payload;
        Self {
            pattern: pack.property_strings.get(pattern),
            n_frames: n_frames.get(),
            first_frame,
            frame_digits,
        }
    }

    /// A set whose frames are numbered from `first_frame`, and padded with zeros to `frame_digits`.
    pub fn numbered(pattern: &'a str, first_frame: u8, frame_digits: u8) -> Self {
        Self { pattern, n_frames: 0, first_frame, frame_digits }
    }

    /// The first number and the step of `{frame}`, `{frame from 60}` or `{frame from 60 by 5}`.
    pub fn frame_steps(word: &str) -> Option<(u16, u16)> {
        let rest = word.strip_prefix("{frame")?.strip_suffix('}')?;
        if rest.is_empty() {
            return Some((0, 1));
        }
        let rest = rest.strip_prefix(" from ")?;
        let (start, step) = rest.split_once(" by ").unwrap_or((rest, "1"));
        Some((start.parse().ok()?, step.parse().ok().filter(|&step| step > 0)?))
    }

    /// The name of one file of the set. `frame` counts from 0, however the files are numbered.
    pub fn name(self, theater: impl Display, rotation: impl Display, frame: u16) -> impl Display {
        let [theater_word, rotation_word, _] = Self::PLACEHOLDERS;
        let (first, digits) = (u64::from(self.first_frame), usize::from(self.frame_digits));
        fmt::from_fn(move |f| {
            for part in self.pattern.split_inclusive('}') {
                let (text, word) = part.split_at(part.rfind('{').unwrap_or(0));
                f.write_str(text)?;
                if word == theater_word {
                    write!(f, "{theater}")?;
                } else if word == rotation_word {
                    write!(f, "{rotation}")?;
                } else if let Some((start, step)) = Self::frame_steps(word) {
                    let number = first + u64::from(start) + u64::from(step) * u64::from(frame);
                    write!(f, "{number:0digits$}")?;
                } else {
                    f.write_str(word)?;
                }
            }
            Ok(())
        })
    }
}
