//! Every command on awkward projects of usual, 10x and 100x size.

use std::{fs, path::Path, process::Command};

use anyhow::{Context, Result};
use groundplan_build::PACK_FILE_NAME;
use groundplan_pack::{Class, Pack};

use crate::{
    Bench,
    generate::{self, Files},
    measure::{Time, expect, once, percentile, show},
    reload::Session,
};

const SIZES: [usize; 3] = [1, 10, 100];
const MAX_GROWTH: f64 = 12.0;
const MIN_SPEEDUP: f64 = 1.6;
const COMMANDS: [&str; 9] =
    ["bake", "check", "verify", "dump", "diff", "show", "report", "watch", "build.rs"];
/// Memory is set against input only where the process's own few megabytes do not drown that.
const LARGE_BYTES: usize = 10 << 20;

/// A name, a project of a given size, and how many times its input a bake may hold.
type Shape = (&'static str, fn(usize) -> Files, Option<f64>);

fn as_mod([rules, art]: [String; 2], manifest: &str) -> Files {
    vec![
        ("rulesmd.ini".into(), rules),
        ("artmd.ini".into(), art),
        ("groundplan.toml".into(), format!("engine = 'phobos'\n{manifest}")),
    ]
}

fn one_file(definitions: impl Iterator<Item = String>) -> Files {
    vec![("types.toml".into(), definitions.collect())]
}

const SHAPES: [Shape; 10] = [
    (
        "One huge INI file",
        |size| as_mod(generate::ini(1000 * size, |_| Default::default()), ""),
        Some(3.0),
    ),
    (
        "One huge section",
        |size| {
            let [rules, art] = generate::ini(100, |_| ["Image=BIG\n".into(), String::new()]);
            let keys: String = (0..20_000 * size).map(|n| format!("Foundation{n}=2x2\n")).collect();
            as_mod([rules, art + "[BIG]\n" + &keys], "")
        },
        Some(3.0),
    ),
    (
        "Deep `$Inherits`",
        |size| {
            as_mod(
                generate::ini(1000 * size, |n| {
                    [
                        if n % 200 == 0 {
                            String::new()
                        } else {
                            format!("$Inherits=GA{:X}\n", n - 1)
                        },
                        String::new(),
                    ]
                }),
                "",
            )
        },
        Some(3.0),
    ),
    (
        "Many includes",
        |size| {
            let [rules, art] = generate::ini(200 * size, |_| Default::default());
            let mut sections = rules.split("\n\n");
            let lists = sections.next().unwrap_or_default().to_owned();
            let parts = sections.collect::<Vec<_>>();
            let parts: Files = parts
                .chunks(10)
                .enumerate()
                .map(|(n, part)| (format!("parts/{n}.ini"), part.join("\n")))
                .collect();
            let includes: String = parts.iter().map(|(path, _)| format!("+={path}\n")).collect();
            [as_mod([format!("{lists}\n[#include]\n{includes}"), art], ""), parts].concat()
        },
        Some(3.0),
    ),
    (
        "Thousands of warnings",
        |size| {
            as_mod(
                generate::ini(200 * size, |_| {
                    ["adjacent=2\nCrusher=on\n".into(), "Foundation=9x9\n".into()]
                }),
                "",
            )
        },
        None,
    ),
    (
        "Thousands of art files",
        |size| {
            let art = (0..100 * size).flat_map(|n| {
                ["GT", "GG"].map(|prefix| (format!("art/{prefix}{n:X}.SHP"), String::new()))
            });
            [
                as_mod(generate::ini(200 * size, |_| Default::default()), "art_search = ['art']"),
                art.collect(),
            ]
            .concat()
        },
        None,
    ),
    ("One huge TOML file", |size| generate::definitions(1000 * size, 1), Some(15.0)),
    ("Many tiny TOML files", |size| generate::definitions(200 * size, 200 * size), Some(15.0)),
    (
        "Deep `extends`",
        |size| {
            one_file((0..1000 * size).map(|n| {
                let parent = if n % 200 == 0 { "foundation = '2x2'".to_owned() } else { format!("extends = 'type_{}'", n - 1) };
                format!("[building.type_{n}]\n{parent}\nproperties = {{ cost = {n}, tier = {}, label = 'Type number {n}' }}\n\n", n % 200)
            }))
        },
        Some(15.0),
    ),
    (
        "All-different large footprints",
        |size| {
            let mut rng = fastrand::Rng::with_seed(1);
            one_file((0..20 * size).map(|n| {
                format!(
                    "[building.type_{n}]\nshape = '''\n{}'''\n",
                    generate::drawing(&mut rng, 40, 40)
                )
            }))
        },
        None,
    ),
];

/// What was measured on one project.
struct Sample {
    n_bytes: usize,
    /// By command.
    times: Vec<Time>,
    peak_bytes: f64,
    /// Bakes with one thread and with two.
    by_threads: [Time; 2],
}

pub fn run(bench: &mut Bench) -> Result<()> {
    let mut results = Vec::new();
    for (name, make, max_memory) in SHAPES {
        let samples =
            SIZES.iter().map(|&size| sample(bench, make(size))).collect::<Result<Vec<_>>>()?;
        results.push((name, max_memory, samples));
    }
    println!(
        "\n### `bake` at scale\n\n| Project | Input at 100x | 1x | 10x | 100x | Peak memory | Memory growth | Two threads, 1x | Two threads, 100x |\n|---|---|---|---|---|---|---|---|---|"
    );
    for (name, max_memory, samples) in &results {
        let [small, medium, large] = &samples[..] else { unreachable!() };
        let table = &mut bench.table;
        let (held, growth) =
            (large.peak_bytes / large.n_bytes as f64, large.peak_bytes / medium.peak_bytes);
        let held_verdict = max_memory
            .filter(|_| large.n_bytes > LARGE_BYTES)
            .map_or("", |most| table.judge(held < most));
        let [small_gain, gain] =
            [small, large].map(|sample| sample.by_threads[0] / sample.by_threads[1]);
        println!(
            "| {name} | {:.1} MB | {} | {} | {} | {:.0} MB, {held:.1}x input{held_verdict} | {growth:.1}x{} | {small_gain:.2}x{} | {gain:.2}x{} |",
            large.n_bytes as f64 / 1e6,
            show(small.times[0]),
            show(medium.times[0]),
            show(large.times[0]),
            large.peak_bytes / 1e6,
            table.judge(growth <= MAX_GROWTH),
            table.judge(small_gain >= 0.95),
            table.judge(gain >= MIN_SPEEDUP),
        );
    }
    println!(
        "\n### Every entrance at 100x, and its growth from 10x\n\n| Project | `{}` |\n|---|{}",
        COMMANDS.join("` | `"),
        "---|".repeat(COMMANDS.len())
    );
    for (name, _, samples) in &results {
        let cells = samples[2].times.iter().zip(&samples[1].times).map(|(&large, medium)| {
            format!(
                "{}, {:.0}x{}",
                show(large),
                large / medium,
                bench.table.judge(large / medium <= MAX_GROWTH)
            )
        });
        println!("| {name} | {} |", cells.collect::<Vec<_>>().join(" | "));
    }
    Ok(())
}

/// The median of as many runs as fit in half a second, and at least three.
fn typical(mut work: impl FnMut()) -> Time {
    let mut times = Vec::new();
    while times.len() < 3 || times.len() < 200 && times.iter().sum::<f64>() < 0.5 {
        times.push(once(&mut work));
    }
    percentile(&mut times, 50)
}

fn sample(bench: &Bench, mut files: Files) -> Result<Sample> {
    let [src, out, old] = ["scale", "out", "old"].map(|name| bench.scratch.path().join(name));
    let probe = |value: i64| format!("[building.probe]\nfoundation = '2x2'\nadjacent = {value}\n");
    files.push(("probe.toml".into(), probe(0)));
    generate::write(&src, &files)?;
    let groundplan = |words: &[&str], out: Option<&Path>| {
        let mut command = bench.command("groundplan");
        command
            .args(words)
            .arg(&src)
            .args(out.iter().flat_map(|out| ["--out".as_ref(), out.as_os_str()]));
        command
    };
    expect(&mut groundplan(&["bake"], Some(&old)), 0);
    fs::write(src.join("probe.toml"), probe(1))?;

    let (pack, old_pack) = (out.join(PACK_FILE_NAME), old.join(PACK_FILE_NAME));
    // The three take turns, so that a slow spell of the machine hits all.
    let mut bakes = [&["bake"][..], &["bake", "--jobs", "1"], &["bake", "--jobs", "2"]]
        .map(|words| (groundplan(words, Some(&out)), Vec::new()));
    while bakes[0].1.iter().sum::<Time>() < 1.0 {
        for (command, times) in &mut bakes {
            // The pack is deleted off the clock, so that every run has to write it.
            _ = fs::remove_file(&pack);
            times.push(once(|| expect(command, 0)));
        }
    }
    let [bake_time, by_threads @ ..] = bakes.map(|(_, mut times)| percentile(&mut times, 50));
    let mut times = Vec::new();
    for name in COMMANDS {
        let process = |mut command: Command, status| typical(|| expect(&mut command, status));

        times.push(match name {
            "bake" => bake_time,
            "check" => process(groundplan(&[name], None), 0),
            "show" => process(groundplan(&[name, "probe"], None), 0),
            "dump" => typical(|| expect(bench.command("groundplan").arg(name).arg(&pack), 0)),
            "diff" => typical(|| {
                expect(bench.command("groundplan").arg(name).arg(&old_pack).arg(&pack), 1)
            }),
            "watch" => {
                let read =
                    |pack: &Pack<'_>| Some(pack.by_id(Class::Building, "probe")?.adjacent().into());
                percentile(
                    &mut Session::start(bench, &src)?.time_saves(
                        7,
                        &src.join("probe.toml"),
                        |value| probe(value).into(),
                        read,
                    )?,
                    50,
                )
            }
            "build.rs" => {
                typical(|| expect(bench.command("build-script").arg(&src).env("OUT_DIR", &out), 0))
            }
            _ => process(groundplan(&[name], Some(&out)), 0),
        });
    }

    let (bake, report) = (groundplan(&["bake"], Some(&out)), bench.scratch.path().join("peak"));
    fs::remove_file(&pack)?;
    expect(
        Command::new("time")
            .args(["-f", "%M", "-o"])
            .arg(&report)
            .arg(bake.get_program())
            .args(bake.get_args()),
        0,
    );
    let peak_kilobytes: f64 =
        fs::read_to_string(report)?.trim().parse().context("GNU time gave no number")?;
    Ok(Sample {
        n_bytes: files.iter().map(|(_, text)| text.len()).sum(),
        times,
        peak_bytes: peak_kilobytes * 1024.0,
        by_threads,
    })
}
