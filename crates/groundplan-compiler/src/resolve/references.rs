//! The keys that name another type, and so make it if it does not exist yet.

use std::borrow::Cow;

use groundplan_pack::Class;
use groundplan_westwood::ini::{Entry, value};

use super::{Context, database::Database, registry::Kind};
use crate::{
    engine::Generation::{self, Ra2, Yr},
    field::Place,
    name::Named,
};

/// Keys, with blanks between, that name types of one kind.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reference {
    keys: &'static str,
    pub kind: Kind,
    pub place: Place,
    pub since: Generation,
    form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    One,
    /// Several, with commas between.
    List,
    /// One, cut to this length, for which `none` is a name like any other.
    Literal(usize),
    /// One for each of the keys numbered from 1 up to this.
    Numbered(usize),
}

impl Reference {
    pub fn keys(&self) -> impl Iterator<Item = Cow<'static, str>> + use<> {
        let (keys, form) = (self.keys, self.form);
        let count = if let Form::Numbered(count) = form { count } else { 1 };
        (1..=count).flat_map(move |number| {
            keys.split_ascii_whitespace().map(move |key| match form {
                Form::Numbered(_) => format!("{key}{number}").into(),
                _ => key.into(),
            })
        })
    }

    /// The types that one line names.
    #[inline]
    pub fn names<'a>(
        &self,
        entry: &Entry<'a>,
        database: &Database<'a>,
        context: &Context<'_>,
        mut visit: impl FnMut(Named<'a>),
    ) {
        let mut offer = |text| {
            let named = database.named(entry, text);
            if !(named.name.is("<none>")
                || named.name.is("none") && !matches!(self.form, Form::Literal(_)))
            {
                visit(named);
            }
        };
        match self.form {
            Form::List => {
                value::list(entry.value, context.engine.dialect.list_limit).for_each(offer)
            }
            Form::Literal(capacity) => {
                offer(value::string(entry.value, context.capacity(capacity)))
            }
            Form::One | Form::Numbered(_) => offer(entry.value),
        }
    }

    /// Whether leaving the key out makes a type with an empty name.
    pub fn has_empty_default(&self) -> bool {
        self.keys == "HoldsWhat"
    }

    const fn since(self, since: Generation) -> Self {
        Self { since, ..self }
    }

    const fn in_art(self) -> Self {
        Self { place: Place::Art, ..self }
    }
}

const fn with(form: Form, kind: Kind, keys: &'static str) -> Reference {
    Reference { keys, kind, place: Place::Own, since: Generation::Ts, form }
}

const fn one(kind: Kind, keys: &'static str) -> Reference {
    with(Form::One, kind, keys)
}

const fn list(kind: Kind, keys: &'static str) -> Reference {
    with(Form::List, kind, keys)
}

const BUILDING: Kind = Kind::Baked(Class::Building);
const VEHICLE: Kind = Kind::Baked(Class::Vehicle);
const INFANTRY: Kind = Kind::Baked(Class::Infantry);
const AIRCRAFT: Kind = Kind::Baked(Class::Aircraft);
const TERRAIN: Kind = Kind::Baked(Class::Terrain);
const OVERLAY: Kind = Kind::Baked(Class::Overlay);
const SMUDGE: Kind = Kind::Baked(Class::Smudge);
pub(super) const ANIMATION: Kind = Kind::Baked(Class::Animation);
const BULLET: Kind = Kind::Baked(Class::Bullet);
const PARTICLE: Kind = Kind::Baked(Class::Particle);
const SYSTEM: Kind = Kind::Baked(Class::ParticleSystem);
const DEBRIS: Kind = Kind::Baked(Class::VoxelAnimation);
const WEAPON: Kind = Kind::Weapon;
const WARHEAD: Kind = Kind::Warhead;
const SUPERWEAPON: Kind = Kind::Superweapon;

