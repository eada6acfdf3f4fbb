//! Icarus, whose file is a JSON text that people open and save again.

use crate::common::*;
use gvas_codec::bytes::zlib;
use gvas_codec::games::frames::inflate;
use gvas_codec::games::icarus::{self, ACCOUNT};
use gvas_runtime::{Codec, ErrorKind, Limits, Save, text};

const LABEL: &str = "StateRecorderBlobs[0].BinaryData.Items[0].Label";

fn clean() -> String {
    String::from_utf8(icarus::seal(&icarus::content("axe"))).unwrap()
}

fn open(file: &[u8]) -> Save {
    opened(&Codec::built_in(), file)
}

#[test]
fn an_edit_keeps_the_encoding_and_the_layout_of_the_text() {
    let wide = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        Vec::from_iter(format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes))
    };
    type Form<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let ways: [Form<'_>; 5] = [
        &|text| format!("\u{FEFF}{text}").into_bytes(),
        &|text| wide(text, u16::to_le_bytes),
        &|text| wide(text, u16::to_be_bytes),
        &|text| format!("\n{text}\n").replace('\n', "\r\n").into_bytes(),
        &|text| text.replace(['\n', '\t'], "").replace(": ", ":").into_bytes(),
    ];
    for saved_as in ways {
        let mut save = open(&saved_as(&clean()));
        save.set(LABEL, "battleaxe").unwrap();
        let file = written(&save);
        let stream = icarus::stream_in(&text::decode(&file).unwrap());
        assert_eq!(inflate(&stream), icarus::content("battleaxe"));
        assert_eq!(file, saved_as(&icarus::text_around(&inflate(&stream), &stream)));
    }
}

#[test]
fn the_values_of_the_text_are_shown_and_changed_in_place() {
    let mut save = open(clean().as_bytes());
    let expected = [("LobbyName", r#""Zoë""#), ("Members.0.Name", r#""Ann""#), ("Cost", r#""1.50""#)];
    for (path, value) in expected {
        assert_eq!(shown(&save, &format!("wrapper.json[\"ProspectInfo.{path}\"]")), value);
    }
    save.set("wrapper.json[\"ProspectInfo.ClaimedAccountID\"]", "a \"b\"").unwrap();
    save.set("wrapper.json[\"ProspectInfo.Cost\"]", "20").unwrap();
    let text = String::from_utf8(written(&save)).unwrap();
    let expected = icarus::text_around(&icarus::content("axe"), &icarus::stream_in(&text));
    assert_eq!(text, expected.replace(ACCOUNT, "a \\\"b\\\"").replace("1.50", "20"));

    for wrong in ["1, \"More\": 2", "true", "null"] {
        save.set("wrapper.json[\"ProspectInfo.Cost\"]", wrong).unwrap();
        assert_mentions(save.to_bytes().unwrap_err(), &["a number", "ProspectInfo.Cost"]);
    }
    save.properties_mut().remove_all("wrapper.json[\"ProspectInfo.Cost\"]").unwrap();
    assert_mentions(save.to_bytes().unwrap_err(), &["none can be added, removed or moved"]);
}

#[test]
fn a_text_that_is_wrong_is_told_why() {
    let plain_size = format!("\"UncompressedLength\": {}", icarus::content("axe").len());
    let latin =
        clean().replace("Ann", "Zo?").bytes().map(|byte| if byte == b'?' { 0xEB } else { byte }).collect();
    for (file, kind, cause) in [
        (clean().replace("1.50", "1.50,").into_bytes(), ErrorKind::Syntax, "line 8"),
        (latin, ErrorKind::Syntax, "not UTF-8"),
        (clean().as_bytes()[..clean().len() - 20].to_vec(), ErrorKind::Truncated, "not valid JSON"),
        (
            clean().replace(&plain_size, "\"UncompressedLength\": 1").into_bytes(),
            ErrorKind::Unsupported,
            "UncompressedLength",
        ),
        (
            clean().replace("\"Hash", "\"Sum").into_bytes(),
            ErrorKind::Unsupported,
            "no value `ProspectBlob.Hash`",
        ),
    ] {
        let error = Save::from_bytes(&file).unwrap_err();
        assert_eq!(error.kind(), kind, "{error}");
        assert_mentions(error, &[cause, "Icarus"]);
    }
}

#[test]
fn a_wrong_hash_is_refused_and_salvage_works_it_out_again() {
    let [named, held] = ["saw", "axe"].map(icarus::content);
    let file = icarus::text_around(&named, &zlib(&held)).into_bytes();
    assert_eq!(Save::from_bytes(&file).unwrap_err().kind(), ErrorKind::Checksum);
    let salvaged = Codec::built_in().salvage(&file, &Limits::default()).unwrap();
    assert_eq!(icarus::open(&written(&salvaged.save)), held);
}

#[test]
fn salvage_says_that_the_text_is_cut() {
    let text = clean();
    let error =
        gvas_runtime::salvage::salvage(&text.as_bytes()[..text.len() - 9], &Default::default()).unwrap_err();
    assert_mentions(error, &["not valid JSON"]);
}
