//! A file and its includes as the one database that the engine builds from them.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::{
    Dialect, Entry, Fields, Outline, SectionId, Vocabulary,
    line::{self, range_in, slice},
    sections::Sections,
};

/// Sections heavier than this are read once, however many types share them.
const HEAVY: u32 = 8 << 10;

/// One file of a [`Document`].
#[derive(Clone, Copy, Debug)]
pub struct File<'a> {
    /// Its [normalized](super::normalize) text.
    pub text: &'a [u8],
    /// The outline of that text.
    pub outline: &'a Outline,
    /// Whether another file's include list brought it in.
    pub is_included: bool,
}

/// Some bytes of a [`Document`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// The file's position in the list that the document was made from.
    pub file: usize,
    /// The bytes in that file.
    pub range: Range<u32>,
}

/// Something wrong with the way that a section inherits.
#[derive(Clone, Debug)]
pub struct Problem {
    /// What is wrong.
    pub kind: ProblemKind,
    /// The section that inherits.
    pub section: SectionId,
    /// The parent's name.
    pub parent: Position,
}

/// What is wrong in a [`Problem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProblemKind {
    /// `[Child]:[Parent]` comes before the parent, or there is none.
    NotYetDefined,
    /// `[Child]:[Parent]` is the first header of an included file, where Ares overlooks it.
    FirstInInclude,
    /// `$Inherits` names no section.
    UnknownParent,
    /// `$Inherits` leads back to the section itself.
    Cycle,
    /// There are more than [`MAX_INHERITANCE_DEPTH`](super::MAX_INHERITANCE_DEPTH) generations.
    TooDeep,
}

/// Every line of a section.
#[derive(Debug)]
pub struct Entries<'a> {
    /// Those that count, in order.
    pub kept: Vec<Entry<'a>>,
    /// Those that do not, each with the later line that has the same key.
    pub replaced: Vec<(Entry<'a>, Entry<'a>)>,
}

pub(super) type BlockId = u32;

/// One header and the lines under it. A repeated section has several blocks.
pub(super) struct Block {
    pub file: u32,
    pub header: u32,
    pub section: SectionId,
    /// The block of the same section before this one.
    pub previous: Option<BlockId>,
}

/// The sections of some files, merged in order.
pub struct Document<'a> {
    pub(super) files: Vec<File<'a>>,
    pub(super) dialect: Dialect,
    vocabulary: &'a Vocabulary,
    pub(super) blocks: Vec<Block>,
    pub(super) sections: Sections<'a>,
    /// For a `[Child]:[Parent]` block, the parent's last block at that point.
    pub(super) copies: HashMap<BlockId, BlockId>,
    /// The `$Inherits` parents of each section, without cycles.
    pub(super) parents: HashMap<SectionId, Vec<SectionId>>,
    /// What is visible at each block that others copy.
    copied: HashMap<BlockId, Fields<'a>>,
    /// The fields of parents and heavy sections.
    pub(super) shared: HashMap<SectionId, Fields<'a>>,
    pub(super) problems: Vec<Problem>,
}

impl<'a> Document<'a> {
    /// Merges `files`. Later ones win.
    pub fn new(files: Vec<File<'a>>, dialect: Dialect, vocabulary: &'a Vocabulary) -> Self {
        let n_headers = files.iter().map(|file| file.outline.headers.len()).sum();
        let mut document = Self {
            files,
            dialect,
            vocabulary,
            blocks: Vec::with_capacity(n_headers),
            sections: Sections::with_capacity(n_headers),
            copies: HashMap::default(),
            parents: HashMap::default(),
            copied: HashMap::default(),
            shared: HashMap::default(),
            problems: Vec::new(),
        };
        let mut copied = Vec::new();
        let mut heavy = Vec::new();
        for file in 0..document.files.len() {
            document.add_file(file, &mut copied, &mut heavy);
        }
        // A block only ever copies an earlier one, so in this order each is read once.
        copied.sort_unstable();
        copied.dedup();
        for block in copied {
            let fields = document.visible_at(Some(block));
            document.copied.insert(block, fields.compact());
        }
        if dialect.phobos {
            document.link_parents();
        }
        heavy.into_iter().for_each(|section| document.share(section));
        document
    }

