//! The kinds of thing that have a section in a game's rules or art.

use groundplan_pack::{Class, TypeKey};

/// A built-in class, or another kind. The others are baked only with `properties = ["*"]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Baked(Class),
    /// The position in [`OTHERS`].
    Other(u8),
}

/// What makes the members of a kind, where the engine's own pass has no list for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Roster {
    /// Nothing but references.
    None,
    /// The values of this section.
    Values(&'static str),
    /// The keys of this section.
    Keys(&'static str),
    /// The values of this enum.
    Enum(&'static str),
    /// The names of the sections of settings.
    Settings,
}

/// The name of each other kind, and its roster.
const OTHERS: &[(&str, Roster)] = &[
    ("weapon", Roster::None),
    ("warhead", Roster::None),
    ("superweapon", Roster::None),
    ("country", Roster::Values("Houses")),
    ("tiberium", Roster::Values("Tiberiums")),
    ("side", Roster::Keys("Sides")),
    ("sequence", Roster::None),
    ("settings", Roster::Settings),
    ("mission", Roster::Enum("Mission")),
    ("land", Roster::Enum("LandType")),
    ("difficulty", Roster::Enum("Difficulty")),
    ("armor", Roster::Values("ArmorTypes")),
    ("attach_effect", Roster::Values("AttachEffectTypes")),
    ("banner", Roster::Values("BannerTypes")),
    ("digital_display", Roster::Values("DigitalDisplayTypes")),
    ("insignia", Roster::Values("InsigniaTypes")),
    ("laser_trail", Roster::Values("LaserTrailTypes")),
    ("radiation", Roster::Values("RadiationTypes")),
    ("rocket", Roster::Values("RocketTypes")),
    ("select_box", Roster::Values("SelectBoxTypes")),
    ("shield", Roster::Values("ShieldTypes")),
    ("tunnel", Roster::Values("TunnelTypes")),
];

impl Kind {
    pub const COUNT: usize = Class::ALL.len() + OTHERS.len();
    pub const ANIMATION: Self = Self::Baked(Class::Animation);
    pub const WEAPON: Self = Self::other("weapon");
    pub const WARHEAD: Self = Self::other("warhead");
    pub const SUPERWEAPON: Self = Self::other("superweapon");
    pub const COUNTRY: Self = Self::other("country");
    pub const TIBERIUM: Self = Self::other("tiberium");
    pub const SIDE: Self = Self::other("side");
    pub const SEQUENCE: Self = Self::other("sequence");
    pub const SETTINGS: Self = Self::other("settings");
    const LASER_TRAIL: Self = Self::other("laser_trail");

    /// Finds a kind while compiling.
    const fn other(name: &str) -> Self {
        let mut row = 0;
        while !OTHERS[row].0.as_bytes().eq_ignore_ascii_case(name.as_bytes()) {
            row += 1;
        }
        Self::Other(row as u8)
    }

    /// Every kind, in order of [`Self::index`].
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT).map(Self::at)
    }

    /// The kind with this [`Self::index`].
    #[inline]
    pub fn at(index: usize) -> Self {
        (Class::ALL.get(index))
            .map_or_else(|| Self::Other((index - Class::ALL.len()) as u8), |&it| Self::Baked(it))
    }

    #[inline]
    pub const fn index(self) -> usize {
        match self {
            Self::Baked(class) => class as usize,
            Self::Other(row) => Class::ALL.len() + row as usize,
        }
    }

    #[inline]
    pub fn name(self) -> &'static str {
        match self {
            Self::Baked(class) => class.name(),
            Self::Other(row) => OTHERS[usize::from(row)].0,
        }
    }

    /// The name as words in a message.
    pub fn noun(self) -> String {
        match self {
            Self::Baked(Class::Bullet) => "projectile".to_owned(),
            _ => self.name().replace('_', " "),
        }
    }

    /// The same with `a` or `an` before it.
    pub fn with_article(self) -> String {
        let noun = self.noun();
        format!("{} {noun}", if noun.starts_with(['a', 'i', 'o']) { "an" } else { "a" })
    }

    pub fn roster(self) -> Roster {
        match self {
            Self::Baked(_) => Roster::None,
            Self::Other(row) => OTHERS[usize::from(row)].1,
        }
    }

    /// Whether its members' own sections, and its roster, are in the art.
    #[inline]
    pub fn is_in_art(self) -> bool {
        matches!(self, Self::ANIMATION | Self::SEQUENCE | Self::LASER_TRAIL)
    }

    pub fn is_ownable(self) -> bool {
        matches!(self, Self::Baked(class) if class.is_ownable())
    }

    /// The key of the type of this kind that has this ID.
    #[inline]
    pub fn key(self, id: &str) -> TypeKey {
        match self {
            Self::Baked(class) => TypeKey::new(class, id),
            Self::Other(_) => TypeKey::custom(self.name(), id),
        }
    }
}
