//! A pack as JSON. `docs/pack-format.md` describes the fields.

mod placement;

use std::{
    fmt::Display,
    io::{self, Write},
};

use groundplan_compiler::Engine;
use groundplan_pack::{
    ArtFile, Class, Direction, Door, Flag, Footprint, HexShapes, Neighbours, Pack, Resource, Role,
    Rotation, SquareShape, Theater, Type, Utility, Value,
};
use serde::{Serialize, Serializer, ser::SerializeMap};
use serde_json::{Map, Value as Json, json};

pub use self::placement::RulesJson;
use crate::render::JsonWriter;

/// Writes the whole pack, with one line for each type.
pub fn write(pack: &Pack<'_>, out: &mut impl Write) -> io::Result<()> {
    let mut out = JsonWriter(out);
    let mut head = serde_json::to_vec(&ProjectJson(pack))?;
    head.pop();
    out.write_all(&head)?;
    write!(out, ",\"hash\":\"{:016x}\",\"types\":[", pack.hash())?;
    for ty in pack.types() {
        out.write_all(if ty.number() == 0 { b"\n" } else { b",\n" })?;
        // A pack with no schema keeps every field, as programs that read its dump expect.
        if pack.schema().len() == 0 {
            serde_json::to_writer(&mut out, &TypeJson(ty))?;
        } else {
            serde_json::to_writer(
                &mut out,
                &TypeJson(ty).with_only(|field, value| !is_unused_game_value(ty, field, value)),
            )?;
        }
    }
    out.write_all(b"\n]}\n")
}

/// Serializes the items of an iterator as an array.
struct Array<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Array<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// Serializes the pairs of an iterator as an object.
struct Object<I>(I);

impl<K: Serialize, V: Serialize, I: Iterator<Item = (K, V)> + Clone> Serialize for Object<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.clone())
    }
}

/// Serializes what a value prints as a string.
struct Text<T>(T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

fn pairs(offsets: impl Iterator<Item: Into<[i32; 2]>> + Clone) -> impl Serialize {
    Array(offsets.map(Into::<[i32; 2]>::into))
}

fn doors<P: Into<[i32; 2]>>(doors: impl Iterator<Item = Door<P>> + Clone) -> impl Serialize {
    Array(
        doors.map(
            |door| json!({ "doorstep": door.doorstep.into(), "entrance": door.entrance.into() }),
        ),
    )
}

/// Adds `"key": value` entries to a map that is being serialized.
macro_rules! entries {
    ($map:ident; $($key:literal: $value:expr),* $(,)?) => {{ $($map.serialize_entry($key, &$value)?;)* }};
}

/// Everything in a pack but its types.
#[derive(Clone, Copy, Debug)]
pub struct ProjectJson<'p>(pub &'p Pack<'p>);

impl Serialize for ProjectJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct TheaterDetails<'a> {
            extension: &'a str,
            letter: Option<char>,
            arctic: bool,
        }
        #[derive(Serialize)]
        struct Zone<'a> {
            name: &'a str,
            value: u8,
            accepts: Vec<&'a str>,
        }
        let pack = self.0;
        let details = pack.theaters().map(|Theater { name, extension, letter, arctic, .. }| {
            (name, TheaterDetails { extension, letter: letter.map(char::from), arctic })
        });
        let zones = pack.movement_zones().map(|zone| Zone {
            name: zone.name,
            value: zone.value,
            accepts: pack
                .ratings()
                .filter(|&(rating, _)| zone.accepts(rating))
                .map(|(_, name)| name)
                .collect(),
        });
        let mut map = serializer.serialize_map(None)?;
        entries! { map;
            "format": pack.format_version(),
            "engine": pack.engine(),
            "theaters": Array(pack.theaters().map(|theater| theater.name)),
            "theater_details": Object(details),
            "ratings": Array(pack.ratings().map(|(_, name)| name)),
            "movement_zones": Array(zones),
            "art_searched": pack.art_searched(),
        }
        if pack.schema().len() > 0 {
            entries! { map; "schema": schema_json(pack) }
        }
        if pack.neighbours() != Neighbours::Eight {
            entries! { map; "neighbours": pack.neighbours().name() }
        }
        if pack.layers().len() > 0 {
            entries! { map; "layers": Array(pack.layers().map(|layer| layer.name)) }
        }
        let networks = pack.utilities().skip(Resource::ALL.len()).map(|(_, name)| name);
        if networks.clone().next().is_some() {
            entries! { map; "networks": Array(networks) }
        }
        map.end()
    }
}

/// For each class and record, its fields' types; for each enum, its values.
fn schema_json(pack: &Pack<'_>) -> Json {
    let entries: Vec<_> = pack.schema().collect();
    let shapes = entries.chunk_by(|a, b| a.owner == b.owner).map(|entries| {
        let named = entries.iter().filter(|entry| !entry.name.is_empty());
        let shape: Json = if entries[0].is_enum_value() {
            named.map(|value| value.name).collect()
        } else {
            named.map(|field| (field.name, field.type_name)).collect()
        };
        (entries[0].owner, shape)
    });
    shapes.collect()
}

