//! What the derive calls for fields that give the versions of others.

use super::primitive::Integer;
use super::scope::Notice;
use super::{Reader, Writer};
use crate::error::Result;
use crate::version::{Version, VersionTable, Versions};

/// A number beyond an `i32` is later than any version.
fn clamped<I: Integer>(number: I) -> i32 {
    number.into().clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

/// Applies a `version` field. `governing` stays `None` while nothing differs from `outer`, which is the usual case.
pub fn apply_number<V: Version, I: Integer>(
    governing: &mut Option<Versions>,
    outer: &Versions,
    number: Option<I>,
) {
    let so_far = governing.as_ref().unwrap_or(outer);
    if let Some(number) = number.map(clamped).filter(|number| so_far.number(V::AXIS) != Some(*number)) {
        *governing = Some(so_far.stating::<V>(number));
    }
}

/// The same for a `governs` field.
pub fn apply_table(governing: &mut Option<Versions>, outer: &Versions, table: &impl VersionTable) {
    if !table.is_absent() {
        *governing = Some(table.over(governing.as_ref().unwrap_or(outer)));
    }
}

pub fn note_what_is_unusual<V: Version, I: Integer>(reader: &mut Reader<'_>, number: Option<I>) {
    let newest = V::MEMBERS.last().filter(|_| V::IS_COMPLETE).map(|(newest, _)| *newest);
    if let Some((found, newest)) = number.map(clamped).zip(newest).filter(|(found, newest)| found > newest) {
        reader.scope.note(Notice::NewerVersion { name: V::NAME, found, newest });
    }
    let is_unverified = |found: &i32| {
        let variant = V::MEMBERS.iter().rfind(|(since, _)| since <= found);
        newest.is_none_or(|newest| *found <= newest)
            && variant.is_some_and(|(since, _)| V::UNVERIFIED.contains(since))
    };
    if let Some(found) = number.map(clamped).filter(|found| !V::UNVERIFIED.is_empty() && is_unverified(found))
    {
        reader.scope.note(Notice::UnverifiedVersion { name: V::NAME, found });
    }
    let around = reader.versions().number(V::AXIS).filter(|_| V::IS_COMPLETE);
    if let Some((found, around)) = number.map(clamped).zip(around).filter(|(found, around)| found > around) {
        reader.scope.note(Notice::LaterThanItsPlace { name: V::NAME, found, around });
    }
}

pub fn read_under<T>(
    reader: &mut Reader<'_>,
    versions: Option<&Versions>,
    read: impl FnOnce(&mut Reader<'_>) -> Result<T>,
) -> Result<T> {
    match versions {
        Some(versions) => reader.under(versions, |reader| read_in_one_place(read, reader)),
        None => read_in_one_place(read, reader),
    }
}

/// All the later fields of a struct are in `read`, so it must not be compiled twice.
#[inline(never)]
fn read_in_one_place<T>(read: impl FnOnce(&mut Reader<'_>) -> T, reader: &mut Reader<'_>) -> T {
    read(reader)
}

pub fn write_under(
    writer: &mut Writer<'_>,
    versions: Option<&Versions>,
    write: impl FnOnce(&mut Writer<'_>) -> Result<()>,
) -> Result<()> {
    match versions {
        Some(versions) => writer.under(versions, write),
        None => write(writer),
    }
}

/// Runs `read`, and then goes back to where it started.
pub fn look_ahead<'a, T>(
    reader: &mut Reader<'a>,
    read: impl FnOnce(&mut Reader<'a>) -> Result<T>,
) -> Result<T> {
    let (_, window) = reader.input_and_window();
    let outcome = read(reader);
    reader.set_window(window);
    outcome
}

pub fn step_over(reader: &mut Reader<'_>, size: Option<usize>) -> Result<()> {
    reader.take(size.unwrap_or(0)).map(drop)
}

/// `None` if no field has changed the versions.
pub fn if_other(versions: &Versions, outer: &Versions) -> Option<Versions> {
    (!std::ptr::eq(versions, outer)).then(|| versions.clone())
}
