//! A type's rules of placement as JSON.

use groundplan_pack::{
    CellTest, Direction, Footprint, Pack, Part, Requirement, Rotation, Scope, Type, TypeKey,
};
use serde::Serialize;

/// A type's layer and requirements, before any rotation.
#[derive(Clone, Debug, Serialize)]
pub struct RulesJson<'p> {
    layer: Option<&'p str>,
    requirements: Vec<RequirementJson<'p>>,
}

#[derive(Clone, Debug, Serialize)]
struct RequirementJson<'p> {
    scope: &'static str,
    /// Empty for the whole footprint.
    cells: Vec<[i32; 2]>,
    part: &'static str,
    /// `None` for any.
    ground: Option<Vec<&'p str>>,
    stands_on: Vec<&'p str>,
    shares_with: Vec<&'p str>,
}

impl<'p> RulesJson<'p> {
    /// `None` for a type with no rules.
    pub fn new(ty: Type<'p>) -> Option<Self> {
        let (rules, pack) = (ty.rules()?, ty.pack());
        let requirements = match ty.footprint()? {
            Footprint::Square(square) => {
                let cells = square.rotated(Rotation::ZERO).cells();
                rules
                    .requirements(cells, 0, Rotation::ALL.len())
                    .map(|it| RequirementJson::new(it, pack))
                    .collect()
            }
            Footprint::Hex(hex) => {
                let outline = hex.rotated(Direction::ZERO).outline();
                rules
                    .requirements(outline, 0, Direction::ALL.len())
                    .map(|it| RequirementJson::new(it, pack))
                    .collect()
            }
        };
        Some(Self {
            layer: pack.layers().nth(rules.layer().into()).map(|layer| layer.name),
            requirements,
        })
    }

    /// The rules in words, one to a line.
    pub fn in_words(&self) -> Vec<String> {
        let shared = self
            .requirements
            .first()
            .map(|it| it.shares_with.join(", "))
            .filter(|it| !it.is_empty());
        let shared =
            shared.map(|layers| format!(", shares cells with {layers}")).unwrap_or_default();
        let layer = self.layer.map(|layer| format!("layer {layer}{shared}"));
        layer
            .into_iter()
            .chain(self.requirements.iter().filter_map(RequirementJson::in_words))
            .collect()
    }
}

impl<'p> RequirementJson<'p> {
    fn new<P: From<[i32; 2]> + Into<[i32; 2]>>(
        requirement: Requirement<'p, P>,
        pack: &'p Pack<'p>,
    ) -> Self {
        let Requirement { cells, scope, test, .. } = requirement;
        let ground =
            pack.ratings().filter(|&(rating, _)| test.accepts(rating)).map(|(_, name)| name);
        let shared = pack
            .layers()
            .enumerate()
            .filter(|(bit, _)| test.part != Part::Beside && test.excludes >> bit & 1 == 0);
        Self {
            scope: scope.name(),
            cells: cells.take_while(|_| scope != Scope::Footprint).map(Into::into).collect(),
            part: test.part.name(),
            ground: (test.ground != CellTest::ANY_GROUND).then(|| ground.collect()),
            stands_on: test
                .bases
                .iter()
                .filter_map(|key| Some(pack.by_key(TypeKey(key.get()))?.id()))
                .collect(),
            shares_with: shared.map(|(_, layer)| layer.name).collect(),
        }
    }

    fn in_words(&self) -> Option<String> {
        const MAX_LISTED: usize = 12;
        let facts = [
            (self.part == Part::Walkable.name()).then(|| "walkable".to_owned()),
            self.ground.as_ref().map(|ratings| format!("ground {}", ratings.join(" or "))),
            (!self.stands_on.is_empty()).then(|| format!("on {}", self.stands_on.join(" or "))),
        ];
        let cells = match Scope::from_name(self.scope)? {
            Scope::Footprint => "every cell".to_owned(),
            Scope::Any => "some cell beside it".to_owned(),
            Scope::Every => groundplan_compiler::suggest::listing(
                self.cells.iter().map(|[x, y]| format!("({x}, {y})")),
                MAX_LISTED,
            ),
        };
        facts
            .into_iter()
            .flatten()
            .reduce(|all, fact| format!("{all}, {fact}"))
            .map(|facts| format!("{cells}: {facts}"))
    }
}
