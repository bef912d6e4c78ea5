//! Checks the name in a `file` field, and counts its frames.

use compact_str::{CompactString, ToCompactString};
use groundplan_pack::File;

use crate::{
    base::{Code, Diagnostic},
    engine::{GameFiles, Obstacle, Theater},
    schema::FileName,
    syntax::unknown_placeholder,
};

/// The most digits that a frame's number may be padded to.
const MAX_DIGITS: u8 = 8;
/// How many numbers after the last frame are tried, to tell a gap from the end.
const LOOK_AHEAD: u16 = 32;

const FRAME_HINT: &str = "`{frame}` counts from 0 or 1; for other numbers, write `{frame from 60}` or `{frame from 60 by 5}`";

/// An error, and the missing file's name if a similar one is worth suggesting.
type Failure = (Box<Diagnostic>, Option<String>);

/// The files that one name stands for.
pub(super) struct FileSet<'s> {
    pub pattern: &'s str,
    pub theaters: &'s [Theater],
    /// What fills `{rotation}`, if not the numbers below `n_rotations`.
    pub rotations: Option<&'s [CompactString]>,
    pub n_rotations: usize,
}

impl FileSet<'_> {
    /// Without `files`, only the name itself is checked.
    pub fn check(&self, files: Option<&GameFiles>) -> Result<FileName, Failure> {
        if self.pattern.is_empty() {
            return Err((
                Code::InvalidValue.error("this file's name is empty", "write one").into(),
                None,
            ));
        }
        if let Some(error) = unknown_placeholder(self.pattern, &File::PLACEHOLDERS) {
            return Err((error.into(), None));
        }
        let frame_word = (self.pattern.find("{frame"))
            .and_then(|start| self.pattern[start..].split_inclusive('}').next());
        if frame_word.is_some_and(|word| File::frame_steps(word).is_none()) {
            return Err((
                Code::InvalidValue.error("these frames cannot be counted", FRAME_HINT).into(),
                None,
            ));
        }
        let mut name =
            FileName { pattern: self.pattern.into(), n_frames: 0, first_frame: 0, frame_digits: 0 };
        let Some(files) = files else { return Ok(name) };
        let [has_theater, has_rotation, is_start_open] =
            File::PLACEHOLDERS.map(|word| self.pattern.contains(word));
        let numbers = || (0..self.n_rotations).map(|number| number.to_compact_string()).collect();
        let rotations: Vec<_> = if has_rotation {
            self.rotations.map_or_else(numbers, <[_]>::to_vec)
        } else {
            vec!["".into()]
        };
        let theaters = &self.theaters[..if has_theater { self.theaters.len() } else { 1 }];
        let views: Vec<_> = theaters
            .iter()
            .flat_map(|theater| rotations.iter().map(|rotation| (&theater.name, rotation)))
            .collect();
        let names = |file: File<'_>, frame| -> Vec<String> {
            views
                .iter()
                .map(|(theater, rotation)| file.name(theater, rotation, frame).to_string())
                .collect()
        };
        // A file in the wrong letter case counts here, so that it is reported below and not lost.
        let is_any_there = |file, frame| {
            names(file, frame)
                .iter()
                .map(|name| files.presence(name, false))
                .any(|found| found.theaters != 0 || found.obstacle.is_some())
        };

        let mut file = File::numbered(self.pattern, 0, 1);
        if frame_word.is_some() {
            let numberings = (1..=MAX_DIGITS)
                .flat_map(|digits| (0..=u8::from(is_start_open)).map(move |first| (first, digits)));
            let numbered =
                |&(first, digits): &(u8, u8)| File::numbered(self.pattern, first, digits);
            // If the first frames are missing, a later one still shows how they are numbered.
            let found = (0..LOOK_AHEAD)
                .find_map(|frame| numberings.clone().find(|it| is_any_there(numbered(it), frame)));
            (name.first_frame, name.frame_digits) = found.ok_or_else(|| {
                let message =
                    format!("there is no file `{}`, nor a later frame", names(file, 0)[0]);
                (Code::MissingFile.error(message, FRAME_HINT).into(), None)
            })?;
            file = numbered(&(name.first_frame, name.frame_digits));
            while let Some(last) = (name.n_frames..name.n_frames.saturating_add(LOOK_AHEAD))
                .find(|&frame| is_any_there(file, frame))
            {
                name.n_frames = last + 1;
            }
        }
        (0..name.n_frames.max(1))
            .flat_map(|frame| names(file, frame))
            .try_for_each(|name| require(files, name))?;
        Ok(name)
    }
}

fn require(files: &GameFiles, name: String) -> Result<(), Failure> {
    let presence = files.presence(&name, false);
    if presence.theaters != 0 {
        return Ok(());
    }
    let error =
        |hint: String| Code::MissingFile.error(format!("there is no file `{name}`"), hint).into();
    Err(match presence.obstacle {
        Some(Obstacle::Misplaced { place, reason, .. }) => {
            (error(format!("there is {place}, but {reason}")), None)
        }
        Some(Obstacle::CutOff { archive, .. }) => {
            (error(format!("{archive} ends before it does")), None)
        }
        None | Some(Obstacle::Empty { .. }) => {
            (error("names count from the folders of `art_search`".to_owned()), Some(name))
        }
    })
}
