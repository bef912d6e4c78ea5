//! The peer of `groundplan bake`: a process that only parses INI files, with `cnc-formats`.

use std::{error::Error, fs};

fn main() -> Result<(), Box<dyn Error>> {
    for path in std::env::args_os().skip(1) {
        let parsed =
            cnc_formats::ini::IniFile::parse_str(&String::from_utf8_lossy(&fs::read(path)?))?;
        println!("{} sections", parsed.section_count());
        // Like groundplan, it does not spend time freeing memory just before it ends.
        std::mem::forget(parsed);
    }
    Ok(())
}
