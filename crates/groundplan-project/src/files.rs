//! Where files come from.

mod disk;
mod interface;
mod memory;
mod stamp;

pub use disk::Disk;
pub use interface::{Entry, Files};
pub use memory::Memory;
pub use stamp::{Kind, Stamp};
