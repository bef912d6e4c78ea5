//! Awkward projects of any size.

use crate::generate::{self, Files, one_file};

/// A name, and a project of so many times the largest real size.
pub type Shape = (&'static str, fn(usize) -> Files);

fn as_mod([rules, art]: [String; 2], manifest: &str) -> Files {
    vec![
        ("rulesmd.ini".into(), rules),
        ("artmd.ini".into(), art),
        ("groundplan.toml".into(), format!("engine = 'phobos'\n{manifest}")),
    ]
}

pub const SHAPES: [Shape; 10] = [
    ("One huge INI file", |size| as_mod(generate::ini(4000 * size, |_| Default::default()), "")),
    ("One huge section", |size| {
        let [rules, art] = generate::ini(100, |_| ["Image=BIG\n".into(), String::new()]);
        let keys: String = (0..20_000 * size).map(|n| format!("Foundation{n}=2x2\n")).collect();
        as_mod([rules, art + "[BIG]\n" + &keys], "")
    }),
    ("Deep `$Inherits`", |size| {
        as_mod(
            generate::ini(4000 * size, |n| {
                [
                    if n % 200 == 0 { String::new() } else { format!("$Inherits=GA{:X}\n", n - 1) },
                    String::new(),
                ]
            }),
            "",
        )
    }),
    ("Many includes", |size| {
        let [rules, art] = generate::ini(4000 * size, |_| Default::default());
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
    }),
    ("Thousands of warnings", |size| {
        as_mod(
            generate::ini(4000 * size, |_| {
                ["adjacent=2\nCrusher=on\n".into(), "Foundation=9x9\n".into()]
            }),
            "",
        )
    }),
    ("Thousands of art files", |size| {
        let art = (0..2000 * size).flat_map(|n| {
            ["GT", "GG"].map(|prefix| (format!("art/{prefix}{n:X}.SHP"), String::new()))
        });
        [
            as_mod(generate::ini(4000 * size, |_| Default::default()), "art_search = ['art']"),
            art.collect(),
        ]
        .concat()
    }),
    ("One huge TOML file", |size| generate::definitions(10_000 * size, 1)),
    ("Many tiny TOML files", |size| generate::definitions(1000 * size, 1000 * size)),
    ("Deep `extends`", |size| {
        one_file((0..10_000 * size).map(|n| {
                let parent = if n % 200 == 0 { "foundation = '2x2'".to_owned() } else { format!("extends = 'type_{}'", n - 1) };
                format!("[building.type_{n}]\n{parent}\nproperties = {{ cost = {n}, tier = {}, label = 'Type number {n}' }}\n\n", n % 200)
            }).collect())
    }),
    ("All-different large footprints", |size| {
        let mut rng = fastrand::Rng::with_seed(1);
        one_file(
            (0..20 * size)
                .map(|n| {
                    format!(
                        "[building.type_{n}]\nshape = '''\n{}'''\n",
                        generate::drawing(&mut rng, 40, 40)
                    )
                })
                .collect(),
        )
    }),
];
