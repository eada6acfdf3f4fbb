// Generated from schema/ by `cargo regenerate`. Do not edit.

pub(super) const PROFILES: &[&str] = &[
    include_str!("abiotic-factor.toml"),
    include_str!("palworld.toml"),
];
