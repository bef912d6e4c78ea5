//! Warns of files that look like sources and were not read.

use std::sync::Arc;

use foldhash::HashSet;
use groundplan_compiler::{
    Code, DefinitionFile, Diagnostic, Engine, FilePlace, IniFile, Manifest, SourceFile,
    limits::MAX_TOML_BYTES,
};

use crate::{
    error::Error,
    files::Kind,
    listing::Entry,
    loader::Loader,
    parse::ParseText,
    tree::{Reach, has_suffix, split},
};

/// How many levels of folders are searched. The project's folder may be the root of a large tree.
const MAX_DEPTH: usize = 5;

/// The CnCNet client merges the files of these folders into maps, so they are not rules of their own.
const CLIENT_FOLDERS: [&str; 2] = ["INI/Game Options", "INI/Map Code"];

/// What a file seems to be.
#[derive(Clone, Copy)]
enum Likeness {
    Rules,
    Art,
    Definitions,
    Manifest,
}

/// What the text of a file is like.
struct Resemblance(Option<Likeness>);

impl ParseText for Resemblance {
    const MAX_BYTES: u64 = MAX_TOML_BYTES;

    fn parse_text(source: Arc<SourceFile>) -> Self {
        Self(if has_suffix(without_txt(source.path()), ".ini") {
            IniFile::parse(source).resembles_rules().then_some(Likeness::Rules)
        } else {
            DefinitionFile::resembles(source.text()).then_some(Likeness::Definitions)
        })
    }
}

pub(crate) fn unread_sources(loader: &mut Loader<'_>, engine: &Engine) -> Result<(), Error> {
    if loader.manifest.allow.contains(&Code::UnreadSource) {
        return Ok(());
    }
    let (ignored, read) = (Arc::clone(&loader.ignored), std::mem::take(&mut loader.paths_read));
    let read: HashSet<&str> = read.iter().map(String::as_str).collect();
    let skips = |path: &str, entry: &Entry| {
        let is_candidate =
            [".ini", ".toml"].iter().any(|suffix| has_suffix(without_txt(path), suffix));
        // A link that leads nowhere may have been meant for a folder of sources.
        let is_candidate = is_candidate || entry.kind == Kind::Other && entry.is_link;
        entry.kind != Kind::Folder && (!is_candidate || read.contains(path))
            || ignored.contains(path)
            || CLIENT_FOLDERS.iter().any(|folder| has_suffix(path, folder))
    };
    let walk = loader
        .tree
        .walk("", &Reach { depth: MAX_DEPTH, outputs: &loader.options.outputs, skips: &skips })?;
    walk.unreadable.iter().for_each(|(folder, error)| loader.report_unreadable(folder, error));
    for (path, likeness) in classify(loader, walk.files, &read) {
        loader.diagnostics.push(explain(&path, likeness, &loader.manifest, engine));
    }
    for folder in walk.outputs {
        let Ok(inner) = loader.tree.walk(&folder, &Reach { depth: 2, outputs: &[], skips: &skips })
        else {
            continue;
        };
        for (path, _) in classify(loader, inner.files, &read) {
            let message = format!(
                "{path} looks like a source, but it is in the output folder, which is never read"
            );
            loader.diagnostics.push(warning(message, "move it, or choose another `--out`"));
        }
    }
    Ok(())
}

/// Windows hides the `.txt` that Notepad adds to a name.
fn without_txt(path: &str) -> &str {
    if has_suffix(path, ".txt") { &path[..path.len() - ".txt".len()] } else { path }
}

/// Those of `paths` that look like sources, by their names or else by their text.
fn classify(
    loader: &mut Loader<'_>,
    paths: Vec<String>,
    read: &HashSet<&str>,
) -> Vec<(String, Likeness)> {
    let (mut found, mut unsure) = (Vec::new(), Vec::new());
    for path in paths {
        match likeness_by_name(split(without_txt(&path)).1) {
            Some(likeness) => found.push((path, likeness)),
            None => unsure.push(FilePlace::loose(&path)),
        }
    }
    for (result, FilePlace { path, .. }) in
        loader.peek::<Resemblance>(&unsure).into_iter().zip(unsure)
    {
        match result {
            Ok(text) => found.extend(text.and_then(|text| text.0).map(|likeness| (path, likeness))),
            Err(error) => loader.report_unreadable(&path, &error),
        }
    }

    // A file may have been read under another name, through a link or `..`.
    if !found.is_empty() {
        let real_paths: HashSet<_> =
            read.iter().flat_map(|path| loader.tree.real_path(path)).collect();
        found.retain(|(path, _)| {
            loader.tree.real_path(path).ok().is_none_or(|real| !real_paths.contains(&real))
        });
    }
    found
}

/// A standard name counts with two more letters too, as in `artmd.ini` and `rulesmo.ini`.
fn likeness_by_name(name: &str) -> Option<Likeness> {
    let name = name.to_ascii_lowercase();
    if name == Manifest::FILE_NAME {
        return Some(Likeness::Manifest);
    }
    let stem = name.strip_suffix(".ini")?;
    let stems = [("rules", Likeness::Rules), ("firestrm", Likeness::Rules), ("art", Likeness::Art)];
    stems.into_iter().find_map(|(standard, likeness)| {
        let n_more_letters =
            stem.strip_prefix(standard)?.chars().take_while(char::is_ascii_alphabetic).count();
        (n_more_letters <= 2).then_some(likeness)
    })
}

fn explain(path: &str, likeness: Likeness, manifest: &Manifest, engine: &Engine) -> Diagnostic {
    let (noun, key, is_listed, standard_names) = match likeness {
        _ if path != without_txt(path) => {
            return warning(
                format!("{path} looks like a source, but its name ends with `.txt`"),
                "rename it",
            );
        }
        Likeness::Manifest => {
            let message = format!(
                "{path} is not read, since only the manifest in the project's own folder counts"
            );
            return warning(
                message,
                &format!("to bake that project, name its folder, {}", split(path).0),
            );
        }
        Likeness::Rules => ("rules", "rules", manifest.rules.is_some(), engine.rules_files),
        Likeness::Art => ("an art file", "art", manifest.art.is_some(), engine.art_files),
        Likeness::Definitions => ("definitions", "definitions", true, &[][..]),
    };
    let reason = if is_listed {
        format!("the manifest's `{key}` leaves it out")
    } else {
        format!(
            "`{}` reads only {} in the project's folder, in INI or in INI/Base",
            engine.name,
            standard_names.join(" and ")
        )
    };
    let or_engine =
        if matches!(likeness, Likeness::Definitions) { "" } else { ", and check the engine" };
    warning(
        format!("{path} looks like {noun}, but it is not read: {reason}"),
        &format!("add it to the manifest's `{key}`{or_engine}"),
    )
}

fn warning(message: String, remedy: &str) -> Diagnostic {
    Code::UnreadSource.warning(
        message,
        format!("{remedy}; if it is no source, add it to the manifest's `ignore`"),
    )
}
