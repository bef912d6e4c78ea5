//! The one pass over the lines. What needs a search or a second look is only noted here.

use std::hash::BuildHasher;

use groundplan_pack::{Class, TypeKey};
use groundplan_westwood::ini::{Entry, Status, trim, value};

use super::{
    memo::Memo,
    survey::{Address, Claim, Known, Survey},
    values,
};
use crate::{
    base::{Code, Diagnostic, Span, Urgency, text_of},
    engine::{Capabilities, Kind},
    model::Reference,
    resolve::{Database, conflict, stray_text},
    schema::{ID_CAPACITY, ItemType, KeyUse, Owners},
};

#[derive(Default)]
pub(super) struct Findings<'a> {
    pub diagnostics: Vec<Diagnostic>,
    pub references: Vec<Reference>,
    /// The types without a section that a key names.
    pub named_without_section: Vec<TypeKey>,
    pub mentions: Vec<Mention<'a>>,
    pub strays: Vec<Stray<'a>>,
    /// One for each section that was checked, in order.
    pub summaries: Vec<Summary>,
}

/// A name that leads nowhere, or not to a listed type of exactly that spelling.
pub(super) struct Mention<'a> {
    pub name: &'a [u8],
    pub span: Span,
    pub from: Option<TypeKey>,
    pub key: &'static KeyUse,
}

/// A line whose key nothing reads in its section.
pub(super) struct Stray<'a> {
    pub line: Entry<'a>,
    pub section: Address,
}

/// What the lines of one section tell about its owners.
#[derive(Clone, Copy)]
pub(super) struct Summary {
    pub section: Address,
    /// The owners for which some line is meant, because no other kind has its key.
    pub meant_for: Owners,
    /// How many such lines there are.
    pub n_telling_lines: usize,
    /// The kinds of type that its lines name.
    pub named_kinds: Owners,
    /// The only kind of unit that has its locomotor, if there is just one.
    pub moves_as: Option<Kind>,
}

impl Findings<'_> {
    pub fn joined(batches: Vec<Self>) -> Self {
        let mut all = Self::default();
        all.references.reserve(batches.iter().map(|batch| batch.references.len()).sum());
        for mut batch in batches {
            all.diagnostics.append(&mut batch.diagnostics);
            all.references.append(&mut batch.references);
            all.named_without_section.append(&mut batch.named_without_section);
            all.mentions.append(&mut batch.mentions);
            all.strays.append(&mut batch.strays);
            all.summaries.append(&mut batch.summaries);
        }
        all
    }

    pub fn summary(&self, section: Address) -> Option<&Summary> {
        let position = self.summaries.binary_search_by_key(&section, |it| it.section).ok()?;
        Some(&self.summaries[position])
    }
}

pub(super) struct LineChecker<'s, 'a> {
    survey: &'s Survey<'a>,
    pub findings: Findings<'a>,
    /// The lines of the current section whose keys are read. It is kept for its buffer.
    read_lines: Vec<Entry<'a>>,
    /// By [`Home`].
    keys: [Memo<'a, Option<&'static KeyUse>>; 2],
    /// The type that each name leads to, and whether there is nothing to say of it.
    names: Memo<'a, (Option<&'s Known<'a>>, bool)>,
}

/// The section that is being checked.
struct Current<'s, 'a> {
    database: &'s Database<'a>,
    claim: Claim,
    summary: Summary,
}

impl<'s, 'a> LineChecker<'s, 'a> {
    pub fn new(survey: &'s Survey<'a>) -> Self {
        Self {
            survey,
            findings: Findings::default(),
            read_lines: Vec::new(),
            keys: [Memo::new(), Memo::new()],
            names: Memo::new(),
        }
    }

