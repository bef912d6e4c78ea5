//! Builds and runs the C and C++ programs, under valgrind.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::workspace::{self, copy_folder, root};

pub fn run(sh: &Shell) -> Result<()> {
    let groundplan = workspace::groundplan(sh)?;
    cmd!(sh, "cargo build --quiet --release --package groundplan-c").run()?;
    let scratch = sh.create_temp_dir()?;
    let [src, edited, program, cmake] =
        ["src", "edited", "tour", "cmake"].map(|name| scratch.path().join(name));
    copy_folder(&root().join("assets_src"), &src)?;
    sh.write_file(src.join("village.toml"), "[building.bakery]\nfoundation = '9x9'")?;
    cmd!(sh, "{groundplan} bake {src} --out {edited}").run()?;
    let (live, edited) = (scratch.path().join("live.pack"), edited.join("groundplan.pack"));
    sh.copy_file("build_out/groundplan.pack", &live)?;

    let checked = [
        "--quiet",
        "--error-exitcode=1",
        "--leak-check=full",
        "--errors-for-leak-kinds=definite,indirect",
        "--show-leak-kinds=definite,indirect",
    ];
    let library = workspace::built("libgroundplan_c.a")?;
    cmd!(sh, "cc -std=c99 -Wall -Wextra -Werror -pedantic -Icrates/groundplan-c/include examples/c/tour.c {library} -lpthread -ldl -lm -o {program}").run()?;
    cmd!(sh, "valgrind {checked...} {program} {live} {edited}").run()?;

    let (typed, town) = (scratch.path().join("typed"), scratch.path().join("town"));
    cmd!(sh, "{groundplan} bake examples/typed/assets --out {typed} --c-header {typed}/town.h")
        .run()?;
    for compiler in [["cc", "-std=c99"], ["c++", "-xc++"]] {
        cmd!(sh, "env {compiler...} -Wall -Wextra -Werror -pedantic -Icrates/groundplan-c/include -I{typed} examples/typed/town.c -xnone {library} -lpthread -ldl -lm -o {town}").run()?;
        cmd!(sh, "valgrind {checked...} {town} {typed}/groundplan.pack").run()?;
    }

    let libraries = workspace::built("")?;
    cmd!(
        sh,
        "cmake --log-level=WARNING -S examples/cpp -B {cmake} -DGROUNDPLAN_LIBRARIES={libraries}"
    )
    .run()?;
    cmd!(sh, "cmake --build {cmake}").run()?;
    Ok(cmd!(sh, "valgrind {checked...} {cmake}/roster build_out/groundplan.pack").run()?)
}
