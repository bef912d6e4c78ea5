//! Puts objects back on a grid under another pack. A reload and a load both end here.

use groundplan_pack::{Pack, Rules, Type, TypeKey};

use crate::{
    Blocker, Casualty, Loss, ObjectId, ObjectState, Obstacle, Point,
    board::{Board, Recheck},
    objects::{Fit, Slots},
};

/// An object apart from any pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Record {
    pub id: ObjectId,
    pub key: u64,
    pub fit: Fit,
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
    fn fit(ty: Type<'_>, turn: u8) -> Option<Fit>;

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
        fit: Fit,
        recheck: Recheck,
    ) -> Result<(), Loss>;

    /// Every object, in the order that they came.
    fn records(&self) -> Vec<Record> {
        let (board, objects) = self.parts();
        let records = objects.iter().map(|(id, object)| {
            let tenant = board.tenant(id.slot());
            Record { id, key: tenant.key.0, fit: tenant.fit, state: Self::state_of(object) }
        });
        let mut records: Vec<_> = records.collect();
        records.sort_by_key(|record| record.fit.arrival);
        records
    }

    /// Lifts all objects before it puts any back, so that none meets another's old shape.
    fn replace_pack(&mut self, pack: &Pack<'_>) -> Vec<Casualty> {
        let records = self.records();
        records.iter().rev().for_each(|record| self.vacate(record.id));
        self.reinstate(pack, &records)
    }

    /// The casualties are in the order that they came, and so in one in which they can be restored.
    fn reinstate(&mut self, pack: &Pack<'_>, records: &[Record]) -> Vec<Casualty> {
        self.adopt(pack);
        let mut returning: Vec<_> =
            records.iter().map(|record| (record, Return::of::<Self>(record, pack))).collect();
        returning.sort_by_key(|(_, way)| way.as_ref().ok().map(|way| way.precedence));
        let casualties =
            returning.into_iter().filter_map(|(&Record { id, key, state, fit }, way)| {
                let loss = way
                    .and_then(|way| self.put_back(id, way.ty, state, way.fit, way.recheck))
                    .err()?;
                Some(Casualty {
                    id,
                    key: TypeKey(key),
                    state,
                    loss,
                    fit,
                    old_place: (state.at, state.turn),
                })
            });
        let mut casualties: Vec<_> = casualties.collect();
        casualties.sort_by_key(|casualty| casualty.fit.arrival);
        casualties
    }

    fn restore_casualty(
        &mut self,
        pack: &Pack<'_>,
        &Casualty { id, key, state, fit, old_place, .. }: &Casualty,
    ) -> Result<(), RestoreError> {
        if !self.parts().1.is_kept(id) {
            return Err(RestoreError::NotLost);
        }
        self.adopt(pack);
        // Others may have been built in its place since, and no other ground is known to suit it.
        let is_moved = (state.at, state.turn) != old_place;
        let put_back = |way: Return<'_>| {
            self.put_back(
                id,
                way.ty,
                state,
                way.fit,
                Recheck { objects: true, ground: way.recheck.ground || is_moved },
            )
        };
        Return::of::<Self>(&Record { id, key: key.0, fit, state }, pack)
            .and_then(put_back)
            .map_err(RestoreError::StillLost)
    }
}

/// How one object comes back.
struct Return<'p> {
    ty: Type<'p>,
    fit: Fit,
    recheck: Recheck,
    /// Those that are unchanged go first, bases before what stands on them, and those that shrink
    /// before those that grow. So an object does not lose its place to one that wants more.
    precedence: (bool, bool, i64),
}

impl<'p> Return<'p> {
    fn of<G: Grid + ?Sized>(record: &Record, pack: &'p Pack<'_>) -> Result<Self, Loss> {
        let ty = pack.by_key_or_alias(TypeKey(record.key)).ok_or(Loss::TypeGone)?;
        let (old, new) = (record.fit, G::fit(ty, record.state.turn).ok_or(Loss::FootprintGone)?);
        let (has_new_shape, has_new_rules) = (new.shape != old.shape, new.rules != old.rules);
        let recheck = Recheck {
            objects: has_new_shape || has_new_rules,
            ground: has_new_shape || has_new_rules && !old.has_changed_ground,
        };
        let needs_base = recheck.ground && ty.rules().is_some_and(Rules::has_bases);
        let growth = i64::from(new.n_cells) - i64::from(old.n_cells);
        let fit = Fit { has_changed_ground: old.has_changed_ground, arrival: old.arrival, ..new };
        Ok(Self { ty, fit, recheck, precedence: (recheck.objects, needs_base, growth) })
    }
}
