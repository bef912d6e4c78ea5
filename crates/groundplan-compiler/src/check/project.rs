//! The checks that look at all types together.

use groundplan_pack::Flag;

use crate::{
    base::{Code, Diagnostic, suggest},
    model::Model,
    schema::IniKeys,
    syntax::Input,
};

/// An entry of the manifest's `properties` that reaches no type is probably misspelt.
pub(super) fn unused_carried_keys(
    model: &Model,
    input: &Input,
) -> impl Iterator<Item = Diagnostic> {
    let is_used = |key: &str| model.types.iter().any(|ty| ty.values.properties.get(key).is_some());
    let every = input.manifest.every_property.filter(|_| !input.engine.is_game()).map(|span| {
        let hint = "name each key, or choose the `engine` of a game";
        Code::UnusedProperty
            .warning("`generic` has no keys of its own for `*` to stand for", hint)
            .at(span)
    });
    let named =
        model.settings.carried_keys.iter().filter(move |key| !is_used(&key.value)).map(|key| {
            let guess = suggest::similar(&key.value, IniKeys::of(model.settings.engine).names())
                .first()
                .copied();
            let hint = match guess.filter(|&known| known != key.value) {
                Some(known) => format!("did you mean `{known}`?"),
                None => "keys are case-sensitive, and are carried from a type's own section only"
                    .to_owned(),
            };
            Code::UnusedProperty.warning(format!("no type has the key `{key}`"), hint).at(key.span)
        });
    named.chain(every)
}

pub(super) fn no_types(model: &Model, input: &Input) -> Option<Diagnostic> {
    if model.types.iter().any(|ty| ty.is(Flag::Listed)) {
        return None;
    }
    let Some(file) = input.rules_files().next() else {
        let hint =
            "add a TOML file with a table such as `[building.hut]`, or run `groundplan init`";
        return Some(
            Code::NoTypes.error("there are no types: no rules file, and no definitions", hint),
        );
    };
    let (view, path) = (file.view(), file.source().path());
    let first_header = view
        .section_names()
        .next()
        .map_or(view.text().len(), |name| view.range_of(name).start as usize);
    let has_key = |line: &&[u8]| line.iter().find(|byte| b";=".contains(byte)) == Some(&b'=');
    let (span, hint) = match view.text()[..first_header].split(|&byte| byte == b'\n').find(has_key)
    {
        Some(line) => (
            file.span_of(line.trim_ascii()),
            "it starts in the middle of a section, so its beginning is probably lost",
        ),
        None => (file.source().span(0..0), "a type exists only once a list names it"),
    };
    let message = format!(
        "there are no types: {path} has no list such as `[BuildingTypes]` with a row in it"
    );
    Some(Code::NoTypes.error(message, hint).at(span))
}
