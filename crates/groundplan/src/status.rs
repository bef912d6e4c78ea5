//! The exit status.

/// How a command ended, if it could do its work. Bad usage and failures to read or write give 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Success = 0,
    /// Errors in the sources or in a pack, or a difference.
    Problems = 1,
}
