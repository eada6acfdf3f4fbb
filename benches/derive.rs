//! One version-gated struct through this crate's derive, binrw, deku and hand-written code.

mod timing;

use binrw::{BinRead, BinWrite, binrw};
use byteorder::{ByteOrder, LE, ReadBytesExt, WriteBytesExt};
use criterion::Criterion;
use deku::prelude::*;
use gvas_runtime::version::{Axis, EngineRelease, Versions};
use gvas_runtime::{CustomVersion, Wire, wire};
use std::hint::black_box;
use std::io::{self, Cursor};
use std::time::Duration;

const RECORDS: usize = 20_000;

#[derive(CustomVersion)]
#[gvas(guid = "0A1B2C3D-00000001-00000002-00000003")]
enum Game {
    AddedMana = 3,
    RemovedLuck = 7,
}

#[derive(Wire, Clone, Debug, PartialEq)]
struct Stats {
    id: u32,
    health: f32,
    #[gvas(since = Game::AddedMana)]
    mana: i32,
    #[gvas(until = Game::RemovedLuck)]
    luck: u8,
    position: [f64; 3],
    #[gvas(count = u16)]
    skills: Vec<u32>,
}

#[binrw]
#[brw(little, import(version: i32))]
struct BinrwStats {
    id: u32,
    health: f32,
    #[brw(if(version >= 3))]
    mana: i32,
    #[brw(if(version < 7))]
    luck: u8,
    position: [f64; 3],
    #[bw(try_calc(u16::try_from(skills.len())))]
    count: u16,
    #[br(count = count)]
    skills: Vec<u32>,
}

#[derive(DekuRead, DekuWrite)]
#[deku(endian = "little", ctx = "version: i32")]
struct DekuStats {
    id: u32,
    health: f32,
    #[deku(skip, cond = "version < 3")]
    mana: i32,
    #[deku(skip, cond = "version >= 7")]
    luck: u8,
    position: [f64; 3],
    count: u16,
    #[deku(count = "count")]
    skills: Vec<u32>,
}

/// Like the others, it is handed the version as a number, looked up once for all the records.
fn read_by_hand(input: &mut &[u8], version: i32) -> io::Result<Stats> {
    let (id, health) = (input.read_u32::<LE>()?, input.read_f32::<LE>()?);
    let mana = if version >= 3 { input.read_i32::<LE>()? } else { 0 };
    let luck = if version < 7 { input.read_u8()? } else { 0 };
    let mut position = [0.0; 3];
    input.read_f64_into::<LE>(&mut position)?;
    // Filling a zeroed vector with `read_u32_into` is much slower, and would flatter the derive.
    let size = usize::from(input.read_u16::<LE>()?) * 4;
    let skills = input.split_off(..size).ok_or(io::ErrorKind::UnexpectedEof)?;
    let skills = skills.chunks_exact(4).map(LE::read_u32).collect();
    Ok(Stats { id, health, mana, luck, position, skills })
}

fn write_by_hand(stats: &Stats, output: &mut Vec<u8>, version: i32) -> io::Result<()> {
    output.write_u32::<LE>(stats.id)?;
    output.write_f32::<LE>(stats.health)?;
    if version >= 3 {
        output.write_i32::<LE>(stats.mana)?;
    }
    if version < 7 {
        output.write_u8(stats.luck)?;
    }
    stats.position.iter().try_for_each(|&part| output.write_f64::<LE>(part))?;
    output.write_u16::<LE>(stats.skills.len().try_into().map_err(io::Error::other)?)?;
    stats.skills.iter().try_for_each(|&skill| output.write_u32::<LE>(skill))
}

fn read_all<T>(mut read_one: impl FnMut() -> T) -> Vec<T> {
    (0..RECORDS).map(|_| read_one()).collect()
}

/// The time of `run` as a multiple of the baseline's. The two take turns, because these codecs differ
/// by less than a shared machine's speed does from one second to the next.
fn against<T>(
    criterion: &mut Criterion,
    group: &str,
    name: &str,
    run: &dyn Fn() -> T,
    baseline: &dyn Fn() -> T,
) -> f64 {
    timing::median(criterion, group, name, |calls| {
        let (mut ours, mut theirs) = (Duration::ZERO, Duration::ZERO);
        for _ in 0..calls {
            theirs += timing::elapsed(1, baseline);
            ours += timing::elapsed(1, run);
        }
        (ours, ours.div_duration_f64(theirs))
    })
}

fn main() {
    let versions = black_box(Versions::for_release(EngineRelease::V5_4).with_custom([(Game::GUID, 5)]));
    let version = versions.number(Axis::Custom(Game::GUID)).unwrap();
    let record = |id: u32| Stats {
        id,
        health: 0.5,
        mana: 9,
        luck: 1,
        position: [1.0, 2.0, 3.0],
        skills: (0..id % 8).collect(),
    };
    let records: Vec<_> = (0..RECORDS as u32).map(record).collect();
    let bytes = wire::to_bytes(&records, &versions).unwrap();
    let (count, body) = bytes.split_at(4);

    let derived = || wire::from_bytes::<Vec<Stats>>(&bytes, &versions).unwrap();
    let by_hand = || {
        let mut input = body;
        read_all(|| read_by_hand(&mut input, version).unwrap())
    };
    let by_binrw = || {
        let mut input = Cursor::new(body);
        read_all(|| BinrwStats::read_args(&mut input, (version,)).unwrap())
    };
    let by_deku = || {
        let mut input = Reader::new(Cursor::new(body));
        read_all(|| DekuStats::from_reader_with_ctx(&mut input, version).unwrap())
    };
    let (binrw_records, deku_records) = (by_binrw(), by_deku());
    assert_eq!((derived(), by_hand()), (records.clone(), records.clone()));
    let with_count = |write: &dyn Fn(&mut Cursor<Vec<u8>>)| {
        let mut output = Cursor::new(count.to_vec());
        output.set_position(4);
        write(&mut output);
        output.into_inner()
    };
    let writers: [&dyn Fn() -> Vec<u8>; 4] = [
        &|| {
            with_count(&|output| {
                records.iter().for_each(|one| write_by_hand(one, output.get_mut(), version).unwrap())
            })
        },
        &|| wire::to_bytes(&records, &versions).unwrap(),
        &|| {
            with_count(&|output| {
                binrw_records.iter().for_each(|one| one.write_args(output, (version,)).unwrap())
            })
        },
        &|| {
            with_count(&|output| {
                let mut output = Writer::new(output);
                deku_records.iter().for_each(|one| one.to_writer(&mut output, version).unwrap());
            })
        },
    ];
    let readers: [&dyn Fn(); 4] = [
        &|| drop(black_box(by_hand())),
        &|| drop(black_box(derived())),
        &|| drop(black_box(by_binrw())),
        &|| drop(black_box(by_deku())),
    ];

    let mut criterion = timing::criterion();
    let mut rows = Vec::new();
    for ((name, read), write) in
        ["by hand", "gvas-derive", "binrw", "deku"].into_iter().zip(readers).zip(writers)
    {
        assert!(write() == bytes, "{name} writes other bytes");
        rows.push((
            name,
            against(&mut criterion, "read", name, read, readers[0]),
            against(&mut criterion, "write", name, write, writers[0]),
        ));
    }
    println!("| Codec | Read time | Write time |\n|---|--:|--:|");
    for (name, read, write) in &rows {
        println!("| {name} | {read:.2} | {write:.2} |");
    }
}
