//! The definitions of all files in one order, and which extends which.

use std::iter;

use foldhash::HashMap;
use groundplan_pack::TypeKey;
use groundplan_westwood::ancestry::{self, Fault, FaultyLink};

use super::budget::check_type_count;
use crate::{
    base::{Code, Diagnostic, limits::MAX_GENERATIONS, over_limit, suggest},
    model::duplicate_id,
    syntax::{Definition, Input},
};

pub(super) struct DefinitionIndex<'a> {
    /// By class and then ID in lower case, which no arrangement of the files can change.
    pub definitions: Vec<&'a Definition>,
    /// The position of each one's parent, if that is a definition and the link is sound.
    pub parents: Vec<Option<usize>>,
    /// The positions of those without such a parent, then of their heirs, and so on.
    pub generations: Vec<Vec<usize>>,
    /// Whether part of some file could not be read, so that any type might have been in it.
    pub is_incomplete: bool,
    positions: HashMap<TypeKey, usize>,
}

impl<'a> DefinitionIndex<'a> {
    pub fn new(
        input: &'a Input,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Self, Box<Diagnostic>> {
        let n_definitions = input.definitions.iter().map(|file| file.definitions.len()).sum();
        check_type_count(n_definitions)?;
        let mut index = Self {
            definitions: Vec::with_capacity(n_definitions),
            parents: Vec::new(),
            generations: Vec::new(),
            is_incomplete: input.definitions.iter().any(|file| file.is_incomplete()),
            positions: HashMap::with_capacity_and_hasher(n_definitions, Default::default()),
        };
        for definition in sorted(input) {
            let position =
                *index.positions.entry(definition.key).or_insert(index.definitions.len());
            match index.definitions.get(position) {
                None => index.definitions.push(definition),
                Some(first) => diagnostics.push(
                    duplicate_id(definition.class, &first.id, &definition.id).about(first.key),
                ),
            }
        }
        index.link(diagnostics);
        Ok(index)
    }

    #[inline]
    pub fn declares(&self, key: TypeKey) -> bool {
        self.positions.contains_key(&key)
    }

    /// The definition at `position`, its parent, and so on.
    pub fn lineage(&self, position: usize) -> impl Iterator<Item = &'a Definition> {
        iter::successors(Some(position), |&heir| self.parents[heir])
            .map(|position| self.definitions[position])
    }

    fn link(&mut self, diagnostics: &mut Vec<Diagnostic>) {
        let parent_of = |heir: &&Definition| self.positions.get(&heir.parent_key?).copied();
        self.parents = self.definitions.iter().map(parent_of).collect();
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
            let culprit = self.definitions[culprit];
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

/// Every definition, by class and then ID in lower case. Repeats of an ID are in order of file.
fn sorted(input: &Input) -> impl Iterator<Item = &Definition> {
    let mut files: Vec<_> = input.definitions.iter().collect();
    files.sort_unstable_by_key(|file| file.source.path());
    let all = files.into_iter().flat_map(|file| &file.definitions);
    let mut ranked: Vec<_> = all.map(|definition| (definition.rank, definition)).collect();
    // Each file's definitions are mostly in order already, which the stable sort makes use of.
    ranked.sort_by(|(a_rank, a), (b_rank, b)| {
        let [a_id, b_id] = [a, b].map(|it| || it.id.value.iter().map(u8::to_ascii_lowercase));
        a_rank.cmp(b_rank).then_with(|| a_id().cmp(b_id()))
    });
    ranked.into_iter().map(|(_, definition)| definition)
}
