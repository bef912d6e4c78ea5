//! The warnings that need a whole type, or the whole model.

mod allow_comments;
mod art;
mod art_near_misses;
pub(crate) mod ini;
pub(crate) mod noise;
mod placement;
mod project;
mod properties;
mod stock_warnings;
mod types;

use rayon::prelude::*;

use self::types::TypeChecker;
use crate::{base::Diagnostic, model::Model, syntax::Input};

/// How many types one thread checks at a time.
const BATCH: usize = 512;

pub(crate) fn check(model: &Model, input: &Input, diagnostics: &mut Vec<Diagnostic>) {
    let batches = model.types.par_chunks(BATCH).map(|types| {
        let mut checker = TypeChecker::new(model, input);
        for ty in types {
            checker.check(ty);
            placement::check_type(model, ty, &mut checker.diagnostics);
        }
        checker
    });
    let mut without_art = Vec::new();
    let (checkers, mut of_all_types) = rayon::join(
        || batches.collect::<Vec<_>>(),
        || [properties::check(model), placement::check_together(model)].concat(),
    );
    for mut checker in checkers {
        diagnostics.append(&mut checker.diagnostics);
        without_art.append(&mut checker.without_art);
    }
    let near_misses = input
        .art_files
        .as_ref()
        .map(|files| art_near_misses::check(model, files))
        .unwrap_or_default();
    let explained: foldhash::HashSet<_> = near_misses.iter().flat_map(|it| &it.subjects).collect();
    without_art.retain(|ty| !explained.contains(&ty.key));
    diagnostics.extend(near_misses);
    diagnostics.extend(art::found_nowhere(&without_art));
    diagnostics.append(&mut of_all_types);
    if !Diagnostic::any_error(diagnostics) {
        match project::no_types(model, input) {
            Some(error) => diagnostics.push(error),
            None => diagnostics.extend(project::unused_carried_keys(model, input)),
        }
    }
}
