//! Turns what the user gave into a value for a place.

use super::{Assignment, Input, ValueSource};
use crate::catalog::Place;
use crate::error::{Error, ErrorKind, Result};
use crate::json::import::Importer;

use crate::path::{Held, Hop, Node};
use crate::property::{Array, Entry, Kind, NumberType, Opaque, Text, Value, ValueLayout, coerce};
use crate::structs::{NativeKind, SoftObjectPath, colour, time};

impl Assignment<'_> {
    /// The new value for a node, or the new key and value for an entry.
    pub(super) fn parse_for(&mut self, node: Node<'_>, place: Place) -> Result<Vec<(Option<Hop>, Value)>> {
        Ok(match (node.held, self.source) {
            (Held::Root(_), _) => return Err(Error::new(ErrorKind::Syntax, "the path must name a property")),
            // A whole entry stands for its value.
            (Held::Entry(_), ValueSource::Value(value)) if self.place_info.key.is_none() => {
                vec![(Some(Hop::Value), fit(value, place.map_value())?)]
            }
            (Held::Value(Value::Optional(_)), ValueSource::Value(value)) => vec![(None, fit(value, place)?)],
            (Held::Value(Value::Opaque(_)), ValueSource::Value(value)) => {
                vec![(None, coerce(value.clone(), Kind::Unknown)?)]
            }
            // The value that is there converts the new one to its own type.
            (Held::Value(_), ValueSource::Value(value)) => vec![(None, value.clone())],
            (Held::Entry(_), _) => {
                let Entry { key, value } = self.parse_entry(place)?;
                vec![(Some(Hop::Key), key), (Some(Hop::Value), value)]
            }
            (Held::Value(old), ValueSource::Script(given)) => {
                vec![(None, self.convert(given, place, Some(old))?)]
            }
            (Held::Value(Value::Opaque(_)), ValueSource::Input(input)) => {
                vec![(None, self.parse(input, Place::new(ValueLayout::UNKNOWN, 0), None)?)]
            }
            (Held::Value(old), ValueSource::Input(input)) => {
                vec![(None, self.parse(input, place, Some(old))?)]
            }
        })
    }

    /// The value for a place that holds nothing yet.
    pub(super) fn new_value(&self, place: Place) -> Result<Value> {
        self.value_from(self.source, place)
    }

    fn value_from(&self, source: ValueSource<'_>, place: Place) -> Result<Value> {
        match source {
            ValueSource::Input(input) => self.parse(input, place, None),
            ValueSource::Value(value) => fit(value, place),
            ValueSource::Script(given) => self.convert(given, place, None),
        }
    }

    /// `place` is that of the map.
    pub(super) fn parse_entry(&self, place: Place) -> Result<Entry> {
        if let Some(key) = self.place_info.key {
            return Ok(Entry {
                key: self.value_from(key, place.inner())?,
                value: self.new_value(place.map_value())?,
            });
        }
        if let ValueSource::Script(given) = self.source {
            return self.convert_entry(given, place);
        }
        let wrong =
            || Error::mismatch("one {\"key\": ..., \"value\": ...} for a whole entry", "something else");
        let ValueSource::Input(Input::Text(text) | Input::Json(text)) = self.source else {
            return Err(wrong());
        };
        match self.json(&format!("[{text}]"), place)? {
            Value::Map(mut map) if map.len() == 1 => Ok(map.entries.remove(0)),
            _ => Err(wrong()),
        }
    }

    pub(super) fn parse(&self, input: Input<'_>, place: Place, old: Option<&Value>) -> Result<Value> {
        let text = match (input, place.layout.0) {
            (Input::Text(text), _) => text,
            (Input::Json(text), _) => return self.importer().read(text, place),
            (Input::Bytes(bytes), [Kind::Array, Kind::Byte | Kind::AnyByte, ..]) => {
                return Ok(Array::from_bytes(bytes).into());
            }
            (Input::Bytes(bytes), [Kind::Unknown, ..]) => {
                return Ok(Opaque::new(bytes, &self.versions).into());
            }
            (Input::Bytes(_), [kind, ..]) => {
                return Err(Error::mismatch("a byte array to fill", kind.label()));
            }
        };
        if takes_whole_numbers(place.layout.kind()) && has_dots_between_thousands(text) {
            let message =
                format!("{text:?} may have dots between its thousands; write the number with no dot");
            return Err(Error::new(ErrorKind::Mismatch, message));
        }
        let is_object = text.trim_start().starts_with('{');
        match (place.layout.kind(), Value::string_of(place.layout.kind())) {
            (_, Some(variant)) => Ok(variant(text.into())),
            (Kind::GUID, _) => Ok(text.trim_matches('"').parse::<crate::guid::Guid>()?.into()),
            (Kind::AnyByte, _) if text.parse::<f64>().is_err() => Ok(Value::Enum(text.into())),
            (Kind::AnyStruct | Kind::AnyLazy, _) if !is_object => {
                self.json(&crate::escape::quoted(text), place)
            }
            (Kind::Optional, _) if text != "null" => Ok(Value::Optional(Some(Box::new(self.parse(
                input,
                place.inner(),
                old.map(Value::content),
            )?)))),
            (Kind::Native(NativeKind::SoftObjectPath, _), _) if !is_object => {
                Ok(SoftObjectPath::of_text(text, &self.versions).into())
            }
            (Kind::Native(NativeKind::DateTime, _), _) if !is_ticks(text) => {
                time::parse_date(text).map(Value::from)
            }
            (Kind::Native(NativeKind::Timespan, _), _) if !is_ticks(text) => {
                time::parse_duration(text).map(Value::from)
            }
            (Kind::Native(native @ (NativeKind::Color | NativeKind::LinearColor), _), _)
                if text.starts_with('#') =>
            {
                let old =
                    if let Some(Value::Native(old)) = old { old.clone() } else { colour::opaque(native) };
                colour::parse(text, &old).map(Value::Native)
            }
            (Kind::Text, _) if !(is_object && text.contains("\":")) => {
                let mut changed =
                    if let Some(Value::Text(old)) = old { Text::clone(old) } else { Text::default() };
                changed.set_str(text, &self.versions);
                Ok(changed.into())
            }
            (Kind::Bool, _) if ["true", "false"].iter().any(|word| word.eq_ignore_ascii_case(text)) => {
                Ok(text.eq_ignore_ascii_case("true").into())
            }
            (Kind::Float | Kind::Double, _) if matches!(text, "NaN" | "Infinity" | "-Infinity") => {
                self.json(&format!("\"{text}\""), place)
            }
            (kind, _) => self.json(text, place).map_err(|error| match error.kind() {
                // In a struct or a container, the mistake may lie anywhere, and the cause says where.
                ErrorKind::Syntax if text.trim_start().starts_with(['{', '[']) => Error::mismatch(
                    format_args!("a value of type {} as JSON", kind.label()),
                    format_args!("{text:?}"),
                )
                .with_hint(error.message()),
                ErrorKind::Syntax if matches!(kind, Kind::Float | Kind::Double) => {
                    Error::mismatch("a number such as 1.5", format_args!("{text:?}"))
                }
                ErrorKind::Syntax if kind.number_type().is_some() => {
                    Error::mismatch(self.expected(place), format_args!("{text:?}"))
                }
                ErrorKind::Syntax if kind == Kind::Bool => {
                    Error::mismatch("true or false", format_args!("{text:?}"))
                }
                ErrorKind::Syntax => Error::mismatch(
                    format_args!("a value of type {} as JSON", kind.label()),
                    format_args!("{text:?}"),
                ),
                _ => error,
            }),
        }
    }

    pub(super) fn json(&self, text: &str, place: Place) -> Result<Value> {
        self.importer().read(text, place).map_err(Error::without_line)
    }

    fn importer(&self) -> Importer<'_> {
        Importer::new(self.catalog, &self.versions, self.limits, &self.codec)
    }
}

