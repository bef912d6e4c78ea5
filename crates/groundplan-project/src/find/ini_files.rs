//! Finds the rules and art files, and the engine that they were written for.

use std::sync::Arc;

use groundplan_compiler::{Code, Engine, Evidence, FilePlace, Inference, IniFile, Input, Spanned};

use super::{archives::Archives, game_folder::GameFolder, includes};
use crate::{error::Error, files::Kind, loader::Loader};

/// The engine and the INI files of a project, whether its manifest names them or not.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Layout {
    /// The engine.
    pub engine: &'static Engine,
    /// Why it was chosen, if nothing named it.
    pub inferred_because: Option<String>,
    /// The rules files, from the project's folder. One inside an archive is `None`.
    pub rules: Vec<Option<String>>,
    /// The art files, likewise.
    pub art: Vec<Option<String>>,
}

/// One engine for each pair of names that the main rules and art files can have, the latest first.
fn namings() -> Vec<&'static Engine> {
    let mut engines: Vec<_> =
        Engine::ALL.iter().rev().copied().filter(|engine| engine.is_game()).collect();
    engines.dedup_by_key(|engine| engine.rules_files[0]);
    engines
}

/// Returns an input that has only the engine and the INI files, or `None` after an error.
pub(crate) fn ini_files(
    loader: &mut Loader<'_>,
    game: &mut GameFolder,
) -> Result<Option<(Input, Layout)>, Error> {
    let named_engine = loader.options.engine.or(loader.manifest.engine);
    let manifest = Arc::clone(&loader.manifest);
    let mut search = Search { loader, game, archives: Archives::default(), named_engine };
    let options = search.loader.options;
    let named_rules = search.named_files(&options.rules, manifest.rules.as_deref())?;
    let named_art = search.named_files(&options.art, manifest.art.as_deref())?;
    let is_art_named = named_art.is_some();
    let engine = match named_engine {
        Some(engine) => Some(engine),
        None => search.guess_game(named_rules.as_deref(), named_art.as_deref())?,
    };
    let Some(engine) = engine.filter(|_| !search.loader.has_error()) else { return Ok(None) };

    let rules =
        named_rules.map_or_else(|| search.standard_files(engine.rules_files, engine), Ok)?;
    let art = named_art.map_or_else(|| search.standard_files(engine.art_files, engine), Ok)?;
    if let Some(main) = rules.first().filter(|_| art.is_empty() && !is_art_named) {
        search.loader.diagnostics.push(Code::NoArtFile.error(
            format!(
                "there is {} but no {}, so every building would be 1x1",
                main.label,
                search.game.own_name(engine.art_files[0])
            ),
            "add the art file, or choose another `--engine`; to bake without one, set `art = []`",
        ));
    }
    search.read(&rules, &art, engine)
}

struct Search<'s, 'a> {
    loader: &'s mut Loader<'a>,
    game: &'s mut GameFolder,
    archives: Archives,
    named_engine: Option<&'static Engine>,
}

impl Search<'_, '_> {
    /// Reads the files and their includes, which may show that the engine is an extension of `engine`.
    fn read(
        mut self,
        rules: &[FilePlace],
        art: &[FilePlace],
        engine: &'static Engine,
    ) -> Result<Option<(Input, Layout)>, Error> {
        let roots: Option<Vec<_>> = self.loader.read([rules, art].concat())?.into_iter().collect();
        let Some(roots) = roots else { return Ok(None) };
        let follow_as = |search: &mut Self, engine| {
            let mut input = Input::new(engine);
            input.rules =
                includes::follow(search.loader, search.game, &mut search.archives, &roots, engine)?;
            input.art = input.rules.split_off(rules.len());
            Ok(input)
        };
        // Until the engine is sure, follow every include that it might read: any is evidence.
        let widest = self.named_engine.unwrap_or(engine.most_extended());
        let mut input = follow_as(&mut self, widest)?;
        let mut inferred_because = None;
        if self.named_engine.is_none() {
            let Some(inference) = self.infer(input.rules_files(), input.art_ini_files()) else {
                return Ok(None);
            };
            if inference.engine != widest {
                input = follow_as(&mut self, inference.engine)?;
            }
            inferred_because = Some(inference.reason);
        }
        if input.engine.has_settings_files() {
            input.theaters_file = self.read_standard("theaters.ini", input.engine)?;
            let settings = self.read_standard("vinifera.ini", input.engine)?;
            let paths =
                settings.and_then(|file| file.value("General", "SearchPaths")).unwrap_or_default();
            self.game
                .search_paths
                .extend(paths.split(',').map(|path| path.trim().replace('\\', "/")));
        }
        let on_disk = |places: &[FilePlace]| {
            places.iter().map(|place| place.member.is_none().then(|| place.path.clone())).collect()
        };
        let layout = Layout {
            engine: input.engine,
            inferred_because,
            rules: on_disk(rules),
            art: on_disk(art),
        };
        Ok(Some((input, layout)))
    }

