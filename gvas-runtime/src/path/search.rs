//! Questions about a whole tree.

use super::{Namer, Node, Path};
use crate::property::walk::Contents;
use crate::property::{Opaque, Properties, PropertyType, Value};
use std::fmt;

/// Bytes that were kept without being understood.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The value that holds them; empty for bytes outside the properties.
    pub path: Path,
    /// Where they start in the stream that they were read from.
    pub offset: Option<usize>,
    /// How many there are.
    pub size: usize,
    /// Why they were not decoded.
    pub reason: String,
    /// The type of the value that holds them, in the short form for people; empty outside the properties.
    pub type_name: String,
}

/// How much a tree holds, and how much of that is not understood.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// Tagged properties, at every depth.
    pub properties: usize,
    /// Bytes kept without being decoded. Nothing inside a byte array counts.
    pub opaque_bytes: usize,
    /// Bytes in byte arrays that are not expanded.
    pub byte_array_bytes: usize,
}

impl Diagnostic {
    pub(crate) fn new(path: Path, node: Node<'_>, opaque: &Opaque) -> Self {
        let type_name = match node.value() {
            Some(Value::Instanced(instance)) => instance.head.struct_name().to_owned(),
            _ => node.ty.map(PropertyType::summary).unwrap_or_default(),
        };
        Self {
            path,
            offset: opaque.offset(),
            size: opaque.bytes().len(),
            reason: opaque.reason().to_owned(),
            type_name,
        }
    }

    /// For bytes outside the properties.
    pub(crate) fn loose(bytes: &[u8], reason: &str) -> Self {
        Self {
            path: Path::new(),
            offset: None,
            size: bytes.len(),
            reason: reason.to_owned(),
            type_name: String::new(),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path.is_empty() {
            write!(out, "{}: ", self.path)?;
        }
        write!(out, "{} opaque bytes: {}", self.size, crate::escape::printable(&self.reason))
    }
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
            _ => {}
        }
        if !value.contents().is_empty() {
            self.count_children(value.contents());
        }
    }

    #[inline(never)]
    fn count_children(&mut self, contents: Contents<'_>) {
        contents.for_each_unpacked(|child| self.count(child.value));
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
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let root = Node::root(self);
        let mut namer = Namer::default();
        let mut all = Vec::new();
        root.walk(&mut Vec::new(), &mut |hops, node| {
            let opaque = match node.content().value() {
                Some(Value::Opaque(opaque)) => Some(&**opaque),
                Some(Value::Struct(properties)) => properties.tail(),
                _ => None,
            };
            all.extend(opaque.map(|opaque| Diagnostic::new(namer.path(root, hops), node, opaque)));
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
