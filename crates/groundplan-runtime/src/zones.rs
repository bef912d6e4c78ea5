//! Movement zones: which cells a class of mover can get between.
//!
//! Two cells are joined if the class accepts both, they are neighbours, and their heights differ by
//! at most one; or if a link, such as a bridge, joins them.

pub(crate) mod ground;
mod labels;
mod repair;

use groundplan_pack::{Cell, Hex, MovementZone, Pack, Rating};
pub use labels::Zones;
use smallvec::SmallVec;

use self::{
    ground::{Cover, Ground, code, decode},
    labels::Slopes,
};
use crate::{MapSize, Point, SizeError};

/// A map's ground, and the zones of each class that has been asked for.
///
/// Each grid has one of its own, which follows its objects. Change the ground as often as you like,
/// and then call [`Self::label`]: it works only if a change may have split or joined that class's zones.
#[derive(Clone, Debug)]
pub struct ZoneMap<P = Cell> {
    pub(crate) ground: Ground,
    slopes: Option<Slopes>,
    classes: Vec<Zones<P>>,
}

/// Whether buildings part zones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Buildings {
    /// They do not, as in the original games.
    Ignored,
    /// Their cells are rated `impassable`, except those of a gate that stands open.
    Block,
}

impl ZoneMap<Cell> {
    /// `ratings` and `heights` have one item for each cell, by row. Without heights the map is flat.
    pub fn new(
        size: MapSize,
        ratings: &[Rating],
        heights: Option<&[u8]>,
    ) -> Result<Self, SizeError> {
        Self::from_rows(size, ratings, heights)
    }
}

impl ZoneMap<Hex> {
    /// As [`ZoneMap::new`], for the columns and rows of a [`HexGrid`](crate::hex::HexGrid).
    pub fn of_hexes(
        size: MapSize,
        ratings: &[Rating],
        heights: Option<&[u8]>,
    ) -> Result<Self, SizeError> {
        Self::from_rows(size, ratings, heights)
    }
}

impl<P: Point> ZoneMap<P> {
    fn from_rows(
        size: MapSize,
        ratings: &[Rating],
        heights: Option<&[u8]>,
    ) -> Result<Self, SizeError> {
        let expected = size.n_cells();
        let mut lengths = heights.map(<[u8]>::len).into_iter().chain([ratings.len()]).rev();
        if let Some(actual) = lengths.find(|&len| len != expected) {
            return Err(SizeError::Length { expected, actual });
        }
        let codes = ratings.iter().map(|&rating| code(rating, Cover::None)).collect();
        Ok(Self::on(Ground::new(size, codes, heights.map(<[u8]>::to_vec))))
    }

    pub(crate) fn on(ground: Ground) -> Self {
        Self { ground, slopes: None, classes: Vec::new() }
    }

    /// A flat map on which every cell has the first rating.
    pub(crate) fn open(size: MapSize) -> Self {
        Self::on(Ground::new(size, vec![0; size.n_cells()], None))
    }

    /// The size of the map.
    #[inline]
    pub fn size(&self) -> MapSize {
        self.ground.size
    }

    /// The zones of a class, brought up to date.
    pub fn label(&mut self, class: MovementZone<'_>) -> &Zones<P> {
        if self.ground.names.is_empty() {
            self.ground.rename(class.rating_names);
        }
        let (ground, passage) = (&self.ground, self.ground.passage(class, P::IS_HEX));
        let position =
            self.classes.iter().position(|zones| zones.passage == passage).unwrap_or_else(|| {
                self.classes.push(Zones::new(ground.size, passage));
                self.classes.len() - 1
            });
        let zones = &mut self.classes[position];
        if zones.is_stale {
            if let (None, Some(heights)) = (&self.slopes, &ground.heights) {
                self.slopes = Some(Slopes::new(ground.size, heights));
            }
            zones.relabel(&ground.codes, self.slopes.as_ref(), &ground.links);
        }
        zones
    }

    /// The zones of a class, if they are up to date. Many threads can ask this at once.
    pub fn labelled(&self, class: MovementZone<'_>) -> Option<&Zones<P>> {
        let passage = self.ground.passage(class, P::IS_HEX);
        self.classes.iter().find(|zones| zones.passage == passage && !zones.is_stale)
    }

