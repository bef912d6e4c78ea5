//! The checks that make every index in a query safe.

use zerocopy::{
    FromBytes,
    little_endian::{U32, U64},
};

use crate::{
    Class, Direction, Error, Extension, Letter, Pack, Rotation,
    layout::{self, ColumnHeader, Columns, Header, NO_ZONE, NONE, Run, grid, kind},
};

/// Checks the header and the checksum, and finds the columns.
pub(crate) fn envelope(bytes: &[u8]) -> Result<(&Header, Columns<'_>), Error> {
    let actual = bytes.len() as u64;
    if !bytes.iter().zip(&layout::MAGIC).all(|(byte, magic)| byte == magic) {
        return Err(Error::NotAPack);
    }
    let (header, body) = Header::ref_from_prefix(bytes)
        .map_err(|_| Error::WrongLength { expected: size_of::<Header>() as u64, actual })?;
    if !(1..=layout::FORMAT_VERSION).contains(&header.version.get()) {
        return Err(Error::UnsupportedVersion(header.version.get()));
    }
    let expected = u64::from(header.length.get());
    if expected != actual {
        return Err(Error::WrongLength { expected, actual });
    }
    if header.checksum.get() != layout::checksum(body) {
        return Err(Error::Checksum);
    }
    Ok((header, columns(body).ok_or(Error::Malformed("column list"))?))
}

fn columns(body: &[u8]) -> Option<Columns<'_>> {
    let (count, mut rest) = U64::read_from_prefix(body).ok()?;
    let mut columns = Columns::default();
    for _ in 0..count.get() {
        let (header, tail) = ColumnHeader::read_from_prefix(rest).ok()?;
        let (bytes, tail) = tail.split_at_checked(header.length.get().try_into().ok()?)?;
        columns.insert(header.tag, bytes)?;
        rest = tail;
    }
    rest.is_empty().then_some(columns)
}

/// Checks that every row number and run points inside its column.
pub(crate) fn structure(pack: &Pack<'_>) -> Result<(), Error> {
    let require = |holds: bool, part| if holds { Ok(()) } else { Err(Error::Malformed(part)) };
    require(project(pack), "theaters or movement zones")?;
    require(classes(pack), "classes")?;
    require(types(pack), "types")?;
    require(art(pack), "artwork")?;
    require(footprints(pack), "footprints")?;
    require(placement(pack), "rules of placement")?;
    require(properties(pack), "properties")?;
    require(schema(pack), "schema")?;
    require(indexes(&pack.columns), "indexes")
}

/// `all` without the early exit, which lets the compiler use vector instructions.
#[inline]
pub(crate) fn every<T>(rows: impl IntoIterator<Item = T>, holds: impl Fn(T) -> bool) -> bool {
    rows.into_iter().fold(true, |so_far, row| so_far & holds(row))
}

#[inline]
fn fits<T>(run: Run, column: &[T]) -> bool {
    run.end() <= column.len() as u64
}

/// Whether `number` is a row of `column` or [`NONE`].
#[inline]
fn optional<T>(number: U32, column: &[T]) -> bool {
    number.get().wrapping_add(1) <= column.len() as u32
}

fn project(pack: &Pack<'_>) -> bool {
    let columns = &pack.columns;
    let is_text = |number: U32| number.get() < pack.strings.len();
    matches!(columns.project, [project] if is_text(project.engine))
        && (1..=layout::MAX_MASK_BITS).contains(&columns.theaters.len())
        && columns.ratings.len() <= layout::MAX_MASK_BITS
        && columns.zones.len() <= usize::from(NO_ZONE)
        && every(columns.theaters, |row| {
            is_text(row.name) & is_text(row.extension) & row.letter.is_ascii()
        })
        && every(columns.ratings, |&name| is_text(name))
        && every(columns.zones, |row| is_text(row.name))
}

fn classes(pack: &Pack<'_>) -> bool {
    let columns = &pack.columns;
    let end = columns
        .classes
        .iter()
        .try_fold(0, |end, run| (u64::from(run.start.get()) == end).then(|| run.end()));
    columns.classes.len() == Class::ALL.len() + columns.class_names.len()
        && every(columns.class_names, |name| name.get() < pack.strings.len())
        && end == Some(columns.types.len() as u64)
}

fn types(pack: &Pack<'_>) -> bool {
    let columns = &pack.columns;
    let n_strings = pack.strings.len();
    every(columns.types, |row| {
        (row.id.get().max(row.image.get()) < n_strings)
            & ((row.traits.get() as usize) < columns.traits.len())
            & optional(row.footprint, columns.footprints)
            & optional(row.properties, columns.properties)
            & fits(row.art, columns.art)
            & (row.art.len.get() <= layout::MAX_ART_FILES)
    }) && every(columns.traits, |row| {
        (row.zone == NO_ZONE || usize::from(row.zone) < columns.zones.len())
            & fits(row.preferred_exits, columns.preferred_exits)
    })
}

