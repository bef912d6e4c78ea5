//! Saving and loading a grid. `docs/runtime.md` describes the format.

mod runs;

use std::collections::BTreeSet;

use groundplan_pack::{Pack, Rating, layout::checksum};
use serde::{Deserialize, Serialize};

use self::runs::Runs;
use crate::{
    Casualty, MapSize, Point,
    board::Board,
    hex::HexGrid,
    objects::Slots,
    reinstate::{Grid, Record},
    square::Occupancy,
    zones::{
        ZoneMap,
        ground::{Cover, Ground, REFUSED, code, decode},
    },
};

/// The newest version. Every earlier one goes on loading.
const VERSION: u32 = 1;
const MAGIC: &[u8; 8] = b"GRNDSAVE";

/// The state of a grid, with types named by key and ratings by name, so that it loads under a later pack.
///
/// Write it with any serde format, or with [`Self::to_bytes`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Save {
    version: u32,
    kind: Kind,
    width: u32,
    height: u32,
    rating_names: Vec<String>,
    ratings: Runs,
    heights: Runs,
    links: Vec<[[i32; 2]; 2]>,
    /// Only a zone map on its own has these. A grid has them from its objects.
    covers: Runs,
    unbuildable: Runs,
    is_arctic: bool,
    /// With these two, objects that are placed later get the IDs that they would have got.
    generations: Vec<u32>,
    free_slots: Vec<u32>,
    n_arrivals: u64,
    objects: Vec<Record>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Squares,
    Hexes,
    SquareZones,
    HexZones,
}

/// Why a save cannot be loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// A later release wrote it.
    #[error("the save has version {0}, and this release reads up to {VERSION}")]
    Version(u32),
    /// It is the save of another kind of grid.
    #[error("the save is of another kind of grid")]
    OtherGrid,
    /// This part of it makes no sense.
    #[error("the save is damaged in its {0}")]
    Damaged(&'static str),
}

fn require(holds: bool, part: &'static str) -> Result<(), LoadError> {
    if holds { Ok(()) } else { Err(LoadError::Damaged(part)) }
}

fn check_version(version: u32) -> Result<(), LoadError> {
    if (1..=VERSION).contains(&version) { Ok(()) } else { Err(LoadError::Version(version)) }
}

impl Save {
    /// A compact form with a checksum, which is also that of the C interface.
    pub fn to_bytes(&self) -> Vec<u8> {
        let body = postcard::to_allocvec(self).expect("every part has a known length");
        [&MAGIC[..], &checksum(&body).to_le_bytes(), &body].concat()
    }

