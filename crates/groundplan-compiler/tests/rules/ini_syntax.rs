use crate::support::*;

fn size_from(art: &str) -> Json {
    building("opents", "", art).size("GAHUT").clone()
}

#[test]
fn a_header_may_be_indented_and_the_rest_of_its_line_is_ignored() {
    assert_eq!(size_from(" \t[GAHUT] and more ; text\nFoundation=2x2"), "2x2");
}

#[test]
fn a_headers_name_is_not_trimmed() {
    let baked = building("ts", "", "[ GAHUT ]\nFoundation=2x2");
    assert_eq!(baked.size("GAHUT"), "1x1");
    baked.only("section-near-miss");
}

#[test]
fn a_bracket_without_its_partner_leaves_keys_in_the_section_above() {
    let baked = building(
        "ts",
        "",
        indoc! {"
            [GAHUT]
            Height=1
            [GASHED
            Foundation=2x2
        "},
    );
    assert_eq!(baked.size("GAHUT"), "2x2");
    baked.only("broken-header");
}

#[test]
fn a_semicolon_ends_the_text_and_the_first_equals_sign_splits_it() {
    assert_eq!(
        size_from(indoc! {"
            [GAHUT]
            \t Foundation \x1a= 2x2 ; =3x3
            ;Foundation=3x3
            Foundation;=3x3
            x=[GASHED]
        "}),
        "2x2"
    );
}

#[test]
fn an_empty_value_cannot_clear_an_earlier_one() {
    assert_eq!(size_from("[GAHUT]\nFoundation=2x2\nFoundation="), "2x2");
}

#[test]
fn a_section_with_no_key_does_not_exist() {
    let baked = Project::ini(
        "ts",
        indoc! {"
            [BuildingTypes]
            1=A
            2=B
            [A]
            ; nothing
            Name=
            [B]
            Name=x
        "},
        "[A]\nFoundation=2x2\n[B]\nx=1",
    )
    .bake();
    assert_eq!(json!([baked.ty("A")["footprint"], baked.ty("B")["index"]]), json!([null, 1]));
    baked.only("missing-section");
}

#[test]
fn every_carriage_return_is_discarded_and_a_nul_hides_its_line() {
    assert_eq!(size_from("[GAHUT]\nFound\ration=2\rx2\0x3"), "2x2");
}

#[test]
fn the_last_line_needs_no_line_feed() {
    assert_eq!(
        Project::listed("yr", "BuildingTypes", "A", "", "")
            .with_bytes("art.ini", "[A]\nFoundation=2x2")
            .bake()
            .size("A"),
        "2x2"
    );
}

#[test]
fn a_repeated_key_has_the_value_that_the_game_finds_and_only_a_conflict_is_reported() {
    let baked = building(
        "ts",
        "Gate=yes\nGate=true",
        indoc! {"
            [GAHUT]
            Foundation=2x2
            Foundation=3x3
        "},
    );
    assert_eq!(baked.size("GAHUT"), "2x2");
    baked.only("duplicate-key");
    assert_eq!(
        building(
            "opents",
            "",
            indoc! {"
                [GAHUT]
                Foundation=2x2
                Foundation=3x3
            "}
        )
        .size("GAHUT"),
        "3x3"
    );
}

#[test]
fn repeated_sections_merge_with_a_warning_where_the_game_would_not() {
    let art = indoc! {"
        [GAHUT]
        Foundation=2x2
        [X]
        y=1
        [GAHUT]
        Height=2
    "};
    assert_eq!((size_from(art), building("opents", "", art).codes()), (json!("2x2"), vec![]));
    building("ts", "", art).only("duplicate-section");
    assert_eq!(
        building(
            "ts",
            "",
            indoc! {"
                [GAHUT]
                Foundation=2x2
                [GAHUT]
                Foundation=2x2
            "}
        )
        .codes(),
        NONE
    );
}

#[test]
fn a_boolean_is_its_first_character() {
    for (text, value) in [
        ("Yep", true),
        ("t", true),
        ("1", true),
        ("nope", false),
        ("F", false),
        ("0", false),
        ("off", true),
    ] {
        assert_eq!(
            building("ts", &format!("BaseNormal={text}"), "").ty("GAHUT")["base_normal"],
            value,
            "{text}"
        );
    }
}

#[test]
fn an_integer_is_read_as_each_engine_does() {
    for (text, retail, phobos) in [
        ("12abc", 12, 12),
        ("$1F", 31, 1),
        ("1Fh", 31, 31),
        ("abc", 0, 3),
        ("0x10", 0, 0),
        ("$", 3, 3),
        ("-2", -2, -2),
    ] {
        let read = |engine| {
            building(engine, &format!("Adjacent={text}"), "").ty("GAHUT")["adjacent"].clone()
        };
        assert_eq!([read("ts"), read("phobos")], [retail, phobos], "{text}");
    }
}

#[test]
fn the_retail_game_cuts_long_lines() {
    let art = format!("[GAHUT]\nFoundation={}3x3Refinery", " ".repeat(497));
    assert_eq!([building("ts", "", &art).size("GAHUT"), &size_from(&art)], ["3x3", "3x3Refinery"]);
}

#[test]
fn names_are_cut_to_their_fields() {
    let baked = building("ts", "", "[GAHUT]\nBuildup=ABCDEFGHIJKLMNOPQ");
    assert_eq!(baked.file("GAHUT", "SNOW", "buildup"), "ABCDEFGHIJKLMNO.SHP");
    baked.only("name-too-long");
}

#[test]
fn ids_that_are_not_utf8_stay_apart() {
    let rules = b"[VehicleTypes]\n1=A\xB5\n2=A\xB6\n[A\xB5]\nCrusher=yes\n[A\xB6]\nName=x";
    let baked = Project::ini("ts", "", "").with_bytes("rules.ini", rules).bake();
    assert_eq!(
        (baked.ids("vehicle"), &baked.ty("A%B5")["crusher"]),
        (vec!["A%B5", "A%B6"], &json!(true))
    );
}

#[test]
fn a_remark_after_a_flag_and_a_section_that_nothing_reads_draw_no_warning() {
    assert_eq!(
        building("ts", "Gate=yes // open", "[GAHUT]\nHeight=1\n[X]\nfoundation=9").codes(),
        NONE
    );
}

#[test]
fn a_last_line_with_no_line_end_is_read_and_reported_where_the_game_loses_it() {
    for (engine, codes) in [("ra2", &["unterminated-line"][..]), ("generic", &[])] {
        let project = Project::listed(engine, "BuildingTypes", "GAHUT", "", "");
        let baked = project.with_bytes("art.ini", "[GAHUT]\nFoundation=3x3").bake();
        assert_eq!((baked.size("GAHUT"), &baked.codes()[..]), (&json!("3x3"), codes));
    }
}

#[test]
fn a_misspelt_key_is_found_in_a_section_of_any_size() {
    let filler = repeat(2000, |n| format!("Key{n}=value\n"));
    building("ts", "", &format!("[GAHUT]\n{filler}Foundaton=3x3")).only("key-near-miss");
}
