//! Every value that a type can be given, with its key in each front end.
//!
//! The INI reader, the TOML reader and the JSON Schema are all driven by this one table.

use groundplan_pack::{Class, Flag, Role};

use crate::{
    draft::{Marks, Number, Quirk, Slot},
    engine::Generation,
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Field {
    /// The key in definitions.
    pub name: &'static str,
    pub ini: Option<(Place, &'static str)>,
    pub classes: Classes,
    /// The first engine that reads the INI key.
    pub since: Generation,
    pub effect: Effect,
    pub doc: &'static str,
}

/// The section that an INI key is read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// The type's own: in the rules, or for an animation in the art.
    Own,
    /// The Image ID's, in the art.
    Art,
}

/// What a field holds, and where in a [`Draft`](crate::draft::Draft) that goes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Effect {
    Switch(Marks),
    Number(Number),
    Point([Number; 2]),
    /// A name, cut to so many characters.
    Name(Slot, usize),
    Zone,
    Image,
    Foundation,
    Shape,
    Cells,
    Exits,
    Hex,
    FactoryExit,
    Extends,
    Properties,
}

/// A set of classes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Classes(u16);

impl Classes {
    const fn of(mut classes: &[Class]) -> Self {
        let mut mask = 0;
        while let [class, rest @ ..] = classes {
            (mask, classes) = (mask | 1 << *class as u16, rest);
        }
        Self(mask)
    }

    pub fn contains(self, class: Class) -> bool {
        self.0 >> class as u16 & 1 != 0
    }
}

const ALL: Classes = Classes::of(&Class::ALL);
const BUILDING: Classes = Classes::of(&[Class::Building]);
const VEHICLE: Classes = Classes::of(&[Class::Vehicle]);
const OWNABLE: Classes =
    Classes::of(&[Class::Building, Class::Vehicle, Class::Infantry, Class::Aircraft]);
const STANDING: Classes = Classes::of(&[Class::Building, Class::Terrain]);
const TERRAIN: Classes = Classes::of(&[Class::Terrain]);
const SMUDGE: Classes = Classes::of(&[Class::Smudge]);
const BULLET: Classes = Classes::of(&[Class::Bullet]);
const DEBRIS: Classes = Classes::of(&[Class::VoxelAnimation]);
const DEFERRABLE: Classes = Classes::of(&[Class::Building, Class::Overlay, Class::Animation]);

/// The length of an ID or an Image ID.
pub(crate) const ID_CAPACITY: usize = 24;

const fn toml(name: &'static str, classes: Classes, effect: Effect, doc: &'static str) -> Field {
    Field { name, ini: None, classes, since: Generation::Ts, effect, doc }
}

const fn own(
    name: &'static str,
    key: &'static str,
    classes: Classes,
    effect: Effect,
    doc: &'static str,
) -> Field {
    Field { ini: Some((Place::Own, key)), ..toml(name, classes, effect, doc) }
}

const fn art(
    name: &'static str,
    key: &'static str,
    classes: Classes,
    effect: Effect,
    doc: &'static str,
) -> Field {
    Field { ini: Some((Place::Art, key)), ..toml(name, classes, effect, doc) }
}

const fn flag(flag: Flag) -> Effect {
    Effect::Switch(Marks::flag(flag))
}

const fn quirk(quirk: Quirk) -> Effect {
    Effect::Switch(Marks::quirk(quirk))
}

const fn part(role: Role, capacity: usize) -> Effect {
    Effect::Name(Slot::Part(role), capacity)
}

impl Field {
    const fn since(self, since: Generation) -> Self {
        Self { since, ..self }
    }

    /// The name under which the field is explained. All ways to give a footprint share one.
    pub fn topic(&self) -> &'static str {
        if self.is_footprint() { "footprint" } else { self.name }
    }

    pub fn is_footprint(&self) -> bool {
        matches!(self.effect, Effect::Foundation | Effect::Shape | Effect::Cells | Effect::Hex)
    }
}

/// A position in [`FIELDS`].
pub(crate) type FieldId = usize;

