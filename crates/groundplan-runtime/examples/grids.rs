//! The excerpts in `docs/runtime.md`. Run it from the top of the repository.

use std::error::Error;

use groundplan_runtime::{
    MapSize, OwnedPack, Save,
    hex::HexGrid,
    pack::{Cell, Class, Direction, Hex, Pack, Rating, Resource, Rotation},
    square::{Occupancy, Piece, Positions},
    zones::ZoneMap,
};
use pathfinding::prelude::bfs;

fn main() -> Result<(), Box<dyn Error>> {
    let owned = OwnedPack::read("build_out/groundplan.pack")?;
    [squares, town, zones, hexes].iter().try_for_each(|example| example(owned.pack()))
}

fn squares(pack: &Pack<'_>) -> Result<(), Box<dyn Error>> {
    let cottage = pack.by_id(Class::Building, "cottage").ok_or("no such type")?;
    let piece = Piece::new(cottage, Rotation::new(1)).ok_or("no square footprint")?;
    let mut map = Occupancy::new(MapSize::new(64, 64)?);
    let id = map.place(&piece, Cell::new(8, 8), 0)?;
    assert_eq!(map.occupant(Cell::new(7, 9)), Some(id));
    assert!(map.can_place(&piece, Cell::new(6, 7)).is_err()); // On the doorstep.

    let mut positions = Positions::new(&map);
    map.find_positions(&piece, &mut positions);
    assert!(positions.contains(Cell::new(20, 20)));
    Ok(())
}

fn town(pack: &Pack<'_>) -> Result<(), Box<dyn Error>> {
    let cottage = pack.by_id(Class::Building, "cottage").ok_or("no such type")?;
    let piece = Piece::new(cottage, Rotation::ZERO).ok_or("no square footprint")?;
    let mut map = Occupancy::new(MapSize::new(16, 16)?);
    let ids = [map.place(&piece, Cell::new(2, 2), 0)?, map.place(&piece, Cell::new(9, 5), 0)?];
    let doors = ids.map(|id| map.object(id).and_then(|it| it.doorstep));
    let [Some(from), Some(to)] = doors else { return Err("no door".into()) };

    let cart = pack.movement_zone("Cart").ok_or("no such zone")?;
    assert!(map.zones(cart).same_zone(from, to));
    let path = bfs(&from, |&cell| map.ground().successors(cart, cell), |&cell| cell == to);
    assert_eq!(path.map(|cells| cells.len()), Some(8));

    let bytes = map.save(pack).to_bytes();
    let (loaded, casualties) = Occupancy::load(&Save::from_bytes(&bytes)?, pack)?;
    assert!(casualties.is_empty() && loaded.object(ids[0]).is_some());
    Ok(())
}

fn zones(pack: &Pack<'_>) -> Result<(), Box<dyn Error>> {
    let cart = pack.movement_zone("Cart").ok_or("no such zone")?;
    let (open, deep) = (Rating(0), pack.rating("deep").ok_or("no such rating")?);
    let mut ground = ZoneMap::new(MapSize::new(3, 1)?, &[open, deep, open], None)?;
    let (west, east) = (Cell::new(0, 0), Cell::new(2, 0));
    assert!(!ground.label(cart).same_zone(west, east));
    ground.link(west, east); // A bridge.
    assert!(ground.label(cart).same_zone(west, east));
    Ok(())
}

fn hexes(pack: &Pack<'_>) -> Result<(), Box<dyn Error>> {
    let building = |id| pack.by_id(Class::Building, id).ok_or("no such type");
    let mut grid = HexGrid::new(MapSize::new(32, 32)?);
    let turbine = grid.add(building("tide_turbine")?, Hex::new(1, 0), Direction::ZERO)?;
    let switch = grid.add(building("cable_switch")?, Hex::new(3, 0), Direction::ZERO)?;
    let desalter = grid.add(building("desalter")?, Hex::new(4, 0), Direction::ZERO)?;
    assert!(grid.supplies(Resource::Electricity, turbine, desalter));
    grid.set_switch(switch, false);
    assert!(!grid.supplies(Resource::Electricity, turbine, desalter));
    Ok(())
}
