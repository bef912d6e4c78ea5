//! Objects on a hex grid, and the supply networks that they form.

mod body;
mod networks;
mod queries;
mod reload;
mod supply;

use groundplan_pack::{Cell, Direction, Hex, Pack, SupplyWord, Type, TypeKey, Utility};
pub use networks::NetworkId;

use self::{
    body::{Body, Facing},
    supply::SupplyGrid,
};
use crate::{
    Blocker, MapSize, ObjectId, Obstacle, Point,
    board::Board,
    objects::{Fit, Slots},
    zones::ZoneMap,
};

/// A map of hexes, pointy side up, with odd rows shifted half a hex to the east.
///
/// Unless the manifest declares layers, any number of objects may share a hex. In each supply grid,
/// though, a hex has one owner.
#[derive(Clone, Debug)]
pub struct HexGrid {
    board: Board<Hex>,
    objects: Slots<Object>,
    /// By [`Utility`]. Each is made when its first object comes.
    supply: Vec<Option<SupplyGrid>>,
}

ground_access!(HexGrid, Hex);

/// An object on a hex grid.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Object {
    /// Its type.
    pub key: TypeKey,
    /// The hex of its anchor.
    pub at: Hex,
    /// The way that it faces.
    pub direction: Direction,
    /// Whether it is a construction site, which looks joined to its neighbours and carries nothing.
    pub is_under_construction: bool,
    /// Whether it is a switch that is off.
    pub is_switched_off: bool,
    /// The other end, if it is a tunnel that has been paired.
    pub partner: Option<ObjectId>,
    body: Body,
}

/// Why an object cannot be added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// Its type has no hex footprint.
    #[error("the type has no hex footprint")]
    NoFootprint,
    /// This hex of it is not on the map.
    #[error("the hex {0} is off the map")]
    OffMap(Hex),
    /// This hex of a supply grid belongs to that object.
    #[error("the hex {0} already carries another object's supply")]
    SupplyTaken(Hex, ObjectId),
    /// A layer, a doorstep or the ground forbids it.
    #[error(transparent)]
    Blocked(Blocker<Hex>),
}

impl From<Blocker<Hex>> for Refusal {
    fn from(blocker: Blocker<Hex>) -> Self {
        if blocker.obstacle == Obstacle::OffMap {
            Self::OffMap(blocker.cell)
        } else {
            Self::Blocked(blocker)
        }
    }
}

/// The hex in a column and a row of a [`HexGrid`].
pub fn hex_at(column: i32, row: i32) -> Hex {
    Hex::from_cell(Cell::new(column, row))
}

impl Object {
    /// The hexes of its outline.
    pub fn outline(&self) -> &[Hex] {
        &self.body.outline
    }

    /// The hexes from which it is entered.
    pub fn doorsteps(&self) -> &[Hex] {
        &self.body.doorsteps
    }

    /// The bits that set its words apart from those of a working object.
    fn condition(&self) -> SupplyWord {
        let site = SupplyWord::default().with(SupplyWord::CONSTRUCTION, self.is_under_construction);
        site.with(SupplyWord::SWITCHED_OFF, self.is_switched_off && !self.is_under_construction)
    }
}

impl HexGrid {
    /// An empty map. [`hex_at`] gives the hex of each column and row.
    pub fn new(size: MapSize) -> Self {
        Self::on(Board::new(ZoneMap::open(size)), Slots::default())
    }

    /// An empty map on `ground`, whose ratings are those of `pack`.
    pub fn with_ground(pack: &Pack<'_>, ground: ZoneMap<Hex>) -> Self {
        Self::on(Board::with_ground(pack, ground), Slots::default())
    }

    pub(crate) fn on(board: Board<Hex>, objects: Slots<Object>) -> Self {
        Self { board, objects, supply: Vec::new() }
    }

    /// Whether `hex` is on the map.
    pub fn contains(&self, hex: Hex) -> bool {
        self.size().locate(hex).is_some()
    }

