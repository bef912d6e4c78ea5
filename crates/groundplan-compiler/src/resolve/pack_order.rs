//! Puts the INI types and the defined ones into the order of the pack.

use std::sync::Arc;

use foldhash::HashMap;
use groundplan_pack::TypeKey;

use super::{conform::Conformer, definitions::Definitions, log::Log};
use crate::model::Type;

/// Returns the types by class, with the INI types of a class first, and apart from them the templates.
/// `defined` has a type for each definition of the index.
pub(super) fn arrange<'a>(
    &Definitions { context, index, registry, .. }: &Definitions<'_, 'a>,
    defined: Vec<Arc<Type>>,
    log: &mut Log<'a>,
) -> (Vec<Arc<Type>>, HashMap<TypeKey, Arc<Type>>) {
    let (mut templates, mut patched) = (HashMap::default(), HashMap::default());
    let mut from_toml = Vec::with_capacity(defined.len());
    for (position, ty) in defined.into_iter().enumerate() {
        if index.is_template(position) {
            templates.insert(ty.key, ty);
        } else if index.is_only_patched(position)
            && ty.parent.as_ref().is_some_and(|it| it.key == ty.key)
        {
            patched.insert(ty.key, ty);
        } else {
            from_toml.push(ty);
        }
    }
    // A patched INI type keeps its index. The others have not been checked against the schema yet.
    let from_ini = registry.types().map(|ty| {
        patched.remove(&ty.key).unwrap_or_else(|| {
            match Conformer::new(context, index, registry, log).check_type(ty, false) {
                None => Arc::clone(ty),
                checked_properties => Arc::new(Type { checked_properties, ..Type::clone(ty) }),
            }
        })
    });
    let mut types: Vec<_> = from_ini.collect();
    if types.is_empty() {
        return (from_toml, templates);
    }
    types.append(&mut from_toml);
    types.sort_by_key(|ty| ty.class_number);
    (types, templates)
}
