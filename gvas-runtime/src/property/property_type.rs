//! The type that a tag states.

use super::kind::{INSTANCED_STRUCT, Kind};
use super::retype::TypeName;
use crate::error::{Error, ErrorKind, Result};
use crate::guid::Guid;
use crate::structs::NativeKind;
use crate::wire::{AsName, FString};
use gvas_derive::Wire;
use std::fmt;
use std::str::FromStr;

/// A property's type as UE 5.4 writes it: a name and its parameters. Older tags say less, so their
/// types have fewer parameters.
///
/// ```
/// use gvas_runtime::property::PropertyType;
///
/// let items: PropertyType = "ArrayProperty(StructProperty(S_Item(/Game/S_Item)))".parse()?;
/// assert_eq!(items.name(), "ArrayProperty");
/// assert_eq!(items.parameters()[0].struct_name(), Some("S_Item"));
/// # Ok::<(), gvas_runtime::Error>(())
/// ```
#[derive(Wire, Clone, PartialEq, Eq, Hash)]
pub struct PropertyType {
    #[gvas(pass = AsName)]
    pub(crate) name: FString,
    #[gvas(transparent)]
    pub(crate) parameters: Vec<PropertyType>,
}

impl PropertyType {
    /// A type from its parts.
    pub fn new(name: impl Into<FString>, parameters: impl IntoIterator<Item = Self>) -> Self {
        Self { name: name.into(), parameters: parameters.into_iter().collect() }
    }

    pub(crate) fn leaf(name: impl Into<FString>) -> Self {
        Self::new(name, [])
    }

    /// `StructProperty(Name(Package), Guid)`, without the parts that are not given.
    pub(crate) fn of_struct(name: impl Into<FString>, package: Option<&str>, guid: Guid) -> Self {
        let guid = (guid != Guid::ZERO).then(|| Self::leaf(guid.to_string()));
        Self::new("StructProperty", [Self::new(name, package.map(Self::leaf))].into_iter().chain(guid))
    }

    /// The outermost name, such as `IntProperty`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What stands in its parentheses.
    pub fn parameters(&self) -> &[Self] {
        &self.parameters
    }

    /// The struct's name, if this is a `StructProperty` that states one.
    pub fn struct_name(&self) -> Option<&str> {
        self.parameters.first().filter(|_| self.name == "StructProperty").map(Self::name)
    }

    /// A short form for people: `Map<Name, S_Item>`.
    pub fn summary(&self) -> String {
        let name = self.name.strip_suffix("Property").unwrap_or(&self.name);
        match (name, self.parameters.as_slice()) {
            (_, []) => name.to_owned(),
            ("Struct" | "Enum" | "Byte", [named, ..]) => {
                named.name().rsplit('.').next().unwrap_or(name).to_owned()
            }
            (_, inner) => {
                format!("{name}<{}>", inner.iter().map(Self::summary).collect::<Vec<_>>().join(", "))
            }
        }
    }

    /// This type and those inside it, in the order in which a value's layout has their kinds.
    pub(crate) fn sides(&self) -> Vec<&Self> {
        let inside = self.parameters.iter().take(Kind::of_type(self, None, false).parameter_count());
        [self].into_iter().chain(inside.flat_map(Self::sides)).collect()
    }

    pub(crate) fn may_be_an_enum(&self) -> bool {
        self.name == "EnumProperty" || self.name == "ByteProperty"
    }

