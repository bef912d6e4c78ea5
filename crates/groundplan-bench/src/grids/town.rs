//! A town with layers and ground rules, against a plain loop that applies the same rules.

use std::hint::black_box;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use groundplan_pack::{Cell, Class, Pack, Part, Rotation, Scope};
use groundplan_runtime::{
    MapSize, Save,
    square::{Occupancy, Piece, Positions},
    zones::ZoneMap,
};
use image::{GrayImage, Luma};
use imageproc::region_labelling::{Connectivity, connected_components};

use super::{DENSITIES, N_QUERIES, bake, landscape};
use crate::{
    Bench,
    measure::{self, Time, once, percentile, race},
};

const SIDE: u32 = 512;
const MANIFEST: &str =
    "layers = ['buildings', 'roads', { name = 'wires', shares = ['buildings', 'roads'] }]";
/// The bits of the peer's cells, above those of the layers.
const SOLID: u8 = 1 << 6;
const DOORSTEP: u8 = 1 << 7;

/// A road, a wire, and 22 buildings of up to 5x4 with a door, of which three need a shore.
fn definitions() -> String {
    let mut rng = Rng::with_seed(3);
    let buildings = (0..22).map(|n| {
        let (width, height) = (rng.usize(2..6), rng.usize(2..5));
        let rows = format!("{}\n", "x".repeat(width)).repeat(height).replacen('x', "@", 1);
        let ground = if n % 3 == 0 { "'open', 'blocked'" } else { "'open'" };
        let beside = if n % 7 == 3 { "beside = ['water']" } else { "" };
        format!("[building.b{n}]\nshape = '''\n{rows}.^'''\nground = [{ground}]\n{beside}\n")
    });
    "building.road = { layer = 'roads', walkable = true, ground = ['open'] }
    building.wire = { layer = 'wires', walkable = true }\n"
        .to_owned()
        + &buildings.collect::<String>()
}

/// The peer's form of a piece: lists of offsets, and masks.
struct Shape {
    cells: Vec<Cell>,
    doorsteps: Vec<Cell>,
    ring: Vec<Cell>,
    ground: u32,
    ring_ground: u32,
    forbidden: u8,
    marks: u8,
}

impl Shape {
    fn new(piece: &Piece<'_>, turn: usize) -> Option<Self> {
        let rules = piece.ty().rules()?;
        let mut requirements = rules.requirements(piece.shape().cells(), turn, Rotation::ALL.len());
        let (own, ring) = (requirements.next()?, requirements.find(|it| it.scope == Scope::Any));
        let is_solid = u8::from(own.test.part == Part::Solid);
        Some(Self {
            cells: own.cells.collect(),
            doorsteps: piece.shape().doors().map(|door| door.doorstep).collect(),
            ground: own.test.ground,
            ring_ground: ring.as_ref().map_or(0, |it| it.test.ground),
            ring: ring.into_iter().flat_map(|it| it.cells).collect(),
            forbidden: own.test.excludes & !(SOLID | DOORSTEP) | (is_solid * DOORSTEP),
            marks: 1 << rules.layer() | (is_solid * SOLID),
        })
    }

    /// `cells` has each cell's rating and marks.
    #[inline]
    fn fits(&self, cells: &[(u8, u8)], at: Cell) -> bool {
        let passes = |offset: &Cell, ground: u32, forbidden: u8| {
            let (x, y) = ((at.x + offset.x).cast_unsigned(), (at.y + offset.y).cast_unsigned());
            x < SIDE && y < SIDE && {
                let (rating, marks) = cells[(y * SIDE + x) as usize];
                marks & forbidden == 0 && ground >> rating & 1 != 0
            }
        };
        self.cells.iter().all(|it| passes(it, self.ground, self.forbidden))
            && self.doorsteps.iter().all(|it| passes(it, u32::MAX, SOLID))
            && (self.ring.is_empty() || self.ring.iter().any(|it| passes(it, self.ring_ground, 0)))
    }
}