/// The number of frames of each set of files in `value`, by its path.
fn add_frames(path: &str, value: Value<'_>, frames: &mut Map<String, Json>) {
    let inner = |name: &dyn Display| {
        if path.is_empty() { name.to_string() } else { format!("{path}.{name}") }
    };
    let may_have_frames =
        |value: &Value<'_>| matches!(value, Value::File(_) | Value::Array(_) | Value::Table(_));
    match value {
        Value::File(file) if file.n_frames > 0 => {
            _ = frames.insert(path.to_owned(), file.n_frames.into())
        }
        Value::Array(items) => (items.iter().enumerate())
            .filter(|(_, it)| may_have_frames(it))
            .for_each(|(index, it)| add_frames(&inner(&index), it, frames)),
        Value::Table(table) => table
            .iter()
            .filter(|(_, it)| may_have_frames(it))
            .for_each(|(key, it)| add_frames(&inner(&key), it, frames)),
        _ => {}
    }
}

/// Whether a field of the dump comes from Command & Conquer, and has the value that it has unless
/// a definition sets it. The `generic` engine has no use for those.
pub fn is_unused_game_value(ty: Type<'_>, field: &str, value: &Json) -> bool {
    ty.pack().engine() == Engine::GENERIC.name
        && match field {
            "defined" | "listed" | "base_normal" => *value == true,
            "adjacent" => *value == 3,
            "temperate_occupation_bits" | "snow_occupation_bits" => *value == 7,
            "z_shape_point_move" => *value == json!([0, 0]),
            "preferred_exits" => *value == json!([]),
            "factory_exit" => value.is_null(),
            "movement_zone" => {
                ty.movement_zone().is_none_or(|zone| zone.value == 0 && zone.name == "Normal")
            }
            _ => Flag::from_name(field).is_some() && *value == false,
        }
}

/// One type.
#[derive(Clone, Copy, Debug)]
pub struct TypeJson<'p>(pub Type<'p>);

impl Serialize for TypeJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.serialize_with(self.0.footprint(), serializer)
    }
}

impl<'p> TypeJson<'p> {
    /// Its fields, with null for the footprint, which can be far larger than all the rest.
    pub fn without_footprint(self) -> serde_json::Value {
        self.serialize_with(None, serde_json::value::Serializer).expect("every key is a string")
    }

    /// The fields that `is_kept` chooses.
    pub fn with_only<F: Fn(&str, &Json) -> bool>(self, is_kept: F) -> impl Serialize + use<'p, F> {
        #[derive(Serialize)]
        struct Fields<'p> {
            #[serde(flatten)]
            others: Json,
            footprint: Option<FootprintJson<'p>>,
        }
        let mut others = self.without_footprint();
        others
            .as_object_mut()
            .into_iter()
            .for_each(|it| it.retain(|field, value| field != "footprint" && is_kept(field, value)));
        Fields { others, footprint: self.0.footprint().map(FootprintJson) }
    }

    fn serialize_with<S: Serializer>(
        self,
        footprint: Option<Footprint<'_>>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        let (ty, class) = (self.0, self.0.class());
        let theaters = ty.pack().theaters();
        let files: Vec<(Theater<'_>, Vec<ArtFile<'_>>)> =
            theaters.clone().map(|theater| (theater, ty.files(theater).collect())).collect();
        let mut map = serializer.serialize_map(None)?;
        entries! { map;
            "class": ty.class_name(),
            "index": ty.index(),
            "id": ty.id(),
            "key": Text(ty.key()),
            "image": ty.image(),
            "art": Object(files.iter().map(|(theater, files)| (theater.name, Array(files.iter().filter(|file| file.role == Role::Main).map(|file| Text(file.name)))))),
            "files": Object(files.iter().map(|(theater, files)| {
                let roles = files.chunk_by(|a, b| a.role == b.role).filter(|files| files[0].role != Role::Main);
                (theater.name, Object(roles.map(|files| (files[0].role.name(), Array(files.iter().map(|file| Text(file.name)))))))
            })),
        }
        if ty.pack().art_searched() {
            entries! { map;
                "found": Object(theaters.map(|theater| (theater.name, ty.found(theater).map(Text)))),
                "existing": Object(files.iter().map(|(theater, files)| {
                    (theater.name, Array(files.iter().filter(|file| file.exists == Some(true)).map(|file| Text(file.name))))
                })),
            }
        }
        entries! { map;
            "movement_zone": ty.movement_zone().map(|zone| zone.name),
            "footprint": footprint.map(FootprintJson),
        }
        if let Some(rules) = RulesJson::new(ty) {
            entries! { map; "placement": rules }
        }
        if ty.aliases().next().is_some() {
            entries! { map; "alias_keys": Array(ty.aliases().map(Text)) }
        }
        for flag in Flag::ALL.into_iter().filter(|flag| flag.applies_to(class)) {
            map.serialize_entry(flag.name(), &ty.is(flag))?;
        }
        match class {
            Class::Building => entries! { map;
                "adjacent": ty.adjacent(),
                "z_shape_point_move": ty.z_shape_point_move(),
                "factory_exit": ty.factory_exit().map(<[i32; 2]>::from),
                "preferred_exits": pairs(ty.preferred_exits()),
            },
            Class::Terrain => entries! { map;
                "temperate_occupation_bits": ty.occupation_bits(false),
                "snow_occupation_bits": ty.occupation_bits(true),
            },
            Class::Smudge => entries! { map; "width": ty.size()[0], "height": ty.size()[1] },
            _ => {}
        }
        entries! { map; "properties": PropertyJson(Value::Table(ty.properties())) }
        let mut frames = Map::new();
        if ty.pack().format_version() > 1 {
            add_frames("", Value::Table(ty.properties()), &mut frames);
        }
        if !frames.is_empty() {
            entries! { map; "frames": frames }
        }
        map.end()
    }
}

