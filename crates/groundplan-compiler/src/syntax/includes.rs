//! A rules or art file and all that it includes.
//!
//! The engine merges each file's include list into one section, and walks that section. So files are
//! read as a queue, and row keys are shared between files.

use std::{collections::VecDeque, sync::Arc};

use foldhash::{HashMap, HashSet};
use groundplan_westwood::ini::{IncludeKind, Syntax};

use super::ini_file::IniFile;
use crate::{
    base::{
        Code, Diagnostic, Span,
        limits::{MAX_INCLUDE_DEPTH, MAX_INCLUDES},
        over_limit, text_of,
    },
    engine::Engine,
};

/// Why an included file was not read.
#[derive(Debug)]
#[non_exhaustive]
pub enum IncludeError {
    /// There is no such file.
    Missing,
    /// The name leads out of the project's folder.
    Outside,
    /// Something else, which the caller reports itself.
    Reported,
}

/// Opens the files that `root` includes, directly or not. It gets a whole list of names, so that it
/// can read them in parallel, and answers each.
pub type IncludeOpener<'a> =
    dyn FnMut(&IniFile, &[&str]) -> Vec<Result<Arc<IniFile>, IncludeError>> + 'a;

/// A rules or art file followed by all that it includes, in the order that the engine merges them.
#[derive(Clone, Debug)]
pub struct IniChain {
    files: Vec<Arc<IniFile>>,
    /// Whether the engine may read the included files in another order.
    pub(crate) is_order_uncertain: bool,
    problems: Vec<Diagnostic>,
}

impl From<Arc<IniFile>> for IniChain {
    fn from(file: Arc<IniFile>) -> Self {
        Self { files: vec![file], is_order_uncertain: false, problems: Vec::new() }
    }
}

impl IniChain {
    /// Follows the includes of each of a project's main rules and art files.
    pub fn follow_all(
        roots: &[Arc<IniFile>],
        engine: &Engine,
        open: &mut IncludeOpener<'_>,
    ) -> Vec<Self> {
        // One launch of the game follows one kind of list only. Which one is set on its command line,
        // so a `[$Include]` in a main file is taken as the sign.
        let is_followed = |kind| engine.dialect.reads(Syntax::Include(kind));
        let has_phobos_list =
            roots.iter().any(|root| root.has_section(IncludeKind::Phobos.section()));
        let kind = if has_phobos_list && is_followed(IncludeKind::Phobos) {
            IncludeKind::Phobos
        } else {
            IncludeKind::Ares
        };
        let follow = |root: &Arc<IniFile>| {
            let mut chain = Self::from(Arc::clone(root));
            if is_followed(kind) {
                Walk::new(&mut chain, kind, open).run();
            }
            for other in
                IncludeKind::ALL.into_iter().filter(|&other| other != kind && is_followed(other))
            {
                let uses =
                    chain.files.iter().filter_map(|file| file.first_use(Syntax::Include(other)));
                chain.problems.extend(uses.map(|span| unfollowed_list(other, kind).at(span)));
            }
            chain
        };
        roots.iter().map(follow).collect()
    }

    /// The file itself, and then those that it includes.
    pub fn files(&self) -> &[Arc<IniFile>] {
        &self.files
    }

    pub(crate) fn diagnostics(&self, engine: &Engine) -> impl Iterator<Item = Diagnostic> {
        self.files.iter().flat_map(|file| file.diagnostics(engine)).chain(self.problems.clone())
    }
}

/// One row of the merged include list.
struct Row {
    key: Vec<u8>,
    name: String,
    span: Span,
    /// The file whose list has the row.
    host: Arc<IniFile>,
    /// How many includes deep its file lies.
    depth: usize,
    opened: Result<Arc<IniFile>, IncludeError>,
}

/// The engine's walk over the merged include list of one main file.
struct Walk<'w, 'o> {
    chain: &'w mut IniChain,
    kind: IncludeKind,
    open: &'w mut IncludeOpener<'o>,
    waiting: VecDeque<Row>,
    /// The latest row with each key. A waiting row that is not the latest has been replaced.
    latest: HashMap<Vec<u8>, Span>,
    /// The keys of the rows that have had their turn.
    used_keys: HashSet<Vec<u8>>,
    /// What has been read. Ares goes by the file, and Phobos by the exact spelling of its name.
    seen: HashSet<String>,
}

impl<'w, 'o> Walk<'w, 'o> {
    fn new(chain: &'w mut IniChain, kind: IncludeKind, open: &'w mut IncludeOpener<'o>) -> Self {
        let mut seen = HashSet::default();
        if kind == IncludeKind::Ares {
            seen.insert(chain.files[0].source().path().to_owned());
        }
        let (waiting, latest, used_keys) = Default::default();
        Self { chain, kind, open, waiting, latest, used_keys, seen }
    }

