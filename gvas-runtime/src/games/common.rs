//! What several games have.

use gvas_runtime::version::EngineRelease;
use gvas_runtime::wire::Reader;
use gvas_runtime::{FString, Fields, Properties, Versions, Wire};

/// An object as the engine writes it, and whatever its class adds.
#[derive(Wire, Fields)]
pub struct ObjectData {
    #[gvas(flatten)]
    properties: Properties,
    /// This says that the object has no GUID.
    #[gvas(magic = b"\0\0\0\0")]
    end_of_object: (),
    #[gvas(trailing, rest)]
    bytes_after: Option<Vec<u8>>,
}

/// An account. The high five bits of its flags are its type.
#[derive(Wire, Fields)]
pub struct NetId {
    flags: u8,
    #[gvas(when = flags & EMPTY == 0 && flags >> 3 == NAMED_TYPE)]
    type_name: Option<FString>,
    #[gvas(when = flags & EMPTY == 0 && flags >> 3 == ACCOUNT_TYPE)]
    account: Option<Account>,
    #[gvas(when = flags & (EMPTY | ENCODED) == ENCODED && account.is_none(), count = u8)]
    encoded_id: Option<Vec<u8>>,
    #[gvas(when = flags & (EMPTY | ENCODED) == 0 && account.is_none())]
    id: Option<FString>,
}

pub const ENCODED: u8 = 1;
pub const EMPTY: u8 = 2;
pub const ACCOUNT_TYPE: u8 = 30;
pub const NAMED_TYPE: u8 = 31;

#[derive(Wire, Fields)]
pub struct Account {
    service: u8,
    id: Vec<u8>,
}

/// The `u32` at an offset, for telling one kind of file from another.
pub fn word_at(bytes: &[u8], offset: usize) -> Option<usize> {
    bytes.get(offset..)?.first_chunk().map(|word| u32::from_le_bytes(*word) as usize)
}

/// Whether a file starts with a `T`, for telling a kind of file that has no magic.
pub fn starts_with<T: Wire>(file: &[u8]) -> bool {
    T::read(&mut Reader::new(file, &Versions::for_release(EngineRelease::V4_0)), ()).is_ok()
}

/// Whether a text could be the name of a class or a level, as chance bytes could not.
pub fn is_a_name(text: &FString) -> bool {
    (3..1024).contains(&text.len()) && text.bytes().all(|letter| letter.is_ascii_graphic() || letter == b' ')
}
