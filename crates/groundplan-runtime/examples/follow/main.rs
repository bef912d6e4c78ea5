//! The tutorial's game, which prints the bakery's cost whenever the pack changes.

use std::{thread::sleep, time::Duration};

use groundplan_runtime::LivePack;

mod game {
    use groundplan_runtime::pack::{self as groundplan_pack, TypeKey};
    include!("game.rs");
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut live = LivePack::open_for("build_out/groundplan.pack", game::SCHEMA)?;
    loop {
        let data = game::data(live.pack())?;
        match data.get::<game::Building>(game::building::BAKERY) {
            Some(bakery) => println!("a bakery costs {}", bakery.cost()),
            None => println!("there is no bakery any more"),
        }
        // A game would draw a frame between polls.
        loop {
            match live.poll() {
                Some(Ok(_)) => break,
                Some(Err(error)) => eprintln!("{error}"),
                None => sleep(Duration::from_millis(16)),
            }
        }
    }
}
