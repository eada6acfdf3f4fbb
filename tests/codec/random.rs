//! Seeded random trees, written and read back under each tag generation.

use crate::bytes::*;
use gvas_codec::trees::Trees;
use gvas_runtime::{Header, Save};

#[test]
fn random_trees_read_back_equal() {
    let stock = [V4_7, V4_11, V4_14, V4_27, V5_1, V5_4, V5_6].map(Header::for_release);
    for header in stock.into_iter().chain([with_objects(V5_4, 522, Some(1011))]) {
        for seed in 0..300 {
            let label = format!("seed {seed} under {} and {:?}", header.engine, header.ue5_version);
            let mut save = Save::with_header(header.clone(), "/Script/T.S");
            *save.properties_mut() = Trees::of(seed, header.versions());
            let bytes = save.to_bytes().expect(&label);
            let read = Save::from_bytes(&bytes).expect(&label);
            assert!(read.diagnostics().is_empty(), "{label}: {:?}", read.diagnostics());
            assert_eq!(read.properties(), save.properties(), "{label}");
            assert!(read.to_bytes().expect(&label) == bytes, "{label}");
        }
    }
}
