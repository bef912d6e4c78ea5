//! The ways in which the engines' INI readers differ.

/// The behaviour of one engine's INI reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    /// How many bytes of a line count.
    pub line_limit: usize,
    /// How many bytes of a comma list count.
    pub list_limit: usize,
    /// The extensions of the syntax that it reads.
    pub syntax: &'static [Syntax],
    /// Whether the order of a sort by checksum decides which copy of a repeated key or section it
    /// finds. Otherwise the last key wins, and a [`Document`](super::Document) merges sections.
    pub picks_repeats_by_checksum: bool,
    /// Whether the engine itself merges the copies of a repeated section.
    pub merges_sections: bool,
    /// Whether the engine itself skips a UTF-8 byte order mark.
    pub skips_byte_order_mark: bool,
    /// Whether the engine loses a main file's last line if that has no line end.
    pub loses_unterminated_line: bool,
    /// Whether text that is no number keeps the default, and digits after `$` are decimal.
    pub has_strict_numbers: bool,
    /// Whether a string with a default is sought through `$Inherits` in first parents only.
    pub seeks_strings_in_first_parents: bool,
    /// Whether blanks around a section's name, or around a parent's in `$Inherits`, are dropped.
    pub trims_names: bool,
}

impl Dialect {
    /// The reader of Tiberian Sun as it was sold.
    pub const RETAIL: Self = Self {
        line_limit: 511,
        list_limit: 127,
        syntax: &[],
        picks_repeats_by_checksum: true,
        merges_sections: false,
        skips_byte_order_mark: false,
        loses_unterminated_line: false,
        has_strict_numbers: false,
        seeks_strings_in_first_parents: false,
        trims_names: false,
    };

    /// The same syntax without the limits and traps.
    pub const MODERN: Self = Self {
        line_limit: usize::MAX,
        list_limit: usize::MAX,
        picks_repeats_by_checksum: false,
        merges_sections: true,
        skips_byte_order_mark: true,
        ..Self::RETAIL
    };

    /// Whether it reads this extension.
    pub fn reads(&self, syntax: Syntax) -> bool {
        self.syntax.contains(&syntax)
    }
}

/// An extension of the INI syntax.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Syntax {
    /// A section that lists more files.
    Include(IncludeKind),
    /// `+=NAME`, which appends a row to a list.
    Append,
    /// `[Child]:[Parent]`, which copies a section as it stands.
    Copy,
    /// `$Inherits=`, which names sections in which missing keys are sought.
    Inherits,
}

impl Syntax {
    /// Every extension.
    pub const ALL: &[Self] = &[
        Self::Include(IncludeKind::Phobos),
        Self::Inherits,
        Self::Include(IncludeKind::Ares),
        Self::Append,
        Self::Copy,
        Self::Include(IncludeKind::Defaults),
    ];

    /// How it is written.
    pub fn spelling(self) -> &'static str {
        match self {
            Self::Include(IncludeKind::Ares) => "[#include]",
            Self::Include(IncludeKind::Phobos) => "[$Include]",
            Self::Include(IncludeKind::Defaults) => "[$Inherit]",
            Self::Append => "+=",
            Self::Copy => "[Child]:[Parent]",
            Self::Inherits => "$Inherits",
        }
    }
}

/// A section that lists more files to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IncludeKind {
    /// `[#include]`.
    Ares,
    /// `[$Include]`, which Vinifera has too.
    Phobos,
    /// `[$Inherit]`, whose files supply only the keys that are absent.
    Defaults,
}

impl IncludeKind {
    /// Every kind.
    pub const ALL: [Self; 3] = [Self::Ares, Self::Phobos, Self::Defaults];

    /// The name of the section.
    pub fn section(self) -> &'static str {
        Syntax::Include(self).spelling().trim_matches(['[', ']'])
    }
}
