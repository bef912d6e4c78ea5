//! Bakes on every change.
//!
//! The watcher looks at the whole project once a second, and that alone keeps the pack right.
//! Events from the system only make it look sooner.

mod pending;
mod subscription;
mod watcher;
mod writers;

pub use watcher::{Remote, Report, Watcher};
