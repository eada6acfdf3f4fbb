//! The whole document: the header, the wrapper, the types and the properties.

use super::adapter::Levels;
use super::catalog::Place;
use super::collect::Collected;
use super::export::Exporter;
use super::import::{Importer, depth_error, line_at, parse};
use super::parts::{GameData, Layouts};
use super::table::{self, Table};
use crate::container::kept_sizes::KeptSize;
use crate::container::{Layer, Wrapper};
use crate::error::{Error, ErrorKind, Result};
use crate::header::Header;
use crate::limits::Limits;
use crate::nested::Bytes;
use crate::property::{Kind, Value, ValueLayout};
use crate::save::body::{Body, Control};
use crate::save::{BareList, Codec, Front, KeptSizes, Origin, OwnBytes, Save};
use crate::version::{EngineRelease, Version};
use crate::wire::FString;
use crate::wire::exact::Exact;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;
use std::io::{BufWriter, Write};
use std::marker::PhantomData;

/// The version of the JSON form that is written for a save which was read without packs.
pub const FORMAT_VERSION: u32 = 1;

/// The version that is written for a save which a [`Codec`] has opened. Both can be read.
pub const DECODED_FORMAT_VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object that `gvas to-json` wrote")]
struct Document<P> {
    gvas_json: Exact<u32>,
    wrapper: Option<WrapperForm>,
    header: Option<Header>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    body_only: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    bare_list: Option<BareListForm>,
    class: FString,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    game_data: Option<GameData>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    game_data_sizes: Vec<KeptSize>,
    #[serde(default, skip_serializing_if = "is_default")]
    control: Control,
    trailer: Bytes,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    trailer_sizes: Vec<KeptSize>,
    #[serde(default, skip_serializing_if = "is_empty")]
    after_body: Bytes,
    #[serde(default, skip_serializing_if = "Layouts::is_empty")]
    layouts: Layouts,
    properties: P,
    types: Table,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BareListForm {
    /// The release as a number, such as 427.
    read_as: i32,
    has_control_byte: bool,
}

impl BareListForm {
    fn of(origin: &Origin) -> Option<Self> {
        let Origin::BareList(list) = origin else { return None };
        Some(Self { read_as: list.release.number(), has_control_byte: list.has_head })
    }

