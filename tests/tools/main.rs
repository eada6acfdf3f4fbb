//! The tools and the typed structs. One binary, because linking is slow.

mod compat;
mod compat_live;
mod compat_profiles;
mod convert;
mod damage;
mod explain;
mod gamepass;
mod json;
mod mappings;
mod nested;
mod pairs;
mod salvage;
mod salvage_corpus;
mod straight;
mod typed;
mod typed_corpus;
