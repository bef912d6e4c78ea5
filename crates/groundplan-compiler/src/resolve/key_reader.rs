//! Reads one key of a section for one type, with the warnings and the provenance that go with every key.

use groundplan_westwood::ini::{Entry, KeyId, Status, without_decoration};

use super::{
    context::Context,
    database::{Database, Section},
    log::Log,
};
use crate::{
    base::{Code, Diagnostic, Span, text_of},
    model::{Line, Topic, Type, Verdict},
    schema::FieldId,
};

/// The type that is being read, and where to report on it.
pub(super) struct Reader<'r, 'a> {
    pub context: &'r Context<'a>,
    pub ty: &'r mut Type,
    pub log: &'r mut Log<'a>,
}

/// A key to look for.
#[derive(Clone, Copy)]
pub(super) struct Query {
    pub key: KeyId,
    pub topic: Topic,
    /// Whether `$Inherits` leads only to first parents.
    pub first_parents_only: bool,
}

/// The line that the engine reads for a key.
pub(super) struct Found<'a, T> {
    pub value: T,
    pub entry: Entry<'a>,
    /// Where the value is written.
    pub span: Span,
    /// Whether a warning has already said why the value is not what was meant.
    pub has_stray_text: bool,
}

impl<'a> Reader<'_, 'a> {
    /// The section with exactly this name.
    #[inline]
    pub fn open<'d>(&mut self, database: &'d Database<'a>, name: &[u8]) -> Option<Section<'d, 'a>> {
        database.open(name, &self.context.budget, self.log)
    }

    /// Counts values that the type takes from elsewhere against the budget.
    pub fn spend(&mut self, n_values: usize) {
        self.log.n_values_spent += self.context.budget.spend(n_values);
    }

    #[cold]
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.log.diagnostics.push(diagnostic.about(self.ty.key));
    }

    /// How the engine looks for a field's key.
    #[inline]
    pub fn query(&self, field: FieldId) -> Query {
        // These are the strings that the game reads with a default.
        let has_default =
            matches!(field, FieldId::IMAGE | FieldId::FOUNDATION | FieldId::MOVEMENT_ZONE);
        Query {
            key: self.context.keys.of(field),
            topic: field.into(),
            first_parents_only: has_default
                && self.context.engine.dialect.seeks_strings_in_first_parents,
        }
    }

    /// Finds a key's value, and warns of lines that were meant to give it another. The caller
    /// [records](Self::record) what becomes of the line that is found.
    #[inline]
    pub fn find<T: PartialEq>(
        &mut self,
        section: &Section<'_, 'a>,
        query: Query,
        parse: impl Fn(&'a [u8]) -> T,
    ) -> Option<Found<'a, T>> {
        let (lines, winner) = (section.fields.lines(query.key), section.fields.get(query.key));
        if let Some(entry) =
            winner.filter(|entry| entry.is_from_later_parent && query.first_parents_only)
        {
            self.report_later_parent(section, query.topic, entry);
            return None;
        }
        let value = winner.map(|entry| parse(entry.value));
        for loser in
            lines.clone().filter(|line| !winner.is_some_and(|winner| winner.is_same_line(line)))
        {
            let differs = value.as_ref() != Some(&parse(loser.value));
            self.report_loser(section, query, loser, winner, differs);
        }
        let (&entry, value) = winner.zip(value)?;
        let span = section.database.span_of(&entry, entry.value);
        let stray = stray_text(entry.value, |clean| parse(clean) != value);
        let has_stray_text = stray.is_some();
        if let Some(warning) = stray {
            self.report(warning.at(span));
        }
        if let Some(warning) = section.database.repeated_section(&entry) {
            // It does not matter which copy the game finds if another gives the same value.
            let is_twin = |line: &Entry<'a>| {
                matches!(line.status, Status::Stored | Status::InHiddenCopy)
                    && !line.shares_header_with(&entry)
                    && parse(line.value) == value
            };
            if !lines.clone().any(is_twin) {
                self.report(warning);
            }
        }
        Some(Found { value, entry, span, has_stray_text })
    }

    /// As [`Self::find`], for a value that is sure to be used.
    #[inline]
    pub fn take<T: PartialEq>(
        &mut self,
        section: &Section<'_, 'a>,
        query: Query,
        parse: impl Fn(&'a [u8]) -> T,
    ) -> Option<Found<'a, T>> {
        let found = self.find(section, query, parse)?;
        self.record(section, &found.entry, query.topic, Verdict::Used);
        Some(found)
    }

    /// As [`Self::take`], where the game keeps the old value if the text is not what is `expected`.
    #[inline]
    pub fn take_if_readable<T: PartialEq>(
        &mut self,
        section: &Section<'_, 'a>,
        query: Query,
        expected: &str,
        parse: impl Fn(&'a [u8]) -> Option<T>,
    ) -> Option<Found<'a, T>> {
        let Found { value, entry, span, has_stray_text } = self.find(section, query, parse)?;
        let Some(value) = value else {
            self.ignore(section, &entry, query.topic, format!("it is not {expected}"));
            if !has_stray_text {
                let (text, key) = (text_of(entry.value), text_of(entry.key));
                let message = format!("`{text}` is not {expected}, so `{key}` keeps its value");
                self.report(
                    Code::UnreadableValue.warning(message, format!("write {expected}")).at(span),
                );
            }
            return None;
        };
        self.record(section, &entry, query.topic, Verdict::Used);
        Some(Found { value, entry, span, has_stray_text })
    }

    /// Notes what became of a line, for explaining the type.
    #[inline]
    pub fn record(
        &mut self,
        section: &Section<'_, 'a>,
        entry: &Entry<'a>,
        topic: Topic,
        verdict: Verdict,
    ) {
        let mut line = Line::new(topic, section.database.line(entry), verdict);
        line.parent_section = section.database.parent_section(section.id, entry);
        self.ty.lines.push(line);
    }

    /// Notes why a line has no effect.
    #[cold]
    pub fn ignore(
        &mut self,
        section: &Section<'_, 'a>,
        entry: &Entry<'a>,
        topic: Topic,
        reason: impl Into<Box<str>>,
    ) {
        self.record(section, entry, topic, Verdict::Ignored(reason.into()));
    }

    #[cold]
    fn report_later_parent(&mut self, section: &Section<'_, 'a>, topic: Topic, entry: &Entry<'a>) {
        let database = section.database;
        let (key, home) = (text_of(entry.key), database.document.section_of(entry));
        let reason =
            format!("Phobos seeks `{key}` only in the first parent that `$Inherits` names");
        let warning = Code::IgnoredParent.warning(
            format!("this value is not inherited: {reason}"),
            format!(
                "name `{}` first, or repeat the line in the heir",
                text_of(database.document.name(home))
            ),
        );
        self.report(warning.at(database.line(entry)).also(database.header(section.id), "an heir"));
        self.ignore(section, entry, topic, reason);
    }

    /// Explains a line that does not give the key its value. `differs` is whether it would give another.
    #[cold]
    fn report_loser(
        &mut self,
        section: &Section<'_, 'a>,
        query: Query,
        loser: &Entry<'a>,
        winner: Option<&Entry<'a>>,
        differs: bool,
    ) {
        let database = section.database;
        let (verdict, warning) = match loser.status {
            Status::Stored => {
                (Verdict::Overridden, winner.and_then(|winner| conflict(database, winner, loser)))
            }
            Status::EmptyValue => (Verdict::Ignored("the game drops an empty value".into()), None),
            Status::InHiddenCopy => {
                let reason = "the game finds another copy of this section";
                (Verdict::Ignored(reason.into()), database.repeated_section(loser))
            }
            Status::NearMiss | Status::Misspelt => {
                let (key, wanted) =
                    (text_of(loser.key), text_of(self.context.keys.vocabulary.name(query.key)));
                let warning = key_near_miss(&key, &wanted, &text_of(loser.value));
                (
                    Verdict::Ignored(near_miss_cause(&key, &wanted).into()),
                    Some(warning.at(database.span_of(loser, loser.key))),
                )
            }
        };
        self.record(section, loser, query.topic, verdict);
        if let Some(warning) = warning.filter(|_| differs) {
            self.report(warning);
        }
    }
}

