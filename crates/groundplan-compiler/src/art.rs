//! A type's art: the names that the engine tries, and which of them exist.

mod files;
mod game_files;
mod survey;

pub(crate) use files::{
    File, Idle, follows_theater, for_each_file, variant_suffix, why_new_theater_is_idle,
};
pub use game_files::{FilePlace, GameFiles, LooseFile};
pub(crate) use survey::survey;
