//! Finding a mod's files as its authors lay them out.

use crate::support::*;

fn laid_out(rules: &str, art: &str) -> Project {
    Project::new().with(rules, SMALL_RULES).with(art, SMALL_ART)
}

#[test]
fn a_mod_is_found_wherever_it_usually_lies() {
    for (rules, art, engine) in [
        ("rulesmo.ini", "artmo.ini", "ares"),
        ("My Mod/rulesmd.ini", "My Mod/artmd.ini", "yr"),
        ("INI/Base/Rules.ini", "INI/Base/Art.ini", "ts"),
        ("game/INI/Rules.ini", "game/INI/Art.ini", "ts"),
    ] {
        let baked = laid_out(rules, art).bake();
        assert_eq!(baked.codes(), NONE, "{rules}");
        assert_eq!((&baked.dump["engine"], baked.size("GAHALL")), (&json!(engine), &json!("2x2")));
    }
}

#[test]
fn the_clients_source_wins_over_what_it_generates() {
    let baked = laid_out("INI/Base/rules.ini", "INI/Base/art.ini")
        .with("INI/art.ini", "[GAHALL]\nFoundation=3x3")
        .bake();
    assert_eq!((baked.codes(), baked.size("GAHALL")), (vec![], &json!("2x2")));
}

#[test]
fn a_library_tells_the_engine_from_a_subfolder() {
    let project = laid_out("rulesmd.ini", "artmd.ini").with("Phobos/Phobos.dll", "code");
    assert_eq!(project.bake().dump["engine"], "phobos");
}

#[test]
fn another_tools_toml_is_no_source_of_a_mod() {
    let project =
        laid_out("rulesmd.ini", "artmd.ini").with("tools/pyproject.toml", "[project]\nname = 'x'");
    let project = project.with("site/config.toml", "title = 'Our mod'");
    assert_eq!(project.bake().codes(), NONE);
    for slip in ["[biulding.hut]", "["] {
        project.write("types.toml", slip);
        assert_eq!(project.bake().status, 1, "{slip}");
    }
}

#[test]
fn art_is_found_in_a_mods_own_archives() {
    let found = |project: Project, name, setting| {
        let manifest = format!("art_search = ['.']\n{setting}");
        let baked = project
            .manifest(&manifest)
            .with_bytes(name, archive_of(&["GGHALL.SHP", "GTHALL.SHP"]))
            .bake();
        baked.ty("GAHALL")["found"]["TEMPERATE"].is_string()
    };
    assert!(found(laid_out("rulesmo.ini", "artmo.ini"), "expandmo99.mix", ""));
    assert!(found(laid_out("INI/Rules.ini", "INI/Art.ini"), "MIX/ecache01.mix", ""));
    assert!(!found(laid_out("rulesmd.ini", "artmd.ini"), "ours07.mix", ""));
    assert!(found(laid_out("rulesmd.ini", "artmd.ini"), "ours07.mix", "archives = ['ours##']"));
}
