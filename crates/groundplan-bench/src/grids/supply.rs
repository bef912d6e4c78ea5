//! Edits to supply networks, against union-find that is rebuilt where a removal may have split it.

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use groundplan_pack::{Class, Direction, Hex, Resource};
use groundplan_runtime::{MapSize, hex::HexGrid};

use crate::{
    Bench,
    measure::{Time, once, percentile},
};

const SIDE: i32 = 400;
/// Wide enough for every q, and with a border so that the peer needs no test for edges.
const STRIDE: usize = 2 * SIDE as usize + 2;
const STEPS: [isize; 6] =
    [1, STRIDE as isize, STRIDE as isize - 1, -1, -(STRIDE as isize), 1 - STRIDE as isize];
const EMPTY: u32 = u32::MAX;

/// The peer knows only where cable lies: no objects, ports, switches or rules of placement.
struct UnionFind {
    parents: Vec<u32>,
    /// The removal that last reached each hex.
    visits: Vec<u32>,
    n_removals: u32,
    pending: Vec<usize>,
}

impl UnionFind {
    fn index(hex: Hex) -> usize {
        (hex.r + 1) as usize * STRIDE + (hex.q + SIDE + 1) as usize
    }

    fn find(&mut self, mut at: usize) -> usize {
        while self.parents[at] as usize != at {
            self.parents[at] = self.parents[self.parents[at] as usize];
            at = self.parents[at] as usize;
        }
        at
    }

    fn add(&mut self, at: usize) {
        self.parents[at] = at as u32;
        for next in STEPS.map(|step| at.wrapping_add_signed(step)) {
            if self.parents[next] != EMPTY {
                let (ours, theirs) = (self.find(at), self.find(next));
                self.parents[ours] = theirs as u32;
            }
        }
    }

    /// Floods the network that the hex was in, and no other.
    fn remove(&mut self, at: usize) {
        self.parents[at] = EMPTY;
        self.n_removals += 1;
        for root in STEPS.map(|step| at.wrapping_add_signed(step)) {
            self.pending.push(root);
            while let Some(next) = self.pending.pop() {
                if self.parents[next] != EMPTY && self.visits[next] != self.n_removals {
                    (self.parents[next], self.visits[next]) = (root as u32, self.n_removals);
                    self.pending.extend(STEPS.map(|step| next.wrapping_add_signed(step)));
                }
            }
        }
    }
}

pub fn run(bench: &mut Bench) -> Result<()> {
    // Cable on 25% of the hexes makes many small networks, and on 62% one that spans the map.
    for (n_hexes, what) in [(40_000, "small networks"), (100_000, "one large network")] {
        let [mut ours, mut theirs] = edits(n_hexes)?;
        let means = [&ours, &theirs].map(|times| times.iter().sum::<Time>() / times.len() as f64);
        let worst = (percentile(&mut ours, 100), percentile(&mut theirs, 100));
        let (work, peer) = (format!("One supply edit, {what}"), "union-find with a local rebuild");
        bench.table.row(&format!("{work}, mean"), means.into(), peer, Some(2.0));
        bench.table.row(&format!("{work}, worst"), worst, peer, None);
    }
    Ok(())
}

/// The times of the same additions and removals on both.
fn edits(n_hexes: usize) -> Result<[Vec<Time>; 2]> {
    let owned = super::bake("", "building.cable.hex.cable = true")?;
    let cable = owned.pack().by_id(Class::Building, "cable").context("it is not baked")?;
    let (mut rng, mut grid) =
        (Rng::with_seed(9), HexGrid::new(MapSize::new(SIDE as u32, SIDE as u32)?));
    let n_cells = (SIDE as usize + 2) * STRIDE;
    let mut peer = UnionFind {
        parents: vec![EMPTY; n_cells],
        visits: vec![0; n_cells],
        n_removals: 0,
        pending: Vec::new(),
    };
    let (mut laid, mut times) = (Vec::new(), [Vec::new(), Vec::new()]);
    while times[0].len() < 1000 {
        let is_timed = laid.len() + 1 >= n_hexes;
        let hex = groundplan_runtime::hex::hex_at(rng.i32(0..SIDE), rng.i32(0..SIDE));
        let pair = if laid.len() == n_hexes {
            let (hex, id) = laid.swap_remove(rng.usize(..n_hexes));
            [once(|| grid.remove(id)), once(|| peer.remove(UnionFind::index(hex)))]
        } else if peer.parents[UnionFind::index(hex)] == EMPTY {
            let ours =
                once(|| laid.extend(grid.add(cable, hex, Direction::ZERO).map(|id| (hex, id))));
            [ours, once(|| peer.add(UnionFind::index(hex)))]
        } else {
            continue;
        };
        times.iter_mut().zip(pair).filter(|_| is_timed).for_each(|(times, time)| times.push(time));
    }
    for &[(a, a_id), (b, b_id)] in laid.array_windows() {
        let is_joined = peer.find(UnionFind::index(a)) == peer.find(UnionFind::index(b));
        ensure!(
            is_joined == grid.supplies(Resource::Electricity, a_id, b_id),
            "the peer disagrees"
        );
    }
    Ok(times)
}
