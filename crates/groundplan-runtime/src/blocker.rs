//! Why an object cannot be placed.

use groundplan_pack::{Cell, Rating};

use crate::ObjectId;

/// One cell or hex that keeps an object from being placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} {cell} {obstacle}", if self.is_doorstep { "the doorstep at" } else { "the cell" })]
pub struct Blocker<P = Cell> {
    /// The cell on the map.
    pub cell: P,
    /// Whether it would be one of the object's doorsteps, and not one of its cells.
    pub is_doorstep: bool,
    /// What is wrong with it.
    pub obstacle: Obstacle,
}

/// What is wrong with a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Obstacle {
    /// It is not on the map.
    #[error("is off the map")]
    OffMap,
    /// The game has marked it as unbuildable.
    #[error("is unbuildable")]
    Unbuildable,
    /// This object stands on it.
    #[error("is occupied")]
    Object(ObjectId),
    /// It is this building's doorstep.
    #[error("is another building's doorstep")]
    Doorstep(ObjectId),
    /// It has this rating, which the type's `ground` or `ground_at` does not list.
    #[error("has the wrong ground")]
    Ground(Rating),
    /// It has none of the types that `stands_on` lists.
    #[error("has nothing to stand on")]
    NoBase,
    /// No cell beside the footprint has a rating that `beside` lists. The blocker's cell is the anchor.
    #[error("is not beside the right ground")]
    NotBeside,
}
