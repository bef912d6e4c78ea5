//! Typed access to 10,000 definitions with a schema, against `flatbuffers` and `rkyv`.

mod flat;
mod game {
    use groundplan_pack::{self, TypeKey};
    include!("typed/game.rs");
}
mod record;

use std::hint::black_box;

use anyhow::{Context, Result, anyhow, ensure};
use groundplan_build::Project;
use groundplan_pack::Pack;
use rkyv::{rancor, vec::ArchivedVec};

use self::record::{ArchivedRecord, Record};
use crate::{
    Bench, generate,
    measure::{Time, race},
};

pub fn run(bench: &mut Bench) -> Result<()> {
    bench.table.heading("Typed access");
    let src = bench.scratch.path().join("typed");
    generate::write(&src, &generate::definitions_with_schema(10_000, 100))?;
    let bytes = Project::new(&src, "build_out").bake()?.pack.context("they do not bake")?;
    let pack = Pack::open(&bytes)?;
    let data = game::data(&pack)?;
    let records: Vec<_> = data.all().map(Record::new).collect();
    let (flat_bytes, rkyv_bytes) =
        (flat::write(&records), rkyv::to_bytes::<rancor::Error>(&records)?);
    let open_rkyv =
        || rkyv::access::<ArchivedVec<ArchivedRecord>, rancor::Error>(black_box(&rkyv_bytes));
    let (flat, archived) = (flat::open(&flat_bytes)?, open_rkyv()?);

    // Each side holds its own kind of handle on every building, in the same random order.
    let mut order: Vec<_> = (0..records.len()).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut order);
    let all: Vec<game::Building<'_>> = data.all().collect();
    let our_handles: Vec<_> = order.iter().map(|&index| all[index]).collect();
    let flat_handles: Vec<_> = order.iter().map(|&index| flat.get(index)).collect();
    let rkyv_handles: Vec<_> = order.iter().map(|&index| &archived[index]).collect();

    // Each row sums one value over all buildings, three ways.
    macro_rules! compare {
        ($work:literal, $ours:expr, $flat:expr, $rkyv:expr) => {
            let sums: [i64; 3] = [$ours.sum(), $flat.sum(), $rkyv.sum()];
            ensure!(sums == [sums[0]; 3], "{}: the three disagree", $work);
            let each = |(ours, theirs): (Time, Time)| {
                (ours / order.len() as f64, theirs / order.len() as f64)
            };
            bench.table.row(
                $work,
                each(race(|| $ours.sum::<i64>(), || $flat.sum::<i64>())),
                "`flatbuffers`",
                Some(2.0),
            );
            bench.table.row(
                $work,
                each(race(|| $ours.sum::<i64>(), || $rkyv.sum::<i64>())),
                "`rkyv`",
                Some(1.0 / 1.5),
            );
        };
    }
    let our_next = |it: game::Building<'_>| it.upgrades_to().map_or(0, |next| next.cost());
    let flat_next =
        |it: flat::Building<'_>| it.upgrades_to().map_or(0, |next| flat.get(next as usize).cost());
    let rkyv_next = |it: &ArchivedRecord| {
        it.upgrades_to
            .as_ref()
            .map_or(0, |next| archived[next.to_native() as usize].cost.to_native())
    };
    compare!(
        "Read a field, in order",
        black_box(&data).all::<game::Building<'_>>().map(|it| it.cost()),
        black_box(flat).iter().map(|it| it.cost()),
        black_box(archived).iter().map(|it| it.cost.to_native())
    );
    compare!(
        "Read a field, at random",
        black_box(&our_handles).iter().map(|it| it.cost()),
        black_box(&flat_handles).iter().map(|it| it.cost()),
        black_box(&rkyv_handles).iter().map(|it| it.cost.to_native())
    );
    compare!(
        "Follow a reference, in order",
        black_box(&data).all().map(our_next),
        black_box(flat).iter().map(flat_next),
        black_box(archived).iter().map(rkyv_next)
    );
    compare!(
        "Follow a reference, at random",
        black_box(&our_handles).iter().copied().map(our_next),
        black_box(&flat_handles).iter().copied().map(flat_next),
        black_box(&rkyv_handles).iter().copied().map(rkyv_next)
    );

    let open = || -> Result<()> {
        game::data(&Pack::open(black_box(&bytes))?).map(drop).map_err(|error| anyhow!(error))
    };
    let work = format!("Open {} kB, with every check", bytes.len() / 1000);
    let beside = |name, len: usize| format!("`{name}`, {} kB", len / 1000);
    bench.table.row(
        &work,
        race(open, || flat::open(black_box(&flat_bytes))),
        &beside("flatbuffers", flat_bytes.len()),
        None,
    );
    bench.table.row(&work, race(open, open_rkyv), &beside("rkyv", rkyv_bytes.len()), None);
    Ok(())
}
