//! The `gvas` command, run as a user runs it. One binary, because linking is slow.

#[macro_use]
mod common;

mod abiotic_factor;
mod across_versions;
mod as_meant;
mod compat;
mod copy;
mod damage;
mod dependent_values;
mod edit;
mod enums;
mod explain;
mod gamepass;
mod inspect;
mod jobs;
mod lost_writes;
mod many_files;
mod misread_edits;
mod new_crate;
mod other_games;
mod packs;
mod palworld;
mod patch;
mod players;
mod released;
mod restore;
mod salvage;
mod satisfactory;
mod schema;
mod schema_import;
mod stores;
mod tables;
mod values;
mod versions;
mod windows;
mod wrong_answers;
