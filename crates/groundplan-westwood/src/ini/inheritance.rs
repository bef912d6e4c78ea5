//! Links `$Inherits` lines into a graph without cycles.

use foldhash::HashMap;

use super::{
    blocks::{Blocks, ParentProblem, ParentProblemKind, Position},
    dialect::Dialect,
    line::{range_in, slice, trim},
    section_names::SectionId,
    value,
};
use crate::ancestry::{self, FaultyLink};

/// Phobos reads the list of parents into a buffer of this size.
const PARENT_LIST_LIMIT: usize = 255;

/// The parents of each section that has some, in written order. One that is unknown or faulty is
/// `None`, which keeps the positions of the others.
pub(super) type Parents = HashMap<SectionId, Vec<Option<SectionId>>>;

pub(super) fn link(
    blocks: &Blocks<'_>,
    dialect: &Dialect,
    problems: &mut Vec<ParentProblem>,
) -> Parents {
    // `$Inherits` is a key like any other: a later line replaces it, and `[A]:[B]` copies it.
    let mut lists = HashMap::<_, Position>::default();
    for block in blocks.ids() {
        let earlier = |block| lists.get(&block).cloned();
        let list = (blocks.inherits(block))
            .or_else(|| earlier(*blocks.copies.get(&block)?))
            .or_else(|| earlier(blocks.previous(block)?));
        lists.extend(list.map(|list| (block, list)));
    }
    if lists.is_empty() {
        return Parents::default();
    }

    let limit = if dialect.line_limit == usize::MAX { usize::MAX } else { PARENT_LIST_LIMIT };
    // Each name in a section's list, and where it stands.
    let names_of = |heir: SectionId| {
        lists.get(&blocks.last_block(heir)).into_iter().flat_map(|&Position { file, ref range }| {
            let text = blocks.parts[file].file.text;
            value::list(slice(text, range), limit)
                .map(|name| if dialect.trims_names { trim(name) } else { name })
                .filter(|name| !name.is_empty())
                .map(move |name| (name, Position { file, range: range_in(text, name) }))
        })
    };
    let mut parents: Vec<Vec<Option<usize>>> = Vec::with_capacity(blocks.sections().len());
    for heir in blocks.sections() {
        let look_up = |(name, parent)| {
            let found = blocks.names.find(name).found();
            if found.is_none() {
                problems.push(ParentProblem { kind: ParentProblemKind::Unknown, heir, parent });
            }
            found.map(SectionId::index)
        };
        parents.push(names_of(heir).map(look_up).collect());
    }
    let faulty_links = ancestry::check(parents.len(), |heir| &parents[heir]).faulty_links;
    for FaultyLink { heir, position, fault } in faulty_links {
        parents[heir][position] = None;
        let (heir, kind) = (SectionId(heir as u32), ParentProblemKind::Faulty(fault));
        let named = names_of(heir).nth(position);
        problems.extend(named.map(|(_, parent)| ParentProblem { kind, heir, parent }));
    }

    let as_sections = |list: Vec<Option<usize>>| {
        list.into_iter().map(|parent| Some(SectionId(parent? as u32))).collect()
    };
    let heirs = blocks.sections().zip(parents).filter(|(_, list)| !list.is_empty());
    heirs.map(|(heir, list)| (heir, as_sections(list))).collect()
}
