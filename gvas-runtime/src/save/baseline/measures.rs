//! Numbers that hold the length or the checksum of a byte array beside them.

use super::each_list;
use crate::container::Coders;
use crate::digest::Digest;
use crate::error::{Error, ErrorKind, Result};
use crate::path::{Hop, Namer, Node, Path, Warning, update};
use crate::property::{Number, Properties, Property, Value};
use crate::save::{Save, nested};
use crate::warning_kind::WarningKind;
use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};

/// A smaller length is too often equal to some other number.
const SHORTEST: i64 = 8;
/// Each costs a search in every struct that has a byte array. A real save has one or two.
const MOST_MEASURES: usize = 64;

/// In most structs that have both these members, the number measured the array.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "json", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub(crate) struct Measure {
    number: String,
    array: String,
    is: Meaning,
    /// The values that the number had where it did, and where it did not.
    right: BTreeSet<i64>,
    #[cfg_attr(feature = "json", serde(default, skip_serializing_if = "BTreeSet::is_empty"))]
    wrong: BTreeSet<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "json", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
enum Meaning {
    Length,
    InflatedLength,
    Crc32,
    InflatedCrc32,
}

impl Meaning {
    fn is_a_checksum(self) -> bool {
        matches!(self, Self::Crc32 | Self::InflatedCrc32)
    }

    fn name(self) -> &'static str {
        if self.is_a_checksum() { "CRC-32 checksum" } else { "length" }
    }
}

/// The bytes of arrays, and what they measure.
struct Scale<'a> {
    save: &'a Save,
    coders: Coders,
}

impl Scale<'_> {
    fn bytes<'v>(&mut self, array: &'v Value) -> Result<Cow<'v, [u8]>> {
        Ok(match array {
            Value::Nested(nested) => nested.to_bytes_with(self.save.versions(), &mut self.coders)?.into(),
            plain => plain.as_array().and_then(|array| array.as_bytes()).unwrap_or_default().into(),
        })
    }

    fn measure(&mut self, bytes: &[u8], meaning: Meaning) -> Option<i64> {
        let inflated;
        let bytes = match meaning {
            Meaning::Length | Meaning::Crc32 => bytes,
            Meaning::InflatedLength | Meaning::InflatedCrc32 => {
                inflated = nested::inflate(bytes, &mut { self.save.limits }, &mut self.coders.inflater)?;
                &inflated
            }
        };
        Some(if meaning.is_a_checksum() { Digest::of(bytes).crc.into() } else { bytes.len() as i64 })
    }

    /// The position and the value of the number of a measure in this list, and what it would have to be.
    fn compare(&mut self, list: &Properties, measure: &Measure) -> Result<Option<(usize, i64, i64)>> {
        let array = list.iter().find(|member| member.name() == measure.array && is_bytes(member));
        let position = array.and_then(|_| list.iter().position(|member| member.name() == measure.number));
        let number = position.and_then(|position| number_in(&list.items[position]));
        let (Some(array), Some(position), Some(number)) = (array, position, number) else { return Ok(None) };
        let bytes = self.bytes(&array.value)?;
        Ok(self.measure(&bytes, measure.is).map(|wanted| (position, number, wanted)))
    }
}

/// A layout works out the sizes of its own fields.
fn is_bytes(member: &Property) -> bool {
    let is_empty = || member.value.as_array().is_some_and(|array| array.is_empty());
    member.tag.role.is_none()
        && (matches!(member.value, Value::Nested(_)) || member.bytes().is_some() || is_empty())
}

/// A checksum in a signed property is negative half of the time.
fn number_in(member: &Property) -> Option<i64> {
    match member.value {
        Value::Int(number) => Some(number.cast_unsigned().into()),
        _ => member.value.as_i64(),
    }
}

fn is_named_as_a_size(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    ["size", "length", "bytes"].iter().any(|word| name.contains(word))
        || name.ends_with("len")
        || name.ends_with("count")
}

/// The measures that the save has beside the `known` ones.
pub(super) fn find(save: &Save, known: &[Measure]) -> Vec<Measure> {
    if !save.decoded.may_have_byte_arrays {
        return Vec::new();
    }
    let mut scale = Scale { save, coders: Coders::default() };
    let mut found = known.to_vec();
    let mut lists = Vec::new();
    each_list(save.properties(), &mut |_, list| {
        if list.iter().any(is_bytes) && list.iter().any(|member| number_in(member).is_some()) {
            add_candidates(list, &mut scale, &mut found);
            lists.push(list);
        }
    });
    let mut found = found.split_off(known.len());
    found.retain_mut(|measure| {
        let mut lead = 0;
        let compared = Vec::from_iter(lists.iter().filter_map(|list| scale.compare(list, measure).ok()?));
        for (_, number, wanted) in compared {
            lead += if number == wanted { 1 } else { -1 };
            if number == wanted { &mut measure.right } else { &mut measure.wrong }.insert(number);
        }
        lead > 0
    });
    found
}

