//! The C interface. `include/groundplan.h` is generated from this crate, and its opening comment
//! states the rules for pointers, lists and threads on which every function here relies.
#![allow(
    unsafe_code,
    clippy::missing_safety_doc,
    reason = "the header states one contract for all"
)]
#![allow(missing_docs, reason = "plain fields and variants are named after their Rust originals")]

pub mod boundary;
pub mod casualties;
pub mod ground;
pub mod hex;
pub mod live;
pub mod nodes;
pub mod pack;
pub mod properties;
pub mod saves;
pub mod square;
pub mod types;
pub mod values;
pub mod version;
pub mod zones;
