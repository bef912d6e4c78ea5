//! Random rules, and the plainest reading of them. Nothing here looks at a pack.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use groundplan_runtime::{
    ObjectId,
    pack::{Cell, Direction, Hex, Rotation},
};

pub type Spot = [i32; 2];

pub const RATINGS: [&str; 3] = ["grass", "sand", "water"];
pub const NEIGHBOURS: [&str; 3] = ["eight", "four", "eight_no_corner_cutting"];
const N_LAYERS: usize = 3;
const EDGES: [Spot; 6] = [[1, 0], [0, 1], [-1, 0], [0, -1], [-1, 1], [1, -1]];

fn add([a, b]: Spot, [c, d]: Spot) -> Spot {
    [a + c, b + d]
}

/// A block of cells with doors in its southern side.
#[derive(Clone, Debug, Default)]
pub struct Kind {
    cells: Vec<Spot>,
    doorsteps: Vec<Spot>,
    layer: usize,
    walkable: Vec<Spot>,
    ground: Option<Vec<usize>>,
    ground_at: BTreeMap<Spot, Vec<usize>>,
    beside: Option<Vec<usize>>,
    stands_on: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct World {
    pub is_hex: bool,
    pub size: Spot,
    pub neighbours: &'static str,
    /// `None` if there are no layers.
    shared: Option<Vec<[usize; 2]>>,
    pub kinds: Vec<Kind>,
    pub ratings: BTreeMap<Spot, usize>,
    pub heights: BTreeMap<Spot, u8>,
    pub unbuildable: BTreeSet<Spot>,
    pub links: Vec<[Spot; 2]>,
    /// Each object's kind, anchor and turn.
    pub objects: BTreeMap<ObjectId, (usize, Spot, usize)>,
}

impl Kind {
    fn random(rng: &mut Rng, has_layers: bool) -> Self {
        let (width, height) = (if rng.u8(..12) == 0 { 10 } else { rng.i32(1..4) }, rng.i32(1..3));
        let cells: Vec<_> = (0..height).flat_map(|y| (0..width).map(move |x| [x, y])).collect();
        let some_ratings = |rng: &mut Rng| vec![rng.usize(..3), rng.usize(..2)];
        let spot = |rng: &mut Rng| [rng.i32(-1..=width), rng.i32(-1..=height)];
        Self {
            doorsteps: (0..width).filter(|_| rng.u8(..4) == 0).map(|x| [x, height]).collect(),
            layer: if has_layers { rng.usize(..N_LAYERS) } else { 0 },
            walkable: match rng.u8(..4) {
                0 => cells.clone(),
                1 => cells.iter().copied().filter(|_| rng.bool()).collect(),
                _ => Vec::new(),
            },
            ground: rng.bool().then(|| some_ratings(rng)),
            ground_at: (0..rng.u8(..8).saturating_sub(5))
                .map(|_| (spot(rng), some_ratings(rng)))
                .collect(),
            beside: (rng.u8(..3) == 0).then(|| vec![rng.usize(..3)]),
            stands_on: (rng.u8(..6) == 0).then_some(0),
            cells,
        }
    }

