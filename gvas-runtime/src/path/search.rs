//! Questions about a whole tree.

use super::{Namer, Node, Warning};
use crate::property::tag::Role;
use crate::property::walk::Contents;
use crate::property::{Nested, Properties, Value};
use crate::warning_kind::WarningKind;

/// How much a tree holds, and how much of that is not understood.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// Tagged properties, at every depth.
    pub properties: usize,
    /// Bytes kept without being decoded. Nothing inside a byte array counts.
    pub opaque_bytes: usize,
    /// Bytes in byte arrays that nothing has opened, and those that lie around the property lists in an opened one.
    pub byte_array_bytes: usize,
    /// Bytes that a pack's layout only keeps, and a game's own short header in front of the save.
    pub unknown_field_bytes: usize,
    /// What a save holds beyond the size of its payload: what inflating the streams inside it adds, and the game's own
    /// bytes in its wrapper.
    pub extra_bytes: usize,
}

impl Census {
    fn count_list(&mut self, properties: &Properties) {
        self.properties += properties.len();
        self.opaque_bytes += properties.tail().map_or(0, |tail| tail.bytes().len());
        self.count_children(properties.contents());
    }

    #[inline]
    fn count(&mut self, value: &Value) {
        match value {
            Value::Struct(properties) => return self.count_list(properties),
            Value::Opaque(opaque) => self.opaque_bytes += opaque.bytes().len(),
            Value::Array(array) => self.byte_array_bytes += array.as_bytes().map_or(0, <[u8]>::len),
            Value::Nested(nested) => self.count_frame(nested),
            _ => {}
        }
        if !value.contents().is_empty() {
            self.count_children(value.contents());
        }
    }

    #[inline(never)]
    fn count_children(&mut self, contents: Contents<'_>) {
        contents.for_each_unpacked(|child| match child.tag.and_then(|tag| tag.role) {
            Some(Role::Names) => {}
            Some(Role::Unknown) if child.value.as_array().is_some() => {
                self.unknown_field_bytes += child.value.census().byte_array_bytes
            }
            _ => self.count(child.value),
        });
    }

    /// Zeros around a list are the engine's own, so they do not count.
    #[inline(never)]
    fn count_frame(&mut self, nested: &Nested) {
        let unexplained =
            nested.frame.kept_bytes().into_iter().filter(|gap| gap.iter().any(|byte| *byte != 0));
        self.byte_array_bytes += unexplained.map(<[u8]>::len).sum::<usize>();
        self.extra_bytes += nested.frame.growth();
    }

    /// How many bytes nothing explains, apart from those in byte arrays.
    pub fn undecoded_bytes(&self) -> usize {
        self.opaque_bytes + self.unknown_field_bytes
    }
}

impl Properties {
    /// Counts the properties and the undecoded bytes at every depth.
    pub fn census(&self) -> Census {
        let mut census = Census::default();
        census.count_list(self);
        census
    }

    /// Every run of opaque bytes, in file order.
    pub fn diagnostics(&self) -> Vec<Warning> {
        let root = Node::root(self);
        let mut namer = Namer::default();
        let mut all = Vec::new();
        root.walk(&mut Vec::new(), &mut |hops, node| {
            let opaque = match node.content().value() {
                Some(Value::Opaque(opaque)) => Some(&**opaque),
                Some(Value::Struct(properties)) => properties.tail(),
                _ => None,
            };
            all.extend(
                opaque.map(|opaque| {
                    Warning::of_opaque(WarningKind::Opaque, namer.path(root, hops), node, opaque)
                }),
            );
            node.may_hold_properties()
        });
        all
    }
}

impl Value {
    /// Counts the properties and the undecoded bytes at every depth.
    pub fn census(&self) -> Census {
        let mut census = Census::default();
        census.count(self);
        census
    }
}
