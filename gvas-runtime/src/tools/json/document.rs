//! The whole document: the header, the wrapper, the types and the properties.

use super::adapter::Levels;
use super::catalog::Place;
use super::collect::Collector;
use super::export::Exporter;
use super::import::{Importer, depth_error, line_at, parse};
use super::table::{self, Table};
use crate::container::kept_sizes::KeptSize;
use crate::container::{Layer, Wrapper};
use crate::error::{Error, ErrorKind, Result};
use crate::games::abiotic::Preamble;
use crate::header::Header;
use crate::limits::Limits;
use crate::nested::Bytes;
use crate::property::{Kind, Value, ValueLayout};
use crate::save::body::{Body, Control};
use crate::save::{BareList, Front, KeptSizes, Origin, OwnBytes, Save};
use crate::version::{EngineRelease, Version};
use crate::wire::FString;
use crate::wire::exact::Exact;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;
use std::io::{BufWriter, Write};
use std::marker::PhantomData;

/// The version of the JSON form that is written. Every earlier one can be read.
pub const FORMAT_VERSION: u32 = 1;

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
    properties: P,
    types: Table,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum GameData {
    AbioticFactor(Preamble),
    Unknown(Bytes),
    WholeBody,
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
        let mut collector = Collector::default();
        let root = collector.catalog.add_scope_of(self.class_name());
        collector.list(self.properties(), root);
        let exporter = Exporter::new(collector.finish());

        let document = Document {
            gvas_json: Exact(FORMAT_VERSION),
            wrapper: (!self.wrapper.is_bare()).then(|| self.wrapper.clone().into()),
            header: self.header().cloned(),
            body_only: matches!(self.front.origin, Origin::BodyOnly),
            bare_list: BareListForm::of(&self.front.origin),
            class: self.front.class_name.clone(),
            game_data: match &self.front.own {
                OwnBytes::None => None,
                OwnBytes::Abiotic(preamble) => Some(GameData::AbioticFactor(*preamble)),
                OwnBytes::Unknown(bytes) => Some(GameData::Unknown(Bytes(bytes.clone()))),
                OwnBytes::WholeBody => Some(GameData::WholeBody),
            },
            game_data_sizes: self.sizes.own.clone(),
            trailer_sizes: self.sizes.trailer.clone(),
            control: self.body.object().head.control,
            trailer: Bytes(self.trailer().to_vec()),
            after_body: Bytes(self.body.after().to_vec()),
            properties: exporter.at(self.properties(), Place::new(ValueLayout::of(Kind::List), root)),
            types: table::of(&exporter.collected.catalog),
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
    let text = crate::text::decode(json)?;
    read_text(&text, limits).map_err(|error| depth_error(&text, limits).unwrap_or(error))
}

fn read_text(text: &str, limits: &Limits) -> Result<Save> {
    // The properties are read last, because keys may come in any order and they need the types.
    let levels = Levels(limits.json_depth);
    let document = parse(text, levels, PhantomData::<Document<&RawValue>>);
    let version = document
        .as_ref()
        .map_or_else(|_| stated_version(text, levels), |document| Ok(document.gvas_json.0))?;
    if version != FORMAT_VERSION {
        return Err(Error::new(
            ErrorKind::Unsupported,
            format!(
                "this is version {version} of the JSON form, and this release reads version {FORMAT_VERSION}"
            ),
        ));
    }
    let document = document?;
    let origin = match (document.header, document.bare_list) {
        (Some(header), _) => Origin::Header(header),
        (None, Some(list)) => list.origin()?,
        (None, None) if document.body_only => Origin::BodyOnly,
        (None, None) => Origin::ClassName,
    };
    let own = match document.game_data {
        None => OwnBytes::None,
        Some(GameData::AbioticFactor(preamble)) => OwnBytes::Abiotic(preamble),
        Some(GameData::Unknown(bytes)) => OwnBytes::Unknown(bytes.0),
        Some(GameData::WholeBody) => OwnBytes::WholeBody,
    };
    let mut save = Save { limits: *limits, ..Save::with_front(Front::new(origin, document.class, own)) };
    let mut catalog = table::catalog(document.types, save.versions(), limits.depth)?;
    let root = Place::new(ValueLayout::of(Kind::List), catalog.add_scope_of(save.class_name()));
    let properties = document.properties.get();
    let lines_before = || line_at(text, properties.as_ptr().addr() - text.as_ptr().addr()) - 1;
    let root = Importer::new(&catalog, save.versions(), *limits)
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