/// The section that lists each kind, and the first engine to read it.
pub(super) const LISTS: [(Kind, &str, Generation); 15] = [
    (BUILDING, "BuildingTypes", Generation::Ts),
    (VEHICLE, "VehicleTypes", Generation::Ts),
    (INFANTRY, "InfantryTypes", Generation::Ts),
    (AIRCRAFT, "AircraftTypes", Generation::Ts),
    (TERRAIN, "TerrainTypes", Generation::Ts),
    (OVERLAY, "OverlayTypes", Generation::Ts),
    (SMUDGE, "SmudgeTypes", Generation::Ts),
    (ANIMATION, "Animations", Generation::Ts),
    (PARTICLE, "Particles", Generation::Ts),
    (SYSTEM, "ParticleSystems", Generation::Ts),
    (DEBRIS, "VoxelAnims", Generation::Ts),
    (WEAPON, "Weapons", Generation::Ts),
    (WEAPON, "WeaponTypes", Generation::Ares),
    (WARHEAD, "Warheads", Generation::Ts),
    (SUPERWEAPON, "SuperWeaponTypes", Generation::Ts),
];

/// The order in which a pass reads the types' own sections.
pub(super) const READING_ORDER: [Kind; Kind::COUNT] = [
    SUPERWEAPON,
    ANIMATION,
    BUILDING,
    AIRCRAFT,
    VEHICLE,
    INFANTRY,
    WEAPON,
    BULLET,
    WARHEAD,
    TERRAIN,
    SMUDGE,
    OVERLAY,
    PARTICLE,
    SYSTEM,
    DEBRIS,
];

/// The keys in the sections of each kind, in reading order.
#[rustfmt::skip]
pub(super) static OF_TYPES: &[(&[Kind], &[Reference])] = &[
    (&[BUILDING, VEHICLE, INFANTRY, AIRCRAFT], &[
        list(DEBRIS, "DebrisTypes"),
        list(ANIMATION, "DebrisAnims").since(Ra2),
        with(Form::Numbered(18), WEAPON, "Weapon EliteWeapon").since(Ra2),
        one(WEAPON, "Primary Secondary Elite"),
        one(WEAPON, "ElitePrimary EliteSecondary DeathWeapon").since(Ra2),
        list(BUILDING, "Dock"),
        one(BUILDING, "DeploysInto"),
        one(VEHICLE, "UndeploysInto"),
        list(ANIMATION, "Explosion"),
        one(SYSTEM, "NaturalParticleSystem"),
        list(SYSTEM, "DamageParticleSystems"),
    ]),
    (&[INFANTRY], &[one(WEAPON, "OccupyWeapon EliteOccupyWeapon").since(Yr)]),
    (&[BUILDING], &[one(VEHICLE, "FreeUnit"), one(OVERLAY, "ToOverlay").in_art()]),
    (&[WEAPON], &[
        list(ANIMATION, "Anim"),
        with(Form::Literal(19), SYSTEM, "AttachedParticleSystem"),
        one(WARHEAD, "Warhead"),
        one(BULLET, "Projectile"),
    ]),
    (&[BULLET], &[
        one(ANIMATION, "Trailer").in_art(),
        one(WEAPON, "AirburstWeapon"),
        one(WEAPON, "ShrapnelWeapon").since(Ra2),
    ]),
    (&[WARHEAD], &[list(ANIMATION, "AnimList")]),
    (&[ANIMATION], &[
        one(ANIMATION, "Next Spawns"),
        one(OVERLAY, "TiberiumSpawnType"),
        one(ANIMATION, "BounceAnim ExpireAnim TrailerAnim"),
        one(WARHEAD, "Warhead"),
    ]),
    (&[OVERLAY], &[one(ANIMATION, "CellAnim")]),
    (&[PARTICLE], &[one(WARHEAD, "Warhead"), with(Form::Literal(usize::MAX), PARTICLE, "NextParticle")]),
    (&[SYSTEM], &[with(Form::Literal(usize::MAX), PARTICLE, "HoldsWhat")]),
    (&[DEBRIS], &[
        one(DEBRIS, "Spawns"),
        one(ANIMATION, "BounceAnim ExpireAnim TrailerAnim"),
        one(WARHEAD, "Warhead"),
        one(SYSTEM, "AttachedSystem"),
    ]),
    (&[SUPERWEAPON], &[one(WEAPON, "WeaponType")]),
];

