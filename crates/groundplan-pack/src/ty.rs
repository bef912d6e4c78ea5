use core::fmt;

use crate::{
    ArtFile, Cell, Class, Extension, FileName, Footprint, HexFootprint, Letter, MovementZone,
    Offsets, Pack, Role, Rules, SquareFootprint, Table, Theater, TypeKey, Value,
    layout::{self, ArtRow, NO_ZONE, TraitsRow, TypeRow, grid},
};

named_enum! {
    /// A yes-or-no fact about a type.
    #[non_exhaustive]
    pub enum Flag {
        /// It has a section or a definition. Without one it only holds its index.
        Defined = "defined",
        /// A type list or a definition names it. Otherwise another type's key made it.
        Listed = "listed",
        /// Its artwork is a voxel model.
        Voxel = "voxel",
        /// `Theater=yes`: its file has the theater's extension.
        Theater = "theater",
        /// `NewTheater=yes`: the second letter of its file name may follow the theater.
        NewTheater = "new_theater",
        /// The engine resolves its artwork again when the theater changes.
        FollowsTheater = "follows_theater",
        /// Its cells are passable while it stands open.
        Gate = "gate",
        /// Vehicles may drive onto its easternmost cells.
        Bib = "bib",
        /// Other buildings may be placed within reach of it.
        BaseNormal = "base_normal",
        /// Vehicles leave it by one fixed cell.
        WeaponsFactory = "weapons_factory",
        /// It is drawn with the depth shape that buildings share.
        SharedDepthShape = "shared_depth_shape",
        /// It crushes what it drives onto.
        Crusher = "crusher",
        /// It travels underground.
        Burrows = "burrows",
    }
}

impl Flag {
    /// Whether types of `class` can have it.
    pub fn applies_to(self, class: Class) -> bool {
        match self {
            Self::Gate
            | Self::Bib
            | Self::BaseNormal
            | Self::WeaponsFactory
            | Self::SharedDepthShape => class == Class::Building,
            Self::Crusher | Self::Burrows => class.is_ownable(),
            _ => true,
        }
    }

    /// Its bit in a set of flags.
    #[inline]
    pub const fn bit(self) -> u16 {
        1 << self as u16
    }
}

/// One kind of object, with everything that was resolved for it.
#[derive(Clone, Copy)]
pub struct Type<'a> {
    pub(crate) pack: &'a Pack<'a>,
    pub(crate) row: &'a TypeRow,
}

impl<'a> Type<'a> {
    /// The pack that holds it.
    pub fn pack(self) -> &'a Pack<'a> {
        self.pack
    }

    /// The key, which stays the same from bake to bake.
    #[inline]
    pub fn key(self) -> TypeKey {
        TypeKey(self.row.key.get())
    }

    /// Its position in [`Pack::types`].
    #[inline]
    pub fn number(self) -> u32 {
        layout::position(self.pack.columns.types, self.row) as u32
    }

    /// The class.
    pub fn class(self) -> Class {
        Class::ALL.get(self.class_number()).copied().unwrap_or(Class::Custom)
    }