/// One footprint, at every rotation.
#[derive(Clone, Copy, Debug)]
pub struct FootprintJson<'p>(pub Footprint<'p>);

impl Serialize for FootprintJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        match self.0 {
            Footprint::Square(square) => entries! { map;
                "grid": "square",
                "foundation": square.foundation(),
                "width": square.width(),
                "height": square.height(),
                "rotations": Rotation::ALL.map(|rotation| SquareJson(square.rotated(rotation))),
            },
            Footprint::Hex(hex) => entries! { map;
                "grid": "hex",
                "switch": hex.is_switch(),
                "rotations": Direction::ALL.map(|direction| HexJson(hex.rotated(direction))),
            },
        }
        map.end()
    }
}

impl FootprintJson<'_> {
    /// The first of its `rotations`.
    pub(crate) fn unturned(self) -> serde_json::Value {
        match self.0 {
            Footprint::Square(square) => json!(SquareJson(square.rotated(Rotation::ZERO))),
            Footprint::Hex(hex) => json!(HexJson(hex.rotated(Direction::ZERO))),
        }
    }
}

struct SquareJson<'p>(SquareShape<'p>);

impl Serialize for SquareJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (shape, bounds) = (self.0, self.0.bounds());
        let mut map = serializer.serialize_map(None)?;
        entries! { map;
            "cells": pairs(shape.cells()),
            "exits": pairs(shape.exits()),
            "doorstep": shape.door().map(|door| <[i32; 2]>::from(door.doorstep)),
            "entrance": shape.door().map(|door| <[i32; 2]>::from(door.entrance)),
            "bounds": (bounds.origin.x, bounds.origin.y, bounds.width, bounds.height),
            "row_masks": Array(shape.row_masks().iter().map(|mask| mask.get())),
        }
        if shape.doors().nth(1).is_some() {
            entries! { map; "doors": doors(shape.doors()) }
        }
        map.end()
    }
}

struct HexJson<'p>(HexShapes<'p>);

impl Serialize for HexJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let shapes = self.0;
        let mut map = serializer.serialize_map(None)?;
        entries! { map;
            "outline": pairs(shapes.outline()),
            "interior": pairs(shapes.interior()),
            "combined": pairs(shapes.combined()),
            "peripheral": pairs(shapes.peripheral()),
            "build": pairs(shapes.build()),
            "inverse_build": pairs(shapes.inverse_build()),
            "shapes": Object(shapes.named().map(|(name, hexes)| (name, pairs(hexes)))),
        }
        let words = |utility: Utility| {
            Array(shapes.supply(utility).map(|(hex, word)| (hex.q, hex.r, word.0)))
        };
        for resource in Resource::ALL {
            map.serialize_entry(resource.name(), &words(resource.into()))?;
        }
        let named =
            shapes.utilities().filter(|(utility, _)| usize::from(utility.0) >= Resource::ALL.len());
        if named.clone().next().is_some() {
            entries! { map; "networks": Object(named.map(|(utility, name)| (name, words(utility)))) }
        }
        if shapes.doors().next().is_some() {
            entries! { map; "doors": doors(shapes.doors()) }
        }
        map.end()
    }
}

/// One property.
#[derive(Clone, Copy, Debug)]
pub struct PropertyJson<'p>(pub Value<'p>);

impl Serialize for PropertyJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Boolean(boolean) => boolean.serialize(serializer),
            Value::Integer(integer) => integer.serialize(serializer),
            Value::Float(float) => float.serialize(serializer),
            Value::String(text) => text.serialize(serializer),
            Value::Array(array) => serializer.collect_seq(array.iter().map(Self)),
            Value::Table(table) => {
                serializer.collect_map(table.iter().map(|(key, value)| (key, Self(value))))
            }
            other => other.as_str().serialize(serializer),
        }
    }
}
