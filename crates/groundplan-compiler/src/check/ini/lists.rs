//! Types that are in the wrong list, in two, or in none.

use std::cell::LazyCell;

use foldhash::{HashMap, HashSet};
use groundplan_westwood::ini::{Status, trim, value};
use memchr::memmem;

use super::{
    key_names::Verdict,
    lines::Findings,
    survey::{Address, Known, Survey},
};
use crate::{
    base::{Code, Diagnostic, Speller, Urgency, text_of},
    engine::Kind,
    schema::{Home, Owners},
};

/// How many of its keys must speak for another class before a type is taken to be of that class.
const MIN_VOTES: usize = 2;
/// How many keys of a building or unit a section needs, besides `Strength`, to be taken for one.
const MIN_OWNABLE_KEYS: usize = 3;

pub(super) fn report_wrong_lists(
    survey: &Survey<'_>,
    findings: &Findings<'_>,
    verdicts: &[Verdict],
) -> Vec<Diagnostic> {
    let mut foreign = HashMap::<Address, Vec<Owners>>::default();
    for (stray, verdict) in findings.strays.iter().zip(verdicts) {
        if let Verdict::OtherOwners(owners) = verdict {
            foreign.entry(stray.section).or_default().push(*owners);
        }
    }
    let listed = survey
        .types
        .iter()
        .filter(|ty| ty.is_listed && ty.kind != Kind::SETTINGS && !ty.kind.is_in_art());
    let warnings = listed.filter_map(|ty| {
        let warning = in_two_lists(survey, findings, ty).or_else(|| {
            let right = likelier_kind(survey, findings, &foreign, ty)?;
            let list = survey.engine.references.lists().find(|list| list.kind == right);
            let message = format!(
                "`{}` is listed as {}, but has the keys of {}",
                ty.id,
                ty.kind.with_article(),
                right.with_article()
            );
            let hint = list.map_or("remove this row".to_owned(), |it| {
                format!("move it to `[{}]`", it.section)
            });
            Some(Code::WrongList.warning(message, hint))
        })?;
        let urgency = if ty.kind.is_ownable() { Urgency::Crash } else { Urgency::Minor };
        Some(warning.at(ty.id.span).about(ty.key).with_urgency(urgency))
    });
    warnings.collect()
}

/// The warning goes on the row of the class that the type's keys fit less, or else on the later row.
fn in_two_lists(
    survey: &Survey<'_>,
    findings: &Findings<'_>,
    ty: &Known<'_>,
) -> Option<Diagnostic> {
    let others =
        survey.claim_on(ty.section.filter(|_| ty.kind.is_ownable())?).owners - Owners::of(ty.kind);
    let others = others.kinds().filter(|kind| kind.is_ownable());
    let other = others
        .filter_map(|kind| survey.get(kind.key(&ty.id.value.text())))
        .find(|it| it.is_listed)?;
    let rank = |ty: &Known<'_>| {
        let summaries =
            [ty.section, ty.art].into_iter().flatten().filter_map(|it| findings.summary(it));
        (
            summaries.filter(|it| it.meant_for.has(ty.kind)).count(),
            std::cmp::Reverse(ty.id.span.start),
        )
    };
    (rank(ty) <= rank(other)).then(|| {
        let message = format!(
            "`{}` is listed as {} and as {}",
            ty.id,
            ty.kind.with_article(),
            other.kind.with_article()
        );
        Code::WrongList.warning(message, "remove one row").also(other.id.span, "the other row")
    })
}

/// The kind whose keys a type's sections have, if that is plainly not its own.
fn likelier_kind(
    survey: &Survey<'_>,
    findings: &Findings<'_>,
    foreign: &HashMap<Address, Vec<Owners>>,
    ty: &Known<'_>,
) -> Option<Kind> {
    let own = ty.section.filter(|&it| survey.claim_on(it).owners.is_single())?;
    if !ty.kind.is_ownable() && !foreign.contains_key(&own) {
        return None;
    }
    let sections =
        [own].into_iter().chain(ty.art.filter(|&it| survey.claim_on(it).owners.is_single()));
    let n_own: usize =
        sections.clone().filter_map(|it| findings.summary(it)).map(|it| it.n_telling_lines).sum();
    let mut votes: Vec<_> = sections.filter_map(|it| foreign.get(&it)).flatten().copied().collect();
    // Vehicles and aircraft have few keys of their own, so they are told by how they move.
    if n_own < MIN_VOTES && ty.kind.is_ownable() {
        let moves_as = findings.summary(own)?.moves_as;
        votes.extend(moves_as.into_iter().flat_map(|it| [Owners::of(it); MIN_VOTES + 1]));
    }
    let candidates = votes.iter().fold(Owners::NONE, |all, &it| all | it).kinds();
    let counted = candidates.map(|kind| (votes.iter().filter(|it| it.has(kind)).count(), kind));
    let (n_votes, kind) =
        counted.filter(|&(_, kind)| kind != ty.kind).max_by_key(|&(n_votes, _)| n_votes)?;
    (n_votes >= MIN_VOTES && n_votes > 2 * n_own).then_some(kind)
}

