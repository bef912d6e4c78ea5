//! The values of a schema's fields. A header from `groundplan bake --c-header` gives them types.
//!
//! None of these functions can fail. Whatever is asked of an absent node, or of one of another kind,
//! gives zero or another absent node.

use std::ffi::c_char;

use groundplan_runtime::pack::{Pack, Table, Type, TypeKey, Value};

use crate::{
    boundary::{GpStatus, TextBuffer, fail, found, guard, items, report_length, room, text},
    pack::{GpPack, reader},
    values::{GpKey, GpText},
};

const NONE: u32 = u32::MAX;

/// A type or a value in a pack, or nothing. It is valid as long as a `GpText` from that pack is.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct GpNode {
    pub pack: *const GpPack,
    /// These three are private to the library.
    pub type_number: u32,
    pub row: u32,
    pub is_key: bool,
}

impl GpNode {
    const ABSENT: Self =
        Self { pack: std::ptr::null(), type_number: NONE, row: NONE, is_key: false };

    fn of_type(pack: *const GpPack, ty: Option<Type<'_>>) -> Self {
        ty.map_or(Self::ABSENT, |ty| Self { pack, type_number: ty.number(), ..Self::ABSENT })
    }

    unsafe fn reader<'p>(self) -> Option<&'p Pack<'p>> {
        // SAFETY: the caller passes a node whose pack is alive, or one with a null pointer.
        unsafe { self.pack.as_ref() }.map(|pack| pack.0.pack())
    }

    unsafe fn value<'p>(self) -> Option<Value<'p>> {
        let pack = unsafe { self.reader() }?;
        let in_row = || {
            pack.property_at(self.row)
                .map(|(key, value)| if self.is_key { Value::String(key) } else { value })
        };
        pack.by_number(self.type_number).map(Value::Reference).or_else(in_row)
    }

    /// A reference stands for the fields of its target.
    unsafe fn container<'p>(self) -> Option<Value<'p>> {
        unsafe { self.value() }
            .map(|value| value.as_type().map_or(value, |ty| Value::Table(ty.properties())))
    }

    unsafe fn member(self, position_in: impl FnOnce(Table<'_>) -> Option<usize>) -> Self {
        let position = unsafe { self.container() }.and_then(Value::as_table).and_then(position_in);
        position.map_or(Self::ABSENT, |position| unsafe { gp_node_item(self, position) })
    }
}

/// Checks that a pack fits the GD_SCHEMA of a generated header. If not, the status is
/// GP_STATUS_BAD_PACK, and the message names the field.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_pack_check_schema(
    pack: Option<&GpPack>,
    schema: *const c_char,
) -> GpStatus {
    guard(|| {
        reader(pack)?
            .check_schema(unsafe { text(schema) }?)
            .map_err(|error| fail(GpStatus::BadPack, error))
    })
}

/// The number of types in the class with this name, which may be one of the game's own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_pack_class_size(
    pack: Option<&GpPack>,
    class_name: *const c_char,
) -> usize {
    pack.zip(unsafe { text(class_name) }.ok())
        .map_or(0, |(pack, class)| pack.0.pack().types_in(class).len())
}

/// The type with this key, if it is of the class with this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_node_of_key(
    pack: Option<&GpPack>,
    class_name: *const c_char,
    key: GpKey,
) -> GpNode {
    let Some((pack, class)) = pack.zip(unsafe { text(class_name) }.ok()) else {
        return GpNode::ABSENT;
    };
    GpNode::of_type(pack, pack.0.pack().by_key(TypeKey(key)).filter(|ty| ty.class_name() == class))
}

/// The type at `index` in the class with this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_node_of_index(
    pack: Option<&GpPack>,
    class_name: *const c_char,
    index: usize,
) -> GpNode {
    let Some((pack, class)) = pack.zip(unsafe { text(class_name) }.ok()) else {
        return GpNode::ABSENT;
    };
    let mut types = pack.0.pack().types_in(class);
    let first = (index < types.len()).then(|| types.next()).flatten();
    GpNode::of_type(
        pack,
        first.and_then(|first| first.pack().by_number(first.number() + index as u32)),
    )
}

