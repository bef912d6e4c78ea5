//! The compiler's phases, in order.

use crate::{
    base::{Diagnostic, Severity, SourceMap},
    check::{self, check, noise},
    emit::emit,
    model::Model,
    resolve::resolve,
    syntax::Input,
};

/// The outcome of [`compile`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Compiled {
    /// What was compiled.
    pub input: Input,
    /// The text of every file of the input, for looking up spans.
    pub sources: SourceMap,
    /// Every type. After an error it has those that could be made out. Past a limit there is none.
    pub model: Option<Model>,
    /// The bytes of the pack, unless there is an error.
    pub pack: Option<Vec<u8>>,
    /// Every problem that is not silenced, the worst first and then in order of file and position.
    pub diagnostics: Vec<Diagnostic>,
    /// How many warnings the baseline has silenced.
    pub n_accepted: usize,
}

/// Resolves and checks every type, and writes the pack. It uses the current rayon pool.
///
/// The types of `previous` that no change has touched are used again. That never alters the result.
pub fn compile(input: Input, previous: Option<&Compiled>) -> Compiled {
    compile_and_offer(input, previous, None)
}

/// Takes the bytes of a pack.
pub type Offer<'o> = &'o mut dyn FnMut(&[u8]);

/// As [`compile`], and hands the pack to `offer` as soon as it is sure, before most warnings are sought.
pub fn compile_and_offer(
    input: Input,
    previous: Option<&Compiled>,
    offer: Option<Offer<'_>>,
) -> Compiled {
    let previous = previous.and_then(|previous| Some((&previous.input, previous.model.as_ref()?)));
    let (mut diagnostics, sources) = (input.diagnostics(), input.sources());
    let (mut model, mut pack) = (None, None);
    match resolve(&input, previous) {
        Ok((mut resolved, mut found)) => {
            let n_own = diagnostics.len();
            diagnostics.append(&mut found);
            let mut check_and_emit = || {
                check(&resolved, &input, &mut diagnostics);
                if !Diagnostic::any_error(&diagnostics) {
                    pack = emit(&resolved).map_err(|refusal| diagnostics.push(*refusal)).ok();
                }
            };
            let check_keys = || check::ini::check(&resolved, &input);
            let (mut of_keys, references) = if let Some(offer) = offer {
                check_and_emit();
                pack.iter().for_each(|pack| offer(pack));
                check_keys()
            } else {
                rayon::join(check_keys, check_and_emit).0
            };
            noise::keep_new_lines(&mut of_keys, &diagnostics, &sources);
            diagnostics.append(&mut of_keys);
            drop_misleading(&mut diagnostics, n_own, &input);
            if let Some(references) = references {
                resolved.references = references;
            }
            model = Some(resolved);
        }
        Err(refusal) => diagnostics.push(*refusal),
    }
    let n_accepted = noise::reduce(&mut diagnostics, &input, &sources);
    Compiled { input, sources, model, pack, diagnostics, n_accepted }
}

/// A syntax error drops statements from its file, so later warnings about that file would mislead.
fn drop_misleading(diagnostics: &mut Vec<Diagnostic>, first: usize, input: &Input) {
    let incomplete = input.incomplete_files();
    let misleads = |found: &mut Diagnostic| {
        found.severity == Severity::Warning
            && found.span.is_some_and(|span| incomplete.contains(&span.file))
    };
    diagnostics.extract_if(first.., misleads).for_each(drop);
}
