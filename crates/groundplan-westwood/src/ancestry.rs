//! Checks a graph of parents, such as `$Inherits` makes, so that it can be followed safely.

/// The most generations that inheritance may span.
pub const MAX_GENERATIONS: usize = 256;

/// The result of [`check`]. Nodes are numbered from 0.
#[derive(Debug, Default)]
pub struct Ancestry {
    /// For each node, how many generations lie above it once the faulty links are removed.
    pub generations: Vec<usize>,
    /// The links to remove.
    pub faulty_links: Vec<FaultyLink>,
}

/// A link from an heir to a parent that must not be followed.
#[derive(Debug, PartialEq, Eq)]
pub struct FaultyLink {
    /// The node that inherits.
    pub heir: usize,
    /// The position of the parent in the heir's list of parents.
    pub position: usize,
    /// What is wrong.
    pub fault: Fault,
}

/// Why a link must not be followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The parent is a descendant of the heir, or the heir itself.
    Cycle,
    /// The heir would have more than [`MAX_GENERATIONS`] above it.
    TooDeep,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    Unvisited,
    OnPath,
    Done,
}

/// Checks `n_nodes` nodes. `parents_of` lists a node's parents, with `None` for one that is unknown.
pub fn check<'p>(n_nodes: usize, parents_of: impl Fn(usize) -> &'p [Option<usize>]) -> Ancestry {
    let mut ancestry = Ancestry { generations: vec![0; n_nodes], faulty_links: Vec::new() };
    let mut progress = vec![Progress::Unvisited; n_nodes];
    // Each node on the path, with the position of its next parent. A chain may be far too long for
    // the call stack.
    let mut path = Vec::new();
    for start in 0..n_nodes {
        if progress[start] == Progress::Unvisited {
            path.push((start, 0));
        }
        while let Some((heir, position)) = path.pop() {
            progress[heir] = Progress::OnPath;
            let Some(&parent) = parents_of(heir).get(position) else {
                progress[heir] = Progress::Done;
                continue;
            };
            if let Some(parent) = parent {
                let mut reject =
                    |fault| ancestry.faulty_links.push(FaultyLink { heir, position, fault });
                let generations = &mut ancestry.generations;
                match progress[parent] {
                    Progress::Unvisited => {
                        path.extend([(heir, position), (parent, 0)]);
                        continue;
                    }
                    Progress::OnPath => reject(Fault::Cycle),
                    Progress::Done if generations[parent] == MAX_GENERATIONS => {
                        reject(Fault::TooDeep);
                    }
                    Progress::Done => {
                        generations[heir] = generations[heir].max(generations[parent] + 1);
                    }
                }
            }
            path.push((heir, position + 1));
        }
    }
    ancestry
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cycle_loses_one_link_and_a_diamond_none() {
        let parents = [vec![Some(1), None, Some(2)], vec![Some(3)], vec![Some(3)], vec![Some(0)]];
        let ancestry = check(parents.len(), |node| &parents[node]);
        assert_eq!(
            ancestry.faulty_links,
            [FaultyLink { heir: 3, position: 0, fault: Fault::Cycle }]
        );
        assert_eq!(ancestry.generations, [2, 1, 1, 0]);
    }

    #[test]
    fn a_chain_is_cut_where_it_passes_the_limit() {
        let parents: Vec<_> = (0..300_usize).map(|node| [node.checked_sub(1)]).collect();
        let ancestry = check(parents.len(), |node| &parents[node]);
        let expected = FaultyLink { heir: MAX_GENERATIONS + 1, position: 0, fault: Fault::TooDeep };
        assert_eq!(ancestry.faulty_links, [expected]);
    }
}
