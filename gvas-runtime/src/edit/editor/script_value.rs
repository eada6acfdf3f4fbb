//! Turns a script's lists, dictionaries and single values into a value for a place.

use super::Assignment;
use super::parse::fit;
use super::receive::Home;
use super::scalar::Scalar;
use crate::catalog::{Place, Scope};
use crate::error::{Error, ErrorKind, Remedy, Result};
use crate::json::Plain;
use crate::path::{Path, Step, members_named};
use crate::property::{
    Array, Entry, Kind, Map, Number, NumberType, Opaque, Properties, Property, PropertyType, Set, Text,
    Value, ValueLayout, coerce, require_distinct,
};
use crate::structs::{DateTime, NativeKind, SoftObjectPath, Timespan};
use std::collections::HashMap;
use std::fmt;

/// A new value as a script has it. The place that it is for decides its type.
#[derive(Clone, Debug)]
pub enum ScriptValue {
    /// A single value.
    Scalar(Scalar),
    /// The elements of an array or a set.
    List(Vec<ScriptValue>),
    /// The members of a struct under their names, or the entries of a map.
    Pairs(Vec<(ScriptValue, ScriptValue)>),
    /// A value out of a save, with all that a script cannot see of it.
    Copy(Box<Copied>),
    /// Something that no place takes, in words. The error then says where it was.
    Unsupported(String),
}

/// The content of [`ScriptValue::Copy`].
#[derive(Clone, Debug)]
pub struct Copied {
    pub(crate) value: Value,
    pub(crate) ty: Option<PropertyType>,
    pub(crate) layout: ValueLayout,
    pub(crate) home: Home,
}

impl ScriptValue {
    /// How many levels it has.
    pub(crate) fn depth(&self) -> usize {
        match self {
            Self::Scalar(_) | Self::Unsupported(_) => 0,
            Self::List(elements) => 1 + elements.iter().map(Self::depth).max().unwrap_or(0),
            Self::Pairs(pairs) => {
                1 + pairs.iter().map(|(key, value)| key.depth().max(value.depth())).max().unwrap_or(0)
            }
            Self::Copy(copied) => depth_of(&copied.value),
        }
    }

    pub(super) fn has_a_copy(&self, test: &dyn Fn(&Copied) -> bool) -> bool {
        match self {
            Self::Scalar(_) | Self::Unsupported(_) => false,
            Self::List(elements) => elements.iter().any(|element| element.has_a_copy(test)),
            Self::Pairs(pairs) => {
                pairs.iter().any(|(key, value)| key.has_a_copy(test) || value.has_a_copy(test))
            }
            Self::Copy(copied) => test(copied),
        }
    }

    pub(super) fn change_copies(&mut self, change: &mut dyn FnMut(&mut Copied) -> Result<()>) -> Result<()> {
        match self {
            Self::Scalar(_) | Self::Unsupported(_) => Ok(()),
            Self::List(elements) => elements.iter_mut().try_for_each(|element| element.change_copies(change)),
            Self::Pairs(pairs) => pairs
                .iter_mut()
                .flat_map(|(key, value)| [key, value])
                .try_for_each(|side| side.change_copies(change)),
            Self::Copy(copied) => change(copied),
        }
    }

    fn as_text(&self) -> Option<&str> {
        if let Self::Scalar(Scalar::Text(text)) = self { Some(text) } else { None }
    }

