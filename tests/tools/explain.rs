//! Each byte beside its field. The offsets here are worked out by hand.

use gvas_codec::bytes::*;
use gvas_codec::{corpus, games, saves_in, workspace};
use gvas_runtime::container::Zlib;
use gvas_runtime::pack::OrOpaque;
use gvas_runtime::version::EngineRelease;
use gvas_runtime::wire::crc32;
use gvas_runtime::{Codec, Error, FString, Fields, Limits, Pack, Wire};
use std::collections::HashMap;
use std::path::PathBuf;

/// Each line as `offset+length path: what`, with a `>` in front if it is in a stream or a wrapper.
fn lines(codec: &Codec, file: &[u8], only: &str) -> Vec<String> {
    let (mut all, only) = (Vec::new(), Some(only.parse().unwrap()).filter(|_| !only.is_empty()));
    let explanation = codec.explain(file, &Limits::default());
    let outcome = explanation.lines(only.as_ref(), |line| {
        let mark = if line.within.is_some() { ">" } else { "" };
        all.push(format!("{mark}{}+{} {}: {}", line.offset, line.bytes.len(), line.path, line.what));
        Ok::<_, Error>(())
    });
    outcome.map(|()| all).unwrap()
}

/// Asserts that the lines cover the payload and each stream, and returns how many bytes of the payload nothing read.
#[track_caller]
fn assert_covered(codec: &Codec, file: &[u8], name: &str) -> usize {
    // This is what `gvas unwrap` gives.
    let mut unwrapped = codec.unwrap(file, &Limits::default()).ok();
    if unwrapped.as_ref().is_some_and(|(wrapper, _)| wrapper.is_bare()) && codec.from_bytes(file).is_ok() {
        unwrapped = Codec::new().unwrap(file, &Limits::default()).ok();
    }
    let payload = unwrapped.map_or(file.into(), |(_, payload)| payload);
    let (mut ends, mut unread) = (HashMap::<Option<String>, usize>::new(), 0);
    let explanation = codec.explain(file, &Limits::default());
    let outcome = explanation.lines(None, |line| {
        let end = ends.entry(line.within.map(str::to_owned)).or_default();
        assert_eq!(line.offset, *end, "{name}: {line:?}");
        *end += line.bytes.len();
        assert!(line.within.is_some() || line.bytes == &payload[line.offset..*end], "{name}: {line:?}");
        unread += if line.what.contains("not read") { line.bytes.len().max(1) } else { 0 };
        Ok::<_, Error>(())
    });
    outcome.unwrap();
    assert_eq!(ends.get(&None).copied().unwrap_or(0), payload.len(), "{name}");
    unread
}

