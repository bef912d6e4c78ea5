//! Files that look like sources, and are not read.

use crate::support::*;

const RULES: &str = "[BuildingTypes]\n0=A\n[A]\nx=1";

fn game() -> Project {
    Project::toml("[building.hut]")
}

#[test]
fn each_is_named_with_its_reason_and_can_be_ignored() {
    let cases = [
        ("engine = 'generic'", "rulesmd.ini", "", "`generic` reads only"),
        ("engine = 'yr'", "art.ini", "", "`yr` reads only artmd.ini"),
        ("", "data/RULES.INI", "", "in the project's folder, in INI or"),
        ("rules = []", "firestrm.ini", "", "`rules` leaves it out"),
        ("", "units.ini", RULES, "looks like rules"),
        ("", "rules.ini.txt", "", "ends with `.txt`"),
        ("", "mill.toml.TXT", "[building.mill]", "ends with `.txt`"),
        (
            "definitions = ['types.toml']",
            "more/mill.toml",
            "[building.mill]",
            "`definitions` leaves it out",
        ),
        ("", "other/groundplan.toml", "", "name its folder, other"),
    ];
    for (manifest, path, text, reason) in cases {
        let project = game().manifest(manifest).with(path, text);
        let message = project.bake().only("unread-source");
        assert!(message.contains(path) && message.contains(reason), "{message}");
        assert_eq!(
            project.setting(&format!("ignore = ['{}']", path.to_lowercase())).bake().codes(),
            NONE
        );
    }
}

#[test]
fn other_files_and_maps_draw_no_warning() {
    let project = game()
        .manifest("definitions = ['types.toml']")
        .with("artillery.ini", "[Gun]\nRange=3")
        .with("settings.toml", "[window]\nwidth = 3")
        .with("maps/isle.ini", &format!("[Map]\nSize=1\n{RULES}"));
    assert_eq!(project.bake().codes(), NONE);
}

#[test]
fn an_ignored_folder_holds_no_definitions() {
    let project = game().with("old/a.toml", "not toml").with("x/b.draft.toml", "not toml");
    assert_eq!(project.manifest(r"ignore = ['.\Old\', '**/*.draft.toml']").bake().codes(), NONE);
}

#[test]
fn two_spellings_of_one_name_are_an_error_even_if_one_is_exact() {
    let project = || Project::new().with("rules.ini", RULES).with("art.ini", "[A]\nx=1");
    project().with("Rules.ini", RULES).bake().error("ambiguous-file");
    let archives =
        project().manifest("art_search = ['.']").with_bytes("ecache01.mix", archive_of(&["A.SHP"]));
    archives.with_bytes("ECACHE01.MIX", archive_of(&["B.SHP"])).bake().error("ambiguous-file");
    assert_eq!(project().with("INI/a.txt", "").with("ini/b.txt", "").bake().codes(), NONE);
}

#[test]
fn a_stray_archive_that_no_engine_mounts_stops_nothing() {
    assert_eq!(game().with("song.mix", "").bake().codes(), NONE);
}

#[test]
fn a_folder_with_brackets_in_its_name_can_be_listed_as_it_stands() {
    let project = Project::new().with("units [old]/a.toml", "[vehicle.a]");
    assert_eq!(project.manifest("definitions = ['units [old]']").bake().ids("vehicle"), ["a"]);
}

#[test]
fn an_ignored_file_is_not_read_even_under_a_standard_name() {
    let project = Project::new()
        .with("rules.ini", RULES)
        .with("art.ini", "[A]\nx=1")
        .with("firestrm.ini", "[Animations]\n0=B");
    assert_eq!(project.manifest("ignore = ['firestrm.ini']").bake().ids("animation"), NONE);
}

#[test]
fn definitions_are_recognised_however_they_are_written() {
    for text in ["building = { j = {} }", "[ building . c ]", "['building'.d]"] {
        game()
            .manifest("definitions = ['types.toml']")
            .with("more.toml", text)
            .bake()
            .only("unread-source");
    }
}
