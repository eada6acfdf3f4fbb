//! Properties whose structs have a layout that a pack gives.
//!
//! In the tree such a struct is a *view*: an ordinary struct with a member for each field. The tag
//! carries the layout, so the value can be written wherever the property goes.

use super::declaration::Declaration;
use super::head::{MapHead, RemovedKeys, SetHead};
use super::{Array, Entry, Kind, Map, Set, Tag, Value, ValueContext, ValueLayout};
use crate::address_map::AddressMap;
use crate::error::{Error, ErrorKind, Result};
use crate::wire::support::{Reserved, read_from_origin, read_length, write_from_origin, write_length};
use crate::wire::{Reader, Wire, Writer};
use std::marker::PhantomData;
use std::sync::Arc;

/// How many of a pack's layouts may lie inside each other. Each level is encoded once more to check it.
pub(crate) const MOST_NESTED_LAYOUTS: usize = 8;

/// A user's type, with its Rust type erased.
#[derive(Clone, Copy)]
pub(crate) struct OwnLayout {
    pub pack: &'static str,
    pub name: &'static str,
    /// The whole path, which tells two types of one name apart.
    pub rust_type: &'static str,
    pub declaration: fn() -> Declaration,
    /// Reads the type, and gives its view.
    pub read: fn(&mut Reader<'_>) -> Result<Value>,
    pub write: fn(&Value, &mut Writer<'_>) -> Result<()>,
}

/// The layout, if any, for each place of a [`ValueLayout`].
pub(crate) type OwnLayouts = [Option<OwnLayout>; 4];

impl OwnLayout {
    /// The error for bytes that do not have this layout.
    pub fn misfit(&self, cause: Error) -> Error {
        cause.with_hint(format_args!("so this is not a `{}` of the pack `{}`", self.name, self.pack))
    }
}

/// [`OwnLayout::misfit`] for the innermost layout of a tag.
pub(crate) fn misfit_in(tag: &Tag, cause: Error) -> Error {
    match tag.own_layouts.iter().flat_map(|own| own.iter().flatten()).last() {
        Some(layout) => layout.misfit(cause),
        None => cause,
    }
}

/// Gives the place in a tag's layout that a pack means, if it means that property.
pub(crate) type SideIn = Arc<dyn Fn(&Tag) -> Option<usize> + Send + Sync>;

/// The layouts that hold for a struct's name, wherever it occurs.
#[derive(Default)]
pub(crate) struct NamedLayouts {
    pub layouts: Vec<(String, OwnLayout)>,
    /// Those that hold for a property's name. They serve only a read that applies layouts at once.
    pub of_properties: Vec<(SideIn, OwnLayout)>,
    /// By the address of a tag: that tag, so that the address stays its own, and the tag with its layouts.
    tags: AddressMap<usize, (Arc<Tag>, Option<Arc<Tag>>)>,
    /// How many structs with a layout are being read.
    pub nested: usize,
}

impl NamedLayouts {
    pub fn without_its_tags(&self) -> Self {
        let (layouts, of_properties) = (self.layouts.clone(), self.of_properties.clone());
        Self { layouts, of_properties, tags: AddressMap::default(), nested: self.nested }
    }

    /// The layout of each struct that a tag names.
    pub fn of(&self, tag: &Tag) -> OwnLayouts {
        let mut own = OwnLayouts::default();
        for (own, ty) in own.iter_mut().zip(tag.ty.sides()) {
            let is_named =
                |name: &str| ty.struct_name().is_some_and(|stated| stated.eq_ignore_ascii_case(name));
            *own = self.layouts.iter().find(|(name, _)| is_named(name)).map(|(_, layout)| *layout);
        }
        for (side_in, layout) in &self.of_properties {
            side_in(tag).into_iter().for_each(|side| own[side] = Some(*layout));
        }
        own
    }

    pub fn has_one_for(&self, tag: &Tag) -> bool {
        !(self.layouts.is_empty() && self.of_properties.is_empty())
            && self.of(tag).iter().any(Option::is_some)
    }
}

/// The tag with the layouts of its structs, if it has some and must be read through them at once.
///
/// That is so under a name table or a game's own references, which the struct's bytes mean nothing without. Anywhere else the
/// layouts are applied after the read, so that a lazy read pays nothing for them.
#[inline]
pub(super) fn of_named_structs(reader: &mut Reader<'_>, tag: &Arc<Tag>) -> Option<Arc<Tag>> {
    let applies = reader.scope.is_particular() && tag.layout != ValueLayout::UNKNOWN;
    applies.then(|| with_layouts(&mut reader.memory.tags.named_layouts, tag))?
}

#[inline(never)]
fn with_layouts(named: &mut NamedLayouts, tag: &Arc<Tag>) -> Option<Arc<Tag>> {
    let address = Arc::as_ptr(tag).addr();
    if let Some((_, known)) = named.tags.get(&address) {
        return known.clone();
    }
    let own = named.of(tag);
    // An old map does not name the struct on its other side, which is most often a list.
    let layout =
        ValueLayout(tag.layout.0.map(|kind| if kind == Kind::AnyStruct { Kind::List } else { kind }));
    let with_layouts = own.iter().any(Option::is_some).then(|| Arc::new(tag.with_own_layouts(own, layout)));
    named.tags.insert(address, (tag.clone(), with_layouts.clone()));
    with_layouts
}

/// Reads the value that fills the reader's window.
pub(crate) fn read_value(reader: &mut Reader<'_>, tag: &Tag) -> Result<Value> {
    let side = Side::of(tag);
    reader.window(reader.rest().len(), |reader| {
        if tag.spans.inner_tag.is_none() {
            return side.read(reader);
        }
        let count = read_length::<i32>(reader)?;
        reader.take(tag.spans.inner_tag_size())?;
        reader.note("inner tag", tag.spans.inner_tag_size());
        side.inner().read_each(reader, count).map(Value::Array)
    })
}

/// Writes all that follows a tag, which must have been encoded for this writer.
pub(crate) fn write_value(tag: &Tag, value: &Value, writer: &mut Writer<'_>) -> Result<()> {
    let side = Side::of(tag);
    let (Some(inner), Value::Array(array)) = (tag.spans.inner_tag, value) else {
        return side.write(value, writer);
    };
    let start = writer.position();
    let place = |in_the_tag: usize| start + in_the_tag - tag.spans.value_at;
    writer.put(&tag.template(writer)?[tag.spans.value_at..]);
    side.inner().write_each(array, writer)?;
    Reserved::<i32>::at(place(inner.count_at)).fill(writer, array.len())?;
    Reserved::<i32>::at(place(inner.size_at)).fill(writer, writer.position() - place(inner.elements_at))
}

/// One place of a tag's layout, and those inside it.
#[derive(Clone, Copy)]
pub(crate) struct Side<'a> {
    layout: ValueLayout,
    own: &'a [Option<OwnLayout>],
}

impl<'a> Side<'a> {
    #[inline]
    pub fn of(tag: &'a Tag) -> Self {
        Self { layout: tag.layout, own: tag.own_layouts.as_deref().map_or(&[], |own| own) }
    }

