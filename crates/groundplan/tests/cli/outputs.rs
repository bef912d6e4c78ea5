//! No command destroys what is not its own.

use std::fs;

use crate::support::*;

const FLAGS: [&str; 4] = ["--stamp", "--rust", "--c-header", "--depfile"];

fn project() -> Project {
    Project::toml("[building.hut]").with("empty.toml", "").with("../src/main.rs", "fn main() {}")
}

#[test]
fn a_source_or_a_file_of_the_users_is_refused_before_anything_is_written() {
    let project = project().with("../Makefile", "all: game\n\ngame:\n\tcc game.c");
    project.write("empty.toml", "");
    let paths = [
        "assets_src/types.toml",
        "assets_src/empty.toml",
        "assets_src/new.toml",
        "src/main.rs",
        "new/../src/main.rs",
        "Makefile",
    ];
    for (flag, path) in FLAGS.iter().flat_map(|flag| paths.map(|path| (flag, path))) {
        project.run(&["bake", flag, path]).says(2, &format!("cannot write {path}"));
    }
    assert_eq!(
        [project.read("types.toml"), project.read("../src/main.rs")],
        ["[building.hut]\n", "fn main() {}\n"]
    );
    assert!(project.read("empty.toml").is_empty() && !project.path("build_out").exists());
}

#[test]
fn the_pack_and_the_report_replace_only_their_own_kind() {
    let project = project()
        .with("../build_out/groundplan.pack", "mine")
        .with("../build_out/report.html", "mine");
    for (command, name) in
        [("bake", "groundplan.pack"), ("watch", "groundplan.pack"), ("report", "report.html")]
    {
        project.run(&[command]).says(2, name);
        assert_eq!(project.read(&format!("../build_out/{name}")), "mine\n");
    }
}

#[test]
fn two_outputs_cannot_share_a_path() {
    let project = project();
    for flags in [
        &["--stamp", PACK][..],
        &["--stamp", "build_out"],
        &["--rust", "keys", "--c-header", "./KEYS"],
    ] {
        project.run(&[&["bake"], flags].concat()).says(2, "another output");
    }
    assert!(!project.path("build_out").exists());
}

#[test]
fn generated_files_are_replaced_each_time() {
    let project = project();
    let args = ["bake", "--stamp", "s", "--rust", "k.rs", "--c-header", "k.h", "--depfile", "d"];
    for name in ["mill", "well"] {
        project.write(&format!("{name}.toml"), format!("[building.{name}]"));
        project.run(&args).says(0, "wrote");
        project.run(&["report"]).says(0, "wrote");
    }
    for path in ["k.rs", "k.h", "d", "build_out/report.html"] {
        assert!(
            fs::read_to_string(project.path(path)).unwrap().to_lowercase().contains("well"),
            "{path}"
        );
    }
}

#[cfg(unix)]
#[test]
fn links_are_written_through_special_files_are_refused_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let project = project();
    symlink("real/keys.h", project.path("link.h")).unwrap();
    project.run(&["bake", "--c-header", "link.h"]).says(0, "");
    fs::set_permissions(project.path("real/keys.h"), fs::Permissions::from_mode(0o664)).unwrap();
    project.write("mill.toml", "[building.mill]");
    project.run(&["bake", "--c-header", "link.h"]).says(0, "");
    assert!(project.path("link.h").is_symlink() && project.read("../real/keys.h").contains("MILL"));
    assert_eq!(
        fs::metadata(project.path("real/keys.h")).unwrap().permissions().mode() & 0o777,
        0o664
    );

    symlink("assets_src/types.toml", project.path("trap")).unwrap();
    let _socket = std::os::unix::net::UnixListener::bind(project.path("socket")).unwrap();
    for flag in FLAGS {
        project.run(&["bake", flag, "trap"]).says(2, "one of the project's sources");
        project.run(&["bake", flag, "socket"]).says(2, "not a regular file");
    }
}
