//! Names that lead nowhere, or not where they were meant to.

use std::{borrow::Cow, cell::LazyCell};

use foldhash::HashMap;
use groundplan_pack::Class;
use groundplan_westwood::ini::trim;

use super::{
    lines::Mention,
    survey::{Known, Survey},
};
use crate::{
    base::{Code, Diagnostic, Speller, Urgency, text_of},
    engine::Kind,
    resolve::stray_text,
    schema::{Home, ID_CAPACITY, ItemType, Owners},
};

/// After this many different names, the rest get no suggestion.
const MAX_SUGGESTIONS: usize = 2000;

pub(super) fn report(survey: &Survey<'_>, mentions: &[Mention<'_>]) -> Vec<Diagnostic> {
    let speller = LazyCell::new(|| {
        let real = survey.types.iter().filter(|it| it.is_real());
        let types =
            real.filter_map(|it| Some((str::from_utf8(&it.id.value).ok()?, Owners::of(it.kind))));
        // No list has these kinds, so one that only a misspelt name leads to is not yet a type.
        let unlisted = [Kind::SEQUENCE, Kind::WEAPON].into_iter().flat_map(|kind| {
            let names = survey
                .unowned_sections(Home::of(kind))
                .map(|it| survey.database(it).document.name(it.section));
            names.filter_map(move |name| Some((str::from_utf8(name).ok()?, Owners::of(kind))))
        });
        types.chain(unlisted).collect::<Speller<'_, _>>()
    });
    let (mut groups, mut positions) = (Vec::<Vec<&Mention<'_>>>::new(), HashMap::default());
    for mention in mentions {
        let position =
            *positions.entry((mention.name, mention.key.key_type.item)).or_insert(groups.len());
        groups.resize_with(groups.len().max(position + 1), Vec::new);
        groups[position].push(mention);
    }
    let warnings = groups.iter().enumerate().filter_map(|(number, group)| {
        let case = Case::new(survey, group[0]);
        let suggest = || {
            let max_edits = case.name.len().div_ceil(4).min(2);
            let found = speller.nearest(&case.name, max_edits, |_, kind| kind.meets(case.targets));
            found.map(|(word, _)| word)
        };
        let warning = case.describe(|| (number < MAX_SUGGESTIONS).then(suggest).flatten())?;
        let mut warning = warning.at(group[0].span).in_series(&case.name, &case.name);
        warning.repeats.extend(group[1..].iter().map(|mention| mention.span));
        warning.subjects.extend(group.iter().filter_map(|mention| mention.from));
        Some(warning)
    });
    warnings.collect()
}

/// The warning for an animation that does not exist, in a key that does not make it.
pub(super) fn unplayed_animation(name: &str) -> Diagnostic {
    let message = format!("no list registers the animation `{name}`, so it never plays");
    Code::UnregisteredAnimation.warning(message, "add it to `[Animations]` in the rules")
}

/// One name, and the kind of key that has it.
struct Case<'s, 'a> {
    survey: &'s Survey<'a>,
    name: Cow<'s, str>,
    written: &'s [u8],
    targets: Owners,
    creates: bool,
    is_prerequisite: bool,
}

impl<'s, 'a> Case<'s, 'a> {
    fn new(survey: &'s Survey<'a>, mention: &Mention<'s>) -> Self {
        let (targets, creates) = match mention.key.key_type.item {
            ItemType::Reference { targets, creates } => (targets, creates),
            _ => (Owners::of(Kind::Baked(Class::Building)), false),
        };
        Self {
            survey,
            name: text_of(&mention.name[..mention.name.len().min(ID_CAPACITY)]),
            written: mention.name,
            targets,
            creates,
            is_prerequisite: mention.key.key_type.item == ItemType::Prerequisite,
        }
    }

    fn home(&self) -> Home {
        self.targets.kinds().next().map_or(Home::Rules, Home::of)
    }

    fn describe<'w>(&self, suggest: impl FnOnce() -> Option<&'w str>) -> Option<Diagnostic> {
        let (survey, name, noun) = (self.survey, &self.name, self.targets.noun());
        let target = survey.find(self.targets, name);
        if let Some(target) = target.filter(|it| it.is_real()) {
            return self.describe_found(target);
        }
        if let Some(warning) = self.stray_text().or_else(|| self.miscased_section(target)) {
            return Some(warning);
        }
        let section = survey.sections_named(self.home(), name.as_bytes()).next();
        let other = Kind::all()
            .filter_map(|kind| survey.get(kind.key(name)))
            .find(|it| it.is_real() && !self.targets.has(it.kind));
        let warning = match (section, other) {
            // The key of an extension makes it at a moment that is not known.
            (Some(_), None) if self.creates => return None,
            (Some(section), None) => self.unlisted().also(survey.header(section), "its section"),
            _ if self.creates => self.phantom(),
            _ if self.targets.has(Kind::ANIMATION) => self.unlisted(),
            _ => Code::UnknownReference.warning(
                format!("there is no {noun} `{name}`, so the game passes over it"),
                "correct the name, or remove it",
            ),
        };
        let groups = survey.enum_named("Prerequisite").filter(|_| self.is_prerequisite);
        let groups: Speller<'_, ()> = (groups.iter().flat_map(|it| &it.words))
            .filter_map(|word| Some((str::from_utf8(word).ok()?, ())))
            .collect();
        Some(match other {
            Some(other) => {
                Diagnostic { hint: format!("`{name}` is {}", other.kind.with_article()), ..warning }
            }
            None if section.is_some() => warning,
            None => warning.suggesting(match groups.nearest(name, 1, |_, ()| true) {
                Some((group, ())) => Some(group),
                None => suggest(),
            }),
        })
    }

    fn describe_found(&self, target: &Known<'_>) -> Option<Diagnostic> {
        let (name, id) = (&self.name, target.id.value.text());
        if *id != **name {
            // The game compares IDs in any case, and seeks the section by the first spelling it meets.
            let (outcome, urgency) = match target.kind {
                Kind::SEQUENCE => ("the game finds no such sequence", Urgency::Normal),
                _ if target.is_listed => ("the game finds it all the same", Urgency::Pedantic),
                _ => ("that works only while another line names it first", Urgency::Minor),
            };
            let message = format!("`{name}` differs in letter case from `{id}`; {outcome}");
            return Some(
                Code::MiscasedReference
                    .warning(message, "")
                    .suggesting(Some(&id))
                    .with_urgency(urgency),
            );
        }
        let message = format!(
            "no list registers the animation `{name}`, so it exists only while a key names it"
        );
        let warning =
            Code::UnregisteredAnimation.warning(message, "add it to `[Animations]` in the rules");
        Some(warning.with_urgency(Urgency::Minor))
    }

    /// A blank, a quote or a comment that hides a name which exists.
    fn stray_text(&self) -> Option<Diagnostic> {
        let exists = |name: &[u8]| {
            self.survey.find(self.targets, &text_of(name)).is_some_and(Known::is_real)
                || self.survey.sections_named(self.home(), name).next().is_some()
                || self.is_prerequisite
                    && self.survey.enum_named("Prerequisite").is_some_and(|it| it.accepts(name))
        };
        let bare = trim(self.written);
        if bare.len() == self.written.len() || !exists(bare) {
            return stray_text(self.written, exists);
        }
        let message = format!(
            "a blank beside a comma is part of the name, so the game does not find `{}`",
            text_of(bare)
        );
        Some(Code::StrayText.warning(message, "remove the blank").with_fix(&text_of(bare)))
    }

    fn miscased_section(&self, target: Option<&Known<'_>>) -> Option<Diagnostic> {
        let first = &target?.id.value;
        let mut databases = self.survey.databases.iter().filter(|it| it.home() == self.home());
        let (database, section) = databases.find_map(|it| Some((it, it.lookalike(first)?)))?;
        let right = text_of(database.document.name(section));
        let message = format!(
            "the game meets the spelling `{first}` first, and so does not find `[{right}]`"
        );
        let warning = Code::MiscasedReference.warning(message, "").suggesting(Some(&right));
        // The lines that spell it right are not at fault.
        let urgency =
            if right == self.name { Urgency::Pedantic } else { self.urgency_of_phantom() };
        Some(warning.with_urgency(urgency).also(database.header(section), "the section"))
    }

    fn unlisted(&self) -> Diagnostic {
        let (name, noun) = (&self.name, self.targets.noun());
        if self.targets.has(Kind::ANIMATION) {
            return unplayed_animation(name);
        }
        let message = format!("no list registers the {noun} `{name}`, so the game passes over it");
        Code::UnlistedType.warning(message, "add it to the list of its class")
    }

    fn phantom(&self) -> Diagnostic {
        let (name, noun, urgency) = (&self.name, self.targets.noun(), self.urgency_of_phantom());
        let outcome = if urgency == Urgency::Crash { ", which can crash it" } else { "" };
        let message =
            format!("there is no {noun} `{name}`, so the game makes one with no values{outcome}");
        let hint = format!("correct the name, or add `[{name}]` to the {}", self.home().name());
        Code::PhantomType.warning(message, hint).with_urgency(urgency)
    }

    /// A weapon's missing projectile is used unchecked.
    fn urgency_of_phantom(&self) -> Urgency {
        if self.targets.has(Kind::WEAPON) { Urgency::Crash } else { Urgency::Normal }
    }
}