/// The warning for two values of one key, unless one is plainly meant to override the other.
pub(crate) fn conflict<'a>(
    database: &Database<'a>,
    winner: &Entry<'a>,
    loser: &Entry<'a>,
) -> Option<Diagnostic> {
    let by_checksum = database.dialect.picks_repeats_by_checksum;
    let beats_later_file = by_checksum && database.file_of(winner) < database.file_of(loser);
    if !winner.shares_header_with(loser) && !beats_later_file {
        let is_same_section =
            database.document.section_of(winner) == database.document.section_of(loser);
        return database.uncertain_order(loser, winner).filter(|_| is_same_section);
    }
    let [key, used, lost] = [loser.key, winner.value, loser.value].map(text_of);
    let hint = if by_checksum {
        "remove one; the game finds this copy, but adding any key to the section can change that"
    } else {
        "remove one; the original games may pick either"
    };
    let warning = Code::DuplicateKey
        .warning(format!("`{key}` is given twice; `{used}` counts, not `{lost}`"), hint);
    Some(warning.at(database.line(winner)).also(database.line(loser), "the other one"))
}

/// The warning for a line whose key is nearly `wanted`.
pub(crate) fn key_near_miss(key: &str, wanted: &str, value: &str) -> Diagnostic {
    let message = format!("`{key}` is not read: {}", near_miss_cause(key, wanted));
    Code::KeyNearMiss.warning(message, format!("write `{wanted}={value}`")).with_fix(wanted)
}

