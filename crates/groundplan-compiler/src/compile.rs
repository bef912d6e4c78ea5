//! The compiler's phases, in order.

use crate::{
    base::{Diagnostic, Severity, SourceMap},
    check::check,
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
    /// Every problem that the manifest does not allow, in order of file and position.
    pub diagnostics: Vec<Diagnostic>,
}

/// Resolves and checks every type, and writes the pack. It uses the current rayon pool.
///
/// The types of `previous` that no change has touched are used again. That never alters the result.
pub fn compile(input: Input, previous: Option<&Compiled>) -> Compiled {
    let previous = previous.and_then(|previous| Some((&previous.input, previous.model.as_ref()?)));
    let mut diagnostics = input.diagnostics();
    let (mut model, mut pack) = (None, None);
    match resolve(&input, previous) {
        Ok((resolved, mut found)) => {
            let n_own = diagnostics.len();
            diagnostics.append(&mut found);
            check(&resolved, &input, &mut diagnostics);
            // A syntax error drops statements from its file, so later warnings about that file
            // would mislead.
            let incomplete = input.incomplete_files();
            let misleads = |found: &mut Diagnostic| {
                found.severity == Severity::Warning
                    && found.span.is_some_and(|span| incomplete.contains(&span.file))
            };
            diagnostics.extract_if(n_own.., misleads).for_each(drop);
            if !Diagnostic::any_error(&diagnostics) {
                pack = emit(&resolved).map_err(|refusal| diagnostics.push(*refusal)).ok();
            }
            model = Some(resolved);
        }
        Err(refusal) => diagnostics.push(*refusal),
    }
    let sources = input.sources();
    Diagnostic::sort_and_filter(&mut diagnostics, &sources, &input.manifest.allow);
    Compiled { input, sources, model, pack, diagnostics }
}
