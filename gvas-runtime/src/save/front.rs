//! Everything before the body: the header, the class name, and a game's own bytes.

use super::bare_list::BareList;
use super::body::{BodyForm, ObjectHead};
use super::other_layouts::require_a_class_name;
use super::own_body::is_the_games_own;
use super::parts::Preamble;
use crate::container::{Wrapper, not_a_save};
use crate::error::Result;
use crate::header::Header;
use crate::pack::Identity;
use crate::property::kind::misspelt_type;
use crate::property::{Value, looks_like_tag, starts_with_a_list};
use crate::version::{EngineRelease, Versions};
use crate::wire::{FString, Reader, Wire, Writer, peek_name};
use std::sync::Arc;

/// How many bytes an unknown game may put between the class name and the properties.
const LONGEST_OWN_BYTES: usize = 4096;

const LAST_WITHOUT_A_HEADER: EngineRelease = EngineRelease::V4_7;
const RELEASE_OF_BUNDLES: EngineRelease = EngineRelease::V5_4;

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
    /// Some games write a property list with neither a header nor a class name.
    BareList(BareList),
    /// A pack's layout is the whole file, and says which release it is read as.
    Layout(EngineRelease),
}

#[derive(Clone, Debug)]
pub(crate) enum OwnBytes {
    None,
    Preamble(Arc<Preamble>),
    Unknown(Vec<u8>),
    /// All of the body is in the game's own format.
    WholeBody,
}

impl Origin {
    pub fn assumed_release(&self) -> Option<EngineRelease> {
        match self {
            Self::Header(_) => None,
            Self::ClassName => Some(LAST_WITHOUT_A_HEADER),
            Self::BodyOnly => Some(RELEASE_OF_BUNDLES),
            Self::BareList(list) => Some(list.release),
            Self::Layout(release) => Some(*release),
        }
    }
}

impl OwnBytes {
    /// Whether the body's length follows.
    pub fn has_length(&self) -> bool {
        matches!(self, Self::Preamble(preamble) if preamble.body == BodyForm::Sized)
    }
}

impl Front {
    pub fn new(origin: Origin, class_name: FString, own: OwnBytes) -> Self {
        let versions = match &origin {
            Origin::Header(header) => header.versions(),
            Origin::ClassName => Versions::for_release(LAST_WITHOUT_A_HEADER),
            Origin::BodyOnly => Versions::for_release(RELEASE_OF_BUNDLES),
            Origin::BareList(list) => Versions::for_release(list.release),
            Origin::Layout(release) => Versions::for_release(*release),
        };
        Self { origin, class_name, own, versions }
    }

    pub fn body_form(&self) -> BodyForm {
        match (&self.own, &self.origin) {
            (OwnBytes::WholeBody, _) => BodyForm::Own,
            (OwnBytes::Preamble(preamble), _) => preamble.body,
            (_, Origin::BareList(BareList { has_head: false, .. })) => BodyForm::ListAlone,
            _ => BodyForm::Bare,
        }
    }

    /// Reads up to the end of the class name, and returns where that is.
    pub fn read_start(payload: &[u8]) -> Result<(Self, usize)> {
        let ungated = Versions::new(0, 0, 0, 0, Vec::new());
        let mut reader = Reader::new(payload, &ungated);
        let is_class_then_list =
            |(name, rest): (&[u8], &[u8])| name.iter().all(u8::is_ascii_graphic) && starts_with_a_list(rest);
        let origin = if payload.starts_with(b"GVAS") {
            Origin::Header(Header::read(&mut reader, ()).map_err(|error| error.in_field("header"))?)
        } else if peek_name(payload).is_some_and(is_class_then_list) {
            Origin::ClassName
        } else {
            let (list, start) = BareList::detect(payload)?.ok_or_else(|| not_a_save(payload))?;
            let own = if start == 0 { OwnBytes::None } else { OwnBytes::Unknown(payload[..start].to_vec()) };
            return Ok((Self::new(Origin::BareList(list), FString::default(), own), start));
        };
        require_a_class_name(reader.rest()).map_err(|error| error.at(reader.position()))?;
        let class_name = FString::read(&mut reader, ()).map_err(|error| error.in_field("class_name"))?;
        Ok((Self::new(origin, class_name, OwnBytes::None), reader.position()))
    }