#[test]
fn a_tag_a_count_and_each_value_have_their_own_lines() {
    let entry = [string("axe"), ints(&[12])].concat();
    let properties = [int("Gold", 120), map("Prices", "Str", "Int", &[entry])];
    let file = save(&properties);
    let gold = file.len() - body(&properties).len();
    // The tag of `Gold` has 9 + 16 + 9 bytes, and that of `Prices` 11 + 16 + 8 + 16 + 16 + 1.
    let expected = [
        (0, 34, "Gold: tag of Int"),
        (34, 4, "Gold: Int 120"),
        (38, 68, "Prices: tag of Map<Str, Int>"),
        (106, 4, "Prices: removed: count 0"),
        (110, 4, "Prices: count 1"),
        (114, 8, r#"Prices[0].key: Str "axe""#),
        (122, 4, r#"Prices["axe"]: Int 12"#),
        (126, 9, ": end of the list"),
        (135, 4, ": trailer: 4 bytes"),
    ]
    .map(|(offset, length, text)| format!("{}+{length} {text}", gold + offset));
    let all = lines(&Codec::built_in(), &file, "");
    assert_eq!(all[..2], [r#"0+4 header: magic "GVAS""#, "4+4 header.save_game_version: i32 2"]);
    assert_eq!(all[all.len() - expected.len()..], expected);
    assert_eq!(lines(&Codec::built_in(), &file, "prices[0]"), expected[5..7]);
}

#[derive(Wire, Fields)]
#[gvas(magic = b"DEMO")]
struct Demo {
    #[gvas(flag = u8)]
    name: Option<FString>,
    #[gvas(slot(size: u16), sized_by = size, coded = Zlib, checksum_after = crc32)]
    tiles: Vec<Tile>,
    extra: OrOpaque<Tile>,
}

#[derive(Wire, Fields)]
#[gvas(tag = u8)]
enum Tile {
    #[gvas(is = 1)]
    Hill { height: u16, slope: f32 },
}

fn demo(tiles: &[u8], extra: &[u8]) -> (Codec, Vec<u8>, usize) {
    let stream = zlib(tiles);
    let size = (stream.len() as u16).to_le_bytes();
    let file =
        [b"DEMO\x01", &string("Ann")[..], &size, &stream, &games::frames::crc32(&stream), extra].concat();
    let pack = Pack::new("Demo").file::<Demo>(|file| file.starts_with(b"DEMO"), EngineRelease::V5_4);
    (Codec::new().with(pack), file, 15 + stream.len())
}

#[test]
fn a_users_layout_is_explained_with_no_code_of_theirs() {
    let hill = [&[1, 7, 0][..], &floats(&[0.5])].concat();
    let (codec, file, end) = demo(&[ints(&[1]), hill].concat(), &[1, 9, 0, 5]);
    let expected = [
        r#"0+4 : magic "DEMO""#,
        "4+1 name: flag 1",
        r#"5+8 name: Str "Ann""#,
        &format!("13+2 tiles: size {}", end - 15),
        &format!("15+{} tiles: a stream that decodes to 11 bytes", end - 15),
        ">0+4 tiles: count 1",
        ">4+1 tiles[0]: variant 1",
        ">5+2 tiles[0].Hill.height: UInt16 7",
        ">7+4 tiles[0].Hill.slope: Float 0.5",
        &format!("{end}+4 tiles: checksum"),
        &format!("{}+1 extra: variant 1", end + 4),
        &format!("{}+2 extra: height: u16 9", end + 5),
    ];
    let all = lines(&codec, &file, "");
    assert_eq!(all[..all.len() - 1], expected);
    assert!(all[12].starts_with(&format!("{}+1 extra: slope: not read: ", end + 7)), "{}", all[12]);
}

#[test]
fn a_layout_that_does_not_fit_shows_what_was_read_and_what_follows() {
    let (codec, file, _) = demo(&[ints(&[2]), vec![1, 7, 0, 0, 0, 0, 0, 4], string("later")].concat(), &[]);
    let expected = [
        ">11+1 tiles[1]: variant 4",
        ">12+0 tiles[1]: not read: `Tile` has no variant with tag 4 in this version",
        r#">12+10 tiles[1]: perhaps the string "later""#,
    ];
    assert_eq!(lines(&codec, &file, "tiles[1]"), expected);
    assert_covered(&codec, &file, "a misfit");
}

#[test]
fn a_blob_shows_its_fields_whether_or_not_it_fits() {
    let codec = Codec::new().with(Pack::new("Demo").blob::<Tile>("Tile"));
    for (blob, last) in [
        (vec![1, 7, 0, 0, 0, 0, 0], "+4 Tile.Hill.slope: Float 0"),
        (vec![1, 7, 0, 9], "+1 Tile: slope: not read"),
    ] {
        let file = save(&[byte_array("Tile", &blob)]);
        let slope = file.len() - 4 - 9 - blob.len() + 3;
        let all = lines(&codec, &file, "Tile");
        assert!(all[all.len() - 1].starts_with(&format!("{slope}{last}")), "{all:#?}");
    }
}

#[test]
fn what_can_be_recognized_in_an_unknown_file_is_marked() {
    let stream = zlib(&string("inside"));
    let rest =
        [string("Save one"), vec![9; 300], stream.clone(), vec![7], list(&[int("Hp", 5)])[..39].to_vec()]
            .concat();
    let file = [b"ODD!".to_vec(), size(&rest), rest.clone()].concat();
    let after = 321 + stream.len();
    let expected = [
        "0+4 : not known",
        &format!("4+4 : perhaps a length: {} equals the bytes after it", rest.len()),
        r#"8+13 : perhaps the string "Save one""#,
        "21+300 : not known",
        &format!("321+{} : a zlib stream that inflates to 11 bytes", stream.len()),
        r#">0+11 : perhaps the string "inside""#,
        &format!("{after}+1 : not known"),
        &format!(r#"{}+7 : perhaps the string "Hp""#, after + 1),
    ];
    assert_eq!(lines(&Codec::new(), &file, "")[..8], expected);

    let with_a_list = [vec![9; 5000], list(&[int("Hp", 5)])].concat();
    assert_eq!(lines(&Codec::new(), &with_a_list, "Hp"), ["5000+32 Hp: tag of Int", "5032+4 Hp: Int 5"]);
}

#[test]
fn the_lines_cover_made_up_files_whole_and_damaged() {
    let (codec, mut random) = (Codec::built_in(), fastrand::Rng::with_seed(29));
    let on_disk = [
        saves_in(&workspace("fixtures")),
        saves_in(&workspace("tests/cases")),
        saves_in(&workspace("tests/released/json")),
    ];
    for path in on_disk.concat() {
        let (file, name) = (std::fs::read(&path).unwrap(), path.display().to_string());
        assert_covered(&codec, &file, &name);
        for _ in 0..20 * usize::from(!file.is_empty()) {
            let mut damaged = file[..random.usize(file.len() / 2..=file.len()).max(1)].to_vec();
            let at = random.usize(..damaged.len());
            damaged[at] = random.u8(..);
            assert_covered(&codec, &damaged, &name);
        }
    }
}

fn files_below(path: PathBuf) -> Vec<PathBuf> {
    match std::fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files_below(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

/// A second reading must not fail where the first did not.
#[test]
fn the_lines_cover_every_real_file() {
    const LARGE: u64 = 300_000;
    let Some(corpus) = corpus() else { return };
    let all =
        ["", "../samples", "../more-samples"].into_iter().flat_map(|folder| files_below(corpus.join(folder)));
    let takes_all = std::env::var_os("GVAS_ALL_SAVES").is_some();
    let codec = Codec::built_in();
    for path in all.filter(|path| {
        takes_all || (gvas_codec::is_worth_its_time(path) && path.metadata().unwrap().len() < LARGE)
    }) {
        let file = std::fs::read(&path).unwrap();
        let unread = assert_covered(&codec, &file, &path.display().to_string());
        let is_all_decoded = codec
            .from_bytes(&file)
            .is_ok_and(|save| save.diagnostics().is_empty() && save.misfits().is_empty());
        assert!(unread == 0 || !is_all_decoded, "{}", path.display());
    }
}

#[derive(Wire, Fields)]
struct Walker {
    id: u8,
    #[gvas(first_fit)]
    pawn: Option<[u16; 2]>,
    name: FString,
}

#[test]
fn where_no_way_fits_the_one_that_came_furthest_is_shown() {
    let codec = Codec::new().with(Pack::new("Demo").file::<Walker>(|_| true, EngineRelease::V5_4));
    let file = [vec![1, 200, 0, 0, 0], string("Ann"), vec![9]].concat();
    let all = lines(&codec, &file, "");
    assert_eq!(all[..3], ["0+1 id: u8 1", "1+4 pawn: 2 of u16", r#"5+8 name: FString "Ann""#]);
    assert!(
        all[3].starts_with("13+1 ") && all[3].ends_with("at 0x5 without `pawn`, and at 0xd with it"),
        "{}",
        all[3]
    );
}
