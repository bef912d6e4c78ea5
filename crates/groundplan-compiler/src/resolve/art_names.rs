//! Applies an engine's naming rules to a type.

use compact_str::CompactString;
use groundplan_pack::{Class, Extension, Letter, Role, THEATER_PLACEHOLDER};
use smallvec::SmallVec;

use crate::{
    base::{Name, Span, Spanned, text_of},
    engine::{Capabilities, Engine, Search, Stem, Step, Theater},
    model::{ArtFile, IdleReason, Settings, Type, Values},
    schema::{Slot, Switches},
};

/// A type's files in order of role, and within a role in order of precedence.
///
/// `shared_model` is the Image ID of the type that `ShareSource` names.
pub(super) fn list(
    settings: &Settings,
    ty: &Type,
    shared_model: Option<&Spanned<Name>>,
) -> SmallVec<[ArtFile; 1]> {
    let all_theaters = Theater::set_of(&settings.theaters);
    let mut lister = Lister { settings, all_theaters, ty, files: SmallVec::new() };
    // An animation needs no section: it loads a file of its own name.
    if ty.values.has(Switches::DEFINED) || ty.class == Class::Animation {
        if is_model(settings.engine, ty) {
            lister.add_model(shared_model);
        } else {
            lister.add_main_shapes();
        }
        lister.add_dependent_shapes();
        if settings.engine.is_game() {
            lister.add_voxel_parts();
        }
    }
    lister.files
}

/// Whether the engine resolves the type's names again when the theater changes.
pub(super) fn follows_theater(engine: &Engine, ty: &Type, files: &[ArtFile]) -> bool {
    if !engine.is_game() {
        return files.iter().any(has_placeholder);
    }
    ty.values.has(Switches::DEFINED) && !is_model(engine, ty) && search(engine, ty).repeats
}

pub(super) fn has_placeholder(file: &ArtFile) -> bool {
    // The test for one byte is much quicker, and settles most names.
    file.extension == Extension::AsWritten
        && file.stem.as_bytes().contains(&b'{')
        && file.stem.contains(THEATER_PLACEHOLDER)
}

/// The letter that `AlternateTheaterArt` or `AlternateArcticArt` would append in `theater`.
pub(super) fn variant_suffix<'t>(values: &Values, theater: &'t Theater) -> &'t [u8] {
    if values.has(Switches::THEATER_ART) {
        theater.letter.as_slice()
    } else if theater.arctic {
        b"A"
    } else {
        b""
    }
}

/// Why `NewTheater=yes` changes none of a type's `files`, if it changes none.
pub(super) fn why_new_theater_is_idle(
    engine: &Engine,
    ty: &Type,
    files: &[ArtFile],
) -> Option<IdleReason> {
    if !engine.is_game() {
        Some(IdleReason::WrongPrefix)
    } else if is_model(engine, ty) {
        Some(IdleReason::VoxelModel)
    } else if ty.values.has(Switches::THEATER) && !ty.class.is_unit() {
        Some(IdleReason::TheaterWins)
    } else if !search(engine, ty).steps.iter().any(|&Step(_, letter, _)| letter == Letter::Theater)
    {
        Some(IdleReason::ClassKeepsName(ty.class))
    } else {
        files.iter().all(|file| file.letter != Letter::Theater).then_some(IdleReason::WrongPrefix)
    }
}

/// Whether the main image is a voxel model, in which case no shape is looked for.
fn is_model(engine: &Engine, ty: &Type) -> bool {
    let is_voxel = ty.values.has(Switches::VOXEL);
    engine.is_game()
        && match ty.class {
            Class::VoxelAnimation => true,
            Class::Bullet | Class::Particle | Class::ParticleSystem => is_voxel,
            class => class.is_unit() && is_voxel,
        }
}

