//! Finds a project's files, parses them, and keeps whatever a change has not touched.
//!
//! A [`Workspace`] turns a folder into the compiler's input. It sees the folder through the
//! [`Files`] trait, and writes nothing.
//!
//! ```
//! use std::sync::Arc;
//!
//! use groundplan_project::{Discovery, Memory, Options, Workspace};
//!
//! let files = Memory::default();
//! files.write("game/shed.toml", "[building.shed]");
//! let mut workspace = Workspace::new(Arc::new(files), Options::new("game"));
//! let Discovery::Ready { input, .. } = workspace.load().discovery? else { unreachable!() };
//! assert!(groundplan_compiler::compile(input, None).pack.is_some());
//! # Ok::<(), groundplan_project::Error>(())
//! ```

mod cache;
mod error;
mod files;
mod find;
mod inputs;
mod listing;
mod loader;
mod options;
mod parse;
mod patterns;
mod tree;
mod workspace;

pub use error::Error;
pub use files::{Disk, Entry, Files, Kind, Memory, Stamp};
pub use find::Layout;
pub use inputs::{InputFile, Inputs};
pub use options::{BaselineChoice, Options};
pub use workspace::{Discovery, Loaded, Workspace};
