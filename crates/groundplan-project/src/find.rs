//! Finds each kind of source.

mod archives;
mod definitions;
mod game_folder;
mod includes;
mod ini_files;
mod unread;

pub(crate) use archives::art_files;
pub(crate) use definitions::definitions;
pub(crate) use game_folder::GameFolder;
pub use ini_files::Layout;
pub(crate) use ini_files::ini_files;
pub(crate) use unread::unread_sources;
