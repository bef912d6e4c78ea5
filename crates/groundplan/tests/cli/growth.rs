//! Projects on which work that grows with the square of the input would pass the caps.

use crate::support::*;

#[test]
fn a_diff_in_which_many_types_share_large_footprints() {
    let version = |extra: usize| {
        let outline = repeat(2000 + extra, |n| format!("[{}, {}],", n % 50, n / 50));
        let heirs = repeat(2000, |n| format!("[building.t{n}]\nextends = 'base'\n"));
        Project::toml(&formatdoc! {"
            [building.base.hex]
            outline = [{outline}]
            {heirs}
        "})
    };
    let [old, new] = [0, 1].map(version);
    [&old, &new].into_iter().for_each(|project| _ = project.run(&["bake"]).says(0, "2001 types"));
    let run = new.run_capped(&["diff", old.path(PACK).to_str().unwrap(), PACK]);
    assert_eq!(
        run.says(1, "building t1999: ").stdout.matches("2000 hexes → 2001 hexes").count(),
        2001
    );
}

#[test]
fn showing_many_properties_through_many_generations() {
    let table = |count, value| repeat(count, |key| format!("k{key} = {value},"));
    let flat = Project::toml(&format!("[building.t0]\nproperties = {{ {} }}", table(30_000, 0)));
    assert!(
        flat.run_capped(&["show", "t0", "--json"]).says(0, "properties.k29999").stdout.len()
            < 20 << 20
    );

    let heirs = repeat(250, |n| {
        formatdoc! {"
            [building.t{n}]
            extends = 't{}'
            properties = {{ {} }}
        ", n + 1, table(40, n)}
    });
    let shown = Project::toml(&format!("{heirs}[building.t250]")).run_capped(&["show", "t0"]);
    assert_eq!(
        shown.says(0, "[from t249]  [overridden]").stdout.matches("[overridden]").count(),
        249 * (40 + 1)
    );
}

#[test]
fn thousands_of_heirs_get_their_own_ancestors_values() {
    let count = 17_000;
    let rows = repeat(count, |n| format!("{n}=B{n}\n"));
    let sections = repeat(count, |n| match n < 100 {
        true => format!("[B{n}]\nAdjacent={n}\nImage=A{n}\n"),
        false => format!("[B{n}]\n$Inherits=B{}\n", n - 100),
    });
    let rules = format!("[BuildingTypes]\n{rows}{sections}");
    let art = repeat(100, |n| format!("[A{n}]\nFoundation={}x2\n", 1 + n % 3));
    let project = Project::ini("phobos", &rules, &art);
    project.run(&["bake", "--jobs", "3"]).says(0, "17000 types with 0 warnings");
    let bytes = project.pack();
    let pack = groundplan_pack::Pack::open(&bytes).unwrap();
    let mut footprints = std::collections::BTreeSet::new();
    for (n, ty) in (0..).zip(pack.types()) {
        let Some(groundplan_pack::Footprint::Square(square)) = ty.footprint() else {
            panic!("{ty:?}")
        };
        assert_eq!(
            (ty.adjacent(), i32::try_from(square.width()).unwrap()),
            (n % 100, 1 + n % 100 % 3)
        );
        footprints.insert(ty.footprint().unwrap().number());
    }
    assert_eq!(footprints.len(), 3);
    project.run(&["bake", "--jobs", "1"]).says(0, "unchanged");
}
