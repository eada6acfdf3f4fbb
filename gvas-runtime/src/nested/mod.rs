//! Finds what games keep inside byte arrays.

mod lists;
mod packed;

use crate::error::Result;
use crate::games::palworld;
use crate::limits::Limits;
use crate::property::unfold::Unfolder;
use crate::property::{Frame, Kind, Nested, Properties, Value};
use crate::version::Versions;
use crate::wire::{Caches, Reader, Writer};
use std::sync::Arc;

/// All that is needed, beside the content, to give a blob its bytes back.
#[derive(Clone)]
#[cfg_attr(feature = "json", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(crate) enum Blob {
    Lists(lists::Lists),
    Packed(packed::Packed),
    Palworld(palworld::RawData),
}

impl Blob {
    pub fn holding(self, content: Value) -> Nested {
        Nested { content, frame: Arc::new(self), may_resize: false }
    }

    pub fn of(nested: &Nested) -> Option<&Self> {
        (&*nested.frame as &dyn std::any::Any).downcast_ref()
    }

    /// The bytes that are kept without being understood.
    pub fn kept_bytes(&self) -> impl Iterator<Item = &[u8]> {
        let gaps = match self {
            Self::Lists(lists) | Self::Packed(packed::Packed { lists, .. }) => lists.gaps.as_slice(),
            Self::Palworld(_) => &[],
        };
        gaps.iter().map(|gap| gap.0.as_slice())
    }
}

impl Frame for Blob {
    fn encode(&self, nested: &Nested, outer: &mut Writer<'_>) -> Result<Vec<u8>> {
        match self {
            Self::Lists(lists) => lists.encode(nested, outer),
            Self::Packed(packed) => packed.encode(nested, outer),
            Self::Palworld(raw_data) => raw_data.encode(&nested.content, outer),
        }
    }

    fn describe(&self) -> String {
        match self {
            Self::Lists(_) => "nested properties".to_owned(),
            Self::Packed(_) => "compressed nested properties".to_owned(),
            Self::Palworld(raw_data) => format!("Palworld {:?}", raw_data.layout),
        }
    }
}

/// Replaces each byte array that is understood by its content.
pub(crate) struct Expander<'a> {
    versions: &'a Versions,
    /// What is left of each limit at the current place.
    limits: Limits,
    caches: Caches,
    is_palworld: bool,
    unfolder: Unfolder,
    /// The names of the properties on the way here.
    names: Vec<Arc<crate::property::Tag>>,
    pub expanded: usize,
}

impl<'a> Expander<'a> {
    pub fn new(versions: &'a Versions, limits: Limits, is_palworld: bool) -> Self {
        Self {
            versions,
            limits,
            caches: Caches::default(),
            is_palworld,
            unfolder: Unfolder::default(),
            names: Vec::new(),
            expanded: 0,
        }
    }

    pub fn list(&mut self, properties: &mut Properties) {
        self.deeper(1, |this| {
            let layout = this
                .is_palworld
                .then(|| palworld::layout_in(&this.names, properties, this.versions))
                .flatten();
            for property in properties.iter_mut() {
                let layout = layout.as_ref().filter(|_| property.tag.is_named("RawData", 0));
                if let Some(bytes) = property
                    .value
                    .as_array()
                    .and_then(|array| array.as_bytes())
                    .filter(|bytes| !bytes.is_empty())
                    && matches!(property.tag.form.0, [Kind::Array, Kind::Byte | Kind::AnyByte, ..])
                    && let Some(nested) = this.deeper(1, |this| this.blob(bytes, layout)).flatten()
                {
                    property.value = Value::Nested(Box::new(nested));
                    this.expanded += 1;
                }
                if property.tag.form.recurses()
                    || matches!(property.value, Value::Nested(_))
                    || property.tag.form.is_open()
                {
                    this.names.push(property.tag.clone());
                    this.value(&mut property.value);
                    this.names.pop();
                }
            }
        });
    }

    /// Charges the depth that writing will, so that whatever is expanded can be written.
    fn value(&mut self, value: &mut Value) {
        let mut all = |levels, values: &mut dyn Iterator<Item = &mut Value>| {
            self.deeper(levels, |this| values.for_each(|value| this.value(value)));
        };
        match value {
            Value::Array(array) => all(1, &mut array.unpacked_mut().iter_mut()),
            Value::Map(map) => all(2, &mut map.iter_mut().map(|(_, value)| value)),
            Value::Optional(inner) => all(1, &mut inner.iter_mut().map(|inner| &mut **inner)),
            Value::Instanced(instance) => all(1, &mut [&mut instance.value].into_iter()),
            // A Palworld layout's own byte fields are not arrays of the save.
            Value::Nested(nested) if !matches!(Blob::of(nested), Some(Blob::Palworld(_))) => {
                all(1, &mut [&mut nested.content].into_iter())
            }
            Value::Struct(properties) => self.list(properties),
            _ => {}
        }
    }

    fn deeper<R>(&mut self, levels: usize, run: impl FnOnce(&mut Self) -> R) -> Option<R> {
        self.limits.depth = self.limits.depth.checked_sub(levels)?;
        let outcome = run(self);
        self.limits.depth += levels;
        Some(outcome)
    }

    /// A blob is accepted only if its decoded form encodes to the same bytes.
    #[inline(never)]
    fn blob(&mut self, bytes: &[u8], layout: Option<&palworld::RawData>) -> Option<Nested> {
        let nested = match layout {
            Some(raw_data) => raw_data.readings().into_iter().find_map(|(reading, tail_size)| {
                let versions = reading.versions(self.versions);
                let mut reader = Reader::new(bytes, &versions).with_limits(self.limits);
                let content = reader.with_caches(&mut self.caches, |reader| {
                    reading.decode(reader, &mut self.unfolder, tail_size)
                })?;
                Some(Blob::Palworld(reading).holding(content))
            })?,
            None => match packed::inflate(bytes, &mut self.limits) {
                Some(inflated) => {
                    let (lists, content) = self.lists(&inflated)?;
                    // The compressed bytes are reused, so it is the inflated ones that must match.
                    let plain = Blob::Lists(lists.clone()).holding(content);
                    let packed =
                        Blob::Packed(packed::Packed { lists, original: lists::Bytes(bytes.to_vec()) });
                    return self.encodes_to(&plain, &inflated).then(|| packed.holding(plain.content));
                }
                None => self.lists(bytes).map(|(lists, content)| Blob::Lists(lists).holding(content))?,
            },
        };
        self.encodes_to(&nested, bytes).then_some(nested)
    }

    fn lists(&mut self, bytes: &[u8]) -> Option<(lists::Lists, Value)> {
        let mut reader = Reader::new(bytes, self.versions).with_limits(self.limits);
        reader.with_caches(&mut self.caches, lists::Lists::find)
    }

    fn encodes_to(&self, nested: &Nested, bytes: &[u8]) -> bool {
        nested
            .frame
            .encode(nested, &mut Writer::new(self.versions).with_limits(self.limits))
            .is_ok_and(|encoded| encoded == bytes)
    }
}

#[cfg(feature = "json")]
pub(crate) use lists::Bytes;
