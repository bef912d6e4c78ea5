//! Every query of the reader and the grids, on a pack that may make no sense.

use groundplan_build::{diff::Diff, dump};
use groundplan_pack::{Cell, Class, Direction, Hex, Pack, Rating, Resource, Rotation};
use groundplan_runtime::{
    MapSize,
    hex::HexGrid,
    square::{Mover, Occupancy, Piece, Positions},
    zones::{Buildings, ZoneMap},
};

pub fn ask_everything(pack: &Pack<'_>) {
    _ = pack.check_schema("good\t\t\ngood\tvalue\tfloat\n");
    dump::write(pack, &mut std::io::sink()).expect("a sink takes anything");
    Diff::new(pack, pack, 3).to_string();
    let size = MapSize::new(70, 24).expect("it is small");
    let (mut squares, mut hexes) = (Occupancy::new(size), HexGrid::new(size));
    for ty in pack.types() {
        pack.by_index(Class::Overlay, ty.index());
        pack.all_by_id(ty.id())
            .chain(pack.by_image(ty.image()))
            .for_each(|other| _ = other.properties().get("cost"));
        pack.theaters()
            .for_each(|theater| _ = ty.art_after_change(theater, theater).any(|name| name == "a"));
        for (step, number) in (0..2).map(|step| (step, (ty.number() as i32 * 2 + step) % 60)) {
            if let Some(piece) = Piece::new(ty, Rotation::new(step)) {
                use_piece(&mut squares, &piece, Cell::new(number * 7 % 70, 4 + number % 17));
            }
            let (at, direction) = (Hex::new(3 + number % 12, 3 + number % 5), Direction::new(step));
            if let Ok(id) = hexes.add(ty, at, direction) {
                for other in
                    hexes.within(at, 3).chain(hexes.neighbours(pack, id)).collect::<Vec<_>>()
                {
                    hexes.pair(id, other);
                    hexes.set_switch(other, step == 0);
                    hexes.fits_in_dome(other, ty, at, direction);
                    hexes.supplies(Resource::Water, id, other);
                }
            }
        }
    }
    let mut zones =
        ZoneMap::new(size, &vec![Rating(0); size.n_cells()], None).expect("the length is right");
    pack.theaters()
        .take(1)
        .for_each(|theater| zones.set_objects(&squares, pack, theater, Buildings::Block));
    pack.movement_zones()
        .take(2)
        .for_each(|class| _ = zones.label(class).same_zone(Cell::ZERO, Cell::new(69, 23)));
    pack.movement_zones().take(1).for_each(|class| _ = (squares.zones(class), hexes.zones(class)));
    squares.reload(pack);
    hexes.reload(pack);
    squares
        .objects()
        .map(|(id, _)| id)
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|id| _ = squares.remove(id));
    hexes
        .objects()
        .map(|(id, _)| id)
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|id| _ = hexes.remove(id));
}

fn use_piece(map: &mut Occupancy, piece: &Piece<'_>, at: Cell) {
    map.find_positions(piece, &mut Positions::default());
    for at in [at, Cell::ZERO, Cell::new(69, 23)] {
        map.fits(piece, at);
        map.is_near_base(piece, at, 0);
    }
    if let Ok(id) = map.place(piece, at, 0) {
        map.first_free_exit(id, Mover::Vehicle { destroys_terrain: false }, |_| false);
    }
}
