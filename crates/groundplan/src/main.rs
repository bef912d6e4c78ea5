//! The `groundplan` command.

/// A bake makes many small allocations on several threads, and glibc's allocator takes a page
/// fault for every 4 KiB of them.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    groundplan::run()
}
