//! Placement, zones and supply networks, against the obvious ways to do them.

mod supply;
mod town;

use anyhow::{Context, Result};
use fastrand::Rng;
use groundplan_compiler::{DefinitionFile, Engine, Input, Manifest, SourceFile, compile};
use groundplan_pack::{Cell, Class, Pack, Rating, Rotation};
use groundplan_runtime::{
    MapSize, OwnedPack,
    square::{Occupancy, Piece, Positions},
    zones::ZoneMap,
};
use image::{GrayImage, Luma};
use imageproc::region_labelling::{Connectivity, connected_components};

use crate::{
    Bench,
    measure::{Time, race},
};

const SIDES: [u32; 3] = [128, 512, 2048];
/// The shares of cells that are built on, in percent.
const DENSITIES: [usize; 3] = [5, 20, 40];
const N_QUERIES: usize = 50_000;

pub fn run(bench: &mut Bench) -> Result<()> {
    bench.table.heading("Grids");
    let packs = bench.packs()?;
    for (name, owned) in &packs {
        for side in SIDES {
            let [can_place, positions] = placement(owned.pack(), side)?;
            bench.table.row(
                &format!("Can-place, {name}, {side}²"),
                can_place,
                "an early-exit loop",
                Some(4.0),
            );
            bench.table.row(
                &format!("Every position, {name}, {side}²"),
                positions,
                "that loop everywhere",
                Some(100.0),
            );
        }
    }
    for side in SIDES {
        bench.table.row(
            &format!("Zones of one class, {side}²"),
            zones(packs[0].1.pack(), side)?,
            "`imageproc`",
            Some(10.0),
        );
    }
    town::run(bench)?;
    supply::run(bench)
}

/// The peer: one `bool` for each cell, and a list of offsets for each shape. It ignores doorsteps.
struct Naive {
    side: u32,
    taken: Vec<bool>,
}

impl Naive {
    #[inline]
    fn fits(&self, cells: &[Cell], at: Cell) -> bool {
        cells.iter().all(|&cell| {
            let (x, y) = ((at.x + cell.x).cast_unsigned(), (at.y + cell.y).cast_unsigned());
            x < self.side && y < self.side && !self.taken[(y * self.side + x) as usize]
        })
    }
}

/// Mean times over the densities, for one query and for one whole map.
fn placement(pack: &Pack<'_>, side: u32) -> Result<[(Time, Time); 2]> {
    let mut rng = Rng::with_seed(side.into());
    let buildings: Vec<_> = pack
        .types_of(Class::Building)
        .filter(|ty| ty.square().is_some_and(|it| it.width() > 0))
        .collect();
    let pieces: Vec<_> = (0..256)
        .filter_map(|_| {
            Piece::new(buildings[rng.usize(..buildings.len())], Rotation::new(rng.i32(0..4)))
        })
        .collect();
    let shapes: Vec<Vec<Cell>> =
        pieces.iter().map(|piece| piece.shape().cells().collect()).collect();
    let mut random =
        || (rng.usize(..pieces.len()), Cell::new(rng.i32(0..side as i32), rng.i32(0..side as i32)));

    let size = MapSize::new(side, side)?;
    let (mut map, mut naive) =
        (Occupancy::new(size), Naive { side, taken: vec![false; size.n_cells()] });
    let (mut n_taken, mut totals) = (0, [(0.0, 0.0); 2]);
    for density in DENSITIES {
        while 100 * n_taken < density * size.n_cells() {
            let (piece, at) = random();
            if map.place(&pieces[piece], at, 0).is_ok() {
                shapes[piece]
                    .iter()
                    .filter_map(|&cell| size.index(at + cell))
                    .for_each(|index| naive.taken[index] = true);
                n_taken += shapes[piece].len();
            }
        }
        let queries: Vec<_> = (0..N_QUERIES).map(|_| random()).collect();
        let single = race(
            || queries.iter().filter(|&&(piece, at)| map.fits(&pieces[piece], at)).count(),
            || queries.iter().filter(|&&(piece, at)| naive.fits(&shapes[piece], at)).count(),
        );
        const N_SHAPES: usize = 12;
        let (mut positions, mut mask) = (Positions::new(&map), vec![false; size.n_cells()]);
        let whole = race(
            || {
                pieces[..N_SHAPES].iter().for_each(|piece| {
                    map.find_positions(piece, std::hint::black_box(&mut positions))
                })
            },
            || {
                for cells in &shapes[..N_SHAPES] {
                    for (y, row) in
                        (0..).zip(std::hint::black_box(&mut mask).chunks_mut(side as usize))
                    {
                        (0..)
                            .zip(row)
                            .for_each(|(x, fits)| *fits = naive.fits(cells, Cell::new(x, y)));
                    }
                }
            },
        );
        for (total, (times, count)) in
            totals.iter_mut().zip([(single, N_QUERIES), (whole, N_SHAPES)])
        {
            let share = (count * DENSITIES.len()) as f64;
            *total = (total.0 + times.0 / share, total.1 + times.1 / share);
        }
    }
    Ok(totals)
}

