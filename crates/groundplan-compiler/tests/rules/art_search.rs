use crate::support::*;

#[test]
fn files_of_one_name_are_told_apart_by_their_folders() {
    let types = repeat(3, |n| format!("[vehicle.v{n}]\nimage = 'v{n}/sprite.png'\n"));
    let project = Project::toml(&types).manifest("art_search = ['art']");
    let baked = project.with("art/v0/sprite.png", "").with("art/V1/sprite.png", "").bake();
    assert_eq!(baked.ty("v0")["found"]["default"], "v0/sprite.png");
    assert_eq!(baked.codes(), ["misplaced-art", "art-not-found"]);
}

fn hut(engine: &str, art: &str) -> Project {
    Project::listed(engine, "BuildingTypes", "GAHUT", "", &format!("[GAHUT]\nHeight=1\n{art}"))
        .setting("art_search = ['.']")
}

fn found(baked: &Baked) -> &Json {
    &baked.ty("GAHUT")["found"]
}

#[test]
fn found_is_present_only_with_art_search() {
    assert!(sized("ts", "1x1").ty("GAHUT").get("found").is_none());
}

#[test]
fn art_in_some_theaters_only_is_reported() {
    let baked = hut("ts", "").with_bytes("Ecache01.mix", archive_of(&["gthut.shp"])).bake();
    assert_eq!(*found(&baked), json!({"TEMPERATE": "GTHUT.SHP", "SNOW": null}));
    assert!(
        baked.only("missing-theater-art").contains("no art in SNOW the engine tries GAHUT.SHP")
    );
}

#[test]
fn art_found_in_no_theater_is_one_warning() {
    let rules: String = (0..50).map(|n| format!("{n}=A{n}\n")).collect();
    Project::ini("ts", &format!("[Animations]\n{rules}"), "")
        .setting("art_search = ['.']")
        .bake()
        .only("art-not-found");
}

#[test]
fn a_theaters_nested_archive_counts_in_that_theater_alone() {
    let baked = hut("ts", "")
        .with_bytes(
            "TIBSUN.MIX",
            archive(&[("SNOW.MIX", &archive_of(&["GAHUT.SHP", "GTHUT.SHP"]))]),
        )
        .bake();
    assert_eq!(*found(&baked), json!({"TEMPERATE": null, "SNOW": "GAHUT.SHP"}));
}

#[test]
fn an_uncached_archive_hides_a_shape_in_tiberian_sun() {
    let both = archive_of(&["GAHUT.SHP", "GTHUT.SHP"]);
    let baked = hut("ts", "")
        .with_bytes("expand01.mix", archive_of(&["GTHUT.SHP"]))
        .with_bytes("ecache01.mix", both)
        .bake();
    assert_eq!(*found(&baked), json!({"TEMPERATE": null, "SNOW": "GAHUT.SHP"}));
    assert!(baked.only("misplaced-art").contains("expand01.mix"));
}

#[test]
fn a_loose_shape_is_invisible_to_tiberian_sun_unless_loaded_on_demand() {
    let loose = |art| hut("ts", art).with("GTHUT.SHP", "").with("GAHUT.SHP", "").bake();
    loose("").only("misplaced-art");
    assert_eq!(found(&loose("DemandLoad=yes"))["SNOW"], "GAHUT.SHP");
}

#[test]
fn a_subfolder_or_an_archive_of_another_name_is_not_searched() {
    hut("yr", "").with("extra/GGHUT.SHP", "").bake().only("misplaced-art");
    assert!(
        hut("yr", "")
            .with_bytes("mymod.mix", archive_of(&["GGHUT.SHP"]))
            .bake()
            .only("misplaced-art")
            .contains("mymod.mix")
    );
}

#[test]
fn a_missing_dependent_file_or_motion_file_is_reported() {
    assert!(
        hut("yr", "Buildup=GAMK")
            .with("GGHUT.SHP", "")
            .bake()
            .only("missing-dependent-file")
            .contains("GGMK.SHP")
    );
    let car = Project::listed("ts", "VehicleTypes", "CAR", "Turret=yes", "[CAR]\nVoxel=yes")
        .setting("art_search = ['.']");
    assert!(
        car.with("car.vxl", "")
            .with("car.hva", "")
            .with("cartur.vxl", "")
            .bake()
            .only("missing-dependent-file")
            .contains("CARTUR.HVA")
    );
}

#[test]
fn a_building_animation_that_no_list_registers_is_reported() {
    hut("yr", "ActiveAnimDamaged=GAHUT_AD")
        .with("GGHUT.SHP", "")
        .bake()
        .only("unregistered-animation");
}

#[test]
fn a_plain_animation_file_leaves_its_variants_unused() {
    let project = Project::ini("ts", "[Animations]\n0=GAFLAG", "[GAFLAG]\nNewTheater=yes")
        .setting("art_search = ['.']");
    let baked =
        project.with_bytes("ecache01.mix", archive_of(&["GAFLAG.SHP", "GTFLAG.SHP"])).bake();
    assert_eq!(baked.ty("GAFLAG")["found"]["TEMPERATE"], "GAFLAG.SHP");
    baked.only("hidden-variant");
}

#[test]
fn an_archive_cut_anywhere_is_a_clear_error() {
    let whole = archive_of(&["GGHUT.SHP"]);
    for len in [0, 3, 7, 15, whole.len() - 1] {
        assert!(
            hut("yr", "")
                .with_bytes("expandmd01.mix", &whole[..len])
                .bake()
                .error("damaged-archive")
                .contains("expandmd01.mix")
        );
    }
}

#[test]
fn generic_names_are_paths_whose_case_matters() {
    let project = Project::toml("[building.hut]\nimage = 'houses/Hut_{theater}.png'")
        .manifest("theaters = ['dry', 'wet']\nart_search = ['art']");
    let baked =
        project.with("art/houses/Hut_dry.png", "").with("art/houses/hut_wet.png", "").bake();
    assert_eq!(baked.ty("hut")["found"], json!({"dry": "houses/Hut_dry.png", "wet": null}));
    baked.only("misplaced-art");
}

#[test]
fn each_game_finds_a_shape_only_where_it_looks() {
    let found = |engine, path, theater: &str| {
        let project = Project::listed(engine, "VehicleTypes", "CAR", "", "[CAR]\nRemapable=yes")
            .setting("art_search = ['.']");
        !project.with_bytes(path, archive_of(&["CAR.SHP"])).bake().ty("CAR")["found"][theater]
            .is_null()
    };
    assert!(found("yr", "CAR.SHP", "SNOW") && !found("ra2", "CAR.SHP", "SNOW"));
    assert!(found("ra2", "GENERIC.MIX", "TEMPERATE") && !found("ra2", "GENERIC.MIX", "SNOW"));
    assert!(found("ts", "ecache01.mix", "SNOW") && !found("ts", "ecachemod.mix", "SNOW"));
}
