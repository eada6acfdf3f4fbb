//! Every wrapper, against files that the test packs by hand.

use crate::bytes::*;
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibDecoder, ZlibEncoder};
use gvas_codec::Verified;
use gvas_runtime::WarningKind;
use gvas_runtime::{ErrorKind, Limits, Property, ReadOptions, Save};
use std::io::Read;

fn all_of(mut stream: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes).unwrap();
    bytes
}

/// At a level that the library does not use, so that only keeping these bytes can reproduce them.
fn zlib(data: &[u8]) -> Vec<u8> {
    all_of(ZlibEncoder::new(data, Compression::fast()))
}

fn stored_oodle(data: &[u8]) -> Vec<u8> {
    [&[0xCC, 0x0A], data].concat()
}

fn literal_lz4(data: &[u8]) -> Vec<u8> {
    let extra = data.len() - 15;
    [&[0xF0][..], &vec![0xFF; extra / 255], &[(extra % 255) as u8], data].concat()
}

fn payload(text: &str) -> Vec<u8> {
    save_of(V5_1, [Property::new("Name", text).unwrap()]).to_bytes().unwrap()
}

fn palworld(size: usize, packed_size: usize, magic: &[u8], stream: &[u8]) -> Vec<u8> {
    [&length(size), &length(packed_size), magic, stream].concat()
}

/// One block. `head` is the header's version, chunk size and method.
fn block(head: &str, chunks: &[&[u8]], pack: fn(&[u8]) -> Vec<u8>) -> Vec<u8> {
    let streams: Vec<_> = chunks.iter().map(|chunk| pack(chunk)).collect();
    let sizes =
        |packed: usize, unpacked: usize| [packed, unpacked].map(|size| (size as u64).to_le_bytes()).concat();
    let table = streams.iter().zip(chunks).flat_map(|(stream, chunk)| sizes(stream.len(), chunk.len()));
    let total = sizes(streams.concat().len(), chunks.concat().len());
    [hex("C1832A9E"), hex(head), total, table.collect(), streams.concat()].concat()
}

/// Each file, its kind, and the warnings that a changed write gives.
fn files(data: &[u8]) -> Vec<(Vec<u8>, &'static str, &'static [WarningKind])> {
    const KEPT: &[WarningKind] = &[WarningKind::UnknownFieldsKept];
    const STORED: &[WarningKind] = &[WarningKind::StoredOodleBlocks];
    let (size, once) = (data.len(), zlib(data));
    let plz = palworld(size, once.len(), b"PlZ1", &once);
    let counted = [&length(size), data].concat();
    let v1 = |pack| block("00000000 0000020000000000", &[data], pack);
    let v2 = |method: &str, pack| block(&format!("22222222 0000020000000000 {method}"), &[&counted], pack);
    let gzip = |data: &[u8]| all_of(GzEncoder::new(data, Compression::fast()));
    let small_chunks =
        |part: &[u8]| block("22222222 2000000000000000 03", &part.chunks(32).collect::<Vec<_>>(), zlib);
    vec![
        (palworld(size, size, b"PlZ0", data), "plz0", &[]),
        (plz.clone(), "plz1", &[]),
        (palworld(size, once.len(), b"PlZ2", &zlib(&once)), "plz2", &[]),
        (palworld(size, size + 2, b"PlM1", &stored_oodle(data)), "plm", &[WarningKind::OodleReplacedByZlib]),
        ([&hex("AABBCCDD 01000000 434E4B30")[..], &plz, b"junk"].concat(), "cnk", KEPT),
        (v1(zlib), "chunked-v1", &[]),
        (v1(gzip), "chunked-v1", &[]),
        (v1(stored_oodle), "chunked-v1", STORED),
        (block("00000000 C1832A9E00000000", &[data], zlib), "chunked-v1", &[]),
        (v2("00 'Zlib'", zlib), "chunked", &[]),
        (v2("01", <[u8]>::to_vec), "chunked", &[]),
        (v2("02", stored_oodle), "chunked-oodle", STORED),
        (v2("03", zlib), "chunked", &[]),
        (v2("04", gzip), "chunked", &[]),
        (block("22222222 2000000000000000 04", &data.chunks(32).collect::<Vec<_>>(), gzip), "chunked", &[]),
        (v2("05", literal_lz4), "chunked", &[]),
        (data.chunks(96).flat_map(small_chunks).collect(), "chunked", &[]),
        ([b"my header".to_vec(), v2("03", zlib)].concat(), "chunked", KEPT),
        ([&b"SAVE\x01\0\0\0"[..], &length(size), &once].concat(), "save-zlib", &[]),
        ([&hex("BE40374A EE0B74A3 01000000")[..], &length(size), &once].concat(), "astroneer", &[]),
        ([&hex("47535755 07000000 11111111 22222222"), data].concat(), "gswu", KEPT),
        ([b"my header", data].concat(), "none", KEPT),
        (counted.clone(), "none", &[]),
        ([b"MINE", &data[4..]].concat(), "none", &[]),
    ]
}