    fn run(mut self) {
        self.merge_list(&Arc::clone(&self.chain.files[0]), 0);
        while let Some(row) = self.waiting.pop_front() {
            if let Some(&later) = self.latest.get(&row.key).filter(|&&later| later != row.span) {
                self.chain.problems.push(dropped_row(
                    &row.key,
                    row.name.as_bytes(),
                    row.span,
                    later,
                ));
                continue;
            }
            self.used_keys.insert(row.key.clone());
            let problem = match &row.opened {
                _ if row.depth > MAX_INCLUDE_DEPTH => over_limit(
                    "includes are nested too deeply",
                    MAX_INCLUDE_DEPTH,
                    "list the files in one place",
                ),
                _ if self.chain.files.len() > MAX_INCLUDES => {
                    self.waiting.clear();
                    over_limit("too many files are included", MAX_INCLUDES, "join some of them")
                }
                Ok(file) => {
                    self.include(file, &row);
                    continue;
                }
                Err(IncludeError::Reported) => continue,
                Err(IncludeError::Missing) => missing_file(&row, &self.chain.files[0], self.kind),
                Err(IncludeError::Outside) => Code::IncludeOutside.error(
                    format!("`{}` lies outside the project's folder", row.name),
                    "move the file into the project",
                ),
            };
            self.chain.problems.push(problem.at(row.span));
        }
    }

    fn include(&mut self, file: &Arc<IniFile>, row: &Row) {
        let is_phobos = self.kind == IncludeKind::Phobos;
        let identity = if is_phobos { &row.name } else { file.source().path() };
        if !self.seen.insert(identity.to_owned()) {
            return;
        }
        self.chain.files.push(Arc::clone(file));
        if let Some(header) = file.view().header_on_first_line().filter(|_| is_phobos) {
            let warning = Code::UnreliableInclude.warning(
                "Phobos sometimes skips the first line of an included file, and this one is a header",
                "start the file with a comment or an empty line",
            );
            self.chain.problems.push(warning.at(file.span_of(header)));
        }
        self.chain.is_order_uncertain |= is_phobos && file.has_section(self.kind.section());
        self.merge_list(file, row.depth);
    }

    fn merge_list(&mut self, host: &Arc<IniFile>, depth: usize) {
        let list = host.view().entries(self.kind.section());
        for (lost, later) in &list.replaced {
            let [span, later] = [lost, later].map(|row| host.span_of(row.value));
            self.chain.problems.push(dropped_row(lost.key, lost.value, span, later));
        }
        if list.kept.is_empty() {
            return;
        }
        let names: Vec<_> = list.kept.iter().map(|row| text_of(row.value)).collect();
        let names: Vec<&str> = names.iter().map(|name| &**name).collect();
        let files = (self.open)(&self.chain.files[0], &names);
        for ((entry, name), opened) in list.kept.iter().zip(names).zip(files) {
            let (key, span) = (entry.key.to_vec(), host.span_of(entry.value));
            if key != b"+"
                && let Some(earlier) = self.latest.insert(key.clone(), span)
                && self.used_keys.remove(&key)
                && earlier != span
            {
                self.chain
                    .problems
                    .push(reused_key(&key).at(span).also(earlier, "the earlier row"));
            }
            let (name, host) = (name.to_owned(), Arc::clone(host));
            self.waiting.push_back(Row { key, name, span, host, depth: depth + 1, opened });
        }
    }
}

/// The warning for a row of a list that a later row with the same key takes away.
pub(crate) fn dropped_row(key: &[u8], value: &[u8], span: Span, later: Span) -> Diagnostic {
    let (key, value) = (text_of(key), text_of(value));
    let message =
        format!("`{value}` drops out of the list, because a later row also has the key `{key}`");
    Code::DuplicateKey
        .warning(message, "give each row its own key")
        .at(span)
        .also(later, "the later row")
}

fn reused_key(key: &[u8]) -> Diagnostic {
    Code::DuplicateKey.warning(
        format!(
            "another file's include list has used the key `{}`; both files are baked, but the game may skip one or crash",
            text_of(key)
        ),
        "all files share one list; give each row its own key, or write `+=`",
    )
}

fn unfollowed_list(ignored: IncludeKind, followed: IncludeKind) -> Diagnostic {
    let [ignored, followed] = [ignored, followed].map(|kind| Syntax::Include(kind).spelling());
    Code::IgnoredConstruct.warning(
        format!("this `{ignored}` list is not followed, because the project uses `{followed}`"),
        "a game follows one kind only: `[$Include]` if a main rules or art file has it, and else `[#include]`",
    )
}

fn missing_file(row: &Row, root: &IniFile, kind: IncludeKind) -> Diagnostic {
    let name = &row.name;
    let [folder, roots_folder] =
        [&*row.host, root].map(|file| Some(file.source().path().rsplit_once('/')?.0));
    let hint = match folder.filter(|_| folder != roots_folder) {
        Some(folder) => format!("names count from the game's folder, not from `{folder}`"),
        None => "add the file, or remove this line".to_owned(),
    };
    match kind {
        IncludeKind::Ares => {
            Code::MissingInclude.warning(format!("`{name}` does not exist; Ares skips it"), hint)
        }
        IncludeKind::Phobos => Code::MissingInclude
            .error(format!("`{name}` does not exist; Phobos stops the game"), hint),
    }
}
