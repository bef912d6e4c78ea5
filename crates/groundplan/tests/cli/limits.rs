//! Each limit is refused by name. On Linux, with little memory and little time to do it in.

use crate::support::*;

fn capped(project: &Project) -> Run {
    project.run_capped(&["check", "--message-format", "short"])
}

#[test]
fn file_size() {
    let project = Project::ini("ts", "", "");
    std::fs::File::create(project.src("rules.ini")).unwrap().set_len(600 << 20).unwrap();
    capped(&project).says(1, "the limit is 536870912");
}

#[test]
fn size_of_a_toml_file() {
    capped(&Project::toml(&" ".repeat(17 << 20))).says(1, "the limit is 16777216");
    capped(&Project::toml(&"[a.b.c]\n".repeat(1 << 20)))
        .says(1, "the limit is a weight of 13000000");
}

#[test]
fn include_depth() {
    let project = Project::ini("phobos", "[$Include]\n0=0.ini", "");
    (0..300)
        .for_each(|n| project.write(&format!("{n}.ini"), format!("[$Include]\n0={}.ini", n + 1)));
    capped(&project).says(1, "nested too deeply; the limit is 256");
}

#[test]
fn number_of_included_files() {
    let list = |count| {
        format!(
            "[Animations]\n0=A\n[#include]\n{}",
            repeat(count, |n| format!("+={}/{n}.ini\n", n / 100))
        )
    };
    let project = Project::ini("ares", &list(20_000), "");
    (0..=20_000).for_each(|n| project.write(&format!("{}/{n}.ini", n / 100), ""));
    capped(&project).says(0, "checked 1 type with 0 warnings");
    project.write("rules.ini", list(20_001));
    capped(&project).says(1, "too many files are included; the limit is 20000");
}

#[test]
fn inheritance_depth_in_either_order() {
    for (count, status) in [(256, 0), (20_000, 1)] {
        let expected = if status == 0 { "checked" } else { "the limit is 256" };
        let toml = repeat(count, |n| format!("[vehicle.t{}]\nextends = 't{n}'\n", n + 1));
        capped(&Project::toml(&format!("{toml}[vehicle.t0]"))).says(status, expected);
        for [heir, parent] in [[0, 1], [1, 0]] {
            let ini = repeat(count, |n| format!("[S{}]\n$Inherits=S{}\n", n + heir, n + parent));
            capped(&Project::ini(
                "phobos",
                &format!("[Animations]\n0=A\n[S0]\nx=1\n{ini}[S{count}]\nx=1"),
                "",
            ))
            .says(status, expected);
        }
    }
}

#[test]
fn keys_multiplied_by_inheritance() {
    let keys = repeat(200, |n| format!("k{n} = '{}'\n", "x".repeat(4000)));
    let heirs = repeat(20_000, |n| format!("[vehicle.t{n}]\nextends = 'base'\n"));
    let project = Project::toml(&format!("[vehicle.base.properties]\n{keys}{heirs}"));
    capped(&project.with("broken.toml", "[")).says(1, "too many values").says(1, "toml-syntax");
}

#[test]
fn long_names_multiplied_by_inheritance_or_by_a_shared_section() {
    let long = "x".repeat(4 << 20);
    let heirs = repeat(20_000, |n| format!("[vehicle.t{n}]\nextends = 'base'\n"));
    capped(&Project::toml(&formatdoc! {"
        [vehicle.base]
        cameo = '{long}'
        {heirs}
    "}))
    .says(1, "too many values");

    let users = repeat(20_000, |n| {
        formatdoc! {"
            [B{n}]
            Image=BIG
            [BuildingTypes]
            {n}=B{n}
        "}
    });
    for (engine, lines) in
        [("generic", format!("Buildup={long}")), ("ares", format!("Foundation=Custom\n;{long}"))]
    {
        capped(&Project::ini(engine, &users, &format!("[BIG]\n{lines}")))
            .says(1, "too many values");
    }
}

#[test]
fn a_huge_section_that_many_types_share_is_read_once() {
    let rules = repeat(5000, |n| {
        formatdoc! {"
            [B{n}]
            Image=BIG
            [BuildingTypes]
            {n}=B{n}
        "}
    });
    let art = repeat(50_000, |n| {
        formatdoc! {"
            [BIG]
            Foundation=2x2
            Foundation{n}=1
        "}
    });
    capped(&Project::ini("opents", &rules, &art)).says(0, "5000 types");
    // This engine finds only one of the copies.
    capped(&Project::ini("ts", &rules, &art)).says(0, "1 type");
}

#[test]
fn footprint_extent() {
    capped(&Project::toml("[building.a]\ncells = [[0, 0], [60000, 60000]]"))
        .says(1, "the limit is 255");
    capped(&Project::toml("[building.a]\nfoundation = '60000x60000'")).says(1, "the limit is 256");
    capped(&Project::toml(&format!("[terrain.a]\nshape = '@{}'", "x".repeat(1 << 20))))
        .says(1, "the limit is 255");
    let custom = indoc! {"
        [A]
        Foundation=Custom
        Foundation.X=2000000000
        Foundation.Y=2000000000
        Foundation.0=30000,30000
    "};
    capped(&Project::listed("ares", "BuildingTypes", "A", "", custom)).says(1, "the limit is 255");
}

#[test]
fn bytes_of_all_footprints() {
    let toml = repeat(10_000, |n| {
        format!("[building.t{n}]\nfoundation = '{}x{}'\n", 157 + n % 100, 157 + n / 100)
    });
    capped(&Project::toml(&toml)).says(1, "take too many bytes");
}

#[test]
fn property_depth() {
    let nested = |depth: usize| {
        Project::toml(&format!(
            "[vehicle.a]\nproperties.x = {}{}",
            "[".repeat(depth),
            "]".repeat(depth)
        ))
    };
    assert_eq!(nested(31).bake().status, 0);
    capped(&nested(32)).says(1, "the limit is 32");
    capped(&nested(100_000)).says(1, "the limit is 32");
    capped(&Project::toml(&format!("[vehicle.a]\nproperties{} = 1", ".x".repeat(500))))
        .says(1, "the limit is 32");
}

#[test]
fn theaters() {
    let manifest = |count| format!("theaters = [{}]", repeat(count, |n| format!("'t{n}',")));
    assert_eq!(Project::toml("[vehicle.a]").manifest(&manifest(32)).bake().art("a", "t31"), "a");
    capped(&Project::toml("[vehicle.a]").manifest(&manifest(33))).says(1, "the limit is 32");
}

#[test]
fn passes_and_patterns() {
    for (key, entry, limit) in [("rules", "rules.ini", 256), ("definitions", "*.toml", 1024)] {
        let project = |count| {
            let list = repeat(count, |_| format!("'{entry}',"));
            let project = Project::toml("[vehicle.a]").with("rules.ini", "");
            project.manifest(&formatdoc! {"
                engine = 'ts'
                art = []
                {key} = [{list}]
            "})
        };
        capped(&project(limit)).says(0, "1 type");
        capped(&project(limit + 1)).says(1, &format!("the limit is {limit}"));
    }
}

#[test]
fn problems_multiplied_by_inheritance() {
    let pipes = "{ hex = [0, 0], direction = 0 },\n".repeat(4000);
    let heirs = repeat(4000, |n| {
        formatdoc! {"
            [building.t{n}]
            extends = 'base'
            hex.tunnel = false
        "}
    });
    capped(&Project::toml(&formatdoc! {"
        [building.base.hex]
        pipes = [{pipes}]
        {heirs}
    "}))
    .says(1, "too many values");
}
