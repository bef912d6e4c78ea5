//! A file and its includes as the one database that the engine builds from them.

use std::sync::OnceLock;

use foldhash::{HashMap, HashSet};

use super::{
    blocks::{Blocks, ParentProblem, Part, Position},
    dialect::{Dialect, Syntax},
    entry::{self, BlockId, Entries, Entry, Status},
    fields::Fields,
    inheritance::{self, Parents},
    line, preprocessor, repeats,
    section_names::{SectionId, SectionLookup},
    vocabulary::Vocabulary,
};

/// A section of more bytes than this is scanned once, however many types ask for it.
const HEAVY_SECTION_BYTES: usize = 8 << 10;

/// The sections of some files, merged in order. What it answers never depends on what was asked before.
pub struct Document<'a> {
    blocks: Blocks<'a>,
    dialect: Dialect,
    is_any_preprocessed: bool,
    vocabulary: &'a Vocabulary,
    parents: Parents,
    parent_problems: Vec<ParentProblem>,
    /// The fields of the sections that many may ask for: parents, and heavy sections.
    cached_fields: HashMap<SectionId, OnceLock<Fields<'a>>>,
    /// The fields that are visible at each block that a `[Child]:[Parent]` header copies.
    copied_fields: HashMap<BlockId, Fields<'a>>,
    /// See [`repeats::visible_blocks`]. It is worked out only if the copies of a section conflict.
    visible_blocks: OnceLock<HashMap<SectionId, Vec<BlockId>>>,
}

impl<'a> Document<'a> {
    /// Merges files in order.
    pub fn new(parts: Vec<Part<'a>>, dialect: Dialect, vocabulary: &'a Vocabulary) -> Self {
        let mut parent_problems = Vec::new();
        let mut blocks = Blocks::new(parts, &dialect, &mut parent_problems);
        // `[Child]:[Parent]` only ever copies an earlier block, so in this order each is scanned once.
        let mut copied: Vec<BlockId> = blocks.copies.values().copied().collect();
        copied.sort_unstable();
        copied.splice(..0, preprocessor::link(&mut blocks, &mut parent_problems));
        let mut parents = Parents::default();
        if dialect.reads(Syntax::Inherits) {
            parents = inheritance::link(&blocks, &dialect, &mut parent_problems);
        }
        let heavy =
            blocks.sections().filter(|&section| blocks.weight(section) > HEAVY_SECTION_BYTES);
        let shared = heavy.chain(parents.values().flatten().flatten().copied());
        let cached_fields = shared.map(|section| (section, OnceLock::new())).collect();
        let mut document = Self {
            is_any_preprocessed: blocks.parts.iter().any(|part| part.is_preprocessed),
            blocks,
            dialect,
            vocabulary,
            parents,
            parent_problems,
            cached_fields,
            copied_fields: HashMap::default(),
            visible_blocks: OnceLock::new(),
        };
        for block in copied {
            if !document.copied_fields.contains_key(&block) {
                let fields = document.scan_blocks(document.blocks.back_from(block));
                document.copied_fields.insert(block, fields);
            }
        }
        document
    }

    /// Looks for the section with this name.
    #[inline]
    pub fn section(&self, name: &[u8]) -> SectionLookup {
        self.blocks.names.find(name)
    }

    /// The number of sections.
    pub fn n_sections(&self) -> usize {
        self.blocks.sections().len()
    }

    /// Every section, in order of number.
    pub fn sections(&self) -> impl Iterator<Item = SectionId> + use<> {
        self.blocks.sections()
    }

