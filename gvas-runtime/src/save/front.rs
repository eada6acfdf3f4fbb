//! Everything before the body: the header, the class name, and a game's own bytes.

use crate::container::not_a_save;
use crate::error::Result;
use crate::games::Game;
use crate::games::abiotic::Preamble;
use crate::header::Header;
use crate::property::starts_with_a_list;
use crate::version::{EngineRelease, Ue5, Versions};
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
        let control =
            usize::from(self.versions.supports(Ue5::PropertyTagExtensionAndOverridableSerialization));
        let body_starts_at = |at: usize| bytes.get(at + control..).is_some_and(starts_with_a_list);
        let has_override = control == 1 && matches!(bytes.first(), Some(2 | 3)) && body_starts_at(1);
        if body_starts_at(0) || has_override {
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
        let starts_a_tag = |at: usize| bytes.get(at + control..).is_some_and(crate::property::looks_like_tag);
        match places.find(|&at| starts_a_tag(at) && (control == 0 || bytes[at] == 0)) {
            Some(size) => Ok(OwnBytes::Unknown(reader.take(size)?.to_vec())),
            None => Ok(OwnBytes::None),
        }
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