    /// The fields of a native struct, for the reader of JSON, which knows every one of their layouts.
    fn to_json(&self) -> Result<String> {
        Ok(match self {
            Self::Scalar(Scalar::Nothing) => "null".to_owned(),
            Self::Scalar(Scalar::Bool(truth)) => truth.to_string(),
            Self::Scalar(Scalar::Integer(integer)) => integer.to_string(),
            Self::Scalar(Scalar::Float(float)) => Plain::from(&Value::Double(*float)).to_string(),
            Self::Scalar(Scalar::Text(text)) => Plain::from(&Value::from(text.as_str())).to_string(),
            Self::Scalar(Scalar::Guid(guid)) => Plain::from(&Value::from(*guid)).to_string(),
            Self::Scalar(Scalar::Bytes(bytes)) => {
                Plain::from(&Value::Array(Array::from_bytes(&bytes[..]))).to_string()
            }
            Self::Scalar(_) | Self::Unsupported(_) => {
                return Err(Error::mismatch("a field of a native struct", self));
            }
            Self::List(elements) => {
                format!("[{}]", elements.iter().map(Self::to_json).collect::<Result<Vec<_>>>()?.join(","))
            }
            Self::Pairs(pairs) => {
                let field =
                    |(name, value): &(Self, Self)| Ok(format!("{}:{}", name.to_json()?, value.to_json()?));
                format!("{{{}}}", pairs.iter().map(field).collect::<Result<Vec<_>>>()?.join(","))
            }
            Self::Copy(copied) => Plain::from(&copied.value).to_string(),
        })
    }
}

/// What was found, for a message.
impl fmt::Display for ScriptValue {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scalar(scalar) => scalar.fmt(out),
            Self::Unsupported(words) => out.write_str(words),
            Self::List(_) => out.write_str("a list"),
            Self::Pairs(_) => out.write_str("a mapping"),
            Self::Copy(copied) => match &copied.ty {
                Some(ty) => out.write_str(&ty.summary()),
                None => out.write_str(copied.value.kind_name()),
            },
        }
    }
}

fn depth_of(value: &Value) -> usize {
    let mut deepest = 0;
    value.contents().for_each_unpacked(|child| deepest = deepest.max(1 + depth_of(child.value)));
    deepest
}

