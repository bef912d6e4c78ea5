//! Warns of the gaps in a type's art.

use groundplan_pack::{Class, Extension, Flag, Letter, Role};

use crate::{
    base::{Code, Diagnostic, suggest},
    engine::{Obstacle, Theater},
    model::{ArtFile, Settings, Type},
};

#[derive(Default)]
pub(super) struct ArtReport {
    pub diagnostics: Vec<Diagnostic>,
    /// Whether a game's type has its main image in no theater. All such types share one warning.
    pub is_found_nowhere: bool,
}

pub(super) fn check(settings: &Settings, ty: &Type) -> ArtReport {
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
            // A turret or a barrel is optional, but a model without its motion is not.
            Role::Turret | Role::Barrel | Role::Afloat => 0,
            Role::BodyMotion if ty.class == Class::Building => found(Role::Body),
            Role::TurretMotion => found(Role::Turret),
            Role::BarrelMotion => found(Role::Barrel),
            Role::AfloatMotion => found(Role::Afloat),
            _ => found(Role::Main),
        };
        let missing_in = needed_in & !found_in(candidates);
        let problem = if let Some(problem) = unusable_copy(candidates) {
            Some(problem)
        } else if missing_in == 0 {
            hidden_variant(theaters, ty, candidates)
        } else if role == Role::Main && missing_in == everywhere && settings.engine.is_game() {
            report.is_found_nowhere = true;
            None
        } else {
            Some(missing(theaters, ty, candidates, missing_in))
        };
        report
            .diagnostics
            .extend(problem.map(|problem| problem.at(candidates[0].span).about(ty.key)));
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
        warning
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
        let would_be_used = file.theaters & !found_in(&candidates[..=position]) != 0;
        Some(match file.obstacle.as_deref().filter(|_| would_be_used)? {
            Obstacle::Misplaced { name, place, reason } if name == place => Code::MisplacedArt
                .warning(
                    format!("{name} is a loose file, which the engine will not load"),
                    *reason,
                ),
            Obstacle::Misplaced { name, place, reason } => Code::MisplacedArt.warning(
                format!("{name} is in {place}, where the engine will not load it"),
                *reason,
            ),
            Obstacle::CutOff { name, archive } => Code::DamagedArchive.error(
                format!("{archive} ends before its member {name} does"),
                "copy or build it again, or move it out of the searched folders",
            ),
        })
    })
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
