//! One pass's rules, or the art: a merged document that knows which files it came from.

use groundplan_westwood::ini::{
    Dialect, Document, Entries, Entry, Fields, Part, Position, SectionId, SectionLookup, Status,
    Vocabulary,
};

use rayon::prelude::*;

use super::{budget::Budget, log::Log};
use crate::{
    base::{Code, Diagnostic, Name, Span, Spanned, limits::BYTES_PER_VALUE, text_of},
    schema::Home,
    syntax::{IniChain, IniFile, Input},
};

pub(crate) struct Database<'a> {
    /// Its position among the databases of the bake.
    pub number: usize,
    pub document: Document<'a>,
    pub files: Vec<&'a IniFile>,
    pub dialect: Dialect,
    /// Whether the engine may read the included files in another order.
    is_order_uncertain: bool,
}

/// The wanted keys of a section that exists.
pub(super) struct Section<'d, 'a> {
    pub database: &'d Database<'a>,
    pub id: SectionId,
    pub fields: Fields<'a>,
}

impl<'a> Database<'a> {
    /// The art, and then the rules of each pass.
    pub fn all_of(input: &'a Input, vocabulary: &'a Vocabulary) -> Vec<Self> {
        let chains: Vec<_> = [&input.art[..]].into_iter().chain(input.rules.chunks(1)).collect();
        (chains.par_iter().enumerate())
            .map(|(number, chains)| Self::new(number, chains, input.engine.dialect, vocabulary))
            .collect()
    }

