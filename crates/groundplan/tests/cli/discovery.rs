use crate::support::*;

const RULES: &str = "[BuildingTypes]\n0=A\n[A]\nx=1";
const ART: &str = "[A]\nFoundation=2x2";

#[test]
fn the_engine_is_inferred_and_the_summary_says_why() {
    let cases = [
        ("INI/Rules.INI", "ini2/../INI/ART.ini", "", "ts, because INI/Rules.INI is there"),
        (
            "rules.ini",
            "art.ini",
            "[Theaters]\n0=SNOW",
            "opents, because rules.ini has `[Theaters]`",
        ),
        ("rules.ini", "art.ini", "[Countries]\n0=X", "ra2, because rules.ini has `[Countries]`"),
        ("rulesmd.ini", "artmd.ini", "", "yr, because rulesmd.ini is there"),
        ("rulesmd.ini", "artmd.ini", "[Animations]\n+=X", "ares, because rulesmd.ini uses `+=`"),
        (
            "rulesmd.ini",
            "artmd.ini",
            "[B]\n$Inherits=A",
            "phobos, because rulesmd.ini uses `$Inherits`",
        ),
    ];
    for (rules, art, more, summary) in cases {
        Project::new()
            .with(rules, &format!("{RULES}\n{more}"))
            .with(art, ART)
            .run(&["check"])
            .says(0, summary);
    }
}

#[test]
fn evidence_in_an_included_file_counts() {
    let project = Project::new()
        .with("rulesmd.ini", &format!("{RULES}\n[#include]\n0=a.ini"))
        .with("artmd.ini", ART);
    project.with("a.ini", "[B]\n$Inherits=A").run(&["check"]).says(0, "engine phobos");
}

#[test]
fn art_without_rules_means_tiberian_sun() {
    let baked = Project::toml("[building.A]").with("art.ini", ART).bake();
    assert_eq!([&baked.dump["engine"], baked.size("A")], ["ts", "2x2"]);
}

#[test]
fn conflicting_evidence_names_the_flag_which_settles_it() {
    let project = Project::new()
        .with("rules.ini", RULES)
        .with("art.ini", ART)
        .with("rulesmd.ini", RULES)
        .with("artmd.ini", ART);
    assert!(project.bake().error("ambiguous-engine").contains("--engine"));
    project.run(&["check", "--engine", "ra2"]).says(0, "engine ra2");
    Project::new()
        .with("rules.ini", "[Houses]\n0=X\n[Countries]\n0=Y")
        .with("art.ini", ART)
        .bake()
        .error("ambiguous-engine");
}

#[test]
fn rules_without_art_are_an_error_unless_the_manifest_says_so() {
    let project = Project::new().with("rules.ini", RULES);
    project.bake().error("no-art-file");
    assert_eq!(project.manifest("art = []").bake().codes(), NONE);
}

#[test]
fn a_stock_installation_is_read_from_its_nested_archives() {
    let local =
        archive(&[("rulesmd.ini", lines(RULES).as_bytes()), ("artmd.ini", lines(ART).as_bytes())]);
    let project = Project::new().with_bytes("ra2md.mix", archive(&[("localmd.mix", &local)]));
    let baked = project.bake();
    assert_eq!([&baked.dump["engine"], baked.size("A")], ["yr", "2x2"]);
    let project =
        project.with_bytes("expandmd01.mix", archive(&[("artmd.ini", b"[A]\nFoundation=3x3")]));
    assert_eq!(project.bake().size("A"), "3x3");
    assert_eq!(project.with("artmd.ini", "[A]\nFoundation=1x2").bake().size("A"), "1x2");
}

#[test]
fn discovery_skips_hidden_files_manifests_backups_and_the_output_but_not_what_git_ignores() {
    let project = Project::toml("[building.a]")
        .with(".gitignore", "*")
        .with("deep/er/MORE.TOML", "[building.b]");
    for name in [
        ".hidden.toml",
        ".git/x.toml",
        "Cargo.toml",
        "types.toml~",
        "#types.toml#",
        ".#types.toml",
        "~$types.toml",
        "types.toml.bak",
        "out/x.toml",
    ] {
        project.write(name, "not toml");
    }
    project.run(&["bake", "--out", "assets_src/out"]).says(0, "2 types");
}

#[test]
fn patterns_choose_definitions_and_one_that_matches_nothing_is_an_error() {
    let project = Project::toml("not toml")
        .with("Units/a.toml", "[vehicle.a]")
        .with("Units/old/b.toml", "[vehicle.b]");
    let project = project.manifest(r"definitions = ['units\*.toml']");
    assert_eq!(project.bake().ids("vehicle"), ["a"]);
    assert!(
        project
            .manifest("definitions = ['units', 'unit/**/*.toml']")
            .bake()
            .error("missing-source")
            .starts_with("1:25")
    );
}

