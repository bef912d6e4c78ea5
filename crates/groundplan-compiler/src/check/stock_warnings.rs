//! The warnings that Westwood's own files draw. The data is in `stock_warnings.txt`.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::{
    base::{Code, Location},
    syntax::Fingerprint,
};

struct Row {
    games: &'static str,
    code: &'static str,
    /// As in a [`Fingerprint`], but for `-` and `=NAME`.
    text: &'static str,
    sections: &'static str,
}

/// By what a warning marks, which is quick to find: the value if the text has one, or else the section.
static ROWS: LazyLock<HashMap<&[u8], Vec<Row>>> = LazyLock::new(|| {
    let (mut rows, mut games, mut code) = (HashMap::<_, Vec<_>>::default(), "", "");
    for line in include_str!("stock_warnings.txt").lines().filter(|line| !line.starts_with(';')) {
        if let Some(header) = line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
            (games, code) = header.split_once(' ').expect("a header has games and a code");
        } else if let Some((text, sections)) = line.rsplit_once(": ") {
            let marks = if text == "-" { Vec::from_iter(sections.split(' ')) } else { vec![text] };
            for mark in marks {
                rows.entry(value_of(mark.as_bytes())).or_default().push(Row {
                    games,
                    code,
                    text,
                    sections,
                });
            }
        }
    }
    rows
});

/// What follows the last `=`, or the whole if there is none.
fn value_of(text: &[u8]) -> &[u8] {
    text.rsplit(|&byte| byte == b'=').next().unwrap_or(text).trim_ascii()
}

pub(super) fn contains(game: &str, code: Code, location: Location<'_>) -> bool {
    let Some(rows) = ROWS.get(value_of(location.marked())) else { return false };
    let Fingerprint { section, text, .. } = Fingerprint::at(code, location);
    rows.iter().any(|row| {
        row.games.split(',').any(|it| it == game)
            && row.code == code.name()
            && (row.text == text
                || row.text == "-" && text.is_empty()
                || row.text.starts_with('=') && text.ends_with(row.text))
            && row.sections.split(' ').any(|it| it == section || it == "*")
    })
}
