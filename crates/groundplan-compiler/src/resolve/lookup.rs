//! Reading one key of a section, with the warnings and the record that go with every key.

use groundplan_westwood::ini::{Entry, KeyId, SectionId, without_decoration};

use super::{
    Context,
    database::Section,
    registry::{Kind, Registry},
    type_reader::TypeReader,
};
use crate::{
    Code, Diagnostic, Verdict,
    field::Place,
    name::{Name, Named},
};

/// What reading some types turned up besides their own values.
#[derive(Default)]
pub(super) struct Notes<'a> {
    pub diagnostics: Vec<Diagnostic>,
    /// Warnings that stand only if no other type reads the section.
    pub near_misses: Vec<(SectionId, Diagnostic)>,
    /// Types that were named and do not exist yet, in reading order.
    pub references: Vec<(Kind, Named<'a>)>,
}

impl<'a> Notes<'a> {
    pub fn collect_references(
        &mut self,
        context: &Context<'a>,
        registry: &Registry<'_, 'a>,
        owner: Kind,
        own: &Section<'_, 'a>,
        art: Option<&Section<'_, 'a>>,
    ) {
        for &(key, row) in context.keys.references(owner) {
            let Some(section) = (if row.place == Place::Own { Some(own) } else { art }) else {
                continue;
            };
            if !section.fields.may_hold(key) && !row.has_empty_default() {
                continue;
            }
            let mut note = |named: Named<'a>| {
                if registry.shelf(row.kind).find(named.name).is_none() {
                    self.references.push((row.kind, named));
                }
            };
            match section.fields.get(key) {
                Some(entry) => row.names(entry, section.database, context, note),
                None if row.has_empty_default() => {
                    note(Named { name: Name(b""), span: section.database.header(section.id) });
                }
                None => {}
            }
        }
    }
}

/// The line that the engine reads for a key.
pub(super) struct Found<'s, 'a, T> {
    pub value: T,
    pub section: &'s Section<'s, 'a>,
    pub entry: &'s Entry<'a>,
    /// Whether a warning already explains why the value is not what was meant.
    pub is_garbled: bool,
}

impl<'a, T> Found<'_, 'a, T> {
    /// The value as written.
    pub fn text(&self) -> Named<'a> {
        self.section.database.named(self.entry, self.entry.value)
    }
}

