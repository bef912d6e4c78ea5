//! Real mods, against general INI parsers.

use std::{fs, sync::Arc};

use anyhow::{Context, Result};
use groundplan_compiler::{Engine, IniFile, Input, SourceFile, compile};
use rayon::prelude::*;

use crate::{
    Bench,
    measure::{expect, race},
};

/// A mod, its engine, its rules files followed by its art file, and the target for `check`.
const MODS: [(&str, &Engine, &[&str], Option<f64>); 3] = [
    ("ts-203", Engine::TS, &["INI/rules.ini", "INI/firestrm.ini", "INI/art.ini"], None),
    ("ti-globotech", Engine::TS, &["INI/Rules.ini", "INI/Art.ini"], None),
    ("emergency", Engine::PHOBOS, &["rulesmd.ini", "artmd.ini"], Some(3.0)),
];

pub fn run(bench: &mut Bench) -> Result<()> {
    bench.table.heading("INI bakes");
    let mut sizes = String::new();
    for (name, engine, paths, target) in MODS {
        let src = bench.mods.join(name);
        let read = |path| {
            fs::read(src.join(path))
                .with_context(|| format!("cannot read {path} of {}", src.display()))
        };
        let files = paths.iter().map(read).collect::<Result<Vec<_>>>()?;
        let n_bytes: usize = files.iter().map(Vec::len).sum();
        let bake = || {
            let parse = |(path, bytes): (&&str, &Vec<u8>)| {
                Arc::new(IniFile::parse(SourceFile::new(path, &bytes[..]))).into()
            };
            let mut input = Input::new(engine);
            input.rules = paths.par_iter().zip(&files).map(parse).collect();
            input.art.extend(input.rules.pop());
            compile(input, None)
        };
        // The peers need UTF-8, and are given it for nothing.
        let texts: Vec<_> = files.iter().map(|bytes| String::from_utf8_lossy(bytes)).collect();
        let cnc_formats = || {
            texts
                .iter()
                .map(|text| cnc_formats::ini::IniFile::parse_str(text).expect("it parses"))
                .collect::<Vec<_>>()
        };
        let work = format!("`{name}`, in memory");
        bench.table.row(&work, race(bake, cnc_formats), "`cnc-formats` parsing", None);
        let rust_ini = || {
            texts
                .iter()
                .map(|text| ini::Ini::load_from_str_noescape(text))
                .collect::<Result<Vec<_>, _>>()
        };
        match rust_ini() {
            Ok(_) => bench.table.row(&work, race(bake, rust_ini), "`rust-ini` parsing", None),
            Err(_) => println!("| {work} | | `rust-ini` parsing | rejects it | | |"),
        }
        let ini_core = || {
            texts
                .iter()
                .map(|text| ini_core::Parser::new(text).map(std::hint::black_box).count())
                .sum::<usize>()
        };
        bench.table.row(&work, race(bake, ini_core), "`ini_core` tokenizing", None);

        let out = bench.scratch.path().join("out");
        let (mut ours, mut peer) = (bench.command("groundplan"), bench.command("parse-ini"));
        ours.arg("bake").arg(&src).arg("--out").arg(&out);
        peer.args(paths.iter().map(|path| src.join(path)));
        let fresh_bake = || {
            _ = fs::remove_file(out.join(groundplan_build::PACK_FILE_NAME));
            expect(&mut ours, 0);
        };
        let times = race(fresh_bake, || expect(&mut peer, 0));
        bench.table.row(
            &format!("`{name}`, `bake` as a process"),
            times,
            "a process of `cnc-formats`",
            None,
        );
        let mut check = bench.command("groundplan");
        check.arg("check").arg(&src);
        let times = race(|| expect(&mut check, 0), || expect(&mut peer, 0));
        bench.table.row(
            &format!("`{name}`, `check` as a process"),
            times,
            "a process of `cnc-formats`",
            target,
        );

        let n_pack_bytes = bake().pack.context("it does not bake")?.len();
        let verdict =
            if name == "ts-203" { bench.table.judge(3 * n_pack_bytes < n_bytes) } else { "" };
        sizes += &format!(
            "\n- `{name}`: a pack of {n_pack_bytes} bytes, {}% of its sources{verdict}",
            (200 * n_pack_bytes / n_bytes).div_ceil(2)
        );
    }
    println!("{sizes}");
    Ok(())
}
