//! A rules or art file and all that it includes.

use std::sync::Arc;

use groundplan_westwood::ini::{IncludeKind, Part, Syntax};

use super::{
    include_queue, include_tree,
    includes::{IncludeOpener, Includer},
    ini_file::IniFile,
};
use crate::{
    base::{Code, Diagnostic},
    engine::{Capabilities, Engine},
};

/// A rules or art file with all that it includes, in the order that the engine merges them.
#[derive(Clone, Debug)]
pub struct IniChain {
    files: Vec<Arc<IniFile>>,
    /// For each file, its rank in the order of lists' rows. Empty if that is the order of merging.
    list_ranks: Vec<usize>,
    /// The files that the client joins into the main one, if it does.
    preprocessed: Vec<Arc<IniFile>>,
    /// Whether the engine may read the included files in another order.
    pub(crate) is_order_uncertain: bool,
    problems: Vec<Diagnostic>,
}

impl From<Arc<IniFile>> for IniChain {
    fn from(file: Arc<IniFile>) -> Self {
        let (list_ranks, preprocessed, is_order_uncertain, problems) = Default::default();
        Self { files: vec![file], list_ranks, preprocessed, is_order_uncertain, problems }
    }
}

impl IniChain {
    /// Follows the includes of each of a project's main rules and art files. `is_preprocessed` tells
    /// those that the CnCNet client rewrites.
    pub fn follow_all(
        roots: &[Arc<IniFile>],
        engine: &Engine,
        is_preprocessed: impl Fn(&IniFile) -> bool,
        open: &mut IncludeOpener<'_>,
    ) -> Vec<Self> {
        // One launch of the game follows one kind of list only. Which one is set on its command line,
        // so a `[$Include]` in a main file is taken as the sign.
        let has_phobos_list =
            roots.iter().any(|root| root.has_section(IncludeKind::Phobos.section()));
        let kind = if has_phobos_list && engine.dialect.reads(Syntax::Include(IncludeKind::Phobos))
        {
            IncludeKind::Phobos
        } else {
            IncludeKind::Ares
        };
        let follow = |root: &Arc<IniFile>| {
            let mut chain = Self::from(Arc::clone(root));
            let mut includer = Includer { root, open, problems: Vec::new(), n_files: 1 };
            if is_preprocessed(root) {
                chain.preprocessed = include_tree::bases(&mut includer);
                chain.files.clone_from(&chain.preprocessed);
            }
            if engine.has(Capabilities::NESTED_INCLUDES) {
                let trees = chain
                    .files
                    .iter()
                    .map(|it| include_tree::follow(&mut includer, it, &mut Vec::new()));
                (chain.files, chain.list_ranks) = trees.flatten().unzip();
            } else if engine.dialect.reads(Syntax::Include(kind)) {
                chain.follow_queue(&mut includer, kind, engine);
            }
            chain.problems.append(&mut includer.problems);
            chain
        };
        roots.iter().map(follow).collect()
    }

    fn follow_queue(
        &mut self,
        includer: &mut Includer<'_, '_>,
        kind: IncludeKind,
        engine: &Engine,
    ) {
        let included = include_queue::follow(includer, kind);
        self.is_order_uncertain = kind == IncludeKind::Phobos
            && included.iter().any(|file| file.has_section(kind.section()));
        self.files.extend(included);
        let is_unfollowed =
            |&other: &IncludeKind| other != kind && engine.dialect.reads(Syntax::Include(other));
        for other in IncludeKind::ALL.into_iter().filter(is_unfollowed) {
            let uses = self.files.iter().filter_map(|file| file.first_use(Syntax::Include(other)));
            self.problems.extend(uses.map(|span| unfollowed_list(other, kind).at(span)));
        }
    }

    /// The main file and those that it includes, in the order of merging.
    pub fn files(&self) -> &[Arc<IniFile>] {
        &self.files
    }

    pub(crate) fn is_preprocessed(&self) -> bool {
        !self.preprocessed.is_empty()
    }

    /// Each file, and how it is merged.
    pub(crate) fn parts(&self) -> impl Iterator<Item = (&IniFile, Part<'_>)> {
        self.files.iter().enumerate().map(|(position, file)| {
            let is_preprocessed = self.preprocessed.iter().any(|other| Arc::ptr_eq(file, other));
            let rank = self.list_ranks.get(position).filter(|_| self.list_ranks.len() > 1);
            let part = Part {
                file: file.view(),
                is_included: position > 0 && !is_preprocessed,
                is_preprocessed,
                list_rank: rank.copied().unwrap_or(0),
            };
            (&**file, part)
        })
    }

    pub(crate) fn diagnostics(&self, engine: &Engine) -> impl Iterator<Item = Diagnostic> {
        self.files.iter().flat_map(|file| file.diagnostics(engine)).chain(self.problems.clone())
    }
}

fn unfollowed_list(ignored: IncludeKind, followed: IncludeKind) -> Diagnostic {
    let [ignored, followed] = [ignored, followed].map(|kind| Syntax::Include(kind).spelling());
    Code::IgnoredConstruct.warning(
        format!("this `{ignored}` list is not followed, because the project uses `{followed}`"),
        "a game follows one kind only: `[$Include]` if a main rules or art file has it, and else `[#include]`",
    )
}
