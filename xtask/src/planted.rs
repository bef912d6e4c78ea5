//! Plants mistakes in a real mod, and counts those that draw a warning on their own line.

use std::{fs, ops::Range, path::Path};

use anyhow::{Context, Result, ensure};
use groundplan_build::Project;

const MISTAKES: &str = include_str!("planted.txt");
const MIN_CAUGHT: usize = 55;
const FILES: [&str; 2] = ["rulesmd.ini", "artmd.ini"];

pub fn run(shared: &Path) -> Result<()> {
    let (original, copy) = (shared.join("mods/yehuoshun"), tempfile::tempdir()?);
    let mistakes = MISTAKES.lines().filter(|line| !line.is_empty() && !line.starts_with(';'));
    let mut n_caught = 0;
    for mistake in mistakes.clone() {
        let mut parts = mistake.split("  ").map(str::trim).filter(|part| !part.is_empty());
        let [file, section, start, replacement] =
            [(); 4].map(|()| parts.next().unwrap_or_default());
        let mut planted = 0..0;
        for name in FILES {
            let mut text = String::from_utf8_lossy(&fs::read(original.join(name))?).into_owned();
            if name.starts_with(file) {
                (text, planted) = plant(&text, section, start, replacement)
                    .with_context(|| format!("cannot plant {mistake}"))?;
            }
            fs::write(copy.path().join(name), text)?;
        }
        let bake = Project::new(copy.path(), "build_out").bake()?;
        let mut places = bake
            .diagnostics
            .iter()
            .flat_map(|it| it.places())
            .map(|span| bake.sources.locate(span));
        if places.any(|it| it.path().starts_with(file) && planted.contains(&(it.line() - 1))) {
            n_caught += 1;
        } else {
            println!("missed: {mistake}");
        }
    }
    println!("{n_caught} of {} planted mistakes are caught on their lines", mistakes.count());
    ensure!(n_caught >= MIN_CAUGHT, "fewer than {MIN_CAUGHT} mistakes are caught");
    Ok(())
}

/// Returns the changed text, and the lines on which the warning may be, counted from 0.
fn plant(
    text: &str,
    section: &str,
    start: &str,
    replacement: &str,
) -> Option<(String, Range<usize>)> {
    let mut lines: Vec<_> = text.lines().collect();
    let header = lines.iter().position(|line| line.starts_with(&format!("[{section}]")))?;
    let mut body = lines[header + 1..].iter().take_while(|line| !line.starts_with('['));
    let at = header + 1 + body.position(|line| line.starts_with(start))?;
    let new = replacement.split('|').filter(|&line| line != "-");
    let n_new = new.clone().count();
    lines.splice(at..=at, new);
    Some((lines.join("\n") + "\n", if n_new == 0 { header..header + 1 } else { at..at + n_new }))
}
