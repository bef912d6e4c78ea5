use std::fs;

use crate::support::*;

fn project() -> Project {
    let project = Project::listed(
        "ares",
        "BuildingTypes",
        "GAHUT",
        "[#include]\n0=more/x.ini",
        "[GAHUT]\nFoundation=4x3",
    )
    .setting("art_search = ['../art']");
    project
        .with("more/x.ini", "[GAHUT]\nGate=yes")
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

/// Writes a script by another process, so that no thread here holds it open while it is run.
#[cfg(unix)]
fn install(project: &Project, name: &str, script: &str) {
    let mut command = std::process::Command::new("sh");
    command
        .args(["-c", "printf %s \"$0\" > \"$1\" && chmod +x \"$1\"", script])
        .arg(project.path(name));
    assert!(command.status().unwrap().success());
}

#[cfg(unix)]
#[test]
fn a_source_that_is_changed_or_added_after_the_last_trial_has_read_it_is_noticed() {
    for name in ["a.toml", "new.toml"] {
        let project = project();
        project.bake();
        let edit = format!("echo '[vehicle.z]' >> '{}'", project.src(name).display());
        install(
            &project,
            "editor",
            &format!("#!/bin/sh\n'{BINARY}' \"$@\" && if [ \"$USER\" = another ]; then {edit}; fi"),
        );
        project.run(&["verify", "--with", "./editor"]).says(1, "disturbed:").says(1, name);
    }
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
    let project = Project::toml("[building.a]\nfoundation = '4x3'");
    let other = Project::toml("[building.a]\nfoundation = '3x3'");
    project.bake();
    for (condition, trial) in faults {
        let script = format!(
            "#!/bin/sh\nif {condition}; then shift 2; set -- bake '{}' \"$@\"; fi\nexec '{BINARY}' \"$@\"",
            other.src("").display()
        );
        install(&project, "unstable", &script);
        let run = Run::of(project.command(&["verify", "--with", "./unstable"]).env("CANARY", "1"));
        run.says(1, "unstable:").says(1, trial).says(1, "building a: 4x3 → 3x3");
    }
}

#[test]
fn the_committed_pack_is_what_the_sample_bakes_to() {
    Run::of(Project::new().command(&["verify", "--deny-warnings"]).current_dir(repository()))
        .says(0, "verified");
}
