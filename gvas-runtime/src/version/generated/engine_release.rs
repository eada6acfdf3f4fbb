// Generated from schema/ by `cargo regenerate`. Do not edit.

use gvas_derive::CustomVersion;

/// A release of Unreal Engine. Its number is 100 times the major version, plus the minor.
#[derive(CustomVersion, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[gvas(__axis = Engine)]
pub enum EngineRelease {
    /// Unreal Engine 4.0.
    V4_0 = 400,
    /// Unreal Engine 4.1.
    V4_1 = 401,
    /// Unreal Engine 4.2.
    V4_2 = 402,
    /// Unreal Engine 4.3.
    V4_3 = 403,
    /// Unreal Engine 4.4.
    V4_4 = 404,
    /// Unreal Engine 4.5.
    V4_5 = 405,
    /// Unreal Engine 4.6.
    V4_6 = 406,
    /// Unreal Engine 4.7.
    V4_7 = 407,
    /// Unreal Engine 4.8.
    V4_8 = 408,
    /// Unreal Engine 4.9.
    V4_9 = 409,
    /// Unreal Engine 4.10.
    V4_10 = 410,
    /// Unreal Engine 4.11.
    V4_11 = 411,
    /// Unreal Engine 4.12.
    V4_12 = 412,
    /// Unreal Engine 4.13.
    V4_13 = 413,
    /// Unreal Engine 4.14.
    V4_14 = 414,
    /// Unreal Engine 4.15.
    V4_15 = 415,
    /// Unreal Engine 4.16.
    V4_16 = 416,
    /// Unreal Engine 4.17.
    V4_17 = 417,
    /// Unreal Engine 4.18.
    V4_18 = 418,
    /// Unreal Engine 4.19.
    V4_19 = 419,
    /// Unreal Engine 4.20.
    V4_20 = 420,
    /// Unreal Engine 4.21.
    V4_21 = 421,
    /// Unreal Engine 4.22.
    V4_22 = 422,
    /// Unreal Engine 4.23.
    V4_23 = 423,
    /// Unreal Engine 4.24.
    V4_24 = 424,
    /// Unreal Engine 4.25.
    V4_25 = 425,
    /// Unreal Engine 4.26.
    V4_26 = 426,
    /// Unreal Engine 4.27.
    V4_27 = 427,
    /// Unreal Engine 5.0.
    V5_0 = 500,
    /// Unreal Engine 5.1.
    V5_1 = 501,
    /// Unreal Engine 5.2.
    V5_2 = 502,
    /// Unreal Engine 5.3.
    V5_3 = 503,
    /// Unreal Engine 5.4.
    V5_4 = 504,
    /// Unreal Engine 5.5.
    V5_5 = 505,
    /// Unreal Engine 5.6.
    V5_6 = 506,
    /// Unreal Engine 5.7.
    V5_7 = 507,
    /// Unreal Engine 5.8.
    V5_8 = 508,
}
