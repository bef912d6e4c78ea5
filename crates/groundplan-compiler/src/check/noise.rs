//! Keeps the list of warnings short: drops those that are known, and joins those with one cause.

use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};
use memchr::{memchr, memmem, memrchr};

use crate::{
    base::{Code, Diagnostic, Location, Severity, SourceMap, Span, Urgency, suggest},
    syntax::{Fingerprint, Input},
};

/// If the warnings with one cause are about more things than this, they become one.
const MAX_SEPARATE: usize = 3;
/// What a comment starts with to silence its line.
const DIRECTIVE: &str = "groundplan: allow";

/// Each line of `stock_warnings.txt`: its layers, its code or `*`, and the sections that have it, by text.
type StockWarnings = HashMap<&'static str, Vec<[&'static str; 3]>>;

static STOCK: LazyLock<StockWarnings> = LazyLock::new(|| {
    let (mut stock, mut header) = (StockWarnings::default(), ("", ""));
    for line in include_str!("stock_warnings.txt").lines().filter(|line| !line.starts_with(';')) {
        if let Some(words) = line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
            header = words.split_once(' ').expect("a header has layers and a code");
        } else if let Some((text, sections)) = line.rsplit_once(": ") {
            stock.entry(text).or_default().push([header.0, header.1, sections]);
        }
    }
    stock
});

/// Drops each of `later` that is on a line about which `earlier` has a warning already.
pub(crate) fn keep_new_lines(later: &mut Vec<Diagnostic>, earlier: &[Diagnostic], sources: &SourceMap) {
    let line_of = |span: Span| {
        let [before, _] = sources.locate(span).halves();
        (span.file, memrchr(b'\n', before))
    };
    let taken: HashSet<_> = earlier.iter().filter_map(|it| it.span).map(line_of).collect();
    later.retain(|it| it.span.is_none_or(|span| !taken.contains(&line_of(span))));
}

/// Leaves what the project's author should see, in order. Returns how many the baseline accepts.
pub(crate) fn reduce(diagnostics: &mut Vec<Diagnostic>, input: &Input, sources: &SourceMap) -> usize {
    diagnostics.retain(|it| it.urgency != Urgency::Pedantic || input.is_pedantic());
    Diagnostic::sort_and_filter(diagnostics, sources, &input.manifest.allow);
    let hides_stock = input.engine.is_game() && !input.is_pedantic();
    let mut unused = input.baseline.as_ref().map(|it| it.counts.clone()).unwrap_or_default();
    let mut n_accepted = 0;
    diagnostics.retain_mut(|it| {
        if it.severity == Severity::Error {
            return true;
        }
        if it.span.is_some_and(|span| is_allowed_by_comment(it, sources.locate(span))) {
            return false;
        }
        if !hides_stock && unused.is_empty() {
            return true;
        }
        let fingerprint = Fingerprint::of(it, it.span, sources);
        if hides_stock && is_stock(&fingerprint, input.engine.key_layers[0]) {
            return false;
        }
        let accepted = unused.get_mut(&fingerprint).filter(|count| **count > 0).map(|count| *count -= 1);
        n_accepted += usize::from(accepted.is_some());
        accepted.is_none()
    });
    join_series(diagnostics);
    n_accepted
}

fn is_stock(Fingerprint { section, text, code }: &Fingerprint, game: &str) -> bool {
    let texts = [if text.is_empty() { "-" } else { text }, &text[text.find('=').unwrap_or(0)..]];
    texts.into_iter().filter_map(|text| STOCK.get(text)).flatten().any(|&[layers, stock_code, sections]| {
        layers.split(',').any(|layer| layer == game)
            && (stock_code == "*" || stock_code == code)
            && sections.split(' ').any(|stock_section| stock_section == section || stock_section == "*")
    })
}

/// Whether the line ends with `; groundplan: allow`, alone or before some names that include the warning's.
fn is_allowed_by_comment(warning: &mut Diagnostic, location: Location<'_>) -> bool {
    const MAX_LINE: usize = 4096;
    let [_, rest] = location.halves();
    let rest = &rest[..rest.len().min(MAX_LINE)];
    let line = rest[..memchr(b'\n', rest).unwrap_or(rest.len())].to_ascii_lowercase();
    let is_in_comment = |&at: &usize| line[..at].iter().any(|byte| b";#".contains(byte));
    let Some(at) = memmem::find(&line, DIRECTIVE.as_bytes()).filter(is_in_comment) else { return false };
    let names = String::from_utf8_lossy(&line[at + DIRECTIVE.len()..]).into_owned();
    let names = names.split([';', '#']).next().unwrap_or_default();
    let names: Vec<_> = names.split([' ', '\t', '\r', ',', '(', ')']).filter(|it| !it.is_empty()).collect();
    if let Some(unknown) = names.iter().find(|name| Code::from_name(name).is_none()) {
        warning.hint += &format!("; the comment on this line names `{unknown}`, which is no warning");
    }
    names.is_empty() || names.contains(&warning.code.name())
}

/// Turns each series into one warning for each thing that it is about, or if those are many, into one.
fn join_series(diagnostics: &mut Vec<Diagnostic>) {
    let cause_of = |it: &Diagnostic| Some((it.code, it.urgency, it.series.as_ref()?.cause.clone()));
    let mut labels = HashMap::<_, Vec<_>>::default();
    let mut seen = HashSet::default();
    for (cause, series) in diagnostics.iter().filter_map(|it| cause_of(it).zip(it.series.as_ref())) {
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
        let position = *positions.entry((cause, (!is_one).then(|| series.label.clone()))).or_insert(joined.len());
        let Some(first) = joined.get_mut(position) else {
            if is_one {
                warning.message += &format!("; likewise {}", suggest::listing(&labels[1..], 5));
            }
            joined.push(warning);
            continue;
        };
        let label = if is_one { series.label.into() } else { "here too".to_owned() };
        first.related.extend(warning.span.map(|span| (span, label)));
        first.repeats.extend(warning.span);
        first.subjects.append(&mut warning.subjects);
    }
    for warning in joined.iter_mut().filter(|it| !it.repeats.is_empty()) {
        warning.message += &format!(" ({} lines)", warning.repeats.len() + 1);
        warning.subjects.sort_unstable();
        warning.subjects.dedup();
    }
    *diagnostics = joined;
}
