//! Every value that a type can be given, with its key in INI files and in definitions.
//!
//! The INI reader, the TOML reader and the JSON Schema are all driven by this one table.

use std::ops::Deref;

use FieldKind::{
    Abstract, Cells, Doors, Exits, Extends, FactoryExit, Foundation, Hex, Image, Integer, Name,
    Point, Properties, Rule, Shape, Switch, Unset, Zone,
};
use groundplan_pack::{Class, Role};

use super::storage::{Number, Slot, Switches};
use crate::engine::{Capabilities, Place};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Field {
    /// The key in definitions.
    pub name: &'static str,
    /// The section that its INI key is read from, and that key.
    pub ini: Option<(Place, &'static str)>,
    pub classes: Classes,
    /// What an engine needs in order to read the INI key.
    pub needs: Capabilities,
    pub kind: FieldKind,
    pub doc: &'static str,
}

/// What a field holds, and where in a type that is kept.
#[derive(Clone, Copy, Debug)]
pub(crate) enum FieldKind {
    Switch(Switches),
    Integer(Number),
    Point([Number; 2]),
    /// A name, of which the games keep so many characters.
    Name(Slot, usize),
    Zone,
    Image,
    Foundation,
    Shape,
    Cells,
    Exits,
    Hex,
    Doors,
    Rule(RuleKind),
    FactoryExit,
    Extends,
    Abstract,
    Unset,
    Properties,
}

/// A field that bears on where a type may stand, or on finding it in a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RuleKind {
    Layer,
    Walkable,
    Ground,
    GroundAt,
    Beside,
    StandsOn,
    Aliases,
}

/// A row of the table of fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FieldId(u8);

impl FieldId {
    pub const IMAGE: Self = Self::of("image");
    pub const ART_IMAGE: Self = Self::of("art_image");
    pub const FOUNDATION: Self = Self::of("foundation");
    pub const VOXEL: Self = Self::of("voxel");
    pub const THEATER: Self = Self::of("theater");
    pub const NEW_THEATER: Self = Self::of("new_theater");
    pub const MOVEMENT_ZONE: Self = Self::of("movement_zone");
    pub const BASE_NORMAL: Self = Self::of("base_normal");
    pub const EXTENDS: Self = Self::of("extends");
    pub const PROPERTIES: Self = Self::of("properties");

    /// Finds a field while compiling.
    const fn of(name: &str) -> Self {
        let mut row = 0;
        while !FIELDS[row].name.as_bytes().eq_ignore_ascii_case(name.as_bytes()) {
            row += 1;
        }
        Self(row as u8)
    }

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..FIELDS.len() as u8).map(Self)
    }

    /// The fields that a class has.
    pub fn of_class(class: Class) -> impl Iterator<Item = Self> + Clone {
        Self::all().filter(move |field| field.classes.contains(class))
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|field| field.name == name)
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The field that stands for the same value. All ways to give a footprint share `foundation`.
    #[inline]
    pub fn canonical(self) -> Self {
        if self.is_footprint() { Self::FOUNDATION } else { self }
    }

    /// The bit of the [canonical](Self::canonical) field in a set of fields.
    #[inline]
    pub fn bit(self) -> u128 {
        const { assert!(FIELDS.len() <= u128::BITS as usize) };
        1 << self.canonical().0
    }
}

impl Deref for FieldId {
    type Target = Field;

    #[inline]
    fn deref(&self) -> &'static Field {
        &FIELDS[self.index()]
    }
}

impl Field {
    const fn needs(self, needs: Capabilities) -> Self {
        Self { needs, ..self }
    }

    pub fn can_be_unset(&self) -> bool {
        !matches!(self.kind, Extends | Abstract | Unset | Exits | Doors)
    }