    fn origin(self) -> Result<Origin> {
        let release = EngineRelease::from_number(self.read_as).ok_or_else(|| {
            Error::mismatch("an engine release such as 427", self.read_as).in_field("bare_list")
        })?;
        Ok(Origin::BareList(BareList { release, has_head: self.has_control_byte }))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct WrapperForm {
    layer: Layer,
    #[serde(default, skip_serializing_if = "is_empty")]
    prefix: Bytes,
    #[serde(default, skip_serializing_if = "is_empty")]
    suffix: Bytes,
    #[serde(default, skip_serializing_if = "is_default")]
    lengths: u8,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    magic: Option<[u8; 4]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    prefix_sizes: Vec<KeptSize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    suffix_sizes: Vec<KeptSize>,
    #[serde(default, skip_serializing_if = "is_default")]
    has_plain_header: bool,
}

impl From<Wrapper> for WrapperForm {
    fn from(wrapper: Wrapper) -> Self {
        let Wrapper {
            layer,
            prefix,
            suffix,
            prefix_sizes,
            suffix_sizes,
            has_plain_header,
            lengths,
            magic,
            original: _,
            own: _,
        } = wrapper;
        Self {
            layer,
            prefix: Bytes(prefix),
            suffix: Bytes(suffix),
            lengths,
            magic,
            prefix_sizes,
            suffix_sizes,
            has_plain_header,
        }
    }
}

impl From<WrapperForm> for Wrapper {
    fn from(form: WrapperForm) -> Self {
        let WrapperForm {
            layer,
            prefix: Bytes(prefix),
            suffix: Bytes(suffix),
            lengths,
            magic,
            prefix_sizes,
            suffix_sizes,
            has_plain_header,
        } = form;
        Self {
            layer,
            prefix,
            suffix,
            prefix_sizes,
            suffix_sizes,
            has_plain_header,
            lengths,
            magic,
            original: None,
            own: None,
        }
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn is_empty(bytes: &Bytes) -> bool {
    bytes.0.is_empty()
}

/// The JSON form, for any serializer. [`write()`] prints it.
impl Serialize for Save {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut collected = Collected::of(self);
        let layouts = Layouts::of(self);
        let mut members = collected.catalog.scopes.iter().flat_map(|scope| &scope.members);
        let is_decoded = self.codec().is_some()
            || !layouts.is_empty()
            || members.any(|member| member.tag.own_layouts.is_some());
        if is_decoded {
            collected.add_declared_fields(self);
        }
        let root = collected.catalog.scope_of(self.class_name());
        let exporter = Exporter::new(collected);
        let document = Document {
            gvas_json: Exact(if is_decoded { DECODED_FORMAT_VERSION } else { FORMAT_VERSION }),
            layouts,
            wrapper: (!self.wrapper.is_bare() && self.wrapper.own().is_none())
                .then(|| self.wrapper.clone().into()),
            header: self.header().cloned(),
            body_only: matches!(self.front.origin, Origin::BodyOnly),
            bare_list: BareListForm::of(&self.front.origin),
            class: self.front.class_name.clone(),
            game_data: GameData::of(self),
            game_data_sizes: self.sizes.own.clone(),
            trailer_sizes: self.sizes.trailer.clone(),
            control: self.body.object().head.control,
            trailer: Bytes(self.trailer().to_vec()),
            after_body: Bytes(self.body.after().to_vec()),
            properties: exporter.at(self.properties(), Place::new(ValueLayout::of(Kind::List), root)),
            types: table::of(&exporter.collected.catalog, is_decoded),
        };
        document.serialize(serializer)
    }
}

/// Streams the JSON form to `output`, one value a line. Call [`Save::expand`] first to show what is
/// inside byte arrays.
pub fn write(save: &Save, output: impl Write) -> Result<()> {
    let mut output = BufWriter::with_capacity(1 << 17, output);
    let mut serializer = serde_json::Serializer::with_formatter(&mut output, super::format::Tabs::default());
    save.serialize(&mut serializer).map_err(std::io::Error::from)?;
    output.write_all(b"\n")?;
    Ok(output.flush()?)
}

/// Reads the JSON form, in any encoding that [`text::decode`](crate::text::decode) takes. A mistake
/// is reported with its line and its property path.
pub fn read(json: &[u8], limits: &Limits) -> Result<Save> {
    read_with(json, limits, &Codec::built_in())
}

/// [`read`] for JSON that may name the layouts of other packs than the built-in ones.
pub fn read_with(json: &[u8], limits: &Limits, codec: &Codec) -> Result<Save> {
    let text = crate::text::decode(json)?;
    read_text(&text, limits, codec).map_err(|error| depth_error(&text, limits).unwrap_or(error))
}

fn read_text(text: &str, limits: &Limits, codec: &Codec) -> Result<Save> {
    // The properties are read last, because keys may come in any order and they need the types.
    let levels = Levels(limits.json_depth);
    let document = parse(text, levels, PhantomData::<Document<&RawValue>>);
    let version = document
        .as_ref()
        .map_or_else(|_| stated_version(text, levels), |document| Ok(document.gvas_json.0))?;
    if ![FORMAT_VERSION, DECODED_FORMAT_VERSION].contains(&version) {
        return Err(Error::new(
            ErrorKind::Unsupported,
            format!(
                "this is version {version} of the JSON form, and this release reads versions {FORMAT_VERSION} and {DECODED_FORMAT_VERSION}"
            ),
        ));
    }
    let document = document?;
    let origin = match (document.header, document.bare_list) {
        (Some(header), _) => Origin::Header(header),
        (None, Some(list)) => list.origin()?,
        (None, None) if document.body_only => Origin::BodyOnly,
        (None, None) => document.layouts.origin()?.unwrap_or(Origin::ClassName),
    };
    let own = document.game_data.map_or(Ok(OwnBytes::None), |data| data.resolve(codec))?;
    let mut save = Save { limits: *limits, ..Save::with_front(Front::new(origin, document.class, own)) };
    let mut catalog = table::catalog(document.types, save.versions(), limits.depth, codec)?;
    let root = Place::new(ValueLayout::of(Kind::List), catalog.add_scope_of(save.class_name()));
    let properties = document.properties.get();
    let lines_before = || line_at(text, properties.as_ptr().addr() - text.as_ptr().addr()) - 1;
    let root = Importer::new(&catalog, save.versions(), *limits, codec)
        .read_within(properties, root, Levels(levels.0.saturating_sub(1)))
        .map_err(|error| error.below_line(lines_before()))?;

    let object = save.body.object_mut();
    object.head.control = document.control;
    object.trailer = document.trailer.0;
    if let Value::Struct(properties) = root {
        object.properties = properties;
    }
    match &mut save.body {
        Body::Sized(_, after) => *after = document.after_body.0,
        body => body.object_mut().trailer.extend(document.after_body.0),
    }
    save.sizes = KeptSizes { own: document.game_data_sizes, trailer: document.trailer_sizes };
    save.wrapper = document.wrapper.map(Wrapper::from).unwrap_or_default();
    if version == DECODED_FORMAT_VERSION || !document.layouts.is_empty() {
        document.layouts.apply(&mut save, codec)?;
    }
    Ok(save)
}

/// Looked for alone once the document has failed, since a later version may have other keys.
fn stated_version(text: &str, levels: Levels) -> Result<u32> {
    #[derive(Deserialize)]
    #[serde(expecting = "an object that `gvas to-json` wrote")]
    struct Marker {
        gvas_json: Option<Exact<u32>>,
    }

    let version = parse(text, levels, PhantomData::<Marker>)?.gvas_json.map(|version| version.0);
    version.ok_or_else(|| {
        Error::new(
            ErrorKind::NotASave,
            "this JSON has no `gvas_json` key, so `gvas to-json` did not write it",
        )
    })
}
