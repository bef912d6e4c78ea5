//! Which files each engine tries for a type's main image, in order.

use groundplan_pack::{Class, Extension, Letter};

use super::theaters::Theater;

/// Which names have their second letter replaced by the theater's.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Rewrite {
    Never,
    /// Those that start with one of these letters, followed by `A` or `T`.
    Prefixes(&'static str),
    /// Those whose second letter is any theater's.
    TheaterLetters,
    /// Those that start with two letters, if the type has `NewTheater=yes`. Some buildings are exempt.
    OnlyWithFlag,
}

impl Rewrite {
    /// `has_flag` is whether the type has `NewTheater=yes`.
    #[inline]
    pub fn applies(self, name: &[u8], class: Class, has_flag: bool, theaters: &[Theater]) -> bool {
        let Some([first, second]) =
            name.first_chunk().map(|start| start.map(|byte| byte.to_ascii_uppercase()))
        else {
            return false;
        };
        match self {
            Self::Never => false,
            Self::Prefixes(firsts) => {
                matches!(second, b'A' | b'T') && firsts.bytes().any(|letter| letter == first)
            }
            Self::TheaterLetters => theaters.iter().any(|theater| theater.letter == Some(second)),
            Self::OnlyWithFlag => {
                let name = String::from_utf8_lossy(name).to_ascii_uppercase();
                let is_exempt = ["CITY", "ABAN", "BBOARD"].iter().any(|it| name.starts_with(it))
                    || ["MWAR", "OBL1"].iter().any(|it| name.contains(it));
                has_flag
                    && [first, second].iter().all(u8::is_ascii_alphabetic)
                    && !(class == Class::Building && is_exempt)
            }
        }
    }

    /// Completes "only names that ...".
    pub fn condition(self) -> String {
        match self {
            Self::Never => "hold `{theater}`".to_owned(),
            Self::Prefixes(firsts) if firsts.len() == 26 => {
                "start with a letter and then A or T".to_owned()
            }
            Self::Prefixes(firsts) => {
                let prefixes =
                    firsts.chars().flat_map(|first| [format!("{first}A"), format!("{first}T")]);
                format!("start with {}", prefixes.collect::<Vec<_>>().join(", "))
            }
            Self::TheaterLetters => "have a theater's letter second".to_owned(),
            Self::OnlyWithFlag => {
                "start with two letters, apart from a few stock buildings,".to_owned()
            }
        }
    }
}

/// Which name a file is called after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stem {
    Id,
    Image,
    /// The art section's own `Image=`, or else the Image ID.
    ArtImage,
}

/// One file to try.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step(pub Stem, pub Letter, pub Extension);

/// The files to try, and whether they are tried again when the theater changes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Search {
    pub steps: &'static [Step],
    pub repeats: bool,
}

/// A class's search under each combination of flags. `Theater` is tested first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Searches {
    pub theater: Search,
    pub new_theater: Search,
    pub plain: Search,
}

/// One engine's searches, by class.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Naming {
    pub building: Searches,
    pub unit: Searches,
    /// Terrain and smudges.
    pub ground: Searches,
    pub overlay: Searches,
    /// Projectiles, particles and particle systems.
    pub effect: Searches,
    /// An animation whose flag stands in its image's section.
    pub animation: Searches,
    /// An animation whose flag stands only in its own section.
    pub animation_by_own_flag: Searches,
    /// For `Theater` and for `NewTheater`: whether `no` in an animation's own section overrides
    /// `yes` in its image's section.
    pub own_flag_clears: [bool; 2],
    /// A building with `DemandLoad=yes`, where that changes a name.
    pub on_demand_building: Option<Searches>,
    /// The same for an animation.
    pub on_demand_animation: Option<Searches>,
    /// A building's buildup, door, deploy, bib and Z-overlay files.
    pub part: &'static [Step],
}

/// A search that is made only when the type is read.
const fn once(steps: &'static [Step]) -> Search {
    Search { steps, repeats: false }
}

/// A search that is made again when the theater changes.
const fn again(steps: &'static [Step]) -> Search {
    Search { steps, repeats: true }
}

const fn always(search: Search) -> Searches {
    Searches { theater: search, new_theater: search, plain: search }
}

const fn shape(stem: Stem) -> Step {
    Step(stem, Letter::Kept, Extension::Shape)
}

const fn themed(stem: Stem) -> Step {
    Step(stem, Letter::Kept, Extension::Theater)
}

const fn rewritten(stem: Stem) -> Step {
    Step(stem, Letter::Theater, Extension::Shape)
}

/// The same file with `G` for its second letter.
const fn retry(Step(stem, _, extension): Step) -> Step {
    Step(stem, Letter::Generic, extension)
}

