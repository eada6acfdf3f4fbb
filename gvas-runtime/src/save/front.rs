//! Everything before the body: the header, the class name, and a game's own bytes.

use super::body::ObjectHead;
use crate::container::not_a_save;
use crate::error::Result;
use crate::games::Game;
use crate::games::abiotic::Preamble;
use crate::header::Header;
use crate::property::{looks_like_tag, starts_with_a_list};
use crate::version::{EngineRelease, Versions};
use crate::wire::{FString, Reader, Wire, Writer, peek_name};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// How many bytes an unknown game may put between the class name and the properties.
const LONGEST_OWN_BYTES: usize = 4096;

#[derive(Clone, Debug)]
pub(crate) struct Front {
    pub origin: Origin,
    pub class_name: FString,
    pub own: OwnBytes,
    pub versions: Versions,
}

#[derive(Clone, Debug)]
pub(crate) enum Origin {
    Header(Header),
    /// Before UE 4.8 a save starts with its class name.
    ClassName,
    /// A member of a Game Pass bundle is a body alone; the bundle holds its class name.
    BodyOnly,
}

#[derive(Clone, Debug)]
pub(crate) enum OwnBytes {
    None,
    Abiotic(Preamble),
    Unknown(Vec<u8>),
}

impl OwnBytes {
    /// A hash of the stream, if these bytes are not understood and so may hold a checksum of it.
    pub fn digest_of(&self, payload: &[u8]) -> Option<u64> {
        matches!(self, Self::Unknown(_))
            .then(|| BuildHasherDefault::<DefaultHasher>::default().hash_one(payload))
    }

    /// Whether the body's length follows.
    pub fn has_length(&self) -> bool {
        matches!(self, Self::Abiotic(_))
    }
}

impl Front {
    pub fn new(origin: Origin, class_name: FString, own: OwnBytes) -> Self {
        let versions = match &origin {
            Origin::Header(header) => header.versions(),
            Origin::ClassName => Versions::for_release(EngineRelease::V4_7),
            Origin::BodyOnly => Versions::for_release(EngineRelease::V5_4),
        };
        Self { origin, class_name, own, versions }
    }

    /// Returns the front, and the offset of the body.
    pub fn read(payload: &[u8]) -> Result<(Self, usize)> {
        let ungated = Versions::new(0, 0, 0, 0, Vec::new());
        let mut reader = Reader::new(payload, &ungated);
        let is_class_then_list =
            |(name, rest): (&[u8], &[u8])| name.iter().all(u8::is_ascii_graphic) && starts_with_a_list(rest);
        let origin = if payload.starts_with(b"GVAS") {
            Origin::Header(Header::read(&mut reader, ()).map_err(|error| error.in_field("header"))?)
        } else if peek_name(payload).is_some_and(is_class_then_list) {
            Origin::ClassName
        } else {
            return Err(not_a_save(payload));
        };
        let class_name = FString::read(&mut reader, ()).map_err(|error| error.in_field("class_name"))?;
        let mut front = Self::new(origin, class_name, OwnBytes::None);
        front.own = front.read_own_bytes(&mut reader)?;
        Ok((front, reader.position()))
    }

    fn read_own_bytes(&self, reader: &mut Reader<'_>) -> Result<OwnBytes> {
        let bytes = reader.rest();
        if self.is_body(bytes) {
            return Ok(OwnBytes::None);
        }
        let header = if let Origin::Header(header) = &self.origin { Some(header) } else { None };
        if let (Game::AbioticFactor, Some(is_world)) =
            (Game::detect(header, &self.class_name), Preamble::detect(bytes))
        {
            return Preamble::read(reader, is_world).map(OwnBytes::Abiotic);
        }
        // Past a type name this would be skipping a damaged property, which must be reported instead.
        let mut places =
            (1..bytes.len().min(LONGEST_OWN_BYTES)).take_while(|&at| !bytes[at..].starts_with(b"Property"));
        match places.find(|&at| self.is_plain_body(&bytes[at..])) {
            Some(size) => Ok(OwnBytes::Unknown(reader.take(size)?.to_vec())),
            None => Ok(OwnBytes::None),
        }
    }

    /// Whether a body starts here.
    fn is_body(&self, bytes: &[u8]) -> bool {
        ObjectHead::split_off(bytes, &self.versions).is_some_and(|(head, list)| {
            // An unknown bit beside an override would make too many bytes pass for a head.
            (head.is_known() || head.control.override_operation.is_none()) && starts_with_a_list(list)
        })
    }

    /// The same, but stricter, because it is asked of every place in a game's own bytes.
    fn is_plain_body(&self, bytes: &[u8]) -> bool {
        ObjectHead::split_off(bytes, &self.versions)
            .is_some_and(|(head, list)| head == ObjectHead::default() && looks_like_tag(list))
    }

    pub fn write(&self, writer: &mut Writer<'_>) -> Result<()> {
        match &self.origin {
            Origin::Header(header) => header.write(writer, ()).map_err(|error| error.in_field("header"))?,
            Origin::ClassName => {}
            Origin::BodyOnly => return Ok(()),
        }
        self.class_name.write(writer, ())?;
        match &self.own {
            OwnBytes::None => {}
            OwnBytes::Abiotic(preamble) => preamble.write(writer, preamble.is_world())?,
            OwnBytes::Unknown(bytes) => writer.put(bytes),
        }
        Ok(())
    }
}
