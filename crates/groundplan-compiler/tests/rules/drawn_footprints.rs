use crate::support::*;

fn drawn(rows: &str) -> Baked {
    Project::toml(&formatdoc! {"
        [building.a]
        shape = \"\"\"
        {rows}
        \"\"\"
    "})
    .bake()
}

fn summary(baked: &Baked, steps: usize) -> Json {
    json!(["cells", "doorstep", "entrance"].map(|key| &baked.turned("a", steps)[key]))
}

#[test]
fn the_three_worked_examples() {
    assert_eq!(
        summary(&drawn("@x\nx<\nx."), 0),
        json!([[[0, 0], [1, 0], [0, 1], [0, 2]], [1, 1], [-1, 0]])
    );
    let wide = json!([
        [[-2, 0], [-1, 0], [0, 0], [1, 0], [2, 0], [-2, 1], [-1, 1], [1, 1], [2, 1]],
        [0, 1],
        [0, -1]
    ]);
    assert_eq!(summary(&drawn("xx@xx\nxx^xx"), 0), wide);
    assert_eq!(
        summary(&drawn(">xx\n.x@"), 0),
        json!([[[-1, -1], [0, -1], [-1, 0], [0, 0]], [-2, -1], [1, 0]])
    );
}

#[test]
fn cells_doorstep_and_entrance_turn_clockwise_together() {
    let baked = drawn("@x\nx<\nx.");
    assert_eq!(summary(&baked, 1), json!([[[-2, 0], [-1, 0], [0, 0], [0, 1]], [-1, 1], [0, -1]]));
    assert_eq!(json!([baked.turned("a", 1)["exits"], baked.size("a")]), json!([[[-1, 1]], null]));
}

#[test]
fn short_rows_are_padded_at_the_end() {
    assert_eq!(drawn("@xx\nx\n^").bytes, drawn("@xx\nx..\n^..").bytes);
}

#[test]
fn common_indentation_crlf_trailing_blanks_and_capitals_are_accepted() {
    assert_eq!(drawn("\t .V  \r\n\t @X\t\r\n\r").bytes, drawn(".v\n@x").bytes);
}

#[test]
fn each_fault_gives_one_error_on_the_very_character() {
    let cases = [
        ("  xx\n  x<", "3:3 the shape has no anchor"),
        ("  @x\n  @<", "4:3 this is a second anchor"),
        ("  x@", "3:4 the shape has no entrance arrow"),
        ("  @<\n  ^.", "4:3 this is a second entrance arrow"),
        ("  @x\n  .<", "4:4 the arrow points at an empty tile"),
        ("  @xx\n  x\n  x.^", "5:5 the arrow points at an empty tile"),
        ("  @>", "3:4 the arrow points off the grid"),
        ("  @v", "3:4 the arrow points off the grid"),
        ("  @é<", "3:4 the character U+00E9"),
        ("  @ x<", "3:4 a blank"),
        ("  @x\n  xx\n   ^", "5:4 this row is indented differently"),
        (" @x\n  xx\n  ^", "3:2 this row is indented differently"),
    ];
    for (rows, expected) in cases {
        let error = drawn(rows).error("invalid-drawing");
        assert!(error.starts_with(expected), "{rows}: {error}");
    }
}

#[test]
fn the_caret_finds_its_character_behind_escapes_and_crlf() {
    let error =
        |text: &str| Project::new().with_bytes("a.toml", text).bake().error("invalid-drawing");
    assert!(error(r#"building.a.shape = "\u0040x\nx?<""#).starts_with("1:31"));
    assert!(error("[building.a]\r\nshape = '''\r\n@x\r\nx\\<'''").starts_with("4:2"));
    assert!(error("[building.a]\nshape = \"\"\"\\\n   @x\\n\\\n   x?\"\"\"").starts_with("4:5"));
}

#[test]
fn terrain_may_be_drawn_and_has_no_entrance() {
    assert_eq!(
        summary(&Project::toml("[terrain.a]\nshape = 'x@'").bake(), 0),
        json!([[[-1, 0], [0, 0]], null, null])
    );
    Project::toml("[terrain.a]\nshape = '@<'").bake().error("invalid-drawing");
}

#[test]
fn listed_cells_have_no_door_and_only_the_exits_given() {
    let baked = Project::toml(indoc! {"
        [building.a]
        cells = [[1, 1], [0, 0]]
        exits = [[5, 0], [0, 1]]
    "})
    .bake();
    assert_eq!(
        (summary(&baked, 0), baked.exits("a")),
        (json!([[[0, 0], [1, 1]], null, null]), &json!([[5, 0], [0, 1]]))
    );
    Project::toml(indoc! {"
        [building.a]
        cells = [[0, 0]]
        foundation = '1x1'
    "})
    .bake()
    .error("invalid-value");
}
