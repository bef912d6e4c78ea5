//! Projects on disk: bakes them, and publishes the result.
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

mod bake;
pub mod build_script;
mod codegen;
mod depfile;
pub mod destination;
pub mod diff;
pub mod dump;
mod outputs;
mod project;
pub mod render;
mod replace;
pub mod verify;
#[cfg(feature = "watch")]
pub mod watch;

pub use bake::Bake;
pub use groundplan_compiler::{Code, Diagnostic, Engine, Severity, Urgency};
pub use groundplan_project::{BaselineChoice, Error, Inputs, Layout};
pub use outputs::{Outputs, Published};
pub use project::{PACK_FILE_NAME, Project};
