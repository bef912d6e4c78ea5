use crate::support::*;

fn zone_of(engine: &str, rules: &str) -> Json {
    Project::ini(engine, &format!("[VehicleTypes] / 0=CAR / {rules}"), "").bake().ty("CAR")["movement_zone"].clone()
}

fn nested(engine: &str, section: &str) -> Baked {
    let file =
        |name: &str, includes: &str| format!("[Animations] / +={name} / [{section}] / {includes}");
    let project = Project::ini(engine, &file("ROOT", "+=a.ini / +=b.ini"), "");
    project
        .with("a.ini", &file("A", "+=c.ini"))
        .with("b.ini", &file("B", "+=C.INI / +=rules.ini"))
        .with("c.ini", &file("C", "+=a.ini"))
        .bake()
}

#[test]
fn ares_reads_includes_as_a_queue_and_each_once() {
    assert_eq!(nested("ares", "#include").ids("animation"), ["ROOT", "A", "B", "C"]);
}

#[test]
fn phobos_reads_includes_depth_first_and_each_once() {
    assert_eq!(nested("phobos", "$Include").ids("animation"), ["ROOT", "A", "C", "B"]);
}

#[test]
fn phobos_reads_ares_includes_first() {
    let project = Project::ini("phobos", "[$Include] / 0=p.ini / [#include] / 0=a.ini", "");
    assert_eq!(
        project
            .with("p.ini", "[Animations] / p=P")
            .with("a.ini", "[Animations] / a=A")
            .bake()
            .ids("animation"),
        ["A", "P"]
    );
}

#[test]
fn an_included_file_wins_and_diagnostics_point_into_it() {
    let project = Project::listed(
        "ares",
        "BuildingTypes",
        "A",
        "",
        "[#include] / 0=SUB\\More.INI / [A] / Foundation=2x2",
    );
    let baked = project.with("sub/more.ini", "; mine / [A] / Foundation=7x7").bake();
    assert_eq!(baked.size("A"), "1x1");
    assert!(baked.only("unknown-foundation").starts_with("3:12"));
    assert!(baked.diagnostics[0]["file"].as_str().unwrap().ends_with("sub/more.ini"));
}

#[test]
fn an_include_cannot_reach_outside() {
    let project = Project::new();
    std::fs::write(project.path("secret.ini"), "[Animations]\n9=SECRET").unwrap();
    let names = [
        "../secret.ini".to_owned(),
        "a\\..\\..\\secret.ini".to_owned(),
        project.path("secret.ini").display().to_string(),
    ];
    #[cfg(unix)]
    let names = names.into_iter().chain(
        std::os::unix::fs::symlink("../secret.ini", project.src("link.ini"))
            .map(|()| "link.ini".to_owned()),
    );
    project.write("artmd.ini", "");
    for name in names {
        project.write("rulesmd.ini", lines(&format!("[Animations] / 0=A / [#include] / 0={name}")));
        project.bake().error("include-outside");
    }
}

#[test]
fn a_copied_section_is_the_parent_as_it_stood() {
    assert_eq!(
        zone_of("ares", "[BASE] / MovementZone=Fly / [CAR] : [BASE] / [BASE] / MovementZone=Water"),
        "Fly"
    );
    assert_eq!(
        zone_of("ares", "[BASE] / MovementZone=Fly / [CAR]:[BASE] / MovementZone=Water"),
        "Water"
    );
    assert_eq!(zone_of("ares", "[CAR]:[BASE] / x=1 / [BASE] / MovementZone=Fly"), "Normal");
}

#[test]
fn the_first_header_of_an_included_file_does_not_inherit() {
    let project = Project::ini(
        "ares",
        "[VehicleTypes] / 0=CAR / [BASE] / Crusher=yes / [#include] / 0=a.ini",
        "",
    );
    let baked = project.with("a.ini", "[CAR]:[BASE] / x=1").bake();
    assert_eq!(baked.ty("CAR")["crusher"], false);
    baked.only("unknown-parent");
}

#[test]
fn inherits_consults_every_parent_depth_first_wherever_it_is_defined() {
    let parents =
        "[A] / $Inherits=DEEP / [B] / MovementZone=Water / [C] / x=1 / [DEEP] / MovementZone=Fly";
    assert_eq!(zone_of("phobos", &format!("[CAR] / $Inherits=A,B / {parents}")), "Fly");
    assert_eq!(zone_of("phobos", &format!("[CAR] / $Inherits=C,B / {parents}")), "Water");
    assert_eq!(
        zone_of("phobos", &format!("[CAR] / $Inherits=A / MovementZone=Crusher / {parents}")),
        "Crusher"
    );
}

#[test]
fn a_custom_foundation_can_be_inherited() {
    let art = "[GAHUT] / $Inherits=BASE / Foundation.1=1,0 / [BASE] / Foundation=Custom / Foundation.X=2 / Foundation.Y=1 / Foundation.0=0,0";
    assert_eq!(*building("phobos", "", art).cells("GAHUT"), json!([[0, 0], [1, 0]]));
}

#[test]
fn sixty_levels_of_diamonds_end_quickly() {
    let level = |n: usize| {
        format!("[L{n}] / $Inherits=L{0},R{0} / [R{n}] / $Inherits=L{0},R{0} / [S]:[S] / ", n + 1)
    };
    let rules = format!(
        "[S] / x=1 / [CAR] / $Inherits=L0,S / {}[L60] / x=1 / [R60] / MovementZone=Fly",
        (0..60).map(level).collect::<String>()
    );
    assert_eq!(zone_of("phobos", &rules), "Fly");
}

#[test]
fn an_ignored_construct_names_the_engine_that_reads_it() {
    let cases = [
        ("[#include] / 0=a.ini", "ares"),
        ("[X] / +=A", "ares"),
        ("[X]:[CAR]", "ares"),
        ("[$Include] / 0=a.ini", "phobos"),
        ("$Inherits=X", "phobos"),
    ];
    for (construct, engine) in cases {
        assert!(
            Project::listed("yr", "VehicleTypes", "CAR", construct, "")
                .bake()
                .only("ignored-construct")
                .contains(&format!("`{engine}` reads it"))
        );
    }
}
