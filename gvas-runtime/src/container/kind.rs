//! The wrappers by name.

use super::chunked::USUAL_CHUNK_SIZE;
use super::layouts::{Method, Packing};
use super::{Codec, Layer, Wrapper};
use crate::error::{Error, ErrorKind};
use std::fmt;
use std::str::FromStr;

macro_rules! kinds {
    ($($(#[$doc:meta])* $variant:ident $name:literal,)+) => {
        /// A family of wrappers. It prints as, and parses from, the name that `gvas wrap --as` takes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum WrapperKind {
            $($(#[$doc])* $variant,)+
            /// One that a [`Pack`](crate::Pack) declares. It can only be copied from a file, so it is not in `ALL`.
            Pack,
        }

        impl WrapperKind {
            /// Every kind that [`Wrapper::new`] makes.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The kind's name, such as `plz2`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)+ Self::Pack => "pack" }
            }
        }
    };
}

kinds! {
    /// No compression and no known header.
    None "none",
    /// Palworld's `PlZ`, type 0x30.
    PalworldStored "plz0",
    /// Palworld's `PlZ`, type 0x31.
    PalworldZlib "plz1",
    /// Palworld's `PlZ`, type 0x32.
    PalworldZlibTwice "plz2",
    /// Palworld's `PlM`.
    PalworldOodle "plm",
    /// Any of Palworld's behind the Xbox `CNK` prefix.
    PalworldXbox "cnk",
    /// Unreal's chunked archive with the UE4 header.
    ChunkedV1 "chunked-v1",
    /// Unreal's chunked archive with the UE5 header.
    Chunked "chunked",
    /// Unreal's chunked archive with the UE5 header and Oodle.
    ChunkedOodle "chunked-oodle",
    /// Bravely Default II's `SAVE`.
    BravelyDefault "save-zlib",
    /// Astroneer's.
    Astroneer "astroneer",
    /// Subnautica 2's `GSWU`.
    Subnautica "gswu",
    /// A plain header, and then the body as one zlib stream.
    ZlibBody "zlib-body",
}

impl Wrapper {
    /// A wrapper of this kind with the usual settings, and zeros in fields of unknown meaning.
    pub fn new(kind: WrapperKind) -> Self {
        let palworld = |packing| Layer::Palworld { packing, xbox: None };
        let chunked = |method, codec| Layer::Chunked {
            method,
            codec,
            chunk_size: USUAL_CHUNK_SIZE,
            chunks_per_block: 1,
        };
        let layer = match kind {
            WrapperKind::None | WrapperKind::Pack => Layer::None,
            WrapperKind::PalworldStored => palworld(Packing::Stored),
            WrapperKind::PalworldZlib => palworld(Packing::Zlib),
            WrapperKind::PalworldZlibTwice => palworld(Packing::ZlibTwice),
            WrapperKind::PalworldOodle => palworld(Packing::Oodle),
            WrapperKind::PalworldXbox => Layer::Palworld { packing: Packing::Zlib, xbox: Some([0; 4]) },
            WrapperKind::ChunkedV1 => chunked(None, Codec::Zlib),
            WrapperKind::Chunked => chunked(Some(Method::Zlib), Codec::Zlib),
            WrapperKind::ChunkedOodle => chunked(Some(Method::Oodle), Codec::Oodle),
            WrapperKind::BravelyDefault => Layer::BravelyDefault,
            WrapperKind::Astroneer => Layer::Astroneer,
            WrapperKind::Subnautica => Layer::Subnautica { version: 7, unknown: [0; 2] },
            WrapperKind::ZlibBody => Layer::Zlib,
        };
        Self {
            lengths: matches!(layer, Layer::Chunked { .. }).into(),
            has_plain_header: layer == Layer::Zlib,
            layer,
            ..Self::default()
        }
    }

    /// The family that this wrapper belongs to.
    pub fn kind(&self) -> WrapperKind {
        match &self.layer {
            Layer::None if self.own.is_some() => WrapperKind::Pack,
            Layer::None => WrapperKind::None,
            Layer::Palworld { xbox: Some(_), .. } => WrapperKind::PalworldXbox,
            Layer::Palworld { packing: Packing::Stored, .. } => WrapperKind::PalworldStored,
            Layer::Palworld { packing: Packing::Zlib, .. } => WrapperKind::PalworldZlib,
            Layer::Palworld { packing: Packing::ZlibTwice, .. } => WrapperKind::PalworldZlibTwice,
            Layer::Palworld { packing: Packing::Oodle, .. } => WrapperKind::PalworldOodle,
            Layer::Chunked { method: None, .. } => WrapperKind::ChunkedV1,
            Layer::Chunked { codec: Codec::Oodle, .. } => WrapperKind::ChunkedOodle,
            Layer::Chunked { .. } => WrapperKind::Chunked,
            Layer::Zlib => WrapperKind::ZlibBody,
            Layer::BravelyDefault => WrapperKind::BravelyDefault,
            Layer::Astroneer => WrapperKind::Astroneer,
            Layer::Subnautica { .. } => WrapperKind::Subnautica,
        }
    }

    /// Whether the file is the payload and nothing else.
    pub fn is_bare(&self) -> bool {
        self.kind() == WrapperKind::None
            && self.prefix.is_empty()
            && self.lengths == 0
            && self.magic.is_none()
    }
}

impl fmt::Display for WrapperKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

impl FromStr for WrapperKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let name = if name.eq_ignore_ascii_case("plz") { "plz1" } else { name };
        Self::ALL.iter().copied().find(|kind| kind.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|kind| kind.name()).collect();
            Error::new(
                ErrorKind::Syntax,
                format!("unknown wrapper {name:?}; use one of {}", names.join(", ")),
            )
        })
    }
}
