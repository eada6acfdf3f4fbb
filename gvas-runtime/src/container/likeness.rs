//! Says what a file looks like when it is no save that a pack reads. It claims no more than the bytes show.

use super::{compressed_stream_in, recognize};
use crate::error::{Error, ErrorKind};
use std::fmt::Display;

pub(crate) const GUIDE: &str = "docs/packs.md tells how to declare a layout";

const OTHER_ENGINES: &[(&[u8], &str)] = &[
    (b"\0\x01\0\0\0\xFF\xFF\xFF\xFF", ".NET's BinaryFormatter, as in many Unity games"),
    (b"UnityFS\0", "Unity"),
    (b"GDEC", "Godot, encrypted"),
    (b"GCPF", "Godot"),
    (b"RSRC", "Godot"),
    (b"RSCC", "Godot"),
    (b"TES4SAVEGAME", "Gamebryo"),
    (b"FO3SAVEGAME", "Gamebryo"),
    (b"TESV_SAVEGAME", "the Creation Engine"),
    (b"FO4_SAVEGAME", "the Creation Engine"),
    (b"BCPS", "the Creation Engine"),
    (b"DSSS", "the RE Engine"),
    (b"BND4", "FromSoftware's engine"),
    (b"VASC", "REDengine"),
    (b"SNFH", "REDengine"),
    (b"LSPK", "Larian's engine"),
    (b"JSAV", "Source"),
    (b"\xAC\xED\0\x05", "Java's serialization"),
];

/// Texts that only the engine writes: the types of properties, the paths of classes and assets, and its branches.
const MARKS_OF_UNREAL: &[&[u8]] = &[
    b"IntProperty\0",
    b"BoolProperty\0",
    b"FloatProperty\0",
    b"StrProperty\0",
    b"NameProperty\0",
    b"ObjectProperty\0",
    b"ArrayProperty\0",
    b"StructProperty\0",
    b"\0/Script/",
    b"\0/Game/",
    b"\0++UE4+",
    b"\0++UE5+",
];

pub(crate) fn not_a_save(bytes: &[u8]) -> Error {
    Error::new(ErrorKind::NotASave, format!("not a GVAS save: {}", likeness(bytes)))
}

/// What to say of a file that the engine wrote, given the evidence for that.
pub(crate) fn no_pack_reads(evidence: impl Display) -> String {
    format!("this is an Unreal layout that no pack reads: {evidence}; {GUIDE}")
}

fn likeness(bytes: &[u8]) -> String {
    let sample = &bytes[..bytes.len().min(4096)];
    if bytes.is_empty() {
        return "the file is empty".to_owned();
    }
    if bytes.iter().all(|&byte| byte == 0) {
        return "the file is all zeros, as a crash during saving leaves it".to_owned();
    }
    if let Some((_, engine)) = OTHER_ENGINES.iter().find(|(signature, _)| bytes.starts_with(signature)) {
        return format!("it looks like a file of another engine ({engine})");
    }
    if let Some(name) = recognize(bytes).or_else(|| kind_of_text(sample)) {
        return format!("it looks like {name}");
    }
    if let Some(at) = first_mark_of_unreal(bytes) {
        return no_pack_reads(format_args!("it has the engine's names from byte {at} on"));
    }
    match compressed_stream_in(bytes) {
        Some(at) => {
            format!("it has a compressed stream at byte {at}, in a layout that is not known; {GUIDE}")
        }
        // A short header may stand before the random bytes.
        None if looks_random(sample) || looks_random(&sample[sample.len() / 2..]) => {
            "its bytes look random, so it is probably encrypted, or compressed in a way that is not known"
                .to_owned()
        }
        None => format!("it starts with \"{}\"", sample[..sample.len().min(12)].escape_ascii()),
    }
}

fn kind_of_text(sample: &[u8]) -> Option<&'static str> {
    const JSON: &str =
        if cfg!(feature = "json") { "JSON" } else { "JSON; a save inside JSON needs the feature `json`" };
    let (text, ..) = encoding_rs::UTF_8.decode(sample);
    if text.chars().any(|letter| letter.is_ascii_control() && !letter.is_ascii_whitespace()) {
        return None;
    }
    let mut letters = text.chars().filter(|letter| !letter.is_whitespace());
    Some(match (letters.next(), letters.next()) {
        (Some('{'), Some('"' | '}')) | (Some('['), Some('{' | '[' | '"' | ']' | '-' | '0'..='9')) => JSON,
        (Some('<'), Some('?' | 'A'..='Z' | 'a'..='z')) => "XML",
        _ => "text",
    })
}

fn first_mark_of_unreal(bytes: &[u8]) -> Option<usize> {
    const REACH: usize = 1 << 20;
    (0..bytes.len().min(REACH)).find(|&at| MARKS_OF_UNREAL.iter().any(|mark| bytes[at..].starts_with(mark)))
}

/// Two random bytes are equal once in 256 times; in structured data, far more often.
fn looks_random(sample: &[u8]) -> bool {
    let mut counts = [0_usize; 256];
    sample.iter().for_each(|&byte| counts[usize::from(byte)] += 1);
    let equal_pairs: usize = counts.iter().map(|count| count * count.saturating_sub(1)).sum();
    sample.len() >= 64 && equal_pairs * 128 < sample.len() * (sample.len() - 1)
}
