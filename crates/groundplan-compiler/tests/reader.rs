//! The reader, on packs that the compiler writes.

use groundplan_compiler::{DefinitionFile, Engine, Input, SourceFile, compile};
use groundplan_pack::{Class, Error, Pack, TypeKey, layout::checksum};

const N_TYPES: usize = 2500;

fn id(number: usize) -> String {
    format!("{}{number}", &"A_long-Name{with}[odd]@bytes`z"[..number % 30])
}

fn bake(n_types: usize) -> Vec<u8> {
    let definition = |n| {
        format!(
            "[{}.'{}']\nimage = 'Picture{}'\nproperties.n = [{n}]\n",
            Class::ALL[n % 12],
            id(n),
            n % 100
        )
    };
    let mut input = Input::new(Engine::GENERIC);
    input.definitions.push(
        DefinitionFile::parse(SourceFile::new(
            "a.toml",
            (0..n_types).map(definition).collect::<String>().as_str(),
        ))
        .into(),
    );
    compile(input, None).pack.unwrap()
}

/// The key, as the format document gives it.
fn documented_key(class: Class, id: &str) -> u64 {
    let mut bytes = id.to_ascii_uppercase().into_bytes();
    bytes.resize(bytes.len().next_multiple_of(16).max(16), 0);
    bytes.as_chunks().0.iter().fold((class as u64 + 1) * 0x0001_B3C5_D7E9_FB0D, |state, block| {
        let block = u128::from_le_bytes(*block);
        let left = block as u64 ^ 0xFF3F_6A88_85A3_08D3 ^ state;
        let right =
            ((block >> 64) as u64 ^ 0x9E37_79B9_FF4A_7C15).wrapping_add((id.len() as u64) << 40);
        let product = u128::from(left) * u128::from(right);
        product as u64 ^ (product >> 64) as u64
    })
}

#[test]
fn ids_that_differ_in_a_few_characters_have_different_keys() {
    let mut keys = std::collections::HashSet::new();
    for places in [[0, 1, 2], [7, 11, 15], [3, 7, 23], [6, 13, 14], [15, 16, 31]] {
        for (number, len) in
            (0..8000).flat_map(|number| [places[2] + 1, places[2] + 2].map(|len| (number, len)))
        {
            let mut id = vec![b'_'; len];
            places
                .into_iter()
                .zip([1, 20, 400])
                .for_each(|(at, unit)| id[at] = b"0123456789abcdefghij"[number / unit % 20]);
            assert!(
                Class::ALL[..3]
                    .iter()
                    .all(|&class| keys.insert(TypeKey::new(class, str::from_utf8(&id).unwrap())))
            );
        }
    }
}

#[test]
fn keys_are_frozen_and_as_documented() {
    assert_eq!(TypeKey::new(Class::Building, "cahpad"), TypeKey(0x3248_14A6_D49A_9F5C));
    for id in (0..60).map(id).chain([String::new(), "жук-é".to_owned()]) {
        assert_eq!(TypeKey::new(Class::Smudge, &id).0, documented_key(Class::Smudge, &id));
    }
}

#[test]
fn exits_are_found_at_every_rotation_and_properties_by_their_kinds() {
    let mut input = Input::new(Engine::TS);
    let text = "[building.a]\nfoundation = '3x3'\nproperties = { yes = true, one = 1 }";
    input.definitions.push(DefinitionFile::parse(SourceFile::new("a.toml", text)).into());
    let bytes = compile(input, None).pack.unwrap();
    let pack = Pack::open(&bytes).unwrap();
    let ty = pack.by_id(Class::Building, "a").unwrap();
    for rotation in groundplan_pack::Rotation::ALL {
        let shape = ty.square().unwrap().rotated(rotation);
        assert_eq!(shape.exits().filter(|&exit| shape.exits().contains(exit)).count(), 16);
        assert!(!shape.cells().any(|cell| shape.exits().contains(cell)));
    }
    let as_bool = |key| ty.properties().get(key).unwrap().as_bool();
    assert_eq!([as_bool("yes"), as_bool("one")], [Some(true), None]);
}

#[test]
fn every_type_is_found_in_every_way() {
    let bytes = bake(N_TYPES);
    let pack = Pack::open(&bytes).unwrap();
    for number in 0..N_TYPES {
        let (class, id) = (Class::ALL[number % 12], id(number));
        let ty = pack.by_id(class, &id.to_ascii_lowercase()).unwrap();
        assert_eq!((ty.class(), ty.id()), (class, id.as_str()));
        assert_eq!(
            ty.properties().get("n").unwrap().as_array().unwrap().get(0).unwrap().as_i64(),
            Some(number as i64)
        );
        assert_eq!(
            [pack.by_key(ty.key()), pack.by_index(class, ty.index())]
                .map(|it| it.unwrap().number()),
            [ty.number(); 2]
        );
        assert!(
            pack.by_id(class, &format!("{id}\0")).is_none()
                && pack.by_id(Class::ALL[(number + 1) % 12], &id).is_none()
        );
    }
    assert_eq!(
        [pack.by_image("PICTURE7").count(), pack.by_image("picture").count()],
        [N_TYPES / 100, 0]
    );
}

#[test]
fn opening_and_queries_allocate_nothing_and_need_no_alignment() {
    let shifted = [&[0][..], &bake(50)].concat();
    let wanted = id(12);
    let counted = allocation_counter::measure(|| {
        let pack = Pack::open(&shifted[1..]).unwrap();
        let ty = pack.by_id(Class::Building, &wanted).unwrap();
        assert!(
            ty.art(pack.theater("default").unwrap()).all(|name| name == "Picture12")
                && ty.square().is_some()
        );
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn every_truncation_and_every_altered_byte_is_an_error() {
    let mut bytes = bake(3);
    for at in 0..bytes.len() {
        assert!(matches!(Pack::open(&bytes[..at]), Err(Error::WrongLength { .. })));
        bytes[at] ^= 0x10;
        assert!(Pack::open(&bytes).is_err(), "{at}");
        bytes[at] ^= 0x10;
    }
}

#[test]
fn the_body_is_plain_bincode_and_an_unknown_column_is_skipped() {
    let bytes = bake(3);
    let format = bincode::config::legacy();
    let (mut columns, len): (Vec<([u8; 4], Vec<u8>)>, _) =
        bincode::decode_from_slice(&bytes[24..], format).unwrap();
    assert_eq!(24 + len, bytes.len());
    columns.insert(1, (*b"NEW!", vec![1, 2, 3]));
    let body = bincode::encode_to_vec(columns, format).unwrap();
    let grown = [
        &bytes[..12],
        &(24 + body.len() as u32).to_le_bytes(),
        &checksum(&body).to_le_bytes(),
        &body,
    ]
    .concat();
    assert_eq!(Pack::open(&grown).unwrap().types().len(), 3);
}
