//! The tutorial's game, which prints the bakery's cost whenever the pack changes.

use std::{thread::sleep, time::Duration};

use groundplan_runtime::{LivePack, pack::Class, pack::TypeKey};

const BAKERY: TypeKey = TypeKey::new(Class::Building, "bakery");

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut live = LivePack::open("build_out/groundplan.pack")?;
    loop {
        let bakery = live.pack().by_key(BAKERY);
        let cost = bakery.and_then(|bakery| bakery.properties().get("cost")?.as_i64());
        println!("a bakery costs {}", cost.unwrap_or(0));
        // A game would draw a frame between polls.
        while !matches!(live.poll(), Some(Ok(_))) {
            sleep(Duration::from_millis(16));
        }
    }
}