pub fn run(bench: &mut Bench) -> Result<()> {
    let owned = bake(MANIFEST, &definitions())?;
    let (pack, size, mut rng) = (owned.pack(), MapSize::new(SIDE, SIDE)?, Rng::with_seed(4));
    let ratings = landscape(pack, size);
    let mut map = Occupancy::with_ground(pack, ZoneMap::new(size, &ratings, None)?);
    let mut cells: Vec<_> = ratings.iter().map(|rating| (rating.0, 0)).collect();
    let turned =
        pack.types_of(Class::Building).flat_map(|ty| Rotation::ALL.map(|rotation| (ty, rotation)));
    let (pieces, shapes): (Vec<_>, Vec<_>) = turned
        .filter_map(|(ty, rotation)| {
            Piece::new(ty, rotation).and_then(|it| Some((it, Shape::new(&it, rotation.index())?)))
        })
        .unzip();
    let mut random =
        || (rng.usize(..pieces.len()), Cell::new(rng.i32(0..SIDE as i32), rng.i32(0..SIDE as i32)));
    let class = pack.movement_zone("Normal").context("no such zone")?;
    let (mut n_taken, mut totals, mut placings) = (0, [(0.0, 0.0); 2], Vec::new());
    map.zones(class);
    for density in DENSITIES {
        while 100 * n_taken < density * size.n_cells() {
            let (piece, at) = random();
            let shape = &shapes[piece];
            ensure!(map.fits(&pieces[piece], at) == shape.fits(&cells, at), "the peer disagrees");
            if shape.fits(&cells, at) {
                let time = once(|| (map.place(&pieces[piece], at, 0), map.zones(class).count()));
                placings.extend((shape.marks & SOLID != 0).then_some(time));
                for (offsets, marks) in [(&shape.cells, shape.marks), (&shape.doorsteps, DOORSTEP)]
                {
                    offsets
                        .iter()
                        .filter_map(|&it| size.index(at + it))
                        .for_each(|index| cells[index].1 |= marks);
                }
                n_taken += shape.cells.len();
            }
        }
        let queries: Vec<_> = (0..N_QUERIES).map(|_| random()).collect();
        let single = race(
            || queries.iter().filter(|&&(piece, at)| map.fits(&pieces[piece], at)).count(),
            || queries.iter().filter(|&&(piece, at)| shapes[piece].fits(&cells, at)).count(),
        );
        let (mut positions, mut mask) = (Positions::new(&map), vec![false; size.n_cells()]);
        let whole = race(
            || {
                pieces
                    .iter()
                    .step_by(4)
                    .for_each(|piece| map.find_positions(piece, black_box(&mut positions)))
            },
            || {
                for shape in shapes.iter().step_by(4) {
                    for (y, row) in (0..).zip(black_box(&mut mask).chunks_mut(SIDE as usize)) {
                        (0..)
                            .zip(row)
                            .for_each(|(x, fits)| *fits = shape.fits(&cells, Cell::new(x, y)));
                    }
                }
            },
        );
        for (total, (times, count)) in
            totals.iter_mut().zip([(single, N_QUERIES), (whole, pieces.len() / 4)])
        {
            let share = (count * DENSITIES.len()) as f64;
            *total = (total.0 + times.0 / share, total.1 + times.1 / share);
        }
    }
    bench.table.row(
        "Can-place, layers and ground, 512²",
        totals[0],
        "an early-exit loop",
        Some(4.0),
    );
    bench.table.row(
        "Every position, layers and ground, 512²",
        totals[1],
        "that loop everywhere",
        Some(100.0),
    );

    let open = cells.iter().map(|&(rating, marks)| u8::from(rating == 0 && marks & SOLID == 0));
    let image = GrayImage::from_vec(SIDE, SIDE, open.collect()).context("wrong size")?;
    let label = || connected_components(&image, Connectivity::Eight, Luma([0]));
    ensure!(label().iter().max() == Some(&map.zones(class).count()), "`imageproc` disagrees");
    let (peer, mean) =
        (measure::median(label), placings.iter().sum::<Time>() / placings.len() as f64);
    let work = "Placing a building, with zones current, 512²";
    bench.table.row(
        &format!("{work}, median"),
        (percentile(&mut placings, 50), peer),
        "`imageproc`",
        Some(100.0),
    );
    bench.table.row(&format!("{work}, mean"), (mean, peer), "`imageproc`", Some(100.0));
    bench.table.row(
        &format!("{work}, 99th percentile"),
        (percentile(&mut placings, 99), peer),
        "`imageproc`",
        None,
    );
    saves(map, pack)
}

/// There is no peer for these.
fn saves(mut map: Occupancy, pack: &Pack<'_>) -> Result<()> {
    let bytes = map.save(pack).to_bytes();
    let save = Save::from_bytes(&bytes)?;
    let times = [
        ("Saving", measure::median(|| map.save(pack).to_bytes())),
        ("Loading", measure::median(|| Occupancy::load(&save, pack))),
        ("Reloading", measure::median(|| map.reload(pack))),
    ];
    for (work, time) in times {
        println!(
            "| {work} that town of {} objects and {} kB | {} | | | | |",
            map.objects().count(),
            bytes.len() / 1000,
            measure::show(time)
        );
    }
    Ok(())
}
