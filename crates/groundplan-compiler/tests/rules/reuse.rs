//! A bake that uses what an earlier one left gives what a fresh bake gives.

use groundplan_compiler::{Compiled, compile};
use groundplan_project::{Discovery, Workspace};

use crate::support::*;

fn rebake(workspace: &mut Workspace, previous: Option<&Compiled>) -> Compiled {
    let Discovery::Ready { input, .. } = workspace.load().discovery.unwrap() else {
        panic!("a file is missing")
    };
    compile(input, previous)
}

/// A type that may have a parent in another file or in the rules, and may have a mistake in it.
fn definition(rng: &mut fastrand::Rng, number: usize) -> String {
    let line = match rng.u8(..12) {
        0..5 if number > 0 => format!("extends = 't{}'", rng.usize(..number)),
        5 => "extends = 'GAHUT'".to_owned(),
        6 => "image = 'GAHUT'".to_owned(),
        7 => "image = 'gahut'".to_owned(),
        8 => "cells = [[0, 0], [0, 0]]".to_owned(),
        _ => format!("foundation = '{}x1'", rng.u8(1..4)),
    };
    format!("[building.t{number}]\n{line}\nproperties.k{} = {}\n", rng.u8(..3), rng.u8(..))
}

#[test]
fn after_each_random_edit_the_pack_and_the_diagnostics_are_those_of_a_fresh_bake() {
    let project =
        Project::listed("yr", "BuildingTypes", "GAHUT", "", "").setting("art_search = ['art']");
    project.write("art/.keep", "");
    let (mut workspace, mut rng) = (project.workspace(), fastrand::Rng::with_seed(9));
    let (mut previous, mut n_packs) = (None, 0);
    for _ in 0..400 {
        let file = rng.usize(..4);
        match rng.u8(..20) {
            0 => project.remove(&format!("{file}.toml")),
            1 => project.write("art.ini", format!("[GAHUT]\nFoundation={}x2\n", rng.u8(1..4))),
            2 => project.write("art/GGHUT.SHP", ""),
            3 => project.remove("art/GGHUT.SHP"),
            _ => project.write(
                &format!("{file}.toml"),
                String::from_iter((3 * file..3 * file + 3).map(|n| definition(&mut rng, n))),
            ),
        }
        let (warm, cold) =
            (rebake(&mut workspace, previous.as_ref()), rebake(&mut project.workspace(), None));
        assert!(warm.pack == cold.pack);
        assert_eq!(format!("{:#?}", warm.diagnostics), format!("{:#?}", cold.diagnostics));
        n_packs += usize::from(warm.pack.is_some());
        previous = Some(warm);
    }
    assert!(n_packs > 200);
}
