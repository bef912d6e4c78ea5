use groundplan_compiler::{DefinitionFile, Engine, Input, Manifest, SourceFile, compile};
use groundplan_runtime::OwnedPack;

#[allow(dead_code, reason = "some tests always have a manifest")]
pub fn bake(definitions: &str) -> OwnedPack {
    bake_with("", definitions)
}

pub fn bake_with(manifest: &str, definitions: &str) -> OwnedPack {
    let manifest = Manifest::parse(SourceFile::new("groundplan.toml", manifest));
    let mut input = Input::new(manifest.engine.unwrap_or(Engine::GENERIC));
    input.manifest = manifest.into();
    input.definitions.push(DefinitionFile::parse(SourceFile::new("a.toml", definitions)).into());
    let compiled = compile(input, None);
    OwnedPack::new(compiled.pack.unwrap_or_else(|| panic!("{:#?}", compiled.diagnostics))).unwrap()
}
