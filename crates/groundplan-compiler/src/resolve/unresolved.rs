//! Adds suggestions to the errors for names that lead nowhere.

use std::borrow::Cow;

use groundplan_pack::Class;

use super::{
    context::Context,
    definition_index::DefinitionIndex,
    log::{Candidates, Log},
    registry::Registry,
};
use crate::base::{suggest, text_of};

/// Comparing a name with every other is slow, so after this many comparisons errors get no suggestion.
const MAX_COMPARISONS: usize = 200_000;

pub(super) fn report(
    context: &Context<'_>,
    index: &DefinitionIndex<'_>,
    registry: &Registry<'_>,
    log: &mut Log<'_>,
) {
    let (mut n_comparisons, mut hints) = (0, foldhash::HashMap::default());
    for (mut error, name, candidates) in std::mem::take(&mut log.unresolved) {
        // Each heir finds its parent's error again, and the repeats must agree.
        let hint = hints.entry((name.clone(), candidates)).or_insert_with(|| {
            let names = (n_comparisons < MAX_COMPARISONS)
                .then(|| names_of(candidates, context, index, registry))?;
            n_comparisons += names.len();
            suggest::guess(&name, names.iter().map(|it| &**it).filter(|&it| it != name))
        });
        error.hint = hint.clone().unwrap_or(error.hint);
        log.diagnostics.push(error);
    }
}

fn names_of<'n>(
    candidates: Candidates,
    context: &'n Context<'_>,
    index: &'n DefinitionIndex<'_>,
    registry: &'n Registry<'_>,
) -> Vec<Cow<'n, str>> {
    let Candidates::Class(class) = candidates else {
        return context
            .art_files
            .into_iter()
            .flat_map(|files| files.loose_names())
            .map(Cow::from)
            .collect();
    };
    let defined = index.of_class(class).iter().map(|definition| definition.id.value.text());
    let listed = Class::ALL.get(class).into_iter().flat_map(|&class| &registry.of(class).entries);
    defined.chain(listed.map(|entry| text_of(entry.id))).collect()
}
