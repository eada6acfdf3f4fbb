//! When two keys or set elements are the same to the engine.

use super::{Map, Number, Opaque, Value};
use crate::error::{Error, ErrorKind, Result};
use crate::guid::Guid;
use crate::structs::{Fingerprint, Native};
use std::borrow::{Borrow, Cow};
use std::collections::HashSet;

impl Value {
    /// Bytes that are equal exactly for values that the engine takes for one key.
    pub(crate) fn identity(&self) -> Vec<u8> {
        let mut identity = Vec::new();
        self.push_identity(&mut identity);
        identity
    }

    fn push_identity(&self, identity: &mut Vec<u8>) {
        let push_text = |identity: &mut Vec<u8>, text: &[u8]| {
            identity.extend(text.len().to_le_bytes());
            identity.extend(text.iter().map(u8::to_ascii_lowercase));
        };
        if let Some(text) = self.as_string() {
            push_text(identity, text.utf8());
        } else if let Some(guid) = self.as_guid() {
            identity.extend(guid.to_bytes());
        } else if let Some(number) = self.as_integer() {
            identity.extend(number.to_le_bytes());
        } else if let Some(number) = self.as_f64() {
            // Adding zero turns -0.0 into 0.0.
            identity.extend((number + 0.0).to_le_bytes());
        } else if let Self::Struct(properties) = self {
            let mut members: Vec<_> = properties.iter().collect();
            members.sort_by(|left, right| left.tag.name.utf8().cmp(right.tag.name.utf8()));
            identity.extend(members.len().to_le_bytes());
            for member in members {
                push_text(identity, member.tag.name.utf8());
                identity.extend(member.tag.index().to_le_bytes());
                member.value.push_identity(identity);
            }
        } else {
            self.fingerprint(identity);
        }
    }

    /// What most likely tells this struct from others in an array: its first GUID, or else its naming member.
    pub(crate) fn likely_id(&self) -> Option<&Self> {
        let guid =
            self.as_properties()?.iter().map(|member| &member.value).find(|value| value.as_guid().is_some());
        guid.or_else(|| self.naming_member().map(|member| &member.value)).or(Some(self))
    }

    /// The field `name` of a pack's layout, or else a struct's first member.
    pub(crate) fn naming_member(&self) -> Option<&super::Property> {
        let members = self.as_properties()?;
        let is_a_layouts_name =
            |member: &&super::Property| member.tag.role.is_some() && member.name() == "name";
        members.iter().find(is_a_layouts_name).or(members.iter().next())
    }

    /// A GUID, or the bytes of a colour as one, since a GUID in an old map can be guessed to be a colour.
    pub(crate) fn as_possible_guid(&self) -> Option<Guid> {
        let Self::Native(Native::LinearColor(colour)) = self else { return self.as_guid() };
        Some(Guid::new(colour.r.to_bits(), colour.g.to_bits(), colour.b.to_bits(), colour.a.to_bits()))
    }

    /// The elements of a set or the keys of a map, which may not repeat. Any other value has none.
    pub(crate) fn distinct_keys(&self) -> impl Iterator<Item = Cow<'_, Self>> {
        let keys = self.as_map().into_iter().flat_map(Map::keys).map(Cow::Borrowed);
        self.as_set().into_iter().flatten().chain(keys)
    }

    /// The value as a path spells it, if it is simple enough to have a spelling.
    pub(crate) fn key_text(&self) -> Option<String> {
        match self {
            Self::Bool(value) => Some(value.get().to_string()),
            Self::Native(Native::Guid(guid)) => Some(guid.to_string()),
            Self::Native(Native::SoftObjectPath(path)) => Some(path.to_string()),
            _ => match self.as_number() {
                Some(Number::Integer(integer)) => Some(integer.to_string()),
                Some(Number::Float(float)) => Some(float.to_string()),
                Some(Number::Double(double)) => Some(double.to_string()),
                None => self.as_str().map(str::to_owned),
            },
        }
    }
}

impl Fingerprint for Value {
    fn fingerprint(&self, bytes: &mut Vec<u8>) {
        self.kind_name().as_bytes().fingerprint(bytes);
        match self {
            Self::Bool(value) => value.fingerprint(bytes),
            Self::Text(text) => text.fingerprint(bytes),
            Self::Native(native) => native.fingerprint(bytes),
            Self::Opaque(opaque) => opaque.bytes().fingerprint(bytes),
            Self::Instanced(instance) => instance.head.fingerprint(bytes),
            Self::Struct(members) => members.tail().map_or(&[][..], Opaque::bytes).fingerprint(bytes),
            _ => {}
        }
        match self.as_number() {
            Some(Number::Integer(integer)) => integer.fingerprint(bytes),
            Some(Number::Float(float)) => float.fingerprint(bytes),
            Some(Number::Double(double)) => double.fingerprint(bytes),
            None => self.as_string().into_iter().for_each(|text| text.fingerprint(bytes)),
        }
        self.contents().len().fingerprint(bytes);
        for child in self.children() {
            child.tag.map(|tag| tag.to_string().into_bytes()).fingerprint(bytes);
            child.value.fingerprint(bytes);
        }
    }
}

pub(super) fn position_of(
    wanted: &Value,
    values: impl IntoIterator<Item = impl Borrow<Value>>,
) -> Option<usize> {
    positions_of(wanted, values).next()
}

pub(crate) fn positions_of(
    wanted: &Value,
    values: impl IntoIterator<Item = impl Borrow<Value>>,
) -> impl Iterator<Item = usize> {
    let wanted = wanted.identity();
    let mut identity = Vec::new();
    values.into_iter().enumerate().filter_map(move |(position, value)| {
        identity.clear();
        value.borrow().push_identity(&mut identity);
        (identity == wanted).then_some(position)
    })
}

fn repeats<V: Borrow<Value>>(values: impl IntoIterator<Item = V>) -> impl Iterator<Item = V> {
    let values = Vec::from_iter(values);
    let mut positions =
        positions_of_repeats(&Vec::from_iter(values.iter().map(V::borrow))).into_iter().peekable();
    values
        .into_iter()
        .enumerate()
        .filter_map(move |(position, value)| positions.next_if_eq(&position).and(Some(value)))
}

/// All the identities lie in one buffer, since an allocation for each would cost more than the rest.
fn positions_of_repeats(values: &[&Value]) -> Vec<usize> {
    if values.len() < 2 {
        return Vec::new();
    }
    let mut identities = Vec::new();
    let push = |value: &&Value| {
        let start = identities.len();
        value.push_identity(&mut identities);
        start..identities.len()
    };
    let ranges = Vec::from_iter(values.iter().map(push));
    let mut seen = HashSet::with_capacity(values.len());
    (0..values.len()).filter(|position| !seen.insert(&identities[ranges[*position].clone()])).collect()
}

pub(crate) fn count_duplicates(values: impl IntoIterator<Item = impl Borrow<Value>>) -> usize {
    repeats(values).count()
}

/// `tolerated` is how many duplicates the file already had.
pub(crate) fn require_distinct(
    values: impl IntoIterator<Item = impl Borrow<Value>>,
    tolerated: usize,
) -> Result<()> {
    repeats(values).nth(tolerated).map_or(Ok(()), |repeated| Err(duplicate(repeated.borrow())))
}

pub(crate) fn duplicate(value: &Value) -> Error {
    let what =
        value.key_text().map_or_else(|| format!("this {}", value.kind_name()), |text| format!("{text:?}"));
    Error::new(
        ErrorKind::Duplicate,
        format!("{what} is already there; a set or a map's keys cannot hold a duplicate"),
    )
}
