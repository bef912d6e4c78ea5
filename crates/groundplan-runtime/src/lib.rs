//! What a game does with a groundplan pack.
//!
//! - [`OwnedPack`] holds a pack's bytes. With the `live` feature, `LivePack` follows a pack on disk.
//! - [`square::Occupancy`] places buildings and terrain on a square grid.
//! - [`zones::ZoneMap`] tells whether a mover can get from one cell to another.
//! - [`hex::HexGrid`] holds objects on a hex grid, and their supply networks.
//! - With the `serde` feature, each of those three saves and loads through a `Save`.
//!
//! Everything uses integers and gives the same answers on every machine, and no query allocates.
//! Grids remember types by key and borrow no pack, so they outlive a reload.

#[macro_use]
mod ground_access;

mod blocker;
mod board;
pub mod hex;
#[cfg(feature = "live")]
mod live;
mod objects;
mod owned;
mod point;
mod reinstate;
#[cfg(feature = "serde")]
mod save;
mod size;
pub mod square;
mod word;
pub mod zones;

pub use blocker::{Blocker, Obstacle};
pub use groundplan_pack as pack;
#[cfg(feature = "live")]
pub use live::{Changes, LivePack};
pub use objects::{Casualty, Loss, ObjectId, ObjectState};
pub use owned::{OpenError, OwnedPack};
pub use point::Point;
pub use reinstate::RestoreError;
#[cfg(feature = "serde")]
pub use save::{LoadError, Save};
pub use size::{MAX_MAP_SIDE, MapSize, SizeError};
