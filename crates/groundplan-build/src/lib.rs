//! Projects on disk: finds the sources, bakes them, and publishes the result.
//!
//! From a `build.rs`, call [`build_script::bake`]. From other code, start with a [`Project`].
//!
//! ```no_run
//! use groundplan_build::{Outputs, Project};
//!
//! let project = Project::new("assets_src", "build_out");
//! let bake = project.bake()?;
//! bake.publish(&project, &Outputs::default())?;
//! # Ok::<(), groundplan_build::Error>(())
//! ```

pub mod build_script;
mod codegen;
mod depfile;
pub mod diff;
mod discover;
pub mod dump;
mod error;
mod inputs;
mod project;
pub mod publish;
pub mod render;
pub mod verify;
#[cfg(feature = "watch")]
pub mod watch;

pub use discover::Layout;
pub use error::Error;
pub use groundplan_compiler::{Code, Diagnostic, Engine, Severity};
pub use inputs::Inputs;
pub use project::{Bake, Outputs, PACK_FILE_NAME, Project, Published};
