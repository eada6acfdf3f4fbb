//! Builds saves by hand, sharing no code with the library's writer.

use gvas_runtime::version::{EngineRelease, Ue5};
use gvas_runtime::{Header, Properties, Property, Save, Value, Versions, Wire, wire};
use std::fmt::Debug;

pub use EngineRelease::*;

pub const NONE: &[u8] = b"\x05\0\0\0None\0";

/// Hex digits, in groups of any size. `'Text'` stands for a narrow FString: length, letters and NUL.
pub fn hex(text: &str) -> Vec<u8> {
    let digits = |part: &str| {
        let digits: String = part.split_whitespace().collect();
        (0..digits.len()).step_by(2).map(|at| u8::from_str_radix(&digits[at..at + 2], 16).unwrap()).collect()
    };
    let parts = text.split('\'').enumerate();
    parts.flat_map(|(position, part)| if position % 2 == 0 { digits(part) } else { string(part) }).collect()
}

pub fn string(text: &str) -> Vec<u8> {
    [&length(text.len() + 1), text.as_bytes(), &[0]].concat()
}

pub fn length(size: usize) -> [u8; 4] {
    (size as u32).to_le_bytes()
}

/// A property `P` under the tag of UE 4.12 to 5.3.
pub fn classic(ty: &str, extras: &str, value: &[u8]) -> Vec<u8> {
    [&string("P")[..], &string(ty), &length(value.len()), &[0; 4], &hex(extras), &[0], value].concat()
}

pub fn classic_struct(name: &str, value: &[u8]) -> Vec<u8> {
    classic("StructProperty", &format!("'{name}' {}", "00".repeat(16)), value)
}

/// A property `P` under the tag of UE 5.4.
pub fn complete(type_tree: &str, flags: u8, value: &[u8]) -> Vec<u8> {
    [&string("P")[..], &hex(type_tree), &length(value.len()), &[flags], value].concat()
}

pub fn stock(release: EngineRelease) -> Versions {
    Versions::for_release(release)
}

/// The header of a release, with other object versions.
pub fn with_objects(release: EngineRelease, ue4: i32, ue5: Option<i32>) -> Header {
    let mut header = Header::for_release(release);
    (header.ue4_version, header.ue5_version) = (ue4, ue5);
    header
}

/// A whole file around the bytes of some properties.
pub fn file(release: EngineRelease, properties: &[u8]) -> Vec<u8> {
    let header = Header::for_release(release);
    let has_control = header.versions().supports(Ue5::PropertyTagExtensionAndOverridableSerialization);
    let front = wire::to_bytes(&header, &header.versions()).unwrap();
    [&front[..], &string("/Script/T.S"), &vec![0; has_control.into()], properties, NONE, &[0; 4]].concat()
}

pub fn save_of(release: EngineRelease, properties: impl IntoIterator<Item = Property>) -> Save {
    let mut save = Save::new(release, "/Script/T.S");
    save.properties_mut().extend(properties);
    save
}

pub fn name(text: &str) -> Value {
    Value::Name(text.into())
}

/// A struct with the one member `N`.
pub fn record(number: i32) -> Properties {
    Properties::from_iter([Property::new("N", number).unwrap()])
}

/// These bytes read as this value, and this value is written as these bytes.
#[track_caller]
pub fn both_ways<T: Wire + PartialEq + Debug>(versions: &Versions, bytes: &str, value: T) {
    assert_eq!(wire::from_bytes::<T>(&hex(bytes), versions).unwrap(), value);
    assert_eq!(wire::to_bytes(&value, versions).unwrap(), hex(bytes));
}

/// The same for one property, both as it was read and as it is built from nothing.
#[track_caller]
pub fn property_both_ways(versions: &Versions, bytes: &[u8], property: Property) {
    let (bytes, built) = ([bytes, NONE].concat(), Properties::from_iter([property]));
    let read: Properties = wire::from_bytes(&bytes, versions).unwrap();
    assert_eq!(read, built);
    assert_eq!(wire::to_bytes(&read, versions).unwrap(), bytes, "as read: {read:?}");
    assert_eq!(wire::to_bytes(&built, versions).unwrap(), bytes, "as built: {built:?}");
}

pub fn typed(ty: &str, value: impl Into<Value>) -> Property {
    Property::typed("P", ty, value).unwrap()
}

#[track_caller]
pub fn write_error<T: Wire>(value: &T, versions: &Versions) -> String {
    wire::to_bytes(value, versions).unwrap_err().to_string()
}

#[track_caller]
pub fn read_error<T: Wire + Debug>(bytes: &str, versions: &Versions) -> String {
    wire::from_bytes::<T>(&hex(bytes), versions).unwrap_err().to_string()
}
