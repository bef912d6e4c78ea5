//! Drafts a schema from the properties that a project already has.

use std::{collections::BTreeMap, fmt::Write};

use groundplan_pack::{Pack, Table, Value};

/// Tables with more different keys than this between them are taken for maps, and not for records.
const MAX_RECORD_FIELDS: usize = 24;

/// The text of a file, unless there is a schema already or there are no properties.
pub fn schema(pack: &Pack<'_>) -> Option<String> {
    let mut draft = Draft { pack, tables: Vec::new() };
    for class in pack.class_names() {
        let tables: Vec<_> = pack.types_in(class).map(|ty| ty.properties()).collect();
        if tables.iter().any(|table| !table.is_empty()) {
            draft.declare("classes", class.to_owned(), &tables);
        }
    }
    draft.tables.sort();
    let intro = "# A draft from the properties that were there. A `?` marks a field that some type lacks.\n";
    let tables = draft
        .tables
        .iter()
        .map(|(group, name, fields)| format!("\n[schema.{group}.{name}]\n{fields}"));
    (pack.schema().len() == 0 && !draft.tables.is_empty())
        .then(|| intro.to_owned() + &tables.collect::<String>())
}

struct Draft<'p> {
    pack: &'p Pack<'p>,
    /// The group, the name and the lines of each class and record.
    tables: Vec<(&'static str, String, String)>,
}

fn by_key<'p>(tables: &[Table<'p>]) -> BTreeMap<&'p str, Vec<Value<'p>>> {
    let mut values = BTreeMap::<_, Vec<_>>::new();
    for (key, value) in tables.iter().copied().flatten() {
        values.entry(key).or_default().push(value);
    }
    values
}

impl<'p> Draft<'p> {
    fn declare(&mut self, group: &'static str, name: String, tables: &[Table<'p>]) {
        let position = self.tables.len();
        self.tables.push((group, name.clone(), String::new()));
        for (key, values) in by_key(tables) {
            let is_bare = |character: char| character.is_ascii_alphanumeric() || character == '_';
            let type_name =
                self.type_of(&format!("{name}_{}", key.replace(|it| !is_bare(it), "_")), &values);
            // A JSON string is valid TOML too.
            let key = if key.chars().all(is_bare) {
                key.to_owned()
            } else {
                serde_json::json!(key).to_string()
            };
            let mark = if values.len() < tables.len() { "?" } else { "" };
            _ = writeln!(self.tables[position].2, "{key} = \"{type_name}{mark}\"");
        }
    }

    /// The type that fits most of `values`. If that is a new record, it is called `record_name`.
    fn type_of(&mut self, record_name: &str, values: &[Value<'p>]) -> String {
        let texts: Vec<_> = values.iter().filter_map(|value| value.as_str()).collect();
        let arrays: Vec<_> = values.iter().filter_map(|value| value.as_array()).collect();
        let tables: Vec<_> = values.iter().filter_map(|value| value.as_table()).collect();
        let count = |is_of_kind: fn(&Value<'_>) -> bool| {
            values.iter().filter(|value| is_of_kind(value)).count()
        };
        let (n_numbers, n_booleans) =
            (count(|it| it.as_f64().is_some()), count(|it| it.as_bool().is_some()));
        let most = [texts.len(), arrays.len(), tables.len(), n_numbers, n_booleans]
            .into_iter()
            .max()
            .unwrap_or(0);
        match most {
            0 => "string".to_owned(),
            _ if most == n_numbers && most == count(|it| it.as_i64().is_some()) => "int".to_owned(),
            _ if most == n_numbers => "float".to_owned(),
            _ if most == n_booleans => "bool".to_owned(),
            _ if most == texts.len() => self.class_of(&texts).unwrap_or("string").to_owned(),
            _ if most == arrays.len() => format!(
                "list<{}>",
                self.type_of(record_name, &Vec::from_iter(arrays.into_iter().flatten()))
            ),
            _ => self.type_of_tables(record_name, &tables),
        }
    }

    fn type_of_tables(&mut self, record_name: &str, tables: &[Table<'p>]) -> String {
        let (keys, values): (Vec<_>, Vec<_>) = by_key(tables).into_iter().unzip();
        let values = values.concat();
        // The tables of a record mostly have the same keys.
        let is_sparse =
            keys.len() > MAX_RECORD_FIELDS || 2 * values.len() <= keys.len() * tables.len();
        let is_uniform = values.windows(2).all(|pair| {
            std::mem::discriminant(&pair[0]) == std::mem::discriminant(&pair[1])
                || pair.iter().all(|it| it.as_f64().is_some())
        });
        if let Some(key) =
            self.class_of(&keys).or(is_sparse.then_some("string")).filter(|_| is_uniform)
        {
            return format!("map<{key}, {}>", self.type_of(record_name, &values));
        }
        let folded = |name: &str| name.replace('_', "").to_ascii_lowercase();
        let mut name = record_name.to_owned();
        while self
            .pack
            .class_names()
            .chain(self.tables.iter().map(|it| it.1.as_str()))
            .any(|other| folded(other) == folded(&name))
        {
            name.push('2');
        }
        self.declare("records", name.clone(), tables);
        name
    }

    /// The class in which every one of `ids` is spelt exactly so. A label such as "Mill" is no ID.
    fn class_of(&self, ids: &[&str]) -> Option<&'p str> {
        let is_id = |class, id: &str| self.pack.find(class, id).is_some_and(|ty| ty.id() == id);
        self.pack
            .class_names()
            .find(|class| !ids.is_empty() && ids.iter().all(|id| is_id(class, id)))
    }
}
