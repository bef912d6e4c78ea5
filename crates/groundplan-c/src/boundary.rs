//! Turns C's pointers into references, and Rust's errors and panics into status codes.

use std::{
    cell::RefCell,
    ffi::{CStr, c_char},
    fmt::{self, Display, Write},
    mem::MaybeUninit,
    panic::{self, AssertUnwindSafe},
    ptr, slice,
};

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GpStatus {
    Ok = 0,
    /// A pointer is null, or a number or string is not one that the function takes.
    InvalidArgument,
    /// There is no such type, footprint, property, object or cell.
    NotFound,
    BufferTooSmall,
    /// The file cannot be read.
    Io,
    /// The bytes are not a sound pack.
    BadPack,
    /// The object cannot be put there, or is not of a kind that allows this.
    Refused,
    /// A fault in the library. Free the objects that the call was given.
    Internal,
    /// The bytes are not a sound save of this kind of grid.
    BadSave,
}

pub(crate) type Outcome<T = ()> = Result<T, GpStatus>;

const MESSAGE_BYTES: usize = 512;

thread_local! {
    /// Of fixed size, so that a failed query allocates no more than one that succeeds.
    static MESSAGE: RefCell<[u8; MESSAGE_BYTES]> = const { RefCell::new([0; MESSAGE_BYTES]) };
}

/// Why the last failed call on this thread failed. The text lasts until the next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn gp_last_error() -> *const c_char {
    MESSAGE.with(|message| message.as_ptr().cast())
}

/// Writes as much text as fits before a final NUL, and counts all of it.
pub(crate) struct TextBuffer<'b> {
    bytes: &'b mut [MaybeUninit<u8>],
    written: usize,
    pub needed: usize,
}

impl<'b> TextBuffer<'b> {
    pub fn fill(bytes: &'b mut [MaybeUninit<u8>], text: impl Display) -> Self {
        let mut buffer = Self { bytes, written: 0, needed: 1 };
        _ = write!(buffer, "{text}");
        if let Some(end) = buffer.bytes.get_mut(buffer.written) {
            end.write(0);
        }
        buffer
    }
}

impl Write for TextBuffer<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let is_whole_so_far = self.needed == self.written + 1;
        let room = if is_whole_so_far { self.bytes.len().saturating_sub(self.needed) } else { 0 };
        let kept = &text.as_bytes()[..text.floor_char_boundary(room)];
        self.bytes[self.written..][..kept.len()].write_copy_of_slice(kept);
        self.written += kept.len();
        self.needed += text.len();
        Ok(())
    }
}

/// Records the message for [`gp_last_error`].
pub(crate) fn fail(status: GpStatus, message: impl Display) -> GpStatus {
    MESSAGE.with_borrow_mut(|bytes| {
        // SAFETY: the layouts are the same, and only initialised bytes are written.
        let bytes = unsafe { slice::from_raw_parts_mut(bytes.as_mut_ptr().cast(), bytes.len()) };
        TextBuffer::fill(bytes, message);
    });
    status
}

/// Runs the body of a function. No panic gets past it.
pub(crate) fn guard(body: impl FnOnce() -> Outcome) -> GpStatus {
    match panic::catch_unwind(AssertUnwindSafe(body)) {
        Ok(outcome) => outcome.err().unwrap_or(GpStatus::Ok),
        Err(_) => fail(GpStatus::Internal, "an internal error occurred"),
    }
}

/// Runs the body of a function that has one result, and stores that only on success.
pub(crate) fn answer<T>(
    out: Option<&mut MaybeUninit<T>>,
    body: impl FnOnce() -> Outcome<T>,
) -> GpStatus {
    guard(|| {
        given(out)?.write(body()?);
        Ok(())
    })
}

pub(crate) fn given<T>(pointer: Option<T>) -> Outcome<T> {
    pointer.ok_or_else(|| invalid("a pointer is null"))
}

pub(crate) fn found<T>(value: Option<T>, what: impl Display) -> Outcome<T> {
    value.ok_or_else(|| fail(GpStatus::NotFound, format_args!("there is no {what}")))
}

pub(crate) fn allowed(is_allowed: bool, why_not: &str) -> Outcome {
    if is_allowed { Ok(()) } else { Err(fail(GpStatus::Refused, why_not)) }
}

pub(crate) fn invalid(message: impl Display) -> GpStatus {
    fail(GpStatus::InvalidArgument, message)
}

/// The item that a C enum's number stands for.
pub(crate) fn variant<T: Copy>(all: &[T], number: u32, what: &str) -> Outcome<T> {
    all.get(number as usize)
        .copied()
        .ok_or_else(|| invalid(format_args!("{number} is not a {what}")))
}

pub(crate) unsafe fn text<'a>(pointer: *const c_char) -> Outcome<&'a str> {
    given((!pointer.is_null()).then_some(()))?;
    // SAFETY: the caller passes a string that ends with a NUL.
    unsafe { CStr::from_ptr(pointer) }.to_str().map_err(|_| invalid("a string is not UTF-8"))
}

pub(crate) unsafe fn items<'a, T>(pointer: *const T, len: usize) -> Outcome<&'a [T]> {
    // SAFETY: the caller passes `len` items, or null.
    given(unsafe { ptr::slice_from_raw_parts(pointer, len).as_ref() }.or((len == 0).then_some(&[])))
}

pub(crate) unsafe fn room<'a, T>(
    pointer: *mut T,
    capacity: usize,
) -> Outcome<&'a mut [MaybeUninit<T>]> {
    // SAFETY: the caller passes room for `capacity` items, or null.
    let room = unsafe { ptr::slice_from_raw_parts_mut(pointer.cast(), capacity).as_mut() };
    given(room.or((capacity == 0).then_some(&mut [])))
}

/// Stores how much room was needed, and fails if there was less.
pub(crate) fn report_length(
    needed: usize,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Outcome {
    given(count)?.write(needed);
    match needed <= capacity {
        true => Ok(()),
        false => Err(fail(
            GpStatus::BufferTooSmall,
            format_args!("there is room for {capacity} of {needed} items"),
        )),
    }
}

/// Copies a list into the caller's buffer.
pub(crate) unsafe fn list<T>(
    items: impl IntoIterator<Item: Into<T>>,
    out: *mut T,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Outcome {
    // SAFETY: passed on from the caller.
    let room = unsafe { room(out, capacity) }?;
    let stored = items
        .into_iter()
        .enumerate()
        .map(|(index, item)| room.get_mut(index).map(|slot| _ = slot.write(item.into())));
    report_length(stored.count(), capacity, count)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn last_error() -> String {
        // SAFETY: the buffer always holds a NUL.
        unsafe { CStr::from_ptr(gp_last_error()) }.to_str().unwrap().to_owned()
    }

    #[test]
    fn a_panic_becomes_a_status() {
        assert_eq!(guard(|| panic!("on purpose")), GpStatus::Internal);
        assert_eq!(last_error(), "an internal error occurred");
    }

    #[test]
    fn a_long_message_is_cut_between_characters() {
        invalid(format_args!("{}{}", "é".repeat(MESSAGE_BYTES), 'x'));
        assert_eq!(last_error(), "é".repeat(MESSAGE_BYTES / 2 - 1));
    }
}
