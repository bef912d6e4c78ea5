//! Following a pack on disk.

use std::{ffi::c_char, mem::MaybeUninit};

use groundplan_runtime::{LivePack, pack::TypeKey};

use crate::{
    boundary::{GpStatus, answer, given, guard, text},
    pack::{GpPack, open_failure},
    values::GpKey,
};

/// A pack that follows its file, with a thread of its own.
pub struct GpLive {
    live: LivePack,
    current: GpPack,
}

#[repr(C)]
pub struct GpKeys {
    pub items: *const GpKey,
    pub count: usize,
}

/// Sorted lists, which last until a later `gp_live_poll` reloads.
#[repr(C)]
pub struct GpChanges {
    pub added: GpKeys,
    pub removed: GpKeys,
    pub changed: GpKeys,
}

/// Reads the pack at `path`, and follows that file from now on. Free it with `gp_live_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_live_open(
    path: *const c_char,
    out: Option<&mut MaybeUninit<Box<GpLive>>>,
) -> GpStatus {
    unsafe { gp_live_open_for(path, c"".as_ptr(), out) }
}

/// As `gp_live_open`, but a pack that does not fit `schema`, the GD_SCHEMA of a generated header, is
/// refused now and at each reload.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_live_open_for(
    path: *const c_char,
    schema: *const c_char,
    out: Option<&mut MaybeUninit<Box<GpLive>>>,
) -> GpStatus {
    answer(out, || {
        let live = unsafe { LivePack::open_for(text(path)?, text(schema)?) }
            .map_err(|error| open_failure(&error))?;
        Ok(GpLive { current: GpPack(live.snapshot().clone()), live }.into())
    })
}

/// Stops the thread. `live` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn gp_live_free(live: Option<Box<GpLive>>) {
    drop(live);
}

/// Switches to a newer pack if one is ready, without blocking or allocating. Call it once a frame.
///
/// A failure means that the file has become unusable; the pack in use stays.
#[unsafe(no_mangle)]
pub extern "C" fn gp_live_poll(
    live: Option<&mut GpLive>,
    reloaded: Option<&mut MaybeUninit<bool>>,
) -> GpStatus {
    guard(|| {
        let (GpLive { live, current }, reloaded) = (given(live)?, given(reloaded)?.write(false));
        if live.poll().transpose().map_err(open_failure)?.is_some() {
            (current.0, *reloaded) = (live.snapshot().clone(), true);
        }
        Ok(())
    })
}

/// The pack in use, or null if `live` is. Do not free it.
///
/// The pointer lasts as long as `live` and always shows the newest pack, but each `GpText` read
/// through it lasts only until a `gp_live_poll` reloads. `gp_pack_clone` keeps a pack for longer,
/// and is how another thread gets one.
#[unsafe(no_mangle)]
pub extern "C" fn gp_live_pack(live: Option<&GpLive>) -> Option<&GpPack> {
    live.map(|live| &live.current)
}

/// How the pack in use differs from the one before it.
#[unsafe(no_mangle)]
pub extern "C" fn gp_live_changes(
    live: Option<&GpLive>,
    out: Option<&mut MaybeUninit<GpChanges>>,
) -> GpStatus {
    answer(out, || {
        let changes = given(live)?.live.changes();
        let keys = |keys: &[TypeKey]| GpKeys { items: keys.as_ptr().cast(), count: keys.len() };
        Ok(GpChanges {
            added: keys(&changes.added),
            removed: keys(&changes.removed),
            changed: keys(&changes.changed),
        })
    })
}
