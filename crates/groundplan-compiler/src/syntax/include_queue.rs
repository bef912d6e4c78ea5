//! The include lists of Ares and Phobos.
//!
//! The engine merges each file's list into one section, and walks that section. So files are read as a
//! queue, and row keys are shared between files.

use std::{collections::VecDeque, sync::Arc};

use foldhash::{HashMap, HashSet};
use groundplan_westwood::ini::IncludeKind;

use super::{
    includes::{Includer, Row, dropped_row},
    ini_file::IniFile,
};
use crate::base::{Code, Diagnostic, Span, text_of};

/// The files that the main file includes, directly or not, in the order in which they are merged.
pub(super) fn follow(includer: &mut Includer<'_, '_>, kind: IncludeKind) -> Vec<Arc<IniFile>> {
    let (root, is_ares) = (includer.root, kind == IncludeKind::Ares);
    // Ares knows what it has read by the file, and Phobos by the exact spelling of its name.
    let mut seen = HashSet::from_iter(is_ares.then(|| root.source().path().to_owned()));
    let (mut queue, mut files) = (Queue::default(), Vec::new());
    queue.merge_list(includer, root, kind, 0);
    while let Some(row) = queue.next(includer) {
        let Some(file) = includer.take(&row, is_ares) else { continue };
        if !seen.insert(if is_ares { file.source().path() } else { &row.name }.to_owned()) {
            continue;
        }
        files.push(Arc::clone(file));
        includer.n_files += 1;
        if let Some(header) = file.view().header_on_first_line().filter(|_| !is_ares) {
            let warning = Code::UnreliableInclude.warning(
                "Phobos sometimes skips the first line of an included file, and this one is a header",
                "start the file with a comment or an empty line",
            );
            includer.problems.push(warning.at(file.span_of(header)));
        }
        queue.merge_list(includer, file, kind, row.depth);
    }
    files
}

/// The merged include list.
#[derive(Default)]
struct Queue {
    waiting: VecDeque<Row>,
    /// The latest row with each key. A waiting row that is not the latest has been replaced.
    latest: HashMap<Vec<u8>, Span>,
    /// The keys of the rows that have had their turn.
    used_keys: HashSet<Vec<u8>>,
}

impl Queue {
    fn next(&mut self, includer: &mut Includer<'_, '_>) -> Option<Row> {
        loop {
            let row = self.waiting.pop_front()?;
            let Some(&later) = self.latest.get(&row.key).filter(|&&later| later != row.span) else {
                self.used_keys.insert(row.key.clone());
                return Some(row);
            };
            includer.problems.push(dropped_row(&row.key, row.name.as_bytes(), row.span, later));
        }
    }

    fn merge_list(
        &mut self,
        includer: &mut Includer<'_, '_>,
        host: &Arc<IniFile>,
        kind: IncludeKind,
        depth: usize,
    ) {
        for row in includer.list(host, kind, depth) {
            if row.key != b"+"
                && let Some(earlier) = self.latest.insert(row.key.clone(), row.span)
                && self.used_keys.remove(&row.key)
                && earlier != row.span
            {
                includer
                    .problems
                    .push(reused_key(&row.key).at(row.span).also(earlier, "the earlier row"));
            }
            self.waiting.push_back(row);
        }
    }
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
