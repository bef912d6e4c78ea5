use std::fs;

use crate::support::*;

fn project() -> Project {
    let project = Project::listed(
        "ares",
        "BuildingTypes",
        "GAHUT",
        "[#include] / 0=more/x.ini",
        "[GAHUT] / Foundation=4x3",
    )
    .setting("art_search = ['../art']");
    project
        .with("more/x.ini", "[GAHUT] / Gate=yes")
        .with("a.toml", "[vehicle.a]")
        .with("b.toml", "[vehicle.b]")
        .with("../art/GGHUT.SHP", "")
}

#[test]
fn a_current_pack_is_verified_and_its_folder_is_left_alone() {
    let project = project();
    project.run(&["bake", "--out", "assets_src/out"]);
    project.write("out/notes.toml", "not a definition");
    let listing = || {
        fs::read_dir(project.src("out"))
            .unwrap()
            .map(|it| it.unwrap().metadata().unwrap().modified().unwrap())
            .collect::<Vec<_>>()
    };
    let before = listing();
    project.run(&["verify", "--out", "assets_src/out"]).says(0, "verified");
    assert_eq!(listing(), before);
}

#[test]
fn a_missing_stale_or_damaged_pack_is_told_apart() {
    let project = project();
    project.run(&["verify"]).says(1, "missing:");
    let good = project.bake().bytes;
    project.write("art.ini", "[GAHUT]\nFoundation=3x3");
    project.run(&["verify"]).says(1, "stale:").says(1, "GAHUT: 4x3 → 3x3");
    fs::write(project.path(PACK), &good[..good.len() - 1]).unwrap();
    project.run(&["verify"]).says(1, "damaged:");
}

/// Each stand-in for the binary bakes another footprint under one condition.
#[cfg(unix)]
#[test]
fn an_injected_instability_of_each_kind_is_caught() {
    let faults = [
        ("echo \"$*\" | grep -q 'jobs 7'", "seven threads"),
        ("echo \"$*\" | grep -q shuffle", "another order"),
        ("echo \"$2\" | grep -q 'another folder'", "another folder"),
        ("[ -z \"$CANARY\" ]", "another environment"),
    ];
    let project = Project::toml("[building.a] / foundation = '4x3'");
    let other = Project::toml("[building.a] / foundation = '3x3'");
    project.bake();
    for (condition, trial) in faults {
        let script = format!(
            "#!/bin/sh\nif {condition}; then shift 2; set -- bake '{}' \"$@\"; fi\nexec '{BINARY}' \"$@\"",
            other.src("").display()
        );
        // Written by another process, so that no thread here holds it open while it is run.
        let install = std::process::Command::new("sh")
            .args(["-c", "printf %s \"$0\" > \"$1\" && chmod +x \"$1\"", &script])
            .arg(project.path("unstable"))
            .status();
        assert!(install.unwrap().success());
        let run = Run::of(project.command(&["verify", "--with", "./unstable"]).env("CANARY", "1"));
        run.says(1, "unstable:").says(1, trial).says(1, "building a: 4x3 → 3x3");
    }
}

#[test]
fn the_committed_pack_is_what_the_sample_bakes_to() {
    Run::of(Project::new().command(&["verify", "--deny-warnings"]).current_dir(repository()))
        .says(0, "verified");
}
