//! A tag that has been met before takes a shorter way through the reader, which must change no result.

use crate::bytes::*;
use gvas_runtime::property::{Array, Map};
use gvas_runtime::structs::Vector;
use gvas_runtime::{Guid, Properties, Property, Save, Value};

/// The values of some properties, once the file is known to come back exact.
#[track_caller]
fn values(properties: &[Vec<u8>]) -> Vec<Value> {
    let bytes = file(V4_27, &properties.concat());
    let save = Save::from_bytes(&bytes).unwrap();
    assert_eq!(save.to_bytes().unwrap(), bytes);
    save.properties().iter().map(|property| property.value().clone()).collect()
}

fn opaque(bytes: &str) -> Value {
    gvas_runtime::property::Opaque::new(hex(bytes), &stock(V4_27)).into()
}

fn byte_array(value: &str) -> Vec<u8> {
    classic("ArrayProperty", "'ByteProperty'", &hex(value))
}

fn numbers(count: i32) -> Vec<u8> {
    let members = (0..count).flat_map(|number| classic("IntProperty", "", &number.to_le_bytes()));
    members.chain(NONE.iter().copied()).collect()
}

fn map_of_structs(key_type: &str, count: usize, entries: &[u8]) -> Vec<u8> {
    let value = [&[0; 4], &length(count), entries].concat();
    classic("MapProperty", &format!("'{key_type}' 'StructProperty'"), &value)
}

#[test]
fn a_value_of_another_size_is_not_read_like_the_last() {
    let ints = ["07000000", "0700000000000000", "0700", "", "08000000"];
    assert_eq!(
        values(&ints.map(|value| classic("IntProperty", "", &hex(value)))),
        [Value::Int(7), opaque(ints[1]), opaque(ints[2]), opaque(""), Value::Int(8)]
    );
    let vectors = ["0000803F 00000000 00000000", "0000000000000040 0000000000000000 0000000000000000"];
    assert_eq!(
        values(&[0, 1, 0].map(|at| classic_struct("Vector", &hex(vectors[at])))),
        [1.0, 2.0, 1.0].map(|x| Value::from(Vector { x, y: 0.0, z: 0.0 }))
    );
}

#[test]
fn bytes_are_told_from_names_each_time() {
    let mood = |value: &str| classic("ByteProperty", "'EMood'", &hex(value));
    let calm = || Value::Enum("Calm".into());
    assert_eq!(
        values(&["'Calm'", "'Calm'", "03", "'Calm'"].map(mood)),
        [calm(), calm(), Value::Byte(3), calm()]
    );
    assert_eq!(
        values(&["02000000 0102", "01000000 'Calm'", "00000000", "01000000 09"].map(byte_array)),
        [Array::from_bytes([1, 2]), Array::from_iter([calm()]), Array::new(), Array::from_bytes([9])]
            .map(Value::Array)
    );
}

#[test]
fn a_bad_size_in_a_known_tag_is_an_error_at_that_size() {
    for (good, size) in [(classic("BoolProperty", "01", &[]), 1), (classic("IntProperty", "", &[0; 4]), -1)] {
        let (mut bad, size_at) =
            (good.clone(), good.windows(9).position(|at| at == b"Property\0").unwrap() + 9);
        bad[size_at..][..4].copy_from_slice(&i32::to_le_bytes(size));
        let bytes = file(V4_27, &[&good[..], &good, &bad].concat());
        let error = Save::from_bytes(&bytes).unwrap_err();
        let bad_at = bytes.len() - 4 - NONE.len() - bad.len();
        assert_eq!((error.path().as_str(), error.offset()), ("P", Some(bad_at + size_at)));
    }
}

#[test]
fn lists_at_one_place_may_have_any_length() {
    let lengths = [2, 2, 2, 3, 3, 3, 1, 0, 0, 0, 9, 9, 9, 2000, 2, 2, 2];
    let expected =
        |count| (0..count).map(|number| Property::new("P", number).unwrap()).collect::<Properties>();
    assert_eq!(
        values(&lengths.map(|count| classic_struct("S", &numbers(count)))),
        lengths.map(|count| Value::Struct(expected(count)))
    );
}

#[test]
fn changing_a_short_byte_array_leaves_its_twins_alone() {
    let mut arrays = values(&["02000000 0102"; 4].map(byte_array));
    let [Value::Array(updated), Value::Array(pushed), Value::Array(shortened), _] = &mut arrays[..] else {
        panic!("{arrays:?}")
    };
    updated.update(0, |byte| *byte = Value::Byte(7));
    pushed.push(3_u8);
    assert_eq!(shortened.remove(0), Some(Value::Byte(1)));
    let array_of = |array| typed("ArrayProperty(ByteProperty)", array);
    let expected = ["02000000 0702", "03000000 010203", "01000000 02", "02000000 0102"].map(byte_array);
    assert_eq!(
        gvas_runtime::wire::to_bytes(&Properties::from_iter(arrays.into_iter().map(array_of)), &stock(V4_27))
            .unwrap(),
        [&expected.concat(), NONE].concat()
    );
}

#[test]
fn a_map_whose_first_value_only_looks_like_a_list_is_probed() {
    let guid = [NONE, &[0; 7]].concat();
    let entries = [&length(1), &guid[..], &length(2), &[0; 16]].concat();
    let expected = vec![(1.into(), Guid::new(5, 0x656E_6F4E, 0, 0).into()), (2.into(), Guid::ZERO.into())];
    assert_eq!(
        values(&[map_of_structs("IntProperty", 2, &entries)]),
        [Map::try_from(expected).unwrap().into()]
    );
}

#[test]
fn a_map_is_not_taken_for_lists_on_the_word_of_an_odd_tag() {
    let list = [&classic("IntProperty", "", &[0; 4])[..], &classic("Odd", "", &[1; 3]), NONE].concat();
    let read = values(&[map_of_structs("IntProperty", 1, &[&length(1), &list[..]].concat())]);
    assert!(matches!(read[..], [Value::Opaque(_)]), "{read:?}");
}

/// Each map passes for one of lists until its second value, and holds the next in its first key. If
/// every level read its content twice, this would never end.
#[test]
fn maps_that_mislead_at_every_level_are_read() {
    let nest = |inner: Vec<u8>, _| {
        let entries = [&inner[..], NONE, NONE, &[0; 7], NONE, &[9; 16]].concat();
        map_of_structs("StructProperty", 2, &entries)
    };
    let mut value = &values(&[(0..70).fold(classic("IntProperty", "", &length(7)), nest)])[0];
    for _ in 0..70 {
        let (key, guid) = value.as_map().unwrap().iter().next().unwrap();
        assert_eq!(guid.as_guid(), Some(Guid::new(5, 0x656E_6F4E, 0, 0)));
        value = key.as_properties().unwrap().iter().next().unwrap().value();
    }
    assert_eq!(*value, Value::Int(7));
}