    /// This type, with the names that it leaves out taken from `declared`. `None` if the two are different types.
    ///
    /// Mappings call every enum an `EnumProperty`, so one of those agrees with a `ByteProperty`.
    pub(crate) fn refined_by(&self, declared: &Self) -> Option<Self> {
        let is_enum = self.may_be_an_enum() && declared.may_be_an_enum() && !declared.parameters.is_empty();
        if self.name != declared.name && !is_enum {
            return None;
        }
        let parameters = match (TypeName::of_type(self), TypeName::of_type(declared)) {
            (Some(ours), Some(theirs)) if !ours.name.eq_ignore_ascii_case(theirs.name) => return None,
            (Some(_), _) => self.parameters.clone(),
            (None, Some(_)) if self.name == "ByteProperty" => declared.parameters[..1].to_vec(),
            (None, Some(_)) => declared.parameters.clone(),
            (None, None) if self.parameters.len() != declared.parameters.len() => return None,
            (None, None) => {
                let sides = self.parameters.iter().zip(&declared.parameters);
                sides.map(|(ours, theirs)| ours.refined_by(theirs)).collect::<Option<_>>()?
            }
        };
        Some(Self { name: self.name.clone(), parameters })
    }

    /// Whether the two are one type, as far as both state theirs. An older tag states less.
    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        self == other || self.refined_by(other).or_else(|| other.refined_by(self)).is_some()
    }

    pub(crate) fn holds_a_native_struct(&self) -> bool {
        match self.struct_name() {
            Some(name) => name == INSTANCED_STRUCT || NativeKind::of_struct(name).is_some(),
            None => self.parameters.iter().any(Self::holds_a_native_struct),
        }
    }

    /// This type with all that a UE 5.4 tag must state.
    pub(crate) fn completed(&self) -> Result<Self> {
        let mut complete = self.clone();
        let is_enum = self.name == "EnumProperty";
        if !(is_enum
            || self.name == "StructProperty"
            || (self.name == "ByteProperty" && !self.parameters.is_empty()))
        {
            complete.parameters = self.parameters.iter().map(Self::completed).collect::<Result<_>>()?;
            return Ok(complete);
        }
        let incomplete = || {
            let example = format!("{}(Name(/Script/Module))", self.name);
            Error::new(
                ErrorKind::Version,
                format!(
                    "since UE 5.4 a tag states a name and a package, as in `{example}`; `{self}` does not"
                ),
            )
        };
        let named = complete.parameters.first_mut().ok_or_else(incomplete)?;
        if named.parameters.is_empty() {
            let native = NativeKind::ALL.iter().find(|kind| kind.struct_name() == Some(named.name()));
            named.parameters.push(Self::leaf(native.ok_or_else(incomplete)?.package()));
        }
        if is_enum && complete.parameters.len() == 1 {
            complete.parameters.push(Self::leaf("ByteProperty"));
        }
        Ok(complete)
    }
}

impl fmt::Display for PropertyType {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.name)?;
        for (position, parameter) in self.parameters.iter().enumerate() {
            write!(out, "{}{parameter}", if position == 0 { "(" } else { ", " })?;
        }
        if self.parameters.is_empty() { Ok(()) } else { out.write_str(")") }
    }
}

impl fmt::Debug for PropertyType {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl FromStr for PropertyType {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        const DEPTH: usize = 32;
        let parsed = parse(text, DEPTH).filter(|(_, rest)| rest.is_empty()).map(|(parsed, _)| parsed);
        parsed.ok_or_else(|| {
            Error::new(
                ErrorKind::Syntax,
                format!("expected a type such as `ArrayProperty(IntProperty)`, found {text:?}"),
            )
        })
    }
}

fn parse(text: &str, depth: usize) -> Option<(PropertyType, &str)> {
    let (name, mut rest) = text.split_at(text.find(['(', ')', ',']).unwrap_or(text.len()));
    let mut parsed = PropertyType::leaf(Some(name.trim()).filter(|name| !name.is_empty())?);
    let mut separator = '(';
    while let Some(inside) = rest.strip_prefix(separator) {
        let (parameter, after) = parse(inside, depth.checked_sub(1)?)?;
        parsed.parameters.push(parameter);
        rest = after;
        separator = ',';
    }
    if separator == ',' {
        rest = rest.strip_prefix(')')?.trim_start();
    }
    Some((parsed, rest))
}
