//! The file that `--rust` writes. It is built on `groundplan_pack::typed`.

use std::fmt::Write;

use foldhash::HashMap;
use groundplan_compiler::{Schema, SchemaField, Shape, ShapeKind, ValueType};
use groundplan_pack::Pack;

use super::names::{Scope, camel_case, constants, plain, schema_lines};

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else enum \
    extern false final fn for gen if impl in let loop macro match mod move mut override priv pub ref \
    return self static struct super trait true try type typeof unsafe unsized use virtual where while \
    yield";
/// The names that the generated types must leave to other things.
const RESERVED_TYPES: [&str; 7] = ["Data", "N", "Option", "Result", "Self", "SCHEMA", "TypeKey"];

fn without_keywords() -> Scope {
    Scope::without(&KEYWORDS.split_whitespace().collect::<Vec<_>>())
}

/// One module for each class, with a `TypeKey` for each type.
pub(super) fn keys(pack: &Pack<'_>) -> String {
    let (mut code, mut modules) = (String::new(), without_keywords());
    for class in pack.class_names().filter(|class| pack.types_in(class).len() > 0) {
        let module = modules.claim(class.to_ascii_lowercase());
        _ = writeln!(code, "\n/// Keys of the `{class}` class.\n#[allow(dead_code, missing_docs)]");
        _ = writeln!(code, "pub mod {module} {{\n    use super::TypeKey;\n");
        for (name, ty) in constants(pack, class) {
            let guard =
                if name.starts_with(|first: char| first.is_ascii_digit()) { "_" } else { "" };
            _ = writeln!(code, "    pub const {guard}{name}: TypeKey = TypeKey(0x{});", ty.key());
        }
        code.push_str("}\n");
    }
    code
}

/// A type for each class, record and enum, or nothing if there is no schema.
pub(super) fn types(pack: &Pack<'_>, schema: &Schema) -> String {
    if schema.is_empty() {
        return String::new();
    }
    let mut scope = Scope::without(&RESERVED_TYPES);
    let entries = schema.entries();
    let generator = Generator {
        type_names: schema
            .shapes()
            .iter()
            .map(|shape| scope.claim(camel_case(&shape.name)))
            .collect(),
        entries: entries.iter().map(|entry| (entry.shape, entry.name)).zip(0..).collect(),
    };
    let lines: String = schema_lines(pack).map(|line| format!("    {line:?},\n")).collect();
    let mut items = format!(
        "use super::groundplan_pack::{{self, typed}};

const N: usize = {};

/// What this code expects of a pack. Give it to `LivePack::open_for`.
pub const SCHEMA: &str = concat!(
{lines});

/// A pack that fits the schema.
pub type Data<'a> = typed::Data<'a, N>;

/// Checks that `pack` fits the schema, and finds its fields.
pub fn data<'a>(pack: &'a groundplan_pack::Pack<'a>) -> Result<Data<'a>, groundplan_pack::Mismatch<'static>> {{
    Data::new(pack, SCHEMA)
}}
",
        entries.len()
    );
    for (number, shape) in schema.shapes_in_use() {
        items += &match shape.kind {
            ShapeKind::Class => generator.class(number, shape),
            ShapeKind::Record => generator.record(number, shape),
            ShapeKind::Enum => generator.enumeration(number, shape),
        };
    }
    let indented =
        |line: &str| if line.is_empty() { "\n".to_owned() } else { format!("    {line}\n") };
    format!(
        "
#[allow(unused_imports)]
pub use _types::*;

#[allow(dead_code, missing_docs, non_camel_case_types, non_snake_case, clippy::all, clippy::pedantic)]
mod _types {{
{}}}
",
        items.lines().map(indented).collect::<String>()
    )
}

struct Generator<'s> {
    /// By the position of the shape.
    type_names: Vec<String>,
    /// The number of the line in `SCHEMA` for each shape and name.
    entries: HashMap<(usize, &'s str), usize>,
}

impl Generator<'_> {
    fn class(&self, number: usize, shape: &Shape) -> String {
        let (name, entry) = (&self.type_names[number], self.entries[&(number, "")]);
        format!(
            "
/// A type of the class `{}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct {name}<'a>(typed::Object<'a, N>);

impl<'a> {name}<'a> {{{}}}

impl<'a> typed::Class<'a, N> for {name}<'a> {{
    const ENTRY: usize = {entry};

    #[inline]
    fn wrap(object: typed::Object<'a, N>) -> Self {{
        Self(object)
    }}
}}

impl<'a> ::core::ops::Deref for {name}<'a> {{
    type Target = typed::Object<'a, N>;

