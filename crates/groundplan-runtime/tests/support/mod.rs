use groundplan_compiler::{DefinitionFile, Engine, Input, SourceFile, compile};
use groundplan_runtime::OwnedPack;

pub fn bake(definitions: &str) -> OwnedPack {
    let mut input = Input::new(Engine::GENERIC);
    input.definitions.push(DefinitionFile::parse(SourceFile::new("a.toml", definitions)).into());
    let compiled = compile(input, None);
    OwnedPack::new(compiled.pack.unwrap_or_else(|| panic!("{:#?}", compiled.diagnostics))).unwrap()
}
