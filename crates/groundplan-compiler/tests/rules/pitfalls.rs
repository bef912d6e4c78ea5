//! Mistakes that modders and other tools have made in public.

use crate::support::*;

fn hut(engine: &str, art: &str) -> Baked {
    building(engine, "", &format!("[GAHUT]\n{art}"))
}

fn car(engine: &str, rules: &str, art: &str) -> Baked {
    Project::listed(engine, "VehicleTypes", "CAR", rules, art).bake()
}

#[test]
fn a_building_falls_back_to_g_in_urban_and_in_snow() {
    let baked = Project::listed("yr", "BuildingTypes", "GAHUT", "", "[GAHUT]\nNewTheater=yes")
        .setting("art_search = ['.']")
        .with("gghut.shp", "")
        .bake();
    assert_eq!(baked.art("GAHUT", "URBAN"), "GUHUT.SHP GGHUT.SHP");
    assert_eq!(
        [&baked.ty("GAHUT")["found"]["URBAN"], &baked.ty("GAHUT")["found"]["SNOW"]],
        ["GGHUT.SHP", "GGHUT.SHP"]
    );
}

#[test]
fn new_theater_no_does_not_stop_a_buildings_rewrite() {
    assert_eq!(hut("yr", "NewTheater=no").art("GAHUT", "TEMPERATE"), "GTHUT.SHP GGHUT.SHP");
}

#[test]
fn a_buildings_animation_resolves_by_its_own_flags() {
    let baked = building(
        "yr",
        "[Animations]\n0=GAHUT_A",
        indoc! {"
            [GAHUT]
            ActiveAnim=GAHUT_A
            [GAHUT_A]
            NewTheater=yes
        "},
    );
    assert_eq!(baked.art("GAHUT_A", "TEMPERATE"), "GTHUT_A.SHP GGHUT_A.SHP");
}

#[test]
fn a_units_art_image_counts_only_with_art_image_swap() {
    let art = "[CAR]\nVoxel=yes\nImage=VAN";
    assert_eq!(car("phobos", "", art).art("CAR", "SNOW"), "CAR.VXL");
    assert_eq!(car("phobos", "[General]\nArtImageSwap=yes", art).art("CAR", "SNOW"), "VAN.VXL");
    assert!(
        car("ares", "[General]\nArtImageSwap=yes", art)
            .only("ignored-construct")
            .contains("phobos")
    );
}

#[test]
fn a_custom_foundation_needs_ares() {
    let art = indoc! {"
        Foundation=Custom
        Foundation.X=2
        Foundation.Y=2
        Foundation.0=0,0
        Foundation.1=1,1
    "};
    let (ares, stock) = (hut("ares", art), hut("yr", art));
    assert_eq!(
        json!([ares.cells("GAHUT"), ares.exits("GAHUT"), ares.ty("GAHUT")["footprint"]["width"]]),
        json!([[[0, 0], [1, 1]], [], 2])
    );
    assert_eq!(stock.size("GAHUT"), "1x1");
    assert_eq!(stock.codes(), ["ignored-construct"; 2]);
}

#[test]
fn a_custom_war_factory_leaves_by_its_eleventh_outline_cell() {
    let art = indoc! {"
        [GAHUT]
        Foundation=Custom
        Foundation.X=1
        Foundation.Y=1
        Foundation.0=0,0
        FoundationOutline.Length=11
        FoundationOutline.10=4,1
    "};
    assert_eq!(
        building("ares", "WeaponsFactory=yes", art).ty("GAHUT")["factory_exit"],
        json!([4, 1])
    );
}

#[test]
fn size_4x3_has_the_exit_ring_of_3x3() {
    assert_eq!(sized("yr", "4x3").exits("GAHUT"), sized("yr", "3x3").exits("GAHUT"));
}

#[test]
fn terrain_with_no_cells_crashes_all_but_phobos() {
    let bush = |engine| {
        Project::listed(engine, "TerrainTypes", "BUSH", "", "[BUSH]\nFoundation=0x0").bake()
    };
    bush("yr").only("terrain-foundation");
    assert_eq!((bush("phobos").cells("BUSH"), bush("phobos").codes()), (&json!([]), vec![]));
}

#[test]
fn the_amphibious_classes_stay_distinct() {
    let zones =
        ["Amphibious", "AmphibiousCrusher"].map(|name| crate::movement_zones::zone("yr", name));
    assert_eq!(zones, ["5: open beach water", "4: open crushable beach water"]);
}

#[test]
fn the_correct_spelling_of_subterranean_is_unknown() {
    car("yr", "MovementZone=Subterranean", CAR_ART).only("unknown-movement-zone");
    assert_eq!(
        car("yr", "MovementZone=subterannean", "").ty("CAR")["movement_zone"],
        "Subterannean"
    );
}

#[test]
fn tiberian_sun_has_no_class_for_ships() {
    assert_eq!(
        ["ts", "ra2"]
            .map(|engine| car(engine, "MovementZone=Water", "").ty("CAR")["movement_zone"].clone()),
        [Json::Null, json!("Water")]
    );
}

#[test]
fn slashes_start_no_comment_and_keys_are_case_sensitive() {
    let baked = hut("yr", "Foundation=2x2 // wide\nnewtheater=yes");
    assert_eq!(
        json!([baked.size("GAHUT"), baked.ty("GAHUT")["new_theater"], baked.codes()]),
        json!(["1x1", false, ["stray-text", "key-near-miss"]])
    );
}

#[test]
fn a_byte_order_mark_is_read_properly_with_a_warning_of_the_games_way() {
    let baked = building("yr", "", "\u{FEFF}[GAHUT]\nFoundation=2x2");
    assert_eq!(baked.size("GAHUT"), "2x2");
    baked.only("encoding");
}

#[test]
fn a_missing_include_stops_only_phobos() {
    let (skipped, fatal) = (
        car("ares", "[#include]\n1=absent.ini", CAR_ART),
        car("phobos", "[$Include]\n1=absent.ini", CAR_ART),
    );
    assert_eq!((skipped.status, skipped.codes()), (0, vec!["missing-include"]));
    fatal.error("missing-include");
}
