//! The ratings, heights and links of a map, and the steps that they allow.

use groundplan_pack::{Cell, Class, MovementZone, Neighbours, Pack, Rating, RatingNames, Type};

use crate::MapSize;

/// A cell's code has its rating in these low bits, and its [`Cover`] above them.
const RATING_BITS: u32 = 6;
/// Stands in for a rating that no pack can have. No class accepts it.
pub(crate) const REFUSED: u8 = (1 << RATING_BITS) - 1;
/// The occupation bits of a terrain object that fills its cells.
const FULLY_OCCUPIED: i32 = 7;

/// What the objects on a cell do to movement. Of several, the greatest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cover {
    #[default]
    None,
    SparseTerrain,
    Terrain,
    Building,
}

impl Cover {
    pub const ALL: [Self; 4] = [Self::None, Self::SparseTerrain, Self::Terrain, Self::Building];

    pub fn of_terrain(occupation_bits: i32) -> Self {
        if occupation_bits == FULLY_OCCUPIED { Self::Terrain } else { Self::SparseTerrain }
    }

    /// Buildings part no zones in the games.
    pub fn of_type(ty: Type<'_>, arctic: bool) -> Self {
        match ty.class() {
            Class::Terrain => Self::of_terrain(ty.occupation_bits(arctic)),
            _ if ty.pack().follows_a_game() => Self::None,
            _ => Self::Building,
        }
    }
}

/// A cell's rating and cover in one byte, so that a class is a set of bytes.
#[inline]
pub(crate) fn code(Rating(rating): Rating, cover: Cover) -> u8 {
    rating.min(REFUSED) | (cover as u8) << RATING_BITS
}

#[inline]
pub(crate) fn decode(code: u8) -> (Rating, Cover) {
    (Rating(code & REFUSED), Cover::ALL[usize::from(code >> RATING_BITS)])
}

/// How one class moves over one map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Passage {
    /// For each cover, a bit for each rating that the class can cross under it.
    pub accepted: [u64; 4],
    /// `None` on hexes.
    neighbours: Option<Neighbours>,
}

impl Passage {
    #[inline]
    pub fn accepts(&self, code: u8) -> bool {
        self.accepted[usize::from(code >> RATING_BITS)] >> (code & REFUSED) & 1 != 0
    }

    /// Whether a cell of row `y` is joined to those at its western corners, and at its eastern ones.
    /// A corner that may not be cut joins nothing that edges do not.
    #[inline]
    pub fn joins_corners(&self, y: usize) -> [bool; 2] {
        match self.neighbours {
            Some(neighbours) => [neighbours == Neighbours::Eight; 2],
            None => [y.is_multiple_of(2), !y.is_multiple_of(2)],
        }
    }

