//! The rules of placement, which are the same on squares and on hexes.

mod claims;
mod plan;

use groundplan_pack::{Cell, CellTest, Pack, Part, Rect, Rules, Scope, TypeKey};
use smallvec::SmallVec;

use self::claims::{Claim, Claims};
pub(crate) use self::plan::{DOORSTEP, Plan, hash_offsets};
use crate::{
    Blocker, MapSize, ObjectId, Obstacle, Point,
    objects::Fit,
    zones::{
        ZoneMap,
        ground::{Cover, Ground, decode},
    },
};

/// The ground of a map, and what stands on it.
#[derive(Clone, Debug)]
pub(crate) struct Board<P> {
    pub zones: ZoneMap<P>,
    pub unbuildable: Vec<bool>,
    pub is_arctic: bool,
    claims: Claims,
    /// By slot. That of a removed object stays until another takes its place.
    tenants: Vec<Tenant>,
    pub n_arrivals: u64,
    /// The hash of the pack whose ratings the ground has.
    pack_hash: Option<u64>,
}

/// What may keep an object from coming back after a reload or a load, besides the edge of the map.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Recheck {
    pub objects: bool,
    pub ground: bool,
}

/// What the board knows of an object.
#[derive(Clone, Debug)]
pub(crate) struct Tenant {
    pub id: ObjectId,
    pub key: TypeKey,
    pub fit: Fit,
    /// The cells on which it has claims, doorsteps included.
    pub cells: SmallVec<[Cell; 2]>,
    /// In other theaters, and in an arctic one.
    covers: [Cover; 2],
    is_open: bool,
}

impl<P: Point> Board<P> {
    pub fn new(zones: ZoneMap<P>) -> Self {
        let n_cells = zones.size().n_cells();
        Self {
            zones,
            unbuildable: vec![false; n_cells],
            is_arctic: false,
            claims: Claims::new(n_cells),
            tenants: Vec::new(),
            n_arrivals: 0,
            pack_hash: None,
        }
    }

    /// A board on ground that may have been covered by another's objects.
    pub fn with_ground(pack: &Pack<'_>, mut zones: ZoneMap<P>) -> Self {
        zones.set_covers(zones.covered_cells().into_iter().map(|cell| (cell, Cover::None)));
        let mut board = Self::new(zones);
        board.adopt(pack);
        board
    }

    #[inline]
    pub fn size(&self) -> MapSize {
        self.zones.size()
    }

    /// Takes the ratings of `pack`, unless it has them. Returns whether any has a new number.
    #[inline]
    pub fn adopt(&mut self, pack: &Pack<'_>) -> bool {
        self.pack_hash.replace(pack.hash()) != Some(pack.hash()) && self.zones.adopt(pack)
    }

    /// The object must be on the board, or have just been lifted.
    #[inline]
    pub fn tenant(&self, slot: u32) -> &Tenant {
        &self.tenants[slot as usize]
    }

    /// The objects that have a cell as one of their own, in the order that they came.
    #[inline]
    pub fn standing_on(&self, point: P) -> impl Iterator<Item = Claim> + Clone {
        let claims = self.size().locate(point).into_iter().flat_map(|index| self.claims.on(index));
        claims.filter(|claim| claim.part != Part::Doorstep)
    }

    /// Why a cell fails a test. Objects that `is_ignored` accepts are not in the way.
    #[inline]
    pub fn obstacle(
        &self,
        test: &CellTest<'_>,
        index: usize,
        is_ignored: impl Fn(&Tenant) -> bool,
    ) -> Option<Obstacle> {
        let (mut doorstep, mut has_base) = (None, test.bases.is_empty());
        for claim in self.claims.on(index).filter(|_| test.part != Part::Beside) {
            let tenant = self.tenant(claim.slot);
            match (claim.part, test.part) {
                _ if is_ignored(tenant) => {}
                (Part::Doorstep, Part::Solid) => doorstep = doorstep.or(Some(tenant.id)),
                (Part::Solid, Part::Doorstep) => return Some(Obstacle::Object(tenant.id)),
                (Part::Doorstep, _) | (_, Part::Doorstep) => {}
                _ if test.is_base(tenant.key) => has_base = true,
                _ if test.excludes >> claim.layer & 1 != 0 => {
                    return Some(Obstacle::Object(tenant.id));
                }
                _ => {}
            }
        }
        let (rating, _) = decode(self.zones.ground.codes[index]);
        (self.unbuildable[index] && test.part != Part::Beside)
            .then_some(Obstacle::Unbuildable)
            .or(doorstep.map(Obstacle::Doorstep))
            .or((!test.accepts(rating)).then_some(Obstacle::Ground(rating)))
            .or((!has_base).then_some(Obstacle::NoBase))
    }

