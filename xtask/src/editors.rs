//! Checks the JSON Schemas with the programs that editors use.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::workspace;

pub fn run(sh: &Shell) -> Result<()> {
    let groundplan = workspace::groundplan(sh)?;
    let projects = [
        (
            "examples/typed/assets/town.toml",
            Some("examples/typed/assets"),
            ("workers = 5", "workers = '5'"),
        ),
        (
            "examples/typed/assets/town.toml",
            Some("examples/typed/assets"),
            ("\"big_mill\"", "'big_mil'"),
        ),
        ("assets_src/village.toml", None, ("properties", "propreties")),
    ];
    for (path, src, (right, wrong)) in projects {
        let (schema, text) =
            (cmd!(sh, "{groundplan} schema definitions {src...}").read()?, sh.read_file(path)?);
        let scratch = sh.create_temp_dir()?;
        let _folder = sh.push_dir(scratch.path());
        sh.write_file("schema.json", schema)?;
        for linter in
            [&["taplo", "lint"][..], &["tombi", "lint", "--offline", "--error-on-warnings"]]
        {
            for (text, is_valid) in [(text.clone(), true), (text.replace(right, wrong), false)] {
                sh.write_file("types.toml", format!("#:schema ./schema.json\n\n{text}"))?;
                let output = cmd!(sh, "env {linter...} types.toml").ignore_status().output()?;
                let said = String::from_utf8_lossy(&output.stderr);
                ensure!(
                    output.status.success() == is_valid,
                    "{} is wrong about {path}:\n{said}",
                    linter[0]
                );
            }
        }
    }
    println!("Taplo and Tombi accept sound definitions in silence, and refuse mistakes");
    Ok(())
}
