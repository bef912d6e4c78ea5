//! The stable names of problems. `docs/diagnostics.md` is generated from this list.

macro_rules! codes {
    ($($(#[doc = $doc:literal])+ $variant:ident = $name:literal,)*) => {
        /// A kind of problem.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Code { $($(#[doc = $doc])+ $variant,)* }

        impl Code {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name that messages show and the manifest's `allow` takes.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// What it means.
            pub fn explanation(self) -> &'static str {
                match self { $(Self::$variant => concat!($($doc),+).trim_ascii(),)* }
            }
        }
    };
}

codes! {
    /// Error. A file or folder that the project names, or needs, does not exist.
    MissingSource = "missing-source",
    /// Error. Two files differ only in letter case, so the choice would depend on the machine.
    AmbiguousFile = "ambiguous-file",
    /// Warning. A file looks like a source and is not read, or a folder cannot be searched for sources.
    UnreadSource = "unread-source",
    /// Error. The files point to more than one engine. Choose with `--engine` or in the manifest.
    AmbiguousEngine = "ambiguous-engine",
    /// Error. There are rules but no art file, so every building would be `1x1`.
    NoArtFile = "no-art-file",
    /// Error. No type is listed or defined.
    NoTypes = "no-types",
    /// Error. A limit of size or nesting is crossed.
    LimitExceeded = "limit-exceeded",
    /// Error. Two types of one class have the same ID, or IDs with the same key.
    DuplicateId = "duplicate-id",
    /// Error. A TOML file is not valid TOML in UTF-8 or UTF-16.
    TomlSyntax = "toml-syntax",
    /// Error. A TOML key is unknown, or does not apply to the class.
    UnknownKey = "unknown-key",
    /// Error. A TOML value has the wrong type, is out of range or contradicts another key.
    InvalidValue = "invalid-value",
    /// Error. A schema is itself wrong: an unknown type, a name that is taken, a record that must contain itself.
    InvalidSchema = "invalid-schema",
    /// Error. A type or a record lacks a field that has neither a default nor a `?`.
    MissingField = "missing-field",
    /// Error in TOML, warning in INI. A value names a type that does not exist in its class, or that is abstract.
    UnknownReference = "unknown-reference",
    /// Error. With `art_search`, a file that a field names is missing or differs in letter case.
    MissingFile = "missing-file",
    /// Warning. In a class with no schema, a property's name nearly matches another's, or its type differs from the rest.
    OddProperty = "odd-property",
    /// Warning. A type is made only by the header of an inner table, and its ID nearly matches another's.
    IdNearMiss = "id-near-miss",
    /// Error. A drawn shape lacks its anchor or entrance, has two, or cannot be read.
    InvalidDrawing = "invalid-drawing",
    /// Error. A hex outline overlaps its interior, or the build shape leaves the interior.
    InvalidHexShape = "invalid-hex-shape",
    /// Error. A supply port is off the shape or points into it, or supply keys contradict each other.
    InvalidSupply = "invalid-supply",
    /// Warning. A list of cells, hexes or ports names one twice.
    RepeatedCell = "repeated-cell",
    /// Error for `extends`, warning for INI sections. The parent does not exist, or not yet.
    UnknownParent = "unknown-parent",
    /// Warning. Phobos seeks `Image`, `Foundation` and `MovementZone` only in the first parent that `$Inherits` names.
    IgnoredParent = "ignored-parent",
    /// Error. A type or section is its own ancestor.
    InheritanceCycle = "inheritance-cycle",
    /// Warning in INI, where it gives `1x1`; error in TOML. The engine has no such foundation.
    UnknownFoundation = "unknown-foundation",
    /// Warning in INI, where it gives no zone; error in TOML. The engine has no such movement zone.
    UnknownMovementZone = "unknown-movement-zone",
    /// Warning. A key is not read because of its letter case, a no-break space, quotes or a missing `=`; or it is misspelt.
    KeyNearMiss = "key-near-miss",
    /// Warning. A section is not found because of its letter case, blanks or quotes.
    SectionNearMiss = "section-near-miss",
    /// Warning. A line looks like a section header and is not one, so its keys join the section above.
    BrokenHeader = "broken-header",
    /// Warning. Quotes, a no-break space or a `//` comment are part of a value and change it.
    StrayText = "stray-text",
    /// Warning. A value is not the yes, no, number, word or locomotor that its key takes, or has too few parts.
    UnreadableValue = "unreadable-value",
    /// Warning. A name or a list is longer than the engine's field, which cuts it.
    NameTooLong = "name-too-long",
    /// Warning. A section gives one key two different values, or a list has two rows with one key. The copy that the game finds is baked.
    DuplicateKey = "duplicate-key",
    /// Warning. A section appears twice in one file. The game sees only one copy.
    DuplicateSection = "duplicate-section",
    /// Warning. The file is baked as it was meant, but its byte order mark or UTF-16 defeats the game.
    Encoding = "encoding",
    /// Warning, or error if nothing readable is left. A NUL or a lone carriage return hides text.
    HiddenText = "hidden-text",
    /// Warning. The last line has no line end. It is baked, but Red Alert 2 and Yuri's Revenge lose it.
    UnterminatedLine = "unterminated-line",
    /// Warning. No type has a key that the manifest's `properties` names.
    UnusedProperty = "unused-property",
    /// Warning. A listed type has no section. It keeps its index and has no footprint.
    MissingSection = "missing-section",
    /// Warning. The Image ID of a building or a unit has no art section; or `Image=` names a section that does not exist while the type's own, or its earlier image's, does.
    MissingArtSection = "missing-art-section",
    /// Warning. `Foundation=1x1` under a building's own ID cannot override its image's size.
    IgnoredSecondReading = "ignored-second-reading",
    /// Warning. `Foundation` stands in the rules, where it is never read.
    FoundationInRules = "foundation-in-rules",
    /// Warning. `NewTheater=yes` changes no file name.
    IdleNewTheater = "idle-new-theater",
    /// Warning. The documentation and the engine's source disagree on this terrain or smudge's name.
    DisputedNewTheater = "disputed-new-theater",
    /// Warning. The games misread a terrain foundation of `3x5` and hang on the later sizes.
    TerrainFoundation = "terrain-foundation",
    /// Warning. A custom foundation has a gap in its numbering, or a cell outside its size.
    CustomFoundation = "custom-foundation",
    /// Warning. A weapons factory's list of exits is too short to hold the cell that it uses.
    NoFactoryExit = "no-factory-exit",
    /// Warning. The file uses a key or an extension that the chosen engine does not read, or both kinds of include.
    IgnoredConstruct = "ignored-construct",
    /// Warning for `[#include]`, error for `[$Include]`. An included file does not exist.
    MissingInclude = "missing-include",
    /// Warning. Phobos may read nested includes in another order, or skip an included file's first line.
    UnreliableInclude = "unreliable-include",
    /// Error. An include names a file outside the project's folder.
    IncludeOutside = "include-outside",
    /// Error. A MIX archive ends inside its index, or inside a member that the engine asks for.
    DamagedArchive = "damaged-archive",
    /// Warning. A type's art exists in some theaters and not in others.
    MissingTheaterArt = "missing-theater-art",
    /// Warning. A type's art exists, but a buildup, door, bib, cameo, turret, barrel, `.HVA` or `.PCX` that goes with it does not.
    MissingDependentFile = "missing-dependent-file",
    /// Warning. A file exists where the engine will not look for it.
    MisplacedArt = "misplaced-art",
    /// Warning. An animation's plain file hides a theater's variant of it.
    HiddenVariant = "hidden-variant",
    /// Warning. A key names an animation that no list registers.
    UnregisteredAnimation = "unregistered-animation",
    /// Warning. A key makes a type that has no section and is in no list, probably by a typing slip.
    PhantomType = "phantom-type",
    /// Warning. A name differs in letter case from the section of the type that it means.
    MiscasedReference = "miscased-reference",
    /// Warning. A weapon has no projectile or no warhead, or is named too late to be read.
    IncompleteWeapon = "incomplete-weapon",
    /// Warning. An infantry type's art names no sequence.
    MissingSequence = "missing-sequence",
    /// Warning. A type has a section, and no list registers it.
    UnlistedType = "unlisted-type",
    /// Warning. A type is in two lists, or its keys are those of another class than its list's.
    WrongList = "wrong-list",
    /// Warning. A key stands in the rules and is read only from the art, or the reverse.
    MisplacedKey = "misplaced-key",
    /// Warning, with `--pedantic`. No engine reads this key in this section.
    UnreadKey = "unread-key",
    /// Warning. A file still has the markers of a merge conflict.
    MergeConflict = "merge-conflict",
    /// Warning. An art file that a type loads has no bytes.
    EmptyArt = "empty-art",
    /// Warning. A type's art is missing, and an unused file has nearly its name.
    ArtNearMiss = "art-near-miss",
    /// Warning. A type's art is missing, and would be found with another `Voxel`, `Theater` or `NewTheater`; or its turret is on disk and `Turret` is off.
    ArtHiddenByFlag = "art-hidden-by-flag",
    /// Warning. An exit is not beside its building, or a doorstep is walled in by its own building.
    UnreachableExit = "unreachable-exit",
    /// Warning. A building has no footprint, among buildings that stand on hexes.
    NoHexFootprint = "no-hex-footprint",
    /// Error. The baseline has a line that cannot be read, or a newer format.
    InvalidBaseline = "invalid-baseline",
    /// Warning. Types have art in no theater. In a mod, it is usually in the stock archives.
    ArtNotFound = "art-not-found",
}

impl Code {
    /// The kind with this name.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|code| code.name() == name)
    }
}
