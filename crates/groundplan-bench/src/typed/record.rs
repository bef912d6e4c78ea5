//! The data that the peers store.

use rkyv::{Archive, Serialize};

use super::game;

/// What the peers hold of a building: the fields of the schema, and no footprint or art.
#[derive(Archive, Serialize)]
pub struct Record {
    pub id: String,
    pub cost: i64,
    pub health: i64,
    pub label: String,
    pub upgrades_to: Option<u32>,
    pub needs: Vec<(u32, i64)>,
}

impl Record {
    pub fn new(building: game::Building<'_>) -> Self {
        Self {
            id: building.id().to_owned(),
            cost: building.cost(),
            health: building.health(),
            label: building.label().to_owned(),
            upgrades_to: building.upgrades_to().map(|next| next.ty().index()),
            needs: building.needs().map(|(good, amount)| (good.ty().index(), amount)).collect(),
        }
    }
}
