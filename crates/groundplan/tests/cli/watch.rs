//! The real binary under real file events.

use std::{
    fs::{self, File},
    io::Write,
    process::Child,
    thread::sleep,
    time::{Duration, Instant},
};

use groundplan_pack::{Class, Pack};

use crate::support::*;

struct Watch {
    project: Project,
    child: Child,
}

fn hut() -> Project {
    Project::listed("ares", "BuildingTypes", "GAHUT", "", "[GAHUT]\nFoundation=4x3")
}

impl Watch {
    fn spawn(project: Project, flags: &[&str]) -> Self {
        let log = File::create(project.path("log")).unwrap();
        let mut command = project.command(&["watch"]);
        command.args(flags).stdout(log.try_clone().unwrap()).stderr(log);
        let child = retrying(|| command.spawn());
        Self { project, child }
    }

    fn start(project: Project) -> Self {
        let watch = Self::spawn(project, &[]);
        watch.logs("published");
        watch
    }

    fn log(&self) -> String {
        fs::read_to_string(self.project.path("log")).unwrap()
    }

    #[track_caller]
    fn until(&self, is_done: impl Fn() -> bool) {
        let started = Instant::now();
        while !is_done() {
            assert!(started.elapsed() < Duration::from_secs(30), "{}", self.log());
            sleep(Duration::from_millis(2));
        }
    }

    #[track_caller]
    fn logs(&self, text: &str) {
        self.until(|| self.log().contains(text));
    }

    /// Waits until the pack is what a cold bake gives.
    #[track_caller]
    fn catches_up(&self) {
        self.project.run(&["bake", "--out", "cold"]).says(0, "");
        let cold = fs::read(self.project.path("cold/groundplan.pack")).unwrap();
        self.until(|| self.project.pack() == cold);
    }

    fn size(&self) -> String {
        let bytes = self.project.pack();
        let pack = Pack::open(&bytes).unwrap();
        pack.by_id(Class::Building, "GAHUT")
            .unwrap()
            .square()
            .unwrap()
            .foundation()
            .unwrap()
            .to_owned()
    }

    fn save_by_rename(&self, path: &str, text: &str) {
        self.project.write(&format!("{path}.new"), text);
        retrying(|| fs::rename(self.project.src(&format!("{path}.new")), self.project.src(path)));
    }

