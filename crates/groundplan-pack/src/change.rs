//! What differs between two packs.

use crate::{Pack, Type, comparison::Comparison};

/// What became of one type between two packs. Types are matched by key.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Change<'a> {
    /// It is only in the new pack.
    Added(Type<'a>),
    /// It is only in the old pack.
    Removed(Type<'a>),
    /// Some of its values differ.
    Changed {
        /// As it was.
        old: Type<'a>,
        /// As it is.
        new: Type<'a>,
    },
    /// Only its index differs.
    Renumbered {
        /// As it was.
        old: Type<'a>,
        /// As it is.
        new: Type<'a>,
    },
}

impl<'a> Change<'a> {
    /// Every change: those in the new pack in its order, and then the removals.
    pub fn between(old: &'a Pack<'a>, new: &'a Pack<'a>) -> impl Iterator<Item = Self> {
        let comparison = Comparison::new(old, new);
        let present = new.types().filter_map(move |new| match old.by_key(new.key()) {
            None => Some(Self::Added(new)),
            Some(old) if !comparison.are_equal(old, new) => Some(Self::Changed { old, new }),
            Some(old) => (old.index() != new.index()).then_some(Self::Renumbered { old, new }),
        });
        present.chain(old.types().filter(|old| new.by_key(old.key()).is_none()).map(Self::Removed))
    }
}
