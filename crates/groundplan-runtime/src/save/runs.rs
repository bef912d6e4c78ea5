//! One byte for each cell, stored by its runs.

/// Pairs of a length and a value. An empty list stands for all zeros.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(super) struct Runs(Vec<(u32, u8)>);

impl Runs {
    pub fn new(values: impl IntoIterator<Item = u8>) -> Self {
        let mut runs = Vec::<(u32, u8)>::new();
        for value in values {
            match runs.last_mut() {
                Some((len, last)) if *last == value => *len += 1,
                _ => runs.push((1, value)),
            }
        }
        Self(if matches!(runs[..], [(_, 0)]) { Vec::new() } else { runs })
    }

    pub fn is_all_zero(&self) -> bool {
        self.0.is_empty()
    }

    /// `None` unless there are exactly `n_cells` values, and none is greater than `max`.
    pub fn expand(&self, n_cells: usize, max: u8) -> Option<Vec<u8>> {
        if self.is_all_zero() {
            return Some(vec![0; n_cells]);
        }
        let total: u64 = self.0.iter().map(|&(len, _)| u64::from(len)).sum();
        (total == n_cells as u64 && self.0.iter().all(|&(_, value)| value <= max)).then(|| {
            self.0
                .iter()
                .flat_map(|&(len, value)| std::iter::repeat_n(value, len as usize))
                .collect()
        })
    }
}
