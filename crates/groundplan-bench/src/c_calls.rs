//! What the C interface adds to the Rust calls that it wraps.
#![expect(unsafe_code, reason = "it calls the C interface as C does")]

use std::{ffi::CString, hint::black_box, mem::MaybeUninit};

use anyhow::Result;
use groundplan_c::{
    boundary::GpStatus,
    pack::{gp_pack_find, gp_pack_from_memory},
    square::{GpPlacement, gp_occupancy_fits, gp_occupancy_new},
};
use groundplan_pack::{Cell, Class, Pack, Rotation};
use groundplan_runtime::{
    MapSize,
    square::{Occupancy, Piece},
};

use crate::{Bench, measure::race};

fn result<T>(call: impl FnOnce(Option<&mut MaybeUninit<T>>) -> GpStatus) -> T {
    let mut out = MaybeUninit::uninit();
    assert_eq!(call(Some(&mut out)), GpStatus::Ok);
    // SAFETY: a call that succeeds stores its result.
    unsafe { out.assume_init() }
}

pub fn run(bench: &mut Bench) -> Result<()> {
    bench.table.heading("The C interface");
    for (name, owned) in bench.packs()? {
        let (pack, bytes) = (owned.pack(), owned.bytes());
        // SAFETY: the pointer and the length are those of a slice.
        let open =
            || result(|out| unsafe { gp_pack_from_memory(bytes.as_ptr(), bytes.len(), out) });
        bench.table.row(
            &format!("Open {name} from memory"),
            race(open, || Pack::open(black_box(bytes))),
            "the same in Rust",
            None,
        );

        let (handle, grid, map) = (
            open(),
            result(|out| gp_occupancy_new(128, 128, out)),
            Occupancy::new(MapSize::new(128, 128)?),
        );
        let buildings: Vec<_> =
            pack.types_of(Class::Building).filter(|ty| ty.square().is_some()).collect();
        let ids =
            buildings.iter().map(|ty| CString::new(ty.id())).collect::<Result<Vec<_>, _>>()?;
        let at = Cell::new(40, 40);
        let in_c = || {
            let fitting = ids.iter().filter(|id| {
                // SAFETY: the pointer is that of a C string.
                let key = result(|out| unsafe {
                    gp_pack_find(Some(&handle), Class::Building as u32, id.as_ptr(), out)
                });
                result(|out| {
                    gp_occupancy_fits(
                        Some(&grid),
                        Some(&handle),
                        GpPlacement { key, at: at.into(), rotation: 1 },
                        out,
                    )
                })
            });
            fitting.count()
        };
        let in_rust = || {
            let pieces = buildings.iter().filter_map(|ty| {
                Piece::new(pack.by_id(Class::Building, ty.id())?, Rotation::new(1))
            });
            pieces.filter(|piece| map.fits(piece, black_box(at))).count()
        };
        assert_eq!(in_c(), in_rust());
        let ((ours, peer), count) = (race(in_c, in_rust), ids.len() as f64);
        bench.table.row(
            &format!("Look up by ID, then can-place, {name}"),
            (ours / count, peer / count),
            "the same in Rust",
            None,
        );
    }
    Ok(())
}
