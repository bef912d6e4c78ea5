//! Values that the game will not read as they were meant.

use groundplan_pack::Class;
use groundplan_westwood::ini::{trim, value};

use super::survey::Survey;
use crate::{
    base::{Code, Diagnostic, Urgency, suggest, text_of},
    engine::Kind,
    schema::{ItemType, KeyUse},
};

/// The warning for `text`, which is the value of the key `name` or one item of it.
#[inline]
pub(super) fn check(
    survey: &Survey<'_>,
    name: &[u8],
    text: &[u8],
    key: &KeyUse,
) -> Option<Diagnostic> {
    let warning = match key.key_type.item {
        ItemType::Boolean if !is_plain_boolean(text) => boolean(name, text),
        ItemType::Integer if !is_plain_number(text, b"") => integer(survey, text)?,
        ItemType::Float if !is_plain_number(text, b".%") => float(survey, text)?,
        ItemType::Integers(count) => integers(name, text, count)?,
        ItemType::Frames => integers(name, text, 3)?,
        ItemType::Enum(enum_name) => word(survey, enum_name, text)?,
        ItemType::Picture => picture(survey, text)?,
        _ => return None,
    };
    (survey.is_pedantic || warning.urgency != Urgency::Pedantic).then_some(warning)
}

#[inline]
fn is_plain_boolean(text: &[u8]) -> bool {
    matches!(text, b"yes" | b"no" | b"true" | b"false")
        || ["yes", "no", "true", "false", "1", "0", "y", "n", "t", "f"]
            .iter()
            .any(|word| word.as_bytes().eq_ignore_ascii_case(text))
}

/// Whether `text` is a few digits with a sign, and at most one of each of `marks` in its place.
#[inline]
fn is_plain_number(text: &[u8], marks: &[u8]) -> bool {
    let text = text.strip_prefix(b"-").unwrap_or(text);
    let text = text.strip_suffix(b"%").filter(|_| marks.contains(&b'%')).unwrap_or(text);
    let n_digits = text.iter().filter(|byte| byte.is_ascii_digit()).count();
    let has_point = n_digits + 1 == text.len() && marks.contains(&b'.') && text.contains(&b'.');
    (1..10).contains(&n_digits) && (n_digits == text.len() || has_point)
}

#[cold]
fn boolean(name: &[u8], text: &[u8]) -> Diagnostic {
    let (name, read, text) = (text_of(name), value::boolean(text), text_of(text));
    let Some(read) = read else {
        let message = format!("`{text}` is not yes or no, so `{name}` keeps its value");
        return Code::UnreadableValue.warning(message, "write yes or no");
    };
    let word = if read { "yes" } else { "no" };
    let warning = Code::UnreadableValue
        .warning(format!("the game reads `{text}` as {word}"), "only the first letter counts");
    // A number suggests that the key was taken for another kind.
    let is_number = text.len() > 1 && text.parse::<f64>().is_ok_and(|it| it != 0.0 && it != 1.0);
    warning.with_fix(word).with_urgency(if is_number { Urgency::Normal } else { Urgency::Pedantic })
}

#[cold]
fn integer(survey: &Survey<'_>, text: &[u8]) -> Option<Diagnostic> {
    let read = value::integer(text, &survey.engine.dialect);
    let written = text_of(trim(text));
    let hexadecimal = written.strip_prefix('$').or(written.strip_suffix(['h', 'H']));
    if written.parse::<i32>().is_ok()
        || hexadecimal.is_some_and(|it| u32::from_str_radix(it, 16).is_ok())
    {
        return None;
    }
    let is_fraction = written.trim_end_matches('%').parse::<f32>().is_ok_and(|it| it.abs() < 2e9)
        && !written.contains(char::is_alphabetic);
    let is_harmless = is_fraction || ends_harmlessly(&written, |it| it.parse::<i32>().is_ok());
    Some(misread(&written, read, is_harmless, "write a whole number"))
}

#[cold]
fn float(survey: &Survey<'_>, text: &[u8]) -> Option<Diagnostic> {
    let written = text_of(trim(text));
    let is_number = |text: &str| text.parse::<f64>().is_ok_and(f64::is_finite);
    (!is_number(written.trim_end_matches('%'))).then(|| {
        let read = value::float(text, &survey.engine.dialect);
        misread(
            &written,
            read,
            ends_harmlessly(&written, is_number),
            "write a number, with `.` before any fraction",
        )
    })
}

/// Whether `text` starts with a number, and what follows cannot have been meant as part of it.
fn ends_harmlessly(text: &str, is_number: impl Fn(&str) -> bool) -> bool {
    let end =
        text.find(|it: char| !it.is_ascii_digit() && !"+-.".contains(it)).unwrap_or(text.len());
    let (number, rest) = text.split_at(end);
    let has_more_digits =
        rest.chars().nth(1).is_some_and(|it| it.is_ascii_digit()) && !rest.starts_with('/');
    let looks_like_digits = rest.chars().all(|it| it.is_ascii_digit() || "OoIlkK".contains(it));
    is_number(number) && !has_more_digits && !looks_like_digits
}

