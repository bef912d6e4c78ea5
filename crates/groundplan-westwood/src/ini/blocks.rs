//! The headers of some files, joined by name into sections.

use std::{iter, ops::Range};

use foldhash::HashMap;

use super::{
    dialect::{Dialect, Syntax},
    entry::{BlockId, Entry, Status},
    line::{self, range_in, slice},
    outline::File,
    section_names::{SectionId, SectionNames},
};
use crate::ancestry::Fault;

/// What reading a header costs besides its text, in bytes.
const HEADER_WEIGHT: usize = 64;

/// One file of a [`Document`](super::Document), and how it is merged.
#[derive(Clone, Copy, Debug)]
pub struct Part<'a> {
    /// The file.
    pub file: File<'a>,
    /// Whether another file's include list brought it in.
    pub is_included: bool,
    /// Whether the CnCNet client rewrites it before the game reads it.
    pub is_preprocessed: bool,
    /// The rows of a list come in order of this, and then in the order in which they are loaded.
    pub list_rank: usize,
}

impl<'a> From<File<'a>> for Part<'a> {
    fn from(file: File<'a>) -> Self {
        Self { file, is_included: false, is_preprocessed: false, list_rank: 0 }
    }
}

/// Some bytes of a [`Document`](super::Document).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// The file's position in the list that the document was made from.
    pub file: usize,
    /// The bytes in that file.
    pub range: Range<u32>,
}

/// Something wrong with the way that a section inherits.
#[derive(Clone, Debug)]
pub struct ParentProblem {
    /// What is wrong.
    pub kind: ParentProblemKind,
    /// The section that inherits.
    pub heir: SectionId,
    /// Where the parent is named.
    pub parent: Position,
}

/// What is wrong in a [`ParentProblem`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParentProblemKind {
    /// `[Child]:[Parent]` comes before the parent, or there is none.
    NotYetDefined,
    /// `[Child]:[Parent]` is the first header of an included file, where Ares overlooks it.
    FirstInInclude,
    /// `$Inherits` or `BaseSection` names no section.
    Unknown,
    /// `$Inherits` or `BaseSection` makes a cycle, or too long a chain.
    Faulty(Fault),
}

struct Block {
    file: u32,
    header: u32,
    section: SectionId,
    /// The block of the same section before this one.
    previous: Option<BlockId>,
}

struct Section {
    last_block: BlockId,
    /// Roughly how many bytes reading the section takes.
    weight: usize,
}

pub(super) struct Blocks<'a> {
    pub parts: Vec<Part<'a>>,
    pub names: SectionNames<'a>,
    /// For a block with `[Child]:[Parent]` or `BaseSection`, the parent's last block at that point.
    pub copies: HashMap<BlockId, BlockId>,
    line_limit: usize,
    trims_names: bool,
    blocks: Vec<Block>,
    sections: Vec<Section>,
}

impl<'a> Blocks<'a> {
    pub fn new(parts: Vec<Part<'a>>, dialect: &Dialect, problems: &mut Vec<ParentProblem>) -> Self {
        let n_headers = parts.iter().map(|part| part.file.outline.headers.len()).sum();
        let mut blocks = Self {
            parts: Vec::with_capacity(parts.len()),
            names: SectionNames::with_capacity(n_headers),
            copies: HashMap::default(),
            line_limit: dialect.line_limit,
            trims_names: dialect.trims_names,
            blocks: Vec::with_capacity(n_headers),
            sections: Vec::with_capacity(n_headers),
        };
        let reads_copies = dialect.reads(Syntax::Copy);
        for (number, part @ Part { file, is_included, .. }) in parts.into_iter().enumerate() {
            blocks.parts.push(part);
            for (index, header) in file.outline.headers.iter().enumerate() {
                let parent_name = header.parent.as_ref().filter(|_| reads_copies);
                let parent = parent_name.and_then(|name| {
                    Some(blocks.last_block(blocks.names.find(slice(file.text, name)).found()?))
                });
                let block = blocks.add(number, index);
                let Some(name) = parent_name else { continue };
                let kind = match parent {
                    None => ParentProblemKind::NotYetDefined,
                    Some(_) if is_included && index == 0 => ParentProblemKind::FirstInInclude,
                    Some(parent) => {
                        blocks.copies.insert(block, parent);
                        continue;
                    }
                };
                let parent = Position { file: number, range: name.clone() };
                problems.push(ParentProblem { kind, heir: blocks.section_of(block), parent });
            }
        }
        blocks
    }

