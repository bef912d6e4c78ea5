//! Connected components that stay right as nodes come and go.
//!
//! A merge renames the smaller networks. A split searches from all sides at once and stops when one
//! search is left, so it visits about as many nodes as the smaller pieces have.

use smallvec::SmallVec;

/// One network of one supply grid. An edit may change the IDs of the networks that it touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NetworkId(pub u32);

const DETACHED: u32 = u32::MAX;

pub(super) trait Graph {
    /// Visits the nodes joined to `node`, perhaps more than once. Joins go both ways.
    fn for_each_neighbour(&self, node: u32, visit: impl FnMut(u32));
}

#[derive(Clone, Debug, Default)]
pub(super) struct Networks {
    /// The network of each node.
    labels: Vec<u32>,
    /// The number of nodes in each network.
    sizes: Vec<u32>,
    unused: Vec<u32>,
    /// For each node, the search that has reached it in the current split.
    reached_by: Vec<Option<u32>>,
    /// Kept between edits for their buffers.
    searches: Vec<Search>,
}

#[derive(Clone, Debug, Default)]
struct Search {
    /// The nodes reached. Those before `n_expanded` have had their neighbours looked at.
    nodes: Vec<u32>,
    n_expanded: usize,
    /// The search that stands for all that this one has met.
    leader: u32,
    /// For a leader: how many nodes its group has yet to expand.
    n_waiting: usize,
}

impl Networks {
    pub fn of(&self, node: u32) -> Option<NetworkId> {
        self.labels
            .get(node as usize)
            .filter(|&&label| label != DETACHED)
            .map(|&label| NetworkId(label))
    }

    /// Adds a node, merging the networks of its neighbours.
    pub fn attach(&mut self, node: u32, graph: &impl Graph) {
        let n_nodes = self.labels.len().max(node as usize + 1);
        self.labels.resize(n_nodes, DETACHED);
        self.reached_by.resize(n_nodes, None);
        let neighbours = self.neighbours(node, graph);
        let largest = neighbours
            .iter()
            .map(|&other| self.labels[other as usize])
            .max_by_key(|&label| self.sizes[label as usize]);
        let label = largest.unwrap_or_else(|| self.new_label());
        self.relabel(node, label);
        let mut pending = SmallVec::<[u32; 64]>::from_slice(&[node]);
        while let Some(next) = pending.pop() {
            graph.for_each_neighbour(next, |other| {
                if self.labels[other as usize] != label {
                    self.relabel(other, label);
                    pending.push(other);
                }
            });
        }
    }

    /// Takes a node out while `graph` still shows its joins, splitting what it held together.
    pub fn detach(&mut self, node: u32, graph: &impl Graph) {
        self.relabel(node, DETACHED);
        let starts = self.neighbours(node, graph);
        if starts.len() < 2 {
            return;
        }
        let mut searches = std::mem::take(&mut self.searches);
        searches.resize_with(searches.len().max(starts.len()), Search::default);
        for ((number, search), &start) in (0..).zip(&mut searches).zip(&starts) {
            search.nodes.push(start);
            (search.n_expanded, search.leader, search.n_waiting) = (0, number, 1);
            self.reached_by[start as usize] = Some(number);
        }
        self.race(&mut searches[..starts.len()], graph);
        for node in searches.iter_mut().flat_map(|search| search.nodes.drain(..)) {
            self.reached_by[node as usize] = None;
        }
        self.searches = searches;
    }

    /// Advances the searches in turn. A group of them that runs out of nodes has found a piece.
    fn race(&mut self, searches: &mut [Search], graph: &impl Graph) {
        let mut n_groups = searches.len();
        for turn in (0..searches.len()).cycle() {
            let Some(&node) = searches[turn].nodes.get(searches[turn].n_expanded) else { continue };
            searches[turn].n_expanded += 1;
            let leader = searches[turn].leader;
            graph.for_each_neighbour(node, |other| match self.reached_by[other as usize] {
                _ if self.labels[other as usize] == DETACHED => {}
                None => {
                    self.reached_by[other as usize] = Some(turn as u32);
                    searches[turn].nodes.push(other);
                    searches[leader as usize].n_waiting += 1;
                }
                Some(rival) if searches[rival as usize].leader != leader => {
                    let absorbed = searches[rival as usize].leader;
                    searches[leader as usize].n_waiting += searches[absorbed as usize].n_waiting;
                    searches
                        .iter_mut()
                        .filter(|it| it.leader == absorbed)
                        .for_each(|it| it.leader = leader);
                    n_groups -= 1;
                }
                Some(_) => {}
            });
            searches[leader as usize].n_waiting -= 1;
            if n_groups > 1 && searches[leader as usize].n_waiting == 0 {
                let label = self.new_label();
                let piece =
                    searches.iter().filter(|it| it.leader == leader).flat_map(|it| &it.nodes);
                piece.for_each(|&node| self.relabel(node, label));
                n_groups -= 1;
            }
            if n_groups <= 1 {
                return;
            }
        }
    }

    /// The other nodes joined to `node`, each once.
    fn neighbours(&self, node: u32, graph: &impl Graph) -> SmallVec<[u32; 8]> {
        let mut neighbours = SmallVec::<[u32; 8]>::new();
        graph.for_each_neighbour(node, |other| neighbours.extend((other != node).then_some(other)));
        neighbours.sort_unstable();
        neighbours.dedup();
        neighbours
    }

    fn new_label(&mut self) -> u32 {
        self.unused.pop().unwrap_or_else(|| {
            self.sizes.push(0);
            self.sizes.len() as u32 - 1
        })
    }

    fn relabel(&mut self, node: u32, label: u32) {
        let old = std::mem::replace(&mut self.labels[node as usize], label);
        if let Some(size) = self.sizes.get_mut(label as usize) {
            *size += 1;
        }
        if let Some(size) = self.sizes.get_mut(old as usize) {
            *size -= 1;
            self.unused.extend((*size == 0).then_some(old));
        }
    }
}
