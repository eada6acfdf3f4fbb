//! Every walker takes in the keys that a set or a map removes from its class default.

use crate::bytes::*;
use gvas_runtime::{Guid, Next, Save};

const OLD: &str = "01000000 02000000 03000000 04000000";

/// A set that removes one struct, which holds a GUID and a value of an unknown type.
fn set_that_removes(guid: &str) -> Vec<u8> {
    let id = classic_struct("Guid", &hex(guid));
    let unknown = [&string("Q")[..], &classic("OddProperty", "", &[9; 3])[6..]].concat();
    let value = [&length(1)[..], &id, &unknown, NONE, &length(0)].concat();
    file(V4_27, &classic("SetProperty", "'StructProperty'", &value))
}

#[test]
fn they_are_counted_searched_and_named() {
    let save = Save::from_bytes(&set_that_removes(OLD)).unwrap();
    assert_eq!((save.census().properties, save.census().opaque_bytes), (3, 3));
    assert_eq!(save.diagnostics()[0].path.as_str(), "P.removed[0].Q");
    assert_eq!(save.get("P.removed[0].P").unwrap().as_guid(), Some(Guid::new(1, 2, 3, 4)));

    let mut found = Vec::new();
    let note = |one: gvas_runtime::Match<'_>| {
        found.push(one.path().to_string());
        Ok::<(), ()>(())
    };
    save.properties().find("q", note).unwrap();
    save.properties().visit(|location, _| {
        found.extend(location.is_removed().then(|| location.path().to_string()));
        Next::Enter
    });
    assert_eq!(found, ["P.removed[0].Q", "P.removed[0]"]);
}

#[test]
fn a_replaced_guid_is_changed_and_reported() {
    let mut save = Save::from_bytes(&set_that_removes(OLD)).unwrap();
    let replaced = save.replace_guid(Guid::new(1, 2, 3, 4), Guid::new(5, 0, 0, 0)).unwrap();
    assert_eq!(replaced.changed, ["P.removed[0].P".parse().unwrap()]);
    assert_eq!(save.to_bytes().unwrap(), set_that_removes("05000000 00000000 00000000 00000000"));
}
