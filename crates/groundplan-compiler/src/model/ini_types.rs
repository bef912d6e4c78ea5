//! The types that a game's INI files make, and the places that name a type.

use groundplan_pack::TypeKey;

use crate::{
    base::{Name, Span, Spanned},
    engine::Kind,
};

/// A type that the passes over the rules have made, whether or not its kind is baked.
#[derive(Clone, Debug)]
pub(crate) struct IniType {
    pub kind: Kind,
    pub key: TypeKey,
    /// As first spelt, at the list row that registers it or else at the value that made it.
    pub id: Spanned<Name>,
    pub is_listed: bool,
    /// Whether some pass read its section.
    pub is_read: bool,
}

/// A place where a type is named.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Reference {
    /// The type whose key this is, or `None` in a section that is only a parent of others.
    pub from: Option<TypeKey>,
    /// The type that is named. It may not exist, and may be of a kind that is not baked.
    pub to: TypeKey,
    /// Where the name is written.
    pub span: Span,
}
