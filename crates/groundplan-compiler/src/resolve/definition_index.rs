//! The definitions of all files in one order, and which extends which.

use std::{
    hash::{BuildHasher, Hash, Hasher},
    iter, ptr,
};

use foldhash::{HashMap, fast::FixedState};
use groundplan_pack::TypeKey;
use groundplan_westwood::ancestry::{self, Fault, FaultyLink};

use super::budget::check_type_count;
use crate::{
    base::{Code, Diagnostic, limits::MAX_GENERATIONS, over_limit, suggest},
    model::duplicate_id,
    schema::Schema,
    syntax::{Definition, Input},
};

pub(super) struct DefinitionIndex<'a> {
    /// The first definition of each type, by class and then ID in lower case. No arrangement of the
    /// files can change that order.
    pub definitions: Vec<&'a Definition>,
    /// The number of each one's class.
    pub class_numbers: Vec<u16>,
    /// The position of each one's parent, if that is a definition and the link is sound.
    pub parents: Vec<Option<usize>>,
    /// The positions of those without such a parent, then of their heirs, and so on.
    pub generations: Vec<Vec<usize>>,
    /// Whether part of some file could not be read, so that any type might have been in it.
    pub is_incomplete: bool,
    /// The tables in patches, in order, for each position that has any. The first definition is among
    /// them if it stands in a patch too.
    patches: HashMap<usize, Vec<&'a Definition>>,
    positions: HashMap<TypeKey, usize>,
    /// Whether each one is abstract.
    templates: Vec<bool>,
}

/// A definition, with what is needed to sort it.
struct Ranked<'a> {
    order: (u16, u128),
    is_patch: bool,
    definition: &'a Definition,
}

impl<'a> DefinitionIndex<'a> {
    pub fn new(
        input: &'a Input,
        schema: &Schema,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Self, Box<Diagnostic>> {
        let all = sorted(input, schema, diagnostics)?;
        let mut index = Self {
            definitions: Vec::with_capacity(all.len()),
            class_numbers: Vec::with_capacity(all.len()),
            parents: Vec::new(),
            generations: Vec::new(),
            is_incomplete: input.toml_files().any(|file| file.is_incomplete()),
            patches: HashMap::default(),
            templates: Vec::with_capacity(all.len()),
            positions: HashMap::with_capacity_and_hasher(all.len(), Default::default()),
        };
        for Ranked { order: (class, _), is_patch, definition } in all {
            let position =
                *index.positions.entry(definition.key).or_insert(index.definitions.len());
            match index.definitions.get(position) {
                None => {
                    index.definitions.push(definition);
                    index.class_numbers.push(class);
                    index.templates.push(false);
                }
                Some(first)
                    if is_patch && first.id.value.eq_ignore_ascii_case(&definition.id.value) => {}
                Some(first) => {
                    let class_name = &schema.shapes[usize::from(class)].name;
                    diagnostics
                        .push(duplicate_id(class_name, &first.id, &definition.id).about(first.key));
                    continue;
                }
            }
            if let Some(is_abstract) = definition.is_abstract {
                index.templates[position] = is_abstract;
            }
            if is_patch {
                index.patches.entry(position).or_default().push(definition);
            }
        }
        index.link(diagnostics);
        Ok(index)
    }

    #[inline]
    pub fn position(&self, key: TypeKey) -> Option<usize> {
        self.positions.get(&key).copied()
    }

    /// Whether a definition makes the type, as opposed to an INI file. A patch can do either.
    #[inline]
    pub fn declares(&self, key: TypeKey) -> bool {
        self.position(key).is_some_and(|position| !self.is_only_patched(position))
    }

    #[inline]
    fn patches(&self, position: usize) -> &[&'a Definition] {
        if self.patches.is_empty() {
            &[]
        } else {
            self.patches.get(&position).map_or(&[], Vec::as_slice)
        }
    }

    #[inline]
    pub fn is_patched(&self, position: usize) -> bool {
        !self.patches(position).is_empty()
    }

    /// Whether all of a type's tables stand in patches.
    #[inline]
    pub fn is_only_patched(&self, position: usize) -> bool {
        self.patches(position)
            .first()
            .is_some_and(|&first| ptr::eq(first, self.definitions[position]))
    }

    /// The tables of one type, in the order in which they apply.
    #[inline]
    pub fn layers(&self, position: usize) -> impl DoubleEndedIterator<Item = &'a Definition> {
        let first = (!self.is_only_patched(position)).then_some(self.definitions[position]);
        first.into_iter().chain(self.patches(position).iter().copied())
    }