    fn add(&mut self, file: usize, index: usize) -> BlockId {
        let File { text, outline } = self.parts[file].file;
        let header = &outline.headers[index];
        let name = slice(text, &header.name);
        let name = if self.trims_names { line::trim(name) } else { name };
        let block = BlockId(self.blocks.len() as u32);
        let section = self.names.get_or_insert(name, header.loose_hash);
        let weight = header.body.len() + HEADER_WEIGHT;
        let previous = match self.sections.get_mut(section.index()) {
            Some(known) => {
                known.weight += weight;
                Some(std::mem::replace(&mut known.last_block, block))
            }
            None => {
                self.sections.push(Section { last_block: block, weight });
                None
            }
        };
        self.blocks.push(Block { file: file as u32, header: index as u32, section, previous });
        block
    }

    /// Every block, in the order in which they are loaded.
    pub fn ids(&self) -> impl Iterator<Item = BlockId> + use<> {
        (0..self.blocks.len() as u32).map(BlockId)
    }

    pub fn sections(&self) -> impl ExactSizeIterator<Item = SectionId> + use<> {
        (0..self.sections.len() as u32).map(SectionId)
    }

    #[inline]
    fn block(&self, block: BlockId) -> &Block {
        &self.blocks[block.0 as usize]
    }

    #[inline]
    pub fn name(&self, section: SectionId) -> &'a [u8] {
        self.names.name(section)
    }

    pub fn weight(&self, section: SectionId) -> usize {
        self.sections[section.index()].weight
    }

    #[inline]
    pub fn last_block(&self, section: SectionId) -> BlockId {
        self.sections[section.index()].last_block
    }

    #[inline]
    pub fn section_of(&self, block: BlockId) -> SectionId {
        self.block(block).section
    }

    #[inline]
    pub fn previous(&self, block: BlockId) -> Option<BlockId> {
        self.block(block).previous
    }

    #[inline]
    pub fn is_in_first_file(&self, block: BlockId) -> bool {
        self.block(block).file == 0
    }

    #[inline]
    pub fn part(&self, block: BlockId) -> &Part<'a> {
        &self.parts[self.block(block).file as usize]
    }

    /// `last`, and then the earlier blocks of its section.
    #[inline]
    pub fn back_from(&self, last: BlockId) -> impl Iterator<Item = BlockId> + Clone {
        iter::successors(Some(last), |&block| self.previous(block))
    }

    /// The text of the block's file, and the range of the block's lines in it.
    #[inline]
    pub fn body(&self, block: BlockId) -> (&'a [u8], &'a Range<u32>) {
        let block = self.block(block);
        let file = self.parts[block.file as usize].file;
        (file.text, &file.outline.headers[block.header as usize].body)
    }

    /// The value of the block's last `$Inherits` line.
    pub fn inherits(&self, block: BlockId) -> Option<Position> {
        let &Block { file, header, .. } = self.block(block);
        let range =
            self.parts[file as usize].file.outline.headers[header as usize].inherits.clone()?;
        Some(Position { file: file as usize, range })
    }

    /// Whether any line of the block is one that the engine stores.
    pub fn has_entries(&self, block: BlockId) -> bool {
        let (text, body) = self.body(block);
        let body = slice(text, body);
        memchr::memchr_iter(b'\n', body)
            .any(|feed| line::entry(&body[feed + 1..], self.line_limit).is_some())
    }

    /// The lines that the engine stores of some blocks. The blocks are given from last to
    /// first, and the lines are returned from first to last.
    pub fn stored_lines(&self, blocks: impl IntoIterator<Item = BlockId>) -> Vec<Entry<'a>> {
        let mut lines = Vec::new();
        for block in blocks {
            let (text, body) = self.body(block);
            line::for_each_backwards(text, body, |line| {
                lines.extend(
                    line::entry(line, self.line_limit).map(|pair| Entry::stored(pair, block)),
                );
            });
        }
        lines.reverse();
        lines
    }

    /// Visits every line of a block but the empty ones and the comments, from last to first.
    #[inline]
    pub fn for_each_line(&self, block: BlockId, mut visit: impl FnMut(Entry<'a>)) {
        let (text, body) = self.body(block);
        line::for_each_backwards(text, body, |line| {
            let (pair, status) = match line::split(line, self.line_limit) {
                Some(pair) if pair.1.is_empty() => (pair, Status::EmptyValue),
                Some(pair) => (pair, Status::Stored),
                None => {
                    let words = line::without_comment(line);
                    ((words, &words[words.len()..]), Status::NearMiss)
                }
            };
            if !pair.0.is_empty() {
                visit(Entry { status, ..Entry::stored(pair, block) });
            }
        });
    }

    /// Where `part`, a slice of the block's text, is.
    #[inline]
    pub fn position(&self, block: BlockId, part: &[u8]) -> Position {
        let file = self.block(block).file as usize;
        Position { file, range: range_in(self.parts[file].file.text, part) }
    }

    /// Where the name in the block's header is.
    pub fn header(&self, block: BlockId) -> Position {
        let &Block { file, header, .. } = self.block(block);
        let range = self.parts[file as usize].file.outline.headers[header as usize].name.clone();
        Position { file: file as usize, range }
    }
}
