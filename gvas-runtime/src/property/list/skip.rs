//! Steps over a value without building it.
//!
//! Inference uses this to test a layout, a scan to pass what it does not need, and salvage to find
//! where a value ends. Every function gives `None` if the bytes are not such a value.

use super::{TagAt, take_terminator};
use crate::error::{ErrorKind, Result};
use crate::property::head::{MapHead, RemovedKeys, SetHead};
use crate::property::{InstanceHead, Kind, Value, ValueContext, ValueLayout, fast, looks_like_tag};
use crate::structs::{Native, NativeKind};
use crate::wire::support::read_length;
use crate::wire::{FString, Floats, Reader, Wire, Writer, peek_name};

/// A layout to step over.
#[derive(Clone, Copy)]
pub(crate) struct Probe {
    pub context: ValueContext,
    /// What the tag says. Where that is open the layout is a guess, so the value must be plausible too.
    pub declared: ValueLayout,
}

impl Probe {
    /// A probe for a layout that is not in doubt.
    pub fn of(context: ValueContext) -> Self {
        Self { context, declared: context.layout }
    }

    fn inner(self) -> Self {
        Self { context: self.context.inner(), declared: self.declared.inner() }
    }

    fn map_value(self) -> Self {
        Self { context: self.context.map_value(), declared: self.declared.map_value() }
    }
}

/// Steps over one value whose layout is known.
pub(crate) fn skip(reader: &mut Reader<'_>, context: ValueContext) -> Option<()> {
    skip_with_inner_tag(reader, Probe::of(context), 0)
}

/// `inner_tag` is the number of bytes between an array's count and its elements.
#[inline]
pub(super) fn skip_with_inner_tag(reader: &mut Reader<'_>, probe: Probe, inner_tag: usize) -> Option<()> {
    let kind = probe.context.kind();
    match fixed_size(kind) {
        Some(size) => step(reader, size),
        None if kind != Kind::List => skip_varied(reader, probe, inner_tag),
        None if fast::is_on(reader) => fast::skip_list(reader, probe.context.prediction),
        None => skip_list(reader),
    }
}

fn skip_list(reader: &mut Reader<'_>) -> Option<()> {
    while !take_terminator(reader) {
        // Where names are indexes, decoding a tag is the test.
        if reader.scope.names.is_none() && !looks_like_tag(reader.rest()) {
            return None;
        }
        let found = TagAt::decode(reader).ok()?;
        step(reader, found.property_size(reader.rest())?)?;
    }
    Some(())
}

#[inline(never)]
fn skip_varied(reader: &mut Reader<'_>, probe: Probe, inner_tag: usize) -> Option<()> {
    let is_guess = probe.declared.kind().is_open();
    match probe.context.kind() {
        // An optional's flag is a count of zero or one.
        Kind::Array | Kind::Optional => skip_counted(reader, inner_tag, &[probe.inner()]),
        Kind::Set => {
            skip_head(reader, probe)?;
            skip_counted(reader, 0, &[probe.inner()])
        }
        Kind::Map => {
            skip_head(reader, probe)?;
            skip_counted(reader, 0, &[probe.inner(), probe.map_value()])
        }
        Kind::Instanced => {
            let (head, size) = InstanceHead::read_with_size(reader).ok()?;
            if is_guess && !head.looks_like_a_path() {
                return None;
            }
            step(reader, usize::try_from(size.value).ok()?)
        }
        Kind::Enum if is_guess && reader.scope.names.is_none() => {
            peek_name(reader.rest()).map(|(_, after)| reader.move_to(after))
        }
        kind => {
            let value = Value::read(reader, probe.context).ok()?;
            (!is_guess || is_plausible(&value, kind)).then_some(())
        }
    }
}

/// Steps over all that stands before a container's count.
pub(crate) fn skip_head(reader: &mut Reader<'_>, probe: Probe) -> Option<()> {
    match probe.context.kind() {
        Kind::Set => SetHead::<SkippedKeys>::read(reader, probe).ok().map(drop),
        Kind::Map => MapHead::<SkippedKeys>::read(reader, probe).ok().map(drop),
        _ => Some(()),
    }
}

