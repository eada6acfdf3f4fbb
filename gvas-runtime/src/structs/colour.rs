//! Colours as the text `#rrggbb`, which is in sRGB and leaves out the opacity.

use super::{Color, LinearColor, Native, NativeKind};
use crate::error::{Error, Result};

/// `None` for a struct that is no colour, and for a linear one outside 0 to 1, which has no such text.
#[cfg(feature = "json")]
pub(crate) fn text_of(native: &Native) -> Option<String> {
    let [red, green, blue] = match native {
        Native::Color(colour) => [colour.r, colour.g, colour.b],
        Native::LinearColor(colour) => [to_srgb(colour.r)?, to_srgb(colour.g)?, to_srgb(colour.b)?],
        _ => return None,
    };
    Some(format!("#{red:02x}{green:02x}{blue:02x}"))
}

/// What a new colour starts from.
pub(crate) fn opaque(kind: NativeKind) -> Native {
    match kind {
        NativeKind::Color => Native::Color(Color { a: u8::MAX, ..Color::default() }),
        _ => Native::LinearColor(LinearColor { a: 1.0, ..LinearColor::default() }),
    }
}

/// A colour of the type and the opacity of `old`. A channel whose two digits are those of the old one keeps its exact value.
pub(crate) fn parse(text: &str, old: &Native) -> Result<Native> {
    let wrong = || Error::mismatch("a colour such as #ff8800", format_args!("{text:?}"));
    let is_hex = |digits: &&str| digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let number =
        text.strip_prefix('#').filter(is_hex).and_then(|digits| u32::from_str_radix(digits, 16).ok());
    let [_, r, g, b] = number.ok_or_else(wrong)?.to_be_bytes();
    match old {
        Native::Color(old) => Ok(Native::Color(Color { r, g, b, a: old.a })),
        Native::LinearColor(old) => {
            let [r, g, b] = [(r, old.r), (g, old.g), (b, old.b)]
                .map(|(new, old)| if to_srgb(old) == Some(new) { old } else { to_linear(new) });
            Ok(Native::LinearColor(LinearColor { r, g, b, a: old.a }))
        }
        _ => Err(wrong()),
    }
}

fn to_srgb(linear: f32) -> Option<u8> {
    let linear = Some(f64::from(linear)).filter(|linear| (0.0..=1.0).contains(linear))?;
    let curved = if linear <= 0.003_130_8 { 12.92 * linear } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 };
    Some((curved * 255.0).round() as u8)
}

/// It is worked out in double precision, so that every platform's `powf` rounds to the same float.
fn to_linear(srgb: u8) -> f32 {
    let curved = f64::from(srgb) / 255.0;
    let linear = if curved <= 0.040_45 { curved / 12.92 } else { ((curved + 0.055) / 1.055).powf(2.4) };
    linear as f32
}
