//! Looks up the layers and ratings that a rule of placement names.

use compact_str::CompactString;

use super::key_reader::Reader;
use crate::{
    base::{Code, Span, Spanned, suggest},
    model::Rule,
    syntax::WrittenRule,
};

pub(super) fn resolve(reader: &mut Reader<'_, '_>, rule: &WrittenRule, span: Span) -> Option<Rule> {
    Some(match rule {
        WrittenRule::Complete(rule) => rule.clone(),
        WrittenRule::Layer(name) => {
            let layers =
                reader.context.settings.grids.layers.iter().map(|layer| layer.name.as_str());
            Rule::Layer(position(reader, "layer", name, span, layers)? as u8)
        }
        WrittenRule::Ratings(names) => Rule::Ratings(ratings(reader, names)),
        WrittenRule::RatingsAt(groups) => Rule::RatingsAt(
            groups.iter().map(|(cells, names)| (cells.clone(), ratings(reader, names))).collect(),
        ),
    })
}

fn ratings(reader: &mut Reader<'_, '_>, names: &[Spanned<CompactString>]) -> u32 {
    let known = reader.context.settings.zones.ratings.iter().map(|name| &**name);
    let positions = names
        .iter()
        .filter_map(|name| position(reader, "rating", &name.value, name.span, known.clone()));
    positions.fold(0, |mask, position| mask | 1 << position)
}

fn position<'k>(
    reader: &mut Reader<'_, '_>,
    what: &str,
    name: &str,
    span: Span,
    known: impl Iterator<Item = &'k str> + Clone,
) -> Option<usize> {
    let position = known.clone().position(|it| it.eq_ignore_ascii_case(name));
    if position.is_none() {
        let hint = suggest::guess(name, known)
            .unwrap_or_else(|| format!("add it to the manifest's `{what}s`"));
        reader.report(Code::InvalidValue.error(format!("unknown {what} `{name}`"), hint).at(span));
    }
    position
}
