//! Each wrapper's packer on real saves that were changed. The files are taken apart here by hand.

use flate2::read::ZlibDecoder;
use gvas_codec::{corpus, saves_in};
use gvas_runtime::{Property, Save};
use std::collections::HashSet;
use std::io::Read;

fn number(bytes: &[u8], at: usize) -> usize {
    u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize
}

fn inflate(stream: &[u8]) -> Vec<u8> {
    let mut decoder = ZlibDecoder::new(stream);
    let mut data = Vec::new();
    decoder.read_to_end(&mut data).unwrap();
    assert_eq!(decoder.total_in(), stream.len() as u64);
    data
}

/// Stored Oodle blocks: two bytes of header, and up to 256 KiB each.
fn unstore(stream: &[u8]) -> Vec<u8> {
    let blocks = stream.chunks(2 + 0x4_0000).inspect(|block| assert_eq!(block[0], 0xCC));
    blocks.flat_map(|block| &block[2..]).copied().collect()
}

#[track_caller]
fn sized(data: Vec<u8>, size: usize) -> Vec<u8> {
    assert_eq!(data.len(), size);
    data
}

fn palworld(file: &[u8]) -> Vec<u8> {
    let stream = &file[12..];
    let packed = if &file[8..12] == b"PlZ2" { inflate(stream) } else { stream.to_vec() };
    let packed = sized(packed, number(file, 4));
    let data = match &file[8..12] {
        b"PlZ0" => packed,
        b"PlZ1" | b"PlZ2" => inflate(&packed),
        b"PlM1" => unstore(&packed),
        other => panic!("{other:?}"),
    };
    sized(data, number(file, 0))
}

fn chunked(mut file: &[u8]) -> Vec<u8> {
    let mut data = Vec::new();
    while !file.is_empty() {
        assert_eq!(file[..4], [0xC1, 0x83, 0x2A, 0x9E]);
        let has_method = number(file, 4) == 0x2222_2222;
        let totals_at = 16 + usize::from(has_method);
        let chunk_count = number(file, totals_at + 8).div_ceil(number(file, 8));
        let (head, mut streams) = file.split_at(totals_at + 16 * (1 + chunk_count));
        for sizes in head[totals_at + 16..].chunks(16) {
            let stream = streams.split_off(..number(sizes, 0)).unwrap();
            let chunk = if stream[0] == 0xCC { unstore(stream) } else { inflate(stream) };
            data.extend(sized(chunk, number(sizes, 8)));
        }
        assert_eq!(file.len() - head.len() - streams.len(), number(head, totals_at));
        file = streams;
    }
    if data.starts_with(b"GVAS") { data } else { sized(data[4..].to_vec(), number(&data, 0)) }
}

fn unpack(kind: &'static str, file: &[u8]) -> Vec<u8> {
    match kind {
        "none" => file.to_vec(),
        "plz0" | "plz1" | "plz2" | "plm" => palworld(file),
        "cnk" => palworld(file[8..].strip_prefix(b"CNK0").unwrap()),
        "chunked-v1" | "chunked" | "chunked-oodle" => chunked(file),
        "save-zlib" => sized(inflate(&file[12..]), number(file, 8)),
        "astroneer" => sized(inflate(&file[16..]), number(file, 12)),
        "gswu" => file[16..].to_vec(),
        "zlib-body" => {
            let at = file.windows(3).position(|bytes| bytes == b"\0\x78\x9C").unwrap() + 1;
            [&file[..at], &inflate(&file[at..])].concat()
        }
        _ => panic!("the test cannot unpack {kind}"),
    }
}

fn change(save: &mut Save) -> Vec<u8> {
    save.properties_mut().push(Property::new("AddedByTheTest", 0x1234_5678).unwrap());
    let payload = save.to_payload().unwrap();
    assert!(payload.windows(14).rev().any(|name| name == b"AddedByTheTest"));
    payload
}

#[test]
fn a_changed_real_save_is_packed_in_its_own_wrapper() {
    let Some(corpus) = corpus() else { return };
    let mut kinds = HashSet::new();
    for path in gvas_codec::worthwhile_saves_in(&corpus) {
        let mut save = Save::open(&path).unwrap();
        if save.wrapper().name() != "none" {
            let payload = change(&mut save);
            let file = save.to_bytes().unwrap();
            assert!(unpack(save.wrapper().name(), &file) == payload, "{}", path.display());
            assert_eq!(
                Save::from_bytes(&file).unwrap().get("AddedByTheTest").unwrap().as_i64(),
                Some(0x1234_5678)
            );
            kinds.insert(save.wrapper().name());
        }
    }
    assert!(kinds.len() >= 4, "{kinds:?}");
}

#[test]
fn every_wrapper_packs_a_changed_real_save_of_several_blocks() {
    let Some(corpus) = corpus() else { return };
    let has_several_blocks =
        |path: &std::path::PathBuf| (600_000..2_000_000).contains(&path.metadata().unwrap().len());
    let paths: Vec<_> = saves_in(&corpus).into_iter().filter(has_several_blocks).take(2).collect();
    assert_eq!(paths.len(), 2);
    for path in paths {
        let payload = change(&mut Save::open(&path).unwrap());
        for kind in gvas_codec::wrapper_names() {
            let file = gvas_codec::wrapper(kind).wrap(&payload).unwrap().bytes;
            assert!(unpack(kind, &file) == payload, "{kind} on {}", path.display());
        }
    }
}

#[test]
fn a_stream_that_is_compressed_in_pieces_is_one_zlib_stream() {
    const PIECE: usize = 1 << 20;
    let mut random = fastrand::Rng::with_seed(1);
    // Noise makes the encoder's output grow, which zeros do not.
    let noise: Vec<_> = std::iter::repeat_with(|| random.u8(..)).take(2 * PIECE + 1).collect();
    for data in [&noise[..], &noise[1..], &noise[..=PIECE], &vec![0; 3 * PIECE]] {
        let file = gvas_codec::wrapper("plz1").wrap(data).unwrap().bytes;
        assert!(palworld(&file) == data, "{} bytes", data.len());
    }
}
