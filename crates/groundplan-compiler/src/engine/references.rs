//! How each game reads one rules file: its lists, and the keys that name a type and so make it.
//!
//! Everything is in the game's reading order, because that order gives the types their indexes.

use groundplan_pack::Class;

use super::{capabilities::Capabilities, kinds::Kind};

/// The section that an INI key is read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// The type's own: in the rules, or for an animation in the art.
    Own,
    /// The Image ID's, in the art.
    Art,
}

/// One game's tables.
#[derive(Debug)]
pub(crate) struct ReferenceTables {
    /// The steps of a pass over one rules file.
    pub pass: &'static [PassStep],
    /// The keys in the sections of each kind of type.
    pub of_types: &'static [(&'static [Kind], &'static [ReferenceKeys])],
}

impl ReferenceTables {
    /// The lists that a pass reads.
    pub fn lists(&self) -> impl Iterator<Item = &'static List> + use<> {
        self.pass.iter().flat_map(|step| match step {
            PassStep::Lists(lists) => *lists,
            _ => &[],
        })
    }

    /// Whether a pass has a step that reads the types of this kind.
    pub fn reads(&self, kind: Kind) -> bool {
        self.pass.iter().any(|step| matches!(step, PassStep::Types(kinds) if kinds.contains(&kind)))
    }
}

