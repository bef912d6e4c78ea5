//! The only use of bincode: a header, and then a list of tagged byte strings.

use bincode::{
    Encode, config,
    enc::{Encoder, write::Writer},
    error::EncodeError,
};
use groundplan_pack::layout::{self, FORMAT_VERSION, Header, MAGIC};
use zerocopy::IntoBytes;

use super::part::Part;

/// Encodes as `([u8; 4], Vec<u8>)` does, without first joining the pieces.
struct Column<'p> {
    tag: [u8; 4],
    pieces: Vec<&'p [u8]>,
}

impl Encode for Column<'_> {
    fn encode<E: Encoder>(&self, encoder: &mut E) -> Result<(), EncodeError> {
        self.tag.encode(encoder)?;
        self.pieces.iter().map(|piece| piece.len()).sum::<usize>().encode(encoder)?;
        self.pieces.iter().try_for_each(|piece| encoder.writer().write(piece))
    }
}

/// `n_bytes` is the size of all the parts.
pub(super) fn encode(parts: &[Part], n_bytes: usize) -> Vec<u8> {
    let mut columns: Vec<_> = layout::Columns::default()
        .tagged()
        .map(|(tag, _)| Column { tag, pieces: Vec::new() })
        .collect();
    for part in parts {
        for (column, (_, bytes)) in columns.iter_mut().zip(part.columns().tagged()) {
            column.pieces.extend((!bytes.is_empty()).then_some(bytes));
        }
    }
    columns.retain(|column| !column.pieces.is_empty());

    let mut pack = Vec::with_capacity(n_bytes + 1024);
    pack.resize(size_of::<Header>(), 0);
    let format = config::standard().with_little_endian().with_fixed_int_encoding();
    bincode::encode_into_std_write(&columns, &mut pack, format)
        .expect("writing to memory cannot fail");
    let length = pack.len() as u32;
    let (head, body) = pack.split_at_mut(size_of::<Header>());
    let header = Header {
        magic: MAGIC,
        version: FORMAT_VERSION.into(),
        length: length.into(),
        checksum: layout::checksum(body).into(),
    };
    head.copy_from_slice(header.as_bytes());
    pack
}
