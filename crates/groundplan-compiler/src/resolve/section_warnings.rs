//! The warnings that depend on which sections the engine reads, and so come last.

use groundplan_westwood::{
    ancestry::Fault,
    ini::{IncludeKind, ParentProblem, ParentProblemKind, SectionId, Syntax},
};

use super::{context::Context, database::Database, log::Log};
use crate::base::{Code, Diagnostic, limits::MAX_GENERATIONS, over_limit, text_of};

pub(super) fn report<'a>(context: &Context<'a>, log: &mut Log<'a>) {
    let mut usages: Vec<_> = context.databases.iter().map(Usage::new).collect();
    for &(database, section) in &log.sections_read {
        usages[database].is_read[section.index()] = true;
    }
    for ((database, section), warning) in log.if_unread.drain(..) {
        if usages[database].is_overlooked(section) {
            log.diagnostics.push(warning);
        }
    }
    for usage in &usages {
        log.diagnostics.extend(usage.overlooked_lookalikes());
        log.diagnostics.extend(usage.hidden_by_byte_order_mark());
        log.diagnostics.extend(usage.lost_last_line());
        let problems = usage.database.document.parent_problems();
        log.diagnostics.extend(problems.iter().filter_map(|problem| usage.describe(problem)));
    }
}

/// A database, and which of its sections are read.
struct Usage<'u, 'a> {
    database: &'u Database<'a>,
    is_read: Vec<bool>,
}

impl<'u, 'a> Usage<'u, 'a> {
    fn new(database: &'u Database<'a>) -> Self {
        let mut is_read = vec![false; database.document.n_sections()];
        database.document.inherited_sections().for_each(|parent| is_read[parent.index()] = true);
        Self { database, is_read }
    }

    /// Whether a section that nothing reads holds a key that something wanted.
    fn is_overlooked(&self, section: SectionId) -> bool {
        !self.is_read[section.index()] && !self.database.peek(section).fields.is_empty()
    }

    fn is_used(&self, name: &[u8]) -> bool {
        let is_include_list = IncludeKind::ALL.iter().any(|kind| kind.section().as_bytes() == name);
        let section = self.database.document.section(name).found();
        is_include_list || section.is_some_and(|section| self.is_read[section.index()])
    }

    fn overlooked_lookalikes(&self) -> impl Iterator<Item = Diagnostic> {
        let document = &self.database.document;
        (document.lookalikes().iter())
            .flat_map(|&(one, other)| [(one, other), (other, one)])
            .filter(|&(read, unread)| self.is_read[read.index()] && self.is_overlooked(unread))
            .map(|(read, unread)| self.database.near_miss(unread, document.name(read)))
    }

    fn hidden_by_byte_order_mark(&self) -> impl Iterator<Item = Diagnostic> {
        let is_hiding = !self.database.dialect.skips_byte_order_mark;
        let marked = self
            .database
            .files
            .iter()
            .filter(move |file| is_hiding && file.source().has_utf_8_mark());
        marked.filter_map(|file| {
            let name = file.view().header_on_first_line().filter(|name| self.is_used(name))?;
            let message = format!(
                "a byte order mark hides `[{}]` from the game; it is baked all the same",
                text_of(name)
            );
            let hint = "save the file without the mark, or start it with a comment line";
            Some(Code::Encoding.warning(message, hint).at(file.span_of(name)))
        })
    }

    /// Only the first file loses its last line. The others are merged by another routine.
    fn lost_last_line(&self) -> Option<Diagnostic> {
        let file = self
            .database
            .files
            .first()
            .filter(|_| self.database.dialect.loses_unterminated_line)?;
        let [_, key, value] =
            file.view().unterminated_entry().filter(|[section, ..]| self.is_used(section))?;
        let warning = Code::UnterminatedLine.warning(
            "the game loses this last line, because it has no line end; it is baked all the same",
            "press Enter at the end of the file",
        );
        Some(warning.at(file.span_of(key).through(file.span_of(value))))
    }

    fn describe(&self, problem: &ParentProblem) -> Option<Diagnostic> {
        let (database, position) = (self.database, &problem.parent);
        let text = database.files[position.file].view().text();
        let parent = text_of(&text[position.range.start as usize..position.range.end as usize]);
        let heir = text_of(database.document.name(problem.heir));
        let inherits_nothing = |cause: &str, hint: &str| {
            Code::UnknownParent
                .warning(format!("`[{heir}]` inherits nothing from `[{parent}]`: {cause}"), hint)
        };
        let diagnostic = match problem.kind {
            ParentProblemKind::Faulty(Fault::Cycle) => Code::InheritanceCycle.error(
                format!("`[{heir}]` is its own ancestor, through `[{parent}]`"),
                "remove one link",
            ),
            ParentProblemKind::Faulty(Fault::TooDeep) => over_limit(
                "there are too many generations of parents",
                MAX_GENERATIONS,
                "shorten the chain",
            ),
            _ if !self.is_read[problem.heir.index()] => return None,
            ParentProblemKind::NotYetDefined => inherits_nothing(
                "no such section comes before it",
                "Ares copies a parent as it stands; define it first",
            ),
            ParentProblemKind::FirstInInclude => inherits_nothing(
                "it is the first header of an included file",
                "put another section above it",
            ),
            ParentProblemKind::Unknown => inherits_nothing(
                "there is no such section",
                if database.dialect.trims_names || !database.dialect.reads(Syntax::Inherits) {
                    "names are case-sensitive"
                } else {
                    "names are case-sensitive, and blanks after a comma are part of them"
                },
            ),
        };
        Some(diagnostic.at(database.span(position.clone())))
    }
}