/// The engine's search for the type's main shape.
fn search(engine: &Engine, ty: &Type) -> Search {
    let (naming, values) = (engine.naming, &ty.values);
    let is_on_demand = values.has(Switches::DEMAND_LOAD);
    let own_flag = if values.has(Switches::THEATER) {
        Switches::OWN_THEATER
    } else {
        Switches::OWN_NEW_THEATER
    };
    let searches = match ty.class {
        Class::Building if is_on_demand && let Some(searches) = &naming.on_demand_building => {
            searches
        }
        Class::Animation if is_on_demand && let Some(searches) = &naming.on_demand_animation => {
            searches
        }
        Class::Building => &naming.building,
        Class::Animation if values.has(own_flag) => &naming.animation_by_own_flag,
        Class::Animation => &naming.animation,
        Class::Vehicle | Class::Infantry | Class::Aircraft => &naming.unit,
        Class::Terrain | Class::Smudge => &naming.ground,
        Class::Overlay => &naming.overlay,
        _ => &naming.effect,
    };
    if values.has(Switches::THEATER) {
        searches.theater
    } else if values.has(Switches::NEW_THEATER) {
        searches.new_theater
    } else {
        searches.plain
    }
}

/// A stem: a name as it is written, and what the engine appends to it.
#[derive(Clone, Copy)]
struct Spelling<'t> {
    name: &'t [u8],
    span: Span,
    suffix: &'t [u8],
}

fn spelling<'t>(name: &'t Spanned<Name>, suffix: &'t [u8]) -> Spelling<'t> {
    Spelling { name: &name.value, span: name.span, suffix }
}

struct Lister<'t> {
    settings: &'t Settings,
    all_theaters: u32,
    ty: &'t Type,
    files: SmallVec<[ArtFile; 1]>,
}

impl<'t> Lister<'t> {
    fn add(
        &mut self,
        role: Role,
        spelling: Spelling<'_>,
        mut letter: Letter,
        extension: Extension,
        theaters: u32,
    ) {
        if theaters == 0 || spelling.name.is_empty() {
            return;
        }
        let Settings { engine, theaters: all, .. } = self.settings;
        let (class, has_flag) = (self.ty.class, self.ty.values.has(Switches::NEW_THEATER));
        if letter == Letter::Theater && !engine.rewrite.applies(spelling.name, class, has_flag, all)
        {
            letter = Letter::Kept;
        }
        let mut stem = CompactString::from(text_of(spelling.name));
        stem.extend(spelling.suffix.iter().map(|&byte| char::from(byte)));
        if extension != Extension::AsWritten {
            stem.make_ascii_uppercase();
        }
        let span = spelling.span;
        self.files.push(ArtFile {
            role,
            stem,
            span,
            letter,
            extension,
            theaters,
            found_in: 0,
            obstacle: None,
        });
    }

    /// Adds a file that has the same stem in every theater.
    fn add_plain(&mut self, role: Role, spelling: Spelling<'_>, extension: Extension) {
        self.add(role, spelling, Letter::Kept, extension, self.all_theaters);
    }

    fn add_main_shapes(&mut self) {
        let (ty, values) = (self.ty, &self.ty.values);
        let steps = search(self.settings.engine, ty).steps;
        for (position, &Step(stem, letter, extension)) in steps.iter().enumerate() {
            // Most animations are their own image. Leaving out the repeated file keeps the pack small.
            let is_same_file = |&Step(other_stem, other_letter, other_extension): &Step| {
                other_stem != stem && (other_letter, other_extension) == (letter, extension)
            };
            if steps[..position].iter().any(is_same_file) && ty.is_own_image() {
                continue;
            }
            let (name, variants) = match stem {
                Stem::Id => (&ty.id, 0),
                Stem::Image => (&values.image, values.variant_theaters),
                Stem::ArtImage => (values.art_image(), values.variant_theaters),
            };
            self.add(
                Role::Main,
                spelling(name, b""),
                letter,
                extension,
                self.all_theaters & !variants,
            );
            for (index, theater) in
                (0..).zip(&self.settings.theaters).filter(|(index, _)| variants >> index & 1 != 0)
            {
                let variant =
                    match values.name(Slot::VariantImage(index)).filter(|_| stem == Stem::ArtImage)
                    {
                        Some(own_image) => spelling(own_image, b""),
                        None => spelling(&values.image, variant_suffix(values, theater)),
                    };
                self.add(Role::Main, variant, letter, extension, 1 << index);
            }
        }
    }

