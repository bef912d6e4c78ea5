//! What all kinds of include list have in common: opening their files, and what can go wrong.

use std::sync::Arc;

use groundplan_westwood::ini::IncludeKind;

use super::ini_file::IniFile;
use crate::base::{
    Code, Diagnostic, Span,
    limits::{MAX_INCLUDE_DEPTH, MAX_INCLUDES},
    over_limit, text_of,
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

/// One row of an include list.
pub(super) struct Row {
    pub key: Vec<u8>,
    pub name: String,
    pub span: Span,
    /// The file whose list has the row.
    pub host: Arc<IniFile>,
    /// How many includes deep its file lies.
    pub depth: usize,
    pub opened: Result<Arc<IniFile>, IncludeError>,
}

/// Follows the include lists below one main file.
pub(super) struct Includer<'w, 'o> {
    pub root: &'w Arc<IniFile>,
    pub open: &'w mut IncludeOpener<'o>,
    pub problems: Vec<Diagnostic>,
    pub n_files: usize,
}

impl Includer<'_, '_> {
    /// The rows of one of the lists of `host`, which lies `depth` includes deep.
    pub fn list(&mut self, host: &Arc<IniFile>, kind: IncludeKind, depth: usize) -> Vec<Row> {
        let list = host.view().entries(kind.section());
        for (lost, later) in &list.replaced {
            let [span, later] = [lost, later].map(|row| host.span_of(row.value));
            self.problems.push(dropped_row(lost.key, lost.value, span, later));
        }
        let rows = list.kept.iter().map(|row| (row.key, row.value));
        self.open_rows(host, &rows.collect::<Vec<_>>(), depth)
    }

    /// Opens the file that each of some keys and values of `host` names.
    pub fn open_rows(
        &mut self,
        host: &Arc<IniFile>,
        rows: &[(&[u8], &[u8])],
        depth: usize,
    ) -> Vec<Row> {
        if rows.is_empty() {
            return Vec::new();
        }
        let names: Vec<_> = rows.iter().map(|(_, name)| text_of(name)).collect();
        let names: Vec<&str> = names.iter().map(|name| &**name).collect();
        let files = (self.open)(self.root, &names);
        let rows = rows.iter().zip(names).zip(files).map(|((&(key, value), name), opened)| Row {
            key: key.to_vec(),
            name: name.to_owned(),
            span: host.span_of(value),
            host: Arc::clone(host),
            depth: depth + 1,
            opened,
        });
        rows.collect()
    }

    /// The file of a row, unless there is a problem. Only Ares goes on without one that is missing.
    pub fn take<'r>(&mut self, row: &'r Row, is_optional: bool) -> Option<&'r Arc<IniFile>> {
        let problem = match &row.opened {
            _ if self.n_files > MAX_INCLUDES + 1 => return None,
            _ if self.n_files > MAX_INCLUDES => {
                self.n_files += 1;
                over_limit("too many files are included", MAX_INCLUDES, "join some of them")
            }
            _ if row.depth > MAX_INCLUDE_DEPTH => over_limit(
                "includes are nested too deeply",
                MAX_INCLUDE_DEPTH,
                "list the files in one place",
            ),
            Ok(file) => return Some(file),
            Err(IncludeError::Reported) => return None,
            Err(IncludeError::Missing) => missing_file(row, self.root, is_optional),
            Err(IncludeError::Outside) => Code::IncludeOutside.error(
                format!("`{}` lies outside the project's folder", row.name),
                "move the file into the project",
            ),
        };
        self.problems.push(problem.at(row.span));
        None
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

fn missing_file(row: &Row, root: &IniFile, is_optional: bool) -> Diagnostic {
    let name = &row.name;
    let [folder, roots_folder] =
        [&*row.host, root].map(|file| Some(file.source().path().rsplit_once('/')?.0));
    let hint = match folder.filter(|_| folder != roots_folder) {
        Some(folder) => format!("names count from the game's folder, not from `{folder}`"),
        None => "add the file, or remove this line".to_owned(),
    };
    if is_optional {
        Code::MissingInclude.warning(format!("`{name}` does not exist; Ares skips it"), hint)
    } else {
        Code::MissingInclude.error(format!("`{name}` does not exist, which stops the game"), hint)
    }
}
