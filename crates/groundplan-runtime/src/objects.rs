//! Handles for the objects on a grid.

use groundplan_pack::TypeKey;

/// An object on one grid. Once the object is removed, its ID refers to nothing, ever again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ObjectId(pub u64);

impl ObjectId {
    pub(crate) fn slot(self) -> u32 {
        self.0 as u32
    }
}

/// All that a game has said about an object, apart from its type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ObjectState {
    /// The cell or hex of its anchor.
    pub at: [i32; 2],
    /// Its rotation or direction, in clockwise steps.
    pub turn: u8,
    /// On squares, whose it is.
    pub player: u32,
    /// On squares, whether it is a gate that stands open.
    pub is_open: bool,
    /// On hexes, whether it is a construction site.
    pub is_under_construction: bool,
    /// On hexes, whether it is a switch that is off.
    pub is_switched_off: bool,
    /// On hexes, the other end of its tunnel.
    pub partner: Option<ObjectId>,
}

/// What an object's type asked for when it was placed, which tells how another pack affects it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Fit {
    /// A hash of the cells that it takes.
    pub shape: u64,
    /// How many those are.
    pub n_cells: u32,
    /// A hash of its rules of placement.
    pub rules: u64,
    /// Whether the game has since changed the ground at it, or removed what it shared a cell with.
    /// If it then breaks a rule, the pack is not to blame.
    pub has_changed_ground: bool,
    /// Later objects have greater numbers.
    pub arrival: u64,
}

#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(remote = "TypeKey")]
pub(crate) struct SerdeKey(u64);

/// An object that a reload or a load affected for the worse. The grid's `restore` puts it back,
/// also after the grid has been saved and loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Casualty {
    /// The object.
    pub id: ObjectId,
    /// Its type.
    #[cfg_attr(feature = "serde", serde(with = "SerdeKey"))]
    pub key: TypeKey,
    /// Where and how it stood.
    pub state: ObjectState,
    /// What happened to it.
    pub loss: Loss,
    pub(crate) fit: Fit,
    /// The anchor and the turn at which it fitted, whatever the game does to `state`.
    pub(crate) old_place: ([i32; 2], u8),
}

/// What a reload did to an object. It is off the grid unless this is [`Self::Overlaps`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Loss {
    /// Its type no longer exists.
    TypeGone,
    /// Its type no longer has a footprint for this kind of grid.
    FootprintGone,
    /// Its new footprint leaves the map, or lies on ground that it cannot stand on.
    NoRoom,
    /// Its new footprint or doorstep needs a place that this other object has.
    Collides(ObjectId),
    /// It now shares a hex with this other object, which a hex grid allows.
    Overlaps(ObjectId),
}

/// The number in a cell that holds no object.
pub(crate) const VACANT: u32 = u32::MAX;

/// Objects in numbered slots. A slot's generation tells its tenants apart.
#[derive(Clone, Debug)]
pub(crate) struct Slots<T> {
    /// A slot that is neither filled nor free is kept for a casualty.
    pub slots: Vec<(u32, Option<T>)>,
    pub free: Vec<u32>,
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), free: Vec::new() }
    }
}

impl<T> Slots<T> {
    pub fn insert(&mut self, value: T) -> ObjectId {
        let slot = self.free.pop().unwrap_or_else(|| {
            // Generations start at 1, so that no ID is 0.
            self.slots.push((1, None));
            self.slots.len() as u32 - 1
        });
        self.slots[slot as usize].1 = Some(value);
        self.id(slot)
    }

    pub fn remove(&mut self, id: ObjectId) -> Option<T> {
        self.get(id)?;
        let (generation, value) = &mut self.slots[id.slot() as usize];
        // A slot that has run out of generations is not used again.
        if let Some(next) = generation.checked_add(1) {
            *generation = next;
            self.free.push(id.slot());
        }
        value.take()
    }

    /// The ID of the object in `slot`.
    pub fn id(&self, slot: u32) -> ObjectId {
        ObjectId(u64::from(self.slots[slot as usize].0) << 32 | u64::from(slot))
    }

    /// The object in `slot`, which may be [`VACANT`].
    #[inline]
    pub fn in_slot(&self, slot: u32) -> Option<(ObjectId, &T)> {
        let value = self.slots.get(slot as usize)?.1.as_ref()?;
        Some((self.id(slot), value))
    }

    pub fn get(&self, id: ObjectId) -> Option<&T> {
        self.in_slot(id.slot()).filter(|&(found, _)| found == id).map(|(_, value)| value)
    }

    pub fn get_mut(&mut self, id: ObjectId) -> Option<&mut T> {
        self.get(id)?;
        self.slots[id.slot() as usize].1.as_mut()
    }

    /// Takes an object out, and keeps its ID for [`Self::refill`].
    pub fn vacate(&mut self, id: ObjectId) -> Option<T> {
        self.get(id)?;
        self.slots[id.slot() as usize].1.take()
    }

    /// Whether the ID has been [kept](Self::vacate), and not used since.
    pub fn is_kept(&self, id: ObjectId) -> bool {
        let is_empty = self.slots.get(id.slot() as usize).is_some_and(|(_, value)| value.is_none());
        is_empty && self.id(id.slot()) == id && !self.free.contains(&id.slot())
    }

    /// The ID must have been kept.
    pub fn refill(&mut self, id: ObjectId, value: T) {
        self.slots[id.slot() as usize].1 = Some(value);
    }

    pub fn iter(&self) -> impl Iterator<Item = (ObjectId, &T)> {
        (0..self.slots.len() as u32).filter_map(|slot| self.in_slot(slot))
    }
}
