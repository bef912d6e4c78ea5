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

    /// The name of one file of the set. `frame` counts from 0, however the files are numbered.
    pub fn name(self, theater: impl Display, rotation: impl Display, frame: u16) -> impl Display {
        let (number, digits) =
            (u32::from(frame) + u32::from(self.first_frame), usize::from(self.frame_digits));
        fmt::from_fn(move |f| {
            let mut rest = self.pattern;
            while let Some(start) = rest.find('{') {
                f.write_str(&rest[..start])?;
                rest = &rest[start..];
                let which = Self::PLACEHOLDERS.iter().position(|word| rest.starts_with(word));
                match which {
                    Some(0) => write!(f, "{theater}")?,
                    Some(1) => write!(f, "{rotation}")?,
                    Some(_) => write!(f, "{number:0digits$}")?,
                    None => f.write_str("{")?,
                }
                rest = &rest[which.map_or(1, |which| Self::PLACEHOLDERS[which].len())..];
            }
            f.write_str(rest)
        })
    }
}