    /// The name of a section.
    pub fn name(&self, section: SectionId) -> &'a [u8] {
        self.blocks.name(section)
    }

    /// Pairs of sections whose names differ only in letter case or decoration.
    pub fn lookalikes(&self) -> &[(SectionId, SectionId)] {
        &self.blocks.names.lookalikes
    }

    /// The sections that some `$Inherits` line names, in no set order.
    pub fn inherited_sections(&self) -> impl Iterator<Item = SectionId> {
        self.parents.values().flatten().flatten().copied()
    }

    /// Each heir with each section that it inherits from directly, in any way and in no set order.
    pub fn heirs_and_parents(&self) -> impl Iterator<Item = [SectionId; 2]> {
        let named = (self.parents.iter())
            .flat_map(|(&heir, parents)| parents.iter().flatten().map(move |&it| [heir, it]));
        let copied = self.blocks.copies.iter();
        named.chain(
            copied.map(|(&heir, &parent)| [heir, parent].map(|it| self.blocks.section_of(it))),
        )
    }

    /// Visits the lines under a section's own headers, from last to first. One with no `=` is all
    /// key, and a [`Status::NearMiss`].
    #[inline]
    pub fn for_each_line(&self, section: SectionId, mut visit: impl FnMut(Entry<'a>)) {
        for block in self.blocks.back_from(self.blocks.last_block(section)) {
            self.blocks.for_each_line(block, &mut visit);
        }
    }

    /// The text under each of a section's headers, comments and all.
    pub fn bodies(&self, section: SectionId) -> impl Iterator<Item = &'a [u8]> {
        self.blocks.back_from(self.blocks.last_block(section)).map(|block| {
            let (text, body) = self.blocks.body(block);
            line::slice(text, body)
        })
    }

    /// Whether the client rewrites the file of this line.
    pub fn is_preprocessed(&self, entry: &Entry<'a>) -> bool {
        self.blocks.part(entry.block).is_preprocessed
    }

    /// What is wrong with the way that sections inherit.
    pub fn parent_problems(&self) -> &[ParentProblem] {
        &self.parent_problems
    }

    /// The section in which a line stands, which may be a parent of the one that was asked for.
    #[inline]
    pub fn section_of(&self, entry: &Entry<'a>) -> SectionId {
        self.blocks.section_of(entry.block)
    }

    /// Where `part`, a slice of `entry`'s line, is.
    #[inline]
    pub fn position(&self, entry: &Entry<'a>, part: &[u8]) -> Position {
        self.blocks.position(entry.block, part)
    }

    /// Where the name in a section's first header is.
    pub fn first_header(&self, section: SectionId) -> Position {
        let last = self.blocks.last_block(section);
        self.blocks.header(self.blocks.back_from(last).last().unwrap_or(last))
    }

    /// The header above `entry` and another of the same section, if both are in the first file.
    ///
    /// An engine that does not merge repeated sections sees only one of the two. It does merge
    /// every file after the first.
    #[inline]
    pub fn repeated_headers(&self, entry: &Entry<'a>) -> Option<[Position; 2]> {
        if !self.blocks.is_in_first_file(entry.block) {
            return None;
        }
        let section = self.section_of(entry);
        let mut others = self.repeats_in_first_file(section).filter(|&copy| copy != entry.block);
        let other = match entry.status {
            Status::InHiddenCopy => {
                let is_hidden = self.hidden_blocks(section);
                others.find(|&copy| !is_hidden(copy))?
            }
            _ => others.next()?,
        };
        Some([entry.block, other].map(|block| self.blocks.header(block)))
    }

    /// The wanted keys of a section: its own first, and then those that it inherits.
    #[inline]
    pub fn fields(&self, section: SectionId) -> Fields<'a> {
        match self.cached_fields.get(&section) {
            Some(_) => self.cached(section).clone(),
            None => self.read_fields(section),
        }
    }

    /// Every line of a section but those that come by `$Inherits`, as a list is read.
    pub fn own_entries(&self, section: SectionId) -> Entries<'a> {
        self.entries_of(self.lineage(section, &Parents::default()))
    }

    /// Every line of a section, and of those that it inherits from.
    pub fn entries(&self, section: SectionId) -> Entries<'a> {
        self.entries_of(self.lineage(section, &self.parents))
    }

    /// The first line of each copy of a section that the engine does not see.
    pub fn hidden_copies(&self, section: SectionId) -> Vec<Entry<'a>> {
        let is_hidden = self.hidden_blocks(section);
        let hidden = self.repeats_in_first_file(section).filter(|&copy| is_hidden(copy));
        let first_lines =
            hidden.filter_map(|copy| self.blocks.stored_lines([copy]).first().copied());
        first_lines.map(|line| Entry { status: Status::InHiddenCopy, ..line }).collect()
    }

    fn cached(&self, section: SectionId) -> &Fields<'a> {
        self.cached_fields[&section].get_or_init(|| self.read_fields(section))
    }

    #[inline]
    fn read_fields(&self, section: SectionId) -> Fields<'a> {
        let mut fields = self.own_fields(section);
        for (position, parent) in self.parents.get(&section).into_iter().flatten().enumerate() {
            let Some(parent) = *parent else { continue };
            fields.extend_with(self.cached(parent), |entry| Entry {
                is_from_later_parent: entry.is_from_later_parent || position > 0,
                ..entry
            });
        }
        fields
    }

    #[inline]
    fn own_fields(&self, section: SectionId) -> Fields<'a> {
        let all = self.blocks.back_from(self.blocks.last_block(section));
        let merged = self.scan_blocks(all.clone());
        if !self.dialect.picks_repeats_by_checksum
            || !(merged.has_conflict || self.do_repeats_conflict(section))
        {
            return merged;
        }
        // Put the lines that a stock engine finds first, and mark those that it cannot see.
        let is_hidden = self.hidden_blocks(section);
        let (hidden, visible): (Vec<_>, Vec<_>) = all.partition(|&block| is_hidden(block));
        let seen = self.scan_blocks(visible.iter().copied());
        let mut fields = Fields::default();
        if seen.has_conflict {
            let winners = self.entries_of(visible);
            for entry in seen.entries().iter().filter(|entry| entry.status == Status::Stored) {
                let winner = winners.kept.iter().find(|winner| winner.key == entry.key);
                fields.push(Entry { id: entry.id, ..*winner.unwrap_or(entry) });
            }
        }
        fields.extend(&seen);
        fields.extend_with(&self.scan_blocks(hidden), |entry| match entry.status {
            Status::Stored => Entry { status: Status::InHiddenCopy, ..entry },
            _ => entry,
        });
        fields
    }

    /// The blocks of a section that a stock engine keeps apart. None, unless there are several.
    #[inline]
    fn repeats_in_first_file(&self, section: SectionId) -> impl Iterator<Item = BlockId> {
        let last = self.blocks.last_block(section);
        let is_repeated = self.blocks.previous(last).is_some();
        self.blocks.back_from(last).filter(move |&block| {
            is_repeated && self.blocks.is_in_first_file(block) && self.blocks.has_entries(block)
        })
    }

    /// Whether it matters, for a wanted key, which copy of the section the engine finds.
    #[inline]
    fn do_repeats_conflict(&self, section: SectionId) -> bool {
        let mut copies = self.repeats_in_first_file(section);
        let Some(last) = copies.next() else { return false };
        let has_later_block = last != self.blocks.last_block(section);
        let fields = self.scan_blocks([last]);
        copies.any(|copy| has_later_block || !self.scan_blocks([copy]).agrees_with(&fields))
    }

    /// A test for the blocks of a section that a stock engine does not see.
    fn hidden_blocks(&self, section: SectionId) -> impl Fn(BlockId) -> bool {
        let is_repeated = self.dialect.picks_repeats_by_checksum
            && self.repeats_in_first_file(section).nth(1).is_some();
        let all_visible =
            || self.visible_blocks.get_or_init(|| repeats::visible_blocks(&self.blocks));
        let visible = is_repeated.then(all_visible).and_then(|all| all.get(&section));
        // The visible blocks are listed from last to first.
        move |block| {
            visible.is_some_and(|list| list.binary_search_by(|seen| block.cmp(seen)).is_err())
        }
    }

    /// The wanted keys of some blocks of one section, given from last to first, and of those that
    /// they copy.
    #[inline]
    fn scan_blocks(&self, blocks: impl IntoIterator<Item = BlockId>) -> Fields<'a> {
        let mut fields = Fields::default();
        for block in blocks {
            if let Some(known) = self.copied_fields.get(&block) {
                // These include the lines of all the earlier blocks.
                fields.extend(known);
                break;
            }
            let (text, body) = self.blocks.body(block);
            line::for_each_backwards(text, body, |line| {
                let limit = self.dialect.line_limit;
                self.vocabulary.match_line(line, limit, block, |entry| fields.push(entry));
            });
            fields.exists = fields.exists || self.blocks.has_entries(block);
            if let Some(parent) = self.blocks.copies.get(&block) {
                match self.copied_fields.get(parent) {
                    Some(known) => fields.extend(known),
                    // Only a mixture of `BaseSection` and `[Child]:[Parent]` upsets the order.
                    None => fields.exists = true,
                }
            }
        }
        if self.is_any_preprocessed {
            fields.drop_blocked(|line| self.is_preprocessed(line));
        }
        fields
    }

    fn entries_of(&self, blocks: Vec<BlockId>) -> Entries<'a> {
        let n_bytes = blocks.iter().map(|&block| self.blocks.body(block).1.len()).sum();
        if self.is_any_preprocessed {
            return self.in_list_order(Entries {
                n_bytes,
                ..preprocessor::entries(&self.blocks, &blocks)
            });
        }
        let lines = self.blocks.stored_lines(blocks);
        let entries = if self.dialect.picks_repeats_by_checksum && entry::repeats_a_key(&lines) {
            repeats::pick_keys(&self.blocks, lines)
        } else {
            Entries::where_last_wins(lines, self.dialect.reads(Syntax::Append))
        };
        self.in_list_order(Entries { n_bytes, ..entries })
    }

    fn in_list_order(&self, mut entries: Entries<'a>) -> Entries<'a> {
        if self.blocks.parts.iter().any(|part| part.list_rank > 0) {
            entries.kept.sort_by_key(|line| self.blocks.part(line.block).list_rank);
        }
        entries
    }

    /// Every block that contributes to a section, once, in order of precedence.
    fn lineage(&self, section: SectionId, parents: &Parents) -> Vec<BlockId> {
        enum Visit {
            Section(SectionId),
            /// A block, and the earlier blocks of its section.
            Block(BlockId),
        }
        let (mut lineage, mut seen_sections, mut seen_blocks) =
            (Vec::new(), HashSet::default(), HashSet::default());
        let is_hidden = self.hidden_blocks(section);
        let mut pending = vec![Visit::Section(section)];
        while let Some(visit) = pending.pop() {
            match visit {
                Visit::Section(section) if seen_sections.insert(section) => {
                    let parents = parents.get(&section).into_iter().flatten().flatten();
                    pending.extend(parents.rev().map(|&parent| Visit::Section(parent)));
                    pending.push(Visit::Block(self.blocks.last_block(section)));
                }
                Visit::Block(block) if seen_blocks.insert(block) => {
                    if !is_hidden(block) {
                        lineage.push(block);
                    }
                    pending.extend(self.blocks.previous(block).map(Visit::Block));
                    pending.extend(self.blocks.copies.get(&block).copied().map(Visit::Block));
                }
                _ => {}
            }
        }
        lineage
    }
}
