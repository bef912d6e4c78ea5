//! What the fuzzers run. Each target must neither panic nor hang, whatever its bytes.

mod queries;

use std::{path::Path, sync::Arc};

use groundplan_build::render::Printer;
use groundplan_compiler::{
    Baseline, DefinitionFile, Engine, Evidence, GameFiles, IncludeError, IniChain, IniFile, Input,
    LooseFile, Manifest, SourceFile, compile, theaters_of,
};
use groundplan_pack::{Class, Pack, TypeKey, layout};
use groundplan_westwood::{
    ini::{Dialect, Document, KeyId, Outline, Vocabulary},
    mix,
};

/// Something to fuzz.
pub struct Target {
    /// Its name after `cargo xtask fuzz`.
    pub name: &'static str,
    /// Tries one input.
    pub run: fn(&[u8]),
    /// Inputs to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

/// Every target.
pub const TARGETS: [Target; 5] = [
    Target { name: "ini", run: read_ini, seeds: || vec![PROJECT.into()] },
    Target {
        name: "drawings",
        run: read_drawing,
        seeds: || vec![b"  @x\\n x<\\u0078\\\n".into(), b"\n x x\nx(b)o\n . x".into()],
    },
    Target {
        name: "mix",
        run: read_archive,
        seeds: || {
            vec![
                include_bytes!("../../crates/groundplan-westwood/tests/encrypted.mix").into(),
                [1, 0, 0].repeat(9),
            ]
        },
    },
    Target {
        name: "compiler",
        run: |bytes| _ = bake(bytes),
        seeds: || (0..8).chain(65..67).map(|engine| [&[engine], PROJECT].concat()).collect(),
    },
    Target {
        name: "pack",
        run: read_pack,
        seeds: || {
            [0, 7]
                .map(|engine| bake(&[&[engine], PROJECT].concat()).expect("the seed bakes"))
                .into()
        },
    },
];

/// A manifest, rules, an include, art and definitions, with a `~` between each and the next.
const PROJECT: &[u8] = include_bytes!("project.txt");

/// Compares the section reader with the most direct reading of the same text.
fn read_ini(bytes: &[u8]) {
    const KEYS: [&str; 4] = ["Image", "Foundation", "Bib", "X"];
    let (outline, vocabulary) = (Outline::new(bytes), Vocabulary::new(KEYS));
    let document =
        Document::new(vec![outline.with_text(bytes).into()], Dialect::MODERN, &vocabulary);

    let trim = |text: &[u8]| {
        let mut marks = (0..text.len()).filter(|&at| text[at] > b' ');
        marks
            .next()
            .map_or(Vec::new(), |first| text[first..=marks.next_back().unwrap_or(first)].to_vec())
    };
    let (mut expected, mut section) = (std::collections::BTreeMap::new(), None);
    for line in
        bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes).split(|&byte| byte == b'\n')
    {
        let line = trim(
            &line
                .iter()
                .copied()
                .take_while(|&byte| byte != 0)
                .filter(|&byte| byte != b'\r')
                .collect::<Vec<_>>(),
        );
        let position = |wanted| line.iter().position(|&byte| byte == wanted);
        let end = position(b';').unwrap_or(line.len());
        if let (Some(0), Some(close)) = (position(b'['), position(b']')) {
            section = Some(
                expected.entry(line[1..close].to_vec()).or_insert([const { None }; KEYS.len()]),
            );
        } else if let (Some(values), Some(equals)) =
            (&mut section, position(b'=').filter(|&at| at < end))
            && let Some(key) = KEYS.iter().position(|key| key.as_bytes() == trim(&line[..equals]))
        {
            values[key] = Some(trim(&line[equals + 1..end]))
                .filter(|value| !value.is_empty())
                .or(values[key].take());
        }
    }
    for (name, values) in &expected {
        let fields =
            document.fields(document.section(name).found().expect("the section is indexed"));
        (0..).zip(values).for_each(|(key, value)| {
            assert_eq!(fields.get(KeyId(key)).map(|entry| entry.value), value.as_deref())
        });
    }
}

