//! How diagnostics reach the terminal.

use crate::support::*;

fn hut(engine: &str, rules: &str, art: &str) -> Project {
    Project::listed(engine, "BuildingTypes", "GAHUT", rules, &format!("[GAHUT]\nHeight=1\n{art}"))
}

#[test]
fn a_file_is_no_source_folder_but_a_folder_stands_for_its_pack() {
    let project = hut("ts", "", "");
    project.run(&["check", "assets_src/rules.ini"]).says(1, "is a file");
    project.bake();
    project.run(&["diff", "build_out", "build_out"]).says(0, "identical");
}

#[test]
fn a_long_run_of_one_kind_is_summarised_but_not_in_the_short_format() {
    let rows: String = (0..20).map(|n| format!("{n}=CAR{n}\n")).collect();
    let project = Project::ini("ts", &format!("[VehicleTypes]\n{rows}"), "");
    assert_eq!(
        project
            .run(&["check"])
            .says(0, "and 15 more of this kind, at CAR5, CAR6")
            .stderr
            .matches("-->")
            .count(),
        5
    );
    assert_eq!(project.run(&["check", "--message-format", "short"]).stderr.lines().count(), 20);
}

#[test]
fn a_failed_bake_leaves_the_last_good_pack_even_if_only_warnings_are_denied() {
    let project = hut("ts", "", "Foundation=2x2");
    let good = project.bake().bytes;
    project.write("art.ini", "[GAHUT]\nFoundation=9x9");
    project.run(&["bake", "--deny-warnings", "--stamp", "stamp"]).says(1, "--deny-warnings");
    project.write("broken.toml", "[");
    project.run(&["bake"]).says(1, "toml-syntax");
    assert!(project.pack() == good && !project.path("stamp").exists());
}

#[test]
fn text_from_the_sources_cannot_steer_the_terminal() {
    let project = hut("ts", "", "Foundation=a\x1b[2J\u{9B}b");
    for args in [&["check"][..], &["check", "--message-format", "short"], &["show", "GAHUT"]] {
        let run = project.run(args).says(0, "\\u{1b}[2J");
        assert!(!(run.stdout + &run.stderr).contains(['\x1b', '\u{9B}']));
    }
}

#[test]
fn colour_can_be_forced_and_no_color_wins() {
    let project = hut("ts", "Gate=on", "");
    assert!(
        Run::of(project.command(&["check"]).env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1"))
            .stderr
            .contains('\x1b')
    );
    assert!(
        !Run::of(project.command(&["check"]).env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1"))
            .stderr
            .contains('\x1b')
    );
}

#[test]
fn many_diagnostics_on_one_line_have_their_columns_in_characters() {
    let types = repeat(500, |n| format!("'\u{8ECA}\u{1F697}{n:05}'={{gat=1}},"));
    let run = Project::toml(&format!("building={{{types}}}")).run(&[
        "check",
        "--message-format",
        "short",
    ]);
    let columns =
        run.stderr.lines().map(|line| line.split(':').nth(2).unwrap().parse::<usize>().unwrap());
    assert!(columns.eq((0..500).map(|n| 22 + 18 * n)));
}

#[test]
fn json_cannot_steer_the_terminal_either() {
    let id = "A\u{9B}\u{202E}\u{7F}Z";
    let project = Project::ini("ts", &format!("[BuildingTypes]\n0={id}"), "");
    Project::toml("[building.b]").run(&["bake", "--out", project.path("old").to_str().unwrap()]);
    let commands = [
        &["bake", "--message-format", "json"][..],
        &["dump", PACK],
        &["show", id, "--json"],
        &["diff", "old", PACK, "--json"],
    ];
    for args in commands {
        let run = project.run(args);
        assert!(!(run.stdout + &run.stderr).contains(['\u{9B}', '\u{202E}', '\u{7F}']), "{args:?}");
    }
    assert_eq!(project.bake().ids("building"), [id]);
}

#[test]
fn the_status_tells_the_truth_when_nobody_reads_the_output() {
    let types = |line: &str| repeat(3000, |n| format!("[building.t{n}]\n{line}\n"));
    let project = Project::toml(&types(""));
    project.run(&["bake", "--out", "old"]).says(0, "");
    project.write("types.toml", types("gate = true"));
    project.bake();
    let unread = |args: &[&str]| {
        let (_, writer) = std::io::pipe().unwrap();
        project
            .command(args)
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .status()
            .unwrap()
            .code()
    };
    assert_eq!(
        [&["dump", PACK][..], &["diff", "old", PACK], &["watch"]].map(unread),
        [0, 1, 2].map(Some)
    );
    project.write("types.toml", types("gaet = true"));
    assert_eq!([&["check"][..], &["verify"], &["bake"], &["report"]].map(unread), [Some(1); 4]);
}

#[test]
fn diff_tells_zero_from_minus_zero() {
    let project = Project::toml("building.a.properties.x = [0.0]");
    project.run(&["bake", "--out", "old"]);
    project.write("types.toml", "building.a.properties.x = [-0.0]");
    project.bake();
    project.run(&["diff", "old", PACK]).says(1, "properties.x [0.0] → [-0.0]");
}