    #[cfg(unix)]
    fn signal(&self, name: &str) {
        assert!(
            std::process::Command::new("sh")
                .args(["-c", &format!("kill -{name} {}", self.child.id())])
                .status()
                .unwrap()
                .success()
        );
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn saves_in_place_and_by_rename_are_followed_and_described() {
    let watch = Watch::start(hut());
    watch.project.write("art.ini", "[GAHUT]\nFoundation=3x3");
    watch.logs("GAHUT: 4x3 → 3x3");
    for size in ["2x2", "2x1"] {
        watch.save_by_rename("art.ini", &format!("[GAHUT]\nFoundation={size}"));
        watch.until(|| watch.size() == size);
    }
    watch.logs(" ms");
}

#[test]
fn a_save_that_moves_the_old_file_away_first_never_loses_its_types() {
    let watch = Watch::start(hut().with("a.toml", "[vehicle.a]"));
    retrying(|| fs::rename(watch.project.src("a.toml"), watch.project.src("a.toml~")));
    sleep(Duration::from_millis(20));
    watch.project.write("a.toml", "[vehicle.a]\ncrusher = true");
    watch.logs("crusher false → true");
    assert!(!watch.log().contains("removed"));
}

#[test]
fn a_file_that_moves_away_during_a_bake_is_given_time_to_return() {
    let slow: String = (0..2000).map(|n| format!("[Filler{n}]\nKey=1\n")).collect();
    let watch = Watch::start(hut().with("a.toml", "[vehicle.a]"));
    for round in 0..10 {
        watch.save_by_rename("art.ini", &format!("[GAHUT]\nFoundation=4x3\n;{round}\n{slow}"));
        sleep(Duration::from_micros(500 * round));
        retrying(|| fs::rename(watch.project.src("a.toml"), watch.project.src("a.toml~")));
        sleep(Duration::from_millis(40));
        watch.project.write("a.toml", format!("[vehicle.a]\nproperties.round = {round}"));
        watch.catches_up();
    }
    assert!(!watch.log().contains("removed"), "{}", watch.log());
}

#[test]
fn includes_the_manifest_and_art_files_are_followed() {
    let watch = Watch::start(hut().with("art.ini", "[#include]\n0=later/x.txt"));
    watch.project.write("later/x.txt", "[GAHUT]\nFoundation=2x2");
    watch.logs("1x1 → 2x2");
    watch.project.write(
        "groundplan.toml",
        "engine = 'ares'\nrules = ['rules.ini']\nart = ['art.ini']\nart_search = ['later']",
    );
    watch.logs("art-not-found");
    watch.project.write("later/GGHUT.SHP", "");
    watch.logs("\"GGHUT.SHP\"");
}

#[test]
fn a_project_that_is_broken_at_first_or_later_recovers_and_keeps_its_last_good_pack() {
    let watch = Watch::spawn(Project::toml("[building"), &[]);
    watch.logs("toml-syntax");
    watch.project.write("types.toml", "[building.a]");
    watch.catches_up();
    let good = watch.project.pack();
    watch.project.write("types.toml", "[building.a]\ngaet = true");
    watch.logs("the last good pack stays");
    assert!(watch.project.pack() == good);
}

#[test]
fn a_deleted_output_or_source_folder_is_survived() {
    let watch = Watch::start(Project::toml("[building.a]"));
    for _ in 0..2 {
        fs::remove_dir_all(watch.project.path("build_out")).unwrap();
        watch.catches_up();
    }
    fs::remove_dir_all(watch.project.path("assets_src")).unwrap();
    watch.logs("there is no folder");
    watch.project.write("types.toml", "[building.b]");
    watch.catches_up();
}

#[test]
fn a_branch_switch_of_hundreds_of_files_is_followed() {
    let project = hut();
    (0..300)
        .for_each(|n| project.write(&format!("d{}/{n}.toml", n % 9), format!("[vehicle.old{n}]")));
    let watch = Watch::start(project);
    for n in 0..300 {
        fs::remove_file(watch.project.src(&format!("d{}/{n}.toml", n % 9))).unwrap();
        watch.project.write(&format!("d{}/{n}.toml", n % 13), format!("[vehicle.new{n}]"));
    }
    watch.catches_up();
}

#[test]
fn after_each_random_edit_the_pack_is_that_of_a_cold_bake() {
    let (watch, mut rng) = (Watch::start(hut()), fastrand::Rng::with_seed(2));
    for step in 0..40 {
        let (folder, size) =
            (format!("f{}", rng.u8(..3)), format!("{}x{}", rng.u8(1..4), rng.u8(1..3)));
        let (path, text) = (
            format!("{folder}/{}.toml", rng.u8(..2)),
            format!("[building.t{step}]\nextends = 'GAHUT'\nadjacent = {step}"),
        );
        match rng.u8(..8) {
            0 | 1 => watch.project.write(&path, text),
            2 => watch.save_by_rename(&path, &text),
            3 => watch.project.write("art.ini", format!("[GAHUT]\nFoundation={size}")),
            4 => watch.save_by_rename("art.ini", &format!("[GAHUT]\nFoundation={size}")),
            5 => _ = fs::remove_file(watch.project.src(&path)),
            6 => _ = fs::remove_dir_all(watch.project.src(&folder)),
            _ => {
                _ = fs::rename(
                    watch.project.src(&folder),
                    watch.project.src(&format!("f{}", rng.u8(..3))),
                )
            }
        }
        watch.catches_up();
    }
}

#[cfg(unix)]
#[test]
fn after_each_random_link_or_move_the_pack_is_that_of_a_cold_bake() {
    let project = Project::new()
        .with("../one/types.toml", "[vehicle.one]")
        .with("../two/types.toml", "[vehicle.two]");
    let root = project.path("");
    let link = |target: &str, path: &str| {
        std::os::unix::fs::symlink(root.join(target), root.join("link.new")).unwrap();
        fs::rename(root.join("link.new"), root.join(path)).unwrap();
    };
    let write = |path: String, text: &str| {
        fs::create_dir_all(root.join(&path).parent().unwrap()).unwrap();
        fs::write(root.join(path), text).unwrap();
    };
    fs::remove_dir(project.path("assets_src")).unwrap();
    link("one", "assets_src");
    let (watch, mut rng) = (Watch::start(project), fastrand::Rng::with_seed(5));
    for step in 0..24 {
        let (home, text) = (["one", "two"][rng.usize(..2)], format!("[vehicle.t{step}]"));
        let outside = format!("outside{}", rng.u8(..2));
        write(format!("{outside}/a.toml"), &text.replace(".t", ".outer"));
        match rng.u8(..6) {
            0 => link(home, "assets_src"),
            1 => link(&outside, "assets_src/folder"),
            2 => {
                write(format!("files/{step}"), &text);
                link(&format!("files/{step}"), "assets_src/linked.toml");
            }
            3 => {
                fs::rename(root.join(home), root.join(format!("moved{step}"))).unwrap();
                write(format!("{home}/types.toml"), &text);
            }
            4 => watch.project.write("linked.toml", text),
            _ => fs::remove_file(root.join(PACK)).unwrap(),
        }
        watch.catches_up();
    }
}

#[test]
fn a_pack_that_something_else_replaced_is_written_again() {
    let watch = Watch::start(hut());
    fs::write(watch.project.path(PACK), Project::toml("[building.other]").bake().bytes).unwrap();
    watch.catches_up();
}

#[test]
fn a_source_outside_the_folder_is_followed_and_a_busy_log_holds_nothing_up() {
    let project = hut().with("../ini/art.ini", "[GAHUT]\nFoundation=2x2");
    let watch = Watch::start(project.manifest(indoc! {"
        engine = 'ares'
        rules = ['rules.ini']
        art = ['../ini/art.ini']
    "}));
    watch.project.write("../ini/art.ini", "[GAHUT]\nFoundation=3x3\n");
    let log = File::create(watch.project.src("game.log")).unwrap();
    watch.until(|| (&log).write_all(b".").is_ok() && watch.log().contains("2x2 → 3x3"));
}

#[test]
fn generated_code_is_kept_current() {
    let watch =
        Watch::spawn(Project::toml("[building.a]"), &["--rust", "game.rs", "--c-header", "game.h"]);
    watch.logs("published");
    watch.project.write("types.toml", "schema.classes.building.cost = 'int?'\n[building.a]");
    let is_current = || {
        watch.project.read("../game.rs").contains("fn cost")
            && watch.project.read("../game.h").contains("gd_building_cost")
    };
    watch.until(is_current);
    retrying(|| fs::remove_file(watch.project.path("game.rs")));
    watch.until(is_current);
}

#[test]
fn polling_follows_changes_too() {
    let watch = Watch::spawn(hut(), &["--poll"]);
    watch.logs("published");
    watch.project.write("art.ini", "[GAHUT]\nFoundation=3x3");
    watch.logs("4x3 → 3x3");
}

/// These systems tell whether a file is open for writing.
#[cfg(any(target_os = "linux", windows))]
mod unfinished_saves {
    use super::*;

    fn half_write(project: &Project) -> File {
        let mut file = retrying(|| File::create(project.src("art.ini")));
        file.write_all(b"[GAHUT]\nFounda").unwrap();
        file
    }

    fn finish(watch: &Watch, mut file: File) {
        watch.logs("waiting for");
        // Neither another file's save nor another writer's close ends the wait.
        watch.project.write("other.toml", "[vehicle.a]");
        drop(File::options().append(true).open(watch.project.src("art.ini")));
        sleep(Duration::from_millis(700));
        assert_eq!(watch.size(), "4x3");
        file.write_all(b"tion=3x3").unwrap();
        drop(file);
        watch.logs("4x3 → 3x3");
    }

    #[test]
    fn a_half_written_file_is_never_published_while_its_writer_has_it_open() {
        let watch = Watch::start(hut());
        finish(&watch, half_write(&watch.project));
    }

    #[test]
    fn nor_if_it_was_opened_before_the_watcher_started_or_is_polled() {
        for flags in [&[][..], &["--poll"]] {
            let project = hut();
            project.bake();
            let file = half_write(&project);
            finish(&Watch::spawn(project, flags), file);
        }
    }

    #[test]
    fn rapid_saves_never_publish_a_truncated_file() {
        let watch = Watch::start(hut());
        let padding = "; padding\n".repeat(5000);
        for step in 0..300 {
            watch
                .project
                .write("art.ini", format!("{padding}[GAHUT]\nFoundation={}x2", 2 + step % 2));
            sleep(Duration::from_micros(step % 40 * 100));
        }
        watch.catches_up();
        assert!(!watch.log().contains("1x1"), "{}", watch.log());
    }

    #[test]
    fn a_run_of_slow_saves_that_outlasts_the_cap_publishes_no_half_of_one() {
        let watch = Watch::start(hut());
        for _ in 0..6 {
            let mut file = half_write(&watch.project);
            sleep(Duration::from_millis(500));
            file.write_all(b"tion=3x3\n").unwrap();
        }
        watch.catches_up();
        assert!(!watch.log().contains("1x1"), "{}", watch.log());
    }

    #[test]
    fn a_writer_that_never_closes_its_file_only_delays_the_bake() {
        let watch = Watch::start(hut());
        let mut file = half_write(&watch.project);
        file.write_all(b"tion=3x3\n").unwrap();
        watch.logs("4x3 → 3x3");
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::process::Stdio;

    use super::*;

    #[test]
    fn a_linked_source_is_followed_where_it_really_is() {
        let project = hut().with("../elsewhere/real.toml", "[vehicle.a]");
        let watch = Watch::start(project);
        std::os::unix::fs::symlink("../elsewhere/real.toml", watch.project.src("link.toml"))
            .unwrap();
        watch.logs("vehicle a: added");
        watch.project.write("../elsewhere/real.toml", "[vehicle.b]");
        watch.logs("vehicle b: added");
    }

    #[test]
    fn lost_events_lead_to_a_full_rescan() {
        let watch = Watch::start(hut());
        let capacity: usize = fs::read_to_string("/proc/sys/fs/inotify/max_queued_events")
            .unwrap()
            .trim()
            .parse()
            .unwrap();
        watch.signal("STOP");
        let mut noise =
            ["a.log", "b.log"].map(|name| File::create(watch.project.src(name)).unwrap());
        (0..capacity + 10).for_each(|n| noise[n % 2].write_all(b".").unwrap());
        watch.project.write("new/a.toml", "[vehicle.a]");
        watch.signal("CONT");
        watch.logs("vehicle a: added");
        watch.project.write("new/a.toml", "[vehicle.b]");
        watch.logs("vehicle b: added");
    }

    #[test]
    fn its_own_output_among_the_sources_causes_no_further_bake() {
        let watch = Watch::spawn(hut(), &["--out", "assets_src/out"]);
        watch.logs("published");
        sleep(Duration::from_millis(1500));
        assert_eq!(watch.log().matches("baked").count(), 1);
    }

    #[test]
    fn it_needs_no_folder_for_temporary_files() {
        let project = hut();
        let child = project
            .command(&["watch"])
            .env("TMPDIR", "/no/such/folder")
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        project.write("../log", "");
        Watch { project, child }.catches_up();
    }

    #[test]
    fn ctrl_c_stops_it_cleanly() {
        let mut watch = Watch::start(hut());
        watch.signal("INT");
        assert!(watch.child.wait().unwrap().success());
    }
}

#[test]
fn only_new_warnings_are_printed() {
    let art = |more: &str| lines(&format!("[GAHUT]\n{more}\nVoxel=maybe"));
    let project = hut();
    project.write("art.ini", art("Foundation=4x3"));
    let watch = Watch::start(project);
    watch.save_by_rename("art.ini", &art("Height=1\nFoundation=4x33"));
    watch.logs("1 warning as before");
    assert_eq!(watch.log().matches("warning[unreadable-value]").count(), 1);
    assert_eq!(watch.log().matches("warning[unknown-foundation]").count(), 1);
}
