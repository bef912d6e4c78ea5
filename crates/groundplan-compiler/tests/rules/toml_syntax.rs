//! Text that is not valid TOML.

use crate::support::*;

/// The line and the code of each diagnostic.
fn problems(text: &str) -> Vec<String> {
    let baked = Project::toml(text).bake();
    baked
        .diagnostics
        .iter()
        .map(|it| format!("{} {}", it["line"], it["code"].as_str().unwrap()))
        .collect()
}

#[test]
fn a_table_that_is_given_twice_is_an_error_however_far_apart() {
    let between = repeat(2000, |n| format!("[building.t{n}]\n"));
    for (first, second) in [("[vehicle]", "[vehicle]"), ("vehicle = { a = {} }", "[vehicle.b]")] {
        assert_eq!(problems(&format!("{first}\n{between}{second}")), ["2002 toml-syntax"]);
    }
}

#[test]
fn one_error_hides_neither_the_next_nor_the_rest_of_the_file() {
    let typos = [
        "gate = = true",
        "image = 'a",
        "image = a b",
        "gate",
        "gate true",
        "; comment",
        "[[building.x]",
        "building.x]",
        "[building.x",
        "[building x]",
        "cells = [[0, 0]",
        "hex = { cable = true",
    ];
    for typo in typos {
        let text = formatdoc! {"
            [building.a]
            {typo}
            [building.b]
            adjacent = 1 1
            [building.c]
            gaet = true
        "};
        let found = problems(&text);
        assert_eq!(found, ["2 toml-syntax", "4 toml-syntax", "6 unknown-key"], "{typo}");
    }
}

#[test]
fn a_parent_in_a_broken_file_is_not_reported_as_unknown() {
    let project =
        Project::toml("[building.base").with("heir.toml", "[building.heir]\nextends = 'base'");
    project.bake().error("toml-syntax");
}
