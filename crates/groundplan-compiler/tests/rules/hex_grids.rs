use crate::support::*;

const RING: &str = "outline = [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]]";

fn hex(keys: &str) -> Baked {
    Project::toml(&format!("[building.a.hex]\n{keys}")).bake()
}

fn shape(keys: &str, name: &str) -> Json {
    hex(keys).turned("a", 0)[name].clone()
}

#[test]
fn the_documented_shapes_of_one_and_two_hexes() {
    assert_eq!(shape("outline = [[0, 0]]", "combined"), json!([[0, 0]]));
    assert_eq!(shape("outline = [[0, 0], [-1, 0]]", "outline"), json!([[-1, 0], [0, 0]]));
}

#[test]
fn with_no_outline_the_shape_is_the_fallback_hex_whose_periphery_holds_itself() {
    assert_eq!(shape("", "outline"), json!([[0, 0]]));
    assert_eq!(
        [shape("", "peripheral"), shape("outline = [[0, 0]]", "peripheral")]
            .map(|it| it.as_array().unwrap().len()),
        [7, 6]
    );
}

#[test]
fn all_six_rotations_of_one_offset() {
    let baked = hex("outline = [[2, 1]]\nshapes = { pit = [[2, 1]] }");
    let expected = json!([[2, 1], [-1, 3], [-3, 2], [-2, -1], [1, -3], [3, -2]]);
    assert_eq!(
        Json::from_iter((0..6).map(|steps| baked.turned("a", steps)["outline"][0].clone())),
        expected
    );
    assert_eq!(baked.turned("a", 2)["shapes"], json!({"pit": [[-3, 2]]}));
}

#[test]
fn combined_is_outline_and_interior_and_inverse_build_is_the_rest_of_a_buildable_interior() {
    let dome = "outline = [[-1, 0], [2, 0]]\ninterior = [[0, 0], [1, 0]]";
    assert_eq!(shape(dome, "combined"), json!([[-1, 0], [0, 0], [1, 0], [2, 0]]));
    assert_eq!(shape(dome, "inverse_build"), json!([]));
    assert_eq!(shape(&format!("{dome}\nbuild = [[1, 0]]"), "inverse_build"), json!([[0, 0]]));
}

#[test]
fn the_worked_example_of_supply_words() {
    let baked = hex(indoc! {"
        outline = [[0, 0], [1, 0], [0, 1]]
        electricity = true
        pipes = [{ hex = [1, 0], direction = 0 }]
    "});
    let words =
        |steps| json!([baked.turned("a", steps)["electricity"], baked.turned("a", steps)["water"]]);
    assert_eq!(
        words(0),
        json!([
            [[0, 0, 0x3C83], [1, 0, 0x338C], [0, 1, 0x0FB0]],
            [[0, 0, 0x0003], [1, 0, 0x010C], [0, 1, 0x0030]]
        ])
    );
    assert_eq!(
        words(1),
        json!([
            [[0, 0, 0x3986], [-1, 1, 0x1EA1], [0, 1, 0x2798]],
            [[0, 0, 0x0006], [-1, 1, 0x0021], [0, 1, 0x0218]]
        ])
    );
    assert_eq!(
        baked.turned("a", 0)["peripheral"],
        json!([[0, -1], [1, -1], [2, -1], [-1, 0], [2, 0], [-1, 1], [1, 1], [-1, 2], [0, 2]])
    );
}

#[test]
fn spots_narrow_the_potentials_to_the_edges_that_face_them() {
    assert_eq!(
        shape("outline = [[0, 0], [1, 0]]\nelectricity = { spots = [[1, -1]] }", "electricity"),
        json!([[0, 0, 0x2081], [1, 0, 0x1088]])
    );
    assert_eq!(
        shape("shapes.live = [[5, 5]]\nelectricity.shape = 'live'", "electricity"),
        json!([[5, 5, 0x3F80]])
    );
}

#[test]
fn cables_pipes_switches_and_tunnels() {
    assert_eq!(
        [shape("cable = true", "electricity"), shape("cable = true", "water")],
        [json!([[0, 0, 0x3F80]]), json!([])]
    );
    assert_eq!(shape("pipe = true\nsuspended = true", "water"), json!([[0, 0, 0x0980]]));
    assert_eq!(hex("pipe = true\nswitch = true").ty("a")["footprint"]["switch"], true);
    assert_eq!(
        shape("outline = [[0, 0], [1, 0]]\ntunnel = true", "water"),
        json!([[0, 0, 0x8001], [1, 0, 0x0008]])
    );
}

#[test]
fn a_drawing_is_the_same_as_its_pairs() {
    assert_eq!(
        hex(indoc! {"
            drawing = '''
              x x
             x(B)x
              x x
            '''
        "})
        .bytes,
        hex(&formatdoc! {"
            {RING}
            interior = [[0, 0]]
            build = [[0, 0]]
        "})
        .bytes
    );
    assert!(
        hex("drawing = '@ xx'")
            .error("invalid-drawing")
            .starts_with("2:15 this falls between two hexes")
    );
}

#[test]
fn hex_keys_merge_under_extends() {
    let baked = hex(&formatdoc! {"
        {RING}
        electricity = true
        [building.b]
        extends = 'a'
        hex.electricity = false
    "});
    assert_eq!(
        [&baked.turned("b", 0)["outline"], &baked.turned("b", 0)["electricity"]],
        [&baked.turned("a", 0)["outline"], &json!([])]
    );
}

#[test]
fn shapes_that_contradict_each_other_are_errors() {
    for keys in ["interior = [[1, 0]]", "interior = [[0, 0]]\nbuild = [[3, 3]]"] {
        hex(&format!("{RING}\n{keys}")).error("invalid-hex-shape");
    }
}

#[test]
fn a_port_off_the_shape_or_pointing_into_it_is_an_error() {
    let faults = [
        "pipes = [{ hex = [5, 0], direction = 0 }]",
        "pipes = [{ hex = [1, 0], direction = 2 }]",
        "pipes = [{ hex = [1, 0], direction = 3 }]",
        "electricity.spots = [[1, 0]]",
        "electricity.spots = [[4, 0]]",
        "switch = true",
        "cable = true",
    ];
    for keys in faults {
        hex(&format!("{RING}\ninterior = [[0, 0]]\n{keys}")).error("invalid-supply");
    }
}
