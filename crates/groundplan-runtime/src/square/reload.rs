//! How squares take a new pack.

use groundplan_pack::{Cell, Pack, Rotation, Type};

use super::{Object, Occupancy, Piece};
use crate::{
    Casualty, Loss, ObjectId, ObjectState,
    board::{Board, Recheck},
    objects::{Fit, Slots},
    reinstate::Grid,
};

impl Occupancy {
    /// Brings the objects, the ground and the zones up to date with `pack`, and hands back the
    /// objects that no longer fit.
    ///
    /// Objects keep their IDs. One whose footprint and rules are unchanged always stays.
    pub fn reload(&mut self, pack: &Pack<'_>) -> Vec<Casualty> {
        self.replace_pack(pack)
    }
}

impl Grid for Occupancy {
    type Point = Cell;
    type Object = Object;

    fn parts(&self) -> (&Board<Cell>, &Slots<Object>) {
        (&self.board, &self.objects)
    }

    fn state_of(&Object { at, rotation, player, is_open, .. }: &Object) -> ObjectState {
        ObjectState {
            at: at.into(),
            turn: rotation.index() as u8,
            player,
            is_open,
            ..ObjectState::default()
        }
    }

    fn fit(ty: Type<'_>, turn: u8) -> Option<Fit> {
        Some(Piece::new(ty, Rotation::new(turn.into()))?.plan().fit())
    }

    #[inline]
    fn adopt(&mut self, pack: &Pack<'_>) {
        let is_renumbered = self.board.adopt(pack);
        self.planes.adopt(pack, &self.board, is_renumbered);
    }

    fn vacate(&mut self, id: ObjectId) {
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
        let (piece, at) = (
            Piece::new(ty, Rotation::new(state.turn.into())).ok_or(Loss::FootprintGone)?,
            state.at.into(),
        );
        self.size().index(at).ok_or(Loss::NoRoom)?;
        self.board.blocker_on_return(&piece.plan(), at, recheck).map_or(Ok(()), Err)?;
        self.objects.refill(id, Object::new(&piece, at, state.player));
        self.put(id, &piece, at, fit);
        if state.is_open {
            self.set_gate_open(id, true);
        }
        Ok(())
    }
}