use Stem::{ArtImage, Id, Image};

const WRITTEN: &[Step] = &[Step(ArtImage, Letter::Kept, Extension::AsWritten)];

pub(super) const GENERIC: Naming = Naming {
    building: always(again(WRITTEN)),
    unit: always(again(WRITTEN)),
    ground: always(again(WRITTEN)),
    overlay: always(again(WRITTEN)),
    effect: always(again(WRITTEN)),
    animation: always(again(WRITTEN)),
    animation_by_own_flag: always(again(WRITTEN)),
    own_flag_clears: [true, true],
    on_demand_building: None,
    on_demand_animation: None,
    part: WRITTEN,
};

pub(super) const TS: Naming = Naming {
    building: Searches {
        theater: again(&[themed(Image)]),
        new_theater: again(&[rewritten(ArtImage)]),
        plain: once(&[rewritten(ArtImage)]),
    },
    unit: always(once(&[shape(ArtImage)])),
    ground: Searches {
        theater: again(&[themed(Id)]),
        new_theater: once(&[rewritten(Image)]),
        plain: once(&[shape(Image)]),
    },
    overlay: Searches {
        theater: again(&[themed(Image)]),
        new_theater: again(&[rewritten(Image)]),
        plain: once(&[shape(Image)]),
    },
    effect: Searches {
        theater: once(&[themed(Image)]),
        new_theater: once(&[rewritten(Image)]),
        plain: once(&[shape(Image)]),
    },
    animation: Searches { theater: again(&[themed(Id), shape(Id)]), ..TS_ANIMATION_BY_OWN_FLAG },
    animation_by_own_flag: TS_ANIMATION_BY_OWN_FLAG,
    own_flag_clears: [false, true],
    on_demand_building: None,
    on_demand_animation: None,
    part: &[rewritten(Image)],
};

const TS_ANIMATION_BY_OWN_FLAG: Searches = Searches {
    theater: again(&[shape(Image), shape(Id), themed(Id)]),
    new_theater: once(&[shape(Image), shape(Id), rewritten(Image)]),
    plain: once(&[shape(Image), shape(Id)]),
};

pub(super) const OPENTS: Naming = Naming {
    ground: Searches { new_theater: TS.ground.plain, ..TS.ground },
    animation: Searches {
        new_theater: once(&[rewritten(Image), shape(Id), shape(Image)]),
        ..TS.animation
    },
    own_flag_clears: [false, false],
    on_demand_building: Some(Searches {
        theater: again(&[Step(ArtImage, Letter::Theater, Extension::Theater)]),
        ..TS.building
    }),
    on_demand_animation: Some(Searches { theater: again(&[themed(Id)]), ..TS.overlay }),
    ..TS
};

const YR_ANIMATION: Searches = Searches {
    theater: TS.animation.theater,
    new_theater: again(YR_PART),
    plain: once(&[shape(Image), retry(shape(Image))]),
};
const YR_PART: &[Step] = &[rewritten(Image), retry(shape(Image))];
const YR_THEMED: &[Step] = &[themed(Image), retry(themed(Image))];
const YR_BUILDING: &[Step] = &[rewritten(ArtImage), retry(shape(ArtImage))];

pub(super) const YR: Naming = Naming {
    building: Searches { new_theater: again(YR_BUILDING), plain: once(YR_BUILDING), ..TS.building },
    ground: OPENTS.ground,
    overlay: Searches { theater: again(YR_THEMED), new_theater: again(YR_PART), ..TS.overlay },
    effect: Searches { theater: once(YR_THEMED), new_theater: once(YR_PART), ..YR_ANIMATION },
    animation: YR_ANIMATION,
    animation_by_own_flag: YR_ANIMATION,
    own_flag_clears: [true, true],
    part: YR_PART,
    ..TS
};

/// Red Alert 2 reads an animation's own flags only if those of its image have led to no file.
const RA2_ANIMATION_BY_OWN_FLAG: Searches = Searches {
    theater: again(&[shape(Image), retry(shape(Image)), themed(Id), shape(Id)]),
    new_theater: again(&[shape(Image), retry(shape(Image)), rewritten(Image)]),
    ..YR_ANIMATION
};

/// Only buildings and animations retry with `G`.
pub(super) const RA2: Naming = Naming {
    overlay: TS.overlay,
    effect: TS.effect,
    animation_by_own_flag: RA2_ANIMATION_BY_OWN_FLAG,
    own_flag_clears: [false, false],
    on_demand_animation: Some(Searches {
        theater: again(&[themed(Id), retry(themed(Id))]),
        ..YR_ANIMATION
    }),
    ..YR
};