    #[inline]
    pub fn inner(self) -> Self {
        Self { layout: self.layout.inner(), own: self.own.get(1..).unwrap_or_default() }
    }

    /// Whether the value here is a view.
    pub fn is_a_view(self) -> bool {
        matches!(self.own, [Some(_), ..])
    }

    /// Whether the value here is a view, or holds one.
    pub fn has_a_view(self) -> bool {
        self.is_a_view() || (self.layout.kind().parameter_count() > 0 && self.own.iter().any(Option::is_some))
    }

    fn read(self, reader: &mut Reader<'_>) -> Result<Value> {
        if let [Some(layout), ..] = self.own {
            return read_view(layout, reader);
        }
        Ok(match self.layout.kind() {
            Kind::Array => self.inner().read_counted(reader)?.into(),
            Kind::Set => {
                let head = SetHead { removed: SetHead::<Keys<'_>>::read(reader, self.inner())?.removed.0 };
                Set { head, elements: self.inner().read_counted(reader)? }.into()
            }
            Kind::Map => {
                let removed = MapHead::<Keys<'_>>::read(reader, self.inner())?.removed.map(|keys| keys.0);
                let count = read_length::<i32>(reader)?;
                Map { head: MapHead::removing(removed), entries: Entry::read_many(reader, count, self)? }
                    .into()
            }
            Kind::Optional => match u32::read(reader, ())? {
                0 => Value::Optional(None),
                _ => Value::Optional(Some(Box::new(self.inner().read(reader)?))),
            },
            _ => Value::read(reader, ValueContext::new(self.layout))?,
        })
    }

    pub fn write(self, value: &Value, writer: &mut Writer<'_>) -> Result<()> {
        if let [Some(layout), ..] = self.own {
            let write =
                |writer: &mut Writer<'_>| write_from_origin(writer, |writer| (layout.write)(value, writer));
            return writer.holding(|writer| writer.nested(write));
        }
        match (self.layout.kind(), value) {
            (Kind::Array, Value::Array(array)) => self.inner().write_counted(array, writer),
            (Kind::Set, Value::Set(set)) => {
                SetHead { removed: Keys::of(&set.head.removed) }.write(writer, self.inner())?;
                self.inner().write_counted(&set.elements, writer)
            }
            (Kind::Map, Value::Map(map)) => {
                let removed = map.head.removed.as_ref().map(Keys::of);
                MapHead { replace_mark: map.head.replace_mark, removed }.write(writer, self.inner())?;
                map.entries.write(writer, self)
            }
            (Kind::Optional, Value::Optional(Some(inner))) => {
                1_u32.write(writer, ()).and_then(|()| self.inner().write(inner, writer))
            }
            // The tag may leave this side open, and then the value shows it.
            (kind, _) if kind.is_open() && kind.admits(value.kind()) => {
                value.write(writer, ValueContext::new(value.layout()))
            }
            _ => value.write(writer, ValueContext::new(self.layout)),
        }
    }

    fn read_counted(self, reader: &mut Reader<'_>) -> Result<Array> {
        let count = read_length::<i32>(reader)?;
        self.read_each(reader, count)
    }

    fn read_each(self, reader: &mut Reader<'_>, count: usize) -> Result<Array> {
        Value::read_many(reader, count, self).map(Array::from)
    }

    fn write_counted(self, array: &Array, writer: &mut Writer<'_>) -> Result<()> {
        write_length::<i32>(writer, array.len())?;
        self.write_each(array, writer)
    }

    fn write_each(self, array: &Array, writer: &mut Writer<'_>) -> Result<()> {
        let mut elements = array.iter().enumerate();
        elements.try_for_each(|(position, element)| {
            self.write(&element, writer).map_err(|error| error.in_element(position))
        })
    }
}

fn read_view(layout: &OwnLayout, reader: &mut Reader<'_>) -> Result<Value> {
    if reader.memory.tags.named_layouts.nested == MOST_NESTED_LAYOUTS {
        return Err(too_many_layouts().at(reader.position()));
    }
    reader.memory.tags.named_layouts.nested += 1;
    let outcome = reader.nested(|reader| read_from_origin(reader, layout.read));
    reader.memory.tags.named_layouts.nested -= 1;
    outcome
}

pub(crate) fn too_many_layouts() -> Error {
    Error::new(
        ErrorKind::Unsupported,
        format!("the layouts inside each other exceed the limit of {MOST_NESTED_LAYOUTS}"),
    )
}

impl Wire<Side<'_>> for Value {
    fn read(reader: &mut Reader<'_>, side: Side<'_>) -> Result<Self> {
        side.read(reader)
    }

