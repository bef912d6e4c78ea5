//! Typed values from parsed TOML. Unlike a `Deserialize`, it reports every error and not the first.

use std::{borrow::Cow, ops::Range};

use compact_str::CompactString;
use serde_json::{Map, Value as Json, json};
use toml::de::{DeString, DeTable, DeValue};

use super::toml_syntax;
use crate::base::{Code, Diagnostic, SourceFile, Span, Spanned};

pub(super) type Value<'i> = toml::Spanned<DeValue<'i>>;

/// A type that can be written in TOML, and so can describe itself in a JSON Schema.
pub(super) trait FromToml: Sized {
    /// Reports what is wrong to `reader` when it returns `None`.
    fn read(value: &Value<'_>, reader: &mut Reader<'_>) -> Option<Self>;

    fn schema() -> Json;
}

/// Collects the problems of one file while its values are read.
pub(super) struct Reader<'s> {
    source: &'s SourceFile,
    text: &'s str,
    pub diagnostics: Vec<Diagnostic>,
}

impl<'s> Reader<'s> {
    /// Parses a file, and lets `read` take what it wants from the result.
    pub fn read_file<T>(
        source: &SourceFile,
        read: impl FnOnce(&DeTable<'_>, &mut Reader<'_>) -> T,
    ) -> (T, Vec<Diagnostic>) {
        let ((value, mut problems), mut diagnostics) = toml_syntax::parse(source, |table, text| {
            let mut reader = Reader { source, text, diagnostics: Vec::new() };
            (read(table, &mut reader), reader.diagnostics)
        });
        diagnostics.append(&mut problems);
        (value, diagnostics)
    }

    #[inline]
    pub fn span(&self, range: Range<usize>) -> Span {
        self.source.span(range.start as u32..range.end as u32)
    }

    /// A value as it is written, quotes and all.
    pub fn literal(&self, range: Range<usize>) -> &'s str {
        &self.text[range]
    }

    /// The rest of the file after `range`.
    pub fn text_after(&self, range: Range<usize>) -> &'s str {
        &self.text[range.end..]
    }

    pub fn report(&mut self, problem: Diagnostic, range: Range<usize>) {
        self.diagnostics.push(problem.at(self.span(range)));
    }

    /// Reports a problem and gives no value.
    pub fn fail<T>(&mut self, problem: Diagnostic, range: Range<usize>) -> Option<T> {
        self.report(problem, range);
        None
    }

    pub fn mismatch<T>(&mut self, value: &Value<'_>, expected: &str) -> Option<T> {
        let found = value.get_ref().type_str();
        let article = if found.starts_with(['a', 'i']) { "an" } else { "a" };
        let message = format!("expected {expected}, found {article} {found}");
        self.fail(Code::InvalidValue.error(message, format!("write {expected}")), value.span())
    }

    pub fn table<'v, 'i>(&mut self, value: &'v Value<'i>) -> Option<&'v DeTable<'i>> {
        value.get_ref().as_table().or_else(|| self.mismatch(value, "a table"))
    }

    pub fn unknown_key(&mut self, key: &toml::Spanned<DeString<'_>>, hint: String) {
        let message = format!("unknown key `{}`", key.get_ref());
        self.report(Code::UnknownKey.error(message, hint), key.span());
    }

    /// The string at `range`, which the parser read as `parsed`, as if the file's lines ended in LF.
    pub fn with_unix_line_ends<'v>(&self, parsed: &'v str, range: Range<usize>) -> Cow<'v, str> {
        if !parsed.contains("\r\n") {
            return parsed.into();
        }
        // Parsing it again leaves alone a `\r` that is written as an escape.
        let literal = self.literal(range).replace("\r\n", "\n");
        let again = DeValue::parse(&literal)
            .ok()
            .and_then(|value| Some(value.get_ref().as_str()?.to_owned()));
        again.map_or(parsed.into(), Cow::Owned)
    }
}

/// The JSON Schema of a table with exactly these keys, each with a description and a schema.
pub(super) fn table_schema<'k>(keys: impl IntoIterator<Item = (&'k str, &'k str, Json)>) -> Json {
    let described = keys.into_iter().map(|(key, description, mut schema)| {
        schema["description"] = description.trim().into();
        (key.to_owned(), schema)
    });
    json!({ "type": "object", "properties": described.collect::<Map<_, _>>(), "additionalProperties": false })
}

impl FromToml for bool {
    fn read(value: &Value<'_>, reader: &mut Reader<'_>) -> Option<Self> {
        value.get_ref().as_bool().or_else(|| reader.mismatch(value, "`true` or `false`"))
    }

    fn schema() -> Json {
        json!({ "type": "boolean" })
    }
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl FromToml for $type {
            fn read(value: &Value<'_>, reader: &mut Reader<'_>) -> Option<Self> {
                let digits = value.get_ref().as_integer().or_else(|| reader.mismatch(value, "a whole number"))?;
                Self::from_str_radix(digits.as_str(), digits.radix()).ok().or_else(|| {
                    let hint = format!("write a number from {} to {}", Self::MIN, Self::MAX);
                    reader.fail(Code::InvalidValue.error("this number is out of range", hint), value.span())
                })
            }

            fn schema() -> Json {
                json!({ "type": "integer" })
            }
        }
    )*};
}

