//! Checks every line of a game's rules and art against the engine's keys. It finds only warnings.

mod key_names;
mod lines;
mod lists;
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
    model::{IniIndex, Model},
    syntax::Input,
};

/// How many sections one thread checks at a time.
const BATCH: usize = 256;

pub(crate) fn check(model: &Model, input: &Input) -> (Vec<Diagnostic>, Option<IniIndex>) {
    // Without any list, every section would draw a warning of its own.
    if !input.engine.is_game() || !model.types.iter().any(|ty| ty.is(Flag::Listed)) {
        return (Vec::new(), None);
    }
    let vocabulary = Vocabulary::new([]);
    let survey = &Survey::new(model, input, &vocabulary);
    let sections = survey.owned_sections();
    let batches = sections.par_chunks(BATCH).map(|sections| {
        let mut checker = LineChecker::new(survey);
        sections.iter().for_each(|&section| checker.check(section));
        checker.findings
    });
    let mut findings = Findings::joined(batches.collect());
    let (verdicts, (of_names, of_unowned)) = rayon::join(
        || key_names::judge(survey, &findings.strays),
        || (names::report(survey, &findings.mentions), lists::report_unowned(survey)),
    );
    let mut diagnostics = [std::mem::take(&mut findings.diagnostics), of_names, of_unowned].concat();
    diagnostics.extend(key_names::report(survey, &findings.strays, &verdicts));
    diagnostics.extend(lists::report_wrong_lists(survey, &findings, &verdicts));
    diagnostics.extend(types::report(survey, &findings));
    let sections = sections.into_iter().map(|section| survey.describe(section)).collect();
    (diagnostics, Some(IniIndex { sections, references: findings.references }))
}
