//! Where the bytes of a save are.

use crate::error::Result;
use crate::path::{Held, Hop, Namer, Node, Path, Selection};
use crate::property::list::write_property;
use crate::property::{Frame, Kind, Value, ValueContext, ValueLayout};
use crate::save::Save;
use crate::wire::{Wire, Writer};
use std::cmp::Reverse;

/// The bytes under one value. See [`Save::sizes`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Size {
    /// A path that matches only this value.
    pub path: Path,
    /// What it takes in the uncompressed stream, with its tag or its key.
    pub bytes: usize,
    /// The largest children, largest first.
    pub children: Vec<Size>,
    /// How many more children there are.
    pub others: usize,
    /// What those take together.
    pub other_bytes: usize,
}

impl Save {
    /// The size of each value that a path matches, largest first, down to `depth` levels below it. Every member of a
    /// struct is listed, and at most `elements` of a container's.
    ///
    /// The children of a compressed byte array count as they are when inflated. The fields of a pack's layout
    /// are estimates: they count as plain values of their types, and are scaled down if they would exceed the whole.
    ///
    /// ```
    /// # use gvas_runtime::{Path, Property, Save, property::Array, version::EngineRelease};
    /// # let mut save = Save::new(EngineRelease::V5_4, "/Script/Game.Slot");
    /// save.properties_mut().extend([Property::new("Gold", 120)?, Property::new("Map", Array::from_bytes([0; 900]))?]);
    /// let whole = &save.sizes(&Path::new(), 1, 10)?[0];
    /// assert_eq!(whole.children[0].path.as_str(), "Map");
    /// # Ok::<(), gvas_runtime::Error>(())
    /// ```
    pub fn sizes(&self, path: &Path, depth: usize, elements: usize) -> Result<Vec<Size>> {
        let root = Node::root(self.properties());
        let mut scale = Scale { save: self, root, elements, namer: Namer::default() };
        let mut sizes = Vec::new();
        for mut hops in Selection::required(root, path)?.found {
            let bytes = self.size_at(&hops)?;
            sizes.extend(root.at(&hops.clone(), &mut |node| scale.size(node, bytes, &mut hops, depth)));
        }
        sizes.sort_by_key(|size| Reverse(size.bytes));
        Ok(sizes)
    }

    pub(crate) fn size_at(&self, hops: &[Hop]) -> Result<usize> {
        let Some((last, parent)) = hops.split_last() else {
            let inflated = self.decoded.file.as_ref().map_or(0, Frame::growth);
            return Ok(self.to_payload()?.len() + inflated);
        };
        let root = Node::root(self.properties());
        let scale = Scale { save: self, root, elements: 0, namer: Namer::default() };
        Ok(root
            .at(parent, &mut |parent| parent.opened(|parent| scale.weigh_child(parent, *last)))
            .unwrap_or(0))
    }
}

struct Scale<'a> {
    save: &'a Save,
    root: Node<'a>,
    elements: usize,
    namer: Namer,
}

impl Scale<'_> {
    fn size(&mut self, node: Node<'_>, bytes: usize, hops: &mut Vec<Hop>, depth: usize) -> Size {
        let path = self.namer.path(self.root, hops);
        let mut size = Size { path, bytes, children: Vec::new(), others: 0, other_bytes: 0 };
        if depth == 0 {
            return size;
        }
        let is_a_byte_array = matches!(node.value(), Some(Value::Nested(_)));
        let node = node.content();
        let mut weighed: Vec<_> = children_of(node).map(|hop| (hop, self.weigh_child(node, hop))).collect();
        // A layout may store an index where its view has a name.
        let sum: usize = weighed.iter().map(|(_, bytes)| bytes).sum();
        if sum > bytes && !is_a_byte_array {
            for (_, own) in &mut weighed {
                *own = (*own as u128 * bytes as u128 / sum as u128) as usize;
            }
        }
        weighed.sort_by_key(|(_, bytes)| Reverse(*bytes));
        let shown =
            if node.element_count().is_some() { self.elements.min(weighed.len()) } else { weighed.len() };
        size.others = weighed.len() - shown;
        size.other_bytes = weighed[shown..].iter().map(|(_, bytes)| bytes).sum();
        for &(hop, bytes) in &weighed[..shown] {
            let Some(child) = node.borrowed_child(hop) else { continue };
            // An entry is shown as its value, so that its path has the key.
            let value = child.borrowed_child(Hop::Value);
            let length = hops.len();
            hops.extend([hop].into_iter().chain(value.map(|_| Hop::Value)));
            size.children.push(self.size(value.unwrap_or(child), bytes, hops, depth - 1));
            hops.truncate(length);
        }
        size
    }

    fn weigh_child(&self, parent: Node<'_>, hop: Hop) -> usize {
        if let (Some(members), Hop::Member(position)) = (parent.members(), hop)
            && let member = &members.items[position]
            && member.tag.role.is_none()
            && let Some(bytes) = self.count(|writer| write_property(member, writer))
        {
            return bytes;
        }
        parent.child(hop, |child| self.weigh_without_a_tag(child)).unwrap_or(0)
    }

    fn weigh_without_a_tag(&self, node: Node<'_>) -> usize {
        // The view of a layout cannot be written as it stands, so its parts are added up.
        let written = node.value().filter(|value| !is_a_view(value)).and_then(|value| {
            let layout = match value {
                Value::Nested(_) => ValueLayout::of(Kind::Nested),
                _ if node.layout.is_open() => value.layout(),
                _ => node.layout,
            };
            self.count(|writer| value.write(writer, ValueContext::new(layout)))
        });
        let node = node.content();
        written.unwrap_or_else(|| children_of(node).map(|hop| self.weigh_child(node, hop)).sum())
    }

    fn count(&self, write: impl FnOnce(&mut Writer<'_>) -> Result<()>) -> Option<usize> {
        let mut writer = Writer::new(self.save.versions()).with_limits(self.save.limits);
        write(&mut writer).ok().map(|()| writer.position())
    }
}

/// Whether this is the view of a layout, or a container whose first element is one.
fn is_a_view(value: &Value) -> bool {
    match value {
        Value::Struct(members) => members.iter().any(|member| member.tag.role.is_some()),
        Value::Array(array) => array.unpacked().first().is_some_and(is_a_view),
        Value::Map(map) => {
            map.entries.first().is_some_and(|entry| is_a_view(&entry.key) || is_a_view(&entry.value))
        }
        _ => false,
    }
}

/// Packed elements are all of one size, and are not listed.
fn children_of(node: Node<'_>) -> impl Iterator<Item = Hop> + use<> {
    let members = node.members().map_or(0, |members| members.len());
    let elements = match node.held {
        Held::Value(Value::Array(array)) => array.unpacked().len(),
        Held::Value(Value::Set(set)) => set.elements.unpacked().len(),
        Held::Value(Value::Map(map)) => map.len(),
        _ => 0,
    };
    let sides = matches!(node.held, Held::Entry(_)).then_some([Hop::Key, Hop::Value]);
    (0..members).map(Hop::Member).chain((0..elements).map(Hop::Element)).chain(sides.into_iter().flatten())
}
