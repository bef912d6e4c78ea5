use std::{fs, process::Stdio};

use crate::support::*;

#[test]
fn bake_prints_the_hash_that_the_pack_has() {
    let project = Project::toml("[building.a]");
    let hash = project.bake().dump["hash"].as_str().unwrap().to_owned();
    project.run(&["bake"]).says(0, &format!("hash {hash}"));
}

#[test]
fn check_writes_nothing() {
    let project = Project::toml("[building.a]");
    project.run(&["check"]).says(0, "checked 1 type");
    assert!(!project.path("build_out").exists());
}

#[test]
fn bad_usage_and_failures_to_write_are_status_2() {
    let project = Project::toml("[building.a]");
    project.run(&["bake", "--engine", "doom"]).says(2, "possible values");
    project.run(&["bake", "--out", "assets_src/types.toml"]).says(2, "cannot write");
    project.run(&["dump", "nothing.pack"]).says(2, "cannot read nothing.pack");
}

#[test]
fn a_truncated_altered_newer_or_foreign_pack_is_a_clear_error() {
    let project = Project::toml("[building.a]");
    let good = project.bake().bytes;
    let changed = |at: usize| [&good[..at], &[good[at] + 1], &good[at + 1..]].concat();
    let cases = [
        (good[..100].to_vec(), "truncated"),
        (changed(100), "checksum"),
        ([&good[..8], &[99], &good[9..]].concat(), "format version 99"),
        (changed(0), "not a groundplan pack"),
    ];
    for (bytes, cause) in cases {
        fs::write(project.path("bad.pack"), bytes).unwrap();
        project.run(&["dump", "bad.pack"]).says(1, cause);
    }
}

/// The fixture must never be baked again: it stands for what users have stored.
#[test]
fn a_stored_pack_of_format_1_opens_whole() {
    let pack = repository().join("crates/groundplan/tests/stored/format-1.pack");
    insta::assert_snapshot!(Project::new().run(&["dump", pack.to_str().unwrap()]).stdout);
}

