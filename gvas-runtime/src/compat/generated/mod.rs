// Generated from schema/ by `cargo regenerate`. Do not edit.

pub(super) const PROFILES: &[&str] = &[
];
