//! `Save::encodes_to` holds little of its output, and must still see every difference.

use gvas_codec::world::world;
use gvas_runtime::Save;
use gvas_runtime::version::EngineRelease;

#[test]
fn one_changed_byte_anywhere_is_a_difference() {
    for release in [EngineRelease::V4_27, EngineRelease::V5_4] {
        let payload = world(release, 200).to_payload().unwrap();
        let save = Save::from_bytes(&payload).unwrap();
        assert!(payload.len() > 150_000 && save.encodes_to(&payload).unwrap());
        // The start holds the sizes that are patched last, long after their bytes were compared.
        for at in (0..500).chain((500..payload.len()).step_by(997)).chain([payload.len() - 1]) {
            for byte in [0, 0xFF].into_iter().filter(|byte| *byte != payload[at]) {
                let mut other = payload.clone();
                other[at] = byte;
                assert!(!save.encodes_to(&other).unwrap(), "byte {at}");
            }
        }
        assert!(!save.encodes_to(&payload[..payload.len() - 1]).unwrap());
        assert!(!save.encodes_to(&[&payload[..], &[0]].concat()).unwrap());
    }
}
