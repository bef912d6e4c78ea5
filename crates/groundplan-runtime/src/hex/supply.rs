//! One supply grid: the word in each hex, and which objects those words join.

use groundplan_pack::{Direction, Hex, SupplyWord};
use smallvec::SmallVec;

use super::networks::{Graph, NetworkId, Networks};
use crate::{MapSize, objects::VACANT};

const CONDITIONS: SupplyWord = SupplyWord(SupplyWord::CONSTRUCTION.0 | SupplyWord::SWITCHED_OFF.0);

#[derive(Clone, Debug)]
pub(super) struct SupplyGrid {
    wiring: Wiring,
    networks: Networks,
}

#[derive(Clone, Debug)]
struct Wiring {
    size: MapSize,
    /// For each hex, its word and the slot of its owner.
    hexes: Vec<(SupplyWord, u32)>,
    /// By slot.
    nodes: Vec<Node>,
}

#[derive(Clone, Debug, Default)]
struct Node {
    /// None if the object takes no part in this grid.
    hexes: SmallVec<[Hex; 2]>,
    condition: SupplyWord,
    partner: Option<u32>,
}

impl Wiring {
    #[inline]
    fn get(&self, hex: Hex) -> (SupplyWord, u32) {
        self.size.locate(hex).map_or((SupplyWord::default(), VACANT), |index| self.hexes[index])
    }

    fn edit(&mut self, hex: Hex, change: impl FnOnce(&mut (SupplyWord, u32))) {
        if let Some(index) = self.size.locate(hex) {
            change(&mut self.hexes[index]);
        }
    }

    fn set_link(&mut self, hex: Hex, edge: Direction, is_linked: bool) {
        for (hex, edge) in [(hex, edge), (hex.neighbour(edge), edge.opposite())] {
            self.edit(hex, |(word, _)| *word = word.with(SupplyWord::link(edge), is_linked));
        }
    }

    fn takes_part(&self, slot: u32) -> bool {
        self.nodes.get(slot as usize).is_some_and(|node| !node.hexes.is_empty())
    }
}

impl Graph for Wiring {
    /// Supply passes only between objects in the same condition, whatever links are drawn.
    #[inline]
    fn for_each_neighbour(&self, slot: u32, mut visit: impl FnMut(u32)) {
        let node = &self.nodes[slot as usize];
        for &hex in &node.hexes {
            let (word, _) = self.get(hex);
            let outer_links = Direction::ALL.into_iter().filter(|&edge| {
                word.has(SupplyWord::link(edge)) && word.has(SupplyWord::potential(edge))
            });
            for edge in outer_links {
                let (theirs, owner) = self.get(hex.neighbour(edge));
                if word.can_join(edge, theirs) && (word.0 ^ theirs.0) & CONDITIONS.0 == 0 {
                    visit(owner);
                }
            }
        }
        node.partner
            .filter(|&other| self.nodes[other as usize].condition == node.condition)
            .into_iter()
            .for_each(visit);
    }
}

impl SupplyGrid {
    pub fn new(size: MapSize) -> Self {
        let hexes = vec![(SupplyWord::default(), VACANT); size.n_cells()];
        Self { wiring: Wiring { size, hexes, nodes: Vec::new() }, networks: Networks::default() }
    }

    pub fn word(&self, hex: Hex) -> SupplyWord {
        self.wiring.get(hex).0
    }

    pub fn owner(&self, hex: Hex) -> u32 {
        self.wiring.get(hex).1
    }

    pub fn network(&self, slot: u32) -> Option<NetworkId> {
        self.networks.of(slot)
    }

    pub fn members(&self, network: NetworkId) -> impl Iterator<Item = u32> {
        (0..self.wiring.nodes.len() as u32).filter(move |&slot| self.network(slot) == Some(network))
    }

    /// The hexes must be on the map and have no owner.
    pub fn add(&mut self, slot: u32, words: &[(Hex, SupplyWord)], condition: SupplyWord) {
        if words.is_empty() {
            return;
        }
        let wiring = &mut self.wiring;
        wiring.nodes.resize_with(wiring.nodes.len().max(slot as usize + 1), Node::default);
        wiring.nodes[slot as usize] =
            Node { hexes: words.iter().map(|&(hex, _)| hex).collect(), condition, partner: None };
        for &(hex, word) in words {
            wiring.edit(hex, |held| {
                *held = (word.with(CONDITIONS, false).with(condition, true), slot)
            });
        }
        for &(hex, word) in words {
            for edge in Direction::ALL {
                if word.can_join(edge, wiring.get(hex.neighbour(edge)).0) {
                    wiring.set_link(hex, edge, true);
                }
            }
        }
        self.networks.attach(slot, &self.wiring);
    }

    pub fn remove(&mut self, slot: u32) {
        if !self.wiring.takes_part(slot) {
            return;
        }
        self.networks.detach(slot, &self.wiring);
        for hex in std::mem::take(&mut self.wiring.nodes[slot as usize]).hexes {
            Direction::ALL.into_iter().for_each(|edge| self.wiring.set_link(hex, edge, false));
            self.wiring.edit(hex, |held| *held = (SupplyWord::default(), VACANT));
        }
    }

    pub fn set_condition(&mut self, slot: u32, condition: SupplyWord) {
        self.rewire(slot, |wiring| {
            wiring.nodes[slot as usize].condition = condition;
            for hex in wiring.nodes[slot as usize].hexes.clone() {
                wiring.edit(hex, |(word, _)| {
                    *word = word.with(CONDITIONS, false).with(condition, true)
                });
            }
        });
    }

    pub fn pair(&mut self, a: u32, b: u32) {
        if self.wiring.takes_part(b) {
            self.rewire(a, |wiring| {
                wiring.nodes[a as usize].partner = Some(b);
                wiring.nodes[b as usize].partner = Some(a);
            });
        }
    }

    pub fn unpair(&mut self, slot: u32) {
        self.rewire(slot, |wiring| {
            if let Some(other) = wiring.nodes[slot as usize].partner.take() {
                wiring.nodes[other as usize].partner = None;
            }
        });
    }

    /// Changes only what joins one object to others.
    fn rewire(&mut self, slot: u32, change: impl FnOnce(&mut Wiring)) {
        if self.wiring.takes_part(slot) {
            self.networks.detach(slot, &self.wiring);
            change(&mut self.wiring);
            self.networks.attach(slot, &self.wiring);
        }
    }
}