impl Assignment<'_> {
    /// `old` is the value that the new one replaces, if any.
    pub(super) fn convert(&self, given: &ScriptValue, place: Place, old: Option<&Value>) -> Result<Value> {
        match (given, old) {
            (ScriptValue::Scalar(scalar), Some(old)) if scalar.repeats(old) => return Ok(old.clone()),
            (_, Some(wrapper @ (Value::Nested(_) | Value::Instanced(_))))
                if is_for_the_content(given, wrapper) =>
            {
                return self.convert_content(given, place, wrapper);
            }
            _ => {}
        }
        let kind = if matches!(old, Some(Value::Opaque(_))) { Kind::Unknown } else { place.layout.kind() };
        match (given, kind) {
            (ScriptValue::Scalar(Scalar::Nothing), Kind::Optional) => Ok(Value::Optional(None)),
            (_, Kind::Optional) => {
                let old = if let Some(Value::Optional(inner)) = old { inner.as_deref() } else { None };
                Ok(Value::Optional(Some(Box::new(self.convert(given, place.inner(), old)?))))
            }
            (ScriptValue::Scalar(Scalar::Bytes(bytes) | Scalar::Opaque(bytes, _)), Kind::Unknown) => {
                Ok(Opaque::new(&bytes[..], &self.versions).into())
            }
            (ScriptValue::Scalar(scalar), _) => self.convert_scalar(scalar, kind, place, old),
            // A text in a place for a plain string is its string.
            (ScriptValue::Copy(copied), _) if copied.value.kind() == Kind::Text && kind != Kind::Text => {
                let string = Scalar::Text(copied.value.as_str().unwrap_or_default().to_owned());
                self.convert_scalar(&string, kind, place, old)
            }
            (ScriptValue::Copy(copied), _) if self.suits(copied, place) => fit(&copied.value, place),
            (ScriptValue::List(elements), Kind::Array) => {
                Ok(Value::Array(self.convert_elements(elements, place)?))
            }
            (ScriptValue::List(elements), Kind::Set) => {
                let elements = self.convert_elements(elements, place)?;
                require_distinct(elements.iter(), 0)?;
                Ok(Set { elements, ..Set::new() }.into())
            }
            (ScriptValue::Pairs(pairs), Kind::Map) => self.convert_entries(pairs, place),
            (ScriptValue::Pairs(pairs), Kind::List | Kind::AnyStruct) => {
                self.convert_members(pairs, place, old.and_then(Value::as_properties))
            }
            (ScriptValue::List(_) | ScriptValue::Pairs(_), Kind::Native(..)) => {
                self.json(&given.to_json()?, place)
            }
            (ScriptValue::Pairs(_), _)
                if kind == Kind::Instanced || place.layout.inner().kind().admits(Kind::Byte) =>
            {
                Err(Error::mismatch(self.expected(place), given)
                    .with_hint("a decoded byte array or an instanced struct can only be made by copying one"))
            }
            _ => Err(Error::mismatch(self.expected(place), given)),
        }
    }

    /// `place` is that of the map.
    pub(super) fn convert_entry(&self, given: &ScriptValue, place: Place) -> Result<Entry> {
        let pairs = if let ScriptValue::Pairs(pairs) = given { &pairs[..] } else { &[] };
        let side = |name| pairs.iter().find(|(key, _)| key.as_text() == Some(name)).map(|(_, side)| side);
        match (side("key"), side("value"), pairs.len()) {
            (Some(key), Some(value), 2) => self.entry_of(key, value, place),
            _ => Err(Error::mismatch("`key` and `value` for a whole entry", given)),
        }
    }

    fn entry_of(&self, key: &ScriptValue, value: &ScriptValue, place: Place) -> Result<Entry> {
        Ok(Entry {
            key: self.convert(key, place.inner(), None).map_err(|error| error.in_field("key"))?,
            value: self.convert(value, place.map_value(), None).map_err(|error| error.in_field("value"))?,
        })
    }

    fn convert_content(&self, given: &ScriptValue, place: Place, wrapper: &Value) -> Result<Value> {
        let scope = match wrapper {
            Value::Instanced(instance) => self.catalog.scope_of(instance.path()),
            _ => place.scope(),
        };
        let old = wrapper.content();
        let mut new = wrapper.clone();
        *new.content_mut() = self.convert(given, Place::new(old.layout(), scope), Some(old))?;
        Ok(new)
    }

    fn convert_scalar(
        &self,
        scalar: &Scalar,
        kind: Kind,
        place: Place,
        old: Option<&Value>,
    ) -> Result<Value> {
        let is_a_float = matches!(kind.number_type(), Some(NumberType::Float | NumberType::Double));
        let converted = match (scalar, kind) {
            (Scalar::Bool(truth), Kind::Bool) => Some((*truth).into()),
            (Scalar::Integer(integer), _) if is_a_float => {
                Some(coerce(Value::Double(*integer as f64), kind)?)
            }
            (Scalar::Float(float), _) if is_a_float => Some(coerce(Value::Double(*float), kind)?),
            (Scalar::Integer(integer), Kind::AnyByte) => {
                Value::of_number(Kind::Byte, Number::Integer(*integer))
            }
            (Scalar::Integer(integer), Kind::Native(..)) => self.json(&integer.to_string(), place).ok(),
            (Scalar::Integer(integer), _) => Value::of_number(kind, Number::Integer(*integer)),
            (Scalar::Text(text), Kind::Text) => {
                let mut new =
                    if let Some(Value::Text(old)) = old { Text::clone(old) } else { Text::default() };
                new.set_str(text, &self.versions);
                Some(new.into())
            }
            (Scalar::Text(text), Kind::Native(NativeKind::SoftObjectPath, _)) => {
                Some(SoftObjectPath::of_text(text, &self.versions).into())
            }
            (Scalar::Text(text), Kind::GUID | Kind::AnyStruct) => {
                text.parse::<crate::guid::Guid>().ok().map(Value::from)
            }
            (Scalar::Text(text), Kind::AnyLazy) => Some(Value::Object(text.as_str().into())),
            (Scalar::Text(text), _) => coerce(text.as_str().into(), kind).ok(),
            (Scalar::Guid(guid), _) => coerce((*guid).into(), kind).ok(),
            (Scalar::Date(ticks), _) => coerce(DateTime(*ticks).into(), kind).ok(),
            (Scalar::Duration(ticks), _) => coerce(Timespan(*ticks).into(), kind).ok(),
            (Scalar::Bytes(bytes), Kind::Array) if place.layout.inner().kind().admits(Kind::Byte) => {
                Some(Array::from_bytes(&bytes[..]).into())
            }
            _ => None,
        };
        let converted = converted.filter(|_| kind != Kind::Unknown);
        converted.ok_or_else(|| {
            Error::mismatch(self.expected(Place::new(ValueLayout::of(kind), place.scope())), scalar)
        })
    }

    fn convert_elements(&self, elements: &[ScriptValue], place: Place) -> Result<Array> {
        let convert = |(position, element)| {
            self.convert(element, place.inner(), None).map_err(|error| error.in_element(position))
        };
        elements.iter().enumerate().map(convert).collect::<Result<Vec<_>>>().map(Array::from)
    }

    fn convert_entries(&self, pairs: &[(ScriptValue, ScriptValue)], place: Place) -> Result<Value> {
        let convert = |(position, (key, value)): (usize, &(ScriptValue, ScriptValue))| {
            self.entry_of(key, value, place).map_err(|error| error.in_element(position))
        };
        let entries = pairs.iter().enumerate().map(convert).collect::<Result<Vec<_>>>()?;
        require_distinct(entries.iter().map(|entry| &entry.key), 0)?;
        Ok(Map { entries, ..Map::new() }.into())
    }

    /// Members go in the order in which the engine writes them, whatever the order of the pairs.
    fn convert_members(
        &self,
        pairs: &[(ScriptValue, ScriptValue)],
        place: Place,
        old: Option<&Properties>,
    ) -> Result<Value> {
        let scope = &self.catalog.scopes[place.scope()];
        let mut members = Vec::with_capacity(pairs.len());
        // Thousands of members can be the elements of one fixed C array.
        let mut old_by_index = HashMap::<_, Vec<_>>::new();
        old.into_iter()
            .flatten()
            .for_each(|member| old_by_index.entry(member.tag.index()).or_default().push(member));
        for (key, given) in pairs {
            let name = key.as_text().ok_or_else(|| Error::mismatch("the name of a property", key))?;
            let (position, old) =
                member_called(name, scope, &old_by_index).map_err(|error| error.in_field(name))?;
            let member = &scope.members[position];
            let value = self.convert(given, member.place, old).map_err(|error| error.in_field(name))?;
            members.push((position, Property { tag: member.tag.clone(), value }));
        }
        let is_given = |field: &Property| members.iter().any(|(_, member)| member.name() == field.name());
        let mut fields =
            old.into_iter().flat_map(Properties::iter).filter(|member| member.tag.role.is_some());
        if let Some(missing) = fields.find(|field| !is_given(field)) {
            return Err(crate::property::unfold::field_left_out().in_field(missing.name()));
        }
        members.sort_by_key(|(position, _)| *position);
        if let Some(pair) = members.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(
                Error::new(ErrorKind::Duplicate, "this name is given twice").in_field(pair[0].1.name())
            );
        }
        Ok(Value::Struct(members.into_iter().map(|(_, member)| member).collect()))
    }

    /// Whether a copy is of the type of a place, as far as both state theirs.
    fn suits(&self, copied: &Copied, place: Place) -> bool {
        let shown =
            if matches!(copied.value, Value::Nested(_)) { ValueLayout::BYTES } else { copied.value.layout() };
        let kinds_agree = place
            .layout
            .0
            .iter()
            .zip(shown.0)
            .all(|(wanted, kind)| kind == Kind::Unknown || wanted.admits(kind));
        let mut ty = copied.ty.as_ref();
        while let Some(outer) = ty.filter(|ty| ty.name() != "StructProperty") {
            ty = outer.parameters.last();
        }
        let names = ty.and_then(PropertyType::struct_name).zip(self.struct_name_at(place));
        kinds_agree && names.is_none_or(|(given, wanted)| given.eq_ignore_ascii_case(wanted))
    }

    /// A struct that no tag names is named after its place, with a dot.
    fn struct_name_at(&self, place: Place) -> Option<&str> {
        let name = self.catalog.scopes[place.scope()].name.as_str();
        (place.layout.0.contains(&Kind::List) && !name.is_empty() && !name.contains('.')).then_some(name)
    }

    /// What a place takes, for a message.
    pub(super) fn expected(&self, place: Place) -> String {
        let kind = place.layout.kind();
        match (kind.number_type(), self.struct_name_at(place)) {
            (Some(NumberType::Integer { is_signed, size }), _) => {
                let count = 1_i128 << (8 * size);
                let lowest = if is_signed { -count / 2 } else { 0 };
                format!("{} (an integer from {lowest} to {})", kind.label(), lowest + count - 1)
            }
            (_, Some(name)) => format!("{} ({name})", kind.label()),
            _ => kind.label().to_owned(),
        }
    }
}

