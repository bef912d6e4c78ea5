//! A game's own classes, records and enums.

use crate::support::*;

const SCHEMA: &str = indoc! {r#"
    [schema.classes.resource]
    value = "float"
    icon = "file?"

    [schema.classes.building]
    cost = "map<resource, int>"
    workers = { type = "int", min = 0, max = 20, default = 2 }
    upgrades_to = "building?"
    tier = "tier"
    recipes = { type = "list<recipe>", default = [] }

    [schema.records.recipe]
    seconds = "float"
    makes = "resource"

    [schema.enums]
    tier = ["hut", "house"]

    [resource.wood]
    value = 1

    [building.base]
    abstract = true
    tier = "hut"
"#};

fn with_schema(text: &str) -> Project {
    Project::toml(text).with("schema.toml", SCHEMA)
}

/// A mill with one more line, which is the file's fourth.
fn mill(line: &str) -> Project {
    with_schema(&format!("[building.mill]\nextends = 'base'\ncost.wood = 4\n{line}"))
}

#[test]
fn fields_are_baked_with_their_defaults_and_a_reference_is_its_targets_id() {
    let baked = mill(indoc! {"
        upgrades_to = 'BIG'
        properties.recipes = [{ seconds = 2, makes = 'Wood' }]
        [building.big]
        extends = 'mill'
        unset = ['upgrades_to', 'recipes', 'cost.wood']
    "})
    .bake();
    let recipes = json!([{ "makes": "wood", "seconds": 2.0 }]);
    assert_eq!(
        baked.ty("mill")["properties"],
        json!({ "cost": { "wood": 4 }, "recipes": recipes, "tier": "hut", "upgrades_to": "big", "workers": 2 })
    );
    assert_eq!(
        baked.ty("big")["properties"],
        json!({ "cost": {}, "recipes": [], "tier": "hut", "workers": 2 })
    );
    assert_eq!(
        (baked.ids("building"), baked.ids("resource"), baked.codes()),
        (vec!["big", "mill"], vec!["wood"], vec![])
    );
    assert_eq!((&baked.ty("mill")["image"], &baked.dump["format"]), (&json!("mill"), &json!(2)));
}

#[test]
fn each_mistake_is_one_error_on_its_very_value_with_a_suggestion() {
    let cases = [
        ("wrokers = 3", "unknown-key", "4:1 ", "`workers`"),
        ("properties.wrokers = 3", "unknown-key", "4:12 ", "`workers`"),
        ("gaet = true", "unknown-key", "4:1 ", "`gate`"),
        ("workers = '3'", "invalid-value", "4:11 ", "remove the quotes"),
        ("workers = 3.0", "invalid-value", "4:11 ", "no decimal point"),
        ("workers = 21", "invalid-value", "4:11 ", "at most 20"),
        ("workers = -1", "invalid-value", "4:11 ", "at least 0"),
        ("tier = 'huose'", "invalid-value", "4:8 ", "`house`"),
        ("upgrades_to = 'mil'", "unknown-reference", "4:15 ", "`mill`"),
        ("upgrades_to = 'wood'", "unknown-reference", "4:15 ", "no building `wood`"),
        ("upgrades_to = 'base'", "unknown-reference", "4:15 ", "abstract"),
        ("cost.wod = 1", "unknown-reference", "4:6 ", "`wood`"),
        ("cost.WOOD = 1", "invalid-value", "3:6 ", "twice"),
        ("recipes = [{ seconds = 1 }]", "missing-field", "4:12 ", "`makes`"),
        ("recipes = [{ seconds = 1, maks = 'wood' }]", "unknown-key", "4:27 ", "`makes`"),
        ("recipes = { seconds = 1 }", "invalid-value", "4:11 ", "`list<recipe>`"),
        ("unset = ['teir']", "unknown-key", "4:10 ", "`tier`"),
        ("unset = ['tier']", "missing-field", "1:11 ", "`tier`"),
        ("workers = 1\nproperties.workers = 2", "invalid-value", "4:1 ", "also given"),
        ("[resorce.stone]", "unknown-key", "4:2 ", "`resource`"),
        (
            "[resource.ore]\nvalue = 1\nicon = '{theatre}.png'",
            "invalid-value",
            "6:8 ",
            "`{theater}`",
        ),
        ("image = 'a_{theatre}.png'", "invalid-value", "4:9 ", "`{theater}`"),
        ("[building.heir]\nextends = 'hut'", "unknown-parent", "5:11 ", "no building"),
    ];
    for (line, code, place, words) in cases {
        let message = mill(line).bake().error(code);
        assert!(message.starts_with(place) && message.contains(words), "{line}: {message}");
    }
}

#[test]
fn a_mistake_that_many_heirs_inherit_is_reported_once() {
    let heirs = repeat(50, |n| format!("[building.h{n}]\nextends = 'mill'\n"));
    mill(&format!("upgrades_to = 'mil'\n{heirs}")).bake().error("unknown-reference");
}

#[test]
fn a_schema_that_is_itself_wrong_is_an_error() {
    let cases = [
        ("classes.a.x = 'itn'", "did you mean `int`"),
        ("classes.a.x = 'list<int'", "not a type"),
        ("classes.a.x = 'list<int?>'", "only at the end"),
        ("classes.a.x = 'map<int>'", "not a type"),
        ("classes.a.x = 'map<float, int>'", "keys cannot be"),
        ("classes.a.x = { min = 1 }", "no `type`"),
        ("classes.a.x = { type = 'string', min = 1 }", "only numbers"),
        ("classes.a.x = { type = 'int', min = 0.5 }", "whole number"),
        ("classes.a.x = { type = 'int', min = 2, max = 1 }", "less than"),
        ("classes.a.x = { type = 'int', max = 1, default = 2 }", "out of range"),
        ("classes.a.x = { type = 'a', default = 'nobody' }", "no a `nobody`"),
        ("classes.a.x = { type = 'int', defualt = 2 }", "`default`"),
        ("records.r.x = 'r'", "must contain itself"),
        ("records = { r.x = 's', s.y = 'r', t.z = 'r' }", "must contain itself"),
        ("records.r.x = { type = 'r?', default = {} }", "default contains itself"),
        ("records.building = {}", "is taken"),
        ("classes = { big_hut = {}, BigHut = {} }", "is taken"),
        ("classes.'my class' = {}", "cannot be a name"),
        ("enums.e = []", "no values"),
        ("enums.e = ['a', 'a']", "twice"),
        ("clases.a = {}", "`classes`"),
    ];
    for (text, words) in cases {
        let baked = Project::toml(&format!("[terrain.oak]\n[schema]\n{text}")).bake();
        assert!(
            baked.status == 1 && json!(baked.diagnostics).to_string().contains(words),
            "{text}: {:#?}",
            baked.diagnostics
        );
    }
}

#[test]
fn defaults_that_multiply_are_refused_quickly() {
    let level = |n| {
        format!(
            "r{n}.a = {{ type = 'r{0}', default = {{}} }}\nr{n}.b = {{ type = 'r{0}', default = {{}} }}\n",
            n + 1
        )
    };
    let baked = Project::toml(&format!(
        "[terrain.oak]\n[schema.records]\nr22 = {{}}\n{}",
        repeat(22, level)
    ))
    .bake();
    assert!(baked.codes().contains(&"limit-exceeded"));
}

#[test]
fn a_syntax_error_in_the_schema_causes_no_other_errors() {
    mill("")
        .with(
            "schema.toml",
            &SCHEMA.replace("[schema.classes.resource]", "[schema.classes.resource"),
        )
        .bake()
        .error("toml-syntax");
}

#[test]
fn a_field_with_the_name_of_a_built_in_key_stands_under_properties() {
    let project = |line: &str| {
        Project::toml(&format!("schema.classes.building.gate = 'int'\n[building.a]\n{line}"))
    };
    assert!(project("gate = true").bake().error("missing-field").contains("properties.gate"));
    assert_eq!(project("properties.gate = 3").bake().ty("a")["properties"]["gate"], 3);
}

#[test]
fn the_arrangement_of_the_schema_changes_no_byte() {
    let parts = [
        "schema.classes.b.y = 'a?'",
        "schema.classes.a = {}",
        "schema.classes.b.x = 'int?'",
        "a.one = {}\nb.two.y = 'one'",
    ];
    let split = (0..)
        .zip(parts.iter().rev())
        .fold(Project::new(), |project, (n, part)| project.with(&format!("{n}.toml"), part));
    assert!(
        split.bake().bytes == Project::toml(&parts.join("\n")).bake().bytes
            && split.bake().status == 0
    );
}

#[test]
fn files_and_their_frames_are_checked_on_disk() {
    let bake = |name: &str, files: &str| {
        let project = with_schema(&format!("[resource.ore]\nvalue = 1\nicon = '{name}'"))
            .manifest("art_search = ['art']\ntheaters = ['s', 'w']");
        files
            .split(' ')
            .fold(project, |project, file| project.with(&format!("art/{file}"), ""))
            .bake()
    };
    assert_eq!(bake("a{frame}", "a001 a002 a003").ty("ore")["frames"], json!({ "icon": 3 }));
    assert_eq!(bake("{frame from 95 by 5}", "095 100").ty("ore")["frames"], json!({ "icon": 2 }));
    assert_eq!(bake("{frame from 95 by 0}", "95").codes(), ["invalid-value"]);
    assert_eq!(bake("{theater}{rotation}", "s0 s1 s2 s3 w0 w1 w2 w3").codes(), NONE);
    let cases = [
        ("ore.png", "ores.png", "did you mean `ores.png`"),
        ("ore.png", "Ore.png", "letter case"),
        ("a{frame}", "a0 a1 a3", "`a2`"),
        ("a{frame}", "a02 a03", "`a0"),
        ("a{frame}", "b0", "`a0`"),
        ("a{frame from 85}", "a86 a87", "`a85`"),
        ("{theater}{frame}", "s0 s1 w0", "`w1`"),
        ("{rotation}", "0 1 3", "`2`"),
    ];
    for (name, files, words) in cases {
        assert!(bake(name, files).error("missing-file").contains(words), "{name} among {files}");
    }
}

#[test]
fn a_field_can_name_its_rotations() {
    let text = "schema.classes.a.x = { type = 'file', rotations = ['45', '135'] }\na.one.x = '{rotation}.png'";
    let project = Project::toml(text).manifest("art_search = ['art']").with("art/45.png", "");
    assert!(project.bake().error("missing-file").contains("135.png"));
}

#[test]
fn patches_apply_in_order_to_a_type_and_its_heirs_or_add_one() {
    let project = mill("[building.heir]\nextends = 'mill'")
        .manifest("patches = ['mods/z.toml', 'mods']")
        .with(
            "mods/z.toml",
            "[building.MILL]\nworkers = 5\ncost.ore = 1\n[resource.ore]\nvalue = 2",
        )
        .with(
            "mods/a.toml",
            "[building.mill]\nworkers = 6\n[resource.ore]\nvalue = 3\n[building.base]\ngate = true",
        );
    let baked = project.bake();
    assert_eq!(baked.ty("heir")["properties"]["cost"], json!({ "ore": 1, "wood": 4 }));
    assert_eq!(
        json!([
            baked.ty("heir")["properties"]["workers"],
            baked.ty("ore")["properties"]["value"],
            baked.ty("mill")["gate"]
        ]),
        json!([6, 3.0, true])
    );
}

#[test]
fn ini_types_are_checked_referred_to_and_patched_in_place() {
    let project = Project::ini("ts", "[VehicleTypes]\n0=Z\n1=A\n[Z]\nEscort=a\n[A]\nx=1", "")
        .setting("properties = ['Escort']\npatches = ['patch.toml']")
        .with("a.toml", "schema.classes.vehicle.Escort = 'vehicle?'\n[vehicle.heir]\nextends = 'Z'")
        .with("patch.toml", "[vehicle.z]\ncrusher = true");
    let baked = project.bake();
    assert_eq!(baked.ids("vehicle"), ["Z", "A", "heir"]);
    assert_eq!(
        json!([
            baked.ty("Z")["properties"]["Escort"],
            baked.ty("Z")["crusher"],
            baked.ty("heir")["crusher"]
        ]),
        json!(["A", true, true])
    );
    let project = project.with("rules.ini", "[VehicleTypes]\n0=Z\n[Z]\nEscort=B");
    assert!(project.bake().error("unknown-reference").starts_with("4:8"));
}

#[test]
fn unset_takes_back_a_built_in_key_too() {
    let baked = Project::toml(indoc! {"
        [building.a]
        gate = true
        hex.outline = [[0, 0], [1, 0]]
        [building.b]
        extends = 'a'
        unset = ['gate', 'hex']
        [building.c]
        extends = 'b'
        hex.tunnel = false
    "})
    .bake();
    assert_eq!(
        json!([baked.ty("b")["gate"], baked.size("b"), baked.turned("c", 0)["outline"]]),
        json!([false, "1x1", [[0, 0]]])
    );
}

#[test]
fn without_a_schema_a_property_that_is_unlike_the_rest_draws_a_warning() {
    let pair = |line: &str| {
        Project::toml(&format!(
            "[building.a]\nproperties.{line}\n[building.b]\nextends = 'a'\nproperties.cost = 300"
        ))
        .bake()
    };
    for line in ["cots = 95", "Cost = 95", "costs = 95", "cost = '95'", "cost = 95.0"] {
        pair(line).only("odd-property");
    }
    for line in ["cost2 = 1", "most = 1", "coat = 1", "health = 'full'"] {
        assert_eq!(pair(line).codes(), NONE, "{line}");
    }
    let speeds =
        "vehicle = { a.properties.speed = 1, b.properties.speed = 1.5, c.properties.speed = 2.5 }";
    assert_eq!(Project::toml(speeds).bake().codes(), NONE);
}

#[test]
fn an_inner_header_that_makes_a_type_by_a_slip_draws_a_warning() {
    let bake = |id: &str| {
        Project::toml(&format!("[building.mill]\n[building.{id}.properties]\ncost = 1")).bake()
    };
    assert!(bake("mil").only("id-near-miss").contains("`mill`"));
    assert!(["mill", "mill2", "well"].iter().all(|id| bake(id).codes().is_empty()));
}

#[test]
fn a_type_with_a_schema_needs_an_image_only_if_it_names_one() {
    let codes = |line: &str| {
        let text =
            format!("[schema.classes.building]\n[building.a]\n{line}\n[building.b]\nextends = 'a'");
        Project::toml(&text)
            .manifest("art_search = ['art']")
            .with("art/x.png", "")
            .bake()
            .codes()
            .len()
    };
    assert_eq!((codes(""), codes("image = 'x.png'"), codes("image = 'y.png'")), (0, 0, 2));
}

#[test]
fn an_unknown_parent_is_the_only_error_of_its_heir() {
    mill("[building.a]\nextends = 'gone'\nunset = ['cost.wood']").bake().error("unknown-parent");
}

#[test]
fn a_suggestion_is_one_that_could_have_been_meant() {
    let error = |id: &str| {
        mill(&format!("upgrades_to = '{id}'")).bake().error("unknown-reference").to_owned()
    };
    assert!(error("wood").contains("of the class `resource`"));
    assert!(!error("風車小屋").contains("did you mean"));

    let folder = "a_long_folder/".repeat(5);
    let project = with_schema(&format!("[resource.ore]\nvalue = 1\nicon = '{folder}zinc.png'"))
        .manifest("art_search = ['art']")
        .with(&format!("art/{folder}coal.png"), "")
        .with(&format!("art/{folder}zink.png"), "");
    assert!(project.bake().error("missing-file").contains("zink.png"));
}