    fn new(
        number: usize,
        chains: &'a [IniChain],
        mut dialect: Dialect,
        vocabulary: &'a Vocabulary,
    ) -> Self {
        // The client writes each section and each key once, so the game meets no repeats.
        if chains.first().is_some_and(IniChain::is_preprocessed) {
            (dialect.merges_sections, dialect.picks_repeats_by_checksum) = (true, false);
        }
        let (mut parts, mut files) = (Vec::new(), Vec::new());
        for chain in chains {
            let first_rank = parts.iter().map(|part: &Part<'_>| part.list_rank).max().unwrap_or(0);
            for (file, part) in chain.parts() {
                parts.push(Part { list_rank: first_rank + part.list_rank, ..part });
                files.push(file);
            }
        }
        Self {
            number,
            document: Document::new(parts, dialect, vocabulary),
            files,
            dialect,
            is_order_uncertain: chains.iter().any(|chain| chain.is_order_uncertain),
        }
    }

    #[inline]
    pub fn home(&self) -> Home {
        if self.number == 0 { Home::Art } else { Home::Rules }
    }

    /// The section with exactly this name, for a type to read.
    #[inline]
    pub(super) fn open(
        &self,
        name: &[u8],
        budget: &Budget,
        log: &mut Log<'a>,
    ) -> Option<Section<'_, 'a>> {
        let section = self.peek(self.find(name, log)?);
        log.n_values_spent += budget.spend(section.fields.n_bytes() / BYTES_PER_VALUE);
        (section.fields.exists() && !budget.is_spent()).then_some(section)
    }

    /// Every line of a section of settings, such as `[General]`.
    pub(super) fn settings(&self, name: &str, log: &mut Log<'a>) -> Entries<'a> {
        self.find(name.as_bytes(), log).map(|id| self.document.entries(id)).unwrap_or_default()
    }

    /// Finds a section that the engine reads, and logs that it does.
    #[inline]
    pub(super) fn find(&self, name: &[u8], log: &mut Log<'a>) -> Option<SectionId> {
        self.document.section(name).found().inspect(|&id| log.sections_read.push((self.number, id)))
    }

    /// A section that the engine may not read.
    #[inline]
    pub(super) fn peek(&self, id: SectionId) -> Section<'_, 'a> {
        Section { database: self, id, fields: self.document.fields(id) }
    }

    /// The section that was probably meant, if none has this name.
    pub fn lookalike(&self, name: &[u8]) -> Option<SectionId> {
        match self.document.section(name) {
            SectionLookup::Lookalike(id) => Some(id),
            SectionLookup::Found(_) | SectionLookup::Missing => None,
        }
    }

    #[inline]
    pub fn span(&self, position: Position) -> Span {
        self.files[position.file].source().span(position.range)
    }

    /// Where `part`, a slice of `entry`'s line, stands.
    #[inline]
    pub fn span_of(&self, entry: &Entry<'a>, part: &[u8]) -> Span {
        self.span(self.document.position(entry, part))
    }

    /// The value of `entry`, and where it stands.
    #[inline]
    pub fn value(&self, entry: &Entry<'a>) -> Spanned<Name> {
        Spanned { value: Name::new(entry.value), span: self.span_of(entry, entry.value) }
    }

    /// The key and the value of `entry`.
    #[inline]
    pub fn line(&self, entry: &Entry<'a>) -> Span {
        self.span_of(entry, entry.key).through(self.span_of(entry, entry.value))
    }

    pub fn header(&self, section: SectionId) -> Span {
        self.span(self.document.first_header(section))
    }

    /// The name of the section in which `entry` stands, if that is a parent of `section`.
    #[inline]
    pub fn parent_section(&self, section: SectionId, entry: &Entry<'a>) -> Option<Box<Name>> {
        let home = self.document.section_of(entry);
        (home != section).then(|| Box::new(Name::new(self.document.name(home))))
    }

    /// The position of `entry`'s file in the order of merging.
    pub fn file_of(&self, entry: &Entry<'a>) -> usize {
        self.document.position(entry, entry.key).file
    }

    /// The warning for a section that the engine does not find under the name `wanted`.
    pub fn near_miss(&self, section: SectionId, wanted: &[u8]) -> Diagnostic {
        let found = self.document.name(section);
        let hint = if found.eq_ignore_ascii_case(wanted) {
            "section names are case-sensitive; spell both alike"
        } else {
            "blanks, no-break spaces and quotes are part of a name; remove them"
        };
        let (wanted, found) = (text_of(wanted), text_of(found));
        let message = format!("the game looks for `[{wanted}]` and does not find `[{found}]`");
        Code::SectionNearMiss.warning(message, hint).at(self.header(section))
    }

    /// The warning for a line whose section is repeated, if the engine sees only one copy.
    #[inline]
    pub fn repeated_section(&self, entry: &Entry<'a>) -> Option<Diagnostic> {
        let [own, other] =
            self.document.repeated_headers(entry).filter(|_| !self.dialect.merges_sections)?;
        let is_own_earlier = own.range.start < other.range.start;
        let outcome = if !self.dialect.picks_repeats_by_checksum {
            "the bake merges them, but the game sees only one"
        } else if is_own_earlier == (entry.status == Status::InHiddenCopy) {
            "the game finds only the later copy, so only that is baked"
        } else {
            "the game finds only the earlier copy, so only that is baked"
        };
        let name = text_of(self.document.name(self.document.section_of(entry)));
        let warning = Code::DuplicateSection.warning(
            format!("`[{name}]` appears twice; {outcome}"),
            "move the keys under one header",
        );
        let [earlier, later] = if is_own_earlier { [own, other] } else { [other, own] };
        Some(warning.at(self.span(later)).also(self.span(earlier), "the other one"))
    }

    /// The warnings for a section whose every line matters, if the engine sees only one copy of it.
    /// `line` is any of those that it sees.
    pub fn repeats_of(&self, section: SectionId, line: Option<&Entry<'a>>) -> Vec<Diagnostic> {
        let hidden = self.document.hidden_copies(section);
        let lines = hidden.iter().chain(line.filter(|_| hidden.is_empty()));
        lines.filter_map(|line| self.repeated_section(line)).collect()
    }

    /// The warning for two lines whose order matters, if the engine may read them in either.
    pub fn uncertain_order(&self, earlier: &Entry<'a>, later: &Entry<'a>) -> Option<Diagnostic> {
        let files = [earlier, later].map(|entry| self.file_of(entry));
        (self.is_order_uncertain && 0 < files[0] && files[0] < files[1]).then(|| {
            let warning = Code::UnreliableInclude.warning(
                "the order of two included files matters here, and with nested lists Phobos may read them in another",
                "list all included files in the main file",
            );
            warning.at(self.line(later)).also(self.line(earlier), "baked as the earlier line")
        })
    }
}
