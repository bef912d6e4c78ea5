//! Finds the loose files that nothing loads, and whose names are nearly those of missing art.

use foldhash::{HashMap, HashSet};
use groundplan_pack::{Class, Extension, Flag};

use crate::{
    base::{Code, Diagnostic, Speller},
    engine::GameFiles,
    model::{Model, Type},
    schema::Switches,
};

/// After this many unused files, the rest are not compared.
const MAX_COMPARED: usize = 5000;

pub(super) fn check(model: &Model, files: &GameFiles) -> Vec<Diagnostic> {
    let theaters = &model.settings.theaters;
    let extensions: Vec<_> =
        ([Extension::Shape, Extension::Voxel, Extension::Motion].map(Extension::name).into_iter())
            .chain(theaters.iter().map(|theater| &*theater.extension))
            .collect();
    let is_art =
        |name: &String| name.split('.').skip(1).any(|part| extensions.contains(&part.trim()));
    let mut unused: Vec<_> =
        files.loose_names().map(str::to_ascii_uppercase).filter(is_art).collect();
    if !model.settings.engine.is_game() || unused.is_empty() {
        return Vec::new();
    }
    let (mut tried, mut missing) = (HashSet::default(), Vec::new());
    for ty in model.types.iter().filter(|ty| !ty.values.is_meant_invisible()) {
        for candidates in ty.derived.art.chunk_by(|a, b| a.role == b.role) {
            let found_in = candidates.iter().fold(0, |all, file| all | file.found_in);
            for (file, theater) in
                candidates.iter().flat_map(|file| (0..theaters.len()).map(move |it| (file, it)))
            {
                let name = file.name(theaters, theater);
                if tried.insert(name.clone()) && found_in == 0 && ty.notes.hiding_flag.is_none() {
                    missing.push((name, (ty, file.span)));
                }
            }
        }
    }
    unused.retain(|name| !tried.contains(name.as_str()) && !name.contains('/'));
    // A file that is named after one type is no slip for another's, even if nothing loads it.
    let images: HashMap<_, _> = model
        .types
        .iter()
        .map(|ty| (ty.values.art_image().value.text().to_ascii_uppercase(), ty))
        .collect();
    let owner_of = |name: &str| {
        let stem =
            name.strip_suffix(".VXL").or(name.strip_suffix(".HVA")).or(name.strip_suffix(".SHP"))?;
        ["", "TUR", "BARL"]
            .into_iter()
            .find_map(|part| Some((*images.get(stem.strip_suffix(part)?)?, part)))
    };
    let speller: Speller<'_, _> =
        missing.iter().map(|(name, user)| (name.as_str(), user)).collect();
    let warnings = unused.iter().take(MAX_COMPARED).filter_map(|name| {
        if let Some((ty, part)) = owner_of(name) {
            return (part == "TUR" && name.ends_with(".VXL"))
                .then(|| forgotten_turret(ty, name))?;
        }
        let tidy = tidied(name);
        let (wanted, &&(ty, span)) =
            speller.nearest(&tidy, 1, |wanted, _| is_slip(&tidy, wanted))?;
        let message = format!("`{}` has no {wanted}, and nothing loads {name}", ty.id);
        Some(
            Code::ArtNearMiss
                .warning(message, "rename the file, or correct this name")
                .at(span)
                .about(ty.key),
        )
    });
    warnings.collect()
}

fn forgotten_turret(ty: &Type, file: &str) -> Option<Diagnostic> {
    (ty.class == Class::Vehicle && ty.is(Flag::Voxel) && !ty.values.has(Switches::TURRET)).then(
        || {
            let message = format!("nothing loads {file}, but `{}` would with `Turret=yes`", ty.id);
            let hint = format!("write that under `[{}]` in the rules, or remove the file", ty.id);
            Code::ArtHiddenByFlag.warning(message, hint).at(ty.id.span).about(ty.key)
        },
    )
}

/// A name without blanks, a copy's number or a second extension.
fn tidied(name: &str) -> String {
    let mut parts = name.split('.');
    let (stem, extension) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let stem = stem.split('(').next().unwrap_or_default();
    format!("{stem}.{extension}").replace(' ', "")
}

/// Art is full of series that differ in the second letter, the last one or a digit, so those are no slips.
fn is_slip(name: &str, wanted: &str) -> bool {
    let (Some((ours, our_kind)), Some((theirs, their_kind))) =
        (name.split_once('.'), wanted.split_once('.'))
    else {
        return false;
    };
    let n_same = ours.bytes().zip(theirs.bytes()).take_while(|(a, b)| a == b).count();
    let [a, b] = [ours, theirs].map(|stem| &stem.as_bytes()[n_same..]);
    let is_swap = a.len() == b.len() && a.len() > 1 && a[1..] != b[1..];
    let is_series = a.len() == b.len() && n_same < 2
        || a.len().max(b.len()) == 1
        || a.first().into_iter().chain(b.first()).any(u8::is_ascii_digit);
    our_kind == their_kind && (ours == theirs || is_swap || !is_series)
}
