//! Tells a renamed type from one that is gone and another that is new.

use foldhash::{HashMap, HashSet};
use groundplan_pack::{Change, Pack, Type, Value};
use serde_json::{Value as Json, value::RawValue};

/// How many removed types are compared with each added one, besides that which had its index.
const MAX_COMPARED: usize = 200;
/// With fewer properties than this, two types can be alike by chance.
const MIN_PROPERTIES: usize = 2;

pub(super) struct Renames<'p> {
    /// Each as it was and as it is.
    pub pairs: Vec<[Type<'p>; 2]>,
    /// The class and the ID of each of those.
    involved: HashSet<(&'p str, &'p str)>,
    /// Each old ID with the new one.
    ids: HashSet<[&'p str; 2]>,
}

impl<'p> Renames<'p> {
    pub fn between(old: &'p Pack<'p>, new: &'p Pack<'p>) -> Self {
        let (mut added, mut removed) = (Vec::new(), HashMap::<_, Vec<_>>::default());
        for change in Change::between(old, new) {
            match change {
                Change::Added(ty) => added.push(ty),
                Change::Removed(ty) => removed.entry(ty.class_name()).or_default().push(ty),
                _ => {}
            }
        }
        let mut pairs = Vec::new();
        for new in added {
            let Some(candidates) = removed.get_mut(new.class_name()) else { continue };
            let same_index = candidates.binary_search_by_key(&new.index(), |ty| ty.index()).ok();
            let mut positions = same_index.into_iter().chain(0..candidates.len().min(MAX_COMPARED));
            let aliased =
                new.aliases().find_map(|key| candidates.iter().position(|it| it.key() == key));
            if let Some(position) =
                aliased.or_else(|| positions.find(|&position| are_alike(candidates[position], new)))
            {
                pairs.push([candidates.remove(position), new]);
            }
        }
        let involved = pairs.iter().flatten().map(|ty| (ty.class_name(), ty.id())).collect();
        Self { involved, ids: pairs.iter().map(|pair| pair.map(Type::id)).collect(), pairs }
    }

    pub fn involves(&self, class: &str, id: &str) -> bool {
        self.involved.contains(&(class, id))
    }

    /// Whether two values differ only in that they name a renamed type.
    pub fn explains(&self, old: &RawValue, new: &RawValue) -> bool {
        let [old, new] = [old, new].map(|it| serde_json::from_str(it.get()).unwrap_or_default());
        !self.pairs.is_empty() && old != new && self.are_same(&old, &new)
    }

    fn are_same(&self, old: &Json, new: &Json) -> bool {
        match (old, new) {
            (Json::String(old), Json::String(new)) => {
                old == new || self.ids.contains(&[old.as_str(), new])
            }
            (Json::Array(old), Json::Array(new)) => {
                old.len() == new.len()
                    && old.iter().zip(new).all(|(old, new)| self.are_same(old, new))
            }
            _ => old == new,
        }
    }
}

/// Whether nine tenths of the properties of the one that has more are the other's too. At the same
/// index, it is enough that three quarters of the old one's are kept.
fn are_alike(old: Type<'_>, new: Type<'_>) -> bool {
    let (before, after) = (old.properties(), new.properties());
    let is_kept = |(key, value): &(&str, Value<'_>)| {
        after.get(key).is_some_and(|it| {
            it == *value || it.as_str().is_some() && it.as_str() == value.as_str()
        })
    };
    let n_kept = before.iter().filter(is_kept).count();
    n_kept >= MIN_PROPERTIES && 10 * n_kept >= 9 * before.len().max(after.len())
        || old.index() == new.index() && n_kept > 0 && 4 * n_kept >= 3 * before.len()
}
