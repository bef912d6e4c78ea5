//! Westwood's file formats, read as the games read them.
//!
//! - [`ini`] reads rules and art files as bytes and keeps the position of everything.
//! - [`mix`] reads the index of a MIX archive.

pub mod ini;
pub mod mix;