fn misread(
    written: &str,
    read: Option<impl ToString>,
    is_harmless: bool,
    hint: &str,
) -> Diagnostic {
    let message = match read {
        Some(read) => format!("the game reads `{written}` as {}", read.to_string()),
        None => format!("`{written}` is not a number, so the key keeps its value"),
    };
    let means_zero = ["no", "none", "false"].iter().any(|word| word.eq_ignore_ascii_case(written));
    let urgency = if is_harmless || means_zero { Urgency::Pedantic } else { Urgency::Normal };
    Code::UnreadableValue.warning(message, hint).with_urgency(urgency)
}

fn integers(name: &[u8], text: &[u8], count: usize) -> Option<Diagnostic> {
    let is_number = |part: &&[u8]| {
        let digits = trim(part).strip_prefix(b"-").unwrap_or(trim(part));
        digits.first().is_some_and(|&first| first.is_ascii_digit() || first == b'+')
    };
    let n_numbers = text.split(|&byte| byte == b',').take_while(is_number).count();
    (n_numbers < count).then(|| {
        let (name, text) = (text_of(name), text_of(text));
        let message =
            format!("`{name}` takes {count} numbers, and the game finds {n_numbers} in `{text}`");
        Code::UnreadableValue.warning(message, "write whole numbers, with commas between")
    })
}

pub(super) fn word(survey: &Survey<'_>, enum_name: &str, text: &[u8]) -> Option<Diagnostic> {
    let known = survey.enum_named(enum_name).filter(|it| !it.accepts(text))?;
    let is_locomotor = enum_name == "Locomotor";
    if value::is_none(text) && !is_locomotor {
        return None;
    }
    let (text, words) = (text_of(text), Vec::from_iter(known.words.iter().map(|it| text_of(it))));
    let words = words.iter().map(|it| &**it);
    let warning = if is_locomotor {
        let message =
            format!("`{text}` is no locomotor, which crashes the game when the type is made");
        Code::UnreadableValue
            .warning(message, "copy the line from a unit that moves alike")
            .with_urgency(Urgency::Crash)
    } else {
        let message = format!("`{text}` is not a value of {enum_name}");
        Code::UnreadableValue.warning(message, suggest::choices(words.clone()))
    };
    Some(
        warning.suggesting(suggest::similar(&text, words).first().copied()).in_series(&text, &text),
    )
}

/// The stock games have no `.PCX` cameos, so a missing one is in no other archive either.
fn picture(survey: &Survey<'_>, text: &[u8]) -> Option<Diagnostic> {
    let name = text_of(text).to_ascii_uppercase();
    let presence = survey.art_files.filter(|_| !value::is_none(text))?.presence(&name, false);
    if let Some(obstacle) = presence.obstacle {
        return Some(obstacle.describe()).filter(|it| it.code != Code::DamagedArchive);
    }
    let hint = if name.ends_with(".PCX") {
        "add the file, or correct the name"
    } else {
        "the name must end with `.pcx`"
    };
    let warning = Code::MissingDependentFile.warning(format!("there is no file {name}"), hint);
    (presence.theaters == 0).then(|| warning.in_series(&name, &name))
}

/// Only aircraft fly as they do, and only vehicles drive or sail.
pub(super) fn kind_with_locomotor(guid: &[u8]) -> Option<Kind> {
    let kinds = [
        ("{4A582746", Class::Aircraft),
        ("{4A582741", Class::Vehicle),
        ("{2BEA74E1", Class::Vehicle),
    ];
    let starts_with = |start: &str| {
        guid.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start.as_bytes()))
    };
    kinds.into_iter().find(|(start, _)| starts_with(start)).map(|(_, class)| Kind::Baked(class))
}

/// The warning for a `Verses` of `n_items`, where the game has `n_armours`.
pub(super) fn verses(text: &[u8], n_items: usize, n_armours: usize) -> Option<Diagnostic> {
    if !text.contains(&b'%') && value::list(text, usize::MAX).any(|item| trim(item) == b"100") {
        let message = "without `%` these are factors, so 100 is a hundred times the damage";
        return Some(Code::UnreadableValue.warning(message, "write `%` after each number"));
    }
    (n_items < n_armours).then(|| {
        let message = format!(
            "`Verses` has {n_items} values and the game reads {n_armours}, which crashes it"
        );
        Code::UnreadableValue
            .warning(message, "give one for each armour")
            .with_urgency(Urgency::Crash)
    })
}
