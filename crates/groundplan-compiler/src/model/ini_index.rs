//! What is known of a game's INI files beyond the values that are baked.

use groundplan_pack::TypeKey;

use crate::{
    base::{Name, Span, Spanned},
    engine::Kind,
    schema::{Home, Owners},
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

/// What reading every key has found.
#[derive(Debug, Default)]
pub(crate) struct IniIndex {
    /// Each section that something reads.
    pub sections: Vec<OwnedSection>,
    /// Each value that names a type that exists.
    pub references: Vec<Reference>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct OwnedSection {
    /// The name in its first header.
    pub header: Span,
    pub home: Home,
    pub owners: Owners,
    /// The first type that reads it as its own section or its image's. A parent may have none.
    pub ty: Option<TypeKey>,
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
