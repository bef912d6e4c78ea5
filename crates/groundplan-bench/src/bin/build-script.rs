//! What a `build.rs` does, for the folder that is named.

fn main() {
    groundplan_build::build_script::bake(std::env::args_os().nth(1).expect("a folder is named"));
}