/// Calls `go_on` with the bytes of each element, key (both side 0) or map value (side 1) of a container
/// that has no inner tag, until it returns `false`.
pub(super) fn for_each_side(
    reader: &mut Reader<'_>,
    probe: Probe,
    mut go_on: impl FnMut(usize, &[u8]) -> bool,
) -> Option<()> {
    skip_head(reader, probe)?;
    let sides = [probe.inner(), probe.map_value()];
    let sides = &sides[..probe.context.kind().parameter_count()];
    for _ in 0..read_length::<i32>(reader).ok()? {
        for (position, &side) in sides.iter().enumerate() {
            let bytes = reader.rest();
            skip_with_inner_tag(reader, side, 0)?;
            go_on(position, &bytes[..bytes.len() - reader.rest().len()]).then_some(())?;
        }
    }
    Some(())
}

/// Stands in a head for removed keys that are stepped over.
struct SkippedKeys;

impl RemovedKeys for SkippedKeys {
    type Context = Probe;
}

impl Wire<Probe> for SkippedKeys {
    fn read(reader: &mut Reader<'_>, probe: Probe) -> Result<Self> {
        match skip_counted(reader, 0, &[probe.inner()]) {
            Some(()) => Ok(Self),
            None => Err(reader.error(ErrorKind::Malformed, "the removed keys do not have this layout")),
        }
    }

    fn write(&self, writer: &mut Writer<'_>, _: Probe) -> Result<()> {
        Err(writer.error(ErrorKind::Unsupported, "keys that were stepped over cannot be written"))
    }
}

/// Steps over a count and that many entries. An entry is one value for each of `sides`.
fn skip_counted(reader: &mut Reader<'_>, inner_tag: usize, sides: &[Probe]) -> Option<()> {
    let count = read_length::<i32>(reader).ok().filter(|&count| count <= reader.rest().len())?;
    step(reader, inner_tag)?;
    let entry_size: Option<usize> = sides.iter().map(|side| fixed_size(side.context.kind())).sum();
    if let Some(entry_size) = entry_size {
        return step(reader, count.checked_mul(entry_size)?);
    }
    for _ in 0..count {
        for &side in sides {
            skip_with_inner_tag(reader, side, 0)?;
        }
    }
    Some(())
}

#[inline]
fn step(reader: &mut Reader<'_>, size: usize) -> Option<()> {
    reader.rest().get(size..).map(|rest| reader.move_to(rest))
}

/// The size of the kinds that are common enough to be worth stepping over without decoding them.
#[inline]
fn fixed_size(kind: Kind) -> Option<usize> {
    match kind {
        Kind::Bool => Some(<crate::wire::Bool8 as Wire>::MIN_SIZE),
        Kind::GUID => Some(<crate::guid::Guid as Wire>::MIN_SIZE),
        _ => kind.number_type().map(|number| number.size()),
    }
}

/// Whether a value that was read on a guess looks like one that a game would write.
fn is_plausible(value: &Value, kind: Kind) -> bool {
    let is_clean = |text: &FString| !text.contains('\0') && (text.is_empty() || text.spelling().is_none());
    let is_name = |text: &FString| !text.is_empty() && is_clean(text);
    match value {
        Value::Native(Native::SoftObjectPath(soft)) => {
            is_name(&soft.path) && is_clean(&soft.asset) && is_clean(&soft.sub_path)
        }
        Value::Native(Native::GameplayTagContainer(tags)) => tags.0.iter().all(is_name),
        Value::Native(Native::UniqueNetId(id)) => {
            id.size >= 0 && id.subsystem.iter().all(is_name) && id.id.iter().all(is_clean)
        }
        // Small integers read as subnormal floats, and small negative ones as NaN.
        Value::Native(Native::Vector(vector)) if kind == Kind::Native(NativeKind::Vector, Floats::F32) => {
            [vector.x, vector.y, vector.z].iter().all(|&part| part == 0.0 || (part as f32).is_normal())
        }
        _ => true,
    }
}
