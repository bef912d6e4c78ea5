//! The version of the interface.

/// Goes up whenever the header gains something. Nothing is taken out of it or changed.
pub const GP_API_VERSION: u32 = 2;

/// The GP_API_VERSION of the library. It serves any program whose own is the same or lower.
#[unsafe(no_mangle)]
pub extern "C" fn gp_api_version() -> u32 {
    GP_API_VERSION
}