fn takes_whole_numbers(kind: Kind) -> bool {
    matches!(kind.number_type(), Some(NumberType::Integer { .. }))
        || matches!(kind, Kind::AnyByte | Kind::Native(NativeKind::DateTime | NativeKind::Timespan, _))
}

/// In much of the world `25.000` is twenty-five thousand, and to JSON it is 25.
fn has_dots_between_thousands(text: &str) -> bool {
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let Some((first, rest)) = text.trim().trim_matches('"').trim_start_matches(['-', '+']).split_once('.')
    else {
        return false;
    };
    is_digits(first) && first != "0" && rest.split('.').all(|group| group.len() == 3 && is_digits(group))
}

/// Whether a date or a duration is given as in JSON, with or without quotes.
fn is_ticks(text: &str) -> bool {
    text.trim().trim_matches('"').parse::<f64>().is_ok()
}

/// Converts a value to the type of a place, and wraps it if that is an optional.
pub(super) fn fit(value: &Value, place: Place) -> Result<Value> {
    match place.layout.kind() {
        Kind::Optional if value.kind() != Kind::Optional => {
            Ok(Value::Optional(Some(Box::new(fit(value, place.inner())?))))
        }
        Kind::Array if place.layout == ValueLayout::BYTES && value.kind() == Kind::Nested => {
            Ok(value.clone())
        }
        kind => coerce(value.clone(), kind),
    }
}
