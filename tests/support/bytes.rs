//! Builds UE 4.27 saves byte by byte, sharing no code with the library's writer.

use flate2::Compression;
use flate2::read::ZlibEncoder;
use std::io::Read;

/// Little-endian numbers, one after another.
pub fn ints(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

/// The length of some bytes, as a 32-bit number.
pub fn size(bytes: &[u8]) -> Vec<u8> {
    ints(&[bytes.len() as i32])
}

/// A narrow `FString`.
pub fn string(text: &str) -> Vec<u8> {
    [&ints(&[text.len() as i32 + 1]), text.as_bytes(), &[0]].concat()
}

/// A count, and that many items.
pub fn counted(items: &[Vec<u8>]) -> Vec<u8> {
    [ints(&[items.len() as i32]), items.concat()].concat()
}

/// Properties and their terminator.
pub fn list(properties: &[Vec<u8>]) -> Vec<u8> {
    [properties.concat(), string("None")].concat()
}

/// A classic tag and its value. `kind` is the type without `Property`.
pub fn tag(name: &str, kind: &str, extras: &[u8], value: &[u8]) -> Vec<u8> {
    [&string(name)[..], &string(&format!("{kind}Property")), &size(value), &[0; 4], extras, &[0], value]
        .concat()
}

/// An `IntProperty`.
pub fn int(name: &str, value: i32) -> Vec<u8> {
    tag(name, "Int", &[], &ints(&[value]))
}

/// A `StrProperty`.
pub fn text(name: &str, value: &str) -> Vec<u8> {
    tag(name, "Str", &[], &string(value))
}

/// A `StructProperty`.
pub fn structure(name: &str, struct_name: &str, value: &[u8]) -> Vec<u8> {
    tag(name, "Struct", &[string(struct_name), vec![0; 16]].concat(), value)
}

/// A GUID whose first word is `number`.
pub fn guid(name: &str, number: i32) -> Vec<u8> {
    structure(name, "Guid", &ints(&[number, 0, 0, 0]))
}

/// An array of anything but structs.
pub fn array(name: &str, kind: &str, elements: &[Vec<u8>]) -> Vec<u8> {
    tag(name, "Array", &string(&format!("{kind}Property")), &counted(elements))
}

/// A byte array.
pub fn byte_array(name: &str, bytes: &[u8]) -> Vec<u8> {
    tag(name, "Array", &string("ByteProperty"), &[&size(bytes), bytes].concat())
}

/// An array of structs, with its inner tag.
pub fn structs(name: &str, struct_name: &str, elements: &[Vec<u8>]) -> Vec<u8> {
    let value = [ints(&[elements.len() as i32]), structure(name, struct_name, &elements.concat())].concat();
    tag(name, "Array", &string("StructProperty"), &value)
}

/// A map that removes nothing. An entry is its key and then its value.
pub fn map(name: &str, key: &str, value: &str, entries: &[Vec<u8>]) -> Vec<u8> {
    let types = [key, value].map(|kind| string(&format!("{kind}Property"))).concat();
    tag(name, "Map", &types, &[ints(&[0]), counted(entries)].concat())
}

/// The header, without a class name. It has the one custom version that texts need.
pub fn versions() -> Vec<u8> {
    let editor = [0xE4B0_68ED_u32, 0xF494_42E9, 0xA231_DA0B, 0x2E46_BB41, 40].map(u32::to_le_bytes).concat();
    [
        &b"GVAS"[..],
        &ints(&[2, 522]),
        &[4, 0, 27, 0, 2, 0],
        &ints(&[1]),
        &string("UE"),
        &ints(&[3, 1]),
        &editor,
    ]
    .concat()
}

/// The header and a class name.
pub fn header() -> Vec<u8> {
    [versions(), string("/Script/Test.Save")].concat()
}

/// A list and the four bytes that follow an object's.
pub fn body(properties: &[Vec<u8>]) -> Vec<u8> {
    [list(properties), vec![0; 4]].concat()
}

/// A whole file.
pub fn save(properties: &[Vec<u8>]) -> Vec<u8> {
    [header(), body(properties)].concat()
}

/// A zlib stream.
pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    zlib_at(Compression::default(), bytes)
}

/// A zlib stream that compresses nothing, which the library would never write.
pub fn stored_zlib(bytes: &[u8]) -> Vec<u8> {
    zlib_at(Compression::none(), bytes)
}

fn zlib_at(level: Compression, bytes: &[u8]) -> Vec<u8> {
    let mut stream = Vec::new();
    ZlibEncoder::new(bytes, level).read_to_end(&mut stream).unwrap();
    stream
}

/// A chunked archive of one block.
pub fn archive(bytes: &[u8]) -> Vec<u8> {
    let stream = zlib(bytes);
    let sizes = [0x2_0000, stream.len(), bytes.len(), stream.len(), bytes.len()]
        .map(|size| (size as u64).to_le_bytes());
    [&b"\xC1\x83\x2A\x9E\0\0\0\0"[..], &sizes.concat(), &stream].concat()
}

/// Some `f32`.
pub fn floats(numbers: &[f32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

/// Some `f64`.
pub fn doubles(numbers: &[f64]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}