    /// Reads what [`Self::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        let parts = bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk);
        let (&stated, body) = parts.ok_or(LoadError::Damaged("header"))?;
        require(u64::from_le_bytes(stated) == checksum(body), "checksum")?;
        let damaged = |_| LoadError::Damaged("encoding");
        check_version(postcard::from_bytes(body).map_err(damaged)?)?;
        postcard::from_bytes(body).map_err(damaged)
    }

    fn of_ground(kind: Kind, ground: &Ground, pack: &Pack<'_>) -> Self {
        // A link from a cell to itself joins nothing.
        let links = ground.links.iter().filter(|[a, b]| a < b);
        let own_names = Some(ground.names.clone()).filter(|names| !names.is_empty());
        Self {
            version: VERSION,
            kind,
            width: ground.size.width(),
            height: ground.size.height(),
            rating_names: own_names
                .unwrap_or_else(|| pack.rating_names().iter().map(str::to_owned).collect()),
            ratings: Runs::new(ground.codes.iter().map(|&code| decode(code).0.0)),
            heights: Runs::new(ground.heights.iter().flatten().copied()),
            links: links.map(|link| link.map(Into::into)).collect(),
            covers: Runs::default(),
            unbuildable: Runs::default(),
            is_arctic: false,
            generations: Vec::new(),
            free_slots: Vec::new(),
            n_arrivals: 0,
            objects: Vec::new(),
        }
    }

    fn of_grid(kind: Kind, grid: &impl Grid, pack: &Pack<'_>) -> Self {
        let (board, objects) = grid.parts();
        Self {
            unbuildable: Runs::new(board.unbuildable.iter().map(|&it| it.into())),
            is_arctic: board.is_arctic,
            generations: objects.slots.iter().map(|&(generation, _)| generation).collect(),
            free_slots: objects.free.clone(),
            n_arrivals: board.n_arrivals,
            objects: grid.records(),
            ..Self::of_ground(kind, &board.zones.ground, pack)
        }
    }

    fn ground<P: Point>(&self, kind: Kind) -> Result<ZoneMap<P>, LoadError> {
        check_version(self.version)?;
        if kind != self.kind {
            return Err(LoadError::OtherGrid);
        }
        let size = MapSize::new(self.width, self.height).or(Err(LoadError::Damaged("size")))?;
        let expand = |runs: &Runs, max, part| {
            runs.expand(size.n_cells(), max).ok_or(LoadError::Damaged(part))
        };
        require(self.rating_names.len() <= REFUSED.into(), "ratings")?;
        let mut codes = expand(&self.ratings, REFUSED, "ratings")?;
        for (held, cover) in
            codes.iter_mut().zip(expand(&self.covers, Cover::Building as u8, "covers")?)
        {
            *held = code(Rating(*held), Cover::ALL[usize::from(cover)]);
        }
        let heights =
            (!self.heights.is_all_zero()).then(|| expand(&self.heights, u8::MAX, "heights"));
        let mut ground = Ground::new(size, codes, heights.transpose()?);
        ground.names.clone_from(&self.rating_names);
        ground.links.extend(
            self.links.iter().flat_map(|&[a, b]| [[a.into(), b.into()], [b.into(), a.into()]]),
        );
        ground.links.sort_unstable();
        Ok(ZoneMap::on(ground))
    }

    fn grid<G: Grid>(
        &self,
        kind: Kind,
        pack: &Pack<'_>,
        new: fn(Board<G::Point>, Slots<G::Object>) -> G,
    ) -> Result<(G, Vec<Casualty>), LoadError> {
        let mut board = Board::with_ground(pack, self.ground(kind)?);
        let unbuildable = self
            .unbuildable
            .expand(board.size().n_cells(), 1)
            .ok_or(LoadError::Damaged("unbuildable cells"))?;
        board.unbuildable = unbuildable.into_iter().map(|it| it != 0).collect();
        board.set_arctic(self.is_arctic);
        board.n_arrivals = self.n_arrivals;

        let slots = Slots {
            slots: self.generations.iter().map(|&it| (it, None)).collect(),
            free: self.free_slots.clone(),
        };
        let (mut seen, ids) = (BTreeSet::new(), self.objects.iter().map(|record| record.id));
        let mut used = ids.clone().map(|id| id.slot()).chain(self.free_slots.iter().copied());
        let are_distinct =
            used.all(|slot| (slot as usize) < self.generations.len() && seen.insert(slot));
        require(
            are_distinct && !self.generations.contains(&0) && { ids }
                .all(|id| slots.id(id.slot()) == id),
            "object IDs",
        )?;

        let mut grid = new(board, slots);
        let casualties = grid.reinstate(pack, &self.objects);
        Ok((grid, casualties))
    }
}

impl Occupancy {
    /// The objects and the ground. `pack` is the one in use.
    pub fn save(&self, pack: &Pack<'_>) -> Save {
        Save::of_grid(Kind::Squares, self, pack)
    }

    /// The saved map under `pack`, and the objects that no longer fit. Objects keep their IDs.
    pub fn load(save: &Save, pack: &Pack<'_>) -> Result<(Self, Vec<Casualty>), LoadError> {
        save.grid(Kind::Squares, pack, Self::on)
    }
}

impl HexGrid {
    /// The objects and the ground. `pack` is the one in use.
    pub fn save(&self, pack: &Pack<'_>) -> Save {
        Save::of_grid(Kind::Hexes, self, pack)
    }

    /// The saved map under `pack`, and the objects that no longer fit. Objects keep their IDs.
    pub fn load(save: &Save, pack: &Pack<'_>) -> Result<(Self, Vec<Casualty>), LoadError> {
        save.grid(Kind::Hexes, pack, Self::on)
    }
}

impl<P: Point> ZoneMap<P> {
    const KIND: Kind = if P::IS_HEX { Kind::HexZones } else { Kind::SquareZones };

    /// The ground, and what objects have done to it. `pack` is the one in use.
    pub fn save(&self, pack: &Pack<'_>) -> Save {
        let covers = Runs::new(self.ground.codes.iter().map(|&code| decode(code).1 as u8));
        Save { covers, ..Save::of_ground(Self::KIND, &self.ground, pack) }
    }

    /// The saved ground, with the ratings of the same names in `pack`.
    pub fn load(save: &Save, pack: &Pack<'_>) -> Result<Self, LoadError> {
        let mut map = save.ground(Self::KIND)?;
        map.reload(pack);
        Ok(map)
    }
}
