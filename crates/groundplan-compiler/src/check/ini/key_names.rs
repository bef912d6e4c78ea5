//! Says why nothing reads a key.

use foldhash::HashMap;
use groundplan_westwood::ini::{Status, trim, without_decoration};
use rayon::prelude::*;

use super::{lines::Stray, survey::Survey};
use crate::{
    base::{Code, Diagnostic, Speller, Urgency, suggest, text_of},
    engine::{Engine, Kind},
    resolve::key_near_miss,
    schema::{Home, IniKeys, KeyUse, Owners, numbers_as_signs},
};

/// A shorter key is one edit from too many others.
const MIN_MISSPELT_LEN: usize = 3;
/// A key of this length may have two slips in it.
const MIN_LEN_FOR_TWO_EDITS: usize = 10;

#[derive(Clone, Debug)]
pub(super) enum Verdict {
    /// It is nearly this key.
    NearMiss(String),
    /// It is read from the other file.
    Misplaced,
    OtherEngine(&'static Engine),
    /// Only these other owners have it.
    OtherOwners(Owners),
    Unread,
    /// It is the client's `BaseSection`.
    BaseSection,
    /// It is a comment in all but name, or the syntax of some extension.
    NoKey,
}

/// A verdict for each stray line.
pub(super) fn judge<'a>(survey: &Survey<'a>, strays: &[Stray<'a>]) -> Vec<Verdict> {
    let (mut cases, mut numbers) = (Vec::new(), HashMap::default());
    let case_of = |stray: &Stray<'a>| {
        let (claim, database) = (survey.claim_on(stray.section), survey.database(stray.section));
        (key_and_value(stray).0, stray.line.status == Status::Stored, claim.owners, database.home())
    };
    let numbers: Vec<usize> = (strays.iter())
        .map(|stray| {
            *numbers.entry(case_of(stray)).or_insert_with_key(|case| {
                cases.push(*case);
                cases.len() - 1
            })
        })
        .collect();
    if cases.is_empty() {
        return Vec::new();
    }
    let judge = Judge { survey, speller: survey.keys.all().collect() };
    let verdicts: Vec<_> = (cases.par_iter().with_min_len(16))
        .map(|(key, has_equals, owners, home)| judge.verdict(key, *has_equals, *owners, *home))
        .collect();
    numbers.into_iter().map(|number| verdicts[number].clone()).collect()
}

/// A line with no `=` is taken as `Key: value` or `Key value`, if it has just two words.
fn key_and_value<'a>(Stray { line, .. }: &Stray<'a>) -> (&'a [u8], &'a [u8]) {
    if line.status == Status::Stored {
        return (line.key, line.value);
    }
    let end =
        line.key.iter().position(|byte| !byte.is_ascii_alphanumeric() && !b"._".contains(byte));
    let (key, rest) = line.key.split_at(end.unwrap_or(0));
    let signs = [":", "\u{FF1D}", "\u{FF1A}", "-", ""].map(str::as_bytes);
    let value = trim(signs.iter().find_map(|sign| trim(rest).strip_prefix(*sign)).unwrap_or(rest));
    let is_one_word = !value.is_empty() && value.is_ascii() && !value.contains(&b' ');
    (if is_one_word { key } else { &key[..0] }, value)
}

struct Judge<'s, 'a> {
    survey: &'s Survey<'a>,
    speller: Speller<'static, &'static KeyUse>,
}

