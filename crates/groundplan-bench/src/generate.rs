//! Seeded projects.

use std::{fmt::Write, fs, io, path::Path};

use fastrand::Rng;

/// Paths and contents.
pub type Files = Vec<(String, String)>;

const WORDS: [&str; 12] = [
    "mill", "forge", "granary", "tower", "market", "quarry", "kiln", "stable", "well", "dock",
    "shrine", "workshop",
];
const ZONES: [&str; 5] = ["Normal", "Crusher", "Amphibious", "Infantry", "Fly"];

/// Makes `folder` hold exactly `files`.
pub fn write(folder: &Path, files: &Files) -> io::Result<()> {
    _ = fs::remove_dir_all(folder);
    files.iter().try_for_each(|(path, text)| {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, text)
    })
}

/// A project of one file of definitions.
pub fn one_file(text: String) -> Files {
    vec![("types.toml".into(), text)]
}

/// Every hundredth definition is a drawn building with this ID and a `cost`.
pub fn first_id(number: usize) -> String {
    format!("{}_{number}", WORDS[number % WORDS.len()])
}

/// A mixture of drawn, sized, derived and hex buildings, terrain and vehicles.
pub fn definitions(count: usize, n_files: usize) -> Files {
    let mut rng = Rng::with_seed(7);
    let mut files: Files = (0..n_files)
        .map(|file| (format!("set{}/types{file}.toml", file / 100), String::new()))
        .collect();
    for number in 0..count {
        let (id, text) = (first_id(number), &mut files[number * n_files / count].1);
        let kind = if number % 100 == 0 { 0 } else { rng.u8(..100) };
        let (width, height) = (rng.usize(1..=6), rng.usize(1..=5));
        _ = match kind {
            0..50 => write!(
                text,
                "[building.{id}]\nshape = \"\"\"\n{}\"\"\"\n",
                drawing(&mut rng, width, height)
            ),
            50..62 => write!(
                text,
                "[building.{id}]\nfoundation = \"{width}x{height}\"\nadjacent = {}\n",
                rng.u8(..6)
            ),
            62..72 => write!(
                text,
                "[building.{id}]\nextends = \"{}\"\n",
                first_id(rng.usize(..=number / 100) * 100)
            ),
            72..82 => {
                let outline: Vec<_> =
                    (0..width).flat_map(|q| (0..=rng.usize(..2)).map(move |r| [q, r])).collect();
                let pipes = "[{ hex = [0, 0], direction = 3 }]";
                write!(
                    text,
                    "[building.{id}]\nhex = {{ outline = {outline:?}, electricity = true, pipes = {pipes} }}\n"
                )
            }
            82..88 => write!(
                text,
                "[terrain.{id}]\nfoundation = \"{}x{}\"\n",
                width.div_ceil(2),
                height.div_ceil(2)
            ),
            _ => write!(
                text,
                "[vehicle.{id}]\nimage = \"{id}_{{theater}}.png\"\nmovement_zone = \"{}\"\n",
                ZONES[height - 1]
            ),
        };
        _ = write!(
            text,
            "properties = {{ cost = {}, health = {}, label = \"The {id}\" }}\n\n",
            rng.u32(10..5000),
            rng.u32(50..900)
        );
    }
    files
}

/// The same with a schema. Each building needs two resources, and most upgrade to another.
pub fn definitions_with_schema(count: usize, n_files: usize) -> Files {
    let (mut files, mut rng) = (definitions(count, n_files), Rng::with_seed(8));
    let tables = files.iter().flat_map(|(_, text)| text.lines());
    let ids: Vec<_> = tables
        .filter_map(|line| line.strip_prefix("[building.")?.strip_suffix(']'))
        .map(str::to_owned)
        .collect();
    let mut with_references = |line: &str| {
        if !line.starts_with("[building.") {
            return format!("{line}\n");
        }
        let next = (rng.u8(..4) > 0)
            .then(|| format!("upgrades_to = \"{}\"\n", ids[rng.usize(..ids.len())]));
        format!(
            "{line}\n{}needs = {{ wood = {}, iron = {} }}\n",
            next.unwrap_or_default(),
            rng.u8(1..),
            rng.u8(1..)
        )
    };
    for (_, text) in &mut files {
        *text = text.lines().map(&mut with_references).collect();
    }
    files.push(("schema.toml".into(), include_str!("typed/schema.toml").into()));
    files
}

/// A ragged block, entered from below its first column.
pub fn drawing(rng: &mut Rng, width: usize, height: usize) -> String {
    let mut text = String::new();
    for y in 0..height {
        text.push_str(if y == 0 { "  @" } else { "  x" });
        text.extend((1..width).map(|_| if rng.u8(..6) == 0 { '.' } else { 'x' }));
        text.push('\n');
    }
    text + "  ^\n"
}

/// Rules and art with sections as long as those of a real mod, mostly of keys that are not baked.
pub fn ini(count: usize, mut extra: impl FnMut(usize) -> [String; 2]) -> [String; 2] {
    let mut rng = Rng::with_seed(11);
    let [mut lists, mut rules, mut art] = [const { String::new() }; 3];
    let keys = [
        "Name",
        "Prerequisite",
        "Strength",
        "Armor",
        "TechLevel",
        "Sight",
        "Owner",
        "Points",
        "Power",
        "Capturable",
        "Crewed",
        "ThreatPosed",
        "MaxDebris",
        "MinDebris",
        "VoiceSelect",
        "VoiceMove",
        "DieSound",
        "DamageSmokeOffset",
        "ImmuneToPsionics",
        "Soylent",
        "BuildCat",
        "SpeedType",
        "Weight",
        "Size",
    ];
    for (list, prefix) in [("BuildingTypes", "GA"), ("VehicleTypes", "VH")] {
        _ = writeln!(lists, "[{list}]");
        for number in 0..count / 2 {
            let (id, [more_rules, more_art]) = (format!("{prefix}{number:X}"), extra(number));
            _ = writeln!(lists, "{number}={id}");
            _ = write!(
                rules,
                "\n; The {} of side {}\n[{id}]\nCost={}\n{more_rules}",
                WORDS[number % 12],
                number % 3,
                rng.u16(..)
            );
            keys.iter().for_each(|key| {
                _ = writeln!(rules, "{key}={} ; {}", rng.u32(..100_000), WORDS[rng.usize(..12)])
            });
            _ = write!(
                art,
                "\n[{id}]\nRemapable=yes\nCameo={id}ICON\nHeight={}\nNormalized=yes\nDamageFireOffset0=-12,40\n",
                rng.u8(..9)
            );
            _ = match prefix {
                "GA" => write!(
                    art,
                    "Foundation={}x{}\nNewTheater=yes\nBuildup={id}MK\n{more_art}",
                    rng.u8(1..=3),
                    rng.u8(1..=3)
                ),
                _ => writeln!(rules, "MovementZone={}", ZONES[rng.usize(..5)])
                    .and(writeln!(art, "Voxel=yes")),
            };
        }
    }
    [lists + &rules, art]
}