#[test]
fn diff_names_types_and_fields_as_text_and_json() {
    let project = Project::toml(indoc! {"
        [building.b]
        foundation = '4x3'
        properties.cost = 1
        [building.c]
        [vehicle.gone]
    "});
    project.run(&["bake", "--out", "old"]);
    project.write(
        "types.toml",
        lines(indoc! {"
            [building.a]
            [building.b]
            foundation = '3x3'
            properties.cost = 2
            [building.c]
        "}),
    );
    project.bake();
    let expected = "building a: added\nbuilding b: 4x3 → 3x3\nbuilding b: index 0 → 1\nbuilding b: properties.cost 1 → 2\nvehicle gone: removed\nbuilding c: index 1 → 2\n";
    assert_eq!(project.run(&["diff", "old/groundplan.pack", PACK]).says(1, "").stdout, expected);
    let json = project.run(&["diff", "old/groundplan.pack", PACK, "--json"]).json();
    assert_eq!(
        json["types"][1]["fields"][2],
        json!({"field": "properties.cost", "old": 1, "new": 2})
    );
    project.run(&["diff", PACK, PACK]).says(0, "identical");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let project =
        Project::toml(&(0..500).map(|n| format!("[building.t{n}]\n")).collect::<String>());
    project.bake();
    let mut child = project
        .command(&["dump", PACK])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn init_starts_a_project_that_bakes_and_never_overwrites() {
    let project = Project::new();
    project.run(&["init", "game"]).says(0, "types.toml");
    project.run(&["bake", "game", "--deny-warnings"]).says(0, "5 types");
    fs::write(project.path("game/groundplan.toml"), "mine").unwrap();
    project.run(&["init", "game"]).says(2, "never overwrites");
    assert_eq!(fs::read(project.path("game/groundplan.toml")).unwrap(), b"mine");
}

#[test]
fn init_pins_what_was_inferred_for_a_mod() {
    let project =
        Project::new().with("INI/RulesMD.ini", "[Animations]\n+=A").with("INI/artmd.ini", "");
    let inferred = project.bake().bytes;
    project.run(&["init"]).says(0, "groundplan.toml");
    let manifest = fs::read_to_string(project.src("groundplan.toml")).unwrap();
    assert!(
        manifest.contains("engine = \"ares\"")
            && manifest.contains("rules = [\"INI/RulesMD.ini\"]"),
        "{manifest}"
    );
    assert!(project.bake().bytes == inferred && !project.src("types.toml").exists());
}

#[test]
fn every_command_has_help_with_an_example_and_completions() {
    let project = Project::new();
    let completions = project.run(&["completions", "bash"]).stdout;
    for command in
        ["bake", "check", "watch", "verify", "dump", "diff", "show", "report", "init", "schema"]
    {
        project.run(&[command, "--help"]).says(0, &format!("\n  groundplan {command}"));
        assert!(completions.contains(command));
    }
}

#[test]
fn the_report_is_self_contained_escaped_and_the_same_everywhere() {
    let page = |jobs: &str| {
        let project = Project::toml("[building.'</script><img src=x>']\ncells = [[0, 0], [0, 0]]")
            .manifest("theaters = ['<b>']");
        project
            .run(&["report", project.src("").to_str().unwrap(), "--jobs", jobs])
            .says(0, "report.html");
        fs::read_to_string(project.path("build_out/report.html")).unwrap()
    };
    let html = page("1");
    assert!(html == page("3"));
    assert!(
        !html.contains("<img")
            && !html.contains("><b><")
            && !html.contains("src=\"")
            && html.matches("</script>").count() == 2
    );
}

#[test]
fn a_report_that_has_not_changed_is_left_alone() {
    let project = Project::toml("[building.a]\nadjacent = 1");
    let path = project.path("build_out/report.html");
    let is_left = || {
        let report = fs::File::options().write(true).open(&path).unwrap();
        report.set_modified(std::time::UNIX_EPOCH).unwrap();
        drop(report);
        project.run(&["report"]).says(0, "report.html");
        fs::metadata(&path).unwrap().modified().unwrap() == std::time::UNIX_EPOCH
    };
    project.run(&["report"]).says(0, "report.html");
    assert!(is_left());
    project.write("types.toml", "[building.a]\nadjacent = 2");
    assert!(!is_left());
    assert_eq!(fs::read_dir(project.path("build_out")).unwrap().count(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn work_of_over_a_second_shows_progress_on_a_terminal_only() {
    use std::{fs::File, io::Read, os::unix::fs::PermissionsExt};

    use rustix::pty;

    let project = Project::toml("[building.hut]");
    project.bake();
    let slow = project.path("slow.sh");
    let script =
        format!("#!/bin/sh\n/bin/sleep 0.3\nexec '{}' \"$@\"\n", env!("CARGO_BIN_EXE_groundplan"));
    std::fs::write(&slow, script).unwrap();
    std::fs::set_permissions(&slow, PermissionsExt::from_mode(0o755)).unwrap();
    let verify = ["verify", "--with", slow.to_str().unwrap()];
    assert_eq!(project.run(&verify).says(0, "verified").stderr, "");

    let screen = pty::openpt(pty::OpenptFlags::RDWR | pty::OpenptFlags::NOCTTY).unwrap();
    pty::unlockpt(&screen).unwrap();
    let name = pty::ptsname(&screen, []).unwrap().into_string().unwrap();
    let terminal = File::options().write(true).open(name).unwrap();
    Run::of(project.command(&verify).stderr(terminal)).says(0, "verified");
    let mut shown = Vec::new();
    // A closed terminal ends with an error, not with an end of file.
    _ = File::from(screen).read_to_end(&mut shown);
    assert!(String::from_utf8_lossy(&shown).contains("verifying... 1."), "{shown:?}");
}
