use crate::support::*;

fn mover(rules: &str) -> Baked {
    Project::listed("ts", "VehicleTypes", "CAR", rules, CAR_ART).bake()
}

/// A zone's stored value, and the ratings that it accepts.
pub fn zone(engine: &str, name: &str) -> String {
    let baked = Project::listed(
        engine,
        "VehicleTypes",
        "CAR",
        &format!("MovementZone={}", name.to_lowercase()),
        "",
    )
    .bake();
    assert_eq!(baked.ty("CAR")["movement_zone"], name);
    let zone = baked.dump["movement_zones"]
        .as_array()
        .unwrap()
        .iter()
        .find(|zone| zone["name"] == name)
        .unwrap();
    format!("{}: {}", zone["value"], words(&zone["accepts"]))
}

macro_rules! zones {
    ($($test:ident: $name:literal => $expected:literal,)*) => {$(
        #[test]
        fn $test() {
            assert_eq!(zone("ts", $name), $expected);
        }
    )*};
}

zones! {
    normal_is_open_land_only: "Normal" => "0: open",
    crusher_adds_crushable_overlays: "Crusher" => "1: open crushable",
    destroyer_adds_walls_and_filled_cells: "Destroyer" => "2: open crushable blocked",
    amphibious_destroyer_adds_water_to_that: "AmphibiousDestroyer" => "3: open crushable blocked water",
    amphibious_crusher_adds_water_to_crusher: "AmphibiousCrusher" => "4: open crushable water",
    amphibious_is_open_land_and_water: "Amphibious" => "5: open water",
    subterannean_is_all_but_water_and_partly_filled_cells: "Subterannean" => "6: open crushable blocked impassable",
    infantry_adds_partly_filled_cells: "Infantry" => "7: open partly_blocked",
    infantry_destroyer_adds_overlays_walls_and_filled_cells: "InfantryDestroyer" => "8: open crushable blocked partly_blocked",
    fly_is_every_cell_in_the_playable_area: "Fly" => "9: open crushable blocked water partly_blocked impassable",
}

#[test]
fn the_ten_classes_are_fixed_by_the_engine() {
    assert_eq!(mover("").dump["movement_zones"].as_array().unwrap().len(), 10);
}

#[test]
fn the_token_keeps_its_historical_spelling() {
    let baked = mover("MovementZone=Subterranean");
    assert_eq!(baked.ty("CAR")["movement_zone"], Json::Null);
    assert!(baked.only("unknown-movement-zone").contains("`Subterannean`"));
}

#[test]
fn only_subterannean_makes_a_type_burrow() {
    assert_eq!(mover("MovementZone=Subterannean").ty("CAR")["burrows"], true);
    assert_eq!(mover("MovementZone=Fly").ty("CAR")["burrows"], false);
}

#[test]
fn crushing_is_set_by_crusher_and_not_by_the_class() {
    let values = |rules| {
        let baked = mover(rules);
        json!([baked.ty("CAR")["movement_zone"], baked.ty("CAR")["crusher"]])
    };
    assert_eq!(values("Crusher=yes"), json!(["Normal", true]));
    assert_eq!(values("MovementZone=Crusher"), json!(["Crusher", false]));
}
