//! `Save::damage`: what is broken is called so, and nothing whole is.

use gvas_codec::bytes::*;
use gvas_codec::{corpus, saves_in, workspace};
use gvas_runtime::{Limits, Save};

fn damaged_paths(file: &[u8]) -> Vec<String> {
    let save = Save::from_bytes(file).unwrap();
    assert!(save.census().opaque_bytes > 0, "nothing is opaque");
    save.damage().iter().map(|one| one.path.to_string()).collect()
}

fn row(number: i32) -> Vec<u8> {
    list(&[int("Level", number), text("Name", "Rex")])
}

#[test]
fn overwritten_entries_are_damage() {
    let entries: Vec<_> = (0..50).map(|number| [ints(&[number, 1, 2, 3]), row(number)].concat()).collect();
    let whole = save(&[map("Pals", "Struct", "Struct", &entries), int("After", 7)]);
    for (from, length, filler) in [(2000, 300, 0xA7), (2000, 300, 0), (2010, 20, 0xFF), (160, 30, 0x41)] {
        let mut file = whole.clone();
        file[from..from + length].fill(filler);
        assert_eq!(damaged_paths(&file), ["Pals"], "{from} {length} {filler}");
    }
}

#[test]
fn a_type_that_has_one_form_or_decodes_elsewhere_is_damage() {
    let cut_string = tag("Name", "Str", &[], &ints(&[40, 1]));
    assert_eq!(damaged_paths(&save(&[cut_string])), ["Name"]);
    let twice = [structure("A", "Row", &row(1)), structure("B", "Row", &[0xA7; 60])];
    assert_eq!(damaged_paths(&save(&twice)), ["B"]);
    assert_eq!(damaged_paths(&save(&[tag("Gold", "Inx", &[], &ints(&[5]))])), ["Gold"]);
}

#[test]
fn a_games_own_forms_are_no_damage() {
    let with = |before: &[u8], after: &[u8]| -> Vec<_> {
        (0..9).map(|number| [before, &row(number), after].concat()).collect()
    };
    let keyed = |values: Vec<Vec<u8>>| -> Vec<_> {
        values.iter().map(|value| [&string("key")[..], value].concat()).collect()
    };
    let own_forms = [
        structure("P", "Packed", &[0xA7; 36]),
        structure("P", "Versioned", &[&ints(&[3])[..], &row(1)].concat()),
        structure("P", "Padded", &[&row(1)[..], b"TAIL"].concat()),
        structure("P", "Variant", &[string("Hp"), string("IntProperty"), ints(&[900])].concat()),
        structs("P", "Versioned", &with(&[3, 0, 0], &[])),
        structs("P", "Padded", &with(&[], b"TAIL")),
        map("P", "Name", "Struct", &keyed(with(&[], b"odd"))),
        tag("P", "Object", &[], &[0xA7; 40]),
        tag("P", "Quantum", &[], &[1, 2, 3]),
    ];
    for (position, property) in own_forms.into_iter().enumerate() {
        assert_eq!(damaged_paths(&save(&[property])), [""; 0], "form {position}");
    }
    let two_lists = [header(), ints(&[3]), row(1), row(2)].concat();
    assert_eq!(damaged_paths(&two_lists), [""; 0]);
}

#[test]
fn an_overwritten_start_is_damage() {
    let mut file = save(&[int("Gold", 1), structure("S", "Row", &row(1)), int("After", 7)]);
    let inner = file.windows(5).position(|name| name == b"Level").unwrap() - 4;
    file[header().len()..inner].fill(0xA7);
    assert_eq!(damaged_paths(&file), [""]);
}

#[test]
fn no_whole_save_is_damaged() {
    let mut folders = vec![workspace("fixtures"), workspace("tests/cases")];
    folders.extend(corpus().into_iter().flat_map(|corpus| [corpus.join("../samples"), corpus]));
    let mut opened = 0;
    for path in folders.iter().filter(|folder| folder.is_dir()).flat_map(|folder| saves_in(folder)) {
        if let Ok(save) = Save::open(&path) {
            assert_eq!(save.damage(), [], "{}", path.display());
            opened += 1;
        }
    }
    assert!(opened >= 30, "{opened}");
}

/// Run with `--nocapture` for the figures in `docs/salvage.md`.
#[test]
fn nine_in_ten_overwrites_that_leave_a_value_opaque_are_called_damage() {
    const LARGEST: usize = 3 << 20;
    const TRIES: usize = 40;
    let Some(corpus) = corpus() else { return };
    let codec = gvas_runtime::Codec::built_in().keeping_byte_arrays();
    let mut random = fastrand::Rng::with_seed(13);
    let lengths = [1, 4, 16, 64, 300, 4096];
    let mut counts = lengths.map(|_| (0, 0));
    for path in saves_in(&corpus) {
        let file = std::fs::read(&path).unwrap();
        let whole = gvas_codec::unwrap(&file, &Limits::default()).unwrap().1;
        if whole.len() > LARGEST {
            continue;
        }
        let opaque_before = codec.from_bytes(&whole).unwrap().properties().census().opaque_bytes;
        for _ in 0..TRIES {
            let mut payload = whole.to_vec();
            let kind = random.usize(..lengths.len());
            let filler = random.choice([Some(0), Some(0xFF), None, None]).unwrap();
            let region = payload.iter_mut().skip(random.usize(..whole.len())).take(lengths[kind]);
            region.for_each(|byte| *byte = filler.unwrap_or_else(|| random.u8(..)));
            let save = codec
                .from_bytes(&payload)
                .ok()
                .filter(|save| save.properties().census().opaque_bytes > opaque_before);
            if let Some(save) = save {
                counts[kind].0 += usize::from(!save.damage().is_empty());
                counts[kind].1 += 1;
            }
        }
    }
    for (length, (called, opaque)) in lengths.into_iter().zip(counts) {
        println!("{length} bytes overwritten: {called} of {opaque} are called damage");
        assert!(opaque >= 50 && called * 10 >= opaque * 9, "{length} bytes: {called} of {opaque}");
    }
}
