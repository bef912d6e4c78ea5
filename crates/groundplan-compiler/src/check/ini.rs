//! Checks every line of a game's rules and art against the engine's keys. It finds only warnings.

mod key_names;
mod lines;
mod lists;
mod memo;
mod names;
mod survey;
mod types;
mod values;

use groundplan_pack::Flag;
use groundplan_westwood::ini::Vocabulary;
use rayon::prelude::*;

use self::{
    lines::{Findings, LineChecker},
    survey::Survey,
};
use crate::{
    base::Diagnostic,
    model::{Model, Reference},
    syntax::Input,
};

/// How many sections one thread checks at a time.
const BATCH: usize = 256;

/// Also returns every reference, if the input asks to keep them.
pub(crate) fn check(model: &Model, input: &Input) -> (Vec<Diagnostic>, Option<Vec<Reference>>) {
    // Without any list, every section would draw a warning of its own.
    if !input.engine.is_game() || !model.types.iter().any(|ty| ty.is(Flag::Listed)) {
        return (Vec::new(), None);
    }
    let vocabulary = Vocabulary::new([]);
    let survey = &Survey::new(model, input, &vocabulary);
    let sections = survey.owned_sections();
    let batches = sections.par_chunks(BATCH).map_init(
        || LineChecker::new(survey),
        |checker, sections| {
            sections.iter().for_each(|&section| checker.check(section));
            std::mem::take(&mut checker.findings)
        },
    );
    let mut findings = Findings::joined(batches.collect());
    let of_keys = || {
        let verdicts = key_names::judge(survey, &findings.strays);
        [
            key_names::report(survey, &findings.strays, &verdicts),
            lists::report_wrong_lists(survey, &findings, &verdicts),
        ]
    };
    let of_names = || names::report(survey, &findings.mentions);
    let of_types = || [lists::report_unowned(survey), types::report(survey, &findings)];
    let (of_keys, (of_names, of_types)) = rayon::join(of_keys, || rayon::join(of_names, of_types));
    let mut diagnostics = std::mem::take(&mut findings.diagnostics);
    diagnostics.extend(of_keys.into_iter().chain([of_names]).chain(of_types).flatten());
    (diagnostics, input.keeps_references.then_some(findings.references))
}
