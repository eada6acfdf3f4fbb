//! A JSON object into a property list, or into the nested blob that holds one.

use super::import::{Importer, Key, ValueIn};
use super::migrate;
use super::packs::BlobForm;
use crate::catalog::{Place, Scope};
use crate::error::{Error, ErrorKind};
use crate::property::{Kind, Properties, Property, Value, ValueLayout};
use crate::save::nested::Bytes;
use crate::wire::support::too_deep;
use serde::de::{self, MapAccess, Visitor};
use std::collections::HashMap;
use std::fmt;

pub(super) struct StructIn<'a>(pub &'a Importer<'a>, pub Place);

/// The form's own keys, which start with one `$`.
#[derive(Default)]
struct Extras {
    order: Vec<String>,
    tail: Option<Bytes>,
    blob: Option<BlobForm>,
    lists: Option<Value>,
}

impl<'de> Visitor<'de> for StructIn<'_> {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Value, A::Error> {
        let Self(importer, place) = self;
        let depth = importer.depth.replace(importer.depth.get() + 1);
        if depth >= importer.limits.depth {
            return Err(importer.fail(too_deep(&importer.limits)));
        }
        let scope = &importer.catalog.scopes[place.scope()];
        let mut members = Vec::with_capacity(scope.members.len().min(64));
        let mut extras = None::<Box<Extras>>;
        while let Some(Key(key)) = object.next_key()? {
            if key.starts_with('$') && !key.starts_with("$$") {
                self.read_extra(&key, &mut object, extras.get_or_insert_default())?;
                continue;
            }
            let expected = members.last().map_or(0, |(position, _)| position + 1);
            let position = match scope.members.get(expected) {
                Some(member) if member.key == key => expected,
                _ => scope.keyed(&key).map_err(|error| importer.fail(error.in_field(&key)))?,
            };
            let member = &scope.members[position];
            let value = importer
                .within(object.next_value_seed(ValueIn(importer, member.place)), |error| {
                    error.in_field(member.tag.name())
                })?;
            members.push((position, value));
        }
        importer.depth.set(depth);
        self.finish(scope, members, extras).map_err(|error| importer.fail(error))
    }
}

impl StructIn<'_> {
    #[inline(never)]
    fn read_extra<'de, A: MapAccess<'de>>(
        &self,
        key: &str,
        object: &mut A,
        extras: &mut Extras,
    ) -> Result<(), A::Error> {
        match (key, self.1.layout.kind()) {
            ("$order", _) => extras.order = object.next_value()?,
            ("$tail", _) => extras.tail = Some(object.next_value()?),
            ("$blob", Kind::Array) if migrate::is_under_way(self.0.codec) => {
                extras.blob = Some(object.next_value::<migrate::OlderBlobForm>()?.into())
            }
            ("$blob", Kind::Array) => extras.blob = Some(object.next_value()?),
            ("$lists", Kind::Array) => {
                extras.lists = Some(object.next_value_seed(ValueIn(
                    self.0,
                    Place::new(ValueLayout::of(Kind::List).inside(Kind::Array), self.1.scope()),
                ))?);
            }
            _ => {
                return Err(de::Error::custom(format_args!(
                    "unknown key {key:?}; a name that starts with `$` is written with two"
                )));
            }
        }
        Ok(())
    }

    /// The order of keys means nothing: members go in the order of the types table, or of `$order`.
    #[inline(never)]
    fn finish(
        &self,
        scope: &Scope,
        mut members: Vec<(usize, Value)>,
        extras: Option<Box<Extras>>,
    ) -> Result<Value, Error> {
        if !members.is_sorted_by(|left, right| left.0 < right.0) {
            members.sort_by_key(|(position, _)| *position);
            if let Some(pair) = members.windows(2).find(|pair| pair[0].0 == pair[1].0) {
                return Err(Error::new(ErrorKind::Duplicate, "this key is given twice")
                    .in_field(&scope.members[pair[0].0].key));
            }
        }
        let Extras { order, tail, blob, lists } = extras.map(|extras| *extras).unwrap_or_default();
        if !order.is_empty() {
            let ranks: HashMap<_, _> = order.iter().zip(0..).collect();
            members.sort_by_cached_key(|(position, _)| {
                ranks.get(&scope.members[*position].key).copied().unwrap_or(usize::MAX)
            });
        }
        let mut items = Vec::with_capacity(members.len());
        items.extend(
            members
                .into_iter()
                .map(|(position, value)| Property { tag: scope.members[position].tag.clone(), value }),
        );
        let content = match lists {
            Some(_) if !items.is_empty() => {
                return Err(Error::new(
                    ErrorKind::Mismatch,
                    "beside `$lists`, a property belongs in one of the lists",
                ));
            }
            Some(lists) => lists,
            None => Value::Struct(Properties {
                items: items.into(),
                tail: tail.map(|tail| Box::new(self.0.opaque(tail))),
            }),
        };
        match blob {
            Some(blob) => Ok(Value::Nested(Box::new(blob.holding(content, self.0.codec)?))),
            // A value given alone goes into the blob that is already there.
            None if self.1.layout.kind() == Kind::Array && self.0.depth.get() > 0 => {
                Err(Error::mismatch("bytes as base64, or an object with its `$blob`", "an object"))
            }
            None => Ok(content),
        }
    }
}
