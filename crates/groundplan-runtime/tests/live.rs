//! Following a pack under real file events.

mod support;

use std::{
    fs,
    path::Path,
    thread::sleep,
    time::{Duration, Instant},
};

use groundplan_runtime::{
    Changes, LivePack,
    pack::{Class, TypeKey},
};
use support::bake;

fn publish(path: &Path, definitions: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path.with_extension("new"), bake(definitions).bytes()).unwrap();
    // Windows may refuse while the follower is reading the file.
    assert!((0..1000).any(|_| fs::rename(path.with_extension("new"), path).is_ok()));
}

fn keys(ids: &[&str]) -> Vec<TypeKey> {
    ids.iter().map(|id| TypeKey::new(Class::Vehicle, id)).collect()
}

/// Polls until there is news, and checks that no poll allocated or freed.
fn news(live: &mut LivePack) -> Result<Changes, ()> {
    let (started, mut outcome) = (Instant::now(), None);
    while outcome.is_none() {
        assert!(started.elapsed() < Duration::from_secs(20));
        sleep(Duration::from_millis(1));
        let counted =
            allocation_counter::measure(|| outcome = live.poll().map(|result| result.is_ok()));
        assert_eq!((counted.count_total, counted.count_current), (0, 0));
    }
    if outcome == Some(true) { Ok(live.changes().clone()) } else { Err(()) }
}

fn following(definitions: &str) -> (tempfile::TempDir, std::path::PathBuf, LivePack) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out/groundplan.pack");
    publish(&path, definitions);
    let live = LivePack::open(&path).unwrap();
    (folder, path, live)
}

#[test]
fn types_are_followed_by_key_and_a_snapshot_outlives_a_reload() {
    let (_folder, path, mut live) = following("[vehicle.b]\n[vehicle.c]\n[vehicle.d]");
    let before = live.snapshot().clone();
    publish(&path, "[vehicle.a]\n[vehicle.b]\n[vehicle.c]\nproperties.x = 1");
    assert_eq!(
        news(&mut live),
        Ok(Changes { added: keys(&["a"]), removed: keys(&["d"]), changed: keys(&["c"]) })
    );
    assert_eq!(
        [before.pack(), live.pack()].map(|pack| pack.by_key(keys(&["b"])[0]).unwrap().index()),
        [0, 1]
    );
}

#[test]
fn changes_count_from_the_pack_that_the_game_has() {
    let (_folder, path, mut live) = following("[vehicle.a]");
    publish(&path, "[vehicle.a]\ncrusher = true\n[vehicle.b]");
    sleep(Duration::from_millis(200));
    publish(&path, "[vehicle.a]\n[vehicle.b]");
    sleep(Duration::from_secs(1));
    assert_eq!(news(&mut live), Ok(Changes { added: keys(&["b"]), ..Changes::default() }));
}

#[test]
fn a_bad_pack_or_a_deleted_folder_leaves_the_old_pack_in_use() {
    let (_folder, path, mut live) = following("[vehicle.a]");
    fs::write(&path, "torn").unwrap();
    assert_eq!(news(&mut live), Err(()));
    fs::remove_dir_all(path.parent().unwrap()).unwrap();
    assert!(live.pack().by_id(Class::Vehicle, "a").is_some());
    for id in ["b", "c"] {
        publish(&path, &format!("[vehicle.{id}]"));
        assert_eq!(
            std::iter::repeat_with(|| news(&mut live)).find_map(Result::ok).unwrap().added,
            keys(&[id])
        );
    }
}