    fn add_file(&mut self, number: usize, copied: &mut Vec<BlockId>, heavy: &mut Vec<SectionId>) {
        let File { text, outline, is_included } = self.files[number];
        let mut copies = outline.copies.iter().filter(|_| self.dialect.ares).peekable();
        for (index, header) in (0..).zip(&outline.headers) {
            let block = self.blocks.len() as BlockId;
            let id = self.sections.get_or_insert(slice(text, &header.name), header.loose_hash);
            if let Some((_, name)) = copies.next_if(|(at, _)| *at == index) {
                let parent = self.sections.find(slice(text, name)).ok();
                let parent = match parent.and_then(|parent| self.sections[parent].last_block) {
                    None => Err(ProblemKind::NotYetDefined),
                    Some(_) if is_included && index == 0 => Err(ProblemKind::FirstInInclude),
                    Some(parent) => Ok(parent),
                };
                match parent {
                    Ok(parent) => {
                        self.copies.insert(block, parent);
                        copied.push(parent);
                    }
                    Err(kind) => {
                        let parent = Position { file: number, range: name.clone() };
                        self.problems.push(Problem { kind, section: id, parent });
                    }
                }
            }
            let section = &mut self.sections.all[id.0 as usize];
            let was_light = section.weight <= HEAVY;
            section.weight = section.weight.saturating_add(header.body.len() as u32 + 64);
            if was_light && section.weight > HEAVY {
                heavy.push(id);
            }
            let previous = section.last_block.replace(block);
            self.blocks.push(Block { file: number as u32, header: index, section: id, previous });
        }
    }

    /// The section with exactly this name, or else one that misses it by case or decoration.
    #[inline]
    pub fn section(&self, name: &[u8]) -> Result<SectionId, Option<SectionId>> {
        self.sections.find(name)
    }

