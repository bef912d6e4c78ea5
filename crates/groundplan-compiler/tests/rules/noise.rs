//! The ways in which a warning is silenced.

use crate::support::*;

/// As the first release with baselines wrote it. It must go on being read.
const STORED_BASELINE: &str = "# groundplan baseline, format 1\n[GAHALL] Csot: key-near-miss\n";

#[test]
fn a_baseline_survives_moved_lines_and_hides_nothing_new() {
    let project = small_mod("yr", "Cost", "Csot").with("groundplan.baseline", STORED_BASELINE);
    assert_eq!(project.bake().codes(), NONE);
    let moved = format!("; A new title\n\n{}", project.read("rules.ini"))
        .replace("Csot=", "Power=1\nCsot = ");
    project.write("rules.ini", &moved);
    assert_eq!(project.bake().codes(), NONE);
    project.write("rules.ini", moved.replace("Strength=100", "Csot=100"));
    assert!(project.bake().only("key-near-miss").starts_with("22:1"));
}

#[test]
fn a_baseline_is_read_as_editors_save_it() {
    let text = format!("\u{FEFF}{}", STORED_BASELINE.replace('\n', " \r\n"));
    assert_eq!(
        small_mod("yr", "Cost", "Csot").with("groundplan.baseline", &text).bake().codes(),
        NONE
    );
}

#[test]
fn a_baseline_of_a_later_format_is_refused() {
    let project =
        small_mod("yr", "", "").with("groundplan.baseline", "# groundplan baseline, format 2");
    assert!(project.bake().error("invalid-baseline").contains("another format"));
}

#[test]
fn a_comment_silences_its_own_line_alone() {
    let with =
        |comment| small_mod("yr", "Cost=800", &format!("Csot=800 ; {comment}\nPowre=1")).bake();
    assert!(with("groundplan: allow").only("key-near-miss").contains("Powre"));
    assert!(with("groundplan: allow key-near-miss").only("key-near-miss").contains("Powre"));
    assert_eq!(with("groundplan: allow duplicate-key").codes().len(), 2);
    let hint = &with("groundplan: allow key-miss").diagnostics[0]["hint"];
    assert!(hint.as_str().unwrap().contains("`key-miss`, which is no warning"));
}

#[test]
fn a_key_that_resembles_none_is_reported_only_on_request() {
    let project = small_mod("yr", "Cost=800", "Designer.Remark=tall");
    assert_eq!(project.bake().codes(), NONE);
    project.setting("pedantic = true").bake().only("unread-key");
}
