//! The limits that take too much memory or time to reach in a test.

use std::{fs, time::Instant};

use anyhow::{Result, ensure};
use groundplan_compiler::limits::{MAX_PACK_BYTES, MAX_TOML_BYTES, MAX_TYPES};
use xshell::{Shell, cmd};

use crate::workspace;

/// Paths and contents.
type Files<'f> = &'f [(&'f str, &'f str)];

fn repeat(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

pub fn run(sh: &Shell) -> Result<()> {
    let groundplan = workspace::groundplan(sh)?;
    // Under caps of a minute, and of so many gigabytes of address space.
    let check = |what: &str, files: Files<'_>, gigabytes: u32, status: i32, expected: &str| {
        let src = sh.create_temp_dir()?;
        files.iter().try_for_each(|(name, text)| fs::write(src.path().join(name), text))?;
        let (started, src) = (Instant::now(), src.path());
        let script =
            format!("ulimit -v {} -t 60; exec \"$0\" check \"$1\" --jobs 2", gigabytes << 20);
        let output = cmd!(sh, "bash -c {script} {groundplan} {src}").ignore_status().output()?;
        let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        ensure!(
            output.status.code() == Some(status) && said.contains(expected),
            "{what}: {}\n{said}",
            output.status
        );
        println!("{what}: \"{expected}\" after {:.1?}", started.elapsed());
        Ok(())
    };

    let too_many = format!("too many types; the limit is {MAX_TYPES}");
    let rules = format!("[Animations]\n{}", repeat(MAX_TYPES, |n| format!("{n}=A{n}\n")));
    let listed = [("rules.ini", &*rules), ("art.ini", "")];
    check("as many listed types as allowed", &listed, 3, 0, &format!("checked {MAX_TYPES} types"))?;
    let with = |file| [&listed[..], &[file]].concat();
    check(
        "one more in a later pass",
        &with(("firestrm.ini", "[Animations]\n0=B")),
        3,
        1,
        &too_many,
    )?;
    check("one more in a definition", &with(("b.toml", "[vehicle.b]")), 3, 1, &too_many)?;
    let tables = [0, 1, 2, 3, 4]
        .map(|part| repeat(MAX_TYPES / 5 + 1, |n| format!("[vehicle.t{part}{n}]\n")));
    let files: Vec<_> = ["a.toml", "b.toml", "c.toml", "d.toml", "e.toml"]
        .into_iter()
        .zip(tables.iter().map(String::as_str))
        .collect();
    check("too many definitions", &files, 4, 1, &too_many)?;

    let heirs =
        repeat(20_000, |n| format!("[building.t{n}]\nextends = 'base'\nhex.tunnel = false\n"));
    let hexes = repeat(40_000, |n| format!("[{}, {}],", n % 200, n / 200));
    for shapes in [format!("big = [{hexes}]\n"), repeat(40_000, |n| format!("s{n} = []\n"))] {
        let text = format!("[building.base.hex.shapes]\n{shapes}{heirs}");
        check(
            "hex shapes multiplied by inheritance",
            &[("a.toml", &text)],
            2,
            1,
            "too many values",
        )?;
    }

    // Each of these takes much memory for its size, and is just within the limits of a file.
    let dense = [
        ("numbers", format!("[vehicle.a]\nproperties.x = [{}]", "1,".repeat(3_200_000))),
        ("inline tables", format!("[vehicle.a]\nproperties.x = [{}]", "{a=1},".repeat(640_000))),
        (
            "dotted keys",
            format!(
                "[vehicle.a.properties]\n{}",
                repeat(122_000, |n| format!("k{n}{}=1\n", ".a".repeat(8)))
            ),
        ),
        ("types", repeat(460_000, |n| format!("[building.t{n}]\n"))),
    ];
    for (what, text) in &dense {
        check(&format!("a file full of {what}"), &[("a.toml", text)], 2, 0, "checked")?;
    }
    check(
        "a typo in such a file",
        &[("a.toml", &format!("{}x = = 1", dense[2].1))],
        2,
        1,
        "a.toml:122002:",
    )?;
    check(
        "a file full of repeats",
        &[("a.toml", &"k=1\n".repeat(1_600_000))],
        2,
        1,
        "duplicate key",
    )?;
    check(
        "a file full of errors",
        &[("a.toml", &"=\n".repeat(3_200_000))],
        2,
        1,
        "too many syntax errors",
    )?;
    let types = repeat(1_000_000, |n| format!("[building.t{n}]\nfoundation = '2x2'\n"));
    check(
        "too long a file",
        &[("a.toml", &types)],
        2,
        1,
        &format!("the limit is {MAX_TOML_BYTES}"),
    )?;

    // Each ID is stored four times: as it is, and as the stems of a body, a turret and a barrel.
    let id = "x".repeat(1 << 20);
    let texts: Vec<_> = (0..52)
        .map(|file| {
            (
                format!("{file}.toml"),
                repeat(10, |n| format!("[vehicle.{id}{file}_{n}]\nvoxel = true\nturret = true\n")),
            )
        })
        .collect();
    let texts = texts.iter().map(|(name, text)| (name.as_str(), text.as_str()));
    let files: Vec<_> = texts.chain([("groundplan.toml", "engine = 'ts'")]).collect();
    check(
        "too large a pack",
        &files,
        12,
        1,
        &format!("too many bytes; the limit is {MAX_PACK_BYTES}"),
    )
}