#[derive(Debug)]
pub(crate) enum PassStep {
    /// Make the types that these sections list. Each kind has one at most.
    Lists(&'static [List]),
    /// Make the types that these keys of a section of settings name.
    Settings(&'static str, &'static [&'static [ReferenceKeys]]),
    /// Make and read the types of the kinds that have no step of their own.
    OtherKinds,
    /// Read the section of every type, one kind after another.
    Types(&'static [Kind]),
    /// Read the types of a kind once more, if the file has this section.
    TypesAgainIf(&'static str, Kind),
}

/// A section whose values are the IDs of types.
#[derive(Clone, Copy, Debug)]
pub(crate) struct List {
    pub kind: Kind,
    pub section: &'static str,
    pub needs: Capabilities,
}

/// Some keys that follow each other in reading order, and name types of one kind.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ReferenceKeys {
    /// With blanks between.
    names: &'static str,
    pub target: Kind,
    pub form: Form,
    pub place: Place,
    pub needs: Capabilities,
}

/// How a key's value names types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    One,
    /// Several, with commas between.
    List,
    /// One, cut to this length, for which `none` is a name like any other.
    Literal(usize),
    /// The same, and leaving the key out names a type whose ID is empty.
    LiteralOrEmpty(usize),
    /// One weapon, unless the type has numbered weapons or `ClearAllWeapons=yes`.
    PlainWeapon,
    /// With `TurretCount` above 0: each key followed by 1, then by 2, and so on up to `WeaponCount`.
    NumberedWeapons,
}

impl ReferenceKeys {
    /// One key that is not in a game's tables.
    pub fn single(name: &'static str, target: Kind, form: Form, place: Place) -> Self {
        Self { place, ..keys(form, target, name) }
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.names.split_ascii_whitespace()
    }

    const fn in_art(self) -> Self {
        Self { place: Place::Art, ..self }
    }

    const fn yuri(self) -> Self {
        Self { needs: Capabilities::YURIS_REVENGE_KEYS, ..self }
    }
}

const fn keys(form: Form, target: Kind, names: &'static str) -> ReferenceKeys {
    ReferenceKeys { names, target, form, place: Place::Own, needs: Capabilities::empty() }
}

const fn one(target: Kind, names: &'static str) -> ReferenceKeys {
    keys(Form::One, target, names)
}

const fn many(target: Kind, names: &'static str) -> ReferenceKeys {
    keys(Form::List, target, names)
}

const fn list(kind: Kind, section: &'static str) -> List {
    List { kind, section, needs: Capabilities::empty() }
}

const BUILDING: Kind = Kind::Baked(Class::Building);
const VEHICLE: Kind = Kind::Baked(Class::Vehicle);
const INFANTRY: Kind = Kind::Baked(Class::Infantry);
const AIRCRAFT: Kind = Kind::Baked(Class::Aircraft);
const TERRAIN: Kind = Kind::Baked(Class::Terrain);
const OVERLAY: Kind = Kind::Baked(Class::Overlay);
const SMUDGE: Kind = Kind::Baked(Class::Smudge);
const ANIMATION: Kind = Kind::Baked(Class::Animation);
const BULLET: Kind = Kind::Baked(Class::Bullet);
const PARTICLE: Kind = Kind::Baked(Class::Particle);
const SYSTEM: Kind = Kind::Baked(Class::ParticleSystem);
const DEBRIS: Kind = Kind::Baked(Class::VoxelAnimation);
const WEAPON: Kind = Kind::WEAPON;
const WARHEAD: Kind = Kind::WARHEAD;
const OWNABLE: &[Kind] = &[BUILDING, AIRCRAFT, VEHICLE, INFANTRY];

const LISTS: PassStep = PassStep::Lists(&[
    list(BUILDING, "BuildingTypes"),
    list(VEHICLE, "VehicleTypes"),
    list(INFANTRY, "InfantryTypes"),
    list(AIRCRAFT, "AircraftTypes"),
    list(TERRAIN, "TerrainTypes"),
    list(OVERLAY, "OverlayTypes"),
    list(SMUDGE, "SmudgeTypes"),
    list(ANIMATION, "Animations"),
    list(PARTICLE, "Particles"),
    list(SYSTEM, "ParticleSystems"),
    list(DEBRIS, "VoxelAnims"),
    list(WARHEAD, "Warheads"),
    list(Kind::SUPERWEAPON, "SuperWeaponTypes"),
    List { needs: Capabilities::WEAPONS_LIST, ..list(WEAPON, "Weapons") },
]);

#[rustfmt::skip]
const TYPES: PassStep = PassStep::Types(&[
    Kind::COUNTRY, Kind::SUPERWEAPON, ANIMATION, BUILDING, AIRCRAFT, VEHICLE, INFANTRY, WEAPON, BULLET,
    WARHEAD, TERRAIN, SMUDGE, OVERLAY, PARTICLE, SYSTEM, DEBRIS,
]);

// What all the games have in common.

const SUPERWEAPON_KEYS: &[ReferenceKeys] =
    &[one(WEAPON, "WeaponType"), one(BUILDING, "AuxBuilding")];
const ANIMATION_KEYS: &[ReferenceKeys] = &[
    one(ANIMATION, "Next Spawns"),
    one(OVERLAY, "TiberiumSpawnType"),
    one(ANIMATION, "BounceAnim ExpireAnim TrailerAnim"),
    one(WARHEAD, "Warhead"),
    one(PARTICLE, "SpawnsParticle").yuri(),
];
const WEAPON_KEYS: &[ReferenceKeys] = &[
    many(ANIMATION, "Anim"),
    ReferenceKeys { needs: Capabilities::RED_ALERT_2_KEYS, ..one(ANIMATION, "AssaultAnim") },
    one(ANIMATION, "OccupantAnim OpenToppedAnim").yuri(),
    keys(Form::Literal(19), SYSTEM, "AttachedParticleSystem"),
    one(WARHEAD, "Warhead"),
    one(BULLET, "Projectile"),
];
const OVERLAY_KEYS: &[ReferenceKeys] = &[one(ANIMATION, "CellAnim")];
const PARTICLE_KEYS: &[ReferenceKeys] =
    &[one(WARHEAD, "Warhead"), keys(Form::Literal(31), PARTICLE, "NextParticle")];
const SYSTEM_KEYS: &[ReferenceKeys] = &[keys(Form::LiteralOrEmpty(63), PARTICLE, "HoldsWhat")];
const DEBRIS_KEYS: &[ReferenceKeys] = &[
    one(DEBRIS, "Spawns"),
    one(ANIMATION, "BounceAnim ExpireAnim TrailerAnim"),
    one(WARHEAD, "Warhead"),
    one(SYSTEM, "AttachedSystem"),
];

const AI_BASE: &[ReferenceKeys] =
    &[many(BUILDING, "BuildConst BuildPower BuildRefinery BuildBarracks BuildTech BuildWeapons")];
const AI_DEFENCE: &[ReferenceKeys] = &[many(
    BUILDING,
    "BuildDefense BuildPDefense BuildAA BuildHelipad BuildRadar ConcreteWalls NSGates EWGates",
)];
const GENERAL_DEBRIS: &[ReferenceKeys] = &[
    one(VEHICLE, "LargeVisceroid SmallVisceroid"),
    one(WEAPON, "DropPodWeapon"),
    many(DEBRIS, "ExplosiveVoxelDebris"),
    one(DEBRIS, "TireVoxelDebris ScrapVoxelDebris"),
];
const GATES: ReferenceKeys = one(BUILDING, "GDIGateOne GDIGateTwo NodGateOne NodGateTwo WallTower");
const POWER_PLANTS: ReferenceKeys = one(
    BUILDING,
    "GDIPowerPlant GDIPowerTurbine NodRegularPower NodAdvancedPower GDIFirestormGenerator",
);
const SCORCHES: ReferenceKeys = many(SMUDGE, "Scorches Scorches1 Scorches2 Scorches3 Scorches4");
const FIRESTORM_DAMAGE: &[ReferenceKeys] = &[
    one(WARHEAD, "IonCannonWarhead FirestormWarhead VeinholeWarhead"),
    one(SYSTEM, "DefaultFirestormExplosionSystem"),
];
const DEFAULT_SYSTEMS: &[ReferenceKeys] = &[one(
    SYSTEM,
    "DefaultLargeGreySmokeSystem DefaultSmallGreySmokeSystem DefaultSparkSystem \
     DefaultLargeRedSmokeSystem DefaultSmallRedSmokeSystem DefaultDebrisSmokeSystem \
     DefaultFireStreamSystem DefaultTestParticleSystem DefaultRepairParticleSystem",
)];
const BARRELS: &[ReferenceKeys] = &[
    one(VEHICLE, "UnloadingHarvester"),
    one(ANIMATION, "DropPodPuff BarrelExplode"),
    many(DEBRIS, "BarrelDebris"),
    one(SYSTEM, "BarrelParticle"),
];
const SPECIAL_WEAPONS: &[ReferenceKeys] = &[
    one(WARHEAD, "NukeWarhead"),
    one(BULLET, "NukeProjectile NukeDown"),
    one(WARHEAD, "MutateWarhead MutateExplosionWarhead").yuri(),
    one(WARHEAD, "EMPulseWarhead"),
    one(BULLET, "EMPulseProjectile"),
];
const SPECIAL_WEAPONS_WITH_SEEKERS: PassStep =
    PassStep::Settings("SpecialWeapons", &[&[many(BUILDING, "HSBuilding")], SPECIAL_WEAPONS]);

#[rustfmt::skip]
pub(super) const TS: ReferenceTables = ReferenceTables {
    pass: &[
        LISTS,
        PassStep::Settings("AI", &[AI_BASE, AI_DEFENCE]),
        PassStep::Settings("General", &[GENERAL_DEBRIS, &[
            one(BUILDING, "RepairBay"),
            GATES,
            POWER_PLANTS,
            one(VEHICLE, "GDIHunterSeeker NodHunterSeeker BaseUnit"),
            many(VEHICLE, "HarvesterUnit"),
            many(AIRCRAFT, "PadAircraft"),
            one(INFANTRY, "Paratrooper Disguise Engineer Technician Pilot Crew"),
            one(WARHEAD, "IonStormWarhead"),
            one(TERRAIN, "VeinholeTypeClass"),
        ]]),
        PassStep::OtherKinds,
        TYPES,
        PassStep::OtherKinds,
        PassStep::Settings("CrateRules", &[&[one(OVERLAY, "WoodCrateImg CrateImg"), one(VEHICLE, "UnitCrateType")]]),
        PassStep::Settings("CombatDamage", &[
            &[SCORCHES, many(SMUDGE, "Craters"), many(ANIMATION, "SplashList"), one(WARHEAD, "FlameDamage FlameDamage2 C4Warhead")],
            FIRESTORM_DAMAGE,
            DEFAULT_SYSTEMS,
        ]),
        PassStep::Settings("AudioVisual", &[BARRELS, &[
            one(ANIMATION, "Wake VeinAttack"),
            many(ANIMATION, "DropPod DeadBodies MetallicDebris BridgeExplosions"),
            one(ANIMATION, "Dig IonBlast IonBeam InfantryExplode AtmosphereEntry"),
            many(ANIMATION, "TreeFire OnFire"),
            one(ANIMATION, "Smoke FlamingInfantry FirestormActiveAnim FirestormIdleAnim FirestormGroundAnim \
                FirestormAirAnim MoveFlash Parachute BombParachute SmallFire LargeFire DropZoneAnim \
                EMPulseSparkles WebbedInfantry"),
        ]]),
        SPECIAL_WEAPONS_WITH_SEEKERS,
    ],
    of_types: &[
        (&[Kind::SUPERWEAPON], SUPERWEAPON_KEYS),
        (&[ANIMATION], ANIMATION_KEYS),
        (OWNABLE, &[
            many(DEBRIS, "DebrisTypes"),
            one(WEAPON, "Primary Secondary Elite"),
            many(BUILDING, "Dock"),
            one(BUILDING, "DeploysInto"),
            one(VEHICLE, "UndeploysInto"),
            many(ANIMATION, "Explosion"),
            one(SYSTEM, "NaturalParticleSystem"),
            many(SYSTEM, "DamageParticleSystems"),
        ]),
        (&[BUILDING], &[one(VEHICLE, "FreeUnit"), one(OVERLAY, "ToOverlay").in_art()]),
        (&[WEAPON], WEAPON_KEYS),
        (&[BULLET], &[one(ANIMATION, "Trailer").in_art(), one(WEAPON, "AirburstWeapon")]),
        (&[WARHEAD], &[many(ANIMATION, "AnimList")]),
        (&[OVERLAY], OVERLAY_KEYS),
        (&[PARTICLE], PARTICLE_KEYS),
        (&[SYSTEM], SYSTEM_KEYS),
        (&[DEBRIS], DEBRIS_KEYS),
    ],
};

// What Red Alert 2 and Yuri's Revenge have in common.

const COUNTRIES: PassStep = PassStep::Lists(&[list(Kind::COUNTRY, "Countries")]);
const TIBERIUMS: PassStep = PassStep::Lists(&[list(Kind::TIBERIUM, "Tiberiums")]);
const AI: PassStep = PassStep::Settings(
    "AI",
    &[
        AI_BASE,
        &[many(BUILDING, "AlliedBaseDefenses SovietBaseDefenses ThirdBaseDefenses").yuri()],
        AI_DEFENCE,
        &[many(BUILDING, "BuildNavalYard BuildDummy NeutralTechBuildings")],
    ],
);
const GENERAL_LAST: &[ReferenceKeys] = &[
    many(INFANTRY, "AmerParaDropInf AllyParaDropInf SovParaDropInf"),
    many(INFANTRY, "YuriParaDropInf AnimToInfantry").yuri(),
    one(WARHEAD, "LightningWarhead"),
    one(BUILDING, "PrismType"),
    one(AIRCRAFT, "V3RocketType DMislType"),
    one(AIRCRAFT, "CMislType").yuri(),
    one(TERRAIN, "VeinholeTypeClass"),
    many(TERRAIN, "DefaultMirageDisguises"),
];
const CRATES: PassStep = PassStep::Settings(
    "CrateRules",
    &[&[one(OVERLAY, "WoodCrateImg CrateImg WaterCrateImg"), one(VEHICLE, "UnitCrateType")]],
);
const COMBAT_FIRST: &[ReferenceKeys] = &[
    SCORCHES,
    many(ANIMATION, "SplashList"),
    one(WARHEAD, "FlameDamage FlameDamage2 C4Warhead"),
    one(WARHEAD, "CrushWarhead").yuri(),
    one(WARHEAD, "V3Warhead DMislWarhead V3EliteWarhead DMislEliteWarhead"),
    one(WARHEAD, "CMislWarhead CMislEliteWarhead").yuri(),
    one(WARHEAD, "IvanWarhead"),
    one(WEAPON, "DeathWeapon"),
];
const RADIATION: PassStep = PassStep::Settings("Radiation", &[&[one(WARHEAD, "RadSiteWarhead")]]);

#[rustfmt::skip]
pub(super) const RA2: ReferenceTables = ReferenceTables {
    pass: &[
        COUNTRIES,
        LISTS,
        AI,
        PassStep::Settings("General", &[GENERAL_DEBRIS, &[
            one(BUILDING, "RepairBay"),
            GATES,
            many(BUILDING, "Shipyard"),
            POWER_PLANTS,
            one(VEHICLE, "GDIHunterSeeker NodHunterSeeker"),
            many(VEHICLE, "BaseUnit HarvesterUnit"),
            many(AIRCRAFT, "PadAircraft"),
            one(INFANTRY, "Paratrooper AlliedDisguise SovietDisguise Engineer Technician Pilot AlliedCrew SovietCrew"),
        ], GENERAL_LAST]),
        PassStep::OtherKinds,
        TYPES,
        PassStep::OtherKinds,
        CRATES,
        PassStep::Settings("CombatDamage", &[COMBAT_FIRST, FIRESTORM_DAMAGE, DEFAULT_SYSTEMS]),
        RADIATION,
        PassStep::Settings("AudioVisual", &[BARRELS, &[
            one(ANIMATION, "Wake FlamingInfantry NukeTakeOff InfantryHeadPop InfantryNuked Behind VeinAttack"),
            many(ANIMATION, "DropPod"),
            one(ANIMATION, "Dig IonBlast IonBeam ChronoBeam ChronoBlast ChronoBlastDest ChronoPlacement WarpIn \
                WarpOut WarpAway ChronoSparkle1 IronCurtainInvokeAnim WeaponNullifyAnim InfantryExplode \
                AtmosphereEntry"),
            many(ANIMATION, "TreeFire DeadBodies MetallicDebris BridgeExplosions DamageFireTypes WeatherConClouds \
                WeatherConBolts"),
            one(ANIMATION, "WeatherConBoltExplosion"),
            many(ANIMATION, "OnFire"),
            one(ANIMATION, "Smoke FirestormActiveAnim FirestormIdleAnim FirestormAirAnim FirestormGroundAnim \
                MoveFlash Parachute BombParachute SmallFire LargeFire DropZoneAnim EMPulseSparkles OreTwinkle"),
        ]]),
        SPECIAL_WEAPONS_WITH_SEEKERS,
        PassStep::TypesAgainIf("SpecialWeapons", WARHEAD),
        TIBERIUMS,
        PassStep::Types(&[Kind::TIBERIUM]),
    ],
    of_types: &[
        (&[Kind::COUNTRY], &[many(INFANTRY, "VeteranInfantry"), many(VEHICLE, "VeteranUnits"), many(AIRCRAFT, "VeteranAircraft")]),
        (&[Kind::SUPERWEAPON], SUPERWEAPON_KEYS),
        (&[ANIMATION], ANIMATION_KEYS),
        (OWNABLE, &[
            one(WEAPON, "DeathWeapon"),
            many(DEBRIS, "DebrisTypes"),
            many(ANIMATION, "DebrisAnims"),
            keys(Form::NumberedWeapons, WEAPON, "Weapon EliteWeapon"),
            keys(Form::PlainWeapon, WEAPON, "Primary Secondary ElitePrimary EliteSecondary"),
            many(BUILDING, "Dock"),
            one(BUILDING, "DeploysInto"),
            one(VEHICLE, "UndeploysInto"),
            one(VEHICLE, "PowersUnit").yuri(),
            many(ANIMATION, "Explosion DestroyAnim"),
            one(SYSTEM, "NaturalParticleSystem"),
            one(SYSTEM, "RefinerySmokeParticleSystem").yuri(),
            many(SYSTEM, "DamageParticleSystems DestroyParticleSystems"),
            one(AIRCRAFT, "AirstrikeTeamType EliteAirstrikeTeamType").yuri(),
            one(VEHICLE, "UnloadingClass"),
            one(ANIMATION, "DeployingAnim").yuri(),
            one(INFANTRY, "Enslaves").yuri(),
            one(AIRCRAFT, "Spawns"),
        ]),
        (&[BUILDING], &[
            one(VEHICLE, "FreeUnit"),
            one(INFANTRY, "SecretInfantry").yuri(),
            one(VEHICLE, "SecretUnit").yuri(),
            one(BUILDING, "SecretBuilding").yuri(),
            one(OVERLAY, "ToOverlay").in_art(),
        ]),
        (&[AIRCRAFT], &[one(ANIMATION, "Trailer").in_art()]),
        (&[INFANTRY], &[one(WEAPON, "OccupyWeapon EliteOccupyWeapon").yuri(), many(ANIMATION, "DeadBodies DeathAnims")]),
        (&[WEAPON], WEAPON_KEYS),
        (&[BULLET], &[one(ANIMATION, "Trailer").in_art(), one(WEAPON, "AirburstWeapon ShrapnelWeapon")]),
        (&[WARHEAD], &[one(SYSTEM, "Particle"), many(ANIMATION, "AnimList"), many(DEBRIS, "DebrisTypes").yuri()]),
        (&[OVERLAY], OVERLAY_KEYS),
        (&[PARTICLE], PARTICLE_KEYS),
        (&[SYSTEM], SYSTEM_KEYS),
        (&[DEBRIS], DEBRIS_KEYS),
        (&[Kind::TIBERIUM], &[many(ANIMATION, "Debris")]),
    ],
};

#[rustfmt::skip]
pub(super) const YR: ReferenceTables = ReferenceTables {
    pass: &[
        COUNTRIES,
        LISTS,
        AI,
        PassStep::Settings("General", &[&[
            many(ANIMATION, "DamageFireTypes"),
            one(ANIMATION, "OreTwinkle BarrelExplode"),
            many(DEBRIS, "BarrelDebris"),
            one(SYSTEM, "BarrelParticle"),
            one(ANIMATION, "NukeTakeOff Wake"),
            many(ANIMATION, "DropPod DeadBodies MetallicDebris BridgeExplosions"),
            one(ANIMATION, "IonBlast IonBeam"),
            many(ANIMATION, "WeatherConClouds WeatherConBolts"),
            one(ANIMATION, "WeatherConBoltExplosion"),
            one(WARHEAD, "DominatorWarhead"),
            one(ANIMATION, "DominatorFirstAnim DominatorSecondAnim ChronoPlacement ChronoBeam ChronoBlast \
                ChronoBlastDest WarpIn WarpOut WarpAway IronCurtainInvokeAnim ForceShieldInvokeAnim \
                WeaponNullifyAnim ChronoSparkle1 InfantryExplode FlamingInfantry InfantryHeadPop InfantryNuked \
                InfantryVirus InfantryBrute InfantryMutate Behind MoveFlash Parachute BombParachute DropZoneAnim \
                EMPulseSparkles"),
        ], GENERAL_DEBRIS, &[
            many(BUILDING, "RepairBay"),
            GATES,
            many(BUILDING, "Shipyard"),
            one(BUILDING, "GDIPowerPlant NodRegularPower NodAdvancedPower ThirdPowerPlant"),
            one(VEHICLE, "PrerequisiteProcAlternate"),
            many(VEHICLE, "BaseUnit HarvesterUnit"),
            many(AIRCRAFT, "PadAircraft"),
            one(INFANTRY, "Paratrooper"),
            many(INFANTRY, "SecretInfantry"),
            many(VEHICLE, "SecretUnits"),
            many(BUILDING, "SecretBuildings"),
            one(INFANTRY, "AlliedDisguise SovietDisguise ThirdDisguise Engineer Technician Pilot AlliedCrew \
                SovietCrew ThirdCrew"),
        ], GENERAL_LAST]),
        PassStep::Lists(&[List { needs: Capabilities::WEAPON_TYPES_LIST, ..list(WEAPON, "WeaponTypes") }]),
        PassStep::OtherKinds,
        TYPES,
        PassStep::OtherKinds,
        CRATES,
        PassStep::Settings("CombatDamage", &[COMBAT_FIRST, &[
            one(ANIMATION, "DrainAnimationType ControlledAnimationType PermaControlledAnimationType"),
            one(WARHEAD, "IonCannonWarhead"),
        ], DEFAULT_SYSTEMS]),
        RADIATION,
        PassStep::Settings("AudioVisual", &[&[
            one(ANIMATION, "DropPodPuff VeinAttack Dig AtmosphereEntry"),
            many(ANIMATION, "TreeFire OnFire"),
            one(ANIMATION, "Smoke SmallFire LargeFire"),
        ]]),
        PassStep::Settings("SpecialWeapons", &[SPECIAL_WEAPONS]),
        PassStep::TypesAgainIf("SpecialWeapons", WARHEAD),
        TIBERIUMS,
        PassStep::Types(&[Kind::TIBERIUM]),
    ],
    ..RA2
};
