//! How hexes take a new pack.

use std::collections::BTreeMap;

use groundplan_pack::{Direction, Hex, Pack, Type};

use super::{HexGrid, Object, Refusal, body::Facing};
use crate::{
    Casualty, Loss, ObjectId, ObjectState,
    board::{Board, Recheck},
    objects::{Fit, Slots},
    reinstate::Grid,
};

impl HexGrid {
    /// Brings the objects, the ground and the zones up to date with `pack`, and hands back the
    /// objects that no longer fit.
    ///
    /// Objects keep their IDs, their conditions and their tunnel partners, as far as those apply.
    pub fn reload(&mut self, pack: &Pack<'_>) -> Vec<Casualty> {
        let reshaped = self.objects.iter().filter_map(|(id, object)| {
            let body =
                Facing::new(pack.by_key_or_alias(object.key)?, object.direction)?.body(object.at);
            (body.outline != object.body.outline).then(|| (id, self.cohabitants(id)))
        });
        let reshaped: BTreeMap<_, _> = reshaped.filter(|_| pack.layers().len() == 0).collect();
        let mut casualties = self.replace_pack(pack);
        casualties.extend(reshaped.iter().filter_map(|(&id, old_cohabitants)| {
            let (object, fit) = (self.objects.get(id)?, self.board.tenant(id.slot()).fit);
            // Of two that have grown into each other, the later is reported.
            let is_new = |other: &ObjectId| {
                old_cohabitants.binary_search(other).is_err()
                    && (!reshaped.contains_key(other)
                        || self.board.tenant(other.slot()).fit.arrival < fit.arrival)
            };
            let loss = Loss::Overlaps(self.cohabitants(id).into_iter().find(is_new)?);
            let state = Self::state_of(object);
            Some(Casualty {
                id,
                key: object.key,
                state,
                loss,
                fit,
                old_place: (state.at, state.turn),
            })
        }));
        casualties.sort_by_key(|casualty| casualty.fit.arrival);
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

    fn fit(ty: Type<'_>, turn: u8) -> Option<Fit> {
        Some(Facing::new(ty, Direction::new(turn.into()))?.fit())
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
        fit: Fit,
        recheck: Recheck,
    ) -> Result<(), Loss> {
        let (at, direction) = (state.at.into(), Direction::new(state.turn.into()));
        let facing = Facing::new(ty, direction).ok_or(Loss::FootprintGone)?;
        self.board.blocker_on_return(&facing.plan, at, recheck).map_or(Ok(()), Err)?;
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
        self.apply(id, &facing, fit);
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
