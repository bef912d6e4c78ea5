//! The includes that nest: Vinifera's `[$Inherit]` and `[$Include]`, and the client's `BasedOn=`.

use std::sync::Arc;

use foldhash::HashSet;
use groundplan_westwood::ini::IncludeKind;

use super::{
    includes::{Includer, Row},
    ini_file::IniFile,
};
use crate::base::{Code, FileId};

/// A file, and its rank in the order of lists' rows.
pub(super) type Ranked = (Arc<IniFile>, usize);

/// The main file and those that it is based on, the furthest first.
pub(super) fn bases(includer: &mut Includer<'_, '_>) -> Vec<Arc<IniFile>> {
    let mut files = vec![Arc::clone(includer.root)];
    loop {
        let host = Arc::clone(&files[0]);
        let system = host.view().entries("INISystem");
        let Some(line) = system.get("BasedOn") else { return files };
        let rows = includer.open_rows(&host, &[(line.key, line.value)], files.len() - 1);
        let ancestors: Vec<_> = files.iter().map(|file| file.source().id()).collect();
        let Some(base) = take_unless_cycle(includer, &rows[0], &ancestors) else { return files };
        files.insert(0, base);
    }
}

/// `host` and all that its lists bring in, with those that win last. `ancestors` led to `host`.
pub(super) fn follow(
    includer: &mut Includer<'_, '_>,
    host: &Arc<IniFile>,
    ancestors: &mut Vec<FileId>,
) -> Vec<Ranked> {
    let mut files = vec![(Arc::clone(host), includer.n_files)];
    ancestors.push(host.source().id());
    for kind in [IncludeKind::Defaults, IncludeKind::Phobos] {
        let (rows, mut seen) = (includer.list(host, kind, ancestors.len() - 1), HashSet::default());
        for row in rows.iter().filter(|row| seen.insert(&row.name)) {
            let Some(file) = take_unless_cycle(includer, row, ancestors) else { continue };
            let at = if kind == IncludeKind::Defaults { 0 } else { files.len() };
            files.splice(at..at, follow(includer, &file, ancestors));
        }
    }
    ancestors.pop();
    files
}

fn take_unless_cycle(
    includer: &mut Includer<'_, '_>,
    row: &Row,
    ancestors: &[FileId],
) -> Option<Arc<IniFile>> {
    let file = includer.take(row, false)?;
    includer.n_files += 1;
    if ancestors.contains(&file.source().id()) {
        let message = format!("`{}` leads back to this file, so loading it never ends", row.name);
        includer
            .problems
            .push(Code::InheritanceCycle.error(message, "remove one link").at(row.span));
        return None;
    }
    Some(Arc::clone(file))
}
