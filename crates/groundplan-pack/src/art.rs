//! Artwork names. A pack stores a stem and a rule, and a theater turns them into a file name.

use core::fmt;

/// What a name of the `generic` engine holds in place of the theater's name.
pub const THEATER_PLACEHOLDER: &str = "{theater}";

/// A setting, such as a climate, that has artwork of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theater<'a> {
    /// Its position in [`Pack::theaters`](crate::Pack::theaters).
    pub index: u8,
    /// Its name, such as `SNOW`.
    pub name: &'a str,
    /// The extension of its own files, such as `SNO`.
    pub extension: &'a str,
    /// The ASCII letter that becomes the second of a rewritten name.
    pub letter: Option<u8>,
    /// Whether terrain objects use their snow occupation bits here.
    pub arctic: bool,
}

impl Theater<'_> {
    /// Its bit in a set of theaters.
    #[inline]
    pub fn bit(&self) -> u32 {
        1u32.unbounded_shl(self.index.into())
    }
}

named_enum! {
    /// What a file is to its type.
    #[non_exhaustive]
    pub enum Role {
        /// The main image.
        Main = "main",
        /// The construction animation.
        Buildup = "buildup",
        /// The animation of a unit leaving.
        Deploy = "deploying_anim",
        /// The factory door.
        Door = "door_anim",
        /// What shows beneath the door.
        UnderDoor = "under_door_anim",
        /// The apron in front of a building.
        Bib = "bib_shape",
        /// The depth overlay.
        ZOverlay = "special_z_overlay",
        /// The animation of a unit leaving by the roof.
        RoofDeploy = "roof_deploying_anim",
        /// What shows beneath the roof door.
        UnderRoofDoor = "under_roof_door_anim",
        /// What a destroyed building leaves.
        Rubble = "rubble",
        /// The sidebar icon.
        Cameo = "cameo",
        /// The lighting shape.
        Alpha = "alpha_image",
        /// A vehicle's second shape.
        Alternate = "alt_image",
        /// The voxel model of a building, which has a shape as well.
        Body = "body",
        /// The `.HVA` of the voxel model.
        BodyMotion = "body_motion",
        /// The voxel turret.
        Turret = "turret",
        /// The `.HVA` of the turret.
        TurretMotion = "turret_motion",
        /// The voxel barrel.
        Barrel = "barrel",
        /// The `.HVA` of the barrel.
        BarrelMotion = "barrel_motion",
        /// The voxel model used on water.
        Afloat = "afloat",
        /// The `.HVA` of the model used on water.
        AfloatMotion = "afloat_motion",
    }
}

named_enum! {
    /// What becomes of the second letter of a stem.
    pub enum Letter {
        /// It stays.
        Kept = "kept",
        /// It becomes the theater's letter.
        Theater = "theater",
        /// It becomes `G`, which stands for any theater.
        Generic = "generic",
    }
}

named_enum! {
    /// What follows a stem.
    pub enum Extension {
        /// `.SHP`.
        Shape = "SHP",
        /// A dot and the theater's extension.
        Theater = "theater",
        /// `.VXL`.
        Voxel = "VXL",
        /// `.HVA`.
        Motion = "HVA",
        /// Nothing: the stem is the whole name, with [`THEATER_PLACEHOLDER`] filled in.
        AsWritten = "as_written",
    }
}

/// The name of an art file in one theater. Print it, compare it with a `str`, or take its pieces.
#[derive(Clone, Copy)]
pub struct FileName<'a> {
    stem: &'a str,
    letter: Option<u8>,
    extension: Option<&'a str>,
    theater: &'a str,
}

impl<'a> FileName<'a> {
    /// The name that a stem and its rule give in `theater`.
    #[inline]
    pub fn new(stem: &'a str, letter: Letter, extension: Extension, theater: Theater<'a>) -> Self {
        let letter = match letter {
            Letter::Kept => None,
            Letter::Theater => theater.letter,
            Letter::Generic => Some(b'G'),
        };
        let extension = match extension {
            Extension::Theater => Some(theater.extension),
            Extension::AsWritten => None,
            fixed => Some(fixed.name()),
        };
        let letter = letter.filter(|_| stem.get(1..2).is_some());
        Self { stem, letter, extension, theater: theater.name }
    }

    /// Hands the name to `visit` piece by piece, until that fails.
    #[inline]
    pub fn try_for_each_piece<E>(
        &self,
        mut visit: impl FnMut(&str) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(extension) = self.extension else {
            let mut pieces = self.stem.split(THEATER_PLACEHOLDER);
            visit(pieces.next().unwrap_or_default())?;
            return pieces.try_for_each(|piece| visit(self.theater).and_then(|()| visit(piece)));
        };
        if let Some(letter) = self.letter {
            visit(&self.stem[..1])?;
            visit(char::from(letter).encode_utf8(&mut [0; 4]))?;
            visit(&self.stem[2..])?;
        } else {
            visit(self.stem)?;
        }
        visit(".")?;
        visit(extension)
    }

    /// Whether two candidates of one theater name the same file.
    pub(crate) fn repeats(&self, other: &Self) -> bool {
        let spelling = |name: &Self| {
            let letter = name.letter;
            (0..)
                .zip(name.stem.bytes())
                .map(move |(at, byte)| letter.filter(|_| at == 1).unwrap_or(byte))
        };
        self.extension == other.extension && spelling(self).eq(spelling(other))
    }
}

impl fmt::Display for FileName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.try_for_each_piece(|piece| f.write_str(piece))
    }
}

impl fmt::Debug for FileName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{self}\"")
    }
}

impl PartialEq<&str> for FileName<'_> {
    fn eq(&self, other: &&str) -> bool {
        let mut rest = *other;
        let matched = self
            .try_for_each_piece(|piece| rest.strip_prefix(piece).map(|tail| rest = tail).ok_or(()));
        matched.is_ok() && rest.is_empty()
    }
}

/// One file that the engine tries for a type in a theater.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ArtFile<'a> {
    /// What the file is for. Of several with one role, the first that exists wins.
    pub role: Role,
    /// Its name.
    pub name: FileName<'a>,
    /// Whether the engine would find it, if the bake searched for artwork.
    pub exists: Option<bool>,
}
