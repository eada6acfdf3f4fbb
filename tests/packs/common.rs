//! What the tests of packs share.

use gvas_codec::Verified;
use gvas_runtime::json::Plain;
use gvas_runtime::{Codec, Limits, Save, json};

/// The save, with no misfit, and exact both directly and through the JSON form.
#[track_caller]
pub fn opened(codec: &Codec, file: &[u8]) -> Save {
    let save = codec.from_bytes(file).unwrap();
    assert!(save.misfits().is_empty(), "{}", save.misfits()[0]);
    assert!(save.to_bytes().unwrap() == file, "it does not come back");
    assert!(
        through_json(codec, &save).to_payload().unwrap() == save.to_payload().unwrap(),
        "JSON changes it"
    );
    save
}

pub fn json_of(save: &Save) -> String {
    let mut text = Vec::new();
    json::write(save, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[track_caller]
pub fn through_json(codec: &Codec, save: &Save) -> Save {
    json::read_with(json_of(save).as_bytes(), &Limits::default(), codec).unwrap()
}

/// What a path matches, as `gvas get` prints it.
#[track_caller]
pub fn shown(save: &Save, path: &str) -> String {
    let found = save.properties().select(&path.parse().unwrap()).unwrap();
    found.iter().map(|one| Plain::from(one).to_string()).collect::<Vec<_>>().join(" ")
}

/// The file, once it has been read back.
#[track_caller]
pub fn written(save: &Save) -> Vec<u8> {
    save.encode_verified().unwrap().bytes
}

#[track_caller]
pub fn assert_mentions(message: impl ToString, parts: &[&str]) {
    let message = message.to_string();
    for part in parts {
        assert!(message.contains(part), "{message:?} should mention {part:?}");
    }
}

/// Asserts what each path below a place shows.
#[track_caller]
pub fn assert_shown(save: &Save, place: &str, expected: &[(&str, &str)]) {
    for (path, value) in expected {
        assert_eq!(shown(save, &format!("{place}{path}")), *value, "{place}{path}");
    }
}

/// All that the packs have to say about the save's versions.
pub fn notices_of(save: &Save) -> String {
    Vec::from_iter(save.notices().iter().map(ToString::to_string)).join("\n")
}

/// The type that a member is read as, with a question mark if that is a guess.
#[track_caller]
pub fn type_of(save: &Save, place: &str, name: &str) -> String {
    let members = save.get(place).unwrap();
    let tag = members.as_properties().unwrap().iter().find(|member| member.name() == name).unwrap().tag();
    tag.inferred_type().map_or(tag.property_type().summary(), |guess| format!("{}?", guess.summary()))
}
