//! Works out what became of each line that bore on a type or on its ancestors.

use std::iter;

use foldhash::{HashMap, HashSet};

use super::{
    provenance::{Topic, Verdict},
    ty::Type,
};
use crate::{
    base::{Span, Spanned},
    engine::Engine,
    schema::{FieldId, Property, Slot},
};

/// Where one type's values came from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The list row, key or table that made it.
    pub declared: Span,
    /// Every line that bore on it, in the order read.
    pub facts: Vec<Fact>,
}

/// One line that bore on a type, or was meant to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fact {
    /// The value concerned, by its name in definitions.
    pub field: String,
    /// The key and its value as written.
    pub span: Span,
    /// What became of the line.
    pub verdict: Verdict,
    /// The type or section from which it was inherited.
    pub inherited_from: Option<String>,
}

pub(super) fn explain(ty: &Type, engine: &Engine, carried_keys: &[Spanned<String>]) -> Explanation {
    let name_of = |topic| match topic {
        Topic::Field(FieldId::FOUNDATION) => "footprint".to_owned(),
        Topic::Field(field) => field.name.to_owned(),
        Topic::CarriedKey(index) => format!("properties.{}", carried_keys[usize::from(index)]),
    };
    // Lines are visited newest first. For each field, this holds the verdict that replaces `Used`
    // on the lines still to come.
    let mut fates = HashMap::default();
    if let Some(reason) = ty.notes.idle_new_theater {
        let fate = Verdict::Ignored(reason.explain(engine).into());
        fates.insert(name_of(FieldId::NEW_THEATER.into()), fate);
    }
    if engine.never_base_normal.iter().any(|id| ty.id.value.is(id)) {
        let fate = Verdict::Ignored("the game turns it off for this ID".into());
        fates.insert(name_of(FieldId::BASE_NORMAL.into()), fate);
    }

    if ty.values.name(Slot::ArtImage).is_none() {
        fates.insert(name_of(FieldId::ART_IMAGE.into()), Verdict::Overridden);
    }

    let (mut facts, mut seen) = (Vec::new(), HashSet::default());
    for owner in iter::successors(Some(ty), |heir| heir.parent.as_deref()) {
        let ancestor = (owner.key != ty.key).then(|| owner.id.to_string());
        let mut add = |mut fact: Fact, overrides: bool| {
            if let Some(fate) = fates.get(&fact.field).filter(|_| fact.verdict == Verdict::Used) {
                fact.verdict = Verdict::clone(fate);
            }
            if overrides {
                fates.insert(fact.field.clone(), Verdict::Overridden);
            }
            // Every pass that has the type's section reads its art again.
            if seen.insert((fact.field.clone(), fact.span)) {
                facts.push(fact);
            }
        };
        // A key that is a built-in field too is explained as that.
        let explained: HashSet<_> = owner.lines.iter().map(|line| line.span).collect();
        let key_lines = owner.key_lines.iter().filter(|(_, line)| !explained.contains(&line.span));
        let lines = (owner.lines.iter().map(|line| (None, line)))
            .chain(key_lines.map(|(key, line)| (Some(key), line)));
        for (key, line) in lines.rev() {
            let section = line.parent_section.as_ref().map(|name| format!("[{name}]"));
            let fact = |field, span| Fact {
                field,
                span,
                verdict: line.verdict.clone(),
                inherited_from: section.clone().or_else(|| ancestor.clone()),
            };
            if let Some(key) = key {
                add(fact(format!("properties.{key}"), line.span), true);
                continue;
            }
            if line.topic != FieldId::PROPERTIES.into() {
                add(fact(name_of(line.topic), line.span), line.overrides);
                continue;
            }
            for member in
                owner.own_properties().rev().filter(|it| it.key_span.file == line.span.file)
            {
                // Tables merge, so the parent's line still counts.
                let overrides = !matches!(member.value.value, Property::Table(_));
                let span = member.key_span.through(member.value.span);
                let mut fact = fact(format!("properties.{}", member.key), span);
                if ty.values.properties.get(&member.key).is_none() {
                    fact.verdict = Verdict::Ignored("an heir or a patch unsets it".into());
                }
                add(fact, overrides);
            }
        }
    }
    facts.reverse();
    Explanation { declared: ty.id.span, facts }
}