    /// The name of the class, which for [`Class::Custom`] is the one that the game gave it.
    pub fn class_name(self) -> &'a str {
        self.pack.class_name(self.class_number())
    }

    /// The engine's index within the class.
    pub fn index(self) -> u32 {
        self.number() - self.pack.columns.classes[self.class_number()].start.get()
    }

    fn class_number(self) -> usize {
        let number = u64::from(self.number());
        self.pack.columns.classes.partition_point(|run| run.end() <= number)
    }

    /// Whether this is its ID, in any case.
    #[inline(always)]
    pub(crate) fn has_id(self, id: &str) -> bool {
        crate::key::is_same_name(self.pack.strings.bytes(self.row.id), id.as_bytes())
    }

    /// The ID, as first spelt.
    #[inline]
    pub fn id(self) -> &'a str {
        self.pack.strings.get(self.row.id)
    }

    /// The Image ID: the `Image=` value, or the ID if there is none.
    pub fn image(self) -> &'a str {
        self.pack.strings.get(self.row.image)
    }

    /// Whether `flag` holds.
    #[inline]
    pub fn is(self, flag: Flag) -> bool {
        self.flags() & flag.bit() != 0
    }

    /// The [bits](Flag::bit) of all the flags that hold.
    #[inline]
    pub fn flags(self) -> u16 {
        self.traits().flags.get()
    }

    /// The ground it stands on.
    #[inline]
    pub fn footprint(self) -> Option<Footprint<'a>> {
        let (pack, number) = (self.pack, self.row.footprint.get());
        let row = pack.columns.footprints.get(number as usize)?;
        Some(match row.grid {
            grid::SQUARE => Footprint::Square(SquareFootprint { pack, row, number }),
            _ => Footprint::Hex(HexFootprint { pack, row, number }),
        })
    }

    /// Its footprint, if that is on a square grid.
    #[inline]
    pub fn square(self) -> Option<SquareFootprint<'a>> {
        if let Footprint::Square(square) = self.footprint()? { Some(square) } else { None }
    }

    /// Its footprint, if that is on a hex grid.
    #[inline]
    pub fn hex(self) -> Option<HexFootprint<'a>> {
        if let Footprint::Hex(hex) = self.footprint()? { Some(hex) } else { None }
    }

    /// Its rules of placement. Without any, it needs only room.
    #[inline]
    pub fn rules(self) -> Option<Rules<'a>> {
        let columns = &self.pack.columns;
        let number = columns.type_rules.get(self.number() as usize)?.get();
        Some(Rules { pack: self.pack, row: columns.rules.get(number as usize)? })
    }

    /// The keys that it had under its earlier IDs.
    pub fn aliases(self) -> impl Iterator<Item = TypeKey> + Clone {
        let rows = layout::rows_of(self.pack.columns.aliases, self.number() as usize, |row| row.ty);
        rows.iter().map(|row| TypeKey(row.key.get()))
    }

    /// The movement zone of a building or unit, unless the sources named an unknown one.
    pub fn movement_zone(self) -> Option<MovementZone<'a>> {
        let value = self.traits().zone;
        (value != NO_ZONE).then(|| self.pack.zone_at(value))
    }

    /// How many empty cells may lie between this building and the base.
    pub fn adjacent(self) -> i32 {
        self.traits().adjacent.get()
    }

    /// How far a building's depth shape is shifted, in pixels.
    pub fn z_shape_point_move(self) -> [i32; 2] {
        self.traits().z_shape_point_move.map(|part| part.get())
    }

    /// The unrotated cell by which vehicles leave a weapons factory.
    pub fn factory_exit(self) -> Option<Cell> {
        let traits = self.traits();
        (traits.has_factory_exit != 0).then(|| traits.factory_exit.get())
    }

    /// The unrotated cells that a barracks tries before its footprint's exits.
    pub fn preferred_exits(self) -> Offsets<'a, Cell> {
        Offsets::new(self.traits().preferred_exits, self.pack.columns.preferred_exits)
    }

    /// The infantry spots that a terrain object fills: 1 north-east, 2 south-west, 4 south-east.
    pub fn occupation_bits(self, arctic: bool) -> i32 {
        self.traits().occupation_bits[usize::from(arctic)].get()
    }

    /// The width and height of a smudge, in cells.
    pub fn size(self) -> [i32; 2] {
        self.traits().size.map(|part| part.get())
    }

    /// The game's own values.
    pub fn properties(self) -> Table<'a> {
        let root = self.pack.columns.properties.get(self.row.properties.get() as usize);
        root.and_then(|row| Value::new(self.pack, row).as_table())
            .unwrap_or(Table { pack: self.pack, rows: &[] })
    }

    /// Every file that the engine tries in `theater`, by role and then precedence.
    pub fn files(self, theater: Theater<'a>) -> impl Iterator<Item = ArtFile<'a>> + Clone {
        let (rows, exists) = self.art_rows();
        let file = move |index: usize| {
            let row = rows.get(index).filter(|row| row.theaters.get() & theater.bit() != 0)?;
            let letter = Letter::from_number(row.letter)?;
            let extension = Extension::from_number(row.extension)?;
            Some(ArtFile {
                role: Role::from_number(row.role)?,
                name: FileName::new(self.pack.strings.get(row.stem), letter, extension, theater),
                exists: exists.get(index).map(|mask| mask.get() & theater.bit() != 0),
            })
        };
        (0..rows.len()).filter_map(move |index| {
            let same_role = (0..index).rev().take_while(|&at| rows[at].role == rows[index].role);
            let mut earlier = same_role.filter_map(file);
            file(index).filter(|file| !earlier.any(|earlier| earlier.name.repeats(&file.name)))
        })
    }

    /// The names of the main image in `theater`. The first that exists wins.
    pub fn art(self, theater: Theater<'a>) -> impl Iterator<Item = FileName<'a>> + Clone {
        self.files(theater).take_while(|file| file.role == Role::Main).map(|file| file.name)
    }

    /// The main image that the engine loads in `theater`, if the bake searched and found one.
    pub fn found(self, theater: Theater<'a>) -> Option<FileName<'a>> {
        let mut main = self.files(theater).take_while(|file| file.role == Role::Main);
        main.find(|file| file.exists == Some(true)).map(|file| file.name)
    }

    /// The names of the main image of an object loaded in one theater, once another is current.
    pub fn art_after_change(
        self,
        loaded_in: Theater<'a>,
        now: Theater<'a>,
    ) -> impl Iterator<Item = FileName<'a>> + Clone {
        self.art(if self.is(Flag::FollowsTheater) { now } else { loaded_in })
    }

    #[inline]
    pub(crate) fn traits(self) -> &'a TraitsRow {
        &self.pack.columns.traits[self.row.traits.get() as usize]
    }

    pub(crate) fn art_rows(self) -> (&'a [ArtRow], &'a [zerocopy::little_endian::U32]) {
        (self.row.art.of(self.pack.columns.art), self.row.art.of(self.pack.columns.art_exists))
    }
}

impl fmt::Debug for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.class_name(), self.id())
    }
}
