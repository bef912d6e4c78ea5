//! Warns of a property that is unlike the rest of its class, where the class has no schema.

use std::sync::Arc;

use foldhash::HashMap;

use crate::{
    base::{Code, Diagnostic, suggest},
    model::{Model, Type},
    schema::{Member, Property},
};

/// A rare name is compared with this many of the commonest.
const MAX_COMMON_NAMES: usize = 200;
/// How many lines are reported for one name.
const MAX_REPORTS: usize = 20;
/// The kinds of value, by [`kind_of`]. Where two are equally common, the earlier is taken as meant.
const N_KINDS: usize = 6;

/// Every line of one class that writes one property.
struct Usage<'m> {
    name: &'m str,
    /// For each kind of value, how many lines have it and the first of them.
    kinds: [(usize, Vec<(&'m Type, &'m Member)>); N_KINDS],
}

pub(super) fn check(model: &Model) -> Vec<Diagnostic> {
    let classes = model.types.chunk_by(|a, b| a.class_number == b.class_number);
    let mut warnings = Vec::new();
    if model.schema().is_incomplete {
        return warnings;
    }
    for types in classes
        .filter(|types| !model.schema().shapes[usize::from(types[0].class_number)].is_declared)
    {
        let mut usages = usages_in(types);
        usages.sort_by_key(|usage| std::cmp::Reverse(usage.count()));
        for (rank, usage) in usages.iter().enumerate() {
            let meant = usages[..rank.min(MAX_COMMON_NAMES)]
                .iter()
                .find(|common| usage.is_slip_for(common));
            warnings.extend(meant.into_iter().flat_map(|meant| usage.report_name(meant)));
            warnings.extend(usage.report_kinds());
        }
    }
    warnings
}

fn usages_in(types: &[Arc<Type>]) -> Vec<Usage<'_>> {
    let (mut usages, mut positions) = (Vec::<Usage<'_>>::new(), HashMap::default());
    // The keys of an INI type have the types that the engine gives them.
    for ty in types.iter().filter(|ty| ty.values.set_by_definitions != 0) {
        for member in ty.own_properties().filter(|member| !member.is_bare) {
            let position = *positions.entry(member.key.as_str()).or_insert_with(|| {
                usages.push(Usage { name: &member.key, kinds: Default::default() });
                usages.len() - 1
            });
            let (count, lines) = &mut usages[position].kinds[kind_of(&member.value.value)];
            *count += 1;
            if *count <= MAX_REPORTS {
                lines.push((ty, member));
            }
        }
    }
    usages
}

fn kind_of(value: &Property) -> usize {
    match value {
        Property::Integer(_) => 0,
        Property::Float(_) => 1,
        Property::Boolean(_) => 2,
        Property::Table(_) => 3,
        Property::Array(_) => 4,
        _ => 5,
    }
}

impl<'m> Usage<'m> {
    fn count(&self) -> usize {
        self.kinds.iter().map(|(count, _)| count).sum()
    }

    fn lines(&self) -> impl Iterator<Item = &(&'m Type, &'m Member)> {
        self.kinds.iter().flat_map(|(_, lines)| lines)
    }

    fn is_slip_for(&self, common: &Self) -> bool {
        // One wrong letter makes another word as often as not, as in `wood` and `wool`.
        let is_far_rarer = || 4 * self.count() <= common.count();
        let writes_both = |(ty, _): &(&Type, &Member)| {
            ty.own_properties().any(|member| member.key == common.name)
        };
        suggest::is_slip(self.name, common.name, is_far_rarer) && !self.lines().any(writes_both)
    }

    fn report_name(&self, meant: &Self) -> Vec<Diagnostic> {
        let Some((_, usual)) = meant.lines().next() else { return Vec::new() };
        let warnings = self.lines().map(|&(ty, member)| {
            let message = format!(
                "the property `{}` nearly matches `{}`, which another {} has",
                self.name, meant.name, ty.class
            );
            let warning = Code::OddProperty
                .warning(message, "spell both alike, or declare the class in a schema");
            warning.at(member.key_span).also(usual.key_span, "the other spelling").about(ty.key)
        });
        warnings.collect()
    }

    fn report_kinds(&self) -> impl Iterator<Item = Diagnostic> {
        let (usual_kind, (_, usual)) =
            (self.kinds.iter().enumerate().rev().max_by_key(|(_, (count, _))| count))
                .expect("there are kinds");
        let usual = usual[0].1;
        let is_odd = move |(_, member): &&(&Type, &Member)| match (
            &member.value.value,
            &usual.value.value,
        ) {
            // A whole number serves as a float.
            (Property::Integer(_), Property::Float(_)) => false,
            (value, _) => kind_of(value) != usual_kind,
        };
        self.lines().filter(is_odd).map(move |&(ty, member)| {
            let [here, elsewhere] = [member, usual].map(|it| it.value.value.noun());
            let message =
                format!("`{}` is {here} here, but {elsewhere} in another {}", self.name, ty.class);
            let warning = Code::OddProperty
                .warning(message, "write both alike, or declare the class in a schema");
            warning.at(member.value.span).also(usual.value.span, "the other value").about(ty.key)
        })
    }
}