    pub fn check(&mut self, section: Address) {
        let (database, claim) = (self.survey.database(section), self.survey.claim_on(section));
        let (meant_for, named_kinds) = Default::default();
        let summary =
            Summary { section, meant_for, n_telling_lines: 0, named_kinds, moves_as: None };
        let mut current = Current { database, claim, summary };
        let n_earlier = [self.findings.diagnostics.len(), self.findings.mentions.len()];
        self.read_lines.clear();
        database
            .document
            .for_each_line(section.section, |line| self.check_line(&mut current, line));
        self.check_repeats(&current);
        // The lines were visited from last to first.
        self.findings.mentions[n_earlier[1]..].sort_by_key(|mention| mention.span.start);
        for diagnostic in &mut self.findings.diagnostics[n_earlier[0]..] {
            diagnostic.subjects.extend(claim.ty);
        }
        self.findings.summaries.push(current.summary);
    }

    #[inline]
    fn check_line(&mut self, current: &mut Current<'_, 'a>, line: Entry<'a>) {
        let (owners, home) = (current.claim.owners, current.database.home());
        let keys = self.survey.keys;
        let key =
            self.keys[home as usize].get(line.key, owners, || keys.find(line.key, owners, home));
        let key = match (line.status, key) {
            (Status::EmptyValue, _) => return,
            (Status::Stored, Some(key)) if key.is_read() => key,
            (_, Some(key)) if !key.is_read() && !self.survey.is_pedantic => return,
            _ => {
                return self.findings.strays.push(Stray { line, section: current.summary.section });
            }
        };
        self.read_lines.push(line);
        if key.owners(home).is_single() {
            current.summary.meant_for |= key.owners(home);
            current.summary.n_telling_lines += 1;
        }
        if let Some(rest) = line.key.strip_prefix(b"Versus.") {
            let armour = rest.split(|&byte| byte == b'.').next().unwrap_or(rest);
            let warning = values::word(self.survey, "Armor", armour);
            self.findings
                .diagnostics
                .extend(warning.map(|it| it.at(current.database.span_of(&line, armour))));
        }
        if key.key_type.is_list {
            self.check_list(current, &line, key);
        } else {
            self.check_item(current, &line, line.value, key);
        }
    }

    fn check_list(
        &mut self,
        current: &mut Current<'_, 'a>,
        line: &Entry<'a>,
        key: &'static KeyUse,
    ) {
        // How the extensions split their own lists is not known, so those get the benefit of the doubt.
        let is_exact = key.is_stock() && key.key_type.item.names_types();
        let limit = if is_exact { current.database.dialect.list_limit } else { usize::MAX };
        let mut items = line.value;
        if let Some((kept, [next, ..])) = items.split_at_checked(limit) {
            let whole = kept.iter().rposition(|&byte| byte == b',').filter(|_| *next != b',');
            let (kept, lost) = items.split_at(whole.unwrap_or(limit));
            let message =
                format!("the game keeps {limit} characters of this list, and loses the rest");
            let warning =
                Code::NameTooLong.warning(message, "shorten the list, or the names in it");
            let lost = lost.strip_prefix(b",").unwrap_or(lost);
            self.findings.diagnostics.push(warning.at(current.database.span_of(line, lost)));
            items = kept;
        }
        let mut n_items = 0;
        for item in value::list(items, usize::MAX).filter(|item| !trim(item).is_empty()) {
            self.check_item(current, line, if is_exact { item } else { trim(item) }, key);
            n_items += 1;
        }
        if line.key == b"Verses" {
            let armours = self
                .survey
                .enum_named("Armor")
                .filter(|_| !self.survey.engine.has(Capabilities::SHORT_VERSES));
            let n_armours = armours.map_or(0, |it| it.words.len());
            let span = current.database.span_of(line, line.value);
            self.findings
                .diagnostics
                .extend(values::verses(line.value, n_items, n_armours).map(|it| it.at(span)));
        }
    }

