//! Keeps the list of warnings short: drops those that are known, and joins those with one cause.

use foldhash::{HashMap, HashSet};
use memchr::{memchr, memrchr};

use super::{allow_comments::AllowComments, stock_warnings};
use crate::{
    base::{Diagnostic, Severity, SourceMap, Span, Urgency, suggest},
    syntax::{Fingerprint, Input},
};

/// If the warnings with one cause are about more things than this, they become one.
const MAX_SEPARATE: usize = 3;

/// Drops each of `later` that is on a line about which `earlier` has a warning already.
pub(crate) fn keep_new_lines(
    later: &mut Vec<Diagnostic>,
    earlier: &[Diagnostic],
    sources: &SourceMap,
) {
    let line_of = |span: Span| {
        let [before, rest] = sources.locate(span).halves();
        let start = memrchr(b'\n', before).map_or(0, |feed| before.len() - feed);
        (
            span.file,
            span.start - start as u32,
            span.start + memchr(b'\n', rest).unwrap_or(rest.len()) as u32,
        )
    };
    let mut taken = HashMap::<_, Vec<_>>::default();
    for (file, start, end) in earlier.iter().flat_map(Diagnostic::places).map(line_of) {
        taken.entry(file).or_default().push((start, end));
    }
    taken.values_mut().for_each(|lines| lines.sort_unstable());
    let is_taken = |span: Span| {
        let lines = taken.get(&span.file).map_or(&[][..], Vec::as_slice);
        let before = &lines[..lines.partition_point(|&(start, _)| start <= span.start)];
        before.last().is_some_and(|&(_, end)| span.start <= end)
    };
    later.retain_mut(|it| it.retain_places(|span| !is_taken(span)));
}

/// Leaves what the project's author should see, in order. Returns how many the baseline accepts.
pub(crate) fn reduce(
    diagnostics: &mut Vec<Diagnostic>,
    input: &Input,
    sources: &SourceMap,
) -> usize {
    diagnostics.retain(|it| it.urgency != Urgency::Pedantic || input.is_pedantic());
    Diagnostic::sort_and_filter(diagnostics, sources, &input.manifest.allow);
    let game = input.engine.key_layers.first().filter(|_| !input.is_pedantic());
    let mut unused = input.baseline.as_ref().map(|it| it.counts.clone()).unwrap_or_default();
    let (mut comments, mut n_accepted) = (AllowComments::default(), 0);
    let mut is_accepted = |fingerprint: &dyn Fn() -> Fingerprint| {
        let count = if unused.is_empty() { None } else { unused.get_mut(&fingerprint()) };
        let is_accepted = count.filter(|count| **count > 0).map(|count| *count -= 1).is_some();
        n_accepted += usize::from(is_accepted);
        is_accepted
    };
    diagnostics.retain_mut(|it| match (it.severity, it.span) {
        (Severity::Error, _) => true,
        (_, None) => !is_accepted(&|| Fingerprint::of_message(it.code, &it.message)),
        (_, Some(first)) => {
            it.hint.extend(comments.complaint(first, sources));
            let code = it.code;
            it.retain_places(|span| {
                let location = sources.locate(span);
                !(comments.allows(code, span, sources)
                    || game.is_some_and(|game| stock_warnings::contains(game, code, location))
                    || is_accepted(&|| Fingerprint::at(code, location)))
            })
        }
    });
    Diagnostic::sort_and_filter(diagnostics, sources, &[]);
    join_series(diagnostics);
    n_accepted
}

/// Turns each series into one warning for each thing that it is about, or if those are many, into one.
fn join_series(diagnostics: &mut Vec<Diagnostic>) {
    let cause_of = |it: &Diagnostic| Some((it.code, it.urgency, it.series.as_ref()?.cause.clone()));
    let mut labels = HashMap::<_, Vec<_>>::default();
    let mut seen = HashSet::default();
    for (cause, series) in diagnostics.iter().filter_map(|it| cause_of(it).zip(it.series.as_ref()))
    {
        if seen.insert((cause.clone(), &series.label)) {
            labels.entry(cause).or_default().push(series.label.clone());
        }
    }
    drop(seen);
    let (mut joined, mut positions) = (Vec::<Diagnostic>::new(), HashMap::default());
    for mut warning in diagnostics.drain(..) {
        let Some((cause, series)) = cause_of(&warning).zip(warning.series.take()) else {
            joined.push(warning);
            continue;
        };
        let labels = &labels[&cause];
        let is_one = labels.len() > MAX_SEPARATE;
        let position = *positions
            .entry((cause, (!is_one).then(|| series.label.clone())))
            .or_insert(joined.len());
        let Some(first) = joined.get_mut(position) else {
            if is_one {
                warning.message += &format!("; likewise {}", suggest::listing(&labels[1..], 5));
            }
            joined.push(warning);
            continue;
        };
        first.repeats.extend(warning.places());
        first.subjects.append(&mut warning.subjects);
    }
    for warning in joined.iter_mut().filter(|it| !it.repeats.is_empty()) {
        warning.message += &format!(" ({} lines)", warning.repeats.len() + 1);
        warning.subjects.sort_unstable();
        warning.subjects.dedup();
    }
    *diagnostics = joined;
}
