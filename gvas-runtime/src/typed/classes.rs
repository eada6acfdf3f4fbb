//! Data whose class is named by a property beside it: `class_in` on a field, and an enum with a variant for each class.

use super::Reading;
use crate::error::{Error, ErrorKind, Result};
use crate::property::Value;
use crate::structs::Native;

/// The text of a string, or the path of a soft reference.
pub fn class_named_by(value: &Value) -> Option<String> {
    let text = match value {
        Value::Native(Native::SoftObjectPath(_)) => value.key_text(),
        _ => value.as_string().map(ToString::to_string),
    };
    text.filter(|text| !text.is_empty() && text != "None")
}

/// The position of the variant for the value that is being read. It is `None` for the variant `other`.
pub fn variant_of_the_class(
    classes: &[&str],
    has_other: bool,
    reading: &mut Reading<'_>,
) -> Result<Option<usize>> {
    let Some(class) = reading.class.take().map(|label| label.and_then(class_named_by)) else {
        return Err(Error::new(ErrorKind::Mismatch, "an enum of classes needs `class_in` on its field"));
    };
    let position = classes.iter().position(|known| Some(*known) == class.as_deref());
    if position.is_none() && !has_other {
        let message =
            format!("no variant has the class {:?}; add one, or one with `other`", class.unwrap_or_default());
        return Err(Error::new(ErrorKind::Mismatch, message));
    }
    Ok(position)
}
