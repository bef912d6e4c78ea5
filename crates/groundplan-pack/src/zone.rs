/// What a cell is like for something that moves: open, water, blocked and so on.
///
/// The numbers differ between engines, so get them from [`Pack::rating`](crate::Pack::rating).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Rating(pub u8);

/// A pathfinding class: the set of cell ratings that a type may cross.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MovementZone<'a> {
    /// The number that the engine stores.
    pub value: u8,
    /// The name, in the engine's spelling.
    pub name: &'a str,
    /// Bit n is set if the class accepts rating n.
    pub accepted: u32,
}

impl MovementZone<'_> {
    /// Whether routes of this class may cross a cell so rated.
    #[inline]
    pub fn accepts(&self, rating: Rating) -> bool {
        self.accepted.unbounded_shr(rating.0.into()) & 1 != 0
    }
}
