//! One type.

use std::sync::Arc;

use compact_str::CompactString;
use groundplan_pack::{Cell, Class, Flag, TypeKey};
use smallvec::SmallVec;

use super::{
    art::{ArtFile, IdleReason},
    provenance::Line,
    values::{FieldValue, Values},
};
use crate::{
    base::{Code, Diagnostic, Name, Span, Spanned},
    schema::{FieldId, Member, Properties, RuleKind},
};

#[derive(Clone, Debug)]
pub(crate) struct Type {
    pub class: Class,
    /// The position of its class in the schema, which tells the game's own classes apart.
    pub class_number: u16,
    pub key: TypeKey,
    /// As first spelt, in the list row, key or table that made the type.
    pub id: Spanned<Name>,
    /// The type that it extends.
    pub parent: Option<Arc<Type>>,
    pub values: Values,
    pub derived: Derived,
    /// If its class has a schema, its properties with defaults filled in and references resolved.
    pub checked_properties: Option<Properties>,
    /// The lines that bore on it, in the order read. Those of its parent stay with the parent.
    pub lines: Vec<Line>,
    /// Likewise, the lines behind the properties that `properties = ["*"]` gives it.
    pub key_lines: Vec<(CompactString, Line)>,
    pub notes: WarningNotes,
    /// The budget to charge again when a later bake reuses this type. It is `None` for an INI type,
    /// and for one that read an INI section or gave a diagnostic, which are never reused.
    pub budget_if_reused: Option<usize>,
}

/// What follows from a type's values. It is filled in once those are complete.
#[derive(Clone, Debug, Default)]
pub(crate) struct Derived {
    /// The [`Flag`]s that the pack stores.
    pub flags: u16,
    /// The cell by which vehicles leave a weapons factory.
    pub factory_exit: Option<Cell>,
    /// In order of role, and within a role in order of precedence.
    pub art: SmallVec<[ArtFile; 1]>,
}

/// What the checks need to know about how the type was read. None of it reaches the pack.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct WarningNotes {
    /// Where the footprint was given, unless it is the default.
    pub footprint_span: Option<Span>,
    /// Where `NewTheater` was given.
    pub new_theater_span: Option<Span>,
    /// Why `NewTheater=yes` has no effect, if it has none.
    pub idle_new_theater: Option<IdleReason>,
    /// The flag whose other value would find its missing art.
    pub hiding_flag: Option<FieldId>,
    pub art_section: ArtSection,
    /// Whether a warning has already said why a section of the type is missing.
    pub is_absence_reported: bool,
}

/// Whether the art has a section for the Image ID.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ArtSection {
    #[default]
    Missing,
    Found,
    /// It has none, though it has one with values for the type's own ID.
    OwnPassedOver,
    /// It has none, though it had one for the type's earlier Image ID.
    Lost,
}

impl Type {
    /// A type with the defaults of its class.
    pub fn new(class: Class, key: TypeKey, id: Spanned<Name>) -> Self {
        Self {
            class,
            class_number: class as u16,
            checked_properties: None,
            key,
            values: Values::new(class, id.clone()),
            id,
            parent: None,
            derived: Derived::default(),
            lines: Vec::new(),
            key_lines: Vec::new(),
            notes: WarningNotes::default(),
            budget_if_reused: None,
        }
    }

    /// A type that starts from what `parent` has.
    pub fn extending(parent: &Arc<Self>, key: TypeKey, id: Spanned<Name>) -> Self {
        let mut values = parent.values.clone();
        values.placement.set(RuleKind::Aliases, None);
        Self {
            class: parent.class,
            class_number: parent.class_number,
            checked_properties: None,
            key,
            id,
            parent: Some(Arc::clone(parent)),
            values,
            derived: Derived::default(),
            lines: Vec::new(),
            key_lines: Vec::new(),
            notes: parent.notes,
            budget_if_reused: None,
        }
    }

    /// Gives a field the value that is written at `span`. Both kinds of file set fields this way.
    #[inline]
    pub fn set(&mut self, field: FieldId, value: FieldValue, span: Span) {
        if field.is_footprint() {
            self.notes.footprint_span = Some(span);
        } else if field == FieldId::NEW_THEATER {
            self.notes.new_theater_span = Some(span);
        }
        self.values.set(field, value, span);
    }

    /// Takes back the value that a field has inherited.
    pub fn unset(&mut self, field: FieldId) {
        if field.is_footprint() {
            self.notes.footprint_span = None;
        }
        self.values.reset(field, Values::new(self.class, self.id.clone()));
    }

    /// The properties that the pack stores.
    #[inline]
    pub fn properties(&self) -> &Properties {
        self.checked_properties.as_ref().unwrap_or(&self.values.properties)
    }

    /// The properties that it is given itself, and does not only inherit.
    pub fn own_properties(&self) -> impl DoubleEndedIterator<Item = &Member> {
        self.values.properties.members().iter().filter(|member| {
            let inherited =
                self.parent.as_ref().and_then(|parent| parent.values.properties.get(&member.key));
            inherited.is_none_or(|inherited| inherited.key_span != member.key_span)
        })
    }

    /// Whether the pack gives it this flag.
    #[inline]
    pub fn is(&self, flag: Flag) -> bool {
        self.derived.flags & flag.bit() != 0
    }

    /// Whether its class stands on the ground.
    #[inline]
    pub fn has_footprint_class(&self) -> bool {
        matches!(self.class, Class::Building | Class::Terrain)
    }

    /// Whether its Image ID is spelt exactly as its ID.
    #[inline]
    pub fn is_own_image(&self) -> bool {
        self.values.image.value == self.id.value
    }
}

/// The error for two types of one class that have the same key.
pub(crate) fn duplicate_id(
    class: impl std::fmt::Display,
    first: &Spanned<Name>,
    second: &Spanned<Name>,
) -> Diagnostic {
    let message = if first.value.eq_ignore_ascii_case(&second.value) {
        format!("the {class} `{second}` is declared twice")
    } else {
        format!("`{first}` and `{second}` have the same key")
    };
    let hint =
        "rename one; IDs are compared in any case, and `extends` starts a new type from an old one";
    Code::DuplicateId.error(message, hint).at(second.span).also(first.span, "the first")
}
