//! How hexes take a new pack.

use std::collections::BTreeMap;

use groundplan_pack::{Direction, Hex, Pack, Type};

use super::{HexGrid, Object, Refusal, body::Facing};
use crate::{Casualty, Loss, ObjectId, ObjectState, board::Board, objects::Slots, reinstate::Grid};

impl HexGrid {
    /// Brings the objects, the ground and the zones up to date with `pack`, and hands back the
    /// objects that no longer fit.
    ///
    /// Objects keep their IDs, their conditions and their tunnel partners, as far as those apply.
    pub fn reload(&mut self, pack: &Pack<'_>) -> Vec<Casualty> {
        let changed = self.objects.iter().filter_map(|(id, object)| {
            let body =
                Facing::new(pack.by_key_or_alias(object.key)?, object.direction)?.body(object.at);
            (body != object.body)
                .then(|| (id, (body.lies_within(&object.body), self.cohabitants(id))))
        });
        let changed: BTreeMap<_, _> = changed.collect();
        let mut casualties = self
            .replace_pack(pack, |id| changed.get(&id).is_some_and(|&(has_shrunk, _)| has_shrunk));
        casualties.extend(changed.iter().filter_map(|(&id, (_, old_cohabitants))| {
            let (object, arrival) =
                (self.objects.get(id)?, |id: ObjectId| self.board.tenant(id.slot()).arrival);
            // Of two that now overlap, the one that came back later is reported.
            let is_new = |other: &ObjectId| {
                old_cohabitants.binary_search(other).is_err()
                    && (!changed.contains_key(other) || arrival(*other) < arrival(id))
            };
            let other = self
                .cohabitants(id)
                .into_iter()
                .find(is_new)
                .filter(|_| pack.layers().len() == 0)?;
            Some(Casualty {
                id,
                key: object.key,
                state: Self::state_of(object),
                loss: Loss::Overlaps(other),
            })
        }));
        casualties.sort_by_key(|casualty| casualty.id.slot());
        casualties
    }

    /// The other objects that share a hex with this one, in order.
    fn cohabitants(&self, id: ObjectId) -> Vec<ObjectId> {
        let hexes = self.objects.get(id).into_iter().flat_map(|object| object.outline());
        let mut others: Vec<_> =
            hexes.flat_map(|&hex| self.at(hex)).filter(|&other| other != id).collect();
        others.sort_unstable();
        others
    }
}

impl Grid for HexGrid {
    type Point = Hex;
    type Object = Object;

    fn parts(&self) -> (&Board<Hex>, &Slots<Object>) {
        (&self.board, &self.objects)
    }

    fn state_of(
        &Object { at, direction, is_under_construction, is_switched_off, partner, .. }: &Object,
    ) -> ObjectState {
        ObjectState {
            at: at.into(),
            turn: direction.index() as u8,
            is_under_construction,
            is_switched_off,
            partner,
            ..ObjectState::default()
        }
    }

    fn fingerprint(ty: Type<'_>, turn: u8) -> Option<u64> {
        Some(Facing::new(ty, Direction::new(turn.into()))?.fingerprint())
    }

    fn adopt(&mut self, pack: &Pack<'_>) {
        self.board.adopt(pack);
    }

    fn vacate(&mut self, id: ObjectId) {
        self.unpair(id);
        if self.objects.vacate(id).is_some() {
            self.lift(id);
        }
    }

    fn put_back(
        &mut self,
        id: ObjectId,
        ty: Type<'_>,
        state: ObjectState,
        is_unchanged: bool,
    ) -> Result<(), Loss> {
        let (at, direction) = (state.at.into(), Direction::new(state.turn.into()));
        let facing = Facing::new(ty, direction).ok_or(Loss::FootprintGone)?;
        self.board.blocker_on_return(&facing.plan, at, is_unchanged).map_or(Ok(()), Err)?;
        self.check_supply(&facing, at).map_err(|refusal| match refusal {
            Refusal::SupplyTaken(_, other) => Loss::Collides(other),
            _ => Loss::NoRoom,
        })?;
        let object = Object {
            key: ty.key(),
            at,
            direction,
            is_under_construction: state.is_under_construction,
            is_switched_off: state.is_switched_off && facing.is_switch,
            partner: None,
            body: facing.body(at),
        };
        self.objects.refill(id, object);
        self.apply(id, &facing);
        // Whichever end of a tunnel comes back last joins the two.
        if let Some(other) = state
            .partner
            .filter(|&other| self.objects.get(other).is_some_and(|it| it.partner.is_none()))
        {
            self.pair(id, other);
        }
        Ok(())
    }
}
