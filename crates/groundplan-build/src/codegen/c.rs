//! The header that `--c-header` writes. Its types are built on the `gp_node_` functions.

use std::fmt::Write;

use foldhash::HashMap;
use groundplan_compiler::{Schema, Shape, ShapeKind, ValueType};
use groundplan_pack::Pack;

use super::names::{Scope, camel_case, constants, plain, schema_lines};
use crate::render::printable;

/// One macro for each type.
pub(super) fn keys(pack: &Pack<'_>) -> String {
    let mut code =
        "#ifndef GROUNDPLAN_KEYS_H\n#define GROUNDPLAN_KEYS_H\n\n#include <stdint.h>\n\n"
            .to_owned();
    for class in pack.class_names() {
        // Without the underscore, so that the particle `SYSTEM_A` cannot meet the particle system `A`.
        let prefix = class.replace('_', "").to_ascii_uppercase();
        for (name, ty) in constants(pack, class) {
            _ = writeln!(code, "#define GP_KEY_{prefix}_{name} UINT64_C(0x{})", ty.key());
        }
    }
    code + "\n#endif\n"
}

/// A type and its functions for each class, record, enum, list and map, or nothing if there is no schema.
pub(super) fn types(pack: &Pack<'_>, schema: &Schema) -> String {
    if schema.is_empty() {
        return String::new();
    }
    let mut header = Header {
        schema,
        scope: Scope::without(&["GD_SCHEMA"]),
        types: HashMap::default(),
        enum_names: HashMap::default(),
        declarations: String::new(),
        functions: String::new(),
    };
    for (number, shape) in schema.shapes_in_use() {
        match shape.kind {
            ShapeKind::Class => header.class(number, shape),
            ShapeKind::Record => header.fields(&ValueType::Record(number), shape),
            ShapeKind::Enum => _ = header.c_type(&ValueType::Enum(number)),
        }
    }
    let lines: String =
        schema_lines(pack).map(|line| format!(" \\\n    {}", literal(&line))).collect();
    format!(
        "
/* The types of the schema. They appear if groundplan.h is included first. */
#if defined(GROUNDPLAN_H) && !defined(GD_SCHEMA)

/* What this header expects of a pack. Give it to gp_live_open_for or gp_pack_check_schema. */
#define GD_SCHEMA \"\"{lines}

{}{}
#endif
",
        header.declarations, header.functions
    )
}

/// A string literal. Every byte that could mean something else is written in octal.
fn literal(text: &str) -> String {
    let escape = |byte: u8| match byte {
        b'\t' => "\\t".to_owned(),
        b'\n' => "\\n".to_owned(),
        b'?' => "\\?".to_owned(),
        b' '..=b'~' if !b"\"\\".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", text.bytes().map(escape).collect::<String>())
}

/// How a type of the schema appears in C.
#[derive(Clone)]
struct CType {
    name: String,
    /// What the names of its functions start with.
    prefix: String,
    /// The function that makes one from a `GpNode`.
    from_node: String,
}

struct Header<'s> {
    schema: &'s Schema,
    scope: Scope,
    /// By the schema's spelling.
    types: HashMap<String, CType>,
    /// For the C name of each enum, the function that lists its values.
    enum_names: HashMap<String, String>,
    declarations: String,
    functions: String,
}

