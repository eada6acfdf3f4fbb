//! Icarus: a prospect, which is a world, is a JSON text with a compressed property list in it.

use crate::games::common::ObjectData;
use gvas_runtime::container::Zlib;
use gvas_runtime::pack::{InJson, JsonText, Payload};
use gvas_runtime::wire::sha1;
use gvas_runtime::{Fields, Pack, Wire};

pub fn pack() -> Pack {
    Pack::new("Icarus")
        .wrapper::<Prospect>(|file| BLOB.is_in(file))
        .shared_ending("json")
        .blob::<ObjectData>("StateRecorderBlobs[*].BinaryData")
}

pub const BLOB: InJson<Zlib> = InJson {
    data: "ProspectBlob.BinaryBlob",
    coding: Zlib,
    checksum: Some(("ProspectBlob.Hash", 20)),
    stored_sizes: &["ProspectBlob.TotalLength", "ProspectBlob.DataLength"],
    plain_sizes: &["ProspectBlob.UncompressedLength"],
};

#[derive(Wire, Fields)]
pub struct Prospect {
    #[gvas(coded = BLOB, flatten)]
    content: Content,
}

#[derive(Wire, Fields)]
pub struct Content {
    #[gvas(flatten)]
    text: JsonText,
    #[gvas(checksum_before = sha1)]
    list: Payload,
}
