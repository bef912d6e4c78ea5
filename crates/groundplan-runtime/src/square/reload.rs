use groundplan_pack::{Flag, Pack};

use super::{Object, Obstacle, Occupancy, Piece};
use crate::{Casualty, Loss, ObjectId};

impl Occupancy {
    /// Gives every object its type's values in `pack`, and removes those that no longer fit.
    ///
    /// Objects keep their IDs. One whose ground is unchanged always stays.
    pub fn reload(&mut self, pack: &Pack<'_>) -> Vec<Casualty> {
        let piece_of = |object: &Object| {
            Piece::new(pack.by_key(object.key).ok_or(Loss::TypeGone)?, object.rotation)
                .ok_or(Loss::FootprintGone)
        };
        let ids: Vec<ObjectId> = self.objects.iter().map(|(id, _)| id).collect();
        // All that change are lifted before any is put back, so that none meets another's old shape.
        let mut lifted = Vec::new();
        for id in ids {
            let Some(old) = self.objects.get_mut(id) else { continue };
            let renewed = piece_of(old).map(|piece| {
                let mut new = Object::new(&piece, old.at, old.player);
                new.is_open = old.is_open && new.is(Flag::Gate);
                (piece, new)
            });
            match renewed {
                Ok((_, new)) if (&new.cells, new.doorstep) == (&old.cells, old.doorstep) => {
                    *old = new
                }
                renewed => {
                    lifted.push((id, old.key, renewed));
                    self.mark(id, false);
                }
            }
        }
        let mut casualties = Vec::new();
        for (id, key, renewed) in lifted {
            let placed = renewed.and_then(|(piece, new)| {
                match self.can_place(&piece, new.at).map_err(|blocker| blocker.obstacle) {
                    Ok(()) => Ok(new),
                    Err(Obstacle::OffMap | Obstacle::Unbuildable) => Err(Loss::NoRoom),
                    Err(Obstacle::Object(other) | Obstacle::Doorstep(other)) => {
                        Err(Loss::Collides(other))
                    }
                }
            });
            match placed {
                Ok(new) => {
                    self.objects.replace(id, new);
                    self.mark(id, true);
                }
                Err(loss) => {
                    self.objects.remove(id);
                    casualties.push(Casualty { id, key, loss });
                }
            }
        }
        casualties
    }
}