fn near_miss_cause(key: &str, wanted: &str) -> String {
    let cause = if !without_decoration(key.as_bytes()).eq_ignore_ascii_case(wanted.as_bytes()) {
        return format!("the key is spelt `{wanted}`");
    } else if key == wanted {
        "no `=` follows it"
    } else if key.eq_ignore_ascii_case(wanted) {
        "keys are case-sensitive"
    } else if key.contains(['"', '\'']) {
        "the quotes are part of the key"
    } else {
        "a no-break space or a curly quote is part of the key"
    };
    cause.to_owned()
}

/// The warning for a comment, quotes or a no-break space that the engine takes as part of a value.
///
/// `matters` is given the value without them.
#[inline]
pub(crate) fn stray_text<'a>(
    value: &'a [u8],
    matters: impl FnOnce(&'a [u8]) -> bool,
) -> Option<Diagnostic> {
    // As signed bytes, blanks, `#`, quotes and everything beyond ASCII are all at or below `'`.
    let is_plain = |byte: &u8| byte.cast_signed() > b'\''.cast_signed() && *byte != b'/';
    if value.iter().all(is_plain) {
        return None;
    }
    let marks = ["//", "/*", " #", "\t#", "\u{FF1B}"].into_iter();
    let comment =
        marks.filter_map(|mark| Some((memchr::memmem::find(value, mark.as_bytes())?, mark))).min();
    let clean = without_decoration(&value[..comment.map_or(value.len(), |(at, _)| at)]);
    (clean != value && matters(clean)).then(|| match comment {
        Some((_, mark)) => Code::StrayText.warning(
            format!("`{}` starts no comment, so the value is `{}`", mark.trim(), text_of(value)),
            "only `;` starts a comment",
        ),
        None => Code::StrayText.warning(
            format!("quotes or a no-break space are part of the value `{}`", text_of(value)),
            format!("write `{}`", text_of(clean)),
        ),
    })
}