/// The fields that the INI reader treats specially come first.
pub(crate) const IMAGE: FieldId = 0;
pub(crate) const ART_IMAGE: FieldId = 1;
pub(crate) const FOUNDATION: FieldId = 2;
pub(crate) const THEATER: FieldId = 3;
pub(crate) const NEW_THEATER: FieldId = 4;
pub(crate) const MOVEMENT_ZONE: FieldId = 11;

const _: () = assert!(matches!(FIELDS[MOVEMENT_ZONE].effect, Effect::Zone));

const _: () = assert!(FIELDS.len() <= u64::BITS as usize, "`Draft::written` has a bit for each");

#[rustfmt::skip]
pub(crate) const FIELDS: &[Field] = &[
    own("image", "Image", ALL, Effect::Image, "The Image ID, which names the artwork and the art section. Default: the ID."),
    art("art_image", "Image", OWNABLE, Effect::Name(Slot::ArtImage, 63), "The name of the main image, where that is not the Image ID."),
    art("foundation", "Foundation", STANDING, Effect::Foundation, "A named size such as `3x2`. Default: `1x1`."),
    art("theater", "Theater", ALL, flag(Flag::Theater), "The file has the theater's extension."),
    art("new_theater", "NewTheater", ALL, flag(Flag::NewTheater), "The file's second letter follows the theater."),
    toml("extends", ALL, Effect::Extends, "The ID of a TOML or INI type of the same class to start from."),
    toml("properties", ALL, Effect::Properties, "The game's own values. Tables merge by key under `extends`."),
    toml("shape", STANDING, Effect::Shape, "A drawing: `@` anchor, `x` cell, `.` empty, and for a building one arrow of `< > ^ v`."),
    toml("cells", STANDING, Effect::Cells, "The cells as `[x, y]` offsets, for a footprint with no entrance."),
    toml("exits", BUILDING, Effect::Exits, "With `cells`: the `[x, y]` offsets that a finished object leaves by, in order."),
    toml("hex", STANDING, Effect::Hex, "Shapes and supply ports on a hex grid. Merges by key under `extends`."),
    own("movement_zone", "MovementZone", OWNABLE, Effect::Zone, "The pathfinding class. Default: the first."),
    own("crusher", "Crusher", OWNABLE, flag(Flag::Crusher), "It crushes what it drives onto."),
    own("gate", "Gate", BUILDING, flag(Flag::Gate), "Its cells are passable while it is open."),
    own("bib", "Bib", BUILDING, flag(Flag::Bib), "Vehicles may drive onto its easternmost cells."),
    own("adjacent", "Adjacent", BUILDING, Effect::Number(Number::Adjacent), "How many empty cells may lie between it and the base. Default: 3."),
    own("base_normal", "BaseNormal", BUILDING, flag(Flag::BaseNormal), "Others may be placed within reach of it. Default: true."),
    own("weapons_factory", "WeaponsFactory", BUILDING, flag(Flag::WeaponsFactory), "Vehicles leave it by one fixed cell."),
    toml("factory_exit", BUILDING, Effect::FactoryExit, "That cell, as `[x, y]`. Default: the doorstep, or the engine's entry in the list of exits."),
    own("gdi_barracks", "GDIBarracks", BUILDING, quirk(Quirk::GdiBarracks), "Infantry try (1, 2) before the exits."),
    own("nod_barracks", "NODBarracks", BUILDING, quirk(Quirk::NodBarracks), "Infantry try (2, 2) before the exits."),
    own("yuri_barracks", "YuriBarracks", BUILDING, quirk(Quirk::YuriBarracks), "Infantry try (2, 1) before the exits.").since(Generation::Yr),
    art("z_shape_point_move", "ZShapePointMove", BUILDING, Effect::Point([Number::ZShapeX, Number::ZShapeY]), "The shift of the depth shape, as `[x, y]` pixels."),
    own("temperate_occupation_bits", "TemperateOccupationBits", TERRAIN, Effect::Number(Number::TemperateBits), "The infantry spots that it fills. Default: 7, all."),
    own("snow_occupation_bits", "SnowOccupationBits", TERRAIN, Effect::Number(Number::SnowBits), "The same in an arctic theater. Default: 7."),
    own("width", "Width", SMUDGE, Effect::Number(Number::Width), "Columns covered. Default: 1."),
    own("height", "Height", SMUDGE, Effect::Number(Number::Height), "Rows covered. Default: 1."),
    art("voxel", "Voxel", ALL, flag(Flag::Voxel), "The artwork is a voxel model."),
    own("turret", "Turret", VEHICLE, quirk(Quirk::Turret), "It has turret and barrel models."),
    art("buildup", "Buildup", BUILDING, part(Role::Buildup, 15), "The construction animation."),
    art("deploying_anim", "DeployingAnim", BUILDING, part(Role::Deploy, 63), "The animation of a unit leaving."),
    art("door_anim", "DoorAnim", BUILDING, part(Role::Door, 63), "The factory door."),
    art("under_door_anim", "UnderDoorAnim", BUILDING, part(Role::UnderDoor, 63), "What shows beneath the door."),
    art("bib_shape", "BibShape", BUILDING, part(Role::Bib, 63), "The apron."),
    art("special_z_overlay", "SpecialZOverlay", BUILDING, part(Role::ZOverlay, 63), "The depth overlay."),
    art("roof_deploying_anim", "RoofDeployingAnim", BUILDING, part(Role::RoofDeploy, 63), "The animation of a unit leaving by the roof.").since(Generation::Ra2),
    art("under_roof_door_anim", "UnderRoofDoorAnim", BUILDING, part(Role::UnderRoofDoor, 63), "What shows beneath the roof door.").since(Generation::Ra2),
    art("rubble", "Rubble", BUILDING, part(Role::Rubble, 63), "What is left when it is destroyed.").since(Generation::Yr),
    art("cameo", "Cameo", OWNABLE, part(Role::Cameo, ID_CAPACITY), "The sidebar icon."),
    own("alpha_image", "AlphaImage", ALL, part(Role::Alpha, ID_CAPACITY), "The lighting shape."),
    own("alt_image", "AltImage", VEHICLE, part(Role::Alternate, ID_CAPACITY), "A second shape."),
    own("turret_anim", "TurretAnim", BUILDING, Effect::Name(Slot::TurretAnim, 63), "The turret's animation, or its voxel model."),
    own("turret_anim_is_voxel", "TurretAnimIsVoxel", BUILDING, quirk(Quirk::TurretIsVoxel), "`turret_anim` names a voxel model."),
    own("barrel_anim_is_voxel", "BarrelAnimIsVoxel", BUILDING, quirk(Quirk::BarrelIsVoxel), "The barrel is a voxel model."),
    own("voxel_barrel_file", "VoxelBarrelFile", BUILDING, Effect::Name(Slot::BarrelFile, 63), "The name of that model."),
    art("demand_load", "DemandLoad", DEFERRABLE, quirk(Quirk::DemandLoad), "The shape is loaded when needed, from anywhere."),
    art("demand_load_buildup", "DemandLoadBuildup", BUILDING, quirk(Quirk::DemandLoadBuildup), "The same for the buildup."),
    own("alternate_arctic_art", "AlternateArcticArt", ALL, quirk(Quirk::ArcticArt), "In snow, `A` is appended to the Image ID.").since(Generation::Ra2),
    own("alternate_theater_art", "AlternateTheaterArt", OWNABLE, quirk(Quirk::TheaterArt), "The theater's letter is appended, where an art section has that name.").since(Generation::Ares),
    own("inviso", "Inviso", BULLET, quirk(Quirk::Invisible), "It needs no artwork."),
    own("share_source", "ShareSource", DEBRIS, Effect::Name(Slot::ShareSource, ID_CAPACITY), "The unit or building whose model it borrows."),
    own("share_body_data", "ShareBodyData", DEBRIS, quirk(Quirk::SharesBody), "It borrows the body."),
    own("share_turret_data", "ShareTurretData", DEBRIS, quirk(Quirk::SharesTurret), "It borrows the turret."),
    own("share_barrel_data", "ShareBarrelData", DEBRIS, quirk(Quirk::SharesBarrel), "It borrows the barrel."),
];