/// A map with 30% lakes and cliffs and 3% scattered obstacles.
fn landscape(pack: &Pack<'_>, size: MapSize) -> Vec<Rating> {
    let (mut rng, side) = (Rng::with_seed(5), size.width());
    let [water, cliff, blocked] = ["water", "impassable", "blocked"]
        .map(|name| pack.rating(name).expect("the engine has it"));
    let (mut ratings, mut n_covered) = (vec![Rating(0); size.n_cells()], 0);
    while 10 * n_covered < 3 * size.n_cells() {
        let (centre, radius) =
            (Cell::new(rng.i32(0..side as i32), rng.i32(0..side as i32)), rng.i32(3..16));
        let (rating, flatness) = if rng.bool() { (water, 1) } else { (cliff, 9) };
        let blob =
            (-radius..=radius).flat_map(|y| (-radius..=radius).map(move |x| Cell::new(x, y)));
        for index in blob
            .filter(|it| it.x * it.x + flatness * it.y * it.y <= radius * radius)
            .filter_map(|it| size.index(centre + it))
        {
            n_covered += usize::from(std::mem::replace(&mut ratings[index], rating) == Rating(0));
        }
    }
    ratings.iter_mut().filter(|_| rng.u8(..100) < 3).for_each(|rating| *rating = blocked);

    ratings
}

/// Labels a map from its ratings.
fn zones(pack: &Pack<'_>, side: u32) -> Result<(Time, Time)> {
    let size = MapSize::new(side, side)?;
    let (ratings, blocked) =
        (landscape(pack, size), pack.rating("blocked").context("no such rating")?);
    let class = pack.movement_zone("Normal").context("no such zone")?;
    let image = GrayImage::from_vec(
        side,
        side,
        ratings.iter().map(|&it| class.accepts(it).into()).collect(),
    )
    .context("wrong size")?;
    let peer = || connected_components(&image, Connectivity::Eight, Luma([0]));
    let mut map = ZoneMap::new(size, &ratings, None)?;
    assert_eq!(Some(&map.label(class).count()), peer().iter().max());
    // Changing a cell and changing it back makes the whole class be labelled again.
    let ours = || {
        [blocked, Rating(0), ratings[0]]
            .into_iter()
            .for_each(|rating| map.set_rating(Cell::ZERO, rating));
        map.label(class).count()
    };
    Ok(race(ours, peer))
}

fn bake(manifest: &str, definitions: &str) -> Result<OwnedPack> {
    let mut input = Input::new(Engine::GENERIC);
    input.manifest = Manifest::parse(SourceFile::new("groundplan.toml", manifest)).into();
    input
        .definitions
        .push(DefinitionFile::parse(SourceFile::new("types.toml", definitions)).into());
    Ok(OwnedPack::new(compile(input, None).pack.context("it does not bake")?)?)
}
