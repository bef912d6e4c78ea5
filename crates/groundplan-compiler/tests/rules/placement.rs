//! Layers, doors, ground rules, networks and aliases, as they are written and baked.

use crate::support::*;

const MANIFEST: &str =
    "layers = ['buildings', { name = 'wires', shares = ['Buildings'] }]\nnetworks = ['heat']";

fn building_with(keys: &str) -> Baked {
    Project::toml(&format!("[terrain.hill]\n[building.a]\n{keys}")).manifest(MANIFEST).bake()
}

#[test]
fn rules_are_inherited_and_reduced_to_requirements() {
    let text = indoc! {"
        [building.pier]
        foundation = '1x2'
        layer = 'wires'
        ground = ['open']
        ground_at = [{ cells = [[0, 1], [0, 2]], ground = ['water'] }]
        walkable = [[0, 0]]
        aliases = ['jetty']
        [building.long_pier]
        extends = 'pier'
        unset = ['walkable', 'ground_at']
        beside = ['water']
    "};
    let baked = Project::toml(text).manifest(MANIFEST).bake();
    assert!(
        baked.ty("pier")["alias_keys"].is_array() && baked.ty("long_pier")["alias_keys"].is_null()
    );
    insta::assert_snapshot!(format!(
        "{}\n{}",
        baked.ty("pier")["placement"],
        baked.ty("long_pier")["placement"]
    ));
}

#[test]
fn a_project_without_rules_keeps_the_first_format() {
    let format =
        |manifest| Project::toml("[building.a]").manifest(manifest).bake().dump["format"].clone();
    assert_eq!(["neighbours = 'eight'", "neighbours = 'four'"].map(format), [1, 2]);
}

#[test]
fn each_mistake_is_an_error_that_says_what_to_do() {
    for (keys, code, text) in [
        ("layer = 'wire'", "invalid-value", "`wires`"),
        ("ground = ['watr']", "invalid-value", "`water`"),
        ("ground = []", "invalid-value", "nowhere"),
        ("ground_at = [{ cells = [[0, 1]] }]", "invalid-value", "needs `cells` and"),
        (
            "ground_at = [{ cells = [[0, 1]], ground = ['open'] }, { cells = [[0, 1]], ground = ['water'] }]",
            "invalid-value",
            "two entries",
        ),
        ("walkable = [[1, 0]]", "invalid-value", "not in the footprint"),
        ("stands_on = ['hil']", "unknown-reference", "`hill`"),
        ("aliases = ['A']", "duplicate-id", "already names"),
        ("doors = 2", "invalid-value", "needs `shape`"),
        ("shape = '>@<'", "invalid-drawing", "unless `doors`"),
        ("shape = '@<'\ndoors = 2", "invalid-drawing", "number of arrows is 1"),
        ("hex.networks.haet = true", "invalid-supply", "`heat`"),
        ("hex.doors = [{ hex = [1, 0], direction = 0 }]", "invalid-supply", "not on the shape"),
    ] {
        let message = building_with(keys).error(code);
        assert!(message.contains(text), "{keys}: {message}");
    }
    for manifest in
        ["layers = [{ name = 'a', shares = ['b'] }]", "networks = ['Water']", "neighbours = 'six'"]
    {
        Project::toml("[building.a]").manifest(manifest).bake().error("invalid-value");
    }
}

#[test]
fn a_doorstep_in_a_closed_yard_is_reported_unless_a_way_can_be_walked() {
    let yard = "shape = '''\n@xx\nx<x\nxxx'''";
    assert!(building_with(yard).only("unreachable-exit").contains("walled in"));
    assert_eq!(building_with(&format!("{yard}\nwalkable = [[1, 2]]")).codes(), NONE);
    assert!(
        building_with("cells = [[0, 0]]\nexits = [[0, 0]]")
            .only("unreachable-exit")
            .contains("is inside")
    );
}
