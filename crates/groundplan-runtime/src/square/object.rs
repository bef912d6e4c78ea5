//! What the square grid keeps of an object.

use groundplan_pack::{Cell, Class, Flag, Rotation, TypeKey};

use super::Piece;

/// A building or a terrain object on the map, with what its type said when it was placed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Object {
    /// Its type.
    pub key: TypeKey,
    /// The class of its type.
    pub class: Class,
    /// The cell of its anchor.
    pub at: Cell,
    /// How it is turned.
    pub rotation: Rotation,
    /// Whose it is.
    pub player: u32,
    /// The cells that it occupies, which are also those that it covers on the radar.
    pub cells: Vec<Cell>,
    /// The first of its doorsteps.
    pub doorstep: Option<Cell>,
    /// The cells from which it is entered.
    pub doorsteps: Vec<Cell>,
    /// Whether it is a gate that stands open.
    pub is_open: bool,
    pub(super) factory_exit: Option<Cell>,
    /// In the order that they are tried.
    pub(super) exits: Vec<Cell>,
    pub(super) follows_a_game: bool,
    flags: u16,
    occupation_bits: [i32; 2],
}

impl Object {
    pub(super) fn new(piece: &Piece<'_>, at: Cell, player: u32) -> Self {
        let Piece { ty, rotation, shape, .. } = *piece;
        let placed = |offset: Cell| at + offset.rotated(rotation);
        Self {
            key: ty.key(),
            class: ty.class(),
            at,
            rotation,
            player,
            cells: shape.cells().map(|cell| at + cell).collect(),
            doorstep: shape.door().map(|door| at + door.doorstep),
            doorsteps: shape.doors().map(|door| at + door.doorstep).collect(),
            follows_a_game: ty.pack().follows_a_game(),
            is_open: false,
            factory_exit: ty.factory_exit().map(placed),
            exits: ty
                .preferred_exits()
                .map(placed)
                .chain(shape.exits().map(|exit| at + exit))
                .collect(),
            flags: ty.flags(),
            occupation_bits: [false, true].map(|arctic| ty.occupation_bits(arctic)),
        }
    }

    /// Whether its type has `flag`.
    pub fn is(&self, flag: Flag) -> bool {
        self.flags & flag.bit() != 0
    }

    /// The infantry spots that it fills, if it is terrain.
    pub fn occupation_bits(&self, arctic: bool) -> i32 {
        self.occupation_bits[usize::from(arctic)]
    }
}
