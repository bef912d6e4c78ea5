//! The look-up tables by key and by Image ID.

use groundplan_pack::layout::{self, IMAGE_SEED, NONE};
use zerocopy::little_endian::U32;

use super::part::Part;
use crate::{Diagnostic, draft::Draft, resolve::duplicate_id};

const EMPTY: U32 = U32::new(NONE);

pub(super) fn build(drafts: &[&Draft<'_>]) -> Result<Part, Box<Diagnostic>> {
    let n_homes = layout::n_key_homes(drafts.len());
    let mut key_slots = vec![EMPTY; n_homes + 1];
    let keys: Vec<u64> = drafts.iter().map(|draft| draft.key.0).collect();
    for (number, &key) in keys.iter().enumerate() {
        let mut slot = layout::first_slot(key, n_homes);
        while let Some(&other) = keys.get(key_slots[slot].get() as usize) {
            if other == key {
                let first = drafts[key_slots[slot].get() as usize];
                return Err(duplicate_id(first.class, first.id, drafts[number].id).into());
            }
            slot += 1;
        }
        key_slots[slot] = U32::new(number as u32);
        // A probe never wraps round: the table grows a tail, and always ends with an empty slot.
        if slot + 1 == key_slots.len() {
            key_slots.push(EMPTY);
        }
    }

    let mut image_buckets = vec![EMPTY; drafts.len() / 2 + 1];
    let mut image_links = vec![EMPTY; drafts.len()];
    for (number, draft) in drafts.iter().enumerate().rev() {
        let hash = layout::hash_name(IMAGE_SEED, draft.image.name.text().as_bytes());
        let bucket = layout::first_slot(hash, image_buckets.len());
        image_links[number] =
            std::mem::replace(&mut image_buckets[bucket], U32::new(number as u32));
    }
    Ok(Part { key_slots, image_buckets, image_links, ..Part::default() })
}
