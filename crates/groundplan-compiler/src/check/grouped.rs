//! Warnings that the stock games abound in. Many of one kind become one.

use foldhash::HashSet;
use groundplan_pack::Class;

use crate::{
    base::{Code, Diagnostic, Name, Span, suggest},
    engine::Engine,
    model::{IdleReason, Type},
};

/// More warnings than this of one kind become one.
const MAX_SEPARATE: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum CommonProblem {
    /// Overlay and smudge lists have rows without sections, which keep hard-wired indexes in place.
    Placeholder(Class),
    IdleNewTheater(IdleReason),
}

pub(super) struct Finding<'m> {
    pub problem: CommonProblem,
    pub ty: &'m Type,
    /// The ID or the image that the warning names.
    pub name: &'m Name,
    pub span: Span,
}

pub(super) fn report(engine: &Engine, mut findings: Vec<Finding<'_>>) -> Vec<Diagnostic> {
    findings.sort_by_key(|finding| finding.problem);
    let groups = findings.chunk_by(|a, b| a.problem == b.problem);
    groups.flat_map(|group| report_group(engine, group)).collect()
}

pub(super) fn missing_section(ty: &Type) -> Diagnostic {
    let Type { class, id, .. } = ty;
    Code::MissingSection.warning(
        format!("the {class} `{id}` is listed but has no section, so it only holds its index"),
        format!("add `[{id}]` with at least one key"),
    )
}

fn report_group(engine: &Engine, group: &[Finding<'_>]) -> Vec<Diagnostic> {
    let describe = |&Finding { problem, ty, name, span }: &Finding<'_>| {
        let warning = match problem {
            CommonProblem::Placeholder(_) => missing_section(ty),
            CommonProblem::IdleNewTheater(reason) => Code::IdleNewTheater.warning(
                format!("`NewTheater=yes` does nothing for the {} image `{name}`", ty.class),
                reason.explain(engine),
            ),
        };
        warning.at(span).about(ty.key)
    };
    if group.len() <= MAX_SEPARATE {
        return group.iter().map(describe).collect();
    }
    let (first, rest) = (&group[0], &group[1..]);
    let mut warning = describe(first);
    let mut seen = HashSet::from_iter([&**first.name]);
    let others: Vec<_> = rest.iter().filter(|finding| seen.insert(finding.name)).collect();
    if !others.is_empty() {
        warning.message +=
            &format!("; likewise {}", suggest::listing(others.iter().map(|other| other.name), 5));
    }
    warning.related.extend(others.iter().map(|other| (other.span, other.name.to_string())));
    warning.subjects.extend(rest.iter().map(|finding| finding.ty.key));
    vec![warning]
}
