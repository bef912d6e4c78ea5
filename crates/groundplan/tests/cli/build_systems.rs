use std::{
    fs,
    process::Stdio,
    thread,
    time::{Duration, Instant},
};

use crate::support::*;

fn listing(project: &Project) -> Vec<String> {
    fs::read_dir(project.path("build_out"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect()
}

fn variants(project: &Project) -> [Vec<u8>; 2] {
    ["one", "two"].map(|name| {
        project.write(
            &format!("{name}/a.toml"),
            format!("[vehicle.{name}]\nproperties.bulk = '{}'", "x".repeat(200_000)),
        );
        project.run(&["bake", &format!("assets_src/{name}")]);
        project.pack()
    })
}

#[test]
fn the_depfile_covers_includes_archives_and_folders() {
    let project = Project::listed("ares", "VehicleTypes", "CAR", "[#include]\n0=my $ub/#1.ini", "")
        .setting("art_search = ['mix']");
    let project = project
        .with("my $ub/#1.ini", "")
        .with_bytes("mix/expandmd01.mix", archive_of(&["CAR.SHP"]))
        .with("empty/.keep", "");
    project.run(&["bake", "--depfile", "out.d", "--stamp", "out.stamp"]).says(0, "");
    let text = fs::read_to_string(project.path("out.d")).unwrap();
    let rule: Vec<_> = text
        .split("\n\n")
        .next()
        .unwrap()
        .split(" \\\n  ")
        .map(|path| path.trim_start_matches("assets_src"))
        .collect();
    let expected = [
        "out.stamp:",
        "",
        "/art.ini",
        "/empty",
        "/groundplan.toml",
        "/mix",
        "/mix/expandmd01.mix",
        "/my\\ $$ub",
        "/my\\ $$ub/\\#1.ini",
        "/rules.ini",
    ];
    assert_eq!(rule, expected);
}

#[test]
fn a_path_that_make_cannot_spell_makes_the_step_always_run() {
    for name in ["a;touch x=1", "touch[1]", "touch's", "touch&go", "touch^"] {
        let project = Project::new().with(&format!("{name}.toml"), "[vehicle.a]");
        project.run(&["bake", "--depfile", "out.d"]).says(0, "cannot spell");
        let text = fs::read_to_string(project.path("out.d")).unwrap();
        assert!(text.contains("groundplan-always-bake") && !text.contains("touch"));
    }
}

#[test]
fn a_folder_that_only_leads_to_the_art_is_no_dependency() {
    let project =
        Project::toml("[vehicle.a]").with("../art/a", "").manifest("art_search = ['../art']");
    project.run(&["bake", "--depfile", "out.d"]).says(0, "");
    let text = fs::read_to_string(project.path("out.d")).unwrap();
    assert!(text.contains("assets_src/../art:") && !text.contains("assets_src/..:"), "{text}");
}

#[test]
fn a_file_that_is_added_during_the_bake_makes_the_next_build_bake_again() {
    use groundplan_build::Outputs;

    let scratch = Project::toml("[vehicle.a]");
    let project = groundplan_build::Project::new(scratch.src(""), scratch.path("build_out"));
    let outputs = Outputs {
        stamp: Some(scratch.path("stamp")),
        depfile: Some(scratch.path("out.d")),
        ..Outputs::default()
    };
    let time = |path: &str| fs::metadata(scratch.path(path)).unwrap().modified().unwrap();
    for is_disturbed in [true, false] {
        let bake = project.bake().unwrap();
        if is_disturbed {
            scratch.write("late.toml", "[vehicle.b]");
        }
        bake.publish(&project, &outputs).unwrap();
        assert_eq!(scratch.read("../out.d").contains("always-bake"), is_disturbed);
        assert_eq!(time("stamp") < time("assets_src/late.toml"), is_disturbed);
    }
}

#[test]
fn a_comment_edit_leaves_the_pack_and_the_constants_untouched() {
    let project = Project::toml("[building.a]");
    let bake = |text: &str| {
        project.run(&["bake", "--rust", "keys.rs", "--stamp", "stamp"]).says(0, text);
        [PACK, "keys.rs", "stamp"]
            .map(|path| fs::metadata(project.path(path)).unwrap().modified().unwrap())
    };
    let before = bake("wrote");
    thread::sleep(Duration::from_millis(30));
    project.write("types.toml", "# A comment.\n[building.a]");
    let after = bake("unchanged");
    assert!(before[..2] == after[..2] && before[2] < after[2]);
}

#[test]
fn awkward_ids_become_different_identifiers() {
    let project = Project::toml(indoc! {"
        [vehicle.4TNK]
        [vehicle._4TNK]
        [vehicle.MGUN-N]
        [vehicle.MGUN_N]
        [vehicle.'*/\"']
        [overlay.GAWALL]
        [building.GAWALL]
    "});
    project.run(&["bake", "--rust", "keys.rs", "--c-header", "keys.h"]).says(0, "");
    insta::assert_snapshot!(
        ["keys.rs", "keys.h"].map(|path| fs::read_to_string(project.path(path)).unwrap()).concat()
    );
}

#[test]
fn two_hundred_kills_tear_no_pack_and_leave_no_litter_that_lasts() {
    let project = Project::new();
    let packs = variants(&project);
    let started = Instant::now();
    project.run(&["bake", "assets_src/one"]);
    let (duration, mut rng) = (started.elapsed(), fastrand::Rng::with_seed(4));
    for _ in 0..200 {
        let other = if project.pack() == packs[0] { "assets_src/two" } else { "assets_src/one" };
        let mut child =
            retrying(|| project.command(&["bake", other]).stdout(Stdio::null()).spawn());
        // Half are killed at a random time, and half the moment that they start to write.
        let (deadline, litter) = (
            Instant::now() + duration.mul_f64(rng.f64() * 1.2),
            rng.bool().then(|| listing(&project)),
        );
        while child.try_wait().unwrap().is_none()
            && litter.as_ref().map_or(Instant::now() < deadline, |old| {
                listing(&project).iter().all(|it| old.contains(it))
            })
        {}
        _ = child.kill();
        child.wait().unwrap();
        assert!(packs.contains(&project.pack()));
    }
    fs::write(project.path("build_out/.groundplan-left.tmp"), "").unwrap();
    project.run(&["bake", "assets_src/one"]);
    assert_eq!(listing(&project), ["groundplan.pack"]);
}

#[test]
fn two_bakes_into_one_folder_leave_one_whole_pack() {
    let project = Project::new();
    let packs = variants(&project);
    thread::scope(|scope| {
        let project = &project;
        let bakers = ["assets_src/one", "assets_src/two"].map(|src| {
            scope.spawn(move || {
                (0..15).for_each(|_| _ = project.run(&["bake", src]).says(0, "baked"))
            })
        });
        while !bakers.iter().all(|baker| baker.is_finished()) {
            assert!(packs.contains(&project.pack()));
        }
    });
    assert_eq!(listing(&project), ["groundplan.pack"]);
}

/// A cap on the size of files fails a write halfway, as a full disk does.
#[cfg(unix)]
#[test]
fn a_write_that_fails_halfway_leaves_the_old_pack_and_no_litter() {
    let project = Project::new();
    let [_, old] = variants(&project);
    let script = "trap '' XFSZ; ulimit -f 50; exec \"$0\" bake assets_src/one";
    Run::of(
        std::process::Command::new("sh").args(["-c", script, BINARY]).current_dir(project.path("")),
    )
    .says(2, "cannot write");
    assert!(project.pack() == old && groundplan_pack::Pack::open(&old).is_ok());
    assert_eq!(listing(&project), ["groundplan.pack"]);
}

#[test]
fn a_path_that_cmake_misreads_is_named() {
    let project = Project::new().with("#1.toml", "[vehicle.a]");
    project
        .run(&["bake", project.src("").to_str().unwrap(), "--depfile", "d"])
        .says(0, "CMake cannot follow");
}