    /// The last table of a type that has `extends`.
    #[inline]
    pub fn extending_layer(&self, position: usize) -> Option<&'a Definition> {
        self.layers(position).rfind(|layer| layer.parent_key.is_some())
    }

    #[inline]
    pub fn is_template(&self, position: usize) -> bool {
        self.templates[position]
    }

    pub fn of_class(&self, class: usize) -> &[&'a Definition] {
        let count_below =
            |limit| self.class_numbers.partition_point(|&number| usize::from(number) < limit);
        &self.definitions[count_below(class)..count_below(class + 1)]
    }

    /// A hash of all that a reference to a definition depends on.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = FixedState::default().build_hasher();
        for (position, definition) in self.definitions.iter().enumerate() {
            (definition.key, &*definition.id.value, self.is_template(position)).hash(&mut hasher);
        }
        hasher.finish()
    }

    /// The tables of the type at `position` and then of its ancestors, the last to apply first.
    pub fn lineage(&self, position: usize) -> impl Iterator<Item = &'a Definition> {
        iter::successors(Some(position), |&heir| self.parents[heir])
            .flat_map(|position| self.layers(position).rev())
    }

    fn link(&mut self, diagnostics: &mut Vec<Diagnostic>) {
        let parent_of = |heir| self.position(self.extending_layer(heir)?.parent_key?);
        self.parents = (0..self.definitions.len()).map(parent_of).collect();
        let ancestry = ancestry::check(self.parents.len(), |heir| &self.parents[heir..=heir]);
        for FaultyLink { heir, fault, .. } in ancestry.faulty_links {
            let parent = self.parents[heir].take().unwrap_or(heir);
            let (culprit, error) = match fault {
                Fault::Cycle => {
                    let circle = suggest::listing(self.lineage(parent).map(|member| &member.id), 8);
                    let message = format!("these types extend each other in a circle: {circle}");
                    (parent, Code::InheritanceCycle.error(message, "remove one link"))
                }
                Fault::TooDeep => {
                    let what = "there are too many generations of `extends`";
                    (heir, over_limit(what, MAX_GENERATIONS, "shorten the chain"))
                }
            };
            let culprit = self.extending_layer(culprit).unwrap_or(self.definitions[culprit]);
            diagnostics.push(
                error
                    .at(culprit.parent().map_or(culprit.id.span, |name| name.span))
                    .about(culprit.key),
            );
        }
        self.generations
            .resize(ancestry.generations.iter().max().map_or(0, |last| last + 1), Vec::new());
        for (position, generation) in ancestry.generations.into_iter().enumerate() {
            self.generations[generation].push(position);
        }
    }
}

/// Every definition of a known class, by class and then ID in lower case. Repeats of an ID are in
/// order of file.
fn sorted<'a>(
    input: &'a Input,
    schema: &Schema,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Vec<Ranked<'a>>, Box<Diagnostic>> {
    let mut all = Vec::with_capacity(input.toml_files().map(|file| file.definitions.len()).sum());
    for (number, file) in input.toml_files_in_order().into_iter().enumerate() {
        let is_patch = number >= input.definitions.len();
        let ranked = |class: u16, definition: &'a Definition| Ranked {
            order: (class, definition.rank),
            is_patch,
            definition,
        };
        all.extend(
            file.definitions.iter().map(|definition| ranked(definition.class as u16, definition)),
        );
        for custom in &file.custom_classes {
            if let Some(class) = schema.custom_class(&custom.name.value) {
                diagnostics.extend_from_slice(&custom.diagnostics);
                all.extend(
                    custom.definitions.iter().map(|definition| ranked(class as u16, definition)),
                );
            } else if !schema.is_incomplete {
                diagnostics.push(unknown_class(&custom.name.value, schema).at(custom.name.span));
            }
        }
        check_type_count(all.len())?;
    }
    // Each file's definitions are mostly in order already, which the stable sort makes use of.
    all.sort_by(|a, b| {
        let [a_id, b_id] =
            [a, b].map(|it| || it.definition.id.value.iter().map(u8::to_ascii_lowercase));
        a.order.cmp(&b.order).then_with(|| a_id().cmp(b_id()))
    });
    Ok(all)
}

fn unknown_class(name: &str, schema: &Schema) -> Diagnostic {
    let classes = schema.classes().iter().map(|class| class.name.as_str());
    let hint = suggest::guess(name, classes.chain(["schema"])).unwrap_or_else(|| {
        format!("declare it with `[schema.classes.{name}]`; if this file holds no definitions, add it to the manifest's `ignore`")
    });
    Code::UnknownKey.error(format!("unknown class `{name}`"), hint)
}
