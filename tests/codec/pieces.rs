//! Sequences and archives that are large enough to be worked on in pieces.

use crate::bytes::*;
use gvas_codec::bytes::stored_zlib;
use gvas_runtime::container::{Archive, Zlib};
use gvas_runtime::pack::OrOpaque;
use gvas_runtime::version::EngineRelease;
use gvas_runtime::wire::{Coding, Reader};
use gvas_runtime::{ErrorKind, Limits, Result, Wire};

const COUNT: usize = 4000;
const FILLING: usize = 1000;
/// The two counts and the heads.
const BEFORE_THE_RECORDS: usize = 8 + COUNT;

/// Only a record whose head is 1 states its size.
#[derive(Wire, Debug)]
#[gvas(context(head: &u8))]
struct Record {
    #[gvas(slot(size: u32 if *head == 1), within = size, assert = *number != u32::MAX)]
    number: u32,
    #[gvas(within = size, count = u16)]
    filling: Vec<u8>,
}

#[derive(Wire, Debug)]
struct Records {
    heads: Vec<u8>,
    #[gvas(parallel_to = heads)]
    records: Vec<Record>,
}

fn sequence(heads: &[u8], element: impl Fn(usize) -> Vec<u8>) -> Vec<u8> {
    let start = [&length(COUNT), heads, &length(COUNT)].concat();
    start.into_iter().chain((0..COUNT).flat_map(element)).collect()
}

fn record(is_sized: bool, number: u32) -> Vec<u8> {
    let size = length(4 + 2 + FILLING);
    let size = if is_sized { &size[..] } else { &[] };
    [size, &number.to_le_bytes(), &(FILLING as u16).to_le_bytes(), &[number as u8; FILLING]].concat()
}

fn read<T: Wire>(bytes: &[u8], limits: Limits) -> Result<T> {
    let versions = stock(EngineRelease::V5_4);
    Reader::new(bytes, &versions).with_limits(limits).window(bytes.len(), |reader| T::read(reader, ()))
}

#[test]
fn elements_keep_their_order_even_where_one_states_no_size() {
    for with_no_size in [None, Some(0), Some(COUNT / 2), Some(COUNT - 1)] {
        let heads = Vec::from_iter((0..COUNT).map(|position| u8::from(Some(position) != with_no_size)));
        let bytes = sequence(&heads, |position| record(heads[position] == 1, position as u32));
        let Records { records, .. } = read(&bytes, Limits::default()).unwrap();
        assert!(records.iter().map(|record| record.number).eq(0..COUNT as u32), "{with_no_size:?}");
        assert!(records.iter().all(|record| record.filling == [record.number as u8; FILLING]));
    }
}

#[test]
fn no_field_is_read_from_the_bytes_of_another() {
    /// A user's condition may rely on being given its own field.
    fn is_the_end(mark: u8) -> bool {
        assert_eq!(mark, 0xEE);
        true
    }
    #[derive(Wire, Debug)]
    #[gvas(context(head: &u8))]
    struct Element {
        #[gvas(slot(size: u32 if *head == 1), within = size)]
        filling: [u8; FILLING],
        #[gvas(assert = is_the_end(*mark))]
        mark: u8,
    }
    #[derive(Wire, Debug)]
    struct Elements {
        heads: Vec<u8>,
        #[gvas(parallel_to = heads)]
        elements: Vec<Element>,
    }

    let bytes = sequence(&[0; COUNT], |_| [&[7; FILLING][..], &[0xEE]].concat());
    let Elements { elements, .. } = read(&bytes, Limits::default()).unwrap();
    assert_eq!((elements.len(), elements[COUNT - 1].filling), (COUNT, [7; FILLING]));
}

#[test]
fn the_error_is_the_first_in_the_file() {
    let number = |position| if [1500, 3900].contains(&position) { u32::MAX } else { 0 };
    let bytes = sequence(&[1; COUNT], |position| record(true, number(position)));
    let error = read::<Records>(&bytes, Limits::default()).unwrap_err();
    assert_eq!(error.path(), "records[1500].number");
    assert_eq!(error.offset(), Some(BEFORE_THE_RECORDS + 1500 * record(true, 0).len() + 4));
}

#[test]
fn compressed_elements_are_decoded_and_share_one_limit() {
    #[derive(Wire, Debug)]
    struct Packed(#[gvas(coded = Zlib)] [u32; FILLING / 4]);
    #[derive(Wire, Debug)]
    #[gvas(context(_head: &u8))]
    struct Element(#[gvas(slot(size: u32), within = size)] OrOpaque<Packed>);
    #[derive(Wire, Debug)]
    struct Elements {
        heads: Vec<u8>,
        #[gvas(parallel_to = heads)]
        elements: Vec<Element>,
    }

    let stream = stored_zlib(&[1; FILLING]);
    let bytes = sequence(&[0; COUNT], |_| [&length(stream.len())[..], &stream].concat());
    let read_within = |inflated_bytes| {
        let mut limits = Limits::default();
        limits.inflated_bytes = inflated_bytes;
        read::<Elements>(&bytes, limits)
    };
    let Elements { elements, .. } = read_within(COUNT * FILLING).unwrap();
    assert!(
        elements.iter().all(|element| element.0.known().is_some_and(|packed| packed.0[9] == 0x0101_0101))
    );
    assert_eq!(read_within(COUNT * FILLING - 1).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn an_archive_keeps_the_chunks_that_an_edit_does_not_reach() {
    const CHUNK: usize = 0x2_0000;
    // Our own compressor would never leave a chunk this large.
    let block = |chunk: &[u8]| {
        let stream = stored_zlib(chunk);
        let numbers = [0x9E2A_83C1, CHUNK, stream.len(), CHUNK, stream.len(), CHUNK];
        [numbers.map(|number| (number as u64).to_le_bytes()).concat(), stream].concat()
    };
    let mut plain = Vec::from_iter((0..20 * CHUNK).map(|position| (position / CHUNK) as u8 + 10));
    let blocks = Vec::from_iter(plain.chunks(CHUNK).map(block));

    plain[3 * CHUNK] += 1;
    // This change leaves the chunk's Adler-32 as it was.
    plain[17 * CHUNK..][..3].copy_from_slice(&[28, 25, 28]);
    let [old, new] = [blocks[17].clone(), block(&plain[17 * CHUNK..][..CHUNK])];
    assert_eq!(old.last_chunk::<4>(), new.last_chunk::<4>());

    let stored = Archive::V1.encode_again(&plain, &blocks.concat()).unwrap();
    assert!(gvas_codec::games::frames::unarchive(&stored) == plain);
    let is_kept = |block: &Vec<u8>| {
        stored.windows(block.len()).any(|found| found[..64] == block[..64] && found == block)
    };
    assert_eq!(Vec::from_iter((0..20).filter(|position| !is_kept(&blocks[*position]))), [3, 17]);
}
