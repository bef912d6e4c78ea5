//! Telling the engine from the files, when nothing names it.

use groundplan_westwood::ini::value;
use memchr::{memmem, memrchr};

use super::ini_file::IniFile;
use crate::{
    base::{Code, Diagnostic},
    engine::Engine,
};

/// An engine, and why it was chosen.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Inference {
    /// The choice.
    pub engine: &'static Engine,
    /// The evidence for it, such as "rules.ini has `[Countries]`".
    pub reason: String,
}

/// What there is to go on.
#[derive(Debug, Default)]
pub struct Evidence<'a> {
    /// The rules files, the main one first.
    pub rules: Vec<&'a IniFile>,
    /// The art files, the main one first.
    pub art: Vec<&'a IniFile>,
    /// The paths of those of [`Self::TELLING_FILES`] that exist.
    pub neighbours: Vec<&'a str>,
}

/// Sections that only an extension reads, so that their presence tells the engine.
const VINIFERA_SECTIONS: [&str; 3] = ["ArmorTypes", "PrerequisiteGroups", "RocketTypes"];
const ARES_SECTIONS: [&str; 3] = ["ArmorTypes", "GenericPrerequisites", "WeaponTypes"];
const PHOBOS_SECTIONS: [&str; 5] = [
    "ShieldTypes",
    "AttachEffectTypes",
    "LaserTrailTypes",
    "RadiationTypes",
    "DigitalDisplayTypes",
];

fn is_called(path: &str, name: &str) -> bool {
    path.rsplit('/').next().is_some_and(|file_name| file_name.eq_ignore_ascii_case(name))
}

impl Evidence<'_> {
    /// The files whose mere presence is evidence.
    pub const TELLING_FILES: [&'static str; 6] = [
        "firestrm.ini",
        "Ares.dll",
        "Phobos.dll",
        "Vinifera.dll",
        "LaunchVinifera.exe",
        "vinifera.ini",
    ];

    /// The engine that the files were written for.
    pub fn infer(&self) -> Result<Inference, Box<Diagnostic>> {
        let Some(main) = self.rules.first().or(self.art.first()) else {
            return Ok(Inference {
                engine: Engine::GENERIC,
                reason: "there are no INI files".to_owned(),
            });
        };
        let tiberian_sun = self.section("Houses").or_else(|| self.neighbour("firestrm.ini"));
        let mental_omega = self.file_named(&["rulesmo.ini", "artmo.ini"]);
        let yuri =
            self.file_named(&["rulesmd.ini", "artmd.ini"]).or(mental_omega.clone()).or_else(|| {
                self.section("YuriCountry").filter(|_| self.file_named(&["rules.ini"]).is_none())
            });
        let red_alert = yuri.clone().or_else(|| self.section("Countries"));
        let (engine, reason) = match (tiberian_sun, red_alert) {
            (Some(one), Some(other)) => return Err(Self::conflict(&one, &other).into()),
            (_, Some(reason)) if yuri.is_none() => (Engine::RA2, reason),
            (_, Some(reason)) => self
                .extension()
                .or(mental_omega.map(|it| (Engine::ARES, it)))
                .unwrap_or((Engine::YR, reason)),
            (reason, None) if let Some(sign) = self.vinifera(reason.is_some()) => {
                (Engine::VINIFERA, sign)
            }
            (reason, None) => match self.section("Theaters") {
                Some(reason) => (Engine::OPENTS, reason),
                None => {
                    (Engine::TS, reason.unwrap_or(format!("{} is there", main.source().path())))
                }
            },
        };
        Ok(Inference { engine, reason })
    }

    /// The error for two findings that point to different games.
    pub fn conflict(one: &str, other: &str) -> Diagnostic {
        Code::AmbiguousEngine.error(
            format!("cannot tell the engine: {one}, but {other}"),
            "choose with `--engine`, and keep the choice with `groundplan init --engine`",
        )
    }

    /// A sign that the mod runs on Vinifera. Its syntax counts only if the game is surely Tiberian Sun.
    fn vinifera(&self, is_tiberian_sun: bool) -> Option<String> {
        let in_files = || {
            let own_section = || VINIFERA_SECTIONS.into_iter().find_map(|name| self.section(name));
            self.syntax_of(Engine::VINIFERA, Engine::TS).or_else(own_section)
        };
        let mut own_files = Self::TELLING_FILES.into_iter().filter(|name| name.contains("inifera"));
        (own_files.find_map(|name| self.neighbour(name)))
            .or_else(|| self.section("$Inherit"))
            .or_else(|| in_files().filter(|_| is_tiberian_sun))
    }

    /// The extension of Yuri's Revenge that the files use, if any.
    fn extension(&self) -> Option<(&'static Engine, String)> {
        let swaps_images = self.rules.iter().find(|file| {
            let general = file.view().entries("General");
            general
                .get("ArtImageSwap")
                .is_some_and(|entry| value::boolean(entry.value) == Some(true))
        });
        let phobos = (self.syntax_of(Engine::PHOBOS, Engine::ARES))
            .or_else(|| Some(format!("{} sets `ArtImageSwap`", swaps_images?.source().path())))
            .or_else(|| PHOBOS_SECTIONS.into_iter().find_map(|name| self.section(name)))
            .or_else(|| self.neighbour("Phobos.dll"));
        phobos.map(|reason| (Engine::PHOBOS, reason)).or_else(|| {
            let ares = (self.syntax_of(Engine::ARES, Engine::YR))
                .or_else(|| self.key("Foundation.X").or_else(|| self.key("AlternateTheaterArt")))
                .or_else(|| ARES_SECTIONS.into_iter().find_map(|name| self.section(name)))
                .or_else(|| self.neighbour("Ares.dll"));
            ares.map(|reason| (Engine::ARES, reason))
        })
    }

    // Each of the tests below gives its finding in words, or `None`.

    fn files(&self) -> impl Iterator<Item = &IniFile> {
        self.rules.iter().chain(&self.art).copied()
    }

    /// A use of some syntax that `extended` reads and `base` does not.
    fn syntax_of(&self, extended: &Engine, base: &Engine) -> Option<String> {
        let mut added =
            extended.dialect.syntax.iter().filter(|&&syntax| !base.dialect.reads(syntax));
        added.find_map(|&syntax| {
            let file = self.files().find(|file| file.first_use(syntax).is_some())?;
            Some(format!("{} uses `{}`", file.source().path(), syntax.spelling()))
        })
    }

    fn key(&self, key: &str) -> Option<String> {
        let file = self.files().find(|file| {
            let text = file.source().text();
            memmem::find_iter(text, key).any(|at| {
                text[memrchr(b'\n', &text[..at]).unwrap_or(0)..at].trim_ascii().is_empty()
            })
        })?;
        Some(format!("{} uses `{key}`", file.source().path()))
    }

    fn section(&self, name: &str) -> Option<String> {
        let file = self.rules.iter().find(|file| file.has_section(name))?;
        Some(format!("{} has `[{name}]`", file.source().path()))
    }

    fn file_named(&self, names: &[&str]) -> Option<String> {
        let path = self
            .files()
            .map(|file| file.source().path())
            .find(|path| names.iter().any(|name| is_called(path, name)))?;
        Some(format!("{path} is there"))
    }

    fn neighbour(&self, name: &str) -> Option<String> {
        let found = self.neighbours.iter().find(|path| is_called(path, name))?;
        Some(format!("{found} is there"))
    }
}