    /// The files that the options name, or else those that the manifest does, if either names any.
    fn named_files(
        &mut self,
        options: &[String],
        manifest: Option<&[Spanned<String>]>,
    ) -> Result<Option<Vec<FilePlace>>, Error> {
        let paths: Vec<_> = match (options, manifest) {
            ([], None) => return Ok(None),
            ([], Some(paths)) => paths.iter().map(|path| (&path.value, Some(path.span))).collect(),
            (paths, _) => paths.iter().map(|path| (path, None)).collect(),
        };
        let mut places = Vec::new();
        for (path, span) in paths {
            let place = match self.loader.try_find(path, Kind::File)? {
                Some(found) => Some(FilePlace::loose(&found)),
                None => self.find_in_any_archives(path)?,
            };
            if place.is_none() {
                self.loader.report_missing(path, span, Kind::File);
            }
            places.extend(place);
        }
        Ok(Some(places))
    }

    fn read_standard(
        &mut self,
        name: &str,
        engine: &'static Engine,
    ) -> Result<Option<Arc<IniFile>>, Error> {
        let places = self.standard_files(&[name], engine)?;
        Ok(self.loader.read(places)?.pop().flatten())
    }

    /// The files with these names that exist. Archives are opened only if the first is not loose.
    fn standard_files(
        &mut self,
        names: &[&str],
        engine: &'static Engine,
    ) -> Result<Vec<FilePlace>, Error> {
        let uses_archives = engine.is_game() && self.find_loose(names[0]).is_none();
        let mut places = Vec::new();
        for name in names {
            match self.find_loose(name) {
                None if uses_archives => places.extend(self.archives.find(
                    self.loader,
                    self.game,
                    &self.game.own_name(name),
                    engine,
                )?),
                place => places.extend(place),
            }
        }
        Ok(places)
    }

    fn find_loose(&mut self, name: &str) -> Option<FilePlace> {
        self.game.find(self.loader, name)
    }

    fn find_in_any_archives(&mut self, name: &str) -> Result<Option<FilePlace>, Error> {
        let engines = self.named_engine.map_or_else(
            || Engine::ALL.iter().rev().copied().filter(|engine| engine.is_game()).collect(),
            |engine| vec![engine],
        );
        let mut results = engines
            .into_iter()
            .map(|engine| self.archives.find(self.loader, self.game, name, engine));
        results.find_map(Result::transpose).transpose()
    }

    /// The engine as far as the main files tell, which is enough to know the names of the others.
    /// `rules` and `art` are the manifest's lists, if it has them.
    fn guess_game(
        &mut self,
        rules: Option<&[FilePlace]>,
        art: Option<&[FilePlace]>,
    ) -> Result<Option<&'static Engine>, Error> {
        let mut mains = [rules, art].map(|named| named.and_then(|places| places.first().cloned()));
        if mains == [None, None] {
            let Some(found) = self.find_standard_mains(rules.is_none(), art.is_none())? else {
                return Ok(None);
            };
            mains = found;
        }
        let n_rules = usize::from(mains[0].is_some());
        let files = self.loader.read::<IniFile>(mains.into_iter().flatten().collect())?;
        let (rules, art) = files.split_at(n_rules);
        Ok(self
            .infer(rules.iter().flatten(), art.iter().flatten())
            .map(|inference| inference.engine))
    }

    /// The main rules and art files under standard names, or `None` if those of two games are there.
    fn find_standard_mains(
        &mut self,
        seeks_rules: bool,
        seeks_art: bool,
    ) -> Result<Option<[Option<FilePlace>; 2]>, Error> {
        let mut present = Vec::new();
        let namings = namings();
        for &engine in &namings {
            let rules = seeks_rules.then(|| self.find_loose(engine.rules_files[0])).flatten();
            let art = seeks_art.then(|| self.find_loose(engine.art_files[0])).flatten();
            if let Some(first) = rules.as_ref().or(art.as_ref()) {
                present.push((engine, format!("{} is there", first.label), [rules, art]));
            }
        }
        let (engines, [mut rules, art]) = match &present[..] {
            [] => (&namings[..], [None, None]),
            [(engine, _, mains)] => (std::slice::from_ref(engine), mains.clone()),
            [(_, one, _), (_, other, _), ..] => {
                self.loader.diagnostics.push(Evidence::conflict(one, other));
                return Ok(None);
            }
        };
        for engine in engines {
            if seeks_rules && rules.is_none() {
                rules = self.find_in_any_archives(&self.game.own_name(engine.rules_files[0]))?;
            }
        }
        Ok(Some([rules, art]))
    }

    fn infer<'f>(
        &mut self,
        rules: impl Iterator<Item = &'f Arc<IniFile>>,
        art: impl Iterator<Item = &'f Arc<IniFile>>,
    ) -> Option<Inference> {
        let (rules, art): (Vec<_>, Vec<_>) =
            (rules.map(Arc::as_ref).collect(), art.map(Arc::as_ref).collect());
        let telling =
            Evidence::TELLING_FILES.iter().filter(|_| !rules.is_empty() || !art.is_empty());
        let neighbours: Vec<_> =
            telling.filter_map(|name| self.game.find_nearby(self.loader, name)).collect();
        neighbours.iter().for_each(|path| self.loader.depend_on_name(path));
        let evidence =
            Evidence { rules, art, neighbours: neighbours.iter().map(String::as_str).collect() };
        evidence.infer().map_err(|conflict| self.loader.diagnostics.push(*conflict)).ok()
    }
}
