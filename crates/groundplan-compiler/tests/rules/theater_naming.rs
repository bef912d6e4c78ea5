use groundplan_pack::{Class, Pack};

use crate::support::*;

const UNITS: [&str; 3] = ["VehicleTypes", "InfantryTypes", "AircraftTypes"];

fn flagged(engine: &str, list: &str, id: &str, flags: &str) -> Baked {
    Project::listed(engine, list, id, "", &format!("[{id}]\n{flags}")).bake()
}

fn both(baked: &Baked, id: &str) -> [String; 2] {
    ["TEMPERATE", "SNOW"].map(|theater| baked.art(id, theater))
}

fn animation(engine: &str, art: &str) -> Baked {
    Project::ini(engine, "[Animations]\n1=GAFLAG", art).bake()
}

fn bullet(rules: &str, art: &str) -> Baked {
    Project::listed(
        "ts",
        "VehicleTypes",
        "TANK",
        &formatdoc! {"
            Primary=Gun
            [Gun]
            Projectile=Shot
            [Shot]
            {rules}
        "},
        art,
    )
    .bake()
}

/// What an object loaded in temperate shows once the theater is snow.
fn after_change(baked: &Baked, class: Class, id: &str) -> String {
    let pack = Pack::open(&baked.bytes).unwrap();
    let [temperate, snow] = ["temperate", "snow"].map(|name| pack.theater(name).unwrap());
    pack.by_id(class, id).unwrap().art_after_change(temperate, snow).last().unwrap().to_string()
}

#[test]
fn the_flag_is_off_when_omitted() {
    assert_eq!(
        both(&flagged("ts", "OverlayTypes", "GAWIRE", "Height=1"), "GAWIRE"),
        ["GAWIRE.SHP", "GAWIRE.SHP"]
    );
}

#[test]
fn the_second_letter_is_t_in_temperate_and_a_in_snow_for_six_prefixes_in_any_case() {
    for (id, first) in
        [("GAx", 'G'), ("gtx", 'G'), ("NAx", 'N'), ("nTx", 'N'), ("cax", 'C'), ("CTx", 'C')]
    {
        assert_eq!(
            both(&flagged("ts", "OverlayTypes", id, "NewTheater=yes"), id),
            [format!("{first}TX.SHP"), format!("{first}AX.SHP")]
        );
    }
}

#[test]
fn any_other_name_is_left_as_written() {
    for id in ["YAWIRE", "GUWIRE", "G"] {
        let baked = flagged("ts", "OverlayTypes", id, "NewTheater=yes");
        assert_eq!(baked.art(id, "TEMPERATE"), format!("{id}.SHP"));
        baked.only("idle-new-theater");
    }
}

#[test]
fn the_flag_is_read_from_the_image_id_entry() {
    let baked = Project::listed(
        "ts",
        "OverlayTypes",
        "WIRE",
        "Image=NAWIRE",
        indoc! {"
            [NAWIRE]
            NewTheater=yes
            [WIRE]
            Theater=yes
        "},
    )
    .bake();
    assert_eq!(
        (&baked.ty("WIRE")["image"], baked.art("WIRE", "TEMPERATE")),
        (&json!("NAWIRE"), "NTWIRE.SHP".into())
    );
}

#[test]
fn theater_is_tested_first_and_only_swaps_the_extension() {
    for list in [
        "BuildingTypes",
        "OverlayTypes",
        "TerrainTypes",
        "SmudgeTypes",
        "Particles",
        "ParticleSystems",
    ] {
        assert_eq!(
            both(&flagged("ts", list, "GAX", "NewTheater=yes\nTheater=yes"), "GAX"),
            ["GAX.TEM", "GAX.SNO"],
            "{list}"
        );
    }
}

#[test]
fn a_voxel_unit_has_no_shape_to_rename() {
    for list in UNITS {
        assert_eq!(
            both(&flagged("ts", list, "GAX", "NewTheater=yes\nVoxel=yes"), "GAX"),
            ["GAX.VXL", "GAX.VXL"]
        );
    }
}

#[test]
fn a_voxel_building_loads_a_theater_named_shape_too() {
    let baked = building("ts", "", "[GAHUT]\nVoxel=yes");
    assert_eq!(
        [baked.art("GAHUT", "TEMPERATE"), baked.file("GAHUT", "SNOW", "body")],
        ["GTHUT.SHP", "GAHUT.VXL"]
    );
}

#[test]
fn units_look_their_unrewritten_name_up_again() {
    for list in UNITS {
        assert_eq!(
            both(&flagged("ts", list, "GAX", "NewTheater=yes"), "GAX"),
            ["GAX.SHP", "GAX.SHP"]
        );
    }
}

#[test]
fn bullets_particles_and_systems_keep_their_artwork_when_the_theater_changes() {
    assert_eq!(
        after_change(&bullet("Image=GAX", "[GAX]\nNewTheater=yes"), Class::Bullet, "Shot"),
        "GTX.SHP"
    );
    for (list, class) in
        [("Particles", Class::Particle), ("ParticleSystems", Class::ParticleSystem)]
    {
        assert_eq!(
            after_change(&flagged("ts", list, "GAX", "NewTheater=yes"), class, "GAX"),
            "GTX.SHP"
        );
    }
}

#[test]
fn units_and_voxel_animations_are_not_resolved_again() {
    for list in UNITS.into_iter().chain(["VoxelAnims"]) {
        assert_eq!(
            flagged("ts", list, "GAX", "NewTheater=yes").ty("GAX")["follows_theater"],
            false
        );
    }
}

#[test]
fn the_theater_pass_of_terrain_and_smudges_handles_theater_alone() {
    for (list, class) in [("TerrainTypes", Class::Terrain), ("SmudgeTypes", Class::Smudge)] {
        let baked = flagged("ts", list, "GAX", "NewTheater=yes");
        assert_eq!(after_change(&baked, class, "GAX"), "GTX.SHP");
        baked.only("disputed-new-theater");
        assert_eq!(
            flagged("opents", list, "GAX", "NewTheater=yes").art("GAX", "TEMPERATE"),
            "GAX.SHP"
        );
        let themed = Project::listed("ts", list, "OAK", "Image=ELM", "[ELM]\nTheater=yes").bake();
        assert_eq!(after_change(&themed, class, "OAK"), "OAK.SNO");
    }
}

#[test]
fn an_overlay_is_resolved_again() {
    assert_eq!(
        after_change(
            &flagged("ts", "OverlayTypes", "GTX", "NewTheater=yes"),
            Class::Overlay,
            "GTX"
        ),
        "GAX.SHP"
    );
}

#[test]
fn a_building_is_renamed_whether_or_not_the_flag_is_set() {
    assert_eq!(
        both(&building("ts", "", "[GAHUT]\nNewTheater=no"), "GAHUT"),
        ["GTHUT.SHP", "GAHUT.SHP"]
    );
}

#[test]
fn buildup_door_deploy_bib_and_z_overlay_go_through_the_same_rewrite() {
    let baked = building(
        "ts",
        "",
        indoc! {"
            [GAHUT]
            Buildup=GAa
            DoorAnim=GAb
            UnderDoorAnim=GAc
            DeployingAnim=GAd
            BibShape=GAe
            SpecialZOverlay=ZZf
            Cameo=GAg
        "},
    );
    let roles = [
        "buildup",
        "door_anim",
        "under_door_anim",
        "deploying_anim",
        "bib_shape",
        "special_z_overlay",
        "cameo",
    ];
    assert_eq!(
        roles.map(|role| baked.file("GAHUT", "TEMPERATE", role)),
        ["GTA.SHP", "GTB.SHP", "GTC.SHP", "GTD.SHP", "GTE.SHP", "ZZF.SHP", "GAG.SHP"]
    );
}

#[test]
fn a_themed_buildings_buildup_takes_the_extension_unless_loaded_on_demand() {
    assert_eq!(
        building("ts", "", "[GAHUT]\nTheater=yes\nBuildup=GAMK").file("GAHUT", "SNOW", "buildup"),
        "GAMK.SNO"
    );
    assert_eq!(
        building(
            "ts",
            "",
            indoc! {"
                [GAHUT]
                Theater=yes
                Buildup=GTMK
                DemandLoadBuildup=yes
            "}
        )
        .file("GAHUT", "SNOW", "buildup"),
        "GAMK.SHP"
    );
}

#[test]
fn the_flag_makes_a_building_resolve_its_names_again() {
    assert_eq!(
        after_change(&building("ts", "", "[GAHUT]\nNewTheater=yes"), Class::Building, "GAHUT"),
        "GAHUT.SHP"
    );
    assert_eq!(after_change(&sized("ts", "1x1"), Class::Building, "GAHUT"), "GTHUT.SHP");
}

#[test]
fn a_buildings_art_image_changes_only_its_main_file() {
    let baked = building(
        "ts",
        "",
        indoc! {"
            [GAHUT]
            Image=NASHED
            [NASHED]
            Theater=yes
            Image=GAOTHER
        "},
    );
    assert_eq!(
        (&baked.ty("GAHUT")["image"], baked.art("GAHUT", "TEMPERATE")),
        (&json!("GAHUT"), "NTSHED.SHP".into())
    );
}

#[test]
fn an_animation_without_flags_or_a_section_loads_its_own_name() {
    assert_eq!(animation("ts", "").art("GAFLAG", "TEMPERATE"), "GAFLAG.SHP");
    assert_eq!(
        animation("ts", "[GAFLAG]\nImage=POLE").art("GAFLAG", "SNOW"),
        "POLE.SHP GAFLAG.SHP"
    );
}

#[test]
fn an_animations_own_entry_is_read_last_and_wins() {
    let rewrites = |own: &str, image: &str| {
        let baked = animation(
            "ts",
            &formatdoc! {"
                [GAFLAG]
                Image=NAPOLE
                {own}
                [NAPOLE]
                {image}
            "},
        );
        baked.art("GAFLAG", "TEMPERATE").contains("NTPOLE")
    };
    assert!(rewrites("", "NewTheater=yes"));
    assert!(rewrites("NewTheater=yes", "NewTheater=no"));
    assert!(!rewrites("NewTheater=no", "NewTheater=yes"));
}

#[test]
fn an_animation_rewrites_its_image_while_theater_uses_its_id() {
    let art = |flag: &str| {
        animation(
            "ts",
            &formatdoc! {"
                [GAFLAG]
                Image=napole
                [napole]
                {flag}=yes
            "},
        )
        .art("GAFLAG", "TEMPERATE")
    };
    assert_eq!(art("NewTheater"), "NAPOLE.SHP GAFLAG.SHP NTPOLE.SHP");
    assert_eq!(art("Theater"), "GAFLAG.TEM GAFLAG.SHP");
}

#[test]
fn an_animation_with_another_prefix_is_left_as_written() {
    assert_eq!(
        animation("ts", "[GAFLAG]\nImage=POLE\nNewTheater=yes").art("GAFLAG", "TEMPERATE"),
        "POLE.SHP GAFLAG.SHP"
    );
}

#[test]
fn an_animations_plain_file_comes_before_its_variants() {
    assert_eq!(
        both(&animation("ts", "[GAFLAG]\nNewTheater=yes"), "GAFLAG"),
        ["GAFLAG.SHP GTFLAG.SHP", "GAFLAG.SHP"]
    );
    assert_eq!(
        animation("opents", "[GAFLAG]\nNewTheater=yes").art("GAFLAG", "TEMPERATE"),
        "GTFLAG.SHP GAFLAG.SHP"
    );
}

#[test]
fn an_animation_keeps_its_variant_when_the_theater_changes() {
    assert_eq!(
        after_change(&animation("ts", "[GAFLAG]\nNewTheater=yes"), Class::Animation, "GAFLAG"),
        "GTFLAG.SHP"
    );
}

#[test]
fn voxel_parts_follow_the_turret_and_the_apc() {
    let roles = |id: &str, rules: &str| {
        let baked =
            Project::listed("ts", "VehicleTypes", id, rules, &format!("[{id}]\nVoxel=yes")).bake();
        baked.ty(id)["files"]["SNOW"]
            .as_object()
            .unwrap()
            .values()
            .map(words)
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(roles("CAR", ""), "CAR.HVA");
    assert_eq!(roles("CAR", "Turret=yes"), "CAR.HVA CARTUR.VXL CARTUR.HVA CARBARL.VXL CARBARL.HVA");
    assert_eq!(roles("APC", ""), "APC.HVA APCW.VXL APCW.HVA");
}

#[test]
fn a_buildings_voxel_turret_names_its_barrel() {
    let baked = building("ts", "TurretAnim=SENTRYturX\nTurretAnimIsVoxel=yes", "");
    assert_eq!(
        ["turret", "barrel"].map(|role| baked.file("GAHUT", "SNOW", role)),
        ["SENTRYTURX.VXL", "SENTRYBARL.VXL"]
    );
}

#[test]
fn debris_is_a_model_and_may_borrow_one() {
    let rules = indoc! {"
        [VehicleTypes]
        1=TANK
        [TANK]
        Image=HULL
        [VoxelAnims]
        1=BIT
        2=LID
        [BIT]
        Name=x
        [LID]
        ShareTurretData=yes
        ShareSource=tank
    "};
    let baked = Project::ini("ts", rules, "").bake();
    assert_eq!(["BIT", "LID"].map(|id| baked.art(id, "SNOW")), ["BIT.VXL", "HULLTUR.VXL"]);
}

#[test]
fn a_bullet_without_image_loses_its_model() {
    assert_eq!(bullet("Image=Shot", "[Shot]\nVoxel=yes").art("Shot", "SNOW"), "SHOT.VXL");
    assert_eq!(bullet("AA=yes", "[Shot]\nVoxel=yes").art("Shot", "SNOW"), "");
}

#[test]
fn red_alert_2_retries_an_animation_with_the_generic_letter() {
    let project = Project::ini("ra2", "[Animations]\n0=GAFOO_A", "[GAFOO_A]\nNewTheater=yes")
        .setting("art_search = ['.']");
    let baked = project.with_bytes("ecache01.mix", archive_of(&["GGFOO_A.SHP"])).bake();
    assert_eq!(baked.ty("GAFOO_A")["found"]["SNOW"], "GGFOO_A.SHP");
}
