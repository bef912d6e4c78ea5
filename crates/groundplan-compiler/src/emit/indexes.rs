//! The look-up tables by key and by Image ID.

use std::sync::Arc;

use groundplan_pack::layout::{self, IMAGE_SEED, NONE};
use zerocopy::little_endian::U32;

use crate::{
    base::Diagnostic,
    model::{Type, duplicate_id},
};

const EMPTY: U32 = U32::new(NONE);

pub(super) struct IndexColumns {
    pub key_slots: Vec<U32>,
    pub image_buckets: Vec<U32>,
    pub image_links: Vec<U32>,
}

impl IndexColumns {
    /// Fails if two types have the same key.
    pub fn new(types: &[Arc<Type>]) -> Result<Self, Box<Diagnostic>> {
        let image_hash =
            |ty: &Type| layout::hash_name(IMAGE_SEED, ty.values.image.value.text().as_bytes());
        let (keys, image_hashes): (Vec<_>, Vec<_>) =
            types.iter().map(|ty| (ty.key, image_hash(ty))).unzip();

        let n_homes = layout::n_key_homes(types.len());
        let mut key_slots = vec![EMPTY; n_homes + 1];
        for (number, &key) in keys.iter().enumerate() {
            let mut slot = layout::first_slot(key.0, n_homes);
            while key_slots[slot] != EMPTY {
                let other = key_slots[slot].get() as usize;
                if keys[other] == key {
                    return Err(duplicate_id(
                        types[other].class,
                        &types[other].id,
                        &types[number].id,
                    )
                    .about(key)
                    .into());
                }
                slot += 1;
            }
            key_slots[slot] = U32::new(number as u32);
            // A probe never wraps round: the table grows a tail, and always ends with an empty slot.
            if slot + 1 == key_slots.len() {
                key_slots.push(EMPTY);
            }
        }

        // Filling the chains from the last type back leaves each in rising order.
        let mut image_buckets = vec![EMPTY; types.len() / 2 + 1];
        let mut image_links = vec![EMPTY; types.len()];
        for (number, &hash) in image_hashes.iter().enumerate().rev() {
            let bucket = layout::first_slot(hash, image_buckets.len());
            image_links[number] =
                std::mem::replace(&mut image_buckets[bucket], U32::new(number as u32));
        }
        Ok(Self { key_slots, image_buckets, image_links })
    }
}
