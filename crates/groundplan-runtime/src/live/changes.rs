//! What a reload changed.

use groundplan_pack::{Change, Pack, TypeKey};

/// The types that differ from those of the pack that the game had before. Each list is sorted.
///
/// A type whose index alone has shifted is in none of them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    /// New types.
    pub added: Vec<TypeKey>,
    /// Types that are gone.
    pub removed: Vec<TypeKey>,
    /// Types with other values.
    pub changed: Vec<TypeKey>,
}

impl Changes {
    pub(super) fn between(old: &Pack<'_>, new: &Pack<'_>) -> Self {
        let mut changes = Self::default();
        for change in Change::between(old, new) {
            match change {
                Change::Added(ty) => changes.added.push(ty.key()),
                Change::Removed(ty) => changes.removed.push(ty.key()),
                Change::Changed { new, .. } => changes.changed.push(new.key()),
                _ => {}
            }
        }
        [&mut changes.added, &mut changes.removed, &mut changes.changed]
            .into_iter()
            .for_each(|keys| keys.sort_unstable());
        changes
    }
}
