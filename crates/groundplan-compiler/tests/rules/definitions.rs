use crate::support::*;

#[test]
fn a_toml_only_game_inherits_no_quirks() {
    let baked = Project::toml(indoc! {"
        [building.gate]
        foundation = '7x2'
        [building.a_name_far_longer_than_24_characters]
    "})
    .bake();
    assert_eq!(
        json!([baked.dump["engine"], baked.ty("gate")["art"]]),
        json!(["generic", {"default": ["gate"]}])
    );
    assert_eq!(
        [baked.cells("gate"), baked.exits("gate")].map(|list| list.as_array().unwrap().len()),
        [14, 22]
    );
    assert_eq!(baked.size("a_name_far_longer_than_24_characters"), "1x1");
}

#[test]
fn every_class_can_be_defined() {
    let classes = groundplan_pack::Class::ALL.map(|class| class.name());
    let baked = Project::toml(&classes.map(|class| format!("[{class}.thing]")).join("\n")).bake();
    assert_eq!(classes.map(|class| baked.ids(class)), [["thing"]; 12]);
}

#[test]
fn both_front_ends_give_the_same_bytes() {
    let rules = indoc! {"
        Image=NAWORK
        Gate=yes
        Bib=yes
        Adjacent=1
        BaseNormal=no
        WeaponsFactory=yes
        MovementZone=Fly
        Crusher=yes
        GDIBarracks=yes
    "};
    let art = indoc! {"
        [NAWORK]
        Foundation=4x3
        NewTheater=yes
        Image=NAPIC
        Buildup=NAMK
        DoorAnim=NADOOR
        ZShapePointMove=1,2
    "};
    let toml = indoc! {"
        [building.GAHUT]
        image = 'NAWORK'
        gate = true
        bib = true
        adjacent = 1
        base_normal = false
        weapons_factory = true
        movement_zone = 'Fly'
        crusher = true
        gdi_barracks = true
        foundation = '4x3'
        new_theater = true
        art_image = 'NAPIC'
        buildup = 'NAMK'
        door_anim = 'NADOOR'
        z_shape_point_move = [1, 2]
    "};
    assert_eq!(
        Project::toml(toml).manifest("engine = 'yr'").bake().bytes,
        building("yr", rules, art).bytes
    );
}

#[test]
fn what_a_definition_omits_comes_from_the_art_by_both_readings() {
    let toml = indoc! {"
        [building.a]
        image = 'GAWORK'
        [building.b]
        image = 'GAWORK'
        [building.c]
        image = 'GAWORK'
        foundation = '1x1'
        theater = false
    "};
    let baked = Project::toml(toml)
        .with(
            "art.ini",
            indoc! {"
                [GAWORK]
                Foundation=4x3
                Theater=yes
                [b]
                Foundation=2x2
            "},
        )
        .bake();
    assert_eq!(["a", "b", "c"].map(|id| baked.size(id)), ["4x3", "2x2", "1x1"]);
    assert_eq!(["a", "c"].map(|id| baked.art(id, "TEMPERATE")), ["GAWORK.TEM", "GTWORK.SHP"]);
}

#[test]
fn toml_types_follow_ini_types_in_order_of_id() {
    let project = Project::listed("ts", "VehicleTypes", "ZED", "DeploysInto=camp", "");
    let baked = project
        .with(
            "a.toml",
            indoc! {"
                [vehicle.cab]
                [vehicle.Bus]
                [vehicle.a_b]
                [vehicle.ab]
                [building.camp]
            "},
        )
        .bake();
    assert_eq!(
        (baked.ids("vehicle"), baked.ids("building")),
        (vec!["ZED", "a_b", "ab", "Bus", "cab"], vec!["camp"])
    );
}

#[test]
fn extends_works_across_files_and_from_ini_types() {
    let project = Project::listed(
        "ts",
        "BuildingTypes",
        "GAHUT",
        "Cost=5\nGate=yes",
        "[GAHUT]\nFoundation=2x2",
    )
    .setting("properties = ['Cost']");
    let baked = project
        .with(
            "a.toml",
            indoc! {"
                [building.a]
                extends = 'Z'
                bib = true
            "},
        )
        .with(
            "z.toml",
            indoc! {"
                [building.z]
                extends = 'gahut'
                adjacent = 9
            "},
        )
        .bake();
    assert_eq!(
        json!(["image", "gate", "adjacent", "bib", "properties"].map(|key| &baked.ty("a")[key])),
        json!(["GAHUT", true, 9, true, {"Cost": 5}])
    );
    assert_eq!(baked.size("a"), "2x2");
}

#[test]
fn an_inherited_toml_value_outranks_a_new_images_art() {
    let toml = indoc! {"
        [building.a]
        foundation = '3x1'
        [building.b]
        extends = 'a'
        image = 'GAWORK'
    "};
    let baked = Project::toml(toml).with("art.ini", "[GAWORK]\nFoundation=4x3\nCameo=ICON").bake();
    assert_eq!(
        (baked.size("b"), baked.file("b", "SNOW", "cameo")),
        (&json!("3x1"), "ICON.SHP".into())
    );
}

#[test]
fn properties_of_every_kind_merge_by_key() {
    let toml = indoc! {"
        [vehicle.a]
        properties = { n = 1, f = 0.5, s = 'é\"<', list = [1, [true]], t = { x = 1, y = 2 } }
        [vehicle.b]
        extends = 'a'
        properties = { list = [], t = { y = { z = -3 } }, new = false }
    "};
    let expected = json!({"f": 0.5, "list": [], "n": 1, "new": false, "s": "é\"<", "t": {"x": 1, "y": {"z": -3}}});
    let baked = Project::toml(toml).bake();
    assert_eq!(
        [&baked.ty("b")["properties"], &baked.ty("a")["properties"]["list"]],
        [&expected, &json!([1, [true]])]
    );
}

#[test]
fn theaters_and_zones_can_be_declared() {
    let manifest = indoc! {"
        theaters = ['dry', { name = 'icy', arctic = true }]
        ratings = ['sand', 'sea']
        movement_zones = [{ name = 'Foot', accepts = ['sand'] }, { name = 'Worm', accepts = ['sea', 'sand'], burrows = true }]
    "};
    let baked = Project::toml(indoc! {"
        [vehicle.a]
        image = '{theater}/a.png'
        movement_zone = 'worm'
    "})
    .manifest(manifest)
    .bake();
    assert_eq!(
        json!(["art", "burrows", "follows_theater"].map(|key| &baked.ty("a")[key])),
        json!([{"dry": ["dry/a.png"], "icy": ["icy/a.png"]}, true, true])
    );
    assert_eq!(
        baked.dump["movement_zones"][1],
        json!({"name": "Worm", "value": 1, "accepts": ["sand", "sea"]})
    );
}

#[test]
fn a_repeated_id_shows_both_places() {
    let project = Project::toml("[building.hut]").with("other.toml", "\n[building.HUT]");
    assert!(
        ["other.toml:2:11", "types.toml:1:11"]
            .iter()
            .all(|place| project.messages().contains(place))
    );
    let project =
        Project::listed("ts", "VehicleTypes", "CAR", "", "").with("a.toml", "[vehicle.car]");
    assert!(project.messages().contains("rules.ini:2:3"));
}

#[test]
fn all_problems_are_reported_in_one_run_with_suggestions() {
    let toml = indoc! {"
        [bulding.a]
        [building.b]
        gaet = true
        bib = 'yes'
        movement_zone = 'Amphibous'
        [vehicle.c]
        gate = true
        extends = 'cc'
    "};
    let baked = Project::toml(toml).bake();
    assert_eq!(
        baked.codes(),
        [
            "unknown-key",
            "unknown-key",
            "invalid-value",
            "unknown-movement-zone",
            "unknown-key",
            "unknown-parent"
        ]
    );
    assert_eq!(
        [0, 1, 3].map(|at| &baked.diagnostics[at]["hint"]),
        ["did you mean `building`?", "did you mean `gate`?", "did you mean `Amphibious`?"]
    );
}

#[test]
fn an_unreadable_file_does_not_orphan_the_types_that_extend_its_own() {
    Project::toml("[building.a")
        .with("b.toml", "[building.b]\nextends = 'a'")
        .bake()
        .error("toml-syntax");
}

#[test]
fn the_arrangement_of_files_and_the_number_of_threads_change_no_byte() {
    let mut rng = fastrand::Rng::with_seed(1);
    let definition = |n: usize| {
        format!(
            "[building.t{n}]\nextends = 't{}'\nproperties.k{} = '''\n[building.x]\n{n}'''\n[building.t{n}.hex]\noutline = [[0, {}]]\n",
            n / 2,
            n % 7,
            n % 200
        )
    };
    let mut definitions: Vec<_> =
        (1..3000).map(definition).chain(["[building.t0]\n".to_owned()]).collect();
    let whole = Project::new().with_bytes("all.toml", definitions.concat()).bake();
    rng.shuffle(&mut definitions);
    let split = Project::new();
    definitions
        .chunks(170)
        .for_each(|chunk| split.write(&format!("{}/x.toml", rng.u32(..)), chunk.concat()));
    assert_eq!(whole.ids("building").len(), 3000);
    for n_threads in [1, 2, 9] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(n_threads).build().unwrap();
        assert!(pool.install(|| split.bake()).bytes == whole.bytes, "{n_threads} threads");
    }
}

#[test]
fn a_large_file_means_the_same_as_a_small_one() {
    let padding: String = (0..900).map(|n| format!("[vehicle.v{n}]\n")).collect();
    let baked = Project::toml(&format!(
        "[building.a]\ngate = true\n{padding}[building.a.properties]\ncost = 1"
    ))
    .bake();
    assert_eq!(
        json!([baked.ty("a")["gate"], baked.ty("a")["properties"]]),
        json!([true, {"cost": 1}])
    );
    assert!(
        Project::toml(&format!("{padding}[building.a]\ngaet = 1"))
            .bake()
            .error("unknown-key")
            .starts_with("902:1")
    );
}

#[test]
fn a_header_inside_a_multi_line_string_is_text() {
    let text = repeat(3000, |n| format!("[vehicle.inner{n}]\n"));
    let padding = |prefix: &str| repeat(1000, |n| format!("[vehicle.{prefix}{n}]\n"));
    for (open, close, path) in [
        ("'''", "'''", ""),
        ("\"\"\"", "\"\"\"", ""),
        ("[1, '''", "''']", "/1"),
        ("{ y = \"\"\"", "\"\"\" }", "/y"),
    ] {
        let file = format!(
            "{}[building.a.properties]\nx = {open}\n{text}{close}\n{}",
            padding("b"),
            padding("c")
        );
        let baked = Project::toml(&file).bake();
        assert_eq!(baked.ids("vehicle").len(), 2000);
        assert_eq!(baked.ty("a")["properties"]["x"].pointer(path).unwrap(), &text);
    }
}

#[test]
fn an_heir_with_another_image_keeps_nothing_of_its_parents_art_section() {
    let art = indoc! {"
        [GAHUT]
        Image=GAOLD
        Foundation=Custom
        Foundation.X=1
        Foundation.Y=1
        Foundation.0=0,0
        [GABIG]
        Foundation=3x3
    "};
    let heir = |image: &str| {
        let project = Project::listed("ares", "BuildingTypes", "GAHUT", "", art);
        project
            .with(
                "a.toml",
                &formatdoc! {"
                    [building.heir]
                    extends = 'GAHUT'
                    image = '{image}'
                "},
            )
            .bake()
    };
    assert_eq!(heir("GABIG").size("heir"), "3x3");
    let typo = heir("TYPO");
    assert!(typo.art("heir", "SNOW").starts_with("TYPO.SHP"));
    typo.only("missing-art-section");
}