    /// Whether [`Self::add`] would succeed, with the first reason why not.
    pub fn can_add(&self, ty: Type<'_>, at: Hex, direction: Direction) -> Result<(), Refusal> {
        self.check(&Facing::new(ty, direction).ok_or(Refusal::NoFootprint)?, at)
    }

    /// Every hex at which the map's edge, a layer, a doorstep or the ground forbids the object.
    pub fn blockers(
        &self,
        ty: Type<'_>,
        at: Hex,
        direction: Direction,
    ) -> impl Iterator<Item = Blocker<Hex>> {
        Facing::new(ty, direction)
            .into_iter()
            .flat_map(move |it| self.board.blockers(&it.plan, at, |_| false))
    }

    /// Applies a finished object by its outline, and joins it to the supply networks that it touches.
    pub fn add(
        &mut self,
        ty: Type<'_>,
        at: Hex,
        direction: Direction,
    ) -> Result<ObjectId, Refusal> {
        self.insert(ty, at, direction, false)
    }

    /// As [`Self::add`], for a construction site.
    pub fn add_site(
        &mut self,
        ty: Type<'_>,
        at: Hex,
        direction: Direction,
    ) -> Result<ObjectId, Refusal> {
        self.insert(ty, at, direction, true)
    }

    fn insert(
        &mut self,
        ty: Type<'_>,
        at: Hex,
        direction: Direction,
        is_under_construction: bool,
    ) -> Result<ObjectId, Refusal> {
        let facing = Facing::new(ty, direction).ok_or(Refusal::NoFootprint)?;
        self.board.adopt(ty.pack());
        self.check(&facing, at)?;
        let id = self.objects.insert(Object {
            key: ty.key(),
            at,
            direction,
            is_under_construction,
            is_switched_off: false,
            partner: None,
            body: facing.body(at),
        });
        let fit = self.board.arriving(facing.fit());
        self.apply(id, &facing, fit);
        Ok(id)
    }

    /// Takes an object off the map, splitting any network that it held together.
    pub fn remove(&mut self, id: ObjectId) -> Option<Object> {
        self.unpair(id);
        let object = self.objects.remove(id)?;
        self.lift(id);
        self.board.note_removed(id);
        Some(object)
    }

    /// Turns a construction site into a working object, or the reverse. Returns `false` if there is
    /// no such object.
    pub fn set_under_construction(&mut self, id: ObjectId, is_under_construction: bool) -> bool {
        self.change_condition(id, |object| {
            object.is_under_construction = is_under_construction;
            true
        })
    }

    /// Turns a switch on or off. Returns `false` if the object is not one.
    pub fn set_switch(&mut self, id: ObjectId, is_on: bool) -> bool {
        self.change_condition(id, |object| {
            object.is_switched_off = object.body.is_switch && !is_on;
            object.body.is_switch
        })
    }

    /// Makes two tunnels the ends of one, parting each from any other. Returns `false` unless both
    /// are tunnels.
    pub fn pair(&mut self, a: ObjectId, b: ObjectId) -> bool {
        let are_tunnels = a != b
            && [a, b].iter().all(|&id| self.objects.get(id).is_some_and(|it| it.body.is_tunnel()));
        if are_tunnels {
            self.unpair(a);
            self.unpair(b);
            self.set_partners([a, b], [Some(b), Some(a)]);
            self.supply.iter_mut().flatten().for_each(|grid| grid.pair(a.slot(), b.slot()));
        }
        are_tunnels
    }

    /// Parts a tunnel from its other end.
    pub fn unpair(&mut self, id: ObjectId) {
        if let Some(other) = self.objects.get(id).and_then(|object| object.partner) {
            self.set_partners([id, other], [None, None]);
            self.supply.iter_mut().flatten().for_each(|grid| grid.unpair(id.slot()));
        }
    }

    /// An object, unless it has been removed.
    pub fn object(&self, id: ObjectId) -> Option<&Object> {
        self.objects.get(id)
    }

    /// Every object.
    pub fn objects(&self) -> impl Iterator<Item = (ObjectId, &Object)> {
        self.objects.iter()
    }

