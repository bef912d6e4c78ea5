use groundplan_compiler::Code;

use crate::support::*;

fn hut(engine: &str, rules: &str, art: &str) -> Project {
    Project::listed(engine, "BuildingTypes", "GAHUT", rules, &format!("[GAHUT]\nHeight=1\n{art}"))
}

fn searched(engine: &str, art: &str) -> Project {
    hut(engine, "", art).setting("art_search = ['.']")
}

/// A project with exactly one problem, of this kind.
fn fixture(code: Code) -> Project {
    match code.name() {
        "missing-source" => Project::new().manifest("rules = ['rules.ini']"),
        "ambiguous-file" => Project::new().with("ART.ini", "").with("Art.ini", ""),
        "ambiguous-engine" => Project::new().with("rules.ini", "").with("artmd.ini", ""),
        "no-art-file" => Project::new().with("rulesmd.ini", "[Animations]\n0=A"),
        "no-types" => Project::ini("yr", "Sight=4\n[GAHUT]\nCost=1", ""),
        "limit-exceeded" => Project::toml("[building.a]\ncells = [[0, 0], [60000, 60000]]"),
        "duplicate-id" => Project::toml("[building.hut]\n[building.Hut]"),
        "toml-syntax" => Project::toml("[building.a]\nfoundation = 2x2"),
        "unknown-key" => Project::new().manifest("engin = 'ts'"),
        "invalid-value" => Project::toml("[building.a]\nadjacent = 'far'"),
        "invalid-drawing" => Project::toml(indoc! {"
            [building.a]
            shape = '''
            @.
            x.
            .<
            '''
        "}),
        "invalid-hex-shape" => Project::toml(indoc! {"
            [building.a.hex]
            outline = [[0, 0]]
            interior = [[0, 0]]
        "}),
        "invalid-supply" => {
            Project::toml("[building.a.hex]\npipes = [{ hex = [1, 0], direction = 0 }]")
        }
        "repeated-cell" => Project::toml("[building.a]\ncells = [[0, 0], [0, 0]]"),
        "unknown-parent" => Project::toml(indoc! {"
            [building.bakery]
            [building.b]
            extends = 'bakry'
        "}),
        "inheritance-cycle" => Project::toml(indoc! {"
            [building.a]
            extends = 'b'
            [building.b]
            extends = 'a'
        "}),
        "unknown-foundation" => hut("ts", "", "Foundation=3x3Refinary"),
        "unknown-movement-zone" => hut("ts", "MovementZone=Subterranean", ""),
        "key-near-miss" => hut("ts", "", "Foundation\u{A0}=2x2"),
        "section-near-miss" => {
            Project::listed("ts", "BuildingTypes", "GAHUT", "", "[GaHut]\nFoundation=2x2")
        }
        "broken-header" => hut("ts", "", "\u{A0}[GASHED]"),
        "stray-text" => hut("ts", "", "Foundation=\"2x2\""),
        "unreadable-value" => hut("ts", "Gate=on", ""),
        "name-too-long" => Project::ini("ts", "[Animations]\n0=AN_ANIMATION_WITH_A_LONG_NAME", ""),
        "duplicate-key" => hut("ts", "Adjacent=1\nAdjacent=2", ""),
        "duplicate-section" => hut("ts", "", "[GAHUT]\nFoundation=2x2"),
        "encoding" => hut("ts", "", "").with("art.ini", "\u{FEFF}[GAHUT]\nFoundation=2x2"),
        "hidden-text" => hut("ts", "", "Normalized=yes\rFoundation=2x2"),
        "missing-section" => Project::ini("ts", "[VehicleTypes]\n0=CAR", ""),
        "missing-art-section" => hut("ts", "Image=GASHED", ""),
        "ignored-second-reading" => hut(
            "ts",
            "Image=GASHED",
            indoc! {"
                Foundation=1x1
                [GASHED]
                Foundation=2x2
            "},
        ),
        "foundation-in-rules" => hut("ts", "Foundation=2x2", ""),
        "idle-new-theater" => hut("ts", "", "Theater=yes\nNewTheater=yes"),
        "disputed-new-theater" => {
            Project::listed("ts", "SmudgeTypes", "CAPIT", "", "[CAPIT]\nNewTheater=yes")
        }
        "terrain-foundation" => {
            Project::listed("ts", "TerrainTypes", "OAK", "", "[OAK]\nFoundation=4x4")
        }
        "custom-foundation" => hut(
            "ares",
            "",
            indoc! {"
                Foundation=Custom
                Foundation.X=1
                Foundation.Y=1
                Foundation.0=0,0
                Foundation.1=0,1
            "},
        ),
        "no-factory-exit" => hut("ts", "WeaponsFactory=yes", "Foundation=6x4"),
        "ignored-construct" => hut("yr", "$Inherits=GASHED", ""),
        "missing-include" => hut("ares", "[#include]\n0=extra.ini", ""),
        "include-outside" => hut("ares", "[#include]\n0=..\\extra.ini", ""),
        "damaged-archive" => searched("ts", "").with("ecache01.mix", "text"),
        "missing-theater-art" => searched("yr", "").with("GTHUT.SHP", "art"),
        "missing-dependent-file" => searched("yr", "BibShape=GABIB").with("GGHUT.SHP", "art"),
        "misplaced-art" => searched("ts", "").with("GTHUT.SHP", "art"),
        "hidden-variant" => {
            Project::ini("ts", "[Animations]\n0=GAX", "[GAX]\nNewTheater=yes\nDemandLoad=yes")
                .setting("art_search = ['.']")
                .with("GAX.SHP", "art")
                .with("GTX.SHP", "art")
        }
        "unregistered-animation" => searched("yr", "ActiveAnim=GAHUT_A").with("GGHUT.SHP", "art"),
        "art-not-found" => searched("ts", ""),
        "unread-source" => hut("ts", "", "").with("INI/firestrm.ini", ""),
        "ignored-parent" => hut(
            "phobos",
            "",
            indoc! {"
                $Inherits=A,B
                [A]
                Height=2
                [B]
                Foundation=3x3
            "},
        ),
        "unterminated-line" => hut("ra2", "", "").with_bytes("art.ini", "[GAHUT]\nFoundation=3x3"),
        "unused-property" => hut("ts", "Cost=1", "").setting("properties = ['Csot']"),
        "unreliable-include" => {
            hut("phobos", "[$Include]\n0=a.ini", "").with("a.ini", "[GAHUT]\nGate=yes")
        }
        "invalid-schema" => Project::toml("schema.classes.building.cost = 'itn'"),
        "missing-field" => Project::toml("schema.classes.building.cost = 'int'\n[building.mill]"),
        "unknown-reference" => {
            Project::toml("schema.classes.building.next = 'building?'\nbuilding.mill.next = 'mil'")
        }
        "missing-file" => {
            Project::toml("schema.classes.good.icon = 'file'\ngood.ore.icon = 'ore.png'")
                .manifest("art_search = ['art']")
                .with("art/Ore.png", "art")
        }
        "odd-property" => {
            Project::toml("building.a.properties.cost = 1\nbuilding.b.properties.cots = 2")
        }
        "id-near-miss" => Project::toml("[building.mill]\n[building.mil.properties]"),
        "phantom-type" => hut("ts", "UndeploysInto=MVC", ""),
        "miscased-reference" => hut(
            "ts",
            "PowersUpBuilding=gahut\nPrimary=Gun\nSecondary=gun\n[Gun]\nProjectile=Shot\nWarhead=Blast\n[Shot]\nInviso=yes\n[Blast]\nSpread=1",
            "",
        ),
        "incomplete-weapon" => {
            hut("ts", "Primary=Gun\n[Gun]\nWarhead=Blast\n[Blast]\nSpread=1", "")
        }
        "missing-sequence" => {
            Project::listed("ts", "InfantryTypes", "GUARD", "", "[GUARD]\nCrawls=yes")
        }
        "unlisted-type" => {
            hut("ts", "[GASHED]\nStrength=100\nPower=-10\nAdjacent=2\nCapturable=yes", "")
        }
        "wrong-list" => hut("ts", "[VehicleTypes]\n0=GAHUT", ""),
        "misplaced-key" => hut("ts", "", "Strength=100"),
        "unread-key" => hut("ts", "Colour.Of.Roof=red", "").setting("pedantic = true"),
        "merge-conflict" => hut("ts", "<<<<<<< ours\nCost=1\n=======\nPower=2\n>>>>>>> theirs", ""),
        "empty-art" => searched("yr", "").with_bytes("GGHUT.SHP", ""),
        "art-near-miss" => searched("yr", "").with("GGHTU.SHP", "art"),
        "art-hidden-by-flag" => {
            Project::listed("yr", "VehicleTypes", "CAR", "", "[CAR]\nRemapable=yes")
                .setting("art_search = ['.']")
                .with("car.vxl", "art")
        }
        "invalid-baseline" => hut("ts", "", "").with("groundplan.baseline", "key-near-miss"),
        "unreachable-exit" => Project::toml("[building.a]\ncells = [[0, 0]]\nexits = [[50, 50]]"),
        "no-hex-footprint" => Project::toml("building.dome.hex = {}\n[building.hut]"),
        other => panic!("`{other}` needs a fixture"),
    }
}

#[test]
fn every_kind_has_a_fixture_and_reads_well() {
    let texts = Code::ALL.iter().map(|&code| {
        let project = fixture(code);
        project.bake().only(code.name());
        project.messages()
    });
    insta::assert_snapshot!(texts.collect::<String>());
}

#[test]
fn a_misspelt_movement_zone_key_is_named_and_a_related_key_is_not() {
    let car = |line| Project::listed("ts", "VehicleTypes", "CAR", line, "[CAR]\nVoxel=yes").bake();
    assert!(car("MovmentZone=Fly").only("key-near-miss").contains("spelt `MovementZone`"));
    assert!(car("MovementRestrictedTo=Water").codes().is_empty());
    assert!(hut("ares", "", "Foundation.X=2").bake().codes().is_empty());
}

#[test]
fn an_image_id_that_passes_over_the_types_own_art_is_named() {
    let car = |line| Project::listed("ts", "VehicleTypes", "CAR", line, "[CAR]\nVoxel=yes").bake();
    assert!(car("Image=CARR").only("missing-art-section").contains("`[CARR]`"));
    assert!(car("Image=null").codes().is_empty());
    let hut = hut("ts", "Image=GAHTU", "Foundation=2x2").bake();
    assert!(hut.only("missing-art-section").contains("takes no art keys"));
}

#[test]
fn every_near_miss_of_a_key_names_its_cause() {
    for (line, cause) in [
        ("foundation=2x2", "case-sensitive"),
        ("\u{A0}Foundation=2x2", "no-break"),
        ("\"Foundation\"=2x2", "quotes"),
        ("Foundation: 2x2", "no `=`"),
        ("Fundation=2x2", "spelt `Foundation`"),
        ("foundaiton=2x2", "spelt `Foundation`"),
    ] {
        assert!(hut("ts", "", line).bake().only("key-near-miss").contains(cause), "{line}");
    }
}

#[test]
fn a_warning_that_many_types_share_points_at_the_first() {
    let rules = repeat(100, |n| {
        formatdoc! {"
            [BuildingTypes]
            {n}=B{n}
            [B{n}]
            Image=A{}
        ", n % 3}
    });
    let art = repeat(3, |n| format!("[a{n}]\nFoundation=2x2\n"));
    let baked = Project::ini("opents", &rules, &art).bake();
    let lines: Vec<_> = baked.diagnostics.iter().map(|it| &it["related"][0]["line"]).collect();
    assert_eq!(lines, [4, 8, 12]);
}

#[test]
fn a_section_that_misses_by_case_is_reported_beside_the_right_one_and_for_a_list() {
    hut("ts", "[gahut]\nGate=yes", "").bake().only("section-near-miss");
    hut("ts", "[vehicletypes]\n0=CAR", "").bake().only("section-near-miss");
}

#[test]
fn allow_silences_warnings_and_never_errors() {
    assert_eq!(
        hut("ts", "", "Foundation=9").setting("allow = ['unknown-foundation']").bake().codes(),
        NONE
    );
    Project::toml("[building.a]\nfoundation = '9'")
        .manifest("allow = ['unknown-foundation']")
        .bake()
        .error("unknown-foundation");
}
