//! The game itself: what the keys do to the map.

use std::{error::Error, fs, path::Path};

use groundplan_runtime::{
    Casualty, MapSize, Save,
    pack::{Cell, Class, Pack, Rotation, TypeKey},
    square::{Occupancy, Piece},
};
use pathfinding::prelude::bfs;

const ROAD: TypeKey = TypeKey::new(Class::Building, "road");

type Outcome = Result<String, Box<dyn Error>>;

pub struct Town {
    pub map: Occupancy,
    /// By key, so that it survives a reload that renumbers the types.
    chosen: Option<TypeKey>,
    pub cursor: Cell,
    pub rotation: Rotation,
    /// The cells that the carrier has yet to walk, the next one last.
    pub route: Vec<Cell>,
    /// Buildings that some pack took away, and a later one may allow again.
    waiting: Vec<Casualty>,
}

impl Town {
    /// An empty town with the sea to its south.
    pub fn new(pack: &Pack<'_>) -> Result<Self, Box<dyn Error>> {
        let mut map = Occupancy::new(MapSize::new(36, 18)?);
        if let Some(deep) = pack.rating("deep") {
            map.size()
                .cells()
                .filter(|cell| cell.y >= 15)
                .for_each(|cell| map.set_rating(pack, cell, deep));
        }
        let mut town = Self {
            map,
            chosen: None,
            cursor: Cell::new(4, 4),
            rotation: Rotation::ZERO,
            route: Vec::new(),
            waiting: Vec::new(),
        };
        town.choose_next(pack);
        Ok(town)
    }

    pub fn piece<'p>(&self, pack: &'p Pack<'_>) -> Option<Piece<'p>> {
        Piece::new(pack.by_key(self.chosen?)?, self.rotation)
    }

    pub fn choose_next(&mut self, pack: &Pack<'_>) {
        let keys =
            pack.types_of(Class::Building).filter(|ty| ty.square().is_some()).map(|ty| ty.key());
        self.chosen =
            keys.clone().skip_while(|&key| Some(key) != self.chosen).skip(1).chain(keys).next();
    }

    pub fn build(&mut self, pack: &Pack<'_>) -> Outcome {
        self.map.place(&self.piece(pack).ok_or("nothing is chosen")?, self.cursor, 0)?;
        Ok(String::new())
    }

    pub fn lay_road(&mut self, pack: &Pack<'_>) -> Outcome {
        let road = pack.by_key(ROAD).and_then(|ty| Piece::new(ty, Rotation::ZERO));
        self.map.place(&road.ok_or("the pack has no road")?, self.cursor, 0)?;
        Ok(String::new())
    }

    pub fn has_road(&self, cell: Cell) -> bool {
        self.map.occupants(cell).any(|id| self.map.object(id).is_some_and(|it| it.key == ROAD))
    }

    /// Sends a carrier along the roads, from the first building with a door to the last.
    pub fn send_carrier(&mut self, pack: &Pack<'_>) -> Outcome {
        let mut buildings = self.map.objects().map(|(_, it)| it).filter(|it| it.doorstep.is_some());
        let (from, to) = buildings.next().zip(buildings.last()).ok_or("build two houses first")?;
        let class = pack.movement_zones().next().ok_or("the pack has no movement zone")?;
        let along_roads = |&cell: &Cell| {
            self.map.ground().successors(class, cell).filter(|&it| self.has_road(it))
        };
        let routes = to
            .doorsteps
            .iter()
            .filter_map(|end| bfs(end, along_roads, |cell| from.doorsteps.contains(cell)));
        self.route = routes.min_by_key(Vec::len).ok_or("no road joins their doors")?;
        Ok(format!("the carrier has {} cells to walk", self.route.len()))
    }

    pub fn save(&self, pack: &Pack<'_>, path: &Path) -> Outcome {
        fs::write(path, self.map.save(pack).to_bytes())?;
        Ok(format!("saved {}", path.display()))
    }

    pub fn load(&mut self, pack: &Pack<'_>, path: &Path) -> Outcome {
        (self.map, self.waiting) = Occupancy::load(&Save::from_bytes(&fs::read(path)?)?, pack)?;
        self.route.clear();
        Ok(format!("loaded: {} buildings do not fit", self.waiting.len()))
    }

    pub fn reload(&mut self, pack: &Pack<'_>) -> String {
        self.waiting.extend(self.map.reload(pack));
        self.waiting.retain(|casualty| self.map.restore(pack, casualty).is_err());
        self.route.clear();
        format!("reloaded: {} buildings do not fit", self.waiting.len())
    }
}

#[cfg(test)]
mod tests {
    use groundplan_runtime::OwnedPack;

    use super::*;

    #[test]
    fn a_carrier_walks_from_door_to_door_after_a_save_a_load_and_a_reload() {
        let owned = OwnedPack::read(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/../../build_out/groundplan.pack"
        ))
        .unwrap();
        let (pack, folder) = (owned.pack(), tempfile::tempdir().unwrap());
        let mut town = Town::new(pack).unwrap();
        town.chosen = Some(TypeKey::new(Class::Building, "cottage"));
        for x in [0, 6] {
            town.cursor = Cell::new(x, 0);
            town.build(pack).unwrap();
        }
        assert!(town.send_carrier(pack).is_err());
        for x in 0..=6 {
            town.cursor = Cell::new(x, 2);
            town.lay_road(pack).unwrap();
        }
        town.save(pack, &folder.path().join("town")).unwrap();
        let mut town = Town::new(pack).unwrap();
        town.load(pack, &folder.path().join("town")).unwrap();
        town.reload(pack);
        town.send_carrier(pack).unwrap();
        assert_eq!(town.route, Vec::from_iter((0..=6).rev().map(|x| Cell::new(x, 2))));
    }
}
