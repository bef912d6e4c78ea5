//! What the commands make of a schema.

use crate::support::*;

fn town() -> Project {
    let text =
        std::fs::read_to_string(repository().join("examples/typed/assets/town.toml")).unwrap();
    Project::toml(&text)
}

#[test]
fn show_lists_what_refers_to_a_type() {
    let project = town();
    let run = project
        .run(&["show", "wood"])
        .says(0, "resource wood")
        .says(0, "referred to by")
        .says(0, "building big_mill");
    assert!(!run.stdout.contains("art, in the order"));
    let referrers = &project.run(&["show", "big_mill", "--json"]).json()[0]["referred_to_by"];
    assert_eq!([&referrers[0]["class"], &referrers[0]["id"]], ["building", "mill"]);
}

#[test]
fn generic_shows_a_value_of_command_and_conquers_only_if_it_is_set() {
    let project = town().with("more.toml", "[terrain.oak]\n[vehicle.cart]\ncrusher = true");
    project.run(&["report"]).says(0, "wrote");
    let texts = [
        project.run(&["show", "mill"]).stdout,
        project.run(&["show", "oak", "--json"]).stdout,
        project.bake().dump["types"].to_string(),
    ];
    for word in ["adjacent", "new_theater", "occupation_bits", "base_normal", "Normal", "z_shape"] {
        assert!(texts.iter().all(|text| !text.contains(word)), "{word}");
    }
    assert_eq!(project.bake().ty("cart")["crusher"], true);
    assert!(project.read("../build_out/report.html").contains(r#"<option value="resource">"#));
}

#[test]
fn diff_knows_the_games_own_classes_and_the_schema() {
    let project = town();
    project.run(&["bake", "--out", "old"]);
    project.write(
        "types.toml",
        project
            .read("types.toml")
            .replace("value = 1.5", "value = 2")
            .replace("\"int?\"", "'float?'"),
    );
    project.bake();
    project
        .run(&["diff", "old", PACK])
        .says(1, "resource wood: properties.value 1.5 → 2.0")
        .says(1, "schema.building.noise");
}

#[test]
fn the_json_schema_of_a_project_has_its_fields_docs_and_ids() {
    let schema = town().run(&["schema", "definitions", "assets_src"]).json();
    let building = &schema["properties"]["building"]["additionalProperties"]["properties"];
    assert!(building["workers"]["description"].as_str().unwrap().starts_with("Jobs offered"));
    assert_eq!(building["properties"]["properties"]["workers"]["maximum"], 20);
    let ids = json!([{ "enum": ["Flour", "wood"] }, { "pattern": "^([Ff][Ll][Oo][Uu][Rr]|[Ww][Oo][Oo][Dd])$" }]);
    assert_eq!(schema["definitions"]["type-resource"]["anyOf"], ids);
}

#[test]
fn init_drafts_a_schema_that_the_project_fits() {
    let project = Project::toml(indoc! {"
        [particle.wood]
        [particle.ore]
        [building.mill.properties]
        cost = { wood = 1, ore = 2 }
        speed = 1.5
        next = 'forge'
        steps = [{ name = 'Mill', 'run time' = 2 }]
        [building.forge.properties]
        cost = { ore = 3 }
        speed = 2.5
    "});
    let before = project.bake();
    project.run(&["init"]).says(0, "schema.toml");
    insta::assert_snapshot!(project.read("schema.toml"));
    let after = project.bake();
    assert!(
        after.codes().is_empty()
            && after.ty("mill")["properties"] == before.ty("mill")["properties"]
    );
}

/// The fixture must never be baked again: it stands for what users have stored.
#[test]
fn a_stored_pack_of_format_2_opens_whole() {
    let pack = repository().join("crates/groundplan/tests/stored/format-2.pack");
    insta::assert_snapshot!(Project::new().run(&["dump", pack.to_str().unwrap()]).stdout);
}