fn add_candidates(list: &Properties, scale: &mut Scale<'_>, found: &mut Vec<Measure>) {
    let mut numbers = HashMap::new();
    for (number, member) in list.iter().filter_map(|member| Some((number_in(member)?, member))) {
        // Of several numbers with one value, the one that is named as a size is meant.
        if is_named_as_a_size(member.name()) {
            numbers.insert(number, member.name());
        } else if number >= SHORTEST {
            numbers.entry(number).or_insert(member.name());
        }
    }
    let Some(&largest) = numbers.keys().max() else { return };
    let has_a_size = numbers.values().any(|name| is_named_as_a_size(name));
    for array in list.iter().filter(|member| is_bytes(member)) {
        // Encoding every record of a game again would take long, so that needs more than a number nearby.
        if matches!(&array.value, Value::Nested(nested) if nested.frame.layout().is_some()) && !has_a_size {
            continue;
        }
        let Some(bytes) = scale.bytes(&array.value).ok().filter(|bytes| !bytes.is_empty()) else { continue };
        let all = [Meaning::Length, Meaning::InflatedLength, Meaning::Crc32, Meaning::InflatedCrc32];
        let may_be_it = |meaning: &Meaning| match meaning {
            Meaning::Length => true,
            Meaning::InflatedLength => has_a_size || largest > bytes.len() as i64,
            Meaning::Crc32 | Meaning::InflatedCrc32 => largest > u16::MAX.into(),
        };
        for is in all.into_iter().filter(may_be_it) {
            let Some(&number) = scale.measure(&bytes, is).and_then(|wanted| numbers.get(&wanted)) else {
                continue;
            };
            let is_known = found.iter().any(|known| known.number == number && known.array == array.name());
            if !is_known && found.len() < MOST_MEASURES {
                let (right, wrong) = Default::default();
                found.push(Measure {
                    number: number.to_owned(),
                    array: array.name().to_owned(),
                    is,
                    right,
                    wrong,
                });
            }
        }
    }
}

impl Measure {
    /// Whether the number was a measure beyond doubt, and nobody has set it since.
    fn follows_from(&self, number: i64) -> bool {
        let is_no_accident =
            self.is.is_a_checksum() || (number >= SHORTEST && is_named_as_a_size(&self.number));
        is_no_accident && self.right.contains(&number)
    }
}

/// A number that no longer measures its array.
struct Stale<'a> {
    hops: Vec<Hop>,
    path: Path,
    measure: &'a Measure,
    number: i64,
    wanted: i64,
}

/// What [`Save::follow_measures`] found.
pub(crate) struct Followed<'a> {
    /// The save, or a copy of it in which the numbers are right.
    pub save: Cow<'a, Save>,
    pub warnings: Vec<Warning>,
    /// One for each number that may be a measure, and was left as it is.
    pub objections: Vec<Error>,
}

impl Save {
    /// Works out again each number that measured a byte array beyond doubt.
    pub(crate) fn follow_measures(&self) -> Result<Followed<'_>> {
        let mut followed =
            Followed { save: Cow::Borrowed(self), warnings: Vec::new(), objections: Vec::new() };
        // A number inside one byte array is a part of what the number beside that array measures, so it comes first.
        let mut depth = usize::MAX;
        loop {
            let mut stale = stale_numbers(&followed.save, &self.baseline.measures)?;
            stale.retain(|one| one.hops.len() < depth);
            let Some(deepest) = stale.iter().map(|one| one.hops.len()).max() else { return Ok(followed) };
            depth = deepest;
            for Stale { hops, path, measure, number, wanted } in
                stale.into_iter().filter(|one| one.hops.len() == depth)
            {
                let was = format!("this was the {} of `{}`", measure.is.name(), measure.array);
                if measure.follows_from(number) {
                    set_number(followed.save.to_mut(), &hops, wanted)?;
                    let reason = format!("{was}, so it is written as {wanted}");
                    followed.warnings.push(Warning::new(WarningKind::KeptSizeUpdated, path, reason));
                } else {
                    let reason = format!("{was}, which is {wanted} now; set it to that");
                    followed.objections.push(Error::new(ErrorKind::Refused, reason).in_path(path));
                }
            }
        }
    }

    /// The names of the members that are known to measure a byte array.
    pub(crate) fn measure_names(&self) -> BTreeSet<String> {
        self.completed_baseline().measures.into_iter().map(|measure| measure.number).collect()
    }
}

fn stale_numbers<'a>(save: &Save, measures: &'a [Measure]) -> Result<Vec<Stale<'a>>> {
    if measures.is_empty() {
        return Ok(Vec::new());
    }
    let root = Node::root(save.properties());
    let mut scale = Scale { save, coders: Coders::default() };
    let mut namer = Namer::default();
    let mut found = Vec::new();
    let mut look_at = |hops: &[Hop], node: Node<'_>| {
        let list = node.content().members().filter(|list| list.iter().any(is_bytes));
        for (list, measure) in
            list.into_iter().flat_map(|list| measures.iter().map(move |measure| (list, measure)))
        {
            match scale.compare(list, measure) {
                Ok(Some((position, number, wanted)))
                    if number != wanted && !measure.wrong.contains(&number) =>
                {
                    let hops = [hops, &[Hop::Member(position)]].concat();
                    found.push(Ok(Stale { path: namer.path(root, &hops), hops, measure, number, wanted }));
                }
                Ok(_) => {}
                Err(error) => found.push(Err(error.in_field(&measure.array).in_path(namer.path(root, hops)))),
            }
        }
        node.may_hold_properties()
    };
    look_at(&[], root);
    root.walk(&mut Vec::new(), &mut look_at);
    found.into_iter().collect()
}

fn set_number(save: &mut Save, hops: &[Hop], number: i64) -> Result<()> {
    update(&mut save.body.object_mut().properties, hops, &mut |value| {
        let new = match value {
            Value::Int(_) => u32::try_from(number).ok().map(|number| Value::Int(number.cast_signed())),
            _ => Value::of_number(value.kind(), Number::Integer(number.into())),
        };
        *value = new.ok_or_else(|| {
            Error::mismatch(format_args!("a length that fits a {}", value.kind_name()), number)
        })?;
        Ok(())
    })
}
