//! A prospect of Icarus: JSON text around a compressed list.

use super::frames::inflate;
use crate::bytes::*;

const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

fn base64(bytes: &[u8]) -> String {
    let group = |three: &[u8]| {
        let bits = (0..3).fold(0, |bits, at| bits << 8 | usize::from(*three.get(at).unwrap_or(&0)));
        [0, 1, 2, 3].map(|at| if at > three.len() { '=' } else { DIGITS[bits >> (18 - 6 * at) & 63].into() })
    };
    bytes.chunks(3).flat_map(group).collect()
}

fn bytes_of_base64(text: &str) -> Vec<u8> {
    let group = |four: &[u8]| {
        let value =
            |at: usize| four.get(at).map_or(0, |digit| DIGITS.iter().position(|one| one == digit).unwrap());
        let bits = (0..4).fold(0, |bits, at| bits << 6 | value(at) as u32);
        bits.to_be_bytes()[1..four.len()].to_vec()
    };
    text.trim_end_matches('=').as_bytes().chunks(4).flat_map(group).collect()
}

/// The account that both the text and the list name.
pub const ACCOUNT: &str = "76561190000000001";

/// The list, with one recorder.
pub fn content(label: &str) -> Vec<u8> {
    let data = body(&[structs("Items", "Item", &[list(&[text("Label", label)])]), int("Gold", 7)]);
    let recorder =
        list(&[text("ComponentClassName", "/Script/Icarus.Chest"), byte_array("BinaryData", &data)]);
    let info = structure("ProspectInfo", "ProspectInfo", &list(&[text("ClaimedAccountID", ACCOUNT)]));
    list(&[structs("StateRecorderBlobs", "StateRecorderBlob", &[recorder]), int("Version", 4), info])
}

/// The text around a list and its zlib stream. It has an escape that no library would write again.
pub fn text_around(list: &[u8], stream: &[u8]) -> String {
    let hash = sha1_smol::Sha1::from(list).digest();
    let (packed, plain, data) = (stream.len(), list.len(), base64(stream));
    format!(
        "{{\n\t\"ProspectInfo\":\n\t{{\n\t\t\"ClaimedAccountID\": \"{ACCOUNT}\",\n\t\t\"LobbyName\": \"Zo\\u00eb\",\n\
         \t\t\"Members\": [{{\"Name\": \"Ann\"}}],\n\t\t\"Cost\": 1.50\n\t}},\n\t\"ProspectBlob\":\n\t{{\n\
         \t\t\"Key\": \"actors\",\n\t\t\"Hash\": \"{hash}\",\n\t\t\"TotalLength\": {packed},\n\t\t\"DataLength\": {packed},\n\
         \t\t\"UncompressedLength\": {plain},\n\t\t\"BinaryBlob\": \"{data}\"\n\t}}\n}}"
    )
}

/// The whole file.
pub fn seal(list: &[u8]) -> Vec<u8> {
    text_around(list, &zlib(list)).into_bytes()
}

/// The zlib stream in a text.
pub fn stream_in(text: &str) -> Vec<u8> {
    bytes_of_base64(text.split("\"BinaryBlob\"").nth(1).unwrap().split('"').nth(1).unwrap())
}

/// The list in a file. All the text must be what [`text_around`] gives, so the hash and the three lengths are right.
pub fn open(file: &[u8]) -> Vec<u8> {
    let text = std::str::from_utf8(file).unwrap();
    let stream = stream_in(text);
    let list = inflate(&stream);
    assert_eq!(text, text_around(&list, &stream));
    list
}
