//! `init`.

mod draft;

use std::{
    fs::{self, File},
    io::Write,
    path::Path,
};

use anyhow::bail;
use groundplan_build::{Bake, Code, Engine, Error, Layout, render::printable};
use groundplan_compiler::Manifest;

use crate::{
    args::{DEFAULT_SRC, SourceArgs},
    bake,
    status::Status,
    terminal,
};

const SCHEMA_NAME: &str = "schema.toml";
const STARTER_NAME: &str = "types.toml";
const STARTER: &str = include_str!("init/starter.txt");

pub fn init(args: &SourceArgs, out: &mut impl Write) -> anyhow::Result<Status> {
    let (mut project, format) = (args.project()?, args.options.message_format);
    // A new project gets a folder of its own, so that its sources lie apart from the game's code.
    if args.src.is_none() && is_blank(&*bake::compile_quietly(&project)?, &project.src) {
        project.src = DEFAULT_SRC.into();
    }
    let src = &project.src;
    fs::create_dir_all(src).map_err(Error::of("create", src))?;
    let entries = fs::read_dir(src).map_err(Error::of("list", src))?;
    let names: Vec<_> =
        entries.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    let existing = |wanted: &str| names.iter().find(|name| name.eq_ignore_ascii_case(wanted));
    let bake = bake::compile_quietly(&project)?;
    let has_manifest = existing(Manifest::FILE_NAME).is_some();
    let draft = bake
        .open()
        .filter(|_| bake.layout.as_ref().is_some_and(|layout| !layout.engine.is_game()))
        .and_then(|pack| draft::schema(&pack))
        .filter(|_| existing(SCHEMA_NAME).is_none());
    if has_manifest && draft.is_none() {
        bail!(
            "{} exists already, and init never overwrites",
            src.join(Manifest::FILE_NAME).display()
        );
    }
    let Some(layout) = &bake.layout else {
        terminal::diagnostics(&bake.diagnostics, bake.printer(&project), format);
        return Ok(Status::Problems);
    };

    let unread: Vec<_> =
        bake.diagnostics.iter().filter(|it| it.code == Code::UnreadSource).cloned().collect();
    terminal::diagnostics(&unread, bake.printer(&project), format);
    let has_nothing = is_blank(&bake, src);
    let mut files = vec![(Manifest::FILE_NAME, manifest(layout, &project.art_search, &names))];
    files.extend(has_nothing.then(|| (STARTER_NAME, STARTER.to_owned())));
    files.extend(draft.map(|text| (SCHEMA_NAME, text)));
    files.retain(|(name, _)| existing(name).is_none());
    for (name, text) in files {
        create(&src.join(name), &text)?;
        writeln!(out, "wrote {}", printable(&src.join(name).to_string_lossy()))?;
    }
    let next = if has_nothing { "show bakery" } else { "check" };
    writeln!(out, "next, try: groundplan {next} {:?}", src.to_string_lossy())?;
    Ok(Status::Success)
}

/// Whether `src` has no sources, and no sign of being a mod whose sources were not found.
fn is_blank(bake: &Bake, src: &Path) -> bool {
    let has = |code| bake.diagnostics.iter().any(|it| it.code == code);
    has(Code::NoTypes)
        && !has(Code::UnreadSource)
        && bake
            .layout
            .as_ref()
            .is_some_and(|layout| layout.rules.is_empty() && layout.art.is_empty())
        && !has_game_files(src, 2)
}

/// Whether there is a file of Command & Conquer's in `folder`, or up to `depth` folders below it.
fn has_game_files(folder: &Path, depth: usize) -> bool {
    const EXTENSIONS: [&str; 6] = ["mix", "shp", "vxl", "csf", "yrm", "mpr"];
    const NAMES: [&str; 4] = ["Ares.dll", "Phobos.dll", "Vinifera.dll", "gamemd.exe"];
    fs::read_dir(folder).into_iter().flatten().flatten().any(|entry| {
        let path = entry.path();
        EXTENSIONS.iter().any(|it| path.extension().unwrap_or_default().eq_ignore_ascii_case(it))
            || NAMES.iter().any(|it| entry.file_name().eq_ignore_ascii_case(it))
            || depth > 0 && has_game_files(&path, depth - 1)
    })
}

fn create(path: &Path, text: &str) -> Result<(), Error> {
    let mut file = File::create_new(path).map_err(Error::of("create", path))?;
    // Half a file would stand in the way of the next attempt.
    file.write_all(text.as_bytes())
        .inspect_err(|_| _ = fs::remove_file(path))
        .map_err(Error::of("write", path))
}

fn manifest(layout: &Layout, art_search: &[String], neighbours: &[String]) -> String {
    // A JSON array of strings is valid TOML too.
    let list = |items: &[String]| {
        format!(
            "[{}]",
            items.iter().map(|it| serde_json::json!(it).to_string()).collect::<Vec<_>>().join(", ")
        )
    };
    let engines = Engine::ALL.iter().map(|engine| engine.name).collect::<Vec<_>>().join(", ");
    let mut text = format!("# Whose rules apply: {engines}.\n");
    if let Some(reason) = layout.inferred_because.as_ref().filter(|_| layout.engine.is_game()) {
        text += &format!("# Chosen because {}.\n", printable(reason));
    }
    text += &format!("engine = \"{}\"\n", layout.engine.name);

    let ini_lists = [
        ("rules", "The rules files: one pass each, in order.", &layout.rules),
        ("art", "The art files: merged, in order.", &layout.art),
    ];
    for (key, comment, files) in ini_lists.into_iter().filter(|(_, _, files)| !files.is_empty()) {
        // A file inside an archive has no path to write; it is found by its standard name.
        if let Some(paths) = files.iter().cloned().collect::<Option<Vec<_>>>() {
            text += &format!("\n# {comment}\n{key} = {}\n", list(&paths));
        }
    }
    text += "\n# Where the TOML definitions are. This is the default.\n# definitions = [\"**/*.toml\"]\n";
    text += "\n# Folders of art files and archives. With these, art that is missing in a theater is reported.\n";
    text += &match (art_search, neighbours.iter().find(|name| name.eq_ignore_ascii_case("MIX"))) {
        ([_, ..], _) => format!("art_search = {}\n", list(art_search)),
        (_, Some(folder)) => format!("# art_search = [\"{folder}\"]\n"),
        _ => {
            format!("# art_search = [\"{}\"]\n", if layout.engine.is_game() { "." } else { "art" })
        }
    };
    text += match layout.engine.is_game() {
        true => {
            "\n# Rules keys to carry into the pack, or \"*\" for all.\n# properties = [\"Cost\", \"Strength\"]\n"
        }
        false => {
            "\n# Settings with art of their own. Their names fill `{theater}` in an image's name.\n# theaters = [\"summer\", \"winter\"]\n"
        }
    };
    text + "\n# Warnings to silence.\n# allow = [\"duplicate-key\"]\n"
}