integers!(i32, i64);

/// A name: text that is not empty and has no blanks at its ends.
impl FromToml for CompactString {
    fn read(value: &Value<'_>, reader: &mut Reader<'_>) -> Option<Self> {
        let text = value.get_ref().as_str().or_else(|| reader.mismatch(value, "a string"))?;
        name(text, value.span(), reader)
    }

    fn schema() -> Json {
        json!({ "type": "string", "minLength": 1 })
    }
}

impl FromToml for String {
    fn read(value: &Value<'_>, reader: &mut Reader<'_>) -> Option<Self> {
        CompactString::read(value, reader).map(Self::from)
    }

    fn schema() -> Json {
        CompactString::schema()
    }
}

/// Checks text that names something. Blanks around it would be a slip that nobody could see.
pub(super) fn name(
    text: &str,
    range: Range<usize>,
    reader: &mut Reader<'_>,
) -> Option<CompactString> {
    let problem = if text.is_empty() {
        Code::InvalidValue.error("this name is empty", "write a name, or leave the key out")
    } else if text.trim().len() != text.len() || text.contains(char::is_control) {
        let message = "this name has blanks around it or control characters in it";
        Code::InvalidValue.error(message, "remove them")
    } else {
        return Some(text.into());
    };
    reader.fail(problem, range)
}

impl<T: FromToml> FromToml for Vec<T> {
    fn read(value: &Value<'_>, reader: &mut Reader<'_>) -> Option<Self> {
        let items = value.get_ref().as_array().or_else(|| reader.mismatch(value, "an array"))?;
        let mut read = Vec::with_capacity(items.len());
        read.extend(items.iter().filter_map(|item| T::read(item, reader)));
        (read.len() == items.len()).then_some(read)
    }

    fn schema() -> Json {
        json!({ "type": "array", "items": T::schema() })
    }
}

impl FromToml for [i32; 2] {
    fn read(value: &Value<'_>, reader: &mut Reader<'_>) -> Option<Self> {
        match value.get_ref().as_array().map(|items| &items[..]) {
            Some([first, second]) => Some([i32::read(first, reader)?, i32::read(second, reader)?]),
            _ => {
                let problem =
                    Code::InvalidValue.error("expected a pair of numbers", "write it as `[0, 1]`");
                reader.fail(problem, value.span())
            }
        }
    }

    fn schema() -> Json {
        json!({ "type": "array", "items": i32::schema(), "minItems": 2, "maxItems": 2 })
    }
}

impl<T: FromToml> FromToml for Spanned<T> {
    fn read(value: &Value<'_>, reader: &mut Reader<'_>) -> Option<Self> {
        Some(Self { value: T::read(value, reader)?, span: reader.span(value.span()) })
    }

    fn schema() -> Json {
        T::schema()
    }
}

/// The key for a field of a struct, which is written as in `r#type` if it is a keyword of Rust.
#[inline]
pub(super) fn key_name(field: &str) -> &str {
    field.strip_prefix("r#").unwrap_or(field)
}

/// Declares a TOML table with fixed keys, all optional. Doc comments become the schema's text.
macro_rules! toml_table {
    (
        $(#[$meta:meta])*
        $vis:vis struct $name:ident { $($(#[doc = $doc:literal])+ $key:ident: $type:ty,)* }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default)]
        $vis struct $name { $($(#[doc = $doc])+ pub $key: Option<$type>,)* }

        impl $name {
            /// Keeps whatever is sound and reports the rest.
            fn read_keys(table: &toml::de::DeTable<'_>, reader: &mut $crate::syntax::toml_reader::Reader<'_>) -> Self {
                let mut read = Self::default();
                for (key, value) in table {
                    match &**key.get_ref() {
                        $(name if name == $crate::syntax::toml_reader::key_name(stringify!($key)) => read.$key = $crate::syntax::toml_reader::FromToml::read(value, reader),)*
                        _ => reader.unknown_key(key, $crate::base::suggest::hint(key.get_ref(), [$($crate::syntax::toml_reader::key_name(stringify!($key))),*])),
                    }
                }
                read
            }
        }

        impl $crate::syntax::toml_reader::FromToml for $name {
            fn read(
                value: &$crate::syntax::toml_reader::Value<'_>,
                reader: &mut $crate::syntax::toml_reader::Reader<'_>,
            ) -> Option<Self> {
                let before = reader.diagnostics.len();
                let read = Self::read_keys(reader.table(value)?, reader);
                (!$crate::base::Diagnostic::any_error(&reader.diagnostics[before..])).then_some(read)
            }

            fn schema() -> serde_json::Value {
                $crate::syntax::toml_reader::table_schema([$((
                    $crate::syntax::toml_reader::key_name(stringify!($key)),
                    concat!($($doc),+),
                    <$type as $crate::syntax::toml_reader::FromToml>::schema(),
                )),*])
            }
        }
    };
}
