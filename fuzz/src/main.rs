//! The entry point for `cargo fuzz`. `GROUNDPLAN_FUZZ` names the target.
#![no_main]

use std::sync::LazyLock;

use groundplan_fuzz::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = std::env::var("GROUNDPLAN_FUZZ").unwrap_or_default();
    TARGETS.iter().find(|target| target.name == name).expect("GROUNDPLAN_FUZZ names a target")
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| (TARGET.run)(bytes));
