//! What the tests of rules and the tests of the command line share: ways to write a project, and to
//! read what it bakes to. Each has a `Project` of its own, in memory or on disk.
#![allow(dead_code, reason = "each of the two uses only a part")]

pub use indoc::{formatdoc, indoc};
pub use serde_json::{Value as Json, json};

use crate::support::Project;

/// Enough art that a vehicle draws no warning.
pub const CAR_ART: &str = "[CAR]\nRemapable=yes";

pub const NONE: [&str; 0] = [];

pub fn repeat(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

/// `text` with a line end after its last line.
pub fn lines(text: &str) -> String {
    format!("{}\n", text.strip_suffix('\n').unwrap_or(text))
}

impl Project {
    pub fn ini(engine: &str, rules: &str, art: &str) -> Self {
        Self::new()
            .manifest(&formatdoc! {"
                engine = '{engine}'
                rules = ['rules.ini']
                art = ['art.ini']
            "})
            .with("rules.ini", rules)
            .with("art.ini", art)
    }

    /// One listed type, whose section has `rules` in it.
    pub fn listed(engine: &str, list: &str, id: &str, rules: &str, art: &str) -> Self {
        Self::ini(
            engine,
            &formatdoc! {"
                [{list}]
                1={id}
                [{id}]
                Name=x
                {rules}
            "},
            art,
        )
    }

    pub fn toml(text: &str) -> Self {
        Self::new().with("types.toml", text)
    }

    pub fn manifest(self, text: &str) -> Self {
        self.with("groundplan.toml", text)
    }

    /// Adds lines to the manifest.
    pub fn setting(self, text: &str) -> Self {
        let manifest = self.read("groundplan.toml");
        self.manifest(&(manifest + text))
    }

    pub fn with(self, path: &str, text: &str) -> Self {
        self.with_bytes(path, lines(text))
    }

    pub fn with_bytes(self, path: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.write(path, bytes);
        self
    }
}

pub struct Baked {
    pub status: i32,
    pub dump: Json,
    pub diagnostics: Vec<Json>,
    pub bytes: Vec<u8>,
}

impl Baked {
    fn types(&self) -> &[Json] {
        self.dump["types"].as_array().unwrap_or_else(|| panic!("no pack: {:#?}", self.diagnostics))
    }

    #[track_caller]
    pub fn ty(&self, id: &str) -> &Json {
        self.types().iter().find(|ty| ty["id"] == id).unwrap_or_else(|| panic!("no type {id}"))
    }

    pub fn ids(&self, class: &str) -> Vec<&str> {
        self.types()
            .iter()
            .filter(|ty| ty["class"] == class)
            .map(|ty| ty["id"].as_str().unwrap())
            .collect()
    }

    pub fn size(&self, id: &str) -> &Json {
        &self.ty(id)["footprint"]["foundation"]
    }

    pub fn turned(&self, id: &str, steps: usize) -> &Json {
        &self.ty(id)["footprint"]["rotations"][steps]
    }

    pub fn cells(&self, id: &str) -> &Json {
        &self.turned(id, 0)["cells"]
    }

    pub fn exits(&self, id: &str) -> &Json {
        &self.turned(id, 0)["exits"]
    }

    /// The main image's names in one theater, with blanks between.
    pub fn art(&self, id: &str, theater: &str) -> String {
        words(&self.ty(id)["art"][theater])
    }

    pub fn file(&self, id: &str, theater: &str, role: &str) -> String {
        words(&self.ty(id)["files"][theater][role])
    }

    pub fn codes(&self) -> Vec<&str> {
        self.diagnostics.iter().map(|it| it["code"].as_str().unwrap()).collect()
    }

    /// The only diagnostic, which must have this code, as `line:column message hint`.
    #[track_caller]
    pub fn only(&self, code: &str) -> String {
        assert_eq!(self.codes(), [code], "{:#?}", self.diagnostics);
        let it = &self.diagnostics[0];
        format!(
            "{}:{} {} {}",
            it["line"],
            it["column"],
            it["message"].as_str().unwrap(),
            it["hint"].as_str().unwrap()
        )
    }

    #[track_caller]
    pub fn error(&self, code: &str) -> String {
        assert_eq!(self.status, 1, "{:#?}", self.diagnostics);
        self.only(code)
    }
}

pub fn words(list: &Json) -> String {
    list.as_array()
        .into_iter()
        .flatten()
        .map(|name| name.as_str().unwrap())
        .collect::<Vec<_>>()
        .join(" ")
}

pub fn building(engine: &str, rules: &str, art: &str) -> Baked {
    Project::listed(engine, "BuildingTypes", "GAHUT", rules, art).bake()
}

pub fn sized(engine: &str, foundation: &str) -> Baked {
    building(engine, "", &format!("[GAHUT]\nFoundation={foundation}"))
}

/// A small mod that draws no warning: a factory, a vehicle with a gun, and a soldier.
pub const SMALL_RULES: &str = indoc! {"
    [BuildingTypes]
    0=GAHALL
    [VehicleTypes]
    0=ROVER
    [InfantryTypes]
    0=GUARD
    [Animations]
    0=FLASH
    [Warheads]
    0=Blast
    [GAHALL]
    Cost=800
    [ROVER]
    Prerequisite=GAHALL
    Primary=Cannon
    Armor=heavy
    Turret=yes
    [GUARD]
    Strength=100
    [Cannon]
    Damage=50
    Projectile=Shell
    Warhead=Blast
    Anim=FLASH
    [Shell]
    Inviso=yes
    [Blast]
    Wall=yes
"};

pub const SMALL_ART: &str = indoc! {"
    [GAHALL]
    Foundation=2x2
    [ROVER]
    Voxel=yes
    [GUARD]
    Sequence=GuardSequence
    [GuardSequence]
    Ready=0,1,1
    [FLASH]
    Rate=100
"};

/// The small mod, with the first `old` of its rules or art replaced.
pub fn small_mod(engine: &str, old: &str, new: &str) -> Project {
    let [rules, art] = [SMALL_RULES, SMALL_ART].map(|text| text.replacen(old, new, 1));
    assert!(SMALL_RULES.contains(old) || SMALL_ART.contains(old), "{old}");
    Project::ini(engine, &rules, &art)
}

/// A MIX archive with a plain index.
pub fn archive(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut members: Vec<_> = members
        .iter()
        .map(|&(name, bytes)| (groundplan_westwood::mix::hash(name).cast_signed(), bytes))
        .collect();
    members.sort();
    let (mut index, mut body) = (Vec::new(), Vec::new());
    for (hash, bytes) in &members {
        index.extend([*hash, body.len() as i32, bytes.len() as i32].map(i32::to_le_bytes).concat());
        body.extend_from_slice(bytes);
    }
    [
        &[0; 4][..],
        &(members.len() as u16).to_le_bytes(),
        &(body.len() as u32).to_le_bytes(),
        &index,
        &body,
    ]
    .concat()
}

pub fn archive_of(names: &[&str]) -> Vec<u8> {
    archive(&names.iter().map(|&name| (name, &b"art"[..])).collect::<Vec<_>>())
}
