//! The older spellings of the wrapper, of the game's own data, of `$blob`, and of a line in `types`.

use crate::error::Result;
use crate::games::palworld::pack::versions::{GuildVersion, RawDataVersion, SlotVersion};
use crate::games::palworld::wrapper::{Packing, Settings};
use crate::games::{abiotic, astroneer, bravely_default, palworld, subnautica};
use crate::guid::Guid;
use crate::json::packs::{BlobForm, FrameForm, find};
use crate::json::parts::{GameData, Resolve};
use crate::json::wrapper::{ChunkedForm, LayerForm};
use crate::property::{Kind, LayoutFrame, Tag, ValueLayout};
use crate::save::body::BodyForm;
use crate::save::nested::{Bytes, Compressed, Lists};
use crate::save::{Codec, OwnBytes, Preamble};
use crate::structs::NativeKind;
use crate::typed::{Fields, view::view_of};
use crate::version::CustomVersion;
use crate::wire::{Reader, exact::Exact};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(in crate::json) enum OlderLayerForm {
    None,
    Chunked(ChunkedForm),
    Zlib,
    Palworld { packing: Packing, xbox: Option<[u8; 4]> },
    BravelyDefault,
    Astroneer,
    Subnautica { version: i32, unknown: [u32; 2] },
}

impl From<OlderLayerForm> for LayerForm {
    fn from(older: OlderLayerForm) -> Self {
        match older {
            OlderLayerForm::None => Self::None,
            OlderLayerForm::Chunked(chunked) => Self::Chunked(chunked),
            OlderLayerForm::Zlib => Self::Zlib,
            OlderLayerForm::Palworld { packing, xbox } => Self::of_envelope(&Settings { packing, xbox }),
            OlderLayerForm::BravelyDefault => {
                Self::of_envelope(&bravely_default::BravelyDefaultHeader::default())
            }
            OlderLayerForm::Astroneer => Self::of_envelope(&astroneer::wrapper::AstroneerHeader::default()),
            OlderLayerForm::Subnautica { version, unknown } => {
                Self::of_envelope(&subnautica::SubnauticaHeader { version, unknown })
            }
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::json) enum OlderGameData {
    AbioticFactor(AbioticForm),
    Unknown(Bytes),
    WholeBody,
    Preamble { layout: FrameForm, body: BodyForm },
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(in crate::json) enum AbioticForm {
    World { version: i32, element_size: i32 },
    Player { version: i32 },
}

impl Resolve for OlderGameData {
    fn resolve(self, codec: &Codec) -> Result<OwnBytes> {
        use abiotic::pack::{PlayerPreamble, WorldPreamble};
        match self {
            Self::AbioticFactor(AbioticForm::World { version, element_size }) => {
                abiotic_preamble(&WorldPreamble { version, element_size })
            }
            Self::AbioticFactor(AbioticForm::Player { version }) => {
                abiotic_preamble(&PlayerPreamble { version })
            }
            Self::Unknown(bytes) => GameData::Unknown(bytes).resolve(codec),
            Self::WholeBody => GameData::WholeBody.resolve(codec),
            Self::Preamble { layout, body } => GameData::Preamble { layout, body }.resolve(codec),
        }
    }
}

fn abiotic_preamble<T: Fields>(fields: &T) -> Result<OwnBytes> {
    let frame = LayoutFrame::new(find(&Codec::built_in(), abiotic::pack::NAME, T::NAME)?);
    let view = view_of(fields, &mut Reader::new(&[], &crate::container::header_versions()))?;
    Ok(OwnBytes::Preamble(Arc::new(Preamble { frame, view, body: BodyForm::Sized })))
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::json) enum OlderBlobForm {
    Lists(Lists),
    Packed(Compressed),
    Palworld(PalworldForm),
    Pack(FrameForm),
}

/// The versions that [`PalworldForm`] can state, in the order of its fields.
pub(super) const FIRST_VERSIONS: [Guid; 3] = [RawDataVersion::GUID, SlotVersion::GUID, GuildVersion::GUID];

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::json) struct PalworldForm {
    layout: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    version: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    slot_version: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    guild_version: Option<i32>,
}

impl OlderBlobForm {
    /// How an older patch spells the frame of a Palworld record, in its old values and inside its digests.
    pub(super) fn of(frame: &LayoutFrame) -> Self {
        if frame.versions.iter().any(|(guid, _)| !FIRST_VERSIONS.contains(guid)) {
            return Self::Pack(FrameForm::of(frame));
        }
        let number =
            |wanted| frame.versions.iter().find(|(guid, _)| *guid == wanted).map(|(_, number)| *number);
        let [version, slot_version, guild_version] = FIRST_VERSIONS.map(number);
        Self::Palworld(PalworldForm {
            layout: frame.layout.name.to_owned(),
            version,
            slot_version,
            guild_version,
        })
    }
}

impl From<OlderBlobForm> for BlobForm {
    fn from(older: OlderBlobForm) -> Self {
        match older {
            OlderBlobForm::Lists(lists) => Self::Lists(lists),
            OlderBlobForm::Packed(compressed) => Self::Packed(compressed),
            OlderBlobForm::Pack(frame) => Self::Pack(frame),
            OlderBlobForm::Palworld(PalworldForm { layout, version, slot_version, guild_version }) => {
                let numbers = FIRST_VERSIONS.into_iter().zip([version, slot_version, guild_version]);
                let versions = numbers.filter_map(|(guid, number)| Some((guid, Exact(number?)))).collect();
                Self::Pack(FrameForm {
                    pack: palworld::pack::NAME.to_owned(),
                    layout,
                    versions,
                    streams: Vec::new(),
                })
            }
        }
    }
}

/// What a line without `as` meant. The first release knew the engine's structs only in their usual case,
/// and not `Transform3d`; it took a struct of any other name for a list, and stored JSON relies on that.
pub(in crate::json) fn unstated_layout(tag: &Tag, mut layout: ValueLayout) -> ValueLayout {
    let was_unknown = |name: &str| name == "Transform3d" || !NativeKind::STRUCT_NAMES.contains(&name);
    if layout.has_natives() {
        for (kind, ty) in layout.0.iter_mut().zip(tag.ty.sides()) {
            if ty.struct_name().is_some_and(was_unknown) {
                *kind = Kind::List;
            }
        }
    }
    layout
}
