//! What the writers of all columns share.

use groundplan_pack::layout::Run;

/// Appends `rows` to a column, and says where they went.
#[inline]
pub(super) fn append<T>(column: &mut Vec<T>, rows: impl IntoIterator<Item = T>) -> Run {
    let start = column.len();
    column.extend(rows);
    Run::between(start, column.len())
}
