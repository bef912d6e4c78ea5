//! The README's reader. Run it from the top of the repository.

use groundplan_runtime::pack::{Class, Pack, Rotation};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bytes = std::fs::read("build_out/groundplan.pack")?;
    let pack = Pack::open(&bytes)?;
    let bakery = pack.by_id(Class::Building, "bakery").ok_or("no bakery")?;
    let shape = bakery.square().ok_or("no footprint")?.rotated(Rotation::new(1));
    println!("{:?}, {:?}", shape.cells(), bakery.properties().get("cost"));
    Ok(())
}
