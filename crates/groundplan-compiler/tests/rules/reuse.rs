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
    let more = match rng.u8(..16) {
        0 => "abstract = true".to_owned(),
        1 => format!("properties.next = 't{}'", rng.usize(..12)),
        _ => String::new(),
    };
    format!("[building.t{number}]\n{line}\n{more}\nproperties.k{} = {}\n", rng.u8(..3), rng.u8(..))
}

#[test]
fn after_each_random_edit_the_pack_and_the_diagnostics_are_those_of_a_fresh_bake() {
    let project = Project::listed("yr", "BuildingTypes", "GAHUT", "", "")
        .setting("art_search = ['art']\npatches = ['patch.toml']");
    project.write("patch.toml", "");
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
            4 => project.write("patch.toml", format!("[building.t{}]\nadjacent = 1", rng.u8(..12))),
            5 => project.write("schema.toml", format!("[schema.classes.building]\nnext = 'building?'\nk0 = 'int?'\nk1 = 'float?'\nk2 = {{ type = 'int', default = {} }}", rng.u8(..))),
            6 => project.remove("schema.toml"),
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
    assert!(n_packs > 150);
}