    /// A hex's word in one supply grid, with its present links and its owner's condition.
    pub fn word(&self, utility: impl Into<Utility>, hex: Hex) -> SupplyWord {
        self.supply_grid(utility.into()).map_or(SupplyWord::default(), |grid| grid.word(hex))
    }

    /// The network of an object, if it takes part in that grid.
    ///
    /// Sites, and switches that are off, form networks of their own that carry nothing.
    pub fn network(&self, utility: impl Into<Utility>, id: ObjectId) -> Option<NetworkId> {
        self.objects.get(id)?;
        self.supply_grid(utility.into())?.network(id.slot())
    }

    /// The objects in one network, in the order of [`Self::objects`].
    pub fn members<U: Into<Utility>>(
        &self,
        utility: U,
        network: NetworkId,
    ) -> impl Iterator<Item = ObjectId> {
        let slots = self
            .supply_grid(utility.into())
            .into_iter()
            .flat_map(move |grid| grid.members(network));
        slots.map(|slot| self.objects.id(slot))
    }

    /// Whether `utility` flows between two objects.
    pub fn supplies(&self, utility: impl Into<Utility>, a: ObjectId, b: ObjectId) -> bool {
        let utility = utility.into();
        self.objects.get(a).is_some_and(|object| object.condition() == SupplyWord::default())
            && self
                .network(utility, a)
                .is_some_and(|network| self.network(utility, b) == Some(network))
    }

    fn set_partners(&mut self, ends: [ObjectId; 2], partners: [Option<ObjectId>; 2]) {
        for (id, partner) in ends.into_iter().zip(partners) {
            self.objects.get_mut(id).into_iter().for_each(|object| object.partner = partner);
        }
    }

    fn change_condition(&mut self, id: ObjectId, change: impl FnOnce(&mut Object) -> bool) -> bool {
        let Some(object) = self.objects.get_mut(id) else { return false };
        let (before, is_allowed) = (object.condition(), change(object));
        if object.condition() != before {
            self.supply
                .iter_mut()
                .flatten()
                .for_each(|grid| grid.set_condition(id.slot(), object.condition()));
        }
        is_allowed
    }

    fn supply_grid(&self, Utility(number): Utility) -> Option<&SupplyGrid> {
        self.supply.get(usize::from(number))?.as_ref()
    }

    fn check(&self, facing: &Facing<'_>, at: Hex) -> Result<(), Refusal> {
        self.board.blockers(&facing.plan, at, |_| false).next().map_or(Ok(()), Err)?;
        self.check_supply(facing, at)
    }

    fn check_supply(&self, Facing { shapes, .. }: &Facing<'_>, at: Hex) -> Result<(), Refusal> {
        for (utility, _) in shapes.utilities() {
            for hex in shapes.supply(utility).map(|(hex, _)| at + hex) {
                self.size().locate(hex).ok_or(Refusal::OffMap(hex))?;
                if let Some((other, _)) =
                    self.supply_grid(utility).and_then(|it| self.objects.in_slot(it.owner(hex)))
                {
                    return Err(Refusal::SupplyTaken(hex, other));
                }
            }
        }
        Ok(())
    }

    fn apply(&mut self, id: ObjectId, facing: &Facing<'_>, fit: Fit) {
        let (Some(object), size) = (self.objects.get(id), self.size()) else { return };
        self.board.put(id, &facing.plan, object.at, fit);
        for (Utility(number), words) in &object.body.words {
            let number = usize::from(*number);
            self.supply.resize(self.supply.len().max(number + 1), None);
            self.supply[number].get_or_insert_with(|| SupplyGrid::new(size)).add(
                id.slot(),
                words,
                object.condition(),
            );
        }
    }

    fn lift(&mut self, id: ObjectId) {
        self.board.lift(id);
        self.supply.iter_mut().flatten().for_each(|grid| grid.remove(id.slot()));
    }

    /// Hexes keep nothing that follows from the ground.
    fn ground_changed(&mut self, _: Hex) {}
}