    /// Goes on from where [`read_start`](Self::read_start) stopped.
    pub(super) fn with_own_bytes(mut self, payload: &[u8], start: usize) -> Result<(Self, usize)> {
        if !self.has_a_class_name() || self.is_body(&payload[start..]) {
            return Ok((self, start));
        }
        let mut reader = Reader::new(payload, &self.versions);
        reader.take(start)?;
        let own = self.read_own_bytes(&mut reader)?;
        let body_at = reader.position();
        self.own = own;
        Ok((self, body_at))
    }

    pub(super) fn has_a_class_name(&self) -> bool {
        matches!(self.origin, Origin::Header(_) | Origin::ClassName)
    }

    pub fn identity(&self, wrapper: &Wrapper) -> Identity<'_> {
        let header = if let Origin::Header(header) = &self.origin { Some(header) } else { None };
        Identity { header, class_name: &self.class_name, wrapper: wrapper.name() }
    }

    pub fn preamble(&self) -> Option<&Preamble> {
        if let OwnBytes::Preamble(preamble) = &self.own { Some(preamble) } else { None }
    }

    fn read_own_bytes(&self, reader: &mut Reader<'_>) -> Result<OwnBytes> {
        let bytes = reader.rest();
        // Past a type name this would be skipping a damaged property, which must be reported instead.
        let mut places =
            (1..bytes.len().min(LONGEST_OWN_BYTES)).take_while(|&at| !bytes[at..].starts_with(b"Property"));
        match places.find(|&at| self.is_plain_body(&bytes[at..])) {
            Some(size) => Ok(OwnBytes::Unknown(reader.take(size)?.to_vec())),
            None if is_the_games_own(bytes).map_err(|error| error.at(reader.position()))? => {
                Ok(OwnBytes::WholeBody)
            }
            None => Ok(OwnBytes::None),
        }
    }

    /// Whether a body starts here.
    fn is_body(&self, bytes: &[u8]) -> bool {
        ObjectHead::split_off(bytes, &self.versions).is_some_and(|(head, list)| {
            // An unknown bit beside an override would make too many bytes pass for a head.
            (head.is_known() || head.control.override_operation.is_none())
                && (starts_with_a_list(list) || starts_with_a_misspelt_tag(list))
        })
    }

    /// The same, but stricter, because it is asked of every place in a game's own bytes.
    fn is_plain_body(&self, bytes: &[u8]) -> bool {
        ObjectHead::split_off(bytes, &self.versions)
            .is_some_and(|(head, list)| head == ObjectHead::default() && looks_like_tag(list))
    }

    /// `preamble` has the fields of a pack's preamble, if they may have changed.
    pub fn write(&self, preamble: Option<&Value>, writer: &mut Writer<'_>) -> Result<()> {
        match &self.origin {
            Origin::Header(header) => header.write(writer, ()).map_err(|error| error.in_field("header"))?,
            Origin::ClassName | Origin::BareList(_) => {}
            Origin::BodyOnly | Origin::Layout(_) => return Ok(()),
        }
        if !matches!(self.origin, Origin::BareList(_)) {
            self.class_name.write(writer, ())?;
        }
        match &self.own {
            OwnBytes::None | OwnBytes::WholeBody => {}
            OwnBytes::Preamble(own) => own
                .frame
                .write(preamble.unwrap_or(&own.view), writer)
                .map_err(|error| error.in_field("preamble"))?,
            OwnBytes::Unknown(bytes) => writer.put(bytes),
        }
        Ok(())
    }
}

/// Such a tag is damaged, and must not pass for a game's own bytes.
fn starts_with_a_misspelt_tag(bytes: &[u8]) -> bool {
    peek_name(bytes).and_then(|(_, rest)| peek_name(rest)).is_some_and(|(ty, _)| misspelt_type(ty).is_some())
}
