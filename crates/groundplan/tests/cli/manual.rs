//! Follows each page of the manual from top to bottom in a folder of its own.
//!
//! A TOML or INI block whose first line is a comment with a path is written there. A console block's
//! commands are run, and must print its other lines in order. Other code must be quoted from a
//! program that is run elsewhere.

use std::fs;

use crate::support::*;

const QUOTED: [&str; 12] = [
    "crates/groundplan-runtime/examples/reader.rs",
    "crates/groundplan-runtime/examples/follow/main.rs",
    "crates/groundplan-runtime/tests/typed/main.rs",
    "examples/typed/town.c",
    "crates/groundplan-runtime/examples/grids.rs",
    "examples/cargo/build.rs",
    "examples/cargo/src/main.rs",
    "examples/make-and-ninja/Makefile",
    "examples/make-and-ninja/build.ninja",
    "examples/make-and-ninja/CMakeLists.txt",
    "examples/c/tour.c",
    "examples/cpp/roster.cpp",
];

fn pages() -> Vec<(std::path::PathBuf, String)> {
    let paths = fs::read_dir(repository().join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([repository().join("README.md")]);
    paths
        .filter(|path| path.extension().unwrap() == "md")
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

fn unindented(text: &str) -> String {
    text.lines().map(str::trim).collect::<Vec<_>>().join("\n")
}

fn run_session(project: &Project, session: &str) {
    for step in session.split("$ groundplan ").skip(1) {
        let (command, expected) = step.split_once('\n').unwrap();
        let run = project.run(&command.split(' ').collect::<Vec<_>>());
        let output = (run.stderr + &run.stdout).replace('\\', "/");
        let mut lines = output.lines();
        for line in expected.lines().filter(|&line| line != "...") {
            let is_match = |printed: &str| {
                line.strip_suffix("...").map_or(printed == line, |start| printed.starts_with(start))
            };
            assert!(
                lines.any(is_match),
                "`groundplan {command}` does not print `{line}`:\n{output}"
            );
        }
    }
}

#[test]
fn every_example_does_what_its_page_says() {
    let programs =
        QUOTED.map(|path| unindented(&fs::read_to_string(repository().join(path)).unwrap()));
    for (path, page) in pages() {
        let project = Project::new();
        for (language, code) in
            page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
        {
            let first_line = code.lines().next().unwrap_or_default();
            match language {
                "toml" | "ini" => project.write(&format!("../{}", &first_line[2..]), code),
                "console" => run_session(&project, code),
                "rust" | "c" | "cpp" | "make" | "ninja" | "cmake" => assert!(
                    programs.iter().any(|it| it.contains(&unindented(code))),
                    "{}: {code}",
                    path.display()
                ),
                other => assert!(["sh", "text"].contains(&other), "{}: {other}", path.display()),
            }
        }
        if fs::read_dir(project.src("")).unwrap().count() > 0 {
            project.run(&["check"]).says(0, "checked");
        }
    }
}

#[test]
fn every_link_leads_to_a_file() {
    for (path, page) in pages() {
        for link in page.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(
                link.contains("://") || path.with_file_name(link).exists(),
                "{}: {link}",
                path.display()
            );
        }
    }
}