    #[inline]
    fn deref(&self) -> &Self::Target {{
        &self.0
    }}
}}
",
            shape.name,
            self.accessors(number, shape)
        )
    }

    fn record(&self, number: usize, shape: &Shape) -> String {
        let name = &self.type_names[number];
        format!(
            "
/// The record `{}`.
#[derive(Clone, Copy, Debug)]
pub struct {name}<'a>(typed::Record<'a, N>);

impl<'a> {name}<'a> {{{}}}

impl<'a> typed::Read<'a, N> for {name}<'a> {{
    #[inline]
    fn read(data: &'a Data<'a>, value: Option<groundplan_pack::Value<'a>>) -> Self {{
        Self(typed::Read::read(data, value))
    }}
}}
",
            shape.name,
            self.accessors(number, shape)
        )
    }

    fn accessors(&self, number: usize, shape: &Shape) -> String {
        let (mut code, mut methods) = (String::new(), without_keywords());
        for field in &shape.fields {
            let method = methods.claim(plain(&field.name.value).to_ascii_lowercase());
            let body = body(shape.kind, field, self.entries[&(number, field.name.value.as_str())]);
            let value_type = self.spell(&field.value_type);
            let result =
                if field.is_optional { format!("Option<{value_type}>") } else { value_type };
            code.extend(field.doc.iter().map(|doc| format!("\n    #[doc = {doc:?}]")));
            _ = writeln!(
                code,
                "\n    #[inline]\n    pub fn {method}(self) -> {result} {{\n        {body}\n    }}"
            );
        }
        code
    }

    fn enumeration(&self, number: usize, shape: &Shape) -> String {
        let (name, mut scope) = (&self.type_names[number], Scope::without(&["Self", "ALL"]));
        let variants: Vec<_> =
            shape.values.iter().map(|value| scope.claim(camel_case(value))).collect();
        let declared: String = variants.iter().map(|variant| format!("    {variant},\n")).collect();
        let all: Vec<_> = variants.iter().map(|variant| format!("Self::{variant}")).collect();
        format!(
            "
/// The enum `{}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum {name} {{
{declared}}}

impl {name} {{
    /// Every value, in the order of the schema.
    pub const ALL: [Self; {}] = [{}];

    /// The value as the schema spells it.
    pub const fn name(self) -> &'static str {{
        {:?}[self as usize]
    }}
}}

impl<'a> typed::Read<'a, N> for {name} {{
    #[inline]
    fn read(_: &'a Data<'a>, value: Option<groundplan_pack::Value<'a>>) -> Self {{
        let name = value.and_then(|value| value.as_str());
        Self::ALL.into_iter().find(|value| Some(value.name()) == name).unwrap_or(Self::ALL[0])
    }}
}}

impl<'a> typed::Key<'a, N> for {name} {{
    type Query<'q> = Self;

    fn find(table: groundplan_pack::Table<'a>, query: Self) -> Option<groundplan_pack::Value<'a>> {{
        table.get(query.name())
    }}

    fn first(data: &'a Data<'a>, _: groundplan_pack::Table<'a>, text: &'a str) -> Self {{
        typed::Read::read(data, Some(groundplan_pack::Value::String(text)))
    }}
}}
",
            shape.name,
            all.len(),
            all.join(", "),
            shape.values
        )
    }

    fn spell(&self, value_type: &ValueType) -> String {
        match value_type {
            ValueType::Boolean => "bool".to_owned(),
            ValueType::Integer => "i64".to_owned(),
            ValueType::Float => "f64".to_owned(),
            ValueType::String => "&'a str".to_owned(),
            ValueType::File => "groundplan_pack::File<'a>".to_owned(),
            ValueType::Reference(shape) | ValueType::Record(shape) => {
                format!("{}<'a>", self.type_names[*shape])
            }
            ValueType::Enum(shape) => self.type_names[*shape].clone(),
            ValueType::List(item) => format!("typed::List<'a, N, {}>", self.spell(item)),
            ValueType::Map(key, value) => {
                format!("typed::Map<'a, N, {}, {}>", self.spell(key), self.spell(value))
            }
        }
    }
}

/// The code that reads a field. A class's numbers and references lie in its slots themselves.
fn body(owner: ShapeKind, field: &SchemaField, entry: usize) -> String {
    match (owner, &field.value_type, field.is_optional) {
        (ShapeKind::Class, ValueType::Boolean, false) => format!("self.0.slot({entry}) != 0"),
        (ShapeKind::Class, ValueType::Integer, false) => format!("self.0.slot({entry}) as i64"),
        (ShapeKind::Class, ValueType::Float, false) => {
            format!("f64::from_bits(self.0.slot({entry}))")
        }
        (ShapeKind::Class, ValueType::Reference(_), false) => format!("self.0.reference({entry})"),
        (ShapeKind::Class, ValueType::Reference(_), true) => {
            format!("self.0.optional_reference({entry})")
        }
        _ => format!("self.0.field({entry})"),
    }
}
