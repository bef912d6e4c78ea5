//! Types that lack something which the game needs.

use foldhash::HashSet;
use groundplan_pack::{Class, TypeKey};
use groundplan_westwood::ini::value;

use super::{
    lines::Findings,
    names::unplayed_animation,
    survey::{Address, Known, Survey},
};
use crate::{
    base::{Code, Diagnostic, Speller, Urgency, text_of},
    engine::Kind,
    schema::{Home, Owners},
};

pub(super) fn report<'a>(survey: &Survey<'a>, findings: &Findings<'a>) -> Vec<Diagnostic> {
    let unowned_names = [Home::Rules, Home::Art].map(|home| {
        let names = survey
            .unowned_sections(home)
            .map(|it| (survey.database(it).document.name(it.section), it));
        names.filter_map(|(name, it)| Some((str::from_utf8(name).ok()?, it))).collect()
    });
    let named_types = findings.named_without_section.iter().copied().collect();
    let checker = Checker { survey, findings, unowned_names, named_types };
    let mut warnings = Vec::new();
    for ty in &survey.types {
        let warning = match ty.section {
            Some(section) => checker.check(ty, section),
            None => checker.missing_section(ty),
        };
        warnings.extend(warning.map(|warning| warning.about(ty.key)));
    }
    for ty in survey.model.types.iter().take_while(|ty| ty.class == Class::Building) {
        if let Some(name) = ty.values.turret_animation()
            && survey.get(Kind::ANIMATION.key(&name.value.text())).is_none()
        {
            warnings.push(unplayed_animation(&name.value.text()).at(name.span).about(ty.key));
        }
    }
    warnings
}

struct Checker<'s, 'a> {
    survey: &'s Survey<'a>,
    findings: &'s Findings<'a>,
    /// The sections that no type reads, by [`Home`].
    unowned_names: [Speller<'a, Address>; 2],
    /// The types that have no section, and that some key names.
    named_types: HashSet<TypeKey>,
}

impl Checker<'_, '_> {
    fn check(&self, ty: &Known<'_>, section: Address) -> Option<Diagnostic> {
        self.borrowed_section(ty, section).or_else(|| match ty.kind {
            Kind::WEAPON => self.weapon(ty, section),
            _ if !ty.is_listed && (ty.kind.is_ownable() || ty.kind == Kind::SUPERWEAPON) => {
                Some(self.unlisted(ty, section))
            }
            Kind::Baked(Class::Infantry) => self.infantry(ty),
            _ => None,
        })
    }

    /// The compiler reports the built-in classes itself, since their sections decide what is baked.
    fn missing_section(&self, ty: &Known<'_>) -> Option<Diagnostic> {
        if ty.kind == Kind::ANIMATION {
            return self.bare_animation(ty);
        }
        let needs_section =
            matches!(ty.kind, Kind::WEAPON | Kind::WARHEAD | Kind::SUPERWEAPON | Kind::COUNTRY);
        if !needs_section || !ty.is_listed || ty.is_read {
            return None;
        }
        let id = ty.id.value.text();
        let meant = self.unowned_names[Home::Rules as usize]
            .nearest(&id, 1, |_, _| true)
            .map(|(name, _)| name);
        let warning = Code::MissingSection.warning(
            format!("the {} `{id}` is listed but has no section", ty.kind.noun()),
            format!("add `[{id}]`, or remove this row"),
        );
        // A row that nothing uses does no harm, and mods list empty countries to fill their slots.
        let urgency = match ty.kind {
            Kind::COUNTRY if meant.is_none() => Urgency::Pedantic,
            Kind::WEAPON | Kind::WARHEAD if !self.named_types.contains(&ty.key) => {
                Urgency::Pedantic
            }
            Kind::WEAPON => Urgency::Crash,
            _ => Urgency::Normal,
        };
        Some(warning.suggesting(meant).at(ty.id.span).with_urgency(urgency))
    }

    /// An animation loads its shape without a section, but one that a key names is seldom meant to have none.
    fn bare_animation(&self, ty: &Known<'_>) -> Option<Diagnostic> {
        if !ty.is_listed || !self.named_types.contains(&ty.key) {
            return None;
        }
        let id = ty.id.value.text();
        let message = format!(
            "the animation `{id}` has no section in the art, so it has the default rate and no loop"
        );
        let warning = Code::MissingSection
            .warning(message, format!("add `[{id}]` to the art"))
            .at(ty.id.span);
        Some(match self.unowned_names[Home::Art as usize].nearest(&id, 1, |_, _| true) {
            Some((_, &section)) => {
                warning.also(self.survey.header(section), "nothing reads this section")
            }
            None => warning.with_urgency(Urgency::Minor),
        })
    }

