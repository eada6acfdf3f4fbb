//! Round trips and edits, tried in memory on a copy of a save.

use crate::edit::verdict::profile::Area;
use crate::error::{Error, ErrorKind, Result};
use crate::path::{Hop, Namer, Node, Path, update};
use crate::property::{Properties, Value};
use crate::save::{Decoder, Origin, ReadOptions, Save};

fn require(holds: bool, otherwise: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::new(ErrorKind::Mismatch, otherwise)) }
}

/// `payload` is the stream that `save` was read from.
pub(super) fn round_trip(save: &Save, payload: &[u8]) -> Result<()> {
    require(save.encodes_to(payload)?, "it is written back as other bytes")?;
    let is_intact =
        save.wrapper().is_bare() || *save.codec().unwrap(&save.to_bytes()?, &save.limits)?.1 == *payload;
    require(is_intact, "its wrapper is written back with other content")
}

/// Changes a value in the area, writes, reads again, and finds only that change. Returns the path
/// of the value, or `None` if the area holds none that can be changed.
pub(super) fn edit(save: &Save, area: &Area) -> Result<Option<Path>> {
    let Some(Target { hops, path, old, new }) = target(save.properties(), area) else { return Ok(None) };
    let put = |save: &mut Save, value: &Value| {
        update(save.properties_mut(), &hops, &mut |place| {
            *place = value.clone();
            Ok(())
        })
    };
    let attempt = || {
        let mut edited = save.clone();
        put(&mut edited, &new)?;
        let mut again = written_and_read(&edited)?;
        let is_only_change = matches!(
            &save.properties().diff(again.properties())[..],
            [only] if *only.path() == path && only.after().is_some_and(|after| *after.value() == new)
        );
        require(is_only_change, "after the edit, the difference is not just that edit")?;
        // A comparison of trees does not see the header, the tags or the trailer.
        put(&mut again, &old)?;
        require(again.encodes_to(&save.to_payload()?)?, "undoing the edit does not restore the bytes")
    };
    attempt().map_err(|error| error.with_hint(format_args!("the edit was to {path}")))?;
    Ok(Some(path))
}

fn written_and_read(save: &Save) -> Result<Save> {
    let options = ReadOptions { limits: save.limits, ..ReadOptions::default() };
    match save.front.origin {
        Origin::BodyOnly => {
            let mut again = Decoder::new(save.codec(), save.limits)?
                .read_alone(save.front.clone(), &save.to_payload()?)?;
            again.finish_a_lazy_read().map(|()| again)
        }
        _ => save.codec().from_bytes_with(&save.to_bytes()?, &options),
    }
}

struct Target {
    hops: Vec<Hop>,
    path: Path,
    old: Value,
    new: Value,
}

/// The first plain value in the area. Keys and the elements of sets are left alone: changing one is a
/// removal and an addition. So are the fields of native structs, some of which are compared whole.
fn target(properties: &Properties, area: &Area) -> Option<Target> {
    let root = Node::root(properties);
    let mut namer = Namer::default();
    let mut found = None;
    root.walk(&mut Vec::new(), &mut |hops, node| {
        if found.is_some() || hops.last() == Some(&Hop::Key) {
            return false;
        }
        let path = namer.path(root, hops);
        let is_near = area.is_touched_by(&path);
        if let Some(old) = node.value().filter(|_| area.holds(&path)) {
            found = another(old).map(|new| Target { hops: hops.to_vec(), path, old: old.clone(), new });
        }
        is_near && !matches!(node.content().value(), Some(Value::Set(_) | Value::Native(_)))
    });
    found
}

/// A different value of the same type. A string grows, so that the sizes around it must follow.
fn another(value: &Value) -> Option<Value> {
    Some(match value {
        Value::Bool(truth) => (!truth.get()).into(),
        Value::Byte(number) => (number ^ 1).into(),
        Value::Int8(number) => (number ^ 1).into(),
        Value::Int16(number) => (number ^ 1).into(),
        Value::Int(number) => (number ^ 1).into(),
        Value::Int64(number) => (number ^ 1).into(),
        Value::UInt16(number) => (number ^ 1).into(),
        Value::UInt32(number) => (number ^ 1).into(),
        Value::UInt64(number) => (number ^ 1).into(),
        Value::Float(number) => Value::Float(if *number == 1.0 { 2.0 } else { 1.0 }),
        Value::Double(number) => Value::Double(if *number == 1.0 { 2.0 } else { 1.0 }),
        Value::Str(text) => Value::Str(format!("{text}x").into()),
        Value::Name(text) => Value::Name(format!("{text}x").into()),
        _ => return None,
    })
}
