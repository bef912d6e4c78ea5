//! Who has which cell.

use groundplan_pack::Part;

/// One object's hold on one cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Claim {
    pub slot: u32,
    pub part: Part,
    pub layer: u8,
}

/// A linked list for each cell, in order of arrival. Most are empty, and then take four bytes.
#[derive(Clone, Debug)]
pub(super) struct Claims {
    /// Nodes count from 1, so that 0 ends a list and a new map is untouched memory.
    heads: Vec<u32>,
    nodes: Vec<(Claim, u32)>,
    free: Vec<u32>,
}

impl Claims {
    pub fn new(n_cells: usize) -> Self {
        Self { heads: vec![0; n_cells], nodes: Vec::new(), free: Vec::new() }
    }

    #[inline]
    fn numbers(&self, index: usize) -> impl Iterator<Item = usize> + Clone {
        let position = |number: u32| (number as usize).checked_sub(1);
        std::iter::successors(position(self.heads[index]), move |&at| position(self.nodes[at].1))
    }

    #[inline]
    pub fn on(&self, index: usize) -> impl Iterator<Item = Claim> + Clone {
        self.numbers(index).map(|at| self.nodes[at].0)
    }

    /// It goes after the claims that `is_earlier` accepts.
    pub fn add(&mut self, index: usize, claim: Claim, is_earlier: impl Fn(Claim) -> bool) {
        let number = self.free.pop().unwrap_or_else(|| {
            self.nodes.push((claim, 0));
            self.nodes.len() as u32
        });
        let before = self.numbers(index).take_while(|&at| is_earlier(self.nodes[at].0)).last();
        self.nodes[number as usize - 1] =
            (claim, std::mem::replace(self.link_after(index, before), number));
    }

    /// Removes one claim of the object in `slot`.
    pub fn remove(&mut self, index: usize, slot: u32) {
        let before = [None].into_iter().chain(self.numbers(index).map(Some));
        let found = before.zip(self.numbers(index)).find(|&(_, at)| self.nodes[at].0.slot == slot);
        if let Some((before, at)) = found {
            *self.link_after(index, before) = self.nodes[at].1;
            self.free.push(at as u32 + 1);
        }
    }

    fn link_after(&mut self, index: usize, node: Option<usize>) -> &mut u32 {
        node.map_or(&mut self.heads[index], |at| &mut self.nodes[at].1)
    }
}