    pub fn is_footprint(&self) -> bool {
        matches!(self.kind, Foundation | Shape | Cells | Hex)
    }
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
/// The game's own classes too.
const EVERY: Classes = Classes(ALL.0 | Classes::of(&[Class::Custom]).0);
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

/// A field that only definitions have.
const fn toml(name: &'static str, classes: Classes, kind: FieldKind, doc: &'static str) -> Field {
    Field { name, ini: None, classes, needs: Capabilities::empty(), kind, doc }
}

/// A field whose INI key is in the type's own section.
const fn own(
    name: &'static str,
    key: &'static str,
    classes: Classes,
    kind: FieldKind,
    doc: &'static str,
) -> Field {
    Field { ini: Some((Place::Own, key)), ..toml(name, classes, kind, doc) }
}

/// A field whose INI key is in the art section of the Image ID.
const fn art(
    name: &'static str,
    key: &'static str,
    classes: Classes,
    kind: FieldKind,
    doc: &'static str,
) -> Field {
    Field { ini: Some((Place::Art, key)), ..toml(name, classes, kind, doc) }
}

/// The stem of a dependent file.
const fn part(role: Role, capacity: usize) -> FieldKind {
    Name(Slot::Part(role), capacity)
}

#[rustfmt::skip]
const FIELDS: &[Field] = &[
    own("image", "Image", ALL, Image, "The Image ID, which names the artwork and the art section. Default: the ID."),
    art("art_image", "Image", OWNABLE, Name(Slot::ArtImage, 63), "The name of the main image, where that is not the Image ID."),
    art("foundation", "Foundation", STANDING, Foundation, "A named size such as `3x2`. Default: `1x1`."),
    art("theater", "Theater", ALL, Switch(Switches::THEATER), "The file has the theater's extension."),
    art("new_theater", "NewTheater", ALL, Switch(Switches::NEW_THEATER), "The file's second letter follows the theater."),
    toml("extends", EVERY, Extends, "The ID of a TOML or INI type of the same class to start from."),
    toml("abstract", EVERY, Abstract, "It is a template for others to extend: it may be incomplete, and is not baked."),
    toml("unset", EVERY, Unset, "Inherited properties, paths such as `cost.wood`, or built-in keys to take back."),
    toml("properties", EVERY, Properties, "The game's own values. Tables merge by key under `extends`."),
    toml("shape", STANDING, Shape, "A drawing: `@` anchor, `x` cell, `.` empty, and for a building one arrow of `< > ^ v`."),
    toml("cells", STANDING, Cells, "The cells as `[x, y]` offsets, for a footprint with no entrance."),
    toml("exits", BUILDING, Exits, "With `cells`: the `[x, y]` offsets that a finished object leaves by, in order."),
    toml("hex", STANDING, Hex, "Shapes and supply ports on a hex grid. Merges by key under `extends`."),
    toml("doors", BUILDING, Doors, "With `shape`: how many arrows the drawing has. Default: 1."),
    toml("layer", STANDING, Rule(RuleKind::Layer), "One of the manifest's `layers`. Default: the first."),
    toml("walkable", STANDING, Rule(RuleKind::Walkable), "`true`, or the offsets of the cells that can be walked on. Those may lie on doorsteps."),
    toml("ground", STANDING, Rule(RuleKind::Ground), "The ratings that may be under its cells. Default: any."),
    toml("ground_at", STANDING, Rule(RuleKind::GroundAt), "Other ratings for some cells, in the footprint or outside it."),
    toml("beside", STANDING, Rule(RuleKind::Beside), "At least one cell across an edge of the footprint must have one of these ratings."),
    toml("stands_on", STANDING, Rule(RuleKind::StandsOn), "Each of its cells must be on a terrain object or a building with one of these IDs."),
    toml("aliases", EVERY, Rule(RuleKind::Aliases), "Its earlier IDs, by which saves still find it. Heirs do not take them."),
    own("movement_zone", "MovementZone", OWNABLE, Zone, "The pathfinding class. Default: the first."),
    own("crusher", "Crusher", OWNABLE, Switch(Switches::CRUSHER), "It crushes what it drives onto."),
    own("gate", "Gate", BUILDING, Switch(Switches::GATE), "Its cells are passable while it is open."),
    own("bib", "Bib", BUILDING, Switch(Switches::BIB), "Vehicles may drive onto its easternmost cells."),
    own("adjacent", "Adjacent", BUILDING, Integer(Number::Adjacent), "How many empty cells may lie between it and the base. Default: 3."),
    own("base_normal", "BaseNormal", BUILDING, Switch(Switches::BASE_NORMAL), "Others may be placed within reach of it. Default: true."),
    own("weapons_factory", "WeaponsFactory", BUILDING, Switch(Switches::WEAPONS_FACTORY), "Vehicles leave it by one fixed cell."),
    toml("factory_exit", BUILDING, FactoryExit, "That cell, as `[x, y]`. Default: the doorstep, or the engine's entry in the list of exits."),
    own("gdi_barracks", "GDIBarracks", BUILDING, Switch(Switches::GDI_BARRACKS), "Infantry try (1, 2) before the exits."),
    own("nod_barracks", "NODBarracks", BUILDING, Switch(Switches::NOD_BARRACKS), "Infantry try (2, 2) before the exits."),
    own("yuri_barracks", "YuriBarracks", BUILDING, Switch(Switches::YURI_BARRACKS), "Infantry try (2, 1) before the exits.").needs(Capabilities::YURIS_REVENGE_KEYS),
    art("z_shape_point_move", "ZShapePointMove", BUILDING, Point([Number::ZShapeX, Number::ZShapeY]), "The shift of the depth shape, as `[x, y]` pixels."),
    own("temperate_occupation_bits", "TemperateOccupationBits", TERRAIN, Integer(Number::TemperateBits), "The infantry spots that it fills. Default: 7, all."),
    own("snow_occupation_bits", "SnowOccupationBits", TERRAIN, Integer(Number::SnowBits), "The same in an arctic theater. Default: 7."),
    own("width", "Width", SMUDGE, Integer(Number::Width), "Columns covered. Default: 1."),
    own("height", "Height", SMUDGE, Integer(Number::Height), "Rows covered. Default: 1."),
    art("voxel", "Voxel", ALL, Switch(Switches::VOXEL), "The artwork is a voxel model."),
    own("turret", "Turret", VEHICLE, Switch(Switches::TURRET), "It has turret and barrel models."),
    own("water_alt", "WaterAlt", OWNABLE, Switch(Switches::WATER_ALT), "Under `vinifera`, it has a second model for water.").needs(Capabilities::WATER_ALT),
    art("buildup", "Buildup", BUILDING, part(Role::Buildup, 15), "The construction animation."),
    art("deploying_anim", "DeployingAnim", BUILDING, part(Role::Deploy, 63), "The animation of a unit leaving."),
    art("door_anim", "DoorAnim", BUILDING, part(Role::Door, 63), "The factory door."),
    art("under_door_anim", "UnderDoorAnim", BUILDING, part(Role::UnderDoor, 63), "What shows beneath the door."),
    art("bib_shape", "BibShape", BUILDING, part(Role::Bib, 63), "The apron."),
    art("special_z_overlay", "SpecialZOverlay", BUILDING, part(Role::ZOverlay, 63), "The depth overlay."),
    art("roof_deploying_anim", "RoofDeployingAnim", BUILDING, part(Role::RoofDeploy, 63), "The animation of a unit leaving by the roof.").needs(Capabilities::RED_ALERT_2_KEYS),
    art("under_roof_door_anim", "UnderRoofDoorAnim", BUILDING, part(Role::UnderRoofDoor, 63), "What shows beneath the roof door.").needs(Capabilities::RED_ALERT_2_KEYS),
    art("rubble", "Rubble", BUILDING, part(Role::Rubble, 63), "What is left when it is destroyed.").needs(Capabilities::YURIS_REVENGE_KEYS),
    art("cameo", "Cameo", OWNABLE, part(Role::Cameo, ID_CAPACITY), "The sidebar icon."),
    own("alpha_image", "AlphaImage", ALL, part(Role::Alpha, ID_CAPACITY), "The lighting shape."),
    own("alt_image", "AltImage", VEHICLE, part(Role::Alternate, ID_CAPACITY), "A second shape."),
    own("turret_anim", "TurretAnim", BUILDING, Name(Slot::TurretAnim, 63), "The turret's animation, or its voxel model."),
    own("turret_anim_is_voxel", "TurretAnimIsVoxel", BUILDING, Switch(Switches::TURRET_IS_VOXEL), "`turret_anim` names a voxel model."),
    own("barrel_anim_is_voxel", "BarrelAnimIsVoxel", BUILDING, Switch(Switches::BARREL_IS_VOXEL), "The barrel is a voxel model."),
    own("voxel_barrel_file", "VoxelBarrelFile", BUILDING, Name(Slot::BarrelFile, 63), "The name of that model."),
    art("demand_load", "DemandLoad", DEFERRABLE, Switch(Switches::DEMAND_LOAD), "The shape is loaded when needed, from anywhere."),
    art("demand_load_buildup", "DemandLoadBuildup", BUILDING, Switch(Switches::DEMAND_LOAD_BUILDUP), "The same for the buildup."),
    own("alternate_arctic_art", "AlternateArcticArt", ALL, Switch(Switches::ARCTIC_ART), "In snow, `A` is appended to the Image ID.").needs(Capabilities::RED_ALERT_2_KEYS),
    own("alternate_theater_art", "AlternateTheaterArt", OWNABLE, Switch(Switches::THEATER_ART), "The theater's letter is appended, where an art section has that name.").needs(Capabilities::ALTERNATE_THEATER_ART),
    own("inviso", "Inviso", BULLET, Switch(Switches::INVISIBLE), "It needs no artwork."),
    own("share_source", "ShareSource", DEBRIS, Name(Slot::ShareSource, ID_CAPACITY), "The unit or building whose model it borrows."),
    own("share_body_data", "ShareBodyData", DEBRIS, Switch(Switches::SHARES_BODY), "It borrows the body."),
    own("share_turret_data", "ShareTurretData", DEBRIS, Switch(Switches::SHARES_TURRET), "It borrows the turret."),
    own("share_barrel_data", "ShareBarrelData", DEBRIS, Switch(Switches::SHARES_BARREL), "It borrows the barrel."),
];