/// Warns of the sections in the rules that nothing reads, where they look meant to be read.
pub(super) fn report_unowned(survey: &Survey<'_>) -> Vec<Diagnostic> {
    let lists = || survey.engine.references.lists().map(|list| list.section);
    let fixed_names: Speller<'_, ()> =
        survey.keys.settings().chain(lists()).map(|name| (name, ())).collect();
    let parked = LazyCell::new(|| words_in_comments(survey, lists()));
    let warnings = survey.unowned_sections(Home::Rules).filter_map(|section| {
        let database = survey.database(section);
        let name = database.document.name(section.section);
        if let Some((wanted, ())) =
            fixed_names.nearest(&text_of(name), usize::from(name.len() > 5), |_, ()| true)
        {
            let message =
                format!("the game looks for `[{wanted}]` and does not find `[{}]`", text_of(name));
            let warning = Code::SectionNearMiss.warning(message, "").suggesting(Some(wanted));
            let is_variant = name.starts_with(wanted.as_bytes())
                && name.last().is_some_and(|it| !it.is_ascii_alphabetic());
            return (wanted.as_bytes() != name && !is_variant)
                .then(|| warning.at(survey.header(section)));
        }
        let is_buildable = is_buildable(survey, section)?;
        let message =
            format!("no list registers `{}`, so the game never reads this section", text_of(name));
        let hint =
            "add it to `[BuildingTypes]`, `[VehicleTypes]`, `[InfantryTypes]` or `[AircraftTypes]`";
        let is_parked = !is_buildable || parked.contains(name);
        let urgency = if is_parked { Urgency::Pedantic } else { Urgency::Normal };
        Some(
            Code::UnlistedType
                .warning(message, hint)
                .at(survey.header(section))
                .with_urgency(urgency),
        )
    });
    warnings.collect()
}

/// Whether a section is that of something which a player could build. `None` if it is no building or unit.
fn is_buildable(survey: &Survey<'_>, section: Address) -> Option<bool> {
    let (database, ownable) = (survey.database(section), Owners::ownable());
    database.document.bodies(section.section).find_map(|body| memmem::find(body, b"\nStrength"))?;
    let (mut n_keys, mut is_buildable) = (0, true);
    database.document.for_each_line(section.section, |line| {
        let key = survey
            .keys
            .find(line.key, ownable, Home::Rules)
            .filter(|_| line.status == Status::Stored);
        n_keys += usize::from(key.is_some_and(|it| (it.owners(Home::Rules) - ownable).is_empty()));
        if line.key == b"TechLevel" {
            is_buildable &= value::integer(line.value, &database.dialect)
                .is_some_and(|it| (0..=10).contains(&it));
        }
    });
    (n_keys >= MIN_OWNABLE_KEYS).then_some(is_buildable)
}

/// The values of the rows of some lists that have been made comments.
fn words_in_comments<'a>(
    survey: &Survey<'a>,
    lists: impl Iterator<Item = &'static str>,
) -> HashSet<&'a [u8]> {
    let sections = lists.flat_map(|list| survey.sections_named(Home::Rules, list.as_bytes()));
    let bodies = sections.flat_map(|it| survey.database(it).document.bodies(it.section));
    let comments = bodies
        .flat_map(|body| body.split(|&byte| byte == b'\n'))
        .flat_map(|line| line.split(|&byte| byte == b';').skip(1));
    comments
        .filter_map(|comment| Some(trim(comment.rsplit(|&byte| byte == b'=').next()?)))
        .collect()
}
