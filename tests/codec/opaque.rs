//! What is not understood, strict mode, and moving a tree to other versions.

use crate::bytes::*;
use gvas_runtime::property::Array;
use gvas_runtime::structs::Vector;
use gvas_runtime::{ErrorKind, Header, Property, ReadOptions, Save};

fn with_unknown_inside_a_struct() -> Vec<u8> {
    let members = [&classic("OddProperty", "", &[1, 2, 3]), NONE].concat();
    let after = hex("'After' 'IntProperty' 04000000 00000000 00 07000000");
    file(V4_27, &[classic_struct("S", &members), after].concat())
}

#[test]
fn an_undecodable_value_is_kept_with_a_diagnostic() {
    let bytes = with_unknown_inside_a_struct();
    let mut save = Save::from_bytes(&bytes).unwrap();
    let [diagnostic] = &save.diagnostics()[..] else { panic!("{:?}", save.diagnostics()) };
    assert_eq!((diagnostic.path.to_string().as_str(), diagnostic.size), ("P.P", 3));
    assert_eq!(bytes[diagnostic.offset.unwrap()..][..3], [1, 2, 3]);
    assert!(diagnostic.reason.contains("OddProperty"));

    save.set("After", 8).unwrap();
    let written = save.to_bytes().unwrap();
    assert_eq!(written.iter().zip(&bytes).filter(|(new, old)| new != old).collect::<Vec<_>>(), [(&8, &7)]);
}

#[test]
fn strict_mode_refuses_it_with_its_place() {
    let (bytes, mut options) = (with_unknown_inside_a_struct(), ReadOptions::default());
    options.strict = true;
    let error = Save::from_bytes_with(&bytes, &options).unwrap_err();
    assert_eq!((error.path().as_str(), &bytes[error.offset().unwrap()..][..3]), ("P.P", &[1, 2, 3][..]));
    assert!(Save::from_bytes_with(&file(V4_27, &[]), &options).is_ok());
    assert!(Save::from_bytes_with(&[file(V4_27, &[]), vec![9]].concat(), &options).is_err());
}

#[test]
fn opaque_bytes_are_refused_under_other_versions() {
    let mut save = Save::from_bytes(&with_unknown_inside_a_struct()).unwrap();
    assert!(save_of(V4_27, save.properties().iter().cloned()).to_bytes().is_ok());
    save.set_header(Header::for_release(V5_1));
    let error = save.to_bytes().unwrap_err();
    assert_eq!((error.kind(), error.path().as_str()), (ErrorKind::Version, "P.P"));
}

#[test]
fn every_cut_of_a_save_is_an_error() {
    for (name, save) in crate::generated::fixtures::all().unwrap() {
        let payload = save.to_payload().unwrap();
        for size in 0..payload.len() - save.trailer().len() {
            assert!(Save::from_bytes(&payload[..size]).is_err(), "{name} cut at {size}");
        }
    }
}

fn moved(bytes: &[u8], release: gvas_runtime::version::EngineRelease) -> gvas_runtime::Result<Vec<u8>> {
    let mut save = Save::from_bytes(bytes).unwrap();
    save.set_header(Header::for_release(release));
    save.to_bytes()
}

#[test]
fn tags_are_encoded_afresh_in_another_generation() {
    let vector = Vector { x: 1.0, y: 2.0, z: 3.0 };
    let built = |release| {
        let properties = [
            Property::new("Flag", true),
            Property::new("Place", vector),
            Property::new("Route", Array::from_iter([vector; 2])),
            Property::new("Scores", Array::from_iter([1, 2])),
        ];
        save_of(release, properties.map(Result::unwrap)).to_bytes().unwrap()
    };
    for (from, to) in [(V4_27, V5_4), (V5_4, V4_27), (V5_4, V4_11), (V4_27, V5_1)] {
        assert_eq!(moved(&built(from), to).unwrap(), built(to), "{from:?} to {to:?}");
    }
}

#[test]
fn a_tag_that_says_too_little_for_another_generation_is_refused() {
    let array = || typed("ArrayProperty(StructProperty(S(/G)))", Array::from_iter([record(7)]));
    let built = |release| save_of(release, [array()]).to_bytes().unwrap();
    assert_eq!(moved(&built(V5_4), V4_27).unwrap(), built(V4_27));
    for (from, to) in [(V4_27, V5_4), (V4_11, V4_27)] {
        let error = moved(&built(from), to).unwrap_err();
        assert_eq!((error.kind(), error.path().as_str()), (ErrorKind::Version, "P"), "{error}");
    }
}
