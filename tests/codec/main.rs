//! The derives and the runtime, through the public API. One binary, because linking is slow.

mod bytes;
mod comparison;
mod cross_check;
mod derive;
mod fast_path;
mod files;
mod generated;
mod guesses;
mod header;
mod import;
mod limits;
mod natives;
mod odd_files;
mod opaque;
mod properties;
mod random;
mod read_back;
mod removed_keys;
mod repacking;
mod repeats;
mod scan;
mod tagged_vocabulary;
mod text;
mod ue58;
mod vocabulary;
mod wrappers;