fn art(pack: &Pack<'_>) -> bool {
    let columns = &pack.columns;
    let n_strings = pack.strings.len();
    columns.art_exists.len() == if pack.art_searched() { columns.art.len() } else { 0 }
        && every(columns.art, |row| {
            (row.stem.get() < n_strings)
                & (usize::from(row.letter) < Letter::ALL.len())
                & (usize::from(row.extension) < Extension::ALL.len())
        })
}

fn footprints(pack: &Pack<'_>) -> bool {
    let columns = &pack.columns;
    let is_text = |number: U32| number.get() < pack.strings.len();
    every(columns.footprints, |row| {
        let rotations = |len: usize| Run { start: row.first_rotation, len: U32::new(len as u32) };
        (row.name.get() == NONE || is_text(row.name))
            & match row.grid {
                grid::SQUARE => fits(rotations(Rotation::ALL.len()), columns.squares),
                grid::HEX => fits(rotations(Direction::ALL.len()), columns.hexes),
                _ => false,
            }
    }) && every(columns.squares, |row| {
        let n_masks = layout::mask_count(row.width.get().into(), row.height.get().into());
        fits(row.cells, columns.offsets)
            & fits(row.exits, columns.offsets)
            & fits(row.masks, columns.masks)
            & (row.masks.len.get() == n_masks)
    }) && every(columns.hexes, |row| {
        let shapes =
            [row.outline, row.interior, row.combined, row.peripheral, row.build, row.inverse_build];
        every(shapes, |run| fits(run, columns.offsets))
            & every(row.supply, |run| fits(run, columns.supply))
            & fits(row.shapes, columns.named_shapes)
    }) && every(columns.named_shapes, |row| is_text(row.name) & fits(row.hexes, columns.offsets))
}

/// The other rows need no check, since each look-up through them has one.
fn placement(pack: &Pack<'_>) -> bool {
    let columns = &pack.columns;
    let is_text = |number: U32| number.get() < pack.strings.len();
    columns.layers.len() <= layout::MAX_LAYERS
        && columns.utility_names.len() <= layout::MAX_NAMED_UTILITIES
        && every(columns.layers, |row| is_text(row.name))
        && every(columns.utility_names, |&name| is_text(name))
        && every(columns.rules, |row| usize::from(row.layer) < layout::MAX_LAYERS)
}

/// Properties must be trees stored breadth first, so walking one ends soon and never nests deeply.
fn properties(pack: &Pack<'_>) -> bool {
    let rows = pack.columns.properties;
    let n_strings = pack.property_strings.len();
    let (mut unclaimed, mut level_end, mut depth) = (0, 0, 0);
    for (number, row) in (0..).zip(rows) {
        if number == unclaimed {
            (unclaimed, level_end, depth) = (number + 1, number + 1, 0);
        } else if number == level_end {
            (level_end, depth) = (unclaimed, depth + 1);
        }
        let sound = match row.kind {
            kind::STRING => row.payload.get() < u64::from(n_strings),
            kind::REFERENCE => row.payload.get() < pack.columns.types.len() as u64,
            kind::FILE => row.file().pattern.get() < n_strings,
            kind::ARRAY | kind::TABLE => {
                let follows = u64::from(row.children().start.get()) == unclaimed;
                unclaimed = row.children().end();
                follows && depth < layout::MAX_PROPERTY_DEPTH
            }
            // Any payload is sound for a number, and for a kind that this reader does not know.
            _ => true,
        };
        if !sound || row.key.get() >= n_strings {
            return false;
        }
    }
    unclaimed == rows.len() as u64
}

/// Slots and the types of keys need no check, since each look-up through them has one.
fn schema(pack: &Pack<'_>) -> bool {
    let is_text = |number: U32| number.get() < pack.property_strings.len();
    every(pack.columns.schema, |row| {
        is_text(row.owner)
            & is_text(row.name)
            & is_text(row.type_name)
            & fits(row.slots, pack.columns.slots)
    })
}

fn indexes(columns: &Columns<'_>) -> bool {
    // The empty last slot ends every probe, and rising links end every chain.
    columns.key_slots.last().is_some_and(|slot| slot.get() == NONE)
        && !columns.image_buckets.is_empty()
        && columns.image_links.len() == columns.types.len()
        && [columns.key_slots, columns.image_buckets, columns.image_links]
            .into_iter()
            .all(|column| every(column, |&number| optional(number, columns.types)))
        && every((0..).zip(columns.image_links), |(number, link): (u32, _)| link.get() > number)
}