/// Bytes, or a copy of another such wrapper, take the place of the whole.
fn is_for_the_content(given: &ScriptValue, wrapper: &Value) -> bool {
    match given {
        ScriptValue::Scalar(Scalar::Bytes(_)) => !matches!(wrapper, Value::Nested(_)),
        ScriptValue::Copy(copied) => copied.value.kind() != wrapper.kind(),
        _ => true,
    }
}

/// The position in `scope` of the member that a name means, and its old value. A name such as `Slot#2` may be a path's step.
fn member_called<'a>(
    name: &str,
    scope: &Scope,
    old: &HashMap<i32, Vec<&'a Property>>,
) -> Result<(usize, Option<&'a Value>)> {
    let as_a_step = name.parse::<Path>().ok().filter(|path| path.steps().len() == 1);
    for step in [Step::name(name)].iter().chain(as_a_step.iter().flat_map(Path::steps)) {
        let members = old.get(&step.index()).map_or(&[][..], Vec::as_slice);
        let own =
            members_named(members.iter().map(|member| &*member.tag), step)?.first().map(|at| members[*at]);
        // One name can have had several types, and then the struct's own tag says which it is here.
        let of_its_type = own.and_then(|own| {
            let has_its_tag = |at: &usize| {
                let tag = &scope.members[*at].tag;
                tag.is_named(own.name(), own.tag.index())
                    && tag.ty == own.tag.ty
                    && tag.layout == own.tag.layout
            };
            scope.namesakes(own.name(), own.tag.index()).into_iter().find(has_its_tag)
        });
        if let Some(position) = of_its_type.or(scope.named(step)?) {
            return Ok((position, own.map(Property::value)));
        }
    }
    const SUGGESTED: usize = 5;
    let start = |text: &str| text.to_lowercase().chars().take(200).collect::<String>();
    let mut known: Vec<_> = scope.members.iter().map(|member| member.tag.base_name()).collect();
    known.sort_by_cached_key(|known| strsim::damerau_levenshtein(&start(known), &start(name)));
    known.truncate(SUGGESTED);
    let error = Error::new(ErrorKind::NotFound, "no struct of this type has such a property");
    let error = if known.is_empty() {
        error
    } else {
        error.with_hint(format_args!("the nearest are {}", known.join(", ")))
    };
    Err(error
        .with_hint("if the game omitted it at its default, give a save that has it")
        .with_remedy(Remedy::GiveType))
}
