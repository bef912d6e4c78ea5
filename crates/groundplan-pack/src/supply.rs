use crate::Direction;

named_enum! {
    /// One of the two utilities that every pack has.
    pub enum Resource {
        /// Cables, and buildings that touch.
        Electricity = "electricity",
        /// Pipes, which carry water and air.
        Water = "water",
    }
}

/// Something that flows through a supply grid of its own: a [`Resource`], or one that the manifest
/// names. Get those from [`Pack::utility`](crate::Pack::utility).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Utility(pub u8);

impl From<Resource> for Utility {
    fn from(resource: Resource) -> Self {
        Self(resource as u8)
    }
}

/// How one hex takes part in a supply grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SupplyWord(pub u16);

impl SupplyWord {
    /// The owner is a construction site.
    pub const CONSTRUCTION: Self = Self(0x0040);
    /// The hex may join hexes that are not connectors.
    pub const CONNECTOR: Self = Self(0x0080);
    /// The owner is a switch that is off.
    pub const SWITCHED_OFF: Self = Self(0x4000);
    /// The hex is the mouth of a tunnel.
    pub const TUNNEL: Self = Self(0x8000);

    /// The bit for an edge that is joined now.
    pub const fn link(edge: Direction) -> Self {
        Self(1 << edge.index())
    }

    /// The bit for an edge that is willing to join.
    pub const fn potential(edge: Direction) -> Self {
        Self(0x100 << edge.index())
    }

    /// Whether every bit of `bits` is set.
    pub const fn has(self, bits: Self) -> bool {
        self.0 & bits.0 == bits.0
    }

    /// The word with `bits` set or cleared.
    #[must_use]
    pub const fn with(self, bits: Self, set: bool) -> Self {
        Self(if set { self.0 | bits.0 } else { self.0 & !bits.0 })
    }

    /// Whether this hex and its neighbour across `edge` may be linked.
    pub fn can_join(self, edge: Direction, neighbour: Self) -> bool {
        self.has(Self::potential(edge))
            && neighbour.has(Self::potential(edge.opposite()))
            && (self.has(Self::CONNECTOR) || neighbour.has(Self::CONNECTOR))
    }

    /// The word of a shape turned to face `direction`. Edges turn; flags stay.
    #[must_use]
    pub fn rotated(self, direction: Direction) -> Self {
        let steps = direction.index();
        let turned = |byte: u8| {
            let edges = byte & 0x3F;
            byte & 0xC0 | (edges << steps | edges >> (6 - steps)) & 0x3F
        };
        Self(u16::from_le_bytes(self.0.to_le_bytes().map(turned)))
    }
}
