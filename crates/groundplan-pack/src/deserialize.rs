//! Properties as a source for serde.

use core::fmt;

use serde::{
    Deserialize, Deserializer,
    de::{
        Error as _, IntoDeserializer, Visitor,
        value::{Error, MapAccessDeserializer, MapDeserializer, SeqDeserializer},
    },
    forward_to_deserialize_any,
};

use crate::{Table, TypeKey, Value};

const TYPE_KEY: &str = "TypeKey";

impl<'a> Table<'a> {
    /// Makes a value of the game's own type. Text may be borrowed from the pack.
    ///
    /// A reference gives its target's ID, or a [`TypeKey`] where that is asked for.
    pub fn deserialize<T: Deserialize<'a>>(self) -> Result<T, Error> {
        T::deserialize(Value::Table(self))
    }

    fn members(self) -> MapDeserializer<'a, impl Iterator<Item = (Key<'a>, Member<'a>)>, Error> {
        MapDeserializer::new(self.iter().enumerate().map(move |(position, (name, value))| {
            (
                Key(self.key_type(position).map_or(Value::String(name), Value::Reference)),
                Member { name, value },
            )
        }))
    }
}

impl<'a> Deserializer<'a> for Value<'a> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        match self {
            Self::Boolean(boolean) => visitor.visit_bool(boolean),
            Self::Integer(integer) => visitor.visit_i64(integer),
            Self::Float(float) => visitor.visit_f64(float),
            Self::Array(array) => SeqDeserializer::new(array.iter()).deserialize_any(visitor),
            Self::Table(table) => table.members().deserialize_any(visitor),
            _ => visitor.visit_borrowed_str(
                self.as_str().ok_or_else(|| Error::custom("a value of an unknown kind"))?,
            ),
        }
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self {
            Self::Reference(target) if name == TYPE_KEY => visitor.visit_u64(target.key().0),
            _ => visitor.visit_newtype_struct(self),
        }
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match (self, self.as_str()) {
            (Self::Table(table), _) => {
                visitor.visit_enum(MapAccessDeserializer::new(table.members()))
            }
            (_, Some(variant)) => visitor.visit_enum(variant.into_deserializer()),
            _ => self.deserialize_any(visitor),
        }
    }

    forward_to_deserialize_any! {
        <V: Visitor<'a>>
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

/// The key of a table's member. It is stored as text even if it is a number.
struct Key<'a>(Value<'a>);

/// The value of a table's member, which puts its name before any error.
struct Member<'a> {
    name: &'a str,
    value: Value<'a>,
}

/// Implements the methods that [`Value`] tells apart by passing them on to a value.
macro_rules! pass_on {
    (|$this:ident, $result:ident| $value:expr => $finish:expr) => {
        pass_on!(|$this, $result| $value => $finish;
            deserialize_any(), deserialize_option(), deserialize_newtype_struct(name: &'static str),
            deserialize_enum(name: &'static str, variants: &'static [&'static str]));
    };
    (|$this:ident, $result:ident| $value:expr => $finish:expr; $($method:ident($($arg:ident: $type:ty),*)),*) => {$(
        fn $method<V: Visitor<'a>>(self, $($arg: $type,)* visitor: V) -> Result<V::Value, Error> {
            let $this = self;
            let $result = $value.$method($($arg,)* visitor);
            $finish
        }
    )*};
}

impl<'a> Key<'a> {
    fn as_number(&self) -> Value<'a> {
        self.0.as_str().and_then(|text| text.parse().ok()).map_or(self.0, Value::Integer)
    }
}

impl<'a> Deserializer<'a> for Key<'a> {
    type Error = Error;

    pass_on!(|key, result| key.0 => result);
    pass_on!(|key, result| key.as_number() => result;
        deserialize_i8(), deserialize_i16(), deserialize_i32(), deserialize_i64(),
        deserialize_u8(), deserialize_u16(), deserialize_u32(), deserialize_u64());

    forward_to_deserialize_any! {
        <V: Visitor<'a>>
        bool i128 u128 f32 f64 char str string bytes byte_buf unit unit_struct seq tuple tuple_struct
        map struct identifier ignored_any
    }
}

impl<'a> Deserializer<'a> for Member<'a> {
    type Error = Error;

    pass_on!(|member, result| member.value => {
        result.map_err(|error| Error::custom(format_args!("in `{}`: {error}", member.name)))
    });

    forward_to_deserialize_any! {
        <V: Visitor<'a>>
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

macro_rules! own_deserializers {
    ($($type:ident),*) => {$(
        impl<'a> IntoDeserializer<'a> for $type<'a> {
            type Deserializer = Self;

            fn into_deserializer(self) -> Self {
                self
            }
        }
    )*};
}

own_deserializers!(Value, Key, Member);

impl<'a> Deserialize<'a> for TypeKey {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        struct KeyVisitor;

        impl<'a> Visitor<'a> for KeyVisitor {
            type Value = TypeKey;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a reference to a type")
            }

            fn visit_u64<E>(self, key: u64) -> Result<TypeKey, E> {
                Ok(TypeKey(key))
            }
        }
        deserializer.deserialize_newtype_struct(TYPE_KEY, KeyVisitor)
    }
}
