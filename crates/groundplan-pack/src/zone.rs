use core::fmt;

use zerocopy::little_endian::U32;

use crate::text::Strings;

/// What a cell is like for something that moves: open, water, blocked and so on.
///
/// The numbers differ between engines, so get them from [`Pack::rating`](crate::Pack::rating).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Rating(pub u8);

/// A pathfinding class: the set of cell ratings that a type may cross.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MovementZone<'a> {
    /// The number that the engine stores.
    pub value: u8,
    /// The name, in the engine's spelling.
    pub name: &'a str,
    /// Bit n is set if the class accepts rating n.
    pub accepted: u32,
    /// The cells to which it can step on a square grid.
    pub neighbours: Neighbours,
    /// What those ratings are called.
    pub rating_names: RatingNames<'a>,
}

impl PartialEq for MovementZone<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.value, self.name, self.accepted) == (other.value, other.name, other.accepted)
    }
}

impl Eq for MovementZone<'_> {}

impl MovementZone<'_> {
    /// Whether routes of this class may cross a cell so rated.
    #[inline]
    pub fn accepts(&self, rating: Rating) -> bool {
        self.accepted.unbounded_shr(rating.0.into()) & 1 != 0
    }
}

named_enum! {
    /// The cells to which a mover can step on a square grid.
    pub enum Neighbours {
        /// Across edges and corners, as in the games.
        Eight = "eight",
        /// Across edges only.
        Four = "four",
        /// Across a corner only if it could also go around by both cells beside that corner.
        EightNoCornerCutting = "eight_no_corner_cutting",
    }
}

/// The names of a pack's ratings.
#[derive(Clone, Copy)]
pub struct RatingNames<'a> {
    pub(crate) numbers: &'a [U32],
    pub(crate) strings: Strings<'a>,
}

impl<'a> RatingNames<'a> {
    /// The names, in the order of the ratings' numbers.
    pub fn iter(self) -> impl ExactSizeIterator<Item = &'a str> + Clone {
        self.numbers.iter().map(move |&number| self.strings.get(number))
    }
}

impl fmt::Debug for RatingNames<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