    /// A reference to a type of the wrong class makes a second type from the same section.
    fn borrowed_section(&self, ty: &Known<'_>, section: Address) -> Option<Diagnostic> {
        let others = self.survey.claim_on(section).owners - Owners::of(ty.kind);
        if ty.is_listed || others.is_empty() || ty.kind.is_in_art() {
            return None;
        }
        let meant_for = self.findings.summary(section)?.meant_for;
        let owner =
            others.kinds().filter_map(|kind| self.survey.get(kind.key(&ty.id.value.text())));
        let owner = owner.filter(|it| it.is_listed || meant_for.has(it.kind)).last()?;
        let (id, noun) = (ty.id, ty.kind.with_article());
        let message = format!(
            "`{id}` is {}, so the game makes {noun} of that name from its section",
            owner.kind.with_article()
        );
        let warning = Code::PhantomType.warning(message, format!("name {noun}"));
        let urgency = if ty.kind == Kind::WEAPON { Urgency::Crash } else { Urgency::Normal };
        let is_shared = meant_for.has(ty.kind) && !ty.kind.is_ownable();
        (!is_shared).then(|| {
            warning
                .at(id.span)
                .also(self.survey.header(section), "the section")
                .with_urgency(urgency)
        })
    }

    fn weapon(&self, ty: &Known<'_>, section: Address) -> Option<Diagnostic> {
        let (id, header) = (ty.id, self.survey.header(section));
        let named = self.findings.summary(section)?.named_kinds;
        let lacks = |(_, key): &(Kind, &str)| {
            self.survey
                .line(Home::Rules, &id.value, key)
                .is_none_or(|(_, it)| value::is_none(it.value))
        };
        let parts = [(Kind::Baked(Class::Bullet), "Projectile"), (Kind::WARHEAD, "Warhead")];
        let warning = if parts.iter().all(|(kind, _)| named.has(*kind)) && ty.is_read {
            return None;
        } else if let Some((_, key)) = parts.into_iter().find(lacks) {
            let message =
                format!("the weapon `{id}` has no `{key}`, which crashes the game when it is used");
            let line = self.survey.line(Home::Rules, &id.value, key);
            let (hint, span) = match line {
                Some((section, line)) => {
                    ("name one".to_owned(), self.survey.database(section).line(&line))
                }
                None => (format!("add `{key}=` with a name"), header),
            };
            Code::IncompleteWeapon.warning(message, hint).at(span).also(id.span, "named here")
        } else if !ty.is_read && !self.is_in_ignored_list(ty) {
            let message = format!(
                "`{id}` is first named after the game has read its weapons, so it has no projectile and can crash it"
            );
            let hint = "list it among the weapons if the engine has such a list, or else give it to some unit";
            Code::IncompleteWeapon.warning(message, hint).at(id.span).also(header, "its section")
        } else {
            return None;
        };
        Some(warning.with_urgency(Urgency::Crash))
    }

    /// Such a list is there for a patch of the game that reads it.
    fn is_in_ignored_list(&self, ty: &Known<'_>) -> bool {
        let lists = self.survey.engine.references.lists().filter(|list| list.kind == ty.kind);
        lists.flat_map(|list| self.survey.sections_named(Home::Rules, list.section.as_bytes())).any(
            |it| {
                let rows = self.survey.database(it).document.own_entries(it.section).kept;
                rows.iter().any(|row| row.value.eq_ignore_ascii_case(&ty.id.value))
            },
        )
    }

    fn unlisted(&self, ty: &Known<'_>, section: Address) -> Diagnostic {
        let outcome = if ty.is_read {
            "so it exists only while a key names it"
        } else {
            "and a key names it too late for its section to be read"
        };
        let list = self.survey.engine.references.lists().find(|list| list.kind == ty.kind);
        let warning = Code::UnlistedType.warning(
            format!("no list registers the {} `{}`, {outcome}", ty.kind.noun(), ty.id),
            format!("add it to `[{}]`", list.map_or("", |list| list.section)),
        );
        warning.at(self.survey.header(section)).also(ty.id.span, "the key that makes it")
    }

    fn infantry(&self, ty: &Known<'_>) -> Option<Diagnostic> {
        let art = ty.art?;
        let image = self.survey.database(art).document.name(art.section);
        let has_sequence = self.findings.summary(art)?.named_kinds.has(Kind::SEQUENCE)
            || self.survey.line(Home::Art, image, "Sequence").is_some();
        (!has_sequence).then(|| {
            let message = format!(
                "`[{}]` has no `Sequence`, so the infantry `{}` has no frames",
                text_of(image),
                ty.id
            );
            let warning = Code::MissingSequence
                .warning(message, "add one; if it is no infantry, move it to another list");
            warning
                .at(self.survey.header(art))
                .also(ty.id.span, "listed here")
                .with_urgency(Urgency::Crash)
        })
    }
}