impl Judge<'_, '_> {
    fn verdict(&self, key: &[u8], has_equals: bool, owners: Owners, home: Home) -> Verdict {
        let (keys, bare) = (self.survey.keys, without_decoration(key));
        let is_read =
            |keys: IniKeys, key, home| keys.find(key, owners, home).is_some_and(KeyUse::is_read);
        if is_read(keys, bare, home) && !bare.is_empty() {
            return Verdict::NearMiss(text_of(bare).into());
        }
        if !has_equals || !bare.first().is_some_and(u8::is_ascii_alphanumeric) {
            return Verdict::NoKey;
        }
        if key == b"BaseSection" {
            return Verdict::BaseSection;
        }
        // The stock art is full of `Image=` lines that do nothing, and of other keys that nothing reads.
        if key == b"Image" || keys.find(key, owners, home).is_some() {
            return Verdict::Unread;
        }
        if let Some(wanted) = self.nearest(&text_of(bare), 0, owners, home) {
            return Verdict::NearMiss(wanted);
        }
        if is_read(keys, key, home.other()) {
            return Verdict::Misplaced;
        }
        let reads_it = |engine: &Engine| is_read(IniKeys::of(engine), key, home);
        if let Some(engine) = self.survey.engine.next_that(reads_it) {
            return Verdict::OtherEngine(engine);
        }
        if Engine::ALL.iter().any(|engine| IniKeys::of(engine).uses_of(key).next().is_some()) {
            return Verdict::OtherOwners(
                keys.uses_of(key).fold(Owners::NONE, |all, it| all | it.owners(home)),
            );
        }
        let max_edits = if bare.len() < MIN_LEN_FOR_TWO_EDITS { 1 } else { 2 };
        let meant = self.nearest(&text_of(bare), max_edits, owners, home);
        meant.filter(|_| bare.len() >= MIN_MISSPELT_LEN).map_or(Verdict::Unread, Verdict::NearMiss)
    }

    /// The key that `key` is at most `max_edits` from, with the numbers or the free part that it has.
    fn nearest(&self, key: &str, max_edits: usize, owners: Owners, home: Home) -> Option<String> {
        let nearest = |word: &str| {
            let is_wanted = |other: &str, it: &&KeyUse| {
                it.owners(home).meets(owners)
                    && ['#', '*']
                        .iter()
                        .all(|&it| other.matches(it).count() == word.matches(it).count())
            };
            Some(self.speller.nearest(word, max_edits, is_wanted)?.0)
        };
        let numbered = || {
            let pattern = text_of(&numbers_as_signs(key.as_bytes())).into_owned();
            let numbers = key.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
            let parts = nearest(&pattern)?.split('#').zip(numbers.chain([""]));
            Some(parts.flat_map(<[&str; 2]>::from).collect())
        };
        let with_free_part = || {
            let (head, rest) = key.split_once('.')?;
            Some(nearest(&format!("{head}.*"))?.replace('*', rest))
        };
        // `Cost2` or `Speed_` is a line that someone has switched off on purpose.
        let is_switched_off = |meant: &String| {
            key.strip_prefix(meant.as_str()).is_some_and(|rest| !rest.contains(char::is_alphabetic))
        };
        let meant = nearest(key).map(str::to_owned).or_else(numbered).or_else(with_free_part);
        let is_other_number = |meant: &String| {
            *meant != key && numbers_as_signs(meant.as_bytes()) == numbers_as_signs(key.as_bytes())
        };
        meant.filter(|meant| !is_switched_off(meant) && !is_other_number(meant))
    }
}

pub(super) fn report<'a>(
    survey: &Survey<'a>,
    strays: &[Stray<'a>],
    verdicts: &[Verdict],
) -> Vec<Diagnostic> {
    let is_shown = |(_, verdict): &(_, &Verdict)| {
        survey.is_pedantic || !matches!(verdict, Verdict::OtherOwners(_) | Verdict::Unread)
    };
    let warnings = strays.iter().zip(verdicts).filter(is_shown).filter_map(|(stray, verdict)| {
        let database = survey.database(stray.section);
        let mut warning = describe(survey, stray, verdict)?;
        warning.subjects.extend(survey.claim_on(stray.section).ty);
        Some(warning.at(database.span_of(&stray.line, key_and_value(stray).0)))
    });
    warnings.collect()
}

