//! What a modder runs: `check` as a gate, `show`, `diff` and `init`.

use crate::support::*;

#[test]
fn a_baseline_lets_ci_fail_on_new_warnings_alone() {
    let project = small_mod("yr", "Cost", "Csot");
    project.run(&["check", "--deny-warnings"]).says(1, "key-near-miss");
    project.run(&["check", "--update-baseline"]).says(0, "groundplan.baseline");
    project.run(&["check", "--deny-warnings"]).says(0, "checked");
    project.write("rules.ini", project.read("rules.ini").replace("Damage", "Damgae"));
    let run = project.run(&["check", "--deny-warnings", "--message-format", "github"]);
    let run = run.says(1, "::warning file=assets_src/rules.ini,line=21,");
    assert!(!run.stderr.contains("Csot"));
}

#[test]
fn a_baseline_never_replaces_a_file_of_the_users() {
    let project = small_mod("yr", "Cost", "Csot").with("notes.txt", "Mine");
    assert_ne!(project.run(&["check", "--update-baseline", "--baseline", "notes.txt"]).status, 0);
    assert_eq!(project.read("notes.txt"), "Mine\n");
}

#[test]
fn check_reads_the_current_folder_and_files_named_on_the_command_line() {
    let project = Project::new().with("a.ini", SMALL_RULES).with("b.ini", SMALL_ART);
    let mut command =
        project.command(&["check", "--rules", "a.ini", "--art", "b.ini", "--engine", "yr"]);
    Run::of(command.current_dir(project.src(""))).says(0, "checked");
}

#[test]
fn show_knows_a_weapon_and_what_fires_it() {
    small_mod("yr", "", "").run(&["show", "cannon"]).says(0, "Damage = 50").says(0, "ROVER");
}

#[test]
fn diff_of_two_mods_speaks_of_keys_and_renames() {
    let changed = |text: &str| text.replace("Cost=800", "Cost=900").replace("Cannon", "BigGun");
    let project = Project::new()
        .with("old/rulesmd.ini", SMALL_RULES)
        .with("old/artmd.ini", SMALL_ART)
        .with("new/rulesmd.ini", &changed(SMALL_RULES))
        .with("new/artmd.ini", SMALL_ART);
    let run = project.run(&["diff", "assets_src/old", "assets_src/new"]).says(1, "Cost 800 → 900");
    insta::assert_snapshot!(run.stdout);
}

#[test]
fn init_writes_no_types_into_a_mod() {
    let project = Project::new().with("rulesmo.ini", SMALL_RULES).with("artmo.ini", SMALL_ART);
    project.run(&["init"]).says(0, "groundplan.toml");
    assert_eq!(std::fs::read_dir(project.src("")).unwrap().count(), 3);
    project.run(&["check", "--deny-warnings"]).says(0, "checked");
}

#[test]
fn diff_puts_rules_of_placement_in_words_and_knows_a_rename_by_its_alias() {
    let project = Project::new()
        .with("old/types.toml", "building.hut.ground = ['open']")
        .with("new/types.toml", "building.shed = { ground = ['water'], aliases = ['hut'] }");
    let run = project.run(&["diff", "assets_src/old", "assets_src/new"]).says(1, "renamed to shed");
    run.says(1, "every cell: ground open → every cell: ground water");
}
