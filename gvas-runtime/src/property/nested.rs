//! A byte array whose content is understood.

use super::own_layout::OwnLayout;
use super::{LayoutFrame, Value};
use crate::error::{ErrorKind, Result};
use crate::version::Versions;
use crate::wire::carried::{ForCompression, State};
use crate::wire::{Reader, Wire, Writer};
use std::fmt;
use std::sync::Arc;

/// How the content turns back into bytes. The layers that know games and compression supply it.
pub(crate) trait Frame: Send + Sync {
    /// `outer` gives the versions and the depth that is left; nothing is written to it.
    fn encode(&self, nested: &Nested, outer: &mut Writer<'_>) -> Result<Vec<u8>>;

    fn describe(&self) -> String;

    /// Reads the bytes that the content came from again, so that the reader's trace shows them. A frame that no read makes has none.
    fn read_again(&self, _reader: &mut Reader<'_>) -> Result<()> {
        Ok(())
    }

    /// The bytes around the content, which are kept without being understood.
    fn kept_bytes(&self) -> Vec<&[u8]> {
        Vec::new()
    }

    /// Whether those may hold a size or a checksum that is not worked out again.
    fn has_unexplained_bytes(&self) -> bool {
        false
    }

    /// The whole byte array as it was read, if its content is compressed.
    fn compressed_bytes(&self) -> Option<&[u8]> {
        None
    }

    /// How many bytes inflating has added.
    fn growth(&self) -> usize {
        0
    }

    /// The frame of the layout whose fields the content shows; `None` if it shows property lists.
    fn of_a_layout(&self) -> Option<&LayoutFrame> {
        None
    }

    fn layout(&self) -> Option<&OwnLayout> {
        self.of_a_layout().map(|frame| &frame.layout)
    }

    /// The frame under other versions, if it must differ.
    fn moved(&self, _from: &Versions, _to: &Versions) -> Option<Arc<dyn Frame>> {
        None
    }

    /// What the JSON form must hold to make this frame again.
    #[cfg(feature = "json")]
    fn json_form(&self) -> &dyn erased_serde::Serialize;
}

/// The decoded content of a byte array. It is written back as a byte array.
#[derive(Clone)]
pub struct Nested {
    pub(crate) content: Value,
    pub(crate) frame: Arc<dyn Frame>,
    pub(crate) may_resize: bool,
}

impl Nested {
    /// A struct, or an array of structs if the bytes hold several property lists.
    pub fn content(&self) -> &Value {
        &self.content
    }

    /// The content, to change it.
    pub fn content_mut(&mut self) -> &mut Value {
        &mut self.content
    }

    /// A byte array like this one, with other content.
    pub(crate) fn holding(&self, content: Value) -> Value {
        Value::Nested(Box::new(Self { content, frame: self.frame.clone(), may_resize: self.may_resize }))
    }

    /// What the bytes were recognized as, in words.
    pub fn description(&self) -> String {
        self.frame.describe()
    }

    /// The byte array as it would be written now.
    pub fn to_bytes(&self, versions: &Versions) -> Result<Vec<u8>> {
        self.to_bytes_with(versions, &mut Default::default())
    }

    /// The same for one of many blobs, which share their coders.
    pub(crate) fn to_bytes_with(
        &self,
        versions: &Versions,
        coders: &mut State<ForCompression>,
    ) -> Result<Vec<u8>> {
        let mut writer = Writer::new(versions);
        std::mem::swap(writer.coders(), coders);
        let bytes = self.frame.encode(self, &mut writer);
        std::mem::swap(writer.coders(), coders);
        bytes
    }
}

impl Wire for Nested {
    fn read(reader: &mut Reader<'_>, (): ()) -> Result<Self> {
        Err(reader.error(ErrorKind::Unsupported, "nested data is read as a byte array, then expanded"))
    }

    fn write(&self, writer: &mut Writer<'_>, (): ()) -> Result<()> {
        self.frame.encode(self, writer)?.write(writer, ())
    }
}

impl PartialEq for Nested {
    fn eq(&self, other: &Self) -> bool {
        self.content == other.content
    }
}

impl fmt::Debug for Nested {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_tuple(&self.description()).field(&self.content).finish()
    }
}
