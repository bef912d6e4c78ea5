//! Opening a pack and looking types up, against hash maps.

use std::{collections::HashMap, hash::BuildHasher, hint::black_box};

use anyhow::Result;
use bincode::{Decode, Encode};
use groundplan_pack::{Class, Direction, Footprint, Pack, Rotation, Type};
use rustc_hash::FxBuildHasher;

use crate::{
    Bench,
    measure::{Time, race},
};

const N_LOOKUPS: usize = 100_000;

#[derive(Encode, Decode)]
struct Record {
    id: String,
    image: String,
    flags: u16,
    zone: Option<u8>,
    adjacent: i32,
    footprint: Option<u32>,
    /// The main image's names, by theater.
    art: Vec<Vec<String>>,
    properties: Vec<(String, i64)>,
}

/// Footprints are shared as in a pack: by rotation, the cells and the exits.
type Records = (HashMap<u64, Record>, HashMap<u32, Vec<[Vec<[i16; 2]>; 2]>>);

fn records(pack: &Pack<'_>) -> Records {
    fn pairs(offsets: impl Iterator<Item: Into<[i32; 2]>>) -> Vec<[i16; 2]> {
        offsets.map(|offset| offset.into().map(|part| part as i16)).collect()
    }
    let record = |ty: Type<'_>| Record {
        id: ty.id().to_owned(),
        image: ty.image().to_owned(),
        flags: ty.flags(),
        zone: ty.movement_zone().map(|zone| zone.value),
        adjacent: ty.adjacent(),
        footprint: ty.footprint().map(|footprint| footprint.number()),
        art: pack
            .theaters()
            .map(|theater| ty.art(theater).map(|name| name.to_string()).collect())
            .collect(),
        properties: ty
            .properties()
            .iter()
            .map(|(key, value)| (key.to_owned(), value.as_i64().unwrap_or(0)))
            .collect(),
    };
    let rotations = |footprint| match footprint {
        Footprint::Square(square) => Rotation::ALL
            .map(|it| square.rotated(it))
            .map(|it| [pairs(it.cells()), pairs(it.exits())])
            .to_vec(),
        Footprint::Hex(hex) => Direction::ALL
            .map(|it| hex.rotated(it))
            .map(|it| [pairs(it.outline()), pairs(it.peripheral())])
            .to_vec(),
    };
    let footprints = pack
        .types()
        .filter_map(Type::footprint)
        .map(|footprint| (footprint.number(), rotations(footprint)));
    (pack.types().map(|ty| (ty.key().0, record(ty))).collect(), footprints.collect())
}

pub fn run(bench: &mut Bench) -> Result<()> {
    bench.table.heading("The reader");
    let format = bincode::config::standard().with_fixed_int_encoding();
    for (name, owned) in bench.packs()? {
        let (pack, bytes) = (owned.pack(), owned.bytes());
        let wanted = pack.types().last().expect("there are types");
        let encoded = bincode::encode_to_vec(records(pack), format)?;
        let open = || {
            Pack::open(black_box(bytes))
                .expect("it is sound")
                .by_id(wanted.class(), wanted.id())
                .map(Type::flags)
        };
        let decode = || {
            let (records, _): (Records, _) =
                bincode::decode_from_slice(&encoded, format).expect("it decodes");
            let flags = records.0[&wanted.key().0].flags;
            (flags, records)
        };
        bench.table.row(
            &format!("Open {name}, then one look-up"),
            race(open, decode),
            "bincode into a `HashMap`",
            Some(10.0),
        );

        let mut rng = fastrand::Rng::with_seed(3);
        let types: Vec<_> = pack.types().collect();
        let mut ids = String::new();
        let picks: Vec<_> = (0..N_LOOKUPS).map(|_| types[rng.usize(..types.len())]).collect();
        picks.iter().for_each(|ty| {
            ids.extend(ty.id().chars().map(|it| {
                if rng.bool() { it.to_ascii_lowercase() } else { it.to_ascii_uppercase() }
            }))
        });
        let mut rest = ids.as_str();
        let queries: Vec<_> = (picks.iter())
            .map(|ty| {
                let id;
                (id, rest) = rest.split_at(ty.id().len());
                (ty.class(), id)
            })
            .collect();
        let (by_std, by_fx) = (
            look_up::<std::hash::RandomState>(pack, &queries),
            look_up::<FxBuildHasher>(pack, &queries),
        );
        let (times, peer) =
            if by_std.1 < by_fx.1 { (by_std, "`HashMap`") } else { (by_fx, "`FxHashMap`") };
        bench.table.row(&format!("Look-up by ID in {name}"), times, peer, Some(2.0));
    }
    Ok(())
}

/// The peer has a map for each class, and folds case in a buffer on the stack.
fn look_up<S: BuildHasher + Default>(pack: &Pack<'_>, queries: &[(Class, &str)]) -> (Time, Time) {
    let maps = Class::ALL.map(|class| {
        let entries =
            pack.types_of(class).map(|ty| (ty.id().to_ascii_uppercase().into_bytes(), ty.key().0));
        entries.collect::<HashMap<_, _, S>>()
    });
    let ours = || {
        queries
            .iter()
            .fold(0, |sum, &(class, id)| sum ^ pack.by_id(class, id).map_or(0, |ty| ty.key().0))
    };
    let peer = || {
        let mut buffer = [0; 64];
        queries.iter().fold(0, |sum, &(class, id)| {
            let folded = &mut buffer[..id.len()];
            folded
                .iter_mut()
                .zip(id.bytes())
                .for_each(|(out, byte)| *out = byte.to_ascii_uppercase());
            sum ^ maps[class as usize].get(&*folded).copied().unwrap_or(0)
        })
    };
    assert_eq!(ours(), peer());
    let (ours, peer) = race(ours, peer);
    (ours / queries.len() as f64, peer / queries.len() as f64)
}