    fn toml(&self, is_hex: bool, has_layers: bool) -> String {
        let names = |ratings: &[usize]| {
            format!("{:?}", Vec::from_iter(ratings.iter().map(|&it| RATINGS[it])))
        };
        let [width, height] = add(*self.cells.last().unwrap(), [1, 1]);
        let mut lines = if is_hex {
            let doors = self
                .doorsteps
                .iter()
                .map(|[x, y]| format!("{{ hex = [{x}, {}], direction = 1 }},", y - 1));
            vec![format!(
                "hex = {{ outline = {:?}, doors = [{}] }}",
                self.cells,
                doors.collect::<String>()
            )]
        } else {
            let rows = format!("{}\n", "x".repeat(width as usize))
                .repeat(height as usize)
                .replacen('x', "@", 1);
            let arrows: String = (0..width)
                .map(|x| if self.doorsteps.contains(&[x, height]) { '^' } else { '.' })
                .collect();
            vec![format!("shape = '''\n{rows}{arrows}'''\ndoors = {}", self.doorsteps.len())]
        };
        lines.extend(has_layers.then(|| format!("layer = 'l{}'", self.layer)));
        if self.walkable == self.cells {
            lines.push("walkable = true".to_owned());
        } else if !self.walkable.is_empty() {
            lines.push(format!("walkable = {:?}", self.walkable));
        }
        lines.extend(self.ground.as_ref().map(|it| format!("ground = {}", names(it))));
        lines.extend(self.beside.as_ref().map(|it| format!("beside = {}", names(it))));
        lines.extend(self.stands_on.map(|it| format!("stands_on = ['k{it}']")));
        let entries = self
            .ground_at
            .iter()
            .map(|(cell, it)| format!("{{ cells = [{cell:?}], ground = {} }},", names(it)));
        lines.extend(
            (!self.ground_at.is_empty())
                .then(|| format!("ground_at = [{}]", entries.collect::<String>())),
        );
        lines.join("\n")
    }
}

impl World {
    pub fn random(rng: &mut Rng, is_hex: bool) -> Self {
        let pairs = [[0, 1], [0, 2], [1, 2]].into_iter();
        let shared = (rng.u8(..4) > 0).then(|| pairs.filter(|_| rng.bool()).collect());
        let mut kinds: Vec<_> = (0..8).map(|_| Kind::random(rng, shared.is_some())).collect();
        kinds[0] = Kind { cells: (0..9).map(|n| [n % 3, n / 3]).collect(), ..Kind::default() };
        let (ratings, heights, unbuildable, links, objects) = Default::default();
        let size = [[9, 14, 64, 66][rng.usize(..4)], rng.i32(4..10)];
        let neighbours = NEIGHBOURS[rng.usize(..3)];
        Self {
            is_hex,
            size,
            neighbours,
            shared,
            kinds,
            ratings,
            heights,
            unbuildable,
            links,
            objects,
        }
    }

    /// With `is_shuffled`, the ratings and the layers have other numbers, and mean the same.
    pub fn manifest(&self, is_shuffled: bool) -> String {
        let mut ratings = RATINGS.to_vec();
        let layers = self.shared.iter().flat_map(|shared| {
            (0..N_LAYERS).map(move |ours| {
                let theirs = shared
                    .iter()
                    .filter(|pair| pair[0] == ours)
                    .map(|pair| format!("l{}", pair[1]));
                format!("{{ name = 'l{ours}', shares = {:?} }},", Vec::from_iter(theirs))
            })
        });
        let mut layers: Vec<_> = layers.collect();
        if is_shuffled {
            ratings.insert(0, "lava");
            layers.reverse();
        }
        let layers = if layers.is_empty() {
            String::new()
        } else {
            format!("layers = [{}]", layers.concat())
        };
        format!(
            "neighbours = '{}'\nratings = {ratings:?}\nmovement_zones = [{{ name = 'Foot', accepts = ['grass', 'sand'] }}]\n{layers}",
            self.neighbours
        )
    }

    pub fn definitions(&self) -> String {
        let table = |(n, kind): (usize, &Kind)| {
            format!("[building.k{n}]\n{}\n", kind.toml(self.is_hex, self.shared.is_some()))
        };
        self.kinds.iter().enumerate().map(table).collect()
    }

    /// By row.
    pub fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let ([width, height], is_hex) = (self.size, self.is_hex);
        (0..height)
            .flat_map(move |y| (0..width).map(move |x| [x - if is_hex { y / 2 } else { 0 }, y]))
    }

    fn contains(&self, [x, y]: Spot) -> bool {
        (0..self.size[1]).contains(&y)
            && (0..self.size[0]).contains(&(x + if self.is_hex { y / 2 } else { 0 }))
    }

    fn placed(&self, offset: Spot, at: Spot, turn: usize) -> Spot {
        let turned = match self.is_hex {
            true => Hex::from(offset).rotated(Direction::ALL[turn]).into(),
            false => Cell::from(offset).rotated(Rotation::ALL[turn]).into(),
        };
        add(at, turned)
    }

