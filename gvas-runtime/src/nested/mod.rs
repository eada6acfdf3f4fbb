//! Finds what games keep inside byte arrays.

mod compressed;
mod lists;

pub(crate) use compressed::{has_bytes_around_its_stream, inflate};
#[cfg(feature = "json")]
pub(crate) use lists::Bytes;

use crate::container::Inflater;
use crate::error::Result;
use crate::games::{Game, palworld};
use crate::limits::Limits;
use crate::property::unfold::Unfolder;
use crate::property::walk::Edge;
use crate::property::{Frame, Kind, Nested, Properties, Property, Tag, Value};
use crate::version::Versions;
use crate::wire::{Memory, Reader, Writer};
use std::sync::Arc;

/// All that is needed, beside the content, to give a blob its bytes back.
#[derive(Clone)]
#[cfg_attr(feature = "json", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub(crate) enum Blob {
    Lists(lists::Lists),
    #[cfg_attr(feature = "json", serde(rename = "packed"))]
    Compressed(compressed::Compressed),
    Palworld(palworld::RawData),
}

impl Blob {
    pub fn holding(self, content: Value) -> Nested {
        Nested { content, frame: Arc::new(self), may_resize: false }
    }
}

impl Frame for Blob {
    fn encode(&self, nested: &Nested, outer: &mut Writer<'_>) -> Result<Vec<u8>> {
        match self {
            Self::Lists(lists) => lists.encode(nested, outer),
            Self::Compressed(compressed) => compressed.encode(nested, outer),
            Self::Palworld(raw_data) => raw_data.encode(&nested.content, outer),
        }
    }

    fn describe(&self) -> String {
        match self {
            Self::Lists(_) => "nested properties".to_owned(),
            Self::Compressed(_) => "compressed nested properties".to_owned(),
            Self::Palworld(raw_data) => format!("Palworld {}", raw_data.layout.name()),
        }
    }

    fn kept_bytes(&self) -> Vec<&[u8]> {
        match self {
            Self::Lists(lists) | Self::Compressed(compressed::Compressed { lists, .. }) => {
                lists.gaps.iter().map(|gap| gap.0.as_slice()).collect()
            }
            Self::Palworld(_) => Vec::new(),
        }
    }

    fn compressed_bytes(&self) -> Option<&[u8]> {
        if let Self::Compressed(compressed) = self { Some(&compressed.original.0) } else { None }
    }

    fn is_binary_layout(&self) -> bool {
        matches!(self, Self::Palworld(_))
    }

    #[cfg(feature = "json")]
    fn json_form(&self) -> &dyn erased_serde::Serialize {
        self
    }
}

/// Replaces each byte array that is understood by its content.
pub(crate) struct Expander<'a> {
    versions: &'a Versions,
    /// What is left of each limit at the current place.
    limits: Limits,
    memory: Memory,
    inflater: Inflater,
    is_palworld: bool,
    unfolder: Unfolder,
    /// The names of the properties on the way here.
    names: Vec<Arc<Tag>>,
    expanded: usize,
}

impl<'a> Expander<'a> {
    /// Returns how many arrays were expanded.
    pub fn run(properties: &mut Properties, versions: &'a Versions, limits: Limits, game: Game) -> usize {
        let mut expander = Self {
            versions,
            limits,
            memory: Memory::default(),
            inflater: Inflater::default(),
            is_palworld: game == Game::Palworld,
            unfolder: Unfolder::default(),
            names: Vec::new(),
            expanded: 0,
        };
        expander.list(properties);
        expander.expanded
    }

    fn list(&mut self, properties: &mut Properties) {
        self.deeper(1, |this| {
            let raw_data = this
                .is_palworld
                .then(|| palworld::layout_in(&this.names, properties, this.versions))
                .flatten();
            for property in properties.iter_mut() {
                let raw_data = raw_data.as_ref().filter(|_| property.tag.is_named("RawData", 0));
                this.property(property, raw_data);
            }
        });
    }

