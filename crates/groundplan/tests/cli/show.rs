use crate::support::*;

fn troubled() -> Project {
    let rules = indoc! {"
        [BuildingTypes]
        0=GAHUT
        [OverlayTypes]
        0=GAHUT
        [BASE]
        Adjacent=1
        [GAHUT]
        $Inherits=BASE
        Image=GASHED
        Foundation=3x3
        WeaponsFactory=yes
    "};
    let art = indoc! {"
        [GASHED]
        Foundation=2x2
        Foundation=4x3
        newtheater=yes
        [GAHUT]
        Foundation=1x1
    "};
    Project::ini("phobos", rules, art)
        .setting("art_search = ['.']")
        .with("GTSHED.SHP", "")
        .with("GGSHED.SHP", "")
        .with(
            "a.toml",
            indoc! {"
                [building.annex]
                extends = 'GAHUT'
                adjacent = 2
            "},
        )
}

#[test]
fn every_class_with_the_id_is_drawn_and_explained() {
    insta::assert_snapshot!(
        troubled().run(&["show", "gahut"]).says(0, "").stdout.replace('\\', "/")
    );
}

#[test]
fn json_says_what_was_overridden_and_inherited() {
    let json = troubled().run(&["show", "annex", "--json"]).json();
    let facts = json[0]["sources"]["adjacent"].as_array().unwrap();
    let facts: Vec<_> =
        facts.iter().map(|it| json!([it["line"], it["verdict"], it["inherited_from"]])).collect();
    assert_eq!(json!(facts), json!([[3, "used", null], [6, "overridden", "[BASE]"]]));
    assert_eq!(json[0]["sources"]["image"][0]["inherited_from"], "GAHUT");
}

#[test]
fn keys_in_the_wrong_file_are_shown_as_ignored() {
    let project =
        Project::listed("ts", "VehicleTypes", "CAR", "Voxel=yes", "[CAR]\nMovementZone=Fly");
    let shown = project.run(&["show", "car"]).says(0, "`Voxel` is read only from the art");
    shown.says(0, "`MovementZone` is read only from the rules");
}

#[test]
fn a_merged_table_overrides_nothing() {
    let project = Project::toml(
        "[building.a]\nproperties.recipe.flour = 1\n[building.b]\nextends = 'a'\nproperties.recipe.salt = 1",
    );
    assert!(!project.run(&["show", "b"]).says(0, "flour").stdout.contains("overridden"));
}

#[test]
fn an_unknown_id_gets_suggestions() {
    troubled().run(&["show", "GAHUTT"]).says(1, "did you mean GAHUT");
    troubled().run(&["show", "gashed"]).says(1, "the Image ID of GAHUT, annex");
}

#[test]
fn a_printed_drawing_can_be_pasted_back_at_any_rotation() {
    let drawings = [
        ("shape", ".x.\nx@x\nxx<\nx", "cells", 4),
        ("hex.drawing", " x x x\nx b(o)x\n x x x . x", "combined", 6),
    ];
    for (key, rows, field, n_rotations) in drawings {
        let define = |rows: &str| Project::toml(&format!("[building.a]\n{key} = '''\n{rows}'''"));
        let original = define(rows).bake();
        for steps in 0..n_rotations {
            let shown = define(rows).run(&["show", "a", "--json", "-r", &steps.to_string()]).json();
            assert_eq!(
                define(shown[0]["drawing"].as_str().unwrap()).bake().turned("a", 0)[field],
                original.turned("a", steps)[field]
            );
        }
    }
}
