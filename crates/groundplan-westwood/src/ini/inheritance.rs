//! Links Phobos's `$Inherits` into a graph without cycles.

use foldhash::HashMap;

use super::{
    Document, Position, Problem, ProblemKind, SectionId,
    document::BlockId,
    line::{range_in, slice},
    value,
};

/// The most generations that `$Inherits` may span.
pub const MAX_INHERITANCE_DEPTH: usize = 256;

/// Phobos reads the list of parents into a buffer of this size.
const PARENT_LIST_LIMIT: usize = 255;

/// Each section's `$Inherits` value, and the generations above each section visited so far.
struct Linker {
    declared: HashMap<SectionId, Position>,
    /// `None` while the section's own parents are being visited.
    generations: HashMap<SectionId, Option<usize>>,
}

impl Document<'_> {
    pub(super) fn link_parents(&mut self) {
        let declared = self.declared_parents();
        let mut heirs: Vec<SectionId> = declared.keys().copied().collect();
        heirs.sort_unstable();
        let mut linker = Linker { declared, generations: HashMap::default() };
        linker.generations.reserve(heirs.len());
        self.parents.reserve(heirs.len());
        for heir in heirs {
            _ = self.link(heir, 0, &mut linker);
        }
    }

    /// `$Inherits` is a key like any other: a later line replaces it, and `[A]:[B]` copies it.
    fn declared_parents(&self) -> HashMap<SectionId, Position> {
        let mut at_block = HashMap::<BlockId, Position>::default();
        let mut first_block = 0;
        for (number, file) in self.files.iter().enumerate() {
            at_block.extend(file.outline.inherits.iter().map(|(header, range)| {
                (first_block + header, Position { file: number, range: range.clone() })
            }));
            first_block += file.outline.headers.len() as BlockId;
        }
        let mut declared = HashMap::default();
        if at_block.is_empty() {
            return declared;
        }
        for (id, block) in (0..).zip(&self.blocks) {
            let sources = [Some(id), self.copies.get(&id).copied(), block.previous];
            if let Some(value) = sources.iter().flatten().find_map(|id| at_block.get(id)).cloned() {
                at_block.insert(id, value.clone());
                declared.insert(block.section, value);
            }
        }
        declared
    }

    /// Links a section's ancestors and returns how many generations they span.
    fn link(
        &mut self,
        heir: SectionId,
        depth: usize,
        linker: &mut Linker,
    ) -> Result<usize, ProblemKind> {
        if let Some(known) = linker.generations.get(&heir) {
            return known.ok_or(ProblemKind::Cycle);
        }
        let Some(list) = linker.declared.get(&heir).cloned() else { return Ok(0) };
        if depth > MAX_INHERITANCE_DEPTH {
            return Err(ProblemKind::TooDeep);
        }
        linker.generations.insert(heir, None);
        let text = self.files[list.file].text;
        let (mut parents, mut generations) = (Vec::new(), 0);
        for name in value::list(slice(text, &list.range), PARENT_LIST_LIMIT) {
            let linked = self.section(name).or(Err(ProblemKind::UnknownParent)).and_then(
                |parent| match self.link(parent, depth + 1, linker)? {
                    MAX_INHERITANCE_DEPTH.. => Err(ProblemKind::TooDeep),
                    above => Ok((parent, above + 1)),
                },
            );
            match linked {
                Ok((parent, above)) => {
                    self.share(parent);
                    self.sections[parent].mark_read();
                    parents.push(parent);
                    generations = generations.max(above);
                }
                Err(kind) => {
                    let parent = Position { file: list.file, range: range_in(text, name) };
                    self.problems.push(Problem { kind, section: heir, parent });
                }
            }
        }
        self.parents.insert(heir, parents);
        linker.generations.insert(heir, Some(generations));
        Ok(generations)
    }
}
