//! The whole document: the header, the wrapper, the types and the properties.

use super::adapter::Levels;
use super::baseline::BaselineForm;
use super::export::Exporter;
use super::import::{Importer, depth_error, line_at, parse};
use super::migrate;
use super::parts::{GameData, Layouts, Resolve};
use super::table::{self, Table};
use super::wrapper::{LayerForm, WrapperForm};
use crate::catalog::{Collected, Place};
use crate::container::kept_sizes::KeptSize;
use crate::error::{Error, ErrorKind, Result};
use crate::header::Header;
use crate::limits::Limits;
use crate::property::{Kind, Value, ValueLayout};
use crate::save::body::{Body, Control};
use crate::save::nested::Bytes;
use crate::save::{BareList, Codec, Front, KeptSizes, Origin, OwnBytes, Save};
use crate::version::{EngineRelease, Version};
use crate::wire::FString;
use crate::wire::exact::Exact;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;
use std::io::{BufWriter, Write};
use std::marker::PhantomData;

/// The version of the JSON form that is written. Every earlier one is read too.
pub const FORMAT_VERSION: u32 = 3;

/// `W` and `G` are how the wrapper and the game's own data are held. Earlier versions spell those two differently.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object that `gvas to-json` wrote")]
struct TopLevel<P, W, G> {
    gvas_json: Exact<u32>,
    wrapper: Option<W>,
    header: Option<Header>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    body_only: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    bare_list: Option<BareListForm>,
    class: FString,
    #[serde(skip_serializing_if = "Option::is_none")]
    game_data: Option<G>,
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
    #[serde(default)]
    baseline: Option<BaselineForm>,
}

/// A document whose properties need its types, and whose other parts need its version, before they can be read.
type Unread<'a> = TopLevel<&'a RawValue, &'a RawValue, &'a RawValue>;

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

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub(super) fn is_empty(bytes: &Bytes) -> bool {
    bytes.0.is_empty()
}

/// The JSON form, for any serializer. [`write()`] prints it.
impl Serialize for Save {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut collected = Collected::of(self);
        collected.add_declared_fields(self);
        let root = collected.catalog.scope_of(self.class_name());
        let exporter = Exporter::new(collected);
        let document = TopLevel {
            gvas_json: Exact(FORMAT_VERSION),
            layouts: Layouts::of(self),
            wrapper: (!self.wrapper.is_bare() && self.wrapper.own().is_none())
                .then(|| WrapperForm::of(self.wrapper.clone())),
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
            types: table::of(&exporter.collected.catalog),
            baseline: Some(BaselineForm::of(self)),
        };
        document.serialize(serializer)
    }
}

/// Streams the JSON form to `output`, one value a line. A byte array that is not decoded is base64.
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
    match read_as_it_was_written(&text, limits, codec) {
        Some(save) => Ok(save),
        None => read_text(&text, limits, codec).map_err(|error| depth_error(&text, limits).unwrap_or(error)),
    }
}

/// The properties need the types, which follow them, and stepping over them takes a third as long as reading them. While
/// the text has the indentation that [`write()`] gave it, that shows where they end. `None` leaves any error to [`read_text`].
fn read_as_it_was_written(text: &str, limits: &Limits, codec: &Codec) -> Option<Save> {
    const PROPERTIES: &str = "\n\t\"properties\":";
    const TYPES: &str = ",\n\t\"types\":";
    let (head, rest) = text.split_at(text.find(PROPERTIES)? + PROPERTIES.len());
    let (properties, tail) = rest.split_at(rest.rfind(TYPES)?);
    let without_them = format!("{head}0{tail}");
    let document = parse(&without_them, Levels(limits.json_depth), PhantomData::<Unread<'_>>).ok()?;
    let is_at_the_top = std::ptr::eq(document.properties.get().as_ptr(), without_them[head.len()..].as_ptr());
    if !is_at_the_top || document.gvas_json.0 != FORMAT_VERSION {
        return None;
    }
    save_of::<LayerForm, GameData>(document, Some(properties), &without_them, limits, codec).ok()
}

fn read_text(text: &str, limits: &Limits, codec: &Codec) -> Result<Save> {
    let levels = Levels(limits.json_depth);
    let document = parse(text, levels, PhantomData::<Unread<'_>>);
    let version = document
        .as_ref()
        .map_or_else(|_| stated_version(text, levels), |document| Ok(document.gvas_json.0))?;
    match version {
        FORMAT_VERSION => save_of::<LayerForm, GameData>(document?, None, text, limits, codec),
        1 | 2 => migrate::read(version, codec, |older| {
            save_of::<migrate::OlderLayerForm, migrate::OlderGameData>(document?, None, text, limits, older)
        }),
        _ => {
            let message = format!(
                "this is version {version} of the JSON form, and this release reads versions 1 to {FORMAT_VERSION}"
            );
            Err(Error::new(ErrorKind::Unsupported, message))
        }
    }
}

/// `Layer` and `Data` are how this version of the form spells the wrapper's layer and the game's own data. `properties` is
/// given if the document has only a stand-in for them.
fn save_of<Layer, Data>(
    document: Unread<'_>,
    properties: Option<&str>,
    text: &str,
    limits: &Limits,
    codec: &Codec,
) -> Result<Save>
where
    Layer: DeserializeOwned + Into<LayerForm>,
    Data: DeserializeOwned + Resolve,
{
    let levels = Levels(limits.json_depth.saturating_sub(1));
    let on_its_line = |part: &RawValue, error: Error| {
        error.below_line(line_at(text, part.get().as_ptr().addr() - text.as_ptr().addr()) - 1)
    };
    let origin = match (document.header, document.bare_list) {
        (Some(header), _) => Origin::Header(header),
        (None, Some(list)) => list.origin()?,
        (None, None) if document.body_only => Origin::BodyOnly,
        (None, None) => document.layouts.origin()?.unwrap_or(Origin::ClassName),
    };
    let mut own = OwnBytes::None;
    if let Some(part) = document.game_data {
        own = parse(part.get(), levels, PhantomData::<Data>)
            .map_err(|error| on_its_line(part, error))?
            .resolve(codec)?;
    }
    let mut save =
        Save { limits: *limits, ..Save::with_front(Front::new(origin, document.class, own), codec) };
    let mut catalog = table::catalog(document.types, save.versions(), limits.depth, codec)?;
    let root = Place::new(ValueLayout::of(Kind::List), catalog.add_scope_of(save.class_name()));
    let root = Importer::new(&catalog, save.versions(), *limits, codec)
        .read_within(properties.unwrap_or(document.properties.get()), root, levels)
        .map_err(|error| on_its_line(document.properties, error))?;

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
    if let Some(part) = document.wrapper {
        let form = parse(part.get(), levels, PhantomData::<WrapperForm<Layer>>);
        save.wrapper = form.map_err(|error| on_its_line(part, error))?.resolve(codec)?;
    }
    document.layouts.apply(&mut save, codec)?;
    save.adopt(codec);
    save.decoded.may_have_byte_arrays = true;
    save.baseline.is_due = true;
    document.baseline.map_or(Ok(()), |baseline| baseline.apply(&mut save))?;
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
