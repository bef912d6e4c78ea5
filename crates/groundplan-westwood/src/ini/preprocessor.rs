//! What the CnCNet client does to a file before the game reads it.
//!
//! `BaseSection=` copies the keys that a section lacks from another, an empty value blocks that, and
//! a repeated key keeps its first position.

use foldhash::HashMap;
use memchr::memmem::Finder;

use super::{
    blocks::{Blocks, ParentProblem, ParentProblemKind},
    entry::{BlockId, Entries, Entry, Status},
    line::slice,
};
use crate::ancestry::{self, FaultyLink};

const KEY: &[u8] = b"BaseSection";

/// Has the first preprocessed block of each heir copy its parent. Returns the blocks that are copied,
/// each after those that it copies itself.
pub(super) fn link(blocks: &mut Blocks<'_>, problems: &mut Vec<ParentProblem>) -> Vec<BlockId> {
    if !blocks.parts.iter().any(|part| part.is_preprocessed) {
        return Vec::new();
    }
    let own_blocks = |section| {
        blocks.back_from(blocks.last_block(section)).filter(|&it| blocks.part(it).is_preprocessed)
    };
    let finder = Finder::new(KEY);
    let base_line = |block| {
        let (text, body) = blocks.body(block);
        finder.find(slice(text, body))?;
        let mut last = None;
        blocks.for_each_line(block, |line| last = last.or((line.key == KEY).then_some(line)));
        last
    };
    let sections: Vec<_> = blocks.sections().collect();
    let lines: Vec<_> = (sections.iter())
        .map(|&heir| own_blocks(heir).find_map(base_line).filter(|line| !line.value.is_empty()))
        .collect();
    let mut report = |kind, heir: usize| {
        let parent = lines[heir].map(|line| blocks.position(line.block, line.value));
        problems.extend(parent.map(|parent| ParentProblem { kind, heir: sections[heir], parent }));
    };
    let mut parents = vec![None; sections.len()];
    for (heir, line) in lines.iter().enumerate().filter_map(|(heir, line)| Some((heir, (*line)?))) {
        let parent = blocks.names.find(line.value).found();
        parents[heir] = parent.filter(|&it| own_blocks(it).next().is_some()).map(|it| it.index());
        if parents[heir].is_none() {
            report(ParentProblemKind::Unknown, heir);
        }
    }
    let ancestry = ancestry::check(parents.len(), |heir| &parents[heir..=heir]);
    for FaultyLink { heir, fault, .. } in ancestry.faulty_links {
        parents[heir] = None;
        report(ParentProblemKind::Faulty(fault), heir);
    }
    let link = |(heir, parent): (usize, Option<usize>)| {
        let ends = (own_blocks(sections[heir]).last()?, own_blocks(sections[parent?]).next()?);
        Some((ancestry.generations[heir], ends))
    };
    let mut links: Vec<_> = parents.into_iter().enumerate().filter_map(link).collect();
    links.sort_unstable();
    blocks.copies.extend(links.iter().map(|&(_, ends)| ends));
    links.into_iter().map(|(_, (_, parent))| parent).collect()
}

/// The lines that the client writes for a section. `lineage` is in order of precedence.
pub(super) fn entries<'a>(blocks: &Blocks<'a>, lineage: &[BlockId]) -> Entries<'a> {
    let (mut entries, mut positions) = (Entries::default(), HashMap::default());
    for own in lineage.chunk_by(|&a, &b| blocks.section_of(a) == blocks.section_of(b)) {
        let mut lines = Vec::<Entry<'a>>::new();
        own.iter().for_each(|&block| blocks.for_each_line(block, |line| lines.push(line)));
        let n_from_heirs = entries.kept.len();
        for line in lines.into_iter().rev() {
            if line.status != Status::Stored && !blocks.part(line.block).is_preprocessed {
                continue;
            }
            match *positions.entry(line.key).or_insert(entries.kept.len()) {
                position if position == entries.kept.len() => entries.kept.push(line),
                position if position >= n_from_heirs => {
                    let earlier = std::mem::replace(&mut entries.kept[position], line);
                    entries.replaced.push((earlier, line));
                }
                _ => {}
            }
        }
    }
    entries.kept.retain(|line| line.status == Status::Stored);
    entries.replaced.retain(|(lost, _)| lost.status == Status::Stored);
    entries
}
