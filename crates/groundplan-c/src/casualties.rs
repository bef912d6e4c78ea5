//! The objects that reloads and loads have taken off a grid.

use std::collections::BTreeMap;

use groundplan_runtime::{Casualty, Loss, ObjectId, RestoreError};

use crate::{
    boundary::{GpStatus, Outcome, fail, found},
    values::{GpCasualty, GpObject},
};

/// The casualties of a grid's last reload or load, which the grid keeps for its caller.
#[repr(C)]
pub struct GpCasualties {
    pub items: *const GpCasualty,
    pub count: usize,
}

#[derive(Default)]
pub(crate) struct Casualties {
    latest: Vec<GpCasualty>,
    /// All that have not been put back.
    waiting: BTreeMap<ObjectId, Casualty>,
}

impl Casualties {
    pub fn keep(&mut self, casualties: Vec<Casualty>) -> GpCasualties {
        let off_the_grid = casualties.iter().filter(|it| !matches!(it.loss, Loss::Overlaps(_)));
        self.waiting.extend(off_the_grid.map(|&it| (it.id, it)));
        self.latest = casualties.into_iter().map(Into::into).collect();
        GpCasualties { items: self.latest.as_ptr(), count: self.latest.len() }
    }

    pub fn get(&self, id: GpObject) -> Outcome<&Casualty> {
        found(self.waiting.get(&ObjectId(id)), "such casualty")
    }

    pub fn restore(
        &mut self,
        id: GpObject,
        put_back: impl FnOnce(&Casualty) -> Result<(), RestoreError>,
    ) -> Outcome {
        put_back(self.get(id)?).map_err(|error| fail(GpStatus::Refused, error))?;
        self.waiting.remove(&ObjectId(id));
        Ok(())
    }
}
