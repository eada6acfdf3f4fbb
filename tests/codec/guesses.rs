//! Struct types of one width are told apart by their values.

use gvas_codec::bytes::*;
use gvas_runtime::{Codec, Save};

#[test]
fn the_values_of_one_side_decide_together() {
    let ticks = 637_910_807_814_090_000_i64.to_le_bytes().to_vec();
    let cases = [
        ([floats(&[1.0; 4]), floats(&[0.5, 0.0, 0.25, 1.0])], "LinearColor"),
        ([floats(&[1.0; 4]), ints(&[1, 2, 3, 4])], "Guid"),
        ([floats(&[2.5, 0.0, 0.0, 0.0]), vec![0; 16]], "Guid"),
        ([vec![0; 8], ticks.clone()], "DateTime"),
        ([ints(&[-3, 900]), ints(&[0, 1])], "IntPoint"),
        ([floats(&[0.5, -20.0]), floats(&[0.0, 3.0])], "Vector2D"),
        ([ticks, 700_000_123_456_789_i64.to_le_bytes().to_vec()], "Timespan"),
    ];
    for (values, kind) in cases {
        let as_values = [0, 1].map(|at| [ints(&[at as i32]), values[at].clone()].concat());
        let as_keys = values.clone().map(|key| [key, list(&[int("N", 1)])].concat());
        let file = save(&[map("V", "Int", "Struct", &as_values), map("K", "Struct", "Struct", &as_keys)]);
        let save = Save::from_bytes(&file).unwrap();
        for path in ["V[1].value", "K[1].key"] {
            assert_eq!(save.get(path).unwrap().kind_name(), kind, "{path}");
            assert_eq!(
                Codec::new()
                    .scan(std::io::Cursor::new(&file), &path.parse().unwrap(), &Default::default())
                    .unwrap()[0]
                    .value()
                    .kind_name(),
                kind
            );
        }
        assert!(save.properties().iter().all(|property| property.tag().is_inferred()));
        assert_eq!(save.to_bytes().unwrap(), file);
    }
}

#[test]
fn real_dates_and_colours_are_shown_as_such() {
    let Some(samples) = gvas_codec::corpus().map(|corpus| corpus.join("../samples")) else { return };
    let shown =
        |name: &str, path: &str| Save::open(samples.join(name)).unwrap().get(path).unwrap().to_string();
    assert_eq!(shown("supraland/Save1.sav", "SavedVersions[0].key"), "637910807814090000");
    let colour =
        shown("automation/PhotoSceneSaveGame427.sav", "LastPosterPresetNew.Slots[0].Colours[0].value");
    assert_eq!(colour, "{r: 1, g: 1, b: 1, a: 1}");
}
