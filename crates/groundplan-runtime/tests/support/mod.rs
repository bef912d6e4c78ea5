use groundplan_compiler::{DefinitionFile, Engine, Sources, compile};
use groundplan_runtime::OwnedPack;

pub fn bake(definitions: &str) -> OwnedPack {
    let mut sources = Sources::new(Engine::GENERIC);
    sources.definitions.push(DefinitionFile::parse("a.toml", definitions.into()).into());
    let compiled = compile(&sources);
    OwnedPack::new(compiled.pack.unwrap_or_else(|| panic!("{:#?}", compiled.diagnostics))).unwrap()
}
