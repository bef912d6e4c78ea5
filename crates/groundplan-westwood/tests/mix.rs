//! MIX indexes.

use groundplan_westwood::mix::{Error, Index, hash};

/// Two small members, sealed with another implementation of Blowfish and RSA.
const ENCRYPTED: &[u8] = include_bytes!("encrypted.mix");

fn read(bytes: &[u8]) -> Result<Index, Error> {
    Index::read(bytes, bytes.len() as u64)
}

fn member<'a>(archive: &'a [u8], name: &str) -> Option<&'a [u8]> {
    let range = read(archive).unwrap().find(name)?.range.clone();
    Some(&archive[range.start as usize..range.end as usize])
}

#[test]
fn names_of_every_length_modulo_four_hash_as_the_games_do() {
    let hashes = ["TEMPERAT.PAL", "local.mix", "MAPS01.MIX", "ART.INI"].map(hash);
    assert_eq!(hashes, [0x9C58_DE40, 0xA854_8FD9, 0x9F8D_BB89, 0xF91B_2C8B]);
}

#[test]
fn an_encrypted_index_is_read() {
    assert_eq!(
        ["one.txt", "SECOND.TXT", "third.txt"].map(|name| member(ENCRYPTED, name)),
        [Some(&b"first"[..]), Some(b"second"), None]
    );
}

#[test]
fn an_archive_without_flags_is_read() {
    let archive =
        [&[1, 0, 2, 0, 0, 0][..], &hash("a").to_le_bytes(), &[0, 0, 0, 0, 2, 0, 0, 0], b"hi"]
            .concat();
    assert_eq!(member(&archive, "A"), Some(&b"hi"[..]));
}

#[test]
fn every_truncation_is_an_error_or_cuts_off_a_member() {
    for len in 0..ENCRYPTED.len() {
        match read(&ENCRYPTED[..len]) {
            Ok(index) => assert!(index.members().iter().any(|member| member.is_cut_off), "{len}"),
            Err(error) => assert!(matches!(error, Error::TruncatedIndex), "{len}"),
        }
    }
}

#[test]
fn unknown_flags_and_a_spare_row_past_the_end_do_no_harm() {
    let row = |name, offset: u32| [hash(name), offset, 2].map(u32::to_le_bytes).concat();
    let header = [0, 0, 0b1100, 0x80, 2, 0, 2, 0, 0, 0];
    let archive = [&header[..], &row("a", 0), &row("spare", 1 << 30), b"hi"].concat();
    assert_eq!(member(&archive, "a"), Some(&b"hi"[..]));
}