    /// The cells that a class can reach from `cell` in one step. They lead to all of its zone.
    pub fn successors(
        &self,
        class: MovementZone<'_>,
        cell: P,
    ) -> impl Iterator<Item = P> + use<'_, P> {
        self.ground
            .successors(self.ground.passage(class, P::IS_HEX), cell.to_cell())
            .map(P::from_cell)
    }

    /// A cell's rating, with the objects on it taken into account.
    pub fn rating(&self, cell: P) -> Option<Rating> {
        let code = self.ground.codes[self.size().locate(cell)?];
        Some(self.ground.covering_rating(code).unwrap_or(decode(code).0))
    }

    /// The rating of the ground itself.
    #[inline]
    pub fn bare_rating(&self, cell: P) -> Option<Rating> {
        Some(decode(self.ground.codes[self.size().locate(cell)?]).0)
    }

    /// A cell's height.
    pub fn height(&self, cell: P) -> Option<u8> {
        let index = self.size().locate(cell)?;
        Some(self.ground.heights.as_ref().map_or(0, |heights| heights[index]))
    }

    /// Changes the rating of the ground. A cell off the map is ignored.
    pub fn set_rating(&mut self, cell: P, ground: Rating) {
        self.recode([(cell.to_cell(), ground)], |ground, (_, cover)| code(ground, cover));
    }

    /// Changes a cell's height.
    pub fn set_height(&mut self, cell: P, height: u8) {
        let size = self.size();
        let Some(index) = size.locate(cell) else { return };
        let heights = self.ground.heights.get_or_insert_with(|| vec![0; size.n_cells()]);
        if std::mem::replace(&mut heights[index], height) != height {
            self.slopes = None;
            self.invalidate();
        }
    }

    /// Joins two cells, as the ends of a bridge or a tunnel are, for every class that accepts both.
    pub fn link(&mut self, a: P, b: P) {
        let links = &mut self.ground.links;
        for link in [[a, b], [b, a]].map(|link| link.map(P::to_cell)) {
            links.insert(links.partition_point(|&other| other < link), link);
        }
        self.invalidate();
    }

    /// Removes one such link. Returns whether there was one.
    pub fn unlink(&mut self, a: P, b: P) -> bool {
        for link in [[a, b], [b, a]].map(|link| link.map(P::to_cell)) {
            let Ok(position) = self.ground.links.binary_search(&link) else { return false };
            self.ground.links.remove(position);
        }
        self.invalidate();
        true
    }

    /// Gives each cell the rating of the same name in `pack`.
    ///
    /// The old names are those of the last pack that the map has met, here or in any other call.
    pub fn reload(&mut self, pack: &Pack<'_>) {
        self.adopt(pack);
    }

    /// The ratings that some cells had at the last reload, and its pack had not. No class accepts
    /// those cells until a later pack has the name again.
    pub fn lost_ratings(&self) -> impl Iterator<Item = &str> {
        self.ground.names[self.ground.n_known..].iter().map(String::as_str)
    }

    /// Returns whether any rating has a new number.
    pub(crate) fn adopt(&mut self, pack: &Pack<'_>) -> bool {
        let is_renumbered = self.ground.adopt(pack);
        if is_renumbered {
            self.classes.clear();
        }
        is_renumbered
    }

    pub(crate) fn covered_cells(&self) -> Vec<Cell> {
        let cells = self.size().cells().zip(&self.ground.codes);
        cells.filter(|&(_, &code)| decode(code).1 != Cover::None).map(|(cell, _)| cell).collect()
    }

    /// The cells should be near each other, as those of one object are.
    pub(crate) fn set_covers(&mut self, covers: impl IntoIterator<Item = (Cell, Cover)>) {
        self.recode(covers, |cover, (ground, _)| code(ground, cover));
    }

    fn recode<T>(
        &mut self,
        edits: impl IntoIterator<Item = (Cell, T)>,
        new_code: impl Fn(T, (Rating, Cover)) -> u8,
    ) {
        let (size, mut changes) = (self.size(), SmallVec::<[(Cell, u8, u8); 32]>::new());
        for (cell, edit) in edits {
            let Some(code) = size.index(cell).map(|index| &mut self.ground.codes[index]) else {
                continue;
            };
            let old = std::mem::replace(code, new_code(edit, decode(*code)));
            changes
                .extend((old != *code && !self.classes.is_empty()).then_some((cell, old, *code)));
        }
        for zones in self.classes.iter_mut().filter(|zones| !zones.is_stale) {
            let passage = zones.passage;
            let flips = changes
                .iter()
                .filter(|&&(_, old, new)| passage.accepts(old) != passage.accepts(new));
            let closed: Option<SmallVec<[Cell; 32]>> =
                flips.map(|&(cell, old, _)| passage.accepts(old).then_some(cell)).collect();
            zones.is_stale =
                !closed.is_some_and(|closed| repair::close(zones, &self.ground, &closed));
        }
    }

    fn invalidate(&mut self) {
        self.classes.iter_mut().for_each(|zones| zones.is_stale = true);
    }
}
