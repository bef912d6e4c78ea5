//! Where a mod keeps its files, and what it calls them.

use groundplan_compiler::{Engine, FilePlace};

use crate::{
    files::Kind,
    loader::Loader,
    tree::{join, split},
};

/// Where the game looks for INI files, in order. The client writes `INI` from `INI/Base`.
const INI_FOLDERS: [&str; 3] = ["", "INI/Base", "INI"];
const MENTAL_OMEGA_FILES: [&str; 3] = ["rulesmo.ini", "artmo.ini", "expandmo99.mix"];

pub(crate) struct GameFolder {
    /// The project's folder, or the one below it that holds the mod.
    pub home: String,
    /// The folders below a searched one in which the game finds archives and art.
    pub search_paths: Vec<String>,
    /// Mental Omega has `mo` where Yuri's Revenge has `md`.
    is_mental_omega: bool,
}

impl GameFolder {
    /// A project with definitions is no mod, so its subfolders are not searched for one.
    pub fn new(loader: &mut Loader<'_>, has_definitions: bool) -> Self {
        let mut game = Self {
            home: String::new(),
            search_paths: vec!["MIX".to_owned()],
            is_mental_omega: false,
        };
        let named = loader.options.rules.first().cloned();
        if let Some(main) =
            named.or_else(|| Some(loader.manifest.rules.as_ref()?.first()?.value.clone()))
        {
            game.is_mental_omega =
                split(&main.replace('\\', "/")).1.eq_ignore_ascii_case(MENTAL_OMEGA_FILES[0]);
            return game;
        }
        let standard = || Engine::ALL.iter().map(|engine| engine.rules_files[0]);
        let holds_mod = |loader: &mut Loader<'_>, home: &str| {
            standard().chain(MENTAL_OMEGA_FILES).any(|name| holds(loader, home, name))
        };
        if !has_definitions && loader.manifest.rules.is_none() && !holds_mod(loader, "") {
            let mut homes = subfolders(loader, "");
            homes.retain(|home| holds_mod(loader, home));
            game.home = homes.pop().filter(|_| homes.is_empty()).unwrap_or_default();
        }
        game.is_mental_omega = !standard().any(|name| holds(loader, &game.home, name))
            && MENTAL_OMEGA_FILES.iter().any(|name| holds(loader, &game.home, name));
        game
    }

    /// What this mod calls the file with a standard name.
    pub fn own_name(&self, standard: &str) -> String {
        if self.is_mental_omega {
            standard.replace("md.ini", "mo.ini")
        } else {
            standard.to_owned()
        }
    }

    /// The archives that are mounted before the engine's.
    pub fn own_archives(&self, loader: &Loader<'_>) -> Vec<String> {
        let expansions = self.is_mental_omega.then(|| "EXPANDMO##".to_owned());
        loader.manifest.archives.iter().cloned().chain(expansions).collect()
    }

    /// The loose file with a standard name that the game reads.
    pub fn find(&self, loader: &mut Loader<'_>, standard: &str) -> Option<FilePlace> {
        let name = self.own_name(standard);
        let in_folder = |loader: &mut Loader<'_>, folder| {
            let path = loader.find(&join(&join(&self.home, folder), &name), Kind::File)?;
            (!loader.ignored.covers(&path)).then_some(path)
        };
        let path = INI_FOLDERS.into_iter().find_map(|folder| in_folder(loader, folder))?;
        if is_preprocessed(loader, &path) {
            // What the client has written from it is no source that was overlooked.
            let output = in_folder(loader, "INI");
            loader.paths_read.extend(output);
        }
        Some(FilePlace::loose(&path))
    }

    /// As [`Self::find`], and also in any folder just below the game's, where a download is often unpacked.
    pub fn find_nearby(&self, loader: &mut Loader<'_>, name: &str) -> Option<String> {
        self.find(loader, name).map(|place| place.path).or_else(|| {
            let folders =
                subfolders(loader, &self.home).into_iter().filter(|_| !name.ends_with(".ini"));
            folders.into_iter().find_map(|folder| entry_in(loader, &folder, name))
        })
    }
}

/// Whether the CnCNet client rewrites this file before the game reads it.
pub(super) fn is_preprocessed(loader: &Loader<'_>, path: &str) -> bool {
    let is_base = |name: &std::ffi::OsStr| name.eq_ignore_ascii_case("Base");
    match split(path).0 {
        "" => loader.tree.real_path("").is_ok_and(|src| src.file_name().is_some_and(is_base)),
        folder => is_base(split(folder).1.as_ref()),
    }
}

// The functions below only look. Unlike `Loader::find`, they make the bake depend on no folder.

fn entry_in(loader: &mut Loader<'_>, folder: &str, name: &str) -> Option<String> {
    let path = join(folder, &loader.tree.list(folder).ok()?.find(name).next()?.name);
    (!loader.ignored.contains(&path)).then_some(path)
}

fn holds(loader: &mut Loader<'_>, home: &str, name: &str) -> bool {
    INI_FOLDERS.iter().any(|folder| {
        let mut steps = folder.split('/').filter(|step| !step.is_empty()).chain([name]);
        steps.try_fold(home.to_owned(), |path, step| entry_in(loader, &path, step)).is_some()
    })
}

fn subfolders(loader: &mut Loader<'_>, folder: &str) -> Vec<String> {
    let Ok(listing) = loader.tree.list(folder) else { return Vec::new() };
    let folders = listing.entries.iter().filter(|it| it.kind == Kind::Folder && !it.is_hidden());
    folders.map(|it| join(folder, &it.name)).filter(|path| !loader.ignored.contains(path)).collect()
}
