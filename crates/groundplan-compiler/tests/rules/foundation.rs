use crate::support::*;

const NAMES: &str = "1x1 2x1 1x2 2x2 2x3 3x2 3x3 3x5 4x2 3x3Refinery 1x3 3x1 4x3 1x4 1x5 2x6 2x5 5x3 4x4 3x4 6x4 0x0";

fn terrain(engine: &str, rules: &str, art: &str) -> Baked {
    Project::listed(engine, "TerrainTypes", "OAK", rules, art).bake()
}

#[test]
fn all_22_sizes_have_their_cells_and_ordered_exits() {
    let rules: String = NAMES
        .split(' ')
        .map(|name| {
            formatdoc! {"
                [BuildingTypes]
                {name}=B{name}
                [B{name}]
                Name=x
            "}
        })
        .collect();
    let art: String =
        NAMES.split(' ').map(|name| format!("[B{name}]\nFoundation={name}\n")).collect();
    let baked = Project::ini("opents", &rules, &art).bake();
    let rows = NAMES.split(' ').map(|name| {
        let id = format!("B{name}");
        format!("{}\n  cells {}\n  exits {}\n", baked.size(&id), baked.cells(&id), baked.exits(&id))
    });
    insta::assert_snapshot!(rows.collect::<String>());
}

#[test]
fn a_building_is_1x1_when_the_key_is_omitted() {
    assert_eq!(building("ts", "", "[GAHUT]\nHeight=2").size("GAHUT"), "1x1");
}

#[test]
fn the_key_is_read_from_the_image_id_entry() {
    assert_eq!(building("ts", "Image=GASHED", "[GASHED]\nFoundation=2x3").size("GAHUT"), "2x3");
}

#[test]
fn names_match_without_regard_to_case() {
    assert_eq!(sized("ts", "3X3REFINERY").size("GAHUT"), "3x3Refinery");
}

#[test]
fn any_other_value_in_the_image_entry_gives_one_cell() {
    let baked = sized("ts", "5x4");
    assert_eq!(*baked.cells("GAHUT"), json!([[0, 0]]));
    assert!(baked.only("unknown-foundation").contains("`5x3`"));
}

#[test]
fn the_second_reading_overrides_the_image_entry() {
    for size in ["3x1", "0x0"] {
        assert_eq!(
            building(
                "ts",
                "Image=GASHED",
                &formatdoc! {"
                    [GASHED]
                    Foundation=2x2
                    [GAHUT]
                    Foundation={size}
                "}
            )
            .size("GAHUT"),
            size
        );
    }
}

#[test]
fn a_second_reading_of_1x1_or_an_unknown_name_cannot_override() {
    for (size, code) in [("1x1", "ignored-second-reading"), ("9x9", "unknown-foundation")] {
        let baked = building(
            "ts",
            "Image=GASHED",
            &formatdoc! {"
                [GASHED]
                Foundation=2x2
                [GAHUT]
                Foundation={size}
            "},
        );
        assert_eq!(baked.size("GAHUT"), "2x2");
        baked.only(code);
    }
}

#[test]
fn one_cell_takes_1x1_in_the_image_entry_and_no_other_size_in_its_own() {
    let baked = building(
        "ts",
        "Image=GASHED",
        indoc! {"
            [GASHED]
            Foundation=1x1
            [GAHUT]
            Height=1
        "},
    );
    assert_eq!((baked.size("GAHUT"), baked.codes()), (&json!("1x1"), vec![]));
}

#[test]
fn neither_the_rules_nor_the_art_images_section_gives_a_size() {
    let baked = building(
        "ts",
        "Foundation=3x3",
        indoc! {"
            [GAHUT]
            Image=GASHED
            [GASHED]
            Foundation=2x2
        "},
    );
    assert_eq!(baked.size("GAHUT"), "1x1");
    baked.only("foundation-in-rules");
}

#[test]
fn width_and_height_are_the_two_numbers_in_the_name() {
    for (name, size) in [("4x3", [4, 3]), ("3x3Refinery", [3, 3]), ("6x4", [6, 4])] {
        let baked = sized("ts", name);
        assert_eq!(
            json!([
                baked.ty("GAHUT")["footprint"]["width"],
                baked.ty("GAHUT")["footprint"]["height"]
            ]),
            json!(size)
        );
    }
}

#[test]
fn the_refinery_leaves_one_cell_open_and_exits_by_its_top_left_cell() {
    let baked = sized("ts", "3x3Refinery");
    assert_eq!(
        *baked.cells("GAHUT"),
        json!([[0, 0], [1, 0], [2, 0], [0, 1], [1, 1], [0, 2], [1, 2], [2, 2]])
    );
    assert_eq!(*baked.exits("GAHUT"), json!([[0, 0]]));
}

#[test]
fn size_0x0_has_no_cells_no_exits_and_no_extent() {
    let baked = sized("ts", "0x0");
    let footprint = &baked.ty("GAHUT")["footprint"];
    assert_eq!(
        json!([
            baked.cells("GAHUT"),
            baked.exits("GAHUT"),
            footprint["width"],
            footprint["height"]
        ]),
        json!([[], [], 0, 0])
    );
}

#[test]
fn size_6x4_has_21_cells_with_a_short_bottom_row_and_one_exit() {
    let baked = sized("ts", "6x4");
    assert_eq!(
        baked.cells("GAHUT").as_array().unwrap()[18..],
        [json!([1, 3]), json!([2, 3]), json!([3, 3])]
    );
    assert_eq!(*baked.exits("GAHUT"), json!([[2, -1]]));
}

#[test]
fn a_structure_six_cells_wide_has_no_shared_depth_shape() {
    assert_eq!(sized("ts", "6x4").ty("GAHUT")["shared_depth_shape"], false);
    assert_eq!(sized("ts", "5x3").ty("GAHUT")["shared_depth_shape"], true);
}

#[test]
fn z_shape_point_move_is_baked() {
    assert_eq!(
        building("ts", "", "[GAHUT]\nZShapePointMove=30, -12").ty("GAHUT")["z_shape_point_move"],
        json!([30, -12])
    );
}

#[test]
fn a_bib_does_not_grow_the_footprint() {
    let baked = building(
        "ts",
        "Bib=yes",
        indoc! {"
            [GAHUT]
            Foundation=2x2
            BibShape=GAHUTBB
        "},
    );
    assert_eq!(
        (&baked.ty("GAHUT")["bib"], baked.cells("GAHUT")),
        (&json!(true), sized("ts", "2x2").cells("GAHUT"))
    );
}

#[test]
fn gate_adjacent_and_base_normal_are_baked_over_their_defaults() {
    let values = |baked: Baked| {
        json!(["gate", "adjacent", "base_normal"].map(|key| &baked.ty("GAHUT")[key]))
    };
    assert_eq!(values(sized("ts", "3x1")), json!([false, 3, true]));
    assert_eq!(
        values(building("ts", "Gate=yes\nAdjacent=5\nBaseNormal=no", "")),
        json!([true, 5, false])
    );
}

#[test]
fn the_retail_game_never_lets_its_laser_fence_extend_a_base() {
    for (engine, is_normal) in [("ts", false), ("opents", true)] {
        assert_eq!(
            Project::listed(engine, "BuildingTypes", "NAPOST", "", "").bake().ty("NAPOST")["base_normal"],
            is_normal
        );
    }
}

#[test]
fn a_weapons_factory_leaves_by_entry_eight_of_its_exits() {
    assert_eq!(
        building("ts", "WeaponsFactory=yes", "[GAHUT]\nFoundation=4x3").ty("GAHUT")["factory_exit"],
        json!([3, 1])
    );
    assert_eq!(sized("ts", "4x3").ty("GAHUT")["factory_exit"], Json::Null);
    building("ts", "WeaponsFactory=yes", "[GAHUT]\nFoundation=0x0").only("no-factory-exit");
}

#[test]
fn barracks_try_their_own_cell_first() {
    assert_eq!(
        building("ts", "NODBarracks=yes\nYuriBarracks=yes", "").ty("GAHUT")["preferred_exits"],
        json!([[2, 2]])
    );
}

#[test]
fn terrain_is_1x1_when_the_key_is_omitted_or_unknown() {
    assert_eq!(terrain("ts", "", "").size("OAK"), "1x1");
    assert_eq!(terrain("ts", "", "[OAK]\nFoundation=big").size("OAK"), "1x1");
}

#[test]
fn terrain_reads_only_its_image_id_entry_in_any_case() {
    assert_eq!(
        terrain(
            "ts",
            "Image=ELM",
            indoc! {"
                [ELM]
                Foundation=2X1
                [OAK]
                Foundation=3x3
            "}
        )
        .size("OAK"),
        "2x1"
    );
}

#[test]
fn terrain_occupies_every_cell_of_its_block_and_has_no_exits() {
    let baked = terrain("ts", "", "[OAK]\nFoundation=3x5");
    assert_eq!(
        (baked.cells("OAK"), baked.exits("OAK")),
        (sized("ts", "3x5").cells("GAHUT"), &json!([]))
    );
    assert!(baked.only("terrain-foundation").contains("4x2"));
}

#[test]
fn terrain_has_occupation_bits_for_each_climate() {
    let baked = terrain("ts", "SnowOccupationBits=4", "");
    assert_eq!(
        json!([
            baked.ty("OAK")["temperate_occupation_bits"],
            baked.ty("OAK")["snow_occupation_bits"]
        ]),
        json!([7, 4])
    );
}

#[test]
fn a_smudge_has_a_size_and_no_footprint() {
    let baked =
        Project::listed("ts", "SmudgeTypes", "PIT", "Width=2", "[PIT]\nFoundation=3x3").bake();
    assert_eq!(
        json!(["width", "height", "footprint"].map(|key| &baked.ty("PIT")[key])),
        json!([2, 1, null])
    );
}