    /// Adds the voxel model that is the type's main image.
    fn add_model(&mut self, shared_model: Option<&Spanned<Name>>) {
        let values = &self.ty.values;
        let shares: [(_, &[u8]); 3] = [
            (Switches::SHARES_BODY, b""),
            (Switches::SHARES_TURRET, b"TUR"),
            (Switches::SHARES_BARREL, b"BARL"),
        ];
        let model = match (self.ty.class, shares.into_iter().find(|&(part, _)| values.has(part))) {
            (Class::VoxelAnimation, Some((_, suffix))) => {
                shared_model.map(|model| spelling(model, suffix))
            }
            (Class::VoxelAnimation, None) => Some(spelling(&values.image, b"")),
            (Class::Particle | Class::ParticleSystem, _) => None,
            _ if values.has(Switches::IMAGE_FORGOTTEN) => None,
            _ => Some(spelling(values.art_image(), b"")),
        };
        if let Some(model) = model {
            self.add_plain(Role::Main, model, Extension::Voxel);
        }
    }

    fn add_dependent_shapes(&mut self) {
        let (engine, values) = (self.settings.engine, &self.ty.values);
        let has_theater_buildup =
            values.has(Switches::THEATER) && !values.has(Switches::DEMAND_LOAD_BUILDUP);
        for (slot, name) in values.names() {
            let (&Slot::Part(role), name) = (slot, spelling(name, b"")) else { continue };
            match role {
                _ if !engine.is_game() => self.add_plain(role, name, Extension::AsWritten),
                Role::Cameo | Role::Alpha | Role::Alternate => {
                    self.add_plain(role, name, Extension::Shape)
                }
                Role::Buildup if has_theater_buildup => {
                    self.add_plain(role, name, Extension::Theater)
                }
                _ => {
                    for &Step(_, letter, extension) in engine.naming.part {
                        self.add(role, name, letter, extension, self.all_theaters);
                    }
                }
            }
        }
    }

    fn add_voxel_parts(&mut self) {
        let (class, values) = (self.ty.class, &self.ty.values);
        let is_voxel = values.has(Switches::VOXEL)
            && (class.is_ownable()
                || class == Class::Bullet && !values.has(Switches::IMAGE_FORGOTTEN));
        let body = if class == Class::Building { &values.image } else { values.art_image() };
        if is_voxel {
            if class == Class::Building {
                self.add_plain(Role::Body, spelling(body, b""), Extension::Voxel);
            }
            self.add_plain(Role::BodyMotion, spelling(body, b""), Extension::Motion);
        }
        let has_turret =
            if class == Class::Vehicle { values.has(Switches::TURRET) } else { is_voxel };
        let [turret, barrel] =
            if values.has_any(Switches::TURRET_IS_VOXEL | Switches::BARREL_IS_VOXEL) {
                building_guns(values)
            } else {
                [&b"TUR"[..], b"BARL"].map(|suffix| has_turret.then(|| spelling(body, suffix)))
            };
        // Without `WaterAlt`, the game gives this one ID a second model for use on water.
        let swims = if self.settings.engine.has(Capabilities::WATER_ALT) {
            is_voxel && values.has(Switches::WATER_ALT)
        } else {
            is_voxel && !has_turret && &*self.ty.id.value == b"APC"
        };
        let pairs = [
            (turret, Role::Turret, Role::TurretMotion),
            (barrel, Role::Barrel, Role::BarrelMotion),
            (swims.then(|| spelling(body, b"W")), Role::Afloat, Role::AfloatMotion),
        ];
        for (stem, model, motion) in pairs {
            if let Some(stem) = stem {
                self.add_plain(model, stem, Extension::Voxel);
                self.add_plain(motion, stem, Extension::Motion);
            }
        }
    }
}

/// The turret and barrel models that a building takes from `TurretAnim`.
fn building_guns(values: &Values) -> [Option<Spelling<'_>>; 2] {
    /// The game looks for `TUR` only from this offset on.
    const SHORTEST_PREFIX: usize = 4;
    let turret = values.name(Slot::TurretAnim).map(|name| spelling(name, b""));
    if let Some(turret) = turret
        && let Some(at) = (SHORTEST_PREFIX..turret.name.len()).find(|&at| {
            turret.name.get(at..at + 3).is_some_and(|part| part.eq_ignore_ascii_case(b"TUR"))
        })
    {
        return [
            Some(turret),
            Some(Spelling { name: &turret.name[..at], suffix: b"BARL", ..turret }),
        ];
    }
    if values.has(Switches::BARREL_IS_VOXEL) {
        return [None, values.name(Slot::BarrelFile).map(|name| spelling(name, b""))];
    }
    [None, turret]
}
