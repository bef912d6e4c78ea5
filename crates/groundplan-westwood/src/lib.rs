//! Westwood's file formats, read as the games read them.
//!
//! - [`ini`] reads rules and art files as bytes and keeps the position of everything.
//! - [`mix`] reads the index of a MIX archive.
//! - [`ancestry`] finds cycles and overlong chains in anything that inherits.

pub mod ancestry;
mod checksum;
pub mod ini;
pub mod mix;
