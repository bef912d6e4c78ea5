//! Warns of the gaps in a type's art.

use groundplan_pack::{Class, Extension, Flag, Letter, Role};

use crate::{
    base::{Code, Diagnostic, Urgency, suggest},
    engine::{Obstacle, Theater},
    model::{ArtFile, Settings, Type},
    schema::{FieldId, FieldKind, Switches},
};

#[derive(Default)]
pub(super) struct ArtReport {
    pub diagnostics: Vec<Diagnostic>,
    /// Whether a game's type has its main image in no theater. All such types share one warning.
    pub is_found_nowhere: bool,
}

pub(super) fn check(settings: &Settings, ty: &Type, has_stock_art: bool) -> ArtReport {
    let mut report = ArtReport::default();
    if ty.values.is_meant_invisible() {
        return report;
    }
    let (theaters, files) = (&settings.theaters[..], &ty.derived.art);
    let everywhere = Theater::set_of(theaters);
    let found = |role| found_in(files.iter().filter(|file| file.role == role));
    // The files of one role are candidates, of which the first that exists wins.
    for candidates in files.chunk_by(|a, b| a.role == b.role) {
        let role = candidates[0].role;
        let needed_in = match role {
            Role::Main => everywhere,
            // A building's model may have no turret, and any may have no barrel unless a key says so.
            Role::Turret
                if ty.values.has_any(Switches::TURRET | Switches::TURRET_IS_VOXEL)
                    && (ty.is(Flag::Voxel) || ty.class == Class::Building) =>
            {
                found(Role::Main)
            }
            Role::Barrel if ty.values.has(Switches::BARREL_IS_VOXEL) => found(Role::Main),
            Role::Barrel => found(Role::BarrelMotion),
            Role::Turret | Role::Afloat => 0,
            Role::BodyMotion if ty.class == Class::Building => found(Role::Body),
            Role::TurretMotion => found(Role::Turret),
            Role::BarrelMotion => found(Role::Barrel),
            Role::AfloatMotion => found(Role::Afloat),
            _ => found(Role::Main),
        };
        let is_plain_to_see = ty.class.is_ownable() && role != Role::Buildup && role != Role::Bib;
        let urgency = if is_plain_to_see { Urgency::Normal } else { Urgency::Minor };
        let missing_in = needed_in & !found_in(candidates);
        let problem = if let Some(problem) = unusable_copy(candidates) {
            Some(problem)
        } else if missing_in == 0 {
            hidden_variant(theaters, ty, candidates)
        } else if role == Role::Main && missing_in == everywhere && settings.engine.is_game() {
            let flag = ty.notes.hiding_flag;
            report.is_found_nowhere = flag.is_none();
            flag.map(|field| hidden_by_flag(ty, field))
        } else if role != Role::Main && !has_stock_art && is_stock(settings, &candidates[0]) {
            None
        } else {
            Some(missing(theaters, ty, candidates, missing_in))
        };
        report.diagnostics.extend(
            problem
                .map(|problem| problem.at(candidates[0].span).about(ty.key).with_urgency(urgency)),
        );
    }
    report
}

/// The one warning for all of a game's types that have art in no theater.
pub(super) fn found_nowhere(types: &[&Type]) -> Option<Diagnostic> {
    (!types.is_empty()).then(|| {
        let mut warning = Code::ArtNotFound.warning(
            format!("no theater has art for {}", suggest::listing(types.iter().map(|ty| &ty.id), 3)),
            "it is probably in the stock archives; add the game's folder to `art_search` to check it",
        );
        warning.subjects.extend(types.iter().map(|ty| ty.key));
        warning.with_urgency(Urgency::Minor)
    })
}

fn found_in<'f>(files: impl IntoIterator<Item = &'f ArtFile>) -> u32 {
    files.into_iter().fold(0, |theaters, file| theaters | file.found_in)
}