    /// Whether there are no sections.
    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    /// The wanted keys of a section, its own first and then those that it inherits.
    #[inline]
    pub fn fields(&self, section: SectionId) -> Fields<'a> {
        self.sections[section].mark_read();
        self.peek(section)
    }

    /// As [`Self::fields`], without the section counting as [read](Self::was_read).
    #[inline]
    pub fn peek(&self, section: SectionId) -> Fields<'a> {
        if let Some(fields) = self.shared.get(&section) {
            return fields.clone();
        }
        let mut fields = self.visible_at(self.sections[section].last_block);
        for parent in self.parents.get(&section).into_iter().flatten() {
            fields.inherit(&self.shared[parent]);
        }
        fields
    }

    /// The keys of another vocabulary in a section, and in those that it inherits.
    pub fn fields_of(&self, section: SectionId, vocabulary: &Vocabulary) -> Fields<'a> {
        let mut fields = Fields::default();
        for block in self.lineage(section, true) {
            self.scan(block, vocabulary, &mut fields);
        }
        fields
    }

    /// The lines of a section that the engine keeps, and those that a later one replaces.
    ///
    /// Lists do not follow `$Inherits`; other sections do.
    pub fn entries(&self, section: SectionId, inherit: bool) -> Entries<'a> {
        let mut entries = Vec::new();
        for block in self.lineage(section, inherit) {
            let (text, body) = self.body(block);
            line::backwards(text, body, |line| {
                if let Some((key, value)) = line::entry(line, self.dialect.line_limit) {
                    entries.push(Entry { key, value, is_read: true, id: 0, block });
                }
            });
        }
        // A list numbered in order, as most are, cannot repeat a key.
        let is_after =
            |a: &[u8], b: &[u8]| a.len().cmp(&b.len()).then_with(|| a.iter().cmp(b)).is_gt();
        let mut replaced = Vec::new();
        if !entries.is_sorted_by(|later, earlier| is_after(later.key, earlier.key)) {
            let mut winners = HashMap::with_capacity_and_hasher(entries.len(), Default::default());
            entries.retain(|&entry| {
                let winner = *winners.entry(entry.key).or_insert(entry);
                let is_kept =
                    std::ptr::eq(winner.key, entry.key) || self.dialect.ares && entry.key == b"+";
                replaced.extend((!is_kept).then_some((entry, winner)));
                is_kept
            });
        }
        entries.reverse();
        Entries { kept: entries, replaced }
    }

    /// A line under the section's last header whose key starts with `initial`, in either case, and
    /// is wanted. Heavy sections are not searched, as many types may share them.
    pub fn find_key(
        &self,
        section: SectionId,
        initial: u8,
        is_wanted: impl Fn(&[u8]) -> bool,
    ) -> Option<Entry<'a>> {
        let block =
            self.sections[section].last_block.filter(|_| self.sections[section].weight <= HEAVY)?;
        let ((text, body), mut found) = (self.body(block), None);
        line::backwards(text, body, |line| {
            if line.first().is_some_and(|first| first.eq_ignore_ascii_case(&initial))
                && let Some((key, value)) = line::entry(line, self.dialect.line_limit)
                && is_wanted(key)
            {
                found = Some(Entry { key, value, is_read: false, id: 0, block });
            }
        });
        found
    }

    /// Whether anyone has asked for the section's contents.
    pub fn was_read(&self, section: SectionId) -> bool {
        self.sections[section].was_read()
    }

    /// Pairs of sections whose names differ only in case or decoration.
    pub fn lookalikes(&self) -> &[(SectionId, SectionId)] {
        &self.sections.lookalikes
    }

    /// What is wrong with the way that sections inherit.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The name of a section.
    pub fn name(&self, section: SectionId) -> &'a [u8] {
        self.sections[section].name
    }

    /// The section in which a line really stands.
    pub fn section_of(&self, entry: &Entry<'a>) -> SectionId {
        self.blocks[entry.block as usize].section
    }

    /// Where `part`, a slice of `entry`'s line, is.
    #[inline]
    pub fn position(&self, entry: &Entry<'a>, part: &[u8]) -> Position {
        let file = self.blocks[entry.block as usize].file as usize;
        Position { file, range: range_in(self.files[file].text, part) }
    }

    /// The name in each of a section's headers, last first.
    pub fn headers(&self, section: SectionId) -> impl Iterator<Item = Position> {
        self.chain(self.sections[section].last_block).map(|block| self.header_position(block))
    }

    /// The header above `entry`, and another of the same section in the same file.
    ///
    /// An engine that does not merge repeated sections sees only one of the two. It does merge
    /// every file after the first.
    #[inline]
    pub fn rival_headers(&self, entry: &Entry<'a>) -> Option<(Position, Position)> {
        let block = &self.blocks[entry.block as usize];
        let last_block = self.sections[block.section].last_block;
        if block.file != 0 || (block.previous.is_none() && last_block == Some(entry.block)) {
            return None;
        }
        let rival = self.chain(last_block).find(|&other| {
            other != entry.block && self.blocks[other as usize].file == 0 && self.has_entries(other)
        })?;
        Some((self.header_position(entry.block), self.header_position(rival)))
    }

    /// Reads a section now, for all who ask later. Its parents must be shared already.
    pub(super) fn share(&mut self, section: SectionId) {
        if !self.shared.contains_key(&section) {
            let fields = self.peek(section);
            self.shared.insert(section, fields.compact());
        }
    }

    #[inline]
    fn visible_at(&self, last_block: Option<BlockId>) -> Fields<'a> {
        let mut fields = Fields::default();
        for block in self.chain(last_block) {
            if let Some(known) = self.copied.get(&block) {
                fields.inherit(known);
                break;
            }
            self.scan(block, self.vocabulary, &mut fields);
            fields.exists = fields.exists || self.has_entries(block);
            if let Some(parent) = self.copies.get(&block) {
                fields.inherit(&self.copied[parent]);
            }
        }
        fields
    }

    fn scan(&self, block: BlockId, vocabulary: &Vocabulary, fields: &mut Fields<'a>) {
        let (text, body) = self.body(block);
        line::backwards(text, body, |line| {
            vocabulary.match_line(line, self.dialect.line_limit, |found| {
                let is_read = found.exact && !found.value.is_empty();
                fields.push(Entry {
                    key: found.key,
                    value: found.value,
                    is_read,
                    id: found.id,
                    block,
                });
            });
        });
    }

    fn has_entries(&self, block: BlockId) -> bool {
        let (text, body) = self.body(block);
        let body = slice(text, body);
        memchr::memchr_iter(b'\n', body)
            .any(|feed| line::entry(&body[feed + 1..], self.dialect.line_limit).is_some())
    }

    /// Every block that contributes to a section, once, in order of precedence.
    fn lineage(&self, section: SectionId, inherit: bool) -> Vec<BlockId> {
        self.sections[section].mark_read();
        let (mut blocks, mut seen) = (Vec::new(), HashSet::default());
        let mut pending = vec![(self.sections[section].last_block, inherit.then_some(section))];
        while let Some((block, heir)) = pending.pop() {
            let Some(block) = block.filter(|&block| seen.insert(block)) else { continue };
            blocks.push(block);
            let parents = heir.and_then(|heir| self.parents.get(&heir)).into_iter().flatten().rev();
            pending.extend(parents.map(|&parent| (self.sections[parent].last_block, Some(parent))));
            pending.push((self.blocks[block as usize].previous, None));
            pending.push((self.copies.get(&block).copied(), None));
        }
        blocks
    }

    #[inline]
    fn chain(&self, last_block: Option<BlockId>) -> impl Iterator<Item = BlockId> {
        std::iter::successors(last_block, |&block| self.blocks[block as usize].previous)
    }

    #[inline]
    fn body(&self, block: BlockId) -> (&'a [u8], &'a Range<u32>) {
        let block = &self.blocks[block as usize];
        let file = self.files[block.file as usize];
        (file.text, &file.outline.headers[block.header as usize].body)
    }

    fn header_position(&self, block: BlockId) -> Position {
        let block = &self.blocks[block as usize];
        let file = block.file as usize;
        Position {
            file,
            range: self.files[file].outline.headers[block.header as usize].name.clone(),
        }
    }
}