impl Header<'_> {
    /// Adds a function that returns `result`, and returns the name that it got.
    fn function(
        &mut self,
        result_type: &str,
        name: String,
        parameters: &str,
        result: &str,
    ) -> String {
        let name = self.scope.claim(name);
        _ = writeln!(
            self.functions,
            "static inline {result_type} {name}({parameters}) {{ return {result}; }}"
        );
        name
    }

    fn class(&mut self, number: usize, shape: &Shape) {
        let (CType { name, prefix, from_node }, class) =
            (self.c_type(&ValueType::Reference(number)), literal(&shape.name));
        self.function(
            &name,
            format!("{prefix}_find"),
            "const GpPack *pack, GpKey key",
            &format!("{from_node}(gp_node_of_key(pack, {class}, key))"),
        );
        self.function(
            &name,
            format!("{prefix}_at"),
            "const GpPack *pack, size_t index",
            &format!("{from_node}(gp_node_of_index(pack, {class}, index))"),
        );
        self.function(
            "size_t",
            format!("{prefix}_count"),
            "const GpPack *pack",
            &format!("gp_pack_class_size(pack, {class})"),
        );
        self.fields(&ValueType::Reference(number), shape);
    }

    fn fields(&mut self, owner: &ValueType, shape: &Shape) {
        let owner = self.c_type(owner);
        let this = format!("{} self", owner.name);
        for field in &shape.fields {
            let (value, word) =
                (self.c_type(&field.value_type), plain(&field.name.value).to_ascii_lowercase());
            let node = format!("gp_node_member(self.node, {})", literal(&field.name.value));
            if let Some(doc) = &field.doc {
                let doc = printable(&doc.replace('\n', " "))
                    .replace("*/", "* /")
                    .replace("/*", "/ *")
                    .replace("??", "? ?");
                _ = writeln!(self.functions, "/* {doc} */");
            }
            self.function(
                &value.name,
                format!("{}_{word}", owner.prefix),
                &this,
                &format!("{}({node})", value.from_node),
            );
            if field.is_optional {
                self.function(
                    "bool",
                    format!("{}_has_{word}", owner.prefix),
                    &this,
                    &format!("gp_node_exists({node})"),
                );
            }
        }
    }

    /// The C type for a type of the schema, which is declared the first time that it is asked for.
    fn c_type(&mut self, value_type: &ValueType) -> CType {
        let spelling = self.schema.type_name(value_type).to_string();
        let built_in = |name: &str, from_node: &str| CType {
            name: name.to_owned(),
            prefix: String::new(),
            from_node: from_node.to_owned(),
        };
        match value_type {
            ValueType::Boolean => built_in("bool", "gp_node_boolean"),
            ValueType::Integer => built_in("int64_t", "gp_node_integer"),
            ValueType::Float => built_in("double", "gp_node_number"),
            ValueType::String => built_in("GpText", "gp_node_text"),
            _ if self.types.contains_key(&spelling) => self.types[&spelling].clone(),
            _ => {
                let declared = self.declare(value_type, &spelling);
                self.types.insert(spelling, declared.clone());
                declared
            }
        }
    }

    fn declare(&mut self, value_type: &ValueType, spelling: &str) -> CType {
        let name = self.scope.claim(format!("Gd{}", camel_case(spelling)));
        let words: Vec<_> =
            spelling.split(['<', '>', ',', ' ']).filter(|word| !word.is_empty()).collect();
        let prefix = format!("gd_{}", words.join("_").to_ascii_lowercase());
        let from_node = self.scope.claim(format!("{prefix}_from_node"));
        let declared = CType { name, prefix, from_node };
        let CType { name, from_node, .. } = &declared;
        if let ValueType::Enum(shape) = *value_type {
            self.enumeration(&declared, &self.schema.shapes()[shape]);
            return declared;
        }
        _ = writeln!(self.declarations, "typedef struct {{ GpNode node; }} {name};");
        _ = writeln!(
            self.declarations,
            "static inline {name} {from_node}(GpNode node) {{ {name} value = {{node}}; return value; }}\n"
        );
        match value_type {
            ValueType::List(item) => self.items(&declared, item),
            ValueType::Map(key, value) => {
                self.items(&declared, value);
                self.keys(&declared, key, value);
            }
            _ => {}
        }
        declared
    }

    fn enumeration(&mut self, CType { name, prefix, from_node }: &CType, shape: &Shape) {
        let constant =
            |value: &_| self.scope.claim(format!("{prefix}_{}", plain(value)).to_ascii_uppercase());
        let constants: Vec<_> =
            shape.values.iter().map(|value| value.as_str()).map(constant).collect();
        let literals: Vec<_> = shape.values.iter().map(|value| literal(value)).collect();
        let (names, count) = (self.scope.claim(format!("{prefix}_names")), literals.len());
        _ = writeln!(self.declarations, "typedef enum {{ {} }} {name};", constants.join(", "));
        _ = writeln!(
            self.declarations,
            "static inline const char *const *{names}(void) {{ static const char *const names[] = {{ {} }}; return names; }}",
            literals.join(", ")
        );
        _ = writeln!(
            self.declarations,
            "static inline {name} {from_node}(GpNode node) {{ return ({name})gp_node_choice(node, {names}(), {count}); }}\n"
        );
        self.enum_names.insert(name.clone(), names);
    }

    /// The functions that go through a list, or through the values of a map.
    fn items(&mut self, CType { name, prefix, .. }: &CType, item: &ValueType) {
        let item = self.c_type(item);
        self.function(
            "size_t",
            format!("{prefix}_count"),
            &format!("{name} self"),
            "gp_node_count(self.node)",
        );
        let result = format!("{}(gp_node_item(self.node, index))", item.from_node);
        self.function(
            &item.name,
            format!("{prefix}_at"),
            &format!("{name} self, size_t index"),
            &result,
        );
    }

    fn keys(
        &mut self,
        CType { name, prefix, .. }: &CType,
        key_type: &ValueType,
        value: &ValueType,
    ) {
        let (key, value) = (self.c_type(key_type), self.c_type(value));
        let result = format!("{}(gp_node_item_key(self.node, index))", key.from_node);
        self.function(
            &key.name,
            format!("{prefix}_key_at"),
            &format!("{name} self, size_t index"),
            &result,
        );
        let (query, node) = match key_type {
            ValueType::Reference(_) => {
                ("GpKey", "gp_node_member_by_key(self.node, key)".to_owned())
            }
            ValueType::Integer => {
                ("int64_t", "gp_node_member_by_number(self.node, key)".to_owned())
            }
            ValueType::Enum(_) => {
                let names = &self.enum_names[&key.name];
                (key.name.as_str(), format!("gp_node_member(self.node, {names}()[key])"))
            }
            _ => ("const char *", "gp_node_member(self.node, key)".to_owned()),
        };
        let parameters = format!("{name} self, {query} key");
        self.function(
            "bool",
            format!("{prefix}_has"),
            &parameters,
            &format!("gp_node_exists({node})"),
        );
        self.function(
            &value.name,
            format!("{prefix}_get"),
            &parameters,
            &format!("{}({node})", value.from_node),
        );
    }
}