/// The indexes in a set of theaters.
fn indexes(theaters: u32) -> impl Iterator<Item = usize> {
    (0..u32::BITS as usize).filter(move |index| theaters >> index & 1 != 0)
}

/// A copy that would have been used in some theater, had it been whole or elsewhere.
fn unusable_copy(candidates: &[ArtFile]) -> Option<Diagnostic> {
    candidates.iter().enumerate().find_map(|(position, file)| {
        let obstacle = file.obstacle.as_deref()?;
        let n_ahead =
            if matches!(obstacle, Obstacle::Empty { .. }) { position } else { position + 1 };
        (file.theaters & !found_in(&candidates[..n_ahead]) != 0).then(|| obstacle.describe())
    })
}

/// Whether the stock archives have a file that goes with some stock image.
fn is_stock(settings: &Settings, file: &ArtFile) -> bool {
    let lines = include_str!("stock_art.txt").lines().filter_map(|line| line.split_once(": "));
    let game = settings.engine.key_layers.first();
    let ours = lines.filter(|(layers, _)| layers.split(',').any(|layer| Some(&layer) == game));
    let wanted = file.stem.chars().take(1).chain(file.stem.chars().skip(2));
    ours.flat_map(|(_, stems)| stems.split(' ')).any(|stem| stem.chars().eq(wanted.clone()))
}

fn hidden_by_flag(ty: &Type, field: FieldId) -> Diagnostic {
    let is_on = matches!(field.kind, FieldKind::Switch(flag) if ty.values.has(flag));
    let line =
        format!("{}={}", field.ini.map_or("", |(_, key)| key), if is_on { "no" } else { "yes" });
    Code::ArtHiddenByFlag.warning(
        format!("`{}` has no art in any theater, but would have with `{line}`", ty.id),
        format!("write that under `[{}]` in the art", ty.values.image),
    )
}

fn missing(theaters: &[Theater], ty: &Type, candidates: &[ArtFile], missing_in: u32) -> Diagnostic {
    let mut names = Vec::new();
    for file in candidates {
        for name in indexes(missing_in & file.theaters).map(|index| file.name(theaters, index)) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
    }
    let (id, role, names) = (&ty.id, candidates[0].role, suggest::listing(names, 8));
    if candidates[0].extension == Extension::Motion {
        let message =
            format!("`{id}` has a voxel model without {names}, so the game discards its models");
        return Code::MissingDependentFile
            .warning(message, "every .VXL needs an .HVA of the same name");
    }
    let is_missing_everywhere = missing_in == Theater::set_of(theaters);
    let place = if is_missing_everywhere {
        "any theater".to_owned()
    } else {
        suggest::listing(indexes(missing_in).map(|index| &theaters[index].name), 8)
    };
    let (code, what) = match role {
        Role::Main if is_missing_everywhere => (Code::ArtNotFound, "art"),
        Role::Main => (Code::MissingTheaterArt, "art"),
        _ => (Code::MissingDependentFile, role.name()),
    };
    code.warning(format!("`{id}` has no {what} in {place}"), format!("the engine tries {names}"))
}

/// An animation's rewritten name that exists, behind a plain one that exists too.
fn hidden_variant(theaters: &[Theater], ty: &Type, candidates: &[ArtFile]) -> Option<Diagnostic> {
    let (variant, plain) = candidates.split_last()?;
    if ty.class != Class::Animation || !ty.is(Flag::NewTheater) || variant.letter != Letter::Theater
    {
        return None;
    }
    indexes(variant.found_in).find_map(|index| {
        let winner = plain.iter().find(|file| file.found_in >> index & 1 != 0)?;
        let [winner, variant] = [winner, variant].map(|file| file.name(theaters, index));
        (winner != variant).then(|| {
            Code::HiddenVariant.warning(
                format!(
                    "{winner} is found first, so {variant} is never used in {}",
                    theaters[index].name
                ),
                format!("put {winner} in the archive of its own theater only"),
            )
        })
    })
}
