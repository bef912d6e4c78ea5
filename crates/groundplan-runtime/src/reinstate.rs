//! Puts objects back on a grid under another pack. A reload and a load both end here.

use groundplan_pack::{Pack, Type, TypeKey};

use crate::{
    Blocker, Casualty, Loss, ObjectId, ObjectState, Obstacle, Point, board::Board, objects::Slots,
};

/// An object apart from any pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Record {
    pub id: ObjectId,
    pub key: u64,
    /// Tells whether its type still needs the same ground.
    pub fingerprint: u64,
    pub state: ObjectState,
}

/// Why a [`Casualty`] cannot be put back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// It is on the grid already, or is no casualty of this grid.
    #[error("the object is not waiting to be put back")]
    NotLost,
    /// It does not fit now either.
    #[error("the object still does not fit")]
    StillLost(Loss),
}

impl<P> From<Blocker<P>> for Loss {
    fn from(blocker: Blocker<P>) -> Self {
        match blocker.obstacle {
            Obstacle::Object(other) | Obstacle::Doorstep(other) => Self::Collides(other),
            _ => Self::NoRoom,
        }
    }
}

/// What the square grid and the hex grid each do in their own way.
pub(crate) trait Grid {
    type Point: Point;
    type Object;

    fn parts(&self) -> (&Board<Self::Point>, &Slots<Self::Object>);

    fn state_of(object: &Self::Object) -> ObjectState;

    /// `None` if the type has no footprint for this grid.
    fn fingerprint(ty: Type<'_>, turn: u8) -> Option<u64>;

    /// Takes the ratings and the rules of `pack`.
    fn adopt(&mut self, pack: &Pack<'_>);

    /// Takes an object off the map, and keeps its ID.
    fn vacate(&mut self, id: ObjectId);

    /// Puts an object on the map under an ID that has been kept.
    fn put_back(
        &mut self,
        id: ObjectId,
        ty: Type<'_>,
        state: ObjectState,
        is_unchanged: bool,
    ) -> Result<(), Loss>;

    /// Every object, in the order that they came.
    fn records(&self) -> Vec<Record> {
        let (board, objects) = self.parts();
        let records = objects.iter().map(|(id, object)| {
            let tenant = board.tenant(id.slot());
            Record {
                id,
                key: tenant.key.0,
                fingerprint: tenant.fingerprint,
                state: Self::state_of(object),
            }
        });
        let mut records: Vec<_> = records.collect();
        records.sort_by_key(|record| board.tenant(record.id.slot()).arrival);
        records
    }

    /// Lifts all objects before it puts any back, so that none meets another's old shape.
    fn replace_pack(
        &mut self,
        pack: &Pack<'_>,
        has_shrunk: impl Fn(ObjectId) -> bool,
    ) -> Vec<Casualty> {
        let records = self.records();
        records.iter().rev().for_each(|record| self.vacate(record.id));
        self.reinstate(pack, &records, has_shrunk)
    }

    /// Those that claim no new ground go back first, so that none of them loses its own.
    fn reinstate(
        &mut self,
        pack: &Pack<'_>,
        records: &[Record],
        has_shrunk: impl Fn(ObjectId) -> bool,
    ) -> Vec<Casualty> {
        self.adopt(pack);
        let returning = records.iter().map(|record| {
            let ty = pack.by_key_or_alias(TypeKey(record.key));
            (
                record,
                ty,
                ty.and_then(|ty| Self::fingerprint(ty, record.state.turn))
                    == Some(record.fingerprint),
            )
        });
        let mut returning: Vec<_> = returning.collect();
        returning.sort_by_key(|&(record, _, is_unchanged)| {
            (!is_unchanged, !is_unchanged && !has_shrunk(record.id))
        });
        let casualties = returning.into_iter().filter_map(
            |(&Record { id, key, state, .. }, ty, is_unchanged)| {
                let loss = ty
                    .ok_or(Loss::TypeGone)
                    .and_then(|ty| self.put_back(id, ty, state, is_unchanged))
                    .err()?;
                Some(Casualty { id, key: TypeKey(key), state, loss })
            },
        );
        casualties.collect()
    }

    fn restore_casualty(
        &mut self,
        pack: &Pack<'_>,
        casualty: &Casualty,
    ) -> Result<(), RestoreError> {
        if !self.parts().1.is_kept(casualty.id) {
            return Err(RestoreError::NotLost);
        }
        self.adopt(pack);
        let ty = pack.by_key_or_alias(casualty.key).ok_or(Loss::TypeGone);
        ty.and_then(|ty| self.put_back(casualty.id, ty, casualty.state, false))
            .map_err(RestoreError::StillLost)
    }
}