    fn property(&mut self, property: &mut Property, raw_data: Option<&palworld::RawData>) {
        let expanded = bytes_in(property).and_then(|bytes| self.deeper(1, |this| this.blob(bytes, raw_data)));
        if let Some(nested) = expanded.flatten() {
            property.value = Value::Nested(Box::new(nested));
            self.expanded += 1;
        }
        let layout = property.tag.layout;
        if layout.recurses() || layout.is_open() || matches!(property.value, Value::Nested(_)) {
            self.names.push(property.tag.clone());
            self.value(&mut property.value);
            self.names.pop();
        }
    }

    fn value(&mut self, value: &mut Value) {
        // The depth is charged as writing will charge it, so that whatever is expanded can be written.
        let levels = match value {
            Value::Struct(properties) => return self.list(properties),
            // A binary layout's own byte fields are not arrays of the save.
            Value::Nested(nested) if nested.frame.is_binary_layout() => return,
            // A set's element is a key, and a key is known by its bytes, so none is expanded.
            Value::Set(_) => return,
            Value::Map(_) => 2,
            _ => 1,
        };
        self.deeper(levels, |this| {
            value.contents_mut().for_each_unpacked(|child| {
                if !matches!(child.edge, Edge::Key(_) | Edge::Removed(_)) {
                    this.value(child.value);
                }
            });
        });
    }

    fn deeper<R>(&mut self, levels: usize, run: impl FnOnce(&mut Self) -> R) -> Option<R> {
        self.limits.depth = self.limits.depth.checked_sub(levels)?;
        let outcome = run(self);
        self.limits.depth += levels;
        Some(outcome)
    }

    /// A blob is accepted only if its decoded form encodes to the same bytes.
    #[inline(never)]
    fn blob(&mut self, bytes: &[u8], raw_data: Option<&palworld::RawData>) -> Option<Nested> {
        let nested = match raw_data {
            Some(raw_data) => raw_data.readings().into_iter().find_map(|(reading, tail_size)| {
                let versions = reading.versions(self.versions);
                let mut reader = Reader::new(bytes, &versions).with_limits(self.limits);
                let content = reader.with_memory(&mut self.memory, |reader| {
                    reading.decode(reader, &mut self.unfolder, tail_size)
                })?;
                Some(Blob::Palworld(reading).holding(content))
            })?,
            None => match compressed::inflate(bytes, &mut self.limits, &mut self.inflater) {
                Some(inflated) => {
                    let (lists, content) = self.lists(&inflated)?;
                    // The compressed bytes are reused, so it is the inflated ones that must match.
                    let plain = Blob::Lists(lists.clone()).holding(content);
                    let compressed = Blob::Compressed(compressed::Compressed {
                        lists,
                        original: lists::Bytes(bytes.to_vec()),
                    });
                    return self.encodes_to(&plain, &inflated).then(|| compressed.holding(plain.content));
                }
                None => self.lists(bytes).map(|(lists, content)| Blob::Lists(lists).holding(content))?,
            },
        };
        self.encodes_to(&nested, bytes).then_some(nested)
    }

    fn lists(&mut self, bytes: &[u8]) -> Option<(lists::Lists, Value)> {
        let mut reader = Reader::new(bytes, self.versions).with_limits(self.limits);
        reader.with_memory(&mut self.memory, lists::Lists::find)
    }

    fn encodes_to(&self, nested: &Nested, bytes: &[u8]) -> bool {
        nested
            .frame
            .encode(nested, &mut Writer::new(self.versions).with_limits(self.limits))
            .is_ok_and(|encoded| encoded == bytes)
    }
}

/// The bytes of a byte array that is not empty.
fn bytes_in(property: &Property) -> Option<&[u8]> {
    let is_byte_array = matches!(property.tag.layout.0, [Kind::Array, Kind::Byte | Kind::AnyByte, ..]);
    property.value.as_array()?.as_bytes().filter(|bytes| is_byte_array && !bytes.is_empty())
}
