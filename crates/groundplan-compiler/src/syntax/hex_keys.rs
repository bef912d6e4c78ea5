//! The keys of `[class.id.hex]`.

use compact_str::CompactString;
use groundplan_pack::{Direction, Hex};
use serde_json::{Value as Json, json};

use super::{
    hex_drawing::HexDrawing,
    offsets::{Offset, Set},
    toml_reader::{self, FromToml, Reader, Value},
};
use crate::base::{Code, Spanned};

toml_table! {
    pub(crate) struct HexKeys {
        /// Outline, interior and build shape as text: `x` outline, `o` interior, `b` buildable
        /// interior, `.` nothing, and `( )` around the anchor.
        drawing: HexDrawing,
        /// The whole of a building, or the wall of a dome, as `[q, r]` offsets. Default: one hex.
        outline: Set<Hex>,
        /// The inside of a dome.
        interior: Set<Hex>,
        /// The part of the interior that can be built on.
        build: Set<Hex>,
        /// Extra shapes by name, each as offsets or a drawing.
        shapes: NamedShapes,
        /// `true` to join the electricity grid on every outer edge, or a table that says where.
        electricity: Electricity,
        /// The edges at which pipes may join.
        pipes: Vec<Spanned<Pipe>>,
        /// How it joins each of the manifest's `networks`: `true` on every outer edge, as a cable
        /// does, or only at listed edges, as with `pipes`.
        networks: Networks,
        /// The edges at which it is entered. The hex beyond each is a doorstep.
        doors: Vec<Spanned<Pipe>>,
        /// It is one hex of cable.
        cable: Spanned<bool>,
        /// It is one hex of pipe.
        pipe: Spanned<bool>,
        /// The cable or pipe joins only along its axis.
        suspended: Spanned<bool>,
        /// The cable or pipe can be switched off.
        switch: Spanned<bool>,
        /// Its first hex can be paired with another tunnel's, in both grids.
        tunnel: Spanned<bool>,
    }
}

#[derive(Clone, Debug)]
pub(crate) struct NamedShapes(pub Vec<(CompactString, Vec<Hex>)>);

impl FromToml for NamedShapes {
    fn read(value: &Value<'_>, reader: &mut Reader<'_>) -> Option<Self> {
        let shapes = reader.table(value)?.iter().filter_map(|(name, shape)| {
            let mut hexes = if shape.get_ref().is_str() {
                let drawing = HexDrawing::read(shape, reader)?;
                [drawing.outline.items(), drawing.interior.items()].concat()
            } else {
                Set::read(shape, reader)?.items()
            };
            hexes.sort_unstable();
            Some((toml_reader::name(name.get_ref(), name.span(), reader)?, hexes))
        });
        Some(Self(shapes.collect()))
    }

    fn schema() -> Json {
        let shape = json!({ "anyOf": [Set::<Hex>::schema(), HexDrawing::schema()] });
        json!({ "type": "object", "additionalProperties": shape })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Networks(pub Vec<(Spanned<CompactString>, Joining)>);

/// How a shape joins a network that the manifest names.
#[derive(Clone, Debug)]
pub(crate) enum Joining {
    Everywhere(bool),
    At(Vec<Spanned<Pipe>>),
}

impl FromToml for Networks {
    fn read(value: &Value<'_>, reader: &mut Reader<'_>) -> Option<Self> {
        let networks = reader.table(value)?.iter().filter_map(|(name, joining)| {
            let joining = match joining.get_ref().is_array() {
                true => Joining::At(FromToml::read(joining, reader)?),
                false => Joining::Everywhere(bool::read(joining, reader)?),
            };
            Some((
                Spanned { value: name.get_ref().as_ref().into(), span: reader.span(name.span()) },
                joining,
            ))
        });
        Some(Self(networks.collect()))
    }

    fn schema() -> Json {
        let joining = json!({ "anyOf": [bool::schema(), Vec::<Pipe>::schema()] });
        json!({ "type": "object", "additionalProperties": joining })
    }
}

toml_table! {
    pub(crate) struct Wiring {
        /// The hexes beside the shape from which it can be reached. Default: all.
        spots: Set<Hex>,
        /// The extra shape that carries power, in place of the outline.
        shape: Spanned<CompactString>,
    }
}

/// `false`, `true` or a table.
#[derive(Clone, Debug)]
pub(crate) struct Electricity(pub Option<Wiring>);

toml_table! {
    struct PipeKeys {
        /// The hex of the outline that has the port or the door.
        hex: Offset<Hex>,
        /// The edge that it faces: 0 is east, and the rest follow clockwise.
        direction: Direction,
    }
}

/// A hex, and the edge of it at which a pipe may join or a door opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pipe(pub Hex, pub Direction);

impl FromToml for Electricity {
    fn read(value: &Value<'_>, reader: &mut Reader<'_>) -> Option<Self> {
        if value.get_ref().is_table() {
            return Wiring::read(value, reader).map(|wiring| Self(Some(wiring)));
        }
        Some(Self(bool::read(value, reader)?.then(Wiring::default)))
    }

    fn schema() -> Json {
        json!({ "anyOf": [bool::schema(), Wiring::schema()] })
    }
}

impl FromToml for Pipe {
    fn read(value: &Value<'_>, reader: &mut Reader<'_>) -> Option<Self> {
        if let PipeKeys { hex: Some(Offset(hex)), direction: Some(direction) } =
            PipeKeys::read(value, reader)?
        {
            return Some(Self(hex, direction));
        }
        let hint = "write it as `{ hex = [0, 0], direction = 0 }`";
        reader.fail(
            Code::InvalidValue.error("this needs both `hex` and `direction`", hint),
            value.span(),
        )
    }

    fn schema() -> Json {
        let mut schema = PipeKeys::schema();
        schema["required"] = json!(["hex", "direction"]);
        schema
    }
}

impl FromToml for Direction {
    fn read(value: &Value<'_>, reader: &mut Reader<'_>) -> Option<Self> {
        match i32::read(value, reader)? {
            number @ 0..6 => Some(Self::new(number)),
            _ => {
                let hint = "write 0 for east, and up to 5 for the others, clockwise";
                reader.fail(Code::InvalidValue.error("a hex has no such edge", hint), value.span())
            }
        }
    }

    fn schema() -> Json {
        json!({ "type": "integer", "minimum": 0, "maximum": 5 })
    }
}