impl<'a> TypeReader<'_, 'a> {
    /// Finds a key's value, and warns of lines that were meant to give it another.
    ///
    /// `topic` is the name under which the value is explained.
    #[inline]
    pub fn find<'s, T: PartialEq>(
        &mut self,
        section: &'s Section<'s, 'a>,
        key: KeyId,
        topic: &str,
        parse: impl Fn(&'a [u8]) -> T,
    ) -> Option<Found<'s, 'a, T>> {
        if !section.fields.may_hold(key) {
            return None;
        }
        let winner = section.fields.get(key);
        let value = winner.map(|entry| parse(entry.value));
        for loser in section
            .fields
            .lines(key)
            .filter(|&line| !winner.is_some_and(|it| std::ptr::eq(it, line)))
        {
            let differs = value.as_ref() != Some(&parse(loser.value));
            self.report_loser(section, topic, loser, winner, differs);
        }
        let (entry, value) = winner.zip(value)?;
        let garbled = stray_text(entry.value, |clean| parse(clean) != value);
        let found = Found { value, section, entry, is_garbled: garbled.is_some() };
        if let Some(warning) = garbled {
            self.warn(warning.at(found.text().span));
        }
        if let Some(warning) = section.database.repeated_section(entry) {
            let in_other_copy = |line: &&Entry<'a>| line.is_read && !line.is_beside(entry);
            if !section
                .fields
                .lines(key)
                .filter(in_other_copy)
                .any(|line| parse(line.value) == found.value)
            {
                self.warn(warning);
            }
        }
        Some(found)
    }

    /// As [`Self::find`], for a value that is sure to be used.
    #[inline]
    pub fn take<'s, T: PartialEq>(
        &mut self,
        section: &'s Section<'s, 'a>,
        key: KeyId,
        topic: &str,
        parse: impl Fn(&'a [u8]) -> T,
    ) -> Option<Found<'s, 'a, T>> {
        self.find(section, key, topic, parse)
            .inspect(|found| self.record(found.section, found.entry, topic, || Verdict::Used))
    }

    /// As [`Self::take`], for a reader that leaves the field alone when it cannot make the text out.
    #[inline]
    pub fn take_readable<'s, T: PartialEq>(
        &mut self,
        section: &'s Section<'s, 'a>,
        key: KeyId,
        (topic, expected): (&str, &str),
        parse: impl Fn(&'a [u8]) -> Option<T>,
    ) -> Option<Found<'s, 'a, T>> {
        let found = self.find(section, key, topic, parse)?;
        let (text, Found { value, entry, is_garbled, .. }) = (found.text(), found);
        let Some(value) = value else {
            self.record(section, entry, topic, || {
                Verdict::Ignored(format!("it is not {expected}"))
            });
            if !is_garbled {
                let message =
                    format!("`{text}` is not {expected}, so `{}` keeps its value", Name(entry.key));
                self.warn(
                    Code::UnreadableValue
                        .warning(message, format!("write {expected}"))
                        .at(text.span),
                );
            }
            return None;
        };
        self.record(section, entry, topic, || Verdict::Used);
        Some(Found { value, section, entry, is_garbled })
    }

    #[inline]
    pub fn record(
        &mut self,
        section: &Section<'_, 'a>,
        entry: &Entry<'a>,
        topic: &str,
        verdict: impl FnOnce() -> Verdict,
    ) {
        if self.draft.facts.are_wanted() {
            let document = &section.database.document;
            let home = Some(document.section_of(entry)).filter(|&home| home != section.id);
            let parent = home.map(|home| format!("[{}]", Name(document.name(home))));
            self.draft.facts.record(topic, section.database.line(entry), verdict(), parent);
        }
    }

    #[cold]
    pub fn warn(&mut self, diagnostic: Diagnostic) {
        self.notes.diagnostics.push(diagnostic.about(self.draft.key));
    }

    #[cold]
    fn report_loser(
        &mut self,
        section: &Section<'_, 'a>,
        topic: &str,
        loser: &Entry<'a>,
        winner: Option<&Entry<'a>>,
        differs: bool,
    ) {
        let database = section.database;
        let key = database.named(loser, loser.key);
        if loser.value.is_empty() {
            return self.record(section, loser, topic, || {
                Verdict::Ignored("the game drops an empty value".to_owned())
            });
        }
        if let Some(winner) = winner.filter(|_| loser.is_read) {
            self.record(section, loser, topic, || Verdict::Overridden);
            if differs && loser.is_beside(winner) {
                let message = format!(
                    "`{key}` is given twice; `{}` is baked, not `{}`",
                    Name(winner.value),
                    Name(loser.value)
                );
                let hint = "remove one; the original games may pick either";
                self.warn(
                    Code::DuplicateKey
                        .warning(message, hint)
                        .at(database.line(winner))
                        .also(database.line(loser), "the other one"),
                );
            }
            return;
        }
        let wanted = Name(self.inputs.context.keys.vocabulary.key(loser));
        let cause = if key.name == wanted {
            "no `=` follows it"
        } else if key.name.0.eq_ignore_ascii_case(wanted.0) {
            "keys are case-sensitive"
        } else if key.name.0.iter().any(|byte| b"\"'".contains(byte)) {
            "the quotes are part of the key"
        } else {
            "a no-break space or a curly quote is part of the key"
        };
        self.record(section, loser, topic, || Verdict::Ignored(cause.to_owned()));
        if differs {
            self.warn(key_near_miss(key, wanted, loser, cause));
        }
    }
}

/// The warning for `line`, whose `key` was meant to be `wanted`.
pub(super) fn key_near_miss(
    key: Named<'_>,
    wanted: Name<'_>,
    line: &Entry<'_>,
    cause: &str,
) -> Diagnostic {
    let hint = format!("write `{wanted}={}`", Name(line.value));
    Code::KeyNearMiss.warning(format!("`{key}` is not read: {cause}"), hint).at(key.span)
}

/// The warning for a comment, quotes or a no-break space that the engine takes as part of a value.
///
/// `matters` is given the value without them.
#[inline]
pub(super) fn stray_text<'a>(
    value: &'a [u8],
    matters: impl FnOnce(&'a [u8]) -> bool,
) -> Option<Diagnostic> {
    let is_plain = |byte: &u8| byte.cast_signed() > b'\''.cast_signed() && *byte != b'/';
    if value.iter().all(is_plain) {
        return None;
    }
    let comments = ["//", "/*", " #", "\t#", "\u{FF1B}"];
    let comment = comments
        .into_iter()
        .filter_map(|mark| Some((memchr::memmem::find(value, mark.as_bytes())?, mark)))
        .min();
    let clean = without_decoration(&value[..comment.map_or(value.len(), |(at, _)| at)]);
    (clean != value && matters(clean)).then(|| match comment {
        Some((_, mark)) => Code::StrayText.warning(
            format!("`{}` starts no comment, so the value is `{}`", mark.trim(), Name(value)),
            "only `;` starts a comment",
        ),
        None => Code::StrayText.warning(
            format!("quotes or a no-break space are part of the value `{}`", Name(value)),
            format!("write `{}`", Name(clean)),
        ),
    })
}
