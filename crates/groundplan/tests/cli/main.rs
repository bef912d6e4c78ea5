//! Tests of the real binary.

mod build_systems;
mod commands;
mod discovery;
#[path = "../../../groundplan-compiler/tests/rules/fixtures.rs"]
mod fixtures;
mod growth;
mod limits;
mod manual;
mod messages;
mod modding;
mod outputs;
mod schemas;
mod show;
mod support;
mod verify;
mod watch;
