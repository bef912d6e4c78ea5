//! Keeps a small project from growing without bound through inheritance or shared sections.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::base::{
    Diagnostic,
    limits::{MAX_REPEATED_VALUES, MAX_TYPES},
    over_limit,
};

/// Amounts up to this are not counted. Otherwise all threads would write to one counter for every
/// type.
const NEGLIGIBLE: usize = 32;

/// Counts the values that types take from their parents, and from sections that others may use too.
#[derive(Default)]
pub(super) struct Budget(AtomicU64);

impl Budget {
    /// Counts the values that one type takes at one time, and returns how many counted.
    #[inline]
    pub fn spend(&self, n_values: usize) -> usize {
        if n_values <= NEGLIGIBLE {
            return 0;
        }
        self.0.fetch_add(n_values as u64, Relaxed);
        n_values
    }

    /// Whether the bake is going to be refused, so that further work is pointless.
    #[inline]
    pub fn is_spent(&self) -> bool {
        self.0.load(Relaxed) > MAX_REPEATED_VALUES
    }

    pub fn check(&self) -> Result<(), Box<Diagnostic>> {
        if !self.is_spent() {
            return Ok(());
        }
        let what = "inheritance and shared sections multiply into too many values";
        let hint = "keep a large table or a long text in one type, and refer to that by ID";
        Err(over_limit(what, MAX_REPEATED_VALUES, hint).into())
    }
}

pub(super) fn check_type_count(n_types: usize) -> Result<(), Box<Diagnostic>> {
    match n_types {
        ..=MAX_TYPES => Ok(()),
        _ => Err(over_limit("there are too many types", MAX_TYPES, "split the project").into()),
    }
}
