//! Times, curves, tags and per-platform settings.

use crate::wire::{AsName, Bool32, FString};
use gvas_derive::{HasParts, Wire};

/// `FDateTime`: ticks of 100 ns since 0001-01-01, with no time zone.
#[derive(Wire, HasParts, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct DateTime(pub i64);

/// `FTimespan`: ticks of 100 ns.
#[derive(Wire, HasParts, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Timespan(pub i64);

/// `FFrameNumber`.
#[derive(Wire, HasParts, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct FrameNumber(pub i32);

/// `FNavAgentSelector`: one bit for each agent.
#[derive(Wire, HasParts, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct NavAgentSelector(pub u32);

/// `FGameplayTagContainer`: tag names.
#[derive(Wire, HasParts, Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct GameplayTagContainer(#[gvas(pass = AsName)] pub Vec<FString>);

/// A struct that writes no bytes, such as `FKeyHandleMap`.
#[derive(Wire, HasParts, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Empty {}

/// `FRichCurveKey`.
#[derive(Wire, HasParts, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RichCurveKey {
    /// How the curve runs to the next key.
    pub interp_mode: u8,
    /// How the tangents are chosen.
    pub tangent_mode: u8,
    /// Which tangents have a weight.
    pub tangent_weight_mode: u8,
    /// When the key applies, in seconds.
    pub time: f32,
    /// The value at that time.
    pub value: f32,
    /// The slope coming in.
    pub arrive_tangent: f32,
    /// Its weight.
    pub arrive_tangent_weight: f32,
    /// The slope going out.
    pub leave_tangent: f32,
    /// Its weight.
    pub leave_tangent_weight: f32,
}

/// `FSimpleCurveKey` with a float, and `FNameCurveKey` and `FStringCurveKey` with text.
#[derive(Wire, HasParts, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CurveKey<T = f32> {
    /// When the key applies, in seconds.
    pub time: f32,
    /// The value at that time.
    pub value: T,
}

/// `FFrameRate`, as a per-platform setting holds it.
#[derive(Wire, HasParts, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct FrameRate {
    /// Frames.
    pub numerator: i32,
    /// Seconds.
    pub denominator: i32,
}

/// `FPerPlatformFloat`, `Int`, `Bool` and `FrameRate`.
#[derive(Wire, HasParts, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PerPlatform<T> {
    /// Whether the overrides were already applied.
    pub cooked: Bool32,
    /// The value where no override applies.
    pub default: T,
    /// Values by platform name.
    #[gvas(when = !cooked.get())]
    pub overrides: Option<Vec<Override<FString, T>>>,
}

/// `FPerQualityLevelInt` and `Float`.
#[derive(Wire, HasParts, Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct PerQualityLevel<T> {
    /// Whether the data is cooked.
    pub cooked: Bool32,
    /// The value where no override applies.
    pub default: T,
    /// Values by quality level.
    pub overrides: Vec<Override<i32, T>>,
}

/// The value of a setting for one platform or quality level.
#[derive(Wire, HasParts, Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Override<K, T> {
    /// The platform or level.
    pub key: K,
    /// The value there.
    pub value: T,
}