    fn write(&self, writer: &mut Writer<'_>, side: Side<'_>) -> Result<()> {
        side.write(self, writer)
    }
}

impl Wire<Side<'_>> for Entry {
    fn read(reader: &mut Reader<'_>, map: Side<'_>) -> Result<Self> {
        let key = reader.field("key", |reader| map.inner().read(reader))?;
        let value = reader.field("value", |reader| map.inner().inner().read(reader))?;
        Ok(Self { key, value })
    }

    fn write(&self, writer: &mut Writer<'_>, map: Side<'_>) -> Result<()> {
        map.inner().write(&self.key, writer).map_err(|error| error.in_field("key"))?;
        map.inner().inner().write(&self.value, writer).map_err(|error| error.in_field("value"))
    }
}

/// The removed keys in a head, which may be views too.
struct Keys<'a>(Array, PhantomData<Side<'a>>);

impl Keys<'_> {
    fn of(keys: &Array) -> Self {
        Self(keys.clone(), PhantomData)
    }
}

impl<'a> RemovedKeys for Keys<'a> {
    type Context = Side<'a>;
}

impl<'a> Wire<Side<'a>> for Keys<'a> {
    fn read(reader: &mut Reader<'_>, key: Side<'a>) -> Result<Self> {
        key.read_counted(reader).map(|keys| Self(keys, PhantomData))
    }

    fn write(&self, writer: &mut Writer<'_>, key: Side<'a>) -> Result<()> {
        key.write_counted(&self.0, writer)
    }
}