fn read_drawing(bytes: &[u8]) {
    for key in ["building.a.shape", "terrain.a.shape", "building.a.hex.drawing"] {
        for quotes in ["'''", "\"\"\""] {
            bake(
                &[b"\0~~~~", key.as_bytes(), b"=", quotes.as_bytes(), bytes, quotes.as_bytes()]
                    .concat(),
            );
        }
    }
}

fn read_archive(bytes: &[u8]) {
    if let Ok(index) = mix::Index::read(bytes, bytes.len() as u64) {
        assert!(
            index
                .members()
                .iter()
                .all(|member| member.is_cut_off || member.range.end <= bytes.len() as u64)
        );
        index.find("ONE.TXT");
    }
}

/// The first byte chooses the engine. Whatever bakes must open, and every diagnostic must print.
fn bake(bytes: &[u8]) -> Option<Vec<u8>> {
    let (&choice, rest) = bytes.split_first()?;
    let mut files = rest.splitn(5, |&byte| byte == b'~');
    let [manifest, rules, included, art, definitions] =
        [(); 5].map(|()| files.next().unwrap_or_default());
    let engine = Engine::ALL[usize::from(choice) % Engine::ALL.len()];
    let [rules, included, art] = [("rules.ini", rules), ("more.ini", included), ("art.ini", art)]
        .map(|(path, text)| Arc::new(IniFile::parse(SourceFile::new(path, text))));
    _ = Evidence { rules: vec![&rules], art: vec![&art], neighbours: Vec::new() }.infer();
    let open = |name: &&str| {
        (*name == "more.ini").then(|| Arc::clone(&included)).ok_or(IncludeError::Missing)
    };
    let roots = [rules, Arc::clone(&included), art];

    let mut input = Input::new(engine);
    input.manifest = Manifest::parse(SourceFile::new("groundplan.toml", manifest)).into();
    input.rules = IniChain::follow_all(&roots, engine, |_| choice & 64 != 0, &mut |_, names| {
        names.iter().map(open).collect()
    });
    input.art.extend(input.rules.pop());
    input.definitions =
        vec![DefinitionFile::parse(SourceFile::new("types.toml", definitions)).into()];
    input.theaters_file = Some(Arc::clone(&included));
    input.carries_every_line = choice & 32 != 0;
    let loose = ["GTHUT.SHP", "GAFLAG.SHP", "GTFLAG.SHP", "CAR.VXL", "old/GGHUT.SHP"].map(|path| {
        LooseFile { path: path.to_owned(), name_start: 0, is_empty: path.ends_with("VXL") }
    });
    input.art_files = (choice < 128).then(|| {
        GameFiles::mount(engine, &theaters_of(&input), &[], loose.into(), |_, _| None).into()
    });

    let compiled = compile(input, None);
    let printer = Printer { sources: &compiled.sources, src: Path::new(".") };
    assert!(
        !printer
            .human(&compiled.diagnostics, false)
            .contains(|it: char| it.is_control() && it != '\n')
    );
    compiled.diagnostics.iter().for_each(|diagnostic| _ = printer.short(diagnostic));
    let baseline = Baseline::record(&compiled.diagnostics, &compiled.sources);
    Baseline::parse(SourceFile::new(Baseline::FILE_NAME, baseline.as_bytes()));
    Baseline::parse(SourceFile::new(Baseline::FILE_NAME, rest));
    let explanation =
        compiled.model.and_then(|model| model.explain(TypeKey::new(Class::Building, "annex")));
    explanation.into_iter().flat_map(|it| it.facts).for_each(|fact| _ = printer.place(fact.span));
    compiled.pack.inspect(|bytes| assert!(Pack::open(bytes).is_ok()))
}

/// Repairs the length and the checksum, so that the damage reaches the structure.
fn read_pack(bytes: &[u8]) {
    let Some(body) = bytes.get(size_of::<layout::Header>()..) else { return };
    let header = [
        &layout::MAGIC[..],
        &layout::FORMAT_VERSION.to_le_bytes(),
        &(bytes.len() as u32).to_le_bytes(),
        &layout::checksum(body).to_le_bytes(),
    ];
    if let Ok(pack) = Pack::open(&[&header.concat(), body].concat()) {
        queries::ask_everything(&pack);
    }
}