    /// The cells that are joined to `cell` if the ground allows it.
    #[inline]
    pub fn around(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        const STEPS: [[i32; 2]; 8] =
            [[-1, -1], [-1, 1], [1, 0], [0, 1], [-1, 0], [0, -1], [1, -1], [1, 1]];
        let [west, east] = self.joins_corners(cell.y as usize);
        STEPS[if west { 0 } else { 2 }..if east { 8 } else { 6 }]
            .iter()
            .map(move |&step| cell + step.into())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Ground {
    pub size: MapSize,
    pub codes: Vec<u8>,
    pub heights: Option<Vec<u8>>,
    /// Each link in both directions, in order.
    pub links: Vec<[Cell; 2]>,
    /// By number: the ratings of the last pack, and then those that only earlier packs had.
    pub names: Vec<String>,
    /// How many of those the last pack has.
    pub n_known: usize,
    /// The rating that each cover stands for.
    pub cover_ratings: [Option<Rating>; 4],
    follows_a_game: bool,
}

impl Ground {
    pub fn new(size: MapSize, codes: Vec<u8>, heights: Option<Vec<u8>>) -> Self {
        Self {
            size,
            codes,
            heights,
            links: Vec::new(),
            names: Vec::new(),
            n_known: 0,
            cover_ratings: [None; 4],
            follows_a_game: false,
        }
    }

    /// Takes the ratings of `pack` by name. Returns whether that changed any number.
    pub fn adopt(&mut self, pack: &Pack<'_>) -> bool {
        self.follows_a_game = pack.follows_a_game();
        self.cover_ratings = [None, Some("partly_blocked"), Some("blocked"), Some("impassable")]
            .map(|name| pack.rating(name?));
        self.rename(pack.rating_names())
    }

    pub fn rename(&mut self, new: RatingNames<'_>) -> bool {
        let old = std::mem::replace(&mut self.names, new.iter().map(str::to_owned).collect());
        self.n_known = self.names.len();
        if old.is_empty() || old == self.names {
            return false;
        }
        let used = self.codes.iter().fold(0u64, |used, code| used | 1 << (code & REFUSED));
        let mut numbers = [REFUSED; 1 << RATING_BITS];
        for (number, name) in
            old.into_iter().enumerate().filter(|(number, _)| used >> number & 1 != 0)
        {
            // A name that the pack has lost is kept, so that undoing the edit brings its cells back.
            let position =
                self.names.iter().position(|it| it.eq_ignore_ascii_case(&name)).or_else(|| {
                    (self.names.len() < REFUSED.into()).then(|| {
                        self.names.push(name);
                        self.names.len() - 1
                    })
                });
            numbers[number] = position.map_or(REFUSED, |position| position as u8);
        }
        self.codes
            .iter_mut()
            .for_each(|code| *code = *code & !REFUSED | numbers[usize::from(*code & REFUSED)]);
        true
    }

    /// The rating that the objects on a cell give it in place of the ground's, if they do.
    pub fn covering_rating(&self, code: u8) -> Option<Rating> {
        let (ground, cover) = decode(code);
        // In the games, terrain changes only the first rating, which is open ground.
        let is_idle = self.follows_a_game && cover != Cover::Building && ground != Rating(0);
        (cover != Cover::None && !is_idle)
            .then(|| self.cover_ratings[cover as usize].unwrap_or(Rating(u8::MAX)))
    }

    pub(super) fn passage(&self, class: MovementZone<'_>, is_hex: bool) -> Passage {
        let bare = u64::from(class.accepted);
        let accepted = Cover::ALL.map(|cover| {
            let is_passed = self.cover_ratings[cover as usize].is_some_and(|it| class.accepts(it));
            match (cover, self.follows_a_game) {
                (Cover::None, _) => bare,
                (Cover::Building, true) if is_passed => u32::MAX.into(),
                (Cover::SparseTerrain | Cover::Terrain, true) => bare & !1 | u64::from(is_passed),
                _ if is_passed => bare,
                _ => 0,
            }
        });
        Passage { accepted, neighbours: (!is_hex).then_some(class.neighbours) }
    }

    /// Whether the class accepts both cells, and their heights are close enough for a step.
    #[inline]
    pub(super) fn can_step(&self, passage: &Passage, from: Cell, to: Cell) -> bool {
        self.size.index(from).zip(self.size.index(to)).is_some_and(|(from, to)| {
            passage.accepts(self.codes[to])
                && passage.accepts(self.codes[from])
                && self.heights.as_ref().is_none_or(|it| it[from].abs_diff(it[to]) <= 1)
        })
    }

    /// The far ends of the links that start on `cell`.
    pub fn linked_to(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let rest = &self.links[self.links.partition_point(|link| link[0] < cell)..];
        rest.iter().take_while(move |link| link[0] == cell).map(|link| link[1])
    }

    pub(super) fn successors(&self, passage: Passage, from: Cell) -> impl Iterator<Item = Cell> {
        let can_step = move |from, to| self.can_step(&passage, from, to);
        let rounds_corners = passage.neighbours == Some(Neighbours::EightNoCornerCutting);
        let corners = [[-1, -1], [-1, 1], [1, -1], [1, 1]].map(|step| from + step.into());
        let corners = corners.into_iter().filter(move |&to| {
            let sides = [Cell::new(to.x, from.y), Cell::new(from.x, to.y)];
            rounds_corners
                && sides.into_iter().all(|side| can_step(from, side) && can_step(side, to))
        });
        let is_open = move |cell| can_step(cell, cell);
        let steps = passage.around(from).chain(corners).filter(move |&to| can_step(from, to));
        steps.chain(self.linked_to(from).filter(move |&to| is_open(from) && is_open(to)))
    }
}
