use crate::support::*;

fn layered(first: &str, second: &str, art: &str) -> Baked {
    Project::new().with("rules.ini", first).with("firestrm.ini", second).with("art.ini", art).bake()
}

#[test]
fn only_a_rows_value_and_order_count() {
    let baked = Project::ini(
        "ts",
        indoc! {"
            [Animations]
            9=C
            x=none
            1=A
            5=c
            6=<NONE>
            0=B
        "},
        "",
    )
    .bake();
    assert_eq!((baked.ids("animation"), &baked.ty("B")["index"]), (vec!["C", "A", "B"], &json!(2)));
}

#[test]
fn a_repeated_list_key_keeps_the_row_that_the_game_finds() {
    let baked = Project::ini("yr", "[Animations]\n1=A\n2=B\n1=C", "").bake();
    assert_eq!(baked.ids("animation"), ["A", "B"]);
    assert!(baked.only("duplicate-key").contains("finds"));
}

#[test]
fn classes_have_separate_names() {
    let baked = Project::ini(
        "ts",
        indoc! {"
            [BuildingTypes]
            1=WALL
            [OverlayTypes]
            1=WALL
            [WALL]
            Name=x
        "},
        "",
    )
    .bake();
    assert_eq!([baked.ids("building"), baked.ids("overlay")], [["WALL"], ["WALL"]]);
}

#[test]
fn an_id_keeps_24_characters() {
    let baked = Project::ini("ts", "[Animations]\n1=ABCDEFGHIJKLMNOPQRSTUVWXYZ", "").bake();
    assert_eq!(baked.ids("animation"), ["ABCDEFGHIJKLMNOPQRSTUVWX"]);
    assert_eq!(
        Project::ini("generic", "[Animations]\n1=ABCDEFGHIJKLMNOPQRSTUVWXYZ", "").bake().codes(),
        NONE
    );
}

#[test]
fn a_later_file_appends_to_lists_and_updates_live_types() {
    let baked = layered(
        "[VehicleTypes]\n0=A\n[A]\nCrusher=yes",
        indoc! {"
            [VehicleTypes]
            0=B
            [A]
            MovementZone=Fly
            [B]
            x=1
        "},
        "",
    );
    assert_eq!(baked.ids("vehicle"), ["A", "B"]);
    assert_eq!(
        json!([baked.ty("A")["crusher"], baked.ty("A")["movement_zone"]]),
        json!([true, "Fly"])
    );
}

#[test]
fn a_type_listed_later_never_sees_an_earlier_files_section() {
    assert_eq!(
        layered("[Animations]\n0=X\n[A]\nCrusher=yes", "[VehicleTypes]\n0=A\n[A]\nx=1", "").ty("A")
            ["crusher"],
        false
    );
}

#[test]
fn what_a_new_image_omits_keeps_the_old_images_value() {
    let baked = layered(
        "[BuildingTypes]\n0=A\n[A]\nx=1",
        "[A]\nImage=B",
        indoc! {"
            [A]
            Foundation=2x2
            Buildup=AMK
            [B]
            Buildup=BMK
        "},
    );
    assert_eq!(
        (baked.size("A"), baked.file("A", "SNOW", "buildup")),
        (&json!("2x2"), "BMK.SHP".into())
    );
}

#[test]
fn art_files_merge_and_the_last_value_wins() {
    let project = Project::new()
        .with("rules.ini", "[BuildingTypes]\n0=A\n[A]\nx=1")
        .with("art.ini", "[A]\nFoundation=2x2\nCameo=AICON");
    let baked = project.with("artfs.ini", "[A]\nFoundation=3x3").bake();
    assert_eq!(
        (baked.size("A"), baked.file("A", "SNOW", "cameo"), baked.codes()),
        (&json!("3x3"), "AICON.SHP".into(), vec![])
    );
}

#[test]
fn projectiles_are_made_by_weapons_in_reading_order() {
    let rules = indoc! {"
        [InfantryTypes]
        0=MAN
        [VehicleTypes]
        0=CAR
        [MAN]
        Primary=W3
        [CAR]
        Secondary=W2
        Primary=W1
        [W1]
        Projectile=P1
        [W2]
        Projectile=P2
        [W3]
        Projectile=P3
        [P2]
        Image=ROUND
        [Unused]
        Projectile=P4
    "};
    let baked = Project::ini("ts", rules, "").bake();
    assert_eq!(
        (baked.ids("bullet"), baked.art("P2", "SNOW")),
        (vec!["P1", "P2", "P3"], "ROUND.SHP".into())
    );
    assert_eq!(baked.ty("P2")["listed"], false);
}

#[test]
fn a_referenced_type_is_read_in_this_pass_only_if_its_turn_has_not_passed() {
    let rules = indoc! {"
        [BuildingTypes]
        0=YARD
        [YARD]
        UndeploysInto=RIG
        [RIG]
        Crusher=yes
        DeploysInto=DERRICK
        [DERRICK]
        Gate=yes
    "};
    let baked = Project::ini("ts", rules, "").bake();
    assert_eq!(
        json!([baked.ty("RIG")["crusher"], baked.ty("DERRICK")["defined"]]),
        json!([true, false])
    );
    assert_eq!(layered(rules, "[DERRICK]\nBib=yes", "").ty("DERRICK")["bib"], true);
}

#[test]
fn references_shift_the_indexes_of_a_later_files_rows() {
    let baked = layered(
        indoc! {"
            [General]
            HarvesterUnit=A,B
            [Animations]
            0=X
        "},
        indoc! {"
            [VehicleTypes]
            0=C
            1=a
            [C]
            x=1
            [A]
            x=1
        "},
        "",
    );
    assert_eq!(baked.ids("vehicle"), ["A", "B", "C"]);
}

#[test]
fn list_items_are_not_trimmed_and_late_animations_are_read_from_the_art() {
    let baked = building("ts", "Explosion=BOOM,, PUFF", "[BOOM]\nImage=BANG\nNext=EMBER");
    assert_eq!(
        (baked.ids("animation"), &baked.ty("BOOM")["image"]),
        (vec!["BOOM", " PUFF", "EMBER"], &json!("BANG"))
    );
}

#[test]
fn none_names_a_particle_and_an_absent_key_makes_a_nameless_one() {
    let rules = indoc! {"
        [ParticleSystems]
        0=A
        1=B
        2=C
        [A]
        HoldsWhat=none
        [B]
        HoldsWhat=<none>
        [C]
        x=1
    "};
    assert_eq!(Project::ini("ts", rules, "").bake().ids("particle"), ["none", ""]);
}

#[test]
fn named_rules_keys_become_typed_properties() {
    let project = Project::listed(
        "ts",
        "VehicleTypes",
        "CAR",
        indoc! {"
            Cost=900
            Speed=1.5
            Armor=light
            Crewed=no
            Prone=70%
            X=1
        "},
        "",
    );
    let baked =
        project.setting("properties = ['Cost', 'Speed', 'Armor', 'Crewed', 'Prone', 'X']").bake();
    assert_eq!(
        baked.ty("CAR")["properties"],
        json!({"Armor": "light", "Cost": 900, "Crewed": false, "Prone": 0.7, "Speed": 1, "X": 1})
    );
}

#[test]
fn a_carried_key_is_read_as_the_type_that_the_game_gives_it() {
    let project =
        Project::listed("yr", "VehicleTypes", "CAR", "Crewed=ye\nCost=$10\nUIName=007", CAR_ART);
    let baked = project.setting("properties = ['Crewed', 'Cost', 'UIName', 'Csot']").bake();
    assert_eq!(baked.ty("CAR")["properties"], json!({"Cost": 16, "Crewed": true, "UIName": "007"}));
    assert!(baked.only("unused-property").contains("Cost"));
}

#[test]
fn yuris_revenge_has_no_list_of_weapons() {
    let rules = indoc! {"
        [Animations]
        0=A
        [Weapons]
        1=Gun
        [Gun]
        Projectile=Shell
    "};
    assert_eq!(Project::ini("yr", rules, "").bake().ids("bullet"), NONE);
}

#[test]
fn each_engine_makes_the_types_that_its_own_keys_name() {
    let keys = indoc! {"
        UnloadingClass=DUMPER
        Spawns=DRONE
        DestroyAnim=WRECK
    "};
    let made = |engine| {
        let baked = Project::listed(engine, "VehicleTypes", "CAR", keys, "").bake();
        ["vehicle", "aircraft", "animation"].map(|class| baked.ids(class).join(" "))
    };
    assert_eq!(made("yr"), ["CAR DUMPER", "DRONE", "WRECK"]);
    assert_eq!(made("ts"), ["CAR", "", ""]);
}

#[test]
fn a_list_in_a_key_that_takes_one_name_is_reported() {
    let baked = Project::ini("ts", "[Animations]\n0=A\n[General]\nRepairBay=B,C", "").bake();
    assert_eq!(baked.ids("building"), ["B,C"]);
    baked.only("stray-text");
}

#[test]
fn a_carried_key_in_the_wrong_case_is_blamed_on_the_manifest() {
    let project = Project::listed("ts", "VehicleTypes", "CAR", "Cost=1", CAR_ART);
    project.setting("properties = ['cost']").bake().only("unused-property");
}
