//! A few thousand seeded mutations for each target, quick enough for every test run.

use fastrand::Rng;
use groundplan_fuzz::TARGETS;

const TELLING_BYTES: &[u8] = b"\0\x01\x7F\x80\xFF\n\r \t[]=;,:$+.@x<^()\\\"'-09\xA0";

fn mutate(rng: &mut Rng, bytes: &mut Vec<u8>, keeps_length: bool) {
    let at = rng.usize(..bytes.len());
    let run = at..bytes.len().min(at + rng.usize(1..24));
    match rng.u8(..if keeps_length { 3 } else { 6 }) {
        0 => bytes[at] = rng.u8(..),
        1 => bytes[at] = TELLING_BYTES[rng.usize(..TELLING_BYTES.len())],
        2 => bytes[at] = bytes[at].wrapping_add_signed(rng.i8(-2..=2)),
        3 => bytes.insert(at, TELLING_BYTES[rng.usize(..TELLING_BYTES.len())]),
        4 if run.len() < bytes.len() => _ = bytes.drain(run),
        _ => {
            let (copy, to) = (bytes[run].to_vec(), rng.usize(..bytes.len()));
            bytes.splice(to..to, copy);
        }
    }
}

fn exercise(name: &str, n_runs: u64) {
    let target = TARGETS.iter().find(|target| target.name == name).unwrap();
    let seeds = (target.seeds)();
    for run in 0..n_runs {
        let mut rng = Rng::with_seed(run);
        let mut bytes = seeds[rng.usize(..seeds.len())].clone();
        (0..rng.u8(1..4)).for_each(|_| mutate(&mut rng, &mut bytes, name == "pack"));
        assert!(
            std::panic::catch_unwind(|| (target.run)(&bytes)).is_ok(),
            "run {run}: {}",
            bytes.escape_ascii()
        );
    }
}

#[test]
fn the_ini_reader_agrees_with_a_direct_reading() {
    exercise("ini", 3000);
}

#[test]
fn drawings_never_panic() {
    exercise("drawings", 500);
}

#[test]
fn archives_never_panic() {
    exercise("mix", 1000);
}

#[test]
fn whatever_compiles_opens() {
    exercise("compiler", 1500);
}

#[test]
fn no_query_panics_behind_a_repaired_checksum() {
    exercise("pack", 1500);
}
