//! The engines as data. Each is a set of capabilities and some tables, which the one resolver follows.

mod archives;
mod capabilities;
mod catalog;
mod foundations;
mod game_files;
mod kinds;
mod naming;
mod references;
mod theaters;
mod zones;

pub(crate) use capabilities::Capabilities;
pub use catalog::Engine;
pub(crate) use foundations::Foundation;
pub(crate) use game_files::Obstacle;
pub use game_files::{FilePlace, GameFiles, LooseFile};
pub(crate) use kinds::{Kind, Roster};
pub(crate) use naming::{Search, Stem, Step};
pub(crate) use references::{Form, List, PassStep, Place, ReferenceKeys};
pub use theaters::Theater;
pub(crate) use zones::{Zone, ZoneTable};
