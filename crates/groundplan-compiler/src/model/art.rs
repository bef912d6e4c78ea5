//! The art files that an engine tries for a type.

use std::convert::Infallible;

use compact_str::CompactString;
use groundplan_pack::{Class, Extension, FileName, Letter, Role};

use crate::{
    base::Span,
    engine::{Engine, Obstacle, Theater},
};

/// One file that the engine tries, in some theaters.
#[derive(Clone, Debug)]
pub(crate) struct ArtFile {
    pub role: Role,
    /// In upper case, unless the name is used as written.
    pub stem: CompactString,
    /// Where the stem is written.
    pub span: Span,
    pub letter: Letter,
    pub extension: Extension,
    /// The theaters in which it is tried.
    pub theaters: u32,
    /// Those of them in which it exists. There are none unless art is searched.
    pub found_in: u32,
    /// What keeps the engine from using a copy that exists. Only warnings depend on this.
    pub obstacle: Option<Box<Obstacle>>,
}

impl ArtFile {
    /// The whole name in the theater with this index.
    pub fn name(&self, theaters: &[Theater], index: usize) -> CompactString {
        let pieces =
            FileName::new(&self.stem, self.letter, self.extension, theaters[index].in_pack(index));
        let mut name = CompactString::default();
        let Ok(()) = pieces.try_for_each_piece(|piece| {
            name.push_str(piece);
            Ok::<_, Infallible>(())
        });
        name
    }
}

/// Why `NewTheater=yes` changes no name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum IdleReason {
    TheaterWins,
    VoxelModel,
    ClassKeepsName(Class),
    WrongPrefix,
}

impl IdleReason {
    pub fn explain(self, engine: &Engine) -> String {
        match self {
            Self::TheaterWins => "`Theater=yes` is tested first and wins".to_owned(),
            Self::VoxelModel => "a voxel model has the same name in every theater".to_owned(),
            Self::ClassKeepsName(class) => format!("the {class} class keeps its plain name"),
            Self::WrongPrefix => {
                format!("only names that {} follow the theater", engine.rewrite.condition())
            }
        }
    }
}
