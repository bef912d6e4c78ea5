//! What is the same for every type of a bake.

use groundplan_westwood::ini::value;

use super::{budget::Budget, database::Database, keys::Keys, log::Log};
use crate::{
    engine::{Capabilities, Engine, GameFiles},
    model::Settings,
    syntax::Input,
};

/// How many types one thread takes at a time.
pub(super) const BATCH: usize = 64;

pub(super) struct Context<'a> {
    pub engine: &'static Engine,
    pub settings: &'a Settings,
    pub keys: &'a Keys,
    pub art_files: Option<&'a GameFiles>,
    /// The art, and then the rules of each pass.
    pub databases: Vec<Database<'a>>,
    /// Whether `ArtImageSwap` is on.
    pub swaps_images: bool,
    pub budget: Budget,
}

impl<'a> Context<'a> {
    pub fn new(
        input: &'a Input,
        settings: &'a Settings,
        keys: &'a Keys,
        log: &mut Log<'a>,
    ) -> Self {
        let engine = input.engine;
        let databases = Database::all_of(input, &keys.vocabulary);
        let swaps_images =
            databases.get(1).is_some_and(|rules| is_image_swap_on(engine, rules, log));
        let art_files = input.art_files.as_deref();
        Self {
            engine,
            settings,
            keys,
            art_files,
            databases,
            swaps_images,
            budget: Budget::default(),
        }
    }

    #[inline]
    pub fn art(&self) -> &Database<'a> {
        &self.databases[0]
    }

    pub fn rules(&self) -> &[Database<'a>] {
        &self.databases[1..]
    }
}

fn is_image_swap_on<'a>(engine: &Engine, main_rules: &Database<'a>, log: &mut Log<'a>) -> bool {
    const KEY: &str = "ArtImageSwap";
    let general = main_rules.settings("General", log);
    let Some(entry) = general.get(KEY).filter(|entry| value::boolean(entry.value) == Some(true))
    else {
        return false;
    };
    let reads_it = |engine: &Engine| engine.has(Capabilities::ART_IMAGE_SWAP);
    if !reads_it(engine) {
        log.diagnostics.push(engine.ignores(KEY, reads_it).at(main_rules.line(entry)));
    }
    reads_it(engine)
}
