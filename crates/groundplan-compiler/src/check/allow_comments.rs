//! Comments that silence their own line, as in `Csot=5 ; groundplan: allow key-near-miss`.

use foldhash::HashMap;
use memchr::{memchr, memmem, memrchr};

use crate::base::{Code, FileId, SourceMap, Span};

const DIRECTIVE: &str = "groundplan: allow";

/// The comments of each file that has been asked about, in order.
#[derive(Default)]
pub(super) struct AllowComments(HashMap<FileId, Vec<Comment>>);

struct Comment {
    /// Where its line starts, and where that ends.
    line: [u32; 2],
    /// The warnings that it names. Without any, it allows all.
    names: Vec<String>,
}

impl AllowComments {
    pub fn allows(&mut self, code: Code, span: Span, sources: &SourceMap) -> bool {
        let comment = self.on_line_of(span, sources);
        comment.is_some_and(|it| {
            it.names.is_empty() || it.names.iter().any(|name| name == code.name())
        })
    }

    /// What to add to a hint if the line's comment names a warning that does not exist.
    pub fn complaint(&mut self, span: Span, sources: &SourceMap) -> Option<String> {
        let unknown = self
            .on_line_of(span, sources)?
            .names
            .iter()
            .find(|it| Code::from_name(it).is_none())?;
        Some(format!("; the comment on this line names `{unknown}`, which is no warning"))
    }

    fn on_line_of(&mut self, span: Span, sources: &SourceMap) -> Option<&Comment> {
        let comments =
            self.0.entry(span.file).or_insert_with(|| find_all(sources.file(span.file).text()));
        let before = &comments[..comments.partition_point(|it| it.line[0] <= span.start)];
        before.last().filter(|it| span.start <= it.line[1])
    }
}

fn find_all(text: &[u8]) -> Vec<Comment> {
    let (mut comments, mut end) = (Vec::new(), 0);
    while let Some(at) = memmem::find(&text[end..], DIRECTIVE.as_bytes()).map(|at| end + at) {
        let start = memrchr(b'\n', &text[..at]).map_or(0, |feed| feed + 1);
        end = memchr(b'\n', &text[at..]).map_or(text.len(), |feed| at + feed);
        if text[start..at].iter().any(|byte| b";#".contains(byte)) {
            let rest = String::from_utf8_lossy(&text[at + DIRECTIVE.len()..end]);
            let names = rest
                .split([';', '#'])
                .next()
                .unwrap_or_default()
                .split([' ', '\t', '\r', ',', '(', ')']);
            let names =
                names.filter(|name| !name.is_empty()).map(str::to_ascii_lowercase).collect();
            comments.push(Comment { line: [start as u32, end as u32], names });
        }
    }
    comments
}