#[test]
fn an_unchanged_save_is_the_identical_file_and_a_changed_one_keeps_its_wrapper() {
    for (position, (file, kind, warnings)) in files(&payload("Ada")).into_iter().enumerate() {
        let label = format!("file {position}, {kind}");
        let mut save = Save::from_bytes(&file).expect(&label);
        assert_eq!((save.wrapper().name(), save.to_payload().unwrap()), (kind, payload("Ada")), "{label}");
        let unchanged = save.encode().unwrap();
        assert_eq!((&unchanged.bytes, &unchanged.warnings[..]), (&file, &[][..]), "{label}");

        for text in ["Bob", "Ada Lovelace"] {
            save.set("Name", text).unwrap();
            let changed = save.encode_verified().expect(&label);
            let (wrapper, stream) = gvas_codec::unwrap(&changed.bytes, &Limits::default()).unwrap();
            let kind = if kind == "plm" { "plz1" } else { kind };
            assert_eq!(
                (wrapper.name(), &*stream, &gvas_codec::kinds(&changed.warnings)[..]),
                (kind, &payload(text)[..], warnings),
                "{label}"
            );
            assert_eq!(changed.bytes.starts_with(b"my header"), file.starts_with(b"my header"), "{label}");
        }
    }
}

#[test]
fn uncompressed_wrappers_are_rewritten_exactly_as_by_hand() {
    let (old, new) = (payload("Ada"), payload("Ada Lovelace"));
    let mut compared = 0;
    for ((file, kind, _), (expected, ..)) in files(&old).into_iter().zip(files(&new)) {
        let is_plain = matches!(kind, "plz0" | "plm" | "gswu" | "none");
        if is_plain || (kind == "chunked" && file[16] == 1) {
            let (wrapper, _) = gvas_codec::unwrap(&file, &Limits::default()).unwrap();
            assert_eq!(wrapper.wrap(&new).unwrap().bytes, expected, "{kind}");
            compared += 1;
        }
    }
    assert_eq!(compared, 7);
}

#[test]
fn new_compressed_wrappers_have_the_right_lengths() {
    let data = payload("Ada");
    let wrap = |kind| gvas_codec::wrapper(kind).wrap(&data).unwrap().bytes;
    let inflate = |stream: &[u8]| all_of(ZlibDecoder::new(stream));

    let file = wrap("plz1");
    assert_eq!(
        (&file[..12], inflate(&file[12..])),
        (&palworld(data.len(), file.len() - 12, b"PlZ1", &[])[..], data.clone())
    );
    let file = wrap("plz2");
    let inner = inflate(&file[12..]);
    assert_eq!(
        (&file[..12], inflate(&inner)),
        (&palworld(data.len(), inner.len(), b"PlZ2", &[])[..], data.clone())
    );
    let file = wrap("astroneer");
    assert_eq!(
        (&file[12..16], file[16], inflate(&file[16..])),
        (&length(data.len())[..], 0x48, data.clone())
    );
    let file = wrap("chunked");
    assert_eq!((&file[17..21], &file[25..29]), (&length(file.len() - 49)[..], &length(data.len() + 4)[..]));
    assert_eq!(inflate(&file[49..]), [&length(data.len())[..], &data].concat());
}

#[test]
fn every_kind_holds_a_payload_of_several_blocks_and_limits_its_size() {
    let data = payload(&"x".repeat(600_000));
    for kind in gvas_codec::wrapper_names() {
        let file = gvas_codec::wrapper(kind).wrap(&data).unwrap().bytes;
        let mut options = ReadOptions::default();
        options.limits.inflated_bytes = data.len() + 4;
        let save = Save::from_bytes_with(&file, &options).unwrap();
        assert!(save.wrapper().name() == kind && save.to_payload().unwrap() == data, "{kind}");
        if !matches!(kind, "none" | "gswu") {
            options.limits.inflated_bytes = data.len() - 1;
            assert_eq!(
                Save::from_bytes_with(&file, &options).unwrap_err().kind(),
                ErrorKind::Limit,
                "{kind}"
            );
        }
    }
}

#[test]
fn cut_files_and_wrong_sizes_are_errors() {
    let data = payload("Ada");
    for (file, kind, _) in files(&data) {
        // The last bytes of a file may be junk or the trailer, which nothing depends on.
        for size in 0..file.len() - 4 {
            assert!(Save::from_bytes(&file[..size]).is_err(), "{kind} cut at {size} of {}", file.len());
        }
    }
    let once = zlib(&data);
    for size in [data.len() - 1, data.len() + 1, i32::MAX as usize, u32::MAX as usize] {
        assert!(Save::from_bytes(&palworld(size, once.len(), b"PlZ1", &once)).is_err(), "{size}");
    }
    let two_chunks =
        [hex("00000000 02000000 434E4B30"), palworld(data.len(), once.len(), b"PlZ1", &once)].concat();
    assert_eq!(Save::from_bytes(&two_chunks).unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn a_damaged_oodle_stream_is_an_error_and_never_a_panic() {
    let mut random = fastrand::Rng::with_seed(7);
    for codec in [0x06, 0x0A, 0x0C].repeat(60) {
        let noise: Vec<_> = (0..200).map(|_| random.u8(..)).collect();
        let stream = [&[0x8C, codec, 0, 0, 199][..], &noise].concat();
        let error = Save::from_bytes(&palworld(4000, stream.len(), b"PlM1", &stream)).unwrap_err();
        assert!(matches!(error.kind(), ErrorKind::Malformed | ErrorKind::NotASave), "{error}");
    }
}
