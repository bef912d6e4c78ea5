use crate::{movement_zones::zone, support::*};

fn custom(rules: &str, keys: &str) -> Baked {
    building(
        "ares",
        rules,
        &formatdoc! {"
            [GAHUT]
            Foundation=custom
            Foundation.X=2
            Foundation.Y=2
            {keys}
        "},
    )
}

#[test]
fn each_engine_has_its_theaters() {
    let theaters = |engine| words(&sized(engine, "1x1").dump["theaters"]);
    assert_eq!(
        ["generic", "ts", "ra2", "yr"].map(theaters),
        [
            "default",
            "TEMPERATE SNOW",
            "TEMPERATE SNOW URBAN",
            "TEMPERATE SNOW URBAN DESERT NEWURBAN LUNAR"
        ]
    );
}

#[test]
fn each_engine_rewrites_its_own_prefixes_and_retries_with_g() {
    let cases = [
        ("opents", "MAMMOTH", "MTMMOTH.SHP"),
        ("ra2", "YAPOWR", "YAPOWR.SHP YGPOWR.SHP"),
        ("yr", "YAPOWR", "YTPOWR.SHP YGPOWR.SHP"),
        ("yr", "MAREFN", "MAREFN.SHP MGREFN.SHP"),
        ("ares", "MAREFN", "MTREFN.SHP MGREFN.SHP"),
        ("phobos", "BUNKER", "BUNKER.SHP BGNKER.SHP"),
        ("yr", "GGPOWR", "GGPOWR.SHP"),
    ];
    for (engine, id, names) in cases {
        assert_eq!(
            Project::listed(engine, "BuildingTypes", id, "", "").bake().art(id, "TEMPERATE"),
            names
        );
    }
}

#[test]
fn only_buildings_retry_in_red_alert_2() {
    let art = |engine| {
        Project::listed(engine, "OverlayTypes", "ORE", "", "[ORE]\nTheater=yes")
            .bake()
            .art("ORE", "URBAN")
    };
    assert_eq!([art("ra2"), art("yr")], ["ORE.URB", "ORE.URB OGE.URB"]);
}

#[test]
fn opents_takes_its_theaters_from_the_rules() {
    let rules = indoc! {"
        [Theaters]
        0=SNOW
        1=DESERT
        [DESERT]
        Suffix=des
        ImageLetter=d
        [BuildingTypes]
        0=XDHUT
        [XDHUT]
        x=1
    "};
    let baked = Project::ini("opents", rules, "").bake();
    assert_eq!(baked.ty("XDHUT")["art"], json!({"SNOW": ["XAHUT.SHP"], "DESERT": ["XDHUT.SHP"]}));
    assert!(
        Project::ini("ts", rules, "[XDHUT]\nx=1")
            .bake()
            .only("ignored-construct")
            .contains("opents")
    );
}

#[test]
fn demand_load_changes_a_name_only_under_opents() {
    let art = |engine| {
        building(engine, "", "[GAHUT]\nTheater=yes\nDemandLoad=yes").art("GAHUT", "TEMPERATE")
    };
    assert_eq!([art("ts"), art("opents")], ["GAHUT.TEM", "GTHUT.TEM"]);
}

#[test]
fn alternate_arctic_art_appends_a_in_snow_except_to_a_model() {
    let baked =
        Project::listed("ra2", "InfantryTypes", "SCOUT", "AlternateArcticArt=yes", "").bake();
    assert_eq!(
        baked.ty("SCOUT")["art"],
        json!({"TEMPERATE": ["SCOUT.SHP"], "SNOW": ["SCOUTA.SHP"], "URBAN": ["SCOUT.SHP"]})
    );
    assert_eq!(baked.ty("SCOUT")["image"], "SCOUT");
    assert_eq!(
        Project::listed("yr", "VehicleTypes", "CAR", "AlternateArcticArt=yes", "[CAR]\nVoxel=yes")
            .bake()
            .art("CAR", "SNOW"),
        "CAR.VXL"
    );
}

#[test]
fn alternate_theater_art_needs_a_section_and_outranks_arctic_art() {
    let bake = |engine| {
        Project::listed(
            engine,
            "InfantryTypes",
            "SCOUT",
            "AlternateTheaterArt=yes\nAlternateArcticArt=yes",
            "[SCOUTD]\nx=1",
        )
        .bake()
    };
    assert_eq!(
        ["DESERT", "SNOW"].map(|theater| bake("ares").art("SCOUT", theater)),
        ["SCOUTD.SHP", "SCOUT.SHP"]
    );
    assert_eq!(bake("yr").codes(), ["missing-art-section", "ignored-construct"]);
}

#[test]
fn red_alert_2_fills_6x4_and_uses_factory_slot_ten() {
    assert_eq!(sized("ra2", "6x4").cells("GAHUT").as_array().unwrap().len(), 24);
    assert_eq!(
        building("ra2", "WeaponsFactory=yes", "[GAHUT]\nFoundation=5x3").ty("GAHUT")["factory_exit"],
        json!([5, 1])
    );
}

#[test]
fn red_alert_2_has_twelve_zones_and_yuris_revenge_thirteen() {
    assert_eq!(
        zone("ra2", "AmphibiousDestroyer"),
        "3: open crushable blocked beach water partly_blocked"
    );
    assert_eq!(zone("ra2", "WaterBeach"), "11: beach water");
    assert_eq!(zone("yr", "CrusherAll"), "12: open crushable blocked");
    assert!(
        Project::listed("ra2", "VehicleTypes", "CAR", "MovementZone=CrusherAll", CAR_ART)
            .bake()
            .only("unknown-movement-zone")
            .contains("`yr`")
    );
}

#[test]
fn add_occupy_and_its_relatives_change_no_footprint() {
    let baked = building(
        "yr",
        "NumberImpassableRows=1",
        indoc! {"
            [GAHUT]
            Foundation=2x2
            AddOccupy1=-1,-1
            RemoveOccupy1=0,0
            OccupyHeight=4
        "},
    );
    assert_eq!(baked.bytes, sized("yr", "2x2").bytes);
}

#[test]
fn a_custom_foundation_has_sorted_cells_and_exits_as_written() {
    let baked = custom(
        "",
        indoc! {"
            Foundation.0=1,1
            Foundation.1=0,0
            Foundation.2=1,1
            FoundationOutline.0=2,0
            FoundationOutline.1=-1
        "},
    );
    assert_eq!(
        json!([baked.size("GAHUT"), baked.cells("GAHUT"), baked.exits("GAHUT")]),
        json!(["Custom", [[0, 0], [1, 1]], [[2, 0], [-1, 0]]])
    );
}

#[test]
fn gaps_and_stray_cells_in_a_custom_foundation_are_reported() {
    let gap = custom("", "Foundation.0=0,0\nFoundation.2=1,1");
    assert!(gap.only("custom-foundation").contains("`Foundation.1` is missing"));
    assert_eq!(*gap.cells("GAHUT"), json!([[0, 0]]));
    assert!(custom("", "Foundation.0=2,0").only("custom-foundation").contains("outside"));
    custom("WeaponsFactory=yes", "Foundation.0=0,0\nFoundationOutline.0=0,1")
        .only("no-factory-exit");
}

#[test]
fn no_later_pass_undoes_a_custom_foundation() {
    let project = Project::new()
        .with("rulesmd.ini", "[BuildingTypes]\n0=A\n[A]\nx=1")
        .with("langrule.ini", "[A]\nImage=B");
    let art = indoc! {"
        [A]
        Foundation=Custom
        Foundation.X=1
        Foundation.Y=1
        Foundation.0=0,0
        [B]
        Foundation=3x3
    "};
    assert_eq!(project.with("artmd.ini", art).bake().size("A"), "Custom");
}