    #[inline]
    fn check_item(
        &mut self,
        current: &mut Current<'_, 'a>,
        line: &Entry<'a>,
        text: &'a [u8],
        key: &'static KeyUse,
    ) {
        let targets = match key.key_type.item {
            ItemType::Reference { targets, .. } => targets,
            ItemType::Prerequisite => {
                if self.survey.enum_named("Prerequisite").is_some_and(|it| it.accepts(text)) {
                    return;
                }
                Owners::of(Kind::Baked(Class::Building))
            }
            item => {
                if item == ItemType::Enum("Locomotor") {
                    current.summary.moves_as = values::kind_with_locomotor(text);
                }
                if let Some(warning) = values::check(self.survey, line.key, text, key) {
                    let is_clean =
                        |clean| values::check(self.survey, line.key, clean, key).is_none();
                    let warning = stray_text(text, is_clean)
                        .filter(|_| warning.urgency != Urgency::Pedantic)
                        .unwrap_or(warning);
                    self.findings
                        .diagnostics
                        .push(warning.at(current.database.span_of(line, text)));
                }
                return;
            }
        };
        if value::is_none(text) {
            return;
        }
        current.summary.named_kinds |= targets;
        let (survey, name) = (self.survey, &text[..text.len().min(ID_CAPACITY)]);
        let (target, is_plain) = self.names.get(name, targets, || {
            let target = survey.find(targets, &text_of(name));
            self.findings
                .named_without_section
                .extend(target.filter(|it| it.section.is_none()).map(|it| it.key));
            let is_plain = |it: &Known<'_>| {
                it.is_real()
                    && *it.id.value == *name
                    && (it.is_listed || it.kind != Kind::ANIMATION)
            };
            (target, target.is_some_and(is_plain))
        });
        if is_plain && !survey.keeps_references {
            return;
        }
        let (from, span) = (current.claim.ty, current.database.span_of(line, text));
        self.findings.references.extend(target.map(|it| Reference { from, to: it.key, span }));
        if !is_plain {
            self.findings.mentions.push(Mention { name: text, span, from, key });
        }
    }

    /// Warns of a key or a whole section that is given twice.
    fn check_repeats(&mut self, current: &Current<'_, 'a>) {
        let (database, section) = (current.database, current.summary.section.section);
        let lines = &mut self.read_lines;
        let Some(&last) = lines.first() else { return };
        let has_copies = database.repeated_section(&last).is_some();
        if !has_copies && !may_repeat_a_key(lines) {
            return;
        }
        lines.sort_by_key(|line| line.key);
        let by_key = || lines.chunk_by(|a, b| a.key == b.key);
        let is_in_both =
            |same: &[Entry<'_>]| same.iter().any(|it| !it.shares_header_with(&same[0]));
        let is_undisputed = |same: &[Entry<'_>]| same.iter().all(|it| agree(it, &same[0]));
        if has_copies && !by_key().all(|same| is_in_both(same) && is_undisputed(same)) {
            self.findings.diagnostics.extend(database.repeats_of(section, Some(&last)));
        }
        if by_key().all(|same| same.len() == 1 || is_undisputed(same) && !self.survey.is_pedantic) {
            return;
        }
        for (lost, winner) in database.document.own_entries(section).replaced {
            let is_read = lines.binary_search_by_key(&lost.key, |line| line.key).is_ok();
            let urgency = if agree(&lost, &winner) { Urgency::Pedantic } else { Urgency::Normal };
            let warning = conflict(database, &winner, &lost).filter(|_| is_read);
            self.findings.diagnostics.extend(warning.map(|it| it.with_urgency(urgency)));
        }
    }
}

fn agree(a: &Entry<'_>, b: &Entry<'_>) -> bool {
    let is_among = |words: [&str; 2], line: &Entry<'_>| {
        words.iter().any(|word| word.as_bytes().eq_ignore_ascii_case(line.value))
    };
    a.value.eq_ignore_ascii_case(b.value)
        || [["yes", "true"], ["no", "false"]]
            .into_iter()
            .any(|words| is_among(words, a) && is_among(words, b))
}

/// A quick test that is never wrong when it says no.
fn may_repeat_a_key(lines: &[Entry<'_>]) -> bool {
    const MAX_COMPARED: usize = 256;
    let mut seen = [0u64; 64];
    lines.len() > MAX_COMPARED
        || lines.iter().enumerate().any(|(position, &Entry { key, .. })| {
            let bit = foldhash::fast::FixedState::default().hash_one(key) >> 52;
            let word = &mut seen[bit as usize / 64];
            let was_seen = *word >> (bit % 64) & 1 != 0;
            *word |= 1 << (bit % 64);
            was_seen && lines[..position].iter().any(|earlier| earlier.key == key)
        })
}
