//! What a builder game needs: layers, doors, ground rules, zones that follow, saves and reloads.

mod examples;
mod histories;
mod naive;
mod saves;
#[path = "../support/mod.rs"]
mod support;
