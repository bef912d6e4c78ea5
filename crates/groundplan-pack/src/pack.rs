use core::{fmt, iter};

use zerocopy::FromBytes;

use crate::{
    CellTest, Class, Error, Layer, MovementZone, Neighbours, Rating, RatingNames, Resource,
    Theater, Type, TypeKey, Utility, Value,
    layout::{self, Columns, Header},
    text::Strings,
    validate,
};

/// A checked view of a pack's bytes.
#[derive(Clone)]
pub struct Pack<'a> {
    header: &'a Header,
    pub(crate) columns: Columns<'a>,
    pub(crate) strings: Strings<'a>,
    pub(crate) property_strings: Strings<'a>,
}

impl<'a> Pack<'a> {
    /// Checks the header, the checksum and every internal reference.
    pub fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        let (header, columns) = validate::envelope(bytes)?;
        let strings = |text, offsets| Strings::open(text, offsets).ok_or(Error::Malformed("text"));
        let pack = Self {
            header,
            columns,
            strings: strings(columns.text, columns.text_offsets)?,
            property_strings: strings(columns.property_text, columns.property_text_offsets)?,
        };
        validate::structure(&pack)?;
        Ok(pack)
    }

    /// The [hash](Self::hash) that a pack's header states, without checking anything.
    pub fn stated_hash(bytes: &[u8]) -> Option<u64> {
        Some(Header::ref_from_prefix(bytes).ok()?.0.checksum.get())
    }

    /// The version of the byte layout.
    pub fn format_version(&self) -> u32 {
        self.header.version.get()
    }

    /// The hash of the contents. Players in lockstep can compare it to know that they agree.
    pub fn hash(&self) -> u64 {
        self.header.checksum.get()
    }

    /// The length of its bytes.
    pub fn n_bytes(&self) -> usize {
        self.header.length.get() as usize
    }

    /// The name of the engine whose rules the bake followed.
    pub fn engine(&self) -> &'a str {
        self.strings.get(self.columns.project[0].engine)
    }

    /// Whether that engine is a Command & Conquer game, whose own rules the grids then follow.
    pub fn follows_a_game(&self) -> bool {
        self.engine() != "generic"
    }

    /// Whether the bake looked for artwork on disk.
    pub fn art_searched(&self) -> bool {
        self.columns.project[0].art_searched != 0
    }

    /// Every theater, in the engine's order. There is at least one.
    pub fn theaters(&self) -> impl ExactSizeIterator<Item = Theater<'a>> + Clone {
        self.columns.theaters.iter().enumerate().map(|(index, row)| Theater {
            index: index as u8,
            name: self.strings.get(row.name),
            extension: self.strings.get(row.extension),
            letter: (row.letter != 0).then_some(row.letter),
            arctic: row.arctic != 0,
        })
    }

    /// The theater with this name, in any case.
    pub fn theater(&self, name: &str) -> Option<Theater<'a>> {
        self.theaters().find(|theater| theater.name.eq_ignore_ascii_case(name))
    }

    /// Every cell rating with its name.
    pub fn ratings(&self) -> impl ExactSizeIterator<Item = (Rating, &'a str)> + Clone {
        let names = self.columns.ratings.iter().enumerate();
        names.map(|(number, &name)| (Rating(number as u8), self.strings.get(name)))
    }

    /// The cell rating with this name, in any case.
    pub fn rating(&self, name: &str) -> Option<Rating> {
        self.ratings().find(|(_, known)| known.eq_ignore_ascii_case(name)).map(|(rating, _)| rating)
    }

    /// Every movement zone, in the order of its stored value.
    pub fn movement_zones(&self) -> impl ExactSizeIterator<Item = MovementZone<'a>> + Clone {
        (0..self.columns.zones.len() as u8).map(|value| self.zone_at(value))
    }

    /// The movement zone with this name, in any case.
    pub fn movement_zone(&self, name: &str) -> Option<MovementZone<'a>> {
        self.movement_zones().find(|zone| zone.name.eq_ignore_ascii_case(name))
    }

    pub(crate) fn zone_at(&self, value: u8) -> MovementZone<'a> {
        let row = &self.columns.zones[usize::from(value)];
        MovementZone {
            value,
            name: self.strings.get(row.name),
            accepted: row.accepts.get(),
            neighbours: self.neighbours(),
            rating_names: self.rating_names(),
        }
    }

    /// The names of the ratings, in order.
    pub fn rating_names(&self) -> RatingNames<'a> {
        RatingNames { numbers: self.columns.ratings, strings: self.strings }
    }

    /// The cells to which a mover can step on a square grid.
    pub fn neighbours(&self) -> Neighbours {
        let number = self.columns.neighbours.first();
        number.and_then(|&it| Neighbours::from_number(it)).unwrap_or(Neighbours::Eight)
    }

    /// The layers that the manifest declares.
    pub fn layers(&self) -> impl ExactSizeIterator<Item = Layer<'a>> + Clone {
        let rows = self.columns.layers.iter();
        rows.map(|row| Layer { name: self.strings.get(row.name), excludes: row.excludes })
    }

    /// Every test that a [`Requirement`](crate::Requirement) names.
    pub fn cell_tests(&self) -> impl ExactSizeIterator<Item = CellTest<'a>> + Clone {
        self.columns.cell_tests.iter().map(|row| CellTest::new(self, row))
    }

    /// Every utility with its name: electricity, water, and then those of the manifest.
    pub fn utilities(&self) -> impl Iterator<Item = (Utility, &'a str)> + Clone {
        let named = self.columns.utility_names.iter().map(|&name| self.strings.get(name));
        (0..).map(Utility).zip(Resource::ALL.map(Resource::name).into_iter().chain(named))
    }

    /// The utility with this name, in any case.
    pub fn utility(&self, name: &str) -> Option<Utility> {
        self.utilities()
            .find(|(_, known)| known.eq_ignore_ascii_case(name))
            .map(|(utility, _)| utility)
    }

    /// Every type, by class and then index.
    pub fn types(&self) -> impl ExactSizeIterator<Item = Type<'_>> + Clone {
        self.columns.types.iter().map(|row| Type { pack: self, row })
    }

    /// The name of every class: the built-in ones, and then the pack's own.
    pub fn class_names(&self) -> impl ExactSizeIterator<Item = &'a str> + Clone {
        (0..self.columns.classes.len()).map(|number| self.class_name(number))
    }

    /// The types of the class with this name, by index. There are none if there is no such class.
    pub fn types_in(
        &self,
        class_name: &str,
    ) -> impl ExactSizeIterator<Item = Type<'_>> + Clone + use<'_, 'a> {
        let number = self.class_names().position(|name| name == class_name);
        let rows = number.map(|number| self.columns.classes[number].of(self.columns.types));
        rows.unwrap_or_default().iter().map(|row| Type { pack: self, row })
    }

    /// The types of one class, by index. [`Class::Custom`] gives those of all the pack's own classes.
    pub fn types_of(&self, class: Class) -> impl ExactSizeIterator<Item = Type<'_>> + Clone {
        self.rows_of(class).iter().map(|row| Type { pack: self, row })
    }

    /// The type at an engine's index within its class.
    #[inline]
    pub fn by_index(&self, class: Class, index: u32) -> Option<Type<'_>> {
        Some(Type { pack: self, row: self.rows_of(class).get(index as usize)? })
    }

    /// The type with this key.
    #[inline]
    pub fn by_key(&self, key: TypeKey) -> Option<Type<'_>> {
        let mut slot = layout::first_slot(key.0, layout::n_key_homes(self.columns.types.len()));
        loop {
            let found = self.by_number(self.columns.key_slots.get(slot)?.get())?;
            if found.key() == key {
                return Some(found);
            }
            slot += 1;
        }
    }

    /// The type that has this key, or had it before it was renamed. Saves are read with this.
    pub fn by_key_or_alias(&self, key: TypeKey) -> Option<Type<'_>> {
        self.by_key(key).or_else(|| {
            self.by_number(self.columns.aliases.iter().find(|row| row.key.get() == key.0)?.ty.get())
        })
    }

    /// The type of this class with this ID, in any case.
    #[inline(always)]
    pub fn by_id(&self, class: Class, id: &str) -> Option<Type<'_>> {
        if class == Class::Custom {
            return self.custom_by_id(id);
        }
        // An ID that is not in the pack may have the key of one that is.
        self.by_key(TypeKey::new(class, id)).filter(|found| found.has_id(id))
    }

    #[inline(never)]
    fn custom_by_id(&self, id: &str) -> Option<Type<'_>> {
        self.all_by_id(id).find(|found| found.class() == Class::Custom)
    }

    /// The type with this ID, in any case, of the class with this name.
    pub fn find(&self, class_name: &str, id: &str) -> Option<Type<'_>> {
        let key = Class::from_name(class_name)
            .map_or_else(|| TypeKey::custom(class_name, id), |class| TypeKey::new(class, id));
        self.by_key(key).filter(|found| found.has_id(id) && found.class_name() == class_name)
    }

    /// The types of any class with this ID, in any case.
    pub fn all_by_id(&self, id: &str) -> impl Iterator<Item = Type<'_>> {
        self.class_names().filter_map(move |class_name| self.find(class_name, id))
    }

    /// The types whose Image ID this is, in any case.
    pub fn by_image(&self, image: &str) -> impl Iterator<Item = Type<'_>> {
        let Columns { image_buckets, image_links, .. } = self.columns;
        let hash = layout::hash_name(layout::IMAGE_SEED, image.as_bytes());
        let first = image_buckets[layout::first_slot(hash, image_buckets.len())].get();
        iter::successors(Some(first), |&number| Some(image_links.get(number as usize)?.get()))
            .filter_map(|number| self.by_number(number))
            .filter(move |found| found.image().eq_ignore_ascii_case(image))
    }

    /// The type with this [number](Type::number).
    #[inline]
    pub fn by_number(&self, number: u32) -> Option<Type<'_>> {
        Some(Type { pack: self, row: self.columns.types.get(number as usize)? })
    }

    /// The key and the value in one row of the properties. The C interface names values by row.
    #[doc(hidden)]
    pub fn property_at(&self, row: u32) -> Option<(&str, Value<'_>)> {
        let row = self.columns.properties.get(row as usize)?;
        Some((self.property_strings.get(row.key), Value::new(self, row)))
    }

    /// The position of a row in the column of properties.
    #[inline]
    pub(crate) fn property_number(&self, row: &layout::PropertyRow) -> usize {
        layout::position(self.columns.properties, row)
    }

    #[inline]
    fn rows_of(&self, class: Class) -> &'a [layout::TypeRow] {
        let Columns { classes, types, .. } = self.columns;
        match class {
            Class::Custom => &types[classes[Class::ALL.len() - 1].end() as usize..],
            _ => classes[class as usize].of(types),
        }
    }

    pub(crate) fn class_name(&self, number: usize) -> &'a str {
        match Class::ALL.get(number) {
            Some(class) => class.name(),
            None => self.strings.get(self.columns.class_names[number - Class::ALL.len()]),
        }
    }
}

impl fmt::Debug for Pack<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pack({:016x}, {} types)", self.hash(), self.types().len())
    }
}