    /// Every cell that keeps `plan` from standing at `at`: its own, those beside it, and its doorsteps.
    pub fn blockers<'b, 'p, F: Fn(&Tenant) -> bool + Copy>(
        &'b self,
        plan: &Plan<'p, P>,
        at: P,
        is_ignored: F,
    ) -> impl Iterator<Item = Blocker<P>> + use<'b, 'p, P, F> {
        let blocker = move |test: CellTest<'_>, offset: P| {
            let cell = at + offset;
            let obstacle = match self.size().locate(cell) {
                Some(index) => self.obstacle(&test, index, is_ignored)?,
                None => Obstacle::OffMap,
            };
            Some(Blocker { cell, is_doorstep: test.part == Part::Doorstep, obstacle })
        };
        let of_rules = plan.requirements().flat_map(move |requirement| {
            let outcomes = requirement.cells.map(move |offset| blocker(requirement.test, offset));
            let is_any = requirement.scope == Scope::Any;
            let none_passes = is_any && outcomes.clone().all(|it| it.is_some());
            let of_all = none_passes.then_some(Blocker {
                cell: at,
                is_doorstep: false,
                obstacle: Obstacle::NotBeside,
            });
            outcomes.take_while(move |_| !is_any).flatten().chain(of_all)
        });
        of_rules.chain(plan.doorsteps().filter_map(move |offset| blocker(DOORSTEP, offset)))
    }

    /// The first blocker of an object that comes back after a reload or a load.
    pub fn blocker_on_return(
        &self,
        plan: &Plan<'_, P>,
        at: P,
        recheck: Recheck,
    ) -> Option<Blocker<P>> {
        if let Some((offset, part)) =
            plan.claims().find(|&(offset, _)| self.size().locate(at + offset).is_none())
        {
            return Some(Blocker {
                cell: at + offset,
                is_doorstep: part == Part::Doorstep,
                obstacle: Obstacle::OffMap,
            });
        }
        if !recheck.objects {
            return None;
        }
        // An object that stands on this one may be back first, and is not in its way.
        let stands_on_it = |tenant: &Tenant| {
            let rules = plan.ty.pack().by_key(tenant.key).and_then(|ty| ty.rules());
            rules.is_some_and(|it| {
                it.requirements(plan.cells.clone(), 0, P::N_TURNS)
                    .any(|it| it.test.is_base(plan.ty.key()))
            })
        };
        let Ground { names, n_known, .. } = &self.zones.ground;
        self.blockers(plan, at, stands_on_it).find(|blocker| match blocker.obstacle {
            Obstacle::Object(_) | Obstacle::Doorstep(_) => true,
            // A rating that the pack has lost may only have another name now.
            Obstacle::Ground(rating) if (*n_known..names.len()).contains(&rating.0.into()) => false,
            Obstacle::NotBeside if *n_known < names.len() => false,
            _ => recheck.ground,
        })
    }

    /// `fit`, for an object that comes after all others.
    pub fn arriving(&mut self, fit: Fit) -> Fit {
        self.n_arrivals = self.n_arrivals.saturating_add(1);
        Fit { arrival: self.n_arrivals, ..fit }
    }

    /// Notes that the game has changed the ground of a cell.
    pub fn note_ground_changed(&mut self, point: P) {
        Rect::around([point.to_cell()])
            .grown(1)
            .cells()
            .for_each(|cell| self.mark_changed_ground(cell));
    }

    /// Notes that the game has removed an object, which has just been lifted.
    pub fn note_removed(&mut self, id: ObjectId) {
        (0..self.tenant(id.slot()).cells.len())
            .for_each(|at| self.mark_changed_ground(self.tenant(id.slot()).cells[at]));
    }

    fn mark_changed_ground(&mut self, cell: Cell) {
        for claim in self.size().index(cell).into_iter().flat_map(|index| self.claims.on(index)) {
            self.tenants[claim.slot as usize].fit.has_changed_ground = true;
        }
    }

    /// Makes an object's claims, whatever is in the way. They must be on the map.
    pub fn put(&mut self, id: ObjectId, plan: &Plan<'_, P>, at: P, fit: Fit) {
        let (ty, slot) = (plan.ty, id.slot());
        let (layer, mut cells) = (ty.rules().map_or(0, Rules::layer), SmallVec::new());
        for (offset, part) in plan.claims() {
            let Some(index) = self.size().locate(at + offset) else { continue };
            let is_earlier = |other: Claim| {
                other.slot == slot || self.tenants[other.slot as usize].fit.arrival <= fit.arrival
            };
            self.claims.add(index, Claim { slot, part, layer }, is_earlier);
            cells.push((at + offset).to_cell());
        }
        let covers = [false, true].map(|arctic| Cover::of_type(ty, arctic));
        let tenant =
            Tenant { id, key: ty.key(), fit, cells: SmallVec::new(), covers, is_open: false };
        self.tenants.resize(self.tenants.len().max(slot as usize + 1), tenant.clone());
        self.tenants[slot as usize] = Tenant { cells, ..tenant };
        self.update_covers(slot);
    }

    /// The object must be on the board.
    pub fn lift(&mut self, id: ObjectId) {
        let size = self.size();
        for index in
            self.tenants[id.slot() as usize].cells.iter().filter_map(|&cell| size.index(cell))
        {
            self.claims.remove(index, id.slot());
        }
        self.update_covers(id.slot());
    }

    /// The object must be on the board. While it is open, it parts no zones.
    pub fn set_open(&mut self, id: ObjectId, is_open: bool) {
        self.tenants[id.slot() as usize].is_open = is_open;
        self.update_covers(id.slot());
    }

    pub fn set_arctic(&mut self, is_arctic: bool) {
        if std::mem::replace(&mut self.is_arctic, is_arctic) != is_arctic {
            (0..self.tenants.len() as u32).for_each(|slot| self.update_covers(slot));
        }
    }

    fn update_covers(&mut self, slot: u32) {
        let (size, Self { zones, claims, tenants, is_arctic, .. }) = (self.size(), self);
        let covers = tenants[slot as usize].cells.iter().filter_map(|&cell| {
            let solid = claims.on(size.index(cell)?).filter(|claim| claim.part == Part::Solid);
            let closed = solid.map(|claim| &tenants[claim.slot as usize]).filter(|it| !it.is_open);
            Some((
                cell,
                closed.map(|it| it.covers[usize::from(*is_arctic)]).max().unwrap_or_default(),
            ))
        });
        zones.set_covers(covers);
    }
}
