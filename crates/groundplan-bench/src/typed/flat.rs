//! The buildings as a vector of FlatBuffers tables, with accessors like those that `flatc` writes.
#![allow(unsafe_code, reason = "the accessors of `flatbuffers` are unsafe")]

use flatbuffers::{
    FlatBufferBuilder, Follow, ForwardsUOffset, InvalidFlatbuffer, Table, Vector, Verifiable,
    Verifier,
};

use super::record::Record;

const ID: u16 = 4;
const COST: u16 = 6;
const HEALTH: u16 = 8;
const LABEL: u16 = 10;
const UPGRADES_TO: u16 = 12;
const NEEDS: u16 = 14;

#[derive(Clone, Copy)]
pub struct Building<'a>(Table<'a>);

impl Building<'_> {
    #[inline]
    pub fn cost(self) -> i64 {
        // SAFETY: `open` has verified the table.
        unsafe { self.0.get::<i64>(COST, None) }.unwrap_or(0)
    }

    #[inline]
    pub fn upgrades_to(self) -> Option<u32> {
        // SAFETY: `open` has verified the table.
        unsafe { self.0.get::<u32>(UPGRADES_TO, None) }
    }
}

impl<'a> Follow<'a> for Building<'a> {
    type Inner = Self;

    #[inline]
    unsafe fn follow(bytes: &'a [u8], position: usize) -> Self {
        Self(unsafe { Table::new(bytes, position) })
    }
}

impl Verifiable for Building<'_> {
    fn run_verifier(
        verifier: &mut Verifier<'_, '_>,
        position: usize,
    ) -> Result<(), InvalidFlatbuffer> {
        (verifier.visit_table(position)?)
            .visit_field::<ForwardsUOffset<&str>>("id", ID, true)?
            .visit_field::<i64>("cost", COST, false)?
            .visit_field::<i64>("health", HEALTH, false)?
            .visit_field::<ForwardsUOffset<&str>>("label", LABEL, true)?
            .visit_field::<u32>("upgrades_to", UPGRADES_TO, false)?
            .visit_field::<ForwardsUOffset<Vector<'_, i64>>>("needs", NEEDS, true)?
            .finish();
        Ok(())
    }
}

pub fn open(bytes: &[u8]) -> Result<Vector<'_, ForwardsUOffset<Building<'_>>>, InvalidFlatbuffer> {
    flatbuffers::root::<Vector<'_, ForwardsUOffset<Building<'_>>>>(bytes)
}

pub fn write(records: &[Record]) -> Vec<u8> {
    let mut builder = FlatBufferBuilder::new();
    let table = |record: &Record| {
        let [id, label] = [&record.id, &record.label].map(|text| builder.create_string(text));
        let needs: Vec<i64> =
            record.needs.iter().flat_map(|&(good, amount)| [good.into(), amount]).collect();
        let (needs, start) = (builder.create_vector(&needs), builder.start_table());
        builder.push_slot(COST, record.cost, 0);
        builder.push_slot(HEALTH, record.health, 0);
        builder.push_slot_always(ID, id);
        builder.push_slot_always(LABEL, label);
        builder.push_slot_always(NEEDS, needs);
        record.upgrades_to.into_iter().for_each(|next| builder.push_slot_always(UPGRADES_TO, next));
        builder.end_table(start)
    };
    let tables: Vec<_> = records.iter().map(table).collect();
    let root = builder.create_vector(&tables);
    builder.finish(root, None);
    builder.finished_data().to_vec()
}
