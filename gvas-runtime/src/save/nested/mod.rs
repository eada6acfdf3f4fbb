//! Finds what games keep inside byte arrays.

mod choices;
mod compressed;
mod expander;
mod focus;
mod labels;
mod layouts;
mod lists;
mod places;
mod shares;
mod source;

pub(crate) use compressed::{has_bytes_around_its_stream, inflate};
pub(crate) use {
    compressed::Compressed,
    lists::{Bytes, Lists},
};

pub(crate) use expander::{Expander, Expansion, ExpansionRules};
pub(crate) use focus::{Focus, has_a_byte_array};
pub(crate) use layouts::{Rejected, RejectedLayout};
pub(crate) use source::Source;

use crate::error::Result;
use crate::property::{Frame, Nested, Value};
use crate::version::Versions;
use crate::wire::{Reader, Writer};
use std::sync::Arc;

/// All that is needed, beside the content, to give a blob of property lists its bytes back.
#[derive(Clone)]
#[cfg_attr(feature = "json", derive(serde::Serialize), serde(rename_all = "snake_case"))]
pub(crate) enum ByteArray {
    Lists(lists::Lists),
    #[cfg_attr(feature = "json", serde(rename = "packed"))]
    Compressed(compressed::Compressed),
}

impl ByteArray {
    pub fn holding(self, content: Value) -> Nested {
        Nested { content, frame: Arc::new(self), may_resize: false }
    }
}

impl Frame for ByteArray {
    fn encode(&self, nested: &Nested, outer: &mut Writer<'_>) -> Result<Vec<u8>> {
        match self {
            Self::Lists(lists) => lists.encode(nested, outer),
            Self::Compressed(compressed) => compressed.encode(nested, outer),
        }
    }

    fn describe(&self) -> String {
        match self {
            Self::Lists(_) => "nested properties".to_owned(),
            Self::Compressed(_) => "compressed nested properties".to_owned(),
        }
    }

    fn read_again(&self, reader: &mut Reader<'_>) -> Result<()> {
        match self {
            Self::Lists(lists) => lists.read_again(reader),
            Self::Compressed(compressed) => compressed.read_again(reader),
        }
    }

    fn kept_bytes(&self) -> Vec<&[u8]> {
        let (Self::Lists(lists) | Self::Compressed(compressed::Compressed { lists, .. })) = self;
        lists.gaps.iter().map(|gap| gap.0.as_slice()).collect()
    }

    fn has_unexplained_bytes(&self) -> bool {
        let (Self::Lists(lists) | Self::Compressed(compressed::Compressed { lists, .. })) = self;
        lists.has_unexplained_bytes()
    }

    fn compressed_bytes(&self) -> Option<&[u8]> {
        if let Self::Compressed(compressed) = self { Some(&compressed.original.0) } else { None }
    }

    fn growth(&self) -> usize {
        let Self::Compressed(compressed) = self else { return 0 };
        compressed.inflated_size.saturating_sub(compressed.original.0.len())
    }

    fn moved(&self, from: &Versions, to: &Versions) -> Option<Arc<dyn Frame>> {
        let mut moved = self.clone();
        let (Self::Lists(lists) | Self::Compressed(compressed::Compressed { lists, .. })) = &mut moved;
        lists.move_the_control_byte(from, to).then(|| Arc::new(moved) as Arc<dyn Frame>)
    }

    #[cfg(feature = "json")]
    fn json_form(&self) -> &dyn erased_serde::Serialize {
        self
    }
}
