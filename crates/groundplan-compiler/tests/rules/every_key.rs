//! The check of every key against the engine's own, and `properties = ["*"]`.

use crate::support::*;

const GAMES: [&str; 7] = ["ts", "opents", "vinifera", "ra2", "yr", "ares", "phobos"];

#[test]
fn the_small_mod_is_silent_under_every_game() {
    for engine in GAMES {
        assert_eq!(small_mod(engine, "", "").bake().codes(), NONE, "{engine}");
    }
}

#[test]
fn each_slip_draws_one_warning_that_says_what_was_meant() {
    for (old, new, code, text) in [
        ("Prerequisite=GAHALL", "Prerequisite=GAHAL", "unknown-reference", "`GAHALL`"),
        ("Cost=800", "UndeploysInto=RVOER", "phantom-type", "`ROVER`"),
        ("Cost=800", "Csot=800", "key-near-miss", "`Cost`"),
        ("Damage=50", "damage=50", "key-near-miss", "case-sensitive"),
        ("Damage=50", "Damage=50\nDamage=60", "duplicate-key", "Damage"),
        ("Damage=50", "Damage=fifty", "unreadable-value", "0"),
        ("Wall=yes", "Wall=on", "unreadable-value", "Wall"),
        ("Armor=heavy", "Armor=haevy", "unreadable-value", "`heavy`"),
        ("Armor=heavy", "Locomotor={4A582741-9839}", "unreadable-value", "no locomotor"),
        ("Armor=heavy", "Cameo=ROVERICON", "misplaced-key", "art"),
        ("Armor=heavy", "ShieldType=Bubble", "ignored-construct", "phobos"),
        ("Projectile=Shell\n", "", "incomplete-weapon", "Projectile"),
        ("Sequence=GuardSequence", "Sequence=GaurdSequence", "phantom-type", "`GuardSequence`"),
        ("[FLASH]", "[FLASHH]", "missing-section", "no section in the art"),
        ("Primary=Cannon", "Primary=Canon", "phantom-type", "`Cannon`"),
        ("Projectile=Shell", "Projectile=none", "incomplete-weapon", "22:1"),
        ("Wall=yes", "Verses=100,100,50,50,50,50,50,50,50,50,100", "unreadable-value", "`%`"),
        ("Wall=yes", "Wall=yes\n>>>>>>> main\n==========", "merge-conflict", "29:1"),
        ("[ROVER]\nVoxel=yes\n", "", "missing-art-section", "ROVER"),
    ] {
        let message = small_mod("yr", old, new).bake().only(code);
        assert!(message.contains(text), "{new}: {message}");
    }
}

#[test]
fn a_key_is_known_only_to_the_engines_that_read_it() {
    let codes = |engine| small_mod(engine, "Armor=heavy", "CanBeDriven=no").bake().codes().len();
    assert_eq!(["yr", "ares", "phobos"].map(codes), [1, 0, 0]);
}

#[test]
fn a_name_that_many_lines_miss_is_reported_once() {
    let project = small_mod("yr", "Strength=100", "Prerequisite=GASHED\n[GAHALL2]");
    project.write(
        "rules.ini",
        project.read("rules.ini").replace("=GAHALL\nPrimary", "=GASHED\nPrimary"),
    );
    assert!(project.bake().only("unknown-reference").contains("(2 lines)"));
}

#[test]
fn what_can_crash_the_game_comes_first() {
    let project = small_mod("yr", "Projectile=Shell\n", "");
    project.write("rules.ini", project.read("rules.ini").replace("Cost", "Csot"));
    let baked = project.bake();
    assert_eq!(baked.codes(), ["incomplete-weapon", "key-near-miss"]);
    assert_eq!(baked.diagnostics[0]["may_crash"], true);
}

#[test]
fn a_star_carries_every_key_with_its_type() {
    let baked = small_mod("yr", "", "").setting("properties = ['*']").bake();
    assert_eq!(baked.ty("GAHALL")["properties"]["Cost"], 800);
    assert_eq!(baked.ty("ROVER")["properties"]["Turret"], true);
    assert_eq!(baked.ty("Cannon")["class"], "weapon");
    assert_eq!(baked.ty("Cannon")["properties"]["Damage"], 50);
    insta::assert_snapshot!(baked.ty("ROVER")["properties"].to_string());
}

#[test]
fn a_turret_or_a_picture_that_is_not_on_disk_is_named() {
    let searched = |line| {
        small_mod("ares", "Voxel=yes", line)
            .setting("art_search = ['.']\nallow = ['art-not-found']")
            .with("rover.vxl", "art")
            .with("rover.hva", "art")
    };
    assert!(searched("Voxel=yes").bake().only("missing-dependent-file").contains("ROVERTUR.VXL"));
    let whole = searched("Voxel=yes\nCameoPCX=rover.pcx")
        .with("rovertur.vxl", "art")
        .with("rovertur.hva", "art");
    assert!(whole.bake().only("missing-dependent-file").contains("ROVER.PCX"));
    assert_eq!(whole.with("ROVER.PCX", "art").bake().codes(), NONE);
}

#[test]
fn an_armour_in_a_key_is_checked() {
    let with = |line| small_mod("ares", "Wall=yes", line).bake();
    assert!(with("Versus.heavey=50%").only("unreadable-value").contains("`heavy`"));
    assert_eq!(with("Versus.heavy.Retaliate=no").codes(), NONE);
}

#[test]
fn an_unused_turret_points_at_its_own_vehicle_and_at_no_other() {
    let project = small_mod("yr", "Turret=yes", "[ROVR]\nTurret=yes")
        .setting("art_search = ['.']\nallow = ['art-not-found']");
    project.write("rules.ini", project.read("rules.ini").replace("0=ROVER", "0=ROVER\n1=ROVR"));
    project.write("art.ini", format!("{SMALL_ART}[ROVR]\nVoxel=yes\n"));
    let project = ["rover.vxl", "rover.hva", "rovertur.vxl", "rovertur.hva"]
        .into_iter()
        .fold(project, |it, name| it.with(name, "art"));
    assert!(project.bake().only("art-hidden-by-flag").contains("`ROVER` would with `Turret=yes`"));
}
