//! Sets of the things whose sections can hold a key.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::engine::Kind;

/// A bit for each [`Kind`], and after those a bit for each section of settings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Owners(u128);

impl Owners {
    pub const NONE: Self = Self(0);

    #[inline]
    pub const fn of(kind: Kind) -> Self {
        Self(1 << kind.index())
    }

    /// The section of settings with this number.
    pub(super) fn settings(number: usize) -> Self {
        Self(1u128.checked_shl((Kind::COUNT + number) as u32).expect("the sections fit in the set"))
    }

    /// The kind or the group of kinds with this name in `ini_keys.txt`.
    pub(super) fn named(name: &str) -> Self {
        let is_member = |kind: &Kind| match name {
            "ownable" => kind.is_ownable(),
            "object" => matches!(kind, Kind::Baked(_)),
            "abstract" => matches!(
                *kind,
                Kind::Baked(_) | Kind::SUPERWEAPON | Kind::COUNTRY | Kind::SIDE | Kind::TIBERIUM
            ),
            _ => kind.name() == name,
        };
        let owners = Kind::all().filter(is_member).fold(Self::NONE, |all, it| all | Self::of(it));
        assert!(!owners.is_empty(), "`{name}` is no owner");
        owners
    }

    #[inline]
    pub fn bits(self) -> u128 {
        self.0
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub fn has(self, kind: Kind) -> bool {
        self.meets(Self::of(kind))
    }

    #[inline]
    pub fn is_single(self) -> bool {
        self.0.is_power_of_two()
    }

    /// The buildings and the units.
    pub fn ownable() -> Self {
        Self::named("ownable")
    }

    /// The kinds in the set, without the sections of settings.
    #[inline]
    pub fn kinds(self) -> impl Iterator<Item = Kind> + Clone {
        const { assert!(Kind::COUNT < u64::BITS as usize) };
        let mut bits = self.0 as u64 & ((1 << Kind::COUNT) - 1);
        std::iter::from_fn(move || {
            let index = (bits != 0).then(|| bits.trailing_zeros())?;
            bits &= bits - 1;
            Some(Kind::at(index as usize))
        })
    }

    /// What a member is called in a message.
    pub fn noun(self) -> String {
        match self.kinds().next() {
            Some(kind) if self.is_single() => kind.noun(),
            _ if self == Self::ownable() => "building or unit".to_owned(),
            _ => "type".to_owned(),
        }
    }
}

impl BitOr for Owners {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Owners {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Owners {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Owners {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