/// Whether the node is not absent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_node_exists(node: GpNode) -> bool {
    unsafe { node.value() }.is_some()
}

/// The field or the key with this name in a type, a record or a map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_node_member(node: GpNode, name: *const c_char) -> GpNode {
    unsafe { node.member(|table| table.position(text(name).ok()?)) }
}

/// The value for a type in a map whose keys are types.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_node_member_by_key(node: GpNode, key: GpKey) -> GpNode {
    unsafe { node.member(|table| table.position_of_type(TypeKey(key))) }
}

/// The value for a number in a map whose keys are numbers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_node_member_by_number(node: GpNode, key: i64) -> GpNode {
    unsafe { node.member(|table| table.iter().position(|(text, _)| text.parse() == Ok(key))) }
}

/// The number of items in a list or a map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_node_count(node: GpNode) -> usize {
    unsafe { node.container() }.map_or(0, |container| container.member_rows().len())
}

/// The item at `index` in a list, or the value at `index` in a map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_node_item(node: GpNode, index: usize) -> GpNode {
    let row = unsafe { node.container() }.and_then(|container| container.member_rows().nth(index));
    row.map_or(GpNode::ABSENT, |row| GpNode { pack: node.pack, row, ..GpNode::ABSENT })
}

/// The key at `index` in a map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_node_item_key(node: GpNode, index: usize) -> GpNode {
    match unsafe { node.container() }.and_then(|container| container.as_table()?.key_type(index)) {
        Some(ty) => GpNode::of_type(node.pack, Some(ty)),
        None => GpNode { is_key: true, ..unsafe { gp_node_item(node, index) } },
    }
}

/// The value of a boolean.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_node_boolean(node: GpNode) -> bool {
    unsafe { node.value() }.and_then(Value::as_bool).unwrap_or_default()
}

/// The value of a whole number, or of a map's key that is one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_node_integer(node: GpNode) -> i64 {
    let as_key = |value: Value<'_>| value.as_str().filter(|_| node.is_key)?.parse().ok();
    unsafe { node.value() }
        .and_then(|value| value.as_i64().or_else(|| as_key(value)))
        .unwrap_or_default()
}

/// The value of a float.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_node_number(node: GpNode) -> f64 {
    unsafe { node.value() }.and_then(Value::as_f64).unwrap_or_default()
}

/// A string, the value of an enum, the ID of a type, or a file's name as it is written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_node_text(node: GpNode) -> GpText {
    unsafe { node.value() }.and_then(Value::as_str).unwrap_or_default().into()
}

/// The position of the node's text among `count` names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_node_choice(
    node: GpNode,
    names: *const *const c_char,
    count: usize,
) -> usize {
    let (wanted, names) =
        unsafe { (node.value().and_then(Value::as_str), items(names, count).unwrap_or_default()) };
    names.iter().position(|&name| unsafe { text(name) }.ok() == wanted).unwrap_or_default()
}

/// The key of a type, which every other function of the interface takes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_node_key(node: GpNode) -> GpKey {
    unsafe { node.value() }.and_then(Value::as_type).map_or(0, |ty| ty.key().0)
}

/// The number of frames in a set of files.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_node_frame_count(node: GpNode) -> u16 {
    unsafe { node.value() }.and_then(Value::as_file).map_or(0, |file| file.n_frames)
}

/// The name of one file of a set, as a list of characters that ends with a NUL. `frame` counts from 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gp_node_file_name(
    node: GpNode,
    theater: *const c_char,
    rotation: *const c_char,
    frame: u16,
    out: *mut c_char,
    capacity: usize,
    count: Option<&mut std::mem::MaybeUninit<usize>>,
) -> GpStatus {
    guard(|| unsafe {
        let file = found(node.value().and_then(Value::as_file), "file in this node")?;
        let name = file.name(text(theater)?, text(rotation)?, frame);
        report_length(TextBuffer::fill(room(out.cast(), capacity)?, name).needed, capacity, count)
    })
}
