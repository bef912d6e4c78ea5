use crate::support::*;

fn zone_of(engine: &str, rules: &str) -> Json {
    Project::ini(engine, &format!("[VehicleTypes]\n0=CAR\n{rules}"), "").bake().ty("CAR")["movement_zone"].clone()
}

fn nested(engine: &str, section: &str) -> Baked {
    let file = |name: &str, includes: &str| {
        formatdoc! {"
            [Animations]
            +={name}
            [{section}]
            {includes}
        "}
    };
    let project = Project::ini(engine, &file("ROOT", "+=a.ini\n+=b.ini"), "");
    project
        .with("a.ini", &file("A", "+=c.ini"))
        .with("b.ini", &file("B", "+=C.INI\n+=rules.ini"))
        .with("c.ini", &file("C", "+=a.ini"))
        .bake()
}

#[test]
fn ares_reads_includes_as_a_queue_and_each_once() {
    assert_eq!(nested("ares", "#include").ids("animation"), ["ROOT", "A", "B", "C"]);
}

#[test]
fn phobos_reads_includes_as_a_queue_too() {
    assert_eq!(nested("phobos", "$Include").ids("animation"), ["ROOT", "A", "B", "C"]);
}

#[test]
fn an_included_file_wins_and_diagnostics_point_into_it() {
    let project = Project::listed(
        "ares",
        "BuildingTypes",
        "A",
        "",
        indoc! {"
            [#include]
            0=SUB\\More.INI
            [A]
            Foundation=2x2
        "},
    );
    let baked = project.with("sub/more.ini", "; mine\n[A]\nFoundation=7x7").bake();
    assert_eq!(baked.size("A"), "1x1");
    assert!(baked.only("unknown-foundation").starts_with("3:12"));
    assert!(baked.diagnostics[0]["file"].as_str().unwrap().ends_with("sub/more.ini"));
}

#[test]
fn a_copied_section_is_the_parent_as_it_stood() {
    assert_eq!(
        zone_of(
            "ares",
            indoc! {"
                [BASE]
                MovementZone=Fly
                [CAR] : [BASE]
                [BASE]
                MovementZone=Water
            "}
        ),
        "Fly"
    );
    assert_eq!(
        zone_of(
            "ares",
            indoc! {"
                [BASE]
                MovementZone=Fly
                [CAR]:[BASE]
                MovementZone=Water
            "}
        ),
        "Water"
    );
    assert_eq!(
        zone_of(
            "ares",
            indoc! {"
                [CAR]:[BASE]
                x=1
                [BASE]
                MovementZone=Fly
            "}
        ),
        "Normal"
    );
}

#[test]
fn the_first_header_of_an_included_file_does_not_inherit() {
    let project = Project::ini(
        "ares",
        indoc! {"
            [VehicleTypes]
            0=CAR
            [BASE]
            Crusher=yes
            [#include]
            0=a.ini
        "},
        CAR_ART,
    );
    let baked = project.with("a.ini", "[CAR]:[BASE]\nx=1").bake();
    assert_eq!(baked.ty("CAR")["crusher"], false);
    baked.only("unknown-parent");
}

#[test]
fn inherits_finds_a_movement_zone_only_through_first_parents() {
    let parents = indoc! {"
        [A]
        $Inherits=DEEP
        [B]
        MovementZone=Water
        [C]
        x=1
        [DEEP]
        MovementZone=Fly
    "};
    assert_eq!(zone_of("phobos", &format!("[CAR]\n$Inherits=A,B\n{parents}")), "Fly");
    assert_eq!(zone_of("phobos", &format!("[CAR]\n$Inherits=C,B\n{parents}")), "Normal");
    assert_eq!(
        zone_of(
            "phobos",
            &formatdoc! {"
                [CAR]
                $Inherits=A
                MovementZone=Crusher
                {parents}
            "}
        ),
        "Crusher"
    );
}

#[test]
fn a_custom_foundation_can_be_inherited() {
    let art = indoc! {"
        [GAHUT]
        $Inherits=BASE
        Foundation.1=1,0
        [BASE]
        Foundation=Custom
        Foundation.X=2
        Foundation.Y=1
        Foundation.0=0,0
    "};
    assert_eq!(*building("phobos", "", art).cells("GAHUT"), json!([[0, 0], [1, 0]]));
}

#[test]
fn sixty_levels_of_diamonds_end_quickly() {
    let level = |n: usize| {
        formatdoc! {"
            [L{n}]
            $Inherits=L{0},R{0}
            [R{n}]
            $Inherits=L{0},R{0}
            [S]:[S]
        ", n + 1}
    };
    let rules = format!(
        "[S]\nx=1\n[CAR]\n$Inherits=L0,S\n{}[L60]\nx=1\n[R60]\nCrusher=yes",
        (0..60).map(level).collect::<String>()
    );
    let project = Project::ini("phobos", &format!("[VehicleTypes]\n0=CAR\n{rules}"), "");
    assert_eq!(project.bake().ty("CAR")["crusher"], true);
}

#[test]
fn an_ignored_construct_names_the_engine_that_reads_it() {
    let cases = [
        ("[#include]\n0=a.ini", "ares"),
        ("[X]\n+=A", "ares"),
        ("[X]:[CAR]", "ares"),
        ("[$Include]\n0=a.ini", "phobos"),
        ("$Inherits=X", "phobos"),
    ];
    for (construct, engine) in cases {
        assert!(
            Project::listed("yr", "VehicleTypes", "CAR", construct, CAR_ART)
                .bake()
                .only("ignored-construct")
                .contains(&format!("`{engine}` reads it"))
        );
    }
}

#[test]
fn phobos_follows_one_kind_of_include_list_and_says_so() {
    let project = Project::ini(
        "phobos",
        indoc! {"
            [$Include]
            0=p.ini
            [#include]
            0=a.ini
        "},
        "",
    );
    let baked =
        project.with("p.ini", "\n[Animations]\np=P").with("a.ini", "[Animations]\na=A").bake();
    assert_eq!(baked.ids("animation"), ["P"]);
    assert_eq!(baked.codes(), ["ignored-construct", "unread-source"]);
}

#[test]
fn an_included_file_that_reuses_a_row_key_replaces_that_row() {
    let project = Project::ini("ares", "[#include]\n1=a.ini\n2=b.ini", "")
        .with(
            "a.ini",
            indoc! {"
                [Animations]
                a=A
                [#include]
                2=c.ini
            "},
        )
        .with("b.ini", "[Animations]\nb=B")
        .with("c.ini", "[Animations]\nc=C");
    let baked = project.bake();
    assert_eq!(baked.ids("animation"), ["A", "C"]);
    assert!(baked.codes().contains(&"duplicate-key"));
}

#[test]
fn a_later_parent_supplies_a_flag_but_no_foundation() {
    let baked = building(
        "phobos",
        "",
        indoc! {"
            [GAHUT]
            $Inherits=A,B
            [A]
            Height=1
            [B]
            Foundation=3x3
            NewTheater=yes
        "},
    );
    assert_eq!(
        [baked.size("GAHUT"), &baked.ty("GAHUT")["new_theater"]],
        [&json!("1x1"), &json!(true)]
    );
    baked.only("ignored-parent");
}
