//! The names of enums that a save holds. The save outranks any list of names, so these are always allowed.

use crate::address_map::AddressMap;
use crate::digest::Digest;
use crate::property::retype::TypeName;
use crate::property::walk::{Child, Contents};
use crate::property::{Properties, PropertyType, Value};
use crate::wire::FString;
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// What the tags say about a place that may hold an enum.
#[derive(Clone, Copy, Default)]
pub(crate) struct EnumPlace<'a> {
    pub ty: Option<&'a PropertyType>,
    /// The name of the nearest property. There is none in a pack's layout, whose enums are not the engine's.
    pub member: Option<&'a FString>,
    /// Whether it is the value of a map's entry, whose key may be of another enum.
    pub is_a_map_value: bool,
}

impl<'a> EnumPlace<'a> {
    pub fn of_child<V>(self, child: &Child<'a, V>) -> Self {
        match (child.tag, child.edge.type_parameter()) {
            (Some(tag), _) => {
                let member = Some(&tag.name).filter(|_| tag.role.is_none());
                Self { ty: Some(&tag.ty), member, is_a_map_value: false }
            }
            (None, side) => {
                let ty = side.and_then(|side| self.ty?.parameters.get(side));
                Self { ty, member: self.member, is_a_map_value: side == Some(1) }
            }
        }
    }

    /// Before UE 5.4, the tag of a container does not name its enum.
    pub fn enum_name(self) -> Option<&'a str> {
        self.ty.filter(|ty| ty.may_be_an_enum()).and_then(TypeName::of_type).map(|named| named.name)
    }

    /// What stands for its enum: that name, or else the place itself.
    pub fn owner(self) -> String {
        let member = self.member.map_or("", FString::as_str);
        let of_the_place = || format!("{member}.{}", u8::from(self.is_a_map_value));
        self.enum_name().map_or_else(of_the_place, str::to_owned).to_ascii_lowercase()
    }

    /// The key under which a name counts as held. A name with a prefix says itself which enum it is of.
    pub fn key(self, name: &str) -> u32 {
        let owner = if name.contains("::") { String::new() } else { self.owner() };
        Digest::of(format!("{owner} {}", name.to_ascii_lowercase()).as_bytes()).crc
    }

    /// The key under which this place counts as having had a name with the same prefix. `None` for a bare name.
    pub fn key_of_the_prefix(self, name: &str) -> Option<u32> {
        name.rsplit_once("::").map(|(prefix, _)| self.key(&format!("{A_PREFIX} {prefix}")))
    }
}

/// These stand among the names of an enum if it is held as a number, and if its names have a prefix. No name has a space.
pub(crate) const A_NUMBER: &str = "a number";
pub(crate) const A_PREFIX: &str = "a prefix";

#[derive(Default)]
pub(crate) struct EnumNames {
    /// Each name as a checksum, so that a search and replace in the JSON form, which carries these, leaves them alone.
    pub keys: BTreeSet<u32>,
    /// The prefix of the names under each [owner](EnumPlace::owner); `None` if they have several.
    pub prefixes: BTreeMap<String, Option<String>>,
}

impl EnumNames {
    pub fn of(list: &Properties) -> Self {
        let mut names = Self::default();
        names.add_children(list.contents(), EnumPlace::default(), &mut Seen::default());
        names
    }

    #[cfg(feature = "json")]
    pub fn of_value(value: &Value, place: EnumPlace<'_>) -> Self {
        let mut names = Self::default();
        names.add(value, place, &mut Seen::default());
        names
    }

    fn add_children<'a>(&mut self, contents: Contents<'a>, place: EnumPlace<'a>, seen: &mut Seen<'a>) {
        contents.for_each_unpacked(|child| {
            if matches!(child.value, Value::Enum(_) | Value::Byte(_)) || !child.value.contents().is_empty() {
                self.add(child.value, place.of_child(&child), seen);
            }
        });
    }

    fn add<'a>(&mut self, value: &'a Value, place: EnumPlace<'a>, seen: &mut Seen<'a>) {
        let (name, place) = match value {
            Value::Enum(name) => (name.utf8(), place),
            _ => match number_place(value, place) {
                Some(place) => (A_NUMBER.as_bytes(), place),
                None => return self.add_children(value.contents(), place, seen),
            },
        };
        let of_the_type = seen.entry(place.ty.map_or(0, |ty| std::ptr::from_ref(ty).addr())).or_default();
        if of_the_type.latest.replace(name) == Some(name) || !of_the_type.all.insert(name) {
            return;
        }
        let name = &*String::from_utf8_lossy(name);
        self.keys.insert(place.key(name));
        if let Some((prefix, _)) = name.rsplit_once("::") {
            self.keys.insert(place.key(A_PREFIX));
            self.keys.extend(place.key_of_the_prefix(name));
            let known = self.prefixes.entry(place.owner()).or_insert_with(|| Some(prefix.to_owned()));
            known.take_if(|known| !known.eq_ignore_ascii_case(prefix));
        }
    }
}

/// Each name under the address of its type. A large save repeats a few hundred of these.
type Seen<'a> = AddressMap<usize, SeenOfAType<'a>>;

#[derive(Default)]
struct SeenOfAType<'a> {
    /// Most values repeat the one before, which saves hashing them.
    latest: Option<&'a [u8]>,
    all: HashSet<&'a [u8]>,
}

/// The place of the numbers, if this is a byte or a byte array whose type names an enum.
pub(crate) fn number_place<'a>(value: &Value, place: EnumPlace<'a>) -> Option<EnumPlace<'a>> {
    let elements = match value {
        Value::Set(set) => &set.elements,
        Value::Array(array) => array,
        Value::Byte(_) => return Some(place).filter(|place| place.enum_name().is_some()),
        _ => return None,
    };
    elements.as_bytes().filter(|bytes| !bytes.is_empty())?;
    Some(EnumPlace { ty: place.ty?.parameters.first(), ..place }).filter(|place| place.enum_name().is_some())
}