/// A section of settings, and its keys that name types.
pub(super) type Global = (&'static str, &'static [Reference]);

/// Tiberian Sun has these in `[AudioVisual]`, and Red Alert 2 in `[General]`.
const EFFECTS: Reference = list(
    ANIMATION,
    "DropPodPuff BarrelExplode Wake VeinAttack DropPod DeadBodies MetallicDebris BridgeExplosions Dig \
     IonBlast IonBeam InfantryExplode AtmosphereEntry TreeFire OnFire FlamingInfantry InfantryHeadPop \
     FirestormActiveAnim FirestormIdleAnim FirestormGroundAnim FirestormAirAnim MoveFlash Parachute \
     BombParachute SmallFire LargeFire DropZoneAnim EMPulseSparkles WebbedInfantry",
);

/// Read before the types' own sections.
#[rustfmt::skip]
pub(super) static EARLY_GLOBALS: &[Global] = &[
    ("AI", &[list(BUILDING, "BuildConst BuildPower BuildRefinery BuildBarracks BuildTech BuildWeapons \
        BuildDefense BuildPDefense BuildAA BuildHelipad BuildRadar ConcreteWalls NSGates EWGates")]),
    ("General", &[
        one(VEHICLE, "LargeVisceroid SmallVisceroid"),
        one(WEAPON, "DropPodWeapon"),
        list(DEBRIS, "ExplosiveVoxelDebris"),
        one(DEBRIS, "TireVoxelDebris ScrapVoxelDebris"),
        list(BUILDING, "RepairBay"),
        one(BUILDING, "GDIGateOne GDIGateTwo NodGateOne NodGateTwo WallTower GDIPowerPlant GDIPowerTurbine \
            NodRegularPower NodAdvancedPower GDIFirestormGenerator"),
        one(VEHICLE, "GDIHunterSeeker NodHunterSeeker"),
        list(VEHICLE, "BaseUnit HarvesterUnit"),
        list(AIRCRAFT, "PadAircraft"),
        one(INFANTRY, "Paratrooper Disguise Engineer Technician Pilot Crew"),
        one(TERRAIN, "VeinholeTypeClass"),
        EFFECTS.since(Ra2),
    ]),
];

/// Read after the types' own sections.
#[rustfmt::skip]
pub(super) static LATE_GLOBALS: &[Global] = &[
    ("CrateRules", &[one(OVERLAY, "WoodCrateImg CrateImg"), one(VEHICLE, "UnitCrateType")]),
    ("CombatDamage", &[
        list(SMUDGE, "Scorches Scorches1 Scorches2 Scorches3 Scorches4 Craters"),
        list(ANIMATION, "SplashList"),
        one(SYSTEM, "DefaultFirestormExplosionSystem DefaultLargeGreySmokeSystem DefaultSmallGreySmokeSystem \
            DefaultSparkSystem DefaultLargeRedSmokeSystem DefaultSmallRedSmokeSystem DefaultDebrisSmokeSystem \
            DefaultFireStreamSystem DefaultTestParticleSystem DefaultRepairParticleSystem"),
    ]),
    ("AudioVisual", &[
        one(VEHICLE, "UnloadingHarvester"),
        list(DEBRIS, "BarrelDebris"),
        one(SYSTEM, "BarrelParticle"),
        EFFECTS,
    ]),
    ("SpecialWeapons", &[list(BUILDING, "HSBuilding"), one(BULLET, "NukeProjectile NukeDown EMPulseProjectile")]),
];
