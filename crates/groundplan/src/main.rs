//! The `groundplan` command.

fn main() -> std::process::ExitCode {
    groundplan::run()
}