fn describe<'a>(survey: &Survey<'a>, stray: &Stray<'a>, verdict: &Verdict) -> Option<Diagnostic> {
    let (database, (key, value)) = (survey.database(stray.section), key_and_value(stray));
    let (key, value) = (text_of(key), text_of(value));
    let unread = |hint: String| {
        let warning = Code::UnreadKey.warning(format!("nothing reads `{key}` here"), hint);
        Some(warning.with_urgency(Urgency::Pedantic).in_series(&key, &key))
    };
    match verdict {
        Verdict::NearMiss(wanted) => {
            let mut is_given_anyway = false;
            database.document.for_each_line(stray.section.section, |line| {
                // Beside the right key, a longer one is more likely a guess at some other key.
                let is_alike = line.value.eq_ignore_ascii_case(value.as_bytes())
                    || key.len() > wanted.len() && key.starts_with(wanted);
                is_given_anyway |= line.key == wanted.as_bytes() && is_alike;
            });
            let urgency = if is_given_anyway { Urgency::Pedantic } else { Urgency::Normal };
            Some(key_near_miss(&key, wanted, &value).with_urgency(urgency).in_series(&key, &key))
        }
        Verdict::Misplaced => {
            let (home, ty) = (database.home().other(), survey.claim_on(stray.section).ty);
            let known = ty.and_then(|ty| survey.get(ty));
            let right = known.and_then(|it| if home == Home::Art { it.art } else { it.section });
            let name = right.map(|it| survey.database(it).document.name(it.section));
            let is_given_there = name.is_some_and(|name| {
                survey
                    .line(home, name, &key)
                    .is_some_and(|(_, it)| it.value.eq_ignore_ascii_case(value.as_bytes()))
            });
            let place = name.map(|name| format!("`[{}]` in ", text_of(name))).unwrap_or_default();
            let warning = Code::MisplacedKey.warning(
                format!("`{key}` is read only from the {}", home.name()),
                format!("move it to {place}the {} file", home.name()),
            );
            Some(
                warning
                    .with_urgency(if is_given_there { Urgency::Minor } else { Urgency::Normal })
                    .in_series(&key, &key),
            )
        }
        Verdict::OtherEngine(reader) => {
            let mut warning = survey.engine.ignores(&key, |engine| engine == *reader);
            let (ours, theirs) = (survey.engine.key_layers[0], reader.key_layers[0]);
            if ours != theirs {
                warning.hint =
                    format!("it is a key of `{}`; remove it, or check the `engine`", reader.name);
            }
            // Each game's files are full of keys that are left over from the games before it.
            let is_left_over = IniKeys::is_earlier(theirs, ours);
            let urgency = if is_left_over { Urgency::Pedantic } else { Urgency::Minor };
            Some(warning.with_urgency(urgency).in_series(reader.name, &key))
        }
        Verdict::BaseSection => unexpanded_base(survey, stray),
        Verdict::OtherOwners(owners) if owners.kinds().next().is_some() => unread(format!(
            "it is a key of another class: {}",
            suggest::listing(owners.kinds().map(Kind::noun), 4)
        )),
        Verdict::OtherOwners(_) | Verdict::Unread => {
            unread("remove it, unless some other program reads it".to_owned())
        }
        Verdict::NoKey => None,
    }
}

/// The client keeps `BaseSection=` in what it writes, so the line matters only if keys are missing.
fn unexpanded_base<'a>(
    survey: &Survey<'a>,
    Stray { line, section }: &Stray<'a>,
) -> Option<Diagnostic> {
    let document = &survey.database(*section).document;
    let parent =
        document.section(line.value).found().filter(|_| !document.is_preprocessed(line))?;
    let mut own_keys = foldhash::HashSet::default();
    document.for_each_line(section.section, |line| _ = own_keys.insert(line.key));
    document.own_entries(parent).kept.iter().any(|line| !own_keys.contains(line.key)).then(|| {
        let warning = Code::IgnoredConstruct.warning(
            "the game ignores `BaseSection`, and the client expands it only in the files of `INI/Base`",
            "move the file there, or repeat the parent's keys",
        );
        warning.in_series("BaseSection", "BaseSection")
    })
}