#[test]
fn a_missing_source_is_status_1() {
    Project::new().run(&["check", "nowhere"]).says(1, "there is no folder nowhere");
    Project::new().manifest("rules = ['gone.ini']").bake().error("missing-source");
}

#[cfg(unix)]
#[test]
fn symlink_loops_end_and_a_linked_folder_is_read_once() {
    let project = Project::new().with("real/a.toml", "[building.a]");
    for (target, link) in [
        (".", "self"),
        ("..", "up"),
        ("real", "alias"),
        ("../real", "real/again"),
        ("knot", "knot"),
    ] {
        std::os::unix::fs::symlink(target, project.src(link)).unwrap();
    }
    assert_eq!(project.bake().ids("building"), ["a"]);
}

#[cfg(unix)]
#[test]
fn a_folder_with_several_links_goes_by_the_shallowest_and_first() {
    let project = Project::new().with("../outside/a.toml", "[building.a]\ngate = 1");
    for link in ["a/deep/link", "z/link", "b/link"] {
        std::fs::create_dir_all(project.src(link).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(project.path("outside"), project.src(link)).unwrap();
    }
    project.run(&["check"]).says(1, "assets_src/b/link/a.toml:2");
}

#[cfg(unix)]
#[test]
fn a_pipe_is_refused_and_not_waited_for() {
    let project = Project::toml("[building.a]");
    assert!(
        std::process::Command::new("mkfifo")
            .arg(project.src("pipe.toml"))
            .status()
            .unwrap()
            .success()
    );
    project.run(&["check"]).says(2, "pipe.toml: it is not a regular file");
}

#[cfg(unix)]
#[test]
fn a_definition_that_cannot_be_read_is_named_with_status_2() {
    let project = Project::toml("[building.a]");
    std::os::unix::fs::symlink("nowhere", project.src("broken.toml")).unwrap();
    project.run(&["check"]).says(2, "cannot read assets_src/broken.toml");
}

#[cfg(target_os = "linux")]
#[test]
fn files_that_differ_only_in_case_are_an_error() {
    Project::new()
        .with("RULES.INI", RULES)
        .with("Rules.ini", RULES)
        .with("art.ini", ART)
        .bake()
        .error("ambiguous-file");
}

#[test]
fn an_include_cannot_reach_outside() {
    let project = Project::new();
    std::fs::write(project.path("secret.ini"), "[Animations]\n9=SECRET").unwrap();
    let names = [
        "../secret.ini".to_owned(),
        "a\\..\\..\\secret.ini".to_owned(),
        project.path("secret.ini").display().to_string(),
    ];
    #[cfg(unix)]
    let names = names.into_iter().chain(
        std::os::unix::fs::symlink("../secret.ini", project.src("link.ini"))
            .map(|()| "link.ini".to_owned()),
    );
    project.write("artmd.ini", "");
    for name in names {
        project.write(
            "rulesmd.ini",
            lines(&formatdoc! {"
                [Animations]
                0=A
                [#include]
                0={name}
            "}),
        );
        project.run(&["check"]).says(1, "error[include-outside]");
    }
}

#[test]
fn folders_may_have_spaces_and_other_scripts() {
    let project = Project::new().with("мой мод 地图/типы.toml", "[building.'дом']");
    project.run(&["bake", "assets_src/мой мод 地图", "--out", "вы ход"]).says(0, "1 type");
    project.run(&["dump", "вы ход/groundplan.pack"]).says(0, "\"дом\"");
}

#[test]
fn a_definition_in_the_output_folder_is_named() {
    let project = Project::toml("[building.a]").with("build/mill.toml", "[building.mill]");
    project
        .run(&["bake", "--out", "assets_src/build"])
        .says(0, "build/mill.toml looks like a source");
}

#[test]
fn a_mod_that_is_copied_in_after_init_is_named() {
    let project = Project::new();
    project.run(&["init"]).says(0, "wrote");
    let project = project.with("rulesmd.ini", RULES).with("artmd.ini", ART);
    assert_eq!(project.bake().codes(), ["unread-source"; 2]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_folder_whose_name_is_not_unicode_is_read_like_any_other() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

    let project = Project::toml("[building.a]");
    let folder = project.src("").join(OsStr::from_bytes(b"caf\xE9/inner"));
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("b.toml"), "[building.b]").unwrap();
    assert_eq!(project.bake().ids("building"), ["a", "b"]);
    project.run(&["verify"]).says(0, "verified");
}

#[cfg(unix)]
#[test]
fn a_link_that_leads_nowhere_is_named() {
    let project = Project::toml("[building.a]");
    std::os::unix::fs::symlink("../unmounted", project.src("shared")).unwrap();
    assert!(project.bake().only("unread-source").contains("shared is left out"));
}