    fn edges(&self) -> &'static [Spot] {
        &EDGES[..if self.is_hex { 6 } else { 4 }]
    }

    fn rating(&self, spot: Spot) -> usize {
        self.ratings.get(&spot).copied().unwrap_or(0)
    }

    /// For each spot that something stands on: the kinds, and whether each can be walked on there.
    pub fn standing(&self) -> BTreeMap<Spot, Vec<(usize, bool)>> {
        let mut standing = BTreeMap::<_, Vec<_>>::new();
        for &(kind, at, turn) in self.objects.values() {
            for cell in &self.kinds[kind].cells {
                standing
                    .entry(self.placed(*cell, at, turn))
                    .or_default()
                    .push((kind, self.kinds[kind].walkable.contains(cell)));
            }
        }
        standing
    }

    /// The anchors at which a kind may stand.
    pub fn positions(&self, kind: usize, turn: usize) -> BTreeSet<Spot> {
        let (ours, standing) = (&self.kinds[kind], self.standing());
        let doorsteps = self.objects.values().flat_map(|&(kind, at, turn)| {
            self.kinds[kind].doorsteps.iter().map(move |&it| self.placed(it, at, turn))
        });
        let doorsteps: BTreeSet<_> = doorsteps.collect();
        let on = |spot| standing.get(&spot).into_iter().flatten().copied();
        let is_buildable = |spot| self.contains(spot) && !self.unbuildable.contains(&spot);
        let has_ground = |spot, ratings: &Vec<usize>| {
            self.contains(spot) && ratings.contains(&self.rating(spot))
        };
        let shares_with = |other: usize| {
            let layers = [ours.layer, self.kinds[other].layer];
            let pair = [layers[0].min(layers[1]), layers[0].max(layers[1])];
            self.shared.as_ref().map_or(self.is_hex, |shared| shared.contains(&pair))
        };
        let fits = |&at: &Spot| {
            let placed = |offset| self.placed(offset, at, turn);
            let has_room = ours.cells.iter().all(|cell| {
                let spot = placed(*cell);
                is_buildable(spot)
                    && on(spot)
                        .all(|(other, _)| Some(other) == ours.stands_on || shares_with(other))
                    && ours.stands_on.is_none_or(|base| on(spot).any(|(other, _)| other == base))
                    && (ours.walkable.contains(cell) || !doorsteps.contains(&spot))
                    && (ours.ground_at.contains_key(cell)
                        || ours.ground.as_ref().is_none_or(|it| has_ground(spot, it)))
            });
            let around = ours
                .cells
                .iter()
                .flat_map(|&cell| self.edges().iter().map(move |&edge| add(cell, edge)));
            let mut around = around.filter(|it| !ours.cells.contains(it));
            has_room
                && ours.ground_at.iter().all(|(&cell, it)| has_ground(placed(cell), it))
                && ours
                    .beside
                    .as_ref()
                    .is_none_or(|it| around.any(|cell| has_ground(placed(cell), it)))
                && ours.doorsteps.iter().all(|&it| {
                    is_buildable(placed(it)) && on(placed(it)).all(|(_, is_walkable)| is_walkable)
                })
        };
        self.spots().filter(fits).collect()
    }

    /// For each spot on which someone on foot can be, where they can step.
    pub fn steps(&self) -> BTreeMap<Spot, BTreeSet<Spot>> {
        let standing = self.standing();
        let is_open = |spot| {
            self.contains(spot)
                && self.rating(spot) != 2
                && standing.get(&spot).into_iter().flatten().all(|&(_, is_walkable)| is_walkable)
        };
        let height = |spot| self.heights.get(&spot).copied().unwrap_or(0);
        let can_step = |from, to| is_open(to) && height(from).abs_diff(height(to)) <= 1;
        let from_spot = |from: Spot| {
            let corners = [[1, 1], [1, -1], [-1, 1], [-1, -1]].into_iter().filter(|&[x, y]| {
                match self.neighbours {
                    _ if self.is_hex => false,
                    "eight" => true,
                    "four" => false,
                    _ => [[x, 0], [0, y]]
                        .map(|it| add(from, it))
                        .iter()
                        .all(|&side| can_step(from, side) && can_step(side, add(from, [x, y]))),
                }
            });
            let near = self
                .edges()
                .iter()
                .copied()
                .chain(corners)
                .map(|it| add(from, it))
                .filter(|&to| can_step(from, to));
            let links = self.links.iter().flat_map(|&[a, b]| [[a, b], [b, a]]);
            (
                from,
                near.chain(links.filter(|&[a, b]| a == from && is_open(b)).map(|[_, b]| b))
                    .collect(),
            )
        };
        self.spots().filter(|&it| is_open(it)).map(from_spot).collect()
    }

    pub fn zones(&self, steps: &BTreeMap<Spot, BTreeSet<Spot>>) -> BTreeMap<Spot, u32> {
        let (mut zones, mut count) = (BTreeMap::new(), 0);
        for start in self.spots().filter(|it| steps.contains_key(it)) {
            if !zones.contains_key(&start) {
                let mut pending = vec![start];
                while let Some(spot) = pending.pop() {
                    pending.extend(steps[&spot].iter().filter(|_| !zones.contains_key(&spot)));
                    zones.insert(spot, count);
                }
                count += 1;
            }
        }
        zones
    }
}
