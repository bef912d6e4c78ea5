//! Vinifera's includes and theaters, and what the CnCNet client does before any game starts.

use crate::support::*;

fn vinifera(rules: &str) -> Project {
    Project::new().with("Vinifera.dll", "code").with("rules.ini", rules).with("art.ini", SMALL_ART)
}

fn cost(project: Project) -> Json {
    project.manifest("properties = ['Cost']").bake().ty("GAHALL")["properties"]["Cost"].clone()
}

#[test]
fn an_inherited_file_loses_to_its_heir_and_an_included_one_wins() {
    for (list, expected) in [("$Inherit", 5), ("$Include", 800)] {
        let project = vinifera(&format!("[{list}]\n0=base.ini\n[GAHALL]\nCost=5"));
        assert_eq!(cost(project.with("base.ini", SMALL_RULES)), expected, "{list}");
    }
}

#[test]
fn a_file_that_leads_back_to_itself_is_an_error() {
    let baked = vinifera("[$Include]\n0=a.ini").with("a.ini", "[$Include]\n0=rules.ini").bake();
    assert!(
        baked.status == 1
            && baked.diagnostics[0]["message"].as_str().unwrap().contains("leads back")
    );
}

#[test]
fn theaters_come_from_their_own_file() {
    let theaters = "[TheaterTypes]\n0=DESERT\n[DESERT]\nSuffix=DES\nImageLetter=D";
    let art = SMALL_ART.replace("Foundation=2x2", "NewTheater=yes");
    let baked = vinifera(SMALL_RULES).with("art.ini", &art).with("theaters.ini", theaters).bake();
    assert_eq!(baked.dump["engine"], "vinifera");
    assert!(baked.art("GAHALL", "DESERT").starts_with("GDHALL.SHP"));
}

#[test]
fn a_slip_in_the_file_of_theaters_is_named() {
    for (line, code) in [
        ("suffix=DES", "key-near-miss"),
        ("Suffix=\"DES\"", "stray-text"),
        ("Suffix=DES\rRoot=D", "hidden-text"),
    ] {
        let project = vinifera(SMALL_RULES)
            .with("theaters.ini", &format!("[TheaterTypes]\n0=DESERT\n[DESERT]\n{line}"));
        assert!(project.bake().codes().contains(&code), "{line}");
    }
}

#[test]
fn the_client_copies_a_base_section_only_in_its_own_folder() {
    let rules = SMALL_RULES.replace("Cost=800", "BaseSection=Hall\n[Hall]\nCost=70");
    let within = |folder| {
        Project::new()
            .with(&format!("{folder}/rules.ini"), &rules)
            .with(&format!("{folder}/art.ini"), SMALL_ART)
    };
    assert_eq!(cost(within("INI/Base")), 70);
    assert_eq!(cost(within("INI")), Json::Null);
}

#[test]
fn the_client_reads_the_file_that_one_is_based_on() {
    let project = Project::new()
        .with("INI/Base/rules.ini", "[INISystem]\nBasedOn=common.ini\n[GAHALL]\nPower=5")
        .with("INI/Base/common.ini", SMALL_RULES)
        .with("INI/Base/art.ini", SMALL_ART);
    assert_eq!(cost(project), 800);
}
